//! A run at a terminal, as a person would have seen it.

use std::ops::Range;

use board_check::text::without_escapes;
use runner::decode_output;
use sandbox::{END_OF_INPUT, Outcome};

use crate::Said;

/// A longer piece keeps this many characters of each end.
const KEPT_AT_EACH_END: usize = 1_000;

/// The most pieces that are kept. The answer is among the last.
const MOST_PIECES: usize = 120;

/// `bytes` as a screen shows them.
pub fn legible(bytes: &[u8]) -> String {
    let text = decode_output(bytes);
    if text.contains('\x1b') { without_escapes(&text) } else { text }
}

/// All that `outcome` showed, with what was typed and with its errors, as one text.
pub fn screen(outcome: &Outcome) -> String {
    let mut text = String::new();
    for Said::Printed(piece) | Said::Typed(piece) | Said::Result(piece) in pieces(outcome, 0..0) {
        text += &piece;
    }
    text + &legible(&outcome.stderr)
}

/// The dialogue of `outcome` for a page, with the `result` marked. That is a range of the legible
/// text that follows the last line typed. There is none if the program never waited at a terminal.
pub fn of(outcome: &Outcome, result: Range<usize>) -> Vec<Said> {
    if outcome.turns.is_empty() {
        return Vec::new();
    }
    let mut pieces = pieces(outcome, result);
    if pieces.len() > MOST_PIECES {
        pieces.splice(..pieces.len() - MOST_PIECES, [Said::Printed("…\n".into())]);
    }
    for Said::Printed(text) | Said::Typed(text) | Said::Result(text) in &mut pieces {
        let head = text.char_indices().nth(KEPT_AT_EACH_END);
        let tail = text.char_indices().nth_back(KEPT_AT_EACH_END);
        if let (Some((start, _)), Some((end, _))) = (head, tail)
            && start < end
        {
            text.replace_range(start..end, " … ");
        }
    }
    pieces
}

/// Whether a line of the case was `typed`, and not just the end of the input or nothing.
pub fn is_a_line(typed: &str) -> bool {
    !typed.is_empty() && !typed.ends_with(END_OF_INPUT)
}

fn pieces(outcome: &Outcome, result: Range<usize>) -> Vec<Said> {
    let (mut pieces, mut shown) = (Vec::new(), 0);
    for turn in outcome.turns.iter().filter(|turn| is_a_line(&turn.typed)) {
        let printed = [&outcome.stdout[shown..turn.printed], &turn.asked].concat();
        pieces.push(Said::Printed(legible(&printed)));
        pieces.push(Said::Typed(turn.typed.clone()));
        shown = turn.printed;
    }
    let reply = legible(&outcome.stdout[shown..]);
    let result = if reply.get(result.clone()).is_some() { result } else { 0..0 };
    let mut rest = reply[result.end..].to_owned();
    if let Some(last) = outcome.turns.last().filter(|turn| !is_a_line(&turn.typed)) {
        rest += &legible(&last.asked);
    }
    pieces.push(Said::Printed(reply[..result.start].into()));
    pieces.push(Said::Result(reply[result].into()));
    pieces.push(Said::Printed(rest));
    pieces
        .retain(|(Said::Printed(text) | Said::Typed(text) | Said::Result(text))| !text.is_empty());
    pieces
}
