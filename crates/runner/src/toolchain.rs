//! A language's tools on this machine: finding them, and running a command with them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs, io};

use board_cli::{Failure, files, io_cause};
use sandbox::{Ending, Job, Limits, Outcome, Sandbox};
use tempfile::TempDir;

use super::language::{Language, Recipe};
use super::project::Installation;
use super::references;
use crate::{decode_output, ways};

/// An initialised array is written out whole, so an executable may be as large as the memory.
pub const COMPILING: Limits = Limits {
    cpu: Duration::from_secs(30),
    idle: Duration::from_secs(10),
    memory: 2 << 30,
    file_size: 2 << 30,
};

/// The tools of every language, each looked for when it is first needed.
pub struct Toolchains {
    /// Where the folders of builds and runs are made.
    scratch: TempDir,
    secrets: Vec<PathBuf>,
    found: HashMap<&'static str, OnceLock<Result<Toolchain, String>>>,
}

pub struct Toolchain {
    pub(crate) language: &'static Language,
    pub(crate) installation: Installation,
    pub(crate) sandbox: Sandbox,
    pub(crate) scratch: PathBuf,
    /// The time that the trial program takes, or why it does not work.
    pub(crate) trial: OnceLock<Result<Duration, String>>,
    known_flags: OnceLock<Vec<&'static str>>,
    console: OnceLock<Result<Vec<u8>, String>>,
    /// Changes when the tools do.
    pub identity: u64,
}

impl Toolchains {
    /// Tools whose programs cannot read `secrets`.
    pub fn new(mut secrets: Vec<PathBuf>) -> Result<Self, Failure> {
        let temp = env::temp_dir();
        let mut builder = tempfile::Builder::new();
        // It holds copies of the programs, which the machine's other users must not read.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let scratch =
            fs::canonicalize(&temp).and_then(|in_| builder.prefix("juez-").tempdir_in(in_));
        let scratch = scratch.map_err(|error| files::cannot_write(&temp, &error))?;
        secrets.push(scratch.path().into());
        let found = Language::all().iter().map(|it| (it.name, OnceLock::new())).collect();
        Ok(Self { scratch, secrets, found })
    }

    /// A folder that no program can read, and that goes when this does.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The tools of `language`. The error says what the machine lacks.
    pub fn of(&self, language: &'static Language) -> Result<&Toolchain, String> {
        let found =
            self.found.get(language.name).expect("languages are declared before this is made");
        found.get_or_init(|| self.find(language)).as_ref().map_err(String::clone)
    }

    fn find(&self, language: &'static Language) -> Result<Toolchain, String> {
        let launcher = language.compilers.iter().find_map(|name| which::which(name).ok());
        let launcher = launcher.ok_or(format!("no está instalado {}", language.compilers[0]))?;
        let broken = |cause: String| format!("{} no funciona: {cause}", launcher.display());
        let installation = ways::locate(language, &launcher)?;
        let secrets = [references::installed(&installation.folders), self.secrets.clone()].concat();
        let sandbox = Sandbox::new(&installation.folders, &secrets);
        let sandbox = sandbox.map_err(|error| broken(io_cause(&error)))?;

        let mut hasher = DefaultHasher::new();
        (&installation, files::stamp(&installation.compiler)).hash(&mut hasher);
        Ok(Toolchain {
            language,
            installation,
            sandbox,
            scratch: self.scratch().into(),
            trial: OnceLock::new(),
            known_flags: OnceLock::new(),
            console: OnceLock::new(),
            identity: hasher.finish(),
        })
    }
}

impl Toolchain {
    /// Runs the compiler in `folder`.
    pub(crate) fn compile(&self, folder: &Path, arguments: &[&str]) -> io::Result<Outcome> {
        let mut command: Vec<OsString> = vec![self.installation.compiler.clone().into()];
        command.extend(arguments.iter().map(OsString::from));
        self.sandbox.run(&Job {
            command: &command,
            environment: &[],
            folder,
            build: folder,
            input: "",
            most_output: sandbox::MOST_OUTPUT,
            at_terminal: false,
            limits: COMPILING,
        })
    }

    /// Fails if the compiler is a launcher that cannot find its tool, or its libraries, when confined.
    pub(crate) fn starts(&self) -> io::Result<()> {
        let outcome = self.compile(TempDir::new_in(&self.scratch)?.path(), &["--version"])?;
        match outcome.ending {
            Ending::Exit(126 | 127) => Err(io::Error::other(messages(&outcome))),
            _ => Ok(()),
        }
    }

    /// What `flags` make of a C file of ours, or the compiler's messages.
    pub(crate) fn compile_ours(
        &self,
        text: &str,
        flags: &[&str],
    ) -> io::Result<Result<Vec<u8>, String>> {
        let folder = TempDir::new_in(&self.scratch)?;
        fs::write(folder.path().join("juez.c"), text)?;
        let outcome = self.compile(
            folder.path(),
            &[flags, &["-w", "-o", "made", "-x", "c", "juez.c"]].concat(),
        )?;
        if outcome.ending != Ending::Exit(0) {
            return Ok(Err(messages(&outcome)));
        }
        fs::read(folder.path().join("made")).map(Ok)
    }

    /// The object of `console.c`. It is compiled once, since it takes as long as a student's file.
    pub(crate) fn console(&self) -> io::Result<&[u8]> {
        let object = self.console.get_or_init(|| {
            let compiled = self.compile_ours(include_str!("../assets/support/console.c"), &["-c"]);
            compiled.unwrap_or_else(|error| Err(machine_fault(&error)))
        });
        object.as_deref().map_err(|cause| io::Error::other(cause.clone()))
    }

    /// The flags of `recipe` that this compiler takes.
    pub(crate) fn flags(&self, recipe: &Recipe, folder: &Path) -> Vec<&'static str> {
        let is_known = |flag: &&str| {
            let outcome = self.compile(folder, &[flag, "-E", "-x", "c++", "/dev/null"]);
            outcome.is_ok_and(|outcome| outcome.ending == Ending::Exit(0))
        };
        let all_known = || {
            let optional = self.language.recipes.iter().flat_map(|recipe| recipe.flags_if_known);
            optional.copied().filter(is_known).collect()
        };
        let mut flags = recipe.flags.to_vec();
        for flag in recipe.flags_if_known {
            if self.known_flags.get_or_init(all_known).contains(flag) {
                flags.push(flag);
            }
        }
        flags
    }
}

/// What to tell the teacher of an `error` in building or running.
pub fn machine_fault(error: &io::Error) -> String {
    match error.get_ref() {
        Some(explanation) => explanation.to_string(),
        None => format!("no se pudo leer, compilar o ejecutar: {}", io_cause(error)),
    }
}

/// All that a compiler or a program printed.
pub fn messages(outcome: &Outcome) -> String {
    let text = decode_output(&[&outcome.stderr[..], &outcome.stdout].concat());
    // GCC says these of the flags that other compilers, or its later versions, need.
    let ours = ["is valid for C++/ObjC++ but not for C", "note: unrecognized command-line option"];
    let lines = text.split_inclusive('\n');
    lines.filter(|line| !ours.iter().any(|note| line.contains(note))).collect()
}
