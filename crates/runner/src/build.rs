//! Building a program: each of its projects by each recipe of its language, until one works.
//!
//! Our own languages refuse a program only once their tools have passed a trial. An `io::Error` here
//! is always the machine's fault, or an interruption.

use std::sync::Arc;
use std::time::Duration;
use std::{fs, io, thread};

use sandbox::{Ending, Limits, Outcome};

use crate::language::{PROGRAM, Recipe, SOURCE, words};
use crate::program::Variant;
use crate::project::{EXECUTABLE, OURS, Project};
use crate::refusal::{NO_MAIN_CLASS, Refusal};
use crate::source::{decode_output, write_files};
use crate::toolchain::{COMPILING, Toolchain, Toolchains, first_error, machine_fault, messages};
use crate::{Code, LineNote, Program, Run, Source, Strictness, diagnosis, principal};

const SANITIZERS: &str = "-O0 -g -fsanitize=address,bounds,null,integer-divide-by-zero,vla-bound \
    -fno-sanitize-recover=all";

/// What a compiler says of a value that optimising may change. Its warnings quote the student's
/// names, so neither of these can be one: the first is the end of a flag.
const UNSET_VALUES: [&str; 2] = ["uninitialized]", "non-void function"];

type Built = io::Result<Result<Program, Refusal>>;

impl Toolchains {
    /// Builds `code`, provided that its tools are there and work.
    pub fn build(&self, code: Code, strictness: Strictness) -> Built {
        let tools = self.of(code.language).map_err(io::Error::other)?;
        // The first build does not wait for the trial, though what comes of it does.
        let built = thread::scope(|scope| {
            if tools.trial.get().is_none() {
                scope.spawn(|| tools.start_up());
            }
            tools.build_unproven(code, strictness, Variant::Usual)
        });
        tools.start_up()?;
        built
    }
}

impl Toolchain {
    /// The processor time of a program that does next to nothing.
    pub fn start_up(self: &Arc<Self>) -> io::Result<Duration> {
        let blame = |error| {
            let (compiler, cause) = (self.installation.compiler.display(), machine_fault(&error));
            let limit = sandbox::inherited_limit(COMPILING);
            let hint = limit.map(|command| format!("; quizá por {command}")).unwrap_or_default();
            format!("{compiler} no funciona: {}{hint}", first_error(&cause))
        };
        let trial = self.trial.get_or_init(|| self.time_trial().map_err(blame));
        trial.clone().map_err(io::Error::other)
    }

    fn time_trial(self: &Arc<Self>) -> io::Result<Duration> {
        let Some(trial) = self.language.trial else { return Ok(Duration::ZERO) };
        let source = Source::new(format!("prueba.{}", self.language.extensions[0]), trial);
        let code = Code::new(self.language, vec![source]);
        let built = self.build_unproven(code, Strictness::Strict, Variant::Usual)?;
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

    fn build_unproven(
        self: &Arc<Self>,
        code: Code,
        strictness: Strictness,
        variant: Variant,
    ) -> Built {
        let mut refusals = Vec::new();
        for project in principal::projects(&code, strictness)? {
            let mut program = Program {
                toolchain: self.clone(),
                build: Arc::new(self.new_folder()?),
                code: code.clone(),
                strictness,
                entries: project.entries.clone(),
                remarks: project.remarks.clone(),
                warnings: Vec::new(),
                variant,
                first_fault: Arc::default(),
            };
            match program.compile(project)? {
                Ok(()) => return Ok(Ok(program)),
                Err(refusal) => refusals.push(refusal),
            }
        }
        let Refusal { messages, missing } = refusals.remove(0);
        Ok(Err(match code.missing_function(&messages) {
            Some(cause) => Refusal { messages: Refusal::headed(&cause, &messages), missing: None },
            None => Refusal { messages, missing: missing.filter(|_| strictness.is_lenient()) },
        }))
    }
}

impl Program {
    /// A copy of this program, built from other `sources`, unless those are refused.
    pub fn rebuilt(&self, sources: Vec<Source>) -> io::Result<Option<Self>> {
        let code = Code { sources, ..self.code.clone() };
        let built = self.toolchain.build_unproven(code, self.strictness, self.variant)?;
        Ok(built.ok().map(|Self { build, code, .. }| Self { build, code, ..self.clone() }))
    }

    /// A copy built as a student's editor would, if its compiler warned that it may then differ.
    pub fn unoptimised(&self) -> io::Result<Option<Self>> {
        let is_unset = |note: &LineNote| UNSET_VALUES.iter().any(|it| note.text.contains(it));
        let is_usual = self.variant == Variant::Usual && self.strictness.is_lenient();
        if !is_usual || !self.warnings.iter().any(is_unset) {
            return Ok(None);
        }
        let code = self.code.clone();
        Ok(self.toolchain.build_unproven(code, self.strictness, Variant::Unoptimised)?.ok())
    }

    /// A copy that stops at its first fault and says where, as far as its compiler can make it.
    pub fn checked(&self) -> io::Result<Self> {
        for &checks in self.code.language.checks {
            let code = self.code.clone();
            if let Ok(copy) =
                self.toolchain.build_unproven(code, self.strictness, Variant::Checked(checks))?
            {
                return Ok(copy);
            }
        }
        Ok(Self { first_fault: Arc::default(), ..self.clone() })
    }

    /// What goes wrong when a checked copy is given to `try_again`, whose own result means nothing.
    /// Only a problem knows how a case reaches a program, which may even be in its source.
    pub fn diagnose<T>(&self, try_again: impl FnOnce(&Self) -> T) -> Option<LineNote> {
        let copy = self.checked().ok()?;
        try_again(&copy);
        copy.first_fault.get().cloned()
    }

    /// Fills its folder from `project`.
    fn compile(&mut self, mut project: Project) -> io::Result<Result<(), Refusal>> {
        let (language, folder) = (self.code.language, self.build.path());
        if self.variant.is_checked() {
            let options = project.add("checks.c", include_str!("../assets/support/checks.c"));
            project.compiled.push(options);
        }
        fs::create_dir(folder.join(OURS))?;
        self.code.supplied.write(folder)?;
        write_files(folder, &project.files)?;
        if language.compile.is_empty() {
            return Ok(Ok(()));
        }
        if language.family == "C" && self.strictness.is_lenient() {
            let (text, path) = (include_str!("../assets/support/console.c"), ".juez/console.o");
            let object = self.toolchain.ours(&self.toolchain.console, text, "-c")?;
            fs::write(folder.join(path), object)?;
            project.compiled.push(path.into());
        }

        let mut failures = Vec::new();
        for recipe in language.recipes {
            if recipe.is_lenient && !self.strictness.is_lenient() {
                continue;
            }
            let outcome = self.compile_and_warn(&self.arguments(recipe, &project))?;
            match outcome.ending {
                Ending::Exit(0) if project.entries.is_empty() => {
                    return Ok(Err(Refusal { messages: NO_MAIN_CLASS.into(), missing: None }));
                }
                Ending::Exit(0) => {
                    self.warnings = diagnosis::warnings(&self.code, &messages(&outcome));
                    self.remarks.extend(recipe.remark.map(String::from));
                    if !project.check.is_empty() {
                        let remarks = decode_output(&outcome.stdout);
                        self.remarks.extend(remarks.lines().map(String::from));
                    }
                    return Ok(Ok(()));
                }
                Ending::Exceeded(_) => return Refusal::new(&outcome, &project, folder).map(Err),
                _ => failures.push(outcome),
            }
        }
        // The recipe that complains least is the one that the program was written for.
        let fewest = failures.iter().min_by_key(|outcome| outcome.stderr.len());
        Refusal::new(fewest.expect("every language has a recipe"), &project, folder).map(Err)
    }

    /// Compiles with warnings. They must neither refuse a program nor bury its errors, so a
    /// failure that they had a part in is compiled again without them.
    fn compile_and_warn(&self, quiet: &[String]) -> io::Result<Outcome> {
        let mut loud = [quiet, &words(self.code.language.warnings)].concat();
        let may_hide_a_warning = quiet.contains(&"-w".into());
        if loud != quiet {
            loud.retain(|flag| flag != "-w");
        }
        let outcome = self.toolchain.compile(self.build.path(), &loud)?;
        let has_warned = ["[-W", "warning: ["].iter().any(|sign| messages(&outcome).contains(sign));
        if outcome.ending != Ending::Exit(0) && (has_warned || may_hide_a_warning) {
            return self.toolchain.compile(self.build.path(), quiet);
        }
        Ok(outcome)
    }

    fn arguments(&self, recipe: &Recipe, project: &Project) -> Vec<String> {
        if !project.check.is_empty() {
            return project.check.clone();
        }
        let mut arguments = words(recipe.flags);
        arguments.extend_from_slice(&self.toolchain.installation.flags);
        arguments.extend_from_slice(&project.flags);
        for word in &words(self.code.language.compile)[1..] {
            match &*word.replace(PROGRAM, EXECUTABLE) {
                SOURCE => arguments.extend_from_slice(&project.compiled),
                word => arguments.push(word.replace(SOURCE, &project.compiled[0])),
            }
        }
        match self.variant {
            Variant::Usual => {}
            Variant::Unoptimised => arguments.push("-O0".into()),
            Variant::Checked(checks) => arguments.extend(words(&format!("{SANITIZERS} {checks}"))),
        }
        arguments
    }
}
