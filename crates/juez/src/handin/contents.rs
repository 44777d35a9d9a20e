//! Reading one hand-in: its sources and data, through any zips, within limits.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::Path;

use board_cli::files::SIZE_LIMIT;
use board_cli::io_cause;
use runner::kinds::{self, FileKind};
use runner::{Language, Source, notebook};

use super::owner;
use super::tree::{self, Entry, Kind};
use crate::results::{SetAside, Student};

/// The limits of one hand-in: its files and their bytes once unpacked, the zips that may lie one
/// inside another, and the bytes of code and data that are kept.
const MOST_FILES: usize = 10_000;
const MOST_BYTES: u64 = 256 << 20;
const MOST_DEPTH: usize = 5;
const MOST_TEXT: usize = 4 << 20;

/// A notebook holds its pictures too.
const LARGEST_NOTEBOOK: u64 = 16 << 20;
const LARGEST_DATA: usize = 64 << 10;

/// A class, before any hand-in is read.
#[derive(Default)]
pub struct Listing {
    pub hand_ins: Vec<HandIn>,
    pub passed_over: Vec<SetAside>,
}

pub struct HandIn {
    /// Who it is, with no files yet.
    pub student: Student,
    pub(super) entries: Vec<Entry>,
    /// It is one source file, to be taken as it is.
    pub(super) is_one_source: bool,
    /// It is made of loose files, so the student's program for another problem may have come before.
    pub is_partial: bool,
}

impl HandIn {
    pub(super) fn new(student: Student, entries: Vec<Entry>) -> Self {
        Self { student, entries, is_one_source: false, is_partial: false }
    }

    /// The student with the files. Zips inside are copied to `scratch` for a moment.
    pub fn read(&self, scratch: &Path) -> Student {
        let mut reader =
            Reader { student: self.student.clone(), scratch, files: 0, bytes: 0, text: 0 };
        if self.is_one_source {
            reader.read_one_source(&self.entries[0]);
        } else if let Err(excess) = reader.read_all(&self.entries, "", 0) {
            reader.student.files.clear();
            reader.student.unread.clear();
            reader.set_aside("la entrega", &excess, true);
        }
        reader.student
    }
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

struct Reader<'a> {
    student: Student,
    scratch: &'a Path,
    files: usize,
    bytes: u64,
    text: usize,
}

impl Reader<'_> {
    fn set_aside(&mut self, name: &str, reason: &str, may_hold_code: bool) {
        self.student.unread.push(SetAside {
            name: name.into(),
            reason: reason.into(),
            may_hold_code,
            ..SetAside::default()
        });
    }

    fn read_one_source(&mut self, entry: &Entry) {
        let mut bytes = Vec::new();
        match entry.copy(&mut bytes, SIZE_LIMIT as u64) {
            Ok(_) if bytes.len() > SIZE_LIMIT => {
                bytes.clear();
                self.set_aside(&entry.path, "pasa del límite de 1 MiB", false);
            }
            Ok(_) => {}
            Err(error) => self.set_aside(&entry.path, &cannot_read(&error), true),
        }
        self.student.files.push(Source::decode(entry.path.clone(), &bytes));
    }

    /// Reads `entries`, which lie under `prefix` and within `depth` zips. The error is the limit
    /// that the whole hand-in goes past.
    fn read_all(&mut self, entries: &[Entry], prefix: &str, depth: usize) -> Result<(), String> {
        let is_wanted = |entry: &&Entry| {
            entry.kind != Kind::Folder && !matches!(kinds::kind(&entry.path), FileKind::Leftover)
        };
        self.files += entries.len();
        for entry in entries.iter().filter(is_wanted) {
            if !matches!(kinds::kind(&entry.path), FileKind::Unreadable(..)) {
                self.bytes = self.bytes.saturating_add(entry.size);
            }
        }
        if self.files > MOST_FILES {
            return Err(format!("pasa del límite de {MOST_FILES} archivos"));
        }
        if self.bytes > MOST_BYTES {
            return Err(format!("pasa del límite de {} MiB, ya descomprimida", MOST_BYTES >> 20));
        }
        self.set_aside_lone_copies(entries, prefix);
        for entry in entries.iter().filter(is_wanted) {
            let path = format!("{prefix}{}", entry.path);
            if owner::moodle(&path).is_some_and(|owner| owner.id != self.student.id) && depth > 0 {
                return Err(
                    "parece la descarga de toda una clase: désela a juez por separado".into()
                );
            }
            match (entry.kind, kinds::kind(&entry.path)) {
                (Kind::Link, _) => self.set_aside(&path, "es un enlace simbólico", false),
                (Kind::Special, _) => self.set_aside(&path, "no es un archivo normal", false),
                (_, FileKind::Unreadable(reason, has_code)) => {
                    self.set_aside(&path, reason, has_code)
                }
                (_, FileKind::Zip) if depth == MOST_DEPTH => {
                    return Err(format!(
                        "pasa del límite de {MOST_DEPTH} zips, uno dentro de otro"
                    ));
                }
                (_, FileKind::Zip) => match self.open_zip(entry) {
                    Ok(inside) => self.read_all(&inside, &format!("{path}/"), depth + 1)?,
                    Err(reason) => self.set_aside(&path, &reason, true),
                },
                (_, kind) => self.read_text(entry, path, &kind),
            }
            if self.text > MOST_TEXT {
                return Err(format!("pasa del límite de {} MiB de código", MOST_TEXT >> 20));
            }
        }
        Ok(())
    }

    /// A backup or a hidden source is not graded, but without its original it may be all there is.
    fn set_aside_lone_copies(&mut self, entries: &[Entry], prefix: &str) {
        let paths: HashSet<&str> = entries.iter().map(|entry| &*entry.path).collect();
        for entry in entries.iter().filter(|entry| entry.kind == Kind::File) {
            if kinds::original_of(&entry.path).is_some_and(|original| !paths.contains(&*original)) {
                let reason = "es una copia de respaldo o un archivo oculto, y falta su original";
                self.set_aside(&format!("{prefix}{}", entry.path), reason, true);
            }
        }
    }

    fn open_zip(&self, entry: &Entry) -> Result<Vec<Entry>, String> {
        let open = || match entry.on_disk() {
            Some(path) => File::open(path),
            None => {
                let mut copy = tempfile::tempfile_in(self.scratch)?;
                entry.copy(&mut copy, entry.size)?;
                Ok(copy)
            }
        };
        tree::of_zip(open().map_err(|error| cannot_read(&error))?, Some(MOST_FILES))
    }

    fn read_text(&mut self, entry: &Entry, path: String, kind: &FileKind) {
        let is_notebook = matches!(kind, FileKind::Notebook);
        let is_named_as_code = !matches!(kind, FileKind::Text);
        let most = if is_notebook { LARGEST_NOTEBOOK } else { SIZE_LIMIT as u64 };
        if entry.size > most {
            let reason = format!("pasa del límite de {} MiB", most >> 20);
            return self.set_aside(&path, &reason, is_named_as_code);
        }
        // No more is read than was counted, whatever an archive really holds.
        let mut bytes = Vec::new();
        match entry.copy(&mut bytes, entry.size) {
            Ok(count) if count <= entry.size => {}
            Ok(_) => return self.set_aside(&path, "está dañado", true),
            Err(error) => return self.set_aside(&path, &cannot_read(&error), true),
        }
        let source = Source::decode(path.clone(), &bytes);
        let text = &source.text;
        let is_rich_text = text.starts_with("{\\rtf") || text.starts_with("%PDF");
        let is_small_data = kinds::is_data(&path) && text.len() <= LARGEST_DATA;
        let sources = if is_notebook {
            match notebook::sources(&path, text) {
                Some(sources) => sources,
                None => return self.set_aside(&path, "es un cuaderno dañado", true),
            }
        } else if is_rich_text || text.chars().take(1000).any(|c| c == '\0') {
            return self.set_aside(&path, "no es texto sin formato", is_named_as_code);
        } else if is_named_as_code || is_small_data || Language::of_text(text).is_some() {
            vec![source]
        } else {
            return self.set_aside(&path, "no es código en C, C++, Java, Python ni Rust", false);
        };
        self.text += sources.iter().map(|source| source.text.len()).sum::<usize>();
        self.student.files.extend(sources);
    }
}

fn cannot_read(error: &io::Error) -> String {
    match error.raw_os_error() {
        Some(_) => format!("no se pudo leer: {}", io_cause(error)),
        None => "no se pudo descomprimir: está dañado, o tiene contraseña".into(),
    }
}
