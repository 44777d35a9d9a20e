//! The shape of what the teacher gives: a class, a class inside a wrapper, or one student's work.
//!
//! Names alone cannot always tell. Merging two people is the worse mistake, so a folder that looks
//! like several is never graded as one.

use std::collections::{BTreeMap, BTreeSet};

use super::kinds::{self, FileKind};
use super::owner::{self, Source};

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
    let (mut numbers, mut people) = (BTreeSet::new(), BTreeMap::<&str, BTreeSet<String>>::new());
    for &path in paths.iter().filter(|path| may_be_code(path)) {
        let name = path.rsplit('/').next().unwrap_or_default();
        // A zero in front tells a key from a count of tries.
        let is_keyed =
            |owner: &owner::Owner| owner.source == Source::Key && name.contains(&owner.id);
        let numbered =
            owner::moodle(path).or(owner::canvas(name)).or(owner::loose(name).filter(is_keyed));
        numbers.extend(numbered.map(|owner| owner.id));

        let is_a_bundle = path.contains('/') || !matches!(kinds::kind(path), FileKind::Source);
        let top = top(path);
        let may_be_a_person =
            !owner::personal_words(kinds::stem(top)).is_empty() || top.parse::<u64>().is_ok();
        if is_a_bundle && may_be_a_person {
            let programs = people.entry(top).or_default();
            if owner::names_a_problem(name) && path.contains('/') {
                programs.insert(name.to_lowercase());
            }
        }
    }
    // One student may have two folders with a `main.c` each, but seldom two with a `flojo.c`.
    let programs: Vec<&BTreeSet<String>> = people.values().collect();
    let are_rivals = matches!(programs[..], [one, other] if !one.is_disjoint(other));
    let wraps_them = |top| holds_several_people(&inside(paths, top));
    numbers.len() > 1 || people.len() > 2 || are_rivals || only_top(paths).is_some_and(wraps_them)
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
