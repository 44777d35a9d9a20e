//! An assignment's hand-ins: all the files of each student, in a download or a folder.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use board_cli::Failure;
use unicode_normalization::UnicodeNormalization;

use super::contents::{HandIn, Listing, name_of};
use super::kinds::{self, FileKind};
use super::owner::{moodle, owner};
use super::tree::{self, Entry, Kind};
use crate::files;
use crate::problem::PROBLEMS;
use crate::results::{SetAside, Student};

/// The students in the folder, zip or single file at `root`. What `is_ours` is not listed.
pub fn list(root: &Path, is_ours: &dyn Fn(&Path) -> bool) -> Result<Listing, Failure> {
    let full = std::fs::canonicalize(root).map_err(|error| files::cannot_read(root, &error))?;
    let own_name = if root.is_dir() { name_of(&full) } else { stem_of(&full) };
    let mut entries = entries(root, &own_name, is_ours)?;
    // A late student may be given as the one folder that Moodle made.
    if root.is_dir() && moodle(&own_name).is_some() {
        for entry in &mut entries {
            entry.path = format!("{own_name}/{}", entry.path);
        }
    }
    let has_students_below: Vec<String> = entries
        .iter()
        .filter(|entry| moodle(&entry.path).is_some())
        .filter_map(|entry| Some(entry.path.split_once('/')?.0.to_owned()))
        .collect();

    let (mut listing, mut by_id) = (Listing::default(), BTreeMap::new());
    for mut entry in entries {
        entry.path = entry.path.nfc().collect();
        let is_folder = entry.kind == Kind::Folder;
        let top = entry.path.split('/').next().unwrap_or_default();
        let only_holds_students = is_folder
            && moodle(&entry.path).is_none()
            && has_students_below.iter().any(|t| t == top);
        if kinds::is_tool_folder(top) || only_holds_students {
            continue;
        }
        let Some(owner) = owner(&entry.path, is_folder, &own_name) else {
            if !matches!(kinds::kind(&entry.path), FileKind::Leftover) {
                let reason = "no dice de qué alumno es, y no es código".into();
                listing.passed_over.push(SetAside {
                    name: entry.path,
                    reason,
                    may_hold_code: false,
                });
            }
            continue;
        };
        // Two people may have one number, if the files come from two places.
        let hand_in = by_id.entry((owner.id.clone(), owner.name.clone())).or_insert_with(|| {
            let (id, name, is_from_moodle) = (owner.id, owner.name, owner.is_from_moodle);
            let student = Student { id, name, is_from_moodle, ..Student::default() };
            HandIn { student, entries: Vec::new(), is_one_source: false }
        });
        if owner.is_late {
            hand_in.student.remarks = vec!["Canvas marca la entrega como tardía".into()];
        }
        entry.path = owner.path;
        hand_in.entries.push(entry);
    }
    listing.hand_ins = by_id.into_values().collect();
    if let Some(twins) =
        listing.hand_ins.windows(2).find(|two| two[0].student.id == two[1].student.id)
    {
        let (Student { id, name, .. }, other) = (&twins[0].student, &twins[1].student.name);
        return Err(Failure::BadInput(format!(
            "«{name}» y «{other}» tienen el mismo id, {id}: ¿son entregas de dos tareas distintas?"
        )));
    }
    Ok(listing)
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn entries(
    root: &Path,
    own_name: &str,
    is_ours: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Entry>, Failure> {
    let is_zip = root.is_file() && matches!(kinds::kind(&name_of(root)), FileKind::Zip);
    // A zip named as `flojo07`, or with Moodle's number, is one student's, and not a class's.
    let is_one_students = moodle(own_name).is_some()
        || PROBLEMS.iter().any(|problem| {
            let digits = own_name.to_lowercase().strip_prefix(problem.name()).map(str::len);
            digits == Some(2) && own_name.ends_with(|c: char| c.is_ascii_digit())
        });
    if !is_zip || is_one_students {
        let mut entries = tree::of_disk(root, |folder| {
            is_ours(folder) || kinds::is_tool_folder(&name_of(folder))
        })?;
        entries.retain(|entry| !entry.on_disk().is_some_and(is_ours));
        return Ok(entries);
    }
    let file = File::open(root).map_err(|error| files::cannot_read(root, &error))?;
    let refuse = |cause| Failure::BadInput(format!("«{}» {cause}", root.display()));
    let mut entries = tree::of_zip(file, None).map_err(refuse)?;
    entries
        .retain(|entry| !kinds::is_tool_folder(entry.path.split('/').next().unwrap_or_default()));

    // Zipping a folder puts everything under its name. That stands for the class if it is the
    // zip's name too, or if what lies in it belongs to several people.
    let top = entries.first().and_then(|entry| entry.path.split('/').next()).unwrap_or_default();
    let prefix = format!("{top}/");
    let inside: Option<Vec<&str>> = entries
        .iter()
        .filter(|entry| entry.path != top)
        .map(|entry| entry.path.strip_prefix(&prefix))
        .collect();
    let is_class_folder = moodle(top).is_none()
        && inside.is_some_and(|inside| {
            let owners = inside.iter().filter_map(|path| owner(path, false, ""));
            let mut ids: Vec<String> = owners.map(|owner| owner.id).collect();
            ids.dedup();
            top == own_name || (ids.len() > 1 && !ids.contains(&String::new()))
        });
    if is_class_folder {
        entries.retain(|entry| entry.path.starts_with(&prefix));
        for entry in &mut entries {
            entry.path.drain(..prefix.len());
        }
    }
    Ok(entries)
}
