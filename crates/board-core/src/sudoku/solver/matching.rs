//! A slower check that refutes what singles cannot: three digits that share two cells of a unit,
//! or any larger case of too many digits for too few cells.
//!
//! Grids with few clues can hide such a fault behind millions of harmless guesses elsewhere. It is
//! found by giving each cell of the unit a different digit, moving earlier cells aside as needed
//! (a bipartite matching, grown by augmenting paths).

use super::candidates::Candidates;
use crate::sudoku::Unit;
use crate::sudoku::digits::{ALL, Digits};

/// Whether each unit, taken alone, can have a different candidate in every cell.
#[inline(never)]
pub(super) fn every_unit_can_be_filled(candidates: &Candidates) -> bool {
    for unit in Unit::all() {
        let mut holders = [0; 9];
        for cell in unit.cells() {
            let mut untried = ALL;
            if !augment(candidates.0[cell], &mut holders, &mut untried) {
                return false;
            }
        }
    }
    true
}

/// Finds a digit among `untried` for a cell with the candidates `wanted`. For each digit, `holders`
/// has the candidates of the cell that holds it, or none.
fn augment(wanted: Digits, holders: &mut [Digits; 9], untried: &mut Digits) -> bool {
    while wanted & *untried != 0 {
        let digit = (wanted & *untried).trailing_zeros() as usize;
        *untried ^= 1 << digit;
        if holders[digit] == 0 || augment(holders[digit], holders, untried) {
            holders[digit] = wanted;
            return true;
        }
    }
    false
}
