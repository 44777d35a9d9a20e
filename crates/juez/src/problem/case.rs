//! Problems that have inputs with reference answers: what every command but `calificar` works on.

use std::{fmt, io};

use board_cli::Failure;
use board_core::Random;
use rayon::prelude::*;
use sandbox::Limits;

use crate::build::{Program, Rules};
use crate::files::{self, SIZE_LIMIT};
use crate::results::{CaseResult, Examination, Exhibit, Figure, Verdict};

pub trait Cases: Sync {
    /// The case that `bytes` hold, read exactly as the problem's reference program reads it.
    fn parse(&self, bytes: &[u8]) -> Result<Box<dyn Case>, Failure>;

    /// The inputs of the default set, a line each, and comments. The first is the example. Grades
    /// depend on them, so they never change.
    fn fixed(&self) -> &'static str;

    /// `given` and new cases, `count` in all: the first, and then the rest from easy to hard. A
    /// seed gives the same inputs in every release.
    fn extended(&self, given: &[&str], count: usize, seed: u64) -> Vec<Box<dyn Case>>;

    /// The secret cases of the `group` of that name, if there is one. None is the example.
    fn secret(&self, group: &str, random: &mut Random) -> Option<Vec<Box<dyn Case>>>;

    /// The inputs that `juez buscar` tries, simplest first. `most` is its `--hasta`.
    fn sweep(&self, most: Option<u64>) -> Result<Vec<String>, Failure>;

    /// Inputs a little simpler than one that failed, which may fail too.
    fn simpler(&self, _failed: &dyn Case) -> Vec<String> {
        Vec::new()
    }

    /// Finds out, once, how `program` is to be given a case. Where that cannot be told, the inner
    /// error says what was seen instead.
    fn tester<'a>(
        &'a self,
        program: &'a Program,
        exam: &Exam,
    ) -> io::Result<Result<Tester<'a>, Examination>>;

    fn package(&self) -> Package;
}

/// A legal input, solved.
pub trait Case: Send + Sync {
    /// The input as a program gets it: plain, however its file was saved.
    fn input(&self) -> &str;

    /// The input in a few words.
    fn brief(&self) -> String;

    /// An optimal answer, as a program prints it.
    fn answer(&self) -> String;

    /// Judges an output that is neither empty nor too long. `assets/validator.cpp` follows the
    /// same rules for other judges, and a test holds the two together.
    fn judge_text(&self, text: &str) -> Judgement;

    /// The board, with no answer on it.
    fn figure(&self) -> Figure;

    /// Judges whatever a program printed.
    fn judge(&self, output: &[u8]) -> Judgement {
        if output.len() > SIZE_LIMIT {
            return Judgement::invalid("la salida pasa del límite de 1 MiB", None);
        }
        let text = files::decode(output);
        if text.chars().all(is_space) {
            return Judgement::invalid("faltan números: la salida está vacía", None);
        }
        self.judge_text(&text)
    }

    /// The board with an optimal answer on it.
    fn solved(&self) -> Figure {
        self.judge_text(&self.answer()).figure.expect("an optimal answer holds a board")
    }

    /// The case as a statement shows it.
    fn as_example(&self) -> Exhibit {
        Exhibit {
            title: "Ejemplo".into(),
            text: format!("Entrada:\n{}\nSalida:\n{}", self.input(), self.answer()),
            figures: vec![("La respuesta, dibujada".into(), self.solved())],
        }
    }
}

/// What a program is examined on.
#[derive(Clone, Copy)]
pub struct Exam<'a> {
    pub cases: &'a [&'a dyn Case],
    /// Those of one run.
    pub limits: Limits,
    pub rules: Rules,
    /// Whether the problem's aspects are wanted too.
    pub with_aspects: bool,
}

/// What an answer is worth, and why. It prints as the line of `juez verificar`.
pub struct Judgement {
    /// `Optimal`, `Valid` or `Invalid`.
    pub verdict: Verdict,
    /// From 0 to 1.
    pub score: f64,
    pub reason: String,
    /// The board that the answer holds, if one could be read.
    pub figure: Option<Figure>,
}

/// Runs one program on a case.
pub type Test<'a> = Box<dyn Fn(&dyn Case) -> io::Result<CaseResult> + Sync + 'a>;

/// A way to try one program on any case.
pub struct Tester<'a> {
    pub test: Test<'a>,
    /// How the program is being run, if not in the usual way.
    pub remarks: Vec<String>,
}

/// What a package for another judge needs, besides the cases.
pub struct Package {
    /// Paragraphs with TeX formulas, under three headings that begin with `# `.
    pub statement: &'static str,
    /// A C program that is optimal on every input.
    pub accepted: &'static str,
    /// The sentence on scores, where only optimal answers count and where others do too.
    pub all_or_nothing: &'static str,
    pub partial: &'static str,
}

impl Judgement {
    pub fn invalid(reason: impl ToString, figure: Option<Figure>) -> Self {
        Self { verdict: Verdict::Invalid, score: 0.0, reason: reason.to_string(), figure }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.verdict.name(), self.reason)
    }
}

impl Tester<'_> {
    /// Tries the program on all `cases`, on every core.
    pub fn test_all(&self, cases: &[&dyn Case]) -> io::Result<Examination> {
        let results = cases.par_iter().with_max_len(1).map(|&case| (self.test)(case));
        let cases = results.collect::<io::Result<_>>()?;
        Ok(Examination { cases, remarks: self.remarks.clone(), ..Examination::default() })
    }
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}
