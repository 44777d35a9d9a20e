//! The lesson's search as a film: it goes forward and back, and tells what each frame shows.

mod search;

use std::collections::VecDeque;

use board_check::knight::{Goal, Solved};
use board_cli::choose;
use wasm_bindgen::prelude::*;

use crate::goal;
use crate::{message, square};
use search::{Action, LARGEST, Pruning, Search, members};

const LAZY: [(&str, Pruning); 3] =
    [("ninguna", Pruning::None), ("record", Pruning::Record), ("limite", Pruning::GrowingLimit)];
const SUPERSTITIOUS: [(&str, Pruning); 3] = [
    ("ninguna", Pruning::None),
    ("alcanzables", Pruning::Reachable),
    ("colores", Pruning::Colours),
];

/// The search only runs forward. To go back it starts again from a copy, of which one is kept
/// every so many frames, and only the latest: more than anyone steps back through.
const FRAMES_PER_COPY: u64 = 4096;
const COPIES: usize = 16;

#[wasm_bindgen]
pub struct Lesson {
    search: Search,
    frame: u64,
    copies: VecDeque<(u64, Search)>,
}

/// What the search is doing. Its counts are floats, which is what the script's numbers are.
#[wasm_bindgen(getter_with_clone)]
pub struct Frame {
    /// The name by which the script knows the line of pseudocode.
    pub line: String,
    pub narration: String,
    pub walk: Vec<u16>,
    pub best: Vec<u16>,
    pub untried: Vec<u16>,
    /// The cells that a bound has just counted.
    pub counted: Vec<u16>,
    /// The cell that the knight is about to jump to, or has just left.
    pub other: Option<u16>,
}

#[wasm_bindgen]
impl Lesson {
    #[wasm_bindgen(constructor)]
    pub fn new(problem: &str, input: &str, pruning: &str) -> Result<Lesson, String> {
        let goal = goal(problem)?;
        let board = Solved::parse(goal, input.as_bytes()).map_err(message)?.board;
        if board.size() > LARGEST {
            let size = board.size();
            return Err(format!("N = {size} es demasiado para mirar: aquí llega hasta {LARGEST}"));
        }
        let prunings = if goal == Goal::ShortestTrap { LAZY } else { SUPERSTITIOUS };
        let pruning = choose("la poda", pruning.as_ref(), &prunings).map_err(message)?;
        Ok(Self { search: Search::new(&board, goal, pruning), frame: 0, copies: VecDeque::new() })
    }

    /// The largest N that can be watched.
    pub fn largest() -> u8 {
        LARGEST
    }

    /// Goes so many `frames` on, or to the end.
    pub fn advance(&mut self, frames: u32) {
        for _ in 0..frames {
            if self.has_ended() {
                return;
            }
            if self.frame.is_multiple_of(FRAMES_PER_COPY) {
                self.copies.truncate(COPIES - 1);
                self.copies.push_front((self.frame, self.search.clone()));
            }
            self.search.advance();
            self.frame += 1;
        }
    }

    /// Goes one frame back.
    pub fn back(&mut self) {
        // The latest copy is always of an earlier frame, and is made again on the way.
        let Some((frame, search)) = self.copies.pop_front() else { return };
        let frames = (self.frame - 1 - frame) as u32;
        (self.frame, self.search) = (frame, search);
        self.advance(frames);
    }

    #[wasm_bindgen(js_name = hasEnded)]
    pub fn has_ended(&self) -> bool {
        self.search.action == Action::End
    }

    /// How many frames lie behind.
    pub fn position(&self) -> f64 {
        self.frame as f64
    }

    /// How many times `explorar` has been called: the lesson's «pasos».
    pub fn nodes(&self) -> f64 {
        self.search.nodes as f64
    }

    pub fn frame(&self) -> Frame {
        let search = &self.search;
        let (line, other) = match search.action {
            Action::Start => ("start", None),
            Action::Deepen => ("deepen", None),
            Action::Visit => ("visit", None),
            Action::Record => ("record", None),
            Action::Hope { .. } => ("hope", None),
            Action::Cut { .. } => ("cut", None),
            Action::Jump { to } => ("jump", Some(to)),
            Action::Undo { from, .. } => ("undo", Some(from)),
            Action::End => ("end", None),
        };
        let has_counted =
            matches!(search.action, Action::Hope { .. } | Action::Cut { bound: Some(_) });
        Frame {
            line: line.into(),
            narration: narrate(search),
            walk: search.walk.clone(),
            best: search.best.clone(),
            untried: members(search.untried()).collect(),
            counted: members(if has_counted { search.reachable() } else { 0 }).collect(),
            other,
        }
    }
}

fn narrate(search: &Search) -> String {
    let at = |cell: u16| square(cell, search.size).expect("the search stays on the board");
    let (length, best, limit) = (search.walk.len(), search.best.len(), search.limit);
    match search.action {
        Action::Start => "El tablero está vacío. La búsqueda aún no empieza.".into(),
        Action::Deepen => format!("Aún no hay un encierro: busca con límite {limit}."),
        Action::Visit => format!("Pisa {}: es la casilla {length}.", at(search.walk[length - 1])),
        Action::Record if search.goal == Goal::ShortestTrap => {
            format!("Sin salida con {best}: es el encierro más corto hasta ahora.")
        }
        Action::Record => format!("Récord: {best}. Guarda una copia del recorrido."),
        Action::Hope { bound } => {
            format!(
                "Lleva {length} y la cota es {bound}: {length} + {bound} pasa de {best}. Sigue."
            )
        }
        Action::Cut { bound: Some(bound) } => {
            format!(
                "Poda: lleva {length} y la cota es {bound}; {length} + {bound} no pasa de {best}."
            )
        }
        Action::Cut { bound: None } => format!("Poda: lleva {length}, y el límite es {limit}."),
        Action::Jump { to } => format!("Prueba el salto a {}.", at(to)),
        Action::Undo { from, was_stuck: true } => {
            format!("{} no tiene salida: la libera y retrocede.", at(from))
        }
        Action::Undo { from, .. } => {
            format!("Nada más que probar desde {}: la libera y retrocede.", at(from))
        }
        Action::End => format!("Fin: el mejor recorrido mide {best}, y no hay otro mejor."),
    }
}
