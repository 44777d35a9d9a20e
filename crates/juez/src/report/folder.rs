//! The output folder. Everything is written to one side first and moved into place at the end, so
//! a run that is interrupted leaves the earlier results whole.
//!
//! Nothing in it is ever deleted, so nothing has to be known for ours or unedited: whatever a run
//! replaces is first kept in `anteriores/N/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use board_cli::Failure;
use board_cli::files::{self, cannot_write};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::names::{CLASS_PAGE, FEEDBACK, FILES, GRADES, PAGES, REPLACED, WORKSHEET};
use crate::results::store;

const STAGING: &str = ".juez-";

pub struct Folder {
    path: PathBuf,
    staging: TempDir,
}

/// Whether the file at the `relative` path of an output folder has the name of a result.
pub fn is_a_result(relative: &Path) -> bool {
    let path = relative.to_string_lossy();
    match path.split('/').collect::<Vec<_>>()[..] {
        [first, ..] if first.starts_with(STAGING) => true,
        [name] => FILES.contains(&name),
        [PAGES, name] => name.ends_with(".html"),
        [store::FOLDER, name] => name.ends_with(".json"),
        [REPLACED, _, ref rest @ ..] => is_a_result(rest.join("/").as_ref()),
        _ => false,
    }
}

impl Folder {
    /// Gets ready to write to `path`, so that a folder that cannot be written is found out early.
    pub fn stage(path: &Path) -> Result<Self, Failure> {
        let pages = path.join(PAGES);
        fs::create_dir_all(&pages).map_err(|error| cannot_write(&pages, &error))?;
        let staging = TempDir::with_prefix_in(STAGING, path);
        Ok(Self {
            path: path.into(),
            staging: staging.map_err(|error| cannot_write(path, &error))?,
        })
    }

    /// Where the new results are written.
    pub fn staging(&self) -> &Path {
        self.staging.path()
    }

    /// Moves the new results into place. Gives the folder in which earlier ones were kept, if any.
    pub fn publish(self) -> Result<Option<PathBuf>, Failure> {
        let mut new = BTreeSet::new();
        for entry in WalkDir::new(self.staging()) {
            let entry = entry.map_err(|error| cannot_write(&self.path, &error.into()))?;
            if let (true, Ok(name)) =
                (entry.file_type().is_file(), entry.path().strip_prefix(self.staging()))
            {
                new.insert(name.to_owned());
            }
        }
        let mut outdated = self.earlier_pages();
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

        for name in &new {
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

    /// The pages that the earlier report links to. Left in place, one could be handed back by mistake.
    fn earlier_pages(&self) -> BTreeSet<PathBuf> {
        let report = fs::read(self.path.join(CLASS_PAGE)).unwrap_or_default();
        let report = String::from_utf8_lossy(&report);
        let mut pages = BTreeSet::new();
        if report.contains("<!-- juez calificar -->") {
            for link in report.split(&format!("href=\"{PAGES}/")).skip(1) {
                let page = Path::new(PAGES).join(link.split('"').next().unwrap_or_default());
                pages.extend(is_a_result(&page).then_some(page));
            }
        }
        pages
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
