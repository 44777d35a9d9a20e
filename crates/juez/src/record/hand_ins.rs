//! The hand-ins of one student, each kept once.
//!
//! A hand-in is known by its files' names and contents, whatever folders or zips they came in.

use examiners::Catalogue;
use runner::kinds;

use super::migration;
use crate::results::{HandIn, History, Student};

/// How much of a student's work some files are.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// A folder or a zip from outside the platform, which may hold only what was corrected.
    Bundle,
    /// Loose files.
    Files,
}

/// Keeps the files of `given` in `history`, and gives their index there. Unless they are the whole
/// work, they are added to the `stored` ones.
pub fn add(
    history: &mut History,
    given: Student,
    extent: Extent,
    stored: &Student,
    catalogue: &Catalogue,
) -> usize {
    let Student { files, unread, remarks, .. } = given;
    let mut given = HandIn { digest: String::new(), files, unread, remarks }.sealed();
    let contents = given.contents();
    let is_the_same =
        |it: &HandIn| it.digest == given.digest || migration::was_stored_as(&given, it);
    let holds_it = |it: &HandIn| {
        let own = if extent == Extent::Whole { Vec::new() } else { it.contents() };
        is_the_same(it)
            || (!own.is_empty() && contents.iter().all(|it| own.binary_search(it).is_ok()))
    };
    let known = match history.hand_ins.get(history.current).is_some_and(holds_it) {
        true => Some(history.current),
        false => history.hand_ins.iter().rposition(holds_it),
    };
    if let Some(index) = known {
        // It may have been packed otherwise.
        if is_the_same(&history.hand_ins[index]) {
            history.hand_ins[index] = given;
        }
        return index;
    }
    if extent != Extent::Whole {
        given = with_the_rest(given, extent, stored, catalogue);
    }
    history.hand_ins.push(given);
    history.hand_ins.len() - 1
}

/// `given`, and all of `stored` that it does not replace. A file replaces the one that has its name,
/// and the program for the problem that it names. A bundle is what an unread archive held.
fn with_the_rest(
    mut given: HandIn,
    extent: Extent,
    stored: &Student,
    catalogue: &Catalogue,
) -> HandIn {
    let (mut replaced, mut kept) = (Vec::new(), Vec::new());
    for file in &mut given.files {
        // It takes the place of its namesake, so that the files beside that one still find it.
        let mut namesakes = stored.files.iter().filter(|it| is_at(&it.path, &file.path));
        if let (Some(only), None) = (namesakes.next(), namesakes.next()) {
            file.path = only.path.clone();
        } else if let Some(problem) = catalogue.named_in(&file.path) {
            let programs = stored.programs.iter().filter(|program| program.problem == problem);
            replaced.extend(programs.map(|program| program.files[0].clone()));
        }
        replaced.push(file.path.clone());
    }
    for file in stored.files.iter().filter(|file| !replaced.contains(&file.path)) {
        kept.push(kinds::name(&file.path));
        given.files.push(file.clone());
    }
    for file in &stored.unread {
        let is_unpacked = file.may_hold_code && extent == Extent::Bundle;
        if !is_unpacked && !given.unread.iter().any(|it| is_at(&file.name, &it.name)) {
            kept.push(kinds::name(&file.name));
            given.unread.push(file.clone());
        }
    }
    if !kept.is_empty() {
        let kept = board_check::text::excerpt(&kept.join(", "), 200);
        given.remarks.push(format!("de su entrega anterior se conserva {kept}"));
    }
    given.files.sort_by(|a, b| a.path.cmp(&b.path));
    given.sealed()
}

/// Whether two paths are the same, but for folders around one of them.
fn is_at(path: &str, other: &str) -> bool {
    path.rsplit('/').zip(other.rsplit('/')).all(|(own, other)| own == other)
}
