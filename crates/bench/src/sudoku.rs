//! `sudoku`: sets of puzzles on one thread against the best peer, and one puzzle in a process.

use crate::measure::{MANY_TURNS, Words, output, saved, take_turns, words};
use crate::puzzles::{self, Set};
use crate::{Result, table};

/// Each task as our arguments and as a peer's.
const FIRST: (&str, &str) = ("resolver --primera --formato linea --hilos 1", "1");
const COUNT: (&str, &str) = ("contar --limite 2 --hilos 1", "2");
const TURNS: usize = 21;

struct Programs<'a> {
    baseline: String,
    /// The name and the path of each.
    peers: Vec<(&'a str, &'a str)>,
}

impl Programs<'_> {
    /// Ours, the baseline, and then each peer.
    fn commands(&self, (ours, theirs): (&str, &str)) -> Vec<Words> {
        let mut commands = vec![words("bin/sudoku", ours), words(&self.baseline, ours)];
        commands.extend(self.peers.iter().map(|(_, path)| words(path, theirs)));
        commands
    }
}

pub fn run(empty: &str, baseline: &str, folder: &str, peers: &[&str]) -> Result<()> {
    let mut programs = Programs { baseline: format!("{baseline}/sudoku"), peers: Vec::new() };
    for peer in peers {
        programs.peers.push(peer.split_once('=').ok_or(format!("{peer} is not NAME=PATH"))?);
    }
    let generated = puzzles::generated();
    let sets = if folder.is_empty() { &generated } else { &puzzles::read(folder)? };
    table::heading();
    for set in sets {
        check_counts(&programs, set)?;
        let (first, count) = (race(&programs, set, FIRST)?, race(&programs, set, COUNT)?);
        let [rival, time, ours, baseline] = [0, 1, 2, 3].map(|cell| {
            let (first, count) = (&first[cell], &count[cell]);
            if cell == 0 && first == count { first.clone() } else { format!("{first} / {count}") }
        });
        table::row([
            &format!("{} ({} puzzles), first / count", set.name, set.lines.len()),
            &format!("Speed, over {rival}'s"),
            &format!("{time} ms"),
            &ours,
            &baseline,
            if peers.is_empty() { "" } else { target() },
        ]);
    }
    one_puzzle(&programs, empty, &generated[0].lines[0])
}

/// How many times as fast as the best peer we aim to be, on this processor.
fn target() -> &'static str {
    if table::vectors() == "avx512bw" { "at least 5×" } else { "at least 4×" }
}

fn check_counts(programs: &Programs, set: &Set) -> Result<()> {
    let (file, commands) = (saved(&set.lines.concat())?, programs.commands(COUNT));
    let ours = output(&commands[0], &file)?;
    for command in &commands[1..] {
        if output(command, &file)? != ours {
            return Err(format!("{}'s counts differ from ours on {}", command[0], set.name).into());
        }
    }
    Ok(())
}

/// The best peer at `task`, our time, and how many times as fast as that peer ours and the baseline
/// are. With no peer, the baseline stands for one.
fn race(programs: &Programs, set: &Set, task: (&str, &str)) -> Result<[String; 4]> {
    let times = take_turns(&programs.commands(task), &saved(&set.lines.concat())?, TURNS)?;
    let (ours, baseline) = (&times[0], &times[1]);
    let peers = programs.peers.iter().map(|(name, _)| *name).zip(&times[2..]);
    let best = peers.min_by(|(_, a), (_, b)| a.over(ours).total_cmp(&b.over(ours)));
    let (name, best) = best.unwrap_or(("the baseline", baseline));
    let time = format!("{:.1}", ours.milliseconds());
    Ok([name.to_owned(), time, table::ratio(best.over(ours)), table::ratio(best.over(baseline))])
}

fn one_puzzle(programs: &Programs, empty: &str, line: &str) -> Result<()> {
    let mut commands = programs.commands(("", FIRST.1));
    commands.push(words(empty, ""));
    let mut times = take_turns(&commands, &saved(line)?, MANY_TURNS)?;
    let (work, empty) = ("One puzzle in a process", times.pop().expect("it was added last"));
    table::time_row(work, "an empty Rust program", [&times[0], &times[1], &empty], Some(1.3));
    for ((name, _), peer) in programs.peers.iter().zip(&times[2..]) {
        table::time_row(work, name, [&times[0], &times[1], peer], None);
    }
    Ok(())
}
