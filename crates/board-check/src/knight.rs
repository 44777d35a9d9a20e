//! A knight's case, and its answer: N×N whole numbers and nothing else, spaced in any way.

use board_cli::knight::{lazy_board, read_numbers, superstitious_board};
use board_cli::{Failure, quote};
use board_core::knight::{self, Board, Walk, check_trap, check_walk};
use board_core::{Grid, Square};

use crate::case::is_space;
use crate::text::is_binary;
use crate::{Case, Figure, Judgement, Label, Style, Verdict, cell};

pub const LARGEST_BOARD: usize = 20;

/// What a knight is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The lazy knight: `N R C`.
    ShortestTrap,
    /// The superstitious knight: `N R C M`.
    LongestWalk,
}

impl Goal {
    /// Every legal input with a board of `size`, in the order of its numbers.
    pub fn inputs(self, size: usize) -> Vec<String> {
        let mut inputs = Vec::new();
        for row in 1..=size {
            for column in 1..=size {
                if self == Self::ShortestTrap {
                    inputs.push(format!("{size} {row} {column}"));
                    continue;
                }
                for modulus in (2..=2 * size).filter(|modulus| (row + column) % modulus != 0) {
                    inputs.push(format!("{size} {row} {column} {modulus}"));
                }
            }
        }
        inputs
    }
}

pub struct Solved {
    pub goal: Goal,
    pub input: String,
    pub board: Board,
    pub best: Walk,
}

impl Solved {
    pub fn parse(goal: Goal, bytes: &[u8]) -> Result<Self, Failure> {
        let (numbers, board, best);
        match goal {
            Goal::ShortestTrap => {
                let read = read_numbers(bytes)?;
                (numbers, board) = (read.to_vec(), lazy_board(read)?);
                best = knight::shortest_trap(&board);
            }
            Goal::LongestWalk => {
                let read = read_numbers(bytes)?;
                (numbers, board) = (read.to_vec(), superstitious_board(read)?);
                best = knight::longest_walk(&board);
            }
        }
        let words: Vec<String> = numbers.iter().map(i64::to_string).collect();
        Ok(Self { goal, input: words.join(" ") + "\n", board, best })
    }

    pub fn optimum(&self) -> usize {
        self.best.squares().len()
    }

    /// The board with an answer's `numbers`: the legal steps of `path` joined, and the rest faded.
    fn draw(&self, numbers: &Grid<i64>, path: &[Square], fault: Option<Square>) -> Figure {
        let mut figure = self.figure();
        figure.path = path.iter().copied().map(cell).collect();
        figure.fault = fault.map(cell);
        let next_step = path.len() as i64 + 1;
        if let (Some(&last), Some(fault)) = (path.last(), fault)
            && [0, next_step].contains(&numbers[fault])
        {
            figure.bad_move = Some([cell(last), cell(fault)]);
        }
        for square in Square::all(numbers.size()).filter(|&square| numbers[square] != 0) {
            let number = numbers[square];
            let is_legal_step =
                (1..next_step).contains(&number) && path[number as usize - 1] == square;
            let style = match number {
                _ if fault == Some(square) => Style::Fault,
                _ if !is_legal_step => Style::Faded,
                1 => Style::First,
                _ if number + 1 == next_step => Style::Last,
                _ => Style::Step,
            };
            let text =
                if (-99..=999).contains(&number) { number.to_string() } else { "…".into() };
            figure.labels.push(Label(cell(square), text, style));
        }
        figure
    }
}

impl Case for Solved {
    fn input(&self) -> &str {
        &self.input
    }

    fn brief(&self) -> String {
        self.input.trim().into()
    }

    fn answer(&self) -> String {
        self.best.to_string()
    }

    fn figure(&self) -> Figure {
        let size = self.board.size();
        let blocked = Square::all(size).filter(|&square| self.board.is_blocked(square));
        let start = Some(cell(self.board.start()));
        Figure { size, blocked: blocked.map(cell).collect(), start, ..Figure::default() }
    }

    fn judge_text(&self, text: &str) -> Judgement {
        let numbers = match read(self.board.size(), text) {
            Ok(numbers) => numbers,
            Err(reason) => return Judgement::invalid(reason, None),
        };
        let checked = match self.goal {
            Goal::ShortestTrap => check_trap(&self.board, &numbers),
            Goal::LongestWalk => check_walk(&self.board, &numbers),
        };
        let walk = match checked {
            Ok(walk) => walk,
            Err(fault) => {
                let figure = self.draw(&numbers, fault.legal_steps(), Some(fault.square()));
                return Judgement::invalid(fault, Some(figure));
            }
        };
        let (length, optimum) = (walk.squares().len(), self.optimum());
        let (above, below) = match self.goal {
            Goal::ShortestTrap => (optimum, length),
            Goal::LongestWalk => (length, optimum),
        };
        let score = (above as f64 / below as f64).min(1.0);
        Judgement {
            verdict: if above >= below { Verdict::Optimal } else { Verdict::Valid },
            score,
            reason: format!("longitud {length}, óptimo {optimum}, puntaje {score:.4}"),
            figure: Some(self.draw(&numbers, walk.squares(), None)),
        }
    }
}

fn read(size: u8, text: &str) -> Result<Grid<i64>, String> {
    let mut numbers = Vec::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        let mut rest = line.trim_matches(is_space);
        while !rest.is_empty() {
            let (word, after) = rest.split_once(is_space).unwrap_or((rest, ""));
            match word.parse::<i64>() {
                Ok(number) => numbers.push(number),
                Err(_) => return Err(format!("línea {line_number}: {}", blame(word, rest))),
            }
            rest = after.trim_start_matches(is_space);
        }
    }
    let (found, wanted) = (numbers.len(), usize::from(size).pow(2));
    if found != wanted {
        let fault = if found < wanted { "faltan" } else { "sobran" };
        return Err(format!(
            "{fault} números: hay {found} y el tablero de {size}×{size} lleva {wanted}"
        ));
    }
    let mut grid = Grid::filled(size, 0);
    for (square, number) in Square::all(size).zip(numbers) {
        grid[square] = number;
    }
    Ok(grid)
}

/// What is wrong with `word`, which begins the `rest` of its line.
fn blame(word: &str, rest: &str) -> String {
    if is_binary(word) {
        format!("hay bytes que no son texto UTF-8: {}", quote(rest))
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("el número {} es demasiado grande", quote(word))
    } else {
        format!("sobra el texto {}; la salida lleva solo los números del tablero", quote(rest))
    }
}
