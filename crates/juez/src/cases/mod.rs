//! Sets of cases: the fixed one, one drawn from a seed, or one in a folder. And `juez casos`.

mod seeded;
mod yardsticks;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use board_cli::{Args, Failure, print, printable, warn};

use crate::markup::counted;
use crate::problem::{Case, Problem};
use crate::{PROGRAM, command, files};

const MOST_CASES: usize = 999;

/// Cases in order, each with its name.
pub type Set = Vec<(String, Case)>;

pub fn run(mut args: Args) -> Result<ExitCode, Failure> {
    args.set_help(include_str!("../help/casos.txt"));
    let (mut count, mut seed, mut overwrite) = (20, None, false);
    let [problem, folder] = command::operands(&mut args, ["PROBLEMA", "CARPETA"], |name, args| {
        match name {
            "--cantidad" => count = args.number(1..=MOST_CASES as u64)? as usize,
            "--semilla" => seed = Some(args.number(0..=u64::MAX)?),
            "--sobrescribir" => overwrite = true,
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    let (problem, folder) = (Problem::named(&problem)?, PathBuf::from(folder));
    let set = numbered(choose(problem, count, seed));
    files::write_all(&as_files(&set, &folder, "out"), overwrite)?;
    warn_of_others(&set, &folder);
    let folder = printable(&folder.to_string_lossy());
    print(format!("{} de {} en {folder}\n", counted(count, "caso", "casos"), problem.name()))?;
    Ok(ExitCode::SUCCESS)
}

/// The cases in `folder`, or the default set.
pub fn load(problem: Problem, folder: Option<&Path>) -> Result<Set, Failure> {
    let Some(folder) = folder else { return Ok(numbered(fixed(problem))) };
    let mut paths = inputs_in(folder).map_err(|error| files::cannot_read(folder, &error))?;
    if !(1..=MOST_CASES).contains(&paths.len()) {
        let (folder, count) = (folder.display(), paths.len());
        return Err(Failure::BadInput(format!(
            "«{folder}» tiene {count} archivos .in: debe tener entre 1 y {MOST_CASES}"
        )));
    }
    paths.sort_by_cached_key(|path| name(path).parse().unwrap_or(u64::MAX));
    paths.iter().map(|path| Ok((name(path), Case::open(problem, path)?))).collect()
}

fn inputs_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("in"))
            && !name(path).starts_with('.')
    });
    Ok(paths)
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Warns if `folder` holds cases besides the `set` just written, since they would be graded too.
pub fn warn_of_others(set: &Set, folder: &Path) {
    let others = inputs_in(folder).map_or(0, |paths| paths.len().saturating_sub(set.len()));
    if others > 0 {
        let others = counted(others, "caso", "casos");
        warn(PROGRAM, format!("aviso: «{}» conserva además {others} de antes", folder.display()));
    }
}

/// `NAME.in` and `NAME.extension` in `folder`, for each case of `set`.
pub fn as_files(set: &[(String, Case)], folder: &Path, extension: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let pair = |(name, case): &(String, Case)| {
        [("in", case.input.clone()), (extension, case.answer())]
            .map(|(end, text)| (folder.join(format!("{name}.{end}")), text.into_bytes()))
    };
    set.iter().flat_map(pair).collect()
}

/// Names `cases` 01, 02 and so on, so that they sort in order.
pub fn numbered(cases: Vec<Case>) -> Set {
    let width = cases.len().to_string().len().max(2);
    (1..).zip(cases).map(|(number, case)| (format!("{number:0width$}"), case)).collect()
}

/// The default set. Grades depend on it, so it never changes.
pub fn fixed(problem: Problem) -> Vec<Case> {
    let list = match problem {
        Problem::Lazy => include_str!("flojo.txt"),
        Problem::Superstitious => include_str!("malas.txt"),
        Problem::Sudoku => include_str!("sudoku.txt"),
    };
    let inputs = list.lines().filter(|line| !line.starts_with('#'));
    inputs.map(|input| Case::parse(problem, input.as_bytes()).expect("a legal input")).collect()
}

/// `count` different cases that begin with the example and get harder.
fn choose(problem: Problem, count: usize, seed: Option<u64>) -> Vec<Case> {
    let mut cases = fixed(problem);
    let all = cases.len();
    if seed.is_none() && count <= all {
        let is_kept = |index| (0..count).any(|k| k * (all - 1) / (count - 1).max(1) == index);
        return (0..).zip(cases).filter(|pair| is_kept(pair.0)).map(|pair| pair.1).collect();
    }
    cases.truncate(if seed.is_some() { 1 } else { all });
    seeded::extend(&mut cases, count, seed.unwrap_or(0));
    cases[1..].sort_by_cached_key(yardsticks::difficulty);
    cases
}

#[cfg(test)]
mod tests {
    use super::yardsticks::*;
    use super::*;
    use crate::problem::Task;

    #[test]
    fn every_set_has_its_count_of_different_cases() {
        for problem in Problem::ALL {
            for (count, seed) in [(1, None), (7, None), (20, None), (23, None), (9, Some(5))] {
                let cases = choose(problem, count, seed);
                let inputs: std::collections::HashSet<_> = cases.iter().map(|c| &c.input).collect();
                assert_eq!((cases.len(), inputs.len()), (count, count));
                assert_eq!(cases[0].input, fixed(problem)[0].input);
            }
        }
    }

    #[test]
    fn the_knights_sets_tell_solutions_apart() {
        for seed in [None, Some(1)] {
            let kinds =
                |problem| choose(problem, 20, seed).iter().map(hardness).collect::<Vec<_>>();
            let (lazy, superstitious) = (kinds(Problem::Lazy), kinds(Problem::Superstitious));
            let count =
                |kinds: &[Hardness], kind| kinds.iter().filter(|&&other| other == kind).count();
            assert!(count(&lazy, Hardness::GreedyFallsShort) >= 12);
            assert!(count(&superstitious, Hardness::GreedyFallsShort) >= 4);
            assert!(count(&superstitious, Hardness::BoundOutOfReach) >= 4);
        }
    }

    #[test]
    fn the_default_sudokus_are_within_reach_of_the_method_that_the_lab_asks_for() {
        for case in fixed(Problem::Sudoku) {
            let Task::Sudoku { puzzle, .. } = &case.task else { unreachable!() };
            assert!(backtracking_effort(puzzle) <= FAIR_EFFORT, "{}", case.input);
        }
    }
}
