//! `juez calificar`: from a folder of submissions to grades.

mod attempt;
mod discover;
mod grader;
mod java;
mod language;
mod parallel;
mod progress;
mod settings;
mod toolchain;

use std::process::ExitCode;

use board_cli::{Args, Failure, print, warn};

use crate::markup::counted;
use crate::process::{Sandbox, interrupt};
use crate::report::{self, Class};
use crate::{PROGRAM, cases};
pub use attempt::{Attempt, Mark};
pub use discover::{PassedOver, Submission};
pub use grader::{Grade, Work};
pub use settings::Settings;

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    let settings = &Settings::read(args)?;
    let cases = &cases::load(settings.problem, settings.cases.as_deref())?;
    let (submissions, passed_over) = &discover::find(settings)?;
    if submissions.is_empty() {
        print(report::passed_over(passed_over))?;
        let (folder, name) = (settings.submissions.display(), settings.problem.name());
        return Err(Failure::BadInput(format!(
            "no hay entregas en «{folder}»: se buscan archivos como {name}07.c, \
             .cpp, .java, .py o .rs"
        )));
    }
    Sandbox::gaps().iter().for_each(|gap| warn(PROGRAM, format!("aviso: {gap}")));

    interrupt::catch();
    let folder = report::Folder::stage(&settings.output)?;
    let grades = grader::grade_all(settings, cases, submissions, &folder);
    if let Some(signal) = interrupt::caught() {
        warn(PROGRAM, "interrumpido; los resultados anteriores quedan como estaban");
        return Ok(ExitCode::from(128 + signal as u8));
    }
    let class = Class { settings, cases, grades: &grades?, passed_over };
    folder.publish(&class)?;

    let printed = print(report::table(&class));
    match class.grades.iter().filter(|grade| grade.points().is_none()).count() {
        0 => printed.map(|()| ExitCode::SUCCESS),
        count => Err(Failure::System(format!(
            "{} sin calificar por un fallo de esta máquina; corríjalo y repita",
            counted(count, "entrega quedó", "entregas quedaron")
        ))),
    }
}
