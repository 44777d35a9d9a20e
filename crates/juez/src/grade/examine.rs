//! Examining one student's programs, but for those that were examined before.

use runner::Toolchains;

use super::entrant::Entrant;
use super::matching;
use crate::assignment::Assignment;
use crate::results::Student;

/// Fills in the results of `student`. Those of `stored` are taken where they still hold.
pub fn examine(
    assignment: &Assignment,
    toolchains: &Toolchains,
    student: &mut Student,
    stored: Option<&Student>,
) {
    let catalogue = assignment.catalogue.for_work_of(&student.name);
    let codes = assignment.programs(&student.files, &catalogue);
    let mut entrants = Vec::new();
    for code in &codes {
        let unread = student.unread.iter().find(|file| file.name == code.files[0]);
        entrants.push(Entrant::new(code, assignment, &catalogue, toolchains, stored, unread));
    }
    for (index, part) in assignment.parts.iter().enumerate() {
        let (results, doubt) = matching::answers(assignment, index, &mut entrants);
        student.programs.extend(results);
        student.doubts.extend(doubt.map(|doubt| (part.problem.name().into(), doubt)));
    }
    student.tries.extend(entrants.into_iter().flat_map(|entrant| entrant.tries));
}
