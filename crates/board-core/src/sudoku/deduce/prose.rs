//! Steps in Spanish. A cell is named `(fila, columna)`.

use std::fmt::{self, Display};

use super::notes::Nine;
use super::patterns::cells_at;
use super::step::{Action, Pattern, Reason, Step};
use crate::sudoku::Unit;
use crate::sudoku::digits::{digits, only};
use crate::sudoku::unit::square;

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            &Action::Place { cell, digit, reason } => f.write_str(&placing(cell, digit, reason)),
            Action::Remove { pattern, removed } => {
                write!(f, "{} Se descarta {}.", argument(*pattern), losses(removed))
            }
        }
    }
}

fn placing(cell: usize, digit: u8, reason: Reason) -> String {
    let at = square(cell);
    match reason {
        Reason::LastCell(unit) => {
            format!("Última casilla: a la {unit} solo le falta el {digit}, que va en {at}.")
        }
        Reason::HiddenSingle(unit) => {
            format!("Único oculto: en la {unit}, el {digit} solo cabe en {at}.")
        }
        Reason::NakedSingle => format!(
            "Único desnudo: en {at} solo cabe el {digit}; las demás cifras están descartadas o ya \
             aparecen en su fila, columna o sección."
        ),
        Reason::Trial(candidates) => format!(
            "Tanteo: ninguna técnica avanza, así que se prueba el {digit} en {at}, que admite {}. \
             No es una deducción: el backtracking muestra que con {} no hay solución.",
            numbers(candidates),
            list(digits(candidates).filter(|&other| other != digit), "o"),
        ),
    }
}

fn argument(pattern: Pattern) -> String {
    match pattern {
        Pattern::Crossing { source, target, from_box, digit, positions } => format!(
            "{}: en la {source}, el {} solo cabe en {}, así que no va en el resto de la {target}.",
            if from_box { "Candidatos que apuntan" } else { "Reducción de línea a sección" },
            numbers(digit),
            squares(source, positions),
        ),
        Pattern::NakedSet { unit, positions, digits } => format!(
            "{} desnudo: {} solo admiten {}, así que esas cifras no van en el resto de la {unit}.",
            set_name(digits),
            squares(unit, positions),
            numbers(digits),
        ),
        Pattern::HiddenSet { unit, positions, digits } => format!(
            "{} oculto: en la {unit}, las cifras {} solo caben en {}, así que ahí no va otra.",
            set_name(digits),
            numbers(digits),
            squares(unit, positions),
        ),
        Pattern::Fish { by_rows, digit, bases, covers } => {
            let (base, cover) = if by_rows { ("filas", "columnas") } else { ("columnas", "filas") };
            format!(
                "{}: en las {base} {}, el {} solo cabe en las {cover} {}, así que no va en el \
                 resto de esas {cover}.",
                if bases.count_ones() == 2 { "X-wing" } else { "Swordfish (pez espada)" },
                numbers(bases),
                numbers(digit),
                numbers(covers),
            )
        }
        Pattern::XyWing { pivot, pincers, digit } => {
            let [(a, x), (b, y)] = pincers.map(|(cell, shared)| (square(cell), numbers(shared)));
            let (pivot, z) = (square(pivot), numbers(digit));
            format!(
                "XY-wing: {pivot} es {x} o {y}. Si es {x}, {a} es {z}; si es {y}, {b} es {z}. Así \
                 que el {z} no va en ninguna casilla que vea a las dos."
            )
        }
    }
}

/// As in `el 4 en (1, 2) y (1, 3); el 7 en (1, 3)`.
fn losses(removed: &[(usize, Nine)]) -> String {
    let all = removed.iter().fold(0, |all, &(_, lost)| all | lost);
    let mut clauses = Vec::new();
    for digit in digits(all) {
        let losers = removed.iter().filter(|&&(_, lost)| lost & only(digit) != 0);
        let squares = losers.map(|&(cell, _)| square(cell));
        clauses.push(format!("el {digit} en {}", list(squares, "y")));
    }
    clauses.join("; ")
}

fn set_name(set: Nine) -> &'static str {
    ["Par", "Trío", "Cuarteto"][set.count_ones() as usize - 2]
}

fn numbers(set: Nine) -> String {
    list(digits(set), "y")
}

fn squares(unit: Unit, positions: Nine) -> String {
    list(cells_at(unit, positions).map(square), "y")
}

/// As in `1, 2 y 3`.
fn list(items: impl Iterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
