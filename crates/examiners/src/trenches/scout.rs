//! Seeing the hidden soldiers.
//!
//! With its seed fixed, a game answers the same shots in the same way. So it is played again and
//! again with the same first shots and a different last one, a *probe*. Wherever the probe leaves
//! another count of soldiers than a miss does, a soldier stood.

use board_check::{Figure, Label, Style, cell};
use board_core::trenches::{SIZE, SOLDIERS};
use board_core::{Random, Square};

use super::game::{Game, Opponent};

/// All the rows, in the order in which soldiers are likeliest to be met.
pub const ROWS: [u8; 8] = [5, 6, 7, 8, 4, 3, 2, 1];

/// A lead of this many soldiers settles which number is the row.
const CLEAR_LEAD: i32 = 8;

/// After this many hits in row 8 that are no soldier, that row is taken to lie past the matrix.
const MOST_GHOSTS: usize = 8;

/// An opponent, addressed in the statement's coordinates whatever its own are.
pub struct Scout<'a> {
    pub opponent: &'a mut dyn Opponent,
    random: Random,
    pub is_column_first: bool,
    counts_from_zero: bool,
    /// Whether a board was lost to a crash. Those that are seen are then no fair sample.
    pub has_met_a_failure: bool,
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
        let random = Random::new(seed);
        Self {
            opponent,
            random,
            is_column_first: false,
            counts_from_zero: false,
            has_met_a_failure: false,
        }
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

    pub fn play(&mut self, seed: u64, shots: &[Square]) -> Game {
        let typed: Vec<Square> = shots.iter().map(|&shot| self.typed(shot)).collect();
        let game = self.opponent.play(seed, &typed);
        Game { seed, shots: shots.into(), typed, ..game }
    }

    /// A new game of blind fire at `rows`, with more shots on offer than it should take.
    pub fn blind_game(&mut self, rows: &[u8]) -> Game {
        let (seed, shots) = (self.new_seed(), self.shuffled(rows));
        self.play(seed, &shots)
    }

    /// [`Self::approach`], in a new game that lasts long enough.
    pub fn approach_new(&mut self, shots: &[Square]) -> Option<Board> {
        (0..20).find_map(|_| {
            let seed = self.new_seed();
            self.approach(seed, shots)
        })
    }

    /// The game in which `last` is fired at `board`.
    pub fn fire(&mut self, board: &Board, last: Square) -> Game {
        self.play(board.seed, &board.shots_and(last))
    }

    /// The board after `shots`, with no soldier found yet. `None` if the game is over by then.
    ///
    /// Misses are sought in the first row, where no soldier should be. One that leaves the count
    /// as it was will do. Otherwise the game has a fault, and the median count is taken.
    pub fn approach(&mut self, seed: u64, shots: &[Square]) -> Option<Board> {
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
        let unfired = Square::all(SIZE - 1).filter(|square| !shots.contains(square));
        for miss in unfired.take(SOLDIERS + 2) {
            let game = self.fire(&board, miss);
            self.has_met_a_failure |= game.failure.is_some();
            let status = game.final_status()?;
            board.is_last |= status.is_invaded;
            let earlier = game.statuses.iter().nth_back(1);
            if status.soldiers == earlier.map_or(SOLDIERS as i32, |status| status.soldiers) {
                return Some(Board { miss, counted: status.soldiers, ..board });
            }
            counts.push((status.soldiers, miss));
        }
        counts.sort_unstable();
        (board.counted, board.miss) = counts[counts.len() / 2];
        Some(board)
    }

    pub fn probe(&mut self, board: &Board, square: Square) -> Probe {
        match self.fire(board, square).final_status() {
            Some(status) if status.soldiers == board.counted => Probe::Miss,
            Some(status) => Probe::Hit(board.counted - status.soldiers),
            None => Probe::Silence,
        }
    }

    pub fn hits(&mut self, board: &Board, square: Square) -> bool {
        matches!(self.probe(board, square), Probe::Hit(_))
    }

    /// The first of `squares` on which a soldier is seen.
    pub fn first_hit(&mut self, board: &Board, squares: &[Square]) -> Option<Square> {
        squares.iter().copied().find(|&square| self.hits(board, square))
    }

    /// The board after `shots`. The search starts beside the squares of `last_seen`.
    pub fn look(
        &mut self,
        seed: u64,
        shots: &[Square],
        last_seen: &[Square],
        extent: Extent,
    ) -> Option<Board> {
        let mut board = self.approach(seed, shots)?;
        let mut waiting = squares_of(&ROWS);
        let mut unfound = last_seen.to_vec();
        let mut silent = Vec::new();
        while !waiting.is_empty() {
            let found = board.soldiers.len() + silent.len();
            if extent == Extent::Counted && found as i32 >= board.counted {
                break;
            }
            let square = waiting.remove(likeliest(&waiting, &unfound, last_seen));
            match self.probe(&board, square) {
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
            return None;
        }
        // A hit may end the game with no status. Those are hits if they make the count come right.
        if (board.soldiers.len() + silent.len()) as i32 == board.counted {
            board.soldiers.append(&mut silent);
        }
        board.unsure.append(&mut silent);
        board.soldiers.sort_unstable();
        Some(board)
    }

    /// `board` once more, with every square probed.
    pub fn look_again(&mut self, board: &Board) -> Board {
        let again = self.look(board.seed, &board.shots, &[], Extent::Everywhere);
        again.unwrap_or_else(|| board.clone())
    }

    /// The board one turn after `board`, if `shot` is fired at it.
    pub fn next(&mut self, board: &Board, shot: Square, extent: Extent) -> Option<Board> {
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

    /// Its caption and its picture: a disc for each soldier, and a cross for each shot so far.
    pub fn drawn(&self, at_fault: Option<Square>) -> (String, Figure) {
        let mut figure = Figure { size: SIZE, fault: at_fault.map(cell), ..Figure::default() };
        figure.blocked = self.shots.iter().copied().map(cell).collect();
        for &soldier in &self.soldiers {
            let style = if Some(soldier) == at_fault { Style::Fault } else { Style::Step };
            figure.labels.push(Label(cell(soldier), "S".into(), style));
        }
        let legend = if self.shots.is_empty() { "" } else { " (×: los anteriores)" };
        (format!("Al caer el disparo {}{legend}", self.shots.len() + 1), figure)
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

/// Sets up `scout` to mean by two numbers the square that the game does. Either may come first.
/// If the game counts from 0, which is a fault, this returns a game that shows it.
pub fn find_coordinates(scout: &mut Scout) -> Option<Game> {
    scout.is_column_first = match scout.opponent.asks_column_first() {
        Some(false) => false,
        // The word may belong to the heading of a board, and not to the prompt.
        Some(true) => lead_of_column_first(scout) > -CLEAR_LEAD,
        None => lead_of_column_first(scout) > 0,
    };
    let game = hit_in_column_zero(scout);
    scout.counts_from_zero = game.is_some();
    game
}

/// How many more soldiers are met where only the second number is high than where only the first is.
fn lead_of_column_first(scout: &mut Scout) -> i32 {
    let misses = [(1, 1), (1, 2), (2, 1), (2, 2)].map(|(row, column)| Square::new(row, column));
    let mut lead = 0;
    for game in 0..30 {
        // Later turns are for a program whose games are all the same.
        let Some(board) = scout.approach_new(&misses[..game / 6]) else { continue };
        for square in Square::all(SIZE) {
            if (square.row <= 4) != (square.column <= 4) && scout.hits(&board, square) {
                lead += if square.row <= 4 { 1 } else { -1 };
            }
        }
        if i32::abs(lead) >= CLEAR_LEAD {
            break;
        }
    }
    lead
}

/// A game with a hit in column 0, if soldiers are met in row 7 and never in row 8.
///
/// Such a hit alone proves nothing. In a right game that trusts its player, column 0 is the index
/// −1, which both C and Python take for a square of column 8.
fn hit_in_column_zero(scout: &mut Scout) -> Option<Game> {
    let row = |row| (1..=7).map(|column| Square::new(row, column)).collect::<Vec<_>>();
    let column_zero = [3, 4, 5, 6, 7].map(|row| Square::new(row, 0));
    let (mut boards, mut ghosts) = (Vec::new(), 0);
    // Soldiers that start too high still wander into row 8, so later turns are looked at too.
    for turn in (0..=7).cycle().take(40) {
        let Some(board) = scout.approach_new(&row(1)[..turn]) else { continue };
        if ghosts < MOST_GHOSTS && scout.first_hit(&board, &row(8)).is_some() {
            if !holds_all_from_zero(scout, &board) {
                return None;
            }
            ghosts += 1;
        }
        boards.push(board);
    }
    // In the one game of a program without a seed, row 8 may well stay empty by chance.
    let (mut in_row_seven, mut games_vary) = (Vec::new(), false);
    for board in &boards {
        let hit = scout.first_hit(board, &row(7));
        games_vary |= in_row_seven.iter().any(|&(shots, it)| shots == &board.shots && it != hit);
        in_row_seven.push((&board.shots, hit));
    }
    if in_row_seven.iter().all(|(_, hit)| hit.is_none()) {
        return None;
    }
    for board in &boards {
        let Some(hit) = scout.first_hit(board, &column_zero) else { continue };
        let aliases = [Square::new(hit.row, 8), Square::new(hit.row - 1, 8)];
        let is_a_fair_sample = games_vary && !scout.has_met_a_failure;
        if is_a_fair_sample || scout.first_hit(board, &aliases).is_none() {
            return Some(scout.fire(board, hit));
        }
    }
    None
}

/// Whether all the soldiers of `board` are found above row 8, in columns 0 to 7. A hit in row 8 is
/// then a *ghost*: what a C program finds in the memory past its matrix.
fn holds_all_from_zero(scout: &mut Scout, board: &Board) -> bool {
    let mut found = 0;
    for row in 1..=7 {
        // In a game that counts from 1, (1, 0) lies before the matrix.
        for column in u8::from(row == 1)..=7 {
            found += i32::from(scout.hits(board, Square::new(row, column)));
        }
    }
    found >= board.counted
}
