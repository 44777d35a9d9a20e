//! The trenches war game: asks for shots, and reports each turn.

#![forbid(unsafe_code)]

mod board;
mod gunner;
mod options;
mod screen;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use board_cli::trenches::{PROGRAM, ending};
use board_cli::{Failure, print};
use board_core::trenches::Game;

use gunner::Gunner;
use options::Options;
use screen::Screen;

fn main() -> ExitCode {
    board_cli::run(PROGRAM, || {
        let (options, mut game) = Options::parse()?;
        let is_typed = io::stdin().is_terminal();
        let screen = Screen::new(options, is_typed && io::stdout().is_terminal());
        print(screen.opening())?;
        let played = play(&mut game, &mut Gunner::new(io::stdin(), is_typed), &screen);
        played.and(print(screen.closing(&game))).map(|()| ExitCode::SUCCESS)
    })
}

fn play(game: &mut Game, gunner: &mut Gunner<io::Stdin>, screen: &Screen) -> Result<(), Failure> {
    print(screen.board(game))?;
    loop {
        game.fire(gunner.target()?).map_err(Failure::bad_input)?;
        print(status(game) + &screen.board(game))?;
        if let Some(outcome) = game.outcome() {
            return print(format!(">> {}\n", ending(outcome)));
        }
    }
}

fn status(game: &Game) -> String {
    let (soldiers, shells) = (game.soldiers().len(), game.shells());
    let invaded = u8::from(game.is_invaded());
    format!(">> Quedan: soldados={soldiers} ,\nbombas={shells}\ninvadido={invaded}\n")
}
