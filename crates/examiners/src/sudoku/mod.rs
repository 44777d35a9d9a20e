//! Sudoku: as a judge asks for it, on stdin, and as the [`lab`] does.

mod lab;
mod puzzles;

use std::io;

use board_check::Case;
use board_check::sudoku::{Solved, clues, matrix};
use board_cli::Failure;
use board_core::Random;
use board_core::sudoku::{self, Board, Format, Symmetry};
use runner::{Code, Program, Source};
use sandbox::Limits;

use crate::problem::published;
use crate::reference::Package;
use crate::{Exam, Examination, Harness, Problem, Reference, Statement, sets};
use puzzles::{FIXED_EFFORT, first_effort, puzzle_of};

pub struct Sudoku;

impl Problem for Sudoku {
    fn name(&self) -> &str {
        "sudoku"
    }

    fn title(&self) -> &str {
        "Sudoku"
    }

    fn statement(&self) -> Statement {
        // The lab asks for the sections to be seen, which a judge's answer does not show.
        let (case, mut example) = (sets::example(self), sets::shown_example(self));
        let solution = Solved::new(puzzle_of(&*case)).expect("it is a case").solution;
        example.text = example.text.replace(&case.answer(), &Format::Drawn.text(&solution));
        Statement::built_in(include_str!("../../assets/statements/laboratorio.md"), example)
    }

    fn starter(&self) -> Option<Source> {
        Some(Source::new("sudoku.c", include_str!("../../assets/starter/sudoku.c")))
    }

    fn published(&self) -> Vec<Source> {
        vec![
            published!("samples/laboratorio/sudoku.c"),
            published!("samples/laboratorio/sudoku.py"),
            published!("samples/aprender/metodos.py"),
        ]
    }

    fn aspects(&self) -> &'static [&'static str] {
        &[lab::ASPECT]
    }

    fn reference(&self) -> Option<&dyn Reference> {
        Some(self)
    }

    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination> {
        self.examine_cases(program, exam)
    }
}

impl Reference for Sudoku {
    fn parse(&self, bytes: &[u8]) -> Result<Box<dyn Case>, Failure> {
        Ok(Box::new(Solved::parse(bytes)?))
    }

    fn fixed(&self) -> &'static str {
        include_str!("sudoku.txt")
    }

    fn extended(&self, given: &[&str], count: usize, seed: u64) -> Vec<Box<dyn Case>> {
        let parse = |input: &&str| input.parse().expect("a fixed input is legal");
        let mut puzzles: Vec<Board> = given.iter().map(parse).collect();
        let mut index = 0;
        while puzzles.len() < count {
            let puzzle = sudoku::generate(seed, index..index + 1, Symmetry::Central)[0];
            if first_effort(&puzzle) <= FIXED_EFFORT && !puzzles.contains(&puzzle) {
                puzzles.push(puzzle);
            }
            index += 1;
        }
        puzzles[1..].sort_by_cached_key(first_effort);
        solved(puzzles)
    }

    fn secret(&self, group: &str, random: &mut Random) -> Option<Vec<Box<dyn Case>>> {
        let puzzles = match group {
            "faciles" => [25, 30, 35, 40, 45].map(|blanks| puzzles::with_blanks(blanks, random)),
            "dificiles" => [(); 5].map(|()| puzzles::needing_search(random)),
            _ => return None,
        };
        Some(solved(puzzles.into()))
    }

    fn unit_of_size(&self) -> &'static str {
        "pistas"
    }

    fn sweep(&self, most: Option<u64>) -> Result<Vec<String>, Failure> {
        Ok(puzzles::sweep(most.unwrap_or(81) as usize).iter().map(matrix).collect())
    }

    /// The puzzle with each of its blanks filled in. The last blank stays.
    fn simpler(&self, failed: &dyn Case) -> Vec<String> {
        let Solved { puzzle, solution, .. } = Solved::new(puzzle_of(failed)).expect("it is a case");
        let mut simpler = Vec::new();
        for cell in 0..81 {
            if puzzle.cells()[cell] == 0 && clues(&puzzle) < 80 {
                let filled = puzzles::with_digit(&puzzle, cell, solution.cells()[cell]);
                simpler.push(matrix(&filled));
            }
        }
        simpler
    }

    fn harness(
        &self,
        program: &Program,
        limits: Limits,
    ) -> io::Result<Result<Harness, Examination>> {
        lab::harness(program, limits)
    }

    fn examine_leniently(
        &self,
        program: &Program,
        exam: &Exam,
        cases: &[Box<dyn Case>],
    ) -> io::Result<Examination> {
        lab::examine(program, exam, cases)
    }

    fn may_earn_an_aspect(&self, code: &Code) -> bool {
        lab::may_vary(code)
    }

    fn package(&self) -> Package {
        let scoring = "Un caso vale solo si la solución es correcta.";
        let accepted = include_str!("../../../../samples/laboratorio/sudoku.c");
        Package {
            statement: include_str!("../../assets/statements/sudoku.md"),
            accepted,
            all_or_nothing: scoring,
            partial: scoring,
        }
    }
}

fn solved(puzzles: Vec<Board>) -> Vec<Box<dyn Case>> {
    let solved = puzzles.into_iter().map(|puzzle| Solved::new(puzzle).expect("it has a solution"));
    solved.map(|case| Box::new(case) as Box<dyn Case>).collect()
}

#[test]
fn the_default_sudokus_are_within_reach_of_the_method_that_the_lab_asks_for() {
    for case in sets::fixed(&Sudoku) {
        let puzzle = case.input().parse().unwrap();
        assert!(first_effort(&puzzle) <= FIXED_EFFORT, "{}", case.input());
    }
}
