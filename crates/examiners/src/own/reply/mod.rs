//! Reading a program's reply by the form of the teacher's answers: as numbers, as a choice among
//! recurring answers, as text, or as a drawing. An answer with a number and a word needs both.
//!
//! Only the answers choose the reading, and only what the program printed is read. All of a
//! program's cases are read together, since what never changes among them is no result.

mod choice;
mod drawing;
mod form;
mod items;
mod labels;
mod lines;
mod numbers;
mod openings;
mod place;
#[cfg(test)]
mod tests;
mod text;

use std::borrow::Cow;
use std::ops::Range;

use board_check::Verdict;

use super::ruling::{Ruling, Transcript, are_right};
use super::settings::Form;
use choice::Choice;
use drawing::Signs;
use items::{PLAIN, Precision, Spelling, folded, named_number, word_spans};
use labels::Labels;
use openings::Openings;

/// How the replies to one exercise are read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    numbers: Option<Precision>,
    words: Option<Words>,
    /// The words that all answers have, which beside a number are not asked for.
    shared: Vec<String>,
    pub labels: Labels,
    /// Where `labels` settle nothing, those that still show results to be crossed.
    usual_labels: Labels,
    openings: Openings,
    /// Whether answers differ in how many numbers they have.
    are_lists: bool,
    /// Whether an answer has several results, which a program may give between its reads.
    pub has_several_results: bool,
    /// Whether every answer repeats a datum, as `4 duplicado da 8` does. A program need not.
    pub repeats_a_datum: bool,
    /// Whether the answers chose it, and not the teacher.
    is_guessed: bool,
}

#[derive(Clone, Debug)]
enum Words {
    Choice(Choice),
    Text(Spelling),
    Drawing(Signs),
}

impl Reading {
    /// A ruling on each of one program's `transcripts`.
    pub fn read(&self, transcripts: &[Transcript]) -> Vec<Ruling> {
        if transcripts.iter().all(|it| it.reply.trim_end() == it.answer.trim_end()) {
            let right = |it: &Transcript| Ruling::right().marking(0..it.reply.trim_end().len());
            return transcripts.iter().map(right).collect();
        }
        let mut rulings = self.by_place(transcripts);
        self.labels.amend(transcripts, &mut rulings, |parts| self.by_place(parts));
        self.usual_labels.doubt_their_order(transcripts, &mut rulings);
        rulings
    }

    fn by_place(&self, whole: &[Transcript]) -> Vec<Ruling> {
        let answers = Vec::from_iter(whole.iter().map(|it| self.openings.taken_from(it.answer)));
        let mut rulings = self.by_parts(&with_answers(whole, &answers), whole);
        // The numbers that open its rows may leave a reply's results at no one stride.
        let is_numbered =
            |case: &Transcript| self.openings.numbers_in(case.answer).next().is_some();
        if !are_right(&rulings) && whole.iter().any(is_numbered) {
            let with_openings = self.by_parts(whole, whole);
            let is_settled = are_right(&with_openings);
            for (ruling, other) in rulings.iter_mut().zip(with_openings) {
                if is_settled {
                    *ruling = other;
                } else if other.verdict.is_legal() && ruling.verdict == Verdict::Invalid {
                    *ruling = Ruling::pending(numbers::AMONG_OTHERS).marking(other.result);
                }
            }
        }
        for (ruling, case) in rulings.iter_mut().zip(whole) {
            if ruling.verdict.is_legal() && self.openings.are_misnumbered(case) {
                *ruling = Ruling::pending("da los resultados, pero tras otros números")
                    .marking(ruling.result.clone());
            }
        }
        rulings
    }

    /// By the numbers and the words of `transcripts`, which are the `whole` ones or have less.
    fn by_parts(&self, transcripts: &[Transcript], whole: &[Transcript]) -> Vec<Ruling> {
        let mut rulings = match self.numbers {
            Some(precision) => numbers::read(transcripts, precision, self.are_lists),
            None => vec![Ruling::right(); transcripts.len()],
        };
        let of_words = match &self.words {
            None => Vec::new(),
            Some(Words::Choice(choice)) => choice.read(whole),
            Some(Words::Text(spelling)) => text::read(transcripts, *spelling, &self.shared),
            Some(Words::Drawing(signs)) => signs.read(transcripts),
        };
        for ((ruling, other), case) in rulings.iter_mut().zip(of_words).zip(transcripts) {
            let (numbers, words) = (ruling.result.clone(), other.result.clone());
            *ruling = ruling.clone().and(other);
            let are_apart = numbers.end <= words.start || words.end <= numbers.start;
            if ruling.verdict.is_legal() && are_apart && self.alternates(case.answer) {
                *ruling = Ruling::pending("da los números y las palabras por separado")
                    .marking(numbers.start.min(words.start)..numbers.end.max(words.end));
            } else if ruling.verdict == Verdict::NotGraded && self.lacks_the_words(case) {
                *ruling = Ruling::wrong("faltan las palabras de la respuesta")
                    .marking(ruling.result.clone());
            }
        }
        for (ruling, case) in rulings.iter_mut().zip(transcripts) {
            let may_omit_it = self.repeats_a_datum && self.is_guessed;
            if may_omit_it && ruling.verdict == Verdict::Invalid && !case.reply.trim().is_empty() {
                ruling.verdict = Verdict::NotGraded;
                ruling.reason = "las respuestas repiten un dato de la entrada, y este programa \
                                 quizá no; quítelo de ellas, o declare «comparar»"
                    .into();
            }
        }
        rulings
    }

    /// Whether a reply of bare numbers leaves out a word that ends a line of its answer. One that
    /// comes before a number may be only its label.
    fn lacks_the_words(&self, case: &Transcript) -> bool {
        let ends_in_a_word = |line: &str| {
            let after = PLAIN.numbers(line).last().map_or(0, |number| number.span().end);
            plain_words(&line[after..]).any(|word| !self.shared.contains(&word))
        };
        self.numbers.is_some()
            && case.reply.chars().all(is_numeric)
            && case.answer.lines().any(ends_in_a_word)
    }

    /// Whether `answer` goes from a number to a word and back again, line by line, as `Fizz` does.
    fn alternates(&self, answer: &str) -> bool {
        let has_a_word = |line| plain_words(line).any(|word| !self.shared.contains(&word));
        let mut kinds = Vec::from_iter(answer.trim().lines().map(has_a_word));
        kinds.dedup();
        self.numbers.is_some() && kinds.len() > 2
    }

    /// Whether the spaces of a reply count.
    pub fn is_a_drawing(&self) -> bool {
        matches!(self.words, Some(Words::Drawing(_)))
    }

    /// Whether case and accents count.
    pub fn is_literal(&self) -> bool {
        matches!(self.words, Some(Words::Text(Spelling { is_literal: true, .. })))
    }

    /// Whether it reads no words, so that an answer must have none but its labels.
    pub fn would_overlook(&self, answer: &str) -> bool {
        self.words.is_none()
            && answer.bytes().any(|byte| byte > b'9')
            && plain_words(&self.openings.taken_from(answer))
                .any(|word| !self.shared.contains(&word))
    }

    /// What is read, as `comparar` would name it.
    pub fn forms(&self) -> Vec<Form> {
        let words = self.words.as_ref().map(|words| match words {
            Words::Choice(_) => Form::Choice,
            Words::Text(_) => Form::Text,
            Words::Drawing(_) => Form::Drawing,
        });
        self.numbers.map(|_| Form::Numbers).into_iter().chain(words).collect()
    }

    /// The answers among which a program chooses, if it does.
    pub fn options(&self) -> Vec<&str> {
        let Some(Words::Choice(choice)) = &self.words else { return Vec::new() };
        choice.options.iter().map(|(answer, _)| &**answer).collect()
    }
}

/// The same `cases`, with these `answers`.
fn with_answers<'a>(cases: &[Transcript<'a>], answers: &'a [Cow<str>]) -> Vec<Transcript<'a>> {
    cases.iter().zip(answers).map(|(case, answer)| Transcript { answer, ..*case }).collect()
}

fn is_numeric(c: char) -> bool {
    c.is_ascii_digit() || c.is_whitespace() || ".,-".contains(c)
}

/// The folded words of `text` that are neither numbers nor the signs that go with them.
fn plain_words(text: &str) -> impl Iterator<Item = String> {
    let is_of_a_number = |span: &Range<usize>| match &text[span.clone()] {
        "+" | "/" | "%" | "$" | "€" => true,
        "e" | "E" => {
            text[..span.start].ends_with(|c: char| c.is_ascii_digit())
                && text[span.end..].starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c))
        }
        word => word.starts_with(|c: char| c.is_ascii_digit()) || named_number(word).is_some(),
    };
    word_spans(text).into_iter().filter(move |it| !is_of_a_number(it)).map(|it| folded(&text[it]))
}
