//! How a knight moves.

use crate::Square;
use crate::bitset::SquareSet;

/// Where the knight lands, within the 5×5 window around it.
#[rustfmt::skip]
const LANDINGS: u32 = 0b01010 << 20
                    | 0b10001 << 15
                    | 0b10001 << 5
                    | 0b01010;

/// The squares of `among` that are one jump from `from`, in reading order.
pub(super) fn jumps(from: Square, among: &SquareSet) -> impl Iterator<Item = Square> + use<> {
    let mut landings = among.window(from) & LANDINGS;
    std::iter::from_fn(move || {
        let place = (landings != 0).then(|| landings.trailing_zeros() as u8)?;
        landings &= landings - 1;
        Some(Square::new(from.row + place / 5 - 2, from.column + place % 5 - 2))
    })
}

/// How many squares [`jumps`] gives.
pub(super) fn count_jumps(from: Square, among: &SquareSet) -> u8 {
    (among.window(from) & LANDINGS).count_ones() as u8
}

/// False if no knight gets from `from` to `to` in exactly `count` jumps. A jump covers at most two
/// rows, two columns, and three of both together, and it always changes the colour.
pub(super) fn may_arrive(from: Square, to: Square, count: u8) -> bool {
    let (rows, columns) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
    let (longer, both, count) =
        (u16::from(rows.max(columns)), u16::from(rows + columns), u16::from(count));
    longer <= 2 * count && both <= 3 * count && both % 2 == count % 2
}
