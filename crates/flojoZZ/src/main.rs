//! The lazy knight: reads `N R C`, and prints the walk that gets stuck soonest.

#![forbid(unsafe_code)]

use std::process::ExitCode;

use board_cli::knight;
use board_core::knight::shortest_trap;

fn main() -> ExitCode {
    knight::main("flojoZZ", include_str!("help.txt"), |stdin| {
        Ok(shortest_trap(&knight::read_lazy(stdin)?))
    })
}
