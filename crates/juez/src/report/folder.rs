//! The output folder. Everything is written to one side first, and moved into place at the end, so
//! a run that is interrupted leaves the earlier results whole.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use board_cli::Failure;
use tempfile::TempDir;

use super::{Class, class, csv, html, student};
use crate::cases;
use crate::files::{self, cannot_write};
use crate::grade::{Grade, Settings, Work};

pub const SPREADSHEET: &str = "calificaciones.csv";
pub const REPORT: &str = "informe.html";
pub const PAGES: &str = "alumnos";

pub struct Folder {
    path: PathBuf,
    staging: TempDir,
}

impl Folder {
    /// Gets ready to write to `path`, so that a folder that cannot be written is found out early.
    pub fn stage(path: &Path) -> Result<Self, Failure> {
        let pages = path.join(PAGES);
        fs::create_dir_all(&pages).map_err(|error| cannot_write(&pages, &error))?;
        let staging = TempDir::with_prefix_in(".juez-", path);
        Ok(Self {
            path: path.into(),
            staging: staging.map_err(|error| cannot_write(path, &error))?,
        })
    }

    pub fn add_page(
        &self,
        settings: &Settings,
        cases: &cases::Set,
        grade: &Grade,
        work: &Work,
    ) -> Result<(), Failure> {
        self.write(&grade.submission.page, &student::page(settings, cases, grade, work))
    }

    /// Replaces the earlier results with those of `class`.
    pub fn publish(self, class: &Class) -> Result<(), Failure> {
        self.write(REPORT, &class::page(class))?;
        self.write(SPREADSHEET, &csv::spreadsheet(class))?;
        let pages = self.path.join(PAGES);
        let current: HashSet<&str> =
            class.grades.iter().map(|grade| &*grade.submission.page).collect();
        let moves = [(SPREADSHEET, &self.path), (REPORT, &self.path)].into_iter();
        for (name, folder) in moves.chain(current.iter().map(|&name| (name, &pages))) {
            let target = folder.join(name);
            let moved = fs::rename(self.staging.path().join(name), &target);
            moved.map_err(|error| cannot_write(&target, &error))?;
        }
        // A page left from another run could be handed back by mistake.
        for path in files::list(&pages).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if !current.contains(&*name) && is_our_page(&path) {
                fs::remove_file(&path).map_err(|error| cannot_write(&path, &error))?;
            }
        }
        Ok(())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Failure> {
        fs::write(self.staging.path().join(name), text)
            .map_err(|error| cannot_write(&self.path, &error))
    }
}

fn is_our_page(path: &Path) -> bool {
    let mut start = [0; html::START.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == html::START.as_bytes()
}
