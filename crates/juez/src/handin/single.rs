//! One program by itself, as `juez buscar` is given it.

use std::path::Path;

use board_cli::Failure;
use examiners::Catalogue;
use examiners::folders::name_of;
use runner::kinds::{self, FileKind};
use runner::{Code, Source, Strictness};

use super::contents::{Delivery, Places};
use super::tree::{self, Entry, Kind};
use crate::results::Student;

/// How many of the files beside a source are looked at, and how large they may be.
const MOST_BESIDE: usize = 100;
const LARGEST_BESIDE: u64 = 32 << 10;

/// The file, the folder or the zip at `path`, read as one student's hand-in.
pub fn read_path(path: &Path, scratch: &Path) -> Result<Student, Failure> {
    let entries = tree::of_disk(path, |folder| kinds::is_tool_folder(&name_of(folder)))?;
    Delivery { entries, ..Delivery::default() }.read(&Places { scratch, results: None })
}

/// The program whose main file is at `path`, with what it needs from its folder. Or, in a folder
/// or a zip, the one program for `problem`.
pub fn one_program(path: &Path, problem: &str, scratch: &Path) -> Result<Code, Failure> {
    let name = name_of(path);
    let mut entries = tree::of_disk(path, |folder| kinds::is_tool_folder(&name_of(folder)))?;
    let is_source = path.is_file() && !matches!(kinds::kind(&name), FileKind::Zip);
    if is_source {
        let may_be_needed = |entry: &Entry| {
            let is_code = matches!(kinds::kind(&entry.path), FileKind::Source | FileKind::Header);
            let is_small = entry.kind == Kind::File && entry.size <= LARGEST_BESIDE;
            (is_code || kinds::is_data(&entry.path)) && is_small && entry.path != name
        };
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let beside = tree::of_disk(&folder, |_| true).unwrap_or_default();
        entries.extend(beside.into_iter().filter(may_be_needed).take(MOST_BESIDE));
    }
    let student =
        Delivery { entries, ..Delivery::default() }.read(&Places { scratch, results: None })?;
    let catalogue = Catalogue::built_in();
    let programs = |files: &[Source]| {
        runner::programs(files, Strictness::Lenient, &|it| catalogue.named_in(it).is_some())
    };
    let mut candidates = programs(&student.files);
    if is_source {
        let is_it = |candidate: &Code| candidate.files[0].starts_with(&name);
        if !candidates.iter().any(is_it) {
            // With no `main` of its own, it is taken as a program only where there is no other.
            let mut files = student.files.clone();
            files.retain(|file| candidates.iter().all(|other| other.files[0] != file.path));
            candidates = programs(&files);
        }
        candidates.retain(is_it);
        candidates.truncate(1);
    } else if candidates.len() > 1 {
        candidates.retain(|candidate| catalogue.named_by(candidate) == Some(problem));
    }
    if candidates.len() == 1 {
        return Ok(candidates.remove(0));
    }
    let cause = match student.unread.iter().find(|file| !is_source || file.name == name) {
        Some(file) if candidates.is_empty() => file.reason.clone(),
        _ if is_source => "no es código en C, C++, Java, Python ni Rust".into(),
        _ => format!("no tiene un único programa de {problem}; indique su archivo"),
    };
    Err(Failure::BadInput(format!("«{}» {cause}", path.display())))
}
