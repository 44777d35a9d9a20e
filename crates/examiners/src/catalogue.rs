//! The problems that an assignment knows: those that are built in, and any of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use board_check::Verdict;
use board_cli::files;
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

    /// The files of an earlier set in `folder`: the pairs numbered from 01, or from 001, up to the first
    /// that is missing, in which the input is in plain form and the answer is optimal.
    pub fn earlier_cases(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (width, last) in [(2, 99), (3, 999)] {
            for number in 1..=last {
                let pair =
                    ["in", extension].map(|end| folder.join(format!("{number:0width$}.{end}")));
                if !pair.iter().all(|path| path.is_file()) {
                    break;
                }
                if let [Ok(input), Ok(answer)] = pair.each_ref().map(|path| files::read(path))
                    && self.is_as_written(&input, &answer)
                {
                    paths.extend(pair);
                }
            }
        }
        paths
    }

    fn is_as_written(&self, input: &[u8], answer: &[u8]) -> bool {
        let problems = self.problems.iter().filter_map(|problem| problem.reference());
        let mut cases = problems.filter_map(|problem| problem.parse(input).ok());
        cases.any(|case| {
            case.input().as_bytes() == input && case.judge(answer).verdict == Verdict::Optimal
        })
    }
}

#[test]
fn every_set_has_its_count_of_different_cases() {
    for problem in Catalogue::built_in().problems.iter().filter_map(|problem| problem.reference()) {
        for (count, seed) in [(1, None), (7, None), (20, None), (23, None), (9, Some(5))] {
            let cases = crate::sets::choose(problem, count, seed);
            let inputs: std::collections::HashSet<_> = cases.iter().map(|c| c.input()).collect();
            assert_eq!((cases.len(), inputs.len()), (count, count));
            assert_eq!(cases[0].input(), crate::sets::example(problem).input());
        }
    }
}
