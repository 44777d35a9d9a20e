//! `--alumno PATRÓN`: the teacher says where names tell whose a file is, and nothing is guessed.

use std::sync::LazyLock;

use examiners::Catalogue;
use regex_lite::{Regex, escape};
use runner::kinds;
use unicode_normalization::UnicodeNormalization;

use super::names::{Names, as_key};
use super::owner::{Layout, Owner};

/// The patterns that are tried for a message of doubt, from the most particular to the least.
pub const USUAL: [&str; 14] = [
    "*_{id}_attempt_*",
    "{id}-* - {nombre} - *M - *",
    "{id}/",
    "*/{id}/",
    "{id}_{problema}*",
    "{problema}_{id}",
    "*{problema}{clave}*",
    "{id} - {archivo}",
    "{archivo} - {id}",
    "{id}_*",
    "*_{id}_*",
    "*_{id}",
    "{id}",
    "*/{id}",
];

/// The date and time that a platform puts in a file's name.
pub static STAMP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\d{4}-\d\d-\d\d.\d\d.\d\d.\d\d_?|\d{4} \d{3,4} [AP]M(?: - )?")
        .expect("it is well formed")
});

pub enum Pattern {
    /// `.`: all that is given is one student's.
    Whole,
    /// It fits one name, or a few that follow one another in a path.
    Parts { regex: Regex, count: usize, ends_in_folder: bool },
}

impl Pattern {
    /// The error says what is wrong with `text`.
    pub fn parse(text: &str, catalogue: &Catalogue) -> Result<Self, String> {
        if text == "." {
            return Ok(Self::Whole);
        }
        let text: String = text.nfc().collect();
        let names = Names(catalogue);
        let problems: Vec<String> = names.problem_words().into_iter().map(escape).collect();
        let problem = format!("(?:{})", problems.join("|"));
        let fields = [
            ("*", "[^/]*?"),
            ("{id}", "(?<id>[^/]+?)"),
            ("{clave}", r"(?<key>\d+)"),
            ("{nombre}", "(?<name>[^/]+?)"),
            ("{archivo}", "(?<file>[^/]+?)"),
            ("{problema}", &problem),
        ];
        if text.matches("{id}").count() + text.matches("{clave}").count() != 1 {
            return Err("--alumno necesita {id} o {clave} una vez, como en '{id}_*'".into());
        }
        let parts = text.trim_matches('/');
        let (mut regex, mut rest) = (String::new(), parts);
        while let Some(next) = rest.chars().next() {
            let (length, meaning) = match fields.iter().find(|(it, _)| rest.starts_with(it)) {
                Some((field, meaning)) => (field.len(), meaning.to_string()),
                None if next == '{' => {
                    let known = "{id}, {clave}, {nombre}, {archivo} y {problema}";
                    return Err(format!("entre llaves, --alumno solo admite {known}"));
                }
                None => (next.len_utf8(), escape(&next.to_string())),
            };
            regex += &meaning;
            rest = &rest[length..];
        }
        let regex = Regex::new(&format!("(?i)^{regex}$"))
            .map_err(|_| "--alumno repite {nombre} o {archivo}, o es demasiado largo")?;
        let (count, ends_in_folder) = (parts.split('/').count(), text.ends_with('/'));
        Ok(Self::Parts { regex, count, ends_in_folder })
    }

    /// The owner that the outermost names in `path` that fit give. A file's extension may be left out.
    pub fn owner(&self, path: &str) -> Option<Owner> {
        let Self::Parts { regex, count, ends_in_folder } = self else { return None };
        let parts: Vec<&str> = path.split('/').collect();
        for end in *count..=parts.len() - usize::from(*ends_in_folder) {
            let (whole, is_file) = (parts[end - count..end].join("/"), end == parts.len());
            let name = parts[end - 1];
            let extension = if is_file { &name[kinds::stem(name).len()..] } else { "" };
            let bare = regex.captures(&whole[..whole.len() - extension.len()]);
            let extension = if bare.is_some() { extension } else { "" };
            let Some(found) = bare.or_else(|| regex.captures(&whole)) else { continue };
            let field = |name: &str| found.name(name).map(|field| field.as_str().trim());
            let id = field("id").map(String::from).or(field("key").map(as_key))?;
            if id.is_empty() {
                continue;
            }
            let within = if end == 1 && !is_file { &path[name.len() + 1..] } else { path };
            let after_stamp = STAMP.find(name).map(|stamp| name[stamp.end()..].to_owned());
            let original = field("file").map(|file| format!("{file}{extension}")).or(after_stamp);
            let folder = &path[..path.len() - kinds::name(path).len()];
            let original = original.filter(|it| is_file && !it.is_empty() && !it.starts_with('.'));
            let owner = Owner::new(Layout::Pattern, &id, field("name").unwrap_or(&id), within);
            return Some(Owner { original: original.map(|it| format!("{folder}{it}")), ..owner });
        }
        None
    }
}
