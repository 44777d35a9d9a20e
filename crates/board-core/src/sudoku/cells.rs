//! A set of cells as 81 bits, in reading order from the lowest.

pub(super) type Cells = u128;

/// For each cell, its *peers*: the twenty others that share a unit with it.
pub(super) static PEERS: [Cells; 81] = {
    let mut peers = [0; 81];
    let mut both = 0;
    while both < 81 * 81 {
        let (a, b) = (both / 81, both % 81);
        let same_row = a / 9 == b / 9;
        let same_column = a % 9 == b % 9;
        let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if a != b && (same_row || same_column || same_box) {
            peers[a] |= 1 << b;
        }
        both += 1;
    }
    peers
};

/// The cells of each box, then of each row, then of each column.
pub(super) static UNITS: [Cells; 27] = {
    let mut units = [0; 27];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        units[row / 3 * 3 + column / 3] |= 1 << cell;
        units[9 + row] |= 1 << cell;
        units[18 + column] |= 1 << cell;
        cell += 1;
    }
    units
};

/// The cells of `set`, in reading order.
#[inline(always)]
pub(super) fn cells(mut set: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let first = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(first)
    })
}
