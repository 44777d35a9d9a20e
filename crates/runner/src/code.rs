//! The text of one program, and what is said of its lines.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::functions::defined;
use crate::language::Language;
use crate::project::UNKNOWN_NAME;
use crate::source::Source;
use crate::supplied::Supplied;

/// How many of the names that a student defines are listed beside one that is missing.
const MOST_LISTED: usize = 8;

/// Something that is said of one line of a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineNote {
    /// The path in the hand-in.
    pub file: String,
    /// From 1.
    pub line: usize,
    pub text: String,
}

/// The text of one program.
#[derive(Clone)]
pub struct Code {
    pub language: &'static Language,
    /// Its main file first. Paths are relative, and safe to write.
    pub sources: Vec<Source>,
    /// The text files that were handed in beside it, by their bare names; and again under the
    /// folders that they came in, if its sources name those.
    pub data: Vec<Source>,
    /// The paths that its `sources` have in the hand-in.
    pub files: Vec<String>,
    /// How its file was taken, where its name said otherwise.
    pub remarks: Vec<String>,
    /// What the teacher puts beside it.
    pub supplied: Arc<Supplied>,
}

impl Code {
    /// A program that is just these `sources`.
    pub fn new(language: &'static Language, sources: Vec<Source>) -> Self {
        let files = sources.iter().map(|source| source.path.clone()).collect();
        let (data, remarks, supplied) = Default::default();
        Self { language, sources, data, files, remarks, supplied }
    }

    /// The same program, beside those files.
    pub fn with(&self, supplied: Arc<Supplied>) -> Self {
        Self { supplied, ..self.clone() }
    }

    /// Why it cannot be run, if the teacher wrote a `principal` only for other languages.
    pub fn lacks_principal(&self) -> Option<String> {
        let (name, others) = (self.language.name, self.supplied.languages());
        (!others.is_empty() && !others.contains(&name)).then(|| {
            format!(
                "está en {name}, y el ejercicio solo tiene un principal en {}",
                others.join(" y ")
            )
        })
    }

    /// The function that the teacher calls and it lacks, if that is what `messages` complain of.
    pub fn missing_function(&self, messages: &str) -> Option<String> {
        self.supplied.principals().next()?;
        let own = self.sources.iter().flat_map(|it| defined(self.language.name, &it.text));
        let mut own = Vec::from_iter(BTreeSet::from_iter(own));
        let name = messages.lines().find_map(|line| {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            let lacks_a_method = line.contains("object has no attribute")
                && words.clone().any(|word| own.contains(&word));
            let complains = lacks_a_method || UNKNOWN_NAME.iter().any(|sign| line.contains(sign));
            words.find(|word| complains && self.supplied.calls(word) && !own.contains(word))
        })?;
        own.retain(|&name| name != "main" && !name.starts_with("__"));
        let class = if name.starts_with(char::is_uppercase) { " o la clase" } else { "" };
        let lack = format!("falta la función{class} {name}");
        Some(match own.len() {
            1..=MOST_LISTED => format!("{lack}; la entrega define {}", own.join(", ")),
            _ => lack,
        })
    }
}

impl Hash for Code {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.language.name, &self.sources, &self.data, &self.remarks, &self.supplied).hash(hasher);
    }
}
