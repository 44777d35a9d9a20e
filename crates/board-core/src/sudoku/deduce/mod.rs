//! Solving as a person does: one deduction at a time, always the easiest that makes progress.
//!
//! Every technique only removes candidates that no solution uses, and none assumes that the
//! solution is unique. So deductions that fill the grid also prove that it has one solution.
//!
//! Removing a candidate never spoils a pattern: what is left of it gives the same removals, by the
//! same technique or by easier ones. So where the techniques of a level get stuck does not depend on
//! their order, and the hardest step taken is the hardest that the puzzle needs.

mod hint;
mod notes;
mod patterns;
mod prose;
mod singles;
mod step;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::fmt;

use super::{Board, solve};
pub use hint::hint;
use notes::Notes;
pub use step::{Level, Step};

/// The techniques, from the easiest.
const TECHNIQUES: [fn(&Notes) -> Option<Step>; 12] = [
    singles::hidden,
    singles::naked,
    patterns::crossing,
    |notes| patterns::naked_set(notes, 2),
    |notes| patterns::hidden_set(notes, 2),
    |notes| patterns::naked_set(notes, 3),
    |notes| patterns::hidden_set(notes, 3),
    |notes| patterns::fish(notes, 2),
    patterns::xy_wing,
    |notes| patterns::fish(notes, 3),
    |notes| patterns::naked_set(notes, 4),
    |notes| patterns::hidden_set(notes, 4),
];

fn easiest_step(notes: &Notes) -> Option<Step> {
    TECHNIQUES.iter().find_map(|technique| technique(notes))
}

/// The level of `puzzle`: that of the hardest deduction that it needs.
///
/// ```
/// use board_core::sudoku::{Board, Level, NotUnique, level};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// assert_eq!(level(&puzzle.parse()?), Ok(Level::Easy));
/// assert_eq!(level(&Board::EMPTY), Err(NotUnique::Several));
/// # Ok::<(), board_core::sudoku::ParseError>(())
/// ```
pub fn level(puzzle: &Board) -> Result<Level, NotUnique> {
    if puzzle.clash().is_some() {
        return Err(NotUnique::None);
    }
    let (mut notes, mut level) = (Notes::new(puzzle), Level::Easy);
    while !notes.board.is_full() {
        let Some(step) = easiest_step(&notes) else {
            return only_solution(&notes.board).map(|_| Level::Expert);
        };
        level = level.max(step.level());
        step.apply(&mut notes);
    }
    Ok(level)
}

/// The steps that solve `puzzle`. Where no technique applies, a step tries the right digit, and
/// says so.
///
/// ```
/// use board_core::sudoku::{Level, explain};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let explanation = explain(&puzzle.parse()?)?;
/// assert_eq!((explanation.steps.len(), explanation.level), (51, Level::Easy));
/// assert!(explanation.steps[0].to_string().starts_with("Único oculto: en la sección 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(puzzle: &Board) -> Result<Explanation, NotUnique> {
    let solution = only_solution(puzzle)?;
    let (mut notes, mut steps) = (Notes::new(puzzle), Vec::new());
    while !notes.board.is_full() {
        let step = easiest_step(&notes).unwrap_or_else(|| singles::trial(&notes, &solution));
        step.apply(&mut notes);
        steps.push(step);
    }
    let level = steps.iter().map(Step::level).max().unwrap_or(Level::Easy);
    Ok(Explanation { steps, level, solution })
}

fn only_solution(puzzle: &Board) -> Result<Board, NotUnique> {
    let found = solve(puzzle, 2);
    if found.count > 1 { Err(NotUnique::Several) } else { found.first.ok_or(NotUnique::None) }
}

/// What [`explain`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The level of the hardest of them.
    pub level: Level,
    /// Where they lead.
    pub solution: Board,
}

/// Why a puzzle has no level and no explanation.
///
/// ```
/// use board_core::sudoku::NotUnique;
///
/// assert_eq!(NotUnique::None.to_string(), "sin solución");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotUnique {
    /// It has no solution.
    None,
    /// It has more than one.
    Several,
}

impl fmt::Display for NotUnique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "sin solución",
            Self::Several => "varias soluciones",
        })
    }
}

impl Error for NotUnique {}
