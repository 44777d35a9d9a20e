//! The digits of a program's output, each with what is known of the number that it is part of.

use crate::text::without_escapes;

#[derive(Clone, Copy)]
pub struct Digit {
    pub value: u8,
    pub line: u32,
    /// How many digits its number has, and how many of them come before this one.
    pub width: u32,
    pub place: u32,
    pub is_negative: bool,
}

/// Whether these `nine` digits are written as a row: one by one, in threes or all together, and
/// with no minus sign. So `1 8417` does not end a row with 1 and 8.
pub fn is_written_as_row(nine: &[Digit]) -> bool {
    let Digit { width, place, .. } = nine[0];
    let is_whole = place % 9 == 0 && (9 % width == 0 || width % 9 == 0);
    is_whole && nine.iter().all(|digit| digit.width == width && !digit.is_negative)
}

/// The digits of `text`, with `05`, `5.00`, `5.0e+00` and NumPy's `int64(5)` each read as 5.
pub fn digits(text: &str) -> Vec<Digit> {
    let mut digits = Vec::new();
    for (line, drawn) in (0..).zip(text.split(['\n', '\r'])) {
        let plain = without_escapes(drawn);
        let has_signs = !dashes_are_drawing(plain.as_bytes());
        let mut before = &b""[..];
        for run in plain.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            if !run[0].is_ascii_digit() {
                before = run;
                continue;
            }
            let is_empty_fraction =
                matches!(before, b"." | b"e+") && run.iter().all(|&c| c == b'0');
            let is_type = run.len() < 3 && (before.ends_with(b"int") || before.ends_with(b"float"));
            if is_empty_fraction || is_type {
                continue;
            }
            let number = if run.len() == 2 && run[0] == b'0' { &run[1..] } else { run };
            let is_negative = has_signs && before.ends_with(b"-") && !before.ends_with(b"--");
            for (place, &character) in (0..).zip(number) {
                let (value, width) = (character - b'0', number.len() as u32);
                digits.push(Digit { value, line, width, place, is_negative });
            }
        }
    }
    digits
}

/// A minus sign neither follows a digit nor ends a line. Where a dash does, all those of its `line`
/// are separators or borders.
fn dashes_are_drawing(line: &[u8]) -> bool {
    line.trim_ascii_end().ends_with(b"-")
        || line.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'-')
}
