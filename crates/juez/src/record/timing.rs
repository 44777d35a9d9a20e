//! A student's [`Standing`] in words. Each doubt comes with the way to settle it.

use super::marks::argument;
use super::standing::{Doubt, Standing};
use crate::assignment::lateness::{Deadline, Lateness};
use crate::results::{Delay, State};

/// The option that makes the hand-in with this `index` count for the student `id`.
fn way_back(id: &str, index: usize) -> String {
    format!("--volver {}", argument(id, &(index + 1).to_string()))
}

pub fn doubt(standing: &Standing, id: &str) -> Option<String> {
    let keep = way_back(id, standing.counts);
    Some(match standing.doubt()? {
        Doubt::Changed(date) => format!(
            "en Moodle cambió el {}, y no consta que estos archivos sean los de entonces; dé un zip \
             y una hoja nuevos, o agregue --juntos si los descargó a la vez, o {keep} para dejar la \
             que tiene",
            date.strftime("%F %R")
        ),
        Doubt::Removed => format!(
            "la hoja de Moodle dice que no hay entrega; si no la quitó, dé una hoja nueva, y para \
             calificarla de todos modos agregue {keep}"
        ),
    })
}

/// How late the hand-in that counts is for the participant `id`.
pub fn lateness(standing: &Standing, id: &str, deadline: &Deadline) -> Lateness {
    let reason = match (standing.delay(id), standing.last_state()) {
        (Some(Delay::Seconds(seconds)), _) => return Lateness::Days(deadline.days_late(seconds)),
        (Some(Delay::Late), _) => "Moodle marca un retraso sin decir cuánto;",
        (Some(Delay::Unknown), _) => "la hoja de Moodle no dice si entregó a tiempo;",
        (None, _) if !standing.is_from_moodle() => "Moodle no sabe cuándo llegó esta entrega;",
        (None, Some(State::Reopened)) => "en Moodle está reabierta, y ya no dice cuándo llegó;",
        (None, _) => {
            "ninguna hoja de Moodle trae la fecha de esta entrega; dé la que descargó con ella, \
             agregue --juntos si ya lo es, o"
        }
    };
    Lateness::Unknown(format!("{reason} escriba dias_tarde"))
}

/// What became of the hand-in that was `given` in this run, or of the one that was `chosen`, if
/// that is worth saying. The student `id` stood as `before`, and the one that `counts` is this.
pub fn arrival(
    id: &str,
    before: &Standing,
    counts: usize,
    given: Option<usize>,
    chosen: Option<usize>,
) -> Option<String> {
    let number = counts + 1;
    let passed_over = given.filter(|&given| given != counts);
    Some(match (chosen, passed_over) {
        (Some(chosen), _) if chosen != counts => format!(
            "llegó su entrega {number}, que vale; quite {} de la orden, o la próxima vez la deshará",
            way_back(id, chosen)
        ),
        (Some(_), Some(given)) => {
            format!("vuelve a valer su entrega {number}, y no esta, que es la {}", given + 1)
        }
        (Some(_), None) => format!("vuelve a valer su entrega {number}"),
        (None, Some(given)) if given < before.known() => format!(
            "esta es su entrega {}, ya reemplazada, y sigue valiendo la {number}; para volver a \
             ella, agregue {}",
            given + 1,
            way_back(id, given)
        ),
        (None, Some(given)) => format!(
            "esta es más vieja que la que tenía, y se guarda como su entrega {}; para que valga, \
             agregue {}",
            given + 1,
            way_back(id, given)
        ),
        (None, None) if before.counts != counts => format!(
            "reemplaza a la que tenía; es su entrega {number} ({} la deshace)",
            way_back(id, before.counts)
        ),
        (None, None) => return None,
    })
}
