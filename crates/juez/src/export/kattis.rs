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

use board_cli::Failure;
use examiners::{Data, NamedCase, sets};

use super::latex;
use super::order::Exported;
use crate::replace::{Contents, Planned};
use crate::report::handout::markdown::Markdown;

pub const SECRET: &str = "data/secret";
pub const VALIDATOR: &str = "output_validators/validador";
pub const STATEMENT: &str = "problem_statement/problem.es.tex";

/// The list of a package's files, by which a later export tells them from the user's own.
const LIST: &str = "exportado.txt";

const ADVICE: &str = "Kattis toma la carpeta tal cual; DOMjudge, un zip con su contenido.";
const PARTIAL_ADVICE: &str = "\
Kattis toma la carpeta tal cual. No use este paquete en DOMjudge 9: ignora el puntaje parcial, y
aceptaría cualquier respuesta válida como si fuera óptima.";

pub struct Package {
    folder: PathBuf,
    title: String,
    pub is_partial: bool,
    /// By their paths from `folder`.
    files: Vec<Planned>,
}

/// How outputs are judged. The default is the format's own validator, with no flags.
#[derive(Default)]
pub struct Validation {
    pub is_custom: bool,
    pub gives_scores: bool,
    pub flags: String,
    pub time: Option<Duration>,
}

/// How a test group is scored.
pub struct Scoring {
    pub grader_flags: &'static str,
    /// The points of a case, and of the whole group.
    pub worth: f64,
    pub most: f64,
    pub validator_flags: Option<String>,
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

impl Package {
    pub fn new(folder: &Path, title: &str, is_partial: bool) -> Self {
        let title = title.replace(char::is_control, " ");
        Self { folder: folder.into(), title, is_partial, files: Vec::new() }
    }

    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Contents + 'static) {
        self.files.push((path.into(), Box::new(contents)));
    }

    pub fn put(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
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

    /// Writes the statement for Kattis, and its `html` for DOMjudge, which compiles no LaTeX. Says
    /// whether all its pictures went with it.
    pub fn statement(&mut self, markdown: &Markdown, html: String) -> Result<bool, Failure> {
        let latex = latex::convert(markdown)?;
        self.put("problem.html", html);
        self.put(STATEMENT, self.heading() + &latex.text);
        for (name, bytes) in latex.pictures {
            self.put(Path::new("problem_statement").join(name), bytes);
        }
        Ok(latex.left_out.is_empty())
    }

    /// Judges give meanings to the names of cases, so these are numbered.
    pub fn cases(&mut self, folder: &str, cases: Vec<NamedCase>) {
        for NamedCase { name, input, answer, .. } in sets::renumbered(cases) {
            self.add(format!("{folder}/{name}.in"), input);
            self.add(format!("{folder}/{name}.ans"), answer);
        }
    }

    /// A case that fails never stops the rest.
    pub fn scoring(&mut self, folder: &str, scoring: Scoring) {
        let Scoring { grader_flags, worth, most, validator_flags } = scoring;
        let mut text = format!("on_reject: continue\ngrader_flags: {grader_flags}\n");
        text += &format!("accept_score: {worth}\nrange: 0 {most}\n");
        if let Some(flags) = validator_flags {
            text += &format!("output_validator_flags: \"{flags}\"\n");
        }
        self.put(format!("{folder}/testdata.yaml"), text);
    }

    /// The score is the sum of the parts of [`SECRET`], out of `most`, whatever the `sample` earns.
    pub fn total(&mut self, most: f64, sample: Scoring) {
        for (folder, grader_flags) in
            [("data", "ignore_sample"), (SECRET, "accept_if_any_accepted")]
        {
            self.scoring(folder, Scoring { grader_flags, worth: 1.0, most, validator_flags: None });
        }
        self.scoring("data/sample", sample);
    }

    pub fn finish(mut self) -> Exported {
        let list = self.files.iter().map(|(path, _)| format!("{}\n", path.display()));
        self.put(LIST, String::from_iter(list));
        let Self { folder, is_partial, files, .. } = self;
        Exported {
            files: files.into_iter().map(|(path, it)| (folder.join(path), it)).collect(),
            earlier: listed_in(&folder),
            advice: if is_partial { PARTIAL_ADVICE } else { ADVICE },
        }
    }
}

fn listed_in(folder: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
    let is_inside = |path: &&Path| path.components().all(|it| matches!(it, Component::Normal(_)));
    let paths = list.lines().map(Path::new).filter(is_inside).map(|path| folder.join(path));
    paths.filter(|path| path.is_file()).collect()
}
