//! The command line.

use board_cli::{Arg, Args, Failure, quote};
use board_core::Square;
use board_core::trenches::Game;

use crate::view::View;

const VIEWS: [(&str, View); 3] =
    [("oculta", View::Hidden), ("radar", View::Radar), ("completa", View::Full)];

pub struct Options {
    pub view: View,
    seed: u64,
    soldiers: Option<Vec<Square>>,
}

impl Options {
    /// The options of this process, and the game that they start.
    pub fn parse() -> Result<(Self, Game), Failure> {
        let mut args = Args::new(crate::PROGRAM, include_str!("help.txt"));
        let (mut view, mut seed, mut soldiers) = (View::Hidden, None, None);
        while let Some(arg) = args.next_arg()? {
            let Arg::Option(option) = &arg else { return Err(args.unexpected(&arg)) };
            match option.as_str() {
                "--vista" => view = args.choice(&VIEWS)?,
                "--semilla" => seed = Some(args.number(0..=u64::MAX)?),
                "--soldados" => soldiers = Some(squares(&args.value()?.to_string_lossy())?),
                _ => return Err(args.unexpected(&arg)),
            }
        }
        // A player may want to copy the seed, so it is kept to nine digits.
        let seed = seed.map_or_else(|| board_cli::fresh_seed().map(|s| s % 1_000_000_000), Ok)?;
        let game = match &soldiers {
            None => Game::new(seed),
            Some(soldiers) => Game::with_soldiers(soldiers, seed)
                .map_err(|error| Failure::BadInput(format!("--soldados: {error}")))?,
        };
        Ok((Self { view, seed, soldiers }, game))
    }

    /// The command that starts the same game again.
    pub fn replay(&self) -> String {
        let mut command = format!("{} --semilla {}", crate::PROGRAM, self.seed);
        if let Some((name, _)) = VIEWS[1..].iter().find(|(_, view)| *view == self.view) {
            command += &format!(" --vista {name}");
        }
        if let Some(soldiers) = &self.soldiers {
            let pairs: Vec<String> =
                soldiers.iter().map(|s| format!("{},{}", s.row, s.column)).collect();
            command += &format!(" --soldados \"{}\"", pairs.join(" "));
        }
        command
    }
}

fn squares(list: &str) -> Result<Vec<Square>, Failure> {
    let square = |pair: &str| {
        let (row, column) = pair.split_once(',')?;
        Some(Square::new(row.parse().ok()?, column.parse().ok()?))
    };
    let refuse = |pair: &str| {
        Failure::BadInput(format!(
            "--soldados no admite {}: cada casilla es fila,columna, sin espacios, con la fila \
             entre 5 y 8 y la columna entre 1 y 8",
            quote(pair)
        ))
    };
    list.split_whitespace().map(|pair| square(pair).ok_or_else(|| refuse(pair))).collect()
}
