//! The numbers or the words of a text, and whether two of them are the same.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use xxhash_rust::xxh3::xxh3_64;

use crate::own::near_miss::decimals;
use crate::own::settings::Tolerance;

/// What only separates words. Any other sign is a word itself.
const PUNCTUATION: &str = ".,;:!?¡¿\"'«»“”()[]{}=|_-";

/// From here on, an `f64` cannot tell two whole numbers apart.
const LARGEST_EXACT: f64 = 9e15;

/// A number or a word. A reply may have millions, so it is small.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    /// That of a word is a hash, far from any small number.
    pub value: f64,
    start: u32,
    end: u32,
}

impl Item {
    fn new(value: f64, span: Range<usize>) -> Self {
        // Adding zero turns -0 into 0.
        Self { value: value + 0.0, start: span.start as u32, end: span.end as u32 }
    }

    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it is the `other`, beyond any question of precision.
    pub fn is_identical(self, other: Self) -> bool {
        self.value == other.value && self.value.abs() < LARGEST_EXACT
    }

    /// Equal for equal values.
    pub fn key(self) -> u64 {
        if self.value.is_nan() { u64::MAX } else { self.value.to_bits() }
    }
}

/// How a program writes its numbers. It is read in one dialect throughout.
#[derive(Clone, Copy, PartialEq)]
pub struct Dialect {
    decimal: u8,
    thousands: Option<u8>,
    /// Whether `es120` holds a number. Otherwise digits that go on from a word, as in `x1`, do not.
    joins_labels: bool,
}

/// `7.5`, and `1,2` is two numbers. Answers are written in it.
pub const PLAIN: Dialect = Dialect { decimal: b'.', thousands: None, joins_labels: false };
pub const JOINED: Dialect = Dialect { joins_labels: true, ..PLAIN };
pub const SPACED: Dialect = Dialect { thousands: Some(b' '), ..PLAIN };
pub const WITH_COMMA: Dialect = Dialect { decimal: b',', ..PLAIN };

pub const OTHER_DIALECTS: [Dialect; 5] = [
    JOINED,
    WITH_COMMA,
    Dialect { thousands: Some(b','), ..PLAIN },
    Dialect { thousands: Some(b'.'), ..WITH_COMMA },
    SPACED,
];

impl Dialect {
    pub fn numbers(self, text: &str) -> Vec<Item> {
        let (bytes, mut numbers, mut at) = (text.as_bytes(), Vec::new(), 0);
        let may_begin_one =
            |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'i' | b'I' | b'n' | b'N');
        while let Some(skipped) = bytes[at..].iter().position(may_begin_one) {
            at += skipped;
            let (start, byte) = (at, bytes[at]);
            let value = if byte.is_ascii_alphabetic() {
                at += run(&bytes[at..], u8::is_ascii_alphabetic);
                let is_a_word = start == 0 || !bytes[start - 1].is_ascii_alphabetic();
                if is_a_word { named_number(&text[start..at]) } else { None }
            } else if byte.is_ascii_digit() || self.is_a_bare_fraction(text, at) {
                let (length, value) = self.unsigned(&text[at..]);
                at += length;
                Some(value)
            } else {
                at += 1;
                None
            };
            let Some(value) = value else { continue };
            // Nearly every number follows a space, and there is no more to ask of it.
            if start == 0 || matches!(bytes[start - 1], b' ' | b'\n') {
                numbers.push(Item::new(value, start..at));
            } else if let Some(sign) = minus_before(&text[..start]) {
                numbers.push(Item::new(-value, sign..at));
            } else if self.joins_labels || !text[..start].ends_with(is_in_a_word) {
                numbers.push(Item::new(value, start..at));
            }
        }
        numbers
    }

    /// Whether a number such as `.5` begins `at` this offset.
    fn is_a_bare_fraction(self, text: &str, at: usize) -> bool {
        let bytes = text.as_bytes();
        bytes[at] == self.decimal
            && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
            && (at == 0 || b" \n:=-$".contains(&bytes[at - 1]))
    }

    /// The length and the value of the number with which `text` begins.
    fn unsigned(self, text: &str) -> (usize, f64) {
        let bytes = text.as_bytes();
        let digits_after = |end: usize, sign: u8| match bytes.get(end) == Some(&sign) {
            true => run(&bytes[end + 1..], u8::is_ascii_digit),
            false => 0,
        };
        let whole = run(bytes, u8::is_ascii_digit);
        let goes_on = matches!(bytes.get(whole), Some(b'.' | b',' | b'e' | b'E'));
        if !goes_on && self.thousands.is_none() && whole < 16 {
            let digits = bytes[..whole].iter().map(|digit| u64::from(digit - b'0'));
            return (whole, digits.fold(0, |sum, digit| 10 * sum + digit) as f64);
        }
        let mut end = whole;
        if let Some(sign) = self.thousands.filter(|_| whole <= 3) {
            // Spaces also stand between the digits of `1 0 1`.
            while digits_after(end, sign) == 3 || (sign == b' ' && digits_after(end, sign) == 1) {
                end += 1 + digits_after(end, sign);
            }
        }
        let grouped = end;
        // A program that prints decimal commas may still repeat a datum's point.
        let fraction = digits_after(end, self.decimal).max(digits_after(end, b'.'));
        if fraction > 0 {
            end += 1 + fraction;
        }
        end += exponent(&bytes[end..]);
        let value = text[..end].parse().ok().filter(|_| grouped == whole).or_else(|| {
            let digits = text[..grouped].replace([',', '.', ' '], "");
            (digits + &text[grouped..end].replace(',', ".")).parse().ok()
        });
        (end, value.unwrap_or(f64::NAN))
    }
}

fn run(bytes: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().position(|byte| !belongs(byte)).unwrap_or(bytes.len())
}

fn is_in_a_word(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

pub fn named_number(word: &str) -> Option<f64> {
    let is = |name: &str| word.eq_ignore_ascii_case(name);
    if is("inf") || is("infinity") { Some(f64::INFINITY) } else { is("nan").then_some(f64::NAN) }
}

/// The length of the exponent with which `bytes` begin.
fn exponent(bytes: &[u8]) -> usize {
    let lead = match bytes {
        [b'e' | b'E', b'+' | b'-', ..] => 2,
        [b'e' | b'E', ..] => 1,
        _ => return 0,
    };
    let digits = run(&bytes[lead..], u8::is_ascii_digit);
    if (1..=3).contains(&digits) { lead + digits } else { 0 }
}

/// The offset of the sign in which `before` ends, even across a currency symbol. In `1-10` and in
/// `-----5` it is a dash.
fn minus_before(before: &str) -> Option<usize> {
    let before = before.strip_suffix(['$', '€', '£']).unwrap_or(before);
    let rest = before.strip_suffix(['-', '−'])?;
    (!rest.ends_with(|c: char| c.is_ascii_digit() || c == '-')).then_some(rest.len())
}

/// Where each word of `text` is: a run of letters, of digits or of other signs.
pub fn word_spans(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut last) = (Vec::<Range<usize>>::new(), None);
    for (at, c) in text.char_indices() {
        let is_a_gap = c.is_whitespace() || c.is_control() || PUNCTUATION.contains(c);
        let is_a_letter = c.is_alphabetic() || is_combining_mark(c);
        let kind = (!is_a_gap).then_some((is_a_letter, c.is_ascii_digit()));
        match spans.last_mut() {
            _ if is_a_gap => {}
            Some(span) if kind == last => span.end = at + c.len_utf8(),
            _ => spans.push(at..at + c.len_utf8()),
        }
        last = kind;
    }
    spans
}

/// `word` in lower case and without accents.
pub fn folded(word: &str) -> String {
    match word.is_ascii() {
        true => word.to_ascii_lowercase(),
        false => String::from_iter(word.nfd().filter(|&c| !is_combining_mark(c))).to_lowercase(),
    }
}

/// Which words count, and when two are the same.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// Whether case and accents tell two words apart.
    pub is_literal: bool,
    pub with_digits: bool,
}

impl Spelling {
    pub fn words(self, text: &str) -> Vec<Item> {
        let mut words = Vec::new();
        for span in word_spans(text) {
            let word = &text[span.clone()];
            if self.with_digits || !word.starts_with(|c: char| c.is_ascii_digit()) {
                let spelt = if self.is_literal { word.nfc().collect() } else { folded(word) };
                let is_negative = word.starts_with(|c: char| c.is_ascii_digit())
                    && minus_before(&text[..span.start]).is_some();
                let hash = (xxh3_64(spelt.as_bytes()) >> 11) as f64;
                words.push(Item::new(if is_negative { -hash } else { hash }, span));
            }
        }
        words
    }
}

/// An item, and the text that it is in.
#[derive(Clone, Copy)]
pub struct Written<'a>(pub Item, pub &'a str);

impl<'a> Written<'a> {
    pub fn text(self) -> &'a str {
        &self.1[self.0.span()]
    }

    /// Whether its minus may be a dash, as in `resto-3` or `1 -2 -3 -`.
    fn has_a_doubtful_sign(self) -> bool {
        let Range { start, end } = self.0.span();
        let follows_a_word = self.1[..start].ends_with(|c| is_in_a_word(c) || c == '.');
        let precedes_a_dash = self.1[end..].trim_start_matches(' ').starts_with('-');
        self.0.value < 0.0 && (follows_a_word || precedes_a_dash)
    }
}

/// How near an expected number another has to be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Precision {
    pub tolerance: Tolerance,
    /// The most that any answer is written to. With no tolerance, a number is rounded to these.
    pub decimals: i32,
}

impl Precision {
    pub fn is_same(self, expected: Written, said: Written) -> bool {
        if expected.0.is_identical(said.0) {
            return true;
        }
        let margin = match (self.tolerance.is_set(), self.decimals) {
            (true, _) => self.tolerance.around(expected.0.value),
            (false, ..=0) => 0.0,
            (false, decimals) => 0.5 * 10_f64.powi(-decimals),
        };
        match (whole_digits(expected.text()), whole_digits(said.text())) {
            (Some(one), Some(other)) if margin < 1.0 => {
                one == other && expected.0.key() == said.0.key()
            }
            _ => {
                expected.0.key() == said.0.key()
                    || is_within(margin, expected.0.value, said.0.value)
            }
        }
    }

    /// Whether it would be the same by any usual tolerance, and the teacher has set none; or if its
    /// sign were a dash.
    pub fn may_be_same(self, expected: Written, said: Written) -> bool {
        let (wanted, value) = (expected.0.value, said.0.value);
        if self.is_same(expected, said) || (wanted == -value && said.has_a_doubtful_sign()) {
            return true;
        }
        let written = decimals(&said.text().replace(',', "."));
        let is_precise = (written >= 1 && self.decimals >= 2) || said.text().contains(['e', 'E']);
        let last_place = if self.decimals >= 2 { 10_f64.powi(-self.decimals) } else { 0.0 };
        // A C `float` has about seven digits, however many are printed.
        let margin = (0.5 * 10_f64.powi(-written)).max(last_place).max(1e-6 * wanted.abs());
        !self.tolerance.is_set() && is_precise && is_within(margin, wanted, value)
    }
}

/// The digits of a `number` that is written as a whole one.
fn whole_digits(number: &str) -> Option<&str> {
    let (digits, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = digits.trim_start_matches(['-', '0']);
    let is_whole =
        digits.bytes().all(|it| it.is_ascii_digit()) && fraction.bytes().all(|it| it == b'0');
    is_whole.then_some(digits)
}

/// In binary, 7.51 is a little more than 0.01 from 7.5.
fn is_within(margin: f64, expected: f64, said: f64) -> bool {
    expected.is_finite() && (said - expected).abs() <= margin + 1e-14 * expected.abs().max(margin)
}
