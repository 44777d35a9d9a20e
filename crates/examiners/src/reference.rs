//! Problems whose answers we can work out: what every command but `calificar` works on.

use std::io;

use board_check::Case;
use board_cli::Failure;
use board_core::Random;
use rayon::prelude::*;
use runner::{Code, Program};

use crate::case_run::without_score;
use crate::{CaseResult, Exam, Examination, NamedCase};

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

    /// Finds out, once, how `program` is to be given a case. Where that cannot be told, the inner
    /// error says what was seen instead.
    fn harness<'a>(
        &'a self,
        program: &'a Program,
        exam: &Exam,
    ) -> io::Result<Result<Harness<'a>, Examination>>;

    /// Whether `code` may earn one of the problem's aspects, though it answers no case.
    fn may_earn_an_aspect(&self, _code: &Code) -> bool {
        false
    }

    fn package(&self) -> Package;

    /// The cases of `exam`, solved.
    fn solve_all(&self, exam: &Exam) -> io::Result<Vec<Box<dyn Case>>> {
        let mut solved = Vec::new();
        for case in exam.cases {
            solved
                .push(self.parse(&case.input.bytes()?).expect("it was checked when it was loaded"));
        }
        Ok(solved)
    }
}

/// Runs one program on a case.
pub type Test<'a> = Box<dyn Fn(&dyn Case) -> io::Result<CaseResult> + Sync + 'a>;

/// A way to try one program on any case.
pub struct Harness<'a> {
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

impl Harness<'_> {
    /// Tries the program on all `cases`, on every core.
    pub fn test_all(&self, cases: &[Box<dyn Case>]) -> io::Result<Examination> {
        let results = cases.par_iter().with_max_len(1).map(|case| (self.test)(&**case));
        let cases = results.map(|result| result.map(without_score)).collect::<io::Result<_>>()?;
        Ok(Examination { cases, remarks: self.remarks.clone(), ..Examination::default() })
    }
}
