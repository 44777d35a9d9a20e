//! Which of a student's files make up which programs.
//!
//! A program begins at each file that has a `main`, and takes in the files that provide what it
//! needs: a header, a function, a class or a module. Of several that provide it, the nearest.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::kinds::{self, FileKind};
use crate::{Language, Links, Source, Strictness, c};

/// No more programs than this are looked for in one hand-in.
const MOST_PROGRAMS: usize = 200;

/// The most data files that a program is given, and the most parts that their paths keep.
const MOST_DATA_FILES: usize = 32;
const DEEPEST_DATA: usize = 5;

/// Something that is said of one line of a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineNote {
    /// The path in the hand-in.
    pub file: String,
    /// From 1.
    pub line: usize,
    pub text: String,
}

/// The text of one program.
#[derive(Clone)]
pub struct Code {
    pub language: &'static Language,
    /// Its main file first. Paths are relative, and safe to write.
    pub sources: Vec<Source>,
    /// The text files that were handed in beside it, by their bare names; and again under the
    /// folders that they came in, if its sources name those.
    pub data: Vec<Source>,
    /// The paths that its `sources` have in the hand-in.
    pub files: Vec<String>,
    /// How its file was taken, where its name said otherwise.
    pub remarks: Vec<String>,
}

impl Code {
    /// A program that is just these `sources`.
    pub fn new(language: &'static Language, sources: Vec<Source>) -> Self {
        let files = sources.iter().map(|source| source.path.clone()).collect();
        Self { language, sources, data: Vec::new(), files, remarks: Vec::new() }
    }
}

impl Hash for Code {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.language.name, &self.sources, &self.data, &self.remarks).hash(hasher);
    }
}

struct File<'a> {
    source: &'a Source,
    language: &'static Language,
    is_header: bool,
    links: Links,
}

/// The programs among `files`. `is_for_a_problem` says whether a path names a problem.
pub fn programs(
    files: &[Source],
    strictness: Strictness,
    is_for_a_problem: &dyn Fn(&str) -> bool,
) -> Vec<Code> {
    let (mut code, mut data) = (Vec::new(), Vec::new());
    for source in files {
        match language(source, strictness) {
            Some((language, is_header)) => {
                let path = build_path(&source.path, language, is_header);
                let links = (language.links)(&source.at(path));
                code.push(File { source, language, is_header, links });
            }
            None => data.push(source),
        }
    }
    let mut providers: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
    for (index, file) in code.iter().enumerate() {
        for name in &file.links.provides {
            providers.entry((file.language.family, name)).or_default().push(index);
        }
    }
    let starts = (0..code.len()).filter(|&index| code[index].links.is_entry).take(MOST_PROGRAMS);
    let mut programs: Vec<Vec<usize>> =
        starts.map(|start| gather(&code, &providers, start)).collect();
    // A file that no program uses is a broken program, if it is named as one or there is no other.
    let used: HashSet<usize> = programs.iter().flatten().copied().collect();
    for (index, file) in code.iter().enumerate() {
        let stands_for_one = used.is_empty() || is_for_a_problem(&file.source.path);
        if !used.contains(&index)
            && !file.is_header
            && stands_for_one
            && programs.len() < MOST_PROGRAMS
        {
            programs.push(gather(&code, &providers, index));
        }
    }
    let members =
        |indices: &Vec<usize>| indices.iter().map(|&index| &code[index]).collect::<Vec<_>>();
    programs.iter().map(|indices| assemble(&members(indices), &data, strictness)).collect()
}

/// Whether `source` has a `main`, or whatever its language starts at.
pub fn starts_a_program(source: &Source) -> bool {
    language(source, Strictness::Lenient).is_some_and(|(it, _)| (it.links)(source).is_entry)
}

/// The language of `source`, and whether it is a header.
fn language(source: &Source, strictness: Strictness) -> Option<(&'static Language, bool)> {
    let cpp = Language::of("cpp")?;
    let name = kinds::name(&source.path);
    let language = match (Language::of(&kinds::extension(name)), kinds::kind(name)) {
        (Some(language), _) => language,
        (_, FileKind::Header) => return Some((cpp, true)),
        (_, FileKind::Notebook) => Language::of("py")?,
        _ => Language::of_text(&source.text)?,
    };
    // To GCC a capital `.C` is C++, and on Windows it is just C typed in capitals.
    let may_be_cpp =
        language.name == "C" && (strictness == Strictness::Lenient || name.ends_with(".C"));
    Some((if may_be_cpp && c::uses_cpp(&source.text) { cpp } else { language }, false))
}

/// The indices of the file `start` and of all that it needs.
fn gather(
    code: &[File],
    providers: &HashMap<(&str, &str), Vec<usize>>,
    start: usize,
) -> Vec<usize> {
    let family = code[start].language.family;
    let mut members = vec![start];
    let mut next = 0;
    while let Some(&member) = members.get(next) {
        next += 1;
        for need in &code[member].links.needs {
            let Some(offers) = providers.get(&(family, need.as_str())) else { continue };
            if offers.iter().any(|offer| members.contains(offer)) {
                continue;
            }
            // Two C files that each have a `main` cannot be linked together.
            let can_join = |&&offer: &&usize| !code[offer].links.stands_alone;
            let nearness = |&&offer: &&usize| {
                let path = &code[offer].source.path;
                (shared_folders(path, &code[member].source.path), usize::MAX - path.len())
            };
            members.extend(offers.iter().filter(can_join).max_by_key(nearness));
        }
    }
    members
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit_once('/').into_iter().flat_map(|(folder, _)| folder.split('/'))
}

fn shared_folders(a: &str, b: &str) -> usize {
    folders(a).zip(folders(b)).take_while(|(a, b)| a == b).count()
}

fn assemble(members: &[&File], data: &[&Source], strictness: Strictness) -> Code {
    let (main, language) = (members[0].source, members[0].language);
    let common = members.iter().map(|file| shared_folders(&main.path, &file.source.path)).min();
    let mut sources = Vec::new();
    for file in members {
        let relative =
            file.source.path.splitn(common.unwrap_or(0) + 1, '/').last().unwrap_or_default();
        let path = build_path(relative, file.language, file.is_header);
        sources.push(file.source.at(path));
    }

    let data = beside(main, &sources, data);

    let lower = main.path.to_lowercase();
    let remark = if strictness == Strictness::Strict || lower.ends_with(".ipynb") {
        None
    } else if !language.extensions.iter().any(|end| lower.ends_with(&format!(".{end}"))) {
        Some(format!("se tomó como un programa en {}", language.name))
    } else {
        None
    };
    let files: Vec<String> = members.iter().map(|file| file.source.path.clone()).collect();
    Code { language, sources, data, files, remarks: remark.into_iter().collect() }
}

/// The files of `data` that are put in the folder in which the program of `main` runs.
fn beside(main: &Source, sources: &[Source], data: &[&Source]) -> Vec<Source> {
    let mut nearest_first = data.to_vec();
    nearest_first.sort_by_key(|file| usize::MAX - shared_folders(&main.path, &file.path));
    let is_named = |folder: &str| sources.iter().any(|source| source.text.contains(folder));
    let mut placed: Vec<Source> = Vec::new();
    for file in nearest_first.into_iter().take(MOST_DATA_FILES) {
        let mut path = String::new();
        for part in file.path.rsplit('/').take(DEEPEST_DATA) {
            path = match path.is_empty() {
                true => safe_part(part),
                false if is_named(part) => format!("{}/{path}", safe_part(part)),
                false => break,
            };
            // One name cannot be both a file and a folder.
            let is_taken = |other: &Source| {
                Path::new(&other.path).starts_with(&path)
                    || Path::new(&path).starts_with(&other.path)
            };
            if !placed.iter().any(is_taken) {
                placed.push(file.at(&path));
            }
        }
    }
    placed
}

/// `path` as it is written for the compiler: harmless, and with the extension of its `language`.
fn build_path(path: &str, language: &Language, is_header: bool) -> String {
    let parts: Vec<String> = path.split('/').map(safe_part).collect();
    let path = parts[parts.len().saturating_sub(16)..].join("/");
    let named = path.strip_suffix(".txt").unwrap_or(&path);
    if is_header || language.extensions.iter().any(|end| named.ends_with(&format!(".{end}"))) {
        return named.into();
    }
    let has_extension = Language::of(&kinds::extension(named)).is_some();
    let stem = named.rsplit_once('.').filter(|_| has_extension).map_or(named, |(stem, _)| stem);
    format!("{stem}.{}", language.extensions[0])
}

/// A name that is short enough for any disk, and that no tool takes for an option or a parent.
fn safe_part(part: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " ._-+()".contains(c);
    let mut safe: String = part.chars().map(|c| if is_plain(c) { c } else { '_' }).collect();
    while safe.len() > 120 {
        safe.remove(0);
    }
    if safe.is_empty() || safe.starts_with(['.', '-', '+']) {
        safe.insert(0, '_');
    }
    safe
}
