//! Damaged input is refused with its line, after the puzzles before it, and is never misread.

use board_core::sudoku::Format;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::notations::{LAYOUTS, symbols, write};
use crate::{PUZZLE, SOLUTION, board, parse};

#[test]
fn a_lost_an_extra_or_a_wrong_cell_is_refused_in_every_layout() {
    let damages: [fn(&mut Vec<String>, usize); 5] = [
        |row, at| _ = row.remove(at),
        |row, at| row.insert(at, "4".into()),
        |row, at| row[at] = "10".into(),
        |row, at| row[at] = "O".into(),
        |row, at| row[at] = "-".into(),
    ];
    for layout in LAYOUTS {
        let rows = symbols(&board(PUZZLE), layout);
        let good = write(&rows, layout);
        for cell in [0, 4, 8, 40, 54, 72, 80] {
            for damage in damages {
                let mut rows = rows.clone();
                damage(&mut rows[cell / 9], cell % 9);
                let text = [&good[..], &write(&rows, layout), &good].concat();
                let (boards, error) = parse(&text);
                let line = error.map_or(0, |error| error.line() as usize);
                let (length, before) = (good.lines().count(), vec![board(PUZZLE)]);
                let is_placed = (length + 1..=2 * length).contains(&line);
                assert!(boards == before && is_placed, "line {line} of\n{text}");
            }
        }
    }
}

#[test]
fn a_puzzle_cut_short_is_refused_in_every_layout() {
    for layout in LAYOUTS {
        let rows = symbols(&board(PUZZLE), layout);
        for kept in 1..9 {
            let text = write(&rows, layout) + &write(&rows[..kept], layout);
            let (boards, error) = parse(&text);
            assert!(boards == [board(PUZZLE)] && error.is_some(), "{text}");
        }
    }
}

#[test]
fn a_puzzle_cut_short_borrows_no_rows_from_the_next() {
    for format in [Format::Drawn, Format::Matrix] {
        let good = format.text(&board(PUZZLE));
        for kept in 2..good.lines().count() - 1 {
            let cut: String = good.split_inclusive('\n').take(kept).collect();
            let (boards, error) = parse(&[&good[..], &cut, &good].join("\n"));
            assert_eq!(boards, [board(PUZZLE)], "{cut}");
            assert!(error.unwrap().to_string().contains("está incompleto"));
        }
    }
}

#[test]
fn a_line_cut_anywhere_is_no_title() {
    for puzzle in [PUZZLE, &PUZZLE.replace('.', "0"), &PUZZLE.chars().rev().collect::<String>()] {
        for cut in (1..81).map(|length| &puzzle[..length]) {
            for text in
                [format!("{PUZZLE}\n{cut}"), format!("1,{PUZZLE},a\n2,{cut},b\n3,{PUZZLE},c")]
            {
                let (boards, error) = parse(&text);
                assert_eq!((boards.len(), error.map(|error| error.line())), (1, Some(2)), "{text}");
            }
        }
    }
}

#[test]
fn rows_with_labels_are_no_titles_but_a_nine_digit_id_is() {
    for rows in ["fila 1: 250000007\nfila 2: 870200003", "fila 250 000 007\nfila 870 200 003"] {
        let (boards, error) = parse(&format!("{PUZZLE}\n{rows}\n{PUZZLE}"));
        assert_eq!(boards.len(), 1);
        assert!(error.unwrap().to_string().contains("texto junto a las 9 casillas"));
    }
    let (boards, error) = parse(&format!("Reto 202612251\n{PUZZLE}\nReto 202612252\n{PUZZLE}"));
    assert_eq!((boards.len(), error), (2, None));
}

#[test]
fn messages_name_the_value_and_the_cause() {
    let (short, nine) = (&PUZZLE[1..], "[1,2,3,4,5,6,7,8,9],");
    for (text, message) in [
        ("1 2 3 4 5 6 7 8".into(), "línea 1: hay 8 casillas; una fila lleva 9"),
        ("1;2;;;;;;;;".into(), "línea 1: hay 10 casillas"),
        ("10 2 3 4 5 6 7 8".into(), "línea 1: «10» no es una casilla: debe ser una cifra de 1 a 9"),
        ("2;5;abc;;;;;;7".into(), "«abc» no es una casilla"),
        ("#¡REF!;5;;;;;;;7".into(), "línea 1: «#¡REF!» no es una casilla"),
        ("25OOOOOO7".into(), "«25OOOOOO7» no es una casilla"),
        ("12 345 6789".into(), "grupos desiguales"),
        (format!("7: {}", "0 ".repeat(80)), "grupos desiguales"),
        ("2,5,0,0,0,0,0,7,".into(), "un separador de más"),
        ("hola\x1b[2J".into(), "«hola\\u{1b}» no es una casilla"),
        (format!("\n{PUZZLE}1"), "línea 2: hay 82 casillas"),
        (format!("{short},{SOLUTION}"), "hay 80 casillas"),
        (format!("{{\"p\": \"{short}\", \"s\": \"{SOLUTION}\"}}"), "hay 80 casillas"),
        (format!("{},{SOLUTION}", &PUZZLE[..12]), "hay 12 casillas"),
        (format!("{SOLUTION};{}", &PUZZLE[..7]), "hay 7 casillas"),
        (format!("reto {}", &PUZZLE[..15]), "«reto» no es una casilla"),
        (PUZZLE.replace('.', "-"), "«-» no es una casilla"),
        (PUZZLE.replacen('.', "#", 1), "«#» no es una casilla"),
        (format!("{PUZZLE} {PUZZLE}"), "más de un sudoku"),
        ("{\"p\": \"25..\"}".into(), "le falta su sudoku"),
        (format!("25\n{PUZZLE}"), "línea 1: el número 25 no es una fila"),
        (
            "123456789\nGrid 2".into(),
            "línea 2: el sudoku que empieza en la línea 1 está incompleto",
        ),
        (format!("[{}]", nine.repeat(10)), "sobra esta fila"),
        (
            format!("\n[{}", nine.repeat(9)),
            "falta cerrar la lista o el comentario que se abre en la línea 2",
        ),
        (format!("id,p,s\n1,,{SOLUTION}"), "línea 2: a este registro le falta su sudoku"),
        (format!("\"{SOLUTION}\";\"\""), "le falta su sudoku"),
        ("\n".repeat(1_000_001), "línea 1000001: se pasó del límite"),
        ("[".repeat(99), "límite de 32 listas"),
        (
            format!(";;;;;;;;\n1;;;;;;;;\n{}", ";;;;;;;;\n".repeat(8)),
            "línea 1: no se sabe si esta fila",
        ),
        ("# nada\nTítulo".into(), "línea 2: la entrada termina sin ningún sudoku"),
    ] {
        let error = parse(&text).1.map(|error| error.to_string()).unwrap_or_default();
        assert!(error.contains(message), "{text}\n{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_text_gives_puzzles_or_an_error_on_one_of_its_lines(
        layout in prop::sample::select(&LAYOUTS[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[ -~\t\nñ│·]{0,3}"), 0..6),
    ) {
        let good = write(&symbols(&board(PUZZLE), layout), layout);
        let mut pieces: Vec<String> = good.chars().map(String::from).collect();
        edits.into_iter().for_each(|(at, piece)| *at.get_mut(&mut pieces) = piece);
        let text = pieces.concat();
        match parse(&text) {
            (_, Some(error)) => prop_assert!((1..=text.lines().count() as u64).contains(&error.line())),
            (boards, None) => prop_assert!(!boards.is_empty()),
        }
    }
}
