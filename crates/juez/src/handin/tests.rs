//! Downloads are written to disk and listed, and no program is run.

mod generated;

use std::fs;
use std::io::{Cursor, Write};

use examiners::Catalogue;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::by_person::{self, Known};
use super::{Pattern, Places, tree};
use crate::results::{Student, Via};

type Files = Vec<(String, Vec<u8>)>;

/// `files`, with whatever lies under a name that ends in `.zip` packed in a zip of that name.
fn packed(files: Files) -> Files {
    let (mut plain, mut zips) = (Files::new(), std::collections::BTreeMap::<_, Files>::new());
    for (path, bytes) in files {
        match path.split_once(".zip/") {
            Some((zip, rest)) => {
                zips.entry(format!("{zip}.zip")).or_default().push((rest.into(), bytes))
            }
            None => plain.push((path, bytes)),
        }
    }
    for (path, inside) in zips {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for (name, bytes) in packed(inside) {
            zip.start_file(name, options).unwrap();
            zip.write_all(&bytes).unwrap();
        }
        plain.push((path, zip.finish().unwrap().into_inner()));
    }
    plain
}

/// The students that are found when `root` is given, or what is said instead. A `pattern` that
/// begins with `antes ` is one that the class remembers.
fn list(root: &str, files: Files, pattern: &str, known: &[Known]) -> Result<Vec<Student>, String> {
    let desk = tempfile::tempdir().unwrap();
    for (path, bytes) in packed(files) {
        let path = desk.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let catalogue = Catalogue::built_in();
    let text = pattern.trim_start_matches("antes ");
    let parsed = (!text.is_empty()).then(|| Pattern::parse(text, &catalogue)).transpose()?;
    let (given, remembered) =
        if text == pattern { (parsed.as_ref(), None) } else { (None, parsed.as_ref()) };
    let root = desk.path().join(root);
    let listed = by_person::list(&root, &catalogue, given, remembered, known, &|_| false);
    let (listing, _) = listed.map_err(|failure| failure.to_string())?;
    let places = Places { scratch: desk.path(), results: None };
    Ok(listing.hand_ins.iter().map(|hand_in| hand_in.read(&places).unwrap()).collect())
}

/// The `paths` under `folder`. `tablero.py` is a module, which any other script then imports.
fn files(folder: &str, paths: &str) -> Files {
    let text = |path: &str| match path.rsplit('.').next().unwrap() {
        "py" if path.ends_with("tablero.py") => "def salta():\n    return 1\n",
        "py" if paths.contains("tablero.py") => "import tablero\nprint(tablero.salta())\n",
        "py" => "print(1)\n",
        "c" => "int main() { return 0; }\n",
        _ => "Nada.\n",
    };
    // The comma of a date parts no paths.
    let paths = paths.replace(", 20", ",\t20");
    let paths = paths.split(", ").map(|path| path.replace('\t', " "));
    paths.map(|path| (format!("{folder}/{path}"), text(&path).into())).collect()
}

/// Each id with the number of its files, or the first pattern that a doubt offers.
fn summary(students: Result<Vec<Student>, String>) -> String {
    let one = |it: &Student| format!("{} {}", it.id, it.files.len() + it.unread.len());
    match students {
        Ok(students) => students.iter().map(one).collect::<Vec<_>>().join(", "),
        Err(text) => format!("? {}", offered(&text)[0]),
    }
}

/// The patterns in the `text` of a doubt.
fn offered(text: &str) -> Vec<&str> {
    let patterns = text.lines().filter_map(|line| line.strip_prefix("  --alumno "));
    patterns.map(|line| line.split('\'').nth(1).unwrap_or(".")).collect()
}

/// Each row is the paths of a download, `=>`, and its summary. A pattern may come first, before `:`.
fn check(table: &str, wrappers: &[&str]) {
    let mut faults = Vec::new();
    for row in table.lines().map(str::trim).filter(|row| !row.is_empty()) {
        let (paths, expected) = row.split_once(" => ").unwrap();
        let (pattern, paths) = paths.split_once(" : ").unwrap_or(("", paths));
        for wrapper in wrappers {
            let root = wrapper.split('/').next().unwrap();
            let found = summary(list(root, files(wrapper, paths), pattern, &[]));
            if found != expected {
                faults.push(format!("in {wrapper}: {row}, not {found}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

const WRAPPERS: [&str; 3] = ["e", "e/Tarea 2", "e.zip/a.zip/Grupo_B"];

#[test]
fn each_layout_gives_its_ids() {
    let table = "
        Ana Uno_41_assignsubmission_file/a/b.c, Dos_42_assignsubmission_file_/b.c, Tres_43_assignsubmission_file_mi_flojo.c => 41 1, 42 1, 43 1
        Grupo por defecto_assignsubmission_file/b.c, Equipo 1_7_assignsubmission_onlinetext/onlinetext.html => 0 1, 7 1
        A_1_assignsubmission_file/t.rar, A/flojo.c, apuntes.pdf, solucion.c, listas/b.txt => 1 1, A 1
        proyecto1_41_900_main.c, proyecto2_42_901_main.c, uno_43_text.html => 41 1, 42 1, 43 1
        anon_k9LmN_902_main.c, anon_k9LmN_903_util.h, LATE_anon_12345_904_main.c => 12345 1, k9LmN 2
        los_cracks_41_900_malas.c, los_cracks_41_901_2_b.c, otros_LATE_42_902_a.c => 41 2, 42 1
        equipo_1_41_900_malas.c, equipo_1_41_901_flojo.c, equipo_2_42_902_a.c => 41 2, 42 1
        uno/main.c, dos/src/main.c, tres/foto.jpg, copia/main.c, leeme.txt, index.html => copia 1, dos 1, tres 1, uno 1
        uno/bt.c, uno/voraz.c, dos/p1/main.c, dos/p2/main.c, tres.zip/p1/main.c, tres.zip/p2/main.c => dos 2, tres 2, uno 2
        a/main.c, b/main.c, c/main.c => a 1, b 1, c 1
        alumno1/flojo.c, alumno2/flojo.c => alumno1 1, alumno2 1
        Ana/flojo01.c, Ana/malas01.c, Eva/Eva_flojo.c, Eva/Eva_malas.c => Ana 2, Eva 2
        10A_Ana_Ruiz.zip/flojo.c, 10A_Beto_Gil.zip/flojo.c, 10B_Dani_Sol.zip/flojo.c => 10A_Ana_Ruiz 1, 10A_Beto_Gil 1, 10B_Dani_Sol 1
        Equipo 1.zip/main.c, Equipo 2.zip/main.c, Ana A.rar, Ana B.rar => Ana A 1, Ana B 1, Equipo 1 1, Equipo 2 1
        flojo07.c, MALAS7.c.txt, 08_flojo.c, 09.zip/main.c, flojoZZ_10.c, 11.pdf, 12.txt, enunciado.pdf => 07 2, 08 1, 09 1, 10 1, 11 1
        flojo/flojo01.c, flojo/flojo02.c, malas/malas01.c => 01 2, 02 1";
    check(table, &WRAPPERS);
}

#[test]
fn a_doubt_offers_the_pattern_that_settles_it() {
    let table = "
        Lab 3_auno_attempt_2026-03-02-10-11-12_sudoku.c, Lab 3_auno_attempt_2026-03-02-10-11-12_sudoku.py => ? *_{id}_attempt_*
        ana_flojo.c, ana_malas_final.c, beto_flojo.c => ? {id}_{problema}*
        flojo_2026_AnaRuiz.c, malas_2026_AnaRuiz.c, flojo_2026_BetoGil.c => ? {problema}_{id}
        uno_2026_1_flojo.c, dos_2026_1_flojo.c => ? {id}_{problema}
        tarea_2026_101_ana.c, tarea_2026_102_eva.c, tarea_2026_103_sol.c => ? *_{id}
        Ana_flojo.zip/a.c, Ana_malas.zip/a.c, Eva_flojo.zip/a.c => ? {id}_{problema}
        Ana.zip/a.c, Ana final.zip/a.c, Eva.zip/a.c => ? {id}
        Ana/a.c, Ana (1)/a.c, Eva/a.c => ? {id}/
        Ana_p1/a.c, Ana_p2/a.c, Eva_p1/a.c => ? {id}/
        ana/a.c, eva/a.c, luis/a.c, tarde/sol/flojo.c, tarde/mar/flojo.c => ? {id}/
        1001-555 - Ana Ruiz - Mar 1, 2027 1000 AM/flojo.c, 1001-555 - Ana Ruiz - Mar 2, 2027 1000 AM/flojo.c, index.html => ? {id}-* - {nombre} - */
        equipo_1_flojo.c, equipo_2_flojo.c => ? {id}_{problema}
        12-5 - Ana - Mar 2 2026 1011 AM - flojo.c, 12-5 - Ana - Mar 2 2026 1015 AM - malas.c => ? {id}-* - {nombre} - * - *
        Tarea2_Ana_p1.c, Tarea2_Ana_p2.c, Tarea2_Beto_p1.c => ? *_{id}_*
        Ana_ejercicio_1.c, Ana_ejercicio_2.c, Beto_ejercicio_1.c => ? {id}_*
        flojo07.c, malas07_v2.c, flojo08.c => ? *{problema}{clave}*
        main - Ana Ruiz.c, util - Ana Ruiz.h, main - Beto Gil.c => ? {archivo} - {id}
        flojo.c, flojo (1).c, flojo (2).c => ? {id}
        proyecto1/main.c, proyecto2/main.c => ? {id}/
        10A/uno/main.c, 10A/dos/main.c, 10B/tres/main.c, 10B/cuatro/main.c => ? {id}/
        flojo/ana.c, flojo/beto.c, malas/ana.c, malas/beto.c => ? */{id}
        A_1_assignsubmission_file/a.c, B_1_assignsubmission_file/a.c => ? {id}/";
    check(table, &WRAPPERS);
}

#[test]
fn a_pattern_reads_files_and_folders() {
    let table = "
        *_{id}_attempt_* : Lab 3_auno_attempt_2026-03-02-10-11-12_sudoku.c, Lab 3_auno_attempt_2026-03-02-10-11-12_sudoku.py, Lab 3_b_dos_attempt_2026-03-02-11-00-00.txt, Lab 3_tres_attempt_2026-03-02-11-00-00_a.c => auno 2, b_dos 1, tres 1
        tarea-2-{id} : tarea-2-ana/main.c, tarea-2-ana/tarea-2-b.c, TAREA-2-beto-gil.zip/main.c => ana 2, beto-gil 1
        {id}_* : ana_flojo1.c, ana_flojo2.c, beto_x.c, leeme.txt => ana 2, beto 1
        {id}_{problema} : ana_malas.c, Ana_flojoZZ.py, C#_flojo.c, ana_malas.c:Zone.Identifier => Ana 2, C# 1
        {id} : Ana.c, Eva.pdf, Sol.c, notas.xlsx => Ana 1, Eva 1, Sol 1
        {id}-* - {nombre} - */ : 1001-555 - Ana Ruiz - Mar 1, 2027 1000 AM/flojo.c, 1001-555 - Ana Ruiz - Mar 2, 2027 1000 AM/flojo.c, index.html => 1001 2
        */{id}/ : 10A/uno/main.c, 10A/dos/main.c, 10B/tres/main.c => dos 1, tres 1, uno 1
        */{id} : flojo/ana.c, flojo/beto.c, malas/ana.c => ana 2, beto 1
        *{problema}{clave}* : flojo7.c, MALAS007_v2.c, flojo08.c => 07 2, 08 1
        {nombre} ({id}) : Ana Ruiz (41).c, Beto (42)/a.c => 41 1, 42 1
        {id}_{problema} : ana_flojo.c, beto_malas.c, carla.c => ? {id}";
    check(table, &WRAPPERS);
    for (pattern, fault) in
        [("ana", "necesita {id}"), ("{id}{id}", "una vez"), ("{id}{x}", "llaves")]
    {
        assert!(list("e", files("e", "a.c"), pattern, &[]).unwrap_err().contains(fault));
    }
}

#[test]
fn files_get_back_the_names_that_their_programs_use() {
    for (pattern, paths) in [
        ("", "uno_7_70_main.c, uno_7_71_util-1.h"),
        ("{archivo} - {id}", "main - Uno.c, util - Uno.h"),
        (
            "*_{id}_attempt_*",
            "T_u_attempt_2026-03-02-10-11-12_main.c, T_u_attempt_2026-03-02-10-11-12_util.h",
        ),
    ] {
        let students = list("e", files("e", paths), pattern, &[]).unwrap();
        let names: Vec<&str> = students[0].files.iter().map(|file| &*file.path).collect();
        assert_eq!(names, ["main.c", "util.h"]);
    }
}

#[test]
fn one_student_s_work_is_named_by_its_folder_or_zip() {
    let table = "
        flojo.c, malas.c, reporte.pdf => Ana Ruiz 3
        flojo/main.c, malas/main.c => Ana Ruiz 2
        flojo.py, malas.py, tablero.py => Ana Ruiz 3
        solver.py, tablero.py => Ana Ruiz 2
        src/uno.c, src/dos.c => Ana Ruiz 2
        c/sudoku.c, python/sudoku.py => Ana Ruiz 2
        informe.pdf => Ana Ruiz 1
        trincheras.c => Ana Ruiz 1";
    check(table, &["Ana Ruiz", "Ana Ruiz.zip", "x/Ana Ruiz", "x/Ana Ruiz.zip/Ana Ruiz"]);
    let table = "
        Ana Ruiz/malas07.c => Ana Ruiz 1
        malas07.c => 07 1
        Ana.rar => Ana 1
        flojo07.zip/bt.c, flojo07.zip/voraz.c => 07 2
        Ana_4_assignsubmission_file/bt.c, Ana_4_assignsubmission_file/voraz.c => 4 2
        {id}/ : Ana Ruiz/MiSolver/main.c => Ana Ruiz 1
        {id}/ : Ana/bt.c, Ana/voraz.c => Ana 2
        {id}/ : uno/main.c, dos/main.c, flojo.c => dos 1, uno 1";
    check(table, &["abierto"]);
    let alone = list("e/mi_flojo.c", files("e", "mi_flojo.c"), "", &[]);
    assert_eq!(summary(alone), "mi_flojo 1");
    check(". : bt.c, voraz.c => Ana 2", &["Ana", "Ana.zip"]);
}

#[test]
fn what_may_be_one_student_s_or_several_students_is_not_guessed() {
    let table = "
        Ana/bt.c, Ana/voraz.c => ? {id}
        Ana Ruiz/MiSolver/main.c => ? {id}/
        ana_malas.c => ? {id}_{problema}
        uno/main.c, dos/main.c, flojo.c => ? {id}/
        Ana/p1/main.c, Ana/p2/main.c => ? {id}/
        Ana/CaballoFlojo/main.c, Ana/CaballoMalas/main.c => ? {id}/";
    check(table, &["abierto"]);
    let doubt = list("e", files("e", "Ana/bt.c, Ana/voraz.c"), "", &[]).unwrap_err();
    assert!(doubt.contains("--alumno '{id}/' da 1 alumno: Ana\n"), "{doubt}");
}

/// A class of `students`, each an id and, after `=`, the paths of their files.
fn class(students: &str) -> Vec<Known> {
    let known = |student: &str| {
        let (id, paths) = student.split_once(" = ").unwrap_or((student, "main.c"));
        Known { id: id.into(), name: id.into(), paths: paths.split(", ").map(Into::into).collect() }
    };
    students.split("; ").map(known).collect()
}

#[test]
fn a_late_hand_in_is_of_a_known_student_or_of_a_key_or_the_teacher_says_whose() {
    for (root, late, pattern, expected) in [
        ("Ana", "MiSolver/main.c", "", "Ana 1"),
        ("t", "lunes/Ana/MiSolver/main.c", "", "Ana 1"),
        ("t", "Ana/bt.c, Ana/voraz.c", "", "Ana 2"),
        ("t", "Ana/bt/a.c, Ana/voraz/a.c", "", "? {id}/"),
        ("t", "Ana.rar", "", "Ana 1"),
        ("t", "malas09.c", "", "09 1"),
        ("t", "lunes/malas07.c", "", "07 1"),
        // Nothing tells `Eva/tarea/` from `tarde/Eva/`.
        ("Eva", "tarea/flojo.c", "", "? {id}/"),
        ("t", "Eva/flojo.c", "{id}/", "Eva 1"),
    ] {
        let found = list(root, files(root, late), pattern, &class("Ana; Beto; 07"));
        assert_eq!(summary(found), expected, "{late}");
    }
}

#[test]
fn a_remembered_pattern_is_used_only_where_it_finds_students() {
    for (late, pattern, expected) in [
        ("Eva_flojo.c", "{id}_{problema}", "Eva 1"),
        ("Eva/bt.c, Eva/voraz.c", "{id}/", "Eva 2"),
        ("Ana.c, Eva.c", "{id}", "Ana 1, Eva 1"),
        ("Eva.zip/bt.c, Eva.zip/voraz.c", "{id}", "? {id}"),
        ("Ana/mi_flojo.c", "{id}_{problema}", "Ana 1"),
        ("Eva_5_assignsubmission_file/a.c, Sol_6_assignsubmission_file/a.c", "{id}/", "5 1, 6 1"),
        ("Eva/a.c, Sol/a.c", "{id}_{problema}", "Eva 1, Sol 1"),
    ] {
        let found = list("t", files("t", late), &format!("antes {pattern}"), &class("Ana; Beto"));
        assert_eq!(summary(found), expected, "{late}");
    }
}

/// Version 1.0 left words and digits out of the ids that it took from names.
#[test]
fn a_stored_id_stays_and_is_given_to_nobody_else() {
    for (stored, late, pattern, expected) in [
        (
            "ana = Tarea2_Ana_flojo.c",
            "Tarea2_Ana_flojo.c, Tarea2_Eva_flojo.c",
            "{id}_{problema}",
            "Tarea2_Eva 1, ana 1",
        ),
        (
            "ana = flojo_Ana_1234.c",
            "malas_Ana_1234.c, flojo_Ana_5678.c",
            "{problema}_{id}",
            "Ana_5678 1, ana 1",
        ),
        (
            "ana = Ana_flojo.zip/a.c; 10 = 10_Eva.rar",
            "Ana_flojo.zip/a.c, 10_Eva.rar",
            "",
            "10 1, ana 1",
        ),
        ("Ana_bt = Ana_bt.c; Eva_bt = Eva_bt.c", "Ana_bt.c, Eva_bt.c", "{id}_*", "Ana 1, Eva 1"),
    ] {
        let found = list("t", files("t", late), pattern, &class(stored));
        assert_eq!(summary(found), expected, "{late}");
    }
}

#[test]
fn a_zip_s_hidden_entry_is_listed_only_if_it_differs() {
    for (first, count) in [("uno", 2), ("dos", 1)] {
        let files = vec![("z.zip/a.c".into(), first.into()), ("z.zip/b.c".into(), "dos".into())];
        let mut bytes = packed(files).remove(0).1;
        while let Some(at) = bytes.windows(3).position(|name| name == b"b.c") {
            bytes[at] = b'a';
        }
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&bytes).unwrap();
        assert_eq!(tree::of_zip(file, None).unwrap().len(), count);
    }
}

#[test]
fn a_hand_in_has_the_date_of_its_newest_file_and_online_text_dates_only_the_zip() {
    let day = |day| jiff::civil::date(2026, 12, day).at(10, 0, 2, 0);
    let desk = tempfile::tempdir().unwrap();
    let root = desk.path().join("descarga.zip");
    let mut zip = ZipWriter::new(fs::File::create(&root).unwrap());
    for (path, date) in [
        ("Ana_1_assignsubmission_file/a.c", day(9)),
        ("Ana_1_assignsubmission_file/b.c", day(8)),
        ("Ana_1_assignsubmission_onlinetext/onlinetext.html", day(14)),
        ("Eva_2_assignsubmission_onlinetext_onlinetext.html", day(14)),
    ] {
        let options = SimpleFileOptions::default().last_modified_time(date.try_into().unwrap());
        zip.start_file(path, options).unwrap();
    }
    zip.finish().unwrap();
    let (listing, _) =
        by_person::list(&root, &Catalogue::built_in(), None, None, &[], &|_| false).unwrap();
    let dates = Vec::from_iter(listing.hand_ins.iter().map(|hand_in| hand_in.via));
    assert_eq!(dates, [Via::Zip(Some(day(9))), Via::Zip(None)]);
    assert_eq!(listing.newest_in_zip, Some(day(14)));
}
