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

use super::notes::{ALL, Nine, Notes, sees};
use super::step::{Pattern, Step};
use crate::bitset::members;
use crate::sudoku::Unit;

/// Every choice of `size` things that have `size` of `options` among them, with those options.
pub fn locked_sets(options: [Nine; 9], size: u32) -> impl Iterator<Item = (Nine, Nine)> {
    let may_belong = |&thing: &usize| (2..=size).contains(&options[thing].count_ones());
    let eligible = (0..9).filter(may_belong).fold(0, |set: Nine, thing| set | 1 << thing);
    // Subtracting 1 and masking steps through the subsets of `eligible`.
    let smaller = move |&set: &Nine| Some(set.checked_sub(1)? & eligible);
    let subsets = std::iter::successors(Some(eligible), smaller);
    subsets
        .filter(move |things| things.count_ones() == size)
        .map(move |things| (things, members(things).fold(0, |all, thing| all | options[thing])))
        .filter(move |(_, used)| used.count_ones() == size)
}

/// The cells at `positions` of `unit`.
pub fn cells_at(unit: Unit, positions: Nine) -> impl Iterator<Item = usize> {
    let cells = unit.cells();
    members(positions).map(move |position| cells[position])
}

/// Cells that have only as many candidates as they are take those from the rest of their unit.
pub fn naked_set(notes: &Notes, size: u32) -> Option<Step> {
    Unit::all().find_map(|unit| {
        locked_sets(notes.of(unit), size).find_map(|(positions, digits)| {
            let pattern = Pattern::NakedSet { unit, positions, digits };
            Step::remove(notes, pattern, digits, cells_at(unit, ALL & !positions))
        })
    })
}

/// Digits that fit only as many cells of a unit as they are leave no room there for others.
pub fn hidden_set(notes: &Notes, size: u32) -> Option<Step> {
    Unit::all().find_map(|unit| {
        locked_sets(notes.places(unit), size).find_map(|(digits, positions)| {
            let pattern = Pattern::HiddenSet { unit, positions, digits };
            Step::remove(notes, pattern, !digits, cells_at(unit, positions))
        })
    })
}

/// Rows that have room for a digit in only as many columns as they are take it from the rest of
/// those columns; and likewise with rows and columns exchanged.
pub fn fish(notes: &Notes, size: u32) -> Option<Step> {
    [true, false].into_iter().find_map(|by_rows| {
        let line = if by_rows { Unit::row } else { Unit::column };
        let places: [[Nine; 9]; 9] = std::array::from_fn(|index| notes.places(line(index)));
        (0..9).find_map(|index| {
            locked_sets(places.map(|line| line[index]), size).find_map(|(bases, covers)| {
                let digit = 1 << index;
                let others = members(ALL & !bases).flat_map(|other| cells_at(line(other), covers));
                Step::remove(notes, Pattern::Fish { by_rows, digit, bases, covers }, digit, others)
            })
        })
    })
}

/// A digit that fits a box only where a line crosses it leaves the rest of the line (pointing). One
/// that fits a line only inside a box leaves the rest of the box (box-line reduction).
pub fn crossing(notes: &Notes) -> Option<Step> {
    const THIRDS: [Nine; 3] = [0o007, 0o070, 0o700];
    const BOX_COLUMNS: [Nine; 3] = [0o111, 0o222, 0o444];
    Unit::all().enumerate().find_map(|(index, source)| {
        let from_box = index < 9;
        let places = notes.places(source).into_iter().enumerate();
        places.filter(|&(_, positions)| positions != 0).find_map(|(index, positions)| {
            let within = |parts: [Nine; 3]| parts.iter().any(|part| positions & !part == 0);
            let [its_box, row, column] = Unit::around(cells_at(source, positions).next()?);
            let target = match (from_box, within(THIRDS)) {
                (false, true) => its_box,
                (true, true) => row,
                (true, false) if within(BOX_COLUMNS) => column,
                _ => return None,
            };
            let digit = 1 << index;
            let outside =
                cells_at(target, ALL).filter(|&cell| !Unit::around(cell).contains(&source));
            let pattern = Pattern::Crossing { source, target, from_box, digit, positions };
            Step::remove(notes, pattern, digit, outside)
        })
    })
}

/// A pivot with candidates XY sees pincers with XZ and YZ. Whichever it takes, one pincer is Z, so
/// no cell that sees both pincers is.
pub fn xy_wing(notes: &Notes) -> Option<Step> {
    let of = |cell: usize| notes.candidates[cell];
    let pairs: Vec<usize> = (0..81).filter(|&cell| of(cell).count_ones() == 2).collect();
    pairs.iter().find_map(|&pivot| {
        let is_pincer =
            |&cell: &usize| (of(cell) & of(pivot)).is_power_of_two() && sees(cell, pivot);
        let pincers = || pairs.iter().copied().filter(is_pincer);
        pincers().find_map(|a| {
            pincers().filter(|&b| of(a) ^ of(b) == of(pivot)).find_map(|b| {
                let (digit, pincers) =
                    (of(a) & of(b), [a, b].map(|end| (end, of(end) & of(pivot))));
                let see_both = (0..81).filter(|&cell| sees(cell, a) && sees(cell, b));
                Step::remove(notes, Pattern::XyWing { pivot, pincers, digit }, digit, see_both)
            })
        })
    })
}
