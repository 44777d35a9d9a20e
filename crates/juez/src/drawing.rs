//! An answer as an SVG picture, to stand alone or inside a page.

use board_core::Square;

use crate::answer::{Figure, Judgement};
use crate::markup::escape;
use crate::problem::{Case, Task, matrix};

/// The side of a square, and the room for the row and column numbers, in pixels.
const CELL: usize = 36;
const MARGIN: usize = 24;
/// The height of a line of the caption, and the width that one of its characters may take.
const LINE: usize = 19;
const LETTER: usize = 8;

const INK: &str = "#1f2933";
const PATH: &str = "#2563eb";
const START: &str = "#15803d";
const FAULT: &str = "#dc2626";
const FADED: &str = "#6b7280";

/// The board alone, for a page that has its own caption.
pub fn board(case: &Case, judgement: &Judgement) -> String {
    let side = side(case);
    svg(side, side, judgement, &shapes(case, judgement.figure.as_ref()))
}

/// The board with the verdict written under it.
pub fn captioned(case: &Case, judgement: &Judgement) -> String {
    let (side, mut body) = (side(case), shapes(case, judgement.figure.as_ref()));
    let width = side.max(11 * CELL);
    let lines = wrap(&judgement.to_string(), (width - MARGIN) / LETTER);
    for (index, line) in lines.iter().enumerate() {
        let (y, line) = (side + LINE * (index + 1), escape(line));
        body += &format!(r#"<text x="{MARGIN}" y="{y}" text-anchor="start">{line}</text>"#);
    }
    svg(width, side + LINE * (lines.len() + 1), judgement, &(body + "\n"))
}

fn size(case: &Case) -> u8 {
    match &case.task {
        Task::Knight { board, .. } => board.size(),
        Task::Sudoku { .. } => 9,
    }
}

fn side(case: &Case) -> usize {
    MARGIN + CELL * usize::from(size(case)) + 6
}

fn svg(width: usize, height: usize, judgement: &Judgement, body: &str) -> String {
    let title = escape(&judgement.to_string());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" text-anchor="middle" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>
{body}</svg>
"#
    )
}

fn shapes(case: &Case, figure: Option<&Figure>) -> String {
    let mut shapes = format!(r#"<g font-size="11" fill="{FADED}">"#);
    for number in 1..=size(case) {
        let (middle, _) = centre(Square::new(1, number));
        shapes +=
            &(text((middle, MARGIN / 2), number, "") + &text((MARGIN / 2, middle), number, ""));
    }
    shapes += "</g>\n";
    shapes += &match &case.task {
        Task::Knight { board, .. } => chessboard(board) + &figure.map(walk).unwrap_or_default(),
        Task::Sudoku { puzzle, .. } => sudoku(puzzle, figure),
    };
    if let Some(square) = figure.and_then(|figure| figure.fault) {
        let (x, y) = corner(square);
        shapes += &format!(
            r#"<rect class="falla" x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{FAULT}" fill-opacity=".15" stroke="{FAULT}" stroke-width="3"/>"#
        );
    }
    shapes + "\n"
}

fn chessboard(board: &board_core::knight::Board) -> String {
    let tiles = |wanted: &dyn Fn(Square) -> bool, shape: &str| -> String {
        let corners = Square::all(board.size()).filter(|&square| wanted(square)).map(corner);
        corners.map(|(x, y)| format!("M{x} {y}{shape}")).collect()
    };
    let tile = format!("h{CELL}v{CELL}h-{CELL}z");
    let dark = tiles(&|square| (square.row + square.column) % 2 == 1, &tile);
    let unlucky = tiles(&|square| board.is_blocked(square), &tile);
    let crosses = tiles(&|square| board.is_blocked(square), "m13 13l10 10m0-10l-10 10");
    let start = tiles(&|square| square == board.start(), &tile);
    let side = CELL * usize::from(board.size());
    format!(
        r##"<rect x="{MARGIN}" y="{MARGIN}" width="{side}" height="{side}" fill="#faf7f0" stroke="{FADED}"/>
<path d="{dark}" fill="#ebe4d4"/>
<path class="mala-suerte" d="{unlucky}" fill="#52525b"/>
<path d="{crosses}" stroke="#d4d4d8" stroke-width="2"/>
<path class="inicio" d="{start}" fill="#bbf7d0"/>
"##
    )
}

/// The legal steps joined by a line, the faulty jump dashed, and any later numbers faded.
fn walk(figure: &Figure) -> String {
    let line = |squares: &[Square], style: &str| {
        let points = squares.iter().map(|&square| centre(square)).map(|(x, y)| format!("{x},{y}"));
        let points = points.collect::<Vec<_>>().join(" ");
        format!("<polyline points=\"{points}\" fill=\"none\" stroke-width=\"2\" {style}/>\n")
    };
    let mut shapes = line(&figure.path, &format!(r#"stroke="{PATH}" stroke-opacity=".55""#));
    if let (Some(&last), Some(fault)) = (figure.path.last(), figure.fault)
        && [0, figure.path.len() as i64 + 1].contains(&figure.numbers[fault])
    {
        shapes += &line(&[last, fault], &format!(r#"stroke="{FAULT}" stroke-dasharray="5 3""#));
    }
    for square in Square::all(figure.numbers.size()).filter(|&s| figure.numbers[s] != 0) {
        let (fill, stroke, ink) = match figure.path.iter().position(|&step| step == square) {
            _ if figure.fault == Some(square) => (FAULT, FAULT, "white"),
            Some(0) => (START, START, "white"),
            Some(index) if index + 1 == figure.path.len() => (PATH, PATH, "white"),
            Some(_) => ("white", PATH, INK),
            None => ("white", "#d1d5db", FADED),
        };
        let ((x, y), number) = (centre(square), figure.numbers[square].to_string());
        shapes += &format!(r#"<circle cx="{x}" cy="{y}" r="13" fill="{fill}" stroke="{stroke}"/>"#);
        let number = if number.len() > 3 { "…" } else { &number };
        shapes += &text((x, y), number, &format!(r#" font-size="12" fill="{ink}""#));
        shapes.push('\n');
    }
    shapes
}

/// The clues in bold, and the digits that the answer adds in colour.
fn sudoku(puzzle: &board_core::sudoku::Board, figure: Option<&Figure>) -> String {
    let mut shapes = String::new();
    for index in 0..=9 {
        let (at, side, width) =
            (MARGIN + index * CELL, 9 * CELL, if index % 3 == 0 { 2.0 } else { 0.4 });
        shapes += &format!(
            r#"<path d="M{at} {MARGIN}v{side}M{MARGIN} {at}h{side}" stroke="{INK}" stroke-width="{width}" stroke-linecap="square"/>"#
        );
    }
    let clues = matrix(puzzle);
    let digits = figure.map_or(&clues, |figure| &figure.numbers);
    for square in Square::all(9).filter(|&square| digits[square] != 0) {
        let is_clue = digits[square] == clues[square];
        let style =
            if is_clue { r#"font-weight="bold""#.into() } else { format!(r#"fill="{PATH}""#) };
        shapes += &text(centre(square), digits[square], &format!(r#" font-size="18" {style}"#));
        shapes.push('\n');
    }
    shapes
}

fn text((x, y): (usize, usize), content: impl std::fmt::Display, attributes: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" dy=".35em"{attributes}>{content}</text>"#)
}

fn corner(square: Square) -> (usize, usize) {
    let at = |line: u8| MARGIN + CELL * usize::from(line - 1);
    (at(square.column), at(square.row))
}

fn centre(square: Square) -> (usize, usize) {
    let (x, y) = corner(square);
    (x + CELL / 2, y + CELL / 2)
}

/// `text` in lines of about `width` characters, broken between words.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
