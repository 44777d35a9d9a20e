//! The rule, on replies as first-year programs print them.

mod labels;
mod numbers;
mod words;

use board_check::Verdict;
use proptest::prelude::*;

use super::Reading;
use super::items::PLAIN;
use crate::Data;
use crate::own::ruling::{Ruling, Transcript};
use crate::own::settings::{Form, Reply};

/// Each case's input and answer.
type Cases<'a> = &'a [(&'a str, &'a str)];

const FACTORIAL: Cases = &[("3", "6"), ("5", "120"), ("7", "5040")];
const LARGEST: Cases = &[("3 9 5", "9"), ("8 2 4", "8"), ("1 2 7", "7"), ("2 4 6", "6")];
const EVENS: Cases = &[("5", "2 4"), ("9", "2 4 6 8"), ("3", "2")];
const DIVISORS: Cases = &[("12", "1 2 3 4 6 12"), ("9", "1 3 9")];
const PRIME: Cases = &[("7", "es primo"), ("9", "no es primo"), ("1", "no es primo")];
const REVERSED: Cases = &[("luna", "anul"), ("el mar", "ram le"), ("oso", "oso")];
const TRIANGLE: Cases = &[("2", "*\n**\n"), ("3", "*\n**\n***\n")];

fn with<T>(
    declared: &Reply,
    cases: Cases,
    replies: &[&str],
    f: impl Fn(Reading, &[Transcript]) -> T,
) -> T {
    let inputs = Vec::from_iter(cases.iter().map(|(input, _)| Data::Text(format!("{input}\n"))));
    let mut transcripts = Vec::new();
    for (at, (input, (_, answer))) in inputs.iter().zip(cases).enumerate() {
        transcripts.push(Transcript { input, answer, reply: replies.get(at).unwrap_or(&"") });
    }
    f(Reading::of(declared, &transcripts).unwrap().unwrap(), &transcripts)
}

fn rulings(declared: &Reply, cases: Cases, replies: &[&str]) -> Vec<Ruling> {
    assert_eq!(cases.len(), replies.len());
    with(declared, cases, replies, |reading, transcripts| reading.read(transcripts))
}

/// For each case, `+` if it is right, `-` if it is wrong and `?` if it is pending.
fn signs(rulings: &[Ruling]) -> String {
    let sign = |ruling: &Ruling| match ruling.verdict {
        Verdict::Optimal => '+',
        Verdict::Invalid => '-',
        _ => '?',
    };
    rulings.iter().map(sign).collect()
}

fn read(cases: Cases, replies: &[&str]) -> String {
    signs(&rulings(&Reply::default(), cases, replies))
}

/// The same, for a program that prints `pattern` with each `{input}` and `{answer}`.
fn read_pattern(cases: Cases, pattern: &str) -> String {
    let fill = |(input, answer): &(&str, &str)| {
        pattern.replace("{input}", input).replace("{answer}", answer)
    };
    let replies = Vec::from_iter(cases.iter().map(fill));
    read(cases, &Vec::from_iter(replies.iter().map(String::as_str)))
}

#[test]
fn the_answers_choose_the_reading() {
    let forms = |cases| with(&Reply::default(), cases, &[], |reading, _| reading.forms());
    assert_eq!(forms(FACTORIAL), [Form::Numbers]);
    assert_eq!(forms(&[("1", "x1 = 3"), ("2", "x1 = -inf")]), [Form::Numbers]);
    assert_eq!(forms(PRIME), [Form::Choice]);
    assert_eq!(forms(&[("oso", "sí"), ("luna", "no")]), [Form::Choice]);
    assert_eq!(forms(&[("oso", "SI"), ("luna", "NO"), ("no", "NO")]), [Form::Choice]);
    assert_eq!(forms(REVERSED), [Form::Text]);
    assert_eq!(forms(&[("26", "1A"), ("225", "E1")]), [Form::Text]);
    assert_eq!(forms(TRIANGLE), [Form::Drawing]);
    assert_eq!(
        forms(&[("8 9", "8.5 aprobado"), ("3 5", "4 reprobado")]),
        [Form::Numbers, Form::Choice]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn numbers_are_scanned_as_the_standard_library_parses_them(
        words in prop::collection::vec(r"-?[0-9]{1,20}(\.[0-9]{1,5})?(e-?[0-9]{1,2})?|[a-h]{1,4}", 0..8),
    ) {
        let plainly = Vec::from_iter(words.iter().filter_map(|word| word.parse::<f64>().ok()));
        let scanned = PLAIN.numbers(&words.join(" "));
        prop_assert_eq!(Vec::from_iter(scanned.iter().map(|number| number.value)), plainly);
    }

    /// Whatever its pattern, a program is right exactly where its result is the answer.
    #[test]
    fn a_program_that_prints_by_one_pattern_gets_its_true_mark(
        parts in prop::collection::vec(prop::sample::select(&["{a}", "{b}", "2027", "con", "\n"][..]), 0..5),
        at in 0..5_usize,
        mistakes in prop::collection::vec(any::<bool>(), 4),
    ) {
        let data = [(13, 4), (27, 9), (8, 31), (55, 6)];
        let cases = data.map(|(a, b)| (format!("{a} {b}"), (a * b).to_string()));
        let (mut replies, mut truth) = (Vec::new(), String::new());
        for ((a, b), is_wrong) in data.into_iter().zip(mistakes) {
            let (mut parts, result) = (parts.clone(), format!("da {}", a * b + i32::from(is_wrong)));
            parts.insert(at.min(parts.len()), &result);
            replies.push(parts.join(" ").replace("{a}", &a.to_string()).replace("{b}", &b.to_string()));
            truth.push(if is_wrong { '-' } else { '+' });
        }
        let cases = cases.each_ref().map(|(input, answer)| (&**input, &**answer));
        prop_assert_eq!(read(&cases, &Vec::from_iter(replies.iter().map(String::as_str))), truth);
    }

    #[test]
    fn no_text_makes_a_reading_panic(
        texts in prop::collection::vec("(a: )?[-0-9.,e$ñÁ\u{301}a*: \n]{0,12}(\ne=1)?", 6),
        form in prop::sample::select(&[None, Some(Form::Choice), Some(Form::Text), Some(Form::Drawing)][..]),
    ) {
        let inputs = [&texts[0], &texts[1]].map(|text| Data::Text(text.clone()));
        let cases = [0, 1].map(|at| Transcript { input: &inputs[at], answer: &texts[2 + at], reply: &texts[4 + at] });
        if let Ok(Some(reading)) = Reading::of(&Reply { form, ..Reply::default() }, &cases) {
            for (ruling, case) in reading.read(&cases).into_iter().zip(cases) {
                prop_assert!(case.reply.get(ruling.result).is_some());
            }
        }
    }
}
