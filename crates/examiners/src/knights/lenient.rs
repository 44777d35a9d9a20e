//! A knight's program as a teacher would try it: typing the numbers as it asks for them, looking
//! for the board among whatever it prints, and closing it when it asks to go again.
//!
//! The way to give it the numbers is found once, on the example, and only by what it answers. One
//! that answers as a judge expects is fed a file, and goes to a terminal only for a case it fails.

use std::io;

use board_check::{Case, Verdict};
use runner::{Program, Run};
use sandbox::{Ending, Limit, Limits, Outcome};

use super::output::{numbers, read};
use crate::case_run::{self, CaseRun};
use crate::uses::Uses;
use crate::{CaseResult, Examination, Exhibit, Harness, diagnosis, dialogue};

const ONE_LINE: [char; 3] = [' '; 3];
const ONE_A_LINE: [char; 3] = ['\n'; 3];

/// The ways to type the numbers: the one asked for, and then those that students make up.
const LAYOUTS: [[char; 3]; 7] = [
    ONE_LINE,
    ONE_A_LINE,
    ['\n', ' ', '\n'],
    ['\n', ' ', ' '],
    [' ', ' ', '\n'],
    [','; 3],
    ['\n', ',', '\n'],
];

const NO_PAUSE: [&str; 2] = ["", ""];

/// An Enter for a program that pauses before it reads, one for a pause before it answers, and both.
const PAUSES: [[&str; 2]; 3] = [["\n", ""], ["", "\n"], ["\n", "\n"]];

/// How a program is given its input.
#[derive(Clone, Copy, PartialEq)]
struct Way {
    /// What stands after each number but the last.
    gaps: [char; 3],
    /// What is typed before the numbers and after them.
    pauses: [&'static str; 2],
    at_terminal: bool,
}

const AS_A_JUDGE: Way = Way { gaps: ONE_LINE, pauses: NO_PAUSE, at_terminal: false };

/// Finds the way that works on `example`, to be used on every case, and what it prints there.
pub fn harness(
    program: &Program,
    example: &dyn Case,
    limits: Limits,
) -> io::Result<(Harness, Exhibit)> {
    let (way, outcome) = find_way(program, example, limits)?;
    let sample = case_run::sample(format!("Lo que imprime con {}", example.brief()), &outcome);
    let mut remarks = Vec::new();
    if way.gaps.contains(&',') {
        remarks.push("lee los números entre comas, y la entrada los trae entre espacios".into());
    } else if way.gaps == ONE_A_LINE {
        remarks.push("lee un número por línea, y la entrada los trae en una sola".into());
    } else if way.gaps != ONE_LINE {
        remarks.push("lee los números en varias líneas, y la entrada los trae en una sola".into());
    }
    if way.pauses != NO_PAUSE {
        remarks.push("hace una pausa antes de responder".into());
    }
    if outcome.ending == Ending::Waiting && has_answered(example, &outcome) {
        remarks.push("después de responder espera más datos; se dio por terminado".into());
    }
    let test = move |program: &Program, case: &dyn Case| {
        let mut outcome = way.run(program, case, limits)?;
        let is_out_of_time = outcome.ending == Ending::Exceeded(Limit::Time);
        if !way.at_terminal && !is_out_of_time && !has_answered(case, &outcome) {
            let typed = Way { at_terminal: true, ..way }.run(program, case, limits)?;
            // One that reads to the end of its input only waits there, and shows less.
            let has_ended_well = outcome.ending == Ending::Exit(0) && !outcome.stdout.is_empty();
            if typed.ending != Ending::Waiting || !has_ended_well {
                outcome = typed;
            }
        }
        Ok(way.result(program, case, limits, outcome))
    };
    Ok((Harness { test: Box::new(test), remarks }, sample))
}

/// The `cases` are left to a person if no board was ever read from `program`, though it prints
/// something like one, may look for its input elsewhere, or asks for something else.
pub fn examine(
    program: &Program,
    harness: &Harness,
    cases: &[Box<dyn Case>],
    limits: Limits,
) -> io::Result<Examination> {
    let examination = harness.test_all(program, cases)?;
    let lacks_a_board = |it: &CaseResult| it.failure.as_ref().is_some_and(|it| it.theirs.is_none());
    let first = examination.cases.first().filter(|_| examination.cases.iter().all(lacks_a_board));
    let Some(CaseResult { verdict, failure: Some(first), .. }) = first else {
        return Ok(examination);
    };
    let size = usize::from(cases[0].figure().size);
    let rows = first.stdout.lines().filter(|line| !numbers(line).is_empty()).count();
    let draws_its_own_way = *verdict == Verdict::Invalid
        && rows >= size / 2
        && first.stdout.contains(['.', '-', '_', '*', '#', 'X', 'x', '|'])
        && first.stdout.lines().count() >= size;
    let uses = Uses::of(&program.code);
    let reason = if draws_its_own_way {
        "escribe filas con números, y en ellas no se pudo leer un tablero"
    } else if uses.opens_files() || uses.takes_arguments() {
        "no se le vio dar un tablero, y su código abre archivos o lee sus argumentos"
    } else if asks_for_something_else(program, &*cases[0], limits)? {
        "no se le vio dar un tablero, y parece tener un menú o pedir otros datos"
    } else {
        return Ok(examination);
    };
    let diagnose = || program.diagnose(|copy| (harness.test)(copy, &*cases[0]));
    let diagnosis = (*verdict == Verdict::Crash).then(diagnose).flatten().map(diagnosis::of_a_try);
    let (undecided, exhibits) = (Some(reason.into()), vec![first.exhibit("Lo que escribió")]);
    Ok(Examination { cases: Vec::new(), undecided, exhibits, diagnosis, ..examination })
}

/// Whether `program`, given one number a line, wants more lines than that, or leaves after fewer.
fn asks_for_something_else(program: &Program, case: &dyn Case, limits: Limits) -> io::Result<bool> {
    let way = Way { gaps: ONE_A_LINE, pauses: NO_PAUSE, at_terminal: true };
    let outcome = way.run(program, case, limits)?;
    let leaves_early = (1..case.input().split_whitespace().count()).contains(&outcome.turns.len());
    let wants_more = outcome.ending == Ending::Waiting;
    let says_something =
        !outcome.stdout.is_empty() || outcome.turns.iter().any(|it| !it.asked.is_empty());
    Ok(says_something && (wants_more || (leaves_early && outcome.ending == Ending::Exit(0))))
}

fn has_answered(case: &dyn Case, outcome: &Outcome) -> bool {
    read(case, &outcome.stdout).0.verdict.is_legal()
}

/// The first way that gives a legal answer; failing that, any board; failing that, the usual one.
fn find_way(program: &Program, example: &dyn Case, limits: Limits) -> io::Result<(Way, Outcome)> {
    let fed = AS_A_JUDGE.run(program, example, limits)?;
    if fed.ending == Ending::Exit(0) && example.judge(&fed.stdout).verdict.is_legal() {
        return Ok((AS_A_JUDGE, fed));
    }
    let (mut tried, mut with_pauses) = (Vec::new(), Vec::new());
    for gaps in LAYOUTS {
        let mut way = Way { gaps, pauses: NO_PAUSE, at_terminal: true };
        let mut outcome = way.run(program, example, limits)?;
        // It may be reading to the end of its input, or have taken a line for a pause.
        if outcome.ending == Ending::Waiting && !has_answered(example, &outcome) {
            if [ONE_LINE, ONE_A_LINE].contains(&gaps) {
                with_pauses.extend(PAUSES.map(|pauses| Way { pauses, ..way }));
            }
            way.at_terminal = false;
            outcome =
                if way == AS_A_JUDGE { fed.clone() } else { way.run(program, example, limits)? };
        }
        if has_answered(example, &outcome) {
            return Ok((way, outcome));
        }
        let is_out_of_time = outcome.ending == Ending::Exceeded(Limit::Time);
        tried.push((way, outcome));
        if gaps != ONE_LINE && is_out_of_time {
            break;
        }
    }
    for way in with_pauses {
        let outcome = way.run(program, example, limits)?;
        if has_answered(example, &outcome) {
            return Ok((way, outcome));
        }
    }
    let has_board =
        |(_, outcome): &(Way, Outcome)| read(example, &outcome.stdout).0.figure.is_some();
    Ok(tried.remove(tried.iter().position(has_board).unwrap_or(0)))
}

impl Way {
    fn run(self, program: &Program, case: &dyn Case, limits: Limits) -> io::Result<Outcome> {
        let mut gaps = self.gaps.into_iter();
        let typed = |c| if c == ' ' { gaps.next().unwrap_or(c) } else { c };
        let numbers: String = case.input().chars().map(typed).collect();
        let input = [self.pauses[0], &numbers, self.pauses[1]].concat();
        program.run(&Run { at_terminal: self.at_terminal, ..Run::new(&input, limits) })
    }

    fn result(
        self,
        program: &Program,
        case: &dyn Case,
        limits: Limits,
        mut outcome: Outcome,
    ) -> CaseResult {
        let (judgement, is_among_text) = read(case, &outcome.stdout);
        // At a terminal, Python's prompts are not on stdout.
        let mut questions = outcome.turns.iter().filter(|turn| dialogue::is_a_line(&turn.typed));
        let has_extra_text = is_among_text || questions.any(|it| !it.asked.trim_ascii().is_empty());
        // A sleep after the answer is one more kind of closing pause.
        if outcome.ending == Ending::Exceeded(Limit::Idle) && judgement.verdict.is_legal() {
            outcome.ending = Ending::Waiting;
        }
        let mut result = CaseRun { program, case, limits, outcome: &outcome }.result(judgement);
        let reads_otherwise = self.gaps != ONE_LINE || self.pauses != NO_PAUSE;
        result.is_penalised = result.score > 0.0 && (has_extra_text || reads_otherwise);
        if result.is_penalised && has_extra_text {
            result.reason += "; la salida debe llevar solo los números del tablero";
        }
        result
    }
}
