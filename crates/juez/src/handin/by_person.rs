//! An assignment's hand-ins: all the files of each student, in a download or a folder.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::path::Path;

use board_cli::{Failure, files};
use runner::Language;
use runner::kinds::{self, FileKind};
use unicode_normalization::UnicodeNormalization;

use super::contents::{HandIn, Listing, name_of};
use super::layout::{holds_several_people, inside, is_one_work, only_top};
use super::owner::{self, Owner, Source};
use super::tree::{self, Entry, Kind};
use crate::results::{SetAside, Student};

/// The students in the folder, zip or single file at `root`. What `is_ours` is not listed.
pub fn list(root: &Path, is_ours: &dyn Fn(&Path) -> bool) -> Result<Listing, Failure> {
    let full = fs::canonicalize(root).map_err(|error| files::cannot_read(root, &error))?;
    let mut entries = tree::of_disk(root, |it| is_ours(it) || kinds::is_tool_folder(&name_of(it)))?;
    entries.retain(|entry| !entry.on_disk().is_some_and(is_ours));
    let own_name = match root.is_dir() {
        true => name_of(&full),
        false => kinds::stem(&name_of(&full)).to_owned(),
    };
    // A late student may be given as the one folder that Moodle made, or a file in it.
    let folder = if root.is_dir() { &full } else { full.parent().unwrap_or(&full) };
    if owner::moodle(&name_of(folder)).is_some() {
        for entry in &mut entries {
            entry.path = format!("{}/{}", name_of(folder), entry.path);
        }
    }

    let mut listing = Listing::default();
    if !root.is_dir() && is_a_class_s_zip(&entries[0].path) {
        entries = open(root)?;
    }
    entries
        .retain(|entry| !kinds::is_tool_folder(entry.path.split('/').next().unwrap_or_default()));
    let entries = unwrapped(entries, &own_name, &mut listing.passed_over)?;
    let owners = owners(&entries, &own_name);

    let mut by_id: BTreeMap<String, (Source, HandIn)> = BTreeMap::new();
    for (mut entry, owner) in entries.into_iter().zip(owners) {
        let Some(Owner { id, name, path, source }) = owner else {
            pass_over(entry, &mut listing.passed_over);
            continue;
        };
        let (_, hand_in) = by_id.entry(id.clone()).or_insert_with(|| {
            let is_from_moodle = source == Source::Moodle;
            let student = Student { id, name: name.clone(), is_from_moodle, ..Student::default() };
            let is_partial = !root.is_dir() && entry.on_disk().is_some() || source == Source::Key;
            (source, HandIn { is_partial, ..HandIn::new(student, Vec::new()) })
        });
        if hand_in.student.name != name {
            let Student { id, name: other, .. } = &hand_in.student;
            return Err(Failure::BadInput(format!(
                "«{name}» y «{other}» tienen el mismo id, {id}: ¿son entregas de dos tareas distintas?"
            )));
        }
        if source == (Source::Canvas { is_late: true }) {
            hand_in.student.remarks = vec!["Canvas marca la entrega como tardía".into()];
        }
        entry.path = path.nfc().collect();
        hand_in.entries.push(entry);
    }
    for (source, mut hand_in) in by_id.into_values() {
        match source {
            Source::Canvas { .. } => drop_upload_counts(&mut hand_in.entries),
            Source::Folder if holds_several_people(&paths(&hand_in.entries)) => {
                let reason =
                    "parece tener el trabajo de varios alumnos: désela a juez por separado";
                let (name, reason) = ("la carpeta".into(), reason.into());
                hand_in.student.unread.push(SetAside {
                    name,
                    reason,
                    may_hold_code: true,
                    ..SetAside::default()
                });
                hand_in.entries.clear();
            }
            _ => {}
        }
        listing.hand_ins.push(hand_in);
    }
    Ok(listing)
}

fn paths(entries: &[Entry]) -> Vec<&str> {
    entries.iter().map(|entry| &*entry.path).collect()
}

fn pass_over(entry: Entry, passed_over: &mut Vec<SetAside>) {
    if entry.kind != Kind::Folder && !matches!(kinds::kind(&entry.path), FileKind::Leftover) {
        let reason = "no dice de qué alumno es, y no es código".into();
        passed_over.push(SetAside {
            name: entry.path,
            reason,
            may_hold_code: false,
            ..SetAside::default()
        });
    }
}

/// Whether the file called `name` is a zip, and not named as one student's.
fn is_a_class_s_zip(name: &str) -> bool {
    // In `flojo07.zip` the number is a key, and in `flojo2026.zip` or `2026.zip` it is not.
    let has_a_key = owner::loose(name).is_some_and(|owner| {
        owner.source == Source::Key
            && name.contains(&owner.id)
            && owner.id.len() == 2
            && owner::names_a_problem(name)
    });
    let is_one_student_s = has_a_key || owner::moodle(name).or(owner::canvas(name)).is_some();
    matches!(kinds::kind(name), FileKind::Zip) && !is_one_student_s
}

fn open(zip: &Path) -> Result<Vec<Entry>, Failure> {
    let file = File::open(zip).map_err(|error| files::cannot_read(zip, &error))?;
    tree::of_zip(file, None)
        .map_err(|cause| Failure::BadInput(format!("«{}» {cause}", zip.display())))
}

/// `entries` out of any folders, or a zip, that only wrap the class.
fn unwrapped(
    mut entries: Vec<Entry>,
    own_name: &str,
    passed_over: &mut Vec<SetAside>,
) -> Result<Vec<Entry>, Failure> {
    loop {
        let all = paths(&entries);
        let Some(top) = only_top(&all).filter(|top| owner::moodle(top).is_none()) else { break };
        let (within, prefix) = (inside(&all, top), format!("{top}/"));
        let zip = entries.iter().find(|entry| entry.path == top && entry.kind == Kind::File);
        let zip = zip.and_then(Entry::on_disk).filter(|_| is_a_class_s_zip(top));
        let zipped =
            zip.and_then(|zip| open(zip).ok()).filter(|it| holds_several_people(&paths(it)));
        // Zipping a folder puts everything under its name, which the zip has too.
        let is_zipped_folder = top == own_name && entries[0].on_disk().is_none();
        if zipped.is_none()
            && (within.is_empty() || !(is_zipped_folder || holds_several_people(&within)))
        {
            break;
        }
        let mut kept = zipped.unwrap_or_default();
        for mut entry in entries {
            match entry.path.strip_prefix(&prefix) {
                Some(rest) => {
                    entry.path = rest.to_owned();
                    kept.push(entry);
                }
                None if format!("{}/", entry.path) == prefix => {}
                None => pass_over(entry, passed_over),
            }
        }
        entries = kept;
    }
    Ok(entries)
}

/// The owner of each of `entries`. What names nobody belongs to `own_name`.
fn owners(entries: &[Entry], own_name: &str) -> Vec<Option<Owner>> {
    let all = paths(entries);
    let has_moodle = all.iter().any(|path| owner::moodle(path).is_some());
    if !has_moodle && is_one_work(&all) {
        return all
            .iter()
            .map(|path| Some(Owner::new(own_name, own_name, path, Source::Name)))
            .collect();
    }
    // Names such as `uno_2026_1_flojo.c` only look like Canvas's if two people share the number.
    let mut canvas_names: HashMap<String, String> = HashMap::new();
    let mut canvas_owners = all.iter().filter_map(|path| owner::canvas(path));
    let is_canvas =
        canvas_owners.all(|it| *canvas_names.entry(it.id).or_insert(it.name.clone()) == it.name);
    let moodle_folders: Vec<&str> = all
        .iter()
        .filter(|path| owner::moodle(path).is_some())
        .filter_map(|path| Some(path.split_once('/')?.0))
        .collect();

    let owner_of = |entry: &Entry| {
        if let Some(owner) = owner::moodle(&entry.path) {
            return Some(owner);
        }
        let (top, rest) = entry.path.split_once('/').unwrap_or((&entry.path, ""));
        let is_in_folder = entry.kind == Kind::Folder || !rest.is_empty();
        // A class may be sorted into `flojo/` and `malas/`. Any other folder is a student's.
        let is_anybodys =
            is_in_folder && owner::is_part_of_a_work(top) && owner::names_a_problem(top);
        if entry.kind == Kind::Folder && (is_anybodys || moodle_folders.contains(&top)) {
            return None;
        }
        if is_in_folder && !is_anybodys {
            return Some(Owner::new(top, top, rest, Source::Folder));
        }
        let canvas = owner::canvas(entry.name()).filter(|_| is_canvas);
        let named =
            owner::loose(entry.name()).filter(|it| !is_in_folder || it.source == Source::Key);
        match (canvas, named) {
            (Some(owner), _) => Some(owner),
            (_, Some(owner)) if owner.source == Source::Key || is_work(entry) => {
                Some(Owner { path: entry.path.clone(), ..owner })
            }
            _ => {
                is_work(entry).then(|| Owner::new(own_name, own_name, &entry.path, Source::Folder))
            }
        }
    };
    entries.iter().map(owner_of).collect()
}

/// Whether a loose file may be a student's work, and not the teacher's notes or lists.
fn is_work(entry: &Entry) -> bool {
    match kinds::kind(&entry.path) {
        FileKind::Leftover | FileKind::Header => false,
        FileKind::Text if kinds::is_data(&entry.path) => {
            let mut start = Vec::new();
            let is_read = entry.kind == Kind::File && entry.copy(&mut start, 64 << 10).is_ok();
            is_read && Language::of_text(&files::decode(&start)).is_some()
        }
        _ => !["xlsx", "xls", "ods"].contains(&&*kinds::extension(&entry.path)),
    }
}

/// Gives back their names to files that Canvas renamed as `util-1.py` for being uploaded again.
fn drop_upload_counts(entries: &mut [Entry]) {
    let original = |path: &str| {
        let (stem, extension) = path.rsplit_once('.')?;
        let (stem, count) = stem.rsplit_once('-')?;
        count.parse::<u8>().ok().map(|_| format!("{stem}.{extension}"))
    };
    let names: Vec<String> =
        entries.iter().map(|it| original(&it.path).unwrap_or(it.path.clone())).collect();
    for (entry, name) in entries.iter_mut().zip(&names) {
        if names.iter().filter(|other| *other == name).count() == 1 {
            entry.path = name.clone();
        }
    }
}
