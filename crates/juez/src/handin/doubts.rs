//! The signs that names were misread. None of them gives a file to anybody: each stops the run.

use std::collections::{BTreeMap, BTreeSet};

use runner::kinds;

use super::files::{self, File, Role, top};
use super::layout::{self, Doubt, Reading};
use super::names::{Names, has_long_number};
use super::owner::Layout;
use super::pattern::STAMP;

const SEVERAL: &str = "no se sabe si esto es de un alumno o de varios";

fn raise<'a>(cause: &'static str, files: impl IntoIterator<Item = &'a File>) -> Result<(), Doubt> {
    let doubt = Doubt::about(cause, files);
    if doubt.1.is_empty() { Ok(()) } else { Err(doubt) }
}

/// An id must stand for one name.
pub fn of_ids(reading: &Reading) -> Result<(), Doubt> {
    for files in reading.students.values() {
        let (first, file) = &files[0];
        if let Some((_, other)) = files.iter().find(|(owner, _)| owner.name != first.name) {
            return raise("hay dos nombres con el mismo id, quizá de dos tareas", [file, other]);
        }
    }
    Ok(())
}

pub fn of_a_class(names: &Names, reading: &Reading, all: &[File]) -> Result<(), Doubt> {
    of_ids(reading)?;
    if !matches!(reading.layout(), Layout::Moodle | Layout::Canvas) {
        let code = reading.strays.iter().filter(|file| file.role.is_code());
        raise("hay código que no dice de qué alumno es", code)?;
    }
    let (mut bundles, mut stamped) = (Vec::new(), Vec::new());
    for (id, files) in &reading.students {
        let code = || files.iter().map(|(_, file)| file).filter(|file| file.role.is_code());
        match files[0].0.layout {
            Layout::Moodle => continue,
            Layout::Canvas if reading.students.len() > 1 => continue,
            // One id alone does not show that the names are Canvas's.
            Layout::Canvas => {
                let originals =
                    files.iter().map(|(it, file)| File { path: it.path.clone(), ..file.clone() });
                let signs = Signs::of(names, id, originals.collect());
                raise(SEVERAL, code().filter(|_| signs.are_strong))?;
            }
            _ => stamped
                .extend(code().filter(|it| !it.path.contains('/') && STAMP.is_match(&it.path))),
        }
        if code().all(|file| file.role == Role::Helper) {
            raise("no se sabe de qué programa son parte estos archivos", code())?;
        }
        let is_in_own_folder = |file: &File| file.path.contains('/') && top(&file.path) == id;
        let is_other = |file: &File| {
            !is_in_own_folder(file)
                && names.exact(kinds::stem(file.entry.name())) != names.exact(id)
        };
        if code().any(is_in_own_folder) && code().any(is_other) {
            return raise("no se sabe si son de un alumno o de dos", code());
        }
        bundles.extend(code().filter(|it| is_in_own_folder(it) || it.role == Role::Archive));
    }
    raise("los nombres parecen de una plataforma que juez no conoce", stamped)?;
    of_bundles(names, bundles, all)
}

/// Names that anybody might give are one student's, unless numbers tell them apart, as a browser
/// tells apart `flojo.c` and `flojo (1).c`.
pub fn of_one_work(names: &Names, all: &[File]) -> Result<(), Doubt> {
    let works = || all.iter().filter(|file| file.role.is_work());
    let mut numbers = BTreeSet::new();
    for file in works() {
        let (name, is_bundle) = (top(&file.path), top(&file.path) != file.path);
        if is_bundle || file.role == Role::Archive || has_long_number(name) || name.contains('(') {
            numbers.insert(name.matches(|c: char| c.is_ascii_digit()).collect::<String>());
        }
    }
    numbers.remove("");
    let is_a_copy =
        |file: &File| STAMP.is_match(&file.path) || kinds::stem(&file.path).ends_with(')');
    let archives = works().filter(|file| file.role == Role::Archive).count();
    let people = Signs::of(names, "", all.to_vec()).people.len();
    if numbers.len() > 1
        || people > 1
        || archives > 2
        || works().count() > 1 && works().any(is_a_copy)
    {
        return raise(SEVERAL, works());
    }
    of_bundles(names, works().collect(), all)
}

/// The folders and zips in which `works` lie must each be one person's. Two names in one of them
/// may be two programs of a student; in half of them, they are groups of a class.
fn of_bundles(names: &Names, works: Vec<&File>, all: &[File]) -> Result<(), Doubt> {
    let bundles: BTreeSet<&str> = works.iter().map(|file| top(&file.path)).collect();
    let signs = |name: &&str| Signs::of(names, name, files::inside(all, name));
    let signs: Vec<Signs> = bundles.iter().map(signs).collect();
    let half_have_two = 2 * signs.iter().filter(|it| it.people.len() > 1).count() >= signs.len();
    let mut paths = BTreeSet::new();
    for (bundle, signs) in bundles.iter().zip(signs) {
        if signs.are_strong || half_have_two && bundles.len() > 1 && signs.people.len() > 1 {
            paths.extend(signs.people.values().map(|path| format!("{bundle}/{path}")));
        }
    }
    if paths.is_empty() { Ok(()) } else { Err(Doubt(SEVERAL, paths)) }
}

/// What suggests that a folder or a zip holds the work of several people.
struct Signs {
    /// Each name in it that could be a person's, with a path that has it.
    people: BTreeMap<String, String>,
    /// There are three such names, or two keys, or two for one problem in one language.
    are_strong: bool,
}

impl Signs {
    fn of(names: &Names, bundle: &str, files: Vec<File>) -> Self {
        let levels = layout::levels(names, bundle, files);
        let (mut people, mut answers) = (BTreeMap::new(), BTreeMap::new());
        let (mut keys, mut has_rivals) = (BTreeSet::new(), false);
        for File { path, .. } in
            levels[levels.len() - 1].files.iter().filter(|it| it.role.is_work())
        {
            let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
            let folder = folders.split('/').find(|folder| names.may_be_somebody(folder));
            // `flojo1.c` and `flojo2.c` are tries, here.
            let loose = names.loose(name).filter(|it| !it.has_key || has_long_number(name));
            let is_a_class_s_name =
                files::is_in_a_java_project(path) && !names.names_a_problem(name);
            let loose = loose.filter(|_| !is_a_class_s_name);
            let person = match (folder, loose) {
                (Some(folder), _) => folder.to_owned(),
                (_, Some(loose)) if loose.has_key && loose.short_id.len() < 4 => {
                    keys.insert(loose.short_id.clone());
                    loose.short_id
                }
                (_, Some(loose)) => {
                    loose.likeness().into_iter().cloned().collect::<Vec<_>>().join(" ")
                }
                _ => continue,
            };
            if let Some(problem) = names.0.named_in(path) {
                let first =
                    answers.entry((problem, kinds::extension(path))).or_insert(person.clone());
                has_rivals |= *first != person;
            }
            people.entry(person).or_insert(path.clone());
        }
        Self { are_strong: people.len() > 2 || keys.len() > 1 || has_rivals, people }
    }
}
