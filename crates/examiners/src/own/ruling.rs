//! What an output is worth, whichever way it was compared.

use std::ops::Range;

use board_check::Verdict;

use crate::Data;

/// One case, and what a program replied to it.
#[derive(Clone, Copy)]
pub struct Transcript<'a> {
    pub input: &'a Data,
    pub answer: &'a str,
    pub reply: &'a str,
}

#[derive(Clone, Debug)]
pub struct Ruling {
    /// `Optimal`, `Valid`, `Invalid` or `NotGraded`.
    pub verdict: Verdict,
    pub score: f64,
    pub reason: String,
    /// More about it, which a student's page leaves out.
    pub for_the_teacher: String,
    /// Where the output first differs from the answer, if that means anything.
    pub mismatch: Option<Mismatch>,
    /// The part of the reply that was taken for the result.
    pub result: Range<usize>,
    /// The reply has words, and nothing that is known to be a result.
    pub lacks_a_result: bool,
}

/// An offset in the answer, and one in the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub answer: u64,
    pub output: u64,
}

impl Ruling {
    pub fn right() -> Self {
        Self { verdict: Verdict::Optimal, score: 1.0, ..Self::wrong("respuesta correcta") }
    }

    pub fn wrong(reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self {
            verdict: Verdict::Invalid,
            score: 0.0,
            reason,
            for_the_teacher: String::new(),
            mismatch: None,
            result: 0..0,
            lacks_a_result: false,
        }
    }

    pub fn pending(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::NotGraded, ..Self::wrong(reason) }
    }

    /// The ruling on words that may say the answer in another way.
    pub fn unknown_words(reason: impl Into<String>) -> Self {
        Self { lacks_a_result: true, ..Self::pending(reason) }
    }

    pub fn at(self, mismatch: Mismatch) -> Self {
        Self { mismatch: Some(mismatch), ..self }
    }

    pub fn marking(self, result: Range<usize>) -> Self {
        Self { result, ..self }
    }

    /// The ruling on an answer that needs both this and `other`.
    pub fn and(self, other: Self) -> Self {
        match (self.verdict, other.verdict) {
            (Verdict::Invalid, _) | (Verdict::NotGraded, Verdict::Optimal) => self,
            _ => other,
        }
    }
}

pub fn are_right(rulings: &[Ruling]) -> bool {
    rulings.iter().all(|ruling| ruling.verdict.is_legal())
}

/// How well one way of reading a program's cases fits it: how many are right, and whether none is
/// wrong. A way that only leaves some wrong case in doubt fits no better.
pub fn merit(verdicts: impl Iterator<Item = Verdict>) -> (usize, bool) {
    let (mut right, mut is_none_wrong) = (0, true);
    for verdict in verdicts {
        right += usize::from(verdict.is_legal());
        is_none_wrong &= verdict.is_legal() || verdict == Verdict::NotGraded;
    }
    (right, is_none_wrong)
}
