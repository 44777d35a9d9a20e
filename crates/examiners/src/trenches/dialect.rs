//! Finding out how a program wants its shots typed.
//!
//! Besides shots, a game may read a name, a menu or pauses. If we type one line too few, all the
//! rest arrives late: the game still counts its shells down, and even hits, but not where we aim.
//! So a dialect is accepted only once it is *confirmed*: by hits in several rows and columns, each
//! of which becomes a miss when either of its two numbers is changed. Without replay that cannot be
//! tried, and it is enough that the game keeps in step: nothing is then concluded from our aim.

use std::collections::BTreeSet;

use board_core::trenches::SOLDIERS;
use board_core::{Random, Square};
use runner::Stop;

use super::game::{Game, Opponent, holds, plain, statuses};
use super::talk::{Console, Dialect, Exchange, Talk, answer_to, names_column};

const SEPARATORS: [&str; 3] = ["\n", " ", ","];

/// Three shots that are legal and all but sure to miss, however the game counts its squares.
pub const TRIAL_SHOTS: [Square; 3] = [Square::new(1, 2), Square::new(2, 1), Square::new(2, 2)];

const LONGEST_OPENING: usize = 5;
const MOST_PAUSES: usize = 3;

/// Enough to meet a program that crashes in nine games of ten.
const MOST_TRIALS: usize = 1500;

/// A trial that hangs takes its whole time limit, and one without replay may start a Java machine.
/// So each counts as this many.
const COST_OF_A_HANG: usize = 25;
const COST_OF_A_START: usize = 15;

struct Meeting<'a> {
    program: Talk<'a>,
    trials: usize,
    /// Dialects that kept in step for three turns, and were not confirmed.
    refuted: Vec<Dialect>,
    /// One that never hit, but whose prompts asked for the row and the column where it typed them.
    named: Option<Dialect>,
}

/// The program with its dialect. `None` if none is confirmed, by its hits or by its prompts.
pub fn meet<'a>(console: &'a mut Console<'a>, is_replayed: bool) -> Option<Talk<'a>> {
    let program = Talk { console, dialect: Dialect::default(), is_replayed };
    let mut meeting = Meeting { program, trials: 0, refuted: Vec::new(), named: None };
    // A game may end or crash within three turns, so other seeds get their chance.
    for seed in 0..150 {
        let answers: &[_] = if seed < 3 { &[None, Some("1"), Some("s")] } else { &[None] };
        for &answer in answers {
            if SEPARATORS.iter().any(|separator| meeting.try_all(seed, separator, answer)) {
                return Some(meeting.program);
            }
        }
        if seed >= 2 && meeting.named.is_some() {
            break;
        }
    }
    Some(Talk { dialect: meeting.named?, ..meeting.program })
}

impl Meeting<'_> {
    /// Tries dialects, the shortest first, until one is confirmed. Each has one line more than an
    /// earlier one: `answer`, or else what the program seemed to ask for there.
    fn try_all(
        &mut self,
        seed: u64,
        separator: &'static str,
        answer: Option<&'static str>,
    ) -> bool {
        let next_line = |exchange: &Exchange, line| {
            let prompt = exchange.prompt(line)?;
            Some(answer.or(answer_to(&prompt)).unwrap_or("1"))
        };
        let mut dialect = Dialect { separator, ..Dialect::default() };
        while dialect.opening.len() <= LONGEST_OPENING && self.trials < MOST_TRIALS {
            self.program.dialect = dialect.clone();
            let exchange = self.program.exchange(seed, &TRIAL_SHOTS);
            let cost = if self.program.is_replayed { 1 } else { COST_OF_A_START };
            self.trials +=
                if exchange.played.stop == Stop::Hung { cost * COST_OF_A_HANG } else { cost };
            if self.accepts(&exchange) {
                return true;
            }
            match next_line(&exchange, exchange.start_of(1)) {
                Some(line) if dialect.pauses.len() < MOST_PAUSES => dialect.pauses.push(line),
                _ => {
                    let Some(line) = next_line(&exchange, exchange.start_of(0)) else { break };
                    dialect.opening.push(line);
                    dialect.pauses.clear();
                }
            }
        }
        false
    }

    /// Whether the dialect of this trial is the program's own. It learns the prompts from it.
    fn accepts(&mut self, trial: &Exchange) -> bool {
        let game = self.program.read(&TRIAL_SHOTS, trial);
        // Between a shot's two numbers a program always says the same.
        let halfway = |shot: usize| trial.shots[shot].clone().nth(1).map(|line| trial.words(line));
        if game.final_status().is_none() || halfway(0) != halfway(1) || asks_for_a_letter(trial) {
            return false;
        }
        let [first, usual] = [0, 1].map(|shot| trial.words(trial.start_of(shot)));
        let counts_down = game.statuses.iter().map(|status| status.shells).eq([14, 13, 12]);
        // A wrong count may be our own doing: the opening fired a shot, or one line made two turns.
        let opening_fired = (0..trial.start_of(0)).any(|line| trial.words(line) == first);
        let is_in_step = (first == usual || first.is_empty())
            && !opening_fired
            && statuses(&trial.answer(1)).len() == 1;
        if !(counts_down || is_in_step) || self.refuted.contains(&self.program.dialect) {
            return false;
        }
        self.refuted.push(self.program.dialect.clone());

        let shot = trial.shots[1].clone();
        let names = shot.clone().map(|line| names_column(&trial.words(line)));
        let is_named = matches!(names.collect::<Vec<_>>()[..], [Some(a), Some(b)] if a != b);
        self.program.dialect.prompt = Some(usual);
        self.program.dialect.pause_prompts =
            (shot.end..trial.start_of(2)).map(|line| trial.words(line)).collect();
        if !self.program.is_replayed {
            return true;
        }
        let aim = aim(&mut self.program);
        if aim == Aim::NeverHits && is_named && counts_down && self.named.is_none() {
            self.named = Some(self.program.dialect.clone());
        }
        aim == Aim::Confirmed
    }
}

#[derive(PartialEq, Eq)]
enum Aim {
    Confirmed,
    /// The game falls out of step, or its count of soldiers does not follow our aim.
    Astray,
    NeverHits,
}

/// What blind fire shows of where the shots fall.
fn aim(program: &mut Talk) -> Aim {
    let (mut rows, mut columns, mut strays) = (BTreeSet::new(), BTreeSet::new(), 0);
    let mut squares: Vec<Square> = Square::all(7).collect();
    for seed in 0..200 {
        if strays >= 40 {
            break;
        }
        Random::new(seed).shuffle(&mut squares);
        let game = program.play(seed, &squares[..14]);
        if has_slipped_away(&game) {
            strays += 10;
            continue;
        }
        let mut count = SOLDIERS as i32;
        for (turn, status) in game.statuses.iter().enumerate() {
            let has_fallen = status.soldiers < count;
            if has_fallen && needs_both_numbers(program, &game, turn) {
                rows.insert(squares[turn].row);
                columns.insert(squares[turn].column);
            } else if has_fallen {
                strays += 1;
            }
            count = status.soldiers;
            if rows.len() >= 2 && columns.len() >= 2 {
                return Aim::Confirmed;
            }
        }
    }
    if strays == 0 && rows.is_empty() { Aim::NeverHits } else { Aim::Astray }
}

/// Whether the program played turns that we could not follow, so that we were out of step.
fn has_slipped_away(game: &Game) -> bool {
    let Some(last) = game.statuses.last() else { return false };
    let printed = statuses(&game.transcript);
    let mut first_game = printed.windows(2).take_while(|pair| !pair[1].restarts(pair[0]));
    first_game.any(|pair| pair[1].shells < last.shells)
}

/// Whether the shot of this `turn` spares a soldier with another first number, and also with
/// another second one.
fn needs_both_numbers(program: &mut Talk, game: &Game, turn: usize) -> bool {
    let hit = game.shots[turn];
    let mut misses = |shot: Square| {
        let other = program.play(game.seed, &[&game.shots[..turn], &[shot]].concat());
        other.final_status().is_some_and(|it| it.soldiers > game.statuses[turn].soldiers)
    };
    let (row, column) = (hit.row % 7 + 1, hit.column % 7 + 1);
    misses(Square::new(row, hit.column)) && misses(Square::new(hit.row, column))
}

/// Whether its squares are named as in chess, which the statement does not provide for.
fn asks_for_a_letter(trial: &Exchange) -> bool {
    let asks = |piece: &String| holds(&plain(piece.lines().last().unwrap_or("")), "letra a-h");
    trial.played.pieces[trial.shots[1].clone()].iter().any(asks)
}
