//! A student's text file.

use board_cli::files;
use serde::{Deserialize, Serialize};

/// A text file. The parts of its path are joined by `/`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    pub path: String,
    pub text: String,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// The file at `path` that holds `bytes`. An accent in an old Windows encoding becomes a sign
    /// that is legal in a name, too.
    pub fn decode(path: String, bytes: &[u8]) -> Self {
        Self::new(path, files::decode(bytes).replace(char::REPLACEMENT_CHARACTER, "_"))
    }

    /// The same file at another `path`.
    pub fn at(&self, path: impl Into<String>) -> Self {
        Self { path: path.into(), ..self.clone() }
    }
}

/// What a program printed, for a person to read: UTF-8, and Windows-1252 where it is not that.
pub fn decode_output(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &encoding_rs::WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}
