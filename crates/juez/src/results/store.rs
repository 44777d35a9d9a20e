//! Stored results: a JSON file for each student and one for the class, which name their format.
//!
//! A field that is added must have a default, so that every stored file keeps opening. Any
//! other change needs a new number, and a step in [`crate::record::migration`].

use std::fs;
use std::path::{Path, PathBuf};

use board_cli::{Failure, files};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{History, Ledger, Student};

/// The subfolder of the results in which they are stored.
pub const FOLDER: &str = "datos";

/// The subfolder that has a copy of each file that was handed in and not read.
pub const COPIES: &str = "revision/archivos";

/// The subfolder that has what later runs replaced.
pub const REPLACED: &str = "anteriores";

pub const FORMAT: u32 = 2;
const ENDING: &str = ".juez.json";
const STUDENT_REMEDY: &str = "quítelo de ahí y califique otra vez a ese alumno";

/// The path, from the results, of the file of the [`Ledger`].
pub const LEDGER: &str = "datos/registro.json";

#[derive(Serialize, Deserialize)]
struct StudentFile<S, H> {
    #[serde(rename = "formato")]
    format: u32,
    student: S,
    #[serde(default)]
    history: H,
}

#[derive(Serialize, Deserialize)]
struct LedgerFile<L> {
    #[serde(rename = "formato")]
    format: u32,
    ledger: L,
}

#[derive(Deserialize)]
struct AnyFile {
    #[serde(rename = "formato")]
    format: u32,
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

pub fn to_bytes(student: &Student, history: &History) -> Vec<u8> {
    let file = StudentFile { format: FORMAT, student, history };
    serde_json::to_vec(&file).expect("plain data can be written")
}

pub fn load(path: &Path) -> Result<Student, Failure> {
    Ok(read::<StudentFile<Student, IgnoredAny>>(path, STUDENT_REMEDY)?.student)
}

/// Also gives the file's format, which says how its history is to be read.
pub fn load_with<H: DeserializeOwned + Default>(path: &Path) -> Result<(Student, H, u32), Failure> {
    let file: StudentFile<Student, H> = read(path, STUDENT_REMEDY)?;
    Ok((file.student, file.history, file.format))
}

pub fn ledger_to_bytes(ledger: &Ledger) -> Vec<u8> {
    serde_json::to_vec(&LedgerFile { format: FORMAT, ledger }).expect("plain data can be written")
}

/// The ledger in the file at `path`, if there is one.
pub fn load_ledger<L: DeserializeOwned>(path: &Path) -> Result<Option<L>, Failure> {
    if !path.exists() {
        return Ok(None);
    }
    let remedy = "si lo quita, lo calificado a mano valdrá para las entregas actuales";
    Ok(Some(read::<LedgerFile<L>>(path, remedy)?.ledger))
}

fn read<T: DeserializeOwned>(path: &Path, remedy: &str) -> Result<T, Failure> {
    let bytes = fs::read(path).map_err(|error| files::cannot_read(path, &error))?;
    let cause = match (serde_json::from_slice(&bytes), serde_json::from_slice(&bytes)) {
        (Ok(AnyFile { format: 1..=FORMAT }), Ok(file)) => return Ok(file),
        (Ok(AnyFile { format }), _) if format > FORMAT => {
            format!("tiene el formato {format}, de un juez más nuevo que este")
        }
        _ => format!("está dañado; {remedy}"),
    };
    Err(Failure::BadInput(format!("«{}» {cause}", path.display())))
}
