//! Sets of cases: the fixed one, one drawn from a seed, or one in a folder.

use std::io;
use std::path::{Path, PathBuf};

use board_cli::Failure;

use super::case::{Case, Cases};
use crate::files;

pub const MOST_CASES: usize = 999;

/// Cases in order, each with its name.
pub type Set = Vec<(String, Box<dyn Case>)>;

fn fixed_inputs(problem: &dyn Cases) -> Vec<&'static str> {
    problem.fixed().lines().filter(|line| !line.starts_with('#')).collect()
}

fn solve(problem: &dyn Cases, input: &str) -> Box<dyn Case> {
    problem.parse(input.as_bytes()).expect("a fixed input is legal")
}

/// The example of the statement.
pub fn example(problem: &dyn Cases) -> Box<dyn Case> {
    solve(problem, fixed_inputs(problem)[0])
}

/// The default set.
pub fn fixed(problem: &dyn Cases) -> Vec<Box<dyn Case>> {
    fixed_inputs(problem).into_iter().map(|input| solve(problem, input)).collect()
}

/// `count` different cases that begin with the example and get harder.
pub fn choose(problem: &dyn Cases, count: usize, seed: Option<u64>) -> Vec<Box<dyn Case>> {
    let inputs = fixed_inputs(problem);
    match seed {
        Some(seed) => problem.extended(&inputs[..1], count, seed),
        None if count > inputs.len() => problem.extended(&inputs, count, 0),
        None => {
            let evenly = |index| inputs[index * (inputs.len() - 1) / (count - 1).max(1)];
            (0..count).map(|index| solve(problem, evenly(index))).collect()
        }
    }
}

/// The case in the file at `path`.
pub fn open(problem: &dyn Cases, path: &Path) -> Result<Box<dyn Case>, Failure> {
    let bytes = files::read(path)?;
    let case = match bytes.len() > files::SIZE_LIMIT {
        true => Err(Failure::bad_input("la entrada pasa del límite de 1 MiB")),
        false => problem.parse(&bytes),
    };
    case.map_err(|failure| Failure::BadInput(format!("«{}»: {failure}", path.display())))
}

/// The cases in `folder`, or the default set.
pub fn load(problem: &dyn Cases, folder: Option<&Path>) -> Result<Set, Failure> {
    let Some(folder) = folder else { return Ok(numbered(fixed(problem))) };
    let mut paths = inputs_in(folder).map_err(|error| files::cannot_read(folder, &error))?;
    if !(1..=MOST_CASES).contains(&paths.len()) {
        let (folder, count) = (folder.display(), paths.len());
        return Err(Failure::BadInput(format!(
            "«{folder}» tiene {count} archivos .in: debe tener entre 1 y {MOST_CASES}"
        )));
    }
    paths.sort_by_cached_key(|path| name(path).parse().unwrap_or(u64::MAX));
    paths.iter().map(|path| Ok((name(path), open(problem, path)?))).collect()
}

/// The files in `folder` that would be taken as cases.
pub fn inputs_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| {
        let is_input = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("in"));
        is_input && !name(path).starts_with('.')
    });
    Ok(paths)
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Names `cases` 01, 02 and so on, so that they sort in order.
pub fn numbered(cases: Vec<Box<dyn Case>>) -> Set {
    let width = cases.len().to_string().len().max(2);
    (1..).zip(cases).map(|(number, case)| (format!("{number:0width$}"), case)).collect()
}

/// `NAME.in` and `NAME.extension` in `folder`, for each case of `set`.
pub fn as_files(set: &Set, folder: &Path, extension: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for (name, case) in set {
        files.push((folder.join(format!("{name}.in")), case.input().into()));
        files.push((folder.join(format!("{name}.{extension}")), case.answer().into()));
    }
    files
}

#[test]
fn every_set_has_its_count_of_different_cases() {
    for problem in super::PROBLEMS.into_iter().filter_map(|problem| problem.cases()) {
        for (count, seed) in [(1, None), (7, None), (20, None), (23, None), (9, Some(5))] {
            let cases = choose(problem, count, seed);
            let inputs: std::collections::HashSet<_> = cases.iter().map(|c| c.input()).collect();
            assert_eq!((cases.len(), inputs.len()), (count, count));
            assert_eq!(cases[0].input(), example(problem).input());
        }
    }
}
