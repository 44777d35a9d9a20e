//! Reading and writing files, with failures that name the file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Failure, io_cause};

/// The most bytes of an input, an answer or a source file. The largest board takes under 2,000.
pub const SIZE_LIMIT: usize = 1 << 20;

/// A file that is to be written: its path and its bytes.
pub type New = (PathBuf, Vec<u8>);

/// The bytes of `source`, up to one more than [`SIZE_LIMIT`], so that an excess shows.
pub fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// [`read_bounded`] on the file at `path`.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    File::open(path).and_then(read_bounded).map_err(|error| cannot_read(path, &error))
}

/// `bytes` as text: UTF-8, or what a byte order mark says. Anything else reads as U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The paths in `folder`, sorted by name.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The failure to read `path`, which is the input's fault.
pub fn cannot_read(path: &Path, error: &io::Error) -> Failure {
    Failure::BadInput(format!("no se pudo leer «{}»: {}", path.display(), io_cause(error)))
}

/// The failure to write `path`, which is the machine's fault.
pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::System(format!("no se pudo escribir «{}»: {}", path.display(), io_cause(error)))
}

/// The size and the time of the file at `path`, which change when it is replaced.
pub fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Writes the file at `path`, and the folders it needs.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, bytes));
    written.map_err(|error| cannot_write(path, &error))
}
