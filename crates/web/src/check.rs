//! `juez verificar`, with the picture of `juez dibujar` left for the script to paint.

use board_check::{Case, Cell, Figure, Judgement, Ruling, Style, knight, sudoku};
use board_core::Square;
use wasm_bindgen::prelude::*;

use crate::{cell, goal, message};

/// A legal input of any problem that has a checker.
#[wasm_bindgen]
pub struct Checker(Box<dyn Case>);

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new(problem: &str, input: &str) -> Result<Checker, String> {
        let bytes = input.as_bytes();
        Ok(Self(match problem {
            "sudoku" => Box::new(sudoku::Solved::parse(bytes).map_err(message)?),
            _ => Box::new(knight::Solved::parse(goal(problem)?, bytes).map_err(message)?),
        }))
    }

    /// The input as a program gets it from `juez`.
    pub fn input(&self) -> String {
        self.0.input().into()
    }

    /// The board, with no answer on it.
    pub fn empty(&self) -> Drawing {
        Drawing::new(&self.0.figure())
    }

    /// The board with an optimal answer.
    pub fn solved(&self) -> Drawing {
        Drawing::new(&self.0.solved())
    }

    pub fn judge(&self, output: &str) -> Verdict {
        Verdict::new(&self.0.judge(output.as_bytes()))
    }
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Verdict {
    /// `OPTIMA`, `VALIDA` or `INVALIDA`.
    pub name: String,
    pub meaning: String,
    /// The line of `juez verificar`.
    pub line: String,
    /// The board that the answer holds, if one could be read.
    pub drawing: Option<Drawing>,
}

impl Verdict {
    pub fn new(judgement: &Judgement) -> Self {
        let (name, _, meaning) = judgement.verdict.words();
        Self {
            name: name.into(),
            meaning: meaning.into(),
            line: judgement.to_string(),
            drawing: judgement.figure.as_ref().map(Drawing::new),
        }
    }
}

/// A [`Figure`], by cells.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Drawing {
    pub size: u8,
    #[wasm_bindgen(js_name = hasBoxes)]
    pub has_boxes: bool,
    pub blocked: Vec<u16>,
    pub start: Option<u16>,
    pub path: Vec<u16>,
    /// Its two ends, or nothing.
    #[wasm_bindgen(js_name = badMove)]
    pub bad_move: Vec<u16>,
    pub fault: Option<u16>,
    pub labels: Vec<Label>,
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Label {
    pub cell: u16,
    pub text: String,
    /// A class of the page's style sheet.
    pub style: String,
}

impl Drawing {
    fn new(figure: &Figure) -> Self {
        let place = |(row, column): Cell| cell(Square::new(row, column), figure.size);
        let places = |cells: &[Cell]| cells.iter().copied().map(place).collect();
        let mut labels = Vec::new();
        for board_check::Label(at, text, style) in &figure.labels {
            labels.push(Label {
                cell: place(*at),
                text: text.clone(),
                style: class(*style).into(),
            });
        }
        Self {
            size: figure.size,
            has_boxes: figure.ruling == Ruling::Boxes,
            blocked: places(&figure.blocked),
            start: figure.start.map(place),
            path: places(&figure.path),
            bad_move: places(figure.bad_move.as_slice().as_flattened()),
            fault: figure.fault.map(place),
            labels,
        }
    }
}

fn class(style: Style) -> &'static str {
    match style {
        Style::First => "disc first",
        Style::Step => "disc",
        Style::Last => "disc last",
        Style::Faded => "disc faded",
        Style::Fault => "disc wrong",
        Style::Given => "given",
        Style::Added => "added",
    }
}
