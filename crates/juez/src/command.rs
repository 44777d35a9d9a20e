//! The shape that every command's arguments have: some operands, with options anywhere.

use std::ffi::OsString;

use board_cli::{Arg, Args, Failure};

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
