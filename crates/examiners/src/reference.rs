//! Problems whose answers we can work out: what every command but `calificar` works on.

use std::io;

use board_check::Case;
use board_cli::Failure;
use board_core::Random;
use runner::{Code, Program, Strictness};
use sandbox::Limits;

use crate::harness::{self, Harness};
use crate::{Exam, Examination, NamedCase};

pub trait Reference: Sync {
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

    /// What the number with which a case's brief begins counts.
    fn unit_of_size(&self) -> &'static str;

    /// How large `cases` are, in a few words that give none of them away.
    fn sizes(&self, cases: &[NamedCase]) -> String {
        let size = |case: &NamedCase| case.brief.split(' ').next()?.parse::<u32>().ok();
        let sizes = Vec::from_iter(cases.iter().filter_map(size));
        let (least, most) = (sizes.iter().min().unwrap_or(&0), sizes.iter().max().unwrap_or(&0));
        let from = if least < most { format!("{least} a ") } else { String::new() };
        format!("de {from}{most} {}", self.unit_of_size())
    }

    /// The inputs that `juez buscar` tries, simplest first. `most` is its `--hasta`.
    fn sweep(&self, most: Option<u64>) -> Result<Vec<String>, Failure>;

    /// Inputs a little simpler than one that failed, which may fail too.
    fn simpler(&self, _failed: &dyn Case) -> Vec<String> {
        Vec::new()
    }

    /// Finds out, once and as a teacher would, how `program` is to be given a case. Where that
    /// cannot be told, the inner error says what was seen instead.
    fn harness(
        &self,
        program: &Program,
        limits: Limits,
    ) -> io::Result<Result<Harness, Examination>>;

    /// Examines `program` on the solved `cases` of `exam`, as a teacher would.
    fn examine_leniently(
        &self,
        program: &Program,
        exam: &Exam,
        cases: &[Box<dyn Case>],
    ) -> io::Result<Examination>;

    /// What `Problem::examine` does for a problem that has a reference.
    fn examine_cases(&self, program: &Program, exam: &Exam) -> io::Result<Examination> {
        let cases = self.solve_all(exam)?;
        match exam.strictness {
            Strictness::Strict => harness::strict(exam.limits).test_all(program, &cases),
            Strictness::Lenient => self.examine_leniently(program, exam, &cases),
        }
    }

    /// Whether `code` may earn one of the problem's aspects, though it answers no case.
    fn may_earn_an_aspect(&self, _code: &Code) -> bool {
        false
    }

    fn package(&self) -> Package;

    /// The cases of `exam`, solved.
    fn solve_all(&self, exam: &Exam) -> io::Result<Vec<Box<dyn Case>>> {
        let mut solved = Vec::new();
        for case in exam.cases {
            solved.push(self.parse(&case.input.bytes()?).expect("it was checked on loading"));
        }
        Ok(solved)
    }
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
