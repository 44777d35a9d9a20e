//! The two knights, which differ only in the data of a [`Knight`].

mod answer;
mod draws;
mod lenient;
mod output;
mod rules;
#[cfg(test)]
mod tests;
mod yardsticks;

use std::io;

use board_cli::Failure;
use board_core::Random;

use super::case::{Case, Cases, Exam, Package, Tester};
use super::{Problem, attempt, sets};
use crate::build::{Program, Rules};
use crate::results::{Examination, Statement};
use answer::Solved;
use rules::{Goal, LARGEST_BOARD};

pub struct Knight {
    goal: Goal,
    /// Its name comes first.
    words: &'static [&'static str],
    title: &'static str,
    statement: &'static str,
    hand_in: &'static str,
    fixed: &'static str,
    accepted: &'static str,
    partial_score: &'static str,
}

pub static LAZY: Knight = Knight {
    goal: Goal::ShortestTrap,
    words: &["flojo", "perezoso"],
    title: "El caballo flojo",
    statement: include_str!("../../../assets/statements/flojo.md"),
    hand_in: "Un programa llamado `flojoZZ`, donde ZZ es tu clave (por ejemplo, `flojo07.c`), en C, \
              C++, Java, Python o Rust. Lee de la entrada estándar, sin hacer preguntas.",
    fixed: include_str!("flojo.txt"),
    accepted: include_str!("../../../../../samples/clase/optima/flojo01.c"),
    partial_score: "Un recorrido que cumple las reglas y tiene $L$ casillas, cuando el óptimo tiene \
                    $K$, obtiene la fracción $K / L$ de los puntos del caso.",
};

pub static SUPERSTITIOUS: Knight = Knight {
    goal: Goal::LongestWalk,
    words: &["malas", "supersticioso"],
    title: "El caballo supersticioso",
    statement: include_str!("../../../assets/statements/malas.md"),
    hand_in: "Un programa llamado `malasZZ`, donde ZZ es tu clave (por ejemplo, `malas07.c`), en C, \
              C++, Java, Python o Rust. Lee de la entrada estándar, sin hacer preguntas.",
    fixed: include_str!("malas.txt"),
    accepted: include_str!("../../../../../samples/clase/optima/malas01.c"),
    partial_score: "Un recorrido que cumple las reglas y tiene $L$ casillas, cuando el óptimo tiene \
                    $K$, obtiene la fracción $L / K$ de los puntos del caso.",
};

impl Problem for Knight {
    fn name(&self) -> &'static str {
        self.words[0]
    }

    fn title(&self) -> &'static str {
        self.title
    }

    fn words(&self) -> Vec<&'static str> {
        self.words.to_vec()
    }

    fn statement(&self) -> Statement {
        let example = sets::example(self).as_example();
        Statement { text: self.statement, example, hand_in: self.hand_in }
    }

    fn cases(&self) -> Option<&dyn Cases> {
        Some(self)
    }

    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination> {
        match self.tester(program, exam)? {
            Ok(tester) if exam.rules == Rules::Strict => tester.test_all(exam.cases),
            Ok(tester) => Ok(lenient::doubt(program, tester.test_all(exam.cases)?)),
            Err(undecided) => Ok(undecided),
        }
    }
}

impl Cases for Knight {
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

    fn sweep(&self, most: Option<u64>) -> Result<Vec<String>, Failure> {
        let most = most.unwrap_or(LARGEST_BOARD as u64) as usize;
        if !(1..=LARGEST_BOARD).contains(&most) {
            let legal = format!("el tamaño del tablero debe estar entre 1 y {LARGEST_BOARD}");
            return Err(Failure::BadInput(format!("--hasta no admite {most}: {legal}")));
        }
        Ok((1..=most).flat_map(|size| self.goal.inputs(size)).collect())
    }

    fn tester<'a>(
        &'a self,
        program: &'a Program,
        exam: &Exam,
    ) -> io::Result<Result<Tester<'a>, Examination>> {
        Ok(Ok(match exam.rules {
            Rules::Strict => attempt::strict(program, exam.limits),
            Rules::Lenient => lenient::tester(program, &*sets::example(self), exam.limits)?,
        }))
    }

    fn package(&self) -> Package {
        let all_or_nothing = "Solo se acepta un recorrido óptimo.";
        Package {
            statement: self.statement,
            accepted: self.accepted,
            all_or_nothing,
            partial: self.partial_score,
        }
    }
}

fn boxed(cases: Vec<Solved>) -> Vec<Box<dyn Case>> {
    cases.into_iter().map(|case| Box::new(case) as Box<dyn Case>).collect()
}
