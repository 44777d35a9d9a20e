//! Who is in the class: those who handed in now, and those who were graded before.

mod identity;
mod member;
pub mod participants;
pub mod people;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use board_cli::Failure;

use crate::handin::{Delivery, Listing};
use crate::results::name::{self, is_anonymous};
use crate::results::{Ledger, Participant, Student, store};
pub use identity::whose;
pub use member::Member;

/// Those who are stored in the `results` folder.
pub fn stored(results: &Path) -> Result<Vec<Member>, Failure> {
    let (mut files, mut members, mut ids) = (store::list(results)?, Vec::new(), HashSet::new());
    // A copy that a file manager made has the longer name.
    files.sort_by_key(|(page, _)| page.len());
    for (page, path) in files {
        let Student { id, name, is_from_moodle, .. } = store::load(&path)?;
        if ids.insert(id.clone()) {
            let stored = Some(path);
            members.push(Member { id, name, page, is_from_moodle, stored, ..Member::default() });
        }
    }
    Ok(members)
}

/// Takes out of `stored` those who were only a misreading: all that they had is in `listing` again,
/// and is somebody else's now that it is read by another `pattern`.
pub fn take_misread(
    stored: &mut Vec<Member>,
    listing: &Listing,
    pattern: &str,
    ledger: &Ledger,
) -> Vec<Member> {
    let listed: HashSet<&str> = listing.hand_ins.iter().map(|it| &*it.student.id).collect();
    // A zip may be read as a student's one file, or as the files in it.
    let mut paths: HashSet<PathBuf> = HashSet::new();
    for origin in listing.hand_ins.iter().flat_map(|it| &it.origins) {
        paths.insert(origin.into());
    }
    let root =
        paths.iter().next().and_then(|it| it.iter().next()).map(PathBuf::from).unwrap_or_default();
    paths.extend(listing.passed_over.iter().map(|file| root.join(&file.name)));
    let around: HashSet<&Path> = paths.iter().flat_map(|path| path.ancestors()).collect();
    let is_given =
        |path: &Path| around.contains(path) || path.ancestors().any(|it| paths.contains(it));

    let mut is_misread = HashMap::new();
    for download in ledger.downloads() {
        for delivery in &download.deliveries {
            let is_read_again = download.pattern.as_deref() != Some(pattern)
                && delivery.origin.as_ref().is_some_and(|it| is_given(it.as_ref()));
            *is_misread.entry(&*delivery.id).or_insert(!listed.contains(&*delivery.id)) &=
                is_read_again;
        }
    }
    stored.extract_if(.., |member| is_misread.get(&*member.id) == Some(&true)).collect()
}

/// Everybody, by name: those of `hand_ins`, who may be among the `stored` or the `participants`,
/// and the rest of the stored.
pub fn merge(
    hand_ins: Vec<Delivery>,
    stored: Vec<Member>,
    participants: &[&Participant],
) -> Result<Vec<Member>, Failure> {
    let mut given = Vec::new();
    for Delivery { student, .. } in &hand_ins {
        given.push(Member::new(&student.id, &student.name, student.is_from_moodle));
    }
    let mut members = identity::recognise(&given, &stored, participants)?;
    let mut stored: HashMap<_, _> = stored.into_iter().map(|it| (it.id.clone(), it)).collect();
    for (member, mut hand_in) in members.iter_mut().zip(hand_ins) {
        hand_in.student.id = member.id.clone();
        member.given = Some(hand_in);
        let Some(old) = stored.remove(&member.id) else { continue };
        // The default group has no number, and a name in each language.
        let is_nameless = is_anonymous(&old.name) || is_anonymous(&member.name) || old.id == "0";
        if name::key(&member.name) != name::key(&old.name) && !is_nameless {
            return Err(Failure::BadInput(format!(
                "el id {} es de «{}», y en «{}» era de «{}». Si son de otra tarea o de otro \
                 grupo, use otra --salida; si es la misma persona, quite ese archivo",
                member.id,
                member.name,
                old.stored.unwrap_or_default().display(),
                old.name,
            )));
        }
        (member.page, member.stored) = (old.page, old.stored);
        member.is_from_moodle |= old.is_from_moodle;
    }
    members.extend(stored.into_values());
    let mut taken: HashSet<String> = members.iter().map(|member| member.page.clone()).collect();
    for member in members.iter_mut().filter(|member| member.page.is_empty()) {
        member.page = member::take_page(&member.id, &mut taken);
    }
    members.sort_by_cached_key(|member| name::order(&member.id, &member.name));
    Ok(members)
}
