//! The zip that omegaUp takes.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{file, output_validator, scoring, statement};
use crate::cases;
use crate::problem::Problem;

/// Settings that come with an upload take the place of the zip's `settings.json`.
pub const ADVICE: &str =
    "En el formulario de omegaUp elija el validador personalizado, 2 s y 512 MiB de memoria.";

pub fn zip(problem: Problem, cases: &cases::Set) -> Vec<u8> {
    let example = &cases::fixed(problem)[0];
    let statement = format!(
        "{}\n# Ejemplo\n\n||input\n{}||output\n{}||end\n\n# Puntaje\n\n{}\n",
        statement(problem),
        example.input,
        example.answer(),
        scoring(problem, true),
    );
    let mut files = cases::as_files(cases, Path::new("cases"), "out");
    files.extend([
        file("statements/es.markdown", statement),
        file("validator.cpp", output_validator(problem)),
        file("settings.json", include_str!("../../assets/omegaup-settings.json")),
    ]);
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &files {
            zip.start_file_from_path(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        zip.finish()
    };
    write().expect("writing to memory cannot fail").into_inner()
}
