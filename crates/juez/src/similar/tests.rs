//! Copies, planted among programs that were written apart.

use std::collections::HashSet;
use std::fs;

use board_core::Random;
use runner::lexer::{self, Kind};

use super::*;

const INDEPENDENT: [&str; 7] = [
    "tests/data/lab/ways/numbers.c",
    "tests/data/lab/ways/characters.c",
    "tests/data/lab/ways/argument.c",
    "tests/data/lab/ways/asks-for-file.c",
    "tests/data/lab/ways/two-puzzles.c",
    "samples/laboratorio/sudoku.c",
    "samples/clase/lenta/malas04.c",
];

fn read(path: &str) -> String {
    fs::read_to_string(testkit::path(path)).unwrap()
}

/// A copy of the C program `text` with new names, messages and layout, its functions shuffled, and
/// a statement of padding after one statement in ten.
fn disguised(text: &str, random: &mut Random) -> String {
    let fixed =
        "int char void const static bool for if else while do return continue break include";
    let mut functions: Vec<&str> = text.split("\n\n").collect();
    random.shuffle(&mut functions);
    let (shuffled, suffix) = (functions.join("\n"), random.below(1000));
    let (mut copy, mut line) = (String::new(), 0);
    for token in lexer::tokens("C", &shuffled) {
        let ends_a_statement = token.line != line && copy.ends_with("; ");
        if ends_a_statement && random.below(10) == 0 {
            copy += &format!("relleno += {};", random.below(100));
        }
        if token.line != line {
            copy += " // mío\n\n";
            line = token.line;
        }
        copy += &match token.kind {
            Kind::Word if !fixed.split(' ').any(|word| word == token.text) => {
                format!("{}{suffix} ", token.text)
            }
            Kind::Quoted => "\"otro\" ".into(),
            _ => format!("{} ", token.text),
        };
    }
    copy
}

/// What is found when each of `texts` has an owner of its own.
fn find_among(language: &str, texts: &[String]) -> Similarities {
    let owners: Vec<String> = (0..texts.len()).map(|owner| owner.to_string()).collect();
    let mut programs = Vec::new();
    for (owner, text) in owners.iter().zip(texts) {
        programs.push(Text { owner, problem: "sudoku", language, files: vec![text] });
    }
    find(&programs)
}

fn pairs_among(language: &str, texts: &[String]) -> Vec<[usize; 2]> {
    find_among(language, texts).pairs.iter().map(|pair| pair.programs).collect()
}

#[test]
fn a_disguised_copy_is_found_and_nothing_else() {
    let mut random = Random::new(1);
    for original in 0..INDEPENDENT.len() {
        for _ in 0..5 {
            let mut class = INDEPENDENT.map(read).to_vec();
            class.push(disguised(&class[original], &mut random));
            assert_eq!(pairs_among("C", &class), [[original, INDEPENDENT.len()]]);
            assert_eq!(
                pairs_among("C", &[class[original].clone(), class.pop().unwrap()]),
                [[0, 1]]
            );
        }
    }
}

#[test]
fn a_ring_is_found_though_it_is_almost_half_the_class() {
    let (mut class, mut random) = (INDEPENDENT.map(read).to_vec(), Random::new(2));
    for _ in 0..4 {
        class.push(disguised(&class[0], &mut random));
    }
    let named: HashSet<usize> = pairs_among("C", &class).into_iter().flatten().collect();
    assert_eq!(named, HashSet::from([0, 7, 8, 9, 10]));
}

#[test]
fn a_template_that_all_were_given_pairs_nobody() {
    let template = read("samples/clase/optima/malas01.c");
    let mut class = INDEPENDENT.map(|path| template.clone() + &read(path)).to_vec();
    assert!(pairs_among("C", &class).is_empty());
    class.push(disguised(&class[2], &mut Random::new(3)));
    assert_eq!(pairs_among("C", &class), [[2, 7]]);
}

#[test]
fn python_is_compared_too() {
    let paths = [
        "tests/data/lab/ways/lists.py",
        "tests/data/lab/ways/strings.py",
        "samples/laboratorio/sudoku.py",
    ];
    let mut class = paths.map(read).to_vec();
    class.push(
        class[0].replace("tablero", "m").replace(":\n", ":  # nota\n\n").replace("    ", "\t"),
    );
    let found = find_among("Python", &class).pairs;
    assert_eq!((found.len(), found[0].programs, found[0].score), (1, [0, 3], 1.0));
}

#[test]
fn the_passages_follow_the_functions_into_other_files() {
    let text = read(INDEPENDENT[0]);
    let (first_half, second_half) = text.split_at(text.find("int resolver").unwrap());
    let program = |owner, language, files| Text { owner, problem: "sudoku", language, files };
    let found =
        find(&[program("b", "C", vec![&text]), program("a", "C++", vec![second_half, first_half])]);
    let lines = |file, lines| Lines { file, lines };
    assert_eq!(
        found.pairs[0].passages,
        [[lines(0, 4..=27), lines(1, 4..=27)], [lines(0, 30..=57), lines(0, 1..=28)]]
    );
}

#[test]
fn only_different_owners_of_one_problem_are_paired() {
    let text = read(INDEPENDENT[0]);
    let program = |owner, problem| Text { owner, problem, language: "C", files: vec![&text] };
    assert!(find(&[program("a", "p"), program("a", "p"), program("b", "q")]).pairs.is_empty());
    assert!(find(&[]).pairs.is_empty());
    assert!(pairs_among("C", &[String::new(), String::new()]).is_empty());
}

#[test]
fn a_large_ring_gives_few_pairs_that_name_all_its_members() {
    let mut class = vec![read(INDEPENDENT[0]); 20];
    class.resize(60, String::new());
    let found = find_among("C", &class);
    let named: HashSet<usize> = found.pairs.iter().flat_map(|pair| pair.programs).collect();
    assert_eq!((named.len(), found.pairs.len() + found.left_out), (20, 20 * 19 / 2));
    assert!(found.pairs.len() <= 20 * MOST_PARTNERS);
}

#[test]
fn the_scores_are_those_of_comparing_every_two_sets() {
    let (mut texts, mut random) = (INDEPENDENT.map(read).to_vec(), Random::new(4));
    for original in [0, 0, 0, 1, 5] {
        texts.push(disguised(&texts[original], &mut random));
    }
    let owners: Vec<String> = (0..texts.len()).map(|owner| format!("{owner:02}")).collect();
    let programs: Vec<Text> = (owners.iter().zip(&texts))
        .map(|(owner, text)| Text { owner, problem: "", language: "C", files: vec![text] })
        .collect();
    let sets: Vec<HashSet<u32>> =
        programs.iter().map(|program| program.grams().iter().map(|g| g.hash).collect()).collect();
    let weigh = |grams: &HashSet<u32>| -> f64 {
        let users = |gram| sets.iter().filter(|set| set.contains(gram)).count();
        grams.iter().map(|gram| weight(users(gram), sets.len())).sum()
    };
    let scores = scores(&programs.iter().collect::<Vec<_>>(), 0.0);
    assert!(scores.len() >= 8);
    for (score, [a, b]) in scores {
        let plain = weigh(&(&sets[a] & &sets[b])) / weigh(&sets[a]).min(weigh(&sets[b]));
        assert!((score - plain).abs() < 1e-9);
    }
}
