//! The table of layouts: the ways in which a download says whose each file is.
//!
//! Each row looks at all the names together, and takes the files that it can account for. It never
//! joins names that differ, and where it cannot tell one person from two it raises a [`Doubt`].

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::files::{File, Role, top};
use super::layout::{Doubt, Reader};
use super::names::{LooseName, is_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    Pattern,
    Moodle,
    Canvas,
    Folders,
    Keys,
    Names,
    OneStudent,
}

/// The owner that a row finds for each of the files that the rows above it have left.
type Row = fn(&Reader, &[&File]) -> Result<Vec<Option<Owner>>, Doubt>;

pub const TABLE: [Row; 4] =
    [|_, files| Ok(files.iter().map(|file| moodle(&file.path)).collect()), canvas, folders, loose];

#[derive(Clone)]
pub struct Owner {
    pub layout: Layout,
    pub id: String,
    pub name: String,
    /// The file's path within the hand-in.
    pub path: String,
    /// The name that the student gave the file, which it gets back unless another has it too.
    pub original: Option<String>,
    pub is_late: bool,
    /// The number that Canvas gave the file. A later upload has a higher one.
    pub upload: Option<u64>,
}

impl Owner {
    pub fn new(layout: Layout, id: &str, name: &str, path: &str) -> Self {
        let (id, name) = (id.trim().into(), name.trim().into());
        Self { layout, id, name, path: path.into(), original: None, is_late: false, upload: None }
    }
}

/// Moodle's `Full Name_ID_assignsubmission_PLUGIN`, followed by `/`, `_/` or `_`, at any depth.
/// The team of those who are in no group has no id.
pub fn moodle(path: &str) -> Option<Owner> {
    let (before, after) = path.split_once("_assignsubmission_")?;
    let prefix = before.rsplit('/').next()?;
    let (name, id) = prefix.rsplit_once('_').unwrap_or((prefix, "0"));
    let rest = after.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let rest = rest.strip_prefix('_').unwrap_or(rest).trim_start_matches('/');
    is_number(id).then(|| Owner::new(Layout::Moodle, id, name, rest))
}

/// Canvas's `name[_LATE]_userid_fileid_original`, or `[LATE_]anon_ID_fileid_original`. A typed
/// answer is `…_text.html`. A group's name may hold `_`, and in the second form it ends in a number.
static CANVAS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    ["", r"(?:_\d\d?)?"].map(|number| {
        let user =
            format!(r"(?<name>(?:[^_/]+|[^A-Z /]+?){number})(?<late>_LATE|_late)?_(?<id>\d+)");
        let anonymous = r"(?<anon_late>LATE_)?anon_(?<anon>[[:alnum:]]{5})";
        let file = r"(?:(?<file>\d+)_(?<original>[^/]+)|(?<typed>text\.html|link\.html))";
        Regex::new(&format!("^(?:{anonymous}|{user})_{file}$")).expect("it is well formed")
    })
});

/// Whether Moodle or Canvas may have given a file or a folder this `name`.
pub fn is_a_platform_s(name: &str) -> bool {
    moodle(name).is_some() || CANVAS[0].is_match(name)
}

/// Names such as `uno_2026_1_flojo.c` only look like Canvas's if an id, or a file's, comes twice.
fn canvas(reader: &Reader, files: &[&File]) -> Result<Vec<Option<Owner>>, Doubt> {
    for form in &*CANVAS {
        let (mut names, mut file_ids, mut is_consistent) = (HashMap::new(), HashSet::new(), true);
        let owners = files.iter().map(|file| {
            let parts = form.captures(&file.path)?;
            let part = |name: &str| parts.name(name).map(|part| part.as_str());
            let id = part("id").or(part("anon"))?;
            let name = part("name").map_or(format!("anon {id}"), String::from);
            let is_a_problem =
                reader.names.is_anybodys(&name) && reader.names.names_a_problem(&name);
            if is_a_problem || name.contains('_') && part("file").is_some_and(|it| it.len() < 3) {
                return None;
            }
            is_consistent &= *names.entry(id).or_insert(name.clone()) == name;
            is_consistent &= file_ids.insert((id, part("file")));
            let path = part("original").or(part("typed"))?;
            // A file that is uploaded again becomes `util-1.py`.
            let original = path.rsplit_once('.').and_then(|(stem, extension)| {
                let (stem, count) = stem.rsplit_once('-')?;
                count.parse::<u8>().ok().map(|_| format!("{stem}.{extension}"))
            });
            let is_late = part("late").or(part("anon_late")).is_some();
            let upload = part("file").and_then(|number| number.parse().ok());
            Some(Owner { original, is_late, upload, ..Owner::new(Layout::Canvas, id, &name, path) })
        });
        let owners = owners.collect();
        if is_consistent {
            return Ok(owners);
        }
    }
    Ok(vec![None; files.len()])
}

fn folders(reader: &Reader, files: &[&File]) -> Result<Vec<Option<Owner>>, Doubt> {
    let owner = |file: &&File| {
        let (folder, rest) = file.path.split_once('/')?;
        let is_somebodys = reader.names.may_be_somebody(folder);
        is_somebodys.then(|| Owner::new(Layout::Folders, folder, folder, rest))
    };
    Ok(files.iter().map(owner).collect())
}

/// Keys and names on archives and other loose files. Keys may be sorted into `flojo/` and `malas/`.
fn loose(reader: &Reader, files: &[&File]) -> Result<Vec<Option<Owner>>, Doubt> {
    let name_of = |file: &&File| match file.path.split_once('/') {
        None => reader.names.loose(&file.path),
        Some((folder, _)) if reader.names.names_a_problem(folder) => {
            reader.names.loose(file.entry.name()).filter(|name| name.has_key)
        }
        Some(_) => None,
    };
    let names: Vec<Option<LooseName>> = files.iter().map(name_of).collect();
    let mut people: BTreeMap<&[String], (&LooseName, &File)> = BTreeMap::new();
    for (name, file) in names.iter().zip(files).filter(|(_, file)| file.role.is_code()) {
        let Some(name) = name else { continue };
        // Of `Ana.c` and `ana_malas.c`, the second gives the id.
        if !people.contains_key(&*name.exact) || reader.names.names_a_problem(&file.path) {
            people.insert(&name.exact, (name, file));
        }
    }

    let stored = if people.is_empty() { Vec::new() } else { stored_names(reader) };
    let (mut ids, mut alike) = (HashMap::new(), HashMap::new());
    for &(name, file) in people.values() {
        let mut doubtful = alike.insert(name.likeness(), file);
        let mut is_shared = false;
        for &(other, other_file) in people.values() {
            if other.short_id == name.short_id && other.exact != name.exact {
                // A class's number, or the year, is long. Words beside a short key may be versions.
                let is_short_key = name.has_key && name.short_id.len() < 4;
                is_shared = true;
                doubtful = doubtful
                    .or((is_short_key || !name.is_clearly_not(other)).then_some(other_file));
            }
        }
        if let Some(other) = doubtful {
            return Err(Doubt::about("no se sabe si son de un alumno o de dos", [other, file]));
        }
        // A student keeps the id of an earlier run, and never gets that of another student.
        let mut id = if is_shared { &name.long_id } else { &name.short_id }.as_str();
        let rivals = || stored.iter().filter(|(_, other)| other.short_id == name.short_id);
        let mut others = rivals().filter(|(_, other)| other.is_clearly_not(name));
        if others.clone().next().is_some() {
            id = &name.long_id;
        }
        if let Some((own, _)) = rivals().find(|(_, other)| other.exact == name.exact)
            && others.all(|(other, _)| other != own)
        {
            id = own;
        }
        ids.insert(&name.exact, id);
    }

    let owner = |(name, file): (&Option<LooseName>, &&File)| {
        let name = name.as_ref()?;
        // Whoever hands in only a document is a student too.
        let id = ids.get(&name.exact).copied();
        let id = id.or((file.role == Role::Document).then_some(&*name.short_id))?;
        let layout = match name.has_key && id == name.short_id {
            true => Layout::Keys,
            false if file.role == Role::Archive => Layout::Folders,
            false => Layout::Names,
        };
        Some(Owner::new(layout, id, id, &file.path))
    };
    Ok(names.iter().zip(files).map(owner).collect())
}

/// The loose names of the stored students who took their ids from them, with those ids.
fn stored_names<'a>(reader: &Reader<'a>) -> Vec<(&'a str, LooseName)> {
    let mut stored = Vec::new();
    for student in reader.stored {
        for name in student.paths.iter().filter_map(|path| reader.names.loose(top(path))) {
            if [&name.short_id, &name.long_id].contains(&&student.id) {
                stored.push((&*student.id, name));
            }
        }
    }
    stored
}
