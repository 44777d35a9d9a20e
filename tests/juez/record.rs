//! The stored class through a term: no newer hand-in is forgotten, and no mark outlives its own.

use std::collections::HashMap;
use std::fs::{self, File};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use assert_cmd::assert::OutputAssertExt;
use board_core::Random;
use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{lazy, prints, superstitious};
use crate::gradebook::{class, mark_by_hand, save_book};
use crate::support::{BEST, Desk, JUEZ, LEGAL};

const DOS: &str = "Dos_2_assignsubmission_file";

#[test]
fn a_replaced_hand_in_comes_back_only_on_purpose_and_its_marks_with_it() {
    let desk = class();
    desk.write(
        "hoja.csv",
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nP 2,Dos,,100,\n",
    );
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|5||7|Falta malas"]);
    desk.write(&format!("nueva/{DOS}/malas.c"), superstitious());
    desk.grade_class("nueva --moodle hoja.csv").success().stdout(contains("--confirmar 2=2"));
    let row = || desk.gradebook("nota estilo flojo malas").remove(0);
    assert_eq!(row(), "||0|");
    assert!(desk.read("resultados/moodle.csv").ends_with("Dos,,100,\r\n"));

    mark_by_hand(&desk, &["2|Dos|5|||Falta malas"]);
    desk.grade_class("entregas").success().stdout(contains("agregue --volver 2=1"));
    assert_eq!(row(), "||0|60");
    desk.grade_class("nueva --volver 2=1").success();
    assert_eq!(row(), "45|5|40|0");
    desk.grade_class("nueva --volver 2=2 --confirmar 2=2 --moodle hoja.csv").success();
    assert_eq!(row(), "65|5|0|60");
    assert!(desk.read("resultados/moodle.csv").contains("65.00,100,<p>Falta malas</p>"));
    desk.grade_class("nueva --volver 2=3").code(2).stderr(contains("tiene 2"));
    desk.grade_class("nueva --confirmar 9=1").code(2).stderr(contains("«9» no es un id"));
    for option in ["--volver 2=1.5", "--volver 2=0", "--confirmar 2=9", "--confirmar 2=1.5"] {
        desk.grade_class(&format!("nueva {option}"))
            .code(2)
            .stderr(contains("no tiene una entrega"));
    }
    desk.grade_class("nueva --confirmar estilo=7").code(2).stderr(contains("vale 10"));
}

#[test]
fn a_command_that_is_repeated_with_its_way_back_hides_no_new_hand_in() {
    let desk = class();
    desk.grade_class("entregas").success();
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints("0"));
    desk.grade_class("entregas --volver 2=1").success();
    assert_eq!(desk.gradebook("flojo")[0], "40");
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
    desk.grade_class("entregas --volver 2=1").success().stdout(contains("llegó su entrega 3"));
    assert_eq!(desk.gradebook("flojo")[0], "17.78");
}

#[test]
fn a_lost_sheet_stops_the_run_and_comes_back_with_every_mark() {
    let desk = class();
    desk.grade_class("entregas").success();
    let rows = ["id|nombre|estilo|comentario|con", "1|Uno|7.5|=Bien", "2|Dos|5", "7|Siete|||1"];
    save_book(&desk, &[("a mano", &rows)]);
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
    desk.grade_class("entregas").success();
    let grades = desk.read("resultados/notas.csv");
    fs::remove_file(desk.path("resultados/a-mano.xlsx")).unwrap();
    desk.grade_class("entregas").code(2).stderr(contains("resultados/a-mano-recuperado.xlsx"));
    fs::rename(desk.path("resultados/a-mano-recuperado.xlsx"), desk.path("resultados/a-mano.xlsx"))
        .unwrap();
    desk.grade_class("entregas").success();
    assert_eq!(desk.read("resultados/notas.csv"), grades);
    assert_eq!(desk.gradebook("id nota"), ["2|", "7|107.5", "3|", "1|107.5"]);
    assert!(desk.read("resultados/alumnos/1.html").contains("=Bien"));
}

#[test]
fn a_mark_that_was_typed_in_an_open_sheet_is_not_for_work_that_came_meanwhile() {
    for lock in ["resultados/~$a-mano.xlsx", "resultados/.~lock.a-mano.xlsx#"] {
        let desk = class();
        desk.grade_class("entregas").success();
        desk.write(lock, "");
        desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
        desk.grade_class("entregas").success();
        desk.grade_class("entregas").success();
        mark_by_hand(&desk, &["1|Uno|9", "2|Dos|5"]);
        desk.grade_class("entregas").success().stdout(contains("--confirmar 2=2"));
        assert_eq!(desk.gradebook("estilo"), ["", "", "9"]);
        mark_by_hand(&desk, &["1|Uno|9", "2|Dos|6"]);
        desk.grade_class("entregas").success();
        assert_eq!(desk.gradebook("estilo"), ["6", "", "9"]);
    }
}

#[test]
fn a_mark_that_was_typed_in_an_open_sheet_is_not_for_points_that_changed_meanwhile() {
    let desk = class();
    desk.grade_class("entregas").success();
    desk.write("resultados/~$a-mano.xlsx", "");
    desk.edit_rubric("puntos = 10", "puntos = 20");
    desk.grade_class("entregas").success();
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["1|Uno|8"]);
    desk.grade_class("entregas").success().stdout(contains("estilo tiene 8 de 10"));
    mark_by_hand(&desk, &["1|Uno|9"]);
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("estilo"), ["", "", "9"]);
}

#[test]
fn an_old_copy_of_the_sheet_gives_its_marks_to_no_newer_hand_in() {
    let desk = class();
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|5"]);
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|9"]);
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("estilo")[0], "9");
    mark_by_hand(&desk, &["2|Dos|5"]);
    desk.grade_class("entregas").success().stdout(contains("--confirmar 2=2"));
    assert_eq!(desk.gradebook("estilo")[0], "");
}

#[test]
fn a_zero_for_handing_in_nothing_is_not_for_what_then_comes_but_its_lateness_is() {
    let desk = term_with_a_deadline();
    desk.write(
        "hoja.csv",
        "Identifier,Full name,Grade,Maximum Grade\nP 1,Ana,,100\nP 2,Eva,,100\nP 3,Sol,,100\n",
    );
    desk.grade_class("a --moodle hoja.csv").success();
    save_book(&desk, &[("a mano", &["id|nombre|flojo|dias_tarde", "2|Eva|0|1", "3|Sol||1"])]);
    for folder in ["Eva_2", "Sol_3"] {
        desk.write(&format!("c/{folder}_assignsubmission_file/flojo.c"), lazy());
    }
    desk.grade_class("c").success().stdout(contains("--confirmar 2=1"));
    assert_eq!(desk.gradebook("nombre nota")[1..], ["Eva|", "Sol|36"]);
}

#[test]
fn a_student_whose_stored_file_is_deleted_starts_again_from_the_same_download() {
    let desk = class();
    desk.grade_class("entregas").success();
    let grades = desk.read("resultados/notas.csv");
    fs::remove_file(desk.path("resultados/datos/2.juez.json")).unwrap();
    desk.grade_class("entregas").success();
    assert_eq!(desk.read("resultados/notas.csv"), grades);
}

#[test]
fn a_corrected_file_or_exercise_that_comes_alone_leaves_the_rest() {
    let desk = Desk::classroom();
    desk.write("e/Ana/t/flojo.py", "from util import b\nprint(b)");
    desk.write("e/Ana/t/util.py", format!("a, b = '{BEST}', '{LEGAL}'"));
    desk.write("e/Ana/malas.c", prints("0"));
    desk.write("e/Ana/informe.pdf", "%PDF");
    desk.write("e/Beto/flojo.c", prints("0"));
    desk.grade_class("e").success();
    desk.write("uno/Ana/flojo.py", "from util import a\nprint(a)");
    desk.grade_class("uno/Ana/flojo.py").success();
    assert_eq!(desk.gradebook("flojo malas"), ["40|0", "0|0"]);
    desk.write("correo/Ana/malas_v2.c", superstitious());
    desk.grade_class("correo")
        .success()
        .stdout(contains("se conserva flojo.py, util.py, informe.pdf"));
    assert_eq!(desk.gradebook("flojo malas"), ["40|60", "0|0"]);
}

#[test]
fn guessed_students_go_when_a_pattern_corrects_them_and_the_class_remembers_it() {
    let desk = Desk::classroom();
    desk.write("aparte/Sol/flojo.c", lazy());
    desk.grade_class("aparte").success();
    desk.write("e/Ana-uno/flojo.c", lazy());
    desk.write("e/Ana-dos/malas.c", superstitious());
    desk.write("e/Beto-uno/flojo.c", prints(LEGAL));
    desk.grade_class("e").success();
    assert_eq!(desk.gradebook("id"), ["Ana-dos", "Ana-uno", "Beto-uno", "Sol"]);
    desk.grade_class("e --alumno {id}-*/").success().stderr(contains("no es un alumno").count(3));
    assert_eq!(desk.list("resultados/alumnos"), ["ana.html", "beto.html", "sol.html"]);
    desk.write("e/Dani-uno/flojo.c", lazy());
    desk.grade_class("e").success();
    assert_eq!(desk.gradebook("id nota"), ["Ana|100", "Beto|17.78", "Dani|40", "Sol|40"]);
}

#[test]
fn a_student_whose_stored_file_is_deleted_is_gone_and_starts_again() {
    let desk = class();
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|5"]);
    desk.grade_class("entregas").success();
    fs::remove_file(desk.path("resultados/datos/2.juez.json")).unwrap();
    fs::remove_dir_all(desk.path(&format!("entregas/{DOS}"))).unwrap();
    desk.grade_class("entregas").success().stdout(contains("Dos: 45 → —"));
    assert_eq!(desk.list("resultados/alumnos"), ["1.html", "3.html"]);
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("flojo estilo")[0], "17.78|");
}

#[test]
fn another_diagram_is_another_hand_in_and_another_packing_is_not() {
    let desk = class();
    desk.write(&format!("entregas/{DOS}/diagrama.png"), "uno");
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|5"]);
    let packed = crate::classroom::zip(&[("t/flojo.c", lazy()), ("t/diagrama.png", "uno".into())]);
    desk.write(&format!("zip/{DOS}/t.zip"), packed);
    desk.grade_class("zip").success();
    assert_eq!(desk.gradebook("estilo")[0], "5");
    desk.write(&format!("entregas/{DOS}/diagrama.png"), "dos");
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("estilo")[0], "");
}

#[test]
fn a_mark_is_not_carried_to_another_maximum() {
    let desk = class();
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["1|Uno|8", "2|Dos|0"]);
    desk.edit_rubric("puntos = 10", "puntos = 20");
    desk.grade_class("entregas")
        .success()
        .stdout(contains("estilo tiene 8 de 10, y ahora vale 20"));
    assert_eq!(desk.gradebook("estilo"), ["0", "", ""]);
    desk.grade_class("entregas --confirmar estilo=20").success();
    assert_eq!(desk.gradebook("estilo"), ["0", "", "8"]);
}

#[test]
fn marks_typed_in_the_gradebook_are_said_not_to_count() {
    let (desk, warning) = (class(), contains("lo que cambió en notas.xlsx no se usó"));
    desk.grade_class("entregas").success();
    let gradebook = File::open(desk.path("resultados/notas.xlsx")).unwrap();
    gradebook.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    desk.grade_class("entregas").success().stderr(warning.clone());
    desk.grade_class("entregas").success().stderr(warning.not());
}

#[test]
fn one_run_has_the_folder_at_a_time_and_clears_what_a_killed_one_left() {
    let desk = class();
    desk.write("resultados/.juez-muerto/notas.csv", "");
    let other_run = File::open(desk.path("resultados")).unwrap();
    other_run.lock().unwrap();
    desk.grade_class("entregas").code(2).stderr(contains("otro juez está calificando"));
    assert_eq!(desk.list("resultados"), [".juez-muerto"]);
    other_run.unlock().unwrap();
    desk.grade_class("entregas").success();
    assert!(desk.list("resultados").iter().all(|name| !name.starts_with('.')));
}

/// In the stored term, Dos handed in again, and the teacher then marked Uno and Dos by hand.
#[test]
fn results_that_were_stored_without_histories_open_whole() {
    let (desk, term) = (Desk::new(), testkit::path("tests/data/juez/term-format-1/."));
    fs::remove_dir_all(desk.path("casos")).unwrap();
    desk.command("cp", "-R").arg(term).arg(".").assert().success();
    let columns = "id nombre nota estilo flojo malas";
    let stored = desk.gradebook(columns);
    assert_eq!(stored, ["2|Dos|47.5|7.5|40|0", "3|Tres||||", "1|Uno|70|10|40|20"]);
    let sheet = fs::read(desk.path("resultados/a-mano.xlsx")).unwrap();
    desk.grade_class("entregas")
        .success()
        .stdout(contains("--volver 2=1").and(contains("reemplaza a").not()));
    assert_eq!(desk.gradebook(columns), stored);
    assert!(desk.read("resultados/alumnos/1.html").contains("Muy bien"));
    assert_eq!(fs::read(desk.path("resultados/a-mano.xlsx")).unwrap(), sheet);
}

/// A desk where each day late costs a tenth, and Ana's downloads `a` and `b` earn 40 and 17.78.
fn term_with_a_deadline() -> Desk {
    let desk = Desk::classroom();
    desk.edit_rubric("criterios", "retraso = { por_dia = 10 }\ncriterios");
    desk.write("a/Ana_1_assignsubmission_file/flojo.c", lazy());
    desk.write("b/Ana_1_assignsubmission_file/flojo.c", prints(LEGAL));
    desk
}

/// Grades with a worksheet in which Ana last handed in on this `day`, of a month in which it was due
/// on the 20th. Gives her grade, and after `|` what is pending.
fn grade_on(desk: &Desk, day: u32, arguments: &str) -> String {
    let late = if day > 20 { format!(" - {} días después", day - 20) } else { String::new() };
    let header = "Identifier,Full name,Status,Last modified (submission),Grade,Maximum Grade";
    let row = format!("P 1,Ana,Enviado para calificar{late},{day} de mayo de 2025 10:00,,100");
    desk.write("hoja.csv", format!("{header}\n{row}\n"));
    desk.grade_class(&format!("{arguments} --moodle hoja.csv")).success();
    desk.gradebook("nota pendiente").remove(0)
}

#[test]
fn a_worksheet_s_lateness_is_of_the_hand_in_that_has_its_date() {
    let desk = term_with_a_deadline();
    assert_eq!(grade_on(&desk, 19, "b"), "17.78|");
    assert!(grade_on(&desk, 22, "b").starts_with("|entrega: en Moodle cambió"));
    assert_eq!(grade_on(&desk, 22, "a"), "32|");
    assert_eq!(grade_on(&desk, 19, "b"), "32|");
    assert_eq!(grade_on(&desk, 22, "a --volver 1=1"), "17.78|");

    desk.write("otro/Beto_2_assignsubmission_file/t.rar", "Rar!");
    assert!(grade_on(&desk, 25, "otro").contains("cambió el 2025-05-25 10:00"));
    assert_eq!(grade_on(&desk, 25, "otro --volver 1=1"), "17.78|");
}

#[test]
fn an_older_hand_in_replaces_nothing_and_a_return_to_it_is_asked_about() {
    let desk = term_with_a_deadline();
    assert_eq!(grade_on(&desk, 19, "b"), "17.78|");
    assert_eq!(grade_on(&desk, 18, "a"), "17.78|");
    assert!(grade_on(&desk, 22, "a").contains("--juntos"));
    assert_eq!(grade_on(&desk, 22, "a --juntos"), "32|");
}

#[test]
fn an_unpacked_rar_keeps_its_date_and_any_other_hand_in_needs_its_own() {
    let desk = term_with_a_deadline();
    desk.write("rar/Ana_1_assignsubmission_file/t.rar", "Rar!");
    grade_on(&desk, 21, "rar");
    assert_eq!(grade_on(&desk, 21, "a"), "36|");
    assert!(grade_on(&desk, 21, "b").contains("ninguna hoja de Moodle trae la fecha"));
    assert_eq!(grade_on(&desk, 25, "b"), "8.89|");

    // The date of what she hands in through Moodle is not that of her mail.
    desk.write("correo/Ana/flojo.c", prints("0"));
    assert!(grade_on(&desk, 25, "correo").contains("Moodle no sabe cuándo llegó"));
}

#[test]
fn mail_takes_no_date_from_a_submission_that_was_never_downloaded() {
    let desk = term_with_a_deadline();
    desk.write("otro/Beto_2_assignsubmission_file/t.rar", "Rar!");
    desk.grade_class("otro").success();
    desk.write("correo/Ana/flojo.c", prints(LEGAL));
    assert!(grade_on(&desk, 21, "correo").contains("en Moodle cambió"));
    assert_eq!(grade_on(&desk, 21, "a"), "36|");
}

#[test]
fn canvas_s_newest_file_counts_and_an_old_download_does_not_erase_late() {
    let desk = term_with_a_deadline();
    for (name, answer, grade) in [
        ("ana_1_901_flojo.c", BEST, "40"),
        ("ana_LATE_1_905_flojo-1.c", BEST, ""),
        ("ana_1_901_flojo.c", BEST, ""),
        ("ana_1_905_flojo-1.c", BEST, "40"),
        ("ana_1_903_flojo.c", LEGAL, "40"),
        ("ana_1_909_flojo-2.c", LEGAL, "17.78"),
    ] {
        desk.write("canvas.zip", crate::classroom::zip(&[(name, prints(answer))]));
        desk.grade_class("canvas.zip").success();
        assert_eq!(desk.gradebook("nota"), [grade], "{name}");
    }
}

/// What the gradebook should hold for one student.
#[derive(Default)]
struct Model {
    /// The program of each hand-in, in the order in which they came, and which of them counts.
    hand_ins: Vec<usize>,
    current: usize,
    /// The last `--volver`. One that is repeated gives way to new work, which has its own test.
    chosen: Option<usize>,
    /// The mark for `estilo`.
    mark: Option<usize>,
    /// The program and the maximum that each mark that was ever typed is for.
    given_for: HashMap<usize, (usize, usize)>,
}

/// Plays a term in which the teacher does anything, in any order.
fn play_a_term(seed: u64, steps: usize) {
    let (desk, mut random) = (class(), Random::new(seed));
    let programs = [(prints("0"), "0"), (prints(LEGAL), "17.78"), (lazy(), "40")];
    for student in 0..2 {
        for (program, (source, _)) in programs.iter().enumerate() {
            desk.write(
                &format!("{student}-{program}/A{student}_{student}_assignsubmission_file/flojo.c"),
                source,
            );
        }
    }
    let (mut class, mut maximum) = ([Model::default(), Model::default()], 10);
    let mut story = format!("seed {seed}:");
    for step in 0..steps {
        let student = if step < 2 { step } else { random.below(2) };
        let (program, model, mut options) = (random.below(3), &mut class[student], String::new());
        // What the teacher does before this run is done for what the last one showed.
        let deed = if step < 2 { 0 } else { random.below(7) };
        let known = model.hand_ins.iter().position(|&it| it == program);
        match deed {
            1 | 2 => {
                let points = 1 + random.below(10);
                model.mark = Some(points);
                model.given_for.entry(points).or_insert((model.hand_ins[model.current], maximum));
            }
            3 => {
                let old = std::mem::replace(&mut maximum, 10 + 10 * random.below(2));
                desk.edit_rubric(&format!("puntos = {old}"), &format!("puntos = {maximum}"));
            }
            _ => {}
        }
        if known.is_none() {
            model.current = model.hand_ins.len();
            model.hand_ins.push(program);
        }
        if deed == 4 {
            let chosen = random.below(model.hand_ins.len());
            if model.chosen.replace(chosen) != Some(chosen) {
                (model.current, options) = (chosen, format!("--volver {student}={}", chosen + 1));
            }
        }
        if deed == 5 {
            options = format!("--confirmar {student}={}", model.current + 1);
            if let Some(points) = model.mark {
                model.given_for.get_mut(&points).unwrap().0 = model.hand_ins[model.current];
            }
        }
        let mut rows = Vec::new();
        for (id, model) in class.iter().enumerate() {
            rows.extend(model.mark.map(|points| format!("{id}|A{id}|{points}")));
        }
        mark_by_hand(&desk, &rows.iter().map(String::as_str).collect::<Vec<_>>());

        let command = format!("calificar tarea.toml {student}-{program} {options}");
        story += &format!("\n{command} {rows:?} de {maximum}");
        if random.below(4) == 0 {
            let mut doomed = desk.command(JUEZ, &command);
            doomed.env("TMPDIR", desk.path("entregas")).stdout(Stdio::null()).stderr(Stdio::null());
            let mut doomed = doomed.spawn().unwrap();
            std::thread::sleep(Duration::from_millis(random.below(120) as u64));
            doomed.kill().unwrap();
            doomed.wait().unwrap();
            // A child that it was just starting holds the folder for a moment more.
            let folder = File::open(desk.path("resultados")).unwrap();
            folder.lock().and_then(|()| folder.unlock()).unwrap();
        }
        desk.juez(&command).success();

        let mut expected = Vec::new();
        for model in class.iter().filter(|model| !model.hand_ins.is_empty()) {
            let program = model.hand_ins[model.current];
            let holds = |points: &usize| model.given_for[points] == (program, maximum);
            let mark = model.mark.filter(holds).map(|points| points.to_string());
            expected.push(format!("{}|{}", programs[program].1, mark.unwrap_or_default()));
        }
        assert_eq!(desk.gradebook("flojo estilo"), expected, "{story}");
    }
}

#[test]
fn a_random_term_leaves_the_gradebook_that_the_model_has() {
    play_a_term(1, 24);
}

#[cfg(feature = "test-judges")]
mod judges {
    #[test]
    fn and_so_do_ten_more() {
        for seed in 2..12 {
            super::play_a_term(seed, 30);
        }
    }
}
