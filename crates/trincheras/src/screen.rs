//! Everything that is printed besides the assignment's transcript.
//!
//! The terminal is never put in a special mode, and each colour ends with the symbol that it paints.
//! So an interrupt, whenever it comes, leaves nothing to restore.

use board_cli::trenches::{self, View};
use board_core::Square;
use board_core::trenches::Game;

use crate::board;
use crate::options::Options;

/// A symbol, and the code of its colour.
#[derive(Clone, Copy)]
struct Mark(char, &'static str);

const SOLDIER: Mark = Mark('1', "1;31");
const TRACK: Mark = Mark('1', "1;33");
const HIT: Mark = Mark('X', "1;32");
const MISS: Mark = Mark('o', "36");
const GROUND: Mark = Mark('.', "2");

pub struct Screen {
    options: Options,
    /// Whether someone is playing at a terminal.
    is_live: bool,
    colour: bool,
}

impl Screen {
    pub fn new(options: Options, is_live: bool) -> Self {
        Self { options, is_live, colour: board_cli::use_colour() }
    }

    pub fn opening(&self) -> String {
        if self.is_live { trenches::rules() } else { String::new() }
    }

    /// The board at the start, and after each turn.
    pub fn board(&self, game: &Game) -> String {
        match self.options.view {
            view if self.is_live => self.live_board(game, view.at(game)),
            View::Hidden => String::new(),
            view => board::plain(view.soldiers(game)),
        }
    }

    /// What follows the game, even one that was given up.
    pub fn closing(&self, game: &Game) -> String {
        if !self.is_live {
            return String::new();
        }
        let mut text = String::new();
        if game.outcome().is_none() {
            text = self.live_board(game, View::Full);
        } else if self.options.view == View::Hidden && !game.soldiers().is_empty() {
            text += "A ciegas casi nunca se gana: pruebe con --vista radar.\n";
        }
        text + &format!("Para repetir la partida: {}\n", self.options.replay())
    }

    fn live_board(&self, game: &Game, view: View) -> String {
        let soldier = if view == View::Radar { TRACK } else { SOLDIER };
        let last_target = game.shots().last().map(|shot| shot.target);
        let cell = |square: Square| {
            let has_soldier = view.soldiers(game).contains(&square);
            let symbol = self.paint(if has_soldier { soldier } else { terrain(game, square) });
            if last_target == Some(square) { format!("[{symbol}]") } else { format!(" {symbol} ") }
        };
        let rows = board::draw(|column| format!(" {column} "), cell);

        let mut text = String::from("\n");
        for (row, note) in rows.iter().zip(self.legend(game, view, soldier)) {
            text += format!("   {row}   {note}").trim_end();
            text += "\n";
        }
        text + "\n"
    }

    /// What stands to the right of each line of the board.
    fn legend(&self, game: &Game, view: View, soldier: Mark) -> Vec<String> {
        let mut notes = vec![String::new(); 9];
        notes[1] = "<- su línea: que no lleguen".into();
        if let Some(shot) = game.shots().last() {
            let mark = if shot.hit { HIT } else { MISS };
            notes[3] = format!("[{}] {}", self.paint(mark), trenches::news(shot));
        }
        notes[6] = format!(" {}  acierto", self.paint(HIT));
        notes[7] = format!(" {}  fallo", self.paint(MISS));
        if let Some(meaning) = view.legend() {
            notes[8] = format!(" {}  {meaning}", self.paint(soldier));
        }
        notes
    }

    fn paint(&self, Mark(symbol, code): Mark) -> String {
        if self.colour { format!("\x1b[{code}m{symbol}\x1b[0m") } else { symbol.into() }
    }
}

/// What the last shot at `square` left there.
fn terrain(game: &Game, square: Square) -> Mark {
    match game.shots().iter().rfind(|shot| shot.target == square) {
        Some(shot) if shot.hit => HIT,
        Some(_) => MISS,
        None => GROUND,
    }
}
