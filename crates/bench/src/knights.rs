//! The knights: their start-up, and every legal input as a multiple of the time for a trivial one.

use crate::Result;
use crate::measure::{median, peak_megabytes, saved, seconds, take_turns, typed, words};
use crate::table;

/// How many inputs share one measurement of the trivial input.
const BLOCK: usize = 100;
/// How often each of the slowest hundredth is timed again, and each of the slowest ten.
const REPEATS: usize = 5;
const MORE_REPEATS: usize = 51;
const EXAMPLE_TURNS: usize = 1001;

struct Timing {
    input: String,
    ratio: f64,
    runs: usize,
}

pub fn run(tools: &str, baseline: &str) -> Result<()> {
    table::heading(&["On its example", "Time", "As a multiple of an empty C program", "Baseline"]);
    for (name, example) in [("flojoZZ", "4 2 2\n"), ("malasZZ", "4 1 3 3\n")] {
        let paths = [format!("bin/{name}"), format!("{baseline}/{name}"), format!("{tools}/empty")];
        let times =
            take_turns(&paths.map(|path| words(&path, "")), &saved(example)?, EXAMPLE_TURNS)?;
        let [ours, theirs] = [0, 1].map(|program| table::ratio(times[program].over(&times[2])));
        table::row(&[
            format!("`{name}`"),
            format!("{:.2} ms", 1e3 * times[0].median()),
            ours,
            theirs,
        ]);
    }

    let (lazy, superstitious) = legal_inputs();
    table::heading(&[
        "Program | Inputs | Trivial input | Median | 99th percentile | Worst | Memory",
    ]);
    for (name, trivial, inputs) in
        [("flojoZZ", "1 1 1", lazy), ("malasZZ", "2 1 2 2", superstitious)]
    {
        for (folder, label) in [("bin", ""), (baseline, ", baseline")] {
            let knight = Knight { command: words(&format!("{folder}/{name}"), ""), trivial };
            knight.report(&format!("`{name}`{label}"), &inputs)?;
        }
    }
    Ok(())
}

/// Those of the lazy knight, and those of the superstitious one.
fn legal_inputs() -> (Vec<String>, Vec<String>) {
    let (mut lazy, mut superstitious) = (Vec::new(), Vec::new());
    for size in 1..=20 {
        for row in 1..=size {
            for column in 1..=size {
                lazy.push(format!("{size} {row} {column}"));
                for modulus in (2..=2 * size).filter(|modulus| (row + column) % modulus != 0) {
                    superstitious.push(format!("{size} {row} {column} {modulus}"));
                }
            }
        }
    }
    (lazy, superstitious)
}

struct Knight {
    command: Vec<String>,
    trivial: &'static str,
}

impl Knight {
    fn report(&self, label: &str, inputs: &[String]) -> Result<()> {
        let mut timings = self.time_once(inputs)?;
        self.confirm(&mut timings, inputs.len() / 100 + 1, REPEATS)?;
        self.confirm(&mut timings, 10, MORE_REPEATS)?;
        let mut peak = 0.0;
        for input in timings[..10].iter().map(|timing| &timing.input).chain(inputs.last()) {
            peak = peak_megabytes(&self.command, typed(input)?)?.max(peak);
        }
        let at = |rank: usize| table::ratio(timings[rank].ratio);
        table::row(&[
            label.to_owned(),
            table::whole(timings.len()),
            format!("{:.2} ms", 1e3 * self.median_seconds(self.trivial, 201)?),
            at(timings.len() / 2),
            at(timings.len() / 100),
            format!("{} (`{}`)", at(0), timings[0].input),
            format!("{peak:.1} MB"),
        ]);
        Ok(())
    }

    fn time_once(&self, inputs: &[String]) -> Result<Vec<Timing>> {
        let mut timings = Vec::new();
        for block in inputs.chunks(BLOCK) {
            let trivial = self.median_seconds(self.trivial, REPEATS)?;
            for input in block {
                let ratio = self.seconds(input)? / trivial;
                timings.push(Timing { input: input.clone(), ratio, runs: 1 });
            }
        }
        Ok(timings)
    }

    /// A run may be slow by chance. So this sorts `timings`, slowest first, and times the first
    /// `count` again, until each of those is the median of `runs` pairs with a trivial run.
    fn confirm(&self, timings: &mut [Timing], count: usize, runs: usize) -> Result<()> {
        loop {
            timings.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
            if timings[..count].iter().all(|timing| timing.runs >= runs) {
                return Ok(());
            }
            for timing in timings[..count].iter_mut().filter(|timing| timing.runs < runs) {
                let mut ratios = Vec::new();
                for _ in 0..runs {
                    ratios.push(self.seconds(&timing.input)? / self.seconds(self.trivial)?);
                }
                (timing.ratio, timing.runs) = (median(&mut ratios), runs);
            }
        }
    }

    fn median_seconds(&self, input: &str, runs: usize) -> Result<f64> {
        Ok(median(&mut (0..runs).map(|_| self.seconds(input)).collect::<Result<Vec<_>>>()?))
    }

    fn seconds(&self, input: &str) -> Result<f64> {
        seconds(&self.command, typed(&format!("{input}\n"))?)
    }
}
