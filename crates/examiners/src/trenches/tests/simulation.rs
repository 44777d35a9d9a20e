//! Trincheras as students write it, in process: any right reading, with or without a mistake.

use board_core::{Random, Square};
use runner::Stop;

use super::super::game::{Game, Opponent, Status};

type Place = (i8, i8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    RepeatedSquares,
    LastFiveRows,
    RowsFourToSeven,
    AnyRow,
    NoSrand,
    NoMovement,
    Sweep,
    Diagonal,
    LeavesTheBoard,
    StepsOnAnother,
    NeverBack,
    FourteenShells,
    FreeHits,
    SurvivesCounted,
    SurvivesUncounted,
    NoVictory,
    IgnoresItsFlag,
    NeverInvaded,
    NoLastShell,
    FromZero,
    /// In nine games of ten, at the first shot.
    CrashesAtOnce,
    /// In nine games of ten, at one of the first six shots.
    CrashesLater,
}

/// When the soldiers step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    AfterTheShot,
    BeforeTheShot,
    /// Before the shot, which is not fired if they invade.
    BeforeAndAtOnce,
    /// After the status, so an invasion is never printed.
    AfterTheStatus,
}

/// The choices that the assignment leaves open.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    order: Order,
    stays_if_blocked: bool,
    /// Soldiers are marks in a matrix, where two on a square are one, and not items of a list.
    is_matrix: bool,
    /// It counts its soldiers each turn, and does not keep a counter.
    recounts: bool,
    pub is_column_first: bool,
    has_prompts: bool,
    refuses_repeats: bool,
    /// Soldiers do not step where a shell fell.
    avoids_craters: bool,
    omits_last_status: bool,
    /// It does not check its input, and takes a 0 for an 8, as Python's index −1 does.
    wraps_zero: bool,
}

impl Reading {
    pub fn random(random: &mut Random) -> Self {
        use Order::{AfterTheShot, AfterTheStatus, BeforeAndAtOnce, BeforeTheShot};
        let orders = [AfterTheShot, AfterTheShot, BeforeTheShot, BeforeAndAtOnce, AfterTheStatus];
        let order = orders[random.below(orders.len())];
        let mut one_in = |times| random.below(times) == 0;
        Self {
            order,
            stays_if_blocked: one_in(2),
            is_matrix: one_in(2),
            recounts: one_in(2),
            is_column_first: one_in(4),
            has_prompts: !one_in(4),
            refuses_repeats: one_in(3),
            avoids_craters: one_in(8),
            omits_last_status: one_in(3),
            wraps_zero: one_in(2),
        }
    }

    fn steps_first(self) -> bool {
        matches!(self.order, Order::BeforeTheShot | Order::BeforeAndAtOnce)
    }
}

pub struct Simulation {
    reading: Reading,
    mistake: Option<Mistake>,
    /// The one game of a program that has no seed.
    fixed_seed: u64,
}

impl Simulation {
    pub fn new(mut reading: Reading, mistake: Option<Mistake>, fixed_seed: u64) -> Self {
        match mistake {
            // Two of a list that share a square part before they can be seen.
            Some(Mistake::RepeatedSquares) if reading.steps_first() => reading.is_matrix = true,
            Some(Mistake::Sweep) => reading.is_matrix = true,
            Some(Mistake::SurvivesCounted) => reading.recounts = false,
            _ => {}
        }
        Self { reading, mistake, fixed_seed }
    }

    pub fn start(&self, seed: u64) -> War {
        let seed = if self.mistake == Some(Mistake::NoSrand) { self.fixed_seed } else { seed };
        War::new(self.reading, self.mistake, seed)
    }
}

impl Opponent for Simulation {
    fn play(&mut self, seed: u64, shots: &[Square]) -> Game {
        let (mut war, mut game) = (self.start(seed), Game::default());
        for &shot in shots {
            if war.crashes() {
                (game.unanswered, game.read_on, game.failure) = (1, true, Some(Stop::Crashed));
                break;
            }
            let Some(status) = war.target(shot).and_then(|target| war.turn(target)) else {
                (game.unanswered, game.read_on) = (1, true);
                break;
            };
            game.statuses.push(status);
            if war.is_over() {
                break;
            }
        }
        game
    }

    fn asks_column_first(&self) -> Option<bool> {
        self.reading.has_prompts.then_some(self.reading.is_column_first)
    }
}

/// One game's state.
pub struct War {
    reading: Reading,
    mistake: Option<Mistake>,
    random: Random,
    soldiers: Vec<Place>,
    counter: i32,
    shells: i32,
    craters: Vec<Place>,
    /// How many shots it takes before it crashes.
    lifetime: Option<usize>,
}

fn is_on_board((row, column): Place) -> bool {
    row >= 1 && column >= 1 && row.max(column) <= 8
}

impl War {
    fn new(reading: Reading, mistake: Option<Mistake>, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let (first_row, rows) = match mistake {
            Some(Mistake::LastFiveRows) => (4, 5),
            Some(Mistake::RowsFourToSeven) => (4, 4),
            Some(Mistake::AnyRow) => (1, 8),
            _ => (5, 4),
        };
        let mut soldiers = Vec::with_capacity(5);
        while soldiers.len() < 5 {
            let place = (first_row + random.below(rows) as i8, 1 + random.below(8) as i8);
            if mistake == Some(Mistake::RepeatedSquares) || !soldiers.contains(&place) {
                soldiers.push(place);
            }
        }
        let shells = if mistake == Some(Mistake::FourteenShells) { 14 } else { 15 };
        let lifetime = match mistake {
            Some(Mistake::CrashesAtOnce) if random.below(10) > 0 => Some(0),
            Some(Mistake::CrashesLater) if random.below(10) > 0 => Some(random.below(6)),
            _ => None,
        };
        let mut war = Self {
            reading,
            mistake,
            random,
            soldiers,
            counter: 5,
            shells,
            craters: Vec::new(),
            lifetime,
        };
        war.settle();
        war
    }

    pub fn crashes(&self) -> bool {
        self.lifetime == Some(self.craters.len())
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    /// A matrix holds one soldier on each of its squares, and none outside.
    fn settle(&mut self) {
        if self.reading.is_matrix {
            self.soldiers.sort_unstable();
            self.soldiers.dedup();
            self.soldiers.retain(|&place| is_on_board(place));
        }
    }

    /// The square that `shot` means, or `None` if it is refused.
    pub fn target(&self, shot: Square) -> Option<Place> {
        let read = |number: u8| match number as i8 + i8::from(self.has(Mistake::FromZero)) {
            0 if self.reading.wraps_zero => 8,
            line => line,
        };
        let (first, second) = (read(shot.row), read(shot.column));
        let place = if self.reading.is_column_first { (second, first) } else { (first, second) };
        let is_repeat = self.reading.refuses_repeats && self.craters.contains(&place);
        (is_on_board(place) && !is_repeat).then_some(place)
    }

    /// Plays a turn, and returns the status that it prints.
    pub fn turn(&mut self, target: Place) -> Option<Status> {
        if self.reading.steps_first() {
            self.march();
        }
        if !(self.reading.order == Order::BeforeAndAtOnce && self.has_lost_the_line()) {
            self.fire(target);
        }
        if self.reading.order == Order::AfterTheShot {
            self.march();
        }
        let status =
            Status { soldiers: self.count(), shells: self.shells, is_invaded: self.is_invaded() };
        let is_printed = !(self.reading.omits_last_status && self.is_over());
        if self.reading.order == Order::AfterTheStatus && !self.is_over() {
            self.march();
        }
        is_printed.then_some(status)
    }

    fn fire(&mut self, target: Place) {
        self.craters.push(target);
        let victim = self.soldiers.iter().position(|&place| place == target);
        if victim.is_none() || !self.has(Mistake::FreeHits) {
            self.shells -= 1;
        }
        if let Some(index) = victim.filter(|_| !self.has(Mistake::SurvivesUncounted)) {
            self.counter -= 1;
            if !self.has(Mistake::SurvivesCounted) {
                self.soldiers.remove(index);
            }
        }
    }

    fn march(&mut self) {
        if self.has(Mistake::Sweep) {
            // Whoever steps down or right is met again.
            let mut swept = (0, 0);
            while let Some(next) = self.soldiers.iter().copied().filter(|&it| it > swept).min() {
                self.step(self.soldiers.iter().position(|&it| it == next).unwrap());
                swept = next;
            }
        } else if !self.has(Mistake::NoMovement) {
            for index in 0..self.soldiers.len() {
                self.step(index);
            }
        }
        self.settle();
    }

    fn step(&mut self, index: usize) {
        const ALL: [Place; 8] =
            [(1, 0), (-1, 0), (0, -1), (0, 1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let directions = match self.mistake {
            Some(Mistake::Diagonal) => &ALL[..],
            Some(Mistake::NeverBack) => &ALL[1..4],
            _ => &ALL[..4],
        };
        let (row, column) = self.soldiers[index];
        for _ in 0..if self.reading.stays_if_blocked { 1 } else { 30 } {
            let (down, right) = directions[self.random.below(directions.len())];
            let to = (row + down, column + right);
            let is_blocked = (!is_on_board(to) && !self.has(Mistake::LeavesTheBoard))
                || (self.soldiers.contains(&to) && !self.has(Mistake::StepsOnAnother))
                || (self.reading.avoids_craters && self.craters.contains(&to));
            if !is_blocked {
                self.soldiers[index] = to;
                return;
            }
        }
    }

    pub fn count(&self) -> i32 {
        if self.reading.recounts { self.soldiers.len() as i32 } else { self.counter }
    }

    fn is_invaded(&self) -> bool {
        !self.has(Mistake::NeverInvaded) && self.soldiers.iter().any(|place| place.0 == 1)
    }

    fn has_lost_the_line(&self) -> bool {
        self.is_invaded() && !self.has(Mistake::IgnoresItsFlag)
    }

    pub fn is_over(&self) -> bool {
        (self.count() == 0 && !self.has(Mistake::NoVictory))
            || self.has_lost_the_line()
            || (self.shells == 0 && !self.has(Mistake::NoLastShell))
    }
}
