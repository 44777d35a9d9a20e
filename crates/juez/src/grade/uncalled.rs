//! Telling of a function that is called and missing, and of functions that nothing calls. Neither
//! changes a mark.

use examiners::Problem;
use examiners::own::SUPPLIED;
use runner::{Code, Refusal};

use crate::assignment::Assignment;
use crate::results::{Grade, Work};

const ONLY_FUNCTIONS: &str =
    "solo define funciones, y no escribe nada: falta el programa que las llame";

/// Adds to the `work` of `code` on `problem` whichever of the two is the matter with it.
pub fn explain(code: &Code, problem: &dyn Problem, work: &mut Work) {
    let is_uncalled = problem.exercise().is_some() && code.is_only_functions();
    match work {
        // Any other error is told before a `main` is missed.
        Work::DidNotCompile(messages) if is_uncalled && Refusal::lacks_main(messages) => {
            *messages = Refusal::headed(ONLY_FUNCTIONS, messages);
        }
        Work::Examined(examination) => {
            if is_uncalled && examination.sample.is_none() && !examination.cases.is_empty() {
                examination.remarks.push(ONLY_FUNCTIONS.into());
            }
            for case in &mut examination.cases {
                let Some(failure) = &case.failure else { continue };
                let Some(missing) = code.missing_function(&failure.stderr) else { continue };
                if !examination.remarks.contains(&missing) {
                    examination.remarks.push(missing.clone());
                }
                case.reason = missing;
            }
        }
        _ => {}
    }
}

/// A warning for each exercise of which most programs are functions that nothing calls.
pub fn warnings(assignment: &Assignment, grades: &[Grade]) -> Vec<String> {
    let mut warnings = Vec::new();
    for name in assignment.parts.iter().map(|part| part.problem.name()) {
        let programs =
            grades.iter().flat_map(|grade| &grade.programs).filter(|it| it.problem == name);
        let uncalled =
            programs.clone().filter(|it| it.remarks.iter().any(|said| said == ONLY_FUNCTIONS));
        let (uncalled, all) = (uncalled.count(), programs.count());
        if 2 * uncalled > all {
            warnings.push(format!(
                "en {name}, {uncalled} de {all} programas solo definen funciones; si eso pidió, ponga \
                 en {SUPPLIED}/{name}/ un principal que las llame"
            ));
        }
    }
    warnings
}
