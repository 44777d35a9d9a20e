//! Stored results: a JSON file for each student, which names its format.
//!
//! A field that is added must have a default, so that every file of format 1 keeps opening. Any
//! other change needs a new number, and a migration here.

use std::fs;
use std::path::{Path, PathBuf};

use board_cli::{Failure, files};
use serde::{Deserialize, Serialize};

use super::Student;

/// The subfolder of the results in which they are stored.
pub const FOLDER: &str = "datos";

const FORMAT: u32 = 1;
const ENDING: &str = ".juez.json";

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    #[serde(rename = "formato")]
    format: u32,
    student: T,
}

/// The path, from the results, of the file of the student whose page is `page`.
pub fn path(page: &str) -> PathBuf {
    Path::new(FOLDER).join(format!("{page}{ENDING}"))
}

/// The stored files in the `results` folder, each with the page that it is named after.
pub fn list(results: &Path) -> Result<Vec<(String, PathBuf)>, Failure> {
    let folder = results.join(FOLDER);
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut stored = Vec::new();
    for path in files::list(&folder).map_err(|error| files::cannot_read(&folder, &error))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(page) = name.strip_suffix(ENDING).filter(|page| !page.starts_with('.')) {
            stored.push((page.to_owned(), path));
        }
    }
    Ok(stored)
}

pub fn to_bytes(student: &Student) -> Vec<u8> {
    serde_json::to_vec(&Stored { format: FORMAT, student }).expect("plain data can be written")
}

pub fn load(path: &Path) -> Result<Student, Failure> {
    let bytes = fs::read(path).map_err(|error| files::cannot_read(path, &error))?;
    if let Ok(Stored { format: FORMAT, student }) = serde_json::from_slice(&bytes) {
        return Ok(student);
    }
    let cause = match serde_json::from_slice::<serde_json::Value>(&bytes) {
        Ok(value) if value["formato"].as_u64() > Some(FORMAT.into()) => {
            format!("tiene el formato {}, de un juez más nuevo que este", value["formato"])
        }
        _ => "está dañado; quítelo de ahí y califique otra vez a ese alumno".into(),
    };
    Err(Failure::BadInput(format!("«{}» {cause}", path.display())))
}
