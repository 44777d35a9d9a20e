//! An assignment's hand-ins: all the files of each student, in a download or a folder.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use board_check::text::counted;
use board_cli::files::cannot_read;
use board_cli::{Failure, printable};
use examiners::Catalogue;
use examiners::folders::name_of;
use runner::kinds::{self, FileKind};
use unicode_normalization::UnicodeNormalization;

use super::contents::{Delivery, Listing};
use super::doubts::{Doubt, is_a_part};
use super::files::{self, File, Level};
use super::layouts::{self, Layout};
use super::pattern::Pattern;
use super::reading::{Owned, Reading};
use super::tree::{self, Kind};
use super::whose::Class;
pub use super::whose::Known;
use crate::results::{SetAside, Student, Via};

/// The patterns that a doubt may propose first: Blackboard's, and Brightspace's two.
const OTHER_PLATFORMS: [&str; 3] =
    ["*_{id}_attempt_*", "{id}-* - {nombre} - * - *", "{id}-* - {nombre} - */"];

/// Those that it may propose next, from the most particular to the least.
const USUAL: [&str; 14] = [
    "{id}/",
    "*/{id}/",
    "*{problema}{clave}*",
    "{id}_{problema}",
    "{id}_{problema}*",
    "{problema}_{id}",
    "{archivo} - {id}",
    "{id} - {archivo}",
    "{id}_*",
    "{id}-*",
    "*_{id}_*",
    "*_{id}",
    "{id}",
    "*/{id}",
];
const MOST_PROPOSED: usize = 3;

/// The students in the folder, zip or single file at `root`, and a line that says how they were
/// found. A `remembered` pattern is used only where it fits. What `is_ours` is not listed.
pub fn list(
    root: &Path,
    catalogue: &Catalogue,
    pattern: Option<&Pattern>,
    remembered: Option<&Pattern>,
    known: &[Known],
    is_ours: &dyn Fn(&Path) -> bool,
) -> Result<(Listing, String), Failure> {
    let class = Class::new(catalogue, known);
    let levels = open(root, &class, pattern.is_none(), is_ours)?;
    let reading = match pattern {
        Some(pattern) => class.read_by(pattern, &levels),
        None => class.read(&levels, remembered),
    };
    let reading = reading.map_err(|doubt| explain(&doubt, &class, &levels))?;

    let (mut listing, heading) = (Listing::default(), heading(&reading));
    for File { entry, path, .. } in reading.strays {
        if entry.kind != Kind::Folder && !matches!(kinds::kind(&path), FileKind::Leftover) {
            listing.passed_over.push(SetAside::new(&path, "no dice de qué alumno es", false));
        }
    }
    let all = reading.students.values().flatten();
    listing.newest_in_zip = all.filter_map(|owned| owned.file.entry.date).max();
    for files in reading.students.values() {
        let mut hand_in = hand_in(files, catalogue, listing.newest_in_zip.is_some());
        hand_in.is_partial |= !root.is_dir() && files[0].file.entry.on_disk().is_some();
        listing.hand_ins.push(hand_in);
    }
    Ok((listing, heading))
}

/// What `root` holds, and then what each wrapper in it does.
fn open(
    root: &Path,
    class: &Class,
    may_look_around: bool,
    is_ours: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Level>, Failure> {
    let full = fs::canonicalize(root).map_err(|error| cannot_read(root, &error))?;
    let mut entries = tree::of_disk(root, |it| is_ours(it) || kinds::is_tool_folder(&name_of(it)))?;
    entries.retain(|entry| !entry.on_disk().is_some_and(is_ours));
    let name: String = name_of(&full).nfc().collect();
    let stem = if root.is_dir() { &name } else { kinds::stem(&name) };

    // A late student may be given as the one folder that Moodle made, or as a file in their folder.
    let folder = name_of(if root.is_dir() { &full } else { full.parent().unwrap_or(&full) });
    let says_whose = class.layouts.says_whose(&name);
    let is_in_own_folder =
        may_look_around && root.is_file() && class.has(&folder) && !says_whose && !class.has(stem);
    let is_the_folder_kept = is_in_own_folder || layouts::moodle(&format!("{folder}/")).is_some();
    let is_a_zip = root.is_file() && matches!(kinds::kind(&name), FileKind::Zip);
    let is_opened = is_a_zip && !is_the_folder_kept && !says_whose;
    if is_opened {
        let zip = fs::File::open(root).map_err(|error| cannot_read(root, &error))?;
        entries = tree::of_zip(zip, None)
            .map_err(|cause| Failure::BadInput(format!("«{}» {cause}", root.display())))?;
    }
    for entry in &mut entries {
        entry.path = entry.path.nfc().collect();
    }
    let origin = if root.is_dir() || is_opened { format!("{name}/") } else { String::new() };
    let mut files = files::of(entries, &origin);
    if is_the_folder_kept {
        for file in &mut files {
            file.path = format!("{folder}/{}", file.path).nfc().collect();
        }
    }
    let mut levels = files::levels(stem, files, &|path| class.layouts.says_whose(path));
    // Zipping a folder puts everything under its name, which the zip has too.
    if is_opened && levels.get(1).is_some_and(|level| level.name == stem) {
        levels.remove(0);
    }
    levels[0].is_a_zip = is_opened;
    Ok(levels)
}

/// The hand-in that is made of `files`, in a download that `has_dates` or not.
fn hand_in(files: &[Owned], catalogue: &Catalogue, has_dates: bool) -> Delivery {
    let Owned { layout, fit, .. } = &files[0];
    let via = match layout {
        Layout::Moodle if has_dates => {
            let saved =
                files.iter().filter(|it| !it.file.path.contains("_assignsubmission_onlinetext"));
            Via::Zip(saved.filter_map(|owned| owned.file.entry.date).max())
        }
        Layout::Moodle => Via::Folder,
        Layout::Canvas => Via::Canvas {
            newest_file: files.iter().filter_map(|owned| owned.fit.upload).max(),
            is_late: files.iter().any(|owned| owned.fit.is_late),
        },
        _ => Via::Other,
    };
    let (id, name, is_from_moodle) = (fit.id.clone(), fit.name.clone(), *layout == Layout::Moodle);
    let student = Student { id, name, is_from_moodle, ..Student::default() };
    let is_partial = *layout == Layout::Keys;
    let mut hand_in = Delivery { student, via, is_partial, ..Delivery::default() };

    // A file gets back the name that its student gave it, unless another would have it too.
    let mut paths = Vec::from_iter(files.iter().map(|owned| owned.file.path.clone()));
    shorten(&mut paths, files.iter().map(|owned| owned.fit.own_path.clone()).collect());
    if *layout == Layout::Canvas {
        let first_uploads = paths.iter().map(|path| first_upload(path, catalogue)).collect();
        shorten(&mut paths, first_uploads);
    }
    for (Owned { file, .. }, path) in files.iter().zip(paths) {
        let mut entry = file.entry.clone();
        entry.path = path;
        hand_in.origins.extend((entry.kind != Kind::Folder).then(|| file.origin.clone()));
        hand_in.entries.push(entry);
    }
    hand_in
}

/// Replaces each of `paths` with its `shorter` form, if no other path has that one.
fn shorten(paths: &mut [String], shorter: Vec<String>) {
    let mut is_shared = HashMap::new();
    for (path, short) in paths.iter().zip(&shorter) {
        let (first, is_shared) = is_shared.entry(short).or_insert((path.clone(), false));
        *is_shared |= first != path;
    }
    for (path, short) in paths.iter_mut().zip(&shorter) {
        if !is_shared[short].1 {
            path.clone_from(short);
        }
    }
}

/// Canvas turns a `util.py` that is uploaded again into `util-1.py`. The number is the student's
/// own where it tells the exercise, as in `ej-1.py`.
fn first_upload(name: &str, catalogue: &Catalogue) -> String {
    if let Some((stem, extension)) = name.rsplit_once('.')
        && let Some((stem, count)) = stem.rsplit_once('-')
        && count.parse::<u8>().is_ok()
        && catalogue.all_named_in(stem) == catalogue.all_named_in(name)
    {
        return format!("{stem}.{extension}");
    }
    name.into()
}

fn heading(reading: &Reading) -> String {
    let (layout, count) = (reading.layout(), reading.students.len());
    let how = match layout {
        Layout::Pattern => "según --alumno",
        Layout::Moodle => "de Moodle",
        Layout::Canvas => "de Canvas",
        Layout::Bundles => "en una carpeta o un comprimido por alumno",
        Layout::Keys => "con la clave en el nombre",
        Layout::OneStudent => "sin nombres de alumnos",
    };
    let mut heading = format!("Entregas {how}: {}", counted(count, "alumno", "alumnos"));
    let firsts = reading.students.values().map(|files| &files[0]);
    let notable = firsts.filter(|first| first.layout != layout || count == 1);
    let notable = Vec::from_iter(notable.map(|first| &first.fit.name));
    if !notable.is_empty() {
        let label = if count == 1 { "" } else { "de otra forma: " };
        heading += &format!(" ({label}{})", some_of(notable, 5, ", "));
    }
    heading
}

/// The lines that show a doubt, and the patterns that would settle it, with whom each would find.
fn explain(Doubt(cause, paths): &Doubt, class: &Class, levels: &[Level]) -> Failure {
    let mut text = format!("{cause}:\n  {}\n", some_of(paths, 8, "\n  "));
    text += "cambie esos nombres, dé esas entregas por separado, o elija lo que corresponda:\n";
    for (pattern, names) in proposals(class, levels).into_iter().take(MOST_PROPOSED) {
        let count = counted(names.len(), "alumno", "alumnos");
        text += &format!("  --alumno '{pattern}' da {count}: {}\n", some_of(&names, 4, ", "));
    }
    for id in class.read_by(&Pattern::Whole, levels).unwrap_or_default().students.keys() {
        text += &format!("  --alumno . si todo es de un solo alumno: {}\n", printable(id));
    }
    Failure::BadInput(text + "no se calificó nada")
}

/// The patterns that explain `levels`, with the names that each finds, the likeliest first.
fn proposals(class: &Class, levels: &[Level]) -> Vec<(&'static str, Vec<String>)> {
    let mut proposals = Vec::new();
    for text in OTHER_PLATFORMS.into_iter().chain(USUAL) {
        let pattern = Pattern::parse(text, class.catalogue).expect("it is well formed");
        let Ok(reading) = class.read_by(&pattern, levels) else { continue };
        let firsts = reading.students.values().map(|files| &files[0].fit);
        let names = Vec::from_iter(firsts.map(|fit| fit.name.clone()));
        let has_people = names.iter().any(|name| !is_a_part(class.catalogue, name));
        if has_people && proposals.iter().all(|(_, others)| *others != names) {
            proposals.push((text, names));
        }
    }
    proposals.sort_by_key(|(text, names)| {
        let with_a_problem = names.iter().filter(|it| class.catalogue.named_in(it).is_some());
        let are_files = 2 * with_a_problem.count() > names.len();
        (!OTHER_PLATFORMS.contains(text), names.len() == 1, are_files)
    });
    proposals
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
