//! The one matcher of names. The layouts that `juez` knows are written in its patterns, and so is
//! the teacher's `--alumno`.
//!
//! A pattern describes the name of a file or a folder, or a few that follow one another in a path.
//! One that ends in `/` fits only a folder. Case does not count, and an extension may be left out.

use std::sync::LazyLock;

use examiners::Catalogue;
use regex_lite::{Captures, Regex, escape};
use runner::kinds;
use unicode_normalization::UnicodeNormalization;

/// A field of a pattern, and the regular expression that it stands for.
pub type Field<'a> = (&'a str, &'a str);

const FIELDS: [Field; 5] = [
    ("*", "[^/]*?"),
    ("{id}", "(?<id>[^/]+?)"),
    ("{clave}", r"(?<key>\d+)"),
    ("{nombre}", "(?<name>[^/]+?)"),
    ("{archivo}", "(?<file>[^/]+?)"),
];

/// The date and time that a platform puts before a file's own name.
static STAMP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\d{4}-\d\d-\d\d.\d\d.\d\d.\d\d_?|\d{4} \d{3,4} [AP]M(?: - )?")
        .expect("it is well formed")
});

/// What `--alumno` says.
pub enum Pattern {
    /// `.`: all that is given is one student's.
    Whole,
    Names(Matcher),
}

impl Pattern {
    /// The error says what is wrong with `text`.
    pub fn parse(text: &str, catalogue: &Catalogue) -> Result<Self, String> {
        if text == "." {
            return Ok(Self::Whole);
        }
        if text.matches("{id}").count() + text.matches("{clave}").count() != 1 {
            return Err("--alumno necesita {id} o {clave} una vez, como en '{id}_*'".into());
        }
        let problem = any_problem(catalogue, |_| "");
        Matcher::new(&String::from_iter(text.nfc()), &[("{problema}", &problem)]).map(Self::Names)
    }
}

/// An expression for any word that names a problem, with what must come `after` that word.
pub fn any_problem(catalogue: &Catalogue, after: fn(&str) -> &'static str) -> String {
    let words = catalogue.words().map(|word| format!("{}(?:zz)?{}", escape(word), after(word)));
    format!("(?:{})", Vec::from_iter(words).join("|"))
}

pub struct Matcher {
    regex: Regex,
    /// How many names of a path it describes.
    count: usize,
    ends_in_folder: bool,
    /// It takes the whole name of any file for an id.
    pub fits_any_file: bool,
}

/// What a pattern reads in a path.
#[derive(Clone, Default)]
pub struct Fit {
    pub id: String,
    pub name: String,
    /// The path, without what says whose it is.
    pub own_path: String,
    /// Whether the pattern describes the path from its first name on.
    pub is_at_the_top: bool,
    pub is_a_folder: bool,
    pub is_late: bool,
    /// The number that Canvas gave the file. A later upload has a higher one.
    pub upload: Option<u64>,
}

impl Matcher {
    /// The pattern `text`, which may have `more` fields than the usual ones.
    pub fn new(text: &str, more: &[Field]) -> Result<Self, String> {
        let names = text.trim_matches('/');
        let (mut regex, mut rest) = (String::new(), names);
        while let Some(next) = rest.chars().next() {
            let field = FIELDS.iter().chain(more).find(|(field, _)| rest.starts_with(field));
            let (length, meaning) = match field {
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
        Ok(Self {
            regex,
            count: names.split('/').count(),
            ends_in_folder: text.ends_with('/'),
            fits_any_file: kinds::name(text) == "{id}",
        })
    }

    /// What the outermost names in `path` that fit say.
    pub fn fit(&self, path: &str) -> Option<Fit> {
        let names: Vec<&str> = path.split('/').collect();
        for end in self.count..=names.len() - usize::from(self.ends_in_folder) {
            let (text, last) = (names[end - self.count..end].join("/"), names[end - 1]);
            let is_a_folder = end < names.len();
            let extension = if is_a_folder { "" } else { &last[kinds::stem(last).len()..] };
            let bare = self.regex.captures(&text[..text.len() - extension.len()]);
            let left_out = if bare.is_some() { extension } else { "" };
            let Some(found) = bare.or_else(|| self.regex.captures(&text)) else { continue };
            let Some(fit) = Fit::of(&found) else { continue };

            let own_name = match found.name("file") {
                Some(file) => Some(format!("{}{left_out}", file.as_str().trim())),
                None if is_a_folder => None,
                None => Some(after_the_stamp(last).into()),
            };
            let mut own_path = names[..end - 1].to_vec();
            own_path.extend(own_name.as_deref());
            own_path.extend(&names[end..]);
            let is_at_the_top = end == self.count;
            return Some(Fit { own_path: own_path.join("/"), is_at_the_top, is_a_folder, ..fit });
        }
        None
    }
}

impl Fit {
    /// Who the fields that were `found` stand for, unless the id is blank.
    fn of(found: &Captures) -> Option<Self> {
        let field = |name: &str| found.name(name).map(|field| field.as_str().trim());
        // `7`, `07` and `007` are one key. Moodle's default group has no number.
        let key = field("key").map(|digits| format!("{:0>2}", digits.trim_start_matches('0')));
        let id = key.unwrap_or_else(|| field("id").unwrap_or("0").into());
        let name = match field("anonymous") {
            Some(word) => format!("{word} {id}"),
            None => field("name").unwrap_or(&id).into(),
        };
        let upload = field("upload").and_then(|number| number.parse().ok());
        let is_late = field("late").is_some();
        (!id.is_empty()).then(|| Self { id, name, is_late, upload, ..Self::default() })
    }
}

/// The name that a student gave to the file that a platform calls `name`.
fn after_the_stamp(name: &str) -> &str {
    let rest = STAMP.find(name).map_or("", |stamp| &name[stamp.end()..]);
    if rest.is_empty() || rest.starts_with('.') { name } else { rest }
}
