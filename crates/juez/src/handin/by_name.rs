//! A bare problem's submissions: single files such as `flojo07.c`, at any depth of a folder.

use std::path::Path;

use board_cli::Failure;
use examiners::folders::name_of;
use runner::Language;

use super::contents::{Delivery, Listing};
use super::key::key;
use super::tree::{self, Entry, Kind};
use crate::results::{SetAside, Student};

/// The submissions for `problem` under `root`, in order of key. What `is_ours` is not listed.
pub fn list(
    root: &Path,
    problem: &str,
    is_ours: &dyn Fn(&Path) -> bool,
) -> Result<Listing, Failure> {
    // What the user names is taken as it is.
    let is_named = !root.is_dir();
    let mut listing = Listing::default();
    for entry in tree::of_disk(root, |folder| is_ours(folder) || name_of(folder).starts_with('.'))?
    {
        let is_hidden = !is_named && entry.name().starts_with('.');
        if (!is_named && entry.on_disk().is_some_and(is_ours))
            || (entry.kind == Kind::Folder && !is_hidden)
        {
            continue;
        }
        let identified = if is_hidden {
            Err("está oculto".into())
        } else {
            identify(problem, &entry, is_named)
        };
        match identified {
            Ok(id) => {
                let student = Student { id, name: entry.path.clone(), ..Student::default() };
                let (entries, usual) = (vec![entry], Delivery::default());
                listing.hand_ins.push(Delivery { student, entries, is_one_source: true, ..usual });
            }
            Err(reason) => listing.passed_over.push(SetAside::new(&entry.path, &reason, false)),
        }
    }
    listing.hand_ins.sort_by_key(|hand_in| (hand_in.student.id.len(), hand_in.student.id.clone()));
    for twins in listing.hand_ins.chunk_by_mut(|a, b| a.student.id == b.student.id) {
        name_pages(twins);
    }
    Ok(listing)
}

/// The key of the submission in `entry`, or why it is none.
fn identify(problem: &str, entry: &Entry, is_named: bool) -> Result<String, String> {
    match entry.kind {
        Kind::File => {}
        Kind::Link => return Err("es un enlace simbólico".into()),
        _ => return Err("no es un archivo normal".into()),
    }
    let name = entry.name().to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    Language::of(extension).ok_or(match extension {
        "zip" | "rar" | "7z" | "gz" | "tgz" | "tar" => "está comprimido; descomprímalo y repita",
        "h" | "hpp" => "es una cabecera; cada entrega debe ser un solo archivo",
        _ => "no es código en C, C++, Java, Python ni Rust",
    })?;
    match key(problem, stem) {
        Some(key) => Ok(key),
        None if is_named => Ok(String::new()),
        None => Err(format!("su nombre no es como {problem}07.{extension}")),
    }
}

/// Gives a page to each of these `twins`, which have one key, or none.
fn name_pages(twins: &mut [Delivery]) {
    let is_shared = twins.len() > 1;
    for (count, Delivery { student, .. }) in (1..).zip(twins) {
        let key = if student.id.is_empty() { "sin-clave" } else { &student.id };
        student.page = if count == 1 { key.into() } else { format!("{key}-{count}") };
        if is_shared && !student.id.is_empty() {
            student.remarks.push("hay otra entrega con la misma clave".into());
        }
    }
}
