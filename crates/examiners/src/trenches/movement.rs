//! `movimiento`: each turn, every soldier takes one random step up, down, left or right, on the
//! board and never onto another.
//!
//! Games go on for a few turns of misses, and each board is held against the one before. Soldiers
//! cannot be told apart, so a turn is legal if any way of matching its two boards is. For the same
//! reason, a soldier is named for a fault only if no legal step at all explains it.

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
    if let Some((before, after)) = turns.illegal.first() {
        let movement = if turns.is_still() {
            Movement::Still
        } else if after.soldiers.len() > before.soldiers.len() {
            Movement::Multiplying
        } else if after.counted < before.counted {
            Movement::Dwindling
        } else {
            Movement::Wild
        };
        assessment.faults.push(fault(scout, before, after, movement));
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
    let seen = turns.legal.len();
    assessment.notes.push(format!("Todos los pasos de {seen} turnos fueron legales."));
    (assessment, if counts[0] * 5 > steps * 2 { Movement::Eager } else { Movement::Right })
}

fn fault(scout: &mut Scout, before: &Board, after: &Board, movement: Movement) -> Fault {
    let can_step = |from, to| is_a_step(from, to, before, after);
    let (old, new) = (&before.soldiers, &after.soldiers);
    let from = old.iter().copied().find(|&from| !new.iter().any(|&to| can_step(from, to)));
    let to = new.iter().copied().find(|&to| !old.iter().any(|&from| can_step(from, to)));
    let mut figures = vec![before.drawn(from), after.drawn(to)];

    let (had, has) = (old.len(), new.len());
    let reason = if movement == Movement::Still {
        "Los soldados no se mueven.".into()
    } else if has < had {
        let cause = "¿Salió un soldado del tablero, o pisó a otro?";
        format!(
            "Sin que ningún disparo acierte, se pasa de {had} casillas ocupadas a {has}. {cause}"
        )
    } else if has > had {
        format!("Al moverse, los soldados pasan de {had} a {has}.")
    } else if let Some((from, to)) = from.zip(to) {
        figures[1].1.bad_move = (from != to).then_some([cell(from), cell(to)]);
        format!("No todos los soldados dan un solo paso: al parecer, el de {from} queda en {to}.")
    } else {
        "No todos los soldados dan un solo paso entre estos dos tableros.".into()
    };
    let exhibit = scout.fire(after, after.miss).exhibit("Un turno con un paso ilegal", figures);
    Fault { cost: if movement == Movement::Still { 1.0 } else { 0.5 }, reason, exhibit }
}

/// The turns that were seen, each as the boards before and after it.
#[derive(Default)]
struct Turns {
    legal: Vec<(Board, Board)>,
    illegal: Vec<(Board, Board)>,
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
        self.legal.iter().chain(&self.illegal).all(|(old, new)| old.soldiers == new.soldiers)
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
            if !is_legal(&before, &after) {
                if after.is_last {
                    break;
                }
                // Nobody is accused on a search that stopped early.
                (before, after) = (scout.look_again(&before), scout.look_again(&after));
                if !before.is_whole() {
                    self.blurred += usize::from(before.miscounted.is_some());
                    break;
                }
                if !is_legal(&before, &after) {
                    self.illegal.push((before, after));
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

fn is_legal(before: &Board, after: &Board) -> bool {
    can_match(&before.soldiers, &after.soldiers, before, after)
}

/// Whether `soldiers` can fill the `unclaimed` squares with one legal step each. One that may have
/// stepped where we cannot see need fill none.
fn can_match(soldiers: &[Square], unclaimed: &[Square], before: &Board, after: &Board) -> bool {
    let Some((&from, others)) = soldiers.split_first() else { return unclaimed.is_empty() };
    for (index, &to) in unclaimed.iter().enumerate() {
        let rest = [&unclaimed[..index], &unclaimed[index + 1..]].concat();
        if is_a_step(from, to, before, after) && can_match(others, &rest, before, after) {
            return true;
        }
    }
    let may_be_hidden = after.unsure.iter().any(|&square| distance(from, square) <= 1);
    may_be_hidden && can_match(others, unclaimed, before, after)
}

/// A soldier may stay if the direction that it drew is blocked: by the edge, by another soldier
/// before or after that one's step, or by the mark that some games leave where a shell fell.
fn is_a_step(from: Square, to: Square, before: &Board, after: &Board) -> bool {
    let is_on_edge = [from.row, from.column].iter().any(|&line| line == 1 || line == SIZE);
    let has_company = before.soldiers.iter().any(|&other| matches!(distance(from, other), 1 | 2));
    let is_by_a_mark = after.shots.iter().any(|&shot| distance(from, shot) == 1);
    distance(from, to) == 1 || (from == to && (is_on_edge || has_company || is_by_a_mark))
}
