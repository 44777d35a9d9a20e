//! The command line.

use board_cli::trenches::{self, VIEWS, View};
use board_cli::{Command, Failure, Parameter, names, quote};
use board_core::Square;
use board_core::trenches::Game;

const VIEW: Parameter = Parameter::option(
    "--vista",
    "V",
    "Qué se ve de los soldados\n\
     oculta    nada: dispara a ciegas (por omisión)\n\
     radar     dónde estaban antes de su último paso\n\
     completa  dónde están",
)
.choices(|| names(&VIEWS));
const SEED: Parameter = Parameter::option(
    "--semilla",
    "S",
    "La misma semilla, con los mismos disparos, repite la partida",
);
const SOLDIERS: Parameter =
    Parameter::option("--soldados", "L", "Las 5 casillas de salida, como \"5,1 5,6 6,2 6,4 7,7\"");

const TRENCHES: Command =
    Command::new(crate::PROGRAM).help(include_str!("help.txt")).parameters(&[VIEW, SEED, SOLDIERS]);

pub struct Options {
    pub view: View,
    seed: u64,
    soldiers: Option<Vec<Square>>,
}

impl Options {
    /// The options of this process, and the game that they start.
    pub fn parse() -> Result<(Self, Game), Failure> {
        let arguments = TRENCHES.parse()?;
        let view = arguments.choice(&VIEW, &VIEWS)?.unwrap_or(View::Hidden);
        let soldiers = arguments.read(&SOLDIERS, squares)?;
        let seed = match arguments.number(&SEED, 0..=u64::MAX)? {
            Some(seed) => seed,
            // A player may want to copy the seed, so it is kept to nine digits.
            None => board_cli::fresh_seed()? % 1_000_000_000,
        };
        let game = match &soldiers {
            None => Game::new(seed),
            Some(soldiers) => Game::with_soldiers(soldiers, seed)
                .map_err(|error| Failure::BadInput(format!("--soldados: {error}")))?,
        };
        Ok((Self { view, seed, soldiers }, game))
    }

    /// The command that starts the same game again.
    pub fn replay(&self) -> String {
        let mut command = trenches::command(self.seed, self.view);
        if let Some(soldiers) = &self.soldiers {
            let pairs: Vec<String> =
                soldiers.iter().map(|s| format!("{},{}", s.row, s.column)).collect();
            command += &format!(" --soldados \"{}\"", pairs.join(" "));
        }
        command
    }
}

fn squares(list: &str) -> Result<Vec<Square>, Failure> {
    let mut squares = Vec::new();
    for pair in list.split_whitespace() {
        let (row, column) = pair.split_once(',').unwrap_or_default();
        let (Ok(row), Ok(column)) = (row.parse(), column.parse()) else {
            return Err(Failure::BadInput(format!(
                "--soldados no admite {}: cada casilla es fila,columna, sin espacios, con la fila \
                 entre 5 y 8 y la columna entre 1 y 8",
                quote(pair)
            )));
        };
        squares.push(Square::new(row, column));
    }
    Ok(squares)
}
