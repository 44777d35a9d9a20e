//! Backtracking in sixteen lanes.
//!
//! A guess splits a puzzle in two: the digit is there, or it is not. The lane goes on with the first
//! half and keeps the second on its stack. Deductions never remove a solution, and the halves share
//! none, so each solution is met exactly once.

use super::Solutions;
use super::candidates::Candidates;
use super::guess::{self, Guess};
use super::lanes::Lanes;
use super::matching;
use super::vector::{LANES, Vector};
use crate::bitset::members;

/// Guesses without a solution before the first audit, and between one audit and the next.
const FIRST_AUDIT: u32 = 200;
const NEXT_AUDIT: u32 = 50;

/// The depth to which every guess is chosen with care.
const SHALLOW: usize = 8;

/// Solves each of `puzzles`, up to `limit` solutions.
#[inline(always)]
pub(super) fn run<V: Vector>(
    mut puzzles: impl ExactSizeIterator<Item = Candidates>,
    limit: u64,
) -> Vec<Solutions> {
    let mut search = Search::new(puzzles.len(), limit);
    loop {
        for lane in members(!search.busy) {
            if !search.backtrack(lane) && !search.begin(lane, &mut puzzles) {
                search.help(lane);
            }
        }
        if search.busy == 0 {
            return search.found;
        }
        let sweep = search.lanes.sweep::<V>();
        search.busy &= !sweep.failed;
        for lane in members(search.busy & sweep.settled) {
            search.guess_or_count::<V>(lane);
        }
    }
}

struct Search {
    lanes: Lanes,
    /// A bit for each lane that holds a puzzle still being worked on.
    busy: u16,
    /// Which puzzle each lane is working on.
    puzzle: [usize; LANES],
    /// The halves that each lane has put aside.
    stacks: [Vec<Candidates>; LANES],
    /// How many more guesses each lane makes before its next audit.
    until_audit: [u32; LANES],
    /// One entry for each puzzle begun.
    found: Vec<Solutions>,
    limit: u64,
}

impl Search {
    fn new(puzzles: usize, limit: u64) -> Self {
        Self {
            lanes: Lanes::new(),
            busy: 0,
            puzzle: [0; LANES],
            stacks: Default::default(),
            until_audit: [FIRST_AUDIT; LANES],
            found: Vec::with_capacity(puzzles),
            limit,
        }
    }

    /// Returns to the latest half put aside, unless the puzzle is finished.
    #[inline(always)]
    fn backtrack(&mut self, lane: usize) -> bool {
        let Some(half) = self.stacks[lane].last() else { return false };
        if self.found[self.puzzle[lane]].count == self.limit {
            self.stacks[lane].clear();
            return false;
        }
        self.lanes.set(lane, half);
        self.stacks[lane].pop();
        self.busy |= 1 << lane;
        true
    }

    /// Takes the next puzzle, if there is one.
    #[inline(always)]
    fn begin(&mut self, lane: usize, puzzles: &mut impl Iterator<Item = Candidates>) -> bool {
        let Some(puzzle) = puzzles.next() else { return false };
        self.lanes.set(lane, &puzzle);
        self.until_audit[lane] = FIRST_AUDIT;
        self.puzzle[lane] = self.found.len();
        self.found.push(Solutions { count: 0, first: None });
        self.busy |= 1 << lane;
        true
    }

    /// Takes over the oldest half that another lane put aside, so that one long count uses every
    /// lane. A puzzle is shared only after its first solution, which thus never depends on others.
    #[inline(always)]
    fn help(&mut self, lane: usize) {
        for other in members(self.busy) {
            if !self.stacks[other].is_empty() && self.found[self.puzzle[other]].count > 0 {
                self.lanes.set(lane, &self.stacks[other].remove(0));
                self.puzzle[lane] = self.puzzle[other];
                self.busy |= 1 << lane;
                return;
            }
        }
    }

    /// Acts on a lane in which nothing more can be deduced.
    #[inline(always)]
    fn guess_or_count<V: Vector>(&mut self, lane: usize) {
        let mut candidates = self.lanes.get(lane);
        if self.found[self.puzzle[lane]].count == self.limit || self.fails_audit(lane, &candidates)
        {
            self.busy &= !(1 << lane);
        } else if let Some(Guess { cell, digit }) =
            guess::choose::<V>(&candidates, self.needs_care(lane))
        {
            self.lanes.set_cell(lane, cell, digit);
            candidates.0[cell] ^= digit;
            self.stacks[lane].push(candidates);
        } else {
            let found = &mut self.found[self.puzzle[lane]];
            found.count += 1;
            if found.count == 1 {
                found.first = Some(candidates.solution());
            }
            self.until_audit[lane] = FIRST_AUDIT;
            self.busy &= !(1 << lane);
        }
    }

    /// A long run of guesses that all hold means many solutions, where any guess will do. Care
    /// pays near the root, and in a search that has been fruitless for long.
    #[inline(always)]
    fn needs_care(&self, lane: usize) -> bool {
        self.stacks[lane].len() < SHALLOW || self.until_audit[lane] <= NEXT_AUDIT
    }

    /// Puts a long, fruitless search to the [`matching`] check: now and then while it passes, and
    /// at every step while it fails, so that a hopeless stack unwinds at once.
    #[inline(always)]
    fn fails_audit(&mut self, lane: usize, candidates: &Candidates) -> bool {
        if self.until_audit[lane] == 0 {
            if !matching::every_unit_can_be_filled(candidates) {
                return true;
            }
            self.until_audit[lane] = NEXT_AUDIT;
        }
        self.until_audit[lane] -= 1;
        false
    }
}
