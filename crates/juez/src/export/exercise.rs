//! A teacher's own exercises as legacy Kattis packages, one each.
//!
//! As with ours, a package is passed only by earning every point, unless partial scores are asked
//! for. What the other judge will do otherwise is said in notes.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use board_check::text::plain_words;
use board_cli::{Failure, files};
use examiners::own::{Exercise, Judging, Words};
use examiners::{Data, NamedCase, Problem, Wording, sets};
use runner::{Source, kinds};

use super::latex;
use crate::assignment::{Assignment, Measure, Part};
use crate::check::{self, RIGHT, SOLUTIONS};
use crate::replace::{Contents, Planned};
use crate::report::handout::markdown::Markdown;
use crate::report::handout::{self, Section};

/// The list of a package's files, by which a later export tells them from the user's own.
const LIST: &str = "exportado.txt";
const VALIDATOR: &str = "output_validators/validador";

#[derive(Default)]
pub struct Packages {
    pub folders: Vec<PathBuf>,
    pub files: Vec<Planned>,
    /// The files of earlier packages in the same places.
    pub earlier: Vec<PathBuf>,
    pub notes: Vec<String>,
}

struct Package<'a> {
    assignment: &'a Assignment,
    home: &'a Path,
    part: &'a Part,
    exercise: &'a Exercise,
    is_partial: bool,
    /// The checker runs inside our scripts, which are told what each case is worth.
    is_wrapped: bool,
    files: Vec<Planned>,
    notes: &'a mut Vec<String>,
}

struct Script(String);

impl Contents for Script {
    fn write_to(&self, file: &mut File) -> io::Result<()> {
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        io::Write::write_all(file, self.0.as_bytes())
    }
}

impl Contents for Data {
    fn write_to(&self, file: &mut File) -> io::Result<()> {
        io::copy(&mut self.reader()?, file).map(drop)
    }
}

/// The packages, under `target`, of the `assignment` whose folder is `home`.
pub fn packages(
    assignment: &Assignment,
    home: &Path,
    target: &Path,
    is_partial: bool,
) -> Result<Packages, Failure> {
    let mut all = Packages::default();
    for part in &assignment.parts {
        let name = part.problem.name();
        let Some(exercise) = part.problem.exercise() else {
            all.notes.push(format!("{name} no es un ejercicio propio, y no se exportó"));
            continue;
        };
        let mut plain = plain_words(name).concat();
        plain.retain(|c| c.is_ascii_alphanumeric());
        let folder = target.join(&plain);
        if plain.is_empty() || all.folders.contains(&folder) {
            return Err(Failure::BadInput(format!(
                "Kattis solo admite letras sin acento y dígitos, y así «{name}» no tiene un nombre propio"
            )));
        }
        let (files, notes) = (Vec::new(), &mut all.notes);
        let is_wrapped = needs_wrapping(exercise.checker_files());
        let package =
            Package { assignment, home, part, exercise, is_partial, is_wrapped, files, notes };
        all.files.extend(package.fill()?.into_iter().map(|(path, it)| (folder.join(path), it)));
        all.earlier.extend(listed_in(&folder));
        all.folders.push(folder);
    }
    if all.folders.is_empty() {
        return Err(Failure::bad_input("la tarea no tiene ejercicios propios"));
    }
    let is_left_out = |measure: &Measure| matches!(measure, Measure::Speed | Measure::ByHand);
    for criterion in assignment.criteria.iter().filter(|it| is_left_out(&it.measure)) {
        all.notes.push(format!("el criterio {} no va en ningún paquete", criterion.heading.name));
    }
    all.notes.push(
        "Kattis no lee «tiempo»: da cinco veces el de la solución más lenta. DOMjudge sí lo lee"
            .into(),
    );
    Ok(all)
}

/// The format takes no validator in Rust, and reads a score otherwise than we do.
fn needs_wrapping(checker: &[Source]) -> bool {
    checker.iter().any(|file| file.text.contains("score") || kinds::extension(&file.path) == "rs")
}

fn listed_in(folder: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
    let is_inside = |path: &&Path| path.components().all(|it| matches!(it, Component::Normal(_)));
    let paths = list.lines().map(Path::new).filter(is_inside).map(|path| folder.join(path));
    paths.filter(|path| path.is_file()).collect()
}

/// `name` in the characters that the format allows a file.
fn allowed(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && !"._-/".contains(c), "_")
}

/// `text` as one word of the shell.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

impl Package<'_> {
    fn fill(mut self) -> Result<Vec<Planned>, Failure> {
        let limits = self.assignment.exam(self.exercise, &[]).limits;
        let title = serde_json::Value::from(self.exercise.title());
        let mut yaml = format!("name: {title}\n{}", self.validator());
        if self.is_partial {
            yaml += "type: scoring\n";
        }
        let cases = self.part.cases();
        let usual = |case: &&NamedCase| 8 + ((4 * (case.input.size() + case.answer.size())) >> 20);
        let output = self.exercise.settings.output.or(cases.iter().map(usual).max()).unwrap_or(8);
        yaml += &format!("limits:\n  memory: {}\n  output: {output}\n", limits.memory >> 20);
        self.put("problem.yaml", yaml);
        self.put(".timelimit", format!("{}\n", limits.cpu.as_secs_f64()));
        self.put("input_validators/entrada.cpp", include_str!("../../assets/exercise/entrada.cpp"));
        self.statement()?;
        self.cases();
        self.solutions()?;
        if !self.exercise.settings.is_strict {
            self.note("allá falla quien no termina con estado 0, o hace una pausa al final");
        }
        let list: String =
            self.files.iter().map(|(path, _)| format!("{}\n", path.display())).collect();
        self.put(LIST, list);
        Ok(self.files)
    }

    fn put(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.push((path.into(), Box::new(bytes.into())));
    }

    fn note(&mut self, text: &str) {
        self.notes.push(format!("{}: {text}", self.exercise.name()));
    }

    /// Adds the output validator, if one is needed, and gives the lines that declare it.
    fn validator(&mut self) -> String {
        let flags = match &self.exercise.settings.judging {
            Judging::Words(words) => return default_flags(words),
            Judging::Exact => "exacto",
            Judging::Reply(_) => {
                self.note(
                    "allá no hay terminal: el paquete compara las palabras de toda la salida, y \
                     rechaza preguntas y rótulos",
                );
                return default_flags(&self.exercise.word_rules().unwrap_or_default());
            }
            Judging::Checker { arguments, most_score, .. } => {
                return self.checker(arguments, *most_score);
            }
        };
        self.put(
            &format!("{VALIDATOR}/comparar.cpp"),
            include_str!("../../assets/exercise/comparar.cpp"),
        );
        format!("validation: custom\nvalidator_flags: {flags}\n")
    }

    fn checker(&mut self, arguments: &[String], most_score: f64) -> String {
        let sources = self.exercise.checker_files();
        let main = match sources {
            [only] => allowed(&only.path),
            _ => sources[0].path.clone(),
        };
        for (index, source) in sources.iter().enumerate() {
            let name = if index == 0 { &main } else { &source.path };
            self.put(&format!("{VALIDATOR}/{name}"), &*source.text);
        }
        // The format splits its flags at spaces.
        self.is_wrapped |=
            arguments.iter().any(|it| it.is_empty() || it.contains(char::is_whitespace));
        if !self.is_wrapped {
            let flags = serde_json::Value::from(arguments.join(" "));
            return format!("validation: custom\nvalidator_flags: {flags}\n");
        }
        let head = format!("#!/bin/sh\nprincipal={}\n", quoted(&main));
        let arguments: String = arguments.iter().map(|it| format!(" {}", quoted(it))).collect();
        let call =
            format!("maximo={most_score}\ncon_argumentos() {{ verificar \"$@\"{arguments}; }}\n\n");
        for (name, text) in [
            ("build", [&head, include_str!("../../assets/exercise/build.sh")].concat()),
            ("run", [&head, &call, include_str!("../../assets/exercise/run.sh")].concat()),
        ] {
            self.files.push((Path::new(VALIDATOR).join(name), Box::new(Script(text))));
        }
        match self.is_partial {
            true => "validation: custom score\n".into(),
            false => "validation: custom\nvalidator_flags: \"- entero\"\n".into(),
        }
    }

    fn statement(&mut self) -> Result<(), Failure> {
        let title = self.exercise.title().replace(char::is_control, " ");
        let mut text =
            format!("\\problemname{{{}}}\n%% plainproblemname: {title}\n", latex::escaped(&title));
        let section = Section::of(self.exercise, self.home, self.notes)?;
        if let Some(file) = &section.linked {
            return self.foreign_statement(file, text);
        }
        self.put("problem.html", handout::render_alone(&section));
        let markdown = match self.exercise.statement().wording {
            Wording::File(file) => Some(Markdown::open(self.home, &file)?),
            Wording::Written(text) => Some(Markdown::written(self.home, text)),
            _ => None,
        };
        if let Some(markdown) = markdown {
            let latex = latex::convert(&markdown)?;
            text += &latex.text;
            for (name, bytes) in latex.pictures {
                self.put(&format!("problem_statement/{}", name.display()), bytes);
            }
            if !latex.left_out.is_empty() {
                self.note(
                    "LaTeX solo muestra las imágenes png y jpg de la tarea; faltan las demás",
                );
            }
        }
        self.put("problem_statement/problem.es.tex", text);
        Ok(())
    }

    /// Adds a statement that is not Markdown. `heading` is LaTeX that only names the problem.
    fn foreign_statement(&mut self, file: &Path, heading: String) -> Result<(), Failure> {
        let (path, kind) = (self.home.join(file), kinds::extension(&file.to_string_lossy()));
        if kind != "tex" {
            self.files.push((allowed(&format!("problem.{kind}")).into(), Box::new(path.clone())));
            self.files
                .push((allowed(&format!("attachments/enunciado.{kind}")).into(), Box::new(path)));
            self.put("problem_statement/problem.es.tex", heading + "El enunciado va adjunto.\n");
            return Ok(());
        }
        let text = Markdown::open(self.home, file)?.text;
        for other in files::list(&Path::new(".").join(&path).with_file_name("")).unwrap_or_default()
        {
            let name = other.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let is_picture = ["png", "jpg", "jpeg", "pdf"].contains(&&*kinds::extension(&name));
            if is_picture && !name.starts_with("problem.") && text.contains(kinds::stem(&name)) {
                self.files.push((Path::new("problem_statement").join(name), Box::new(other)));
            }
        }
        let heading = if text.contains("\\problemname") { String::new() } else { heading };
        self.put("problem_statement/problem.es.tex", heading + &text);
        self.note("DOMjudge no muestra un enunciado en LaTeX: agregue problem.pdf");
        Ok(())
    }

    fn put_cases(&mut self, folder: &str, cases: Vec<NamedCase>) {
        for case in sets::renumbered(cases) {
            for (data, extension) in [(case.input, "in"), (case.answer, "ans")] {
                self.files
                    .push((format!("{folder}/{}.{extension}", case.name).into(), Box::new(data)));
            }
        }
    }

    fn cases(&mut self) {
        let (examples, groups) = (&self.exercise.examples, &self.part.groups);
        self.put_cases("data/sample", examples.clone());
        if !self.is_partial {
            let mut secret: Vec<NamedCase> = self.part.cases().into_iter().cloned().collect();
            let shown: Vec<String> = examples.iter().map(|case| case.name.clone()).collect();
            if secret.iter().any(|case| !shown.contains(&case.name)) {
                secret.retain(|case| !shown.contains(&case.name));
            }
            self.put_cases("data/secret", secret);
            if !matches!(&groups[..], [group] if group.by_worst) || self.is_wrapped {
                self.note(
                    "allá solo pasa quien gana todos los puntos; --parcial conserva los puntajes",
                );
            }
            return;
        }

        let is_wrapped = self.is_wrapped;
        let rules = |flags: &str, worth: f64, whole: bool| {
            let mut text = format!("on_reject: continue\ngrader_flags: {flags}\n");
            text += &format!("accept_score: {worth}\nrange: 0 {worth}\n");
            if is_wrapped {
                let rule = if whole { " entero" } else { "" };
                text += &format!("output_validator_flags: \"{worth}{rule}\"\n");
            }
            text
        };
        let mut total = 0.0;
        for (index, group) in groups.iter().enumerate() {
            let weight = if groups.len() == 1 { 100.0 } else { group.weight };
            let folder = format!("data/secret/grupo{:02}", index + 1);
            let flags = if group.by_worst { "min" } else { "avg accept_if_any_accepted" };
            self.put(&format!("{folder}/testdata.yaml"), rules(flags, weight, group.only_optimal));
            self.put_cases(&folder, group.cases.clone());
            total += weight;
        }
        // The judge adds up decimals in binary too, but not to the same last digit.
        let total = (total * 1e6_f64).round() / 1e6;
        self.put("data/testdata.yaml", rules("ignore_sample", total, false));
        self.put("data/secret/testdata.yaml", rules("accept_if_any_accepted", total, false));
        self.put("data/sample/testdata.yaml", rules("first_error", 0.0, false));
    }

    /// A wrong solution is left out, since the format asks how it fails.
    fn solutions(&mut self) -> Result<(), Failure> {
        let (name, mut count) = (self.exercise.name(), 0);
        for solution in check::in_folder(self.home, self.exercise, RIGHT)? {
            for code in solution.programs(self.exercise, &std::env::temp_dir())? {
                count += 1;
                for source in &code.sources {
                    let path =
                        format!("submissions/accepted/correcta{count}/{}", allowed(&source.path));
                    self.put(&path, &*source.text);
                }
            }
        }
        if count == 0 {
            return Err(Failure::BadInput(format!(
                "Kattis exige una solución correcta: ponga una en {SOLUTIONS}/{name}/{RIGHT}/"
            )));
        }
        Ok(())
    }
}

fn default_flags(words: &Words) -> String {
    let mut flags = Vec::new();
    flags.extend(words.is_case_sensitive.then(|| "case_sensitive".to_owned()));
    flags.extend(words.is_space_sensitive.then(|| "space_change_sensitive".to_owned()));
    flags.extend(words.tolerance.absolute.map(|most| format!("float_absolute_tolerance {most}")));
    flags.extend(words.tolerance.relative.map(|most| format!("float_relative_tolerance {most}")));
    if flags.is_empty() { String::new() } else { format!("validator_flags: {}\n", flags.join(" ")) }
}
