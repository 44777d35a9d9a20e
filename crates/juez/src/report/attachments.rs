//! How the teacher's page shows a file that is not code, and gives it under its own name.
//!
//! A browser decides by a local file's extension, or by its bytes, whether to run it. So a file on
//! the disk is linked only when its extension is known to run nothing. Any other goes inside its
//! link, as bytes that can only be saved. An SVG is only ever drawn as a picture, which runs nothing.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use runner::{Source, kinds};

use super::handout::markdown;
use crate::results::SetAside;

const PICTURES: &str = "png jpg jpeg gif bmp webp svg";

/// A longer text is only linked.
const LONGEST_TEXT: usize = 64 << 10;

/// How many bytes of files go inside one page. The rest are linked under a harmless extension.
const MOST_EMBEDDED: u64 = 8 << 20;

/// The characters of a name that are kept, so that it fits any disk.
const LONGEST_NAME: usize = 60;

pub struct Attachment<'a> {
    pub file: &'a SetAside,
    pub view: View,
    pub link: Link,
}

pub enum View {
    Picture,
    Pdf,
    Text(String),
    Nothing,
}

pub enum Link {
    /// The address of a copy that runs nothing.
    Opens(String),
    /// An address that holds the bytes.
    Saves(String),
    /// It has no copy, or none that is safe to give.
    Missing,
}

/// Those of `files`, whose copies lie under `results`.
pub fn attachments<'a>(files: &'a [SetAside], results: &Path) -> Vec<Attachment<'a>> {
    let mut room = MOST_EMBEDDED;
    files.iter().map(|file| Attachment::new(file, results, &mut room)).collect()
}

impl<'a> Attachment<'a> {
    fn new(file: &'a SetAside, results: &Path, room: &mut u64) -> Self {
        // The path is read from stored results, and goes into a link as it is.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "/.-_".contains(c);
        let is_inside = |stem: &str| !stem.starts_with('/') && !stem.contains("..");
        let parts = file.copy.rsplit_once('.');
        let Some((stem, extension)) =
            parts.filter(|(stem, _)| file.copy.chars().all(is_plain) && is_inside(stem))
        else {
            return Self { file, view: View::Nothing, link: Link::Missing };
        };
        let is_among = |list: &str| list.split(' ').any(|listed| listed == extension);
        let read = || fs::read(results.join(&file.copy)).ok();
        let view = match extension {
            _ if is_among(PICTURES) => View::Picture,
            "pdf" => View::Pdf,
            "txt" => match read().filter(|bytes| bytes.len() <= LONGEST_TEXT) {
                Some(bytes) => View::Text(Source::decode(String::new(), &bytes).text),
                None => View::Nothing,
            },
            _ => View::Nothing,
        };

        let runs_nothing =
            is_among("txt bin") || (is_among(SetAside::HARMLESS) && extension != "svg");
        let opens_as_it_is = runs_nothing && extension == kinds::extension(&file.name);
        let fits = !opens_as_it_is && file.size <= *room;
        let link = if let Some(bytes) = fits.then(read).flatten() {
            *room -= file.size;
            let encoded = BASE64_STANDARD.encode(bytes);
            Link::Saves(format!("data:application/octet-stream;base64,{encoded}"))
        } else {
            let harmless = if runs_nothing { extension } else { "bin" };
            let named = format!("{stem}/{}", name_on_disk(&file.name, harmless));
            match give_second_name(&results.join(&file.copy), &results.join(&named)) {
                Ok(()) => Link::Opens(format!("../{}", markdown::address(named.as_ref()))),
                Err(_) => Link::Missing,
            }
        };
        Self { file, view, link }
    }

    /// The address of its copy, from a page of `revision/`.
    pub fn address(&self) -> String {
        format!("../{}", self.file.copy)
    }

    pub fn own_name(&self) -> &str {
        kinds::name(&self.file.name)
    }
}

/// The last part of `path`, as any disk takes it, and ending in `extension`.
fn name_on_disk(path: &str, extension: &str) -> String {
    let name = kinds::name(path);
    let stem = if kinds::extension(name) == extension { kinds::stem(name) } else { name };
    let is_safe = |c: char| c.is_alphanumeric() || " .,()-_".contains(c);
    let safe = stem.chars().map(|c| if is_safe(c) { c } else { '_' }).take(LONGEST_NAME);
    format!("{}.{extension}", String::from_iter(safe))
}

fn give_second_name(copy: &Path, named: &Path) -> std::io::Result<()> {
    let size = copy.metadata()?.len();
    if named.metadata().is_ok_and(|it| it.len() == size) {
        return Ok(());
    }
    fs::create_dir_all(named.parent().unwrap_or(named))?;
    match fs::hard_link(copy, named) {
        // Another page, of a partner, has just made it.
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => Ok(()),
        // Some disks have no links.
        Err(_) => fs::copy(copy, named).map(drop),
        Ok(()) => Ok(()),
    }
}

#[test]
fn only_what_runs_nothing_is_opened_and_all_else_is_saved() {
    let results = tempfile::tempdir().unwrap();
    for copy in ["1.png", "1.docx", "1.svg", "1.bin", "1.txt", "1.html"] {
        fs::write(results.path().join(copy), "abc").unwrap();
    }
    let link = |name: &str, copy: &str, size: u64| {
        let file = SetAside { name: name.into(), copy: copy.into(), size, ..SetAside::default() };
        match attachments(&[file], results.path()).remove(0).link {
            Link::Opens(address) => address,
            Link::Saves(address) => address.replace("data:application/octet-stream;base64,", ""),
            Link::Missing => "none".into(),
        }
    };
    assert_eq!(link("a.zip/mi foto.PNG", "1.png", 3), "../1/mi%20foto.png");
    assert_eq!(link("a?b#.docx", "1.docx", 3), "../1/a_b_.docx");
    for (name, copy) in [("a.svg", "1.svg"), ("a.rap", "1.bin"), ("a.html", "1.txt")] {
        assert_eq!(link(name, copy, 3), "YWJj");
    }
    assert_eq!(link("a.svg", "1.svg", MOST_EMBEDDED + 1), "../1/a.svg.bin");
    assert_eq!(link("a.html", "1.html", MOST_EMBEDDED + 1), "../1/a.html.bin");
    for copy in ["", "1", "2.png", "1.html#.png", "../1.txt", "/1.txt"] {
        assert_eq!(link("a.png", copy, 3), "none", "{copy}");
    }
}
