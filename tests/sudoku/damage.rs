//! Damaged input is refused with its line, after the puzzles before it, and is never misread.

use board_core::sudoku::Format;
use predicates::str::contains;
use proptest::prelude::*;

use super::notations::{LAYOUTS, symbols, write};
use crate::{PUZZLE, SOLUTION, board, command, parse, run, seeded};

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
            let cut = write(&rows[..kept], layout);
            let (boards, error) = parse(&format!("{}\nOtro\n{cut}", write(&rows, layout)));
            assert!(boards == [board(PUZZLE)] && error.is_some(), "{cut}");
        }
    }
}

#[test]
fn a_block_at_hand_gets_no_answer_unless_all_its_rows_add_up() {
    let good = Format::Matrix.text(&board(PUZZLE)).repeat(3);
    for (text, rows) in [(good[18..].to_owned(), 26), (format!("{}{good}", &good[..18]), 28)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();
        let from_file = assert_cmd::Command::from(command("")).arg(file.path()).assert();
        for ended in [from_file, run("", &text)] {
            ended.code(2).stdout("").stderr(contains(format!("la línea 1 hay {rows} filas")));
        }
    }
}

#[test]
fn a_margin_that_stands_in_for_a_lost_row_is_named() {
    let sheet = ["", "", ";", "", "\n", "\n", ""];
    let text = write(&symbols(&board(PUZZLE), sheet)[..8], sheet) + ";;;;;;;;\n";
    for command in ["resolver", "contar", "nivel"] {
        run(command, &text).stderr(contains("si es un margen, al sudoku le falta una fila"));
    }
}

#[test]
fn files_that_could_be_misread_give_their_cause() {
    for (name, answers, cause) in [
        ("json-one-cut.json", 1, "línea 3: hay 18 casillas"),
        ("json-stray-label.txt", 1, "línea 5: «)» no cierra la lista que se abre en la línea 2"),
        ("pencil-marks.txt", 0, "línea 2: parece una tabla de candidatos"),
        ("r-by-columns.txt", 0, "línea 1: parece una matriz de R"),
        ("sheet-cut-short.csv", 0, "desde la línea 1 hay 28 filas"),
        ("sheet-lost-row.csv", 0, "desde la línea 1 hay 28 filas"),
        ("triples.txt", 0, "«fila columna cifra»"),
    ] {
        let path = testkit::path("tests/data/sudoku-faults").join(name);
        let (boards, error) = parse(&std::fs::read_to_string(path).unwrap());
        assert_eq!(boards.len(), answers, "{name}");
        assert!(error.unwrap().to_string().contains(cause), "{name}");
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
fn rows_with_remarks_are_no_titles_but_a_nine_digit_id_is() {
    for rows in ["uno: 250000007\n\ndos: 870200003", "fila 250 000 007\nfila 870 200 003"] {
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
        (format!("reto {}", &PUZZLE[..15]), "hay 15 casillas"),
        (PUZZLE.replacen('.', "-", 1), "«-» no es una casilla"),
        (PUZZLE.replacen('.', "#", 1), "«#» no es una casilla"),
        (format!("{PUZZLE} {PUZZLE}"), "más de un sudoku"),
        ("{\"p\": \"25\"}".into(), "le falta su sudoku"),
        (format!("{{\"a\": \"{PUZZLE}\", \"b\": \"25..\"}}"), "hay 4 casillas"),
        (format!("[\"{PUZZLE}\", \"25000\", \"{PUZZLE}\"]"), "«25000» no es una casilla"),
        (format!("{PUZZLE} # uno\n{PUZZLE} - {}", "0 ".repeat(80)), "línea 2: hay 80 casillas"),
        ("1: 250000007\n3: 103007960".into(), "línea 2: el rótulo de esta fila no sigue"),
        (format!("1. {}", "0 ".repeat(80)), "línea 1: "),
        ("2.0 5.0 0.0".into(), "hay 3 casillas"),
        (format!("{PUZZLE}\n9"), "línea 2: el número 9"),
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
    #![proptest_config(seeded(4000))]

    /// A cell is read as it stands, or not at all, whatever is typed beside it or over it.
    #[test]
    fn a_mistyped_character_changes_at_most_its_own_cell(
        layout in prop::sample::select(&LAYOUTS[..]),
        at in any::<prop::sample::Index>(),
        typed in "[ -~\t\nñ│·]?",
    ) {
        let good = write(&symbols(&board(PUZZLE), layout), layout);
        let mut characters: Vec<String> = good.chars().map(String::from).collect();
        let lost = std::mem::replace(at.get_mut(&mut characters), typed.clone());
        let text = characters.concat();
        let (boards, error) = parse(&text);
        match error {
            Some(error) => prop_assert!((1..=text.lines().count() as u64).contains(&error.line())),
            None => prop_assert_eq!(boards.len(), 1, "{}", text),
        }
        for found in boards {
            let mut changed = (0..81).filter(|&cell| found.cells()[cell] != board(PUZZLE).cells()[cell]);
            if let Some(cell) = changed.next() {
                let (was, is) = (board(PUZZLE).cells()[cell], found.cells()[cell]);
                let expected = match (&lost[..], &typed[..]) {
                    // The clue `1` and the blank `-1` are a sign apart.
                    ("-", _) if is == 1 => (0, 1),
                    (_, "-") if was == 1 => (1, 0),
                    _ => (lost.parse().unwrap_or(0), typed.parse().unwrap_or(0)),
                };
                prop_assert_eq!((was, is), expected, "{}", text);
            }
            prop_assert_eq!(changed.next(), None, "{}", text);
        }
    }
}

#[test]
fn the_longest_word_of_digits_and_dashes_is_refused() {
    let error = parse(&"1-".repeat(500_000)).1.expect("it is no puzzle");
    assert!(error.to_string().starts_with("línea 1: hay 1000000 casillas"), "{error}");
}
