//! Whose a file is, by its name in a class's download or folder.

use std::sync::LazyLock;

use board_check::text::plain_words;
use examiners::Catalogue;
use runner::kinds;

use super::key::key;

static PROBLEMS: LazyLock<Catalogue> = LazyLock::new(Catalogue::built_in);

/// Words that any student may put in the name of a file or a folder.
const COMMON_WORDS: &str = "a b c cpp java py python rust p v zz main src lib include docs doc bin \
    build test tests prueba pruebas util utils tarea practica proyecto examen laboratorio lab \
    ejercicio ej problema programa programas codigo solucion parte caballo caballos suerte el la \
    los de del mi version intento final copia nuevo viejo old new backup corregido ipynb";

#[derive(Debug, PartialEq)]
pub struct Owner {
    pub id: String,
    pub name: String,
    /// The file's path within the hand-in.
    pub path: String,
    pub source: Source,
}

/// What told whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Moodle,
    Canvas {
        is_late: bool,
    },
    Folder,
    /// The key in a loose file's name.
    Key,
    /// The other words in a loose file's name.
    Name,
}

impl Owner {
    pub fn new(id: &str, name: &str, path: &str, source: Source) -> Self {
        Self { id: id.trim().into(), name: name.trim().into(), path: path.into(), source }
    }
}

/// Moodle's `Full Name_ID_assignsubmission_PLUGIN`, followed by `/`, `_/` or `_`, at any depth.
pub fn moodle(path: &str) -> Option<Owner> {
    let (before, after) = path.split_once("_assignsubmission_")?;
    let (name, id) = before.rsplit('/').next()?.rsplit_once('_')?;
    let rest = after.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let rest = rest.strip_prefix('_').unwrap_or(rest).trim_start_matches('/');
    is_number(id).then(|| Owner::new(id, name, rest, Source::Moodle))
}

/// Canvas's `name[_LATE]_userid_fileid_original`, or `…_userid_text.html` for a typed answer.
pub fn canvas(file: &str) -> Option<Owner> {
    let (name, rest) = file.split_once('_')?;
    let after_late = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_"));
    let (id, rest) = after_late.unwrap_or(rest).split_once('_')?;
    let original = match rest.split_once('_') {
        Some((file_id, original)) if is_number(file_id) => original,
        _ if ["text.html", "link.html"].contains(&rest) => rest,
        _ => return None,
    };
    let owner = Owner::new(id, name, original, Source::Canvas { is_late: after_late.is_some() });
    (is_number(id) && !personal_words(name).is_empty()).then_some(owner)
}

/// The owner of a loose `file`, unless its name is one that anybody might give it.
pub fn loose(file: &str) -> Option<Owner> {
    let stem = kinds::stem(file);
    let lower = stem.to_lowercase();
    let words = personal_words(stem);
    let mut keys = PROBLEMS.problems.iter().filter_map(|problem| key(problem.name(), &lower));
    let digits: String = lower.chars().filter(char::is_ascii_digit).collect();
    // In `ana_flojo1.c` the digit counts tries. In `07_flojo.c`, or `07.zip`, the number is a key.
    let leading = (digits.len() >= 2 && lower.starts_with(&digits)).then(|| digits.clone());
    let key = keys.find(|key| !key.is_empty()).filter(|_| digits.len() >= 2 || words.is_empty());
    match key.or(leading) {
        Some(key) => Some(Owner::new(&key, &key, file, Source::Key)),
        None if words.is_empty() => None,
        None => {
            let name = if names_a_problem(stem) { words.join(" ") } else { stem.into() };
            Some(Owner::new(&name, &name, file, Source::Name))
        }
    }
}

/// The words of `name` that could be a person's.
pub fn personal_words(name: &str) -> Vec<String> {
    let mut rest = plain_words(name).join(" ").replace(|c: char| c.is_ascii_digit(), " ");
    for word in PROBLEMS.problems.iter().flat_map(|problem| problem.words()) {
        rest = rest.replace(word, " ");
    }
    let is_common = |word: &&str| COMMON_WORDS.split(' ').any(|common| common == *word);
    rest.split_whitespace().filter(|word| !is_common(word)).map(String::from).collect()
}

pub fn names_a_problem(name: &str) -> bool {
    let name = name.to_lowercase();
    PROBLEMS.problems.iter().flat_map(|problem| problem.words()).any(|word| name.contains(word))
}

/// Whether a `folder` is named as a part of somebody's work, and not as somebody. A number, or a
/// single letter, may well stand for a person.
pub fn is_part_of_a_work(folder: &str) -> bool {
    let may_be_a_code =
        folder.chars().count() == 1 || folder.contains(|c: char| c.is_ascii_digit());
    personal_words(folder).is_empty() && !may_be_a_code
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[test]
fn every_kind_of_name_gives_its_student() {
    for (path, expected) in [
        ("Alumna Uno_41_assignsubmission_file/a/b.c", Some("41|Alumna Uno|a/b.c")),
        ("x/Alumna Uno_41_assignsubmission_file_/b.c", Some("41|Alumna Uno|b.c")),
        ("Alumna Uno_41_assignsubmission_file_mi_flojo.c", Some("41|Alumna Uno|mi_flojo.c")),
        ("A_7_assignsubmission_onlinetext/onlinetext.html", Some("7|A|onlinetext.html")),
        ("unoalumna_LATE_41_900_malas-1.c", Some("41|unoalumna|malas-1.c")),
        ("unoalumna_41_text.html", Some("41|unoalumna|text.html")),
        ("MALAS7.c.txt", Some("07|07|MALAS7.c.txt")),
        ("07_flojo.c", Some("07|07|07_flojo.c")),
        ("flojo07_uno.c", Some("07|07|flojo07_uno.c")),
        ("uno_flojo1.c", Some("uno|uno|uno_flojo1.c")),
        ("Uno 2.rar", Some("Uno 2|Uno 2|Uno 2.rar")),
        ("flojo_2026_12_final.c", None),
        ("flojoZZ.c", None),
        ("caballo2.py", None),
    ] {
        let owner = moodle(path).or(canvas(path)).or(loose(path));
        let found = owner.map(|owner| format!("{}|{}|{}", owner.id, owner.name, owner.path));
        assert_eq!(found.as_deref(), expected, "{path}");
    }
}
