//! A half-filled grid held against the puzzle that it started from.

use board_core::Square;
use board_core::sudoku::{Board, solve};

use crate::Failure;

/// A puzzle as it was set, with its only solution.
#[derive(Clone, Copy)]
pub struct Original {
    puzzle: Board,
    solution: Board,
}

impl Original {
    /// Fails unless `puzzle` has exactly one solution.
    pub fn new(puzzle: Board) -> Result<Self, Failure> {
        let found = solve(&puzzle, 2);
        let cause = match (found.first, puzzle.clash()) {
            (Some(solution), _) if found.count == 1 => return Ok(Self { puzzle, solution }),
            (Some(_), _) => "tiene varias soluciones, y no se sabe qué cifras están mal".to_owned(),
            (None, Some(clash)) => format!("no tiene solución: {clash}"),
            (None, None) => "no tiene solución".to_owned(),
        };
        Err(Failure::BadInput(format!("el sudoku original {cause}")))
    }

    /// A sentence for each wrong entry of `attempt` and one that leads on to a hint, and the grid of
    /// the clues and the right entries. No sentence gives away a digit of the solution.
    pub fn correct(&self, attempt: &Board) -> (Vec<String>, Board) {
        let (mut sentences, mut cells) = (Vec::new(), *self.puzzle.cells());
        for (cell, square) in Square::all(9).enumerate() {
            let (entry, clue) = (attempt.cells()[cell], self.puzzle.cells()[cell]);
            if entry == self.solution.cells()[cell] {
                cells[cell] = entry;
            } else if entry != 0 && clue != 0 {
                sentences
                    .push(format!("Error en {square}: el original trae un {clue}, no un {entry}."));
            } else if entry != 0 {
                sentences.push(format!("Error en {square}: ahí no va el {entry}."));
            }
        }
        let lead = match sentences.len() {
            0 => "No hay errores.",
            1 => "Sin ese error:",
            _ => "Sin esos errores:",
        };
        sentences.push(lead.into());
        (sentences, Board::new(cells).expect("the digits come from boards"))
    }
}
