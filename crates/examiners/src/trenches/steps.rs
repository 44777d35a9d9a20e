//! Whether legal steps lead from one board to the next, and if not, which soldier is at fault.
//!
//! Soldiers cannot be told apart, so every way of matching the two boards is tried.

use board_core::Square;
use board_core::trenches::SIZE;

use super::scout::{Board, distance};

/// What no legal steps explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misstep {
    /// The soldier of this square is nowhere.
    Vanished(Square),
    /// A soldier stands here that comes from nowhere.
    Appeared(Square),
    /// From and to. They are the same square if it stayed for no reason.
    Went(Square, Square),
}

/// The likeliest misstep between two boards, or `None` if there need be none.
pub fn misstep(before: &Board, after: &Board) -> Option<Misstep> {
    let mut unclaimed = after.soldiers.clone();
    cheapest(&before.soldiers, &mut unclaimed, before, after).1
}

/// The least unlikely way to send each of `soldiers` to one of the `unclaimed` squares or to none:
/// how unlikely it is, and its first misstep.
fn cheapest(
    soldiers: &[Square],
    unclaimed: &mut Vec<Square>,
    before: &Board,
    after: &Board,
) -> (u32, Option<Misstep>) {
    const LOST: u32 = 1000;
    let Some((&from, others)) = soldiers.split_first() else {
        return (LOST * unclaimed.len() as u32, unclaimed.first().copied().map(Misstep::Appeared));
    };
    let mut best = (u32::MAX, None);
    for index in 0..unclaimed.len() {
        let to = unclaimed.remove(index);
        let (cost, later) = cheapest(others, unclaimed, before, after);
        unclaimed.insert(index, to);
        let steps = u32::from(distance(from, to));
        let is_legal = steps == 1 || (steps == 0 && may_be_blocked(from, before, after));
        let option = match is_legal {
            true => (cost, later),
            false => (cost + 20 + steps, Some(Misstep::Went(from, to))),
        };
        if option.0 == 0 {
            return option;
        }
        if option.0 < best.0 {
            best = option;
        }
    }
    if after.unsure.iter().any(|&square| distance(from, square) <= 1) {
        let hidden = cheapest(others, unclaimed, before, after);
        return if hidden.0 < best.0 { hidden } else { best };
    }
    if soldiers.len() > unclaimed.len() {
        let (cost, _) = cheapest(others, unclaimed, before, after);
        let is_plausible = is_on_edge(from) || has_company(from, before);
        let cost = cost + LOST + u32::from(!is_plausible);
        if cost < best.0 {
            best = (cost, Some(Misstep::Vanished(from)));
        }
    }
    best
}

/// A soldier may stay if the direction that it drew is blocked: by the edge, by another soldier
/// before or after that one's step, or by the mark that some games leave where a shell fell.
fn may_be_blocked(soldier: Square, before: &Board, after: &Board) -> bool {
    let is_by_a_mark = after.shots.iter().any(|&shot| distance(soldier, shot) == 1);
    is_on_edge(soldier) || has_company(soldier, before) || is_by_a_mark
}

pub fn is_on_edge(square: Square) -> bool {
    [square.row, square.column].iter().any(|&line| line == 1 || line == SIZE)
}

/// Whether another soldier is near enough to meet this one in a turn.
pub fn has_company(soldier: Square, board: &Board) -> bool {
    board.soldiers.iter().any(|&other| matches!(distance(soldier, other), 1 | 2))
}

/// The directions that are beyond doubt, because only one soldier of `after` is within reach:
/// 0 is up, 1 down, 2 left and 3 right.
pub fn sure_directions(before: &Board, after: &Board) -> Vec<usize> {
    let mut directions = Vec::new();
    for &from in &before.soldiers {
        let mut within_reach = after.soldiers.iter().filter(|&&to| distance(from, to) <= 1);
        if let (Some(to), None) = (within_reach.next(), within_reach.next()) {
            let went = [
                to.row < from.row,
                to.row > from.row,
                to.column < from.column,
                to.column > from.column,
            ];
            directions.extend(went.iter().position(|&it| it));
        }
    }
    directions
}
