//! One game as it is seen from outside, and the opponent that plays it.

use std::io;

use board_core::Square;
use runner::Stop;

use super::status::Status;

/// A student's program, or a simulation of one.
pub trait Opponent {
    /// Plays the game that `seed` names. A shot's `row` is simply the number that is typed first.
    fn play(&mut self, seed: u64, shots: &[Square]) -> Seen<Game>;

    /// Whether it asks for the column first, if its prompts tell.
    fn asks_column_first(&self) -> Option<bool>;
}

/// Why nothing more can be seen of a program.
#[derive(Debug)]
pub enum Halt {
    Machine(io::Error),
    /// It cannot be replayed, or no longer.
    NoReplay,
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Machine(error)
    }
}

pub type Seen<T> = Result<T, Halt>;

#[derive(Clone, Debug)]
pub struct Game {
    pub seed: u64,
    /// All that were on offer. The game may have ended sooner.
    pub shots: Vec<Square>,
    /// One for each turn, until a turn prints none or a new game begins.
    pub statuses: Vec<Status>,
    /// How many more shots it asked for, in its usual words, and answered with no status.
    pub unanswered: usize,
    /// Whether it read anything after its last status. That may be a last shot, or just a pause.
    pub read_on: bool,
    /// [`Stop::Crashed`] or [`Stop::Hung`], if that is what a shot led to.
    pub failure: Option<Stop>,
    pub transcript: String,
}

impl Game {
    /// The status after the last shot, if the game got that far.
    pub fn final_status(&self) -> Option<Status> {
        self.statuses.last().copied().filter(|_| self.statuses.len() == self.shots.len())
    }

    /// The index of the first status that should be the last.
    pub fn decisive_turn(&self) -> Option<usize> {
        let is_over =
            |status: &Status| status.soldiers <= 0 || status.is_invaded || status.shells <= 0;
        self.statuses.iter().position(is_over)
    }

    /// How many shots it took after the one with index `turn`.
    pub fn turns_after(&self, turn: usize) -> usize {
        (self.statuses.len() + self.unanswered).saturating_sub(turn + 1)
    }

    /// Whether the count of soldiers ever fell.
    pub fn has_a_loss(&self) -> bool {
        self.statuses.windows(2).any(|pair| pair[1].soldiers < pair[0].soldiers)
    }
}

/// Whether `next` belongs to a new game, as after «¿otra vez?».
pub fn is_restart(previous: Status, next: Status) -> bool {
    next.shells > previous.shells && next.shells >= 14
}
