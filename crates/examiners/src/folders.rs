//! Reading a teacher's folders, in which systems and tools leave files of their own.

use std::fs;
use std::path::{Path, PathBuf};

use board_cli::{Failure, files};
use runner::kinds;
use walkdir::WalkDir;

/// The most that is copied beside a program for each run.
const MOST_FILES: usize = 1_000;
const MOST_MEBIBYTES: u64 = 64;

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    kinds::extension(&name_of(path))
}

pub fn is_litter(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    let is_listed = ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&&*name);
    name.starts_with('.') || name.ends_with('~') || is_listed
}

/// The files at any depth of `folder`, in order and without litter. It may be missing, or a file.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut paths = Vec::new();
    if !folder.exists() {
        return Ok(paths);
    }
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|it| it.depth() == 0 || !is_litter(it.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => paths.push(entry.into_path()),
            Ok(_) => {}
            // An editor's lock is a hidden link to nothing.
            Err(error) if error.path().is_some_and(is_litter) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                return Err(files::cannot_read(&path, &error.into()));
            }
        }
    }
    Ok(paths)
}

/// The parts of `path` below `folder`, joined by `/`.
pub fn path_from(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
}

/// Each of `paths` from their `folder`, with its bytes, unless they are too much to copy.
pub(crate) fn read_all(
    folder: &Path,
    paths: &[PathBuf],
) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let size: u64 = paths.iter().flat_map(fs::metadata).map(|about| about.len()).sum();
    if paths.len() > MOST_FILES || size > MOST_MEBIBYTES << 20 {
        let cause = format!("pasa del límite de {MOST_FILES} archivos y {MOST_MEBIBYTES} MiB");
        return Err(fault(folder, &cause));
    }
    let mut all = Vec::new();
    for path in paths {
        let bytes = fs::read(path).map_err(|error| files::cannot_read(path, &error))?;
        all.push((path_from(folder, path), bytes));
    }
    Ok(all)
}

pub(crate) fn fault(path: &Path, cause: &str) -> Failure {
    Failure::BadInput(format!("«{}»: {cause}", path.display()))
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_a_fault_unless_it_is_hidden() {
    let folder = tempfile::tempdir().unwrap();
    let link = |name: &str| std::os::unix::fs::symlink("nada", folder.path().join(name)).unwrap();
    link(".#mal.py");
    assert_eq!(files_under(folder.path()), Ok(Vec::new()));
    link("mal.py");
    assert!(files_under(folder.path()).is_err());
}
