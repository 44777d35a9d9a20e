//! `sudoku` beside a peer, on sparse grids, on several threads and through a long pipe.

use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use tempfile::NamedTempFile;

use crate::Result;
use crate::measure::{median, peak_megabytes, seconds, typed};
use crate::puzzles::{self, Set};

const FIRST: [&str; 5] = ["bin/sudoku", "resolver", "--primera", "--formato", "linea"];
const COUNT: [&str; 4] = ["bin/sudoku", "contar", "--limite", "2"];
const ONE_THREAD: [&str; 2] = ["--hilos", "1"];
const RUNS: usize = 21;

pub fn run(folder: &str, peer: &[&str]) -> Result<()> {
    let generated = puzzles::generated();
    let read = if folder.is_empty() { Vec::new() } else { puzzles::read(folder)? };
    let sets = if read.is_empty() { &generated } else { &read };
    let (sparse, sets): (Vec<&Set>, _) =
        sets.iter().partition(|set| set.name.starts_with("sparse"));

    println!(
        "| Set | Task | Ours, thousands/s | Peer, thousands/s | Ratio |\n|---|---|---|---|---|"
    );
    for set in sets {
        let file = saved(&set.lines.concat())?;
        if !peer.is_empty() && output(&COUNT, &file)? != output(&[peer, &["2"]].concat(), &file)? {
            return Err(format!("the peer's counts differ from ours on {}", set.name).into());
        }
        let row = |task| format!("{} | {task}", set.name);
        compare(&row("first solution"), set.lines.len(), &FIRST, peer, &["1"], &file)?;
        compare(&row("count to 2"), set.lines.len(), &COUNT, peer, &["2"], &file)?;
    }
    let generate = ["bin/sudoku", "generar", "--cantidad", "2000", "--formato", "linea"];
    compare("minimal puzzles | generate", 2000, &generate, peer, &["gen", "2000"], &saved("")?)?;

    println!("\n| Work | Result |\n|---|---|");
    let empty = Set { name: "the empty grid".into(), lines: vec![".".repeat(81)] };
    sparse.into_iter().chain([&empty]).try_for_each(slowest_alone)?;
    threads(&generated[0])?;
    [1, 10].into_iter().try_for_each(|millions| pipe(&generated[0], millions))
}

/// Prints the rates of `ours` on one thread, and of the `peer` (if any) given `peer_task`.
fn compare(
    row: &str,
    puzzles: usize,
    ours: &[&str],
    peer: &[&str],
    peer_task: &[&str],
    input: &NamedTempFile,
) -> Result<()> {
    let mut commands = vec![[ours, &ONE_THREAD].concat()];
    commands.extend((!peer.is_empty()).then(|| [peer, peer_task].concat()));
    let times = take_turns(&commands, input)?;
    let rate = |times: &[f64]| puzzles as f64 / median(&mut times.to_vec()) / 1e3;
    let beside = times
        .get(1)
        .map_or("|".into(), |peer| format!("{:.1} | {:.2}×", rate(peer), gain(&times[0], peer)));
    println!("| {row} | {:.1} | {beside} |", rate(&times[0]));
    Ok(())
}

/// The times of each command. They take turns, so that all meet the same conditions.
fn take_turns(commands: &[Vec<&str>], input: &NamedTempFile) -> Result<Vec<Vec<f64>>> {
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..RUNS {
        for (command, times) in commands.iter().zip(&mut times) {
            times.push(seconds(command, File::open(input)?)?);
        }
    }
    Ok(times)
}

/// How many times faster the `quick` runs are: the median over the turns.
fn gain(quick: &[f64], slow: &[f64]) -> f64 {
    median(&mut slow.iter().zip(quick).map(|(slow, quick)| slow / quick).collect::<Vec<f64>>())
}

fn slowest_alone(set: &Set) -> Result<()> {
    let mut slowest = 0.0;
    for line in &set.lines {
        let times = (0..RUNS).map(|_| seconds(&COUNT, typed(line)?));
        slowest = median(&mut times.collect::<Result<Vec<_>>>()?).max(slowest);
    }
    println!("| {}: the slowest in a process of its own | {:.2} ms |", set.name, 1e3 * slowest);
    Ok(())
}

fn threads(set: &Set) -> Result<()> {
    let file = saved(&set.lines.concat().repeat(1_000_000 / set.lines.len()))?;
    let cores = thread::available_parallelism()?;
    for (task, command) in [("first solution", &FIRST[..]), ("count to 2", &COUNT)] {
        let times = take_turns(&[[command, &ONE_THREAD].concat(), command.to_vec()], &file)?;
        let gain = gain(&times[1], &times[0]);
        println!("| A file of a million, {task}: {cores} threads against one | {gain:.2}× |");
    }
    Ok(())
}

fn pipe(set: &Set, millions: usize) -> Result<()> {
    let (text, copies) = (set.lines.concat(), millions * 1_000_000 / set.lines.len());
    let (reader, mut writer) = io::pipe()?;
    let start = Instant::now();
    let feeder =
        thread::spawn(move || (0..copies).try_for_each(|_| writer.write_all(text.as_bytes())));
    let peak = peak_megabytes(&FIRST, reader)?;
    feeder.join().map_err(|_| "the feeder panicked")??;
    let time = start.elapsed().as_secs_f64();
    println!("| {millions} million through a pipe | {time:.2} s, {peak:.1} MB |");
    Ok(())
}

fn saved(text: &str) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    file.write_all(text.as_bytes())?;
    Ok(file)
}

fn output(command: &[&str], input: &NamedTempFile) -> Result<Vec<u8>> {
    let mut process = Command::new(command[0]);
    process.args(&command[1..]).stdin(File::open(input)?).stderr(Stdio::null());
    Ok(process.output().map_err(|error| format!("{}: {error}", command[0]))?.stdout)
}
