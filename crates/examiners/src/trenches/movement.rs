//! `movimiento`: each turn, every soldier takes one random step up, down, left or right, on the
//! board and never onto another.

use board_check::cell;
use board_core::Square;

use super::assessment::{Assessment, Fault, drawn, exhibit_of};
use super::game::Seen;
use super::march::observe;
use super::scout::{Board, Scout, distance};
use super::steps::{Misstep, has_company, is_on_edge, sure_directions};

/// With fewer, the criterion is left to a person.
const FEWEST_TURNS: usize = 5;

/// A fair direction fails to come up in this many steps less than once in a million games.
const STEPS_TO_MISS_A_DIRECTION: usize = 80;

const DIRECTIONS: [&str; 4] = ["arriba", "abajo", "la izquierda", "la derecha"];

/// How the soldiers move. The other criteria need it, so as not to charge one mistake twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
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

impl Gait {
    pub fn is_right(self) -> bool {
        matches!(self, Self::Right | Self::Eager)
    }

    /// Whether a step may take a soldier anywhere, or change how many there are.
    pub fn is_wild(self) -> bool {
        matches!(self, Self::Wild | Self::Dwindling | Self::Multiplying)
    }
}

pub fn assess(scout: &mut Scout, starts: &[Board]) -> Seen<(Assessment, Gait)> {
    let march = observe(scout, starts)?;
    let mut assessment = Assessment::default();
    if let Some((before, after, misstep)) = march.illegal.first() {
        let gait = match misstep {
            _ if march.is_still() => Gait::Still,
            Misstep::Appeared(_) => Gait::Multiplying,
            _ if after.counted < before.counted => Gait::Dwindling,
            _ => Gait::Wild,
        };
        assessment.faults.push(fault(scout, before, after, *misstep, gait)?);
        return Ok((assessment, gait));
    }
    if march.blurred > 0 {
        let doubt = "La cuenta de soldados cambia sin aciertos; quizá alguno se pierde al moverse.";
        return Ok((Assessment::doubtful(doubt, None), Gait::Dwindling));
    }
    if march.legal.len() < FEWEST_TURNS {
        let doubt = "No se pudo seguir a los soldados durante suficientes turnos.";
        return Ok((Assessment::doubtful(doubt, None), Gait::Unknown));
    }

    let mut counts = [0; 4];
    for (before, after) in &march.legal {
        for direction in sure_directions(before, after) {
            counts[direction] += 1;
        }
    }
    let steps: usize = counts.iter().sum();
    let never: Vec<&str> = (0..4).filter(|&it| counts[it] == 0).map(|it| DIRECTIONS[it]).collect();
    // Steps in a single direction are plain much sooner.
    let needed = if never.len() == 3 { 20 } else { STEPS_TO_MISS_A_DIRECTION };
    if !never.is_empty() && steps >= needed {
        let (before, after) = &march.legal[0];
        let figures = vec![drawn(before, None), drawn(after, None)];
        let exhibit = exhibit_of(scout, "Uno de los turnos vistos", (after, after.miss), figures)?;
        let never = never.join(" ni hacia ");
        let reason = format!("El paso no es al azar: de {steps} pasos, ninguno fue hacia {never}.");
        assessment.faults.push(Fault { cost: 0.5, reason, exhibit });
        return Ok((assessment, Gait::OneSided));
    }
    assessment
        .notes
        .push(format!("Todos los pasos de {} turnos fueron legales.", march.legal.len()));
    Ok((assessment, if counts[0] * 5 > steps * 2 { Gait::Eager } else { Gait::Right }))
}

fn fault(
    scout: &mut Scout,
    before: &Board,
    after: &Board,
    misstep: Misstep,
    gait: Gait,
) -> Seen<Fault> {
    let (found, expected) = (after.soldiers.len(), before.soldiers.len());
    let (mut from, mut to) = (None, None);
    let reason = match misstep {
        _ if gait == Gait::Still => "Los soldados no se mueven.".into(),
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
    let mut figures = vec![drawn(before, from), drawn(after, to)];
    if let (Some(from), Some(to)) = (from, to) {
        figures[1].1.bad_move = (from != to).then_some([cell(from), cell(to)]);
    }
    let exhibit = exhibit_of(scout, "Un turno con un paso ilegal", (after, after.miss), figures)?;
    Ok(Fault { cost: if gait == Gait::Still { 1.0 } else { 0.5 }, reason, exhibit })
}

/// How likely `soldier` is to be the one that is missing from `after`, two turns later.
fn suspicion(soldier: Square, before: &Board, after: &Board) -> (Option<u8>, bool) {
    let nearest = after.soldiers.iter().map(|&other| distance(soldier, other)).min();
    (nearest.filter(|&steps| steps > 2), has_company(soldier, before))
}
