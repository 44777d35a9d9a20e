//! Reading the trace with which Python, Java and Rust end a program.
//!
//! The line is the innermost that is the student's own. The language's words follow ours, since
//! those are what the student sees at home.

use super::place::{Place, quote};
use crate::{Code, LineNote};

const OUT_OF_RANGE: &str = "índice fuera de rango";
const BY_ZERO: &str = "división entre cero";
const RECURSION: &str = "recursión sin fin, o demasiado profunda";
const NO_MORE_INPUT: &str = "intenta leer más datos de los que hay";
const NO_NUMBER: &str = "intenta leer como número algo que no lo es";
const NO_FILE: &str = "no encuentra un archivo";
const NO_MEMORY: &str = "se queda sin memoria";

/// A part of an error's message, and what it means. The first that fits is taken.
const CAUSES: [(&str, &str); 26] = [
    ("IndexError", OUT_OF_RANGE),
    ("IndexOutOfBounds", OUT_OF_RANGE),
    ("index out of bounds", OUT_OF_RANGE),
    ("ZeroDivisionError", BY_ZERO),
    (" by zero", BY_ZERO),
    ("divisor of zero", BY_ZERO),
    ("RecursionError", RECURSION),
    ("StackOverflowError", RECURSION),
    ("EOFError", NO_MORE_INPUT),
    ("NoSuchElementException", "pide un dato o un elemento, y ya no hay más"),
    ("invalid literal for int", NO_NUMBER),
    ("could not convert string", NO_NUMBER),
    ("NumberFormatException", NO_NUMBER),
    ("InputMismatchException", NO_NUMBER),
    ("FileNotFound", NO_FILE),
    ("NoSuchFileException", NO_FILE),
    ("MemoryError", NO_MEMORY),
    ("NullPointerException", "usa una referencia nula"),
    ("'NoneType'", "usa un valor que es None"),
    ("values to unpack", "no hay tantos valores como variables"),
    ("UnboundLocalError", "usa una variable local antes de darle valor"),
    ("NameError", "usa un nombre que no está definido"),
    ("ModuleNotFoundError", "importa un módulo que no está"),
    ("KeyError", "la clave no está"),
    ("AttributeError", "usa un atributo o un método que no existe"),
    ("TypeError", "usa un valor de un tipo que no corresponde"),
];

fn note(place: Place, error: &str) -> LineNote {
    let known = CAUSES.iter().find(|(sign, _)| error.contains(sign));
    let cause = known.map_or("termina con un error", |(_, cause)| cause);
    place.note(format!("{cause} ({})", quote(error)))
}

/// The innermost frame comes last, and the error after it.
pub fn python(code: &Code, stderr: &str) -> Option<LineNote> {
    let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
    let mut places = Vec::new();
    for line in trace.lines() {
        if let Some(frame) = line.strip_prefix("  File \"") {
            places
                .extend(Place::find(code, &frame.replace("\", line ", ":").replace(", in ", " ")));
        } else if !line.starts_with(' ') {
            return Some(note(*places.last()?, line));
        }
    }
    // Functions that call each other fill all of stderr that is kept, before the error is named.
    (places.len() >= 30).then(|| places[places.len() - 2].note(RECURSION))
}

/// The error comes first, and then the innermost frame.
pub fn java(code: &Code, stderr: &str) -> Option<LineNote> {
    let (_, trace) = stderr.split_once("Exception in thread \"")?;
    let trace = match trace.rsplit_once("\nCaused by: ") {
        Some((_, cause)) => cause,
        None => trace.split_once("\" ")?.1,
    };
    let (error, frames) = trace.split_once('\n')?;
    let mut own = frames.lines().filter(|frame| !frame.contains("at java.base/"));
    let place = own.find_map(|frame| Place::find(code, frame))?;
    Some(note(place, error.trim_start_matches("java.lang.")))
}

pub fn rust(code: &Code, stderr: &str) -> Option<LineNote> {
    let mut lines = stderr.split_once(" panicked at ")?.1.lines();
    Some(note(Place::find(code, lines.next()?)?, lines.next()?))
}
