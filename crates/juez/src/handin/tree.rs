//! The files of a folder or of a zip, listed alike.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use board_cli::{Failure, files};
use jiff::civil::DateTime;
use runner::kinds;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::read::read_zipfile_from_stream;
use zip::{CompressionMethod, ZipArchive};

/// More files than any class hands in: the folder is the wrong one.
const MOST_FILES: usize = 100_000;

/// The compressions that archivers offer beside the usual one.
const UNSUPPORTED: [(CompressionMethod, &str); 6] = [
    (CompressionMethod::DEFLATE64, "Deflate64"),
    (CompressionMethod::BZIP2, "bzip2"),
    (CompressionMethod::LZMA, "LZMA"),
    (CompressionMethod::ZSTD, "Zstandard"),
    (CompressionMethod::XZ, "xz"),
    (CompressionMethod::PPMD, "PPMd"),
];

#[derive(Clone)]
pub struct Entry {
    /// From the top of the folder or zip, with `/` between its parts.
    pub path: String,
    pub kind: Kind,
    /// Unpacked, as its folder or archive claims.
    pub size: u64,
    /// The date that a zip gives a file. A time on this disk tells nothing, so one there has none.
    pub date: Option<DateTime>,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
    /// A device, a pipe or a socket.
    Special,
    /// A file in a zip that a later one, of the same name and other bytes, hides.
    Repeated,
}

#[derive(Clone)]
enum Origin {
    Disk(PathBuf),
    Zip(Arc<Mutex<ZipArchive<File>>>, usize),
}

impl Entry {
    pub fn name(&self) -> &str {
        kinds::name(&self.path)
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Disk(path) => Some(path),
            Origin::Zip(..) => None,
        }
    }

    /// Copies its bytes to `target`, up to one more than `most`, and says how many they were.
    pub fn copy(&self, target: &mut impl io::Write, most: u64) -> io::Result<u64> {
        match &self.origin {
            Origin::Disk(path) => io::copy(&mut File::open(path)?.take(most + 1), target),
            Origin::Zip(archive, index) => {
                let mut archive = archive.lock().expect("no thread panics");
                let method = archive.by_index_data(*index)?.compression();
                if let Some((_, name)) = UNSUPPORTED.iter().find(|(it, _)| *it == method) {
                    let cause = format!("está comprimido con {name}, que juez no lee");
                    return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
                }
                let mut file = archive.by_index(*index).map_err(io::Error::other)?.take(most + 1);
                io::copy(&mut file, target)
            }
        }
    }

    /// Its bytes, up to one more than `most`.
    pub fn bytes(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(&mut bytes, most).map(|_| bytes)
    }

    /// It, as a file. One in a zip is copied to `scratch`, where it has no name.
    pub fn open(&self, scratch: &Path) -> io::Result<File> {
        if let Some(path) = self.on_disk() {
            return File::open(path);
        }
        let mut copy = tempfile::tempfile_in(scratch)?;
        self.copy(&mut copy, self.size)?;
        Ok(copy)
    }

    /// Whether it is the mark that Windows puts on a download, which WSL shows as a file.
    pub fn is_a_download_s_mark(&self) -> bool {
        self.path.ends_with("Zone.Identifier")
    }
}

/// What is under `root`, in order of name; or `root` itself, if it is no folder. A folder for
/// which `is_closed` holds is listed, and what it holds is not.
pub fn of_disk(root: &Path, is_closed: impl Fn(&Path) -> bool) -> Result<Vec<Entry>, Failure> {
    let metadata = root.metadata().map_err(|error| files::cannot_read(root, &error))?;
    let entry = |path: &Path, base: &Path, metadata: std::fs::Metadata| {
        let kind = match metadata.file_type() {
            kind if kind.is_symlink() => Kind::Link,
            kind if kind.is_dir() => Kind::Folder,
            kind if kind.is_file() => Kind::File,
            _ => Kind::Special,
        };
        let name = path.strip_prefix(base).unwrap_or(path).to_string_lossy().into_owned();
        let origin = Origin::Disk(path.into());
        Entry { path: name, kind, size: metadata.len(), date: None, origin }
    };
    if !metadata.is_dir() {
        return Ok(vec![entry(root, root.parent().unwrap_or(root), metadata)]);
    }
    let mut entries = Vec::new();
    let mut walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    while let Some(found) = walk.next() {
        // A folder that cannot be read may hold a student's work, so nothing is graded.
        let unreadable = |error: walkdir::Error| {
            let path = error.path().unwrap_or(root).to_owned();
            files::cannot_read(&path, &error.into_io_error().unwrap_or(io::ErrorKind::Other.into()))
        };
        let found = found.map_err(unreadable)?;
        entries.push(entry(found.path(), root, found.metadata().map_err(unreadable)?));
        if found.file_type().is_dir() && is_closed(found.path()) {
            walk.skip_current_dir();
        }
        if entries.len() > MOST_FILES {
            let root = root.display();
            return Err(Failure::BadInput(format!("«{root}» tiene más de {MOST_FILES} archivos")));
        }
    }
    Ok(entries)
}

/// What is in the zip `file`, in order of name. The error says what is wrong with it.
pub fn of_zip(file: File, most_files: Option<usize>) -> Result<Vec<Entry>, String> {
    const DAMAGED: &str = "es un zip dañado o incompleto";
    let mut from_the_start = file.try_clone().map_err(|_| DAMAGED)?;
    let archive = ZipArchive::new(file).map_err(|_| DAMAGED)?;
    let most_files = most_files.unwrap_or(MOST_FILES);
    if archive.len() > most_files {
        return Err(format!("pasa del límite de {most_files} archivos"));
    }
    // Of the entries with one name, the library shows the last.
    let mut all_checksums: HashMap<Vec<u8>, Vec<u32>> = HashMap::new();
    if archive.has_duplicate_names() {
        const TWICE: &str = "es un zip con dos archivos del mismo nombre";
        from_the_start.rewind().map_err(|_| DAMAGED)?;
        while let Some(file) = read_zipfile_from_stream(&mut from_the_start).map_err(|_| TWICE)? {
            all_checksums.entry(file.name_raw().into()).or_default().push(file.crc32());
        }
    }
    let shared = Arc::new(Mutex::new(archive));
    let mut archive = shared.lock().expect("no thread panics");
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(|_| DAMAGED)?;
        // The library reads a name that is not UTF-8 in the code page of Windows's own zips.
        let name = file.name().map_err(|_| DAMAGED)?;
        let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
        let path: String = parts.collect::<Vec<_>>().join("/").nfc().collect();
        let kind = match (file.is_dir(), file.is_symlink()) {
            (true, _) => Kind::Folder,
            (_, true) => Kind::Link,
            _ => Kind::File,
        };
        let origin = Origin::Zip(Arc::clone(&shared), index);
        // An archiver that keeps no dates writes the first that the format has, in 1980.
        let date = file.last_modified().filter(|date| *date != zip::DateTime::default());
        let date = date.filter(|_| !file.is_dir()).and_then(|date| date.try_into().ok());
        let entry = Entry { path, kind, size: file.size(), date, origin };
        if entry.path.is_empty() || entry.is_a_download_s_mark() {
            continue;
        }
        let mut checksums = all_checksums.get(file.name_raw()).into_iter().flatten();
        if checksums.any(|&checksum| checksum != file.crc32()) {
            entries.push(Entry { kind: Kind::Repeated, ..entry.clone() });
        }
        entries.push(entry);
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}
