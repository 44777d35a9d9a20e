//! Files of puzzles on one thread: ours, its portable path, the baseline and the peers.

use crate::Result;
use crate::measure::{Times, output, saved, take_turns, words};
use crate::programs::Programs;
use crate::puzzles::Set;
use crate::table;

/// Each task as our arguments and as a peer's.
pub const FIRST: (&str, &str) = ("resolver --primera --formato linea --hilos 1", "1");
const COUNT: (&str, &str) = ("contar --limite 2 --hilos 1", "2");
const TURNS: usize = 21;

pub fn report(programs: &Programs, sets: &[&Set]) -> Result<()> {
    let mut measured = Vec::new();
    for &set in sets {
        measured.push((set, [time(programs, set, FIRST)?, time(programs, set, COUNT)?]));
    }
    let portable = programs.rivals().count() + 1;
    for (subject, title) in [(0, "Set"), (portable, "Set, on the portable path")] {
        // The baseline has no portable build to compare with.
        let rivals = || (1..).zip(programs.rivals()).skip(usize::from(subject == portable));
        let mut columns = vec![format!("{title} | Puzzles | Thousands a second")];
        columns.extend(rivals().map(|(_, name)| format!("Against {name}")));
        table::heading(&columns);
        for (set, [first, count]) in &measured {
            let rate = |times: &[Times]| {
                table::rate(set.lines.len() as f64 / times[subject].median() / 1e3)
            };
            let mut cells = vec![set.name.clone(), table::whole(set.lines.len())];
            cells.push(format!("{} / {}", rate(first), rate(count)));
            for (rival, _) in rivals() {
                let gain = |times: &[Times]| table::ratio(times[rival].over(&times[subject]));
                cells.push(format!("{} / {}", gain(first), gain(count)));
            }
            table::row(&cells);
        }
    }
    Ok(())
}

/// The times of ours, the baseline, each peer and the portable path. Their counts must agree.
fn time(programs: &Programs, set: &Set, task: (&str, &str)) -> Result<Vec<Times>> {
    let file = saved(&set.lines.concat())?;
    let mut commands = programs.commands(task.0, Some(task.1));
    commands.push(words(&programs.portable, task.0));
    if task == COUNT {
        let ours = output(&commands[0], &file)?;
        for command in &commands[1..] {
            if output(command, &file)? != ours {
                return Err(
                    format!("{}'s counts differ from ours on {}", command[0], set.name).into()
                );
            }
        }
    }
    take_turns(&commands, &file, TURNS)
}
