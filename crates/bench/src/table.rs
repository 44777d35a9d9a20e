//! Markdown tables, printed row by row.

/// Begins a table, after an empty line. Each of `columns` may be several, with ` | ` between.
pub fn heading(columns: &[impl AsRef<str>]) {
    let line = joined(columns);
    println!("\n{line}\n{}|", "|---".repeat(line.matches('|').count() - 1));
}

pub fn row(cells: &[impl AsRef<str>]) {
    println!("{}", joined(cells));
}

fn joined(cells: &[impl AsRef<str>]) -> String {
    let cells: Vec<&str> = cells.iter().map(AsRef::as_ref).collect();
    format!("| {} |", cells.join(" | "))
}

pub fn ratio(value: f64) -> String {
    format!("{value:.2}×")
}

/// A whole number, with commas between its thousands.
pub fn whole(value: usize) -> String {
    if value < 1000 {
        value.to_string()
    } else {
        format!("{},{:03}", whole(value / 1000), value % 1000)
    }
}

/// A rate, to three significant digits.
pub fn rate(value: f64) -> String {
    if value < 100.0 {
        return format!("{value:.1}");
    }
    let unit = 10_f64.powf(value.log10().floor() - 2.0);
    whole(((value / unit).round() * unit) as usize)
}
