//! What was found out about a program. It is stored, so a field that is added needs a default.

use std::time::Duration;

use board_check::{Figure, Verdict};
use runner::LineNote;
use serde::{Deserialize, Serialize};

/// What a problem found out about a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Examination {
    /// One for each case, in order; or none, if `undecided`.
    pub cases: Vec<CaseResult>,
    /// One for each aspect of the problem. One that is missing is left to a person.
    pub findings: Vec<Finding>,
    /// What was adapted or penalised, and anything else that student and teacher should know.
    pub remarks: Vec<String>,
    /// Why the cases are left to a person.
    pub undecided: Option<String>,
    /// What was seen, to help that person.
    pub exhibits: Vec<Exhibit>,
    /// What it printed on one case, right or not, for a person to mark its look.
    pub sample: Option<Exhibit>,
    /// The compiler's warnings.
    pub warnings: Vec<LineNote>,
    /// What went wrong on its first failing case, and where. It changes no mark.
    pub diagnosis: Option<LineNote>,
    /// Something of the teacher's failed, so the next grading tries again.
    pub is_provisional: bool,
}

/// One run on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub verdict: Verdict,
    /// From 0 to 1, before the rubric's rules.
    pub score: f64,
    /// The answer or its input was not in the form that the assignment asks for.
    pub is_penalised: bool,
    pub cpu: Duration,
    pub reason: String,
    /// More about it, which a student's page leaves out.
    #[serde(default)]
    pub for_the_teacher: String,
    /// The exit status of a program that gave an answer and then did not return 0.
    pub odd_status: Option<i32>,
    /// Kept only for the first few cases that fail.
    pub failure: Option<FailedCase>,
}

/// All that a page shows of a case that failed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedCase {
    pub input: String,
    pub stdout: String,
    pub stderr: String,
    /// The board that the answer holds, if one could be read.
    pub theirs: Option<Figure>,
    /// A board with an optimal answer, if the problem has boards.
    pub optimal: Option<Figure>,
    /// What stands for the boards, if it has none.
    #[serde(default)]
    pub difference: Option<Difference>,
    /// What was printed and typed, if it ran at a terminal.
    #[serde(default)]
    pub dialogue: Vec<Said>,
}

impl FailedCase {
    pub(crate) fn exhibit(&self, title: &str) -> Exhibit {
        let Self { input, stdout, stderr, .. } = self;
        Exhibit::new(title, format!("Entrada:\n{input}\nSalida:\n{stdout}{stderr}"))
    }
}

/// A piece of a dialogue at a terminal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Said {
    Printed(String),
    Typed(String),
    /// What was printed, and taken for the program's result.
    Result(String),
}

/// An answer beside an output.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Difference {
    pub expected: Passage,
    pub obtained: Passage,
    /// Whether what was expected is only one of the right answers.
    pub has_other_answers: bool,
}

/// A part of a text, with `…` where it was cut.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Passage {
    /// The line of the first difference, from 1, if one is marked.
    pub line: Option<usize>,
    pub before: String,
    /// A word or a space; or nothing, at the end of the text.
    pub marked: String,
    pub after: String,
}

/// How well a program does in one aspect of a problem that is not a set of cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub aspect: String,
    /// From 0 to 1, or `None` to leave it to a person.
    pub score: Option<f64>,
    pub reason: String,
    pub exhibits: Vec<Exhibit>,
}

/// Something to look at: a text that keeps its lines, and boards with their captions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exhibit {
    pub title: String,
    pub text: String,
    pub figures: Vec<(String, Figure)>,
}

impl Exhibit {
    pub fn new(title: &str, text: String) -> Self {
        Self { title: title.into(), text, figures: Vec::new() }
    }
}
