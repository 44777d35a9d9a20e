//! The levels of many puzzles, without their explanations.
//!
//! The level does not depend on the order of the steps. So this applies each technique wherever it
//! fits, with no [`Step`](super::Step) to record, and turns to a harder one only when the easier are
//! stuck. Singles and crossings, which are most of the work, are left to the solver's lanes. The
//! tests hold these levels to those that the steps give.

use super::notes::{Nine, Notes};
use super::patterns;
use super::step::Level;
use crate::sudoku::digits::{Digits, but_lowest, size};
use crate::sudoku::solver::{Candidates, Rules, settle};
use crate::sudoku::{Board, Unit};

/// The level of each of `puzzles`, which have exactly one solution.
pub(super) fn of_unique(puzzles: &[Board]) -> Vec<Level> {
    let mut levels = vec![Level::Easy; puzzles.len()];
    let mut grids: Vec<Candidates> = puzzles.iter().map(Candidates::of).collect();
    settle(&mut grids, Rules::Singles);

    // The positions of the puzzles that `grids` still holds.
    let mut positions: Vec<usize> = (0..puzzles.len()).collect();
    let mut is_first_turn = true;
    while !grids.is_empty() {
        let mut kept = 0;
        for index in 0..grids.len() {
            let (mut grid, position) = (grids[index], positions[index]);
            if grid.is_solved() {
                continue;
            }
            // On the first turn it is the crossings that have yet to be tried.
            let needed = if is_first_turn { Level::Medium } else { apply_patterns(&mut grid) };
            levels[position] = levels[position].max(needed);
            if needed != Level::Expert {
                (grids[kept], positions[kept]) = (grid, position);
                kept += 1;
            }
        }
        grids.truncate(kept);
        settle(&mut grids, Rules::Crossings);
        is_first_turn = false;
    }
    levels
}

/// Removes candidates from a `grid` in which singles and crossings are stuck, and says what level
/// that takes.
fn apply_patterns(grid: &mut Candidates) -> Level {
    let pairs = apply_sets(grid, 2);
    if pairs == Sets::Applied {
        return Level::Medium;
    }
    let has_larger_set = pairs == Sets::OnlyLarger && apply_sets(grid, 4) == Sets::Applied;
    if has_larger_set || apply_xy_wing(grid) || apply_fish(grid) {
        Level::Hard
    } else {
        Level::Expert
    }
}

/// Naked and hidden sets of up to `largest` cells.
fn apply_sets(grid: &mut Candidates, largest: u32) -> Sets {
    let mut best = Sets::None;
    for unit in Unit::all() {
        let mut candidates = unit.cells().map(|cell| grid.0[cell]);
        let found = apply_locked_sets(&mut candidates, largest);
        if found == Sets::Applied {
            for (cell, candidates) in unit.cells().into_iter().zip(candidates) {
                grid.0[cell] = candidates;
            }
        }
        best = best.max(found);
    }
    best
}

/// The grid as notes in which no cell is filled. One with a single candidate is in no pattern.
fn notes_of(grid: &Candidates) -> Notes {
    Notes { board: Board::EMPTY, candidates: std::array::from_fn(|cell| grid.0[cell]) }
}

fn apply_xy_wing(grid: &mut Candidates) -> bool {
    let mut notes = notes_of(grid);
    let Some(step) = patterns::xy_wing(&notes) else { return false };
    step.apply(&mut notes);
    grid.0[..81].copy_from_slice(&notes.candidates);
    true
}

/// X-wing and swordfish.
fn apply_fish(grid: &mut Candidates) -> bool {
    let notes = notes_of(grid);
    let places: [[Nine; 9]; 9] = std::array::from_fn(|row| notes.places(Unit::row(row)));
    for index in 0..9 {
        let digit: Digits = 1 << index;
        let mut columns_by_row = places.map(|of_row| of_row[index]);
        if apply_locked_sets(&mut columns_by_row, 3) == Sets::Applied {
            for cell in 0..81 {
                if columns_by_row[cell / 9] & 1 << (cell % 9) == 0 {
                    grid.0[cell] &= !digit;
                }
            }
            return true;
        }
    }
    false
}

/// What [`apply_locked_sets`] found that removes an option.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sets {
    None,
    OnlyLarger,
    Applied,
}

/// The one argument of [`patterns`]: *k* things with *k* `options` among them take those from the
/// others. Of *n* things in all, that is also the hidden set of the other *n − k* options, so it is
/// applied if either number is at most `largest`.
fn apply_locked_sets(options: &mut [Nine; 9], largest: u32) -> Sets {
    let (mut open, mut things) = ([0; 9], 0);
    for (thing, &options) in options.iter().enumerate() {
        open[things] = thing;
        things += usize::from(but_lowest(options) != 0);
    }
    // With singles placed, a useful set has two things in it and two out of it.
    if things < 4 {
        return Sets::None;
    }
    // For each subset of the open things, their options together.
    let mut unions = [0; 512];
    for (index, &thing) in open[..things].iter().enumerate() {
        let (without, with) = unions.split_at_mut(1 << index);
        for (with, without) in with.iter_mut().zip(without) {
            *with = *without | options[thing];
        }
    }
    let (everything, mut found) = ((1 << things) - 1, Sets::None);
    for subset in 1..everything {
        let (used, members) = (unions[subset % 512], size(subset as Nine));
        if size(used) != members || unions[(everything ^ subset) % 512] & used == 0 {
            continue;
        }
        if members.min(things as u32 - members) > largest {
            found = Sets::OnlyLarger;
            continue;
        }
        for (index, &thing) in open[..things].iter().enumerate() {
            if subset & 1 << index == 0 {
                options[thing] &= !used;
            }
        }
        return Sets::Applied;
    }
    found
}
