//! How the numbers of one reply stand in its lines: in rows, in operations, and in groups of digits.
//!
//! The right numbers in the right order may still be no right answer, as when a table loses its rows,
//! and the reverse. Each test here looks at one case, and none makes it wrong.

use std::ops::Range;

use super::is_numeric;
use super::items::{Item, PLAIN, Written};
use super::place::Sheet;

/// Whether the reply ends in the digits of the answer, as more numbers or fewer: `[1, 0, 1]` for
/// `101`, or `29.02.2024` for `29/02/2024`.
pub fn is_grouped_otherwise(sheet: &Sheet) -> bool {
    let digits = |number: Written| number.text().replace(|c: char| !c.is_ascii_digit(), "");
    let wanted = String::from_iter((0..sheet.expected.len()).map(|at| digits(sheet.expected(at))));
    let mut left = &*wanted;
    for (count, at) in (1..).zip((0..sheet.said.len()).rev()) {
        match left.strip_suffix(&digits(sheet.said(at))) {
            Some("") => return count != sheet.expected.len(),
            Some(rest) => left = rest,
            None => break,
        }
    }
    false
}

/// Whether the answer is a bare table, with several numbers in some row, and those that are `held`
/// come on fewer lines.
pub fn has_lost_its_rows(sheet: &Sheet, held: &Range<usize>) -> bool {
    let lines = |text: &str| 1 + memchr::memchr_iter(b'\n', text.trim().as_bytes()).count();
    let rows = || sheet.answer.lines().filter(|row| !row.trim().is_empty()).count();
    let given = lines(&sheet.reply[sheet.span(held.clone())]);
    given < lines(sheet.answer)
        && (given + 1..sheet.expected.len()).contains(&rows())
        && !sheet.answer.contains(char::is_alphabetic)
}

/// Whether the line before those that are `held`, or the line after, is like their first two lines
/// but for its numbers.
pub fn has_a_row_more(sheet: &Sheet, held: &Range<usize>) -> bool {
    let (reply, span) = (sheet.reply, sheet.span(held.clone()));
    let start = reply[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let end = reply[span.end..].find('\n').map_or(reply.len(), |at| span.end + at);
    let shape = |line: &str| {
        (PLAIN.numbers(line).len(), line.replace(|c: char| c.is_whitespace() || is_numeric(c), ""))
    };
    let mut rows = reply[start..end].lines();
    let (Some(first), Some(second)) = (rows.next(), rows.next()) else { return false };
    let beside = [reply[..start].lines().next_back(), reply[end..].lines().nth(1)];
    let row = shape(first);
    row.0 > 1 && row == shape(second) && beside.into_iter().flatten().any(|it| shape(it) == row)
}

/// Whether only spaces, however many, part three or more that are `held` from each other and from
/// one more. Columns of one width have gaps of several.
pub fn has_a_column_more(sheet: &Sheet, held: &Range<usize>) -> bool {
    let is_spaced = |at: usize| {
        (1..sheet.said.len()).contains(&at) && sheet.gap(at).bytes().all(|byte| byte == b' ')
    };
    let is_a_row = sheet.expected.len() == held.len() && held.len() > 2;
    is_a_row && is_spaced(held.start + 1) && (is_spaced(held.start) || is_spaced(held.end))
}

/// Whether the number `at` this index is said to be the sum or the product of the two before it,
/// and is not even when rounded: `7 x 0 = 7`.
pub fn is_false(sheet: &Sheet, at: usize) -> bool {
    let [.., a, b, result] = sheet.said[..=at] else { return false };
    let truth = operate(sheet.gap(at - 1), &[a, b]).filter(|_| sheet.gap(at) == "=");
    truth.is_some_and(|truth| (truth - result.value).abs() >= 1.0)
}

/// The indices of the terms whose sum or product is the one result that is `held`: `3 * 2 * 1 = 6`.
pub fn terms_of(sheet: &Sheet, held: Range<usize>) -> Range<usize> {
    if held.len() != 1 || held.start == 0 || sheet.gap(held.start) != "=" {
        return 0..0;
    }
    let (mut first, sign) = (held.start - 1, sheet.gap(held.start - 1));
    while first > 0 && sheet.gap(first) == sign {
        first -= 1;
    }
    let outcome = operate(sign, &sheet.said[first..held.start]);
    if outcome == Some(sheet.said[held.start].value) { first..held.start } else { 0..0 }
}

/// What comes of these `terms` with that `sign` between them, if it adds or multiplies.
fn operate(sign: &str, terms: &[Item]) -> Option<f64> {
    let values = terms.iter().map(|term| term.value);
    match sign {
        "x" | "X" | "*" | "×" => Some(values.product()),
        "+" => Some(values.sum()),
        _ => None,
    }
}

/// The index of a number of the program's own that the line of the one result that is `held` gives
/// as its outcome: the last of `El MCD de 6 y 0 es 0`.
pub fn stated_instead(sheet: &Sheet, held: &Range<usize>) -> Option<usize> {
    let later = (held.end..sheet.said.len()).filter(|_| held.len() == 1);
    let last = later.take_while(|&at| !sheet.gap(at).contains('\n')).last()?;
    let (gap, key) = (sheet.gap(last), sheet.said[last].key());
    let is_stated = gap.ends_with([':', '=']) || gap.rsplit(' ').next() == Some("es");
    let is_its_own =
        key != sheet.said[held.start].key() && sheet.data.iter().all(|datum| datum.1 != key);
    (is_stated && is_its_own).then_some(last)
}
