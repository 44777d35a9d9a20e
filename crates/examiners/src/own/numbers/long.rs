//! An output or an answer that is too long to be looked at whole. Its numbers are read as a stream,
//! and the only prompts that are known there are those with a colon, as in `Dato 7:`.

use std::io::{self, Read};

use super::scan::{Dialect, Number, PLAIN, Precision, WITH_COMMA};
use crate::Data;
use crate::own::attempt::Output;
use crate::own::near_miss::decimals;
use crate::own::words::Cursor;
use crate::own::{Mismatch, Ruling, Tolerance, Words};

struct Stream<R> {
    cursor: Cursor<R>,
    dialect: Dialect,
    /// Those left of the last word, the next one last, each with its offset.
    waiting: Vec<(Number, u64)>,
    has_letters: bool,
}

impl<R: Read> Stream<R> {
    fn new(text: R, dialect: Dialect) -> Self {
        Self { cursor: Cursor::new(text), dialect, waiting: Vec::new(), has_letters: false }
    }

    fn next(&mut self) -> io::Result<Option<(Number, u64)>> {
        while self.waiting.is_empty() {
            self.cursor.skip_spaces()?;
            let (offset, bytes) = (self.cursor.offset, self.cursor.word()?);
            if bytes.is_empty() {
                return Ok(None);
            }
            let (word, length) = (String::from_utf8_lossy(bytes), bytes.len());
            self.has_letters |= word.contains(char::is_alphabetic);
            for number in self.dialect.numbers(&word).into_iter().rev() {
                if &word[number.span.end..] != ":" {
                    let offset = offset + number.span.start as u64;
                    self.waiting.push((number, offset));
                }
            }
            self.cursor.advance(length);
        }
        Ok(self.waiting.pop())
    }
}

pub fn read(tolerance: Tolerance, answer: &Data, output: &Output) -> io::Result<Ruling> {
    let as_words = Words { tolerance, ..Words::default() };
    if as_words.compare(answer.reader()?, output.reader()?)?.is_none() {
        return Ok(Ruling::right());
    }
    let plain = read_in(PLAIN, tolerance, answer, output)?;
    if plain.score > 0.0 || !output.start().contains(&b',') {
        return Ok(plain);
    }
    let other = read_in(WITH_COMMA, tolerance, answer, output)?;
    Ok(if other.verdict == board_check::Verdict::Invalid { plain } else { other })
}

fn read_in(
    dialect: Dialect,
    tolerance: Tolerance,
    answer: &Data,
    output: &Output,
) -> io::Result<Ruling> {
    let mut answer = Stream::new(answer.reader()?, PLAIN);
    let mut output = Stream::new(output.reader()?, dialect);
    let mut first_doubt = None;
    while let Some((expected, expected_at)) = answer.next()? {
        let precision = Precision { tolerance, decimals: decimals(&expected.text) };
        loop {
            let obtained = output.next()?;
            let at = obtained.as_ref().map_or(output.cursor.offset, |(_, at)| *at);
            let here = (Mismatch { answer: expected_at, output: at }, &expected.text);
            let Some((obtained, _)) = obtained else {
                let (at, text) = first_doubt.unwrap_or((here.0, here.1.clone()));
                return Ok(
                    Ruling::wrong(format!("se esperaba {text}, y no está en su lugar")).at(at)
                );
            };
            if !precision.is_same(&expected, &obtained) {
                first_doubt.get_or_insert_with(|| (here.0, here.1.clone()));
            }
            if precision.may_be_same(&expected, &obtained) {
                break;
            }
        }
    }
    if first_doubt.is_none() && output.next()?.is_none() && !answer.has_letters {
        return Ok(Ruling::right());
    }
    Ok(Ruling::pending("la respuesta parece estar, en una salida demasiado larga para asegurarlo"))
}
