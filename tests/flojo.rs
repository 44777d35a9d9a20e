//! `flojoZZ` as its users run it.

use assert_cmd::assert::OutputAssertExt;
use testkit::{golden, manners};

const PROGRAM: &str = env!("CARGO_BIN_EXE_flojoZZ");

#[test]
fn golden_files() {
    golden::check(PROGRAM, "flojoZZ");
}

#[test]
fn has_the_manners_of_every_program() {
    manners::check(PROGRAM, &[], "4 2 2\n");
}

#[test]
fn answers_without_waiting_for_the_end_of_input() {
    let expected = std::fs::read(testkit::path("samples/flojoZZ/example.out")).unwrap();
    manners::answer_before_end_of_input(PROGRAM, "4 2 2\n").assert().success().stdout(expected);
}
