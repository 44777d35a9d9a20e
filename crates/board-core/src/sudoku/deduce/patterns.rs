//! The steps that remove candidates.
//!
//! Naked sets, hidden sets and fish are one argument. If *n* things must each take a different
//! option, and have only *n* options among them, then they use those options up.
//!
//! | Technique | The things | Their options |
//! |---|---|---|
//! | Naked pair, triple, quad | Cells of a unit | Digits |
//! | Hidden pair, triple, quad | Digits | Cells of a unit |
//! | X-wing, swordfish | Rows that lack a digit | Columns (or the other way round) |

use super::notes::{Nine, Notes};
use super::step::{Pattern, Step};
use crate::bitset::members;
use crate::sudoku::Unit;
use crate::sudoku::cells::{Cells, PEERS, cells};
use crate::sudoku::digits::{self, ALL};

/// Every choice of `size` things that have `size` of `options` among them, with those options.
pub fn locked_sets(options: [Nine; 9], size: u32) -> Vec<(Nine, Nine)> {
    let mut eligible: Nine = 0;
    for (thing, &options) in options.iter().enumerate() {
        eligible |= Nine::from((2..=size).contains(&digits::size(options))) << thing;
    }
    let (mut things, mut found) = (eligible, Vec::new());
    while things != 0 {
        if digits::size(things) == size {
            let used = members(things).fold(0, |used, thing| used | options[thing]);
            if digits::size(used) == size {
                found.push((things, used));
            }
        }
        // Subtracting 1 and masking steps through the subsets of `eligible`.
        things = (things - 1) & eligible;
    }
    found
}

/// The cells at `positions` of `unit`.
pub fn cells_at(unit: Unit, positions: Nine) -> impl Iterator<Item = usize> {
    let cells = unit.cells();
    members(positions).map(move |position| cells[position])
}

/// Cells that have only as many candidates as they are take those from the rest of their unit.
pub fn naked_set(notes: &Notes, size: u32) -> Option<Step> {
    for unit in Unit::all() {
        for (positions, digits) in locked_sets(notes.of(unit), size) {
            let pattern = Pattern::NakedSet { unit, positions, digits };
            let others = cells_at(unit, ALL & !positions);
            if let Some(step) = Step::remove(notes, pattern, digits, others) {
                return Some(step);
            }
        }
    }
    None
}

/// Digits that fit only as many cells of a unit as they are leave no room there for others.
pub fn hidden_set(notes: &Notes, size: u32) -> Option<Step> {
    for unit in Unit::all() {
        for (digits, positions) in locked_sets(notes.places(unit), size) {
            let pattern = Pattern::HiddenSet { unit, positions, digits };
            if let Some(step) = Step::remove(notes, pattern, !digits, cells_at(unit, positions)) {
                return Some(step);
            }
        }
    }
    None
}

/// Rows that have room for a digit in only as many columns as they are take it from the rest of
/// those columns; and likewise with rows and columns exchanged.
pub fn fish(notes: &Notes, size: u32) -> Option<Step> {
    for by_rows in [true, false] {
        let line = if by_rows { Unit::row } else { Unit::column };
        let places: [[Nine; 9]; 9] = std::array::from_fn(|index| notes.places(line(index)));
        for index in 0..9 {
            let digit = 1 << index;
            for (bases, covers) in locked_sets(places.map(|of_line| of_line[index]), size) {
                let pattern = Pattern::Fish { by_rows, digit, bases, covers };
                let others = members(ALL & !bases).flat_map(|other| cells_at(line(other), covers));
                if let Some(step) = Step::remove(notes, pattern, digit, others) {
                    return Some(step);
                }
            }
        }
    }
    None
}

/// A digit that fits a box only where a line crosses it leaves the rest of the line (pointing). One
/// that fits a line only inside a box leaves the rest of the box (box-line reduction).
pub fn crossing(notes: &Notes) -> Option<Step> {
    for source in Unit::all() {
        for (index, positions) in notes.places(source).into_iter().enumerate() {
            let Some(target) = other_unit_holding(source, positions) else { continue };
            let (digit, from_box) = (1 << index, source.is_box());
            let pattern = Pattern::Crossing { source, target, from_box, digit, positions };
            let is_outside = |&cell: &usize| !Unit::around(cell).contains(&source);
            let others = cells_at(target, ALL).filter(is_outside);
            if let Some(step) = Step::remove(notes, pattern, digit, others) {
                return Some(step);
            }
        }
    }
    None
}

/// The line that holds all those `positions` of a box, or the box that holds all those of a line.
fn other_unit_holding(unit: Unit, positions: Nine) -> Option<Unit> {
    const THIRDS: [Nine; 3] = [0o007, 0o070, 0o700];
    const BOX_COLUMNS: [Nine; 3] = [0o111, 0o222, 0o444];
    let lie_in_one_of = |parts: [Nine; 3]| parts.iter().any(|part| positions & !part == 0);
    let [its_box, row, column] = Unit::around(cells_at(unit, positions).next()?);
    if lie_in_one_of(THIRDS) {
        Some(if unit.is_box() { row } else { its_box })
    } else if unit.is_box() && lie_in_one_of(BOX_COLUMNS) {
        Some(column)
    } else {
        None
    }
}

/// A pivot with candidates XY sees pincers with XZ and YZ. Whichever it takes, one pincer is Z, so
/// no cell that sees both pincers is.
pub fn xy_wing(notes: &Notes) -> Option<Step> {
    let of = &notes.candidates;
    let mut pairs: Cells = 0;
    for &candidates in of.iter().rev() {
        pairs = pairs << 1 | Cells::from(digits::size(candidates) == 2);
    }
    for pivot in cells(pairs) {
        let seen = PEERS[pivot] & pairs;
        for a in cells(seen) {
            // If `a` has XZ, this is YZ. Otherwise it is no pair.
            let wanted = of[pivot] ^ of[a];
            for b in cells(seen).filter(|&b| of[b] == wanted) {
                let digit = of[a] & of[b];
                let pincers = [(a, of[a] & of[pivot]), (b, of[b] & of[pivot])];
                let pattern = Pattern::XyWing { pivot, pincers, digit };
                let seeing_both = cells(PEERS[a] & PEERS[b]);
                if let Some(step) = Step::remove(notes, pattern, digit, seeing_both) {
                    return Some(step);
                }
            }
        }
    }
    None
}
