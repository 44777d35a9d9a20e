//! `movimiento`: each turn, every soldier takes one random step up, down, left or right, on the
//! board and never onto another.
//!
//! Games go on for a few turns of misses, and each board is held against the one before. Soldiers
//! cannot be told apart, so a turn is legal if any way of matching its two boards is.

use board_check::cell;
use board_core::Square;
use board_core::trenches::SIZE;

use super::assessment::{Assessment, Fault};
use super::scout::{Board, Extent, Scout, distance};

/// Soldiers that ignore each other meet in about one turn in six, so 45 turns all but surely show it.
const ENOUGH_TURNS: usize = 45;

/// With fewer, the criterion is left to a person.
const FEWEST_TURNS: usize = 5;

/// A fair direction fails to come up in this many steps less than once in a million games.
const STEPS_TO_MISS_A_DIRECTION: usize = 80;

const DIRECTIONS: [&str; 4] = ["arriba", "abajo", "la izquierda", "la derecha"];

/// How the soldiers move. The other criteria need it, so as not to charge one mistake twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    Right,
    /// Legal steps, but far more of them up than down. That is no fault.
    Eager,
    Still,
    /// Legal steps, but never in some direction.
    OneSided,
    /// Soldiers jump or vanish.
    Wild,
    /// Soldiers vanish and the count follows, so a lower count need not mean a hit.
    Dwindling,
    /// Soldiers leave copies behind.
    Multiplying,
    Unknown,
}

impl Movement {
    pub fn is_right(self) -> bool {
        matches!(self, Self::Right | Self::Eager)
    }

    /// Whether a step may take a soldier anywhere, or change how many there are.
    pub fn is_wild(self) -> bool {
        matches!(self, Self::Wild | Self::Dwindling | Self::Multiplying)
    }
}

pub fn assess(scout: &mut Scout, starts: &[Board]) -> (Assessment, Movement) {
    let turns = observe(scout, starts);
    let mut assessment = Assessment::default();
    if let Some((before, after, misstep)) = turns.illegal.first() {
        let movement = match misstep {
            _ if turns.is_still() => Movement::Still,
            Misstep::Appeared(_) => Movement::Multiplying,
            _ if after.counted < before.counted => Movement::Dwindling,
            _ => Movement::Wild,
        };
        assessment.faults.push(fault(scout, before, after, *misstep, movement));
        return (assessment, movement);
    }
    if turns.blurred > 0 {
        let doubt = "La cuenta de soldados cambia sin aciertos; quizá alguno se pierde al moverse.";
        return (Assessment::doubtful(doubt), Movement::Dwindling);
    }
    if turns.legal.len() < FEWEST_TURNS {
        let doubt = "No se pudo seguir a los soldados durante suficientes turnos.";
        return (Assessment::doubtful(doubt), Movement::Unknown);
    }

    let mut counts = [0; 4];
    for (before, after) in &turns.legal {
        for &from in &before.soldiers {
            // A direction is beyond doubt if only one soldier is within reach.
            let mut within_reach = after.soldiers.iter().filter(|&&to| distance(from, to) <= 1);
            if let (Some(to), None) = (within_reach.next(), within_reach.next()) {
                counts[0] += usize::from(to.row < from.row);
                counts[1] += usize::from(to.row > from.row);
                counts[2] += usize::from(to.column < from.column);
                counts[3] += usize::from(to.column > from.column);
            }
        }
    }
    let steps: usize = counts.iter().sum();
    let never: Vec<&str> = (0..4).filter(|&it| counts[it] == 0).map(|it| DIRECTIONS[it]).collect();
    // Steps in a single direction are plain much sooner.
    let needed = if never.len() == 3 { 20 } else { STEPS_TO_MISS_A_DIRECTION };
    if !never.is_empty() && steps >= needed {
        let (before, after) = &turns.legal[0];
        let figures = vec![before.drawn(None), after.drawn(None)];
        let exhibit = scout.fire(after, after.miss).exhibit("Uno de los turnos vistos", figures);
        let never = never.join(" ni hacia ");
        let reason = format!("El paso no es al azar: de {steps} pasos, ninguno fue hacia {never}.");
        assessment.faults.push(Fault { cost: 0.5, reason, exhibit });
        return (assessment, Movement::OneSided);
    }
    assessment
        .notes
        .push(format!("Todos los pasos de {} turnos fueron legales.", turns.legal.len()));
    (assessment, if counts[0] * 5 > steps * 2 { Movement::Eager } else { Movement::Right })
}

fn fault(
    scout: &mut Scout,
    before: &Board,
    after: &Board,
    misstep: Misstep,
    movement: Movement,
) -> Fault {
    let (found, expected) = (after.soldiers.len(), before.soldiers.len());
    let (mut from, mut to) = (None, None);
    let reason = match misstep {
        _ if movement == Movement::Still => "Los soldados no se mueven.".into(),
        _ if found < expected && after.shots.len() > before.shots.len() + 1 => {
            from = before.soldiers.iter().copied().max_by_key(|&it| suspicion(it, before, after));
            format!(
                "Sin que ningún disparo acierte, los soldados pasan de {expected} a {found}: uno \
                 salió del tablero o pisó a otro."
            )
        }
        Misstep::Vanished(soldier) => {
            from = Some(soldier);
            let cause = match (is_on_edge(soldier), has_company(soldier, before)) {
                (true, false) => "salió del tablero",
                (false, true) => "pisó a otro",
                (true, true) => "salió del tablero o pisó a otro",
                (false, false) => "desapareció",
            };
            format!(
                "Sin que ningún disparo acierte, las casillas ocupadas pasan de {expected} a \
                 {found}: el soldado de {soldier} {cause}."
            )
        }
        Misstep::Went(start, end) if found == expected => {
            (from, to) = (Some(start), Some(end));
            let went = match (start.row.abs_diff(end.row), start.column.abs_diff(end.column)) {
                (0, 0) => "se queda quieto sin que nada le cierre el paso".into(),
                (1, 1) => format!("llega a {end}, en diagonal o con dos pasos seguidos"),
                _ => format!("llega a {end}, a {} pasos", distance(start, end)),
            };
            format!("No todos los soldados dan un solo paso: al parecer, el de {start} {went}.")
        }
        Misstep::Went(soldier, _) => {
            from = Some(soldier);
            format!("Sin que ningún disparo acierte, hay {found} soldados donde había {expected}.")
        }
        Misstep::Appeared(soldier) => {
            to = Some(soldier);
            format!(
                "Al moverse, los soldados pasan de {expected} a {found}: sobra el de {soldier}."
            )
        }
    };
    let mut figures = vec![before.drawn(from), after.drawn(to)];
    if let (Some(from), Some(to)) = (from, to) {
        figures[1].1.bad_move = (from != to).then_some([cell(from), cell(to)]);
    }
    let exhibit = scout.fire(after, after.miss).exhibit("Un turno con un paso ilegal", figures);
    Fault { cost: if movement == Movement::Still { 1.0 } else { 0.5 }, reason, exhibit }
}

/// How likely `soldier` is to be the one that is missing from `after`, two turns later.
fn suspicion(soldier: Square, before: &Board, after: &Board) -> (Option<u8>, bool) {
    let nearest = after.soldiers.iter().map(|&other| distance(soldier, other)).min();
    (nearest.filter(|&steps| steps > 2), has_company(soldier, before))
}

/// The turns that were seen, each as the boards before and after it.
#[derive(Default)]
struct Turns {
    legal: Vec<(Board, Board)>,
    illegal: Vec<(Board, Board, Misstep)>,
    /// Turns that could not be seen, because the count changed in ways that hits do not explain.
    blurred: usize,
}

/// Follows the games of `starts` until a misstep is seen, or enough legal turns.
fn observe(scout: &mut Scout, starts: &[Board]) -> Turns {
    let mut turns = Turns::default();
    let whole: Vec<&Board> = starts.iter().filter(|start| start.is_whole()).collect();
    // A soldier missing at the start may have been lost in a step. Look harder before the
    // placement is blamed.
    let enough = if whole.len() < starts.len() { 2 * ENOUGH_TURNS } else { ENOUGH_TURNS };
    let depth = enough.div_ceil(whole.len().max(1)).clamp(3, 7);
    for (index, &start) in whole.iter().enumerate() {
        if turns.has_seen(enough) {
            return turns;
        }
        let known = turns.legal.len();
        // The first is searched all over, for soldiers that the game does not count.
        let extent = if index == 0 { Extent::Everywhere } else { Extent::Counted };
        turns.follow(scout, start, depth, extent);
        let is_the_same_game =
            index >= 2 && whole[..index].iter().all(|it| it.soldiers == start.soldiers);
        if is_the_same_game && turns.legal.len() == known {
            break;
        }
    }
    // A program without a seed has one game only, but each kill sends it another way.
    for &start in whole.iter().take(1) {
        turns.follow(scout, start, 7, Extent::Counted);
        for &victim in &start.soldiers {
            if !turns.has_seen(enough)
                && let Some(board) = scout.next(start, victim, Extent::Everywhere)
                && board.is_whole()
            {
                turns.follow(scout, &board, 7, Extent::Counted);
            }
        }
    }
    turns
}

impl Turns {
    fn is_still(&self) -> bool {
        self.legal.iter().all(|(before, after)| before.soldiers == after.soldiers)
            && self.illegal.iter().all(|(before, after, _)| before.soldiers == after.soldiers)
    }

    fn has_seen(&self, enough: usize) -> bool {
        match self.illegal.len() {
            0 => self.legal.len() >= enough,
            missteps => missteps >= 3 || !self.is_still(),
        }
    }

    /// Follows the game of `start` for up to `depth` misses, or to its first misstep.
    fn follow(&mut self, scout: &mut Scout, start: &Board, depth: usize, extent: Extent) {
        let mut before = start.clone();
        for turn in 0..depth {
            let extent = if turn == 0 { extent } else { Extent::Counted };
            let Some(mut after) = scout.next(&before, before.miss, extent) else { break };
            // Where a miss changes the count, hits cannot be told from misses. The next board can
            // still show that a soldier is really gone.
            if after.counted != before.counted && !after.is_whole() {
                let later = scout.next(&after, after.miss, Extent::Everywhere);
                let Some(later) = later.filter(|it| it.is_whole() && it.counted != before.counted)
                else {
                    self.blurred += 1;
                    break;
                };
                after = later;
            }
            if misstep(&before, &after).is_some() {
                if after.is_last {
                    break;
                }
                // Nobody is accused on a search that stopped early.
                (before, after) = (scout.look_again(&before), scout.look_again(&after));
                if !before.is_whole() {
                    self.blurred += usize::from(before.miscounted.is_some());
                    break;
                }
                if let Some(misstep) = misstep(&before, &after) {
                    self.illegal.push((before, after, misstep));
                    break;
                }
            }
            if !after.is_whole() {
                break;
            }
            let is_this = |(one, other): &(Board, Board)| {
                one.soldiers == before.soldiers && other.soldiers == after.soldiers
            };
            if !self.legal.iter().any(is_this) {
                self.legal.push((before, after.clone()));
            }
            before = after;
        }
    }
}

/// What no legal steps explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Misstep {
    /// The soldier of this square is nowhere.
    Vanished(Square),
    /// A soldier stands here that comes from nowhere.
    Appeared(Square),
    /// From and to. They are the same square if it stayed for no reason.
    Went(Square, Square),
}

/// The likeliest misstep between two boards, or `None` if there need be none.
fn misstep(before: &Board, after: &Board) -> Option<Misstep> {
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

fn is_on_edge(square: Square) -> bool {
    [square.row, square.column].iter().any(|&line| line == 1 || line == SIZE)
}

/// Whether another soldier is near enough to meet this one in a turn.
fn has_company(soldier: Square, board: &Board) -> bool {
    board.soldiers.iter().any(|&other| matches!(distance(soldier, other), 1 | 2))
}
