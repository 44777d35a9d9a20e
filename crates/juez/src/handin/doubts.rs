//! The signs that a layout which fits has misread the names.
//!
//! These are guesses, so none of them gives a file to anybody. Each stops the run, and the
//! teacher's pattern silences them all but [`of_ids`].

use std::collections::{BTreeMap, BTreeSet, HashMap};

use board_check::text::plain_words;
use examiners::Catalogue;
use runner::{Language, kinds};

use super::files::{self, File, SOURCES, top};
use super::layouts::Layout;
use super::reading::Reading;

const SEVERAL: &str = "no se sabe si esto es de un alumno o de varios";

/// A date with its time has at least this many numbers, and a person's name has fewer.
const NUMBERS_OF_A_STAMP: usize = 4;

/// Why nothing is graded, and the paths that show it.
pub struct Doubt(pub &'static str, pub BTreeSet<String>);

/// Stops for `cause`, if there are `files` that show it.
pub fn raise<'a>(
    cause: &'static str,
    files: impl IntoIterator<Item = &'a File>,
) -> Result<(), Doubt> {
    let paths = BTreeSet::from_iter(files.into_iter().map(|file| file.path.clone()));
    if paths.is_empty() { Ok(()) } else { Err(Doubt(cause, paths)) }
}

/// Whether `name` is that of a problem, of a language or of a project's sources. One student's
/// work is divided so, and a class is not.
pub fn is_a_part(catalogue: &Catalogue, name: &str) -> bool {
    let is_a_language = Language::named(name).or(Language::of(&name.to_lowercase())).is_some();
    name == SOURCES || is_a_language || catalogue.is_only_problems(name)
}

/// The first name in `path` that could be a person's, since it is not that of a part.
fn free_name<'a>(catalogue: &Catalogue, path: &'a str) -> Option<&'a str> {
    let extension = kinds::name(path).len() - kinds::stem(kinds::name(path)).len();
    let names = path[..path.len() - extension].split('/');
    names.take_while(|name| *name != SOURCES).find(|name| !is_a_part(catalogue, name))
}

/// An id must stand for one name.
pub fn of_ids(reading: &Reading) -> Result<(), Doubt> {
    for files in reading.students.values() {
        if let Some(other) = files.iter().find(|other| other.fit.name != files[0].fit.name) {
            let cause = "hay dos nombres con el mismo id, quizá de dos tareas";
            return raise(cause, [&files[0].file, &other.file]);
        }
    }
    Ok(())
}

/// `files` are plainly one person's if at most one of their programs has a free name: `bt.c` and
/// `voraz.c` cannot be told from `ana.c` and `eva.c`. Where no folder says whose they are, that
/// name must not say it either, as a folder's or `ana_flojo.c` may.
pub fn of_one_work(catalogue: &Catalogue, files: &[File], has_a_folder: bool) -> Result<(), Doubt> {
    let works = Vec::from_iter(files.iter().filter(|file| file.role.is_work()));
    let names = BTreeSet::from_iter(works.iter().filter_map(|it| free_name(catalogue, &it.path)));
    let may_say_whose = |name: &&str| {
        let is_a_folder = works.iter().any(|file| file.path.starts_with(&format!("{name}/")));
        is_a_folder || !catalogue.all_named_in(name).is_empty()
    };
    let has_a_copy = works.len() > 1 && names.iter().any(|name| is_a_copy(name));
    let is_a_download = has_a_copy || names.iter().any(|name| is_stamped(name));
    if names.len() > 1 || is_a_download || (!has_a_folder && names.iter().any(may_say_whose)) {
        return raise(SEVERAL, works);
    }
    Ok(())
}

/// Canvas's names may be another's, such as `tarea_2026_101_ana.c`, if they all have one id.
pub fn of_a_platform(catalogue: &Catalogue, reading: &Reading) -> Result<(), Doubt> {
    if reading.layout() == Layout::Canvas && reading.students.len() == 1 {
        let owned = || reading.students.values().flatten();
        let own = owned().map(|it| File { path: it.fit.own_path.clone(), ..it.file.clone() });
        if are_many_people(catalogue, &people(catalogue, own.collect())) {
            return raise(SEVERAL, owned().map(|it| &it.file));
        }
    }
    Ok(())
}

/// An id with a date in it was made by a platform, and the next hand-in would have another.
pub fn of_stamps(reading: &Reading) -> Result<(), Doubt> {
    let samples = reading.students.values().map(|files| &files[files.len() - 1]);
    let stamped = samples.filter(|it| it.layout == Layout::Bundles && is_stamped(&it.fit.id));
    raise("los nombres parecen de una plataforma que juez no conoce", stamped.map(|it| &it.file))
}

/// Each folder or archive of `reading`, which are among `all`, must be one whole student's.
pub fn of_bundles(catalogue: &Catalogue, reading: &Reading, all: &[File]) -> Result<(), Doubt> {
    let mut bundles = BTreeMap::new();
    for (id, files) in &reading.students {
        let is_bundled = files.iter().filter(|it| it.layout == Layout::Bundles);
        let works = Vec::from_iter(is_bundled.map(|it| &it.file).filter(|it| it.role.is_work()));
        if !works.is_empty() {
            bundles.insert(id.as_str(), works);
        }
    }
    let first_of = |ids: Vec<&str>| Vec::from_iter(ids.into_iter().map(|id| bundles[id][0]));
    of_stamps(reading)?;
    raise("no se sabe si son de un alumno o de dos", first_of(twins(&bundles)))?;
    if are_parts(catalogue, &bundles) {
        let ids = bundles.keys().copied().collect();
        return raise("no se sabe si estos nombres son de alumnos", first_of(ids));
    }
    of_groups(catalogue, &bundles, all)
}

/// The programs and archives in each student's folder or archive, by id.
type Bundles<'a> = BTreeMap<&'a str, Vec<&'a File>>;

/// Those that may be two hand-ins of one person: `Ana (1)`, `Ana.zip` with `Ana final.zip`, or
/// `Ana_p1` with `Ana_p2` where others are numbered too. Teams 1 and 2 are not.
fn twins<'a>(bundles: &Bundles<'a>) -> Vec<&'a str> {
    let mut twins = Vec::from_iter(bundles.keys().copied().filter(|id| is_a_copy(id)));
    let (mut archives, mut numbered) = (Vec::new(), BTreeMap::<_, Vec<&str>>::new());
    for (&id, works) in bundles {
        if !works[0].path.contains('/') {
            archives.push((plain_words(id), id));
        }
        if without_counters(id) != id {
            numbered.entry(without_counters(id)).or_default().push(id);
        }
    }
    archives.sort();
    for pair in archives.windows(2).filter(|pair| pair[1].0.starts_with(&pair[0].0)) {
        twins.extend([pair[0].1, pair[1].1]);
    }
    if numbered.len() > 1 {
        twins.extend(numbered.into_values().filter(|ids| ids.len() > 1).flatten());
    }
    twins
}

/// Whether the bundles look like the parts of one work: one is called as a problem, or most name
/// different problems, or they are `p1` and `p2` and no two show that they answer the same.
fn are_parts(catalogue: &Catalogue, bundles: &Bundles) -> bool {
    let named = Vec::from_iter(bundles.keys().filter_map(|id| catalogue.named_in(id)));
    let name_problems = 2 * named.len() > bundles.len() && named.iter().any(|it| *it != named[0]);

    let stems = BTreeSet::from_iter(bundles.keys().map(|id| without_counters(id)));
    let are_numbered = bundles.len() > 1 && stems.len() == 1 && !stems.contains("");
    let (mut authors, mut share_a_problem) = (HashMap::new(), false);
    for (id, works) in bundles {
        for problem in works.iter().filter_map(|file| catalogue.named_in(&file.path)) {
            share_a_problem |= *authors.entry(problem).or_insert(id) != id;
        }
    }
    bundles.keys().any(|id| *id == SOURCES || catalogue.is_only_problems(id))
        || name_problems
        || (are_numbered && !share_a_problem)
}

/// A bundle may be a group of the class. A name that another bundle has too is a program's; of the
/// rest, two in one bundle may be a student's two programs, but not in half of the bundles.
/// In a class of two, that half is one student, whose loose files show nothing.
fn of_groups(catalogue: &Catalogue, bundles: &Bundles, all: &[File]) -> Result<(), Doubt> {
    let mut by_top = HashMap::<&str, Vec<File>>::new();
    for file in all {
        by_top.entry(top(&file.path)).or_default().push(file.clone());
    }
    let (mut inside, mut uses) = (Vec::new(), HashMap::<Vec<String>, usize>::new());
    for name in bundles.values().map(|works| top(&works[0].path)) {
        let people = people(catalogue, files::inside(&by_top[name], name));
        for person in people.keys() {
            *uses.entry(person.clone()).or_default() += 1;
        }
        inside.push((name, people));
    }
    for (_, people) in &mut inside {
        people.retain(|person, _| uses[person] == 1);
    }
    inside.retain(|(_, people)| people.len() > 1);
    let has_only_folders = |people: &People| people.values().all(|path| path.contains('/'));
    let is_no_accident = inside.len() > 1 || inside.iter().all(|(_, it)| has_only_folders(it));
    let are_half = bundles.len() > 1 && 2 * inside.len() >= bundles.len() && is_no_accident;
    let mut paths = BTreeSet::new();
    for (name, people) in inside {
        if are_half || are_many_people(catalogue, &people) {
            paths.extend(people.values().map(|path| format!("{name}/{path}")));
        }
    }
    if paths.is_empty() { Ok(()) } else { Err(Doubt(SEVERAL, paths)) }
}

/// The words of each name that could be a person's, with a path that has it.
type People = BTreeMap<Vec<String>, String>;

fn people(catalogue: &Catalogue, files: Vec<File>) -> People {
    let mut people = People::new();
    let innermost = files::levels("", files, &|_| false).pop().expect("there is a first level");
    for file in innermost.files.into_iter().filter(|file| file.role.is_work()) {
        let name = free_name(catalogue, &file.path).unwrap_or_default();
        // `p1.c` and `p2.c` are one person's, and `equipo1/` and `equipo2/` may not be.
        let is_a_folder = file.path.contains(&format!("{name}/"));
        let name = if is_a_folder { name.into() } else { without_counters(name) };
        let words = catalogue.besides_problems(&name);
        if !words.is_empty() {
            people.entry(words).or_insert(file.path);
        }
    }
    people
}

/// Whether they are three, or two with a program for the same problem in the same language.
fn are_many_people(catalogue: &Catalogue, people: &People) -> bool {
    let answer = |path: &String| Some((catalogue.named_in(path)?, kinds::extension(path)));
    let answers = Vec::from_iter(people.values().filter_map(answer));
    people.len() > 2 || (answers.len() == 2 && answers[0] == answers[1])
}

fn numbers(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty())
}

fn is_stamped(name: &str) -> bool {
    numbers(name).count() >= NUMBERS_OF_A_STAMP
}

/// `name` without its digits, if each stands alone, as those that count parts and tries do.
fn without_counters(name: &str) -> String {
    match numbers(name).all(|number| number.len() == 1) {
        true => name.replace(|c: char| c.is_ascii_digit(), ""),
        false => name.into(),
    }
}

/// Whether `name` ends as a browser ends a second download's: `flojo (1)`.
fn is_a_copy(name: &str) -> bool {
    without_counters(name).ends_with("()")
}
