//! Every legal input of both knights, solved in process and held to the reference totals.
//!
//! Each printed matrix is checked to be a legal walk, by code that shares nothing with the
//! searches. A legal walk cannot beat the optimum; so when the lengths add up to the sum of the
//! optima, every one of them is optimal.

use std::{fs, thread};

use board_core::knight::{Board, Walk, longest_walk, shortest_trap};

type Cell = (i64, i64);

/// The rows of numbers in a file of `tests/data/`.
fn data<const COLUMNS: usize>(name: &str) -> Vec<[i64; COLUMNS]> {
    let path = format!("{}/../../tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(path).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    rows.map(|line| numbers(line).try_into().unwrap()).collect()
}

fn numbers(line: &str) -> Vec<i64> {
    line.split(' ').map(|number| number.parse().unwrap()).collect()
}

fn cells(n: i64) -> impl Iterator<Item = Cell> {
    (1..=n).flat_map(move |row| (1..=n).map(move |column| (row, column)))
}

fn is_jump(a: Cell, b: Cell) -> bool {
    ((a.0 - b.0) * (a.1 - b.1)).abs() == 2
}

/// The cells of `walk` in order, read from what it prints, which must be a walk from `start`.
fn read_walk(walk: &Walk, n: i64, start: Cell) -> Vec<Cell> {
    let printed = walk.to_string();
    let rows: Vec<Vec<i64>> = printed.split_terminator('\n').map(numbers).collect();
    assert!(printed.ends_with('\n') && rows.len() as i64 == n, "{printed}");
    assert!(rows.iter().all(|row| row.len() as i64 == n), "{printed}");

    let steps = rows.concat();
    let mut path = vec![None; steps.iter().filter(|&&step| step != 0).count()];
    for (&step, cell) in steps.iter().zip(cells(n)).filter(|(step, _)| **step != 0) {
        path[step as usize - 1] = Some(cell);
    }
    let path: Vec<Cell> = path.into_iter().map(|cell| cell.expect("no step is missing")).collect();
    assert_eq!(path[0], start, "{printed}");
    assert!(path.windows(2).all(|jump| is_jump(jump[0], jump[1])), "{printed}");
    path
}

fn lazy_length(n: i64, start: Cell) -> i64 {
    let path = read_walk(&shortest_trap(&Board::new(n, start.0, start.1).unwrap()), n, start);
    let mut ways_on = cells(n).filter(|&cell| is_jump(path[path.len() - 1], cell));
    assert!(ways_on.all(|cell| path.contains(&cell)), "{n} {start:?} is not stuck");
    path.len() as i64
}

fn superstitious_length(n: i64, start: Cell, m: i64) -> i64 {
    let board = Board::new(n, start.0, start.1).unwrap().with_unlucky(m).unwrap();
    let path = read_walk(&longest_walk(&board), n, start);
    assert!(path.iter().all(|(row, column)| (row + column) % m != 0), "{n} {start:?} {m}");
    path.len() as i64
}

#[test]
fn flojo_is_optimal_on_all_2870_inputs() {
    let totals = data("flojo-totals.txt");
    assert_eq!(totals.iter().map(|[_, starts, _]| starts).sum::<i64>(), 2870);
    for [n, starts, total] in totals {
        let lengths: Vec<i64> = cells(n).map(|start| lazy_length(n, start)).collect();
        assert_eq!((lengths.len() as i64, lengths.iter().sum()), (starts, total), "N = {n}");
    }
}

#[test]
fn malas_is_optimal_on_all_77231_inputs() {
    let totals = data("malas-totals.txt");
    assert_eq!(totals.iter().map(|[_, _, starts, _]| starts).sum::<i64>(), 77_231);
    let check = |&[n, m, starts, total]: &[i64; 4]| {
        let lucky = cells(n).filter(|(row, column)| (row + column) % m != 0);
        let lengths: Vec<i64> = lucky.map(|start| superstitious_length(n, start, m)).collect();
        assert_eq!(
            (lengths.len() as i64, lengths.iter().sum()),
            (starts, total),
            "N = {n}, M = {m}"
        );
    };
    thread::scope(|scope| {
        scope.spawn(|| totals.iter().step_by(2).for_each(check));
        totals.iter().skip(1).step_by(2).for_each(check);
    });
}

#[test]
fn malas_finds_the_optimum_of_each_hard_case() {
    for [n, row, column, m, optimum] in data("malas-cases.txt") {
        assert_eq!(superstitious_length(n, (row, column), m), optimum, "{n} {row} {column} {m}");
    }
}
