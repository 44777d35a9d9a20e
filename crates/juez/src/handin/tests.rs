//! Downloads are written to disk and listed, and no program is run.

mod generated;

use std::fs;
use std::io::{Cursor, Write};

use examiners::Catalogue;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::by_person::{self, Known};
use super::{Pattern, Places, tree};
use crate::results::Student;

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

/// The students that are found when `root` is given, or what is said instead.
fn list(
    root: &str,
    files: Files,
    pattern: &str,
    stored: &[Student],
) -> Result<Vec<Student>, String> {
    let desk = tempfile::tempdir().unwrap();
    for (path, bytes) in packed(files) {
        let path = desk.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let catalogue = Catalogue::built_in();
    let pattern = (!pattern.is_empty()).then(|| Pattern::parse(pattern, &catalogue)).transpose()?;
    let stored: Vec<Known> = stored.iter().cloned().map(Known::from).collect();
    let root = desk.path().join(root);
    let listed = by_person::list(&root, &catalogue, pattern.as_ref(), &stored, &|_| false);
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
    paths.split(", ").map(|path| (format!("{folder}/{path}"), text(path).into())).collect()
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
fn people_who_share_a_number_or_a_word_are_kept_apart() {
    let table = "
        10A_Ana_Ruiz.zip/flojo.c, 10A_Beto_Gil.zip/flojo.c, 10B_Dani_Sol.zip/flojo.c => 10A_Ana_Ruiz 1, 10A_Beto_Gil 1, 10B_Dani_Sol 1
        flojo_2026_AnaRuiz.c, malas_2026_AnaRuiz.c, flojo_2026_BetoGil.c => 2026 anaruiz 2, 2026 betogil 1
        flojo_Ana_1234.c, flojo_Ana_5678.c, flojo_Beto_9.c => ana 1234 1, ana 5678 1, beto 1
        ana_malas.c, beto_malas.c, Ana-flojo.py, ana_malas.c:Zone.Identifier => ana 2, beto 1
        equipo1_flojo.c, equipo2_flojo.c => equipo1 1, equipo2 1
        A01234567_flojo.c, A01234567_malas.c, A07654321_flojo.c => a01234567 2, a07654321 1
        C++_flojo.c, C#_flojo.c => c# 1, c++ 1
        uno_2026_1_flojo.c, dos_2026_1_flojo.c => dos 1, uno 1
        Equipo 1.zip/main.c, Equipo 2.zip/main.c, Ana A.rar, Ana B.rar => Ana A 1, Ana B 1, Equipo 1 1, Equipo 2 1";
    check(table, &WRAPPERS);
}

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
        uno/main.c, dos/src/main.c, tres/foto.jpg, copia/main.c, leeme.txt => copia 1, dos 1, tres 1, uno 1
        uno/bt.c, uno/voraz.c, dos/p1/main.c, dos/p2/main.c, tres.zip/main.c => dos 2, tres 1, uno 2
        flojo07.c, MALAS7.c.txt, 08_flojo.c, 09.zip/main.c, flojo10_uno.c, enunciado.pdf => 07 2, 08 1, 09 1, 10 1
        flojo/flojo01.c, flojo/flojo02.c, malas/malas01.c => 01 2, 02 1
        AnaRuiz.c, AnaRuiz_malas.c, AnaRuiz_malas.h, Beto.pdf, Eva.c, notas.xlsx => Beto 1, Eva 1, anaruiz 3";
    check(table, &WRAPPERS);
}

#[test]
fn a_doubt_offers_the_pattern_that_settles_it() {
    let table = "
        Lab 3_auno_attempt_2026-03-02-10-11-12_sudoku.c, Lab 3_auno_attempt_2026-03-02-10-11-12_sudoku.py => ? *_{id}_attempt_*
        ana_flojo.c, ana_malas_final.c, beto_flojo.c => ? {id}_{problema}*
        equipo_1_flojo.c, equipo_2_flojo.c => ? {id}_{problema}*
        12-5 - Ana - Mar 2 2026 1011 AM - flojo.c, 12-5 - Ana - Mar 2 2026 1015 AM - malas.c => ? {id}-* - {nombre} - *M - *
        Tarea2_Ana_p1.c, Tarea2_Ana_p2.c, Tarea2_Beto_p1.c => ? *_{id}_*
        Ana_ejercicio_1.c, Ana_ejercicio_2.c, Beto_ejercicio_1.c => ? {id}_*
        flojo07.c, malas07_v2.c, flojo08.c => ? *{problema}{clave}*
        main - Ana Ruiz.c, util - Ana Ruiz.h, main - Beto Gil.c => ? {archivo} - {id}
        flojo.c, flojo (1).c, flojo (2).c => ? {id}
        proyecto1/main.c, proyecto2/main.c => ? {id}/
        uno/main.c, dos/main.c, flojo.c => ? {id}/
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
        {id}_* : ana_flojo1.c, ana_flojo2.c, beto_x.c, solucion.c => ana 2, beto 1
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
        tarea/flojo/main.c, tarea/malas/main.c => Ana Ruiz 2
        flojo.py, malas.py, tablero.py => Ana Ruiz 3
        solver.py, tablero.py => Ana Ruiz 2
        caballo1.py, caballo2.py => Ana Ruiz 2
        c/sudoku.c, python/sudoku.py => Ana Ruiz 2
        trincheras.c => Ana Ruiz 1";
    check(table, &["Ana Ruiz", "Ana Ruiz.zip", "x/Ana Ruiz", "x/Descargas/tarde.zip/Ana Ruiz.zip"]);
    let table = "
        Ana Ruiz/malas07.c => Ana Ruiz 1
        malas07.c => 07 1
        ana_malas.c => ana 1
        flojo07.zip/bt.c, flojo07.zip/voraz.c => 07 2
        Ana_4_assignsubmission_file/bt.c, Ana_4_assignsubmission_file/voraz.c => 4 2
        Ana Ruiz/MiSolver/main.c => ? {id}/
        {id}/ : Ana Ruiz/MiSolver/main.c => Ana Ruiz 1
        flojo.c, malas_bueno.c => ? {id}";
    check(table, &["abierto", "abierto/Tarea 2"]);
    check(". : flojo.c, malas_bueno.c => Ana 2", &["Ana", "Ana.zip", "tarde/Ana"]);
}

#[test]
fn a_late_student_keeps_their_stored_id_and_never_takes_another_s() {
    for (class, root, late, expected) in [
        ("flojo_Ana_1234.c, flojo_Beto_9012.c", "t", "flojo_Ana_5678.c", "ana 5678 1"),
        ("flojo_Ana_1234.c", "t", "malas_Ana_1234.c, flojo_Ana_5678.c", "ana 1, ana 5678 1"),
        ("flojo_Ana_1234.c, flojo_Ana_5678.c", "t", "malas_Ana_5678.c", "ana 5678 1"),
        ("flojo_2026_Ana.c, flojo_2026_Beto.c", "t", "flojo_2026_Eva.c", "2026 eva 1"),
        ("10_Ana.rar, 11_Beto.rar", "t", "10_Eva.rar", "10_Eva 1"),
        ("flojo_Ana_1234.c", "t", "flojo_Ana_1234.c, flojo_Eva.c", "ana 1, eva 1"),
        ("flojo07.c, flojo08.c", "t", "malas07_v2.c", "07 1"),
        ("Ana/a.c, Beto/a.c", "Ana", "MiSolver/main.c", "Ana 1"),
        ("Ana/a.c, Beto/a.c", "t", "lunes/Ana/MiSolver/main.c", "Ana 1"),
        ("Ana/a.c, Beto/a.c", "t", "Ana/bt.c, Ana/voraz.c", "? {id}"),
    ] {
        let stored = list("e", files("e", class), "", &[]).unwrap();
        assert_eq!(summary(list(root, files(root, late), "", &stored)), expected, "{late}");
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
        by_person::list(&root, &Catalogue::built_in(), None, &[], &|_| false).unwrap();
    let dates = Vec::from_iter(listing.hand_ins.iter().map(|hand_in| hand_in.newest_file));
    assert_eq!(dates, [Some(day(9)), None]);
    assert_eq!(listing.newest_in_zip, Some(day(14)));
}
