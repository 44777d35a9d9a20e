//! The state of a game, and its one transition.

use super::{FIRST_HIDING_ROW, RuleError, SHELLS, SIZE, SOLDIERS};
use crate::{Random, Square};

/// Up, down, left and right. A seed's game depends on this order.
const STEPS: [(i8, i8); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// A game in progress, or finished.
///
/// ```
/// use board_core::Square;
/// use board_core::trenches::Game;
///
/// let start = [(5, 1), (5, 6), (6, 2), (6, 4), (7, 7)].map(|(r, c)| Square::new(r, c));
/// let mut game = Game::with_soldiers(&start, 7)?;
/// assert!(game.fire(Square::new(6, 4))?.hit);
/// assert_eq!((game.soldiers().len(), game.shells(), game.is_invaded()), (4, 14, false));
/// # Ok::<(), board_core::trenches::RuleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    soldiers: Vec<Square>,
    tracks: Vec<Square>,
    shots: Vec<Shot>,
    random: Random,
}

/// A shell that was fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    /// Where it fell.
    pub target: Square,
    /// Whether it destroyed a soldier.
    pub hit: bool,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// No soldier is left: the defender wins.
    Defended,
    /// A soldier reached row 1: the invader wins.
    Invaded,
    /// No shell is left: the invader wins.
    OutOfShells,
}

impl Game {
    /// The game that `seed` names. Every set of starting squares is as likely as any other.
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut squares: Vec<Square> = Square::all(SIZE).filter(|&s| is_hiding_place(s)).collect();
        random.shuffle(&mut squares);
        Self::start(&squares[..SOLDIERS], random)
    }

    /// A game that starts with `soldiers`, in any order, and whose steps `seed` decides.
    pub fn with_soldiers(soldiers: &[Square], seed: u64) -> Result<Self, RuleError> {
        if soldiers.len() != SOLDIERS {
            return Err(RuleError::SoldierCount(soldiers.len()));
        }
        for (index, &square) in soldiers.iter().enumerate() {
            if !is_hiding_place(square) {
                return Err(RuleError::BadStart(square));
            }
            if soldiers[..index].contains(&square) {
                return Err(RuleError::SharedStart(square));
            }
        }
        Ok(Self::start(soldiers, Random::new(seed)))
    }

    fn start(soldiers: &[Square], random: Random) -> Self {
        let mut soldiers = soldiers.to_vec();
        soldiers.sort();
        Self { tracks: soldiers.clone(), soldiers, shots: Vec::new(), random }
    }

    /// Plays a turn: a shell falls on `target`, and then each remaining soldier takes a step. An
    /// error leaves the game as it was.
    pub fn fire(&mut self, target: Square) -> Result<Shot, RuleError> {
        if self.outcome().is_some() {
            return Err(RuleError::GameOver);
        }
        if !target.is_within(SIZE) {
            return Err(RuleError::OffBoard(target));
        }
        let shot = Shot { target, hit: self.soldiers.contains(&target) };
        self.shots.push(shot);
        self.soldiers.retain(|&soldier| soldier != target);
        self.tracks.clone_from(&self.soldiers);
        for soldier in 0..self.soldiers.len() {
            self.step(soldier);
        }
        Ok(shot)
    }

    fn step(&mut self, soldier: usize) {
        let around = STEPS.iter().filter_map(|&step| self.soldiers[soldier].offset(step, SIZE));
        let free: Vec<Square> = around.filter(|square| !self.soldiers.contains(square)).collect();
        if !free.is_empty() {
            self.soldiers[soldier] = free[self.random.below(free.len())];
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.soldiers.is_empty() {
            Some(Outcome::Defended)
        } else if self.is_invaded() {
            Some(Outcome::Invaded)
        } else {
            (self.shells() == 0).then_some(Outcome::OutOfShells)
        }
    }

    /// Where the remaining soldiers stand, in the order in which they step. That is the reading
    /// order of their starting squares.
    pub fn soldiers(&self) -> &[Square] {
        &self.soldiers
    }

    /// Where each of [`Self::soldiers`] stood before its last step, or stands if it has taken none.
    pub fn tracks(&self) -> &[Square] {
        &self.tracks
    }

    /// The shots so far, from the first.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// How many shells are left.
    pub fn shells(&self) -> usize {
        SHELLS - self.shots.len()
    }

    /// Whether a soldier stands in row 1.
    pub fn is_invaded(&self) -> bool {
        self.soldiers.iter().any(|soldier| soldier.row == 1)
    }
}

fn is_hiding_place(square: Square) -> bool {
    square.is_within(SIZE) && square.row >= FIRST_HIDING_ROW
}
