//! A knight's program as a teacher would try it: typing the numbers as it asks for them, looking
//! for the board among whatever it prints, and closing it when it asks to go again.

use std::io;
use std::time::Duration;

use sandbox::{Ending, Limit, Limits, Outcome};

use crate::build::{Program, Run};
use crate::files::{self, SIZE_LIMIT};
use crate::problem::attempt::Attempt;
use crate::problem::case::{Case, Judgement, Tester};
use crate::results::{CaseResult, Verdict};
use crate::text::plain_words;

/// No more boards than this are looked at in one output, so that a flood is judged quickly.
const MOST_BOARDS: usize = 2_000;

/// Words of a closing pause or question, which is not held against the answer.
const CLOSING_WORDS: &str = "presione presiona pulse pulsa oprima oprime tecla enter continuar \
    salir otra otro repetir nuevo press again";

/// How a program is given its input.
#[derive(Clone, Copy, PartialEq)]
struct Way {
    one_number_a_line: bool,
    keeps_input_open: bool,
}

/// Finds the way that works on `example`, to be used on every case.
pub fn tester<'a>(
    program: &'a Program,
    example: &dyn Case,
    limits: Limits,
) -> io::Result<Tester<'a>> {
    let (way, outcome) = find_way(program, example, limits)?;
    let mut remarks = Vec::new();
    if way.one_number_a_line {
        remarks.push("lee un número por línea, y la entrada los trae en una sola".into());
    }
    if outcome.ending == Ending::Waiting {
        remarks.push("después de responder espera más datos; se dio por terminado".into());
    }
    let test = move |case: &dyn Case| {
        let outcome = way.run(program, case, limits)?;
        Ok(way.result(&Attempt { program, case, limits, outcome: &outcome }))
    };
    Ok(Tester { test: Box::new(test), remarks })
}

/// The first way that gives a legal answer; failing that, any board; failing that, the usual one.
fn find_way(program: &Program, example: &dyn Case, limits: Limits) -> io::Result<(Way, Outcome)> {
    let mut tried = Vec::new();
    for one_number_a_line in [false, true] {
        let typing = Way { one_number_a_line, keeps_input_open: true };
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
    }
    let has_board =
        |(_, outcome): &(Way, Outcome)| read(example, &outcome.stdout).0.figure.is_some();
    Ok(tried.remove(tried.iter().position(has_board).unwrap_or(0)))
}

impl Way {
    fn run(self, program: &Program, case: &dyn Case, limits: Limits) -> io::Result<Outcome> {
        let gap = if self.one_number_a_line { "\n" } else { " " };
        let input = case.input().replace(' ', gap);
        program.run(&Run { keeps_input_open: self.keeps_input_open, ..Run::new(&input, limits) })
    }

    fn result(self, attempt: &Attempt) -> CaseResult {
        let (judgement, has_extra_text) = read(attempt.case, &attempt.outcome.stdout);
        // A sleep after the answer is one more kind of closing pause.
        let mut outcome = attempt.outcome.clone();
        if outcome.ending == Ending::Exceeded(Limit::Idle) && judgement.verdict.is_legal() {
            outcome.ending = Ending::Waiting;
        }
        let mut result = Attempt { outcome: &outcome, ..*attempt }.result(judgement);
        result.is_penalised = result.score > 0.0 && (has_extra_text || self.one_number_a_line);
        if result.is_penalised && has_extra_text {
            result.reason += "; la salida debe llevar solo los números del tablero";
        }
        result
    }
}

/// The judgement of the best board in `output`, and whether it had to be dug out of other text.
pub fn read(case: &dyn Case, output: &[u8]) -> (Judgement, bool) {
    let strict = case.judge(output);
    if strict.figure.is_some() || output.len() > SIZE_LIMIT {
        return (strict, false);
    }
    let text = without_escapes(&files::decode(output));
    let unclosed = case.judge(without_closing(&text).as_bytes());
    if unclosed.figure.is_some() {
        return (unclosed, false);
    }
    match last_board(case, &text) {
        Some(found) => (found, true),
        None => (strict, false),
    }
}

/// `text` without a terminal's codes for colours and the cursor.
fn without_escapes(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let mut rest = piece.trim_start_matches(|c| ('0'..='?').contains(&c)).chars();
        rest.next();
        plain += rest.as_str();
    }
    plain
}

/// `text` up to the line of a closing pause or question, if one comes after all the rows.
fn without_closing(text: &str) -> &str {
    let Some(letter) = text.find(char::is_alphabetic) else { return text };
    let line_start = text[..letter].rfind('\n').map_or(0, |end| end + 1);
    let words = plain_words(text[line_start..].lines().next().unwrap_or_default());
    let is_closing =
        CLOSING_WORDS.split(' ').any(|closing| words.iter().any(|word| word == closing));
    if is_closing { &text[..line_start] } else { text }
}

/// The last legal board in `text`. With none, the last that is laid out in rows, to name its fault.
fn last_board(case: &dyn Case, text: &str) -> Option<Judgement> {
    let empty = case.figure();
    let size = usize::from(empty.size);
    let (row, column) = empty.start?;
    let start = usize::from(row - 1) * size + usize::from(column - 1);
    let lines: Vec<Vec<&str>> = text.lines().map(numbers).collect();

    // A row is the last numbers of its line, after any prompt or label.
    let rows = lines.iter().filter(|line| line.len() >= size);
    let rows: Vec<&[&str]> = rows.map(|line| &line[line.len() - size..]).collect();
    let in_rows: Vec<Vec<&str>> =
        rows.windows(size).rev().take(MOST_BOARDS).map(<[_]>::concat).collect();
    let all = lines.concat();
    let boards = in_rows.iter().map(Vec::as_slice).chain(all.windows(size * size).rev());

    let begun = boards.filter(|board| board[start].parse() == Ok(1)).take(MOST_BOARDS);
    let mut judgements = begun.map(|board| case.judge_text(&board.join(" ")));
    let legal = judgements.find(|judgement| judgement.verdict != Verdict::Invalid);
    let likeliest = || Some(case.judge_text(&in_rows.first()?.join(" ")));
    legal.or_else(likeliest).filter(|judgement| judgement.figure.is_some())
}

/// The whole numbers of `line`, with NumPy's `5.` and `np.int64(5)` each read as 5.
fn numbers(line: &str) -> Vec<&str> {
    let is_part = |c: char| c.is_alphanumeric() || c == '-' || c == '.';
    let mut numbers = Vec::new();
    for word in line.split(|c| !is_part(c)) {
        let (whole, decimals) = word.split_once('.').unwrap_or((word, ""));
        if whole.parse::<i64>().is_ok() && decimals.bytes().all(|digit| digit == b'0') {
            numbers.push(whole);
        }
    }
    numbers
}
