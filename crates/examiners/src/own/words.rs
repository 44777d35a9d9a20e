//! `palabras`: the default output validator of the Kattis problem package format.
//!
//! Most outputs are the answer byte for byte, so whatever the two have in common is skipped a
//! block at a time, and words are looked at one by one only where they differ.

use std::io::{self, Read};

use super::ruling::Mismatch;
use super::settings::{Tolerance, Words};

/// A word longer than this is compared in pieces, as text, even if it is a number.
const LONGEST_WORD: usize = 16 << 10;

const BLOCK: usize = 128 << 10;

/// Byte for byte.
pub const EXACT: Words = Words {
    is_case_sensitive: true,
    is_space_sensitive: true,
    tolerance: Tolerance { absolute: None, relative: None },
};

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The value of a `word` that is a finite number, in decimal or scientific notation.
pub fn number(word: &[u8]) -> Option<f64> {
    str::from_utf8(word).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// A stream, of which enough is always in view to hold the next word.
struct Cursor<R> {
    source: R,
    buffer: Vec<u8>,
    start: usize,
    has_ended: bool,
    offset: u64,
}

impl<R: Read> Cursor<R> {
    fn new(source: R) -> Self {
        Self { source, buffer: Vec::new(), start: 0, has_ended: false, offset: 0 }
    }

    /// What comes next: at least [`LONGEST_WORD`] bytes, unless the stream ends sooner.
    fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.buffer.len() - self.start < LONGEST_WORD && !self.has_ended {
            self.buffer.drain(..self.start);
            self.start = 0;
            let mut block = self.source.by_ref().take(BLOCK as u64);
            self.has_ended = block.read_to_end(&mut self.buffer)? < BLOCK;
        }
        Ok(&self.buffer[self.start..])
    }

    fn advance(&mut self, count: usize) {
        self.start += count;
        self.offset += count as u64;
    }

    fn skip_spaces(&mut self) -> io::Result<()> {
        while self.ahead()?.first().is_some_and(|&byte| is_space(byte)) {
            self.advance(1);
        }
        Ok(())
    }

    /// The word that begins here, or its first [`LONGEST_WORD`] bytes.
    fn word(&mut self) -> io::Result<&[u8]> {
        let ahead = self.ahead()?;
        let ahead = &ahead[..ahead.len().min(LONGEST_WORD)];
        Ok(&ahead[..ahead.iter().position(|&byte| is_space(byte)).unwrap_or(ahead.len())])
    }
}

impl Words {
    /// Where `output` first fails to be `answer`, if it does.
    pub(super) fn compare(
        self,
        answer: impl Read,
        output: impl Read,
    ) -> io::Result<Option<Mismatch>> {
        let (mut answer, mut output) = (Cursor::new(answer), Cursor::new(output));
        let mut is_inside_a_word = false;
        loop {
            if !is_inside_a_word {
                let common = common_words(answer.ahead()?, output.ahead()?);
                answer.advance(common);
                output.advance(common);
                if common > 0 {
                    continue;
                }
                if !self.is_space_sensitive {
                    answer.skip_spaces()?;
                    output.skip_spaces()?;
                }
            }
            let mismatch = Mismatch { answer: answer.offset, output: output.offset };
            let (expected, obtained) = (answer.word()?, output.word()?);
            let lengths = (expected.len(), obtained.len());
            if lengths == (0, 0) && !is_inside_a_word {
                // Either both have ended, or their spaces differ.
                let have_ended = answer.ahead()?.is_empty() && output.ahead()?.is_empty();
                return Ok((!have_ended).then_some(mismatch));
            }
            let is_long = lengths.0.max(lengths.1) == LONGEST_WORD;
            let are_equal = match is_inside_a_word || is_long {
                true => self.same_text(expected, obtained),
                false => self.same_word(expected, obtained),
            };
            if !are_equal {
                return Ok(Some(mismatch));
            }
            answer.advance(lengths.0);
            output.advance(lengths.1);
            is_inside_a_word = is_long;
        }
    }

    pub(super) fn same_word(self, expected: &[u8], obtained: &[u8]) -> bool {
        if self.tolerance.is_set()
            && let Some(expected) = number(expected)
        {
            let is_near = |value: f64| (value - expected).abs() <= self.tolerance.around(expected);
            return number(obtained).is_some_and(is_near);
        }
        self.same_text(expected, obtained)
    }

    fn same_text(self, expected: &[u8], obtained: &[u8]) -> bool {
        expected == obtained || (!self.is_case_sensitive && expected.eq_ignore_ascii_case(obtained))
    }
}

/// How many bytes `a` and `b` begin with in common, up to the last space among them.
fn common_words(a: &[u8], b: &[u8]) -> usize {
    const STRIDE: usize = 256;
    let blocks = a.chunks_exact(STRIDE).zip(b.chunks_exact(STRIDE));
    let mut common = STRIDE * blocks.take_while(|(a, b)| a == b).count();
    common += a[common..].iter().zip(&b[common..]).take_while(|(a, b)| a == b).count();
    a[..common].iter().rposition(|&byte| is_space(byte)).map_or(0, |last| last + 1)
}
