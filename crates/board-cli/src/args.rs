//! The command line, with `--help`, `--version` and every error in Spanish.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use crate::{Failure, choose, print, quote};

/// One argument.
#[derive(Debug, PartialEq, Eq)]
pub enum Arg {
    /// An option, with its dashes, such as `--semilla`. Its value follows a space or `=`.
    Option(String),
    /// Anything else, such as a command, a file or `-`.
    Value(OsString),
}

/// The arguments that are still to be read.
pub struct Args {
    parser: lexopt::Parser,
    program: &'static str,
    help: &'static str,
    /// The last option read, for messages about its value.
    option: String,
}

impl Args {
    /// The arguments of this process. `help` is what `--help` prints.
    pub fn new(program: &'static str, help: &'static str) -> Self {
        Self { parser: lexopt::Parser::from_env(), program, help, option: String::new() }
    }

    /// Changes what `--help` prints from here on, once a command is known.
    pub fn set_help(&mut self, help: &'static str) {
        self.help = help;
    }

    /// The next argument. `--help` and `--version` are answered here, and end the program.
    pub fn next_arg(&mut self) -> Result<Option<Arg>, Failure> {
        let Ok(arg) = self.parser.next() else {
            return Err(self.misuse(&format!("la opción {} no lleva valor", self.option)));
        };
        self.option = match arg {
            None => return Ok(None),
            Some(lexopt::Arg::Value(value)) => return Ok(Some(Arg::Value(value))),
            Some(lexopt::Arg::Short(letter)) => format!("-{letter}"),
            Some(lexopt::Arg::Long(name)) => format!("--{name}"),
        };
        match self.option.as_str() {
            "--help" | "-h" => print(self.help)?,
            "--version" | "-V" => {
                print(format!("{} {}\n", self.program, env!("CARGO_PKG_VERSION")))?
            }
            option => return Ok(Some(Arg::Option(option.to_owned()))),
        }
        Err(Failure::Done)
    }

    /// The value of the option just read.
    pub fn value(&mut self) -> Result<OsString, Failure> {
        let value = self.parser.value();
        value.map_err(|_| self.misuse(&format!("falta el valor de {}", self.option)))
    }

    /// The value of the option just read, as a whole number in `range`.
    pub fn number(&mut self, range: RangeInclusive<u64>) -> Result<u64, Failure> {
        let value = self.value()?;
        let text = value.to_string_lossy();
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            bad_value(
                &self.option,
                &text,
                &format!("un entero entre {} y {}", range.start(), range.end()),
            )
        })
    }

    /// The value of the option just read, as the meaning of one of the names in `choices`.
    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T, Failure> {
        let value = self.value()?;
        // The names have no accents, but «difícil» is how the word is spelled. An error quotes the
        // value as it was typed.
        let plain = value.to_string_lossy().replace('á', "a").replace('í', "i");
        choose(&self.option, plain.as_ref(), choices)
            .or_else(|_| choose(&self.option, &value, choices))
    }

    /// The failure for an `arg` that the program has no use for.
    pub fn unexpected(&self, arg: &Arg) -> Failure {
        self.misuse(&match arg {
            Arg::Option(option) => format!("opción desconocida: {}", quote(option)),
            Arg::Value(value) => format!("sobra el argumento {}", quote(&value.to_string_lossy())),
        })
    }

    /// The failure for a wrong command line: the `cause`, and where to find help.
    pub fn misuse(&self, cause: &str) -> Failure {
        Failure::BadInput(format!("{cause}; consulte {} --help", self.program))
    }
}

fn bad_value(name: &str, value: &str, legal: &str) -> Failure {
    Failure::BadInput(format!("{name} no admite {}: debe ser {legal}", quote(value)))
}
