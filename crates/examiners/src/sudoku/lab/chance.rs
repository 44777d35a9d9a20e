//! The bonus for chance: given different seeds, a program makes different legal grids of its own.
//!
//! The lab does not say how a generator is started, so the likely ways are tried: as it is, by an
//! option of its menu, by an argument. A grid counts if it has a solution, comes out with one seed
//! alone, and is none of those written in the source. So drawing one of a few stored puzzles, or
//! rubbing out cells of a stored solution, is not enough. That is left to a person.
//!
//! Every program is tried, whatever its source says. Only one that was seen to make no such grids
//! is asked whether it uses a library's generator, as the statement demands: if not, it earns 0.

use std::io;

use board_check::sudoku::{clues, draw};
use board_check::text::excerpt;
use board_core::sudoku::{self, Board};
use runner::{Code, Program, Replay, Stop};
use sandbox::Limits;

use super::feeder::{Feeder, grids};
use super::survey::Survey;
use super::way::Delivery;
use crate::sudoku::puzzles::keeps_clues;
use crate::uses::Uses;
use crate::{Exhibit, Finding};

pub const ASPECT: &str = "azar";

/// They also serve as answers to «¿cuántas pistas?».
const SEEDS: [u64; 6] = [31, 32, 33, 34, 35, 36];

/// How many characters of an output are shown.
const EXCERPT: usize = 2_000;

/// A grid with fewer clues is not taken for a sudoku.
const FEWEST_CLUES: usize = 10;

/// The libraries' generators, and what else may differ from one run to the next.
const GENERATORS: &str = "rand rand_r rand_s srand random srandom drand48 lrand48 arc4random \
    arc4random_uniform getrandom random_device random_shuffle shuffle default_random_engine mt19937 \
    mt19937_64 minstd_rand minstd_rand0 ranlux24 ranlux48 knuth_b secrets urandom default_rng \
    Random SecureRandom SplittableRandom ThreadLocalRandom RandomGenerator RandomState";
const CLOCKS: &str = "time time_ns clock clock_gettime gettimeofday getpid now nanoTime \
    currentTimeMillis GetTickCount QueryPerformanceCounter uuid UUID";

/// What is typed to reach a generator behind a menu. `S` stands for the seed.
#[rustfmt::skip]
const TYPED: [&str; 14] = [
    "", "\n\n", "S\n", "1\nS\n", "2\nS\n", "3\nS\n", "4\nS\n", "1\n1\n", "2\n1\n", "3\n1\n", "4\n1\n",
    "s\nS\n", "g\nS\n", "a\nS\n",
];

const ARGUMENTS: [&str; 6] = ["generar S", "generar", "S", "-g", "--generar", "generate"];

/// No more ways of starting it are tried after so many runs that did not end by themselves.
const MOST_STUCK: usize = 3;

#[derive(Clone, Copy)]
enum Start {
    Typing(&'static str),
    WithArguments(&'static str),
}

/// What a run with one seed showed.
struct Draw {
    text: String,
    /// Its legal grids that are not in the source.
    grids: Vec<Board>,
    stop: Stop,
}

/// Whether `code` has any means to do something else each time.
pub fn may_vary(code: &Code) -> bool {
    let uses = Uses::of(code);
    uses.any_of(GENERATORS) || uses.any_of(CLOCKS)
}

pub fn finding(program: &Program, survey: &Survey, limits: Limits) -> io::Result<Finding> {
    let finding = |score, reason: &str, exhibits| {
        Ok(Finding { aspect: ASPECT.into(), score, reason: reason.into(), exhibits })
    };
    let has_a_generator = survey.uses.any_of(GENERATORS);
    let may_vary = may_vary(&program.code);
    let replay = if may_vary { program.replay(limits)? } else { None };
    let most_stuck = if may_vary { MOST_STUCK } else { 1 };
    let mut dice = Dice { program, survey, limits, replay, has_a_generator, stuck: 0 };
    let alone = dice.draws(Start::Typing(""))?;
    let waits = alone.iter().any(|draw| draw.stop == Stop::Waiting);
    let typed = TYPED[1..].iter().filter(|_| waits).copied().map(Start::Typing);
    let arguments = ARGUMENTS.into_iter().filter(|_| survey.uses.takes_arguments());
    let mut starts = typed.chain(arguments.map(Start::WithArguments));

    let (mut best, mut best_start) = (alone, Start::Typing(""));
    while fresh_grids(&best).len() < SEEDS.len()
        && dice.stuck < most_stuck
        && let Some(start) = starts.next()
    {
        let draws = dice.draws(start)?;
        if fresh_grids(&draws).len() > fresh_grids(&best).len() {
            (best, best_start) = (draws, start);
        }
    }

    let (made, exhibits) = (fresh_grids(&best).len(), vec![exhibit(best_start, &best)]);
    let has_no_other_start = !waits && !survey.has_other_inputs();
    let never_changes =
        best.iter().all(|draw| draw.stop == Stop::Ended && draw.text == best[0].text);
    if made == SEEDS.len() {
        finding(
            Some(1.0),
            &format!("con {made} semillas hizo {made} tableros legales distintos"),
            exhibits,
        )
    } else if !has_a_generator {
        finding(Some(0.0), "no se le vio crear tableros, ni usa rand o random", Vec::new())
    } else if has_no_other_start && never_changes && dice.replay.is_some() {
        let reason = "imprime lo mismo a cualquier hora y con cualquier semilla; ¿falta srand?";
        finding(Some(0.0), reason, exhibits)
    } else {
        let reason = "su código usa números al azar, pero no se le vio hacer un tablero legal nuevo cada vez";
        finding(None, reason, exhibits)
    }
}

/// Runs a program with one seed after another.
struct Dice<'a> {
    program: &'a Program<'a>,
    survey: &'a Survey<'a>,
    limits: Limits,
    /// It sets the clock by the seed, where the language allows. Other runs have real chance.
    replay: Option<Replay>,
    has_a_generator: bool,
    stuck: usize,
}

impl Dice<'_> {
    /// A draw for each seed, up to the first that has nothing new. It takes two to see whether a
    /// generator changes anything.
    fn draws(&mut self, start: Start) -> io::Result<Vec<Draw>> {
        let mut draws = Vec::new();
        for seed in SEEDS {
            let (text, stop) = self.run(start, seed)?;
            self.stuck += usize::from(stop == Stop::Hung);
            let mut grids = grids(&text);
            grids.retain(|grid| is_legal(grid) && !self.is_stored(grid));
            draws.push(Draw { text, grids, stop });
            let may_stop = draws.len() >= 2 || !self.has_a_generator;
            if may_stop && fresh_grids(&draws).len() < draws.len() {
                break;
            }
        }
        Ok(draws)
    }

    fn run(&mut self, start: Start, seed: u64) -> io::Result<(String, Stop)> {
        let mut delivery = Delivery::default();
        // With no generator to seed, grids that follow the number would only be obeying it.
        let number = if self.has_a_generator { seed } else { SEEDS[0] };
        let seeded = |pattern: &str| pattern.replace('S', &number.to_string());
        match start {
            Start::Typing(keys) => delivery.input = seeded(keys),
            Start::WithArguments(words) => {
                delivery.arguments = words.split(' ').map(seeded).collect()
            }
        }
        if delivery.arguments.is_empty()
            && let Some(replay) = &mut self.replay
        {
            let played = replay.play(seed, &delivery.input)?;
            return Ok(played.map_or((String::new(), Stop::Hung), |p| (p.pieces.concat(), p.stop)));
        }
        let seen = Feeder::new(self.program, self.limits).start(&delivery)?;
        let stop = match (seen.is_stuck(), seen.waits()) {
            (true, _) => Stop::Hung,
            (_, true) => Stop::Waiting,
            _ => Stop::Ended,
        };
        Ok((seen.text, stop))
    }

    /// Whether `grid` is one of the source, with more digits or with fewer.
    fn is_stored(&self, grid: &Board) -> bool {
        let mut stored = self.survey.literals.iter().map(|(_, literal)| &literal.board);
        stored.any(|own| clues(own) >= 17 && (keeps_clues(own, grid) || keeps_clues(grid, own)))
    }
}

fn is_legal(grid: &Board) -> bool {
    clues(grid) >= FEWEST_CLUES && grid.clash().is_none() && sudoku::solve(grid, 1).count == 1
}

/// For each of `draws` that has one, a grid that no other has.
fn fresh_grids(draws: &[Draw]) -> Vec<Board> {
    let is_fresh =
        |grid: &&Board| draws.iter().filter(|draw| draw.grids.contains(grid)).count() == 1;
    draws.iter().filter_map(|draw| draw.grids.iter().find(is_fresh).copied()).collect()
}

fn exhibit(start: Start, draws: &[Draw]) -> Exhibit {
    let title = match start {
        Start::Typing(keys) if keys.trim().is_empty() => "Con distintas semillas".into(),
        Start::Typing(keys) => {
            format!("Con distintas semillas S, tecleando «{}»", keys.trim().replace('\n', " "))
        }
        Start::WithArguments(words) => {
            format!("Con distintas semillas S y los argumentos «{words}»")
        }
    };
    let mut exhibit = Exhibit { title, ..Exhibit::default() };
    let grids = fresh_grids(draws);
    for (number, grid) in (1..=2).zip(&grids) {
        exhibit.figures.push((format!("Tablero {number}"), draw(grid, grid, None)));
    }
    if grids.len() < SEEDS.len() {
        for (seed, draw) in SEEDS.iter().zip(draws).rev().take(2).rev() {
            exhibit.text += &format!("Semilla {seed}:\n{}\n", excerpt(&draw.text, EXCERPT));
        }
    }
    exhibit
}
