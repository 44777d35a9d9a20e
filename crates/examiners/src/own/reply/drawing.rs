//! A reply read as a drawing: its lines in order, without their trailing spaces.
//!
//! A line with any sign that no answer has is a label, and is passed over. A drawing may have a
//! margin, and be spaced out evenly, as `* * *` is `***`: each sign is still in its row and column.
//! A frame that is the same in every case, or words on one of its rows, leave it to a person.

use std::collections::BTreeSet;
use std::ops::Range;

use board_check::Verdict;

use crate::own::ruling::{Ruling, Transcript};

/// The most columns that one may become.
const WIDEST_COLUMN: usize = 4;

/// The most rows that a frame has above a drawing.
const WIDEST_FRAME: usize = 8;

/// The signs that drawings are made of. Any digit stands for all, and so does any letter.
#[derive(Clone, Debug, Default)]
pub struct Signs(BTreeSet<char>);

fn class(c: char) -> char {
    match c {
        _ if c.is_alphabetic() => 'a',
        _ if c.is_ascii_digit() => '0',
        _ => c,
    }
}

impl Signs {
    pub fn of(answers: &[&str]) -> Self {
        Self(answers.iter().flat_map(|answer| answer.chars()).map(class).collect())
    }

    /// The rows in `text`, from the first that is not blank to the last, and where they are.
    fn rows<'a>(&self, text: &'a str) -> Vec<(&'a str, Range<usize>)> {
        let (mut rows, mut start) = (Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            let row = line.trim_end();
            let is_drawn = row.chars().all(|c| c.is_whitespace() || self.0.contains(&class(c)));
            if is_drawn && !(rows.is_empty() && row.is_empty()) {
                rows.push((row, start..start + row.len()));
            }
            start += line.len();
        }
        while rows.pop_if(|(row, _)| row.is_empty()).is_some() {}
        rows
    }

    /// Whether the `wanted` drawing has one sign, and `reply` is the same with another.
    fn has_it_in_another_sign(&self, wanted: &[&str], reply: &str) -> bool {
        let Some(own) = wanted.iter().find_map(|row| row.trim().chars().next()) else {
            return false;
        };
        let firsts =
            BTreeSet::from_iter(reply.lines().filter_map(|line| line.trim().chars().next()));
        firsts.into_iter().any(|other| {
            let redrawn = reply.replace(other, own.encode_utf8(&mut [0; 4]));
            is_spaced_out(wanted, &Vec::from_iter(self.rows(&redrawn).iter().map(|row| row.0)))
        })
    }

    /// Whether `wanted` is among the lines of `reply`, once the words beside its signs are gone.
    fn has_it_among_words(&self, wanted: &[&str], reply: &str) -> bool {
        let signs = |line: &str| {
            String::from_iter(
                line.chars().filter(|&c| !c.is_whitespace() && self.0.contains(&class(c))),
            )
        };
        let wanted = Vec::from_iter(wanted.iter().map(|row| signs(row)));
        let lines = Vec::from_iter(reply.lines().filter(|line| !signs(line).is_empty()));
        lines.windows(wanted.len().max(1)).any(|rows| {
            rows.iter().map(|row| signs(row)).eq(wanted.iter().cloned())
                && rows.iter().any(|row| self.rows(row).is_empty())
        })
    }

    /// The rows that come before the drawing in a reply and after it, if it has the drawing.
    fn frame<'a>(&self, transcript: &Transcript<'a>) -> Option<[Vec<&'a str>; 2]> {
        let filled = |text| {
            Vec::from_iter(
                self.rows(text).into_iter().map(|row| row.0).filter(|row| !row.is_empty()),
            )
        };
        let (wanted, drawn) = (filled(transcript.answer), filled(transcript.reply));
        let mut starts = 0..=drawn.len().checked_sub(wanted.len())?.min(WIDEST_FRAME);
        let start = starts.find(|&at| is_spaced_out(&wanted, &drawn[at..at + wanted.len()]))?;
        Some([drawn[..start].into(), drawn[start + wanted.len()..].into()])
    }

    /// A ruling on each of one program's `transcripts`.
    pub fn read(&self, transcripts: &[Transcript]) -> Vec<Ruling> {
        let mut rulings = Vec::from_iter(transcripts.iter().map(|it| self.read_one(it)));
        let are_all_wrong = rulings.iter().all(|ruling| ruling.verdict == Verdict::Invalid);
        if are_all_wrong
            && transcripts.iter().any(|it| it.answer != transcripts[0].answer)
            && let Some(frame) = self.frame(&transcripts[0])
            && transcripts.iter().all(|it| self.frame(it).as_ref() == Some(&frame))
        {
            for ruling in &mut rulings {
                let reason = "además del dibujo hace unas filas que nunca cambian";
                *ruling = Ruling::pending(reason).marking(ruling.result.clone());
            }
        }
        rulings
    }

    fn read_one(&self, transcript: &Transcript) -> Ruling {
        let (expected, mut said) = (self.rows(transcript.answer), self.rows(transcript.reply));
        let mut is_even = true;
        if expected.iter().all(|(row, _)| !row.is_empty()) {
            let drawn = Vec::from_iter((0..said.len()).filter(|&at| !said[at].0.is_empty()));
            is_even = drawn.windows(3).all(|rows| rows[1] - rows[0] == rows[2] - rows[1]);
            said.retain(|(row, _)| !row.is_empty());
        }
        let all = said.first().zip(said.last()).map_or(0..0, |(a, b)| a.1.start..b.1.end);
        let [wanted, drawn] =
            [&expected, &said].map(|it| Vec::from_iter(it.iter().map(|row| row.0)));
        if is_spaced_out(&wanted, &drawn) {
            let uneven = Ruling::pending("deja filas en blanco dentro del dibujo");
            return if is_even { Ruling::right() } else { uneven }.marking(all);
        }
        let signs = |rows: &[&str]| {
            Vec::from_iter(rows.iter().map(|it| String::from_iter(it.split_whitespace())))
        };
        let has_tabs = transcript.reply.contains('\t') || transcript.answer.contains('\t');
        if is_spaced_out(&drawn, &wanted) || (has_tabs && signs(&wanted) == signs(&drawn)) {
            return Ruling::pending("es el mismo dibujo, con menos espacios o con tabuladores")
                .marking(all);
        }
        let is_next_line = |above: &(&str, Range<usize>), row: &(&str, Range<usize>)| {
            transcript.reply[above.1.end..row.1.start].matches('\n').count() == 1
        };
        for figure in said.chunk_by(is_next_line) {
            if is_spaced_out(&wanted, &Vec::from_iter(figure.iter().map(|row| row.0))) {
                let span = figure[0].1.start..figure[figure.len() - 1].1.end;
                return Ruling::pending("además del dibujo hace otro").marking(span);
            }
        }
        if drawn.is_empty() && self.has_it_in_another_sign(&wanted, transcript.reply) {
            return Ruling::pending("hace el dibujo con otro signo")
                .marking(0..transcript.reply.len());
        }
        if self.has_it_among_words(&wanted, transcript.reply) {
            return Ruling::pending("escribe palabras en una fila del dibujo")
                .marking(0..transcript.reply.len());
        }
        match wanted.iter().zip(&drawn).position(|(one, other)| one != other) {
            Some(row) => {
                Ruling::wrong(format!("la fila {} es otra", row + 1)).marking(said[row].1.clone())
            }
            None if drawn.is_empty() => Ruling::wrong("no escribió el dibujo"),
            None => {
                let reason = format!("tiene {} filas en vez de {}", drawn.len(), wanted.len());
                Ruling::wrong(reason).marking(all)
            }
        }
    }
}

/// Whether the `wide` drawing is the `narrow` one, with a margin and wider columns or without.
fn is_spaced_out(narrow: &[&str], wide: &[&str]) -> bool {
    let (narrow, wide) = (signs_and_places(narrow), signs_and_places(wide));
    (1..=WIDEST_COLUMN).any(|width| {
        let widened = narrow.iter().map(|&(sign, row, column)| (sign, row, width * column));
        widened.eq(wide.iter().copied())
    })
}

/// Each sign of a drawing, with its row and its column from the leftmost.
fn signs_and_places(rows: &[&str]) -> Vec<(char, usize, usize)> {
    let mut signs = Vec::new();
    for (row, text) in rows.iter().enumerate() {
        for (column, sign) in text.chars().enumerate().filter(|(_, c)| !c.is_whitespace()) {
            signs.push((sign, row, column));
        }
    }
    let margin = signs.iter().map(|sign| sign.2).min().unwrap_or(0);
    signs.into_iter().map(|(sign, row, column)| (sign, row, column - margin)).collect()
}
