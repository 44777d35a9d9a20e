//! The bonus for chance: given different seeds, a program makes different legal grids of its own.
//!
//! The lab does not say how a generator is started, so the likely ways are tried: as it is, by an
//! option of its menu, by an argument. A grid counts if it has a solution, comes out with one seed
//! alone, and is none of those in its source or its files. So drawing one of a few stored puzzles, or
//! rubbing out cells of a stored solution, is not enough. That is left to a person.
//!
//! A program is tried whatever its source says. Only one that was seen to make no such grids is
//! asked whether it uses a library's generator, as the statement demands: if not, it earns 0.
//!
//! Under replay, chance comes only from the libraries' [`GENERATORS`] and [`CLOCKS`]. So a program
//! that uses none need not be built for this alone, and to take one for using them costs only time.

use std::io;

use board_check::sudoku::{clues, draw};
use board_check::text::excerpt;
use board_core::sudoku::{self, Board};
use runner::{Code, Played, Program, Replay, Stop};
use sandbox::Limits;

use super::feeder::{Feeder, grids};
use super::survey::Survey;
use super::way::{Form, Way};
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
    currentTimeMillis GetTickCount QueryPerformanceCounter uuid UUID ftime timespec_get times \
    getentropy __rdtsc";

/// What is typed to reach a generator behind a menu. `S` stands for the seed.
#[rustfmt::skip]
const TYPED: [&str; 13] = [
    "\n\n", "S\n", "1\nS\n", "2\nS\n", "3\nS\n", "4\nS\n", "1\n1\n", "2\n1\n", "3\n1\n", "4\n1\n",
    "s\nS\n", "g\nS\n", "a\nS\n",
];

const ARGUMENTS: [&str; 6] = ["generar S", "generar", "S", "-g", "--generar", "generate"];

/// No more ways of starting it are tried after so many runs that did not end by themselves.
const MOST_STUCK: usize = 3;

/// What is typed, and the arguments.
type Start = (&'static str, &'static str);

/// What a run with one seed showed.
struct Draw {
    text: String,
    /// Its legal grids that are not stored.
    grids: Vec<Board>,
    stop: Stop,
}

/// Whether `code` has any means to do something else each time.
pub fn may_vary(code: &Code) -> bool {
    let uses = Uses::of(code);
    uses.any_of(GENERATORS) || uses.any_of(CLOCKS)
}

pub fn finding(program: &Program, survey: &Survey, limits: Limits) -> io::Result<Finding> {
    let (replay, has_a_generator) = (program.replay(limits)?, survey.uses.any_of(GENERATORS));
    let feeder = Feeder::new(program, limits);
    let mut stored =
        Vec::from_iter(survey.sources.iter().flat_map(|it| &it.places).map(|it| it.board));
    stored.extend(program.code.data.iter().flat_map(|file| grids(&file.text)));
    stored.retain(|grid| clues(grid) >= 17);
    let mut dice = Dice { feeder, stored, replay, has_a_generator, stuck: 0 };
    let (mut best, mut best_start) = (dice.draws(("", ""))?, ("", ""));
    let waits = best.iter().any(|draw| draw.stop == Stop::Waiting);
    let typed = TYPED.into_iter().filter(|_| waits).map(|keys| (keys, ""));
    let arguments = ARGUMENTS.into_iter().filter(|_| survey.uses.takes_arguments());
    for start in typed.chain(arguments.map(|words| ("", words))) {
        if fresh_grids(&best).len() == SEEDS.len() || dice.stuck >= MOST_STUCK {
            break;
        }
        let draws = dice.draws(start)?;
        if fresh_grids(&draws).len() > fresh_grids(&best).len() {
            (best, best_start) = (draws, start);
        }
    }

    let mut exhibits = vec![exhibit(best_start, &best)];
    let has_no_other_start = !waits && !survey.has_other_inputs();
    let never_changes = best.iter().all(|it| it.stop == Stop::Ended && it.text == best[0].text);
    let (score, reason) = if fresh_grids(&best).len() == SEEDS.len() {
        (Some(1.0), "con 6 semillas hizo 6 tableros legales distintos")
    } else if !has_a_generator {
        exhibits.clear();
        (Some(0.0), "no se le vio crear tableros, ni usa rand o random")
    } else if has_no_other_start && never_changes && dice.replay.is_some() {
        (Some(0.0), "imprime lo mismo a cualquier hora y con cualquier semilla; ¿falta srand?")
    } else {
        (
            None,
            "su código usa números al azar, pero no se le vio hacer un tablero legal nuevo cada vez",
        )
    };
    Ok(Finding { aspect: ASPECT.into(), score, reason: reason.into(), exhibits })
}

/// Runs a program with one seed after another.
struct Dice<'a> {
    feeder: Feeder<'a>,
    /// The grids that were handed in.
    stored: Vec<Board>,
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
            let Played { pieces, stop } = self.run(start, seed)?;
            let text = pieces.concat();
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

    fn run(&mut self, (keys, words): Start, seed: u64) -> io::Result<Played> {
        // With no generator to seed, grids that follow the number would only be obeying it.
        let number = if self.has_a_generator { seed } else { SEEDS[0] }.to_string();
        let (before, words) = (keys.replace('S', &number), words.replace('S', &number));
        if let Some(replay) = self.replay.as_mut().filter(|_| words.is_empty()) {
            return Ok(replay.play(seed, &before)?.unwrap_or_else(Played::never));
        }
        let way =
            Way { before, arguments: Form::fixed(&words.replace(' ', "\n")), ..Way::default() };
        Ok(self.feeder.start(&way)?.outcome.into())
    }

    /// Whether `grid` was handed in, with more digits or with fewer.
    fn is_stored(&self, grid: &Board) -> bool {
        self.stored.iter().any(|own| keeps_clues(own, grid) || keeps_clues(grid, own))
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

fn exhibit((keys, words): Start, draws: &[Draw]) -> Exhibit {
    let title = match (keys.trim().replace('\n', " "), words) {
        (keys, "") if keys.is_empty() => "Con distintas semillas".into(),
        (keys, "") => format!("Con distintas semillas S, tecleando «{keys}»"),
        _ => format!("Con distintas semillas S y los argumentos «{words}»"),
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
