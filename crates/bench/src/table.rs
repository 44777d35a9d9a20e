//! The Markdown table, printed row by row.

use crate::measure::Times;

/// What Linux says of the processor under `name`.
fn field(name: &str) -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let line = info.lines().find(|line| line.split('\t').next() == Some(name));
    line.and_then(|line| line.split_once(": ")).map_or("?", |(_, value)| value).to_owned()
}

/// The processor's widest vectors.
pub fn vectors() -> &'static str {
    let flags = field("flags");
    let has = |flag: &&str| flags.split(' ').any(|it| it == *flag);
    ["avx512bw", "avx2"].into_iter().find(has).unwrap_or("no avx2")
}

/// Names the processor, since the ratios depend on it, and begins the table.
pub fn heading() {
    let (name, family, model) = (field("model name"), field("cpu family"), field("model"));
    let vectors = vectors();
    println!("\nProcessor: {name} (family {family}, model {model}, {vectors})\n");
    println!("| Work | Compared | Time | Ours | Baseline | Target |\n|---|---|---|---|---|---|");
}

pub fn row(cells: [&str; 6]) {
    println!("| {} |", cells.join(" | "));
}

/// A row for how many times as long `ours` and the `baseline` take as the program `other`.
pub fn time_row(
    work: &str,
    other: &str,
    [ours, baseline, theirs]: [&Times; 3],
    target: Option<f64>,
) {
    row([
        work,
        &format!("Time, over {other}'s"),
        &format!("{:.2} ms", ours.milliseconds()),
        &ratio(ours.over(theirs)),
        &ratio(baseline.over(theirs)),
        &target.map_or(String::new(), |target| format!("at most {target:.1}×")),
    ]);
}

pub fn ratio(value: f64) -> String {
    format!("{value:.2}×")
}
