//! What each number that a program prints is there for.
//!
//! A role comes from the input, the source, the words around the number, and the program's other
//! outputs. Whether the number is the right one for its case never counts, so no program can
//! promote a guess by making it.

use std::collections::{HashMap, HashSet};

use board_check::text::plain_words;

use super::places::{self, Origin};
use super::scan::{Dialect, Number, PLAIN};
use super::{Reader, Transcript};

/// From the least likely to be a result, to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Part of a prompt or a heading, which is the same whatever the answer: `(de 0 a 10)`.
    Fixed,
    /// One of a series: `Nota 1`, `Nota 2`.
    Counter,
    /// Part of a phrase that the source spells out.
    Wording,
    /// Part of a copy of the whole input.
    Echo,
    /// A number of the input, in passing: `de los 3 datos`.
    Recalled,
    /// Given as a value, and spelt out in the source or the same in every case.
    Constant,
    /// A number of the input, given as a value: `el mayor es 9`.
    Picked,
    Computed,
    /// Given as the value of what the exercise asks for: `el promedio es 7.5`.
    Named,
}

/// Words after which a value is given.
const ANNOUNCERS: [&str; 11] =
    ["es", "son", "fue", "sera", "vale", "da", "hay", "tiene", "total", "is", "are"];

/// The word before a number, and the word or the sign after it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label {
    word: String,
    next: String,
}

impl Label {
    fn between(before: &str, after: &str) -> Self {
        let after = after.trim_start();
        let letters = after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len());
        let next = match after.chars().next() {
            None | Some(',') => String::new(),
            Some(sign) if letters == 0 => sign.into(),
            Some(_) => after[..letters].into(),
        };
        Self { word: plain_words(before).pop().unwrap_or_default(), next }
    }
}

/// A number in its place in an output.
#[derive(Clone, Debug)]
pub struct Mention<'a> {
    pub number: Number,
    pub role: Role,
    /// All the text since the number before it.
    pub gap: &'a str,
    /// Its line, from the number before it and up to the next.
    pub before: &'a str,
    pub after: &'a str,
    /// Whether it is given as a value, and is not just part of a phrase.
    pub is_stated: bool,
    /// Whether the source spells it out, with the word before it.
    pub is_quoted: bool,
    /// Whether the program may have it from its input or its source, with no work of its own.
    pub is_borrowed: bool,
    /// Whether it is one of a series, also if every case shows it and its role is `Fixed`.
    pub is_counter: bool,
    pub label: Label,
    pub origin: Origin,
}

/// One case, with the numbers of its three texts.
#[derive(Clone)]
pub struct Sheet<'a> {
    pub transcript: &'a Transcript,
    pub expected: Vec<Number>,
    /// The same, as the answer writes them.
    pub model: Vec<Mention<'a>>,
    pub mentions: Vec<Mention<'a>>,
    pub given: Vec<f64>,
}

/// The `transcripts` of one program in a `dialect`, each number with its role.
pub fn sheets<'a>(
    reader: &Reader,
    transcripts: &'a [Transcript],
    dialect: Dialect,
) -> Vec<Sheet<'a>> {
    let mut quotations = Quotations { sources: &reader.sources, known: HashMap::new() };
    let mut no_quotations = Quotations { sources: &[], known: HashMap::new() };
    let mut sheets = Vec::new();
    for transcript in transcripts {
        sheets.push(Sheet {
            transcript,
            expected: PLAIN.numbers(&transcript.answer),
            model: mentions(&transcript.answer, PLAIN, &mut no_quotations),
            mentions: mentions(&transcript.output, dialect, &mut quotations),
            given: PLAIN.numbers(&transcript.input).iter().map(|number| number.value).collect(),
        });
    }
    mark_counters(&mut sheets);
    places::mark_refrains(&mut sheets);
    mark_constants(&mut sheets);
    places::mark_origins(&mut sheets);
    let names = names(reader.name, transcripts);
    for sheet in &mut sheets {
        sheet.mark_input();
        sheet.mark_named(&names);
    }
    sheets
}

/// The phrases that a program's sources spell out.
struct Quotations<'a> {
    sources: &'a [&'a str],
    known: HashMap<String, bool>,
}

impl Quotations<'_> {
    /// Whether the `number` is in the sources, right after the last word of `before`.
    fn hold(&mut self, before: &str, number: &str) -> bool {
        // In `7.5/10` the sign stands for a word.
        let last_letter = before.rfind(|c: char| c.is_ascii_alphabetic());
        let Some(last_letter) = last_letter.or((before == "/").then_some(0)) else { return false };
        let word = before[..last_letter].trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let phrase = format!("{}{number}", &before[word.len()..]);
        *self.known.entry(phrase).or_insert_with_key(|phrase| {
            // `suma = 0` is code as often as it is text, and only text has a quote before it.
            let is_in = |line: &str| {
                line.match_indices(phrase).any(|(at, _)| {
                    let goes_on = line[at + phrase.len()..].starts_with(|c: char| c.is_numeric());
                    line[..at].contains(['"', '\'']) && !goes_on
                })
            };
            self.sources.iter().any(|text| text.contains(phrase) && text.lines().any(is_in))
        })
    }
}

fn mentions<'a>(text: &'a str, dialect: Dialect, quotations: &mut Quotations) -> Vec<Mention<'a>> {
    let numbers = dialect.numbers(text);
    let mut mentions: Vec<Mention> = Vec::new();
    for (index, number) in numbers.iter().enumerate() {
        let from = mentions.last().map_or(0, |last| last.number.span.end);
        let to = numbers.get(index + 1).map_or(text.len(), |next| next.span.start);
        let gap = &text[from..number.span.start];
        let before = gap.rsplit('\n').next().unwrap_or_default();
        let after = text[number.span.end..to].split('\n').next().unwrap_or_default();
        let label = Label::between(before, after);
        let is_stated = match mentions.last() {
            _ if is_an_operand(before, after) => false,
            Some(last) if joins_a_list(gap) => last.is_stated,
            _ => announces(before, &label.word),
        };
        let is_quoted = quotations.hold(before, &text[number.span.clone()]);
        let role = match (is_quoted, is_stated) {
            (true, true) => Role::Constant,
            (true, false) => Role::Wording,
            (false, _) => Role::Computed,
        };
        mentions.push(Mention {
            number: number.clone(),
            role,
            gap,
            before,
            after,
            is_stated,
            is_quoted,
            is_borrowed: false,
            is_counter: false,
            label,
            origin: Origin::Unknown,
        });
    }
    mentions
}

/// Whether `gap` is all that stands between two items of a list on one line.
pub fn joins_a_list(gap: &str) -> bool {
    gap.trim() == "y" && !gap.contains('\n') || gap.chars().all(|c| " \t,;|->".contains(c))
}

/// Whether a value is given after `before`, whose last `word` is known.
fn announces(before: &str, word: &str) -> bool {
    let before = before.trim_end_matches(|c: char| c.is_whitespace() || "$[({\"'".contains(c));
    before.is_empty()
        || before.ends_with([':', '=', '>', '?'])
        || (before.ends_with(char::is_alphabetic) && ANNOUNCERS.contains(&word))
}

/// Whether the number between these texts leads to something else: `5 x`, `3 =`, `1:`, `1) Sumar`.
fn is_an_operand(before: &str, after: &str) -> bool {
    let is_an_option =
        before.trim().is_empty() && [") ", ". ", ".-"].iter().any(|sign| after.starts_with(sign));
    let after = after.trim();
    is_an_option
        || after.starts_with([':', '=', '+', '*', '^'])
        || ["x", "X"].contains(&after)
        || (after.starts_with('!') && after.len() > 1 && !after.ends_with('!'))
}

/// What the numbers of one series share.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Series {
    /// The word before them, and the sign after them.
    Labelled(String, Option<char>),
    /// Each opens a row of bare numbers: `1 | 520.00`.
    FirstColumn,
}

/// The series to which the number at `index` of `sheet` would belong. Where the answers are not
/// plain lists, a first column may be part of them.
fn series_of(sheet: &Sheet, index: usize, answers_are_lists: bool) -> Option<Series> {
    let mention = &sheet.mentions[index];
    let onwards = sheet.mentions[index..].iter().map(|it| it.number.value);
    let begins_an_echo = onwards.take(2).eq(sheet.given.iter().copied().take(2));
    let opens_a_row = (index == 0 || !joins_a_list(mention.gap))
        && !mention.before.trim_end().ends_with(char::is_alphabetic)
        && sheet.mentions.get(index + 1).is_some_and(|next| joins_a_list(next.gap));
    if opens_a_row && answers_are_lists && !begins_an_echo {
        return Some(Series::FirstColumn);
    }
    let Label { word, next } = &mention.label;
    let follows_a_prompt = mention.before.trim_end().ends_with([':', '?', '>']);
    let word = if follows_a_prompt { "" } else { word };
    let sign = next.chars().next().filter(|c| !c.is_alphabetic() || word.is_empty());
    let is_labelled = !word.is_empty() || sign.is_some();
    (is_labelled && !mention.is_stated).then(|| Series::Labelled(word.to_owned(), sign))
}

/// Marks the numbers of each series that, in every case, counts up from 0 or 1.
fn mark_counters(sheets: &mut [Sheet]) {
    let answers_are_lists = sheets.iter().all(Sheet::expects_a_plain_list);
    let (mut rising, mut broken) = (HashSet::new(), HashSet::new());
    for sheet in sheets.iter() {
        let mut ends = HashMap::new();
        for (index, mention) in sheet.mentions.iter().enumerate() {
            let Some(series) = series_of(sheet, index, answers_are_lists) else { continue };
            let value = mention.number.value;
            let (first, last) = ends.entry(series.clone()).or_insert((value, value));
            if value == *last + 1.0 {
                rising.insert(series);
            } else if ![0.0, 1.0].contains(first) || ![*first, *last].contains(&value) {
                broken.insert(series);
            }
            *last = value;
        }
    }
    for sheet in sheets {
        for index in 0..sheet.mentions.len() {
            let series = series_of(sheet, index, answers_are_lists);
            if series.is_some_and(|it| rising.contains(&it) && !broken.contains(&it)) {
                let mention = &mut sheet.mentions[index];
                (mention.role, mention.is_counter, mention.is_stated) =
                    (Role::Counter, true, false);
            }
        }
    }
}

/// Marks the numbers that every output has with the same label, unless every input or every
/// answer has them too.
fn mark_constants(sheets: &mut [Sheet]) {
    if sheets.iter().all(|sheet| sheet.transcript.answer == sheets[0].transcript.answer) {
        return;
    }
    let key = |mention: &Mention| (mention.label.clone(), mention.number.value.to_bits());
    let counts = |sheet: &Sheet| {
        let mut counts: HashMap<_, usize> = HashMap::new();
        for mention in &sheet.mentions {
            *counts.entry(key(mention)).or_default() += 1;
        }
        counts
    };
    let mut common = counts(&sheets[0]);
    for here in sheets[1..].iter().map(counts) {
        common.retain(|key, count| {
            *count = here.get(key).map_or(0, |&here| here.min(*count));
            *count > 0
        });
    }
    common.retain(|(_, bits), _| {
        let value = f64::from_bits(*bits);
        let is_expected = |sheet: &Sheet| sheet.expected.iter().any(|it| it.value == value);
        !sheets.iter().all(is_expected) && !sheets.iter().all(|sheet| sheet.given.contains(&value))
    });
    for sheet in sheets {
        let (mut left, mut constants) = (common.clone(), Vec::new());
        for mention in &mut sheet.mentions {
            if let Some(count @ 1..) = left.get_mut(&key(mention)) {
                *count -= 1;
                constants.push(mention);
            }
        }
        // A program may always give the same result, but not more results than are asked for.
        let are_few = constants.iter().filter(|it| it.is_stated).count() <= sheet.expected.len();
        for mention in constants {
            mention.role = if mention.is_stated && are_few { Role::Constant } else { Role::Fixed };
        }
    }
}

/// The words that name what is asked for: the exercise's, and those that label every answer.
fn names(exercise: &str, transcripts: &[Transcript]) -> Vec<String> {
    let mut names = transcripts.first().map(|it| plain_words(&it.answer)).unwrap_or_default();
    for transcript in transcripts {
        let words = plain_words(&transcript.answer);
        names.retain(|name| words.contains(name));
    }
    names.extend(plain_words(exercise));
    names.retain(|name| name.len() >= 4 && name.chars().all(char::is_alphabetic));
    names
}

impl Sheet<'_> {
    pub fn expects_a_plain_list(&self) -> bool {
        self.model.iter().skip(1).all(|item| item.gap == self.model[1].gap)
    }

    fn mark_input(&mut self) {
        let mut free = Vec::from_iter(&mut self.mentions);
        free.retain(|mention| mention.role == Role::Computed);
        // An echo of many numbers may leave out their count, or the 0 or -1 that ends them.
        let (given, count) = (&self.given, self.given.len());
        let mut copies = vec![&given[..]];
        if count > 2 && given[0] == (count - 1) as f64 {
            copies.push(&given[1..]);
        }
        if count > 2 && given[count - 1] <= 0.0 {
            copies.push(&given[..count - 1]);
        }
        // Of two equal numbers, the echo is rather the one that is not given as a value.
        let tries = copies.iter().flat_map(|copy| [(copy, false), (copy, true)]);
        for (copy, may_be_stated) in tries {
            let (mut rest, mut found) = (copy.iter().peekable(), Vec::new());
            for (index, mention) in free.iter().enumerate() {
                if mention.origin == Origin::Unknown && (may_be_stated || !mention.is_stated) {
                    found.extend(rest.next_if_eq(&&mention.number.value).map(|_| index));
                }
            }
            // A result that happens to complete an echo is still the result.
            let end = found.last().copied().unwrap_or(0);
            let mut others = Vec::from_iter(0..free.len());
            others.retain(|index| found.binary_search(index).is_err());
            others.retain(|&index| index > end || free[index].is_stated);
            if rest.peek().is_none() && others.len() >= self.expected.len() {
                found.into_iter().for_each(|index| free[index].role = Role::Echo);
                break;
            }
        }
        let given: HashSet<u64> = given.iter().map(|value| value.to_bits()).collect();
        for mention in free {
            let is_a_datum = mention.origin != Origin::WorkedOut
                && given.contains(&mention.number.value.to_bits());
            if mention.role == Role::Computed && is_a_datum {
                mention.role = if mention.is_stated { Role::Picked } else { Role::Recalled };
            }
        }
        for mention in &mut self.mentions {
            mention.is_borrowed = mention.role < Role::Computed && mention.origin != Origin::Chosen;
        }
    }

    fn mark_named(&mut self, names: &[String]) {
        let is_a_sign = |c: char| c.is_whitespace() || ":=>$[(".contains(c);
        let mut is_in_a_named_list = false;
        for mention in &mut self.mentions {
            if !mention.is_stated || mention.role < Role::Picked {
                is_in_a_named_list &= joins_a_list(mention.gap);
                continue;
            }
            if !joins_a_list(mention.gap) {
                let before = &self.transcript.output[..mention.number.span.start];
                let clause =
                    before.trim_end_matches(is_a_sign).rsplit([':', '=', '?', '\n']).next();
                let words = plain_words(clause.filter(|it| it.len() < 200).unwrap_or_default());
                // A heading on the line above names nothing.
                let is_labelled = !mention.before.trim().is_empty() || mention.gap.contains(':');
                is_in_a_named_list = is_labelled && names.iter().any(|name| words.contains(name));
            }
            if is_in_a_named_list {
                mention.role = Role::Named;
            }
        }
    }
}
