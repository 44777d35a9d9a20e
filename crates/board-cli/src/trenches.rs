//! What the player of trincheras may see and is told, in a terminal or on the web page.

use board_core::Square;
use board_core::trenches::{Game, Outcome, SHELLS, SIZE, SOLDIERS, Shot};

/// The name of the executable.
pub const PROGRAM: &str = "trincheras";

/// Each view with its name. The first is the default.
pub const VIEWS: [(&str, View); 3] =
    [("oculta", View::Hidden), ("radar", View::Radar), ("completa", View::Full)];

/// What the defender may see of the soldiers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// Nothing.
    Hidden,
    /// Where they stood before their last step.
    Radar,
    /// Where they stand.
    Full,
}

impl View {
    /// The squares on which this view shows a soldier.
    pub fn soldiers(self, game: &Game) -> &[Square] {
        match self {
            Self::Hidden => &[],
            Self::Radar => game.tracks(),
            Self::Full => game.soldiers(),
        }
    }

    /// What a player who chose this view sees now. The end of the game shows everything, and so
    /// does the radar before the first step.
    pub fn at(self, game: &Game) -> Self {
        let has_nothing_to_hide = self == Self::Radar && game.shots().is_empty();
        if has_nothing_to_hide || game.outcome().is_some() { Self::Full } else { self }
    }

    /// What the mark of a soldier means, if this view has any.
    pub fn legend(self) -> Option<&'static str> {
        match self {
            Self::Hidden => None,
            Self::Radar => Some("soldado, antes de su último paso"),
            Self::Full => Some("soldado"),
        }
    }
}

/// The rules, in three lines.
pub fn rules() -> String {
    format!(
        "Usted es el DEFENSOR: tiene {SHELLS} bombas contra {SOLDIERS} soldados, en las filas 5 a 8.\n\
         Dé fila y columna, de 1 a {SIZE}. Tras cada disparo, ellos dan un paso al azar.\n\
         Gana si los destruye; pierde si uno llega a la fila 1 o si no quedan bombas.\n"
    )
}

/// What `shot` did.
pub fn news(shot: &Shot) -> String {
    let result = if shot.hit { "¡soldado destruido!" } else { "nadie" };
    format!("disparo en {}: {result}", shot.target)
}

/// Who won, and why.
pub fn ending(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Defended => "Fin: gana el DEFENSOR",
        Outcome::Invaded => "Fin: gana el INVASOR, llegó a la primera línea",
        Outcome::OutOfShells => "Fin: gana el INVASOR, no quedan bombas",
    }
}

/// The command that starts the game of `seed` again.
pub fn command(seed: u64, view: View) -> String {
    match VIEWS[1..].iter().find(|(_, other)| *other == view) {
        Some((name, _)) => format!("{PROGRAM} --semilla {seed} --vista {name}"),
        None => format!("{PROGRAM} --semilla {seed}"),
    }
}
