//! Which reading the teacher's answers call for. No reply has a say in it.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use board_check::text::excerpt;

use super::choice::Choice;
use super::drawing::Signs;
use super::items::{PLAIN, Precision, Spelling, WITH_COMMA, folded, word_spans};
use super::labels::Labels;
use super::openings::Openings;
use super::place::{self, Sheet};
use super::{Reading, Words, numbers, plain_words, text, with_answers};
use crate::own::near_miss::decimals;
use crate::own::ruling::Transcript;
use crate::own::settings::{Form, Reply};

/// More different answers than this are no choice, even if some recur.
const MOST_OPTIONS: usize = 12;

/// So few cases may be a choice though none recurs.
const FEW_CASES: usize = 3;

/// What a reading is chosen from.
struct Answers<'a> {
    declared: &'a Reply,
    /// As the teacher wrote them.
    whole: Vec<&'a str>,
    /// Without their openings, and the cases with these for answers.
    bare: Vec<&'a str>,
    cases: &'a [Transcript<'a>],
    /// The words that all the bare ones have.
    shared: Vec<String>,
}

impl Reading {
    /// The reading for these `cases`, whose replies are not used. There is none if no form was
    /// declared and none fits. The error says why the declared one does not.
    pub fn of(declared: &Reply, cases: &[Transcript]) -> Result<Option<Self>, String> {
        let whole = Vec::from_iter(cases.iter().map(|case| case.answer));
        let has = |is_wanted: fn(char) -> bool| whole.iter().any(|it| it.contains(is_wanted));
        let is_drawn = !has(char::is_alphanumeric) && has(|c| !c.is_whitespace());
        let form = declared.form.or(is_drawn.then_some(Form::Drawing));
        let openings = match form {
            Some(Form::Drawing) => Openings::default(),
            _ => Openings::of(cases),
        };
        let stripped = Vec::from_iter(whole.iter().map(|answer| openings.taken_from(answer)));
        let cases = &with_answers(cases, &stripped);
        let bare = Vec::from_iter(cases.iter().map(|case| case.answer));
        let answers = Answers { declared, whole, shared: shared_words(&bare), bare, cases };

        let mut reading = match form {
            Some(Form::Drawing) => answers.by_words(Words::Drawing(Signs::of(&answers.whole))),
            Some(Form::Text) => answers.by_words(Words::Text(spelling(cases, true))),
            Some(Form::Choice) => answers.by_words(Words::Choice(answers.choice(true))),
            Some(Form::Numbers) => answers.by_numbers()?,
            None => match answers.by_their_form() {
                Some(reading) => reading,
                None => return Ok(None),
            },
        };
        for (answer, _) in &declared.synonyms {
            let Some(Words::Choice(choice)) = &reading.words else {
                return Err(
                    "«sinonimos» es para respuestas que se repiten; declare comparar = \"opcion\""
                        .into(),
                );
            };
            if choice.option(answer).is_none() {
                return Err(format!(
                    "en «sinonimos», «{}» no es una de sus respuestas",
                    excerpt(answer, 60)
                ));
            }
        }
        // Among choices, a line with no label may still take the answer back.
        if matches!(reading.words, None | Some(Words::Text(_))) {
            reading.labels = Labels::of(&answers.whole);
        }
        if reading.labels.written().len() < 2 {
            reading.usual_labels = Labels::usual_in(&answers.whole);
        }
        Ok(Some(Self { openings, ..reading }))
    }
}

impl Answers<'_> {
    fn by_their_form(&self) -> Option<Reading> {
        let mut reading = match self.by_numbers() {
            Ok(reading) if !has_codes(&self.bare, &self.shared) => reading,
            Err(_) if decimal_comma(&self.bare).is_some() => return None,
            _ => self.by_words(self.words(true)),
        };
        if let Some(Words::Text(spelling)) = reading.words {
            // Where only signs or spaces tell the answer from the input, words cannot see the exercise.
            let are_blank = self.bare.iter().all(|it| it.trim().is_empty());
            if reading.numbers.is_none() && (are_blank || is_a_copy(self.cases, spelling)) {
                return None;
            }
            reading.repeats_a_datum |= self.repeat_a_word(spelling);
        }
        reading.is_guessed = true;
        Some(reading)
    }

    fn by_words(&self, words: Words) -> Reading {
        let has_several_results = self.bare.iter().any(|answer| answer.trim().contains('\n'));
        Reading { words: Some(words), has_several_results, ..Reading::default() }
    }

    fn by_numbers(&self) -> Result<Reading, String> {
        if let Some(number) = decimal_comma(&self.bare) {
            return Err(format!(
                "{number} puede ser un número o dos; en una respuesta, los decimales llevan punto y \
                 los números se separan con espacios"
            ));
        }
        let (mut counts, mut most_decimals) = (Vec::new(), 0);
        for answer in &self.bare {
            let numbers = PLAIN.numbers(answer);
            let written = numbers.iter().map(|number| decimals(&answer[number.span()]));
            most_decimals = written.fold(most_decimals, i32::max);
            counts.push(numbers.len());
        }
        if counts.iter().all(|&count| count == 0) {
            return Err("se compara por \"numeros\", y ninguna respuesta los tiene".into());
        }
        let has_other_words =
            self.bare.iter().any(|it| plain_words(it).any(|it| !self.shared.contains(&it)));
        let has_several_results = counts.iter().any(|&count| count > 1);
        let mut reading = Reading {
            numbers: Some(Precision {
                tolerance: self.declared.tolerance,
                decimals: most_decimals,
            }),
            words: has_other_words.then(|| self.words(false)),
            shared: self.shared.clone(),
            are_lists: has_several_results && counts.iter().any(|&count| count != counts[0]),
            has_several_results,
            ..Reading::default()
        };
        reading.repeats_a_datum =
            (has_several_results || has_other_words) && self.repeat_a_number(reading.are_lists);
        Ok(reading)
    }

    /// How their words are read: as a choice if they recur, and otherwise as text.
    fn words(&self, is_all: bool) -> Words {
        let text = Words::Text(spelling(self.cases, is_all));
        let has_digits =
            is_all && self.bare.iter().any(|it| it.contains(|c: char| c.is_ascii_digit()));
        let lines = Vec::from_iter(self.bare.iter().flat_map(|answer| answer.lines()));
        let mut different = HashSet::new();
        different.extend(lines.iter().map(|line| Vec::from_iter(plain_words(line))));
        if are_mostly_recased(self.cases) || has_digits || different.len() > MOST_OPTIONS + 1 {
            return text;
        }
        let choice = self.choice(false);
        let times = lines.iter().filter(|line| choice.option(line).is_some()).count();
        // With no words in the input, the few in the answers are the program's own.
        let are_its_own =
            !self.cases.iter().any(|case| case.input.excerpt(200).contains(char::is_alphabetic))
                || self.bare.iter().any(|answer| plain_words(answer).any(|word| word == "no"));
        let options = choice.options.len();
        let recur = times > options || (are_its_own && (options <= FEW_CASES || !is_all));
        let is_a_choice = recur && (options > 1 || !is_all);
        if is_a_choice || !self.declared.synonyms.is_empty() { Words::Choice(choice) } else { text }
    }

    /// The choice among the whole answers, which is how `sinonimos` names them.
    fn choice(&self, with_digits: bool) -> Choice {
        let words =
            |answers: &[&str]| BTreeSet::from_iter(answers.iter().flat_map(|it| plain_words(it)));
        let opening = &words(&self.whole) - &words(&self.bare);
        let shared = shared_words(&self.whole);
        Choice::among(&self.whole, &shared, opening, with_digits, &self.declared.synonyms)
    }

    /// Whether all have at one place the same datum or, unless they are lists, the same constant,
    /// and there it stands among words or alone after a label.
    fn repeat_a_number(&self, are_lists: bool) -> bool {
        let sheets = Vec::from_iter(self.cases.iter().map(|case| numbers::sheet(case, PLAIN)));
        let is_worded = |sheet: &Sheet, whole: &str, at: usize| {
            let row = sheet.answer[..sheet.expected[at].span().start].matches('\n').count();
            let [bare, whole] = [sheet.answer, whole].map(|it| it.lines().nth(row).unwrap_or(""));
            let line = if PLAIN.numbers(whole).len() == 1 { whole } else { bare };
            plain_words(line).next().is_some()
        };
        let is_fixed = if are_lists { place::is_an_echo } else { place::never_varies };
        (0..fewest_items(&sheets)).any(|at| {
            is_fixed(&Vec::from_iter(sheets.iter().map(|it| (it, it.expected[at]))))
                && sheets.iter().zip(&self.whole).all(|(sheet, whole)| is_worded(sheet, whole, at))
        })
    }

    /// Whether they are sentences with one word of the input beside their result, as `Ana es mayor`.
    fn repeat_a_word(&self, spelling: Spelling) -> bool {
        let sheets =
            Vec::from_iter(self.cases.iter().map(|it| text::sheet(it, spelling, &self.shared)));
        let count = fewest_items(&sheets);
        let is_an_echo = |at: usize| {
            place::is_an_echo(&Vec::from_iter(sheets.iter().map(|it| (it, it.expected[at]))))
        };
        !self.shared.is_empty() && count > 1 && (0..count).any(is_an_echo)
    }
}

/// How many of their first items are compared among `sheets`. One alone shows none to be fixed.
fn fewest_items(sheets: &[Sheet]) -> usize {
    let fewest = sheets.iter().map(|sheet| sheet.expected.len()).min();
    fewest.filter(|_| sheets.len() > 1).unwrap_or(0).min(place::FARTHEST)
}

/// The words that all of `answers` have. One answer alone shows none to be a label.
fn shared_words(answers: &[&str]) -> Vec<String> {
    let Some(first) = answers.first().filter(|first| answers.iter().any(|it| it != *first)) else {
        return Vec::new();
    };
    let mut shared = BTreeSet::from_iter(plain_words(first));
    for answer in answers {
        shared = &shared & &plain_words(answer).collect();
    }
    let are_results = shared.iter().take(MOST_OPTIONS).any(|word| is_an_item(word, answers));
    if are_results { Vec::new() } else { shared.into_iter().collect() }
}

/// Whether `word` is an item of the lists in `answers`, as `Fizz` is. A label comes as often in
/// every answer, or else once for every so many numbers.
fn is_an_item(word: &str, answers: &[&str]) -> bool {
    let (mut counts, mut is_irregular) = (HashSet::new(), false);
    for answer in answers {
        let (numbers, mut spans) = (PLAIN.numbers(answer), word_spans(answer));
        spans.retain(|span| folded(&answer[span.clone()]) == word);
        let numbers_before =
            |span: &Range<usize>| numbers.partition_point(|it| it.span().start < span.start);
        let places = Vec::from_iter(spans.iter().map(numbers_before));
        is_irregular |= places.windows(3).any(|it| it[1] - it[0] != it[2] - it[1]);
        counts.insert(places.len());
    }
    is_irregular && counts.len() > 1
}

/// The first number such as `7,5`, which may be one number or two.
fn decimal_comma<'a>(answers: &[&'a str]) -> Option<&'a str> {
    let mut with_commas = answers.iter().filter(|answer| answer.contains(','));
    with_commas.find_map(|answer| {
        let mut numbers = WITH_COMMA.numbers(answer).into_iter().map(|it| &answer[it.span()]);
        numbers.find(|number| number.contains(','))
    })
}

/// Whether letters that are not `labels` touch digits, as in `1A` or `AB123`.
fn has_codes(answers: &[&str], labels: &[String]) -> bool {
    answers.iter().flat_map(|answer| answer.split(|c: char| !c.is_alphanumeric())).any(|word| {
        word.contains(|c: char| c.is_ascii_digit())
            && plain_words(word).any(|it| !labels.contains(&it))
    })
}

/// Case and accents count only where they are the exercise.
fn spelling(cases: &[Transcript], with_digits: bool) -> Spelling {
    let loose = Spelling { is_literal: false, with_digits: true };
    Spelling { is_literal: is_a_copy(cases, loose) || are_mostly_recased(cases), with_digits }
}

/// Whether some input is not its answer, and yet has its words by this `spelling`.
fn is_a_copy(cases: &[Transcript], spelling: Spelling) -> bool {
    let keys = |text: &str| Vec::from_iter(spelling.words(text).into_iter().map(|word| word.key()));
    cases.iter().any(|case| {
        let input = case.input.excerpt(4 * case.answer.len());
        input.contains(char::is_alphabetic)
            && input.trim() != case.answer.trim()
            && keys(&input) == keys(case.answer)
    })
}

/// Whether most answers have a word of their input in another case. That `NO` is the answer to one
/// input `no` does not make capitals the exercise.
fn are_mostly_recased(cases: &[Transcript]) -> bool {
    let is_recased = |case: &&Transcript| {
        let input = case.input.excerpt(4 * case.answer.len());
        let written =
            HashSet::<&str>::from_iter(word_spans(&input).into_iter().map(|it| &input[it]));
        let loosely = HashSet::<String>::from_iter(written.iter().map(|word| folded(word)));
        let mut words = word_spans(case.answer).into_iter().map(|span| &case.answer[span]);
        words.any(|word| !written.contains(word) && loosely.contains(&folded(word)))
    };
    2 * cases.iter().filter(is_recased).count() > cases.len()
}
