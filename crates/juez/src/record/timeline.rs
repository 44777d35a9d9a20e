//! Which of a student's hand-ins counts, and which submission in Moodle or Canvas each one is.
//!
//! A submission is known by its stamp: its date in the worksheet, or the number of Canvas's newest
//! file. It is the hand-in that first came with that stamp. Canvas writes the stamp on the files, but
//! a worksheet may be older or newer than the download beside it, so a hand-in takes only one date,
//! and a date only one hand-in, from no zip that was saved before it. Any other date stays open, and
//! is a cause for [doubt](super::timing).
//!
//! The hand-in that came last counts, unless its stamp is older than another's. One that is given
//! again does not come a second time, so repeating an old command changes nothing.

use std::time::SystemTime;

use board_cli::Failure;

use super::history::Added;
use crate::handin::Channel;
use crate::results::{Delay, History, Participant, Stamp, Submission};

/// The name under which Canvas's word on lateness is kept, beside those of the worksheet's rows.
pub const CANVAS: &str = "canvas";

/// What a hand-in that is given now turns out to be. Hand-ins have their numbers, from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Arrival {
    /// The first, or the one that counts already.
    Current,
    /// It takes the place of this one.
    Replaces(usize),
    /// It takes the place of this one, as what was in the file with this name.
    Unpacks(usize, String),
    /// It is this one, which was replaced.
    Replaced(usize),
    /// It is this one, which comes only now but was handed in before another.
    Older(usize),
}

/// What this run is told of a student's last submission.
pub struct Report {
    pub stamp: Stamp,
    /// By the id of a row of the worksheet, or by [`CANVAS`].
    pub delays: Vec<(String, Delay)>,
    is_on_the_files: bool,
}

impl Report {
    /// What the `rows` of the worksheet say, or else the `channel` of the hand-in that is given.
    pub fn of(rows: &[&Participant], channel: Option<Channel>) -> Option<Self> {
        let (mut delays, mut stamp) = (Vec::new(), None);
        for Participant { id, status, .. } in rows {
            if status.state.is_a_submission() {
                delays.push((id.clone(), status.delay));
                stamp = stamp.max(Some(status.stamp()));
            }
        }
        if let Some(stamp) = stamp {
            return Some(Self { stamp, delays, is_on_the_files: false });
        }
        let Some(Channel::Canvas { newest_file, is_late }) = channel else { return None };
        let delay = if is_late { Delay::Late } else { Delay::Days(0) };
        let stamp = newest_file.map_or(Stamp::Bare(delay), Stamp::File);
        Some(Self { stamp, delays: vec![(CANVAS.into(), delay)], is_on_the_files: true })
    }
}

/// Takes note of the `report`, and gives the index of its submission.
pub fn record(history: &mut History, report: &Report) -> usize {
    let is_undated = history.submission_of(history.current).is_none();
    let all = &mut history.submissions;
    let at = match all.iter().position(|it| it.stamp == report.stamp) {
        Some(known) => known,
        None => {
            let later = all.iter().position(|it| report.stamp.is_before(&it.stamp));
            let at = later.unwrap_or(all.len());
            let is_awaited = history.versions.get(history.current).is_some_and(|it| !it.is_outside);
            let seen_with = (is_undated && is_awaited).then_some(history.current);
            all.insert(at, Submission { seen_with, ..Submission::new(report.stamp.clone()) });
            at
        }
    };
    for (row, delay) in &report.delays {
        let said = all[at].delays.entry(row.clone()).or_default();
        if !said.contains(delay) {
            said.push(*delay);
        }
    }
    at
}

/// A hand-in that is given in this run.
pub struct Given {
    pub added: Added,
    pub channel: Channel,
    pub downloaded: Option<SystemTime>,
    /// It is in no zip, so the teacher may have put it together.
    pub is_on_disk: bool,
    /// This run's worksheet has a row for its student.
    pub is_listed: bool,
    /// Everybody's work comes with it by name, as Moodle's would if the teacher had renamed it.
    pub has_whole_class: bool,
}

/// Ties the `given` hand-in to the submission `reported` with it, and decides whether it counts.
pub fn place(history: &mut History, given: &Given, reported: Option<(usize, &Report)>) -> Arrival {
    let (Added { index, is_new }, before) = (given.added, history.current);
    let version = &mut history.versions[index];
    version.is_outside &= given.channel == Channel::Name;
    version.is_from_moodle |= given.channel == Channel::Moodle;
    version.downloaded = given.downloaded.and(version.downloaded.max(given.downloaded));
    // Moodle's dates are of what comes from there, and not of mail.
    let may_be_renamed =
        given.has_whole_class && history.versions.iter().all(|it| !it.is_from_moodle);
    let may_take_a_date = given.channel != Channel::Name || may_be_renamed;
    let (mut has_its_stamp, mut is_superseded) = (false, false);
    if let Some((at, report)) = reported
        && !history.versions[index].predates(&report.stamp)
    {
        let is_later =
            |other: &Submission| !other.is_open() && report.stamp.is_before(&other.stamp);
        is_superseded = history.submissions.iter().any(is_later);
        let is_open = history.submissions[at].is_open();
        let awaits_a_date = index == before
            && history.submission_of(index).is_none()
            && !history.versions[index].is_outside
            && !is_superseded;
        let submission = &mut history.submissions[at];
        has_its_stamp = match report.is_on_the_files {
            true => is_new || is_open,
            false => may_take_a_date && is_open && (is_new || awaits_a_date),
        };
        if has_its_stamp {
            submission.hand_ins.push(index);
        } else if is_open && may_take_a_date {
            submission.seen_with = Some(index);
        }
    }

    let is_outside = is_new && given.channel == Channel::Name && given.is_listed && !has_its_stamp;
    history.versions[index].is_outside |= is_outside;
    if index == before {
        return Arrival::Current;
    }
    let stamp_of = |index| history.submission_of(index).map(|at| &history.submissions[at].stamp);
    let is_dated_later = stamp_of(before).zip(stamp_of(index)).is_some_and(|(a, b)| a.is_before(b));
    let (own, other) = (&history.versions[index], &history.versions[before]);
    let is_in_an_older_zip =
        stamp_of(before).map_or(own.is_older_than(other), |it| own.predates(it));
    if is_new && (is_in_an_older_zip || (has_its_stamp && is_superseded)) {
        return Arrival::Older(index + 1);
    }
    let was_handed_in_again = has_its_stamp && is_dated_later && !is_superseded;
    if !is_new && !was_handed_in_again {
        return Arrival::Replaced(index + 1);
    }
    history.current = index;
    let packed = history.versions[before].unread.iter().find(|file| file.may_hold_code);
    if let Some(name) = packed.map(|file| file.name.clone())
        && let Some(at) = history.submission_of(before)
        && given.is_on_disk
        && !has_its_stamp
    {
        history.submissions[at].hand_ins.push(index);
        history.versions[index].is_outside = false;
        return Arrival::Unpacks(before + 1, name);
    }
    Arrival::Replaces(before + 1)
}

/// Makes the hand-in with this `number` the one that counts for `name`, whatever dates are open.
pub fn go_back(history: &mut History, number: usize, name: &str) -> Result<(), Failure> {
    let count = history.versions.len();
    if !(1..=count).contains(&number) {
        let cause = format!("--volver: {name} no tiene una entrega {number}; tiene {count}");
        return Err(Failure::BadInput(cause));
    }
    let index = number - 1;
    let came_with_the_last =
        history.later_submission().is_some_and(|it| history.candidate(it) == Some(index));
    let was_handed_in_again = came_with_the_last && index != history.current;
    if let Some(last) = history.submissions.last_mut().filter(|_| was_handed_in_again) {
        last.hand_ins.push(index);
    }
    for submission in &mut history.submissions {
        submission.is_dismissed = submission.is_open();
    }
    history.current = index;
    Ok(())
}
