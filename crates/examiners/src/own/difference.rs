//! The part of a text that a page shows: a few lines around one word, however long the rest is.

use std::io::{self, Read};
use std::ops::Range;

use board_check::text::excerpt;
use runner::decode_output;

use crate::{Difference, Passage};

/// The most lines, and bytes, that are shown before the word and after it.
const LINES: usize = 8;
const BYTES: usize = 600;

/// The most characters that are marked.
const MARKED: usize = 60;

/// The start of `text`, with nothing marked.
pub fn opening(text: impl Read) -> io::Result<Passage> {
    let mut bytes = Vec::new();
    text.take(4 * BYTES as u64).read_to_end(&mut bytes)?;
    let after = first_lines(&decode_output(&bytes), 3 * LINES, 3 * BYTES);
    Ok(Passage { after, ..Passage::default() })
}

/// What surrounds the word, or the space, at `offset` in `text`.
pub fn around(mut text: impl Read, offset: u64) -> io::Result<Passage> {
    let skipped = offset.saturating_sub(BYTES as u64);
    let mut line = 1 + count_lines(text.by_ref().take(skipped))?;
    let (mut before, mut rest) = (Vec::new(), Vec::new());
    text.by_ref().take(offset - skipped).read_to_end(&mut before)?;
    text.take(2 * BYTES as u64).read_to_end(&mut rest)?;

    let breaks = Vec::from_iter(memchr::memchr_iter(b'\n', &before));
    line += breaks.len();
    let start = match breaks.len().checked_sub(LINES + 1) {
        Some(last_hidden) => breaks[last_hidden] + 1,
        // What was skipped may end inside a character.
        None => before.iter().take_while(|&&byte| skipped > 0 && byte & 0xC0 == 0x80).count(),
    };
    let sign = if skipped > 0 || start > 0 { "…" } else { "" };
    let gap = if breaks.len() > LINES { "\n" } else { "" };
    let before = format!("{sign}{gap}{}", decode_output(&before[start..]));

    let rest = decode_output(&rest);
    let is_space = |c: char| c.is_ascii() && super::words::is_space(c as u8);
    let length = match rest.chars().take_while(|&c| !is_space(c)).take(MARKED).map(char::len_utf8) {
        _ if rest.starts_with(is_space) => 1,
        word => word.sum(),
    };
    let after = first_lines(&rest[length..], LINES, BYTES);
    Ok(Passage { line: Some(line), before, marked: rest[..length].into(), after })
}

/// What surrounds the `part` of `text`, which is marked as far as it is shown.
pub fn marking(text: &str, part: Range<usize>) -> io::Result<Passage> {
    let passage = around(text.as_bytes(), part.start as u64)?;
    let marked = first_lines(text[part.clone()].trim_end(), LINES, BYTES);
    let end = part.start + marked.len();
    let after =
        if marked.ends_with('…') { "".into() } else { first_lines(&text[end..], LINES, BYTES) };
    Ok(Passage { marked, after, ..passage })
}

fn count_lines(mut text: impl Read) -> io::Result<usize> {
    let (mut lines, mut block) = (0, Vec::new());
    while text.by_ref().take(128 << 10).read_to_end(&mut block)? > 0 {
        lines += memchr::memchr_iter(b'\n', &block).count();
        block.clear();
    }
    Ok(lines)
}

/// At most so many `lines` and `characters` of `text`, with a sign if it goes on.
fn first_lines(text: &str, lines: usize, characters: usize) -> String {
    let kept: String = text.split_inclusive('\n').take(lines + 1).collect();
    let shown = excerpt(&kept, characters);
    if shown == kept && kept.len() < text.len() { shown + "…" } else { shown }
}

impl Difference {
    /// What was expected, and what was obtained.
    pub fn passages(&self) -> [&Passage; 2] {
        [&self.expected, &self.obtained]
    }
}

impl Passage {
    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.marked.is_empty() && self.after.is_empty()
    }

    /// What is marked, so that it can be seen.
    pub fn sign(&self) -> &str {
        match &*self.marked {
            "" => "(fin)",
            " " => "␣",
            "\t" => "⇥",
            "\n" => "↵\n",
            "\r" => "␍",
            word => word,
        }
    }

    /// What is marked, in a sentence.
    pub(super) fn in_words(&self) -> String {
        match &*self.marked {
            "" => "el final".into(),
            " " => "un espacio".into(),
            "\t" => "un tabulador".into(),
            "\n" => "un salto de línea".into(),
            "\r" => "un retorno de carro".into(),
            word => format!("«{}»", excerpt(word, 30)),
        }
    }
}
