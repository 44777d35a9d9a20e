//! A folder in the legacy Kattis format, which DOMjudge imports too. Every package is written here,
//! whether it is of a built-in problem or of a teacher's exercise.
//!
//! DOMjudge 9 runs the validator of a `custom score` package, but reads no score from it, so it
//! would accept any legal answer. So the package that both take is passed only by earning every
//! point, and partial scores are an option for Kattis.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use board_cli::{Failure, quote};
use examiners::{Data, NamedCase, sets};

use super::{Export, latex};
use crate::replace::Contents;
use crate::report::handout::{self, Section};

pub const SAMPLE: &str = "data/sample";
pub const SECRET: &str = "data/secret";
pub const VALIDATOR: &str = "output_validators/validador";
pub const STATEMENT: &str = "problem_statement/problem.es.tex";

/// The list of a package's files, by which a later export tells them from the user's own.
const LIST: &str = "exportado.txt";

const ADVICE: &str = "Kattis toma la carpeta tal cual; DOMjudge, un zip con su contenido.";
const PARTIAL_ADVICE: &str = "\
Kattis toma la carpeta tal cual. No use este paquete en DOMjudge 9: ignora el puntaje parcial, y
aceptaría cualquier respuesta válida como si fuera óptima.";

pub struct Package<'a> {
    /// Where its files are added.
    pub export: &'a mut Export,
    folder: PathBuf,
    title: String,
    pub is_partial: bool,
    /// The text of [`LIST`] so far.
    list: String,
}

/// How outputs are judged. The default is the format's own validator, with no flags.
#[derive(Default)]
pub struct Validation {
    pub is_custom: bool,
    pub gives_scores: bool,
    pub flags: String,
    pub time: Option<Duration>,
}

impl Contents for Data {
    fn write_to(&self, file: &mut File) -> io::Result<()> {
        io::copy(&mut self.reader()?, file).map(drop)
    }
}

/// `name` in the characters that the format allows a file.
pub fn allowed(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && !"._-/".contains(c), "_")
}

impl<'a> Package<'a> {
    pub fn new(
        export: &'a mut Export,
        folder: &Path,
        title: &str,
        is_partial: bool,
    ) -> Result<Self, Failure> {
        let absolute = std::path::absolute(folder).unwrap_or_default();
        let name = absolute.file_name().unwrap_or_default().to_string_lossy();
        if name.is_empty() || !name.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
            return Err(Failure::BadInput(format!(
                "Kattis no admite una carpeta llamada {}: use solo minúsculas sin acento y dígitos",
                quote(&name)
            )));
        }
        export.places.push(folder.into());
        export.earlier.extend(listed_in(folder));
        export.advice = if is_partial { PARTIAL_ADVICE } else { ADVICE };
        let title = title.replace(char::is_control, " ");
        Ok(Self { export, folder: folder.into(), title, is_partial, list: String::new() })
    }

    pub fn add(&mut self, path: impl AsRef<Path>, contents: impl Contents + 'static) {
        self.list += &format!("{}\n", path.as_ref().display());
        self.export.files.push((self.folder.join(path), Box::new(contents)));
    }

    pub fn put(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.add(path, bytes.into());
    }

    /// Writes `problem.yaml`, and DOMjudge's time limit. `memory` and `output` are in MiB.
    pub fn settings(&mut self, validation: Validation, time: Duration, memory: u64, output: u64) {
        let Validation { is_custom, gives_scores, flags, .. } = &validation;
        let mut yaml = format!("name: {}\n", serde_json::Value::from(&*self.title));
        if self.is_partial {
            yaml += "type: scoring\n";
        }
        if *is_custom {
            yaml += &format!("validation: custom{}\n", if *gives_scores { " score" } else { "" });
        }
        if !flags.is_empty() {
            yaml += &format!("validator_flags: {}\n", serde_json::Value::from(&**flags));
        }
        yaml += &format!("limits:\n  memory: {memory}\n  output: {output}\n");
        if let Some(time) = validation.time {
            yaml += &format!("  validation_time: {}\n", time.as_secs_f64().ceil());
        }
        self.put("problem.yaml", yaml);
        self.put(".timelimit", format!("{}\n", time.as_secs_f64()));
    }

    /// The LaTeX that only names the problem.
    pub fn heading(&self) -> String {
        let title = &self.title;
        format!("\\problemname{{{}}}\n%% plainproblemname: {title}\n", latex::escaped(title))
    }

    /// Writes the statement for Kattis, and as HTML for DOMjudge, which compiles no LaTeX. Says
    /// whether all its pictures went with it.
    pub fn statement(&mut self, section: &Section) -> Result<bool, Failure> {
        let latex = latex::convert(&section.markdown)?;
        self.put("problem.html", handout::render_alone(section));
        self.put(STATEMENT, self.heading() + &latex.text);
        for (name, bytes) in latex.pictures {
            self.put(Path::new("problem_statement").join(name), bytes);
        }
        Ok(!latex.lacks_a_picture)
    }

    /// Judges give meanings to the names of cases, so these are numbered.
    pub fn cases(&mut self, folder: &str, cases: Vec<NamedCase>) {
        for NamedCase { name, input, answer, .. } in sets::renumbered(cases) {
            self.add(format!("{folder}/{name}.in"), input);
            self.add(format!("{folder}/{name}.ans"), answer);
        }
    }

    /// Says how the group in `folder` is scored: by these `flags` of the grader, with a case `worth`
    /// so much, out of `most`. A case that fails never stops the rest.
    pub fn scoring(
        &mut self,
        folder: &str,
        flags: &str,
        worth: f64,
        most: f64,
        validator_flags: Option<String>,
    ) {
        let mut text = format!("on_reject: continue\ngrader_flags: {flags}\n");
        text += &format!("accept_score: {worth}\nrange: 0 {most}\n");
        if let Some(flags) = validator_flags {
            text += &format!("output_validator_flags: \"{flags}\"\n");
        }
        self.put(format!("{folder}/testdata.yaml"), text);
    }

    /// The score is the sum of the parts of [`SECRET`], out of `most`, whatever the sample earns.
    pub fn total(&mut self, most: f64) {
        self.scoring("data", "ignore_sample", 1.0, most, None);
        self.scoring(SECRET, "accept_if_any_accepted", 1.0, most, None);
    }

    pub fn finish(mut self) {
        self.put(LIST, self.list.clone());
    }
}

fn listed_in(folder: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
    let is_inside = |path: &&Path| path.components().all(|it| matches!(it, Component::Normal(_)));
    let paths = list.lines().map(Path::new).filter(is_inside).map(|path| folder.join(path));
    paths.filter(|path| path.is_file()).collect()
}
