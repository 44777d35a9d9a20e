//! Whose each mark is, from the download to `notas.csv`. The layouts are tested one by one, with no
//! program run, in `crates/juez/src/handin/tests.rs`.

use assert_cmd::assert::OutputAssertExt;
use predicates::str::{contains, starts_with};

use crate::classroom::{lazy, prints, superstitious, zip};
use crate::support::{Desk, JUEZ, LEGAL};

/// Three students' marks tell whose programs they got.
const MARKS: [&str; 3] = ["100", "40", "17.78"];

#[test]
fn each_student_gets_the_mark_of_their_own_programs_in_every_layout() {
    let sources = [lazy(), superstitious(), lazy(), prints(LEGAL)];
    for (paths, option, heading) in [
        (
            "Ana_1_assignsubmission_file/a.c|Ana_1_assignsubmission_file/b.c|Ana_2_assignsubmission_file/a.c|Grupo por defecto_assignsubmission_file/a.c",
            "",
            "de Moodle",
        ),
        (
            "anon_k9LmN_902_a.c|anon_k9LmN_903_b.c|los_cracks_41_900_a.c|proyecto2_42_901_a.c",
            "",
            "de Canvas",
        ),
        (
            "flojo_2026_AnaRuiz.c|malas_2026_AnaRuiz.c|flojo_2026_BetoGil.c|flojo_2026_Dani.c",
            "{problema}_2026_{id}",
            "según --alumno",
        ),
        (
            "t-1 Ana/a.c|t-1 Ana/b.c|t-2 Beto.c|t-3 Dani/src/a.c",
            "t-{id} {nombre}",
            "según --alumno",
        ),
    ] {
        let desk = Desk::classroom();
        let paths: Vec<String> = paths.split('|').map(|path| format!("Tarea 2/{path}")).collect();
        let entries: Vec<_> = paths.iter().map(String::as_str).zip(&sources).collect();
        desk.write("entregas.zip", zip(&entries));
        let mut juez = desk.command(JUEZ, "calificar tarea.toml entregas.zip");
        juez.args((!option.is_empty()).then(|| format!("--alumno={option}")));
        juez.assert().success().stdout(starts_with(format!("Entregas {heading}: 3 alumnos\n")));
        assert_eq!(desk.gradebook("nota"), MARKS, "{heading}");
    }
}

#[test]
fn a_doubt_stops_the_run_and_the_pattern_that_it_offers_settles_it() {
    let desk = Desk::classroom();
    let name = |rest: &str| format!("e/Lab 3_auno_attempt_2026-03-02-10-11-12{rest}");
    desk.write(&name(".txt"), "Name: Alumna Uno");
    desk.write(&name("_main.c"), "#include \"util.h\"\nint main() { salta(); }");
    desk.write(&name("_util.h"), lazy().replace("int main", "int salta"));
    desk.write(&name("_malas.c"), superstitious());
    desk.grade_class("e")
        .code(2)
        .stdout("")
        .stderr(contains("juez:   Lab 3_auno_attempt_2026-03-02-10-11-12_main.c\n"))
        .stderr(contains("--alumno '*_{id}_attempt_*' da 1 alumno: auno\n"));
    assert!(!desk.path("resultados").exists());
    desk.grade_class("e --alumno *_{id}_attempt_*").success();
    assert_eq!(desk.gradebook("id nota"), ["auno|100"]);
    desk.juez("calificar flojo e --alumno {id}").code(2).stderr(contains("necesita el tarea.toml"));
}

#[test]
fn a_zip_that_hides_a_file_or_cannot_be_read_leaves_the_mark_pending_with_the_cause() {
    let desk = Desk::classroom();
    let mut twice = zip(&[("flojo.c", lazy()), ("flojX.c", prints(LEGAL))]);
    while let Some(at) = twice.windows(5).position(|name| name == b"flojX") {
        twice[at + 4] = b'o';
    }
    let mut bzip2 = zip(&[("flojo.c", lazy())]);
    let directory = bzip2.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    (bzip2[8], bzip2[directory + 10]) = (12, 12);
    desk.write("e/uno.zip", twice);
    desk.write("e/dos.zip", bzip2);
    desk.write("e/dos.zip:Zone.Identifier", "[ZoneTransfer]");
    desk.grade_class("e").success();
    assert_eq!(desk.gradebook("id flojo"), ["dos|", "uno|"]);
    assert!(desk.gradebook("pendiente")[0].contains("comprimido con bzip2"));
    assert!(desk.gradebook("observaciones")[1].contains("flojo.c está dos veces en el zip"));
}

#[test]
fn one_file_is_of_the_student_whose_folder_has_it_and_never_makes_a_nameless_one() {
    let desk = Desk::classroom();
    desk.write("c/Ana/flojo.c", prints(LEGAL));
    desk.write("c/Ana/malas.c", superstitious());
    desk.grade_class("c").success();
    desk.write("c/Ana/flojo.c", lazy());
    desk.grade_class("c/Ana/flojo.c").success();
    assert_eq!(desk.gradebook("id nota"), ["Ana|100"]);
    desk.write("tarde/flojo.c", lazy());
    for nameless in ["tarde/flojo.c", "tarde"] {
        desk.grade_class(nameless).code(2).stderr(contains("no se sabe de quién es"));
    }
}

/// A desk whose assignment has these `exercises`, each worth 10. The first asks to print 1, the
/// second 2, and so on.
fn counting(exercises: &[&str]) -> Desk {
    let (desk, mut criteria, mut tables) = (Desk::new(), String::new(), String::new());
    for (number, name) in (1..).zip(exercises) {
        criteria += &format!("{{ nombre = '{name}', puntos = 10, mide = '{name}' }},");
        tables +=
            &format!("[problemas.{name}]\ncasos = [{{ entrada = '0', salida = '{number}' }}]\n");
    }
    desk.write(
        "tarea.toml",
        format!("formato = 1\ntitulo = 'T'\ncriterios = [{criteria}]\n{tables}"),
    );
    desk
}

#[test]
fn a_person_s_name_never_claims_an_exercise() {
    let desk = counting(&["suma", "mayor", "primo"]);
    for (id, surname) in [(1, "Perez"), (2, "Mayorga"), (3, "Mayor")] {
        for number in 1..=3 {
            let file =
                format!("e/Ana {surname}_{id}_assignsubmission_file/{surname}_ej{number}.py");
            desk.write(&file, format!("print({number})"));
        }
    }
    // Her own name does not keep her from naming the exercise, so this wrong answer counts for it.
    desk.write("e/Eva Primo_4_assignsubmission_file/Primo_primo.py", "print(1)");
    desk.write("e/Eva Primo_4_assignsubmission_file/mayor.py", "print(2)");
    desk.grade_class("e").success();
    let marks = desk.gradebook("id suma mayor primo");
    assert_eq!(marks, ["3|10|10|10", "2|10|10|10", "1|10|10|10", "4|0|10|0"]);
}

#[test]
fn canvas_s_count_of_uploads_is_told_from_the_number_of_an_exercise() {
    let desk = counting(&["ej1", "ej2"]);
    for (name, source) in [
        ("ana_41_900_ej-1.py", "print(7)"),
        ("eva_42_901_ej_1.py", "print(7)"),
        ("sol_43_902_ej-2-1.py", "from util import dos\nprint(dos)"),
        ("sol_43_903_util-1.py", "dos = 2"),
    ] {
        desk.write(&format!("e/{name}"), source);
    }
    desk.grade_class("e").success();
    assert_eq!(desk.gradebook("id ej1 ej2"), ["41|0|0", "42|0|0", "43|0|10"]);
}

#[test]
fn dated_folders_stop_the_run_and_the_pattern_makes_one_student_of_them() {
    let desk = Desk::classroom();
    desk.write("e/1001-555 - Ana Ruiz - Mar 1, 2027 1000 AM/flojo.c", lazy());
    desk.write("e/1001-555 - Ana Ruiz - Mar 2, 2027 1000 AM/malas.c", superstitious());
    desk.write("e/index.html", "<table></table>");
    let pattern = "{id}-* - {nombre} - */";
    let proposal = format!("--alumno '{pattern}' da 1 alumno: Ana Ruiz\n");
    desk.grade_class("e").code(2).stderr(contains(proposal));
    desk.command(JUEZ, "calificar tarea.toml e --alumno").arg(pattern).assert().success();
    assert_eq!(desk.gradebook("id nombre nota"), ["1001|Ana Ruiz|100"]);
}

#[test]
fn two_programs_alone_in_a_folder_are_never_two_students() {
    let desk = Desk::classroom();
    desk.write("e/Ana/bt.c", lazy());
    desk.write("e/Ana/voraz.c", prints(LEGAL));
    desk.grade_class("e").code(2).stderr(contains("--alumno '{id}/' da 1 alumno: Ana\n"));
    desk.grade_class("e/Ana").code(2).stderr(contains("de un solo alumno: Ana\n"));
    desk.grade_class("e/Ana --alumno .").success();
    desk.grade_class("e").success();
    assert_eq!(desk.gradebook("id flojo"), ["Ana|40"]);
}
