//! The commands that read puzzles, and what each says about one.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use board_cli::Failure;
use board_cli::sudoku::{EMPTY_EDGE, Original, SEVERAL, SOLVED};
use board_core::sudoku::{
    Board, Level, NotUnique, Solutions, Unit, explain, hint, levels, solve_all,
};

use crate::count::{self, Threads};
use crate::input::{Input, Origin, Puzzle};
use crate::options::{Options, Question};
use crate::page::{Page, Style};
use crate::pipeline::{self, Pace};
use crate::printer::Printer;
use crate::progress::Progress;

const DEFAULT_LIMIT: u64 = 1_000_000;
/// A count that reaches this starts again by itself, where other threads can help.
const LONG_COUNT: u64 = 2000;
const PROMPT: &str = "escriba 9 filas de 9 cifras, con 0 o . en los huecos; Ctrl-D termina";

pub fn run(question: Question, files: &[PathBuf], options: &Options) -> Result<ExitCode, Failure> {
    let origins = Origin::all(files);
    let progress = if origins.iter().any(Origin::is_keyboard) {
        let end_key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        board_cli::warn(crate::PROGRAM, PROMPT.replace("Ctrl-D", end_key));
        None
    } else {
        Progress::new(Origin::total_size(&origins))
    };
    if let Some(progress) = progress.as_ref().filter(|_| may_be_slow(question))
        && options.threads != Some(1)
    {
        progress.keep_ticking();
    }

    let style = match question {
        Question::Solve { .. } => Style::of_boards(options.notation),
        Question::Explain => Style { spaced: true, ..Style::of_boards(options.notation) },
        Question::Missing | Question::Hint(_) => Style::of_text(true),
        Question::Count { .. } | Question::Level => Style::of_text(false),
    };
    let (mut input, mut printer, mut unsolvable) =
        (Input::new(&origins), Printer::new(progress), false);
    let threads = Threads::new(options.threads);
    let work = |puzzles: &[Puzzle], hand_in: &mut dyn FnMut((Page, u64))| {
        let page = match question {
            Question::Count { limit } => count_all(puzzles, limit, style, &threads, hand_in),
            _ => answer_all(question, puzzles, style),
        };
        (page, puzzles.last().map_or(0, |last| last.position))
    };
    let sharing = (options.threads, pace(question));
    pipeline::run_in_parts(&mut input, sharing, work, |(page, position)| {
        unsolvable |= page.has_unsolvable;
        printer.print(&page, position).map(ControlFlow::Continue)
    });
    input.failure.map_or(Ok(ExitCode::from(u8::from(unsolvable))), Err)
}

/// Whether one puzzle alone may take a noticeable time.
fn may_be_slow(question: Question) -> bool {
    matches!(question, Question::Count { limit } if limit.is_none_or(|limit| limit > 1000))
}

fn pace(question: Question) -> Pace {
    match question {
        _ if may_be_slow(question) => Pace { least: 1, first: 8, most: 1024 },
        Question::Solve { .. } | Question::Count { .. } => {
            Pace { least: 16, first: 1024, most: 1024 }
        }
        Question::Missing => Pace { least: 16, first: 256, most: 256 },
        Question::Level => Pace { least: 16, first: 512, most: 512 },
        Question::Explain | Question::Hint(_) => Pace { least: 4, first: 32, most: 32 },
    }
}

fn boards(puzzles: &[Puzzle]) -> Vec<Board> {
    puzzles.iter().map(|puzzle| puzzle.entry.board).collect()
}

fn answer_all(question: Question, puzzles: &[Puzzle], style: Style) -> Page {
    // These two are much quicker for a whole batch than puzzle by puzzle.
    let (mut searched, mut rated) = (Vec::new(), Vec::new());
    match question {
        Question::Solve { first_only } => {
            searched = solve_all(&boards(puzzles), if first_only { 1 } else { 2 });
        }
        Question::Level => rated = levels(&boards(puzzles)),
        _ => {}
    }
    let mut page = Page::new(style, puzzles.len());
    for (index, puzzle) in puzzles.iter().enumerate() {
        let mut answer = Answer::start(&mut page, puzzle);
        match question {
            Question::Solve { .. } => answer.solution(&searched[index]),
            Question::Count { .. } => unreachable!("counts are answered by `count_all`"),
            Question::Missing => answer.missing(),
            Question::Explain => answer.explanation(),
            Question::Hint(original) => answer.hint(original.as_ref()),
            Question::Level => answer.level(rated[index]),
        }
    }
    page
}

/// The counts of `puzzles`. Before each long one, the page so far is handed in.
fn count_all(
    puzzles: &[Puzzle],
    limit: Option<u64>,
    style: Style,
    threads: &Threads,
    hand_in: &mut dyn FnMut((Page, u64)),
) -> Page {
    let _permit = threads.enter();
    // One more than the default tells a count that was cut short from one that just reached it.
    let most = limit.unwrap_or(DEFAULT_LIMIT + 1);
    let mut page = Page::new(style, puzzles.len());
    for (puzzle, found) in puzzles.iter().zip(solve_all(&boards(puzzles), most.min(LONG_COUNT))) {
        let mut count = found.count;
        if count == LONG_COUNT && count < most {
            if page.answers > 0 {
                hand_in((std::mem::replace(&mut page, Page::new(style, 1)), puzzle.position));
            }
            count = count::count(&puzzle.entry.board, most, threads);
        }
        Answer::start(&mut page, puzzle).count(count, limit);
    }
    page
}

/// One puzzle's part of a page.
struct Answer<'a> {
    page: &'a mut Page,
    puzzle: &'a Puzzle<'a>,
    board: &'a Board,
}

impl<'a> Answer<'a> {
    fn start(page: &'a mut Page, puzzle: &'a Puzzle<'a>) -> Self {
        page.start_answer(puzzle.number);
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
