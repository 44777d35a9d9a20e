//! Whose a file is, by its path in a class's download or folder.

use super::key::key;
use super::kinds::{self, FileKind};
use crate::problem::PROBLEMS;

#[derive(Debug, PartialEq)]
pub struct Owner {
    pub id: String,
    pub name: String,
    /// The file's path within the hand-in.
    pub path: String,
    pub is_from_moodle: bool,
    pub is_late: bool,
}

impl Owner {
    fn new(id: &str, name: &str, path: &str) -> Self {
        let (id, name, path) = (id.trim().into(), name.trim().into(), path.into());
        Self { id, name, path, is_from_moodle: false, is_late: false }
    }
}

/// The owner of the file or folder at `path`. Files that name nobody are those of `anonymous`.
/// `None` for a loose file that is nobody's work, such as the teacher's notes.
pub fn owner(path: &str, is_folder: bool, anonymous: &str) -> Option<Owner> {
    if let Some(owner) = moodle(path) {
        return Some(owner);
    }
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    if is_folder || !rest.is_empty() {
        return Some(match names_nobody(first) {
            true => Owner::new(anonymous, anonymous, path),
            false => Owner::new(first, first, rest),
        });
    }
    if let Some(owner) = canvas(path) {
        return Some(owner);
    }
    let stem = path.split('.').next().unwrap_or(path);
    let lower = stem.to_lowercase();
    let mut keys = PROBLEMS.iter().filter_map(|problem| key(problem.name(), &lower));
    if let Some(key) = keys.find(|key| !key.is_empty()) {
        return Some(Owner::new(&key, &key, path));
    }
    let stem = path.strip_suffix(".txt").unwrap_or(path);
    let stem = stem.rsplit_once('.').map_or(stem, |(stem, _)| stem);
    match kinds::kind(path) {
        FileKind::Header => Some(Owner::new(anonymous, anonymous, path)),
        _ if names_nobody(stem) => Some(Owner::new(anonymous, anonymous, path)),
        FileKind::Leftover => None,
        FileKind::Text if kinds::is_data(path) => None,
        _ => Some(Owner::new(stem, stem, path)),
    }
}

/// Whether `name` is one that any student would give a file or folder.
fn names_nobody(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_problem = PROBLEMS.iter().any(|problem| name.trim_end_matches("zz") == problem.name());
    is_problem || name == "main" || name == "src"
}

/// Moodle's `Full Name_ID_assignsubmission_PLUGIN`, followed by `/`, `_/` or `_`, at any depth.
pub fn moodle(path: &str) -> Option<Owner> {
    let (before, after) = path.split_once("_assignsubmission_")?;
    let (name, id) = before.rsplit('/').next()?.rsplit_once('_')?;
    let rest = after.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let rest = rest.strip_prefix('_').unwrap_or(rest).trim_start_matches('/');
    is_number(id).then(|| Owner { is_from_moodle: true, ..Owner::new(id, name, rest) })
}

/// Canvas's `name[_LATE]_userid_fileid_original`, or `…_userid_text.html` for a typed answer.
fn canvas(file: &str) -> Option<Owner> {
    let (name, rest) = file.split_once('_')?;
    let on_time = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_"));
    let (id, rest) = on_time.unwrap_or(rest).split_once('_')?;
    let original = match rest.split_once('_') {
        Some((file_id, original)) if is_number(file_id) => original,
        _ if ["text.html", "link.html"].contains(&rest) => rest,
        _ => return None,
    };
    let owner = Owner { is_late: on_time.is_some(), ..Owner::new(id, name, original) };
    (is_number(id) && !names_nobody(name)).then_some(owner)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[test]
fn every_layout_names_its_student() {
    for (path, expected) in [
        ("Alumna Uno_41_assignsubmission_file/a/b.c", Some("41|Alumna Uno|a/b.c")),
        ("x/Alumna Uno_41_assignsubmission_file_/b.c", Some("41|Alumna Uno|b.c")),
        ("Alumna Uno_41_assignsubmission_file_mi_flojo.c", Some("41|Alumna Uno|mi_flojo.c")),
        ("A_7_assignsubmission_onlinetext/onlinetext.html", Some("7|A|onlinetext.html")),
        ("unoalumna_LATE_41_900_malas-1.c", Some("41|unoalumna|malas-1.c")),
        ("unoalumna_41_text.html", Some("41|unoalumna|text.html")),
        ("tarea-uno/src/main.c", Some("tarea-uno|tarea-uno|src/main.c")),
        ("MALAS7.c.txt", Some("07|07|MALAS7.c.txt")),
        (
            "flojo_2026_12_final.c",
            Some("flojo_2026_12_final|flojo_2026_12_final|flojo_2026_12_final.c"),
        ),
        ("uno.rar", Some("uno|uno|uno.rar")),
        ("flojoZZ.c", Some("yo|yo|flojoZZ.c")),
        ("malas/main.c", Some("yo|yo|malas/main.c")),
        ("hoja.csv", None),
    ] {
        let found = owner(path, false, "yo").map(|o| format!("{}|{}|{}", o.id, o.name, o.path));
        assert_eq!(found.as_deref(), expected, "{path}");
    }
}
