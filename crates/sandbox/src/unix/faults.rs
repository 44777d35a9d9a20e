//! What the machine may do to a run, which must not be held against the program.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A disk with fewer free bytes may have refused a write.
const FULL: u64 = 256 << 10;

/// How often any run has seen its disk full. One run fills it, and frees it as it ends, while
/// another loses a write and never sees it so.
static SIGHTINGS: AtomicUsize = AtomicUsize::new(0);

/// The disk that holds a run's folder, since the run began.
pub struct Disk<'a> {
    folder: &'a Path,
    sightings: usize,
}

impl<'a> Disk<'a> {
    pub fn of(folder: &'a Path) -> Self {
        Self { folder, sightings: SIGHTINGS.load(Relaxed) }
    }

    /// Fails if it is full, or has been seen so.
    pub fn check(&self) -> io::Result<()> {
        // The program may have removed its own folder.
        if let Ok(disk) = rustix::fs::statvfs(self.folder) {
            let lacks_bytes =
                disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < FULL;
            let lacks_names = disk.f_files > 0 && disk.f_favail == 0;
            if lacks_bytes || lacks_names {
                SIGHTINGS.fetch_add(1, Relaxed);
            }
        }
        match SIGHTINGS.load(Relaxed) == self.sightings {
            true => Ok(()),
            false => Err(io::ErrorKind::StorageFull.into()),
        }
    }
}

/// The bytes that may still be written to the disk that holds `folder`.
pub fn free_space(folder: &Path) -> io::Result<u64> {
    let disk = rustix::fs::statvfs(folder)?;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
}
