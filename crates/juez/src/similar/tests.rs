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

fn program<'a>(origin: Origin<'a>, problem: &str, language: &str, text: &str) -> Program<'a> {
    let (author, sources) = (Author::default(), vec![Source::new("", text)]);
    Program { origin, author, problem: problem.into(), language: language.into(), sources }
}

/// What is found when each of `texts` has an owner of its own. The `known` texts come after them.
fn find_beside(language: &str, texts: &[String], known: &[(Origin, &str)]) -> Similarities {
    let owners: Vec<String> = (0..texts.len()).map(|owner| format!("{owner:02}")).collect();
    let mut programs = Vec::new();
    for (owner, text) in owners.iter().zip(texts) {
        let origin = Origin::HandIn(owner);
        programs.push(program(origin, "sudoku", language, text));
    }
    for &(origin, text) in known {
        programs.push(program(origin, "sudoku", language, text));
    }
    find(&programs)
}

/// The programs of each match.
fn named(found: &Similarities) -> Vec<Vec<usize>> {
    found.matches.iter().map(|found| found.sides.concat()).collect()
}

fn pairs_among(language: &str, texts: &[String]) -> Vec<Vec<usize>> {
    named(&find_beside(language, texts, &[]))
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
    let found = find_beside("Python", &class, &[]);
    assert_eq!((named(&found), found.matches[0].score), (vec![vec![0, 3]], 1.0));
}

#[test]
fn the_passages_follow_the_functions_wherever_they_are_moved() {
    let text = read(INDEPENDENT[0]);
    let (first_half, second_half) = text.split_at(text.find("int resolver").unwrap());
    let moved = format!("{second_half}\n{first_half}");
    let program = |owner, language, text| program(Origin::HandIn(owner), "sudoku", language, text);
    let found = find(&[program("b", "C", &text), program("a", "C++", &moved)]);
    let below = second_half.lines().count() + 1;
    assert_eq!(found.matches[0].passages, [[4..=27, below + 4..=below + 27], [30..=57, 1..=28]]);
}

#[test]
fn only_different_owners_of_one_problem_are_paired() {
    let text = read(INDEPENDENT[0]);
    let program = |owner, problem| program(Origin::HandIn(owner), problem, "C", &text);
    assert!(find(&[program("a", "p"), program("a", "p"), program("b", "q")]).matches.is_empty());
    assert!(find(&[]).matches.is_empty());
    assert!(pairs_among("C", &[String::new(), String::new()]).is_empty());
}

#[test]
fn a_large_ring_gives_few_pairs_that_name_all_its_members() {
    let original = read(INDEPENDENT[0]);
    let mut class: Vec<String> =
        (0..20).map(|copy| format!("{original} int x = {copy};")).collect();
    class.resize(60, String::new());
    let found = find_beside("C", &class, &[]);
    let members: HashSet<usize> = named(&found).into_iter().flatten().collect();
    assert_eq!((members.len(), found.matches.len() + found.left_out), (20, 20 * 19 / 2));
    assert!(found.matches.len() <= 20 * MOST_MATCHES);
}

#[test]
fn seven_identical_programs_are_one_group_in_any_class() {
    let original = read(INDEPENDENT[0]);
    let mut class = vec![original.clone(); 6];
    class.push(original.replace("resolver", "solve").replace('\n', " // mío\n"));
    for other in &INDEPENDENT[1..] {
        let found = find_beside("C", &class, &[]);
        assert_eq!((named(&found), found.left_out), (vec![(0..7).collect()], 0));
        assert!(found.matches[0].is_one_group);
        class.push(read(other));
    }
    class.push(disguised(&original, &mut Random::new(5)));
    assert_eq!(pairs_among("C", &class)[1], [0, 1, 2, 3, 4, 5, 6, 13]);
}

#[test]
fn a_short_program_makes_a_group_only_if_it_is_the_same_to_the_letter() {
    let sum = "int main() { int n, x, total = 0; scanf(\"%d\", &n); for (int i = 0; i < n; i++) \
               { scanf(\"%d\", &x); total += x; } printf(\"%d\", total); return 0; }";
    let apart: Vec<String> = (0..7).map(|n| sum.replace("total", &format!("suma{n}"))).collect();
    assert!(named(&find_beside("C", &apart, &[(Origin::Answer, sum)])).is_empty());
    assert_eq!(pairs_among("C", &vec![sum.into(); 3]), [[0, 1, 2]]);
    assert!(pairs_among("C", &vec!["int main() { return 0; }".into(); 7]).is_empty());
}

#[test]
fn a_copy_of_an_answer_is_found_and_programs_written_apart_are_not() {
    let texts = INDEPENDENT.map(read);
    let (answer, mut random) = (&*texts[5], Random::new(6));
    let answers = [(Origin::Answer, answer), (Origin::Answer, answer)];
    for honest in &texts[..5] {
        assert!(find_beside("C", std::slice::from_ref(honest), &answers).matches.is_empty());
    }
    let mut class = texts[..5].to_vec();
    class.push(disguised(answer, &mut random));
    assert_eq!(named(&find_beside("C", &class, &answers)), [[5, 6]]);

    let all: Vec<String> = (0..30).map(|copy| format!("{answer} int x = {copy};")).collect();
    let copies: Vec<Vec<usize>> = (0..30).map(|copy| vec![copy, 30]).collect();
    assert_eq!(named(&find_beside("C", &all, &answers)), copies);
}

#[test]
fn what_the_starter_gave_does_not_count() {
    let starter = read("samples/clase/optima/malas01.c");
    let [first, second, answer] = [0, 4, 5].map(|it| starter.clone() + &read(INDEPENDENT[it]));
    let known = [(Origin::Starter, &*starter), (Origin::Answer, &*answer)];
    let mut class = vec![first, second, starter.clone(), starter.clone()];
    assert!(!pairs_among("C", &class[..2]).is_empty());
    assert!(find_beside("C", &class, &known).matches.is_empty());

    class.push(answer.clone());
    let found = find_beside("C", &class, &known);
    assert_eq!(named(&found), [[4, 6]]);
    assert!(*found.matches[0].passages[0][0].start() > starter.lines().count() - 10);
}

#[test]
fn the_scores_are_those_of_comparing_every_two_sets() {
    let (mut texts, mut random) = (INDEPENDENT.map(read).to_vec(), Random::new(4));
    for original in [0, 0, 0, 1, 5] {
        texts.push(disguised(&texts[original], &mut random));
    }
    let owners: Vec<String> = (0..texts.len()).map(|owner| format!("{owner:02}")).collect();
    let mut programs = Vec::new();
    for (owner, text) in owners.iter().zip(&texts) {
        let origin = Origin::HandIn(owner);
        programs.push(program(origin, "", "C", text));
    }
    let indices: Vec<usize> = (0..programs.len()).collect();
    let groups = groups(&programs, &indices, &HashSet::new());
    let sets: Vec<HashSet<u32>> =
        groups.iter().map(|group| group.grams.iter().copied().collect()).collect();
    let weigh = |grams: &HashSet<u32>| -> f64 {
        let users = |gram| sets.iter().filter(|set| set.contains(gram)).count();
        grams.iter().map(|gram| weight(users(gram), sets.len())).sum()
    };
    let (weights, mut scored) = (Weights::of(&groups), 0);
    let totals: Vec<f64> = sets.iter().map(weigh).collect();
    for a in 0..sets.len() {
        for b in a + 1..sets.len() {
            let shared = weigh(&(&sets[a] & &sets[b]));
            let plain = if shared < LEAST_SHARED { 0.0 } else { shared / totals[a].min(totals[b]) };
            assert!((weights.score(a, b) - plain).abs() < 1e-9);
            scored += usize::from(plain > 0.0);
        }
    }
    assert!(scored >= 5);
}
