//! The three problems, and a case of one: a legal input with an optimal answer.

use std::ffi::OsString;
use std::path::Path;

use board_cli::Failure;
use board_core::{Grid, Square, knight, sudoku};

use crate::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Lazy,
    Superstitious,
    Sudoku,
}

impl Problem {
    pub const ALL: [Self; 3] = [Self::Lazy, Self::Superstitious, Self::Sudoku];

    /// The problem that the operand PROBLEMA names.
    pub fn named(value: &OsString) -> Result<Self, Failure> {
        board_cli::choose("PROBLEMA", value, &Self::ALL.map(|problem| (problem.name(), problem)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Lazy => "flojo",
            Self::Superstitious => "malas",
            Self::Sudoku => "sudoku",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Lazy => "El caballo flojo",
            Self::Superstitious => "El caballo supersticioso",
            Self::Sudoku => "Sudoku",
        }
    }
}

/// A legal input, solved.
pub struct Case {
    pub problem: Problem,
    /// The input as a student's program gets it: plain, however its file was saved.
    pub input: String,
    pub task: Task,
}

pub enum Task {
    Knight { board: knight::Board, best: knight::Walk },
    Sudoku { puzzle: sudoku::Board, solution: sudoku::Board },
}

impl Case {
    /// The case in the file at `path`.
    pub fn open(problem: Problem, path: &Path) -> Result<Self, Failure> {
        let case = Self::parse(problem, &files::read(path)?);
        case.map_err(|failure| Failure::BadInput(format!("«{}»: {failure}", path.display())))
    }

    /// The case that `bytes` hold, read exactly as the problem's reference program reads it.
    pub fn parse(problem: Problem, bytes: &[u8]) -> Result<Self, Failure> {
        if bytes.len() > files::SIZE_LIMIT {
            return Err(Failure::bad_input("la entrada pasa del límite de 1 MiB"));
        }
        let (board, count, solve): (_, _, fn(&_) -> _) = match problem {
            Problem::Lazy => (board_cli::knight::read_lazy(bytes)?, 3, knight::shortest_trap),
            Problem::Superstitious => {
                (board_cli::knight::read_superstitious(bytes)?, 4, knight::longest_walk)
            }
            Problem::Sudoku => return Self::of_sudoku(board_cli::sudoku::read_one(bytes)?),
        };
        let text = files::decode(bytes).replace('\u{feff}', "");
        let numbers = text.split_whitespace().take(count).flat_map(str::parse::<u8>);
        let input = numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n";
        Ok(Self { problem, input, task: Task::Knight { best: solve(&board), board } })
    }

    pub fn of_sudoku(puzzle: sudoku::Board) -> Result<Self, Failure> {
        if let Some(clash) = puzzle.clash() {
            return Err(Failure::BadInput(format!("el sudoku no tiene solución: {clash}")));
        }
        let solution = sudoku::solve(&puzzle, 1).first;
        let solution = solution.ok_or(Failure::bad_input("el sudoku no tiene solución"))?;
        let input = matrix(&puzzle).to_string();
        Ok(Self { problem: Problem::Sudoku, input, task: Task::Sudoku { puzzle, solution } })
    }

    /// The input in a few words.
    pub fn brief(&self) -> String {
        match &self.task {
            Task::Knight { .. } => self.input.trim().to_owned(),
            Task::Sudoku { puzzle, .. } => {
                format!("{} pistas", puzzle.cells().iter().filter(|&&digit| digit != 0).count())
            }
        }
    }

    /// An optimal answer, as a program prints it.
    pub fn answer(&self) -> String {
        match &self.task {
            Task::Knight { best, .. } => best.to_string(),
            Task::Sudoku { solution, .. } => matrix(solution).to_string(),
        }
    }
}

/// The digits of `board`, with 0 for a blank.
pub fn matrix(board: &sudoku::Board) -> Grid<i64> {
    let mut grid = Grid::filled(9, 0);
    for (square, &digit) in Square::all(9).zip(board.cells()) {
        grid[square] = digit.into();
    }
    grid
}
