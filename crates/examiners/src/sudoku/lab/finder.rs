//! Finding the ways in which a puzzle gets into a program, by trying them.
//!
//! Each is tried with the *probe*: a puzzle so easy that even a faulty solver finishes it. Nobody
//! prints its solution by chance, so a way by which it comes out is a way that the program reads.

use std::collections::VecDeque;
use std::io;

use board_core::sudoku::Board;
use runner::Code;
use sandbox::Ending;

use super::feeder::{Feeder, Seen};
use super::way::{Keys, Route, Way};

/// It has one blank in each row, column and section, and lacks each digit once.
const PROBE: &str =
    "135067942746329508280514637312906784058732169697148053861290475523471890904685321";

/// What is typed at a program that stops to read: a pause, the grid's size, or a menu's options.
const KEYS: [Keys; 10] = [
    Keys::End,
    Keys::After("\n\n\n"),
    Keys::Before("\n"),
    Keys::Before("1\n"),
    Keys::Before("2\n"),
    Keys::Before("3\n"),
    Keys::Before("9\n"),
    Keys::Before("9\n9\n"),
    Keys::After("1\n"),
    Keys::After("s\n"),
];

/// The search ends after so many runs, or so many that use up their time.
const MOST_RUNS: usize = 200;
const MOST_STUCK: usize = 5;

pub fn probe() -> Board {
    PROBE.parse().expect("it is a puzzle")
}

pub struct Finder<'a> {
    feeder: Feeder<'a>,
    code: &'a Code,
    routes: Vec<Route>,
    /// The index of a route and the keys of each way that is still to be tried, the likeliest first.
    untried: VecDeque<(usize, Keys)>,
    /// Whether the program stops to read when it is given nothing.
    waits: bool,
    has_found: bool,
    runs: usize,
    stuck: usize,
    /// The failed try that came closest: the first that showed the probe, or else the first of all.
    pub closest: Option<(Way, Seen)>,
    pub has_shown_the_probe: bool,
    /// The first way by which it showed the probe and gave up, with no question left unanswered.
    pub failing: Option<Way>,
    /// Whether some try showed what may be a grid, or did not end well.
    pub may_show_a_grid: bool,
}

impl<'a> Finder<'a> {
    pub fn new(feeder: Feeder<'a>, code: &'a Code, routes: Vec<Route>, waits: bool) -> Self {
        Self {
            untried: (0..routes.len()).map(|route| (route, Keys::None)).collect(),
            feeder,
            code,
            routes,
            waits,
            has_found: false,
            runs: 0,
            stuck: 0,
            closest: None,
            has_shown_the_probe: false,
            failing: None,
            may_show_a_grid: false,
        }
    }

    /// The next way by which the program solves the probe.
    pub fn next(&mut self) -> io::Result<Option<Way>> {
        let probe = probe();
        while self.runs < MOST_RUNS
            && self.stuck < MOST_STUCK
            && let Some((route, keys)) = self.untried.pop_front()
        {
            self.runs += 1;
            let way = Way { route: self.routes[route].clone(), keys, is_judge_style: false };
            let Some(seen) = self.feeder.give(&way.deliver(&probe, self.code), &probe)? else {
                continue;
            };
            if seen.solves(&probe) {
                // These keys get through its menu, so only the routes are left to choose from.
                self.untried.retain(|&(_, other)| other == keys);
                self.has_found = true;
                let is_judge_style = keys == Keys::None
                    && matches!(way.route, Route::Stdin(_))
                    && seen.outcome.ending == Ending::Exit(0);
                return Ok(Some(Way { is_judge_style, ..way }));
            }
            self.stuck += usize::from(seen.is_stuck());
            self.may_show_a_grid |= !seen.shows_no_grid();
            // Any key after the puzzle may have been taken for «no», or for the option that quits.
            let chose_nothing = matches!(keys, Keys::None | Keys::Before("\n"));
            if self.failing.is_none() && chose_nothing && seen.gives_up_on(&probe) {
                self.failing = Some(way.clone());
            }
            // One that takes the puzzle and ends with no key pressed has no menu to get through.
            let has_no_menu = self.failing.as_ref().is_some_and(|way| way.keys == Keys::None);
            if keys == Keys::None && !self.has_found && !has_no_menu && (self.waits || seen.waits())
            {
                self.untried.extend(KEYS.map(|keys| (route, keys)));
            }
            let is_closer = !self.has_shown_the_probe && seen.shows(&probe);
            self.has_shown_the_probe |= is_closer;
            if self.closest.is_none() || is_closer {
                self.closest = Some((way, seen));
            }
        }
        Ok(None)
    }
}

#[test]
fn the_probe_is_as_easy_as_can_be() {
    use board_core::sudoku::{Unit, solve};

    assert_eq!(solve(&probe(), 2).count, 1);
    assert!(Unit::all().all(|unit| probe().missing(unit).count() == 1));
}
