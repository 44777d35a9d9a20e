//! The pipeline: hand-ins → programs → runs → results → grades.
//!
//! Students are taken a few at a time, and the cases of each are spread over the cores as they
//! fall free. A student's results are stored as soon as they are known, and only the grade is kept.

mod entrant;
mod examine;
mod marking;
mod matching;
mod pairs;
mod uncalled;

use std::path::Path;

use board_cli::{Failure, files, quote};
use rayon::prelude::*;
use runner::Toolchains;

use crate::assignment::Assignment;
use crate::assignment::manual::ByHand;
use crate::handin::{Listing, Places};
use crate::machine::progress_bar;
use crate::record::ledger::{self, Current};
use crate::record::timeline::Arrival;
use crate::record::timing;
use crate::results::{Class, Comparison, Ledger, Participant, store};
use crate::roster::{self, Member};
pub use entrant::choose_entry;
pub use examine::examine;
use marking::{Marking, Rows};

/// What the teacher gives besides the hand-ins.
pub struct Orders<'a> {
    pub by_hand: &'a ByHand,
    /// Those of the worksheet of `--moodle`.
    pub participants: &'a [Participant],
    /// The `ID=NUMBER` of each `--volver`.
    pub back: &'a [(String, f64)],
    /// The `ID=NUMBER` or `CRITERION=POINTS` of each `--confirmar`.
    pub confirmed: &'a [(String, f64)],
}

/// Grades the students of `listing`, and with them those stored in the `earlier` results. What is
/// to be kept of them is written under `staging`. Also gives warnings for the teacher.
pub fn class(
    assignment: &Assignment,
    listing: Listing,
    earlier: Option<&Path>,
    orders: &Orders,
    toolchains: &Toolchains,
    staging: &Path,
) -> Result<(Class, Vec<String>), Failure> {
    let ledger = earlier.map_or(Ok(Ledger::default()), store::load_ledger)?;
    let listed = [&ledger.participants, orders.participants].concat();
    let members = roster::merge(listing.hand_ins, earlier, &listed)?;
    if let Some((id, _)) = orders.back.iter().find(|(id, _)| members.iter().all(|it| it.id != *id))
    {
        return Err(Failure::BadInput(format!("--volver: nadie con id {} entregó", quote(id))));
    }
    let mut marking = Marking::new(assignment, &members, orders, ledger)?;

    let places = Places { scratch: toolchains.scratch(), results: earlier };
    let bar = progress_bar("Calificando", members.len());
    let examined = members.par_iter().with_max_len(1).enumerate().map(|(index, member)| {
        examine_member(
            assignment,
            member,
            &marking.rows_of(index),
            orders,
            toolchains,
            &places,
            staging,
        )
        .inspect(|_| bar.inc(1))
    });
    let examined: Result<Vec<Current>, Failure> = examined.collect();
    bar.finish_and_clear();

    let (grades, roll) = marking.grades(&members, examined?, staging)?;
    files::write(&staging.join(store::LEDGER), &store::ledger_to_bytes(&marking.ledger))?;
    let (comparisons, pairs_left_out) = pairs::find(assignment, &grades, staging)?;
    marking.warnings.extend(uncalled::warnings(assignment, &grades));
    let pairs = comparisons.iter().flat_map(Comparison::pairs).collect();
    let (terms, passed_over) = (assignment.terms(), listing.passed_over);
    let class = Class { terms, grades, roll, passed_over, comparisons, pairs, pairs_left_out };
    Ok((class, marking.warnings))
}

/// Examines the hand-in that counts for `member`, and stores it under `staging` with all the others.
fn examine_member(
    assignment: &Assignment,
    member: &Member,
    rows: &Rows,
    orders: &Orders,
    toolchains: &Toolchains,
    places: &Places,
    staging: &Path,
) -> Result<Current, Failure> {
    let back_to = orders.back.iter().find(|(id, _)| *id == member.id).map(|it| it.1 as usize);
    let mut loaded = member.load(&assignment.catalogue, places, &rows.given, back_to)?;
    examine::examine(assignment, toolchains, &mut loaded.student, loaded.stored.as_ref());
    sandbox::check_interrupt().map_err(|_| Failure::Done)?;
    let bytes = store::to_bytes(&loaded.student, &loaded.history);
    files::write(&staging.join(store::path(&member.page)), &bytes)?;

    let number = loaded.history.current + 1;
    let way_back = |to: usize| ledger::way_back(&member.id, to);
    let arrival = match loaded.arrival {
        Arrival::Current => back_to.map(|_| format!("vuelve a valer su entrega {number}")),
        Arrival::Replaces(old) => Some(format!(
            "reemplaza a la que tenía; es su entrega {number} ({} la deshace)",
            way_back(old)
        )),
        Arrival::Unpacks(old, packed) => Some(format!(
            "se toma por el contenido de {packed}, con su misma fecha; es su entrega {number} ({} \
             la deshace)",
            way_back(old)
        )),
        Arrival::Older(old) => Some(format!(
            "esta es más vieja que la que tenía, y se guarda como su entrega {old}; para que valga, \
             agregue {}",
            way_back(old)
        )),
        Arrival::Replaced(old) => Some(format!(
            "esta es su entrega {old}, ya reemplazada, y sigue valiendo la {number}; para volver a \
             ella, agregue {}",
            way_back(old)
        )),
    };
    let digest = loaded.history.versions[number - 1].digest.clone();
    let shown = loaded.previous.unwrap_or(digest.clone());
    let timing = timing::of(&loaded.history, &member.id, &rows.latest, loaded.report.as_ref());
    Ok(Current { digest, number, shown, timing, arrival })
}
