//! A compiled program: building it, and running it.
//!
//! An `io::Error` here is always the machine's fault, or an interruption.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io, thread};

use board_cli::files;
use sandbox::{Ending, Job, Limits, Outcome, Redirection};
use tempfile::TempDir;

use crate::inquiry::{Crash, Inquiry};
use crate::project::Strictness;
use crate::refusal::Refusal;
use crate::source::write_files;
use crate::toolchain::{COMPILING, Toolchain, machine_fault, messages};
use crate::{Code, LineNote, Run, Source, decode_output, diagnosis, ways};

/// What a virtual machine's heap holds besides the limit: Java's young generation, and a little.
const HEAP_SLACK: u64 = 40 << 20;

/// The most files that are read back after a run.
const MOST_COLLECTED: usize = 4;

/// The largest stack that Java takes.
const LARGEST_STACK: u64 = 1 << 30;

/// A program that can be run. Its files go when it does.
pub struct Program<'a> {
    pub(crate) toolchain: &'a Toolchain,
    pub(crate) build: Arc<TempDir>,
    pub code: Code,
    pub strictness: Strictness,
    /// The scripts or classes at which it may start. It starts at the first.
    pub entries: Vec<String>,
    /// What was adapted to build it.
    pub remarks: Vec<String>,
    /// The compiler's, about the student's own lines.
    pub warnings: Vec<LineNote>,
    pub(crate) inquiry: Inquiry,
}

impl Toolchain {
    /// Builds `code`, provided that the tools work on a trial program.
    pub fn build(
        &self,
        code: Code,
        strictness: Strictness,
    ) -> io::Result<Result<Program<'_>, Refusal>> {
        // The first build does not wait for the trial, though what comes of it does.
        let built = thread::scope(|scope| {
            if self.trial.get().is_none() {
                scope.spawn(|| self.start_up());
            }
            self.build_unproven(code, strictness, &[])
        });
        self.start_up()?;
        built
    }

    /// The processor time of a program that does next to nothing.
    pub fn start_up(&self) -> io::Result<Duration> {
        let trial = self.trial.get_or_init(|| {
            self.time_trial().map_err(|error| {
                let (compiler, cause) =
                    (self.installation.compiler.display(), machine_fault(&error));
                let first_line = cause.lines().next().unwrap_or("falló sin decir por qué");
                let limit = sandbox::inherited_limit(COMPILING);
                let hint =
                    limit.map(|command| format!("; quizá por {command}")).unwrap_or_default();
                format!("{compiler} no funciona: {first_line}{hint}")
            })
        });
        trial.clone().map_err(io::Error::other)
    }

    fn time_trial(&self) -> io::Result<Duration> {
        let language = self.language;
        let Some(trial) = language.trial else {
            return self.starts().map(|()| Duration::ZERO);
        };
        let path = format!("prueba.{}", language.extensions[0]);
        let sources = vec![Source::new(path, trial)];
        let built = self.build_unproven(Code::new(language, sources), Strictness::Strict, &[])?;
        let program = built.map_err(|refusal| io::Error::other(refusal.messages))?;
        let mut times = [Duration::ZERO; 3];
        for time in &mut times {
            let outcome = program.run(&Run::new("", Limits { memory: 256 << 20, ..COMPILING }))?;
            if outcome.stdout != b"ok\n" {
                return Err(io::Error::other(messages(&outcome)));
            }
            *time = outcome.cpu;
        }
        times.sort();
        Ok(times[1])
    }

    /// `checks` are the flags of the sanitizers, if they are wanted.
    fn build_unproven(
        &self,
        code: Code,
        strictness: Strictness,
        checks: &[&str],
    ) -> io::Result<Result<Program<'_>, Refusal>> {
        Ok(self.compile_code(&code, strictness, checks)?.map(|build| Program {
            toolchain: self,
            build: Arc::new(build.folder),
            warnings: diagnosis::warnings(&code, &build.messages),
            inquiry: Inquiry::default(),
            code,
            strictness,
            entries: build.entries,
            remarks: build.remarks,
        }))
    }
}

impl<'a> Program<'a> {
    /// A copy of this program, built from other `sources`.
    pub fn rebuilt(&self, sources: Vec<Source>) -> io::Result<Result<Program<'a>, Refusal>> {
        let mut built =
            self.toolchain.build(Code { sources, ..self.code.clone() }, self.strictness)?;
        if let Ok(copy) = &mut built {
            copy.entries = self.entries.clone();
            copy.inquiry = self.inquiry.clone();
        }
        Ok(built)
    }

    /// Runs it once. Its stderr comes without the path of the build.
    pub fn run(&self, run: &Run) -> io::Result<Outcome> {
        self.run_in(&self.new_folder()?, run, Redirection::default())
    }

    /// A folder for one run, with the teacher's files.
    pub fn new_folder(&self) -> io::Result<TempDir> {
        let folder = TempDir::new_in(&self.toolchain.scratch)?;
        self.code.supplied.write(folder.path())?;
        Ok(folder)
    }

    /// A file with no name, for a run to read or to write.
    pub fn new_file(&self) -> io::Result<fs::File> {
        tempfile::tempfile_in(&self.toolchain.scratch)
    }

    /// [`Self::run`], which also gives the first few files that it wrote in its folder.
    pub fn run_and_collect(&self, run: &Run) -> io::Result<(Outcome, Vec<Source>)> {
        let folder = self.new_folder()?;
        let (outcome, mut written) =
            (self.run_in(&folder, run, Redirection::default())?, Vec::new());
        for path in files::list(folder.path()).unwrap_or_default() {
            // A link could lead to a file that the program may not read.
            let is_plain = path.symlink_metadata().is_ok_and(|about| about.is_file());
            if is_plain
                && written.len() < MOST_COLLECTED
                && let Ok(bytes) = files::read(&path)
            {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let file = Source::decode(name.into(), &bytes);
                if !run.files.contains(&file) {
                    written.push(file);
                }
            }
        }
        Ok((outcome, written))
    }

    /// [`Self::run`], in a `folder` that the caller may fill and look into.
    pub fn run_in(&self, folder: &TempDir, run: &Run, files: Redirection) -> io::Result<Outcome> {
        if self.inquiry.claim() {
            return self.run_diagnosed(run, |program, run| program.run_in(folder, run, files));
        }
        let Toolchain { language, installation, sandbox, .. } = self.toolchain;
        let mut command = self.command(run.limits);
        command.extend(run.arguments.iter().map(OsString::from));
        write_files(folder.path(), run.files)?;
        let job = Job {
            command: &command,
            environment: &self.environment(run.limits),
            folder: folder.path(),
            build: self.build.path(),
            input: run.input,
            most_output: run.most_output,
            at_terminal: run.at_terminal,
            limits: Limits { memory: run.limits.memory + language.overhead, ..run.limits },
        };
        let mut outcome = sandbox.run_with(&job, files)?;
        if matches!(outcome.ending, Ending::Signal(..)) && files.stdin.is_none() {
            self.inquiry.note_crash(&self.code, run);
        }

        let stderr = decode_output(&outcome.stderr);
        if let Some(lack) = ways::lack(language, installation, &stderr)
            && outcome.ending != Ending::Exit(0)
        {
            return Err(io::Error::other(lack));
        }
        outcome.stderr = stderr.replace(&format!("{}/", self.build.path().display()), "").into();
        Ok(outcome)
    }

    pub(crate) fn command(&self, limits: Limits) -> Vec<OsString> {
        self.code.language.run.iter().map(|word| self.expand(word, limits)).collect()
    }

    pub(crate) fn environment(&self, limits: Limits) -> Vec<(OsString, OsString)> {
        let mut environment = self.toolchain.installation.environment.clone();
        for (_, value) in &mut environment {
            *value = self.expand(&value.to_string_lossy(), limits);
        }
        environment
    }

    /// `word` with the values of the placeholders that the table of languages uses.
    fn expand(&self, word: &str, limits: Limits) -> OsString {
        let compiler = &self.toolchain.installation.compiler;
        word.replace("{compiler}", &compiler.to_string_lossy())
            .replace("{bin}", &compiler.parent().unwrap_or(compiler).to_string_lossy())
            .replace("{build}", &self.build.path().to_string_lossy())
            .replace("{heap}", &(limits.memory + HEAP_SLACK).to_string())
            .replace("{stack}", &limits.memory.min(LARGEST_STACK).to_string())
            .replace("{entry}", &self.entries[0])
            .into()
    }
}

/// Finding what goes wrong in it.
impl<'a> Program<'a> {
    /// What goes wrong in the first run that `try_again` makes, of this program or of a copy. The
    /// result of that try means nothing. No other thread may be running the program.
    pub fn diagnose<T>(&self, try_again: impl FnOnce() -> T) -> Option<LineNote> {
        self.inquiry.state().is_open = true;
        try_again();
        std::mem::take(&mut *self.inquiry.state()).answer
    }

    /// The first run of it, or of a copy, that died of a signal since this was last asked.
    pub fn take_crash(&self) -> Option<Crash> {
        self.inquiry.state().first_crash.take()
    }

    /// What went wrong in that run. It serves where no case could be given to the program.
    pub fn diagnose_crash(&self, crash: Crash) -> Option<LineNote> {
        let (copy, limits) = self.checked_from(&crash.code, crash.limits).ok()??;
        let outcome = crash.again(limits, |run| copy.run(run)).ok()?;
        copy.explain(&String::from_utf8_lossy(&outcome.stderr))
    }

    /// What the stderr of a run that failed says of this program's own lines.
    pub fn explain(&self, stderr: &str) -> Option<LineNote> {
        diagnosis::explain(&self.code, stderr)
    }

    /// Whether its language has checks that [`Self::checked`] can add.
    pub fn has_checks(&self) -> bool {
        !self.code.language.checks.is_empty()
    }

    /// A copy that stops at its first fault and says where, and the limits that it needs instead of
    /// `limits`. `None` if the compiler lacks the checks.
    pub fn checked(&self, limits: Limits) -> io::Result<Option<(Program<'a>, Limits)>> {
        self.checked_from(&self.code, limits)
    }

    fn checked_from(
        &self,
        code: &Code,
        limits: Limits,
    ) -> io::Result<Option<(Program<'a>, Limits)>> {
        for checks in code.language.checks {
            let built = self.toolchain.build_unproven(code.clone(), self.strictness, checks)?;
            if let Ok(copy) = built {
                let cpu = 2 * limits.cpu + Duration::from_secs(2);
                let memory = 2 * limits.memory.max(128 << 20);
                return Ok(Some((copy, Limits { cpu, memory, ..limits })));
            }
        }
        Ok(None)
    }

    /// Answers the inquiry with `run`, which `start` makes.
    fn run_diagnosed(
        &self,
        run: &Run,
        start: impl FnOnce(&Program, &Run) -> io::Result<Outcome>,
    ) -> io::Result<Outcome> {
        let outcome = match self.checked(run.limits)? {
            Some((copy, limits)) => start(&copy, &Run { limits, ..*run })?,
            None => start(self, run)?,
        };
        if outcome.ending == Ending::Waiting {
            // The case may be given again, with answers to the program's pauses.
            self.inquiry.state().is_open = true;
        } else if outcome.ending != Ending::Exit(0) {
            self.inquiry.state().answer = self.explain(&String::from_utf8_lossy(&outcome.stderr));
        }
        Ok(outcome)
    }
}
