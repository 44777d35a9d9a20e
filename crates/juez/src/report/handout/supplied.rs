//! What a statement says of the teacher's files: who calls the functions, and the data.

use std::path::Path;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use board_check::text::excerpt;
use examiners::own::SUPPLIED;
use runner::{Supplied, kinds};

use super::markdown;

/// How many characters of a file are shown.
const EXCERPT: usize = 1_500;

/// The most bytes of a file that goes inside the page.
const LARGEST_EMBEDDED: usize = 4 << 20;

#[derive(Template)]
#[template(path = "supplied.html")]
struct Part<'a> {
    /// Those that have a `principal`.
    languages: Vec<&'a str>,
    files: Vec<DataFile<'a>>,
}

struct DataFile<'a> {
    path: &'a str,
    address: String,
    text: Option<String>,
}

pub fn to_html(supplied: &Supplied, warnings: &mut Vec<String>) -> String {
    let mut files = Vec::new();
    for (path, bytes) in supplied.files.iter().filter(|(path, _)| !Supplied::is_code(path)) {
        let address = if bytes.len() <= LARGEST_EMBEDDED {
            format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
        } else {
            let place = Path::new(SUPPLIED).join(&supplied.exercise).join(path);
            warnings.push(format!("{} no cabe en el enunciado: repártalo aparte", place.display()));
            markdown::address(&place)
        };
        let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        files.push(DataFile { path, address, text: text.map(|text| excerpt(text, EXCERPT)) });
    }
    Part { languages: supplied.languages(), files }.to_string()
}
