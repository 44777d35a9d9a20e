//! An assignment's hand-ins: all the files of each student, in a download or a folder.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use board_check::text::counted;
use board_cli::files::cannot_read;
use board_cli::{Failure, printable};
use examiners::Catalogue;
use runner::kinds::{self, FileKind};
use unicode_normalization::UnicodeNormalization;

use super::contents::{Channel, HandIn, Listing, name_of};
use super::files::{self, File};
use super::layout::{self, Doubt, Level, Reader, Reading};
use super::names::Names;
use super::owner::{self, Layout, Owner};
use super::pattern::{self, Pattern};
use super::tree::{self, Kind};
use crate::results::{SetAside, Student};

/// A student of an earlier run, or of the worksheet.
pub struct Known {
    pub id: String,
    pub name: String,
    pub paths: Vec<String>,
}

impl From<Student> for Known {
    fn from(Student { id, name, files, unread, .. }: Student) -> Self {
        let paths = files.into_iter().map(|it| it.path).chain(unread.into_iter().map(|it| it.name));
        Self { id, name, paths: paths.collect() }
    }
}

/// The students in the folder, zip or single file at `root`, and a line that says how they were
/// found. What `is_ours` is not listed.
pub fn list(
    root: &Path,
    catalogue: &Catalogue,
    pattern: Option<&Pattern>,
    stored: &[Known],
    is_ours: &dyn Fn(&Path) -> bool,
) -> Result<(Listing, String), Failure> {
    let reader = Reader { names: Names(catalogue), stored };
    let levels = open(root, &reader, pattern.is_none(), is_ours)?;
    let reading = pattern.map_or_else(|| reader.read(&levels), |it| reader.read_by(it, &levels));
    let reading = reading.map_err(|doubt| explain(&doubt, &reader, &levels))?;
    if pattern.is_none() && reader.is_a_stranger_s(&reading) {
        return Err(Failure::BadInput(format!(
            "no se sabe de quién es «{}»: dé una carpeta con el nombre de su alumno, o agregue \
             --alumno . para calificarlo con ese nombre; no se calificó nada",
            printable(&root.to_string_lossy())
        )));
    }

    let (mut listing, heading) = (Listing::default(), heading(&reading));
    for File { entry, path, .. } in reading.strays {
        if entry.kind != Kind::Folder && !matches!(kinds::kind(&path), FileKind::Leftover) {
            let reason = "no dice de qué alumno es".into();
            listing.passed_over.push(SetAside { name: path, reason, ..SetAside::default() });
        }
    }
    let saved = board_cli::files::stamp(root)
        .filter(|_| root.is_file())
        .map(|(_, time)| time.min(SystemTime::now()).max(SystemTime::UNIX_EPOCH));
    for files in reading.students.into_values() {
        let (first, file) = &files[0];
        let is_one_file = !root.is_dir() && file.entry.on_disk().is_some();
        let is_partial = is_one_file || first.layout == Layout::Keys;
        let is_downloaded = first.layout == Layout::Moodle && file.entry.on_disk().is_none();
        let downloaded = saved.filter(|_| is_downloaded);
        let mut hand_in = HandIn { is_partial, downloaded, ..hand_in(&files) };
        for (_, file) in files.iter().filter(|(_, file)| file.entry.kind != Kind::Folder) {
            listing.newest_in_zip = listing.newest_in_zip.max(file.entry.date);
            if !file.entry.path.contains("_assignsubmission_onlinetext") {
                hand_in.newest_file = hand_in.newest_file.max(file.entry.date);
            }
        }
        listing.hand_ins.push(hand_in);
    }
    Ok((listing, heading))
}

fn open(
    root: &Path,
    reader: &Reader,
    may_look_around: bool,
    is_ours: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Level>, Failure> {
    let names = &reader.names;
    let full = fs::canonicalize(root).map_err(|error| cannot_read(root, &error))?;
    let mut entries = tree::of_disk(root, |it| is_ours(it) || kinds::is_tool_folder(&name_of(it)))?;
    entries.retain(|entry| !entry.on_disk().is_some_and(is_ours));
    let name: String = name_of(&full).nfc().collect();
    // A late student may be given as the one folder that Moodle made, or as a file in their folder.
    let folder = name_of(if root.is_dir() { &full } else { full.parent().unwrap_or(&full) });
    let says_whose = owner::is_a_platform_s(&name) || names.has_plain_key(&name);
    let is_in_own_folder = may_look_around
        && root.is_file()
        && reader.is_known(&folder)
        && !says_whose
        && !reader.is_known(&names.exact(kinds::stem(&name)).join(" "));
    let is_the_folder_kept = is_in_own_folder || owner::moodle(&folder).is_some();
    let prefix = if is_the_folder_kept { folder + "/" } else { String::new() };
    let is_a_student_s = is_the_folder_kept || says_whose;
    if root.is_file() && matches!(kinds::kind(&name), FileKind::Zip) && !is_a_student_s {
        let zip = fs::File::open(root).map_err(|error| cannot_read(root, &error))?;
        entries = tree::of_zip(zip, None)
            .map_err(|cause| Failure::BadInput(format!("«{}» {cause}", root.display())))?;
    }
    for entry in &mut entries {
        entry.path = format!("{prefix}{}", entry.path).nfc().collect();
    }
    let name = if root.is_dir() { &name } else { kinds::stem(&name) };
    let mut levels = layout::levels(names, name, files::of(entries));
    // Zipping a folder puts everything under its name, which the zip has too.
    if root.is_file() && !is_a_student_s && levels.get(1).is_some_and(|it| it.name == name) {
        levels.remove(0);
    }
    Ok(levels)
}

fn hand_in(files: &[(Owner, File)]) -> HandIn {
    let Owner { id, name, layout, .. } = files[0].0.clone();
    let channel = match layout {
        Layout::Moodle => Channel::Moodle,
        Layout::Canvas => Channel::Canvas {
            newest_file: files.iter().filter_map(|(owner, _)| owner.upload).max(),
            is_late: files.iter().any(|(owner, _)| owner.is_late),
        },
        _ => Channel::Name,
    };
    let is_from_moodle = channel == Channel::Moodle;
    let student = Student { id, name, is_from_moodle, ..Student::default() };
    let mut entries = Vec::new();
    for (owner, file) in files {
        let is_free = |name: &&String| {
            let names =
                files.iter().map(|(other, _)| other.original.as_ref().unwrap_or(&other.path));
            names.filter(|other| other == name).count() == 1
        };
        let mut entry = file.entry.clone();
        entry.path = owner.original.as_ref().filter(is_free).unwrap_or(&owner.path).clone();
        entries.push(entry);
    }
    HandIn { channel, ..HandIn::new(student, entries) }
}

fn heading(reading: &Reading) -> String {
    let (layout, count) = (reading.layout(), reading.students.len());
    let how = match layout {
        Layout::Pattern => "según --alumno",
        Layout::Moodle => "de Moodle",
        Layout::Canvas => "de Canvas",
        Layout::Folders => "en una carpeta o un comprimido por alumno",
        Layout::Keys => "con la clave en el nombre",
        Layout::Names => "con el alumno en el nombre",
        Layout::OneStudent => "sin nombres de alumnos",
    };
    let mut heading = format!("Entregas {how}: {}", counted(count, "alumno", "alumnos"));
    let owners = reading.students.values().map(|files| &files[0].0);
    let is_notable = |owner: &&Owner| owner.layout != layout || count == 1;
    let notable: Vec<&String> = owners.filter(is_notable).map(|owner| &owner.name).collect();
    if !notable.is_empty() {
        let label = if count == 1 { "" } else { "de otra forma: " };
        heading += &format!(" ({label}{})", some_of(notable, 5, ", "));
    }
    heading
}

/// The lines that show a doubt, and the usual patterns that settle it, with whom each would find.
fn explain(Doubt(cause, paths): &Doubt, reader: &Reader, levels: &[Level]) -> Failure {
    let mut text = format!("{cause}:\n  {}\n", some_of(paths, 8, "\n  "));
    text += "cambie esos nombres, dé esas entregas por separado, o elija lo que corresponda:\n";
    let mut offered = Vec::new();
    for usual in pattern::USUAL {
        let pattern = Pattern::parse(usual, reader.names.0).expect("it is well formed");
        let Ok(reading) = reader.read_by(&pattern, levels) else { continue };
        let ids: Vec<String> = reading.students.into_keys().collect();
        let is_plain = ["{id}/", "{id}"].contains(&usual)
            && ids.iter().any(|id| !reader.names.exact(id).is_empty());
        let is_likely = is_plain || ids.iter().all(|id| reader.names.may_be_somebody(id));
        let is_whole = reading.strays.iter().all(|file| !file.role.is_code()) || ids.len() > 1;
        if is_likely && is_whole && !ids.is_empty() && !offered.contains(&ids) && offered.len() < 3
        {
            let count = counted(ids.len(), "alumno", "alumnos");
            text += &format!("  --alumno '{usual}' da {count}: {}\n", some_of(&ids, 4, ", "));
            offered.push(ids);
        }
    }
    for id in reader.read_by(&Pattern::Whole, levels).unwrap_or_default().students.keys() {
        text += &format!("  --alumno . si todo es de un solo alumno: {}\n", printable(id));
    }
    Failure::BadInput(text + "no se calificó nada")
}

/// The first `most` of `names`, and how many more there are.
fn some_of<'a>(names: impl IntoIterator<Item = &'a String>, most: usize, gap: &str) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(most).map(|name| printable(name)).collect();
    match names.count() {
        0 => shown.join(gap),
        more => format!("{}{gap}y {more} más", shown.join(gap)),
    }
}
