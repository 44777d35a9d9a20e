//! A built program, and running it. An `io::Error` is the machine's fault, or an interruption.

use std::ffi::OsString;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fs, io};

use sandbox::{Ending, Limits, Outcome, Redirection};
use tempfile::TempDir;

use crate::language::{PROGRAM, SOURCE, words};
use crate::project::{EXECUTABLE, Strictness};
use crate::source::write_files;
use crate::toolchain::Toolchain;
use crate::{Code, LineNote, Run, decode_output, diagnosis};

/// What a virtual machine's heap holds besides the limit: Java's young generation, and a little.
const HEAP_SLACK: u64 = 40 << 20;

/// The largest stack that Java takes.
const LARGEST_STACK: u64 = 1 << 30;

const NO_SCREEN: &str = "el programa abre una ventana, y aquí no hay pantalla";

/// What a run says on stderr when it fails for lack of something that its author had.
const LACKS: [(&str, &str); 8] = [
    ("java.awt.HeadlessException", NO_SCREEN),
    ("libawt", NO_SCREEN),
    ("_tkinter.TclError: no display name", NO_SCREEN),
    ("video device", NO_SCREEN),
    ("curses.error", "el programa dibuja con curses, que aquí no funciona"),
    ("Error: IPython.display.", "el cuaderno dibuja con IPython.display, y aquí no hay navegador"),
    ("'ctypes' has no attribute 'windll'", "el programa llama a Windows, con ctypes.windll"),
    ("_multiprocessing.SemLock(", "multiprocessing no funciona dentro del aislamiento"),
];

/// What a program is built for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variant {
    Usual,
    Unoptimised,
    /// With these of its language's `checks`.
    Checked(&'static str),
}

impl Variant {
    pub fn is_checked(self) -> bool {
        matches!(self, Self::Checked(_))
    }
}

/// A program that can be run. Its files go when its last copy does.
#[derive(Clone)]
pub struct Program {
    pub(crate) toolchain: Arc<Toolchain>,
    pub(crate) build: Arc<TempDir>,
    pub code: Code,
    pub strictness: Strictness,
    /// The scripts or classes at which it may start. It starts at the first.
    pub entries: Vec<String>,
    /// What was adapted to build it.
    pub remarks: Vec<String>,
    /// The compiler's, about the student's own lines.
    pub warnings: Vec<LineNote>,
    pub(crate) variant: Variant,
    /// The first that was reported by a run of it, or of a rebuilt copy.
    pub(crate) first_fault: Arc<OnceLock<LineNote>>,
}

impl Program {
    /// Runs it once. Its stderr comes without the path of the build.
    pub fn run(&self, run: &Run) -> io::Result<Outcome> {
        self.run_in(&self.new_folder()?, run, Redirection::default())
    }

    /// A folder for one run, with the teacher's files.
    pub fn new_folder(&self) -> io::Result<TempDir> {
        let folder = self.toolchain.new_folder()?;
        self.code.supplied.write(folder.path())?;
        Ok(folder)
    }

    /// A file with no name, for a run to read or to write.
    pub fn new_file(&self) -> io::Result<fs::File> {
        tempfile::tempfile_in(self.toolchain.scratch.path())
    }

    /// [`Self::run`], in a `folder` that the caller may fill and look into.
    pub fn run_in(&self, folder: &TempDir, run: &Run, files: Redirection) -> io::Result<Outcome> {
        let (mut command, environment) = self.command(run.limits);
        command.extend(run.arguments.iter().map(OsString::from));
        write_files(folder.path(), run.files)?;
        let run = Run { limits: self.with_overhead(run.limits), ..*run };
        let job = run.job(&command, &environment, folder.path(), self.build.path());
        let mut outcome = self.toolchain.sandbox.run_with(&job, files)?;

        let stderr = self.legible(&outcome.stderr);
        if outcome.ending != Ending::Exit(0) {
            if let Some(lack) = self.lack(&stderr) {
                return Err(io::Error::other(lack));
            }
            if let Some(fault) = self.explain(&stderr) {
                self.first_fault.get_or_init(|| fault);
            }
        } else if !outcome.stdout.is_empty() || files.stdout.is_some_and(has_text) {
            self.toolchain.has_worked.store(true, Relaxed);
        }
        outcome.stderr = stderr.into();
        Ok(outcome)
    }

    /// What the stderr of a run that failed says of this program's own lines.
    pub fn explain(&self, stderr: &str) -> Option<LineNote> {
        diagnosis::explain(&self.code, stderr)
    }

    /// Whether its language has checks that [`Self::checked`] can add.
    pub fn has_checks(&self) -> bool {
        !self.code.language.checks.is_empty()
    }

    /// What it `printed`, without the path of the build, which means nothing to a student.
    pub(crate) fn legible(&self, printed: &[u8]) -> String {
        decode_output(printed).replace(&format!("{}/", self.build.path().display()), "")
    }

    /// `limits`, with what its virtual machine or its checks take besides.
    pub(crate) fn with_overhead(&self, mut limits: Limits) -> Limits {
        if self.variant.is_checked() {
            limits.cpu = 2 * limits.cpu + Duration::from_secs(2);
            limits.memory = 2 * limits.memory.max(128 << 20);
        }
        Limits { memory: limits.memory + self.code.language.overhead, ..limits }
    }

    /// The command that starts it, and its environment.
    pub(crate) fn command(&self, limits: Limits) -> (Vec<OsString>, Vec<(OsString, OsString)>) {
        let (installation, build) = (&self.toolchain.installation, self.build.path());
        let compiler = &installation.compiler;
        let expand = |word: &String| -> OsString {
            word.replace("{compiler}", &compiler.to_string_lossy())
                .replace("{bin}", &compiler.parent().unwrap_or(compiler).to_string_lossy())
                .replace("{build}", &build.to_string_lossy())
                .replace("{heap}", &(limits.memory + HEAP_SLACK).to_string())
                .replace("{stack}", &limits.memory.min(LARGEST_STACK).to_string())
                .replace("{class}", &self.entries[0])
                .replace(PROGRAM, &build.join(EXECUTABLE).to_string_lossy())
                .replace(SOURCE, &build.join(&self.entries[0]).to_string_lossy())
                .into()
        };
        let environment = installation.environment.iter().map(|it| (it.0.into(), expand(&it.1)));
        (words(self.code.language.run).iter().map(expand).collect(), environment.collect())
    }

    /// What this machine lacks, if the `stderr` of a run that failed shows that it lacks something.
    fn lack(&self, stderr: &str) -> Option<String> {
        for library in &self.toolchain.installation.absent {
            if stderr.contains(&format!("ModuleNotFoundError: No module named '{library}'")) {
                return Some(format!("no está instalada la biblioteca {library} de Python"));
            }
        }
        if !self.code.language.is_declared() {
            return LACKS.iter().find(|it| stderr.contains(it.0)).map(|it| it.1.into());
        }
        // We only guess which settings its tools read.
        let mut refusals =
            stderr.lines().filter(|it| it.to_lowercase().contains("permission denied"));
        let (_, rest) = refusals.find_map(|line| line.split_once("/etc/"))?;
        let name = rest.split(|c: char| !c.is_alphanumeric() && !"/._-".contains(c)).next()?;
        Some(format!("el aislamiento no deja leer /etc/{name}"))
    }
}

fn has_text(file: &fs::File) -> bool {
    file.metadata().is_ok_and(|about| about.len() > 0)
}
