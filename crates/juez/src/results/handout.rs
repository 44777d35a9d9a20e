//! What the statement that students are given says.

use super::{Exhibit, Terms};

pub struct Handout {
    pub terms: Terms,
    /// The title and the statement of each problem.
    pub problems: Vec<(&'static str, Statement)>,
}

pub struct Statement {
    /// Paragraphs under headings that begin with `# `. A line that begins with `- ` is an item of
    /// a list. Formulas are simple TeX between `$`, and code goes between backticks.
    pub text: &'static str,
    pub example: Exhibit,
    /// What to hand in, in the notation of `text`.
    pub hand_in: &'static str,
}
