//! The problems. Each is one module behind [`Problem`], and outside it nothing asks which it is.

mod attempt;
mod case;
mod earlier;
mod knights;
pub mod sets;
mod sudoku;
mod trenches;

use std::io;

use crate::build::Program;
use crate::results::{Examination, Statement};
pub use case::{Case, Cases, Exam, Judgement, Tester};
pub use earlier::earlier_cases;

pub static PROBLEMS: [&dyn Problem; 4] =
    [&knights::LAZY, &knights::SUPERSTITIOUS, &sudoku::Sudoku, &trenches::Trenches];

/// What `juez preparar` offers: each assignment's name, and its `tarea.toml`.
pub const ASSIGNMENTS: [(&str, &str); 5] = [
    ("caballos", include_str!("knights/caballos.toml")),
    ("flojo", include_str!("knights/flojo.toml")),
    ("malas", include_str!("knights/malas.toml")),
    ("sudoku", include_str!("sudoku/sudoku.toml")),
    ("trincheras", include_str!("trenches/trincheras.toml")),
];

pub trait Problem: Sync {
    fn name(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// Lower-case words that say, in the name of a file, that it is for this problem.
    fn words(&self) -> Vec<&'static str> {
        vec![self.name()]
    }

    fn statement(&self) -> Statement;

    /// What a rubric can measure besides the cases, as `PROBLEM.ASPECT`.
    fn aspects(&self) -> &'static [&'static str] {
        &[]
    }

    /// Its inputs and their answers, unless it has no reference answer.
    fn cases(&self) -> Option<&dyn Cases> {
        None
    }

    /// Exercises `program` in whatever way suits the problem. An error is the machine's fault.
    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination>;
}

pub fn named(name: &str) -> Option<&'static dyn Problem> {
    PROBLEMS.into_iter().find(|problem| problem.name() == name)
}
