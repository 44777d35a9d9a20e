//! Many puzzles: each lane has a puzzle and a stack of its own, and takes the next when it is done.
//!
//! Seen from one lane, this is the loop of [`plain`](super::plain).

use super::candidates::Candidates;
use super::counter::Counter;
use super::lanes::Lanes;
use super::search::Branches;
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
    /// A puzzle for `lane`, if there is one left for it.
    fn next(&mut self, lane: usize) -> Option<Candidates>;

    /// Takes the result of the last puzzle that `lane` was given.
    fn finish(&mut self, lane: usize, found: &Solutions);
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
        let mut searches: [Branches; MOST_LANES] = Default::default();
        let mut found = [Solutions::NONE; MOST_LANES];
        // The lanes that have a puzzle, and those that need one.
        let (mut busy, mut free): (LaneSet, LaneSet) = (0, V::ALL_LANES);
        let mut rounds_since_last_puzzle = 0;
        loop {
            for lane in members(std::mem::take(&mut free)) {
                if let Some(puzzle) = supply.next(lane) {
                    lanes.grids[lane] = puzzle;
                    searches[lane].restart();
                    found[lane] = Solutions::NONE;
                    busy |= 1 << lane;
                    rounds_since_last_puzzle = 0;
                }
            }
            if busy == 0 {
                return supply;
            }

            let outcome = lanes.deduce();
            let mut ended = outcome.failed | outcome.solved;
            let ranks = lanes.least_ranks();
            for lane in members(busy & outcome.stuck) {
                if !searches[lane].guess::<V>(&mut lanes.grids[lane], ranks[lane]) {
                    ended |= 1 << lane;
                }
            }
            for lane in members(busy & outcome.solved) {
                record(&mut found[lane], &lanes.grids[lane], &mut searches[lane], limit);
            }
            for lane in members(busy & ended) {
                if !searches[lane].backtrack(&mut lanes.grids[lane]) {
                    supply.finish(lane, &found[lane]);
                    free |= 1 << lane;
                }
            }
            busy &= !free;

            rounds_since_last_puzzle += 1;
            if rounds_since_last_puzzle > PATIENCE * busy.count_ones() {
                for lane in members(busy) {
                    hurry(&mut found[lane], &mut lanes.grids[lane], &mut searches[lane], limit);
                }
            }
        }
    }
}

/// Adds a solution to those `found`, and empties the stack of its `search` if that ends the lane's
/// work.
#[inline(always)]
fn record(found: &mut Solutions, grid: &Candidates, search: &mut Branches, limit: u64) {
    if found.count == 0 {
        found.first = Some(grid.solution());
    }
    found.count += 1;
    search.note_progress();
    if found.count == limit {
        search.stack.clear();
    } else if found.count == MANY {
        let left = limit - found.count;
        found.count += Counter::of_stack(std::mem::take(&mut search.stack)).advance(left).min(left);
    }
}

/// Searches what is left of a lane's puzzle with all the lanes, and leaves the lane a dead end.
///
/// Which solution a [`Counter`] meets first depends on the processor, and the first solution must
/// depend on the puzzle alone. So if it is one of several, the lane has to find it by itself.
#[inline(never)]
fn hurry(found: &mut Solutions, grid: &mut Candidates, search: &mut Branches, limit: u64) {
    if search.has_several_solutions && found.count == 0 {
        return;
    }
    let mut rest = Counter::of_stack([&search.stack[..], &[*grid]].concat());
    let left = limit - found.count;
    let met = rest.advance(if found.count == 0 { 2 } else { left });
    if found.count == 0 && met > 1 {
        search.has_several_solutions = true;
        return;
    }
    *found = Solutions { count: found.count + met.min(left), first: found.first.or(rest.example) };
    search.stack.clear();
    *grid = Candidates::NONE;
}

/// The puzzles of a slice, with their results in the same order.
pub(super) struct List<'a> {
    puzzles: &'a [Board],
    begun: usize,
    /// The position of the puzzle that each lane has.
    positions: [usize; MOST_LANES],
    pub results: Vec<Solutions>,
}

impl<'a> List<'a> {
    pub fn new(puzzles: &'a [Board]) -> Self {
        Self {
            puzzles,
            begun: 0,
            positions: [0; MOST_LANES],
            results: vec![Solutions::NONE; puzzles.len()],
        }
    }
}

impl Supply for List<'_> {
    #[inline(always)]
    fn next(&mut self, lane: usize) -> Option<Candidates> {
        let puzzle = self.puzzles.get(self.begun)?;
        self.positions[lane] = self.begun;
        self.begun += 1;
        Some(Candidates::of(puzzle))
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize, found: &Solutions) {
        self.results[self.positions[lane]] = *found;
    }
}
