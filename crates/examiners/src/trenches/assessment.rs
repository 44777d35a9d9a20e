//! What was found about one criterion, and the games and boards that show it.

use board_check::{Figure, Label, Style, cell};
use board_core::Square;
use board_core::trenches::SIZE;

use super::game::{Game, Seen};
use super::scout::{Board, Scout};
use crate::{Exhibit, Finding};

/// A transcript keeps its last lines, where the fault is.
const MOST_LINES: usize = 70;
const LONGEST_LINE: usize = 160;

/// A broken rule.
pub struct Fault {
    /// The share of the criterion that it costs.
    pub cost: f64,
    pub reason: String,
    pub exhibit: Exhibit,
}

#[derive(Default)]
pub struct Assessment {
    pub faults: Vec<Fault>,
    /// What could not be checked. Any of these leaves the criterion to a person.
    pub doubts: Vec<String>,
    /// What was checked and found right, and what else is worth knowing.
    pub notes: Vec<String>,
    /// What was seen, besides the faults.
    pub exhibits: Vec<Exhibit>,
}

impl Assessment {
    pub fn doubtful(doubt: &str, seen: Option<Exhibit>) -> Self {
        Self { doubts: vec![doubt.into()], exhibits: seen.into_iter().collect(), ..Self::default() }
    }

    pub fn finding(self, aspect: &str) -> Finding {
        let left = (1.0 - self.faults.iter().map(|fault| fault.cost).sum::<f64>()).max(0.0);
        let score = (self.doubts.is_empty() || left == 0.0).then_some(left);
        let (mut sentences, mut exhibits): (Vec<_>, Vec<_>) =
            self.faults.into_iter().map(|fault| (fault.reason, fault.exhibit)).unzip();
        sentences.extend(self.doubts.into_iter().chain(self.notes));
        exhibits.extend(self.exhibits);
        Finding { aspect: aspect.into(), score, reason: sentences.join(" "), exhibits }
    }
}

/// `game`, with the shots that it took and its transcript.
pub fn exhibit(scout: &Scout, title: &str, game: &Game, figures: Vec<(String, Figure)>) -> Exhibit {
    let taken = game.shots.iter().take(game.statuses.len() + game.unanswered);
    let shots: Vec<String> = taken.map(|&shot| scout.typed(shot).to_string()).collect();
    let text = format!("Disparos: {}\n\n{}", shots.join(" "), abridged(&game.transcript));
    Exhibit { title: title.into(), text, figures }
}

/// The game that leads to `board` and fires `last` at it.
pub fn exhibit_of(
    scout: &mut Scout,
    title: &str,
    (board, last): (&Board, Square),
    figures: Vec<(String, Figure)>,
) -> Seen<Exhibit> {
    let game = scout.fire(board, last)?;
    Ok(exhibit(scout, title, &game, figures))
}

pub fn abridged(transcript: &str) -> String {
    let lines: Vec<&str> = transcript.lines().collect();
    let skipped = lines.len().saturating_sub(MOST_LINES);
    let mut text =
        if skipped > 0 { format!("[… {skipped} líneas …]\n") } else { String::new() };
    for line in &lines[skipped..] {
        text += &board_check::text::excerpt(line, LONGEST_LINE);
        text.push('\n');
    }
    text
}

/// `board` with its caption: a disc for each soldier, and a cross for each shot so far.
pub fn drawn(board: &Board, at_fault: Option<Square>) -> (String, Figure) {
    let mut figure = Figure { size: SIZE, fault: at_fault.map(cell), ..Figure::default() };
    figure.blocked = board.shots.iter().copied().map(cell).collect();
    for &soldier in &board.soldiers {
        let style = if Some(soldier) == at_fault { Style::Fault } else { Style::Step };
        figure.labels.push(Label(cell(soldier), "S".into(), style));
    }
    let legend = if board.shots.is_empty() { "" } else { " (×: los anteriores)" };
    (format!("Al caer el disparo {}{legend}", board.shots.len() + 1), figure)
}
