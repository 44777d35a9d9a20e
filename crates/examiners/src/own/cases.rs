//! Finding an exercise's cases: `X.in` at any depth, with `X.out` or `X.ans` beside it; and those
//! that are written in `tarea.toml`.
//!
//! The answer that the right solutions give to one of those is kept in a file named by a digest of
//! all that it came from. So it is never stale: after any change it is missing, and is given again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use board_check::text::excerpt;
use board_cli::{Failure, files};
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::settings::Settings;
use crate::folders::{extension, fault, files_under, path_from};
use crate::{Data, NamedCase};

/// The subfolder whose cases the statement shows.
pub const EXAMPLES: &str = "ejemplos";

/// The hidden subfolder with the answers that were given to cases of `tarea.toml`.
const GIVEN: &str = ".respuestas";

const MOST_CASES: usize = 9_999;

/// On how many cases a program is tried, to see whether it answers the exercise at all.
const TELLING: usize = 5;

/// The files that share a name.
#[derive(Default)]
struct Pair {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

/// The cases of an exercise of the assignment in `home`: the examples, and then the rest as a person
/// would sort them.
pub fn load(settings: &Settings, home: &Path) -> Result<Vec<NamedCase>, Failure> {
    let (folder, written) = (home.join("casos").join(&settings.name), &settings.written.cases);
    let pairs = pairs_in(&folder)?;
    match pairs.len() + written.len() {
        0 => {
            let cause = "no tiene archivos .in, y en tarea.toml el ejercicio no tiene «casos»";
            return Err(fault(&folder, cause));
        }
        1..=MOST_CASES => {}
        count => return Err(fault(&folder, &format!("son {count} casos, y caben {MOST_CASES}"))),
    }
    // Of several faults, the one that is named is always the first.
    let opened: Vec<_> = pairs.par_iter().map(|(name, pair)| open(name.clone(), pair)).collect();
    let mut cases = opened.into_iter().collect::<Result<Vec<_>, _>>()?;

    let lacks_answers = written.iter().any(|case| case.answer.is_none());
    let origin = if lacks_answers { origin_of_answers(settings, home)? } else { Xxh3::new() };
    for (number, case) in (1..).zip(written) {
        let mut name = format!("{}/{number}", case.group).trim_start_matches('/').to_owned();
        while pairs.contains_key(&name) {
            name += "-toml";
        }
        let mut digest = origin.clone();
        digest.update(case.input.as_bytes());
        let given = folder.join(GIVEN).join(format!("{number}-{:016x}.out", digest.digest()));
        let answer = match &case.answer {
            Some(answer) => Data::Text(answer.clone()),
            None if given.exists() => Data::open(&given)?,
            None => Data::Missing(given),
        };
        let input = Data::Text(case.input.clone());
        cases.push(NamedCase { name, brief: brief(&input), input, answer });
    }
    cases.sort_by_cached_key(|case| (!is_example(case), padded(&case.name)));
    Ok(cases)
}

/// A digest of the right solutions to an exercise, and of the files that are beside them.
fn origin_of_answers(settings: &Settings, home: &Path) -> Result<Xxh3, Failure> {
    let (name, written, mut digest) = (&settings.name, &settings.written, Xxh3::new());
    for folder in [format!("soluciones/{name}/correctas"), format!("incluir/{name}")] {
        for path in files_under(&home.join(folder))? {
            digest.update(&fs::read(&path).map_err(|error| files::cannot_read(&path, &error))?);
        }
    }
    for source in written.solutions.iter().chain(&written.supplied) {
        digest.update(source.text.as_bytes());
    }
    Ok(digest)
}

fn pairs_in(folder: &Path) -> Result<BTreeMap<String, Pair>, Failure> {
    let mut pairs: BTreeMap<String, Pair> = BTreeMap::new();
    for path in files_under(folder)? {
        let stem = path.with_extension("");
        let name = path_from(folder, &stem);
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

pub fn is_example(case: &NamedCase) -> bool {
    case.name.split_once('/').is_some_and(|(folder, _)| folder.eq_ignore_ascii_case(EXAMPLES))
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
