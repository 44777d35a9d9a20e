//! Short cuts for the lines that large files are made of.
//!
//! Each gives what [`line::read`](super::line::read) would, and a test holds them to that.

use super::cell;
use super::line::Line;
use super::record::{Columns, NEARLY_A_PUZZLE};
use super::row::Row;
use crate::sudoku::Board;

pub fn read(text: &str) -> Option<Line> {
    let bytes = text.as_bytes();
    match bytes.len() {
        0 => Some(Line::Gap),
        9 => compact(bytes).map(|cells| Line::Row(Row::plain(cells))),
        25 if text == "+-------+-------+-------+" => Some(Line::Gap),
        17..=25 => spaced(bytes).map(|cells| Line::Row(Row::plain(cells))),
        81.. => record(bytes).map(|puzzle| Line::Puzzle(puzzle, Columns::of(text))),
        _ => None,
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

/// One puzzle among full grids and a few short words, up to the end of `rest` or to a comment.
fn record(mut rest: &[u8]) -> Option<Board> {
    let ends_word = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b':');
    let (mut puzzle, mut others) = (None, 0);
    loop {
        let grid = compact(rest).map(Board).filter(|_| rest.get(81).is_none_or(ends_word));
        let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
        let length = grid.map_or_else(|| rest.iter().take_while(is_plain).count(), |_| 81);
        match grid {
            Some(grid) if !grid.is_full() && puzzle.replace(grid).is_some() => return None,
            Some(_) => {}
            None => others += length,
        }
        match &rest[length..] {
            _ if others >= NEARLY_A_PUZZLE => return None,
            [] | [b' ', b'#', b' ', ..] => return puzzle,
            [separator, after @ ..] if ends_word(separator) => rest = after,
            _ => return None,
        }
    }
}

/// Nine cells with single spaces, and up to four bars among them.
fn spaced(bytes: &[u8]) -> Option<[u8; 9]> {
    if bytes.iter().skip(1).step_by(2).any(|&byte| byte != b' ') {
        return None;
    }
    let mut symbols = bytes.iter().step_by(2).filter(|&&byte| byte != b'|');
    let mut cells = [0; 9];
    for cell in &mut cells {
        *cell = cell::digit(char::from(*symbols.next()?))?;
    }
    symbols.next().is_none().then_some(cells)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::line;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_short_cut_agrees_with_the_long_way(
            text in "([0-9a-f]{1,12}[ ,;])?[0-9.]{80}\\.([,:][1-9]{81})?(\t[0-9.]{3})?( # ok)?\
                     |[0-9.]{9}|([0-9.x] ){8}[0-9_]\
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
