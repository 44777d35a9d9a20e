//! Reading the files of `incluir/NAME/`.
//!
//! A text file is given to programs in UTF-8 with line feeds, however the teacher saved it: on
//! Windows, where it may have been written, a program never sees a carriage return either. Any
//! other file keeps its bytes.

use std::collections::BTreeMap;
use std::path::Path;

use board_cli::Failure;
use runner::{Source, Supplied, kinds};

use super::settings::Settings;
use crate::NamedCase;
use crate::folders::{fault, files_under, read_all};

pub const FOLDER: &str = "incluir";

/// How many characters of an input are searched for calls.
const LONGEST_CALL: usize = 1_000;

/// The files for the exercise with these `settings` and `cases`, of the assignment in `home`.
pub fn load(settings: &Settings, home: &Path, cases: &[NamedCase]) -> Result<Supplied, Failure> {
    let folder = home.join(FOLDER).join(&settings.name);
    if folder.is_file() {
        return Err(fault(&folder, "debe ser una carpeta"));
    }
    let mut found = BTreeMap::new();
    for (name, bytes) in read_all(&folder, &files_under(&folder)?)? {
        found.insert(name.clone(), plain(name, bytes));
    }
    for Source { path, text, .. } in &settings.written.supplied {
        if found.insert(path.clone(), text.clone().into()).is_some() {
            return Err(fault(&folder.join(path), "está también en tarea.toml; deje solo uno"));
        }
    }
    let inputs = cases.iter().map(|case| case.input.excerpt(LONGEST_CALL));
    Ok(Supplied::new(&settings.name, found.into_iter().collect(), inputs))
}

pub fn plain(path: String, bytes: Vec<u8>) -> Vec<u8> {
    // A `.dat` is as often records as lines.
    let is_named_as_text =
        Supplied::is_code(&path) || (kinds::is_data(&path) && kinds::extension(&path) != "dat");
    let Source { text, is_windows_1252, .. } = Source::decode(path, &bytes);
    let is_binary = text.contains(|c: char| c.is_control() && !c.is_whitespace());
    if is_binary || (is_windows_1252 && !is_named_as_text) {
        return bytes;
    }
    text.replace("\r\n", "\n").replace('\r', "\n").into()
}

#[test]
fn text_is_made_plain_and_anything_else_keeps_its_bytes() {
    for saved in [&b"a\xf1o\r\n"[..], b"\xef\xbb\xbfa\xc3\xb1o\r", b"\xff\xfea\0\xf1\0o\0\n\0"] {
        assert_eq!(plain("datos.txt".into(), saved.into()), "año\n".as_bytes());
    }
    for records in [&b"\r\n\0\0"[..], b"\xf1\r\n"] {
        assert_eq!(plain("datos.dat".into(), records.into()), records);
    }
}
