//! The files that a teacher puts beside every program of an exercise.
//!
//! One that is called `principal`, in any language, is where the program starts. What it calls is
//! read from its words. That only proposes which of a student's files to try, and words the message
//! for one that lacks a function: the run decides.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

use crate::functions::defined;
use crate::kinds::{self, FileKind};
use crate::language::Language;
use crate::lexer;
use crate::source::{Source, write_file};

const PRINCIPAL: &str = "principal";

#[derive(Default)]
pub struct Supplied {
    /// The exercise whose files they are.
    pub exercise: String,
    /// Each path, which is relative and safe to write, and its bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// Those that are code.
    sources: Vec<Source>,
    /// The functions and classes that a `principal` or a case names, and the teacher does not define.
    calls: BTreeSet<String>,
    digest: u64,
}

impl PartialEq for Supplied {
    fn eq(&self, other: &Self) -> bool {
        self.files == other.files
    }
}

impl Hash for Supplied {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest.hash(hasher);
    }
}

fn language_of(path: &str) -> Option<&'static Language> {
    Language::of(&kinds::extension(path))
}

fn is_principal(path: &str) -> bool {
    language_of(path).is_some() && kinds::stem(path).eq_ignore_ascii_case(PRINCIPAL)
}

/// The words of `text` that are called, or that begin as the name of a class does.
fn called(language: &str, text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for pair in lexer::tokens(language, text).windows(2) {
        if pair[0].is_word()
            && (pair[1].text == "(" || pair[0].text.starts_with(char::is_uppercase))
        {
            words.push(pair[0].text.to_owned());
        }
    }
    words
}

impl Supplied {
    /// `inputs` are those of the cases, each of which may be a call.
    pub fn new(
        exercise: &str,
        files: Vec<(String, Vec<u8>)>,
        inputs: impl Iterator<Item = String>,
    ) -> Self {
        let mut hasher = DefaultHasher::new();
        files.hash(&mut hasher);
        let code = files.iter().filter(|(path, _)| Self::is_code(path));
        let sources = Vec::from_iter(code.map(|(path, bytes)| Source::decode(path.clone(), bytes)));
        let language = |source: &Source| language_of(&source.path).map_or("C++", |it| it.name);

        let mut calls = BTreeSet::new();
        for principal in sources.iter().filter(|source| is_principal(&source.path)) {
            calls.extend(called(language(principal), &principal.text));
        }
        if !calls.is_empty() {
            calls.extend(inputs.flat_map(|input| called("Python", &input)));
        }
        for name in sources.iter().flat_map(|source| defined(language(source), &source.text)) {
            calls.remove(name);
        }
        Self { exercise: exercise.into(), files, sources, calls, digest: hasher.finish() }
    }

    /// Whether the file at `path` is code, and not data for a program to read.
    pub fn is_code(path: &str) -> bool {
        matches!(kinds::kind(path), FileKind::Source | FileKind::Header)
    }

    pub fn principals(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| is_principal(&source.path))
    }

    pub fn has_principal(&self) -> bool {
        self.principals().next().is_some()
    }

    /// The names of the languages that have a `principal`.
    pub fn languages(&self) -> Vec<&'static str> {
        self.principals().filter_map(|source| Some(language_of(&source.path)?.name)).collect()
    }

    pub(crate) fn principal(&self, language: &Language) -> Option<&Source> {
        self.principals().find(|it| language.extensions.contains(&&*kinds::extension(&it.path)))
    }

    /// Its other code.
    pub(crate) fn helpers(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| !is_principal(&source.path))
    }

    /// The helper that takes the place of a student's file at `path`. A student's own `principal`
    /// stays, since many call their only file that.
    pub fn in_place_of(&self, path: &str) -> Option<&Source> {
        self.helpers().find(|it| kinds::name(&it.path).eq_ignore_ascii_case(kinds::name(path)))
    }

    pub(crate) fn calls(&self, name: &str) -> bool {
        self.calls.contains(name)
    }

    /// Puts a fresh copy of each file in `folder`.
    pub(crate) fn write(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|(path, bytes)| write_file(&folder.join(path), bytes))
    }
}
