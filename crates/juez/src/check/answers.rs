//! The answers that cases lack, written from the right solutions.
//!
//! The shortest of their outputs is taken, since it is the one least likely to hold prompts. They
//! agree if the exercise's own comparison or checker accepts every one of them against it.

use std::io;
use std::path::{Path, PathBuf};

use board_cli::{Failure, files};
use examiners::own::{Exercise, Judging};
use examiners::{Data, NamedCase, Problem};
use rayon::prelude::*;
use runner::{Program, machine_fault};

use super::solutions::{self, FOLDER, RIGHT, Solution, name_of};
use super::{Bench, Findings};
use crate::assignment::Assignment;
use crate::replace;

/// The right solutions to an exercise, built, by the names of their files.
struct Panel<'a> {
    assignment: &'a Assignment,
    exercise: &'a Exercise,
    programs: Vec<(String, Program<'a>)>,
}

/// Writes each missing answer of `assignment` on which its right solutions agree.
pub fn write_missing(
    assignment: &Assignment,
    bench: Bench,
    findings: &mut Findings,
) -> Result<(), Failure> {
    for part in &assignment.parts {
        let Some(exercise) = part.problem.exercise() else { continue };
        let mut missing: Vec<(&NamedCase, &PathBuf)> = Vec::new();
        for case in part.cases().into_iter().chain(&exercise.examples) {
            if let Data::Missing(path) = &case.answer
                && missing.iter().all(|(_, other)| *other != path)
            {
                missing.push((case, path));
            }
        }
        let Some((_, first)) = missing.first() else { continue };
        let lack = match missing.len() {
            1 => format!("falta {}", first.display()),
            count => format!("faltan {} y {} más", first.display(), count - 1),
        };
        let solutions = solutions::in_folder(bench.home, exercise, RIGHT)?;
        let panel = match Panel::build(assignment, exercise, &solutions, bench) {
            Ok(Ok(panel)) => panel,
            Ok(Err(cause)) => {
                findings.faults.push(format!("{lack}, y {cause}"));
                continue;
            }
            Err(error) => {
                findings.unchecked.push(format!("{lack}: {}", machine_fault(&error)));
                continue;
            }
        };

        let scratch = bench.toolchains.scratch();
        let drafts =
            tempfile::tempdir_in(scratch).map_err(|it| files::cannot_write(scratch, &it))?;
        let agreed = missing.par_iter().enumerate().map(|(index, (case, _))| {
            panel.agreed_answer(case, &drafts.path().join(index.to_string()))
        });
        let agreed: Vec<_> = agreed.collect();
        sandbox::check_interrupt().map_err(|_| Failure::Done)?;
        for ((_, path), answer) in missing.iter().zip(agreed) {
            let shown = path.display();
            match answer {
                Ok(Ok(draft)) => {
                    replace::replace_all(&[(path.to_path_buf(), draft)], &[], false)?;
                    findings.lines.push(format!("Se escribió {shown}."));
                }
                Ok(Err(cause)) => findings.faults.push(format!("no se escribió {shown}: {cause}")),
                Err(error) => {
                    findings.unchecked.push(format!("{shown}: {}", machine_fault(&error)))
                }
            }
        }
    }
    Ok(())
}

impl<'a> Panel<'a> {
    /// The inner error says which of the `solutions` is of no use.
    fn build(
        assignment: &'a Assignment,
        exercise: &'a Exercise,
        solutions: &[Solution],
        bench: Bench<'a>,
    ) -> io::Result<Result<Self, String>> {
        if solutions.is_empty() {
            return Ok(Err(format!("no hay programas en {FOLDER}/{}/{RIGHT}/", exercise.name())));
        }
        let mut programs = Vec::new();
        for solution @ Solution { path, .. } in solutions {
            let codes = solution.programs(exercise, bench.toolchains.scratch());
            let codes = codes.map_err(|failure| io::Error::other(failure.to_string()))?;
            let Ok([code]) = <[_; 1]>::try_from(codes) else {
                return Ok(Err(format!("{} no es un único programa", path.display())));
            };
            let toolchain = bench.toolchains.of(code.language).map_err(io::Error::other)?;
            match toolchain.build(code, assignment.strictness)? {
                Ok(program) => programs.push((name_of(path), program)),
                Err(_) => return Ok(Err(format!("{} no compila", path.display()))),
            }
        }
        Ok(Ok(Self { assignment, exercise, programs }))
    }

    /// The file, whose path begins as `draft`, with the answer to `case`; or why there is none.
    fn agreed_answer(&self, case: &NamedCase, draft: &Path) -> io::Result<Result<PathBuf, String>> {
        let Self { assignment, exercise, programs } = self;
        let limits = assignment.exam(*exercise, &[case]).limits;
        let mut outputs = Vec::new();
        for (index, (name, program)) in programs.iter().enumerate() {
            let path = draft.with_extension(index.to_string());
            if let Err(failure) = exercise.answer(program, case, limits, &path)? {
                return Ok(Err(format!("{name} {failure}")));
            }
            outputs.push((path.metadata()?.len(), name, path));
        }
        let (_, author, path) = outputs.into_iter().min().expect("there is a solution");
        let as_io = |failure: Failure| io::Error::other(failure.to_string());
        if matches!(exercise.settings.judging, Judging::Numbers(_))
            && may_hold_prompts(&files::decode(&files::read(&path).map_err(as_io)?))
        {
            return Ok(Err(format!(
                "{author} escribe texto y varios números, y no se sabe cuáles son la respuesta; \
                 agregue una solución que escriba solo esos"
            )));
        }

        let answered = NamedCase { answer: Data::open(&path).map_err(as_io)?, ..case.clone() };
        for (name, program) in programs {
            let examination =
                exercise.examine(program, &assignment.exam(*exercise, &[&answered]))?;
            let reason = match examination.cases.first() {
                Some(result) if result.score >= 1.0 => continue,
                Some(result) => result.reason.clone(),
                None => examination.undecided.unwrap_or_default(),
            };
            return Ok(Err(match name == author {
                true => format!("{name} no pasa con su propia respuesta: {reason}"),
                false => format!("{name} no coincide con {author}: {reason}"),
            }));
        }
        Ok(Ok(path))
    }
}

/// Whether some of the numbers in `output` may belong to questions, and not to the answer.
fn may_hold_prompts(output: &str) -> bool {
    let numbers = output.split_whitespace().filter(|word| word.contains(char::is_numeric)).count();
    let is_text = |word: &str| word.trim_end_matches([',', ';']).parse::<f64>().is_err();
    numbers > 1 && output.split_whitespace().any(is_text)
}
