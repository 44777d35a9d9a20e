//! The answers that cases lack, written from the right solutions.
//!
//! The solution that replies most briefly is taken, since it is the one least likely to hold labels. They
//! agree if the exercise's own comparison or checker accepts every one of them against its replies.

use std::io;
use std::path::{Path, PathBuf};

use board_cli::{Failure, files};
use examiners::own::Exercise;
use examiners::{Data, NamedCase, Problem};
use rayon::prelude::*;
use runner::{Program, machine_fault};

use super::solutions::{self, RIGHT, Solution, name_of};
use super::{Bench, Findings};
use crate::assignment::{Assignment, SOLUTIONS};
use crate::replace;

/// The right solutions to an exercise, built, by the names of their files.
struct Panel<'a> {
    assignment: &'a Assignment,
    exercise: &'a Exercise,
    programs: Vec<(String, Program<'a>)>,
}

/// The file with the answer to a case, or why there is none.
type Draft = Result<PathBuf, String>;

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
        let cases = Vec::from_iter(missing.iter().map(|(case, _)| *case));
        let agreed = panel.agreed_answers(&cases, drafts.path());
        sandbox::check_interrupt().map_err(|_| Failure::Done)?;
        let agreed = match agreed {
            Ok(agreed) => agreed,
            Err(error) => {
                findings.unchecked.push(format!("{lack}: {}", machine_fault(&error)));
                continue;
            }
        };
        for ((_, path), answer) in missing.iter().zip(agreed) {
            let shown = path.display();
            match answer {
                Ok(draft) => {
                    replace::replace_all(&[(path.to_path_buf(), draft)], &[], false)?;
                    findings.lines.push(format!("Se escribió {shown}."));
                }
                Err(cause) => findings.faults.push(format!("no se escribió {shown}: {cause}")),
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
            return Ok(Err(format!(
                "no hay programas en {SOLUTIONS}/{}/{RIGHT}/",
                exercise.name()
            )));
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

    /// The answer to each of `cases`, in a file of `folder`.
    fn agreed_answers(&self, cases: &[&NamedCase], folder: &Path) -> io::Result<Vec<Draft>> {
        let Self { assignment, exercise, programs } = self;
        let mut all = Vec::new();
        for (index, (name, program)) in programs.iter().enumerate() {
            let drafts = self.drafts(name, program, cases, &folder.join(index.to_string()))?;
            let failures = drafts.iter().filter(|draft| draft.is_err()).count();
            let bytes: u64 =
                drafts.iter().flatten().flat_map(|it| it.metadata()).map(|it| it.len()).sum();
            all.push((failures, bytes, name, drafts));
        }
        let (_, _, author, mut drafts) = all.into_iter().min().expect("there is a solution");

        let (mut answered, mut indices) = (Vec::new(), Vec::new());
        for (index, draft) in drafts.iter_mut().enumerate() {
            match draft.as_deref().map(Data::open) {
                Ok(Ok(answer)) => {
                    answered.push(NamedCase { answer, ..cases[index].clone() });
                    indices.push(index);
                }
                Ok(Err(_)) => *draft = Err(format!("{author} no escribe texto en UTF-8")),
                Err(_) => {}
            }
        }
        let answered = Vec::from_iter(&answered);
        for (name, program) in programs {
            let tried = exercise.try_drafts(program, &assignment.exam(*exercise, &answered))?;
            for (at, &index) in indices.iter().enumerate() {
                let cause = match tried.as_ref().map(|examination| &examination.cases[at]) {
                    Ok(result) if result.score >= 1.0 => continue,
                    Ok(it) if name == author => {
                        format!("{name} no pasa con su propia respuesta: {}", it.reason)
                    }
                    Ok(it) => format!("{name} no coincide con {author}: {}", it.reason),
                    Err(cause) => format!("{author} {cause}"),
                };
                drafts[index] = drafts[index].clone().and(Err(cause));
            }
        }
        Ok(drafts)
    }

    /// The replies of the `program` with this `name`, in files whose paths begin as `stem`.
    fn drafts(
        &self,
        name: &str,
        program: &Program,
        cases: &[&NamedCase],
        stem: &Path,
    ) -> io::Result<Vec<Draft>> {
        let limits = self.assignment.limits_of(self.exercise);
        let drafts = cases.par_iter().enumerate().map(|(index, case)| {
            let path = stem.with_extension(index.to_string());
            let written = self.exercise.answer(program, case, limits, &path)?;
            Ok(written.map(|()| path).map_err(|failure| format!("{name} {failure}")))
        });
        drafts.collect()
    }
}
