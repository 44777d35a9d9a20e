//! The shape of what the teacher gives: a class, a class inside a wrapper, or one student's work.
//!
//! Names alone cannot always tell. Merging two people is the worse mistake, so a folder that looks
//! like several is never graded as one.

use std::collections::{BTreeMap, BTreeSet};

use runner::kinds::{self, FileKind, name};

use super::owner::{self, Owner, Source};

/// More folders than this, side by side, are not the packages of one program.
const MOST_PACKAGES: usize = 7;

/// Whether the file at `path` is, or may hold, a program.
pub fn may_be_code(path: &str) -> bool {
    matches!(
        kinds::kind(path),
        FileKind::Source | FileKind::Notebook | FileKind::Zip | FileKind::Unreadable(_, true)
    )
}

fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

/// The one top-level folder or file under which all the code in `paths` lies, if there is one.
pub fn only_top<'a>(paths: &[&'a str]) -> Option<&'a str> {
    let tops: BTreeSet<&str> =
        paths.iter().filter(|path| may_be_code(path)).map(|path| top(path)).collect();
    tops.first().copied().filter(|_| tops.len() == 1)
}

/// The `paths` that lie in `folder`, from there.
pub fn inside<'a>(paths: &[&'a str], folder: &str) -> Vec<&'a str> {
    paths.iter().filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/')).collect()
}

/// Whether `paths` are the work of several people, here or inside the one folder that holds them.
pub fn holds_several_people(paths: &[&str]) -> bool {
    let code: Vec<&str> = paths.iter().copied().filter(|path| may_be_code(path)).collect();
    let numbers: BTreeSet<String> = code.iter().filter_map(|path| number(path)).collect();

    // The folders and archives that have personal names, each with the names of its files.
    let mut bundles: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for &path in &code {
        let is_a_bundle = path.contains('/') || !matches!(kinds::kind(path), FileKind::Source);
        let top = top(path);
        let may_be_a_person =
            !owner::personal_words(kinds::stem(top)).is_empty() || top.parse::<u64>().is_ok();
        if is_a_bundle && may_be_a_person {
            bundles.entry(top).or_default().insert(name(path).to_lowercase());
        }
    }
    // The packages of one program have classes with names of their own, and one `Main` in all.
    let is_a_whole_program = |name: &String| {
        let is_anybodys = owner::personal_words(kinds::stem(name)).is_empty();
        is_anybodys
            || owner::names_a_problem(name)
            || !matches!(kinds::kind(name), FileKind::Source)
    };
    let works: Vec<_> =
        bundles.values().filter(|names| names.iter().any(is_a_whole_program)).collect();
    // One student may have two folders with a `main.c` each, but seldom two with a `flojo.c`.
    let are_rivals = match works[..] {
        [one, other] => one.intersection(other).any(|name| owner::names_a_problem(name)),
        _ => false,
    };
    let wraps_them = |top| top != "src" && holds_several_people(&inside(paths, top));
    numbers.len() > 1
        || works.len() > 2
        || bundles.len() > MOST_PACKAGES
        || are_rivals
        || only_top(paths).is_some_and(wraps_them)
}

/// The id or the key in the name of the file at `path`.
fn number(path: &str) -> Option<String> {
    // A zero in front tells a key from a count of tries.
    let is_keyed = |owner: &Owner| owner.source == Source::Key && name(path).contains(&owner.id);
    let keyed = owner::loose(name(path)).filter(is_keyed);
    Some(owner::moodle(path).or(owner::canvas(name(path))).or(keyed)?.id)
}

/// Whether `paths` are one student's work, given by itself: a program named as anybody would name
/// it, and beside it no more than a few helpers.
pub fn is_one_work(paths: &[&str]) -> bool {
    let (mut has_a_program, mut helpers) = (false, BTreeSet::new());
    for &path in paths.iter().filter(|path| may_be_code(path)) {
        let is_in_folder = path.contains('/');
        let is_anybodys = match is_in_folder {
            true => owner::is_part_of_a_work(top(path)),
            false => owner::canvas(path).or(owner::loose(path)).is_none(),
        };
        if is_anybodys {
            has_a_program = true;
        } else if is_in_folder
            || owner::names_a_problem(path)
            || !matches!(kinds::kind(path), FileKind::Source)
        {
            return false;
        } else {
            helpers.insert(path);
        }
    }
    has_a_program && helpers.len() <= 3 && !holds_several_people(paths)
}

#[test]
fn a_class_is_told_from_one_student_s_work() {
    for (paths, is_class, is_work) in [
        ("uno/flojo.c dos/flojo.c", true, false),
        ("t/x/uno/main.c t/x/dos/main.c t/x/tres/main.c leeme.txt", true, false),
        ("flojo/flojo01.c flojo/flojo02.c", true, false),
        ("uno_1_11_a.c dos_2_12_a.c", true, false),
        ("uno/main.c dos/main.c", false, false),
        ("modelo/Tablero.java vista/Pantalla.java control/Main.java", false, false),
        ("v1/flojo.c v2/flojo.c", false, false),
        ("flojo.c flojo1.c flojo2.c", false, false),
        ("flojo.py malas.py tablero.py reporte.pdf", false, true),
        ("tarea/flojo/main.c tarea/malas/main.c", false, true),
        ("caballo1.py caballo2.py", false, true),
    ] {
        let paths: Vec<&str> = paths.split(' ').collect();
        assert_eq!(
            (holds_several_people(&paths), is_one_work(&paths)),
            (is_class, is_work),
            "{paths:?}"
        );
    }
}
