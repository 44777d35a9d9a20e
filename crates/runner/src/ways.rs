//! Which module knows the ways of which language.

use std::path::Path;

use crate::language::Language;
use crate::project::{Installation, Links, Project, Strictness};
use crate::source::Source;
use crate::{c, declared, java, python, rust};

impl Language {
    /// The language of a file whose name does not say, if it is a program and not prose about one.
    pub fn of_text(text: &str) -> Option<&'static Self> {
        let has_line = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
        let reads_as_python = has_line("def ") || has_line("import ") || text.contains("input(");
        Self::named(match () {
            () if text.contains("```") => return None,
            () if has_line("#include") && c::uses_cpp(text) => "C++",
            () if has_line("#include") => "C",
            () if text.contains("static void main") => "Java",
            () if text.contains("print(") && reads_as_python => "Python",
            () if has_line("fn main(") => "Rust",
            () => return None,
        })
    }
}

pub fn links(language: &Language, source: &Source) -> Links {
    match language.family {
        "C" => c::links(source),
        "Java" => java::links(source),
        "Python" => python::links(source),
        "Rust" => rust::links(source),
        _ => declared::links(language, source),
    }
}

/// The tools behind the compiler's `launcher`. The error is a whole sentence.
pub fn locate(language: &Language, launcher: &Path) -> Result<Installation, String> {
    let installation = match language.family {
        "C" => c::locate(language, launcher),
        "Java" => java::locate(launcher),
        "Python" => python::locate(launcher),
        "Rust" => rust::locate(launcher),
        _ => return declared::locate(language, launcher),
    };
    installation.map_err(|cause| format!("{} no funciona: {cause}", launcher.display()))
}

pub fn project(language: &Language, sources: &[Source], strictness: Strictness) -> Project {
    match language.family {
        "C" => c::project(sources, strictness),
        "Java" => java::project(sources, strictness),
        "Python" => python::project(sources, strictness),
        "Rust" => Project::of(&Vec::from_iter(sources.iter().map(Source::in_utf_8))),
        // The files keep their bytes, since we do not know which encoding the compiler wants.
        _ => Project::of(sources),
    }
}
