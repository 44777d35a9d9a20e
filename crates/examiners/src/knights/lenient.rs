//! A knight's program as a teacher would try it: typing the numbers as it asks for them, looking
//! for the board among whatever it prints, and closing it when it asks to go again.

use std::io;
use std::time::Duration;

use board_check::{Case, Verdict};
use runner::{Program, Run};
use sandbox::{Ending, Limit, Limits, Outcome};

use super::output::{numbers, read};
use crate::case_run::{self, CaseRun};
use crate::{CaseResult, Examination, Exhibit, FailedCase, Harness};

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

/// Signs that a program takes its input from a file or from its arguments.
const OTHER_INPUTS: [&str; 6] = ["argv[", "args[", "open(", "ifstream", "FileReader", "new File("];

/// How a program is given its input.
#[derive(Clone, Copy, PartialEq)]
struct Way {
    /// What stands after each number but the last.
    gaps: [char; 3],
    keeps_input_open: bool,
}

/// Finds the way that works on `example`, to be used on every case, and what it prints there.
pub fn harness<'a>(
    program: &'a Program,
    example: &dyn Case,
    limits: Limits,
) -> io::Result<(Harness<'a>, Exhibit)> {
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
    if outcome.ending == Ending::Waiting {
        remarks.push("después de responder espera más datos; se dio por terminado".into());
    }
    let test = move |case: &dyn Case| {
        let outcome = way.run(program, case, limits)?;
        Ok(way.result(&CaseRun { program, case, limits, outcome: &outcome }))
    };
    Ok((Harness { test: Box::new(test), remarks }, sample))
}

/// Leaves `examination` to a person if no board was ever read from `program`, though it prints
/// something like one, or seems to look for its input elsewhere.
pub fn doubt(program: &Program, examination: Examination) -> Examination {
    let failures: Option<Vec<&FailedCase>> =
        examination.cases.iter().map(|case| case.failure.as_ref()).collect();
    let Some(failures @ [first, ..]) = failures.as_deref() else { return examination };
    let size = first.optimal.as_ref().map_or(0, |board| usize::from(board.size));
    let rows = first.stdout.lines().filter(|line| !numbers(line).is_empty()).count();
    let draws_its_own_way = examination.cases[0].verdict == Verdict::Invalid
        && rows >= size / 2
        && first.stdout.contains(['.', '-', '_', '*', '#', 'X', 'x', '|'])
        && first.stdout.lines().count() >= size;
    let mentions =
        |sign: &&str| program.code.sources.iter().any(|source| source.text.contains(sign));
    let reason = match (draws_its_own_way, OTHER_INPUTS.iter().any(mentions)) {
        _ if failures.iter().any(|failure| failure.theirs.is_some()) => return examination,
        (true, _) => "escribe el tablero de una forma que no se pudo leer",
        (_, true) => "no dio ningún tablero; parece leer de un archivo o de sus argumentos",
        _ => return examination,
    };
    let text = format!("Entrada:\n{}\nSalida:\n{}{}", first.input, first.stdout, first.stderr);
    let exhibits = vec![Exhibit { title: "Lo que escribió".into(), text, figures: Vec::new() }];
    let remarks = examination.remarks;
    Examination { undecided: Some(reason.into()), exhibits, remarks, ..Examination::default() }
}

/// The first way that gives a legal answer; failing that, any board; failing that, the usual one.
fn find_way(program: &Program, example: &dyn Case, limits: Limits) -> io::Result<(Way, Outcome)> {
    let mut tried = Vec::new();
    for gaps in LAYOUTS {
        let typing = Way { gaps, keeps_input_open: true };
        let typed = typing.run(program, example, limits)?;
        let has_answered = read(example, &typed.stdout).0.verdict.is_legal();
        let piping = Way { keeps_input_open: false, ..typing };
        if !matches!(typed.ending, Ending::Waiting | Ending::Exceeded(Limit::Idle)) {
            // On another case it may yet ask for more, and then that is the thing to say.
            tried.push((typing, typed));
        } else if has_answered {
            // It may only be reading to the end of its input, and then there is no need to wait.
            let brief = Limits { cpu: 2 * typed.cpu + Duration::from_millis(50), ..limits };
            let piped = piping.run(program, example, brief)?;
            let ends_alike = piped.ending == Ending::Exit(0) && piped.stdout == typed.stdout;
            tried.push(if ends_alike { (piping, piped) } else { (typing, typed) });
        } else {
            tried.push((piping, piping.run(program, example, limits)?));
        }
        let (_, outcome) = &tried[tried.len() - 1];
        if read(example, &outcome.stdout).0.verdict.is_legal() {
            return Ok(tried.remove(tried.len() - 1));
        }
        if gaps != ONE_LINE && outcome.ending == Ending::Exceeded(Limit::Time) {
            break;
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
        let input: String = case.input().chars().map(typed).collect();
        program.run(&Run { keeps_input_open: self.keeps_input_open, ..Run::new(&input, limits) })
    }

    fn result(self, run: &CaseRun) -> CaseResult {
        let (judgement, has_extra_text) = read(run.case, &run.outcome.stdout);
        // A sleep after the answer is one more kind of closing pause.
        let mut outcome = run.outcome.clone();
        if outcome.ending == Ending::Exceeded(Limit::Idle) && judgement.verdict.is_legal() {
            outcome.ending = Ending::Waiting;
        }
        let mut result = CaseRun { outcome: &outcome, ..*run }.result(judgement);
        result.is_penalised = result.score > 0.0 && (has_extra_text || self.gaps != ONE_LINE);
        if result.is_penalised && has_extra_text {
            result.reason += "; la salida debe llevar solo los números del tablero";
        }
        result
    }
}
