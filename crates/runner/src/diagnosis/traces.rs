//! Reading the trace with which Python, Java and Rust end a program.
//!
//! The line is the innermost that is the student's own. The language's words follow ours, since
//! those are what the student sees at home.

use super::place::{Cause, Place, RECURSION, cause, quote};
use crate::{Code, LineNote};

const CAUSES: &[Cause] = &[
    (&["IndexError|IndexOutOfBounds|index out of bounds"], "índice fuera de rango"),
    (&["ZeroDivisionError| by zero|divisor of zero"], "división entre cero"),
    (&["RecursionError|StackOverflowError"], RECURSION),
    (&["EOFError"], "intenta leer más datos de los que hay"),
    (&["NoSuchElementException"], "pide un dato o un elemento, y ya no hay más"),
    (
        &["literal for int|could not convert string|NumberFormatException|InputMismatchException"],
        "intenta leer como número algo que no lo es",
    ),
    (&["FileNotFound|NoSuchFileException"], "no encuentra un archivo"),
    (&["MemoryError"], "se queda sin memoria"),
    (&["NullPointerException"], "usa una referencia nula"),
    (&["'NoneType'"], "usa un valor que es None"),
    (&["values to unpack"], "no hay tantos valores como variables"),
    (&["UnboundLocalError"], "usa una variable local antes de darle valor"),
    (&["NameError"], "usa un nombre que no está definido"),
    (&["ModuleNotFoundError"], "importa un módulo que no está"),
    (&["KeyError"], "la clave no está"),
    (&["AttributeError"], "usa un atributo o un método que no existe"),
    (&["TypeError"], "usa un valor de un tipo que no corresponde"),
];

fn note(place: Place, error: &str) -> LineNote {
    let cause = cause(CAUSES, error).unwrap_or("termina con un error");
    place.note(format!("{cause} ({})", quote(error)))
}

/// The innermost frame comes last, and the error after it.
pub fn python(code: &Code, stderr: &str) -> Option<LineNote> {
    let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
    let mut places = Vec::new();
    for line in trace.lines() {
        if let Some(frame) = line.strip_prefix("  File \"") {
            let position = frame.replace("\", line ", ":").replace(", in ", " ");
            places.extend(Place::find(code, &position));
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
