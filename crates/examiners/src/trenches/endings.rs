//! The three endings, as far as one game's statuses show them.

use board_core::trenches::SHELLS;

use super::assessment::{Fault, exhibit};
use super::game::Game;
use super::scout::Scout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Victory,
    Invasion,
    NoShells,
}

/// What became of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Ended(Ending),
    /// It should have ended, and asked for more shots.
    WentOn(Ending),
    /// It shows nothing: it failed, it ran out of our shots, or two endings came at once.
    Unclear,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Victory, Self::Invasion, Self::NoShells];

    /// When it comes, to follow «cuando».
    pub fn condition(self) -> &'static str {
        match self {
            Self::Victory => "no quedan soldados",
            Self::Invasion => "un soldado llega a la fila 1",
            Self::NoShells => "no quedan bombas",
        }
    }

    /// The fault of a `game` that went on after this ending.
    pub fn missing(self, scout: &Scout, game: &Game) -> Fault {
        let reason = format!("El juego sigue pidiendo disparos cuando {}.", self.condition());
        let exhibit = exhibit(scout, "Una partida que no termina", game, Vec::new());
        Fault { cost: 0.25, reason, exhibit }
    }
}

pub fn course(game: &Game) -> Course {
    if let Some(turn) = game.decisive_turn() {
        let status = game.statuses[turn];
        // A game that steps before the shot may grant one last shot at the invader.
        let (ending, grace) = match status {
            _ if status.soldiers <= 0 => (Ending::Victory, 0),
            _ if status.shells <= 0 => (Ending::NoShells, 0),
            _ => (Ending::Invasion, 1),
        };
        let has_another_cause = match ending {
            Ending::Victory => status.shells <= 0,
            Ending::Invasion => status.shells <= 2,
            Ending::NoShells => status.is_invaded,
        };
        return if game.turns_after(turn) > grace {
            Course::WentOn(ending)
        } else if has_another_cause || game.shots.len() <= turn + 1 + grace {
            Course::Unclear
        } else {
            Course::Ended(ending)
        };
    }

    // Many games leave their loop before they print the last turn's status.
    let Some(last) = game.statuses.last() else { return Course::Unclear };
    if game.failure.is_some() || game.shots.len() < game.statuses.len() + 2 {
        return Course::Unclear;
    }
    let turns = game.statuses.len() + usize::from(game.read_on);
    let ending = match last {
        _ if game.read_on && last.soldiers == 1 => return Course::Unclear,
        _ if turns >= SHELLS || (game.read_on && last.shells == 1) => Ending::NoShells,
        _ => Ending::Invasion,
    };
    match game.unanswered {
        0 | 1 => Course::Ended(ending),
        _ if ending == Ending::NoShells => Course::WentOn(ending),
        _ => Course::Unclear,
    }
}
