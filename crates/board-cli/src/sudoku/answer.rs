//! What is said about each puzzle of a batch.

use std::fmt::Display;

use board_core::sudoku::{
    Board, Level, NotUnique, Solutions, Unit, count_each, explain, hint, levels, solve_each,
};

use super::count::{self, Threads};
use super::input::Puzzle;
use super::original::Original;
use super::page::{Notation, Page, Style};

/// The hint for a full grid.
pub const SOLVED: &str = "El sudoku está resuelto.";

/// The warning that goes with one solution of many.
pub const SEVERAL: &str = "el sudoku tiene varias soluciones; se muestra una";

/// The warning for a puzzle that has an empty edge, and not exactly one solution.
pub const EMPTY_EDGE: &str = "una línea vacía se tomó como su primera o su última fila; si es un \
                              margen, al sudoku le falta una fila";

const DEFAULT_LIMIT: u64 = 1_000_000;
/// A count that reaches this starts again by itself, where other threads can help.
const LONG_COUNT: u64 = 2000;

/// What is asked about each puzzle.
#[derive(Clone, Copy)]
pub enum Question {
    /// A solution.
    Solve {
        /// Whether to stop there, and not look for a second.
        first_only: bool,
    },
    /// The number of solutions.
    Count {
        /// Where to stop counting, if the user said.
        limit: Option<u64>,
    },
    /// The digits that each unit lacks.
    Missing,
    /// The next step, after the mistakes if the original is given.
    Hint(Option<Original>),
    /// Every step.
    Explain,
    /// How hard it is.
    Level,
}

impl Question {
    /// How its answers are laid out, if boards are written in `notation`.
    pub fn style(self, notation: Notation) -> Style {
        match self {
            Self::Solve { .. } => Style::of_boards(notation),
            Self::Explain => Style { spaced: true, ..Style::of_boards(notation) },
            Self::Missing | Self::Hint(_) => Style::of_text(true),
            Self::Count { .. } | Self::Level => Style::of_text(false),
        }
    }
}

/// Answers one question about batch after batch of puzzles, from any thread.
pub struct Answerer {
    question: Question,
    style: Style,
    threads: Threads,
}

impl Answerer {
    /// So many `threads` may work at once, or one for each core. A long count takes the idle ones.
    pub fn new(question: Question, style: Style, threads: Option<usize>) -> Self {
        Self { question, style, threads: Threads::new(threads) }
    }

    /// The answers to `puzzles`. Before a long count, those so far are given to `hand_in`.
    pub fn answer(&self, puzzles: &[Puzzle], hand_in: &mut dyn FnMut(Page)) -> Page {
        match self.question {
            Question::Solve { first_only } => {
                let found = solve_each(boards(puzzles), if first_only { 1 } else { 2 });
                self.page(puzzles, |answer, index| answer.solution(&found[index]))
            }
            Question::Level => {
                let levels = levels(&Vec::from_iter(boards(puzzles).copied()));
                self.page(puzzles, |answer, index| answer.level(levels[index]))
            }
            Question::Count { limit } => self.counts(puzzles, limit, hand_in),
            Question::Missing => self.page(puzzles, |answer, _| answer.missing()),
            Question::Explain => self.page(puzzles, |answer, _| answer.explanation()),
            Question::Hint(original) => {
                self.page(puzzles, |answer, _| answer.hint(original.as_ref()))
            }
        }
    }

    /// The page on which `write` has answered each of `puzzles`, given its index.
    fn page(&self, puzzles: &[Puzzle], write: impl Fn(&mut Answer, usize)) -> Page {
        let mut page = Page::new(self.style, puzzles.len());
        for (index, puzzle) in puzzles.iter().enumerate() {
            write(&mut Answer::start(&mut page, puzzle), index);
        }
        page
    }

    fn counts(
        &self,
        puzzles: &[Puzzle],
        limit: Option<u64>,
        hand_in: &mut dyn FnMut(Page),
    ) -> Page {
        let _permit = self.threads.enter();
        // One more than the default tells a count that was cut short from one that just reached it.
        let most = limit.unwrap_or(DEFAULT_LIMIT + 1);
        let counts = count_each(boards(puzzles), most.min(LONG_COUNT));
        let mut page = Page::new(self.style, puzzles.len());
        for (puzzle, mut count) in puzzles.iter().zip(counts) {
            if count == LONG_COUNT && count < most {
                if page.answers > 0 {
                    hand_in(std::mem::replace(&mut page, Page::new(self.style, 1)));
                }
                count = count::count(&puzzle.entry.board, most, &self.threads);
            }
            Answer::start(&mut page, puzzle).count(count, limit);
        }
        page
    }
}

fn boards<'a>(puzzles: &'a [Puzzle]) -> impl Iterator<Item = &'a Board> {
    puzzles.iter().map(|puzzle| &puzzle.entry.board)
}

/// One puzzle's part of a page.
struct Answer<'a> {
    page: &'a mut Page,
    puzzle: &'a Puzzle<'a>,
    board: &'a Board,
}

impl<'a> Answer<'a> {
    fn start(page: &'a mut Page, puzzle: &'a Puzzle<'a>) -> Self {
        page.start_answer(puzzle.number, puzzle.position);
        Self { page, puzzle, board: &puzzle.entry.board }
    }

    fn solution(&mut self, found: &Solutions) {
        let Some(solution) = &found.first else { return self.not_unique(NotUnique::None) };
        self.page.solution(solution, self.board);
        if found.count > 1 {
            self.warn(SEVERAL);
            self.name_empty_edge();
        }
    }

    fn count(&mut self, count: u64, limit: Option<u64>) {
        let shown = count.min(limit.unwrap_or(DEFAULT_LIMIT));
        self.page.number(shown);
        if shown < count {
            self.warn(format_args!("hay más de {shown} soluciones; use --limite para contar más"));
        } else if count == 0 {
            self.name_clash();
        }
        if count != 1 {
            self.name_empty_edge();
        }
    }

    fn missing(&mut self) {
        for unit in Unit::all() {
            let digits = self.board.missing(unit).flat_map(|digit| [' ', char::from(b'0' + digit)]);
            self.page.line(format_args!("{unit}:{}", digits.collect::<String>()));
        }
        self.name_clash();
    }

    fn explanation(&mut self) {
        let explanation = match explain(self.board) {
            Ok(explanation) => explanation,
            Err(cause) => return self.not_unique(cause),
        };
        self.page.puzzle(self.board);
        self.page.line("Pasos, con cada casilla como (fila, columna):");
        for (number, step) in (1..).zip(&explanation.steps) {
            self.page.line(format_args!("{number}. {step}"));
        }
        self.page.line(format_args!("Nivel: {}", explanation.level));
        self.page.solution(&explanation.solution, self.board);
    }

    fn hint(&mut self, original: Option<&Original>) {
        let mut board = *self.board;
        if let Some(original) = original {
            let sentences;
            (sentences, board) = original.correct(self.board);
            for sentence in &sentences {
                self.page.line(sentence);
            }
        }
        match hint(&board) {
            Ok(steps) if steps.is_empty() => self.page.line(SOLVED),
            Ok(steps) => steps.iter().for_each(|step| self.page.line(step)),
            Err(cause) => {
                self.not_unique(cause);
                if cause == NotUnique::None {
                    self.warn(
                        "para saber qué cifras están mal, use --original con el sudoku sin empezar",
                    );
                }
            }
        }
    }

    fn level(&mut self, level: Result<Level, NotUnique>) {
        match level {
            Ok(level) => self.page.line(level),
            Err(cause) => self.not_unique(cause),
        }
    }

    fn not_unique(&mut self, cause: NotUnique) {
        self.page.line(cause);
        if cause == NotUnique::None {
            self.page.has_unsolvable = true;
            self.name_clash();
        }
        self.name_empty_edge();
    }

    fn name_empty_edge(&mut self) {
        if self.puzzle.entry.has_empty_edge {
            self.warn(EMPTY_EDGE);
        }
    }

    fn name_clash(&mut self) {
        if let Some(clash) = self.board.clash() {
            self.warn(clash);
        }
    }

    fn warn(&mut self, message: impl Display) {
        let Puzzle { origin, entry, .. } = self.puzzle;
        self.page.warn(origin.label(format_args!("línea {}: {message}", entry.line)));
    }
}
