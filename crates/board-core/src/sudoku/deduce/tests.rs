use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::notes::Nine;
use super::*;
use crate::Random;
use crate::sudoku::digits::{ALL, only};
use crate::sudoku::{Symmetry, generate};

fn solved_puzzle(seed: u64) -> (Board, Board) {
    let puzzle = generate(seed, 0..1, Symmetry::None)[0];
    (puzzle, only_solution(&puzzle).unwrap())
}

fn allows(notes: &Notes, solution: &Board) -> bool {
    solution.0.iter().enumerate().all(|(cell, &digit)| {
        notes.board.0[cell] == digit || notes.candidates[cell] & only(digit) != 0
    })
}

/// The level by its definition: the first whose techniques, tried in any order, fill the grid.
fn plain_level(puzzle: &Board, random: &mut Random) -> Level {
    let mut suffices = |techniques: usize| {
        let (mut notes, mut order) = (Notes::new(puzzle), TECHNIQUES[..techniques].to_vec());
        loop {
            random.shuffle(&mut order);
            match order.iter().find_map(|technique| technique(&notes)) {
                Some(step) => step.apply(&mut notes),
                None => return notes.board.is_full(),
            }
        }
    };
    let levels = [(Level::Easy, 2), (Level::Medium, 5), (Level::Hard, 12)];
    levels.into_iter().find(|&(_, count)| suffices(count)).map_or(Level::Expert, |(level, _)| level)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    /// Every technique is tried at every step, so the rare ones are tested as much as the rest. With
    /// clues taken away, the solution is one of many, and must survive all the same.
    #[test]
    fn no_deduction_removes_a_digit_of_a_solution(seed: u64, blanked in 0..12_usize) {
        let (mut puzzle, solution) = solved_puzzle(seed);
        puzzle.0[..blanked].fill(0);
        let mut notes = Notes::new(&puzzle);
        while !notes.board.is_full() {
            for step in TECHNIQUES.iter().filter_map(|technique| technique(&notes)) {
                let mut after = notes.clone();
                step.apply(&mut after);
                prop_assert!(allows(&after, &solution), "{step}");
                prop_assert_ne!(after.candidates, notes.candidates, "{}", step);
            }
            let step = easiest_step(&notes).unwrap_or_else(|| singles::trial(&notes, &solution));
            step.apply(&mut notes);
        }
        prop_assert_eq!(notes.board, solution);
    }

    #[test]
    fn the_level_does_not_depend_on_the_order_of_the_steps(seed: u64) {
        let (puzzle, _) = solved_puzzle(seed);
        let plain = plain_level(&puzzle, &mut Random::new(seed));
        prop_assert_eq!(level(&puzzle), Ok(plain));
        prop_assert_eq!(explain(&puzzle).unwrap().level, plain);
    }

    #[test]
    fn a_changed_clue_is_judged_as_the_solver_judges_it(seed: u64, cell in 0..81_usize, digit in 0..10_u8) {
        let (mut puzzle, _) = solved_puzzle(seed);
        puzzle.0[cell] = digit;
        prop_assert_eq!(level(&puzzle).err(), only_solution(&puzzle).err());
    }

    #[test]
    fn locked_sets_are_those_of_a_brute_force(bits: [(Nine, Nine); 9], size in 2..=4_u32) {
        let options = bits.map(|(a, b)| a & b & 0x3F);
        let of = |things: Nine| (0..9).filter(move |i| things >> i & 1 == 1).map(move |i| options[i]);
        let plain: BTreeSet<(Nine, Nine)> = (0..=ALL)
            .filter(|&things| of(things).all(|options| options.count_ones() > 1))
            .map(|things| (things, of(things).fold(0, |all, options| all | options)))
            .filter(|(things, used)| things.count_ones() == size && used.count_ones() == size)
            .collect();
        prop_assert_eq!(plain, patterns::locked_sets(options, size).into_iter().collect());
    }
}

#[test]
fn levels_are_those_of_the_explanations() {
    let puzzles = generate(5, 0..3000, Symmetry::None);
    let mut tally = [0; 4];
    for (puzzle, level) in puzzles.iter().zip(levels(&puzzles)) {
        let expected = explain(puzzle).unwrap().level;
        assert_eq!(level, Ok(expected), "{puzzle:?}");
        tally[expected as usize] += 1;
    }
    assert!(tally.iter().all(|&count| count > 100), "{tally:?}");
}

/// The easiest step on an empty grid whose candidates were cut down to `kept(row, column)`.
fn step_when(kept: impl Fn(usize, usize) -> Nine) -> String {
    let candidates = std::array::from_fn(|cell| kept(cell / 9 + 1, cell % 9 + 1));
    let step = easiest_step(&Notes { board: Board::EMPTY, candidates }).unwrap();
    format!("{}. {step}", step.level())
}

#[test]
fn sets_of_each_size_are_found_and_worded() {
    let columns = [1, 4, 7, 8];
    let names = ["medio. Par", "dificil. Trío", "dificil. Cuarteto"];
    for (size, name) in (2..).zip(names) {
        let (set, inside) = ((1 << size) - 1, |column| columns[..size].contains(&column));
        let naked = step_when(|row, column| if row == 1 && inside(column) { set } else { ALL });
        assert!(naked.starts_with(&format!("{name} desnudo: (1, 1)")), "{naked}");
        let hidden =
            step_when(|row, column| if row > 1 || inside(column) { ALL } else { ALL ^ set });
        assert!(hidden.starts_with(&format!("{name} oculto: en la fila 1")), "{hidden}");
    }
}

#[test]
fn crossings_are_found_and_worded() {
    assert_eq!(
        step_when(|row, column| ALL - Nine::from(row < 4 && column < 3 || row > 4 && column == 3)),
        "medio. Candidatos que apuntan: en la sección 1, el 1 solo cabe en (1, 3), (2, 3) y (3, 3), \
         así que no va en el resto de la columna 3. Se descarta el 1 en (4, 3)."
    );
    assert_eq!(
        step_when(|row, column| ALL - Nine::from(row == 1 && column > 2 || row == 2 && column < 4)),
        "medio. Reducción de línea a sección: en la fila 1, el 1 solo cabe en (1, 1) y (1, 2), así \
         que no va en el resto de la sección 1. Se descarta el 1 en (3, 1), (3, 2) y (3, 3)."
    );
}

#[test]
fn fish_are_found_and_worded() {
    let fish = |bases: &[usize], covers: &[usize], base, cover| {
        ALL - Nine::from(bases.contains(&base) && !covers.contains(&cover))
    };
    let x_wing = step_when(|row, column| fish(&[1, 5], &[2, 7], row, column));
    let start = "dificil. X-wing: en las filas 1 y 5, el 1 solo cabe en las columnas 2 y 7,";
    assert!(x_wing.starts_with(start), "{x_wing}");
    let swordfish = step_when(|row, column| fish(&[1, 5, 9], &[2, 4, 7], column, row));
    let start = "dificil. Swordfish (pez espada): en las columnas 1, 5 y 9, el 1 solo cabe en las \
                 filas 2, 4 y 7,";
    assert!(swordfish.starts_with(start), "{swordfish}");
}

#[test]
fn an_xy_wing_is_found_and_worded() {
    let step = step_when(|row, column| match (row, column) {
        (1, 1) => 0b011,
        (1, 5) => 0b101,
        (5, 1) => 0b110,
        _ => ALL,
    });
    assert_eq!(
        step,
        "dificil. XY-wing: (1, 1) es 1 o 2. Si es 1, (1, 5) es 3; si es 2, (5, 1) es 3. Así que el 3 \
         no va en ninguna casilla que vea a las dos. Se descarta el 3 en (5, 5)."
    );
}
