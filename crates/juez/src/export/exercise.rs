//! What the Kattis package of a teacher's own exercise holds.
//!
//! What the other judge will do otherwise is said in notes.

use std::path::{Path, PathBuf};

use board_check::text::plain_words;
use board_cli::{Failure, files};
use examiners::own::{Checking, Exercise, Judging, Settings, Words};
use examiners::{NamedCase, Problem, Wording};
use runner::{Toolchains, kinds};

use super::kattis::{Package, SECRET, STATEMENT, Scoring, VALIDATOR, Validation, allowed};
use super::order::Exported;
use super::{included, scripts};
use crate::assignment::{Assignment, Measure, Part};
use crate::check::{self, RIGHT, SOLUTIONS, Solution, trial};
use crate::report::handout::markdown::Markdown;
use crate::report::handout::{self, Section};

/// An assignment whose exercises are to be exported.
#[derive(Clone, Copy)]
pub struct Shipment<'a> {
    pub assignment: &'a Assignment,
    pub home: &'a Path,
    pub is_partial: bool,
    /// Without them, as on a system that cannot confine a program, no solution is tried.
    pub toolchains: Option<&'a Toolchains>,
}

struct Packer<'a> {
    shipment: Shipment<'a>,
    part: &'a Part,
    exercise: &'a Exercise,
    package: Package,
    /// The checker runs inside our scripts, which are told what each case is worth.
    is_wrapped: bool,
    notes: &'a mut Vec<String>,
}

/// The package of each exercise, with its folder under `target`.
pub fn packages(
    shipment: Shipment,
    target: &Path,
    notes: &mut Vec<String>,
) -> Result<Vec<(PathBuf, Exported)>, Failure> {
    let mut all: Vec<(PathBuf, Exported)> = Vec::new();
    for part in &shipment.assignment.parts {
        let name = part.problem.name();
        let Some(exercise) = part.problem.exercise() else {
            notes.push(format!("{name} no es un ejercicio propio, y no se exportó"));
            continue;
        };
        let mut plain = plain_words(name).concat();
        plain.retain(|c| c.is_ascii_alphanumeric());
        let folder = target.join(&plain);
        if plain.is_empty() || all.iter().any(|(other, _)| *other == folder) {
            return Err(Failure::BadInput(format!(
                "Kattis solo admite letras sin acento y dígitos, y así «{name}» no tiene un nombre propio"
            )));
        }
        let package = Package::new(&folder, exercise.title(), shipment.is_partial);
        let packer = Packer { shipment, part, exercise, package, is_wrapped: false, notes };
        all.push((folder, packer.fill()?));
    }
    if all.is_empty() {
        return Err(Failure::bad_input("la tarea no tiene ejercicios propios"));
    }
    let is_left_out = |measure: &Measure| matches!(measure, Measure::Speed | Measure::ByHand);
    for criterion in shipment.assignment.criteria.iter().filter(|it| is_left_out(&it.measure)) {
        notes.push(format!("el criterio {} no va en ningún paquete", criterion.heading.name));
    }
    notes.push(
        "Kattis no lee «tiempo»: da cinco veces el de la solución más lenta. DOMjudge sí lo lee"
            .into(),
    );
    Ok(all)
}

impl Packer<'_> {
    fn fill(mut self) -> Result<Exported, Failure> {
        let limits = self.shipment.assignment.exam(self.exercise, &[]).limits;
        let usual = |case: &NamedCase| 8 + ((4 * (case.input.size() + case.answer.size())) >> 20);
        let usual = self.part.cases().into_iter().map(usual).max();
        let output = self.exercise.settings.output.or(usual).unwrap_or(8);
        let validation = self.validation()?;
        self.package.settings(validation, limits.cpu, limits.memory >> 20, output);
        let accepts_all = include_str!("../../assets/exercise/entrada.cpp");
        self.package.put("input_validators/entrada.cpp", accepts_all);
        self.statement()?;
        self.cases();
        self.solutions()?;
        for (path, bytes) in included::files(&self.exercise.supplied) {
            self.package.put(path, bytes);
        }
        if self.exercise.supplied.has_principal() {
            self.note(
                "allá la entrega se llama entrega.py o Entrega.java, se compila aparte y no puede \
                 tener su propio main ni escribir nada al cargarse",
            );
        }
        if !self.exercise.settings.is_strict {
            self.note("allá falla quien pregunta, hace una pausa o no termina con estado 0");
        }
        Ok(self.package.finish())
    }

    fn note(&mut self, text: &str) {
        self.notes.push(format!("{}: {text}", self.exercise.name()));
    }

    /// Adds the output validator, if one is needed.
    fn validation(&mut self) -> Result<Validation, Failure> {
        let judging = &self.exercise.settings.judging;
        if let Judging::Checker(checking) = judging {
            return self.checker(checking);
        }
        let Some(words) = self.exercise.word_rules() else {
            let source = include_str!("../../assets/exercise/comparar.cpp");
            self.package.put(format!("{VALIDATOR}/comparar.cpp"), source);
            return Ok(Validation { is_custom: true, ..Validation::default() });
        };
        if let Judging::Reply(_) = judging {
            self.note(
                "allá no se busca el resultado: toda la salida debe tener las palabras de la \
                 respuesta y ninguna más, sin rótulos ni sinónimos",
            );
        }
        Ok(Validation { flags: default_flags(words), ..Validation::default() })
    }

    fn checker(&mut self, checking: &Checking) -> Result<Validation, Failure> {
        let Checking { arguments, most_scores, time, .. } = checking;
        let most_score = match &most_scores[..] {
            [(folder, most)] if folder.is_empty() => *most,
            _ => {
                let name = self.exercise.name();
                let cause =
                    format!("{name} tiene un «puntaje_maximo» por carpeta, y no se exporta");
                return Err(Failure::BadInput(cause));
            }
        };
        let code = self.exercise.checker_code().expect("it is open");
        let (sources, data) = (&code.sources, &code.supplied.files);
        let main = match &sources[..] {
            [only] => allowed(&only.path),
            _ => sources[0].path.clone(),
        };
        for (index, source) in sources.iter().enumerate() {
            let name = if index == 0 { &main } else { &source.path };
            self.package.put(format!("{VALIDATOR}/{name}"), &*source.text);
        }
        for (path, bytes) in data {
            self.package.put(format!("{VALIDATOR}/{path}"), &bytes[..]);
        }

        let is_one_word = |text: &String| !text.is_empty() && !text.contains(char::is_whitespace);
        let may_score = most_score > 0.0 && sources.iter().any(|it| it.text.contains("score"));
        self.is_wrapped = may_score
            || !data.is_empty()
            || kinds::extension(&main) == "rs"
            || !arguments.iter().all(is_one_word);
        let mut validation = Validation { is_custom: true, time: *time, ..Validation::default() };
        if !self.is_wrapped {
            return Ok(Validation { flags: arguments.join(" "), ..validation });
        }
        let call = scripts::Call { arguments: arguments.clone(), most_score };
        for (name, script) in scripts::NAMES.into_iter().zip(call.scripts(&main)) {
            self.package.add(format!("{VALIDATOR}/{name}"), script);
        }
        match self.package.is_partial {
            true => validation.gives_scores = true,
            false => validation.flags = format!("- {}", scripts::WHOLE),
        }
        Ok(validation)
    }

    fn statement(&mut self) -> Result<(), Failure> {
        let home = self.shipment.home;
        let section = Section::of(self.exercise, home, self.notes)?;
        if let Some(file) = &section.linked {
            return self.foreign_statement(file);
        }
        let markdown = match self.exercise.statement().wording {
            Wording::File(file) => Markdown::open(home, &file)?,
            Wording::Written(text) => Markdown::written(home, text),
            _ => Markdown::built_in(""),
        };
        if !self.package.statement(&markdown, handout::render_alone(&section))? {
            self.note("LaTeX solo muestra las imágenes png y jpg de la tarea; faltan las demás");
        }
        Ok(())
    }

    /// Adds a statement that is not Markdown.
    fn foreign_statement(&mut self, file: &Path) -> Result<(), Failure> {
        let (path, kind) =
            (self.shipment.home.join(file), kinds::extension(&file.to_string_lossy()));
        let heading = self.package.heading();
        if kind != "tex" {
            self.package.add(allowed(&format!("problem.{kind}")), path.clone());
            self.package.add(allowed(&format!("attachments/enunciado.{kind}")), path);
            self.package.put(STATEMENT, heading + "El enunciado va adjunto.\n");
            return Ok(());
        }
        let text = Markdown::open(self.shipment.home, file)?.text;
        for other in files::list(&Path::new(".").join(&path).with_file_name("")).unwrap_or_default()
        {
            let name = other.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let is_picture = ["png", "jpg", "jpeg", "pdf"].contains(&&*kinds::extension(&name));
            if is_picture && !name.starts_with("problem.") && text.contains(kinds::stem(&name)) {
                self.package.add(Path::new("problem_statement").join(name), other);
            }
        }
        let heading = if text.contains("\\problemname") { String::new() } else { heading };
        self.package.put(STATEMENT, heading + &text);
        self.note("DOMjudge no muestra un enunciado en LaTeX: agregue problem.pdf");
        Ok(())
    }

    fn cases(&mut self) {
        let (examples, groups) = (&self.exercise.examples, &self.part.groups);
        self.package.cases("data/sample", examples.clone());
        if !self.package.is_partial {
            let mut secret: Vec<NamedCase> = self.part.cases().into_iter().cloned().collect();
            let is_shown = |case: &NamedCase| examples.iter().any(|it| it.name == case.name);
            if !secret.iter().all(is_shown) {
                secret.retain(|case| !is_shown(case));
            }
            self.package.cases(SECRET, secret);
            if !matches!(&groups[..], [group] if group.by_worst) || self.is_wrapped {
                self.note(
                    "allá solo pasa quien gana todos los puntos; --parcial conserva los puntajes",
                );
            }
            return;
        }

        let is_wrapped = self.is_wrapped;
        let scoring = |grader_flags, worth: f64, only_optimal: bool| {
            let rule = if only_optimal { scripts::WHOLE } else { "" };
            let validator_flags = is_wrapped.then(|| format!("{worth} {rule}").trim_end().into());
            Scoring { grader_flags, worth, most: worth, validator_flags }
        };
        let mut total = 0.0;
        for (index, group) in groups.iter().enumerate() {
            let weight = if groups.len() == 1 { 100.0 } else { group.weight };
            let folder = format!("{SECRET}/grupo{:02}", index + 1);
            let flags = if group.by_worst { "min" } else { "avg accept_if_any_accepted" };
            self.package.scoring(&folder, scoring(flags, weight, group.only_optimal));
            self.package.cases(&folder, group.cases.clone());
            total += weight;
        }
        // The judge adds up decimals in binary too, but not to the same last digit.
        self.package.total((total * 1e6_f64).round() / 1e6, scoring("first_error", 0.0, false));
    }

    /// A wrong solution is left out, since the format asks how it fails.
    fn solutions(&mut self) -> Result<(), Failure> {
        let (name, mut count) = (self.exercise.name(), 0);
        let solutions = check::in_folder(self.shipment.home, self.exercise, RIGHT)?;
        if solutions.is_empty() {
            return Err(Failure::BadInput(format!(
                "Kattis exige una solución correcta: ponga una en {SOLUTIONS}/{name}/{RIGHT}/"
            )));
        }
        for solution in solutions {
            if self.fails_there(&solution)? {
                let path = solution.path.display();
                self.note(&format!("{path} no va en el paquete, porque allá no pasaría"));
                continue;
            }
            for code in solution.programs(self.exercise, &std::env::temp_dir())? {
                count += 1;
                for (index, source) in code.sources.iter().enumerate() {
                    let (file, text) = match (index, code.language.name) {
                        _ if !code.supplied.has_principal() => (&*source.path, source.text.clone()),
                        (0, "Python") => ("entrega.py", source.text.clone()),
                        (0, "Java") => ("Entrega.java", included::renamed(source, "Entrega.java")),
                        _ => (&*source.path, source.text.clone()),
                    };
                    let folder = format!("submissions/accepted/correcta{count}");
                    self.package.put(format!("{folder}/{}", allowed(file)), text);
                }
            }
        }
        if count == 0 {
            self.note(
                "Kattis exige una solución correcta: agregue una que escriba solo la respuesta",
            );
        }
        Ok(())
    }

    /// Whether `solution` is seen to lose a case when nothing is forgiven, as by a real judge.
    fn fails_there(&self, solution: &Solution) -> Result<bool, Failure> {
        let Shipment { assignment, home, toolchains, .. } = self.shipment;
        let settings = &self.exercise.settings;
        let is_the_same = settings.is_strict && !matches!(settings.judging, Judging::Reply(_));
        let Some(toolchains) = toolchains.filter(|_| !is_the_same) else { return Ok(false) };
        let judging = self.exercise.word_rules().map_or(settings.judging.clone(), Judging::Words);
        let strict =
            Exercise::open(Settings { judging, is_strict: true, ..settings.clone() }, home)?;
        let (codes, cases) = (solution.programs(&strict, toolchains.scratch())?, self.part.cases());
        let exam = assignment.exam(&strict, &cases);
        let results = trial::run(&strict, exam, codes, toolchains, trial::has_a_loss)?;
        Ok(trial::has_a_loss(&results))
    }
}

fn default_flags(words: Words) -> String {
    let mut flags = Vec::new();
    flags.extend(words.is_case_sensitive.then(|| "case_sensitive".to_owned()));
    flags.extend(words.is_space_sensitive.then(|| "space_change_sensitive".to_owned()));
    flags.extend(words.tolerance.absolute.map(|most| format!("float_absolute_tolerance {most}")));
    flags.extend(words.tolerance.relative.map(|most| format!("float_relative_tolerance {most}")));
    flags.join(" ")
}
