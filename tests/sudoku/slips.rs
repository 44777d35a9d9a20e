//! One human slip in a file of any notation gives the right puzzles, or an error after right ones.

use std::sync::LazyLock;

use board_core::sudoku::{Board, Symmetry, generate};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{parse, seeded};

static PUZZLES: LazyLock<Vec<Board>> = LazyLock::new(|| generate(8, 0..200, Symmetry::None));

/// A way of writing puzzles as tables.
#[derive(Clone, Copy, Debug)]
struct Notation {
    /// What stands before the cells of a row, between them and after them, and the blank.
    row: [&'static str; 4],
    /// The names of the columns, and of the rows, between commas.
    heading: Option<&'static str>,
    labels: Option<&'static str>,
    /// The line between two bands, and the one between two puzzles.
    rule: Option<&'static str>,
    divider: Divider,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Divider {
    None,
    Line(&'static str),
    /// A row of empty fields.
    Margin,
}

const FROM_ONE: &str = "1,2,3,4,5,6,7,8,9";
const FROM_ZERO: &str = "0,1,2,3,4,5,6,7,8";
const LETTERS: &str = "A,B,C,D,E,F,G,H,I";

fn notations() -> impl Strategy<Value = Notation> {
    let rows = select(&[
        ["", "", "", "."],
        ["", "", "", "-"],
        ["", " ", "", "0"],
        ["", " ", "", "-"],
        ["  ", "   ", " ", "NA"],
        ["", ",", "", "0"],
        ["", ",", "", ""],
        ["", ";", "", ""],
        ["", "\t", "", ""],
        ["\"", "\",\"", "\"", "NA"],
        ["| ", " | ", " |", " "],
        ["| ", " | ", " |", "."],
    ]);
    let headings = select(&[FROM_ONE, FROM_ZERO, LETTERS, "V1,V2,V3,V4,V5,V6,V7,V8,V9"]);
    let labels = select(&[
        FROM_ONE,
        FROM_ZERO,
        LETTERS,
        "fila 1,fila 2,fila 3,fila 4,fila 5,fila 6,fila 7,fila 8,fila 9",
    ]);
    let rules = select(&["", "------+-------+------"]);
    let dividers =
        select(&[Divider::None, Divider::Line(""), Divider::Line("Otro sudoku"), Divider::Margin]);
    let parts = (
        rows,
        prop::option::of(headings),
        prop::option::of(labels),
        prop::option::of(rules),
        dividers,
    );
    parts
        .prop_map(|(row, heading, labels, rule, divider)| Notation {
            row,
            heading,
            labels,
            rule,
            divider,
        })
        .prop_filter("people write it", |notation| {
            let [_, between, _, blank] = notation.row;
            let is_plain_sheet =
                blank.is_empty() && notation.rule.is_none() && notation.heading.is_none();
            (notation.divider != Divider::Margin || is_plain_sheet)
                && (notation.heading.is_none() || !between.is_empty())
        })
}

impl Notation {
    fn line(&self, label: Option<&str>, cells: &[String]) -> String {
        let [before, between, after, _] = self.row;
        let after_label = if between.is_empty() { ": " } else { between };
        let label = label.map_or(String::new(), |label| format!("{label}{after_label}"));
        format!("{before}{label}{}{after}", cells.join(between))
    }

    fn cells(&self, digits: &[u8]) -> Vec<String> {
        digits
            .iter()
            .map(|&digit| if digit == 0 { self.row[3].into() } else { digit.to_string() })
            .collect()
    }

    /// The lines of `boards`, after `slip` has had the row that comes at `victim`.
    fn write(&self, boards: &[Board], slip: Option<Slip>, victim: usize, column: usize) -> String {
        let (mut lines, corner) = (Vec::new(), self.labels.map(|_| ""));
        for (at, digits) in boards.iter().flat_map(|board| board.cells().chunks(9)).enumerate() {
            match (at % 9, self.divider) {
                (3 | 6, _) => lines.extend(self.rule.map(String::from)),
                (0, Divider::Line(line)) if at > 0 => lines.push(line.to_owned()),
                (0, Divider::Margin) if at > 0 => {
                    lines.push(self.line(corner, &self.cells(&[0; 9])))
                }
                _ => {}
            }
            if let (0, Some(names)) = (at % 9, self.heading) {
                lines.push(
                    self.line(corner, &names.split(',').map(String::from).collect::<Vec<_>>()),
                );
            }
            let (slip, mut cells) = (slip.filter(|_| at == victim), self.cells(digits));
            match slip {
                Some(Slip::CellLost) => _ = cells.remove(column),
                Some(Slip::CellDoubled) => cells.insert(column, cells[column].clone()),
                _ => {}
            }
            let line =
                self.line(self.labels.and_then(|labels| labels.split(',').nth(at % 9)), &cells);
            match slip {
                Some(Slip::RowLost) => {}
                Some(Slip::RowDoubled) => lines.extend([line.clone(), line]),
                Some(Slip::Above(text)) => lines.extend([text.to_owned(), line]),
                Some(Slip::Label) => lines.push(format!("a) {line}")),
                Some(Slip::Note) => lines.push(format!("{line} ojo")),
                Some(Slip::Cut) => {
                    return lines.join("\n") + "\n" + &line[..line.len() * column / 9];
                }
                _ => lines.push(line),
            }
        }
        lines.join("\n")
    }

    /// Whether a slip has made another well-formed file: `board` is nine consecutive rows of `text`,
    /// where some line can be a margin or a heading as well as a row.
    fn could_mean(&self, board: &Board, text: &str) -> bool {
        let rows: Vec<String> =
            board.cells().chunks(9).map(|digits| self.line(None, &self.cells(digits))).collect();
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        let empty_row = self.line(None, &self.cells(&[0; 9]));
        let is_rule = |line: &str| !line.contains(|c: char| c.is_alphanumeric() || c == '.');
        lines.retain(|line| *line == empty_row || !is_rule(line));
        let has_no_symbol = ["", " ", "-"].contains(&self.row[3]);
        let mut has_look_alike = has_no_symbol && lines.contains(&empty_row);
        for line in &mut lines {
            let digits: Vec<u8> =
                line.bytes().filter(u8::is_ascii_digit).map(|it| it - b'0').collect();
            let counts_up = digits.iter().copied().eq(0..9) || digits.iter().copied().eq(1..10);
            if counts_up && self.labels.is_none() && !line.contains('V') {
                *line = self.line(None, &self.cells(&digits));
                has_look_alike = true;
            }
        }
        has_look_alike && lines.windows(9).any(|nine| nine == rows)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    RowLost,
    RowDoubled,
    CellLost,
    CellDoubled,
    Above(&'static str),
    Label,
    Note,
    Cut,
}

const SLIPS: [Slip; 11] = [
    Slip::RowLost,
    Slip::RowDoubled,
    Slip::CellLost,
    Slip::CellDoubled,
    Slip::Above("1 2 3 4 5 6 7 8 9"),
    Slip::Above("A B C D E F G H I"),
    Slip::Above("revisar esta fila"),
    Slip::Above(""),
    Slip::Label,
    Slip::Note,
    Slip::Cut,
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_slip_gives_no_wrong_puzzle(
        notation in notations(),
        (first, count) in (0..196_usize, 1..4_usize),
        victim in any::<Index>(),
        column in 0..9_usize,
    ) {
        let (boards, victim) = (&PUZZLES[first..first + count], victim.index(count * 9));
        let clean = notation.write(boards, None, 0, 0);
        prop_assert_eq!(parse(&clean), (boards.to_vec(), None), "{}", clean);

        for slip in SLIPS {
            let text = notation.write(boards, Some(slip), victim, column);
            let (found, error) = parse(&text);
            let is_right = match error {
                None if slip != Slip::Cut => found == boards,
                None => found == boards[..victim.div_ceil(9)] || text.trim_end() == clean.trim_end(),
                Some(_) => boards.starts_with(&found),
            };
            let mut strangers = found.iter().filter(|board| !boards.contains(board)).peekable();
            let is_well_formed = strangers.peek().is_some() && strangers.all(|board| notation.could_mean(board, &text));
            prop_assert!(is_right || is_well_formed, "{slip:?} in row {victim}: {error:?}\n{text}");
        }
    }
}
