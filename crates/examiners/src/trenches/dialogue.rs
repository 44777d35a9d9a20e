//! Talking to a student's program under replay: how it wants its shots, and what it answers.
//!
//! Replay tells what was printed after each line of input. So a way of typing is known to be the
//! program's own when each shot, and nothing less, is answered by a status.

use std::ops::Range;

use board_check::text::without_escapes;
use board_core::trenches::SHELLS;
use board_core::{Random, Square};
use runner::{Played, Stop};

use super::game::{Game, Opponent, Status, holds, plain, statuses};

/// Runs the program with a seed and an input, as `Replay::play` does.
pub type Console<'a> = dyn FnMut(u64, &str) -> Played + 'a;

/// One way to type a game.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// The answers to what comes before the first shot. `1` does for a name, a menu or a pause.
    pub opening: &'static [&'static str],
    /// What stands between a shot's two numbers.
    pub separator: &'static str,
    /// The answer to a pause, a menu or a «¿seguir?» after every turn.
    pub between_turns: Option<&'static str>,
}

const OPENINGS: [&[&str]; 7] =
    [&[], &["1"], &["1", "1"], &["1", "1", "1"], &["s"], &["1", "s"], &["Ana"]];

impl Dialect {
    /// All of them, the plainest first.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for between_turns in [None, Some("1"), Some("s")] {
            for opening in OPENINGS {
                for separator in ["\n", " ", ","] {
                    all.push(Self { opening, separator, between_turns });
                }
            }
        }
        all
    }

    /// The lines that type `shots`, with an empty one after each whose index is in `pauses`; and
    /// for each shot, the indices of its own lines.
    pub fn lines(&self, shots: &[Square], pauses: &[usize]) -> (Vec<String>, Vec<Range<usize>>) {
        let mut lines: Vec<String> = self.opening.iter().map(|&line| line.into()).collect();
        let mut ranges = Vec::new();
        for (index, shot) in shots.iter().enumerate() {
            let first = lines.len();
            let text = format!("{}{}{}", shot.row, self.separator, shot.column);
            lines.extend(text.lines().map(String::from));
            ranges.push(first..lines.len());
            lines.extend(pauses.contains(&index).then(String::new));
            lines.extend(self.between_turns.map(String::from));
        }
        (lines, ranges)
    }
}

/// Three shots that are legal and all but sure to miss, however the game counts its squares.
pub const TRIAL_SHOTS: [Square; 3] = [Square::new(1, 2), Square::new(2, 1), Square::new(2, 2)];

/// Lines as a program reads them.
pub fn typed(lines: &[String]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

pub struct Replayed<'a> {
    console: &'a mut Console<'a>,
    pub dialect: Dialect,
    /// The words in which it asks for a shot. `None` while dialects are being tried.
    prompt: Option<String>,
}

/// The lines typed in one run, and what came back.
struct Exchange {
    lines: Vec<String>,
    /// For each shot, the indices of its lines.
    shots: Vec<Range<usize>>,
    played: Played,
}

impl<'a> Replayed<'a> {
    /// Finds the program's dialect. `None` if it understands none, or prints no status.
    pub fn meet(console: &'a mut Console<'a>) -> Option<Self> {
        let dialects = Dialect::all();
        let mut program = Self { console, dialect: dialects[0], prompt: None };
        let mut without_hits = None;
        for dialect in dialects {
            (program.dialect, program.prompt) = (dialect, None);
            let Some((exchange, game)) = program.three_turns() else { continue };
            let prompts = [0, 1].map(|shot| exchange.prompt_of(shot));
            let counts_down = game.statuses.iter().map(|status| status.shells).eq([14, 13, 12]);
            // A wrong count may be our own doing: a menu ate a shot, or one line made two turns.
            let asks_alike = prompts[0] == prompts[1] || prompts[0].is_empty();
            let is_in_step = asks_alike && statuses(&exchange.answer_to(1)).len() == 1;
            if !(counts_down || is_in_step) || exchange.asks_for_a_letter() {
                continue;
            }
            let [_, usual] = prompts;
            program.prompt = Some(usual);
            // A game may spend a shell on what it cannot read. A hit shows that it could.
            if program.is_ever_hit() {
                return Some(program);
            }
            if counts_down && without_hits.is_none() {
                without_hits = Some((dialect, program.prompt.take()));
            }
        }
        without_hits.map(|(dialect, prompt)| Self { dialect, prompt, ..program })
    }

    /// A game that answers all the trial shots. One may end sooner by bad luck.
    fn three_turns(&mut self) -> Option<(Exchange, Game)> {
        let (mut seed, mut tries) = (0, 8);
        while seed < tries {
            let exchange = self.exchange(seed, &TRIAL_SHOTS, &[]);
            let game = self.read(&TRIAL_SHOTS, &exchange);
            if game.final_status().is_some() {
                return Some((exchange, game));
            }
            if !game.statuses.is_empty() {
                tries = 40;
            } else if tries == 8 && matches!(exchange.played.stop, Stop::Waiting | Stop::Hung) {
                break;
            }
            // A game that hangs takes its whole time limit.
            seed += if exchange.played.stop == Stop::Hung { 10 } else { 1 };
        }
        None
    }

    fn is_ever_hit(&mut self) -> bool {
        let mut squares: Vec<Square> = Square::all(7).collect();
        for seed in 0..40 {
            Random::new(seed).shuffle(&mut squares);
            if self.play(seed, &squares[..14]).has_a_hit() {
                return true;
            }
        }
        false
    }

    /// One run, with an empty line typed after each shot whose index is in `pauses`.
    fn exchange(&mut self, seed: u64, shots: &[Square], pauses: &[usize]) -> Exchange {
        let (lines, ranges) = self.dialect.lines(shots, pauses);
        let played = (self.console)(seed, &typed(&lines));
        Exchange { lines, shots: ranges, played }
    }

    /// The first shot after which the game waits for Enter, as some do only after a hit.
    fn unexpected_pause(&self, exchange: &Exchange, known: &[usize]) -> Option<usize> {
        (0..exchange.shots.len()).find(|shot| {
            let prompt = exchange.prompt_of(shot + 1);
            let is_pause = holds(&prompt, "presion puls oprim press tecla continuar");
            is_pause && Some(prompt) != self.prompt && !known.contains(shot)
        })
    }

    fn read(&self, shots: &[Square], exchange: &Exchange) -> Game {
        let Played { pieces, stop } = &exchange.played;
        let transcript = exchange.transcript();
        let mut game = Game { shots: shots.into(), transcript, ..Game::default() };
        for (index, lines) in exchange.shots.iter().enumerate() {
            game.read_on |= pieces.len() > lines.start + 1;
            let Some(halfway) = pieces.get(lines.start + 1..=lines.end) else { break };
            if halfway[..halfway.len() - 1].iter().any(|piece| !statuses(piece).is_empty()) {
                break;
            }
            let is_asked = index == 0
                || self.prompt.as_ref().is_none_or(|usual| *usual == exchange.prompt_of(index));
            let previous = game.statuses.last().copied();
            match status_after(previous, &exchange.answer_to(index)) {
                Some(next) if previous.is_some_and(|last| next.restarts(last)) => break,
                // A summary after «pulse Enter» repeats the last status, and is no turn.
                Some(next) if !is_asked && previous.is_some_and(|it| it.shells == next.shells) => {
                    break;
                }
                Some(_) if game.unanswered > 0 => break,
                Some(next) => {
                    game.statuses.push(next);
                    game.read_on = false;
                }
                None if is_asked => game.unanswered += 1,
                None => break,
            }
            if pieces.len() == lines.end + 1 && matches!(stop, Stop::Crashed | Stop::Hung) {
                game.failure = Some(*stop);
            }
        }
        game
    }
}

impl Opponent for Replayed<'_> {
    fn play(&mut self, seed: u64, shots: &[Square]) -> Game {
        let mut pauses = Vec::new();
        loop {
            let exchange = self.exchange(seed, shots, &pauses);
            match self.unexpected_pause(&exchange, &pauses) {
                Some(shot) => pauses.push(shot),
                None => return self.read(shots, &exchange),
            }
        }
    }

    fn asks_column_first(&self) -> Option<bool> {
        let prompt = self.prompt.as_deref()?;
        let (row, column) = (holds(prompt, "fila renglon row"), holds(prompt, "colum"));
        (row != column && self.dialect.separator == "\n").then_some(column)
    }
}

/// The status in the `answer` to a shot. It may be printed both before and after the step.
fn status_after(previous: Option<Status>, answer: &str) -> Option<Status> {
    let all = statuses(answer);
    let old_shells = previous.map_or(SHELLS as i32, |status| status.shells);
    let spent = all.iter().find(|status| status.shells < old_shells);
    let shells = spent.or(all.first())?.shells;
    all.into_iter().rfind(|status| status.shells == shells)
}

impl Exchange {
    /// The index of the first line of `shot`, which may be one past the last shot.
    fn start_of(&self, shot: usize) -> usize {
        self.shots.get(shot).map_or(self.lines.len(), |lines| lines.start)
    }

    /// The letters of the last line with any that was printed before `shot` was read.
    fn prompt_of(&self, shot: usize) -> String {
        let piece = self.played.pieces.get(self.start_of(shot)).map_or("", String::as_str);
        let letters = |line| plain(line).chars().filter(|c| c.is_alphabetic()).collect::<String>();
        piece.lines().rev().map(letters).find(|line| !line.is_empty()).unwrap_or_default()
    }

    /// All that was printed between `shot` and the next.
    fn answer_to(&self, shot: usize) -> String {
        let pieces = self.played.pieces.iter().take(self.start_of(shot + 1) + 1);
        pieces.skip(self.shots[shot].end).map(String::as_str).collect()
    }

    /// Whether its squares are named as in chess, which the statement does not provide for.
    fn asks_for_a_letter(&self) -> bool {
        let asks = |piece: &String| holds(&plain(piece.lines().last().unwrap_or("")), "letra a-h");
        self.played.pieces[self.shots[1].clone()].iter().any(asks)
    }

    /// The run as it would look at a terminal.
    fn transcript(&self) -> String {
        let mut text = self.played.pieces[0].clone();
        for (line, piece) in self.lines.iter().zip(&self.played.pieces[1..]) {
            text.extend([line, "\n", piece]);
        }
        without_escapes(&text)
    }
}
