//! A program's cases as a page tells them: those that fail in the same way are told once.

use board_check::Verdict;
use examiners::{CaseResult, Examination};

use crate::results::{ProgramGrade, Terms};

/// One case, or several that fail alike.
pub struct Told<'a> {
    pub names: Vec<&'a str>,
    /// These are the first one's.
    pub brief: &'a str,
    pub result: &'a CaseResult,
    /// From 0 to 1, after the rubric's rules.
    pub score: f64,
}

pub fn told<'a>(
    terms: &'a Terms,
    graded: &ProgramGrade,
    examination: &'a Examination,
) -> Vec<Told<'a>> {
    let mut told: Vec<Told> = Vec::new();
    let cases = terms.cases_of(&graded.problem).iter().zip(&examination.cases);
    for (((name, brief), result), mark) in cases.zip(&graded.cases) {
        let brief = if result.reason.is_empty() { "secreta" } else { brief };
        match told.iter_mut().find(|earlier| fail_alike(earlier.result, result)) {
            Some(earlier) => earlier.names.push(name),
            None => told.push(Told { names: vec![name], brief, result, score: mark.score }),
        }
    }
    told
}

/// Whether to show the `later` case would add nothing. What a program printed before it was
/// stopped differs with the input, and is not the failure. A wrong answer is.
fn fail_alike(first: &CaseResult, later: &CaseResult) -> bool {
    if first.verdict.is_legal() || (first.verdict, &first.reason) != (later.verdict, &later.reason)
    {
        return false;
    }
    let (Some(ours), Some(theirs)) = (&first.failure, &later.failure) else { return true };
    without_values(&ours.stderr) == without_values(&theirs.stderr)
        && (first.verdict != Verdict::Invalid || ours.stdout == theirs.stdout)
}

/// `complaint` without the numbers and the quoted text that come from a case, as in `Index 3 out of
/// bounds`. A line of a trace is kept whole, since it says where the program failed.
fn without_values(complaint: &str) -> String {
    let mut kept = String::new();
    for line in complaint.lines() {
        let is_a_place = ["at ", "File "].iter().any(|sign| line.trim_start().starts_with(sign))
            || line.contains("panicked at ")
            || line.contains("Assertion ");
        if is_a_place {
            kept += line;
        } else {
            // C++ quotes the type of its exception.
            let quotes: &[char] = if line.starts_with("terminate") { &[] } else { &['"', '\''] };
            let unquoted = line.split(quotes).step_by(2).flat_map(str::chars);
            kept.extend(unquoted.filter(|c| !c.is_ascii_digit() && !"-.".contains(*c)));
        }
        kept.push('\n');
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::without_values;

    #[test]
    fn failures_are_alike_whatever_their_values_and_only_in_one_place() {
        let java = |cause: &str, line: u32| {
            without_values(&format!("java.lang.{cause}\n\tat Suma.main(Suma.java:{line})"))
        };
        assert_eq!(java("Index 3 out of bounds", 5), java("Index -12 out of bounds", 5));
        assert_eq!(java("For input string: \"a\"", 5), java("For input string: \"b c\"", 5));
        assert_ne!(java("Index 3 out of bounds", 5), java("Index 3 out of bounds", 6));
        assert_ne!(java("Index 3 out of bounds", 5), java("NullPointerException", 5));
        let at = |index: u32| without_values(&format!("  what():  __n (which is {index}) >= size"));
        assert_eq!(at(3), at(10));
    }
}
