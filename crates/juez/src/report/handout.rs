//! `enunciado.html`: the statement that students are given.

use askama::Template;
use board_check::drawing;
use examiners::{Exhibit, Statement};

use super::shown;
use crate::results::Terms;

/// The TeX that statements use, and how a page writes it.
const SIGNS: [(&str, &str); 3] = [("\\times", "×"), ("\\le", "≤"), ("\\ge", "≥")];

#[derive(Template)]
#[template(path = "handout.html")]
struct Page<'a> {
    title: &'a str,
    handout: &'a Handout,
}

#[derive(Template)]
#[template(path = "judge_statement.html")]
struct JudgePage<'a> {
    title: &'a str,
    text: &'a str,
    example: &'a Exhibit,
}

/// What the statement says.
pub struct Handout {
    pub terms: Terms,
    /// The title and the statement of each problem.
    pub problems: Vec<(String, Statement)>,
}

enum Block {
    Heading(String),
    Item(Vec<Span>),
    Paragraph(Vec<Span>),
}

enum Span {
    Text(String),
    Formula(String),
    Code(String),
}

pub fn render(handout: &Handout) -> String {
    Page { title: &handout.terms.title, handout }.to_string()
}

/// One problem's statement, with no rubric, for another judge to show.
pub fn render_alone(title: &str, text: &str, example: &Exhibit) -> String {
    JudgePage { title, text, example }.to_string()
}

fn blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        blocks.push(match (line.strip_prefix("# "), line.strip_prefix("- ")) {
            (Some(heading), _) => Block::Heading(heading.into()),
            (_, Some(item)) => Block::Item(spans(item)),
            _ => Block::Paragraph(spans(line)),
        });
    }
    blocks
}

/// Between two signs of a kind lies code or a formula, and outside them text.
fn spans(line: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    for (index, piece) in line.split('`').enumerate() {
        if index % 2 == 1 {
            spans.push(Span::Code(piece.into()));
            continue;
        }
        for (index, piece) in piece.split('$').enumerate() {
            let plain =
                SIGNS.iter().fold(piece.to_owned(), |text, (tex, sign)| text.replace(tex, sign));
            spans.push(if index % 2 == 1 { Span::Formula(plain) } else { Span::Text(plain) });
        }
    }
    spans
}
