//! Finding the ways in which a puzzle gets into a program, by trying them.
//!
//! Each is tried with the *probe*: a puzzle so easy that even a faulty solver finishes it. Nobody
//! prints its solution by chance, so a way by which it comes out is a way that the program reads.

use std::collections::VecDeque;
use std::io;

use board_core::sudoku::Board;
use sandbox::Ending;

use super::feeder::{Feeder, Seen};
use super::way::Way;

/// It has one blank in each row, column and section, and lacks each digit once.
const PROBE: &str =
    "135067942746329508280514637312906784058732169697148053861290475523471890904685321";

/// What is typed before and after the puzzle, and whether the input then ends.
type Keys = (&'static str, &'static str, bool);

const NO_KEYS: Keys = ("", "", false);

/// For a program that stops to read: the end, a pause, the grid's size, or a menu's options.
const KEYS: [Keys; 10] = [
    ("", "", true),
    ("", "\n\n\n", false),
    ("\n", "", false),
    ("1\n", "", false),
    ("2\n", "", false),
    ("3\n", "", false),
    ("9\n", "", false),
    ("9\n9\n", "", false),
    ("", "1\n", false),
    ("", "s\n", false),
];

/// The search ends after so many runs, or so many that use up their time.
const MOST_RUNS: usize = 200;
const MOST_STUCK: usize = 5;

pub fn probe() -> Board {
    PROBE.parse().expect("it is a puzzle")
}

pub struct Finder<'a> {
    feeder: Feeder<'a>,
    /// The likeliest first.
    untried: VecDeque<(Way, Keys)>,
    /// Whether the program stops to read when it is given nothing.
    waits: bool,
    /// Whether the keys that it needs are known, so that no others need be tried.
    knows_its_keys: bool,
    runs: usize,
    stuck: usize,
    pub failures: Failures,
}

/// What the tries that failed have shown.
#[derive(Default)]
pub struct Failures {
    /// The one that came closest: the first that showed the probe, or else the first of all.
    pub closest: Option<(Way, Seen)>,
    pub has_shown_the_probe: bool,
    /// The first way by which it showed the probe and gave up, with no question left unanswered.
    pub giving_up: Option<Way>,
    /// The first by which it died of a signal.
    pub crashing: Option<Way>,
    /// Whether some try showed what may be a grid, or did not end well.
    pub may_show_a_grid: bool,
}

impl<'a> Finder<'a> {
    pub fn new(feeder: Feeder<'a>, ways: Vec<Way>, waits: bool) -> Self {
        let untried = ways.into_iter().map(|way| (way, NO_KEYS)).collect();
        let failures = Failures::default();
        Self { feeder, untried, waits, knows_its_keys: false, runs: 0, stuck: 0, failures }
    }

    /// The next way by which the program solves the probe.
    pub fn next(&mut self) -> io::Result<Option<Way>> {
        let (probe, failures) = (probe(), &mut self.failures);
        while self.runs < MOST_RUNS
            && self.stuck < MOST_STUCK
            && let Some((way, keys)) = self.untried.pop_front()
        {
            self.runs += 1;
            let way = with_keys(way, keys);
            let Some(seen) = self.feeder.give(&way, &probe)? else { continue };
            if seen.solves(&probe) {
                self.untried.retain(|(_, other)| *other == keys);
                self.knows_its_keys = true;
                let is_just_typed = keys == NO_KEYS && !way.typed.places.is_empty();
                let is_judge_style = is_just_typed && seen.outcome.ending == Ending::Exit(0);
                return Ok(Some(Way { is_judge_style, ..way }));
            }
            self.stuck += usize::from(seen.is_stuck());
            failures.may_show_a_grid |= !seen.shows_no_grid();
            // Any key after the puzzle may have been taken for «no», or for the option that quits.
            let chose_nothing = matches!(keys, ("" | "\n", "", false));
            if failures.giving_up.is_none() && chose_nothing && seen.gives_up_on(&probe) {
                failures.giving_up = Some(way.clone());
                // One that takes the puzzle and ends with no key pressed has no menu to get through.
                self.knows_its_keys |= keys == NO_KEYS;
            }
            if keys == NO_KEYS && !self.knows_its_keys && (self.waits || seen.waits()) {
                self.untried.extend(KEYS.map(|keys| (way.clone(), keys)));
            }
            if matches!(seen.outcome.ending, Ending::Signal(..)) {
                failures.crashing.get_or_insert(way.clone());
            }
            let is_closer = !failures.has_shown_the_probe && seen.shows(&probe);
            failures.has_shown_the_probe |= is_closer;
            if failures.closest.is_none() || is_closer {
                failures.closest = Some((way, seen));
            }
        }
        Ok(None)
    }
}

fn with_keys(mut way: Way, (before, after, is_fed): Keys) -> Way {
    for (when, keys) in [("antes", before), ("después", after)] {
        match keys.trim() {
            _ if keys.is_empty() => {}
            "" => way.told += &format!(", tecleando {when} Intro"),
            choice => {
                way.told += &format!(", tecleando {when} «{}»", choice.replace('\n', " "));
                way.is_usual = false;
            }
        }
    }
    Way { before: before.into(), after: after.into(), is_fed, ..way }
}

#[test]
fn the_probe_is_as_easy_as_can_be() {
    use board_core::sudoku::{Unit, solve};

    assert_eq!(solve(&probe(), 2).count, 1);
    assert!(Unit::all().all(|unit| probe().missing(unit).count() == 1));
}
