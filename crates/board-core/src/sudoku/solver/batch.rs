//! Many puzzles: each lane has a puzzle and a stack of its own, and takes the next when it is done.
//!
//! Seen from one lane, this is the loop of [`plain`](super::plain), with one liberty. Until a guess
//! fails, a puzzle may well have many solutions and need many guesses. So it gets two in a round,
//! far apart, where one seldom decides the other. Each puts its other half aside, as any guess does.

use super::branches::Branches;
use super::candidates::Candidates;
use super::counter::Counter;
use super::endgame;
use super::lanes::Lanes;
use super::merit::Merits;
use super::solutions::Tally;
use super::vector::{Job, LaneSet, MOST_LANES, Vector};
use crate::bitset::members;
use crate::sudoku::Board;

/// A puzzle that has shown this many solutions is worth all the lanes.
const MANY: u64 = 64;

/// So are the last puzzles, once the other lanes have waited this many rounds for each of them.
const PATIENCE: u32 = 16;

/// Where the puzzles come from, and where their results go.
pub(in crate::sudoku) trait Supply {
    type Found: Tally;

    /// Puts in `grid` a puzzle for `lane`, and says whether there was one left for it.
    fn next<V: Vector>(&mut self, lane: usize, grid: &mut Candidates) -> bool;

    /// The result of the last puzzle that `lane` was given, which starts as [`Tally::NONE`]. It
    /// is complete when the lane asks for the next.
    fn found(&mut self, lane: usize) -> &mut Self::Found;
}

/// Solves each puzzle of `supply`, up to `limit` solutions, which is at least 1.
pub(super) struct Batch<S> {
    pub supply: S,
    pub limit: u64,
}

impl<S: Supply> Job for Batch<S> {
    type Output = S;

    #[inline(always)]
    fn run<V: Vector>(self) -> S {
        let Self { mut supply, limit } = self;
        let mut lanes = Lanes::<V>::new();
        let mut merits = Merits::new();
        let mut branches: [Branches; MOST_LANES] = Default::default();
        // The lanes that have a puzzle, and those that need one.
        let (mut busy, mut free): (LaneSet, LaneSet) = (0, V::ALL_LANES);
        // Those that have never had to backtrack.
        let mut lucky: LaneSet = 0;
        let mut rounds_with_idle_lanes = 0;
        loop {
            // Take new puzzles.
            lucky |= free;
            for lane in members(std::mem::take(&mut free)) {
                if supply.next::<V>(lane, &mut lanes.grids[lane]) {
                    branches[lane].restart();
                    merits.forget(lane);
                    busy |= 1 << lane;
                    rounds_with_idle_lanes = 0;
                }
            }
            if busy == 0 {
                return supply;
            }
            rounds_with_idle_lanes += u32::from(busy != V::ALL_LANES);

            // Deduce.
            lanes.deduce();
            let outcome = lanes.judge(&mut merits);
            let with_twin = endgame::fill_rectangles(&mut lanes, busy & !outcome.failed);
            let solved = busy & outcome.solved | with_twin;
            let stuck = busy & outcome.stuck & !solved;
            let mut ended = busy & outcome.failed | solved;

            // Where a cell is open, guess.
            for lane in members(stuck) {
                let grid = &mut lanes.grids[lane];
                if branches[lane].is_refuted(grid) {
                    ended |= 1 << lane;
                } else {
                    branches[lane].split(grid, lanes.ranks.best(lane, grid, &merits));
                }
            }
            lucky &= !ended;
            for lane in members(lanes.ranks.find_far_pairs(stuck & lucky)) {
                branches[lane].split(&mut lanes.grids[lane], lanes.ranks.far_pair(lane));
            }

            // Where none is, count. After a solution or a dead end, backtrack.
            for lane in members(solved) {
                let (found, met) = (supply.found(lane), 1 + u64::from(with_twin >> lane & 1));
                record::<V>(found, &lanes.grids[lane], met, &mut branches[lane], limit);
                free |= LaneSet::from(*found.count() == limit) << lane;
            }
            for lane in members(ended & !free) {
                if !branches[lane].backtrack(&mut lanes.grids[lane]) {
                    free |= 1 << lane;
                }
            }
            busy &= !free;

            if rounds_with_idle_lanes > PATIENCE * busy.count_ones() {
                for lane in members(busy) {
                    if hurry(supply.found(lane), &lanes.grids[lane], &mut branches[lane], limit) {
                        free |= 1 << lane;
                    }
                }
                busy &= !free;
            }
        }
    }
}

/// Adds to those `found` the `met` solutions of which `grid` is one. If they are many by now, it
/// counts the rest of the `branches` too.
#[inline(always)]
fn record<V: Vector>(
    found: &mut impl Tally,
    grid: &Candidates,
    met: u64,
    branches: &mut Branches,
    limit: u64,
) {
    if let Some(first) = found.vacancy() {
        grid.write_solution::<V>(first);
    }
    let count = found.count();
    *count = limit.min(*count + met);
    branches.note_progress();
    if (MANY..limit).contains(count) {
        let left = limit - *count;
        *count += Counter::of_stack(std::mem::take(&mut branches.stack)).advance(left).min(left);
    }
}

/// Searches what is left of a lane's puzzle with all the lanes, and says whether that finished it.
///
/// Which solution a [`Counter`] meets first depends on the processor, and the first solution must
/// depend on the puzzle alone. So if it is one of several, the lane has to find it by itself.
#[inline(never)]
fn hurry(found: &mut impl Tally, grid: &Candidates, branches: &mut Branches, limit: u64) -> bool {
    if branches.has_several_solutions && found.vacancy().is_some() {
        return false;
    }
    let mut rest = Counter::of_stack([&branches.stack[..], &[*grid]].concat());
    let left = limit - *found.count();
    let met = rest.advance(if found.vacancy().is_some() { 2 } else { left });
    if let Some(first) = found.vacancy() {
        if met > 1 {
            branches.has_several_solutions = true;
            return false;
        }
        *first = rest.example;
    }
    *found.count() += met.min(left);
    true
}

/// The puzzles of an iterator, with their results in the same order.
pub(super) struct List<'a, 'b, T> {
    puzzles: &'a mut dyn Iterator<Item = &'b Board>,
    /// The position of the puzzle that each lane has.
    positions: [usize; MOST_LANES],
    /// Those of the puzzles that have begun.
    pub results: Vec<T>,
}

impl<'a, 'b, T> List<'a, 'b, T> {
    pub fn new(puzzles: &'a mut dyn Iterator<Item = &'b Board>) -> Self {
        let results = Vec::with_capacity(puzzles.size_hint().0);
        Self { puzzles, positions: [0; MOST_LANES], results }
    }
}

impl<T: Tally> Supply for List<'_, '_, T> {
    type Found = T;

    #[inline(always)]
    fn next<V: Vector>(&mut self, lane: usize, grid: &mut Candidates) -> bool {
        let Some(puzzle) = self.puzzles.next() else { return false };
        grid.set::<V>(puzzle);
        self.positions[lane] = self.results.len();
        self.results.push(T::NONE);
        true
    }

    #[inline(always)]
    fn found(&mut self, lane: usize) -> &mut T {
        &mut self.results[self.positions[lane]]
    }
}
