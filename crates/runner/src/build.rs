//! Compiling a program: each of its projects by each recipe of its language, until one works.

use std::path::Path;
use std::{fs, io};

use sandbox::{Ending, Outcome};
use tempfile::TempDir;

use crate::code::Code;
use crate::principal;
use crate::project::{OURS, Project, Strictness};
use crate::refusal::{NO_MAIN_CLASS, Refusal};
use crate::source::{decode_output, write_files};
use crate::toolchain::{Toolchain, messages};

pub struct Build {
    pub folder: TempDir,
    pub entries: Vec<String>,
    pub remarks: Vec<String>,
    /// The compiler's.
    pub messages: String,
}

impl Toolchain {
    /// `checks` are the flags of the sanitizers, if they are wanted.
    pub(crate) fn compile_code(
        &self,
        code: &Code,
        strictness: Strictness,
        checks: &[&str],
    ) -> io::Result<Result<Build, Refusal>> {
        let mut first_refusal = None;
        for mut project in principal::projects(code, strictness)? {
            if !checks.is_empty() {
                let options = project.add("checks.c", include_str!("../assets/support/checks.c"));
                project.compiled.push(options);
            }
            let folder = TempDir::new_in(&self.scratch)?;
            fs::create_dir(folder.path().join(OURS))?;
            code.supplied.write(folder.path())?;
            write_files(folder.path(), &project.files)?;
            match self.compile_project(project, folder, strictness, checks)? {
                Ok(build) => return Ok(Ok(build)),
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }
        let mut refusal = first_refusal.expect("there is a project");
        refusal.missing.take_if(|_| strictness == Strictness::Strict);
        if let Some(missing) = code.missing_function(&refusal.messages) {
            refusal =
                Refusal { messages: Refusal::headed(&missing, &refusal.messages), missing: None };
        }
        Ok(Err(refusal))
    }

    fn compile_project(
        &self,
        mut project: Project,
        folder: TempDir,
        strictness: Strictness,
        checks: &[&str],
    ) -> io::Result<Result<Build, Refusal>> {
        if self.language.arguments.is_empty() {
            let Project { entries, remarks, .. } = project;
            return Ok(Ok(Build { folder, entries, remarks, messages: String::new() }));
        }
        if project.needs_console {
            let object = format!("{OURS}/console.o");
            fs::write(folder.path().join(&object), self.console()?)?;
            project.compiled.push(object);
        }
        let mut failures = Vec::new();
        for recipe in self.language.recipes {
            if recipe.is_lenient && strictness == Strictness::Strict {
                continue;
            }
            let own = self.arguments(&self.flags(recipe, folder.path()), &project);
            let arguments =
                Vec::from_iter(own.iter().map(String::as_str).chain(checks.iter().copied()));
            let outcome = self.compile_and_warn(folder.path(), &arguments)?;
            match outcome.ending {
                Ending::Exit(0) if project.entries.is_empty() => {
                    return Ok(Err(Refusal { messages: NO_MAIN_CLASS.into(), missing: None }));
                }
                Ending::Exit(0) => {
                    let Project { entries, mut remarks, check, .. } = project;
                    remarks.extend(recipe.remark.map(String::from));
                    if !check.is_empty() {
                        remarks.extend(decode_output(&outcome.stdout).lines().map(String::from));
                    }
                    return Ok(Ok(Build {
                        folder,
                        entries,
                        remarks,
                        messages: messages(&outcome),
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
        Refusal::new(fewest.expect("every language has a recipe"), &project, &self.scratch).map(Err)
    }

    /// Compiles with warnings. They must neither refuse a program nor bury its errors, so a
    /// failure that they had a part in is compiled again without them.
    fn compile_and_warn(&self, folder: &Path, quiet: &[&str]) -> io::Result<Outcome> {
        if self.language.warnings.is_empty() {
            return self.compile(folder, quiet);
        }
        let mut loud: Vec<&str> = quiet.iter().copied().filter(|&flag| flag != "-w").collect();
        loud.extend(self.language.warnings);
        let outcome = self.compile(folder, &loud)?;
        let has_warned = ["[-W", "warning: ["].iter().any(|sign| messages(&outcome).contains(sign));
        let may_hide_a_warning = quiet.contains(&"-w");
        if outcome.ending != Ending::Exit(0) && (has_warned || may_hide_a_warning) {
            return self.compile(folder, quiet);
        }
        Ok(outcome)
    }

    fn arguments(&self, flags: &[&str], project: &Project) -> Vec<String> {
        if !project.check.is_empty() {
            return project.check.clone();
        }
        let mut arguments = Vec::from_iter(flags.iter().map(|&flag| flag.to_owned()));
        arguments.extend_from_slice(&project.flags);
        for &argument in self.language.arguments {
            match argument {
                "{sources}" => arguments.extend_from_slice(&project.compiled),
                _ => arguments.push(argument.replace("{entry}", &project.compiled[0])),
            }
        }
        arguments
    }
}
