//! A set of digits as nine bits. The solver, the deductions and the generator all use this one.
//!
//! ```text
//!   digit   9 8 7 6 5 4 3 2 1
//!   bit     0 0 0 0 1 0 1 0 1      is {1, 3, 5}
//! ```

use crate::bitset::members;

/// A set of digits: bit 0 for 1, up to bit 8 for 9.
pub(super) type Digits = u16;

pub(super) const ALL: Digits = 0b1_1111_1111;

/// The set of `digit` alone. That of a blank, 0, is empty.
#[inline(always)]
pub(super) fn only(digit: u8) -> Digits {
    ((1_u32 << (digit & 15)) >> 1) as Digits
}

/// The candidates of a cell that holds `digit`: a clue alone, or all nine for a blank.
#[inline(always)]
pub(super) fn of_clue(digit: u8) -> Digits {
    if digit == 0 { ALL } else { only(digit) }
}

/// The digits of `set`, in increasing order.
#[inline(always)]
pub(super) fn digits(set: Digits) -> impl Iterator<Item = u8> {
    members(set).map(|index| index as u8 + 1)
}

/// `set` without its lowest digit. It is empty when there is at most one.
#[inline(always)]
pub(super) fn but_lowest(set: Digits) -> Digits {
    set & set.wrapping_sub(1)
}

/// The set of the lowest digit of `set` alone.
#[inline(always)]
pub(super) fn lowest(set: Digits) -> Digits {
    set & set.wrapping_neg()
}

/// How many digits `set` has. The oldest x86-64 processors have no instruction for it.
#[inline(always)]
pub(super) fn size(set: Digits) -> u32 {
    static SIZES: [u8; 512] = {
        let mut sizes = [0; 512];
        let mut set = 0;
        while set < sizes.len() {
            sizes[set] = set.count_ones() as u8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(set & ALL)].into()
}
