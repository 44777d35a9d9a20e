//! A bare problem's submissions: single files such as `flojo07.c`, at any depth of a folder.

use std::collections::HashMap;
use std::path::Path;

use board_cli::Failure;
use runner::Language;

use super::contents::{Delivery, Listing, name_of};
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
                listing
                    .hand_ins
                    .push(Delivery { is_one_source: true, ..Delivery::new(student, vec![entry]) });
            }
            Err(reason) => {
                listing.passed_over.push(SetAside {
                    name: entry.path,
                    reason,
                    may_hold_code: false,
                    ..SetAside::default()
                });
            }
        }
    }
    listing.hand_ins.sort_by_key(|hand_in| (hand_in.student.id.len(), hand_in.student.id.clone()));
    name_pages(&mut listing.hand_ins);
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

fn name_pages(hand_ins: &mut [Delivery]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for Delivery { student, .. } in hand_ins.iter_mut() {
        let count = uses.entry(student.id.clone()).or_default();
        *count += 1;
        let key = if student.id.is_empty() { "sin-clave" } else { &student.id };
        student.page = if *count == 1 { key.into() } else { format!("{key}-{count}") };
    }
    for Delivery { student, .. } in hand_ins {
        if !student.id.is_empty() && uses[&student.id] > 1 {
            student.remarks.push("hay otra entrega con la misma clave".into());
        }
    }
}
