//! What the [timeline](super::timeline) says of the hand-in that counts: how late it was, and whether
//! it is the student's last. Each doubt comes with the way to settle it.

use std::collections::BTreeMap;

use super::ledger::way_back;
use super::timeline::{CANVAS, Report};
use crate::assignment::lateness::Lateness;
use crate::results::{Delay, History, Participant, Stamp, State, Submission};

#[derive(Clone, Default)]
pub struct Timing {
    /// By the id of each row of the worksheet.
    pub lateness: BTreeMap<String, Lateness>,
    /// Canvas marks it as late.
    pub is_late: bool,
    /// Why another hand-in may be the one that should count.
    pub doubt: Option<String>,
    pub notices: Vec<String>,
}

/// Of the student `id`, who has these `rows` in the latest worksheets, and this run's `report`.
pub fn of(history: &History, id: &str, rows: &[&Participant], report: Option<&Report>) -> Timing {
    let mut timing = Timing::default();
    for row in rows {
        timing.lateness.insert(row.id.clone(), lateness(history, row));
    }
    let mut from_canvas = delays(history, CANVAS);
    if from_canvas.is_empty() {
        // What came some other way after a late submission is late too.
        let last = history.submissions.last().and_then(|it| it.delays.get(CANVAS));
        from_canvas = last.cloned().unwrap_or_default();
    }
    timing.is_late = from_canvas.last() == Some(&Delay::Late);

    if let Some(report) = report
        && is_outdated(history, report)
    {
        timing.notices.push(
            "esta descarga le da un retraso que otra ya había cambiado, y no se usó; si es el que \
             vale, escríbalo en dias_tarde"
                .into(),
        );
    }
    if let Some(later) = history.later_submission()
        && let Some(date) = later.stamp.date()
    {
        let keep = way_back(id, history.current + 1);
        match history.candidate(later) {
            Some(same) if same == history.current => timing.notices.push(format!(
                "Moodle tiene un cambio posterior ({date}), y estos archivos son los de antes; si \
                 la descarga es vieja, dé una nueva"
            )),
            Some(other) => {
                timing.doubt = Some(format!(
                    "Moodle tiene una posterior ({date}), y con esa hoja se dieron los archivos de \
                     otra, ya reemplazada; dé una descarga nueva, o agregue {} si volvió a \
                     entregarlos, o {keep} para dejar la que tiene",
                    way_back(id, other + 1)
                ));
            }
            None => {
                let is_too_old = history.versions[history.current].predates(&later.stamp);
                let why = if is_too_old { ", pues su zip se guardó antes" } else { "" };
                timing.doubt = Some(format!(
                    "Moodle tiene una posterior ({date}), que no se ha calificado{why}; descárguela, \
                     o agregue {keep} para dejar la que tiene"
                ));
            }
        }
    }
    timing
}

/// Whether `report` is of the hand-in that counts or of an earlier one, and says of its lateness
/// what no longer holds.
fn is_outdated(history: &History, report: &Report) -> bool {
    let Some(own) = history.submission_of(history.current) else { return false };
    let is_of_a_later_one =
        history.submissions[own + 1..].iter().any(|it| it.stamp == report.stamp);
    let has_changed = |(row, said): &(String, Delay)| {
        delays(history, row).last().is_some_and(|kept| kept != said)
    };
    !is_of_a_later_one && report.delays.iter().any(has_changed)
}

/// All that `row` has said of the lateness of the hand-in that counts, the latest last.
fn delays(history: &History, row: &str) -> Vec<Delay> {
    let Some(own) = history.submission_of(history.current) else { return Vec::new() };
    let mut delays = history.submissions[own].delays.get(row).cloned().unwrap_or_default();
    for later in history.submissions[own + 1..].iter().take_while(|it| it.is_open()) {
        // With no date, an extension cannot be told from another submission.
        let may_be_the_same = history.candidate(later) == Some(history.current)
            || matches!(later.stamp, Stamp::Bare(_));
        for &delay in later.delays.get(row).into_iter().flatten() {
            let is_overruled = later.is_dismissed && delays.last().is_some_and(|&it| it < delay);
            if may_be_the_same && !is_overruled {
                delays.push(delay);
            }
        }
    }
    delays
}

/// An extension makes the same files less late. Nothing makes them later for certain.
fn lateness(history: &History, row: &Participant) -> Lateness {
    let delays = delays(history, &row.id);
    let (Some(&last), Some(&least)) = (delays.last(), delays.iter().min()) else {
        return undated(history, row);
    };
    Lateness::Unknown(match (least, last) {
        (_, Delay::Days(days)) if least == last => return Lateness::Days(days),
        (Delay::Days(least), Delay::Days(last)) => format!(
            "para los mismos archivos, una hoja de Moodle da {least} y otra {last} días; si volvió \
             a entregar, dé una descarga nueva; si no, escriba dias_tarde"
        ),
        (_, Delay::Late) => "Moodle marca un retraso sin decir cuánto; escriba dias_tarde".into(),
        _ => "la hoja de Moodle no dice si entregó a tiempo; escriba dias_tarde".into(),
    })
}

/// The lateness of a hand-in that is no known submission of `row`.
fn undated(history: &History, row: &Participant) -> Lateness {
    let own = &history.versions[history.current];
    // If the student's last submission was on time, so were any files that came before it.
    let shows_it_on_time = |submission: &Submission| {
        let said = submission.delays.get(&row.id).and_then(|delays| delays.last());
        submission.is_open()
            && (submission.seen_with == Some(history.current) || own.predates(&submission.stamp))
            && said == Some(&Delay::Days(0))
    };
    if !own.is_outside && history.submissions.last().is_some_and(shows_it_on_time) {
        return Lateness::Days(0);
    }
    let listed = history.submissions.iter().find(|it| it.stamp == row.status.stamp());
    Lateness::Unknown(match (row.status.state, listed.and_then(|it| it.hand_ins.last())) {
        _ if own.is_outside => "Moodle no sabe cuándo llegó esta entrega; escriba dias_tarde".into(),
        (State::Reopened, _) => {
            "en Moodle está reabierta, y ya no dice cuándo llegó; escriba dias_tarde".into()
        }
        (State::Nothing, _) => {
            "la hoja de Moodle no tiene esta entrega; dé una más nueva, o escriba dias_tarde".into()
        }
        _ if own.predates(&row.status.stamp()) => {
            "la hoja de Moodle ya no trae la fecha de esta entrega; dé la de entonces, o escriba dias_tarde".into()
        }
        (_, Some(other)) => format!(
            "la fecha de la última hoja de Moodle ya vino con su entrega {}; dé con --moodle la de \
             esta descarga o, si ya lo es, escriba dias_tarde",
            other + 1
        ),
        (_, None) => "no consta la fecha de esta entrega; déla otra vez junto con la hoja de \
                      Moodle, o escriba dias_tarde"
            .into(),
    })
}
