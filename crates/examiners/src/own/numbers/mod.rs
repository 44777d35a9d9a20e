//! `numeros`: finding the result of a program that asks and labels as it pleases.
//!
//! To look for the answer among the output's numbers would pass a program that prints many. So the
//! output is read first, knowing of the answer only how many numbers it has: each number is given a
//! role (`roles`, `places`), and those most like results are taken (`reading`, `lists`). The case is
//! - right, if what was taken is the answer and nothing that was left out could as well be;
//! - wrong, if the answer is not among the numbers that could be results;
//! - pending otherwise.

mod keywords;
mod lists;
mod long;
mod opening;
mod places;
mod reading;
mod roles;
mod scan;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::io;

use board_check::Verdict;
use board_check::text::{counted, excerpt, without_escapes};
use board_cli::Failure;
use runner::decode_output;

use super::near_miss::{decimals, is_rounding};
use super::{Mismatch, Ruling, SHORT, Tolerance};
use crate::{Data, NamedCase};
use keywords::Keywords;
pub use long::read as read_long;
use reading::{Confidence, Reading, is_among};
use roles::{Mention, Role, Sheet};
use scan::{DIALECTS, Number, PLAIN, Precision, WITH_COMMA};

/// One case, and what a program printed on it.
pub struct Transcript {
    pub input: String,
    pub answer: String,
    pub output: String,
}

/// What is known of one program, besides its outputs.
pub struct Reader<'a> {
    pub tolerance: Tolerance,
    /// The exercise's.
    pub name: &'a str,
    pub sources: Vec<&'a str>,
}

/// `output` as a person would see it.
pub fn legible(output: &[u8]) -> String {
    without_escapes(&decode_output(output))
}

/// Fails on an answer with `7,5`, which may be one number or two.
pub fn check_answers(cases: &[NamedCase]) -> Result<(), Failure> {
    for case in cases {
        let (Data::File(file), text) = (&case.answer, case.answer.excerpt(SHORT)) else { continue };
        let mut numbers = WITH_COMMA.numbers(&text).into_iter().map(|number| &text[number.span]);
        if let Some(number) = numbers.find(|number| number.contains(',')) {
            return Err(Failure::BadInput(format!(
                "«{}»: {number} puede ser un número o dos; en una respuesta, los decimales llevan \
                 punto y los números se separan con espacios",
                file.path.display()
            )));
        }
    }
    Ok(())
}

impl Reader<'_> {
    /// A ruling on each of one program's `transcripts`. `prompts` gives what it prints on one of
    /// them before its last read, and is asked only where that may settle a doubt.
    pub fn read(
        &self,
        transcripts: &[Transcript],
        prompts: impl Fn(usize) -> io::Result<Option<String>>,
    ) -> io::Result<Vec<Ruling>> {
        let answers = transcripts.iter().flat_map(|it| PLAIN.numbers(&it.answer));
        let decimals = answers.map(|number| decimals(&number.text)).max().unwrap_or(0);
        let precision = Precision { tolerance: self.tolerance, decimals };
        let merit = |rulings: &[Ruling]| {
            let count = |verdict| rulings.iter().filter(|it| it.verdict == verdict).count();
            (count(Verdict::Optimal), count(Verdict::NotGraded))
        };
        let mut sheets = roles::sheets(self, transcripts, PLAIN);
        let mut rulings = rule(&sheets, precision);
        for dialect in DIALECTS {
            let differs =
                |it: &Transcript| dialect.numbers(&it.output) != PLAIN.numbers(&it.output);
            if dialect != PLAIN && transcripts.iter().any(differs) {
                let other_sheets = roles::sheets(self, transcripts, dialect);
                let other = rule(&other_sheets, precision);
                if merit(&other) > merit(&rulings) {
                    (sheets, rulings) = (other_sheets, other);
                }
            }
        }

        if opening::set_aside(&mut sheets, &prompts)? {
            rulings = rule(&sheets, precision);
        }

        let keywords = Keywords::of(transcripts);
        for (index, (sheet, ruling)) in sheets.iter().zip(&mut rulings).enumerate() {
            if ruling.verdict == Verdict::NotGraded
                && prompts(index)?.is_some_and(|text| is_right_after(&text, sheet, precision))
            {
                *ruling = Ruling::right();
            }
            if ruling.verdict != Verdict::Invalid
                && let Some(objection) =
                    keywords.objection(sheet.transcript, !sheet.expected.is_empty())
            {
                *ruling = objection;
            }
        }
        Ok(rulings)
    }
}

/// Whether `sheet` is clearly right, once what was printed before the last read is set aside.
fn is_right_after(prompts: &str, sheet: &Sheet, precision: Precision) -> bool {
    if sheet.expected.is_empty() || !sheet.transcript.output.starts_with(prompts) {
        return false;
    }
    let mut sheet = sheet.clone();
    for mention in &mut sheet.mentions {
        if mention.number.span.start < prompts.len() {
            mention.role = Role::Fixed;
        }
        // What comes right after the last prompt begins a line, on the screen.
        mention.is_stated |= mention.number.span.start == prompts.len() && mention.after.is_empty();
    }
    confidence_in(&Reading::by_role(&sheet), precision) == Some(Confidence::Clear)
}

/// How sure `reading` is, if it is the answer.
fn confidence_in(reading: &Reading, precision: Precision) -> Option<Confidence> {
    reading.is_answer(|one, other| precision.is_same(one, other)).then(|| reading.confidence())
}

/// What all the cases of a program say of it.
struct Evidence {
    /// The least confidence that the other cases bear out, in a reading by role and in one by order.
    enough: [Confidence; 2],
    /// It has been seen not to print the answer at all.
    has_failed: bool,
    /// It has been seen to print results that were not asked for.
    prints_extras: bool,
    /// It has been seen to give a result as a value, and not in passing.
    states_results: bool,
}

impl Evidence {
    fn of(sheets: &[Sheet], precision: Precision) -> Self {
        let hopeful = Vec::from_iter(sheets.iter().filter(|sheet| has_answer(sheet, precision)));
        let answers = HashSet::<&String>::from_iter(hopeful.iter().map(|it| &it.transcript.answer));
        let always_finds_it = |read: for<'a> fn(&'a Sheet) -> Reading<'a>| {
            let confidence = |sheet: &&Sheet| confidence_in(&read(sheet), precision);
            hopeful.iter().all(|sheet| confidence(sheet) > Some(Confidence::Muddled))
        };
        let by_role = match always_finds_it(|sheet| Reading::by_role(sheet)) {
            true if answers.len() > 1 => Confidence::Guessed,
            true => Confidence::Likely,
            false => Confidence::Clear,
        };
        let by_order = match always_finds_it(|sheet| Reading::by_order(sheet)) {
            true if answers.len() > 1 => Confidence::Guessed,
            _ => Confidence::Clear,
        };
        let has_extras = |it: &Sheet| {
            Reading::by_role(it).left_out().any(|mention| mention.role >= Role::Picked)
        };
        let states_one = |it: &Sheet| Reading::by_role(it).taken().any(is_a_result);
        Self {
            enough: [by_role, by_order],
            has_failed: hopeful.len() < sheets.len(),
            prints_extras: sheets.iter().any(has_extras),
            states_results: sheets.iter().any(states_one),
        }
    }
}

fn is_a_result(mention: &Mention) -> bool {
    mention.is_stated && mention.role >= Role::Constant && !mention.is_quoted
}

/// Whether a faulty program gives no result here, and only repeats a datum: `Divisores de 1 :`.
fn is_only_an_echo(sheet: &Sheet, evidence: &Evidence) -> bool {
    let mut numbers = sheet.mentions.iter().filter(|it| it.role != Role::Fixed);
    evidence.has_failed
        && evidence.states_results
        && !sheet.expected.is_empty()
        && numbers.all(|it| it.is_borrowed && !it.is_stated)
}

/// Whether the answer is anywhere but in fixed text.
fn has_answer(sheet: &Sheet, precision: Precision) -> bool {
    is_among(&sheet.expected, sheet.mentions.iter().filter(|it| it.role != Role::Fixed), precision)
}

fn rule(sheets: &[Sheet], precision: Precision) -> Vec<Ruling> {
    let evidence = Evidence::of(sheets, precision);
    sheets.iter().map(|sheet| rule_on(sheet, &evidence, precision)).collect()
}

fn rule_on(sheet: &Sheet, evidence: &Evidence, precision: Precision) -> Ruling {
    let readings = [Reading::by_role(sheet), Reading::by_order(sheet)];
    let mut tried = readings.iter().zip(evidence.enough);
    if tried.any(|(reading, enough)| confidence_in(reading, precision) >= Some(enough)) {
        return match is_only_an_echo(sheet, evidence) {
            true => Ruling::pending("lo esperado solo aparece donde quizá repite un dato"),
            false => Ruling::right(),
        };
    }
    let [reading, _] = readings;
    let taken = Vec::from_iter(reading.taken());
    if let Some(list) = reading.overlong_list().filter(|_| !sheet.expected.is_empty()) {
        return wrong(sheet, &list, precision);
    }
    let is_the_answer = reading.is_answer(|one, other| precision.is_same(one, other));
    let is_new = |it: &&Mention| !it.is_counter && !sheet.given.contains(&it.number.value);
    if is_the_answer && let Some(extra) = lists::of_extra_rows(&reading).into_iter().find(is_new) {
        return extra_row(sheet, extra);
    }
    if !has_answer(sheet, precision) || is_there_by_chance(sheet, &reading, evidence, precision) {
        return match reading.is_reordered(precision) {
            true => Ruling::pending("escribe los números esperados, pero en otro orden"),
            false => wrong(sheet, &taken, precision),
        };
    }
    let is_near = reading.is_answer(|one, other| precision.may_be_same(one, other));
    Ruling::pending(match confidence_in(&reading, precision) {
        None if is_near => "solo cambia el redondeo, y el ejercicio no indica una tolerancia",
        Some(_) if lists::is_patched(&reading) => {
            "un número de la respuesta está fuera de su lista, y quizá solo sea un rótulo o un dato"
        }
        _ if sheet.expected.is_empty() => "escribe algún número, y no se esperaba ninguno",
        _ => "lo esperado está entre otros números, y no se sabe cuáles son su respuesta",
    })
}

/// Whether the program plainly gives another result, and the answer is only in an echo or a label.
fn is_there_by_chance(
    sheet: &Sheet,
    reading: &Reading,
    evidence: &Evidence,
    precision: Precision,
) -> bool {
    let gives_a_result = reading.taken().all(is_a_result);
    let least = if evidence.has_failed { Role::Constant } else { Role::Recalled };
    let results = reading.all().filter(|&(mention, is_taken)| is_taken || mention.role >= least);
    gives_a_result
        && !evidence.prints_extras
        && !is_among(&sheet.expected, results.map(|(mention, _)| mention), precision)
}

/// The ruling on an output that is the answer but for the row that holds `extra`.
fn extra_row(sheet: &Sheet, extra: &Mention) -> Ruling {
    let output = &sheet.transcript.output;
    let start = output[..extra.number.span.start].rfind('\n').map_or(0, |end| end + 1);
    let row = output[start..].lines().next().unwrap_or_default();
    Ruling::wrong(format!("sobra la línea «{}»", excerpt(row.trim(), 60)))
}

/// The ruling on an output whose `results` are not the answer.
fn wrong(sheet: &Sheet, results: &[&Mention], precision: Precision) -> Ruling {
    let Sheet { transcript, expected, .. } = sheet;
    let obtained: Vec<&Number> = results
        .iter()
        .filter(|it| it.role > Role::Wording || it.is_stated)
        .map(|it| &it.number)
        .collect();
    let pairs = || expected.iter().zip(obtained.iter().copied());
    let same = pairs().take_while(|(one, other)| precision.is_same(one, other)).count();
    let count = |numbers| counted(numbers, "número", "números");
    let mut reason = match (expected.get(same), obtained.get(same)) {
        _ if transcript.output.trim().is_empty() => "no escribió nada".into(),
        (Some(one), Some(other)) if obtained.len() == expected.len() => {
            format!(
                "se esperaba {} y escribió {}",
                one.text,
                &transcript.output[other.span.clone()]
            )
        }
        (Some(one), _) if obtained.is_empty() => format!("se esperaba {}, y no lo da", one.text),
        _ => format!("la respuesta tiene {}, y escribió {}", count(expected.len()), obtained.len()),
    };
    let is_near = |(one, other): (&Number, &Number)| {
        precision.is_same(one, other) || is_rounding(&one.text, &other.text)
    };
    if obtained.len() == expected.len() && pairs().all(is_near) {
        reason = format!("casi: solo cambian los decimales o el redondeo; {reason}");
    }
    let offset = |number: Option<&Number>, text: &str| {
        number.map_or(text.trim_end().len(), |number| number.span.start) as u64
    };
    Ruling::wrong(reason).at(Mismatch {
        answer: offset(expected.get(same), &transcript.answer),
        output: offset(obtained.get(same).copied(), &transcript.output),
    })
}
