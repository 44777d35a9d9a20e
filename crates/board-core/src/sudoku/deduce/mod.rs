//! Solving as a person does: one deduction at a time, always the easiest that makes progress.
//!
//! Every technique only removes candidates that no solution uses, and none assumes that the
//! solution is unique. So deductions that fill the grid also prove that it has one solution.
//!
//! Removing a candidate never spoils a pattern: what is left of it gives the same removals, by the
//! same technique or by easier ones. So where the techniques of a level get stuck does not depend on
//! their order, and the hardest step taken is the hardest that the puzzle needs.

mod hint;
mod level;
mod notes;
mod patterns;
mod prose;
mod singles;
mod step;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::fmt;

use super::{Board, Solutions, solve, solve_all};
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
    levels(&[*puzzle])[0]
}

/// [`level`](fn@level) for each of `puzzles`, in order. Given hundreds at a time, it is faster.
pub fn levels(puzzles: &[Board]) -> Vec<Result<Level, NotUnique>> {
    let solutions: Vec<_> = solve_all(puzzles, 2).into_iter().map(unique).collect();
    let mut proper = Vec::with_capacity(puzzles.len());
    for (puzzle, solution) in puzzles.iter().zip(&solutions) {
        if solution.is_ok() {
            proper.push(*puzzle);
        }
    }
    let mut levels = level::of_unique(&proper).into_iter();
    let mut next_level = |_| levels.next().expect("each proper puzzle has a level");
    solutions.into_iter().map(|solution| solution.map(&mut next_level)).collect()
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
    unique(solve(puzzle, 2))
}

fn unique(found: Solutions) -> Result<Board, NotUnique> {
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
