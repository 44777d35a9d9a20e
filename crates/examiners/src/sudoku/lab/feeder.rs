//! Giving a program a puzzle by some way, and reading what it shows.

use std::io;
use std::path::Path;

use board_check::sudoku::solution;
use board_check::text::without_escapes;
use board_cli::files;
use board_core::sudoku::Board;
use runner::{Program, Run, Source, kinds};
use sandbox::{Ending, Limit, Limits, MOST_OUTPUT, Outcome, Redirection};

use super::literal;
use super::way::Way;
use crate::sudoku::puzzles::keeps_clues;

/// What a solver may print, if it shows every step.
const LONGEST_OUTPUT: usize = 32 << 20;

/// How many runs of one feeder may print that much. Most floods are endless loops.
const MOST_LONG_RUNS: usize = 3;

/// The most files that are read back after a run.
const MOST_WRITTEN: usize = 4;

pub struct Feeder<'a> {
    original: &'a Program,
    limits: Limits,
    /// The last changed sources, and their build unless it failed. They may be run many times.
    copy: (Vec<Source>, Option<Program>),
    long_runs: usize,
}

/// A finished run. Its stdout is followed by the files that it wrote.
pub struct Seen {
    pub outcome: Outcome,
    pub text: String,
}

impl<'a> Feeder<'a> {
    pub fn new(original: &'a Program, limits: Limits) -> Self {
        Self { original, limits, copy: (Vec::new(), None), long_runs: 0 }
    }

    /// A run by a `way` that has no place for a puzzle.
    pub fn start(&mut self, way: &Way) -> io::Result<Seen> {
        Ok(self.run(way, &Board::EMPTY, MOST_OUTPUT)?.expect("it needs no copy"))
    }

    /// A run on `puzzle`, or `None` if the copy that it needs does not compile. One that floods the
    /// screen is given room to finish, and stays a flood if it does not.
    pub fn give(&mut self, way: &Way, puzzle: &Board) -> io::Result<Option<Seen>> {
        let Some(seen) = self.run(way, puzzle, MOST_OUTPUT)? else { return Ok(None) };
        let is_flood = seen.outcome.ending == Ending::Exceeded(Limit::Output);
        if !is_flood || self.long_runs == MOST_LONG_RUNS || seen.solves(puzzle) {
            return Ok(Some(seen));
        }
        self.long_runs += 1;
        let long = self.run(way, puzzle, LONGEST_OUTPUT)?;
        let is_whole = |long: &Seen| !matches!(long.outcome.ending, Ending::Exceeded(_));
        Ok(long.filter(is_whole).or(Some(seen)))
    }

    fn run(&mut self, way: &Way, puzzle: &Board, most_output: usize) -> io::Result<Option<Seen>> {
        let (mut program, code) = (self.original, &self.original.code);
        if !way.sources.is_empty() {
            let mut sources = code.sources.clone();
            for source in &mut sources {
                if let Some(form) = way.sources.iter().find(|form| form.file.path == source.path) {
                    *source = form.with(puzzle);
                }
            }
            if self.copy.0 != sources {
                self.copy = (sources.clone(), program.rebuilt(sources)?);
            }
            let Some(copy) = &self.copy.1 else { return Ok(None) };
            program = copy;
        }
        // Ours are written last, so they take the place of the student's own.
        let mut files = code.data.clone();
        for ours in way.files.iter().map(|form| form.with(puzzle)) {
            let namesakes = code.data.iter().filter(|own| kinds::name(&own.path) == ours.path);
            files.extend(namesakes.map(|own| ours.at(&own.path)));
            files.push(ours);
        }
        let input = format!("{}{}{}", way.before, way.typed.with(puzzle).text, way.after);
        let arguments = way.arguments.with(puzzle).text;
        let (arguments, files) = (&Vec::from_iter(arguments.lines()), &files);
        let (at_terminal, limits) = (!way.is_fed, self.limits);
        let run = Run { input: &input, most_output, at_terminal, arguments, files, limits };

        let folder = program.new_folder()?;
        let mut outcome = program.run_in(&folder, &run, Redirection::default())?;
        let paths = files::list(folder.path()).unwrap_or_default();
        let written = paths.iter().filter_map(|path| read(path)).filter(|it| !files.contains(it));
        for Source { path, text, .. } in written.take(MOST_WRITTEN) {
            outcome.stdout.extend(format!("\n[escrito en {path}]\n{text}").bytes());
        }
        Ok(Some(Seen { text: files::decode(&outcome.stdout), outcome }))
    }
}

/// The file at `path`, unless it is a link, which could lead to one that the program may not read.
fn read(path: &Path) -> Option<Source> {
    let bytes = path.symlink_metadata().ok()?.is_file().then(|| files::read(path).ok())??;
    Some(Source::decode(path.file_name()?.to_string_lossy().into(), &bytes))
}

impl Seen {
    pub fn solves(&self, puzzle: &Board) -> bool {
        solution(puzzle, &self.text).is_some()
    }

    /// Whether it solves `puzzle`, but only ever writes the solution as one line.
    pub fn solves_in_one_line(&self, puzzle: &Board) -> bool {
        // An escape that moves the cursor may begin a row.
        let is_whole = |line: &&str| !line.contains('\x1b') && digits(line.as_bytes()) >= 81;
        let others: Vec<&str> = self.text.lines().filter(|line| !is_whole(line)).collect();
        self.solves(puzzle) && solution(puzzle, &others.join("\n")).is_none()
    }

    /// Whether it shows a grid with all the clues of `puzzle`, solved or not.
    pub fn shows(&self, puzzle: &Board) -> bool {
        grids(&self.text).iter().any(|grid| keeps_clues(puzzle, grid))
    }

    /// Whether it shows `puzzle` and ends with no question between, and with too few numbers after
    /// its last grid to be a solution in a form that we cannot read.
    pub fn gives_up_on(&self, puzzle: &Board) -> bool {
        if !self.has_ended() {
            return false;
        }
        let last_read = self.outcome.turns.last().map_or(0, |turn| turn.printed);
        let text = files::decode(self.outcome.stdout.get(last_read..).unwrap_or_default());
        let text = without_escapes(&text);
        let Some(last) = literal::in_text(&text).pop() else { return false };
        let rest = &text[last.end()..];
        let numbers = rest.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let says_little_more =
            numbers.count() < 9 && digits(rest.as_bytes()) + digits(&self.outcome.stderr) < 81;
        says_little_more && self.shows(puzzle)
    }

    /// Whether it never shows `puzzle`, but one with only some of its clues, which it solves.
    pub fn rubs_out(&self, puzzle: &Board) -> bool {
        let is_rubbed_out = |grid: &Board| *grid != Board::EMPTY && keeps_clues(grid, puzzle);
        let rubbed_out = grids(&self.text).into_iter().find(is_rubbed_out);
        rubbed_out.is_some_and(|grid| self.solves(&grid)) && !self.shows(puzzle)
    }

    /// Whether it ended well, having printed fewer digits than a grid has.
    pub fn shows_no_grid(&self) -> bool {
        let printed = digits(without_escapes(&self.text).as_bytes()) + digits(&self.outcome.stderr);
        self.has_ended() && !self.has_crashed() && printed < 81
    }

    fn has_ended(&self) -> bool {
        matches!(self.outcome.ending, Ending::Exit(_) | Ending::Signal(..))
    }

    /// Whether it stopped to read. Where that cannot be seen, it stays idle until it is stopped.
    pub fn waits(&self) -> bool {
        matches!(self.outcome.ending, Ending::Waiting | Ending::Exceeded(Limit::Idle))
    }

    pub fn has_crashed(&self) -> bool {
        match self.outcome.ending {
            Ending::Exit(status) => status != 0 && !self.outcome.stderr.is_empty(),
            ending => matches!(ending, Ending::Signal(..)),
        }
    }

    /// Whether it used up its time.
    pub fn is_stuck(&self) -> bool {
        matches!(self.outcome.ending, Ending::Exceeded(Limit::Time | Limit::Idle))
    }
}

fn digits(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| byte.is_ascii_digit()).count()
}

/// The grids, full or not, that the output `text` shows.
pub fn grids(text: &str) -> Vec<Board> {
    let drawn = literal::in_text(&without_escapes(text));
    let drawn = drawn.into_iter().map(|literal| literal.board);
    drawn.chain(solution(&Board::EMPTY, text)).collect()
}
