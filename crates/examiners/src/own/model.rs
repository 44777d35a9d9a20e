//! The answer that a teacher's solution gives to a case: its reply, and never its prompts.

use std::io;

use runner::Program;
use sandbox::{Ending, Limit, Limits};

use super::attempt::{self, Attempt, Output, finished_lines};
use super::ruling::Ruling;
use super::settings::Settings;
use crate::NamedCase;
use crate::dialogue::is_a_line;

/// The inner error says why `program` gives none.
pub fn answer(
    settings: &Settings,
    program: &Program,
    case: &NamedCase,
    limits: Limits,
) -> io::Result<Result<Output, String>> {
    // With no answer to go by, any size may be right.
    let limits = Limits { file_size: (settings.output.unwrap_or(1024) << 20) + 1, ..limits };
    let unjudged = Ruling::wrong("su salida no sirve de respuesta");
    let failure = |it: &Attempt| it.mishap(program, &unjudged, settings.is_strict).map(|it| it.1);
    let fed = attempt::run(program, &case.input, limits)?;
    if !settings.is_strict {
        if let Some(keys) = attempt::typed(&case.input)? {
            let talk = attempt::talk(program, &keys, fed.has_ended_well(), limits)?;
            let is_paused = talk.outcome.ending == Ending::Waiting;
            match failure(&talk) {
                _ if talk.outcome.ending == Ending::Exceeded(Limit::Output) => {}
                Some(cause) if !is_paused || talk.output.start().trim_ascii().is_empty() => {
                    return Ok(Err(cause));
                }
                _ => return Ok(reply(&talk)),
            }
        }
        let opening = attempt::talk(program, "", false, limits)?;
        if opening.outcome.turns.first().is_some_and(|it| it.printed > 0 || !it.asked.is_empty()) {
            return Ok(Err("hace preguntas, y el caso es demasiado grande para teclearlo".into()));
        }
    }
    Ok(failure(&fed).map_or(Ok(fed.output), Err))
}

/// A solution whose first prompt is a whole line asks by whole lines, so what it prints between its
/// reads is no answer. Any other may answer there, in lines that do not end as a question does.
fn reply(talk: &Attempt) -> Result<Output, String> {
    let (screen, turns) = (&talk.outcome.stdout, &talk.outcome.turns);
    let asks_by_lines = turns
        .first()
        .is_some_and(|first| first.asked.is_empty() && screen[..first.printed].ends_with(b"\n"));
    let reply = if asks_by_lines {
        talk.output.start().into()
    } else {
        talk.between_reads(|line| line.ends_with(b":") || line.ends_with(b"?")).start().to_vec()
    };
    for pair in turns.windows(2).filter(|pair| asks_by_lines && is_a_line(&pair[1].typed)) {
        if screen[pair[0].printed..pair[1].printed].trim_ascii().contains(&b'\n') {
            return Err(
                "escribe varias líneas entre dos lecturas, y no se sabe cuáles son preguntas"
                    .into(),
            );
        }
    }
    // An answer that ends in no line break may be followed by a pause that has no words.
    let last_wait = turns.last().filter(|last| !is_a_line(&last.typed));
    let waited = last_wait.map(|it| finished_lines(&screen[..it.printed]).len()..it.printed);
    let prompt = &screen[waited.unwrap_or_default()];
    let without_it = reply.strip_suffix(prompt).filter(|rest| !rest.trim_ascii().is_empty());
    Ok(Output::Short(match (without_it, reply.trim_ascii().is_empty()) {
        (Some(rest), _) => rest.into(),
        (None, true) => talk.output.start().into(),
        (None, false) => reply,
    }))
}
