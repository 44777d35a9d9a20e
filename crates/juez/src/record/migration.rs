//! Classes that were stored in format 1, which had no log. No other module knows of that format.
//!
//! At first it kept only each student's last hand-in, roughly, with the earlier ones under
//! `anteriores/`. Later it kept them all, each tied to the dates that had come with it. Either way,
//! a student's past is told to the log as the downloads that would have led to it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use board_cli::{Failure, files};
use jiff::civil::DateTime;
use runner::{Source, kinds};
use serde::Deserialize;

use crate::results::{
    Delay, Delivery, Download, Event, HandIn, History, Ledger, Marked, Participant, Sent, Shown,
    State, Student, Via, store,
};

/// The path, from the results, of what format 1 stored of the class.
pub const OLD_LEDGER: &str = "datos/clase.json";

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldLedger {
    maxima: BTreeMap<String, f64>,
    cells: BTreeMap<String, BTreeMap<String, OldCell>>,
    participants: Vec<OldParticipant>,
    exported: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct OldCell {
    text: String,
    /// A digest.
    hand_in: String,
    maximum: Option<f64>,
}

#[derive(Deserialize)]
struct OldParticipant {
    id: String,
    name: String,
    group: String,
    status: Status,
}

#[derive(Clone, Copy, Deserialize)]
struct Status {
    state: State,
    delay: OldDelay,
    /// The digits of the year, month, day, hour and minute.
    minute: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum OldDelay {
    Days(u64),
    Late,
    Unknown,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldHistory {
    #[serde(alias = "hand_ins")]
    versions: Vec<Version>,
    current: usize,
    submissions: Vec<Submission>,
}

#[derive(Deserialize)]
struct Version {
    #[serde(flatten)]
    hand_in: HandIn,
    #[serde(default)]
    is_rough: bool,
    #[serde(default)]
    is_outside: bool,
}

#[derive(Default, Deserialize)]
struct Submission {
    /// `{"Minute": …}` for Moodle, `{"File": …}` for Canvas, or something with no number.
    stamp: serde_json::Value,
    hand_ins: Vec<usize>,
    is_dismissed: bool,
    /// By the id of a row, or under `canvas`.
    delays: BTreeMap<String, Vec<OldDelay>>,
}

/// The student who is stored at `path`, in any format. A hand-in that was stored roughly has no
/// digest until it is given again.
pub fn open_student(path: &Path) -> Result<(Student, History), Failure> {
    if let (student, history, store::FORMAT) = store::load_with(path)? {
        return Ok((student, history));
    }
    let (student, OldHistory { versions, current, .. }) = open_old(path)?;
    let mut history = History { hand_ins: Vec::new(), current };
    for Version { hand_in, is_rough, .. } in versions {
        let unsealed = HandIn { digest: String::new(), ..hand_in };
        history.hand_ins.push(if is_rough { unsealed } else { unsealed.sealed() });
    }
    Ok((student, history))
}

fn open_old(path: &Path) -> Result<(Student, OldHistory), Failure> {
    let (student, mut old, _) = store::load_with::<OldHistory>(path)?;
    if !old.versions.is_empty() {
        return Ok((student, old));
    }
    let (results, mut snapshots) = (path.ancestors().nth(2).unwrap_or(path), Vec::new());
    for folder in files::list(&results.join(store::REPLACED)).unwrap_or_default() {
        let snapshot = store::load(&folder.join(store::path(&student.page)));
        snapshots.extend(snapshot.ok().filter(|it| it.id == student.id));
    }
    for Student { files, unread, mut remarks, .. } in snapshots.into_iter().chain([student.clone()])
    {
        let is_late = remarks.extract_if(.., |it| it.contains("como tardía")).count() > 0;
        let hand_in = HandIn { digest: String::new(), files, unread, remarks }.sealed();
        let known = old.versions.iter().position(|it| it.hand_in.digest == hand_in.digest);
        old.current = known.unwrap_or(old.versions.len());
        if known.is_none() {
            old.versions.push(Version { hand_in, is_rough: true, is_outside: false });
        }
        if is_late || !old.submissions.is_empty() {
            let delay = if is_late { OldDelay::Late } else { OldDelay::Days(0) };
            let (hand_ins, delays) = (vec![old.current], [("canvas".into(), vec![delay])].into());
            old.submissions.push(Submission { hand_ins, delays, ..Submission::default() });
        }
    }
    Ok((student, old))
}

/// Whether `stored` is how `given` was stored at first: with `_` for an accent in Windows-1252, a
/// notebook's cells run together, and no trace of what an unread file held.
pub fn was_stored_as(given: &HandIn, stored: &HandIn) -> bool {
    let plain = |text: &str| text.replace(|c: char| !c.is_ascii_graphic() || c == '_', "");
    let is_stored = |&(name, text, _): &(&str, &str, u64)| {
        let is_it = |file: &Source| match kinds::extension(name) == "ipynb" {
            true => file.text.lines().all(|line| plain(text).contains(&plain(line))),
            false => plain(&file.text) == plain(text),
        };
        stored.unread.iter().any(|file| kinds::name(&file.name) == name)
            || stored.files.iter().any(|file| kinds::name(&file.path) == name && is_it(file))
    };
    stored.digest.is_empty()
        && stored.contents().len() == given.contents().len()
        && given.contents().iter().all(is_stored)
}

/// Tells `ledger` the past of the students who are stored at `paths`, of whom it knows nothing. If
/// it is empty, it also takes what format 1 stored of the class in `results`.
pub fn inherit(ledger: &mut Ledger, results: &Path, paths: &[&Path]) -> Result<(), Failure> {
    let is_empty = ledger.log.is_empty();
    let old = if is_empty { store::load_ledger(&results.join(OLD_LEDGER))? } else { None };
    let OldLedger { maxima, cells, participants, exported } = old.unwrap_or_default();
    let people: HashMap<&str, _> = participants.iter().map(|it| (&*it.id, it)).collect();

    // The first of these has everybody's first hand-in, and so on.
    let (mut rounds, mut choices) = (Vec::<Download>::new(), Vec::new());
    let mut digests = HashMap::<String, BTreeSet<(String, usize)>>::new();
    for path in paths {
        let (Student { id, name, page, is_from_moodle, .. }, old) = open_old(path)?;
        for (index, version) in old.versions.iter().enumerate() {
            digests.entry(version.hand_in.digest.clone()).or_default().insert((id.clone(), index));
            if rounds.len() == index {
                rounds.push(Download { is_one_download: true, ..Download::default() });
            }
            let mut via =
                if is_from_moodle && !version.is_outside { Via::Folder } else { Via::Other };
            let submission = old.submissions.iter().rfind(|it| it.hand_ins.contains(&index));
            for (row, delays) in submission.iter().flat_map(|it| &it.delays) {
                let number = |name: &str| submission?.stamp[name].as_u64();
                let delay = delays.last().copied().unwrap_or(OldDelay::Unknown);
                if row == "canvas" {
                    via = Via::Canvas {
                        newest_file: number("File"),
                        is_late: delay == OldDelay::Late,
                    };
                    continue;
                }
                via = Via::Folder;
                let status = Status { state: State::Submitted, delay, minute: number("Minute") };
                rounds[index]
                    .worksheet
                    .extend(people.get(&**row).map(|it| participant(it, status)));
            }
            let is_packed = version.hand_in.unread.iter().any(|file| file.may_hold_code);
            let delivery =
                Delivery { id: id.clone(), hand_in: index, via, is_packed, origin: None };
            rounds[index].deliveries.push(delivery);
        }
        let is_dismissed = old.submissions.last().is_some_and(|it| it.is_dismissed);
        if is_dismissed || old.versions.len() > 1 {
            choices.push((is_dismissed, Event::Choice { id: id.clone(), hand_in: old.current }));
        }
        ledger.shown.entry(id).or_insert(Shown { name, page, ..Shown::default() });
    }
    ledger.log.extend(rounds.into_iter().map(Event::Download));
    // A choice dismisses the doubts of the worksheets that come before it.
    let (after, before): (Vec<_>, Vec<_>) = choices.into_iter().partition(|it| it.0);
    ledger.log.extend(before.into_iter().map(|it| it.1));
    if !participants.is_empty() {
        let worksheet = participants.iter().map(|it| participant(it, it.status)).collect();
        ledger.log.push(Event::Download(Download { worksheet, ..Download::default() }));
    }
    ledger.log.extend(after.into_iter().map(|it| it.1));

    for (id, row) in cells {
        let mut cells = BTreeMap::new();
        for (header, OldCell { text, hand_in, maximum }) in row {
            // A partner's cell is for somebody else's hand-in.
            let all = digests.get(&hand_in).into_iter().flatten();
            let hand_in = all.min_by_key(|(owner, _)| *owner != id).cloned();
            cells.insert(header, Marked { text, hand_in, maximum });
        }
        ledger.log.push(Event::Marks { id, cells: Some(cells) });
    }
    for (id, grades) in exported {
        let sent = |grade| Sent { grade, comment: String::new(), over: Some(DateTime::MIN) };
        ledger.sent.insert(id, grades.into_iter().map(sent).collect());
    }
    ledger.maxima.extend(maxima);
    if is_empty {
        recall_the_grades(ledger, &results.join("notas.csv"));
    }
    Ok(())
}

fn participant(
    OldParticipant { id, name, group, .. }: &OldParticipant,
    status: Status,
) -> Participant {
    let delay = match status.delay {
        OldDelay::Days(days) => Delay::Seconds(days.saturating_mul(86_400)),
        OldDelay::Late => Delay::Late,
        OldDelay::Unknown => Delay::Unknown,
    };
    let date = |digits: u64| DateTime::strptime("%Y%m%d%H%M", digits.to_string()).ok();
    let (id, name, group, state) = (id.clone(), name.clone(), group.clone(), status.state);
    let submitted = status.minute.and_then(date);
    Participant { id, name, group, state, delay, submitted, ..Participant::default() }
}

/// Format 1 kept the grades that it showed only in `notas.csv`, whose `path` this is.
fn recall_the_grades(ledger: &mut Ledger, path: &Path) {
    let Ok(mut table) = csv::Reader::from_path(path) else { return };
    for mut row in table.deserialize::<BTreeMap<String, String>>().flatten() {
        let [id, name, total] =
            ["id", "nombre", "nota"].map(|it| row.remove(it).unwrap_or_default());
        let shown = ledger.shown.entry(id).or_insert(Shown { name, ..Shown::default() });
        shown.total = total.parse().ok();
        shown.parts =
            row.into_iter().filter_map(|(name, it)| Some((name, it.parse().ok()?))).collect();
    }
}
