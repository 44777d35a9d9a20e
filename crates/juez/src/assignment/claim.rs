//! What the path of a program says that it is for.
//!
//! A teacher's exercises are often alike, and a wrong answer to one may be a right answer to
//! another, so there the name is believed. Built-in problems are told apart by their examples.

use examiners::{Catalogue, Problem};
use runner::{Code, kinds};

use super::Assignment;

pub struct Claim<'a> {
    /// Those of the assignment that it names.
    problems: Vec<&'a dyn Problem>,
    /// Whether only a folder names them, which may hold the programs for others too.
    is_by_folder: bool,
    starts_at_a_principal: bool,
}

impl<'a> Claim<'a> {
    /// `catalogue` is that for the work of the student who wrote `code`.
    pub fn of(code: &Code, assignment: &'a Assignment, catalogue: &Catalogue) -> Self {
        let names = match catalogue.named_by(code) {
            Some(name) => vec![name],
            None => catalogue.all_named_in(&code.files[0]),
        };
        let mut problems = Vec::from_iter(assignment.parts.iter().map(|part| &*part.problem));
        problems.retain(|problem| names.contains(&problem.name()));
        let starts_at_a_principal = code.supplied.has_principal();
        let is_by_folder = !starts_at_a_principal
            && catalogue.all_named_in(kinds::name(&code.files[0])).is_empty();
        Self { problems, is_by_folder, starts_at_a_principal }
    }

    /// Why one of `claims` may hide the program for a `problem` that has none: a folder that is
    /// named for one exercise holds several programs.
    pub fn doubt(claims: &[&Self], problem: &dyn Problem) -> Option<String> {
        let is_hidden =
            |it: &&Self| it.is_by_folder && !it.problems.is_empty() && it.excludes(problem);
        let hidden = Vec::from_iter(claims.iter().copied().filter(is_hidden));
        for claim in &hidden {
            let other = claim.problems[0];
            if hidden.iter().filter(|it| it.is_for(other)).count() > 1 {
                let (name, other) = (problem.name(), other.name());
                return Some(format!(
                    "no se encontró un programa de {name}, pero la carpeta de {other} tiene varios"
                ));
            }
        }
        None
    }

    fn names(&self, problem: &dyn Problem) -> bool {
        self.problems.iter().any(|named| named.name() == problem.name())
    }

    /// Whether it is examined for `problem`, however it does on the example.
    pub fn is_for(&self, problem: &dyn Problem) -> bool {
        // A folder that names two problems does not say which of its programs is for which.
        let is_ambiguous = self.is_by_folder && self.problems.len() > 1;
        !is_ambiguous && self.names(problem) && problem.exercise().is_some()
    }

    /// Whether it is not examined for `problem`, however it does on the example.
    pub fn excludes(&self, problem: &dyn Problem) -> bool {
        if problem.supplied().has_principal() {
            return !(self.starts_at_a_principal && self.names(problem));
        }
        let is_built_in = |problem: &dyn Problem| problem.exercise().is_none();
        let may_be_misnamed =
            is_built_in(problem) && self.problems.iter().all(|&it| is_built_in(it));
        !self.problems.is_empty() && !self.names(problem) && !may_be_misnamed
    }
}
