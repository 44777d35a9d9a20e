//! Seeing the hidden soldiers.
//!
//! With its seed fixed, a game answers the same shots in the same way. So it is played again and
//! again with the same first shots and a different last one, a *probe*. Wherever the probe leaves
//! another count of soldiers than a miss does, a soldier stood.

use board_core::trenches::{SIZE, SOLDIERS};
use board_core::{Random, Square};

use super::game::{Game, Opponent, Seen};

/// An opponent, addressed in the statement's coordinates whatever its own are.
pub struct Scout<'a> {
    opponent: &'a mut dyn Opponent,
    random: Random,
    pub is_column_first: bool,
    pub counts_from_zero: bool,
}

/// Where the soldiers stand when the shot after `shots` falls.
#[derive(Clone, Debug)]
pub struct Board {
    pub seed: u64,
    pub shots: Vec<Square>,
    pub soldiers: Vec<Square>,
    /// Squares where a probe tells nothing: one that was fired at before may be refused.
    pub unsure: Vec<Square>,
    /// A shot that misses.
    pub miss: Square,
    /// The count of soldiers that the game gives after `miss`.
    pub counted: i32,
    /// Whether `miss` is answered by an invasion. A game may cut that last turn short.
    pub is_last: bool,
    /// A hit that did not lower that count by exactly one.
    pub miscounted: Option<Square>,
}

/// What a probe found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    Miss,
    /// With how much lower the count is than after a miss.
    Hit(i32),
    /// The game printed no status, although it does after a miss.
    Silence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Until as many soldiers have been found as the game counts.
    Counted,
    Everywhere,
}

impl<'a> Scout<'a> {
    /// `seed` chooses the games and the blind shots.
    pub fn new(opponent: &'a mut dyn Opponent, seed: u64) -> Self {
        Self {
            opponent,
            random: Random::new(seed),
            is_column_first: false,
            counts_from_zero: false,
        }
    }

    pub fn asks_column_first(&self) -> Option<bool> {
        self.opponent.asks_column_first()
    }

    pub fn new_seed(&mut self) -> u64 {
        self.random.below(1 << 31) as u64
    }

    /// The squares of `rows`, in a random order.
    pub fn shuffled(&mut self, rows: &[u8]) -> Vec<Square> {
        let mut squares = squares_of(rows);
        self.random.shuffle(&mut squares);
        squares
    }

    /// The two numbers that are typed for `square`.
    pub fn typed(&self, square: Square) -> Square {
        let offset = u8::from(self.counts_from_zero);
        let (row, column) = (square.row - offset, square.column - offset);
        if self.is_column_first { Square::new(column, row) } else { Square::new(row, column) }
    }

    pub fn play(&mut self, seed: u64, shots: &[Square]) -> Seen<Game> {
        let typed: Vec<Square> = shots.iter().map(|&shot| self.typed(shot)).collect();
        Ok(Game { shots: shots.into(), ..self.opponent.play(seed, &typed)? })
    }

    /// The game in which `last` is fired at `board`.
    pub fn fire(&mut self, board: &Board, last: Square) -> Seen<Game> {
        self.play(board.seed, &board.shots_and(last))
    }

    /// The board after `shots`, with no soldier found yet. `None` if the game is over by then.
    ///
    /// Misses are sought in the first row, where no soldier should be. One that leaves the count
    /// as it was will do. Otherwise the game has a fault, and the median count is taken.
    pub fn approach(&mut self, seed: u64, shots: &[Square]) -> Seen<Option<Board>> {
        let mut board = Board {
            seed,
            shots: shots.into(),
            soldiers: Vec::new(),
            unsure: Vec::new(),
            miss: Square::new(1, 1),
            counted: 0,
            is_last: false,
            miscounted: None,
        };
        let mut counts = Vec::new();
        for miss in
            Square::all(SIZE - 1).filter(|square| !shots.contains(square)).take(SOLDIERS + 2)
        {
            let game = self.fire(&board, miss)?;
            let Some(status) = game.final_status() else { return Ok(None) };
            board.is_last |= status.is_invaded;
            let earlier = game.statuses.iter().nth_back(1);
            if status.soldiers == earlier.map_or(SOLDIERS as i32, |status| status.soldiers) {
                return Ok(Some(Board { miss, counted: status.soldiers, ..board }));
            }
            counts.push((status.soldiers, miss));
        }
        counts.sort_unstable();
        (board.counted, board.miss) = counts[counts.len() / 2];
        Ok(Some(board))
    }

    pub fn probe(&mut self, board: &Board, square: Square) -> Seen<Probe> {
        Ok(match self.fire(board, square)?.final_status() {
            Some(status) if status.soldiers == board.counted => Probe::Miss,
            Some(status) => Probe::Hit(board.counted - status.soldiers),
            None => Probe::Silence,
        })
    }

    /// The first of `squares` on which a soldier is seen.
    pub fn first_hit(&mut self, board: &Board, squares: &[Square]) -> Seen<Option<Square>> {
        for &square in squares {
            if matches!(self.probe(board, square)?, Probe::Hit(_)) {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// The board after `shots`. The search starts beside the squares of `last_seen`.
    pub fn look(
        &mut self,
        seed: u64,
        shots: &[Square],
        last_seen: &[Square],
        extent: Extent,
    ) -> Seen<Option<Board>> {
        let Some(mut board) = self.approach(seed, shots)? else { return Ok(None) };
        let mut waiting = squares_of(&[5, 6, 7, 8, 4, 3, 2, 1]);
        let mut unfound = last_seen.to_vec();
        let mut silent = Vec::new();
        while !waiting.is_empty() {
            let found = board.soldiers.len() + silent.len();
            if extent == Extent::Counted && found as i32 >= board.counted {
                break;
            }
            let square = waiting.remove(likeliest(&waiting, &unfound, last_seen));
            match self.probe(&board, square)? {
                Probe::Hit(drop) => {
                    board.soldiers.push(square);
                    board.miscounted = board.miscounted.or((drop != 1).then_some(square));
                    if let Some(index) = unfound.iter().position(|&it| distance(it, square) == 1) {
                        unfound.remove(index);
                    }
                }
                _ if shots.contains(&square) => board.unsure.push(square),
                Probe::Silence => silent.push(square),
                Probe::Miss => {}
            }
        }
        if board.is_last && board.soldiers.is_empty() {
            // The invasion came before the shot, which was never fired.
            return Ok(None);
        }
        // A hit may end the game with no status. Those are hits if they make the count come right.
        if (board.soldiers.len() + silent.len()) as i32 == board.counted {
            board.soldiers.append(&mut silent);
        }
        board.unsure.append(&mut silent);
        board.soldiers.sort_unstable();
        Ok(Some(board))
    }

    /// `board` once more, with every square probed.
    pub fn look_again(&mut self, board: &Board) -> Seen<Board> {
        let again = self.look(board.seed, &board.shots, &[], Extent::Everywhere)?;
        Ok(again.unwrap_or_else(|| board.clone()))
    }

    /// The board one turn after `board`, if `shot` is fired at it.
    pub fn next(&mut self, board: &Board, shot: Square, extent: Extent) -> Seen<Option<Board>> {
        let mut survivors = board.soldiers.clone();
        survivors.retain(|&soldier| soldier != shot);
        self.look(board.seed, &board.shots_and(shot), &survivors, extent)
    }
}

impl Board {
    /// Whether it has as many soldiers as the game counts.
    pub fn is_whole(&self) -> bool {
        self.soldiers.len() as i32 == self.counted
    }

    pub fn shots_and(&self, last: Square) -> Vec<Square> {
        [&self.shots[..], &[last]].concat()
    }
}

/// The index in `waiting` of a neighbour of a soldier still `unfound`, or else of any `last_seen`.
fn likeliest(waiting: &[Square], unfound: &[Square], last_seen: &[Square]) -> usize {
    for (soldiers, steps) in [(unfound, 1), (last_seen, 1), (last_seen, 0), (last_seen, 2)] {
        for &soldier in soldiers {
            if let Some(index) = waiting.iter().position(|&it| distance(it, soldier) == steps) {
                return index;
            }
        }
    }
    0
}

pub fn squares_of(rows: &[u8]) -> Vec<Square> {
    rows.iter().flat_map(|&row| (1..=SIZE).map(move |column| Square::new(row, column))).collect()
}

/// The steps up, down, left or right between two squares.
pub fn distance(one: Square, other: Square) -> u8 {
    one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
}
