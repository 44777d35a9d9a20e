//! Generated classes, in which each file's text says whose it is.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use super::{Files, list, offered};
use crate::results::Student;

/// People and teams whose names share words and numbers, or hold a problem's.
const NAMES: [&str; 20] = [
    "Ana",
    "Ana Ruiz",
    "Ana Ruiz Gil",
    "AnaRuiz",
    "Ruiz Ana",
    "Ana 1234",
    "Ana 5678",
    "Peña",
    "Pena",
    "O'Neil",
    "Malasaña",
    "李 明",
    "Equipo 1",
    "Equipo 1.1",
    "Equipo 11",
    "equipo_2",
    "los_cracks",
    "C++",
    "C#",
    "10A Beto",
];

/// The path of each file, the pattern that a teacher would give, and whether it must be read
/// without one. `N` is the name, `M` Moodle's form of it, `C` Canvas's, `K` a key and `F` the file.
const LAYOUTS: [(&str, &str, bool); 16] = [
    ("{M}_1{K}_assignsubmission_file/{F}", "", true),
    ("{M}_1{K}_assignsubmission_file_/t.zip/src/{F}", "", true),
    ("{M}_1{K}_assignsubmission_file_{F}", "", true),
    ("{C}_4{K}_{U}_{F}", "", true),
    ("{C}_LATE_4{K}_{U}_{F}", "", true),
    ("anon_aB3{K}_{U}_{F}", "", true),
    ("{N}/{F}", "{id}/", true),
    ("tarea-2-{N}/src/{F}", "tarea-2-{id}", true),
    ("{P}{K}.c", "{problema}{clave}", true),
    ("{N}.zip/{F}", "{id}", false),
    ("10A_{N}.zip/tarea/{F}", "10A_{id}", false),
    ("{N}_{F}", "{id}_{problema}", false),
    ("{P}_2026_{N}.c", "{problema}_2026_{id}", false),
    ("{P}/{N}.c", "*/{id}", false),
    ("Grupo {G}/{N}/{F}", "Grupo */{id}", false),
    ("Lab 3_{N}_attempt_2026-03-02-10-11-{K}_{F}", "*_{id}_attempt_*", false),
];

const WRAPPERS: [&str; 7] =
    ["Tarea 2", "Ana", "2026", "flojo", "Grupo_B.zip", "descarga (1).zip", "tarea_2_2026"];

fn download(people: &[(&str, Vec<&str>)], layout: &str, folder: &str) -> Files {
    let mut files = vec![(format!("{folder}/leeme.txt"), b"Del docente".to_vec())];
    for (person, (name, problems)) in people.iter().enumerate() {
        for problem in problems {
            let mut canvas = name.to_lowercase();
            canvas.retain(|c| c.is_alphanumeric() || c == '_');
            let mut path = format!("{folder}/{layout}");
            for (field, value) in [
                ("{N}", name.to_string()),
                ("{M}", name.replace('_', " ")),
                ("{C}", canvas),
                ("{K}", format!("{:02}", person + 1)),
                ("{G}", format!("{}", person % 2)),
                ("{U}", format!("{}", 9000 + files.len())),
                ("{P}", problem.to_string()),
                ("{F}", format!("{problem}.c")),
            ] {
                path = path.replace(field, &value);
            }
            files.push((path, format!("int main() {{ return {person}; }}").into()));
        }
    }
    files
}

/// The texts of each student, in no order.
fn texts(students: &[Student]) -> BTreeSet<Vec<String>> {
    students.iter().map(|it| it.files.iter().map(|file| file.text.clone()).collect()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 80,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_person_gets_their_own_programs_or_the_run_says_why_not(
        names in subsequence(&NAMES[..], 3..7),
        problems in prop::collection::vec(subsequence(&["flojo", "malas"][..], 1..=2), 7),
        (layout, pattern, must_be_read) in select(&LAYOUTS[..]),
        root in select(&["entregas", "entregas.zip"][..]),
        wrappers in prop::collection::vec(select(&WRAPPERS[..]), 1..3),
    ) {
        let people: Vec<_> = names.into_iter().zip(problems).collect();
        let mut expected = BTreeSet::new();
        for (person, (_, problems)) in people.iter().enumerate() {
            expected.insert(vec![format!("int main() {{ return {person}; }}"); problems.len()]);
        }
        let wrapped = format!("{root}/{}", wrappers.join("/"));
        let read = |folder: &str, pattern: &str| list(root, download(&people, layout, folder), pattern, &[]);

        match (read(root, ""), read(&wrapped, "")) {
            (Ok(bare), Ok(wrapped)) => {
                prop_assert_eq!(&texts(&bare), &expected);
                let whole = |students: Vec<Student>| format!("{students:?}");
                prop_assert_eq!(whole(bare), whole(wrapped));
            }
            (Err(doubt), Err(_)) => {
                prop_assert!(!must_be_read, "{doubt}");
                prop_assert!(read(root, offered(&doubt)[0]).is_ok(), "{doubt}");
            }
            (bare, wrapped) => prop_assert!(false, "{:?} and {:?}", bare.err(), wrapped.err()),
        }
        if !pattern.is_empty() {
            prop_assert_eq!(read(&wrapped, pattern).map(|it| texts(&it)), Ok(expected));
        }
    }
}
