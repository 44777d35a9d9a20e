//! Which of a student's files make up which programs.
//!
//! A program begins at each file that has a `main`, and takes in the files that provide what it
//! needs: a header, a function, a class or a module. Of several that provide it, the nearest.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::kinds::{self, FileKind};
use crate::functions::{defined, functions};
use crate::lexer::{self, Kind};
use crate::project::Links;
use crate::{Code, Language, Source, Strictness, Supplied, c, ways};

/// No more programs than this are looked for in one hand-in.
const MOST_PROGRAMS: usize = 200;

/// The most data files that a program is given, and the most parts that their paths keep.
const MOST_DATA_FILES: usize = 32;
const DEEPEST_DATA: usize = 5;

struct File<'a> {
    source: &'a Source,
    language: &'static Language,
    is_header: bool,
    links: Links,
}

/// The indices of the files that provide each name, in each family of languages.
type Providers<'a> = HashMap<(&'a str, &'a str), Vec<usize>>;

/// The code among `files`, and the rest.
fn sorted<'a>(
    files: impl IntoIterator<Item = &'a Source>,
    strictness: Strictness,
) -> (Vec<File<'a>>, Vec<&'a Source>) {
    let (mut code, mut data) = (Vec::new(), Vec::new());
    for source in files {
        match language(source, strictness) {
            Some((language, is_header)) => {
                let path = build_path(&source.path, language, is_header);
                let links = ways::links(language, &source.at(path));
                code.push(File { source, language, is_header, links });
            }
            None => data.push(source),
        }
    }
    (code, data)
}

fn providers<'a>(code: &'a [File]) -> Providers<'a> {
    let mut providers = Providers::new();
    for (index, file) in code.iter().enumerate() {
        for name in &file.links.provides {
            providers.entry((file.language.family, name)).or_default().push(index);
        }
    }
    providers
}

/// The programs among `files`. `is_for_a_problem` says whether a path names a problem.
pub fn programs(
    files: &[Source],
    strictness: Strictness,
    is_for_a_problem: &dyn Fn(&str) -> bool,
) -> Vec<Code> {
    let (code, data) = sorted(files, strictness);
    let providers = providers(&code);
    let starts = (0..code.len()).filter(|&index| code[index].links.is_entry).take(MOST_PROGRAMS);
    let mut programs: Vec<Vec<usize>> =
        starts.map(|start| gather(&code, &providers, vec![start])).collect();
    // A file that no program uses is a broken program, if it is named as one or there is no other.
    let used: HashSet<usize> = programs.iter().flatten().copied().collect();
    for (index, file) in code.iter().enumerate() {
        let stands_for_one = used.is_empty() || is_for_a_problem(&file.source.path);
        let is_unused = !used.contains(&index) && !file.is_header;
        if is_unused && stands_for_one && programs.len() < MOST_PROGRAMS {
            programs.push(gather(&code, &providers, vec![index]));
        }
    }
    programs.iter().map(|members| assemble(&code, members, &data, strictness)).collect()
}

/// The programs among `files` for an exercise that starts at the teacher's `principal`.
/// `names_it` says whether a path names that exercise or another, if it names any.
///
/// They begin at each file that defines something that is called, and at each that is named for the
/// exercise, unless one file does both. Failing those, any file that names nothing is tried, so
/// that its author is told which function it lacks.
pub fn answers(
    files: &[Source],
    supplied: &Arc<Supplied>,
    names_it: &dyn Fn(&str) -> Option<bool>,
) -> Vec<Code> {
    let (mut code, data) = sorted(files, Strictness::Lenient);
    let handed_in = code.len();
    code.extend(sorted(supplied.principals(), Strictness::Lenient).0);
    let principal_for = |file: &File| {
        (handed_in..code.len()).find(|&index| code[index].language.name == file.language.name)
    };

    let (mut defining, mut named, mut unnamed) = (Vec::new(), Vec::new(), Vec::new());
    for (index, file) in code[..handed_in].iter().enumerate() {
        let path = &file.source.path;
        match names_it(path) {
            Some(false) => continue,
            _ if supplied.in_place_of(path).is_some() => continue,
            _ if file.is_header => {}
            Some(true) => named.push(index),
            None => unnamed.extend(principal_for(file).map(|_| index)),
        }
        let names = defined(file.language.name, &file.source.text);
        if !file.is_header && names.iter().any(|name| supplied.calls(name)) {
            defining.push(index);
        }
    }
    let mut starts = defining;
    if !named.iter().any(|index| starts.contains(index)) {
        starts.extend(named);
    }
    if starts.is_empty() {
        starts = unnamed;
    }

    let (providers, mut seen, mut answers) = (providers(&code), HashSet::new(), Vec::new());
    for start in starts.into_iter().take(MOST_PROGRAMS) {
        let roots = [start].into_iter().chain(principal_for(&code[start]));
        let mut members = gather(&code, &providers, roots.collect());
        members.retain(|&index| index < handed_in);
        // Two classes that are both called make one program, from whichever it is gathered.
        if seen.insert(BTreeSet::from_iter(members.clone())) {
            let answer = assemble(&code, &members, &data, Strictness::Lenient);
            answers.push(Code { supplied: supplied.clone(), ..answer });
        }
    }
    answers
}

impl Code {
    /// Whether it defines functions, and nothing starts them.
    pub fn is_only_functions(&self) -> bool {
        let main = &self.sources[0];
        !self.supplied.has_principal()
            && !starts_a_program(main)
            && !functions(self.language.name, &main.text).is_empty()
    }
}

/// Those of `offers` that `sources` need.
pub(crate) fn needed(sources: &[Source], offers: &[Source]) -> Vec<Source> {
    let mut code = sorted(sources, Strictness::Lenient).0;
    let own = code.len();
    code.extend(sorted(offers, Strictness::Lenient).0);
    let members = gather(&code, &providers(&code), (0..own).collect());
    members[own..].iter().map(|&index| code[index].source.clone()).collect()
}

/// Whether `source` has a `main`, or whatever its language starts at.
pub fn starts_a_program(source: &Source) -> bool {
    language(source, Strictness::Lenient).is_some_and(|(it, _)| ways::links(it, source).is_entry)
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
    let may_be_cpp = language.name == "C" && (strictness.is_lenient() || name.ends_with(".C"));
    Some((if may_be_cpp && c::uses_cpp(&source.text) { cpp } else { language }, false))
}

/// The indices of the `members` of a program, and then of all that they need.
fn gather(code: &[File], providers: &Providers, mut members: Vec<usize>) -> Vec<usize> {
    let mut next = 0;
    while let Some(&member) = members.get(next) {
        next += 1;
        let family = code[member].language.family;
        for need in &code[member].links.needs {
            let Some(offers) = providers.get(&(family, need.as_str())) else { continue };
            if offers.iter().any(|offer| members.contains(offer)) {
                continue;
            }
            // Two C files that each have a `main` cannot be linked together.
            let can_join = |&&offer: &&usize| family != "C" || !code[offer].links.is_entry;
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

fn assemble(code: &[File], members: &[usize], data: &[&Source], strictness: Strictness) -> Code {
    let members = Vec::from_iter(members.iter().map(|&index| &code[index]));
    let (main, language) = (members[0].source, members[0].language);
    let common = members.iter().map(|file| shared_folders(&main.path, &file.source.path)).min();
    let mut sources = Vec::new();
    for file in &members {
        let relative =
            file.source.path.splitn(common.unwrap_or(0) + 1, '/').last().unwrap_or_default();
        let path = build_path(relative, file.language, file.is_header);
        sources.push(file.source.at(path));
    }

    let lower = main.path.to_lowercase();
    let is_named_so = |end: &&str| lower.ends_with(&format!(".{end}"));
    let mut remarks = Vec::new();
    if strictness.is_lenient() && !language.extensions.iter().chain(&["ipynb"]).any(is_named_so) {
        remarks.push(format!("se tomó como un programa en {}", language.name));
    }
    let files = members.iter().map(|file| file.source.path.clone()).collect();
    Code { data: beside(main, &members, data), files, remarks, ..Code::new(language, sources) }
}

/// The files of `data` that are put in the folder in which the program of `main` runs.
fn beside(main: &Source, members: &[&File], data: &[&Source]) -> Vec<Source> {
    let mut nearest_first = data.to_vec();
    nearest_first.sort_by_key(|file| usize::MAX - shared_folders(&main.path, &file.path));
    let tokens = members.iter().flat_map(|it| lexer::tokens(it.language.name, &it.source.text));
    let strings: String = tokens.filter(|it| it.kind == Kind::Quoted).map(|it| it.text).collect();
    let mut placed: Vec<Source> = Vec::new();
    for file in nearest_first.into_iter().take(MOST_DATA_FILES) {
        let mut path = String::new();
        for part in file.path.rsplit('/').take(DEEPEST_DATA) {
            path = match path.is_empty() {
                true => safe_part(part),
                false if strings.contains(part) => format!("{}/{path}", safe_part(part)),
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
