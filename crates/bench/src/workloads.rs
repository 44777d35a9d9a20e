//! The rest of `sudoku`'s work: other commands, long counts, single puzzles, threads and pipes.

use std::io::{self, Write};
use std::thread;
use std::time::Instant;

use crate::Result;
use crate::measure::{Times, output, peak_megabytes, saved, take_turns, words};
use crate::programs::{OURS, Programs};
use crate::puzzles::Set;
use crate::{notations, table};

const FIRST: &str = "resolver --primera --formato linea";
const COUNT: &str = "contar --limite 2";
const LONG_COUNT: usize = 3_000_000;
/// Turns for work that takes a millisecond, and for work that takes a second.
const MANY_TURNS: usize = 1001;
const FEW_TURNS: usize = 11;

pub fn report(programs: &Programs, minimal: &Set, sparse: &[&Set]) -> Result<()> {
    let mut columns = vec!["Work, on one thread | Each second".to_owned()];
    columns.extend(programs.rivals().map(|name| format!("Against {name}")));
    table::heading(&columns);
    let empty_grid = format!("{}\n", ".".repeat(81));
    long_count(programs, "the empty grid", &empty_grid)?;
    long_count(programs, "a grid of 17 clues", &first_clues(&minimal.lines[0], 17))?;
    other_commands(programs, minimal)?;
    notations::report(programs, minimal)?;

    one_puzzle(programs, &minimal.lines[0])?;

    table::heading(&["Work", "Ours", "Baseline"]);
    let empty_set = Set { name: "the empty grid".into(), lines: vec![empty_grid.clone()] };
    for &set in sparse.iter().chain([&&empty_set]) {
        slowest_alone(programs, set)?;
    }
    let million = minimal.lines.concat().repeat(1_000_000 / minimal.lines.len());
    threads(programs, "A long count", &format!("contar --limite {LONG_COUNT}"), &empty_grid)?;
    threads(programs, "A million puzzles, first", FIRST, &million)?;
    threads(programs, "A million puzzles, count", COUNT, &million)?;
    for (name, millions) in [("One million", 1), ("Ten million", 10)] {
        let (ours, baseline) =
            (pipe(OURS, &million, millions)?, pipe(&programs.baseline, &million, millions)?);
        table::row(&[format!("{name} puzzles through a pipe"), ours, baseline]);
    }
    Ok(())
}

/// The puzzle of `line` with only `count` of its clues.
fn first_clues(line: &str, count: usize) -> String {
    let (end, _) =
        line.match_indices(|symbol: char| symbol.is_ascii_digit()).nth(count).unwrap_or((81, ""));
    format!("{:.<81}\n", &line[..end])
}

/// Prints how many `items` ours does in a second, and its gain over each of the others.
fn rate_row(programs: &Programs, name: &str, items: usize, times: &[Times]) {
    let mut cells = vec![name.to_owned(), table::rate(items as f64 / times[0].median())];
    cells.extend(times[1..].iter().map(|rival| table::ratio(rival.over(&times[0]))));
    cells.resize(2 + programs.rivals().count(), String::new());
    table::row(&cells);
}

fn long_count(programs: &Programs, name: &str, grid: &str) -> Result<()> {
    let (file, limit) = (saved(grid)?, LONG_COUNT.to_string());
    let commands = programs.commands(&format!("contar --hilos 1 --limite {limit}"), Some(&limit));
    let count = String::from_utf8(output(&commands[0], &file)?)?.trim().parse()?;
    let name = format!("Counting {} solutions of {name}", table::whole(count));
    rate_row(programs, &name, count, &take_turns(&commands, &file, FEW_TURNS)?);
    Ok(())
}

/// The commands that peers do not have, each with how many puzzles it reads or makes. Their output
/// must be the baseline's.
fn other_commands(programs: &Programs, minimal: &Set) -> Result<()> {
    for (command, puzzles) in [
        ("nivel", 10_000),
        ("explicar", 1000),
        ("faltantes", 10_000),
        ("generar", 3000),
        ("generar --nivel dificil", 300),
    ] {
        let file = saved(&minimal.lines[..puzzles].concat())?;
        let mut arguments = format!("{command} --hilos 1");
        if command.starts_with("generar") {
            arguments += &format!(" --semilla 1 --cantidad {puzzles} --formato linea");
        }
        let commands = programs.commands(&arguments, None);
        if output(&commands[0], &file)? != output(&commands[1], &file)? {
            return Err(format!("{command} does not print what the baseline prints").into());
        }
        let name = format!("`{command}`, {} puzzles", table::whole(puzzles));
        rate_row(programs, &name, puzzles, &take_turns(&commands, &file, FEW_TURNS)?);
    }
    Ok(())
}

fn one_puzzle(programs: &Programs, line: &str) -> Result<()> {
    let mut commands = programs.commands("", Some("1"));
    commands.push(words(&programs.empty, ""));
    let mut times = take_turns(&commands, &saved(line)?, MANY_TURNS)?;
    let empty = times.pop().expect("it was added last");
    table::heading(&["One puzzle in a process", "Time", "As a multiple of an empty C program"]);
    for (name, times) in std::iter::once("ours").chain(programs.rivals()).zip(&times) {
        table::row(&[name, &milliseconds(times.median()), &table::ratio(times.over(&empty))]);
    }
    Ok(())
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.2} ms", 1e3 * seconds)
}

fn slowest_alone(programs: &Programs, set: &Set) -> Result<()> {
    let (mut ours, mut baseline) = (0.0, 0.0);
    for line in &set.lines {
        let times = take_turns(&programs.commands(COUNT, None), &saved(line)?, 21)?;
        (ours, baseline) = (times[0].median().max(ours), times[1].median().max(baseline));
    }
    let name = format!("Count, a process for each grid: the slowest of {}", set.name);
    table::row(&[
        name.replace("the slowest of the", "the"),
        milliseconds(ours),
        milliseconds(baseline),
    ]);
    Ok(())
}

fn threads(programs: &Programs, name: &str, arguments: &str, input: &str) -> Result<()> {
    let alone = programs.commands(&format!("{arguments} --hilos 1"), None);
    let commands = [alone, programs.commands(arguments, None)].concat();
    let times = take_turns(&commands, &saved(input)?, FEW_TURNS)?;
    let cell = |program: usize| {
        let (alone, shared) = (&times[program], &times[2 + program]);
        format!("{:.2} s, {}", shared.median(), table::ratio(alone.over(shared)))
    };
    let cores = thread::available_parallelism()?;
    table::row(&[format!("{name}: {cores} threads, and their gain over one"), cell(0), cell(1)]);
    Ok(())
}

/// The time and the memory that `program` takes for `copies` of `text`.
fn pipe(program: &str, text: &str, copies: usize) -> Result<String> {
    let (reader, mut writer) = io::pipe()?;
    let start = Instant::now();
    thread::scope(|scope| {
        let feeder =
            scope.spawn(move || (0..copies).try_for_each(|_| writer.write_all(text.as_bytes())));
        let peak = peak_megabytes(&words(program, FIRST), reader)?;
        feeder.join().map_err(|_| "the feeder panicked")??;
        Ok(format!("{:.2} s, {peak:.1} MB", start.elapsed().as_secs_f64()))
    })
}
