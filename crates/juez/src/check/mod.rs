//! Whether an assignment is sound, seen before any student meets it.
//!
//! There is no second grader here. Each of the teacher's solutions is made into a student and goes
//! the way of any other, under the part of the rubric that measures its problem.

mod answers;
mod constant;
mod solutions;
mod soundness;
pub mod trial;

use std::mem;

use board_check::text::counted;
use board_cli::{Failure, print, printable};
use examiners::Data;
use runner::Toolchains;

use crate::assignment::{Assignment, Criterion, Measure};

pub use answers::write_missing;
pub use solutions::{RIGHT, Solution, WRONG, in_folder, slowest_right};
pub use soundness::{cases_that_nobody_passes, require_sound_cases};

/// What a check has found so far.
#[derive(Default)]
pub struct Findings {
    /// What was done and seen, a line each, and is still to be shown.
    pub lines: Vec<String>,
    /// What has to be mended.
    pub faults: Vec<String>,
    /// What may be meant so.
    pub warnings: Vec<String>,
    /// What could not be checked, through this machine's fault.
    pub unchecked: Vec<String>,
}

impl Findings {
    /// Prints the lines so far. An output that is closed does not end the check.
    pub fn show(&mut self) {
        let _ = print(String::from_iter(self.lines.drain(..).map(|line| printable(&line) + "\n")));
    }
}

/// Tries the solutions of each problem of `assignment`, and a program that prints a constant.
pub fn try_all(
    mut assignment: Assignment,
    toolchains: &Toolchains,
    findings: &mut Findings,
) -> Result<(), Failure> {
    solutions::find_misplaced(&assignment, findings)?;
    let criteria = mem::take(&mut assignment.criteria);
    for (index, part) in mem::take(&mut assignment.parts).into_iter().enumerate() {
        let (name, cases) = (part.problem.name(), part.cases());
        if cases.iter().any(|case| matches!(case.answer, Data::Missing(_))) {
            findings.lines.push(format!("{name}: no se probó, porque faltan respuestas"));
            continue;
        }
        findings.lines.push(match cases.len() {
            0 => format!("{name}:"),
            count => format!("{name}: {}", counted(count, "caso", "casos")),
        });
        if let Some(exercise) = part.problem.exercise() {
            findings.lines.push(format!("  {}", exercise.comparison()));
            if exercise.repeats_a_datum() {
                findings.warnings.push(format!(
                    "en {name}, cada respuesta repite un dato o un número fijo, que se exige como \
                     parte del resultado; deje solo el resultado"
                ));
            }
        }
        assignment.criteria = for_one_program(&criteria, index, !cases.is_empty());
        // Its folder says which problem a solution is for, whatever its file is called.
        assignment.catalogue.problems = vec![part.problem.clone()];
        assignment.parts = vec![part];
        solutions::try_all(&assignment, toolchains, findings)?;
        constant::try_it(&assignment, toolchains, findings);
    }
    Ok(())
}

/// The `criteria` that measure the part with this `index`, for an assignment of that part alone.
/// One program is in one language, and need not earn a bonus unless nothing else measures it.
fn for_one_program(criteria: &[Criterion], index: usize, has_cases: bool) -> Vec<Criterion> {
    let mut kept = Vec::new();
    for criterion in criteria {
        let measure = match criterion.measure {
            Measure::Cases(part) if part == index => Measure::Cases(0),
            Measure::Aspect(part, aspect) if part == index => Measure::Aspect(0, aspect),
            Measure::Speed if has_cases => Measure::Speed,
            _ => continue,
        };
        kept.push(Criterion { heading: criterion.heading.clone(), measure, languages: Vec::new() });
    }
    let is_due = |it: &Criterion| !it.heading.is_bonus && !matches!(it.measure, Measure::Speed);
    if kept.iter().any(is_due) {
        kept.retain(|criterion| !criterion.heading.is_bonus);
    }
    kept
}
