//! Reading a program's reply by the form of the teacher's answers: as numbers, as a choice among
//! recurring answers, as text, or as a drawing. An answer with a number and a word needs both.
//!
//! Only the answers choose the reading, and only what the program printed is read. All of a
//! program's cases are read together, since what never changes among them is no result.

mod choice;
mod drawing;
mod items;
mod labels;
mod numbers;
mod place;
#[cfg(test)]
mod tests;
mod text;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use board_check::Verdict;
use board_check::text::excerpt;

use super::near_miss::decimals;
use super::ruling::{Ruling, Transcript};
use super::settings::{Form, Reply};
use choice::Choice;
use drawing::Signs;
use items::{PLAIN, Precision, Spelling, WITH_COMMA, folded, named_number, word_spans};
use labels::Labels;

/// More different answers than this are no choice, even if some recur.
const MOST_OPTIONS: usize = 12;

/// So few cases may be a choice though none recurs.
const FEW_CASES: usize = 3;

/// How the replies to one exercise are read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    numbers: Option<Precision>,
    words: Option<Words>,
    /// The words that all answers have, which beside a number are not asked for.
    shared: Vec<String>,
    pub labels: Labels,
    /// Whether answers differ in how many numbers they have.
    are_lists: bool,
    /// Whether an answer has several results, which a program may give between its reads.
    pub has_several_results: bool,
    /// Whether every answer repeats a datum, as `El doble de 4 es 8` does. A program need not.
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
    /// The reading for these `cases`, whose replies are not used. There is none if no form was
    /// declared and none fits. The error says why the declared one does not.
    pub fn of(declared: &Reply, cases: &[Transcript]) -> Result<Option<Self>, String> {
        let answers = Vec::from_iter(cases.iter().map(|case| case.answer));
        let has = |is_wanted: fn(char) -> bool| answers.iter().any(|it| it.contains(is_wanted));
        let is_drawn = !has(char::is_alphanumeric) && has(|c| !c.is_whitespace());
        let mut reading = match declared.form {
            Some(Form::Drawing) => Self::of_words(Words::Drawing(Signs::of(&answers)), &answers),
            None if is_drawn => Self::of_words(Words::Drawing(Signs::of(&answers)), &answers),
            Some(Form::Text) => Self::of_words(Words::Text(spelling(cases, true)), &answers),
            Some(Form::Choice) => {
                let choice =
                    Choice::among(&answers, &shared_words(&answers), true, &declared.synonyms);
                Self::of_words(Words::Choice(choice), &answers)
            }
            Some(Form::Numbers) => Self::of_numbers(declared, cases)?,
            None => match Self::by_form(declared, cases) {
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
            reading.labels = Labels::of(&answers);
        }
        Ok(Some(reading))
    }

    fn by_form(declared: &Reply, cases: &[Transcript]) -> Option<Self> {
        let answers = Vec::from_iter(cases.iter().map(|case| case.answer));
        let mut reading = match Self::of_numbers(declared, cases) {
            Ok(reading) if !has_codes(&answers, &reading.shared) => reading,
            Err(_) if decimal_comma(&answers).is_some() => return None,
            _ => Self::of_words(words(declared, cases, true), &answers),
        };
        // Where only signs or spaces tell the answer from the input, words cannot see the exercise.
        if let Some(Words::Text(spelling)) = reading.words
            && reading.numbers.is_none()
            && (answers.iter().all(|it| it.trim().is_empty()) || is_a_copy(cases, spelling))
        {
            return None;
        }
        reading.is_guessed = true;
        Some(reading)
    }

    fn of_words(words: Words, answers: &[&str]) -> Self {
        let has_several_results = answers.iter().any(|answer| answer.trim().contains('\n'));
        Self { words: Some(words), has_several_results, ..Self::default() }
    }

    fn of_numbers(declared: &Reply, cases: &[Transcript]) -> Result<Self, String> {
        let answers = Vec::from_iter(cases.iter().map(|case| case.answer));
        if let Some(number) = decimal_comma(&answers) {
            return Err(format!(
                "{number} puede ser un número o dos; en una respuesta, los decimales llevan punto y \
                 los números se separan con espacios"
            ));
        }
        let (mut counts, mut most_decimals) = (Vec::new(), 0);
        for answer in &answers {
            let numbers = PLAIN.numbers(answer);
            let written = numbers.iter().map(|number| decimals(&answer[number.span()]));
            most_decimals = written.fold(most_decimals, i32::max);
            counts.push(numbers.len());
        }
        if counts.iter().all(|&count| count == 0) {
            return Err("se compara por \"numeros\", y ninguna respuesta los tiene".into());
        }
        let shared = shared_words(&answers);
        let has_other_words =
            answers.iter().any(|it| plain_words(it).any(|it| !shared.contains(&it)));
        let has_several_results = counts.iter().any(|&count| count > 1);
        let mut reading = Self {
            numbers: Some(Precision { tolerance: declared.tolerance, decimals: most_decimals }),
            words: has_other_words.then(|| words(declared, cases, false)),
            shared,
            are_lists: has_several_results && counts.iter().any(|&count| count != counts[0]),
            has_several_results,
            ..Self::default()
        };
        reading.repeats_a_datum = repeats_a_datum(cases, &reading);
        Ok(reading)
    }

    /// A ruling on each of one program's `transcripts`.
    pub fn read(&self, transcripts: &[Transcript]) -> Vec<Ruling> {
        if transcripts.is_empty() {
            return Vec::new();
        }
        let mut rulings = self.by_place(transcripts);
        self.labels.amend(transcripts, &mut rulings, |parts| self.by_place(parts));
        rulings
    }

    fn by_place(&self, transcripts: &[Transcript]) -> Vec<Ruling> {
        let mut rulings = match self.numbers {
            Some(precision) => numbers::read(transcripts, precision, self.are_lists),
            None => vec![Ruling::right(); transcripts.len()],
        };
        let of_words = match &self.words {
            None => Vec::new(),
            Some(Words::Choice(choice)) => choice.read(transcripts),
            Some(Words::Text(spelling)) => {
                let bare =
                    Vec::from_iter(transcripts.iter().map(|it| self.labels.taken_from(it.answer)));
                let cases = transcripts.iter().zip(&bare);
                let cases = Vec::from_iter(cases.map(|(it, answer)| Transcript { answer, ..*it }));
                text::read(&cases, *spelling, &self.shared)
            }
            Some(Words::Drawing(signs)) => signs.read(transcripts),
        };
        for ((ruling, other), case) in rulings.iter_mut().zip(of_words).zip(transcripts) {
            let (numbers, words) = (ruling.result.clone(), other.result.clone());
            *ruling = ruling.clone().and(other);
            let are_apart = numbers.end <= words.start || words.end <= numbers.start;
            if ruling.verdict.is_legal() && are_apart && self.alternates(case.answer) {
                *ruling = Ruling::pending("da los números y las palabras por separado")
                    .marking(numbers.start.min(words.start)..numbers.end.max(words.end));
            }
        }
        for (ruling, transcript) in rulings.iter_mut().zip(transcripts) {
            let has_words = self.words.is_some() && self.numbers.is_some();
            let lacks_them = has_words && !transcript.reply.contains(|c: char| !is_numeric(c));
            if lacks_them
                && ruling.verdict == Verdict::NotGraded
                && plain_words(transcript.answer).count() > 0
            {
                *ruling = Ruling::wrong("faltan las palabras de la respuesta")
                    .marking(ruling.result.clone());
            } else if self.repeats_a_datum
                && self.is_guessed
                && ruling.verdict == Verdict::Invalid
                && !ruling.result.is_empty()
            {
                ruling.verdict = Verdict::NotGraded;
                ruling.reason =
                    "las respuestas repiten un dato de la entrada, y este programa quizá no; \
                                 quítelo de ellas, o declare comparar = \"numeros\""
                        .into();
            }
        }
        rulings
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
            && plain_words(answer).any(|word| !self.shared.contains(&word))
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

/// How the words of the answers are read: as a choice if they recur, and otherwise as text.
fn words(declared: &Reply, cases: &[Transcript], is_all: bool) -> Words {
    let answers = Vec::from_iter(cases.iter().map(|case| case.answer));
    let text = spelling(cases, is_all);
    let has_digits = is_all && answers.iter().any(|it| it.contains(|c: char| c.is_ascii_digit()));
    let lines = Vec::from_iter(answers.iter().flat_map(|answer| answer.lines()));
    let mut different = HashSet::new();
    different.extend(lines.iter().map(|line| Vec::from_iter(plain_words(line))));
    // That `NO` is the answer to one input `no` does not make capitals the exercise.
    let are_mostly_copies =
        || 2 * copies(cases, Spelling { is_literal: false, ..text }).len() > cases.len();
    if (text.is_literal && are_mostly_copies()) || has_digits || different.len() > MOST_OPTIONS + 1
    {
        return Words::Text(text);
    }
    let shared = shared_words(&answers);
    let choice = Choice::among(&answers, &shared, false, &declared.synonyms);
    let times = lines.iter().filter(|line| choice.option(line).is_some()).count();
    // With no words in the input, the few in the answers are the program's own.
    let are_its_own =
        !cases.iter().any(|case| case.input.excerpt(200).contains(char::is_alphabetic))
            || answers.iter().any(|answer| plain_words(answer).any(|word| word == "no"));
    let options = choice.options.len();
    let recur = times > options || (options <= FEW_CASES && are_its_own);
    let is_a_choice = recur && (options > 1 || !is_all);
    if is_a_choice || !declared.synonyms.is_empty() {
        Words::Choice(choice)
    } else {
        Words::Text(text)
    }
}

/// Case and accents count only where they are all that tells some answer from its input.
fn spelling(cases: &[Transcript], with_digits: bool) -> Spelling {
    let loose = Spelling { is_literal: false, with_digits };
    Spelling { is_literal: is_a_copy(cases, Spelling { with_digits: true, ..loose }), ..loose }
}

/// Whether some input is not its answer, and yet has its words by this `spelling`.
fn is_a_copy(cases: &[Transcript], spelling: Spelling) -> bool {
    copies(cases, spelling).iter().any(|(input, answer)| input.trim() != answer.trim())
}

/// Each input that has the words of its answer by this `spelling`, and that answer less its labels.
fn copies(cases: &[Transcript], spelling: Spelling) -> Vec<(String, String)> {
    let labels = Labels::of(&Vec::from_iter(cases.iter().map(|case| case.answer)));
    let keys = |text: &str| Vec::from_iter(spelling.words(text).into_iter().map(|word| word.key()));
    let mut copies = Vec::new();
    for case in cases {
        let (input, answer) =
            (case.input.excerpt(4 * case.answer.len()), labels.taken_from(case.answer));
        if input.contains(char::is_alphabetic) && keys(&input) == keys(&answer) {
            copies.push((input, answer));
        }
    }
    copies
}

/// Whether answers of one line, with words, have one datum or one constant at the same place beside their result.
fn repeats_a_datum(cases: &[Transcript], reading: &Reading) -> bool {
    let is_a_sentence =
        |it: &Transcript| it.answer.lines().count() == 1 && plain_words(it.answer).count() > 0;
    if cases.len() < 2 || reading.are_lists || !cases.iter().all(is_a_sentence) {
        return false;
    }
    let sheets = Vec::from_iter(cases.iter().map(|case| numbers::sheet(case, PLAIN)));
    let count = sheets.iter().map(|sheet| sheet.expected.len()).min().unwrap_or(0);
    let is_echo = |at: usize| {
        place::never_varies(&Vec::from_iter(sheets.iter().map(|it| (it, it.expected[at]))))
    };
    (count > 1 || reading.words.is_some()) && (0..count).any(is_echo)
}
