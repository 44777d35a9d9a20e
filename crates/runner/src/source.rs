//! A student's text file.
//!
//! Editors on Windows still save in Windows-1252, which has a character for every byte. So a file
//! that is not UTF-8 is read as that: its accents show, and its bytes can be had again.

use std::path::Path;
use std::{fs, io};

use encoding_rs::{UTF_8, WINDOWS_1252};
use serde::{Deserialize, Serialize};

/// A text file. The parts of its path are joined by `/`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    pub path: String,
    pub text: String,
    #[serde(default)]
    pub is_windows_1252: bool,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), is_windows_1252: false }
    }

    /// The file at `path` that holds `bytes`. A byte order mark is believed, and dropped.
    pub fn decode(path: String, bytes: &[u8]) -> Self {
        let likeliest = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let (text, encoding, _) = likeliest.decode(bytes);
        Self { path, text: text.into(), is_windows_1252: encoding == WINDOWS_1252 }
    }

    /// Its text as it was saved.
    pub fn bytes(&self) -> Vec<u8> {
        let encoding = if self.is_windows_1252 { WINDOWS_1252 } else { UTF_8 };
        encoding.encode(&self.text).0.into()
    }

    pub(crate) fn in_utf_8(&self) -> Self {
        Self::new(&self.path, &self.text)
    }

    /// The same file at another `path`.
    pub fn at(&self, path: impl Into<String>) -> Self {
        Self { path: path.into(), ..self.clone() }
    }
}

pub(crate) fn write_files(folder: &Path, files: &[Source]) -> io::Result<()> {
    files.iter().try_for_each(|file| write_file(&folder.join(&file.path), &file.bytes()))
}

pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// What a program printed, for a person to read: UTF-8, and Windows-1252 where it is not that.
pub fn decode_output(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_shows_its_accents_and_gives_back_its_bytes() {
        let every_byte: Vec<u8> = (0..=255).collect();
        for bytes in [&every_byte[..], b"a\xf1o", "año".as_bytes()] {
            assert_eq!(Source::decode(String::new(), bytes).bytes(), bytes);
        }
        for bytes in [&b"a\xf1o"[..], "año".as_bytes(), b"\xff\xfea\0\xf1\0o\0"] {
            assert_eq!(Source::decode(String::new(), bytes).text, "año");
        }
        assert_eq!(decode_output(b"\xbfSoluci\xf3n? \xe2\x94\x82"), "¿Solución? │");
    }

    #[test]
    fn one_that_was_stored_with_no_encoding_opens() {
        let stored: Source = serde_json::from_str(r#"{"path":"a.c","text":"ñ"}"#).unwrap();
        assert_eq!(stored, Source::new("a.c", "ñ"));
    }
}
