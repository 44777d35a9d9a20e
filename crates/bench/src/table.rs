//! The Markdown table, printed row by row.

use crate::measure::Times;

/// Names the processor, since the ratios depend on it, and begins the table.
pub fn heading() {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let line = info.lines().find(|line| line.split('\t').next() == Some(name));
        line.and_then(|line| line.split_once(": ")).map_or("?", |(_, value)| value)
    };
    let has = |flag: &&str| field("flags").split(' ').any(|it| it == *flag);
    let vectors = ["avx512bw", "avx2"].into_iter().find(has).unwrap_or("no avx2");
    let (name, family, model) = (field("model name"), field("cpu family"), field("model"));
    println!("\nProcessor: {name} (family {family}, model {model}, {vectors})\n");
    println!("| Work | Compared | Time | Ours | Baseline | Target |\n|---|---|---|---|---|---|");
}

pub fn row(cells: [&str; 6]) {
    println!("| {} |", cells.join(" | "));
}

/// A row for how many times as long `ours` and the `baseline` take as the program `other`.
pub fn time_row(work: &str, other: &str, [ours, baseline, theirs]: [&Times; 3], target: f64) {
    row([
        work,
        &format!("Time, over {other}'s"),
        &format!("{:.2} ms", ours.milliseconds()),
        &ratio(ours.over(theirs)),
        &ratio(baseline.over(theirs)),
        &format!("at most {target:.1}×"),
    ]);
}

pub fn ratio(value: f64) -> String {
    format!("{value:.2}×")
}
