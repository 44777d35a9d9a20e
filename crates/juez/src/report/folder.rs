//! The output folder. Everything is written to one side first and moved into place at the end, so
//! a run that is interrupted leaves the earlier results whole.
//!
//! Nothing in it is ever deleted, so nothing has to be known for ours or unedited: whatever a run
//! replaces is first kept in `anteriores/N/`. One run at a time has the folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use board_cli::Failure;
use board_cli::files::{self, cannot_write};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::results::paths::{
    FEEDBACK, FILES, GRADEBOOK, GRADES, PAGES, PAIRS, PROGRAMS, REPLACED, REVIEWS, WORKSHEET,
};
use crate::results::store;

const STAGING: &str = ".juez-";

pub struct Folder {
    path: PathBuf,
    staging: TempDir,
    _lock: File,
}

/// Whether the file at the `relative` path of an output folder has the name of a result.
pub fn is_a_result(relative: &Path) -> bool {
    let path = relative.to_string_lossy();
    match path.split('/').collect::<Vec<_>>()[..] {
        [first, ..] if first.starts_with(STAGING) => true,
        [name] => FILES.contains(&name),
        [PAGES, name] => name.ends_with(".html"),
        [REVIEWS, name] => name.ends_with(".html"),
        [REVIEWS, "archivos", _, ..] => true,
        [store::FOLDER, name] => name.ends_with(".json"),
        [REPLACED, _, ref rest @ ..] => is_a_result(rest.join("/").as_ref()),
        _ => false,
    }
}

impl Folder {
    /// Takes the folder at `path`, unless another run has it, and clears what a killed one left.
    /// A folder that cannot be written is found out here, before anything is run.
    pub fn take(path: &Path) -> Result<Self, Failure> {
        let failed = |error| cannot_write(path, &error);
        fs::create_dir_all(path).map_err(failed)?;
        let lock = File::open(path).map_err(failed)?;
        // Some network disks have no locks, and that is no reason not to grade.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let path = path.display();
            return Err(Failure::BadInput(format!(
                "otro juez está calificando en «{path}»; repita la orden cuando termine"
            )));
        }
        for entry in files::list(path).map_err(failed)? {
            let name = entry.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(STAGING) && entry.is_dir() {
                fs::remove_dir_all(&entry).map_err(|error| cannot_write(&entry, &error))?;
            }
        }
        let pages = path.join(PAGES);
        if pages.exists() && !pages.is_dir() {
            return Err(cannot_write(&pages, &io::ErrorKind::NotADirectory.into()));
        }
        let staging = TempDir::with_prefix_in(STAGING, path).map_err(failed)?;
        Ok(Self { path: path.into(), staging, _lock: lock })
    }

    /// Where the results end up.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the new results are written.
    pub fn staging(&self) -> &Path {
        self.staging.path()
    }

    /// The tables of grades that somebody saved after the last run wrote them, just before [`PAIRS`].
    pub fn edited_tables(&self) -> Vec<&'static str> {
        const COPYING: Duration = Duration::from_secs(10);
        let saved = |name: &str| files::stamp(&self.path.join(name)).map(|(_, time)| time);
        let Some(written) = saved(PAIRS) else { return Vec::new() };
        let mut names = vec![GRADEBOOK, GRADES];
        names.retain(|name| saved(name) > Some(written + COPYING));
        names
    }

    /// Moves the new results into place. The `outdated` files go, unless they are new again.
    /// Gives the folder in which earlier ones were kept, if any.
    pub fn publish(&self, mut outdated: BTreeSet<PathBuf>) -> Result<Option<PathBuf>, Failure> {
        let mut new = BTreeSet::new();
        for entry in WalkDir::new(self.staging()) {
            let entry = entry.map_err(|error| cannot_write(&self.path, &error.into()))?;
            if let (true, Ok(name)) =
                (entry.file_type().is_file(), entry.path().strip_prefix(self.staging()))
            {
                new.insert(name.to_owned());
            }
        }
        outdated.extend(self.earlier_pages());
        outdated.retain(|name| is_a_result(name));
        if new.contains(Path::new(GRADES)) {
            // Left in place, these could be uploaded with grades that have since changed.
            outdated.extend([WORKSHEET, FEEDBACK].map(PathBuf::from));
        }
        let exists = |name: &&PathBuf| self.path.join(name).symlink_metadata().is_ok();
        let old: Vec<&PathBuf> = new.union(&outdated).filter(exists).collect();
        let is_unchanged = |name: &&PathBuf| {
            fs::read(self.path.join(name)).ok() == fs::read(self.staging().join(name)).ok()
        };
        let kept = match old.iter().all(is_unchanged) {
            true => None,
            false => Some(self.keep(&old)?),
        };

        // If a run is killed here, the ledger must not be newer than what the teacher is shown.
        let mut in_order: Vec<&PathBuf> = new.iter().collect();
        in_order.sort_by_key(|name| *name == Path::new(store::LEDGER));
        for name in in_order {
            let target = self.path.join(name);
            let moved = fs::create_dir_all(target.parent().unwrap_or(&self.path))
                .and_then(|()| fs::rename(self.staging().join(name), &target));
            moved.map_err(|error| cannot_write(&target, &error))?;
        }
        for name in old.into_iter().filter(|&name| kept.is_some() && !new.contains(name)) {
            let path = self.path.join(name);
            fs::remove_file(&path).map_err(|error| cannot_write(&path, &error))?;
        }
        Ok(kept)
    }

    /// The pages that the earlier table of programs names, which is all that a bare problem stores.
    /// Left in place, one could be handed back by mistake.
    fn earlier_pages(&self) -> Vec<PathBuf> {
        let Ok(mut table) = csv::Reader::from_path(self.path.join(PROGRAMS)) else {
            return Vec::new();
        };
        let rows = table.deserialize::<BTreeMap<String, String>>().flatten();
        rows.filter_map(|mut row| row.remove("pagina")).map(PathBuf::from).collect()
    }

    /// Gives each of the files with these `names` a second home in a new folder.
    fn keep(&self, names: &[&PathBuf]) -> Result<PathBuf, Failure> {
        let all = self.path.join(REPLACED);
        let earlier = files::list(&all).unwrap_or_default();
        let numbers =
            earlier.iter().filter_map(|path| path.file_name()?.to_str()?.parse::<u32>().ok());
        let folder = all.join(format!("{:03}", u64::from(numbers.max().unwrap_or(0)) + 1));
        for name in names {
            let (source, target) = (self.path.join(name), folder.join(name));
            let kept = fs::create_dir_all(target.parent().unwrap_or(&folder)).and_then(|()| {
                // Some disks have no links.
                fs::hard_link(&source, &target).or_else(|_| fs::copy(&source, &target).map(drop))
            });
            kept.map_err(|error| cannot_write(&target, &error))?;
        }
        Ok(folder)
    }
}
