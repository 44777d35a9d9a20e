//! Many puzzles: each lane has a puzzle and a stack of its own, and takes the next when it is done.
//!
//! Seen from one lane, this is the loop of [`plain`](super::plain).

use super::candidates::Candidates;
use super::counter::Counter;
use super::guess::OpenCells;
use super::lanes::{LaneSet, Lanes};
use super::search::Search;
use super::solutions::Solutions;
use super::vector::{Job, LANES, Vector};
use crate::bitset::members;
use crate::sudoku::Board;

/// A puzzle that has shown this many solutions is worth all the lanes.
const MANY: u64 = 64;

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
        let mut searches: [Search; LANES] = Default::default();
        let mut found = [Solutions::NONE; LANES];
        // The lanes that have a puzzle, and those that need one.
        let (mut busy, mut free): (LaneSet, LaneSet) = (0, LaneSet::MAX);
        loop {
            for lane in members(std::mem::take(&mut free)) {
                if let Some(puzzle) = supply.next(lane) {
                    lanes.grids[lane] = puzzle;
                    searches[lane].note_progress();
                    found[lane] = Solutions::NONE;
                    busy |= 1 << lane;
                }
            }
            if busy == 0 {
                return supply;
            }

            let outcome = lanes.deduce();
            let mut ended = outcome.failed | outcome.solved;
            for lane in members(busy & outcome.stuck) {
                let grid = &mut lanes.grids[lane];
                if !searches[lane].guess::<V>(grid, OpenCells::of::<V>(grid)) {
                    ended |= 1 << lane;
                }
            }
            for lane in members(busy & outcome.solved) {
                let is_alone = busy == 1 << lane;
                record(&mut found[lane], &lanes.grids[lane], &mut searches[lane], limit, is_alone);
            }
            for lane in members(busy & ended) {
                if !searches[lane].backtrack(&mut lanes.grids[lane]) {
                    supply.finish(lane, &found[lane]);
                    free |= 1 << lane;
                }
            }
            busy &= !free;
        }
    }
}

/// Adds a solution to those `found`, and empties the stack of its `search` if that ends the lane's
/// work. Only counting is ever left to a [`Counter`], so the first solution depends on the puzzle
/// alone.
#[inline(always)]
fn record(
    found: &mut Solutions,
    grid: &Candidates,
    search: &mut Search,
    limit: u64,
    is_alone: bool,
) {
    if found.count == 0 {
        found.first = Some(grid.solution());
    }
    found.count += 1;
    search.note_progress();
    let deserves_every_lane = found.count == MANY || is_alone;
    if found.count == limit {
        search.stack.clear();
    } else if deserves_every_lane && !search.stack.is_empty() {
        let left = limit - found.count;
        found.count += Counter(std::mem::take(search)).advance(left).min(left);
    }
}

/// The puzzles of a slice, with their results in the same order.
pub(super) struct List<'a> {
    puzzles: &'a [Board],
    begun: usize,
    /// The position of the puzzle that each lane has.
    positions: [usize; LANES],
    pub results: Vec<Solutions>,
}

impl<'a> List<'a> {
    pub fn new(puzzles: &'a [Board]) -> Self {
        Self {
            puzzles,
            begun: 0,
            positions: [0; LANES],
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
