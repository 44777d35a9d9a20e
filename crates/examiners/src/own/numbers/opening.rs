//! The words with which every output opens. A number there may be one that every answer has, as in
//! `Ingrese un número desde 1`, and then only a run tells whether it comes before the program reads.

use std::io;

use super::Transcript;
use super::reading::Reading;
use super::roles::{Mention, Role, Sheet, joins_a_list};

/// Marks the numbers of the first prompt, if one would be taken. Says whether roles may have changed.
pub fn set_aside(
    sheets: &mut [Sheet],
    prompts: impl Fn(usize) -> io::Result<Option<String>>,
) -> io::Result<bool> {
    let Some(first) = sheets.first() else { return Ok(false) };
    let Transcript { input, answer, output } = first.transcript;
    if sheets.iter().all(|sheet| sheet.transcript.answer == *answer) {
        return Ok(false);
    }
    let shared = |text: &str| text.bytes().zip(output.bytes()).take_while(|(a, b)| a == b).count();
    let opening = sheets.iter().map(|sheet| shared(&sheet.transcript.output)).min().unwrap_or(0);
    // Before the last of several lines is read, there may be results too.
    let is_read_at_once = input.trim().lines().count() == 1;
    let mut in_phrases = Vec::new();
    for model in &first.model {
        if !model.is_stated || !joins_a_list(model.after) {
            in_phrases.push(model.number.value);
        }
    }
    let may_be_a_prompt = |it: &Mention, end: usize| {
        let has_words = [it.before, it.after].iter().any(|text| text.contains(char::is_alphabetic));
        // An answer that was written by a solution has the numbers of its prompts.
        let is_asked_for = || in_phrases.contains(&it.number.value);
        it.number.span.end <= end
            && has_words
            && (is_read_at_once || it.is_quoted)
            && !is_asked_for()
    };
    if !Reading::by_role(first).taken().any(|it| may_be_a_prompt(it, opening)) {
        return Ok(false);
    }
    let end = prompts(0)?.map_or(0, |text| shared(&text)).min(opening);
    for mention in sheets.iter_mut().flat_map(|sheet| &mut sheet.mentions) {
        if may_be_a_prompt(mention, end) {
            // One that is given as a value may be the first item of a series, printed early.
            mention.role = if mention.is_stated { Role::Wording } else { Role::Fixed };
            (mention.is_stated, mention.is_borrowed) = (false, true);
        }
    }
    Ok(end > 0)
}
