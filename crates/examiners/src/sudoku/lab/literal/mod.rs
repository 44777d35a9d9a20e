//! The grids that are written out in a source or in a text, and how to write another in their place.
//!
//! A *group* is some cells that stand together: a bracketed list of constants, or a line of text.
//! Groups that follow one another and add up to 81 cells are a *literal*. So one rule finds a
//! matrix, a flat array, nine strings, and nine rows that are appended one by one. Only the cells
//! are ever replaced, so all that stands between them stays as the student wrote it.

use std::ops::Range;

use board_check::sudoku::clues;
use board_core::sudoku::Board;
use runner::lexer::{self, Kind, Token};

/// The characters that may stand for a blank in a line of text.
const BLANKS: [char; 11] = ['0', '.', '_', '*', '-', 'x', 'X', '?', '#', '·', ' '];

/// The most tokens between two groups of a literal: enough for `); filas.push_back(vector<int>`.
const MOST_TOKENS_BETWEEN: usize = 14;

/// No more literals than this are looked for in one text.
const MOST_LITERALS: usize = 200;

#[derive(Clone, Debug)]
pub struct Literal {
    pub board: Board,
    /// Where each cell is written, in reading order.
    pub spans: Vec<Range<usize>>,
    /// How a blank is written, unless there is none.
    pub blank: Option<String>,
    /// What stands on each side of a clue.
    pub quote: String,
}

#[derive(Clone)]
struct Cell {
    span: Range<usize>,
    /// 0 for anything but a clue.
    digit: u8,
}

struct Group {
    cells: Vec<Cell>,
    /// The indices of the tokens that it lies in.
    tokens: Range<usize>,
}

impl Literal {
    pub fn start(&self) -> usize {
        self.spans[0].start
    }

    pub fn end(&self) -> usize {
        self.spans[80].end
    }

    /// Whether it has a blank. A full grid does not tell how to write one.
    pub fn is_puzzle(&self) -> bool {
        self.blank.is_some()
    }
}

/// `text` with `puzzle` in place of each of `literals`, which are in it in this order.
pub fn replaced(text: &str, literals: &[Literal], puzzle: &Board) -> String {
    let (mut copy, mut copied_up_to) = (String::new(), 0);
    for Literal { spans, blank, quote, .. } in literals {
        for (span, digit) in spans.iter().zip(puzzle.cells()) {
            copy += &text[copied_up_to..span.start];
            match blank {
                Some(blank) if *digit == 0 => copy += blank,
                _ => copy += &format!("{quote}{digit}{quote}"),
            }
            copied_up_to = span.end;
        }
    }
    copy + &text[copied_up_to..]
}

/// The literals in the source `text`, in order. Those in comments do not count.
pub fn in_source(language: &str, text: &str) -> Vec<Literal> {
    let tokens = lexer::tokens(language, text);
    let mut literals = assemble(text, &lists(&tokens));
    for blank in BLANKS {
        let mut groups = Vec::new();
        for (index, token) in tokens.iter().enumerate().filter(|(_, t)| t.kind == Kind::Quoted) {
            groups.extend(lines(token.text, token.start, blank, index));
        }
        literals.extend(assemble(text, &groups));
    }
    without_overlaps(literals)
}

/// The literals in a data file or in an output, in order.
pub fn in_text(text: &str) -> Vec<Literal> {
    let with_blank = |blank| assemble(text, &lines(text, 0, blank, 0));
    without_overlaps(BLANKS.into_iter().flat_map(with_blank).collect())
}

/// Each bracketed list of 3, 9, 27 or 81 constants.
fn lists(tokens: &[Token]) -> Vec<Group> {
    let mut groups = Vec::new();
    for (open, token) in tokens.iter().enumerate() {
        if matches!(token.text, "[" | "{" | "(")
            && let Some((cells, length)) = list(&tokens[open + 1..])
            && [3, 9, 27, 81].contains(&cells.len())
        {
            groups.push(Group { cells, tokens: open..open + 1 + length });
        }
    }
    groups
}

/// The constants from the start of `tokens` to a closing bracket, and how many tokens that takes.
fn list(tokens: &[Token]) -> Option<(Vec<Cell>, usize)> {
    let (mut cells, mut minus, mut awaits_cell) = (Vec::new(), None, true);
    for (index, token) in tokens.iter().enumerate() {
        match (token.kind, token.text) {
            (Kind::Sign, "]" | "}" | ")") => return Some((cells, index + 1)),
            (Kind::Sign, ",") => awaits_cell = true,
            (Kind::Sign, "-") => minus = Some(token.start),
            (Kind::Sign, "\\") => {}
            (Kind::Sign, _) => return None,
            _ if !awaits_cell => return None,
            _ => {
                let digit = match token.text.trim_matches(['"', '\'']).as_bytes() {
                    &[digit @ b'1'..=b'9'] if minus.is_none() => digit - b'0',
                    _ => 0,
                };
                let span = minus.take().unwrap_or(token.start)..token.span().end;
                cells.push(Cell { span, digit });
                awaits_cell = false;
            }
        }
    }
    None
}

/// Each line of `text` that has 9 or 81 cells, and otherwise only signs. `text` stands at `offset`,
/// in the token of that `index`, where `\n` ends a line too.
fn lines(text: &str, mut offset: usize, blank: char, index: usize) -> Vec<Group> {
    let mut groups = Vec::new();
    for line in text.split_inclusive('\n').flat_map(|line| line.split_inclusive("\\n")) {
        let mut cells = Vec::new();
        for (at, c) in line.trim_end_matches("\\n").char_indices() {
            let span = offset + at..offset + at + c.len_utf8();
            match c {
                '1'..='9' => cells.push(Cell { span, digit: c as u8 - b'0' }),
                _ if c == blank => cells.push(Cell { span, digit: 0 }),
                _ if c.is_alphanumeric() => {
                    cells.clear();
                    break;
                }
                _ => {}
            }
        }
        if [9, 81].contains(&cells.len()) {
            groups.push(Group { cells, tokens: index..index + 1 });
        }
        offset += line.len();
    }
    groups
}

/// The literals that `groups` make up. Where there are more than 81 cells in a run, as with two
/// puzzles or a list of the digits before one, a literal begins wherever no two clues clash.
fn assemble(text: &str, groups: &[Group]) -> Vec<Literal> {
    let go_together = |a: &Group, b: &Group| {
        a.cells.len() == b.cells.len() && b.tokens.start <= a.tokens.end + MOST_TOKENS_BETWEEN
    };
    let mut literals = Vec::new();
    for run in groups.chunk_by(go_together) {
        let (needed, mut first) = (81 / run[0].cells.len(), 0);
        while first + needed <= run.len() && literals.len() < MOST_LITERALS {
            let cells: Vec<&Cell> = run[first..][..needed].iter().flat_map(|g| &g.cells).collect();
            match literal(text, &cells) {
                Some(found) if run.len() == needed || found.board.clash().is_none() => {
                    literals.push(found);
                    first += needed;
                }
                _ => first += 1,
            }
        }
    }
    literals
}

/// The literal of these 81 `cells`, if all its blanks are written alike.
fn literal(text: &str, cells: &[&Cell]) -> Option<Literal> {
    let spelling = |cell: &&Cell| &text[cell.span.clone()];
    let mut blanks = cells.iter().filter(|cell| cell.digit == 0).map(spelling);
    let blank = blanks.next();
    if blanks.any(|other| Some(other) != blank) {
        return None;
    }
    let model = cells.iter().find(|cell| cell.digit != 0).unwrap_or(&cells[0]);
    let quote = spelling(model).chars().take(1).filter(|c| matches!(c, '"' | '\'')).collect();
    Some(Literal {
        board: Board::new(std::array::from_fn(|cell| cells[cell].digit)).expect("they are digits"),
        spans: cells.iter().map(|cell| cell.span.clone()).collect(),
        blank: blank.map(String::from),
        quote,
    })
}

/// `literals` in order. Of two readings of the same place, the one with more clues is kept.
fn without_overlaps(mut literals: Vec<Literal>) -> Vec<Literal> {
    literals.sort_by_key(|literal| std::cmp::Reverse(clues(&literal.board)));
    let mut kept: Vec<Literal> = Vec::new();
    for literal in literals {
        let is_apart =
            |other: &Literal| other.end() <= literal.start() || literal.end() <= other.start();
        if kept.iter().all(is_apart) {
            kept.push(literal);
        }
    }
    kept.sort_by_key(Literal::start);
    kept
}

#[cfg(test)]
mod tests;
