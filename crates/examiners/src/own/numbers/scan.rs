//! The numbers in a text, and whether two of them are the same.

use std::ops::Range;

use crate::own::Tolerance;
use crate::own::near_miss::decimals;

/// What a point and a comma between digits mean. One program is read in one dialect throughout.
#[derive(Clone, Copy, PartialEq)]
pub struct Dialect {
    decimal: char,
    thousands: Option<char>,
}

/// `7.5`, and `1,2` is two numbers. Answers are written in it.
pub const PLAIN: Dialect = Dialect { decimal: '.', thousands: None };
pub const WITH_COMMA: Dialect = Dialect { decimal: ',', thousands: None };

pub const DIALECTS: [Dialect; 4] = [
    PLAIN,
    WITH_COMMA,
    Dialect { decimal: '.', thousands: Some(',') },
    Dialect { decimal: ',', thousands: Some('.') },
];

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// In the plain dialect.
    pub text: String,
    pub value: f64,
    pub span: Range<usize>,
}

impl Dialect {
    pub fn numbers(self, text: &str) -> Vec<Number> {
        let (bytes, mut numbers, mut at) = (text.as_bytes(), Vec::new(), 0);
        let dashes_separate = text.lines().any(|line| ends_in_a_dash(line.trim_end()));
        while let Some(skipped) = bytes[at..].iter().position(u8::is_ascii_digit) {
            let first = at + skipped;
            let (length, mut plain) = self.unsigned(&text[first..]);
            let (mut start, mut end) = (first, first + length);
            let before = &text[at..first];
            let is_apart = |before: &str| before.ends_with([' ', '\n', ':', '=', '-', '$']);
            if let Some(before) = before.strip_suffix(self.decimal)
                && (first == 1 || is_apart(before))
                && !plain.contains('.')
            {
                (start, plain) = (first - 1, format!("0.{plain}"));
            }
            // In `1-10` and in `-----5`, it is a dash.
            if let Some(before) = text[..start].strip_suffix('-')
                && !before.ends_with(|c: char| c.is_ascii_digit() || c == '-')
                && !(dashes_separate && ends_in_a_dash(&text[..start]))
            {
                (start, plain) = (start - 1, format!("-{plain}"));
            }
            let exponent = exponent(&text[end..]);
            plain += exponent;
            end += exponent.len();
            let value = plain.parse().unwrap_or(f64::NAN);
            numbers.push(Number { text: plain, value, span: start..end });
            at = end;
        }
        numbers
    }

    /// The length and the plain form of the number with which `text` begins.
    fn unsigned(self, text: &str) -> (usize, String) {
        let mut end = digits(text);
        let mut plain = text[..end].to_owned();
        let after = |end: usize, sign: char| text[end..].strip_prefix(sign).map_or(0, digits);
        if let Some(sign) = self.thousands.filter(|_| end <= 3 && !text.starts_with('0')) {
            while after(end, sign) == 3 {
                plain += &text[end + 1..end + 4];
                end += 4;
            }
        }
        // A program that prints decimal commas may still echo a point.
        let fraction = after(end, self.decimal).max(after(end, '.'));
        if fraction > 0 {
            plain = format!("{plain}.{}", &text[end + 1..end + 1 + fraction]);
            end += 1 + fraction;
        }
        (end, plain)
    }
}

/// A line that ends as `1 -2 -3 -` does has a dash after each number, and not a sign before it.
fn ends_in_a_dash(text: &str) -> bool {
    text.strip_suffix(" -").is_some_and(|text| text.ends_with(|c: char| c.is_ascii_digit()))
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The exponent with which `text` begins, if any.
fn exponent(text: &str) -> &str {
    let Some(rest) = text.strip_prefix(['e', 'E']) else { return "" };
    let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
    match digits(unsigned) {
        count @ 1..=3 => &text[..text.len() - unsigned.len() + count],
        _ => "",
    }
}

impl Number {
    /// Its sign and digits, if it is written as a whole number. They may be too many for `value`.
    fn whole(&self) -> Option<(bool, &str)> {
        let (integer, fraction) = self.text.split_once('.').unwrap_or((&self.text, ""));
        let digits = integer.trim_start_matches(['-', '0']);
        let is_whole = !self.text.contains(['e', 'E']) && fraction.bytes().all(|it| it == b'0');
        is_whole.then_some((self.value < 0.0, digits))
    }
}

/// How near an expected number another has to be.
#[derive(Clone, Copy)]
pub struct Precision {
    pub tolerance: Tolerance,
    /// The most that any answer is written to. With no tolerance, a number is rounded to these.
    pub decimals: i32,
}

impl Precision {
    pub fn is_same(self, expected: &Number, obtained: &Number) -> bool {
        let margin = match (self.tolerance.is_set(), self.decimals) {
            (true, _) => self.tolerance.around(expected.value),
            (false, ..=0) => 0.0,
            (false, decimals) => 0.5 * 10_f64.powi(-decimals),
        };
        match (expected.whole(), obtained.whole()) {
            (Some(one), Some(other)) if margin < 1.0 => one == other,
            _ => is_within(margin, expected, obtained),
        }
    }

    /// Whether it is the same, or would be by any usual tolerance and the teacher has set none.
    pub fn may_be_same(self, expected: &Number, obtained: &Number) -> bool {
        let written = decimals(&obtained.text);
        let is_precise = (written >= 2 && self.decimals >= 2) || obtained.text.contains(['e', 'E']);
        let last_place = if self.decimals >= 2 { 10_f64.powi(-self.decimals) } else { 0.0 };
        // A C `float` has about seven digits, however many are printed.
        let margin = (0.5 * 10_f64.powi(-written)).max(last_place).max(1e-6 * expected.value.abs());
        self.is_same(expected, obtained)
            || (!self.tolerance.is_set() && is_precise && is_within(margin, expected, obtained))
    }
}

/// In binary, 7.51 is a little more than 0.01 from 7.5.
fn is_within(margin: f64, expected: &Number, obtained: &Number) -> bool {
    (obtained.value - expected.value).abs() <= margin + 1e-14 * expected.value.abs().max(margin)
}
