//! Sudoku.

mod answer;
mod effort;
mod figure;

use std::io;

use board_cli::Failure;
use board_core::Random;
use board_core::sudoku::{self, Board, Symmetry};

use super::case::{Case, Cases, Exam, Judgement, Package, Tester};
use super::{Problem, attempt, sets};
use crate::build::Program;
use crate::results::{Examination, Figure, Statement};
use effort::{FAIR_EFFORT, backtracking_effort};

pub struct Sudoku;

struct Solved {
    puzzle: Board,
    solution: Board,
    input: String,
}

impl Problem for Sudoku {
    fn name(&self) -> &'static str {
        "sudoku"
    }

    fn title(&self) -> &'static str {
        "Sudoku"
    }

    fn statement(&self) -> Statement {
        Statement {
            text: include_str!("../../../assets/statements/sudoku.md"),
            example: sets::example(self).as_example(),
            hand_in: "Un programa que resuelva cualquier sudoku.",
        }
    }

    fn cases(&self) -> Option<&dyn Cases> {
        Some(self)
    }

    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination> {
        match self.tester(program, exam)? {
            Ok(tester) => tester.test_all(exam.cases),
            Err(undecided) => Ok(undecided),
        }
    }
}

impl Cases for Sudoku {
    fn parse(&self, bytes: &[u8]) -> Result<Box<dyn Case>, Failure> {
        Ok(Box::new(Solved::new(board_cli::sudoku::read_one(bytes)?)?))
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
            if backtracking_effort(&puzzle) <= FAIR_EFFORT && !puzzles.contains(&puzzle) {
                puzzles.push(puzzle);
            }
            index += 1;
        }
        puzzles[1..].sort_by_cached_key(backtracking_effort);
        let solved =
            puzzles.into_iter().map(|puzzle| Solved::new(puzzle).expect("it has a solution"));
        solved.map(|case| Box::new(case) as Box<dyn Case>).collect()
    }

    fn secret(&self, _group: &str, _random: &mut Random) -> Option<Vec<Box<dyn Case>>> {
        None
    }

    fn sweep(&self, _most: Option<u64>) -> Result<Vec<String>, Failure> {
        Ok(sets::fixed(self).iter().map(|case| case.input().to_owned()).collect())
    }

    fn tester<'a>(
        &'a self,
        program: &'a Program,
        exam: &Exam,
    ) -> io::Result<Result<Tester<'a>, Examination>> {
        Ok(Ok(attempt::strict(program, exam.limits)))
    }

    fn package(&self) -> Package {
        let scoring = "Un caso vale solo si la solución es correcta.";
        let accepted = include_str!("../../../../../samples/laboratorio/sudoku.c");
        Package {
            statement: self.statement().text,
            accepted,
            all_or_nothing: scoring,
            partial: scoring,
        }
    }
}

impl Solved {
    fn new(puzzle: Board) -> Result<Self, Failure> {
        if let Some(clash) = puzzle.clash() {
            return Err(Failure::BadInput(format!("el sudoku no tiene solución: {clash}")));
        }
        let solution = sudoku::solve(&puzzle, 1).first;
        let solution = solution.ok_or(Failure::bad_input("el sudoku no tiene solución"))?;
        Ok(Self { puzzle, solution, input: figure::matrix(&puzzle) })
    }
}

impl Case for Solved {
    fn input(&self) -> &str {
        &self.input
    }

    fn brief(&self) -> String {
        format!("{} pistas", self.puzzle.cells().iter().filter(|&&digit| digit != 0).count())
    }

    fn answer(&self) -> String {
        figure::matrix(&self.solution)
    }

    fn judge_text(&self, text: &str) -> Judgement {
        answer::judge(&self.puzzle, text)
    }

    fn figure(&self) -> Figure {
        figure::draw(&self.puzzle, &self.puzzle, None)
    }
}

#[test]
fn the_default_sudokus_are_within_reach_of_the_method_that_the_lab_asks_for() {
    for case in sets::fixed(&Sudoku) {
        let puzzle = case.input().parse().unwrap();
        assert!(backtracking_effort(&puzzle) <= FAIR_EFFORT, "{}", case.input());
    }
}
