//! A compiled program: building it, and running it.
//!
//! An `io::Error` here is always the machine's fault, or an interruption.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io, thread};

use board_cli::files;
use sandbox::{Ending, Job, Limits, Outcome, Redirection};
use tempfile::TempDir;

use super::diagnosis::{self, Inquiry};
use super::project::{OURS, Project, Strictness};
use super::refusal::{Refusal, messages};
use super::toolchain::{COMPILING, Toolchain, machine_fault};
use crate::{Code, LineNote, Source, decode_output};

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

/// One run of a [`Program`], in a new folder of its own.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub input: &'a str,
    /// Whether stdin stays open, so that the run ends as `Waiting` if it asks for more.
    pub keeps_input_open: bool,
    /// Whether it runs at a terminal, where each line of `input` is typed when it waits for one.
    pub at_terminal: bool,
    pub arguments: &'a [&'a str],
    /// Files to put in its folder. Their paths must be relative, and free of `..`.
    pub files: &'a [Source],
    pub limits: Limits,
}

impl<'a> Run<'a> {
    /// A run whose stdin ends after `input`.
    pub fn new(input: &'a str, limits: Limits) -> Self {
        Self {
            input,
            keeps_input_open: false,
            at_terminal: false,
            arguments: &[],
            files: &[],
            limits,
        }
    }

    /// A run at a terminal, which ends as `Waiting` if it asks for more than `input`.
    pub fn typed(input: &'a str, limits: Limits) -> Self {
        Self { at_terminal: true, ..Self::new(input, limits) }
    }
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
        let path = format!("prueba.{}", language.extensions[0]);
        let sources = vec![Source::new(path, language.trial)];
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
    pub(crate) fn build_unproven(
        &self,
        code: Code,
        strictness: Strictness,
        checks: &[&str],
    ) -> io::Result<Result<Program<'_>, Refusal>> {
        let mut project = (self.language.project)(&code.sources, strictness);
        if !checks.is_empty() {
            let options = project.add("checks.c", include_str!("../assets/support/checks.c"));
            project.compiled.push(options);
        }
        let build = TempDir::new_in(&self.scratch)?;
        write_files(build.path(), &project.files)?;
        if project.needs_console {
            let object = format!("{OURS}/console.o");
            fs::write(build.path().join(&object), self.console()?)?;
            project.compiled.push(object);
        }
        let mut failures = Vec::new();
        for recipe in self.language.recipes {
            if recipe.is_lenient && strictness == Strictness::Strict {
                continue;
            }
            let flags = self.flags(recipe, build.path());
            let arguments = [&self.arguments(flags, &project), checks].concat();
            let outcome = self.compile_and_warn(build.path(), &arguments)?;
            match outcome.ending {
                Ending::Exit(0) if project.entries.is_empty() => {
                    let messages = "Ninguna clase tiene un método main.".into();
                    return Ok(Err(Refusal { messages, missing: None }));
                }
                Ending::Exit(0) => {
                    project.remarks.extend(recipe.remark.map(String::from));
                    if !project.check.is_empty() {
                        project
                            .remarks
                            .extend(decode_output(&outcome.stdout).lines().map(String::from));
                    }
                    let Project { entries, remarks, .. } = project;
                    return Ok(Ok(Program {
                        toolchain: self,
                        build: Arc::new(build),
                        warnings: diagnosis::warnings(&code, &messages(&outcome)),
                        inquiry: Inquiry::default(),
                        code,
                        strictness,
                        entries,
                        remarks,
                    }));
                }
                Ending::Exceeded(_) => {
                    return Refusal::new(&outcome, &project, &self.scratch).map(Err);
                }
                _ => failures.push(outcome),
            }
        }
        // The recipe that complains least is the one that the program was written for.
        let fewest = failures.iter().min_by_key(|outcome| outcome.stderr.len());
        let mut refusal =
            Refusal::new(fewest.expect("every language has a recipe"), &project, &self.scratch)?;
        refusal.missing.take_if(|_| strictness == Strictness::Strict);
        Ok(Err(refusal))
    }

    /// Compiles with warnings. They must neither refuse a program nor bury its errors, so a
    /// failure that they had a part in is compiled again without them.
    fn compile_and_warn(&self, folder: &Path, quiet: &[&str]) -> io::Result<Outcome> {
        let mut loud: Vec<&str> = quiet.iter().copied().filter(|&flag| flag != "-w").collect();
        loud.extend(self.language.debugging.warnings);
        let outcome = self.compile(folder, &loud)?;
        let has_warned = ["[-W", "warning: ["].iter().any(|sign| messages(&outcome).contains(sign));
        let may_hide_a_warning = quiet.contains(&"-w");
        if loud != quiet && outcome.ending != Ending::Exit(0) && (has_warned || may_hide_a_warning)
        {
            return self.compile(folder, quiet);
        }
        Ok(outcome)
    }

    fn arguments<'a>(&self, mut arguments: Vec<&'a str>, project: &'a Project) -> Vec<&'a str> {
        if !project.check.is_empty() {
            return project.check.iter().map(String::as_str).collect();
        }
        arguments.extend(project.flags.iter().map(String::as_str));
        for &argument in self.language.arguments {
            match argument {
                "{sources}" => arguments.extend(project.compiled.iter().map(String::as_str)),
                _ => arguments.push(argument),
            }
        }
        arguments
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

    /// A folder for one run.
    pub fn new_folder(&self) -> io::Result<TempDir> {
        TempDir::new_in(&self.toolchain.scratch)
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
            keeps_input_open: run.keeps_input_open,
            at_terminal: run.at_terminal,
            limits: Limits { memory: run.limits.memory + language.overhead, ..run.limits },
        };
        let mut outcome = sandbox.run_with(&job, files)?;
        if matches!(outcome.ending, Ending::Signal(..)) && files.stdin.is_none() {
            self.inquiry.note_crash(&self.code, run);
        }

        let stderr = decode_output(&outcome.stderr);
        if let Some(lack) = (language.lack)(installation, &stderr)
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

pub(crate) fn write_files(folder: &Path, files: &[Source]) -> io::Result<()> {
    for file in files {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, file.bytes())?;
    }
    Ok(())
}
