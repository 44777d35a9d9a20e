//! Times the executables in `bin/` as whole processes, and prints Markdown tables.
//!
//! ```text
//! bench knights TOOLS BASELINE
//! bench sudoku TOOLS BASELINE PUZZLES [NAME=PEER...]
//! ```
//!
//! `TOOLS` is a folder with `empty`, a C program that does nothing, and `portable`, a `sudoku` that
//! does not use AVX2. `BASELINE` is a folder with the executables to compare with. `PUZZLES` may be
//! the empty string. `docs/measurements.md` gives the method, and what a peer must answer to.

mod knights;
mod measure;
mod notations;
mod programs;
mod puzzles;
mod sets;
mod table;
mod workloads;

use std::process::ExitCode;

use programs::Programs;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let done = match args[..] {
        ["knights", tools, baseline] => knights::run(tools, baseline),
        ["sudoku", tools, baseline, folder, ref peers @ ..] => {
            sudoku(tools, baseline, folder, peers)
        }
        [measure::PEAK, ref command @ ..] => measure::report_peak(command),
        _ => Err("run it with make bench-knights or make bench-sudoku".into()),
    };
    if let Err(error) = &done {
        eprintln!("bench: {error}");
    }
    ExitCode::from(u8::from(done.is_err()))
}

fn sudoku(tools: &str, baseline: &str, folder: &str, peers: &[&str]) -> Result<()> {
    let programs = Programs::new(tools, baseline, peers)?;
    let generated = puzzles::generated();
    let read = if folder.is_empty() { Vec::new() } else { puzzles::read(folder)? };
    let all = if read.is_empty() { &generated } else { &read };
    let (sparse, ordinary): (Vec<_>, Vec<_>) =
        all.iter().partition(|set| set.name.starts_with("sparse"));
    sets::report(&programs, &ordinary)?;
    workloads::report(&programs, &generated[0], &sparse)
}
