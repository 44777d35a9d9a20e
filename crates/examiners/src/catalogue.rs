//! The problems that an assignment knows: those that are built in, and any of its own.

use std::sync::Arc;

use runner::{Code, kinds};

use crate::{Problem, knights, sudoku, trenches};

/// What `juez preparar` offers: each assignment's name, and its `tarea.toml`.
pub const ASSIGNMENTS: [(&str, &str); 5] = [
    ("caballos", include_str!("knights/caballos.toml")),
    ("flojo", include_str!("knights/flojo.toml")),
    ("malas", include_str!("knights/malas.toml")),
    ("sudoku", include_str!("sudoku/sudoku.toml")),
    ("trincheras", include_str!("trenches/trincheras.toml")),
];

#[derive(Clone)]
pub struct Catalogue {
    pub problems: Vec<Arc<dyn Problem>>,
}

impl Catalogue {
    pub fn built_in() -> Self {
        Self {
            problems: vec![
                Arc::new(knights::LAZY),
                Arc::new(knights::SUPERSTITIOUS),
                Arc::new(sudoku::Sudoku),
                Arc::new(trenches::Trenches),
            ],
        }
    }

    /// Adds `problem`, in place of any that has its name.
    pub fn add(&mut self, problem: Arc<dyn Problem>) {
        self.problems.retain(|other| other.name() != problem.name());
        self.problems.push(problem);
    }

    pub fn named(&self, name: &str) -> Option<&Arc<dyn Problem>> {
        self.problems.iter().find(|problem| problem.name() == name)
    }

    /// The problem named by the last part of `path` that names any, unless that part names two.
    pub fn named_in(&self, path: &str) -> Option<&str> {
        match self.all_named_in(path)[..] {
            [name] => Some(name),
            _ => None,
        }
    }

    /// The problems named by the last part of `path` that names any.
    pub fn all_named_in(&self, path: &str) -> Vec<&str> {
        for part in path.rsplit('/') {
            let mut mentions = Vec::new();
            for problem in &self.problems {
                mentions.extend(problem.mention_in(part).map(|word| (problem.name(), word)));
            }
            // `suma_digitos.c` does not name `suma`.
            let mut named = Vec::new();
            for (name, word) in &mentions {
                if !mentions.iter().any(|(_, other)| other != word && other.contains(word)) {
                    named.push(*name);
                }
            }
            if !named.is_empty() {
                return named;
            }
        }
        Vec::new()
    }

    /// The problem that the path of the main file of `code` names; failing that, the one on which
    /// the names of its other files agree. One that was gathered for an exercise's `principal` is
    /// for that exercise.
    pub fn named_by(&self, code: &Code) -> Option<&str> {
        if code.supplied.has_principal() {
            return self.named(&code.supplied.exercise).map(|problem| problem.name());
        }
        let names: Vec<&str> = code.files.iter().map(|path| kinds::name(path)).collect();
        self.named_in(&code.files[0]).or_else(|| self.named_in(&names.join(" ")))
    }
}
