//! The pipeline: hand-ins → programs → runs → results → grades.
//!
//! Students are taken a few at a time, and the cases of each are spread over the cores as they
//! fall free. A student's results are stored as soon as they are known, and only the grade is kept.

mod entrant;
mod examine;
mod matching;
mod pairs;
mod roster;

use std::path::Path;

use board_cli::{Failure, files};
use rayon::prelude::*;
use runner::Toolchains;

use crate::assignment::manual::ByHand;
use crate::assignment::{self, Assignment};
use crate::handin::Listing;
use crate::machine::progress_bar;
use crate::results::{Class, Naming, Side, store};

pub use entrant::choose_entry;

/// Grades the students of `listing`, and with them those stored in the `earlier` results. Each
/// one's results are stored under `staging`.
pub fn class(
    assignment: &Assignment,
    listing: Listing,
    earlier: Option<&Path>,
    by_hand: &ByHand,
    toolchains: &Toolchains,
    staging: &Path,
) -> Result<Class, Failure> {
    let roster = roster::merge(listing.hand_ins, earlier)?;

    let bar = progress_bar("Calificando", roster.len());
    let graded = roster.par_iter().with_max_len(1).map(|member| {
        let (mut student, stored) = member.load(&assignment.catalogue, toolchains.scratch())?;
        examine::examine(assignment, toolchains, &mut student, stored.as_ref());
        sandbox::check_interrupt().map_err(|_| Failure::Done)?;
        files::write(&staging.join(store::path(&student.page)), &store::to_bytes(&student))?;
        let mut grade = assignment::grade(assignment, &student, by_hand.of(&student.id));
        grade.is_replacement = stored.is_some_and(|stored| stored.files != student.files);
        let sides =
            if assignment.naming == Naming::People { pairs::sides(&student) } else { Vec::new() };
        bar.inc(1);
        Ok((grade, sides))
    });
    let graded: Result<Vec<_>, Failure> = graded.collect();
    bar.finish_and_clear();
    let (grades, sides): (Vec<_>, Vec<Vec<(_, Side)>>) = graded?.into_iter().unzip();
    let (pairs, pairs_left_out) = pairs::find(&sides.concat());
    let (terms, passed_over) = (assignment.terms(), listing.passed_over);
    Ok(Class { terms, grades, passed_over, pairs, pairs_left_out })
}
