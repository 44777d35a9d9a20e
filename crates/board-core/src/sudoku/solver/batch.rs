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
use super::solutions::Solutions;
use super::vector::{Job, LaneSet, MOST_LANES, Vector};
use crate::bitset::members;
use crate::sudoku::Board;

/// A puzzle that has shown this many solutions is worth all the lanes.
const MANY: u64 = 64;

/// So are the last puzzles, once the other lanes have waited this many rounds for each of them.
const PATIENCE: u32 = 16;

/// Where the puzzles come from, and where their results go.
pub(in crate::sudoku) trait Supply {
    /// Puts in `grid` a puzzle for `lane`, and says whether there was one left for it.
    fn next(&mut self, lane: usize, grid: &mut Candidates) -> bool;

    /// The result of the last puzzle that `lane` was given, which starts as [`Solutions::NONE`]. It
    /// is complete when the lane asks for the next.
    fn found(&mut self, lane: usize) -> &mut Solutions;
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
        let mut branches: [Branches; MOST_LANES] = Default::default();
        // The lanes that have a puzzle, and those that need one.
        let (mut busy, mut free): (LaneSet, LaneSet) = (0, V::ALL_LANES);
        // Those that have never had to backtrack.
        let mut lucky: LaneSet = 0;
        let mut rounds_since_last_puzzle = 0;
        loop {
            // Take new puzzles.
            lucky |= free;
            for lane in members(std::mem::take(&mut free)) {
                if supply.next(lane, &mut lanes.grids[lane]) {
                    branches[lane].restart();
                    busy |= 1 << lane;
                    rounds_since_last_puzzle = 0;
                }
            }
            if busy == 0 {
                return supply;
            }

            // Deduce.
            let outcome = lanes.deduce();
            lanes.rank();
            let with_twin = endgame::fill_rectangles(&mut lanes, busy & outcome.stuck);
            let solved = busy & outcome.solved | with_twin;
            let stuck = busy & outcome.stuck & !solved;
            let mut ended = busy & outcome.failed | solved;

            // Where a cell is open, guess.
            for lane in members(stuck) {
                if !branches[lane].guess::<V>(&mut lanes.grids[lane], &lanes.ranks, lane) {
                    ended |= 1 << lane;
                }
            }
            lucky &= !ended;
            for lane in members(stuck & lucky & lanes.ranks.with_far_pair) {
                branches[lane].split(&mut lanes.grids[lane], lanes.ranks.far_pair(lane));
            }

            // Where none is, count. After a solution or a dead end, backtrack.
            for lane in members(solved) {
                let met = 1 + u64::from(with_twin >> lane & 1);
                record(supply.found(lane), &lanes.grids[lane], met, &mut branches[lane], limit);
            }
            for lane in members(ended) {
                if !branches[lane].backtrack(&mut lanes.grids[lane]) {
                    free |= 1 << lane;
                }
            }
            busy &= !free;

            rounds_since_last_puzzle += 1;
            if rounds_since_last_puzzle > PATIENCE * busy.count_ones() {
                for lane in members(busy) {
                    hurry(supply.found(lane), &mut lanes.grids[lane], &mut branches[lane], limit);
                }
            }
        }
    }
}

/// Adds to those `found` the `met` solutions of which `grid` is one, and empties the stack of its
/// `branches` if that ends the lane's work.
#[inline(always)]
fn record(found: &mut Solutions, grid: &Candidates, met: u64, branches: &mut Branches, limit: u64) {
    if found.count == 0 {
        grid.write_solution(&mut found.first);
    }
    found.count = limit.min(found.count + met);
    branches.note_progress();
    if found.count == limit {
        branches.stack.clear();
    } else if found.count >= MANY {
        let left = limit - found.count;
        found.count +=
            Counter::of_stack(std::mem::take(&mut branches.stack)).advance(left).min(left);
    }
}

/// Searches what is left of a lane's puzzle with all the lanes, and leaves the lane a dead end.
///
/// Which solution a [`Counter`] meets first depends on the processor, and the first solution must
/// depend on the puzzle alone. So if it is one of several, the lane has to find it by itself.
#[inline(never)]
fn hurry(found: &mut Solutions, grid: &mut Candidates, branches: &mut Branches, limit: u64) {
    if branches.has_several_solutions && found.count == 0 {
        return;
    }
    let mut rest = Counter::of_stack([&branches.stack[..], &[*grid]].concat());
    let left = limit - found.count;
    let met = rest.advance(if found.count == 0 { 2 } else { left });
    if found.count == 0 && met > 1 {
        branches.has_several_solutions = true;
        return;
    }
    *found = Solutions { count: found.count + met.min(left), first: found.first.or(rest.example) };
    branches.stack.clear();
    *grid = Candidates::NONE;
}

/// The puzzles of an iterator, with their results in the same order.
pub(super) struct List<'a, 'b> {
    puzzles: &'a mut dyn Iterator<Item = &'b Board>,
    /// The position of the puzzle that each lane has.
    positions: [usize; MOST_LANES],
    /// Those of the puzzles that have begun.
    pub results: Vec<Solutions>,
}

impl<'a, 'b> List<'a, 'b> {
    pub fn new(puzzles: &'a mut dyn Iterator<Item = &'b Board>) -> Self {
        let results = Vec::with_capacity(puzzles.size_hint().0);
        Self { puzzles, positions: [0; MOST_LANES], results }
    }
}

impl Supply for List<'_, '_> {
    #[inline(always)]
    fn next(&mut self, lane: usize, grid: &mut Candidates) -> bool {
        let Some(puzzle) = self.puzzles.next() else { return false };
        grid.set(puzzle);
        self.positions[lane] = self.results.len();
        self.results.push(Solutions::NONE);
        true
    }

    #[inline(always)]
    fn found(&mut self, lane: usize) -> &mut Solutions {
        &mut self.results[self.positions[lane]]
    }
}
