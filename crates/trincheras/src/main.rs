//! The trenches war game: asks for shots, and reports each turn.

mod gunner;
mod options;
mod screen;
mod view;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use board_cli::{Failure, print};
use board_core::trenches::{Game, Outcome};

use gunner::Gunner;
use options::Options;
use screen::Screen;

const PROGRAM: &str = "trincheras";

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
            return print(ending(outcome));
        }
    }
}

fn status(game: &Game) -> String {
    let (soldiers, shells) = (game.soldiers().len(), game.shells());
    let invaded = u8::from(game.is_invaded());
    format!(">> Quedan: soldados={soldiers} ,\nbombas={shells}\ninvadido={invaded}\n")
}

fn ending(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Defended => ">> Fin: gana el DEFENSOR\n",
        Outcome::Invaded => ">> Fin: gana el INVASOR, llegó a la primera línea\n",
        Outcome::OutOfShells => ">> Fin: gana el INVASOR, no quedan bombas\n",
    }
}
