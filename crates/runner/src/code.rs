//! The text of one program, and what is said of its lines.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::language::Language;
use crate::source::Source;
use crate::supplied::Supplied;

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
        self.supplied.missing(self.language, &self.sources, messages)
    }
}

impl Hash for Code {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.language.name, &self.sources, &self.data, &self.remarks, &self.supplied).hash(hasher);
    }
}
