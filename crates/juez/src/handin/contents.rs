//! Reading one hand-in: its sources and data, through any zips, within limits.
//!
//! Every file but a tool's leftovers is either read or set aside with its reason, and one that may
//! hold code says so, which keeps its absence from being taken for a zero. Sizes are added up before
//! anything is unpacked, and no more is read than was counted, so a zip that lies gains nothing.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::sync::Mutex;

use board_cli::files::{self, SIZE_LIMIT};
use board_cli::{Failure, io_cause};
use jiff::civil::DateTime;
use runner::kinds::{self, FileKind};
use runner::{Language, Source, notebook};
use xxhash_rust::xxh3::xxh3_128;

use super::layouts;
use super::tree::{self, Entry, Kind};
use crate::results::store::COPIES;
use crate::results::{SetAside, Student, Via};

/// The limits of one hand-in: its files and their bytes once unpacked, the zips that may lie one
/// inside another, and the bytes of code and data that are kept.
const MOST_FILES: usize = 10_000;
const MOST_BYTES: u64 = 256 << 20;
const MOST_DEPTH: usize = 5;
const MOST_TEXT: usize = 4 << 20;

/// A notebook holds its pictures too.
const LARGEST_NOTEBOOK: u64 = 16 << 20;
const LARGEST_DATA: usize = 64 << 10;

/// The largest file that is copied for the teacher to look at, and how many bytes of a hand-in are.
const LARGEST_COPY: u64 = 32 << 20;
const MOST_COPIED: u64 = 128 << 20;

/// Where a hand-in's files are put while it is read.
pub struct Places<'a> {
    /// For a zip inside another, for a moment.
    pub scratch: &'a Path,
    /// The folder of results, if it is to have a copy of each file that is not read.
    pub results: Option<&'a Path>,
}

/// A class, before any hand-in is read.
#[derive(Default)]
pub struct Listing {
    pub hand_ins: Vec<Delivery>,
    pub passed_over: Vec<SetAside>,
    /// The newest date that the download's zip gives to anybody's file: it was made no earlier.
    /// Moodle's online text counts, since it carries the time of the download.
    pub newest_in_zip: Option<DateTime>,
}

/// A hand-in as it lies in a download, still unread.
#[derive(Default)]
pub struct Delivery {
    /// Who it is, with no files yet.
    pub student: Student,
    pub(super) entries: Vec<Entry>,
    /// The path of each file, from the name of what the teacher gave.
    pub origins: Vec<String>,
    /// It is one source file, to be taken as it is.
    pub(super) is_one_source: bool,
    /// It is made of loose files, so the student's program for another problem may have come before.
    pub is_partial: bool,
    /// How it came, as the names of its files show.
    pub via: Via,
}

impl Delivery {
    /// The student with the files. It fails only if a copy cannot be written.
    pub fn read(&self, places: &Places) -> Result<Student, Failure> {
        let student = self.student.clone();
        let mut unpacker =
            Unpacker { student, places, files: 0, bytes: 0, text: 0, copied: 0, failure: None };
        if self.is_one_source {
            unpacker.read_one_source(&self.entries[0]);
        } else if let Err(excess) = unpacker.read_all(&self.entries, "", 0) {
            unpacker.student.files.clear();
            unpacker.student.unread.clear();
            unpacker.set_aside("la entrega", &excess, true);
        }
        unpacker.failure.map_or(Ok(unpacker.student), Err)
    }
}

struct Unpacker<'a> {
    student: Student,
    places: &'a Places<'a>,
    files: usize,
    bytes: u64,
    text: usize,
    copied: u64,
    failure: Option<Failure>,
}

impl Unpacker<'_> {
    fn set_aside(&mut self, name: &str, reason: &str, may_hold_code: bool) {
        self.student.unread.push(SetAside::new(name, reason, may_hold_code));
    }

    fn read_one_source(&mut self, entry: &Entry) {
        let mut bytes = Vec::new();
        match entry.bytes(SIZE_LIMIT as u64) {
            Ok(all) if all.len() <= SIZE_LIMIT => bytes = all,
            Ok(_) => self.set_aside(&entry.path, "pasa del límite de 1 MiB", false),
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
            if depth > 0 && layouts::moodle(&path).is_some_and(|fit| fit.id != self.student.id) {
                return Err(
                    "parece la descarga de toda una clase: désela a juez por separado".into()
                );
            }
            let earlier = self.student.unread.len();
            match (entry.kind, kinds::kind(&entry.path)) {
                (Kind::Link, _) => self.set_aside(&path, "es un enlace simbólico", false),
                (Kind::Special, _) => self.set_aside(&path, "no es un archivo normal", false),
                (Kind::Repeated, kind) => {
                    let reason = "está dos veces en el zip, y solo se leyó el último";
                    self.student.remarks.push(format!("{path} {reason}"));
                    if !matches!(kind, FileKind::Unreadable(_, false)) && !kinds::is_data(&path) {
                        self.set_aside(&format!("el archivo {path}"), reason, true);
                    }
                }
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
                (_, kind) => self.read_text(entry, path.clone(), &kind),
            }
            if entry.kind == Kind::File
                && self.student.unread.get(earlier).is_some_and(|file| file.name == path)
            {
                (self.student.unread[earlier].size, self.student.unread[earlier].copy) =
                    (entry.size, self.copy(entry).unwrap_or_default());
            }
            if self.text > MOST_TEXT {
                return Err(format!("pasa del límite de {} MiB de código", MOST_TEXT >> 20));
            }
        }
        Ok(())
    }

    /// Copies `entry` to the results under a name that its bytes give it, and says which.
    fn copy(&mut self, entry: &Entry) -> Option<String> {
        let results = self.places.results?;
        if entry.size > LARGEST_COPY || self.copied + entry.size > MOST_COPIED {
            return None;
        }
        self.copied += entry.size;
        let bytes = entry.bytes(entry.size).ok()?;
        let own = kinds::extension(&entry.path);
        let extension = match SetAside::HARMLESS.split(' ').any(|harmless| harmless == own) {
            true => &own,
            false if bytes.contains(&0) => "bin",
            false => "txt",
        };
        let name = format!("{COPIES}/{:032x}.{extension}", xxh3_128(&bytes));
        let path = results.join(&name);
        // Two students may hand in the same file, so one writes it at a time.
        static WRITING: Mutex<()> = Mutex::new(());
        let _turn = WRITING.lock().expect("no thread panics");
        if files::stamp(&path).is_none_or(|(size, _)| size != bytes.len() as u64) {
            self.failure = self.failure.take().or(files::write(&path, &bytes).err());
        }
        Some(name)
    }

    /// A backup or a hidden source is not graded, but without its original it may be all there is.
    fn set_aside_lone_copies(&mut self, entries: &[Entry], prefix: &str) {
        let paths: HashSet<&str> = entries.iter().map(|entry| &*entry.path).collect();
        for entry in entries.iter().filter(|entry| entry.kind == Kind::File) {
            let original = kinds::original_of(&entry.path);
            let Some(original) = original.filter(|it| !paths.contains(&**it)) else { continue };
            // Tools leave hidden sources too, and those have no `main`.
            let bytes = entry.bytes(entry.size.min(SIZE_LIMIT as u64)).ok();
            if bytes.is_none_or(|it| runner::starts_a_program(&Source::decode(original, &it))) {
                let reason = "es una copia de respaldo o un archivo oculto, y falta su original";
                self.set_aside(&format!("{prefix}{}", entry.path), reason, true);
            }
        }
    }

    fn open_zip(&self, entry: &Entry) -> Result<Vec<Entry>, String> {
        let zip = entry.open(self.places.scratch).map_err(|error| cannot_read(&error))?;
        tree::of_zip(zip, Some(MOST_FILES))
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
        let bytes = match entry.bytes(entry.size) {
            Ok(bytes) if bytes.len() as u64 <= entry.size => bytes,
            Ok(_) => return self.set_aside(&path, "está dañado", true),
            Err(error) => return self.set_aside(&path, &cannot_read(&error), true),
        };
        let source = Source::decode(path.clone(), &bytes);
        let text = &source.text;
        let is_rich_text = text.starts_with("{\\rtf") || text.starts_with("%PDF");
        let is_for_reading = kinds::is_data(&path) || kinds::extension(&path) == "psc";
        let is_small_data = is_for_reading && text.len() <= LARGEST_DATA;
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
    // The zip library's own errors are in English.
    let is_said = error.kind() == io::ErrorKind::Unsupported
        && error.get_ref().is_some_and(|cause| !cause.is::<zip::result::ZipError>());
    match error.raw_os_error() {
        Some(_) => format!("no se pudo leer: {}", io_cause(error)),
        None if is_said => error.to_string(),
        None => "no se pudo descomprimir: está dañado, o tiene contraseña".into(),
    }
}
