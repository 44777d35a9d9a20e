//! Finding out which square a game takes two numbers to mean.

use board_core::Square;

use super::assessment::{Fault, exhibit};
use super::game::Seen;
use super::scout::{Board, Probe, Scout};

/// A lead of this many soldiers settles which number is the row.
const CLEAR_LEAD: i32 = 8;

/// After this many hits in row 8 that are no soldier, that row is taken to lie past the matrix.
const MOST_GHOSTS: usize = 8;

/// Sets up `scout` for this game. Either number may come first, but counting from 0 is a fault.
pub fn find(scout: &mut Scout) -> Seen<Option<Fault>> {
    scout.is_column_first = match scout.asks_column_first() {
        Some(false) => false,
        // The word may belong to the heading of a board, and not to the prompt.
        Some(true) => lead_of_column_first(scout)? > -CLEAR_LEAD,
        None => lead_of_column_first(scout)? > 0,
    };
    let Some((seed, shots)) = hit_in_column_zero(scout)? else { return Ok(None) };
    let game = scout.play(seed, &shots)?;
    let reason = "Cuenta las filas y las columnas de 0 a 7, y no de 1 a 8: un disparo a la columna \
                  0 destruye un soldado, y ninguno a la fila 8 lo hace.";
    let exhibit = exhibit(scout, "Un disparo a la columna 0", &game, Vec::new());
    scout.counts_from_zero = true;
    Ok(Some(Fault { cost: 0.25, reason: reason.into(), exhibit }))
}

/// How many more soldiers are met where only the second number is high than where only the first is.
fn lead_of_column_first(scout: &mut Scout) -> Seen<i32> {
    let misses = [(1, 1), (1, 2), (2, 1), (2, 2)].map(|(row, column)| Square::new(row, column));
    let mut lead = 0;
    for game in 0..30 {
        let seed = scout.new_seed();
        // Later turns are for a program whose games are all the same.
        let Some(board) = scout.approach(seed, &misses[..game / 6])? else { continue };
        for square in Square::all(8).filter(|square| (square.row <= 4) != (square.column <= 4)) {
            if matches!(scout.probe(&board, square)?, Probe::Hit(_)) {
                lead += if square.row <= 4 { 1 } else { -1 };
            }
        }
        if i32::abs(lead) >= CLEAR_LEAD {
            break;
        }
    }
    Ok(lead)
}

/// The seed and shots of a hit in column 0, if soldiers are met in row 7 and never in row 8.
///
/// Such a hit alone proves nothing. In a right game that trusts its player, column 0 is the index
/// −1, which both C and Python take for a square of column 8.
fn hit_in_column_zero(scout: &mut Scout) -> Seen<Option<(u64, Vec<Square>)>> {
    let row = |row| (1..=7).map(|column| Square::new(row, column)).collect::<Vec<_>>();
    let column_zero = [3, 4, 5, 6, 7].map(|row| Square::new(row, 0));
    let (mut boards, mut ghosts) = (Vec::new(), 0);
    // Soldiers that start too high still wander into row 8, so later turns are looked at too.
    for turn in (0..=7).cycle().take(40) {
        let seed = scout.new_seed();
        let Some(board) = scout.approach(seed, &row(1)[..turn])? else { continue };
        if ghosts < MOST_GHOSTS && scout.first_hit(&board, &row(8))?.is_some() {
            if !holds_all_from_zero(scout, &board)? {
                return Ok(None);
            }
            ghosts += 1;
        }
        boards.push(board);
    }
    let mut in_row_seven = Vec::new();
    for board in &boards {
        in_row_seven.push((&board.shots, scout.first_hit(board, &row(7))?));
    }
    if in_row_seven.iter().all(|(_, hit)| hit.is_none()) {
        return Ok(None);
    }
    // In the one game of a program without a seed, row 8 may well stay empty by chance.
    let games_vary = in_row_seven.iter().any(|(shots, hit)| {
        in_row_seven.iter().any(|(other_shots, other)| shots == other_shots && hit != other)
    });
    for board in &boards {
        let Some(hit) = scout.first_hit(board, &column_zero)? else { continue };
        let aliases = [Square::new(hit.row, 8), Square::new(hit.row - 1, 8)];
        if games_vary || scout.first_hit(board, &aliases)?.is_none() {
            return Ok(Some((board.seed, board.shots_and(hit))));
        }
    }
    Ok(None)
}

/// Whether all the soldiers of `board` are found above row 8, in columns 0 to 7. A hit in row 8 is
/// then a *ghost*: what a C program finds in the memory past its matrix.
fn holds_all_from_zero(scout: &mut Scout, board: &Board) -> Seen<bool> {
    let mut found = 0;
    for row in 1..=7 {
        // In a game that counts from 1, (1, 0) lies before the matrix.
        for column in u8::from(row == 1)..=7 {
            let probe = scout.probe(board, Square::new(row, column))?;
            found += i32::from(matches!(probe, Probe::Hit(_)));
        }
    }
    Ok(found >= board.counted)
}
