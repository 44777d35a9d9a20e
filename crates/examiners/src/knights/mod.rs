//! The two knights, which differ only in the data of a [`Knight`].

mod draws;
mod lenient;
mod output;
#[cfg(test)]
mod tests;
mod yardsticks;

use std::io;

use board_check::Case;
use board_check::knight::{Goal, LARGEST_BOARD, Solved};
use board_cli::Failure;
use board_core::Random;
use runner::{Program, Source};
use sandbox::Limits;

use crate::problem::published;
use crate::reference::Package;
use crate::{Exam, Examination, Harness, Problem, Reference, Statement, sets};

pub struct Knight {
    goal: Goal,
    /// Its name comes first.
    words: &'static [&'static str],
    title: &'static str,
    statement: &'static str,
    fixed: &'static str,
    accepted: &'static str,
    partial_score: &'static str,
}

pub const LAZY: Knight = Knight {
    goal: Goal::ShortestTrap,
    words: &["flojo", "perezoso"],
    title: "El caballo flojo",
    statement: include_str!("../../assets/statements/flojo.md"),
    fixed: include_str!("flojo.txt"),
    accepted: include_str!("../../../../samples/clase/optima/flojo01.c"),
    partial_score: "Un recorrido que cumple las reglas y tiene $L$ casillas, cuando el óptimo tiene \
                    $K$, obtiene la fracción $K / L$ de los puntos del caso.",
};

pub const SUPERSTITIOUS: Knight = Knight {
    goal: Goal::LongestWalk,
    words: &["malas", "supersticioso"],
    title: "El caballo supersticioso",
    statement: include_str!("../../assets/statements/malas.md"),
    fixed: include_str!("malas.txt"),
    accepted: include_str!("../../../../samples/clase/optima/malas01.c"),
    partial_score: "Un recorrido que cumple las reglas y tiene $L$ casillas, cuando el óptimo tiene \
                    $K$, obtiene la fracción $L / K$ de los puntos del caso.",
};

impl Problem for Knight {
    fn name(&self) -> &str {
        self.words[0]
    }

    fn title(&self) -> &str {
        self.title
    }

    fn words(&self) -> Vec<&str> {
        self.words.to_vec()
    }

    fn statement(&self) -> Statement {
        Statement::built_in(self.statement, sets::shown_example(self))
    }

    fn rule(&self) -> Option<String> {
        let (above, below) = match self.goal {
            Goal::ShortestTrap => ("del óptimo", "suyas"),
            Goal::LongestWalk => ("que visita", "del óptimo"),
        };
        Some(format!(
            "En {}, donde no se exige el óptimo, un recorrido que cumple las reglas vale una parte \
             del caso: las casillas {above}, divididas entre las {below}.",
            self.name()
        ))
    }

    fn published(&self) -> Vec<Source> {
        match self.goal {
            Goal::ShortestTrap => vec![
                published!("samples/clase/optima/flojo01.c"),
                published!("samples/aprender/flojo.py"),
            ],
            Goal::LongestWalk => vec![
                published!("samples/clase/optima/malas01.c"),
                published!("samples/aprender/malas.py"),
                published!("samples/aprender/voraz.c"),
            ],
        }
    }

    fn reference(&self) -> Option<&dyn Reference> {
        Some(self)
    }

    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination> {
        self.examine_cases(program, exam)
    }
}

impl Reference for Knight {
    fn parse(&self, bytes: &[u8]) -> Result<Box<dyn Case>, Failure> {
        Ok(Box::new(Solved::parse(self.goal, bytes)?))
    }

    fn fixed(&self) -> &'static str {
        self.fixed
    }

    fn extended(&self, given: &[&str], count: usize, seed: u64) -> Vec<Box<dyn Case>> {
        boxed(draws::extended(self.goal, given, count, seed))
    }

    fn secret(&self, group: &str, random: &mut Random) -> Option<Vec<Box<dyn Case>>> {
        draws::secret(self.goal, group, sets::example(self).input(), random).map(boxed)
    }

    fn unit_of_size(&self) -> &'static str {
        "casillas de lado"
    }

    fn sweep(&self, most: Option<u64>) -> Result<Vec<String>, Failure> {
        let most = most.unwrap_or(LARGEST_BOARD as u64) as usize;
        if !(1..=LARGEST_BOARD).contains(&most) {
            let legal = format!("el tamaño del tablero debe estar entre 1 y {LARGEST_BOARD}");
            return Err(Failure::BadInput(format!("--hasta no admite {most}: {legal}")));
        }
        Ok((1..=most).flat_map(|size| self.goal.inputs(size)).collect())
    }

    fn harness(
        &self,
        program: &Program,
        limits: Limits,
    ) -> io::Result<Result<Harness, Examination>> {
        Ok(Ok(lenient::harness(program, &*sets::example(self), limits)?.0))
    }

    fn examine_leniently(
        &self,
        program: &Program,
        exam: &Exam,
        cases: &[Box<dyn Case>],
    ) -> io::Result<Examination> {
        let (harness, sample) = lenient::harness(program, &*sets::example(self), exam.limits)?;
        let examination = lenient::examine(program, &harness, cases, exam.limits)?;
        Ok(Examination { sample: Some(sample), ..examination })
    }

    fn package(&self) -> Package {
        let all_or_nothing = "Solo se acepta un recorrido óptimo.";
        // Another judge has its own rules for handing in.
        let (statement, _) =
            self.statement.split_once("\n# Qué entregar").expect("it has that part");
        Package { statement, accepted: self.accepted, all_or_nothing, partial: self.partial_score }
    }
}

fn boxed(cases: Vec<Solved>) -> Vec<Box<dyn Case>> {
    cases.into_iter().map(|case| Box::new(case) as Box<dyn Case>).collect()
}
