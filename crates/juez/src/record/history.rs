//! The hand-ins of one student, each kept once.
//!
//! A hand-in is known by its files' names and contents, whatever folders or zips they came in.

use examiners::Catalogue;
use runner::{Source, kinds};
use xxhash_rust::xxh3::xxh3_128;

use super::timeline::CANVAS;
use crate::results::{Delay, History, Stamp, Student, Submission, Version};

/// Where a hand-in that is given now is kept.
#[derive(Clone, Copy)]
pub struct Added {
    pub index: usize,
    pub is_new: bool,
}

/// The hand-in of `student`, without any results.
pub fn version_of(student: &Student) -> Version {
    let mut version = Version {
        files: student.files.clone(),
        unread: student.unread.clone(),
        remarks: student.remarks.clone(),
        ..Version::default()
    };
    version.digest = digest(&version);
    version
}

/// The history of a student who was stored without one: their `snapshots`, the oldest first.
pub fn from_snapshots(snapshots: &[Student]) -> History {
    let mut history = History::default();
    for student in snapshots {
        let mut version = Version { is_rough: true, ..version_of(student) };
        version.remarks.retain(|remark| !remark.contains("como tardía"));
        let is_late = version.remarks.len() < student.remarks.len();
        let known = history.versions.iter().position(|other| other.digest == version.digest);
        history.current = known.unwrap_or(history.versions.len());
        if known.is_none() {
            history.versions.push(version);
        }
        let delay = if is_late { Delay::Late } else { Delay::Days(0) };
        if is_late || !history.submissions.is_empty() {
            let mut submission = Submission::new(Stamp::Bare(delay));
            submission.hand_ins.push(history.current);
            submission.delays.insert(CANVAS.into(), vec![delay]);
            history.submissions.push(submission);
        }
    }
    history
}

/// Takes note of the `given` hand-in. One that `is_partial` is loose files, which replace only the
/// programs for the problems that they name.
pub fn add(
    history: &mut History,
    mut given: Version,
    is_partial: bool,
    stored: Option<&Student>,
    catalogue: &Catalogue,
) -> Added {
    let is_it = |version: &Version| {
        holds(version, &given) && (is_partial || count(version) == count(&given))
    };
    let known = match history.versions.get(history.current).is_some_and(is_it) {
        true => Some(history.current),
        false => history.versions.iter().rposition(is_it),
    };
    if let Some(index) = known {
        let version = &mut history.versions[index];
        if index == history.current && count(version) == count(&given) {
            (version.files, version.unread) = (given.files, given.unread);
            (version.remarks, version.is_rough) = (given.remarks, false);
        }
        return Added { index, is_new: false };
    }
    if let Some(stored) = stored.filter(|_| is_partial) {
        keep_other_programs(&mut given, stored, catalogue);
        given.digest = digest(&given);
    }
    history.versions.push(given);
    Added { index: history.versions.len() - 1, is_new: true }
}

/// The name and the content of each file of `version`, in order.
fn contents(version: &Version) -> Vec<(&str, String)> {
    let mut contents = Vec::new();
    for file in &version.files {
        contents.push((kinds::name(&file.path), file.text.clone()));
    }
    for file in &version.unread {
        contents.push((kinds::name(&file.name), format!("{} {}", file.copy, file.size)));
    }
    contents.sort();
    contents
}

fn count(version: &Version) -> usize {
    version.files.len() + version.unread.len()
}

fn digest(version: &Version) -> String {
    let bytes = serde_json::to_vec(&contents(version)).expect("plain data can be written");
    format!("{:032x}", xxh3_128(&bytes))
}

/// Whether `version` has every file of `given`.
fn holds(version: &Version, given: &Version) -> bool {
    let own = contents(version);
    for (name, content) in contents(given) {
        let is_there = match version.is_rough {
            false => own.contains(&(name, content)),
            true => {
                let was_unread = version.unread.iter().any(|file| kinds::name(&file.name) == name);
                was_unread || version.files.iter().any(|file| is_roughly(file, name, &content))
            }
        };
        if !is_there {
            return false;
        }
    }
    true
}

/// Whether the `stored` file is how the one with this `name` and `text` was stored before there
/// were histories: with `_` for an accent in Windows-1252, and a notebook's cells run together.
fn is_roughly(stored: &Source, name: &str, text: &str) -> bool {
    let plain = |text: &str| text.replace(|c: char| !c.is_ascii_graphic() || c == '_', "");
    if kinds::name(&stored.path) != name {
        return false;
    }
    let text = plain(text);
    match kinds::extension(name) == "ipynb" {
        true => stored.text.lines().all(|line| text.contains(&plain(line))),
        false => plain(&stored.text) == text,
    }
}

/// Adds to `given` the `stored` programs for the problems that its files do not name.
fn keep_other_programs(given: &mut Version, stored: &Student, catalogue: &Catalogue) {
    let mut named = Vec::new();
    for (name, _) in contents(given) {
        let Some(problem) = catalogue.named_in(name) else { return };
        named.push(problem);
    }
    for program in stored.programs.iter().filter(|program| !named.contains(&&*program.problem)) {
        for source in stored.sources_of(program) {
            if given.files.iter().all(|file| file.path != source.path) {
                given.files.push(source.clone());
            }
        }
    }
    given.files.sort_by(|a, b| a.path.cmp(&b.path));
}
