//! A reply read as a choice among a few answers that recur, such as `es primo` and `no es primo`.
//!
//! Of each line only the words that occur in some answer are kept, even with a slip, and
//! `no`, which turns any phrase around. If they are exactly one answer, the line says that one,
//! rightly or wrongly. Between two answers, a program that denies its own phrase for one says the
//! other: `no es par` beside `es par`, `¿Primo? false` beside `¿Primo? true`. Between a phrase and
//! its denial, a bare `True`, `False`, `1` or `0` says which. Anything else is pending, until the
//! teacher says what the phrase means.
//!
//! Words that we do not know may turn a phrase around too, as in `¿Es primo? 0`. So a wrong answer
//! is pending if the program gives that same answer rightly in another case, in other words.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use board_check::text::excerpt;
use strsim::osa_distance;

use super::items::{Item, PLAIN, folded, word_spans};
use crate::own::ruling::{Ruling, Transcript};
use crate::own::settings::Synonyms;

/// The most characters of a phrase that is offered as a synonym.
const LONGEST_PHRASE: usize = 120;

/// The most phrases that are offered at once.
const MOST_PHRASES: usize = 12;

/// Words that deny a phrase, and those that may stand in their place when it is not denied.
const DENIALS: [&str; 3] = ["no", "false", "falso"];
const ASSENTS: [&str; 3] = ["si", "true", "verdadero"];

const CLAUSE_ENDS: [char; 3] = [',', '.', ';'];

/// In a shorter word, one letter may make another word.
const FEWEST_LETTERS: usize = 6;

#[derive(Clone, Debug)]
pub struct Choice {
    /// Each answer as the teacher wrote it, and its words that count.
    pub options: Vec<(String, Vec<String>)>,
    /// The words of the answers that tell none from another.
    filler: Vec<String>,
    with_digits: bool,
    /// Whether some answer has more than one clause.
    has_clauses: bool,
    synonyms: Synonyms,
}

/// What a line of a reply says.
#[derive(Clone, Copy, PartialEq)]
enum Says {
    Nothing,
    Option(usize),
    SomethingElse,
}

struct Line<'a> {
    text: &'a str,
    span: Range<usize>,
    /// Its words, less those of the input that it repeats.
    words: Vec<&'a str>,
    says: Says,
    /// Whether every case has a line with its words.
    is_constant: bool,
}

/// The words of `line` as they are written.
fn words_of(line: &str, with_digits: bool) -> Vec<&str> {
    let mut words = Vec::from_iter(word_spans(line).into_iter().map(|span| &line[span]));
    words.retain(|word| with_digits || !word.starts_with(|c: char| c.is_ascii_digit()));
    words
}

impl Choice {
    /// The choice among the lines of `answers`, which have these `labels` in common, and these words
    /// only in an `opening`.
    pub fn among(
        answers: &[&str],
        labels: &[String],
        opening: impl IntoIterator<Item = String>,
        with_digits: bool,
        synonyms: &Synonyms,
    ) -> Self {
        let mut choice = Self {
            options: Vec::new(),
            filler: labels.into(),
            with_digits,
            has_clauses: answers
                .iter()
                .any(|it| it.trim().trim_end_matches('.').contains(CLAUSE_ENDS)),
            synonyms: synonyms.clone(),
        };
        // Without what they share, `es primo` would be nothing, and `no es par` would be its denial.
        let is_emptied = |answer: &&str| choice.telling(answer).iter().all(|word| word == "no");
        if answers.iter().any(is_emptied) {
            choice.filler.clear();
        }
        choice.filler.extend(opening.into_iter().chain(["es".into()]));
        for line in answers.iter().flat_map(|answer| answer.lines()) {
            let words = choice.telling(line);
            if !words.is_empty() && choice.options.iter().all(|(_, other)| *other != words) {
                choice.options.push((words_of(line, with_digits).join(" "), words));
            }
        }
        choice
    }

    /// The words of an answer's `line` that count.
    fn telling(&self, line: &str) -> Vec<String> {
        let words = words_of(line, self.with_digits).into_iter().map(folded);
        words.filter(|word| !self.filler.contains(word)).collect()
    }

    /// The index of the answer that `line` is.
    pub fn option(&self, line: &str) -> Option<usize> {
        let words = self.telling(line);
        self.options.iter().position(|(_, option)| *option == words)
    }

    fn counts(&self, word: &String) -> bool {
        word == "no" || self.options.iter().any(|(_, option)| option.contains(word))
    }

    /// `word` folded; or the one word of the answers from which it is one slip away, as `biciesto`,
    /// `isoceles` and `palíndroma` are. The first letter is no slip, nor is one more: it may deny
    /// the word, or make it a plural.
    fn respelt(&self, word: &str) -> String {
        let word = folded(word);
        if !word.chars().all(char::is_alphabetic) || self.counts(&word) {
            return word;
        }
        let mut near = HashSet::<&String>::from_iter(self.options.iter().flat_map(|it| &it.1));
        near.retain(|it| it.len() >= FEWEST_LETTERS && it.chars().next() == word.chars().next());
        let lacks_one_inside =
            |it: &str| it.len() > word.len() && it.chars().last() == word.chars().last();
        near.retain(|it| it.len() == word.len() || lacks_one_inside(it));
        near.retain(|it| osa_distance(it, &word) == 1);
        if let [&other] = Vec::from_iter(&near)[..] { other.clone() } else { word }
    }

    fn says(&self, text: &str, words: &[&str]) -> Says {
        let words = Vec::from_iter(words.iter().map(|word| self.respelt(word)));
        for (answer, phrases) in &self.synonyms {
            if let Some(option) = self.option(answer)
                && phrases.iter().any(|phrase| self.has_phrase(text, &words, phrase))
            {
                return Says::Option(option);
            }
        }
        let ends_in_a_denial = words.last().is_some_and(|it| is_a_denial(it) && !self.counts(it));
        let kept = Vec::from_iter(words.iter().filter(|word| self.counts(word)).cloned());
        match self.options.iter().position(|(_, option)| *option == kept) {
            Some(_) if ends_in_a_denial => Says::SomethingElse,
            Some(option) if self.may_deny_something_else(text, option) => Says::SomethingElse,
            Some(option) => Says::Option(option),
            None if kept.is_empty() => Says::Nothing,
            None => Says::SomethingElse,
        }
    }

    /// Whether the `no` of this `option` is in one clause of `line` and its rest in another, as in
    /// `No tiene divisores, así que es primo`.
    fn may_deny_something_else(&self, line: &str, option: usize) -> bool {
        let wanted = &self.options[option].1;
        let has_it_all = |clause| {
            let words = words_of(clause, self.with_digits);
            wanted.iter().all(|word| words.iter().any(|it| self.respelt(it) == *word))
        };
        let is_a_denial = wanted.iter().any(|word| word == "no");
        is_a_denial && !self.has_clauses && !line.split(CLAUSE_ENDS).any(has_it_all)
    }

    /// Whether a line is `phrase`, or its `words` have it and nothing else that counts.
    fn has_phrase(&self, line: &str, words: &[String], phrase: &str) -> bool {
        let wanted = words_of(phrase, self.with_digits);
        let wanted = Vec::from_iter(wanted.iter().map(|word| self.respelt(word)));
        let Some(rest) = without(words, &wanted) else { return line.trim() == phrase.trim() };
        !rest.iter().any(|word| self.counts(word))
    }

    fn lines<'a>(&self, transcript: &Transcript<'a>) -> Vec<Line<'a>> {
        let (input, mut lines, mut start) = (transcript.input.text(), Vec::new(), 0);
        let data = Vec::from_iter(input.lines().map(|line| words_of(line, self.with_digits)));
        let mut data =
            data.iter().filter(|datum| self.option(&datum.join(" ")).is_none()).peekable();
        for text in transcript.reply.split_inclusive('\n') {
            let mut words = words_of(text, self.with_digits);
            while let Some(datum) =
                data.next_if(|it| it.is_empty() || without(&words, it).is_some())
            {
                words = without(&words, datum).unwrap_or(words);
            }
            // In a sentence, the `a` of `equivale a` is not the answer `A`.
            let is_in_an_answer =
                |word| self.options.iter().any(|it| it.0.split(' ').any(|it| it == word));
            if words.len() > 1 {
                words.retain(|word| {
                    word.len() > 1 || !self.counts(&folded(word)) || is_in_an_answer(*word)
                });
            }
            if !text.trim().is_empty() {
                let (span, says) = (start..start + text.trim_end().len(), self.says(text, &words));
                lines.push(Line { text: text.trim(), span, words, says, is_constant: false });
            }
            start += text.len();
        }
        lines
    }

    /// A ruling on each of one program's `transcripts`.
    pub fn read(&self, transcripts: &[Transcript]) -> Vec<Ruling> {
        let mut replies = Vec::from_iter(transcripts.iter().map(|it| self.lines(it)));
        // A line that is no answer and is in every case, as `¿Otra vez? sí/no`, says nothing.
        let mut constant =
            HashSet::<Vec<&str>>::from_iter(replies[0].iter().map(|it| it.words.clone()));
        for lines in &replies {
            constant.retain(|words| lines.iter().any(|line| line.words == *words));
        }
        let varies = replies.iter().flatten().any(|line| !constant.contains(&line.words));
        for line in replies.iter_mut().flatten().filter(|_| varies) {
            line.is_constant = constant.contains(&line.words);
            if line.is_constant && line.says == Says::SomethingElse {
                line.says = Says::Nothing;
            }
        }
        if self.options.len() == 2 {
            read_denials(&mut replies);
            self.read_truth_values(transcripts, &mut replies);
        }

        let expected =
            |it: &Transcript| Vec::from_iter(it.answer.lines().filter_map(|it| self.option(it)));
        // A number is a repeated datum only if the program always gives one with that answer.
        let mut bare = HashSet::new();
        for (transcript, lines) in transcripts.iter().zip(&replies) {
            bare.extend(only_option(lines).filter(|_| numbers(transcript).0.is_empty()));
        }
        let wording = |transcript, option| wording(transcript, !bare.contains(&option));
        let mut right_wordings = BTreeMap::<usize, HashSet<Vec<&str>>>::new();
        for (transcript, lines) in transcripts.iter().zip(&replies) {
            if let Some(option) = only_option(lines).filter(|&it| expected(transcript) == [it]) {
                right_wordings.entry(option).or_default().insert(wording(transcript, option));
            }
        }

        // One reply cannot be two answers, so it may be right only where it would be most often.
        let pattern = |it: &Transcript| it.reply.replace(it.input.text().trim(), "\0");
        let mut uses = HashMap::<String, BTreeMap<Vec<usize>, usize>>::new();
        for transcript in transcripts {
            *uses
                .entry(pattern(transcript))
                .or_default()
                .entry(expected(transcript))
                .or_default() += 1;
        }

        let (mut rulings, mut offered) = (Vec::new(), BTreeMap::new());
        for (transcript, lines) in transcripts.iter().zip(&mut replies) {
            let expected = expected(transcript);
            let rightly = only_option(lines).and_then(|it| right_wordings.get_key_value(&it));
            let is_worded_otherwise = rightly.is_some_and(|(&option, all)| {
                // What varies even among the right cases is a trace, and says nothing.
                all.len() == 1 && !all.contains(&wording(transcript, option))
            });
            if expected.len() == 1 && is_worded_otherwise {
                lines
                    .iter_mut()
                    .filter(|it| it.says != Says::Nothing)
                    .for_each(|it| it.says = Says::SomethingElse);
            }
            let (mut ruling, phrase) = self.ruling(&expected, lines);
            let likeliest = uses[&pattern(transcript)].iter().max_by_key(|(_, count)| **count);
            if ruling.lacks_a_result && likeliest.is_some_and(|(answer, _)| *answer != expected) {
                let reason = format!("{}, igual que en casos con otra respuesta", ruling.reason);
                ruling = Ruling::wrong(reason).marking(ruling.result);
            } else if let Some(phrase) = phrase.filter(|_| offered.len() < MOST_PHRASES) {
                offered.entry(phrase).or_insert(expected[0]);
            }
            rulings.push(ruling);
        }
        for ruling in rulings.iter_mut().filter(|it| it.lacks_a_result && !offered.is_empty()) {
            ruling.for_the_teacher = self.offer(&offered);
        }
        rulings
    }

    /// If one of two answers denies the other, gives one to each reply that is only a yes or a no.
    /// Some programs mean yes by 0, so `1` and `0` count only if they are right throughout.
    fn read_truth_values(&self, transcripts: &[Transcript], replies: &mut [Vec<Line>]) {
        let [one, other] = [0, 1].map(|at| split_denials(&self.options[at].1));
        let (affirming, denying) = match (one, other) {
            ((0, phrase), (1, denied)) if phrase == denied => (0, 1),
            ((1, denied), (0, phrase)) if phrase == denied => (1, 0),
            _ => return,
        };
        let by_digit = |digit: &str| match digit.trim() {
            "1" => Some(affirming),
            "0" => Some(denying),
            _ => None,
        };
        let are_digits = transcripts.iter().all(|it| by_digit(it.reply) == self.option(it.answer));
        for lines in replies {
            if let [line] = &mut lines[..]
                && let Some(option) = by_digit(line.text).filter(|_| are_digits)
            {
                line.says = Says::Option(option);
            } else if let [line] = &mut lines[..]
                && let (1, (denials, rest)) = (line.words.len(), split_denials(&line.words))
                && rest.is_empty()
                && !matches!(line.says, Says::Option(_))
            {
                line.says = Says::Option(if denials == 1 { denying } else { affirming });
            }
        }
    }

    /// Also gives a phrase that may mean what was `expected`, if it is no answer already.
    fn ruling(&self, expected: &[usize], lines: &[Line]) -> (Ruling, Option<String>) {
        let telling = Vec::from_iter(lines.iter().filter(|line| line.says != Says::Nothing));
        let is_clear = telling.iter().all(|line| line.says != Says::SomethingElse);
        let all =
            telling.first().zip(telling.last()).map_or(0..0, |(a, b)| a.span.start..b.span.end);
        let says_one = expected.len() == 1 && only_option(lines).is_some();
        if is_clear && (telling.len() == expected.len() || says_one) {
            for (line, &wanted) in telling.iter().zip(expected) {
                if line.says != Says::Option(wanted) {
                    let (wanted, said) = (&self.options[wanted].0, excerpt(line.text, 60));
                    let reason = format!("se esperaba «{wanted}» y hay «{said}»");
                    return (Ruling::wrong(reason).marking(line.span.clone()), None);
                }
            }
            return (Ruling::right().marking(all), None);
        }
        let unknown = telling.iter().copied().find(|line| line.says == Says::SomethingElse);
        let worded = lines.iter().filter(|line| !line.words.is_empty());
        let worded = worded.max_by_key(|line| !line.is_constant).or(lines.last());
        let ruling = match (expected, unknown.or(worded.filter(|_| telling.is_empty()))) {
            _ if lines.is_empty() => Ruling::wrong("no escribió nada"),
            ([_], Some(line)) => {
                let phrase =
                    if line.words.is_empty() { line.text.into() } else { line.words.join(" ") };
                let phrase = excerpt(&phrase, LONGEST_PHRASE);
                let reason = format!("responde «{phrase}»");
                let is_new = !matches!(self.says(line.text, &line.words), Says::Option(_));
                let ruling = Ruling::unknown_words(reason).marking(line.span.clone());
                return (ruling, is_new.then_some(phrase));
            }
            (_, Some(line)) => {
                let reason = format!("no se sabe qué respuesta es «{}»", excerpt(line.text, 60));
                Ruling::pending(reason).marking(line.span.clone())
            }
            ([], None) => {
                Ruling::wrong(format!("sobra «{}»", excerpt(telling[0].text, 60))).marking(all)
            }
            (_, None) => {
                let (given, wanted) = (telling.len(), expected.len());
                Ruling::pending(format!("da {given} respuestas en vez de {wanted}")).marking(all)
            }
        };
        (ruling, None)
    }

    /// The line that would settle the `offered` phrases, with the synonyms that are declared already.
    fn offer(&self, offered: &BTreeMap<String, usize>) -> String {
        let mut table = BTreeMap::<&str, Vec<String>>::new();
        for (answer, phrases) in &self.synonyms {
            let answer = self.option(answer).map_or(answer, |option| &self.options[option].0);
            table.entry(answer).or_default().extend(phrases.iter().cloned());
        }
        for (phrase, option) in offered {
            table.entry(&self.options[*option].0).or_default().push(phrase.clone());
        }
        let quoted =
            |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        let mut entries = Vec::new();
        for (answer, phrases) in table {
            let phrases = Vec::from_iter(phrases.iter().map(|phrase| quoted(phrase)));
            entries.push(format!("{} = [{}]", quoted(answer), phrases.join(", ")));
        }
        format!(
            "si eso quiere decir, ponga en su ejercicio de tarea.toml \
             sinonimos = {{ {} }}",
            entries.join(", ")
        )
    }
}

fn is_a_denial(word: &str) -> bool {
    DENIALS.contains(&word)
}

/// How many of `words` are denials, and the rest of them but for the assents.
fn split_denials(words: &[impl AsRef<str>]) -> (usize, Vec<String>) {
    let mut rest = Vec::from_iter(words.iter().map(|word| folded(word.as_ref())));
    let denials = rest.iter().filter(|word| is_a_denial(word)).count();
    rest.retain(|word| !is_a_denial(word) && !ASSENTS.contains(&&**word));
    (denials, rest)
}

/// Gives the other of two answers to each line that is the program's phrase for one, with a denial.
fn read_denials(replies: &mut [Vec<Line>]) {
    let mut affirmed = HashMap::new();
    for line in replies.iter().flatten() {
        if let (Says::Option(option), (0, rest)) = (line.says, split_denials(&line.words)) {
            affirmed.insert(rest, option);
        }
    }
    for line in replies.iter_mut().flatten().filter(|line| line.says == Says::SomethingElse) {
        let (denials, rest) = split_denials(&line.words);
        if let (1, Some(option)) = (denials, affirmed.get(&rest)) {
            line.says = Says::Option(1 - option);
        }
    }
}

/// The answer that `lines` give, however often, if they give no other.
fn only_option(lines: &[Line]) -> Option<usize> {
    let mut said = lines.iter().map(|line| line.says).filter(|says| *says != Says::Nothing);
    match said.next()? {
        Says::Option(option) => said.all(|it| it == Says::Option(option)).then_some(option),
        _ => None,
    }
}

/// The numbers of a reply that are among its input's, and the others.
fn numbers(transcript: &Transcript) -> (Vec<Item>, Vec<Item>) {
    let data = PLAIN.numbers(&transcript.input.text());
    let data = HashSet::<u64>::from_iter(data.iter().map(|datum| datum.key()));
    PLAIN.numbers(transcript.reply).into_iter().partition(|it| data.contains(&it.key()))
}

/// The different words of a reply, less those of its input. Its numbers follow, unless the answer
/// has any; a datum is left out if the program `repeats_data`.
fn wording<'a>(transcript: &Transcript<'a>, repeats_data: bool) -> Vec<&'a str> {
    let Transcript { input, answer, reply } = *transcript;
    let (input, mut words) = (input.text(), words_of(reply, false));
    let data = HashSet::<String>::from_iter(words_of(&input, false).into_iter().map(folded));
    words.retain(|word| !data.contains(&folded(word)));
    words.sort_unstable();
    words.dedup();
    if !answer.contains(|c: char| c.is_ascii_digit()) {
        let (data, mut own) = numbers(transcript);
        own.extend(data.into_iter().filter(|_| !repeats_data));
        words.extend(own.iter().map(|number| &reply[number.span()]));
    }
    words
}

/// `words` less the first `part` in them, if they have it.
fn without<T: Clone + PartialEq<U>, U>(words: &[T], part: &[U]) -> Option<Vec<T>> {
    let at = words.windows(part.len().max(1)).position(|window| window == part)?;
    Some([&words[..at], &words[at + part.len()..]].concat())
}
