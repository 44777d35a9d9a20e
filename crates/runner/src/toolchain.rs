//! A language's tools on this machine: finding them, and running a command with them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{env, fs, io};

use board_cli::{Failure, files, io_cause};
use sandbox::{Ending, Limits, Outcome, Sandbox};
use tempfile::TempDir;

use crate::language::{Language, words};
use crate::project::Installation;
use crate::{Run, decode_output, references, ways};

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
    scratch: Arc<TempDir>,
    secrets: Vec<PathBuf>,
    found: HashMap<&'static str, OnceLock<Result<Arc<Toolchain>, String>>>,
}

/// What a C file of ours was compiled to, or why it was not.
pub(crate) type Made = OnceLock<Result<Vec<u8>, String>>;

pub struct Toolchain {
    pub(crate) language: &'static Language,
    pub(crate) installation: Installation,
    pub(crate) sandbox: Sandbox,
    pub(crate) scratch: Arc<TempDir>,
    /// The time that the trial program takes, or why it does not work.
    pub(crate) trial: OnceLock<Result<Duration, String>>,
    /// Whether some program has printed something and ended well.
    pub(crate) has_worked: AtomicBool,
    pub(crate) console: Made,
    pub(crate) replay_server: Made,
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
        let scratch = Arc::new(scratch.map_err(|error| files::cannot_write(&temp, &error))?);
        secrets.push(scratch.path().into());
        let found = Language::all().iter().map(|it| (it.name, OnceLock::new())).collect();
        Ok(Self { scratch, secrets, found })
    }

    /// A folder that no program can read, and that goes when this and all its programs do.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The tools of `language`. The error says what the machine lacks.
    pub fn of(&self, language: &'static Language) -> Result<Arc<Toolchain>, String> {
        self.found[language.name].get_or_init(|| self.find(language).map(Arc::new)).clone()
    }

    /// A declared `language` has no trial program, so its tools are proven by the first program that
    /// works. Until then, a failure with these `messages` may be theirs, and this says why it is no mark.
    pub fn doubt(&self, language: &'static Language, messages: &str) -> Option<String> {
        if !language.is_declared() || self.of(language).is_ok_and(|it| it.has_worked.load(Relaxed))
        {
            return None;
        }
        Some(format!(
            "no se ha visto funcionar ningún programa en {}, y quizá sea por sus herramientas: {}",
            language.name,
            first_error(messages)
        ))
    }

    /// Takes it that these same tools for `language` worked in an earlier run.
    pub fn recall_proof(&self, language: &'static Language) {
        if let Ok(toolchain) = self.of(language) {
            toolchain.has_worked.store(true, Relaxed);
        }
    }

    fn find(&self, language: &'static Language) -> Result<Toolchain, String> {
        let tool = &[words(language.compile), words(language.run)].concat()[0];
        let mut names = [&**tool].into_iter().chain(language.other_compilers.split_whitespace());
        let launcher = names.find_map(|name| which::which(name).ok());
        let launcher = launcher.ok_or(format!("no está instalado {tool}"))?;
        let installation = ways::locate(language, &launcher)?;
        let secrets = [references::installed(&installation.folders), self.secrets.clone()].concat();
        let sandbox = Sandbox::new(&installation.folders, &secrets)
            .map_err(|error| format!("{} no funciona: {}", launcher.display(), io_cause(&error)))?;

        let mut hasher = DefaultHasher::new();
        (&installation, files::stamp(&installation.compiler)).hash(&mut hasher);
        Ok(Toolchain {
            language,
            installation,
            sandbox,
            scratch: self.scratch.clone(),
            trial: OnceLock::new(),
            has_worked: AtomicBool::new(false),
            console: Made::new(),
            replay_server: Made::new(),
            identity: hasher.finish(),
        })
    }
}

impl Toolchain {
    pub(crate) fn new_folder(&self) -> io::Result<TempDir> {
        TempDir::new_in(self.scratch.path())
    }

    /// Runs the compiler in `folder`.
    pub(crate) fn compile(&self, folder: &Path, arguments: &[String]) -> io::Result<Outcome> {
        let mut command = vec![OsString::from(&self.installation.compiler)];
        command.extend(arguments.iter().map(OsString::from));
        self.sandbox.run(&Run::new("", COMPILING).job(&command, &[], folder, folder))
    }

    /// What `flags` make of a C `text` of ours. That takes as long as a student's file, so it is
    /// `made` only once.
    pub(crate) fn ours<'a>(&self, made: &'a Made, text: &str, flags: &str) -> io::Result<&'a [u8]> {
        let make = || {
            let folder = self.new_folder()?;
            fs::write(folder.path().join("juez.c"), text)?;
            let arguments = words(&format!("{flags} -w -o made -x c juez.c"));
            match self.compile(folder.path(), &arguments)? {
                Outcome { ending: Ending::Exit(0), .. } => fs::read(folder.path().join("made")),
                failure => Err(io::Error::other(messages(&failure))),
            }
        };
        let made = made.get_or_init(|| make().map_err(|error| machine_fault(&error)));
        made.as_deref().map_err(|cause| io::Error::other(cause.clone()))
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

/// The line of `messages` that best tells why something failed.
pub fn first_error(messages: &str) -> &str {
    let is_an_error = |line: &&str| line.to_lowercase().contains("error") || line.contains("Fatal");
    let error = messages.lines().find(is_an_error);
    error.or(messages.lines().next()).unwrap_or("falló sin decir por qué").trim()
}
