//! Short cuts for the lines that large files are made of.
//!
//! Each gives what [`line::read`](super::line::read) would, and a test holds them to that.

use super::line::Line;
use super::record::Shape;
use super::row::Row;
use super::word;
use crate::sudoku::Board;

pub fn read(text: &str) -> Option<Line> {
    let bytes = text.as_bytes();
    match bytes.len() {
        0 => Some(Line::Gap),
        9 => compact(bytes).map(|cells| Line::Row(Row::plain(cells))),
        81 => compact(bytes).map(|cells| Line::Puzzle(Board(cells), None)),
        163 if bytes[81] == b',' => {
            let (puzzle, solution) = (Board(compact(bytes)?), Board(compact(&bytes[82..])?));
            let shape = Some(Shape { delimiter: ',', columns: 2 });
            (solution.is_full() && !puzzle.is_full()).then_some(Line::Puzzle(puzzle, shape))
        }
        25 if text == "+-------+-------+-------+" => Some(Line::Gap),
        17..=25 => spaced(bytes).map(|cells| Line::Row(Row::plain(cells))),
        _ => None,
    }
}

/// The first `N` of `bytes`, if they are digits and dots. With no early exit, the loop compiles to
/// vector instructions.
fn compact<const N: usize>(bytes: &[u8]) -> Option<[u8; N]> {
    let (mut cells, mut largest) = (*bytes.first_chunk()?, 0);
    for cell in &mut cells {
        *cell = if *cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    (largest <= 9).then_some(cells)
}

/// Nine cells with single spaces, and up to four bars among them.
fn spaced(bytes: &[u8]) -> Option<[u8; 9]> {
    if bytes.iter().skip(1).step_by(2).any(|&byte| byte != b' ') {
        return None;
    }
    let mut symbols = bytes.iter().step_by(2).filter(|&&byte| byte != b'|');
    let mut cells = [0; 9];
    for cell in &mut cells {
        *cell = word::cell(char::from(*symbols.next()?))?;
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
            text in "[0-9.]{81}|[0-9.]{80}\\.,[1-9]{81}|[0-9.]{9}|([0-9.x] ){8}[0-9_]\
                     |(\\| ([0-9.] ){3}){3}\\|",
            damage in "[ -~]",
            at in 0..163_usize,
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
