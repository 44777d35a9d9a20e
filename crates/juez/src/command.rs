//! The shape that every command's arguments have: some operands, with options anywhere.

use std::ffi::OsString;

use board_cli::{Arg, Args, Failure, quote};

/// Reads the rest of the command line, and returns the operands called `names`.
///
/// A name in brackets may be left out, and is then empty. `option` takes each option with its
/// value, and says whether it knew it.
pub fn operands<const COUNT: usize>(
    args: &mut Args,
    names: [&str; COUNT],
    mut option: impl FnMut(&str, &mut Args) -> Result<bool, Failure>,
) -> Result<[OsString; COUNT], Failure> {
    let mut values = Vec::new();
    while let Some(arg) = args.next_arg()? {
        match arg {
            Arg::Option(ref name) if option(name, args)? => {}
            Arg::Value(value) if values.len() < COUNT => values.push(value),
            _ => return Err(args.unexpected(&arg)),
        }
    }
    values.resize(COUNT, OsString::new());
    match names.iter().zip(&values).find(|(name, value)| value.is_empty() && !name.starts_with('['))
    {
        Some((name, _)) => Err(args.misuse(&format!("falta {name}"))),
        None => Ok(values.try_into().expect("resized to the count")),
    }
}

/// The meaning of `value`, the operand called `name`, among `choices`.
pub fn choose<T: Copy>(name: &str, value: &OsString, choices: &[(&str, T)]) -> Result<T, Failure> {
    let chosen = choices.iter().find(|(choice, _)| value == *choice);
    chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let choices: Vec<&str> = choices.iter().map(|&(choice, _)| choice).collect();
        let value = quote(&value.to_string_lossy());
        Failure::BadInput(format!(
            "{name} no admite {value}: debe ser uno de {}",
            choices.join(", ")
        ))
    })
}
