//! What `calificar` checks of the cases themselves, since a faulty one costs every student.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use board_check::Verdict;
use board_cli::{Failure, files};
use runner::{Code, Toolchains};

use super::solutions::{RIGHT, in_folder};
use crate::assignment::{Assignment, Part};
use crate::grade::THIS_EXECUTABLE;
use crate::results::Class;

/// In the results: a hash for each exercise whose cases a right solution has passed.
const CONFIRMED: &str = "datos/soluciones.json";

/// Fails if the teacher's own right solution to an exercise fails a case. What the `earlier` results
/// confirm is not run again, and what is confirmed now is noted under `staging`.
pub fn require_sound_cases(
    assignment: &Assignment,
    toolchains: &Toolchains,
    earlier: &Path,
    staging: &Path,
) -> Result<(), Failure> {
    let Some(home) = &assignment.folder else { return Ok(()) };
    let known = fs::read(earlier.join(CONFIRMED)).unwrap_or_default();
    let known: Vec<u64> = serde_json::from_slice(&known).unwrap_or_default();
    let mut confirmed = Vec::new();
    for part in assignment.parts.iter().filter(|part| part.problem.exercise().is_some()) {
        let mut solutions = Vec::new();
        for solution in in_folder(home, &*part.problem, RIGHT)? {
            if let Ok([code]) =
                <[_; 1]>::try_from(solution.programs(&*part.problem, toolchains.scratch())?)
            {
                solutions.push((solution.path.display().to_string(), code));
            }
        }
        let (cases, mut hasher) = (part.cases(), DefaultHasher::new());
        (*THIS_EXECUTABLE, part.problem.stamp(), assignment.exam(&*part.problem, &cases))
            .hash(&mut hasher);
        solutions.iter().for_each(|(_, code)| code.hash(&mut hasher));
        if known.contains(&hasher.finish())
            || is_confirmed(assignment, part, solutions, toolchains)?
        {
            confirmed.push(hasher.finish());
        }
    }
    if confirmed.is_empty() {
        return Ok(());
    }
    files::write(
        &staging.join(CONFIRMED),
        &serde_json::to_vec(&confirmed).expect("they are numbers"),
    )
}

/// Whether one of the `solutions` passes every case. One that cannot be run here says nothing, and
/// one that does not compile or is too slow stops the grading unless another passes.
fn is_confirmed(
    assignment: &Assignment,
    part: &Part,
    solutions: Vec<(String, Code)>,
    toolchains: &Toolchains,
) -> Result<bool, Failure> {
    let (cases, mut unless_another_passes) = (part.cases(), None);
    let exam = assignment.exam(&*part.problem, &cases);
    for (path, code) in solutions {
        let program = match toolchains.build(code, assignment.strictness) {
            Ok(Ok(program)) => program,
            Ok(Err(refusal)) if refusal.missing.is_none() => {
                unless_another_passes.get_or_insert(stop(&path, "no compila"));
                continue;
            }
            _ => continue,
        };
        let Ok(examination) = part.problem.examine(&program, &exam) else { continue };
        let mut results = examination.cases.iter().zip(&cases);
        let Some((result, case)) =
            results.find(|(it, _)| it.score == 0.0 && it.verdict != Verdict::NotGraded)
        else {
            return Ok(!examination.is_provisional);
        };
        let (name, reason) = (part.problem.name(), &result.reason);
        let failure = stop(&path, &format!("falla el caso {} de {name}: {reason}", case.name));
        if result.verdict != Verdict::OutOfTime {
            return Err(failure);
        }
        unless_another_passes.get_or_insert(failure);
    }
    unless_another_passes.map_or(Ok(false), Err)
}

fn stop(solution: &str, fault: &str) -> Failure {
    Failure::BadInput(format!(
        "su solución «{solution}» {fault}. No se calificó a nadie: corrija el caso, el límite o la \
         solución, y véalo con juez comprobar"
    ))
}

/// A warning for each exercise with cases that nobody in `class` passes.
pub fn cases_that_nobody_passes(assignment: &Assignment, class: &Class) -> Vec<String> {
    let mut warnings = Vec::new();
    for part in assignment.parts.iter().filter(|part| part.problem.exercise().is_some()) {
        let name = part.problem.name();
        let mut programs = Vec::from_iter(class.grades.iter().flat_map(|grade| &grade.programs));
        programs.retain(|it| it.problem == name && it.count(Verdict::NoCompile) == 0);
        let mut unpassed = Vec::new();
        for (index, (case, _)) in class.terms.cases_of(name).iter().enumerate() {
            let mut verdicts = programs.iter().filter_map(|it| Some(it.cases.get(index)?.verdict));
            if verdicts.all(|verdict| !verdict.is_legal() && verdict != Verdict::NotGraded) {
                unpassed.push(&**case);
            }
        }
        // One program that fails everything tells of itself, and not of the cases.
        let is_telling =
            programs.len() > 1 || programs.iter().any(|it| it.count(Verdict::Optimal) > 0);
        match unpassed[..] {
            _ if !is_telling => {}
            [] => {}
            [case] => warnings.push(format!("en {name}, nadie pasa el caso {case}; revíselo")),
            [case, ..] => warnings.push(format!(
                "en {name}, nadie pasa el caso {case} ni {} más; revíselos",
                unpassed.len() - 1
            )),
        }
    }
    warnings
}
