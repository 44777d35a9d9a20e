//! `moodle.zip`: the students' pages, as Moodle takes feedback files.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use board_cli::{Failure, files};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::results::Class;
use crate::results::paths::{self, FEEDBACK};

/// Packs, in `folder`, the pages under it of the students whom Moodle knows, if there are any.
pub fn write(class: &Class, folder: &Path) -> Result<(), Failure> {
    if class.grades.iter().all(|grade| grade.moodle_id.is_none()) {
        return Ok(());
    }
    let target = folder.join(FEEDBACK);
    pack(class, folder, &target).map_err(|error| files::cannot_write(&target, &error))
}

fn pack(class: &Class, folder: &Path, target: &Path) -> io::Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(File::create(target)?));
    let options = SimpleFileOptions::default().compression_level(Some(2));
    for grade in &class.grades {
        let Some(id) = &grade.moodle_id else { continue };
        // Moodle splits the name at each `_`, and skips one that begins with `.` or `~`.
        let name = grade.name.replace(|c: char| c.is_control() || "_/\\".contains(c), " ");
        let name = name.trim_start_matches(['.', '~']);
        let entry = format!("{name}_{id}_assignsubmission_file_/calificacion.html");
        zip.start_file(entry, options)?;
        io::copy(&mut File::open(folder.join(paths::page(&grade.page)))?, &mut zip)?;
    }
    zip.finish()?.flush()
}
