//! Saying what is wrong with an output that is almost the answer. It earns nothing by that.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::settings::Words;
use super::words::number;

/// A way in which two texts may differ, and what takes that difference away.
type Fold = (&'static str, fn(&str) -> String);

const CASE: Fold = ("las mayúsculas", str::to_lowercase);
const ACCENTS: Fold = ("los acentos", |it| it.nfd().filter(|&c| !is_combining_mark(c)).collect());
const SPACES: Fold = ("los espacios o saltos de línea", |it| it.split_whitespace().collect());

/// The smallest first.
const FOLD_SETS: [&[Fold]; 7] = [
    &[CASE],
    &[ACCENTS],
    &[SPACES],
    &[ACCENTS, CASE],
    &[CASE, SPACES],
    &[ACCENTS, SPACES],
    &[ACCENTS, CASE, SPACES],
];

/// All that keeps `output` from being `answer` by these `rules`, if that is little.
pub fn name(rules: Words, answer: &str, output: &str) -> Option<String> {
    for set in FOLD_SETS {
        let (mut answer, mut output) = (answer.to_owned(), output.to_owned());
        for (_, fold) in set {
            (answer, output) = (fold(&answer), fold(&output));
        }
        if passes(rules, &answer, &output) {
            let names = Vec::from_iter(set.iter().map(|(name, _)| *name));
            let is_beyond_ascii = names.contains(&CASE.0) && !rules.is_case_sensitive;
            let which =
                if is_beyond_ascii { ", que sí cuentan en letras como Á o Ñ" } else { "" };
            return Some(format!("solo cambian {}{which}", names.join(" y ")));
        }
    }

    let [expected, obtained] = [answer, output].map(|text| Vec::from_iter(text.split_whitespace()));
    let same = |a: &str, b: &str| rules.same_word(a.as_bytes(), b.as_bytes());
    let mut pairs = expected.iter().zip(&obtained);
    if expected.len() == obtained.len()
        && let Some((a, b)) = pairs.clone().find(|(a, b)| !same(a, b))
        && pairs.all(|(a, b)| same(a, b) || of_numbers(a, b).is_some())
    {
        return of_numbers(a, b).map(String::from);
    }
    let (mut wanted, mut extra) = (expected.iter().rev().peekable(), Vec::new());
    for word in obtained.iter().rev() {
        // A prompt that ends in no space is joined to what follows.
        let bare = word.rsplit([':', '=', '?', '>']).next().unwrap_or(word);
        let found = wanted.next_if(|wanted| same(wanted, word) || same(wanted, bare));
        if found.is_none_or(|found| !same(found, word)) {
            extra.push(*word);
        }
    }
    let bare_numbers = extra.iter().filter(|word| number(word.as_bytes()).is_some()).count();
    let is_prose = extra.len() - bare_numbers > bare_numbers
        && (extra.len() > 1 || extra.iter().any(|word| word.contains([':', '=', '?'])));
    (wanted.peek().is_none() && !expected.is_empty() && is_prose)
        .then(|| "solo sobra texto, como preguntas o rótulos".into())
}

/// Whether `output` would pass but that something unreadable stands for each letter outside ASCII.
/// That is how `printf("%c", 160)` looks here, which at a Windows console is an «á».
pub fn has_lost_its_accents(rules: Words, answer: &str, output: &str) -> bool {
    let blanked = answer.replace(|c: char| !c.is_ascii(), "_");
    let output = output.replace(char::REPLACEMENT_CHARACTER, "_");
    !answer.is_ascii() && passes(rules, &blanked, &output)
}

pub fn passes(rules: Words, answer: &str, output: &str) -> bool {
    matches!(rules.compare(answer.as_bytes(), output.as_bytes()), Ok(None))
}

/// How many decimals a `number` is written to. With an exponent that may be negative.
pub fn decimals(number: &str) -> i32 {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let written = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
    written.saturating_sub(exponent.parse().unwrap_or(0))
}

/// What keeps the number that was `said` from being the `expected` one, if only its decimals do.
pub fn of_numbers(expected: &str, said: &str) -> Option<&'static str> {
    let is_cut_short = expected.contains('.')
        && expected
            .strip_prefix(said)
            .is_some_and(|rest| said.contains('.') || rest.starts_with('.'));
    match is_rounding(expected, said) {
        true => Some("solo cambian los decimales o el redondeo"),
        false => is_cut_short.then_some("trunca los decimales en vez de redondearlos"),
    }
}

/// Whether two numbers may be the same one, rounded in two ways.
fn is_rounding(a: &str, b: &str) -> bool {
    let (Some(x), Some(y)) = (number(a.as_bytes()), number(b.as_bytes())) else { return false };
    let are_whole = !a.contains('.') && !b.contains('.');
    let (fewest, are_as_long) = (decimals(a).min(decimals(b)), decimals(a) == decimals(b));
    let units = if are_as_long { 1.0 } else { 0.5 };
    !are_whole && (x - y).abs() <= 1.000_001 * units * 10_f64.powi(-fewest)
}
