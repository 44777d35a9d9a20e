//! What the teacher's answers say before a result, which no program is asked for: all but the end
//! of `IVA (21%): 21.00`, of `7 x 2 = 14` and of `La frase al revés es aloh`.
//!
//! A line's *opening* runs to its colon, its `=`, or else its `es`. It is no result if it tells no
//! case from another: every answer has its letters, and each of its numbers is always the same, or
//! always the same datum. What follows it must vary: `9 es el mayor` has its result first, even if
//! that is always the last datum. An answer with no result to open, such as an error, does not count,
//! unless the opening has all its words: beside `Es primo`, that of `No es primo: 3` is a result.
//!
//! A program may leave out an opening's numbers, but not print others: `2 es impar` for `1 es impar`.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::items::{Item, JOINED, PLAIN};
use super::labels::words;
use super::numbers;
use super::place::{Sheet, never_varies};
use crate::own::ruling::Transcript;

/// The rows of a list that are looked at. They show what the rest are like.
const MOST_LINES: usize = 100;

/// The letters of each opening that is no result.
#[derive(Clone, Debug, Default)]
pub struct Openings(BTreeSet<String>);

/// The opening of `line` and the rest of it, if it has one. In `12:30` the colon opens nothing.
fn split(line: &str) -> Option<(&str, &str)> {
    let is_a_digit = |c: char| c.is_ascii_digit();
    for (at, sign) in line.match_indices([':', '=']) {
        let (before, after) = (&line[..at], &line[at + 1..]);
        if sign == "=" || !(before.ends_with(is_a_digit) && after.starts_with(is_a_digit)) {
            return Some((before, after));
        }
    }
    line.split_once(" es ").or(line.split_once(" son "))
}

fn letters(opening: &str) -> impl Iterator<Item = char> {
    opening.chars().filter(|c| c.is_alphabetic())
}

fn lines(answer: &str) -> impl Iterator<Item = (&str, &str)> {
    answer.lines().take(MOST_LINES).filter_map(split)
}

impl Openings {
    pub fn of(cases: &[Transcript]) -> Self {
        let (mut opened, mut others): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| lines(case.answer).count() > 0);
        let has_a_number = |case: &&Transcript| !PLAIN.numbers(case.answer).is_empty();
        if 2 * opened.iter().copied().filter(has_a_number).count() > opened.len() {
            others.extend(opened.extract_if(.., |case| !has_a_number(case)));
        }
        if opened.iter().all(|case| case.answer == opened[0].answer) {
            return Self::default();
        }

        let key = |opening| String::from_iter(letters(opening));
        let keys = |answer| BTreeSet::from_iter(lines(answer).map(|it| key(it.0)));
        let mut shared: BTreeSet<String> = keys(opened[0].answer);
        for case in &opened {
            shared = &shared & &keys(case.answer);
        }
        let sheets = Vec::from_iter(opened.iter().map(|case| numbers::sheet(case, PLAIN)));
        shared.retain(|key| has_no_result(key, &sheets));

        // A label that is left empty, as `Primos:` is for 1, tells nothing.
        others.retain(|case| !lines(case.answer).any(|it| shared.contains(&key(it.0))));
        for (opening, _) in lines(opened[0].answer) {
            let own = words(opening);
            let is_in_it = |other: Vec<String>| {
                !other.is_empty() && other.iter().all(|word| own.contains(word))
            };
            if others.iter().any(|case| is_in_it(words(case.answer))) {
                shared.remove(&key(opening));
            }
        }
        Self(shared)
    }

    /// `answer` without them.
    pub fn taken_from<'a>(&self, answer: &'a str) -> Cow<'a, str> {
        if self.0.is_empty() {
            return answer.into();
        }
        let mut bare = String::new();
        for line in answer.split_inclusive('\n') {
            bare += self.split(line).map_or(line, |(_, rest)| rest);
        }
        bare.into()
    }

    fn split<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        split(line).filter(|it| self.0.iter().any(|key| letters(it.0).eq(key.chars())))
    }

    /// The numbers of each of them in `answer` that has any, and a result on its line.
    pub fn numbers_in(&self, answer: &str) -> impl Iterator<Item = Vec<Item>> {
        let answer = if self.0.is_empty() { "" } else { answer };
        let openings = answer.lines().filter_map(|line| self.split(line));
        let openings = openings.filter(|(_, rest)| !rest.trim().is_empty());
        openings.map(|it| PLAIN.numbers(it.0)).filter(|numbers| !numbers.is_empty())
    }

    /// Whether the reply of `case` has room for a number in each of them, and yet lacks theirs.
    pub fn are_misnumbered(&self, case: &Transcript) -> bool {
        let mut said = case.reply.lines().map(|line| {
            let opening = split(line).map(|it| JOINED.numbers(it.0)).filter(|it| !it.is_empty());
            opening.unwrap_or_else(|| JOINED.numbers(line))
        });
        let has = |line: &[Item], wanted: &Item| line.iter().any(|it| it.key() == wanted.key());
        let mut numbered = self.numbers_in(case.answer);
        if numbered.all(|wanted| said.any(|line| wanted.iter().all(|it| has(&line, it)))) {
            return false;
        }
        let results = PLAIN.numbers(&self.taken_from(case.answer)).len();
        PLAIN.numbers(case.reply).len() >= results + self.numbers_in(case.answer).count()
    }
}

/// Whether, among `sheets`, no number varies in the openings with these letters, and what follows
/// them does, or is on another line.
fn has_no_result(key: &str, sheets: &[Sheet]) -> bool {
    let (mut by_place, mut rests) = (BTreeMap::<_, Vec<(&Sheet, Item)>>::new(), HashSet::new());
    for sheet in sheets {
        let openings = lines(sheet.answer).filter(|it| letters(it.0).eq(key.chars()));
        for (row, (opening, rest)) in openings.enumerate() {
            rests.insert(rest.trim());
            for (column, number) in PLAIN.numbers(opening).into_iter().enumerate() {
                by_place.entry((row, column)).or_default().push((sheet, number));
            }
        }
    }
    (rests.len() > 1 || rests.contains(""))
        && by_place.values().all(|numbers| never_varies(numbers))
}
