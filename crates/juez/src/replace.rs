//! Writing several files as one step: either all of them change, or none does.
//!
//! Each is first written beside its place under a hidden name, so a full disk shows before anything
//! is touched. Then the old files are renamed out of the way and the new ones into place, which is
//! undone if any step fails. Only then are the old files removed.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use board_cli::Failure;
use board_cli::files::{New, cannot_write};
use tempfile::{NamedTempFile, TempPath};

/// What a file is to hold.
pub trait Contents {
    fn write_to(&self, file: &mut fs::File) -> io::Result<()>;
}

impl Contents for Vec<u8> {
    fn write_to(&self, file: &mut fs::File) -> io::Result<()> {
        file.write_all(self)
    }
}

/// A copy of the file at that path.
impl Contents for PathBuf {
    fn write_to(&self, file: &mut fs::File) -> io::Result<()> {
        io::copy(&mut fs::File::open(self)?, file).map(drop)
    }
}

impl Contents for Box<dyn Contents> {
    fn write_to(&self, file: &mut fs::File) -> io::Result<()> {
        (**self).write_to(file)
    }
}

/// A file that is to be written, and is not held in memory meanwhile.
pub type Planned = (PathBuf, Box<dyn Contents>);

/// Writes each of `files` and the folders it needs. Unless `overwrite` is set, it writes nothing
/// if any of them exists.
pub fn write_all(files: &[New], overwrite: bool) -> Result<(), Failure> {
    replace_all(files, &[], overwrite)
}

/// [`write_all`], which also removes the `obsolete` files.
pub fn replace_all(
    files: &[(PathBuf, impl Contents)],
    obsolete: &[PathBuf],
    overwrite: bool,
) -> Result<(), Failure> {
    replace_and_then(files, obsolete, overwrite, || Ok(()))
}

/// [`replace_all`], which is also undone if `last_step` then fails.
pub fn replace_and_then<T>(
    files: &[(PathBuf, impl Contents)],
    obsolete: &[PathBuf],
    overwrite: bool,
    last_step: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    if !overwrite && let Some((path, _)) = files.iter().find(|f| f.0.symlink_metadata().is_ok()) {
        let path = path.display();
        return Err(Failure::BadInput(format!(
            "«{path}» ya existe y no se escribió nada; use --sobrescribir para reemplazarlo"
        )));
    }
    let mut change = Change::default();
    let outcome = change.make(files, obsolete, overwrite).and_then(|()| last_step());
    if outcome.is_err() {
        change.undo();
    }
    outcome
}

/// What has been done so far. Dropping it removes the files that were set aside.
#[derive(Default)]
struct Change {
    new_folders: Vec<PathBuf>,
    new_files: Vec<PathBuf>,
    /// Each old file under its hidden name, and where it was.
    set_aside: Vec<(TempPath, PathBuf)>,
}

impl Change {
    fn make(
        &mut self,
        files: &[(PathBuf, impl Contents)],
        obsolete: &[PathBuf],
        overwrite: bool,
    ) -> Result<(), Failure> {
        let mut drafts = Vec::new();
        for (path, contents) in files {
            // A link stays a link, and what it points to is replaced.
            let place = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
            if place.exists() && !place.is_file() {
                let path = path.display();
                return Err(Failure::System(format!(
                    "no se pudo escribir «{path}»: no es un archivo"
                )));
            }
            let draft = self.draft(&place, contents).map_err(|error| cannot_write(path, &error))?;
            drafts.push((draft, place));
        }
        for path in obsolete {
            self.set_aside(path).map_err(|error| cannot_write(path, &error))?;
        }
        for (draft, place) in drafts {
            self.publish(draft, &place, overwrite).map_err(|error| cannot_write(&place, &error))?;
        }
        Ok(())
    }

    /// `contents` in a hidden file beside `place`, as private as the file that is there now.
    fn draft(&mut self, place: &Path, contents: &impl Contents) -> io::Result<TempPath> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<&Path> = place.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            self.new_folders.push(folder.into());
        }
        let mut draft = hidden_beside(place)?;
        if let Ok(old) = place.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        contents.write_to(draft.as_file_mut())?;
        Ok(draft.into_temp_path())
    }

    fn publish(&mut self, draft: TempPath, place: &Path, overwrite: bool) -> io::Result<()> {
        if place.symlink_metadata().is_ok() {
            if !overwrite {
                return Err(io::ErrorKind::AlreadyExists.into());
            }
            self.set_aside(place)?;
        }
        draft.persist(place)?;
        self.new_files.push(place.into());
        Ok(())
    }

    fn set_aside(&mut self, path: &Path) -> io::Result<()> {
        let hidden = hidden_beside(path)?.into_temp_path();
        fs::rename(path, &hidden)?;
        self.set_aside.push((hidden, path.into()));
        Ok(())
    }

    /// Puts back what it can. The failure that led here is the one to report.
    fn undo(self) {
        for path in self.new_files {
            let _ = fs::remove_file(path);
        }
        for (hidden, path) in self.set_aside.into_iter().rev() {
            if let Err(refused) = hidden.persist(path) {
                let _ = refused.path.keep();
            }
        }
        for folder in self.new_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// A new file in the folder of `path`, with the permissions of any other.
fn hidden_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    tempfile::Builder::new().prefix(".juez-").make_in(folder, |name| fs::File::create_new(name))
}

#[test]
fn a_failure_halfway_through_the_renaming_is_undone() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("old"), "1").unwrap();
    fs::write(path("obsolete"), "2").unwrap();
    // Drafting the fourth makes a folder where the third has to go.
    let files = ["old", "new", "clash", "clash/file"].map(|name| (path(name), b"3".to_vec()));
    assert!(replace_all(&files, &[path("obsolete")], true).is_err());
    assert_eq!(board_cli::files::list(folder.path()).unwrap(), [path("obsolete"), path("old")]);
    assert_eq!(fs::read(path("old")).unwrap(), b"1");
}
