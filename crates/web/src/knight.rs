//! Both knights: the optimal walk, and one that the user makes square by square.

use board_check::Case;
use board_check::knight::Solved;
use board_cli::knight::{lazy_board, superstitious_board};
use board_cli::quote;
use board_core::knight::{Board, BoardError, check_walk};
use board_core::{Grid, Square};
use wasm_bindgen::prelude::*;

use crate::check::Verdict;
use crate::{cells, goal, message, square};

/// A board with nothing on it but its unlucky squares.
#[wasm_bindgen(getter_with_clone)]
pub struct Terrain {
    pub size: u8,
    pub blocked: Vec<u16>,
}

#[wasm_bindgen]
impl Terrain {
    /// The board of N and, for the superstitious knight, of M, if they are legal. It lets the user
    /// pick another start when the one given is not.
    pub fn of(size: &str, modulus: Option<String>) -> Option<Terrain> {
        let size = size.parse().ok()?;
        let board = match modulus {
            None => lazy_board([size, 1, 1]),
            Some(modulus) => {
                // Two neighbours are never both unlucky.
                let modulus = modulus.parse().ok()?;
                superstitious_board([size, 1, 1, modulus])
                    .or_else(|_| superstitious_board([size, 1, 2, modulus]))
            }
        };
        board.ok().map(|board| Self::new(&board))
    }
}

impl Terrain {
    fn new(board: &Board) -> Self {
        let size = board.size();
        let blocked = Square::all(size).filter(|&square| board.is_blocked(square));
        Self { size, blocked: cells(blocked, size) }
    }
}

/// What is wrong with the fields N, R, C and perhaps M, and in which of them.
#[wasm_bindgen(getter_with_clone)]
pub struct Complaint {
    pub fields: Vec<String>,
    pub message: String,
}

#[wasm_bindgen]
impl Complaint {
    /// The first fault of `typed`, in a view whose N goes up to `largest` if it has its own limit.
    pub fn about(typed: Vec<String>, largest: Option<u8>) -> Option<Complaint> {
        // What is no number is out of every range, as 0 is.
        let numbers: Vec<i64> = typed.iter().map(|text| text.parse().unwrap_or(0)).collect();
        let fault = match (largest, numbers[0]) {
            (Some(largest), value) if !(1..=largest.into()).contains(&value) => {
                BoardError::OutOfRange { name: "N", value, range: 1..=largest }
            }
            _ => {
                let board = Board::new(numbers[0], numbers[1], numbers[2]);
                match numbers.get(3) {
                    Some(&modulus) => board.and_then(|board| board.with_unlucky(modulus)).err()?,
                    None => board.err()?,
                }
            }
        };
        let BoardError::OutOfRange { name, range, .. } = fault else {
            return Some(Self { fields: vec!["R".into(), "C".into()], message: message(fault) });
        };
        let text = &typed["NRCM".find(name)?];
        let wrong = match text.as_str() {
            "" => format!("falta {name}"),
            _ => format!("{name} no puede ser {}", quote(text)),
        };
        let (least, most) = range.into_inner();
        let message = format!("{wrong}: escriba un entero entre {least} y {most}");
        Some(Self { fields: vec![name.into()], message })
    }
}

/// A legal input of either knight, solved.
#[wasm_bindgen]
pub struct Knight(Solved);

/// A legal walk that may still go on.
#[wasm_bindgen(getter_with_clone)]
pub struct Attempt {
    /// Where it can jump next.
    pub jumps: Vec<u16>,
    /// What it is worth, once it cannot.
    pub verdict: Option<Verdict>,
}

#[wasm_bindgen]
impl Knight {
    #[wasm_bindgen(constructor)]
    pub fn new(problem: &str, input: &str) -> Result<Knight, String> {
        Solved::parse(goal(problem)?, input.as_bytes()).map(Self).map_err(message)
    }

    pub fn terrain(&self) -> Terrain {
        Terrain::new(&self.0.board)
    }

    /// The cells of the optimal walk.
    pub fn best(&self) -> Vec<u16> {
        cells(self.0.best.squares().iter().copied(), self.0.board.size())
    }

    /// What the executable prints.
    pub fn printed(&self) -> String {
        self.0.answer()
    }

    /// How `walk` stands, or the rule that it breaks.
    pub fn attempt(&self, walk: &[u16]) -> Result<Attempt, String> {
        let board = &self.0.board;
        let mut steps = Grid::filled(board.size(), 0);
        for (step, &cell) in (1..).zip(walk) {
            let square = square(cell, board.size())?;
            // A matrix cannot show this fault, so the checker has no words for it.
            if steps[square] != 0 {
                return Err(format!("paso {step}: el caballo ya pasó por {square}"));
            }
            steps[square] = step;
        }
        let walk = check_walk(board, &steps).map_err(message)?;
        let last = *walk.squares().last().expect("a legal walk has its start");
        let jumps = cells(board.jumps(last).filter(|&to| steps[to] == 0), board.size());
        let verdict = jumps.is_empty().then(|| Verdict::new(&self.0.judge_text(&walk.to_string())));
        Ok(Attempt { jumps, verdict })
    }
}
