//! A figure as an SVG picture, to stand alone or inside a page.

use askama::Template;

use crate::{Cell, Figure, Ruling, Style};

/// The side of a square, and the room for the row and column numbers, in pixels.
const CELL: usize = 36;
const MARGIN: usize = 24;
/// The height of a line of the caption, and the width that one of its characters may take.
const LINE: usize = 19;
const LETTER: usize = 8;

const INK: &str = "#1f2933";
const BLUE: &str = "#2563eb";
const GREEN: &str = "#15803d";
const RED: &str = "#dc2626";
const GREY: &str = "#6b7280";

#[derive(Template)]
#[template(path = "board.svg")]
pub struct Drawing<'a> {
    figure: &'a Figure,
    title: &'a str,
    caption: Vec<String>,
    width: usize,
    height: usize,
}

/// The board alone, for a page that has its own caption.
pub fn board<'a>(figure: &'a Figure, title: &'a str) -> Drawing<'a> {
    Drawing { figure, title, caption: Vec::new(), width: side(figure), height: side(figure) }
}

/// The board with `title` written under it, as a file of its own.
pub fn captioned(figure: &Figure, title: &str) -> String {
    let width = side(figure).max(11 * CELL);
    let caption = wrap(title, (width - MARGIN) / LETTER);
    let height = side(figure) + LINE * (caption.len() + 1);
    format!("{}\n", Drawing { figure, title, caption, width, height })
}

fn side(figure: &Figure) -> usize {
    MARGIN + CELL * usize::from(figure.size) + 6
}

/// Where a row or a column begins.
fn edge(line: &u8) -> usize {
    MARGIN + CELL * usize::from(line.saturating_sub(1))
}

fn middle(line: &u8) -> usize {
    edge(line) + CELL / 2
}

/// A path that draws `shape` from the corner of each of `cells`.
fn on_each(cells: impl IntoIterator<Item = Cell>, shape: &str) -> String {
    cells
        .into_iter()
        .map(|(row, column)| format!("M{} {}{shape}", edge(&column), edge(&row)))
        .collect()
}

fn tiles(cells: impl IntoIterator<Item = Cell>) -> String {
    on_each(cells, &format!("h{CELL}v{CELL}h-{CELL}z"))
}

/// The centres of `cells`, for a line through them.
fn points(cells: &[Cell]) -> String {
    let point = |(row, column): &Cell| format!("{},{}", middle(column), middle(row));
    cells.iter().map(point).collect::<Vec<_>>().join(" ")
}

/// The colours of the fill, the rim and the text of a label, if it is a disc.
fn disc(style: &Style) -> Option<(&'static str, &'static str, &'static str)> {
    match style {
        Style::First => Some((GREEN, GREEN, "white")),
        Style::Step => Some(("white", BLUE, INK)),
        Style::Last => Some((BLUE, BLUE, "white")),
        Style::Faded => Some(("white", "#d1d5db", GREY)),
        Style::Fault => Some((RED, RED, "white")),
        Style::Given | Style::Added => None,
    }
}

impl Drawing<'_> {
    fn inner_side(&self) -> usize {
        CELL * usize::from(self.figure.size)
    }

    fn dark_tiles(&self) -> String {
        let lines = || 1..=self.figure.size;
        let cells = lines().flat_map(|row| lines().map(move |column| (row, column)));
        tiles(cells.filter(|(row, column)| (row + column) % 2 == 1))
    }

    fn blocked_tiles(&self) -> String {
        tiles(self.figure.blocked.iter().copied())
    }

    fn crosses(&self) -> String {
        on_each(self.figure.blocked.iter().copied(), "m13 13l10 10m0-10l-10 10")
    }

    fn start_tile(&self) -> String {
        tiles(self.figure.start)
    }

    /// Whether the board has anything on it but its squares.
    fn has_walk(&self) -> bool {
        let Figure { ruling, path, fault, .. } = self.figure;
        *ruling == Ruling::Chess && (!path.is_empty() || fault.is_some())
    }

    fn caption_top(&self) -> usize {
        side(self.figure)
    }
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
