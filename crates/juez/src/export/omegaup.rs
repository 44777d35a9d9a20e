//! The zip that omegaUp takes.

use std::io::{Cursor, Write};
use std::path::Path;

use board_cli::Failure;
use examiners::sets;
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::order::{Exported, Order};

/// Settings that come with an upload take the place of the zip's `settings.json`.
const ADVICE: &str = "\
En el formulario de omegaUp elija el validador personalizado, y escriba:
  Tiempo límite (ms)        2000
  Límite de memoria (KiB)   524288
  Límite de salida (bytes)  1048576";

pub fn package(order: &Order) -> Result<Exported, Failure> {
    Ok(Exported {
        files: vec![(order.target.into(), Box::new(zip(order)?))],
        earlier: Vec::new(),
        advice: ADVICE,
    })
}

fn zip(order: &Order) -> Result<Vec<u8>, Failure> {
    let example = sets::example(order.cases);
    let statement = format!(
        "{}\n# Ejemplo\n\n||input\n{}||output\n{}||end\n\n# Puntaje\n\n{}\n",
        order.cases.package().statement,
        example.input(),
        example.answer(),
        order.cases.package().partial,
    );
    let mut files = sets::as_files(&order.set, Path::new("cases"), "out")?;
    let file = |path: &str, text: String| (path.into(), text.into_bytes());
    files.extend([
        file("statements/es.markdown", statement),
        file("validator.cpp", order.output_validator()),
        file("settings.json", include_str!("../../assets/omegaup-settings.json").into()),
    ]);
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &files {
            zip.start_file_from_path(
                path,
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
            )?;
            zip.write_all(bytes)?;
        }
        zip.finish()
    };
    Ok(write().expect("writing to memory cannot fail").into_inner())
}
