//! `malasZZ` as its users run it.

use assert_cmd::assert::OutputAssertExt;
use testkit::{golden, manners};

const PROGRAM: &str = env!("CARGO_BIN_EXE_malasZZ");

#[test]
fn golden_files() {
    golden::check(PROGRAM, "malasZZ");
}

#[test]
fn has_the_manners_of_every_program() {
    manners::check(PROGRAM, &[], "4 1 3 3\n");
}

#[test]
fn answers_without_waiting_for_the_end_of_input() {
    let expected = std::fs::read(testkit::path("samples/malasZZ/example.out")).unwrap();
    manners::answer_before_end_of_input(PROGRAM, "4 1 3 3\n").assert().success().stdout(expected);
}
