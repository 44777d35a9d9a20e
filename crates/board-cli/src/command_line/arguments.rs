//! What was given on the command line, and its values as numbers and choices.

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::declaration::Parameter;
use crate::{Failure, quote};

/// A command line that fits its declaration. Of an option that is repeated, the last value counts.
#[derive(Debug)]
pub struct Arguments {
    pub(super) program: &'static str,
    /// The name of the command to run; in a program without commands, that of the program.
    pub command: &'static str,
    /// Each parameter's name with its value, which for a flag is empty.
    pub(super) given: Vec<(&'static str, OsString)>,
}

impl Arguments {
    /// Whether `parameter` was given.
    pub fn has(&self, parameter: &Parameter) -> bool {
        self.value(parameter).is_some()
    }

    /// Every value of `parameter`, in order.
    pub fn values(&self, parameter: &Parameter) -> impl Iterator<Item = &OsStr> + use<'_> {
        let wanted = parameter.name;
        self.given.iter().filter(move |(name, _)| *name == wanted).map(|(_, value)| &**value)
    }

    /// The value of `parameter`.
    pub fn value(&self, parameter: &Parameter) -> Option<&OsStr> {
        self.values(parameter).last()
    }

    /// The value of an `operand` that the command cannot go without.
    pub fn required(&self, operand: &Parameter) -> &OsStr {
        self.value(operand).expect("the command declares this operand, and not as optional")
    }

    /// The value of `parameter`, as a path.
    pub fn path(&self, parameter: &Parameter) -> Option<PathBuf> {
        self.value(parameter).map(PathBuf::from)
    }

    /// The value of `parameter`, as `convert` reads it. An overridden value must be legal too.
    pub fn read<T>(
        &self,
        parameter: &Parameter,
        convert: impl Fn(&str) -> Result<T, Failure>,
    ) -> Result<Option<T>, Failure> {
        let mut last = None;
        for value in self.values(parameter) {
            last = Some(convert(&value.to_string_lossy())?);
        }
        Ok(last)
    }

    /// The value of `parameter`, as a whole number in `range`.
    pub fn number(
        &self,
        parameter: &Parameter,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, Failure> {
        self.read(parameter, |text| whole_number(parameter.name, text, &range))
    }

    /// The value of `parameter`, as the meaning of one of the names in `table`.
    pub fn choice<T: Copy>(
        &self,
        parameter: &Parameter,
        table: &[(&str, T)],
    ) -> Result<Option<T>, Failure> {
        self.read(parameter, |text| choose(parameter.name, text.as_ref(), table))
    }

    /// The failure for a wrong command line: the `cause`, and where to find help.
    pub fn misuse(&self, cause: &str) -> Failure {
        Failure::BadInput(format!("{cause}; consulte {} --help", self.program))
    }
}

/// The number in `text`, the argument called `name`, if it lies in `range`.
pub fn whole_number(name: &str, text: &str, range: &RangeInclusive<u64>) -> Result<u64, Failure> {
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => {
            let legal = format!("un entero entre {} y {}", range.start(), range.end());
            Err(bad_value(name, text, &legal))
        }
    }
}

/// The meaning in `table` of `value`, the argument called `name`.
pub fn choose<T: Copy>(name: &str, value: &OsStr, table: &[(&str, T)]) -> Result<T, Failure> {
    let typed = value.to_string_lossy();
    // The names have no accents, but «difícil» is how the word is spelled.
    let unaccented = typed.replace('á', "a").replace('í', "i");
    match table.iter().find(|&&(choice, _)| choice == unaccented) {
        Some(&(_, meaning)) => Ok(meaning),
        None => {
            let choices: Vec<&str> = table.iter().map(|&(choice, _)| choice).collect();
            Err(bad_value(name, &typed, &format!("uno de {}", choices.join(", "))))
        }
    }
}

fn bad_value(name: &str, value: &str, legal: &str) -> Failure {
    Failure::BadInput(format!("{name} no admite {}: debe ser {legal}", quote(value)))
}

/// A seed for a run that was given no `--semilla`.
#[cfg(not(target_family = "wasm"))]
pub fn fresh_seed() -> Result<u64, Failure> {
    let seed = rand::TryRng::try_next_u64(&mut rand::rngs::SysRng);
    seed.map_err(|_| Failure::System("el sistema no da números al azar; use --semilla".into()))
}
