//! Finding an exercise's cases: `X.in` at any depth, with `X.out` or `X.ans` beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use board_check::text::excerpt;
use board_cli::{Failure, files};
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::{Data, NamedCase};

/// The subfolder whose cases the statement shows.
pub const EXAMPLES: &str = "ejemplos";

const MOST_CASES: usize = 9_999;

/// On how many cases a program is tried, to see whether it answers the exercise at all.
const TELLING: usize = 5;

/// The files that share a name.
#[derive(Default)]
struct Pair {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

/// The cases under `folder`: the examples, and then the rest as a person would sort them.
pub fn load(folder: &Path) -> Result<Vec<NamedCase>, Failure> {
    let mut pairs = Vec::from_iter(pairs_in(folder)?);
    if !(1..=MOST_CASES).contains(&pairs.len()) {
        let (folder, count) = (folder.display(), pairs.len());
        return Err(Failure::BadInput(format!(
            "«{folder}» tiene {count} archivos .in: debe tener entre 1 y {MOST_CASES}"
        )));
    }
    pairs.sort_by_cached_key(|(name, _)| (!is_among_examples(name), padded(name)));
    // Of several faults, the one that is named is always the first.
    let opened: Vec<_> = pairs.into_par_iter().map(|(name, pair)| open(name, &pair)).collect();
    opened.into_iter().collect()
}

fn pairs_in(folder: &Path) -> Result<BTreeMap<String, Pair>, Failure> {
    let is_litter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0 && (name.starts_with('.') || name == "__MACOSX")
    };
    let mut pairs: BTreeMap<String, Pair> = BTreeMap::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_litter(entry)) {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            let cause = error.into_io_error().unwrap_or(std::io::ErrorKind::InvalidData.into());
            files::cannot_read(&path, &cause)
        })?;
        if !entry.file_type().is_file() {
            continue;
        }
        let path = entry.into_path();
        let stem = path.strip_prefix(folder).unwrap_or(&path).with_extension("");
        let name = Vec::from_iter(stem.iter().map(|part| part.to_string_lossy())).join("/");
        match (&*extension(&path), &*extension(&stem)) {
            ("in", _) => pairs.entry(name).or_default().inputs.push(path),
            ("out" | "ans", _) => pairs.entry(name).or_default().answers.push(path),
            // Notepad adds this, and Windows then hides it.
            ("txt", "in" | "out" | "ans") => {
                return Err(fault(&path, "le sobra el .txt del final"));
            }
            _ => {}
        }
    }
    Ok(pairs)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn fault(path: &Path, cause: &str) -> Failure {
    Failure::BadInput(format!("«{}»: {cause}", path.display()))
}

fn open(name: String, pair: &Pair) -> Result<NamedCase, Failure> {
    let (input, answer) = match (&pair.inputs[..], &pair.answers[..]) {
        ([input], []) => (input, None),
        ([input], [answer]) => (input, Some(answer)),
        ([], [answer, ..]) => return Err(fault(answer, "es una respuesta, y falta su .in")),
        ([one, other, ..], _) | (_, [one, other, ..]) => {
            return Err(fault(one, &format!("sobra este archivo, o «{}»", other.display())));
        }
        ([], []) => unreachable!("a pair is made for a file"),
    };
    let missing = Data::Missing(input.with_extension("out"));
    let open_answer = || answer.map_or(Ok(missing), |path| Data::open(path));
    let (input, answer) = rayon::join(|| Data::open(input), open_answer);
    let (input, answer) = (input?, answer?);
    Ok(NamedCase { name, brief: brief(&input), input, answer })
}

fn brief(input: &Data) -> String {
    let start = Vec::from_iter(input.excerpt(200).split_whitespace()).join(" ");
    match input.size() {
        0 => "(vacía)".into(),
        1..1_000_000 => excerpt(&start, 32),
        size => format!("{} ({} MB)", excerpt(&start, 24), size / 1_000_000),
    }
}

/// `name` with its numbers all as wide, so that 2 sorts before 10.
fn padded(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend(std::iter::repeat_n(b'0', 20_usize.saturating_sub(run.len())));
        }
        key.extend(run);
    }
    key
}

fn is_among_examples(name: &str) -> bool {
    name.split_once('/').is_some_and(|(folder, _)| folder.eq_ignore_ascii_case(EXAMPLES))
}

pub fn is_example(case: &NamedCase) -> bool {
    is_among_examples(&case.name)
}

/// A few small cases with different answers, which a program for something else is not likely to
/// pass by chance.
pub fn telling(cases: &[NamedCase]) -> Vec<NamedCase> {
    let mut small_first = Vec::from_iter(cases);
    small_first.retain(|case| !matches!(case.answer, Data::Missing(_)));
    small_first.sort_by_key(|case| case.input.size().max(1_000));
    let mut chosen: Vec<NamedCase> = Vec::new();
    for case in small_first {
        let is_costly = case.input.size() > 100_000 && !chosen.is_empty();
        if chosen.len() == TELLING || is_costly {
            break;
        }
        if chosen.iter().all(|other| other.answer != case.answer) {
            chosen.push(case.clone());
        }
    }
    chosen
}
