//! The programs among a student's files, as an assignment sees them.

use examiners::Catalogue;
use runner::{Code, Source};

use super::rubric::Assignment;

impl Assignment {
    /// Those that start by themselves, and then those that start at an exercise's `principal`. One
    /// file may be part of both kinds, and may answer several exercises.
    pub fn programs(&self, files: &[Source], catalogue: &Catalogue) -> Vec<Code> {
        let Self { parts, strictness, .. } = self;
        let mut answers = Vec::new();
        for supplied in parts.iter().map(|part| part.problem.supplied()) {
            let names_it = |path: &str| {
                let named = catalogue.all_named_in(path);
                (!named.is_empty()).then(|| named.contains(&&*supplied.exercise))
            };
            if supplied.has_principal() {
                answers.extend(runner::answers(files, &supplied, &names_it));
            }
        }

        let is_in_an_answer =
            |code: &Code| answers.iter().any(|it| it.files.contains(&code.files[0]));
        let is_of_functions =
            |name| catalogue.named(name).is_some_and(|it| it.supplied().has_principal());
        let mut programs =
            runner::programs(files, *strictness, &|it| catalogue.named_in(it).is_some());
        programs.retain(|code| match catalogue.named_by(code) {
            Some(name) => !is_of_functions(name),
            None => !(is_in_an_answer(code) && code.is_only_functions()),
        });
        programs.extend(answers);
        programs
    }
}
