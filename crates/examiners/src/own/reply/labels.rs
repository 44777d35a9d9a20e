//! The labels that the teacher's answers give their results, as `área` is in `área: 28.27`.
//!
//! Only words tell two results apart, and a guess about words may not grade. But a label that every
//! answer has was declared, and the statement repeats it. So the lines of an answer and of a reply
//! are sorted by the label that they have, and each heap is read by itself. What has none is a heap
//! too, and takes in the results whose label the program never uses.
//!
//! | By its place | By its labels | The case is |
//! |---|---|---|
//! | Pending | Every heap is right, and what follows has labels of the program's own | Right |
//! | Wrong | The same | Pending |
//! | Right | They come in another order, or one has another result | Pending |
//!
//! A label makes no case wrong, since a program may use the same word for something else. Those that
//! some answer lacks, as an error does, make none right either: only their order is looked at.

use std::collections::HashSet;

use board_check::Verdict;

use super::items::{PLAIN, folded, word_spans};
use crate::own::ruling::{Ruling, Transcript, are_right};

/// An answer with more lines is a list, whose items no label tells apart.
const MOST_LINES: usize = 24;

/// With these or without them, `El área del círculo es` is one label.
const PARTICLES: [&str; 10] = ["el", "la", "los", "las", "un", "una", "de", "del", "es", "son"];

const CROSSED: &str = "sus rótulos parecen cruzados";

/// In the order of the answers.
#[derive(Clone, Debug, Default)]
pub struct Labels(Vec<Label>);

#[derive(Clone, Debug)]
struct Label {
    written: String,
    words: Vec<String>,
}

/// The passages of a text that have each label, and then those that have none.
type Heaps<'a> = Vec<Vec<&'a str>>;

impl Labels {
    /// Those that all of `answers` have. One answer alone shows nothing to be a label.
    pub fn of(answers: &[&str]) -> Self {
        let Some(other) = answers.iter().find(|it| **it != answers[0]) else {
            return Self::default();
        };
        let mut labels = labels_in(other);
        for answer in answers {
            if !labels.is_empty() {
                let its = labels_in(answer);
                labels.retain(|label| its.iter().any(|it| it.words == label.words));
            }
        }
        Self(labels)
    }

    /// Those of the `answers` that have several.
    pub fn usual_in(answers: &[&str]) -> Self {
        Self::of(&Vec::from_iter(answers.iter().copied().filter(|it| labels_in(it).len() > 1)))
    }

    /// Leaves pending each right reply that has them in another order than its answer.
    pub fn doubt_their_order(&self, transcripts: &[Transcript], rulings: &mut [Ruling]) {
        for (case, ruling) in transcripts.iter().zip(rulings) {
            let may_cross = self.0.len() > 1 && ruling.verdict.is_legal();
            if may_cross && self.are_in_order(case.answer) && !self.are_in_order(case.reply) {
                *ruling = Ruling::pending(CROSSED).marking(ruling.result.clone());
            }
        }
    }

    pub fn written(&self) -> Vec<&str> {
        self.0.iter().map(|label| &*label.written).collect()
    }

    /// Amends the `rulings` that `read` gave to one program's `transcripts`.
    pub fn amend(
        &self,
        transcripts: &[Transcript],
        rulings: &mut [Ruling],
        read: impl Fn(&[Transcript]) -> Vec<Ruling>,
    ) {
        if self.0.is_empty() || (self.0.len() == 1 && are_right(rulings)) {
            return;
        }
        let replies = Vec::from_iter(transcripts.iter().map(|it| self.sort(it.reply)));
        let mut answers = Vec::from_iter(transcripts.iter().map(|it| self.sort(it.answer)));
        let (rest, mut used) = (self.0.len(), Vec::new());
        for label in 0..rest {
            if replies.iter().any(|heaps| !heaps[label].is_empty()) {
                used.push(label);
            }
        }
        for (heaps, transcript) in answers.iter_mut().zip(transcripts) {
            let is_left = |it: &&str| self.label_of(it).is_none_or(|label| !used.contains(&label));
            heaps[rest] = self.passages(transcript.answer).into_iter().filter(is_left).collect();
        }

        let read_heap = |at: usize| {
            let texts = answers.iter().zip(&replies).map(|(a, r)| (a[at].concat(), r[at].concat()));
            let (texts, mut parts) = (Vec::from_iter(texts), Vec::new());
            for (whole, (answer, reply)) in transcripts.iter().zip(&texts) {
                parts.push(Transcript { answer, reply, ..*whole });
            }
            read(&parts)
        };
        let labelled = Vec::from_iter(used.iter().map(|&label| read_heap(label)));
        let (unlabelled, own_labels) = (read_heap(rest), words_of_every_case(&replies, &used));

        for (case, ruling) in rulings.iter_mut().enumerate() {
            let is_the_rest_right = match answers[case][rest].is_empty() {
                true => self.ends_clearly(transcripts[case].reply, &own_labels),
                false => unlabelled[case].verdict.is_legal(),
            };
            let heaps = || labelled.iter().map(|rulings| &rulings[case]);
            let is_right =
                !used.is_empty() && is_the_rest_right && heaps().all(|it| it.verdict.is_legal());
            let is_another = |it: &Ruling| it.verdict == Verdict::Invalid && !it.result.is_empty();
            let may_be_crossed = self.0.len() > 1
                && (heaps().any(is_another) || !self.are_in_order(transcripts[case].reply));

            let amended = match (ruling.verdict, is_right) {
                (Verdict::NotGraded, true) => Ruling::right(),
                (Verdict::Invalid, true) => Ruling::pending("solo acierta donde dice el rótulo"),
                (Verdict::Optimal, false) if may_be_crossed => Ruling::pending(CROSSED),
                _ => continue,
            };
            *ruling = amended.marking(ruling.result.clone());
        }
    }

    /// Whether all that follows the first label in `reply` has one, or one of the program's `own`. What has
    /// none may be a second try at the answer, as a `switch` gives that lacks its `break`.
    fn ends_clearly(&self, reply: &str, own: &HashSet<String>) -> bool {
        let passages = self.passages(reply);
        let mut ending = passages.iter().skip_while(|it| self.label_of(it).is_none());
        ending.all(|passage| {
            self.label_of(passage).is_some()
                || !passage.contains(char::is_alphanumeric)
                || words(passage).iter().any(|it| own.contains(it))
        })
    }

    /// The lines of `text`, cut before each result. One that ends in a colon goes on up to the next
    /// that has a colon or a label.
    fn passages<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let (mut cuts, mut start, mut is_open) = (Vec::new(), 0, false);
        for line in text.split_inclusive('\n') {
            let labels = self.offsets_in(line);
            if !is_open || line.contains(':') || !labels.is_empty() {
                cuts.push(start);
                is_open = line.trim_end().ends_with(':');
            }
            // Where each label comes before its number, the next label ends that result.
            let has_a_number = |part: &str| !PLAIN.numbers(part).is_empty();
            let is_labelled_first = labels.first().is_some_and(|&at| !has_a_number(&line[..at]));
            for pair in labels.windows(2).filter(|_| is_labelled_first) {
                cuts.extend(has_a_number(&line[pair[0]..pair[1]]).then_some(start + pair[1]));
            }
            start += line.len();
        }
        cuts.push(text.len());
        let passages = cuts.windows(2).map(|pair| &text[pair[0]..pair[1]]);
        passages.filter(|passage| !passage.trim().is_empty()).collect()
    }

    /// Where each label in `line` begins.
    fn offsets_in(&self, line: &str) -> Vec<usize> {
        let (offsets, words): (Vec<_>, Vec<_>) = placed_words(line).into_iter().unzip();
        let begins_one = |at: &usize| self.0.iter().any(|it| words[*at..].starts_with(&it.words));
        (0..words.len()).filter(begins_one).map(|at| offsets[at]).collect()
    }

    fn sort<'a>(&self, text: &'a str) -> Heaps<'a> {
        let mut heaps = vec![Vec::new(); self.0.len() + 1];
        for passage in self.passages(text) {
            heaps[self.label_of(passage).unwrap_or(self.0.len())].push(passage);
        }
        heaps
    }

    /// The index of the one label in `passage`. In `total con IVA`, `total` is not another.
    fn label_of(&self, passage: &str) -> Option<usize> {
        let words = words(passage);
        let mut found = Vec::from_iter(0..self.0.len());
        found.retain(|&at| !self.0[at].places_in(&words).is_empty());
        let longest = found.iter().copied().max_by_key(|&at| self.0[at].words.len())?;
        let is_part_of_it = |&at: &usize| !self.0[at].places_in(&self.0[longest].words).is_empty();
        found.iter().all(is_part_of_it).then_some(longest)
    }

    /// Whether they come in the order of the answers, as far as `reply` has just once a word that is
    /// in one label alone: `neto` does for `sueldo neto`. Two with no result between have no order.
    fn are_in_order(&self, reply: &str) -> bool {
        let (words, mut places) = (words(reply), Vec::new());
        for label in &self.0 {
            let is_its_own = |word| self.0.iter().filter(|it| it.words.contains(word)).count() == 1;
            let only_place = |word: &String| {
                let place = words.iter().position(|it| it == word);
                place.filter(|&at| !words[at + 1..].contains(word))
            };
            places.extend(label.words.iter().filter(|word| is_its_own(word)).find_map(only_place));
        }
        let is_a_number = |word: &String| word.starts_with(|c: char| c.is_ascii_digit());
        let has_results = words.iter().any(is_a_number);
        places.windows(2).all(|pair| {
            pair[0] < pair[1] || (has_results && !words[pair[1]..pair[0]].iter().any(is_a_number))
        })
    }
}

impl Label {
    fn places_in(&self, words: &[String]) -> Vec<usize> {
        (0..words.len()).filter(|&at| words[at..].starts_with(&self.words)).collect()
    }
}

/// What each line of `answer` says before its colon, its `=` or its first number; or after its only
/// number, if it begins with it.
fn labels_in(answer: &str) -> Vec<Label> {
    let mut labels: Vec<Label> = Vec::new();
    let is_a_list = answer.lines().nth(MOST_LINES).is_some();
    for line in answer.lines().filter(|_| !is_a_list).map(str::trim) {
        let (numbers, sign) = (PLAIN.numbers(line), line.find([':', '=']));
        let first = numbers.first().map(|number| number.span().start);
        let written = match numbers[..] {
            [only] if first == Some(0) && sign.is_none() => &line[only.span().end..],
            _ => &line[..first.into_iter().chain(sign).min().unwrap_or(0)],
        };
        let written = written.trim_matches(|c: char| !c.is_alphanumeric());
        let words = words(written);
        let has_letters = words.iter().any(|word| word.starts_with(char::is_alphabetic));
        if has_letters && labels.iter().all(|other| other.words != words) {
            labels.push(Label { written: written.into(), words });
        }
    }
    labels
}

/// The words of `text` as labels are compared, each after its offset: folded, and with no `s` of a
/// plural.
fn placed_words(text: &str) -> Vec<(usize, String)> {
    let mut words = Vec::new();
    for span in word_spans(text) {
        let word = folded(&text[span.clone()]);
        if !PARTICLES.contains(&&*word) {
            words.push((span.start, word.strip_suffix('s').unwrap_or(&word).to_owned()));
        }
    }
    words
}

pub fn words(text: &str) -> Vec<String> {
    placed_words(text).into_iter().map(|(_, word)| word).collect()
}

/// The words of letters that a program prints apart from the `used` labels, in every case that has
/// those. They label its other results.
fn words_of_every_case(replies: &[Heaps], used: &[usize]) -> HashSet<String> {
    let mut common: Option<HashSet<String>> = None;
    for heaps in replies.iter().filter(|heaps| used.iter().all(|&at| !heaps[at].is_empty())) {
        let mut own = HashSet::from_iter(words(&heaps[heaps.len() - 1].concat()));
        own.retain(|word| word.starts_with(char::is_alphabetic));
        common = Some(common.map_or(own.clone(), |common| &common & &own));
    }
    common.unwrap_or_default()
}
