//! Saying what is wrong with a line that seems to be cells, and is no row and no puzzle.

use super::cell;
use super::error::{DOUBTFUL_BLANK, SIZES, cell_count, not_a_cell};

const UNEVEN: &str =
    "las casillas van en grupos desiguales; deben ir juntas, o de 1 en 1, de 3 en 3 o de 9 en 9";

/// The message for these `words`, or fields.
pub fn of(words: &[&str]) -> String {
    let is_single = |word: &str| cell::digit(word).is_some();
    let singles = words.iter().filter(|word| is_single(word)).count();
    let are_candidates = |word: &&str| word.as_bytes().is_sorted() && cell::width(word) > 0;
    if words.len() == 9 && singles < 8 && words.iter().all(are_candidates) {
        return "parece una tabla de candidatos (marcas de lápiz); deje solo las pistas".into();
    } else if words.len() == 3 && singles == 3 {
        return format!("hay 3 casillas, y parece una lista de «fila columna cifra»; {SIZES}");
    }
    let (is_spaced, mut count) = (singles * 2 > words.len(), 0);
    for word in words {
        let cells = if is_spaced { usize::from(is_single(word)) } else { cell::width(word) };
        if cells == 0 && !is_single(word) {
            // In a long word, show the character at fault.
            let stray = word.split_inclusive(|_| true).find(|&it| !is_single(it) || it == "-");
            return not_a_cell(stray.filter(|_| cell::count(word) > 20).unwrap_or(word));
        }
        count += cells;
    }
    match count {
        9 | 81 if words.contains(&"-") => not_a_cell("-"),
        9 | 81 if words.contains(&"") => DOUBTFUL_BLANK.into(),
        9 | 81 => UNEVEN.into(),
        _ => cell_count(count),
    }
}
