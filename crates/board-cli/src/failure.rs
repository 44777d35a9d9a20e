//! How a program ends early: one Spanish line on stderr, and an exit status.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::process::ExitCode;

/// A reason to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The input or the arguments are at fault: exit status 2.
    BadInput(String),
    /// The machine is at fault, as when the disk is full: exit status 3.
    System(String),
    /// Nothing is left to do: `--help` was answered, or nobody reads the output. Exit status 0.
    Done,
}

impl Failure {
    /// Bad input, for the reason in `message`.
    pub fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    /// An error in writing to stdout. A closed pipe is no fault: the reader has what it wanted.
    pub fn writing(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::Done,
            _ => Self::System(format!("no se pudo escribir la salida: {}", io_cause(&error))),
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadInput(message) | Self::System(message) => f.write_str(message),
            Self::Done => Ok(()),
        }
    }
}

/// Runs the `body` of `program`, and turns a [`Failure`] into its message and exit status.
pub fn run(program: &str, body: impl FnOnce() -> Result<ExitCode, Failure>) -> ExitCode {
    body().unwrap_or_else(|failure| ExitCode::from(report(program, failure)))
}

/// Ends `program` for `failure` as [`run`] would, from any thread and without waiting for others.
pub fn quit(program: &str, failure: Failure) -> ! {
    std::process::exit(report(program, failure).into())
}

/// Writes the message of `failure`, and gives its exit status.
fn report(program: &str, failure: Failure) -> u8 {
    let (status, message) = match failure {
        Failure::Done => return 0,
        Failure::BadInput(message) => (2, message),
        Failure::System(message) => (3, message),
    };
    crate::warn(program, message);
    status
}

/// The cause of `error` in Spanish.
pub fn io_cause(error: &io::Error) -> String {
    let cause = match error.kind() {
        ErrorKind::NotFound => "no existe",
        ErrorKind::PermissionDenied => "permiso denegado",
        ErrorKind::AlreadyExists => "ya existe",
        ErrorKind::IsADirectory => "es una carpeta",
        ErrorKind::NotADirectory => "no es una carpeta",
        ErrorKind::DirectoryNotEmpty => "la carpeta no está vacía",
        ErrorKind::InvalidFilename => "el nombre no es válido o es demasiado largo",
        ErrorKind::ReadOnlyFilesystem => "el disco es de solo lectura",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "no queda espacio en el disco",
        ErrorKind::FileTooLarge => "el archivo es demasiado grande",
        ErrorKind::OutOfMemory => "no queda memoria",
        _ => match error.raw_os_error() {
            Some(code) => return format!("error {code} del sistema"),
            None => return format!("error de entrada o salida ({error})"),
        },
    };
    cause.to_owned()
}
