//! Playing a game with a student's program, a line at a time.
//!
//! Replay, or a terminal, tells what was printed before each line was read. So a shot counts only if it was
//! answered by a status as soon as it was whole, and a failure only if it followed a line that the
//! program asked for in its usual words.

use std::ops::Range;

use board_check::text::without_escapes;
use board_core::Square;
use board_core::trenches::SHELLS;
use runner::{Played, Stop};

use super::game::{Game, Opponent, Status, holds, plain, statuses};

/// Runs the program with a seed and an input, as `Replay::play` does.
pub type Console<'a> = dyn FnMut(u64, &str) -> Played + 'a;

/// One way to type a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    /// The answers to what comes before the first shot.
    pub opening: Vec<&'static str>,
    /// What stands between a shot's two numbers.
    pub separator: &'static str,
    /// The answers to the pauses, the menu or the «¿seguir?» that follow a miss.
    pub pauses: Vec<&'static str>,
    /// The words in which it asks for those, and for a shot, once they are known.
    pub pause_prompts: Vec<String>,
    pub prompt: Option<String>,
}

impl Dialect {
    /// The lines that type `shots`, each followed by its `pauses`; and the indices of each shot's.
    fn lines(&self, shots: &[Square], pauses: &[Vec<&str>]) -> (Vec<String>, Vec<Range<usize>>) {
        let mut lines: Vec<String> = self.opening.iter().map(|&line| line.into()).collect();
        let mut ranges = Vec::new();
        for (shot, pauses) in shots.iter().zip(pauses) {
            let first = lines.len();
            let text = format!("{}{}{}", shot.row, self.separator, shot.column);
            lines.extend(text.lines().map(String::from));
            ranges.push(first..lines.len());
            lines.extend(pauses.iter().map(|&line| line.into()));
        }
        (lines, ranges)
    }

    /// The input that types `shots`, with the usual pauses.
    pub fn input(&self, shots: &[Square]) -> String {
        typed(&self.lines(shots, &vec![self.pauses.clone(); shots.len()]).0)
    }

    /// Whether `words` ask for a shot. A message that lacks its line end may come before them.
    fn asks_for_a_shot(&self, words: &str) -> bool {
        let is_usual =
            |usual: &String| words == usual || (!usual.is_empty() && words.ends_with(usual));
        self.prompt.as_ref().is_none_or(is_usual)
    }
}

/// What a person would type at `prompt`, if it is a pause, a name or a question of yes or no.
pub fn answer_to(prompt: &str) -> Option<&'static str> {
    let (joined, means_to_quit) = (prompt.replace(' ', ""), holds(prompt, "salir rendir abandon"));
    for (options, yes, no) in [("s/n", "s", "n"), ("si/no", "si", "no"), ("y/n", "y", "n")] {
        if joined.contains(options) {
            return Some(if means_to_quit { no } else { yes });
        }
    }
    if holds(prompt, "nombre llamas name") {
        Some("Ana")
    } else if holds(prompt, PAUSE) {
        Some(if prompt.contains('1') { "1" } else { "" })
    } else {
        None
    }
}

const PAUSE: &str = "presion puls oprim press tecla continuar seguir";

/// Whether `words` ask for the column, if they name either it or the row.
pub fn names_column(words: &str) -> Option<bool> {
    let (row, column) = (holds(words, "fila renglon row"), holds(words, "colum"));
    (row != column).then_some(column)
}

/// A student's program, and how to talk to it.
pub struct Talk<'a> {
    pub console: &'a mut Console<'a>,
    pub dialect: Dialect,
    /// Whether a seed repeats a game.
    pub is_replayed: bool,
}

impl Talk<'_> {
    /// One run. Some games pause only after a hit, or only after a miss, so a replay is repeated until
    /// each shot is followed by just the lines that were asked for.
    pub fn exchange(&mut self, seed: u64, shots: &[Square]) -> Exchange {
        let mut pauses = vec![self.dialect.pauses.clone(); shots.len()];
        let mut amendments_left = if self.is_replayed { 2 * shots.len() } else { 0 };
        loop {
            let (lines, shots) = self.dialect.lines(shots, &pauses);
            let played = (self.console)(seed, &typed(&lines));
            let exchange = Exchange { seed, lines, shots, played };
            if amendments_left == 0 || !self.amend(&exchange, &mut pauses) {
                return exchange;
            }
            amendments_left -= 1;
        }
    }

    /// Mends the first of `pauses` that does not fit what the program asked, if any.
    fn amend(&self, exchange: &Exchange, pauses: &mut [Vec<&str>]) -> bool {
        let Dialect { prompt: Some(usual), pause_prompts, .. } = &self.dialect else {
            return false;
        };
        let tells_them_apart = !pause_prompts.iter().any(|it| self.dialect.asks_for_a_shot(it));
        for (shot, pauses) in exchange.shots.iter().zip(pauses) {
            for index in 0..=pauses.len() {
                let Some(prompt) = exchange.prompt(shot.end + index) else { return false };
                let wants_a_shot = self.dialect.asks_for_a_shot(&letters(&prompt));
                if index < pauses.len() && wants_a_shot && tells_them_apart {
                    pauses.truncate(index);
                    return true;
                }
                if index < pauses.len() || wants_a_shot {
                    continue;
                }
                // `cin >> key` takes no empty line for a key, and reads on in silence.
                let wants_a_key = prompt.is_empty() && pauses.last() == Some(&"");
                if wants_a_key && names_column(usual).is_some() {
                    pauses.push("1");
                    return true;
                }
                if holds(&prompt, PAUSE) {
                    pauses.extend(answer_to(&prompt));
                    return true;
                }
            }
        }
        false
    }

    pub fn read(&self, shots: &[Square], exchange: &Exchange) -> Game {
        let Played { pieces, stop } = &exchange.played;
        let mut game = Game {
            seed: exchange.seed,
            shots: shots.into(),
            input: typed(&exchange.lines),
            transcript: exchange.transcript(),
            ..Game::default()
        };
        // How many lines are known to be what the program asked for.
        let mut fitting = exchange.start_of(0);
        for (index, lines) in exchange.shots.iter().enumerate() {
            game.read_on |= pieces.len() > lines.start + 1;
            let Some(halfway) = pieces.get(lines.start + 1..=lines.end) else { break };
            if halfway[..halfway.len() - 1].iter().any(|piece| !statuses(piece).is_empty()) {
                break;
            }
            let is_asked = index == 0 || self.dialect.asks_for_a_shot(&exchange.words(lines.start));
            let previous = game.statuses.last().copied();
            match status_after(previous, &exchange.answer(index)) {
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
            fitting = lines.end;
            while fitting < exchange.start_of(index + 1)
                && self.dialect.pause_prompts.contains(&exchange.words(fitting))
            {
                fitting += 1;
            }
        }
        // A pause that was not foreseen took our next line, and its status is the last to be read.
        if game.unanswered > 0
            && let Some(pause) = exchange.shots.get(game.statuses.len()).map(|shot| shot.end)
            && exchange.prompt(pause).is_some_and(|prompt| holds(&prompt, PAUSE))
            && let Some(answer) = pieces.get(pause + 1).filter(|_| !self.is_replayed)
            && let Some(status) = status_after(game.statuses.last().copied(), answer)
        {
            game.statuses.push(status);
            game.unanswered = 0;
        }
        if matches!(stop, Stop::Crashed | Stop::Hung) && pieces.len() <= fitting + 1 {
            game.failure = Some(*stop);
        }
        game
    }
}

impl Opponent for Talk<'_> {
    fn play(&mut self, seed: u64, shots: &[Square]) -> Game {
        let exchange = self.exchange(seed, shots);
        self.read(shots, &exchange)
    }

    fn asks_column_first(&self) -> Option<bool> {
        names_column(self.dialect.prompt.as_deref()?).filter(|_| self.dialect.separator == "\n")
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

/// The lines typed in one run, and what came back.
pub struct Exchange {
    seed: u64,
    lines: Vec<String>,
    /// For each shot, the indices of its lines.
    pub shots: Vec<Range<usize>>,
    pub played: Played,
}

impl Exchange {
    /// The index of the first line of `shot`, which may be one past the last shot.
    pub fn start_of(&self, shot: usize) -> usize {
        self.shots.get(shot).map_or(self.lines.len(), |lines| lines.start)
    }

    /// The last line with letters that was printed before `line`, if the program asked for that.
    pub fn prompt(&self, line: usize) -> Option<String> {
        let Played { pieces, stop } = &self.played;
        let asked = pieces.len() - usize::from(*stop != Stop::Waiting);
        let mut lines = pieces[..asked].get(line)?.lines().rev().map(plain);
        Some(lines.find(|line| line.contains(char::is_alphabetic)).unwrap_or_default())
    }

    /// The letters of that prompt, which are the same in every turn.
    pub fn words(&self, line: usize) -> String {
        letters(&self.prompt(line).unwrap_or_default())
    }

    /// All that was printed between `shot` and the next.
    pub fn answer(&self, shot: usize) -> String {
        let pieces = self.played.pieces.iter().take(self.start_of(shot + 1) + 1);
        pieces.skip(self.shots[shot].end).map(String::as_str).collect()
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

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).collect()
}

/// Lines as a program reads them.
fn typed(lines: &[String]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}
