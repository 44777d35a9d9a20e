//! What every command that runs programs does first.

use std::io;
use std::time::Duration;

use board_cli::{Failure, io_cause, warn};
use indicatif::{ProgressBar, ProgressStyle};
use sandbox::Gap;

use crate::PROGRAM;

/// Readies this process to run programs, and warns of what it cannot keep them from doing.
pub fn begin() -> Result<(), Failure> {
    sandbox::set_up().map_err(|error| match error.kind() {
        io::ErrorKind::Unsupported => {
            Failure::System("esta orden necesita Linux; en Windows, WSL".into())
        }
        _ => Failure::System(format!("no se pudo preparar el aislamiento: {}", io_cause(&error))),
    })?;
    for gap in sandbox::gaps() {
        let warning = match gap {
            Gap::Files => {
                "este sistema no tiene Landlock: las entregas podrán leer y escribir todos los \
                 archivos de este usuario, incluidas las respuestas"
            }
            Gap::Truncation => "este núcleo no impide que una entrega vacíe archivos ajenos",
            Gap::Network => "este sistema no impide que una entrega use la red",
            Gap::Escape => "sin seccomp, un proceso que se separe de su entrega seguirá en marcha",
            Gap::Signals => {
                "este núcleo no impide que una entrega mande señales a otros procesos de este usuario"
            }
        };
        warn(PROGRAM, format!("aviso: {warning}"));
    }
    Ok(())
}

/// A bar on stderr, which shows only at a terminal.
pub fn progress_bar(title: &'static str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len}, {elapsed}");
    let bar = ProgressBar::new(total as u64).with_prefix(title);
    bar.set_style(style.expect("the template is legal"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}
