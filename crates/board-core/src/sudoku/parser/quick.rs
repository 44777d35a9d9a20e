//! Short cuts for the lines that large files are made of.
//!
//! Each gives what [`line::read`] would, and a test holds them to that.

use super::line::{self, Line};
use super::record::{Columns, NEARLY_A_PUZZLE};
use super::row::Row;
use super::{cell, title};
use crate::sudoku::Board;

const EVERY_OTHER: [usize; 9] = [0, 2, 4, 6, 8, 10, 12, 14, 16];

pub fn read(text: &str) -> Option<Line> {
    let bytes = text.as_bytes();
    let cells = match bytes.len() {
        0 => return Some(Line::Gap),
        9 => compact(bytes),
        17 if bytes[1] == b',' => shaped(bytes, b"0,0,0,0,0,0,0,0,0", EVERY_OTHER),
        17 if bytes[1] == b';' => shaped(bytes, b"0;0;0;0;0;0;0;0;0", EVERY_OTHER),
        17 => shaped(bytes, b"0 0 0 0 0 0 0 0 0", EVERY_OTHER),
        25 if text == "+-------+-------+-------+" => return Some(Line::Gap),
        25 => shaped(bytes, b"| 0 0 0 | 0 0 0 | 0 0 0 |", [2, 4, 6, 10, 12, 14, 18, 20, 22]),
        26.. => return record(text),
        _ => None,
    };
    match cells.or_else(|| spaced(bytes)) {
        Some(cells) => Some(Line::Row(Row::plain(cells))),
        None => is_numbered_title(text).then_some(Line::Title),
    }
}

/// Fills `cells` from `symbols`, and says whether those were all digits and dots. With no early
/// exit, the loop compiles to vector instructions.
#[inline]
pub fn convert<const N: usize>(symbols: &[u8; N], cells: &mut [u8; N]) -> bool {
    let mut largest = 0;
    for (cell, &symbol) in cells.iter_mut().zip(symbols) {
        *cell = if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    largest <= 9
}

/// The first `N` of `bytes`, if they are digits and dots.
fn compact<const N: usize>(bytes: &[u8]) -> Option<[u8; N]> {
    let mut cells = [0; N];
    convert(bytes.first_chunk()?, &mut cells).then_some(cells)
}

/// The cells of a row that is written as `shape`, with digits and dots at the `places` of its zeros.
#[inline(always)]
fn shaped<const N: usize>(bytes: &[u8], shape: &[u8; N], places: [usize; 9]) -> Option<[u8; 9]> {
    let (mut line, mut symbols) = (*bytes.first_chunk::<N>()?, [0; 9]);
    for (symbol, at) in symbols.iter_mut().zip(places) {
        *symbol = std::mem::replace(&mut line[at], b'0');
    }
    compact(&symbols).filter(|_| line == *shape)
}

/// Whether `text` is a word and a short number, as `Grid 01` is.
fn is_numbered_title(text: &str) -> bool {
    let Some((word, number)) = text.split_once(' ') else { return false };
    let is_short_number = number.len() < 9 && number.bytes().all(|byte| byte.is_ascii_digit());
    is_short_number && word.bytes().all(|byte| byte.is_ascii_alphabetic()) && title::is_prose(word)
}

/// One puzzle among full grids and plain words, and then a remark or a comment.
fn record(text: &str) -> Option<Line> {
    let ends_word = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b':');
    let (mut rest, mut puzzle, mut others) = (text.as_bytes(), None, 0);
    loop {
        let grid = compact(rest).map(Board).filter(|_| rest.get(81).is_none_or(ends_word));
        let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
        let length = grid.map_or_else(|| rest.iter().take_while(is_plain).count(), |_| 81);
        match grid {
            Some(grid) if !grid.is_full() && puzzle.replace(grid).is_some() => return None,
            Some(_) => {}
            None => others += length,
        }
        rest = &rest[length..];
        if others >= NEARLY_A_PUZZLE || !rest.first().is_none_or(ends_word) {
            return None;
        }
        if let Some(puzzle) = puzzle
            && (is_remark(rest, others) || rest.starts_with(b" # "))
        {
            let comment = line::split_comment(&text[text.len() - rest.len()..]).1;
            return Some(Line::Puzzle(puzzle, Columns::of(&text[..text.len() - comment.len()])));
        }
        rest = rest.get(1..)?;
    }
}

/// Whether `rest` cannot hide a puzzle, even with so many `others` that may be cells.
fn is_remark(rest: &[u8], others: usize) -> bool {
    let may_be_cell = |&byte: &u8| u8::from(!matches!(byte, b' ' | b'a'..=b'w'));
    rest.len() < 200
        && others + usize::from(rest.iter().map(may_be_cell).sum::<u8>()) < NEARLY_A_PUZZLE
}

/// Nine cells with single spaces, and up to four bars among them.
fn spaced(bytes: &[u8]) -> Option<[u8; 9]> {
    let (mut cells, mut count) = ([0; 9], 0);
    for pair in bytes.chunks(2) {
        let (&[symbol] | &[symbol, b' ']) = pair else { return None };
        if symbol != b'|' {
            *cells.get_mut(count)? = cell::digit(char::from(symbol))?;
            count += 1;
        }
    }
    (count == 9).then_some(cells)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::line;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_short_cut_agrees_with_the_long_way(
            text in "([0-9a-f]{1,12}[ ,;])?[0-9.]{80}\\.([,:][1-9]{81})?(\t[0-9.]{3})?( # ok, 2| ED=1/2| \\(ok\\))?\
                     |Grid [0-9]{1,7}|[0-9.]{9}|[0-9.](,[0-9.]){8}|[0-9.](;[0-9.]){8}\
                     |([0-9.x] ){8}[0-9_]\
                     |(\\| ([0-9.] ){3}){3}\\|",
            damage in "[ -~]",
            at in 0..200_usize,
        ) {
            prop_assert_eq!(super::read(&text).map(Ok), Some(line::read(&text)));
            let (mut damaged, at) = (text.clone(), at % text.len());
            damaged.replace_range(at..=at, &damage);
            if let Some(quick) = super::read(&damaged) {
                prop_assert_eq!(Ok(quick), line::read(&damaged));
            }
        }
    }
}
