//! The answers that cases lack, written from the right solutions.
//!
//! The solution that replies most briefly is taken, since it is the one least likely to hold labels. They
//! agree if the exercise's own comparison or checker accepts every one of them against its replies.

use std::path::{Path, PathBuf};
use std::{fs, io};

use board_cli::{Failure, files};
use examiners::folders::name_of;
use examiners::own::Exercise;
use examiners::{Data, Exam, NamedCase, Problem};
use rayon::prelude::*;
use runner::{Toolchains, machine_fault};

use super::Findings;
use super::solutions::{self, RIGHT, Solution};
use crate::assignment::{Assignment, SOLUTIONS};
use crate::replace;

/// The file with the answer to a case, or why there is none.
type Draft = Result<PathBuf, String>;

/// Writes each missing answer of `assignment` on which its right solutions agree.
pub fn write_missing(
    assignment: &Assignment,
    toolchains: &Toolchains,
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
        let solutions = solutions::in_folder(assignment.home(), exercise, RIGHT)?;
        let scratch = toolchains.scratch();
        let drafts =
            tempfile::tempdir_in(scratch).map_err(|it| files::cannot_write(scratch, &it))?;
        let cases = Vec::from_iter(missing.iter().map(|(case, _)| *case));
        let exam = assignment.exam(exercise, &cases);
        let agreed = agreed_answers(exercise, &exam, &solutions, toolchains, drafts.path());
        sandbox::check_interrupt().map_err(|_| Failure::Done)?;
        match &agreed {
            Err(error) => findings.unchecked.push(format!("{lack}: {}", machine_fault(error))),
            Ok(Err(cause)) => findings.faults.push(format!("{lack}, y {cause}")),
            Ok(Ok(_)) => {}
        }
        let Ok(Ok(agreed)) = agreed else { continue };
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

/// The answer to each case of `exam`, in a file of `folder`. The inner error says which of the
/// `solutions` is of no use.
fn agreed_answers(
    exercise: &Exercise,
    exam: &Exam,
    solutions: &[Solution],
    toolchains: &Toolchains,
    folder: &Path,
) -> io::Result<Result<Vec<Draft>, String>> {
    let (mut programs, mut all) = (Vec::new(), Vec::new());
    for (number, solution @ Solution { path, .. }) in solutions.iter().enumerate() {
        let codes = solution.programs(exercise, toolchains.scratch());
        let codes = codes.map_err(|failure| io::Error::other(failure.to_string()))?;
        let Ok([code]) = <[_; 1]>::try_from(codes) else {
            return Ok(Err(format!("{} no es un único programa", path.display())));
        };
        let Ok(program) = toolchains.build(code, exam.strictness)? else {
            return Ok(Err(format!("{} no compila", path.display())));
        };
        let name = name_of(path);
        let drafts = exam.cases.par_iter().enumerate().map(|(index, case)| {
            let file = folder.join(format!("{number}.{index}"));
            let written = exercise.answer(&program, case, exam.limits, &file)?;
            Ok(written.map(|()| file).map_err(|failure| format!("{name} {failure}")))
        });
        let drafts: Vec<Draft> = drafts.collect::<io::Result<_>>()?;
        let failures = drafts.iter().filter(|draft| draft.is_err()).count();
        let bytes: u64 = drafts.iter().flatten().flat_map(fs::metadata).map(|it| it.len()).sum();
        all.push((failures, bytes, name.clone(), drafts));
        programs.push((name, program));
    }
    let Some((_, _, author, mut drafts)) = all.into_iter().min() else {
        return Ok(Err(format!("no hay programas en {SOLUTIONS}/{}/{RIGHT}/", exercise.name())));
    };

    let (mut answered, mut indices) = (Vec::new(), Vec::new());
    for (index, draft) in drafts.iter_mut().enumerate() {
        match draft.as_deref().map(Data::open) {
            Ok(Ok(answer)) => {
                answered.push(NamedCase { answer, ..exam.cases[index].clone() });
                indices.push(index);
            }
            Ok(Err(_)) => *draft = Err(format!("{author} no escribe texto en UTF-8")),
            Err(_) => {}
        }
    }
    let cases = &Vec::from_iter(&answered);
    for (name, program) in &programs {
        let tried = exercise.try_drafts(program, &Exam { cases, ..*exam })?;
        for (at, &index) in indices.iter().enumerate() {
            let cause = match tried.as_ref().map(|examination| &examination.cases[at]) {
                Ok(result) if result.score >= 1.0 => continue,
                Ok(it) if *name == author => {
                    format!("{name} no pasa con su propia respuesta: {}", it.reason)
                }
                Ok(it) => format!("{name} no coincide con {author}: {}", it.reason),
                Err(cause) => format!("{author} {cause}"),
            };
            drafts[index] = drafts[index].clone().and(Err(cause));
        }
    }
    Ok(Ok(drafts))
}
