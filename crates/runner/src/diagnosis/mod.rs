//! What went wrong in a program, and at which of its own lines. It never changes a mark.
//!
//! Python, Java and Rust say so themselves. C and C++ say so when they are built with the compiler's
//! sanitizers.

mod place;
mod sanitizers;
#[cfg(test)]
mod tests;
mod traces;

use crate::code::{Code, LineNote};
use place::{Place, quote};

/// What the `stderr` of a run that failed says of the lines of `code`.
pub(crate) fn explain(code: &Code, stderr: &str) -> Option<LineNote> {
    match code.language.family {
        "C" => sanitizers::explain(code, stderr),
        "Java" => traces::java(code, stderr),
        "Python" => traces::python(code, stderr),
        "Rust" => traces::rust(code, stderr),
        _ => None,
    }
}

/// The warnings in a compiler's `messages` that are about the student's own lines.
pub(crate) fn warnings(code: &Code, messages: &str) -> Vec<LineNote> {
    let mut notes = Vec::new();
    // A last line without its end was cut short.
    for line in messages.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let split = line.split_once(": warning: ").or(line.split_once(": SyntaxWarning: "));
        if let Some((position, message)) = split
            && let Some(place) = Place::find(code, position)
        {
            let note = place.note(quote(message));
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    notes
}
