//! A reply read as a drawing: its lines in order, without their trailing spaces.
//!
//! A line with any sign that no answer has is a label, and is passed over.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::own::ruling::{Ruling, Transcript};

/// The signs that drawings are made of. Any digit stands for all, and so does any letter.
#[derive(Clone, Debug, Default, Hash)]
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

    pub fn read(&self, transcript: &Transcript) -> Ruling {
        let (expected, said) = (self.rows(transcript.answer), self.rows(transcript.reply));
        let all = said.first().zip(said.last()).map_or(0..0, |(a, b)| a.1.start..b.1.end);
        let [wanted, drawn] =
            [&expected, &said].map(|it| Vec::from_iter(it.iter().map(|row| row.0)));
        if wanted == drawn {
            return Ruling::right().marking(all);
        }
        if outline(&wanted) == outline(&drawn) {
            return Ruling::pending("es el mismo dibujo, con otros espacios").marking(all);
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

/// What stays of a drawing however widely it is spaced: each row's signs, and whether it begins to
/// the left or the right of the row above.
fn outline(rows: &[&str]) -> Vec<(String, std::cmp::Ordering)> {
    let (mut outline, mut above) = (Vec::new(), None);
    for row in rows.iter().filter(|row| !row.is_empty()) {
        let indent = row.len() - row.trim_start().len();
        outline.push((row.split_whitespace().collect(), indent.cmp(&above.unwrap_or(indent))));
        above = Some(indent);
    }
    outline
}
