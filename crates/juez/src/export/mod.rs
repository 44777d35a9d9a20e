//! `juez exportar`: a problem as a package for another judge.

#[cfg(test)]
mod agreement;
mod kattis;
mod omegaup;

use std::path::PathBuf;
use std::process::ExitCode;

use board_cli::{Args, Failure, print, printable};

use crate::problem::Problem;
use crate::{cases, command, files};

#[derive(Clone, Copy)]
enum Judge {
    OmegaUp,
    Kattis,
}

pub fn run(mut args: Args) -> Result<ExitCode, Failure> {
    args.set_help(include_str!("../help/exportar.txt"));
    let (mut folder, mut partial, mut overwrite) = (None::<PathBuf>, false, false);
    let names = ["el juez (omegaup o kattis)", "PROBLEMA", "DESTINO"];
    let [judge, problem, target] = command::operands(&mut args, names, |name, args| {
        match name {
            "--casos" => folder = Some(args.value()?.into()),
            "--parcial" => partial = true,
            "--sobrescribir" => overwrite = true,
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    let judges = [("omegaup", Judge::OmegaUp), ("kattis", Judge::Kattis)];
    let judge = board_cli::choose("el juez", &judge, &judges)?;
    let (problem, target) = (Problem::named(&problem)?, PathBuf::from(target));
    // Judges give meanings to the names of cases, so any others are replaced by numbers.
    let cases = cases::load(problem, folder.as_deref())?.into_iter().map(|(_, case)| case);
    let cases = cases::numbered(cases.collect());

    let (files, advice) = match judge {
        Judge::OmegaUp => (vec![(target.clone(), omegaup::zip(problem, &cases))], omegaup::ADVICE),
        Judge::Kattis => (kattis::folder(problem, &cases, partial, &target)?, kattis::ADVICE),
    };
    files::write_all(&files, overwrite)?;
    cases::warn_of_others(&cases, &target.join(kattis::SECRET_CASES));
    print(format!("Paquete escrito en {}\n{advice}\n", printable(&target.to_string_lossy())))?;
    Ok(ExitCode::SUCCESS)
}

fn file(path: &str, text: impl Into<String>) -> (PathBuf, Vec<u8>) {
    (path.into(), text.into().into_bytes())
}

/// The statement: paragraphs with TeX formulas, under three headings that begin with `# `.
fn statement(problem: Problem) -> &'static str {
    match problem {
        Problem::Lazy => include_str!("../../assets/statements/flojo.md"),
        Problem::Superstitious => include_str!("../../assets/statements/malas.md"),
        Problem::Sudoku => include_str!("../../assets/statements/sudoku.md"),
    }
}

/// What the statement says of the score.
fn scoring(problem: Problem, partial: bool) -> String {
    let fraction = match (problem, partial) {
        (Problem::Sudoku, _) => return "Un caso vale solo si la solución es correcta.".into(),
        (_, false) => return "Solo se acepta un recorrido óptimo.".into(),
        (Problem::Lazy, true) => "K / L",
        (Problem::Superstitious, true) => "L / K",
    };
    format!(
        "Un recorrido que cumple las reglas y tiene $L$ casillas, cuando el óptimo tiene $K$, \
         obtiene la fracción ${fraction}$ de los puntos del caso."
    )
}

/// The C++ `source` of a validator, told which `problem` it is for.
fn specialised(source: &str, problem: Problem) -> String {
    format!("#define PROBLEM \"{}\"\n{source}", problem.name())
}

fn output_validator(problem: Problem) -> String {
    specialised(include_str!("../../assets/validator.cpp"), problem)
}
