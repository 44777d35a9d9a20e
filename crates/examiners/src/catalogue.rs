//! The problems that an assignment knows: those that are built in, and any of its own.

use std::sync::Arc;

use runner::{Code, kinds};

use crate::own::naming;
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
    /// The name of the student whose files are being told apart, if any.
    author: String,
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
            author: String::new(),
        }
    }

    /// The same problems, for the files of the student called `author`, whose name is none of
    /// theirs: Ana Mayor's `Mayor_ej1.py` is not for an exercise `mayor`.
    pub fn for_work_of(&self, author: &str) -> Self {
        Self { problems: self.problems.clone(), author: author.into() }
    }

    /// Adds `problem`, in place of any that has its name.
    pub fn add(&mut self, problem: Arc<dyn Problem>) {
        self.problems.retain(|other| other.name() != problem.name());
        self.problems.push(problem);
    }

    pub fn named(&self, name: &str) -> Option<&Arc<dyn Problem>> {
        self.problems.iter().find(|problem| problem.name() == name)
    }

    /// Every word by which a name may say that it is for one of the problems.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.problems.iter().flat_map(|problem| [vec![problem.name()], problem.words()].concat())
    }

    /// The words of `name` that are not those of a problem.
    pub fn besides_problems(&self, name: &str) -> Vec<String> {
        let mut rest = naming::words(name);
        // `suma_digitos` goes whole, before `suma` can take its first word.
        while let Some(run) =
            self.words().filter_map(|it| naming::spelling(it, &rest)).max_by_key(|run| run.len())
        {
            rest.drain(run);
        }
        rest
    }

    /// Whether `name` names problems and says nothing else, as `flojoZZ` and `EJ_01` may.
    pub fn is_only_problems(&self, name: &str) -> bool {
        name.contains(char::is_alphanumeric) && self.besides_problems(name).is_empty()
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
                let word = match problem.mention_in(&self.author) {
                    Some(_) => problem.mention_in(&naming::unsigned(part, &self.author)),
                    None => problem.mention_in(part),
                };
                mentions.extend(word.map(|word| (problem.name(), word)));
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
