//! The superstitious knight: reads `N R C M`, and prints a longest walk with no unlucky square.

#![forbid(unsafe_code)]

use std::process::ExitCode;

use board_cli::knight;
use board_core::knight::longest_walk;

fn main() -> ExitCode {
    knight::main("malasZZ", include_str!("help.txt"), |stdin| {
        Ok(longest_walk(&knight::read_superstitious(stdin)?))
    })
}
