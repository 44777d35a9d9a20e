//! How the teacher's page shows a file that is not code.
//!
//! A browser decides by a local file's extension whether to run it. So a copy is linked only when
//! its extension is known to run nothing, and an SVG is only ever drawn as a picture, which cannot.

use std::path::Path;

use board_cli::files;
use runner::Source;

use crate::results::SetAside;

const PICTURES: &str = "png jpg jpeg gif bmp webp";
const INERT: &str = "txt bin heic tif tiff mp4 mov doc docx odt rtf ppt pptx odp xls xlsx ods \
                     zip rar 7z gz tgz tar xz bz2";

/// A longer text is only linked.
const LONGEST_TEXT: usize = 64 << 10;

pub struct Attachment<'a> {
    pub file: &'a SetAside,
    pub view: View,
}

pub enum View {
    Picture,
    /// A picture that is never linked.
    Drawing,
    Pdf,
    Text(String),
    Link,
    /// It has no copy, or none that is safe to open.
    Name,
}

impl<'a> Attachment<'a> {
    /// The copy of `file`, if any, lies under `results`.
    pub fn new(file: &'a SetAside, results: &Path) -> Self {
        // The path is read from stored results, and goes into a link as it is.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "/.-_".contains(c);
        let extension = match file.copy.rsplit_once('.') {
            Some((stem, extension)) if stem.chars().all(is_plain) && !stem.contains("..") => {
                extension
            }
            _ => "",
        };
        let is_among = |list: &str| list.split(' ').any(|listed| listed == extension);
        let view = match extension {
            "svg" => View::Drawing,
            "pdf" => View::Pdf,
            "txt" => match files::read(&results.join(&file.copy)) {
                Ok(bytes) if bytes.len() <= LONGEST_TEXT => {
                    View::Text(Source::decode(String::new(), &bytes).text)
                }
                _ => View::Link,
            },
            _ if is_among(PICTURES) => View::Picture,
            _ if is_among(INERT) => View::Link,
            _ => View::Name,
        };
        Self { file, view }
    }

    /// Its address from a page of `revision/`.
    pub fn address(&self) -> String {
        format!("../{}", self.file.copy)
    }

    pub fn is_linked(&self) -> bool {
        !matches!(self.view, View::Drawing | View::Name)
    }
}

#[test]
fn only_what_runs_nothing_is_linked() {
    let is_linked = |copy: &str| {
        let file = SetAside { copy: copy.into(), ..SetAside::default() };
        Attachment::new(&file, Path::new("")).is_linked()
    };
    for copy in ["a/1.png", "a/1.pdf", "a/1.html.txt", "a/1.docx"] {
        assert!(is_linked(copy), "{copy}");
    }
    for copy in ["", "a/1", "1.svg", "1.html", "1.xhtml", "1.mht", "1.html#.png", "../1.txt"] {
        assert!(!is_linked(copy), "{copy}");
    }
}
