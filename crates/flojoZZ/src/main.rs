//! The lazy knight: reads `N R C`, and prints the walk that gets stuck soonest.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

use std::process::ExitCode;

use board_cli::knight;
use board_core::knight::shortest_trap;

board_cli::quick_main!(run);

fn run() -> ExitCode {
    knight::main("flojoZZ", include_str!("help.txt"), |stdin| {
        Ok(shortest_trap(&knight::read_lazy(stdin)?))
    })
}
