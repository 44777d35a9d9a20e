//! `juez verificar` and `juez dibujar`: one answer to one input.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use board_cli::{Args, Failure, print};

use crate::answer::{self, Judgement};
use crate::problem::{Case, Problem};
use crate::verdict::Verdict;
use crate::{command, drawing, files};

pub fn verify(mut args: Args) -> Result<ExitCode, Failure> {
    args.set_help(include_str!("help/verificar.txt"));
    let names = ["PROBLEMA", "ENTRADA", "SALIDA", "[RESPUESTA]"];
    let [problem, input, output, _] = command::operands(&mut args, names, |_, _| Ok(false))?;
    let (_, judgement) = judge(&problem, &input, &output)?;
    match print(format!("{judgement}\n")) {
        // The exit status is the verdict, even if nobody reads the line.
        Ok(()) | Err(Failure::Done) => Ok(u8::from(judgement.verdict != Verdict::Optimal).into()),
        Err(failure) => Err(failure),
    }
}

pub fn draw(mut args: Args) -> Result<ExitCode, Failure> {
    args.set_help(include_str!("help/dibujar.txt"));
    let names = ["PROBLEMA", "ENTRADA", "SALIDA"];
    let [problem, input, output] = command::operands(&mut args, names, |_, _| Ok(false))?;
    let (case, judgement) = judge(&problem, &input, &output)?;
    print(drawing::captioned(&case, &judgement))?;
    Ok(ExitCode::SUCCESS)
}

fn judge(
    problem: &OsString,
    input: &OsString,
    output: &OsString,
) -> Result<(Case, Judgement), Failure> {
    let case = Case::open(Problem::named(problem)?, Path::new(input))?;
    let path = Path::new(output);
    let bytes = if output == "-" {
        files::read_bounded(io::stdin()).map_err(|error| files::cannot_read(path, &error))?
    } else {
        files::read(path)?
    };
    let judgement = answer::judge(&case, &bytes);
    Ok((case, judgement))
}
