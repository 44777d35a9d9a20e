//! Trincheras. A seed and the shots decide a game, so the script keeps only those, and any moment
//! of it is played again from the start.

use board_cli::trenches::{self, VIEWS, View};
use board_cli::{choose, whole_number};
use board_core::trenches::{Game, Outcome, SIZE};
use wasm_bindgen::prelude::*;

use crate::{cells, message, square};

/// A moment of a game, as one view shows it.
#[wasm_bindgen(getter_with_clone)]
pub struct Battle {
    pub size: u8,
    /// The soldiers that are seen, and what their mark means.
    pub seen: Vec<u16>,
    pub legend: Option<String>,
    /// Whether they stand where they are seen.
    #[wasm_bindgen(js_name = isExact)]
    pub is_exact: bool,
    /// If they do, where each came from.
    pub tracks: Vec<u16>,
    /// For each shot, 1 if it hit.
    pub hits: Vec<u8>,
    /// What the last shot did.
    pub news: Option<String>,
    pub soldiers: usize,
    pub shells: usize,
    #[wasm_bindgen(js_name = isInvaded)]
    pub is_invaded: bool,
    pub ending: Option<String>,
    #[wasm_bindgen(js_name = isWon)]
    pub is_won: bool,
    /// What starts the same game in a terminal.
    pub command: String,
}

#[wasm_bindgen]
impl Battle {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: &str, view: &str, shots: &[u16]) -> Result<Battle, String> {
        let seed = whole_number("la semilla", seed, &(0..=u64::MAX)).map_err(message)?;
        let chosen = choose("la vista", view.as_ref(), &VIEWS).map_err(message)?;
        let mut game = Game::new(seed);
        for &shot in shots {
            game.fire(square(shot, SIZE)?).map_err(message)?;
        }
        let view = chosen.at(&game);
        let tracks = if view == View::Full { game.tracks() } else { &[] };
        Ok(Self {
            size: SIZE,
            seen: cells(view.soldiers(&game).iter().copied(), SIZE),
            legend: view.legend().map(Into::into),
            is_exact: view == View::Full,
            tracks: cells(tracks.iter().copied(), SIZE),
            hits: game.shots().iter().map(|shot| shot.hit.into()).collect(),
            news: game.shots().last().map(trenches::news),
            soldiers: game.soldiers().len(),
            shells: game.shells(),
            is_invaded: game.is_invaded(),
            ending: game.outcome().map(|outcome| trenches::ending(outcome).into()),
            is_won: game.outcome() == Some(Outcome::Defended),
            command: trenches::command(seed, chosen),
        })
    }

    pub fn rules() -> String {
        trenches::rules()
    }
}
