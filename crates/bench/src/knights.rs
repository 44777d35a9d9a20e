//! Every legal input of both knights, as a multiple of the time for a trivial one.

use crate::Result;
use crate::measure::{median, peak_megabytes, seconds, typed};

/// How many inputs share one measurement of the trivial input.
const BLOCK: usize = 50;
/// How often a slow input is timed again.
const REPEATS: usize = 9;
const LISTED: usize = 10;

struct Timing {
    input: String,
    ratio: f64,
    repeated: bool,
}

pub fn run() -> Result<()> {
    let starts =
        || (1..=20).flat_map(|n| (1..=n).flat_map(move |r| (1..=n).map(move |c| (n, r, c))));
    let lazy = starts().map(|(n, r, c)| format!("{n} {r} {c}"));
    let superstitious = starts().flat_map(|(n, r, c)| {
        (2..=2 * n).filter(move |m| (r + c) % m != 0).map(move |m| format!("{n} {r} {c} {m}"))
    });
    Knight { program: "bin/flojoZZ", trivial: "1 1 1" }.report(&lazy.collect::<Vec<_>>())?;
    Knight { program: "bin/malasZZ", trivial: "2 1 2 2" }.report(&superstitious.collect::<Vec<_>>())
}

struct Knight {
    program: &'static str,
    trivial: &'static str,
}

impl Knight {
    fn report(&self, inputs: &[String]) -> Result<()> {
        let timings = self.time_all(inputs)?;
        let slowest = &timings[..LISTED];
        let mut peak = 0.0;
        for input in slowest.iter().map(|timing| &timing.input).chain(inputs.last()) {
            peak = peak_megabytes(&[self.program], typed(input)?)?.max(peak);
        }
        let trivial = 1e3 * self.median_seconds(self.trivial, 201)?;
        let [middle, high, worst] =
            [timings.len() / 2, timings.len() / 100, 0].map(|rank| timings[rank].ratio);
        println!(
            "| Program | Inputs | Trivial input | Median | 99th percentile | Worst | Memory |"
        );
        println!("|---|---|---|---|---|---|---|");
        println!(
            "| {} | {} | {trivial:.2} ms | {middle:.2}× | {high:.2}× | {worst:.2}× | {peak:.1} MB |",
            self.program,
            timings.len()
        );
        let list: Vec<String> =
            slowest.iter().map(|it| format!("`{}` {:.2}×", it.input, it.ratio)).collect();
        println!("\nSlowest: {}\n", list.join(", "));
        Ok(())
    }

    /// Times each input once. One run may be slow by chance, so the slowest hundredth is timed
    /// again, until it holds only inputs that have been. The result is sorted, slowest first.
    fn time_all(&self, inputs: &[String]) -> Result<Vec<Timing>> {
        let mut timings = Vec::new();
        for block in inputs.chunks(BLOCK) {
            let trivial = self.median_seconds(self.trivial, REPEATS)?;
            for input in block {
                let ratio = self.seconds(input)? / trivial;
                timings.push(Timing { input: input.clone(), ratio, repeated: false });
            }
        }
        loop {
            timings.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
            let slowest = &mut timings[..=inputs.len() / 100];
            if slowest.iter().all(|timing| timing.repeated) {
                return Ok(timings);
            }
            for timing in slowest.iter_mut().filter(|timing| !timing.repeated) {
                let pair = |_| Ok(self.seconds(&timing.input)? / self.seconds(self.trivial)?);
                timing.ratio = median(&mut (0..REPEATS).map(pair).collect::<Result<Vec<_>>>()?);
                timing.repeated = true;
            }
        }
    }

    fn median_seconds(&self, input: &str, runs: usize) -> Result<f64> {
        Ok(median(&mut (0..runs).map(|_| self.seconds(input)).collect::<Result<Vec<_>>>()?))
    }

    fn seconds(&self, input: &str) -> Result<f64> {
        seconds(&[self.program], typed(&format!("{input}\n"))?)
    }
}
