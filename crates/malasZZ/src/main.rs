//! The superstitious knight: reads `N R C M`, and prints a longest walk with no unlucky square.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

use std::process::ExitCode;

use board_cli::knight;
use board_core::knight::longest_walk;

board_cli::quick_main!(run);

fn run() -> ExitCode {
    knight::main("malasZZ", include_str!("help.txt"), |stdin| {
        Ok(longest_walk(&knight::read_superstitious(stdin)?))
    })
}
