//! What the Kattis package of a teacher's own exercise holds.
//!
//! What the other judge will do otherwise is said in notes.

use std::path::Path;

use board_check::text::plain_words;
use board_cli::{Failure, files};
use examiners::folders::name_of;
use examiners::own::{Checking, Exercise, Judging, Settings, Words};
use examiners::{NamedCase, Problem};
use runner::{Toolchains, kinds};

use super::kattis::{Package, SAMPLE, SECRET, STATEMENT, VALIDATOR, Validation, allowed};
use super::{Export, included, scripts};
use crate::assignment::{Assignment, Measure, Part, SOLUTIONS};
use crate::check::{self, RIGHT, Solution, trial};
use crate::report::handout::Section;
use crate::report::handout::markdown::Markdown;

struct Packer<'a> {
    assignment: &'a Assignment,
    home: &'a Path,
    toolchains: Option<&'a Toolchains>,
    part: &'a Part,
    exercise: &'a Exercise,
    package: Package<'a>,
    /// The checker runs inside our scripts, which are told what each case is worth.
    is_wrapped: bool,
}

/// A package under `target` for each exercise of the `assignment` in `home`. Without `toolchains`,
/// as on a system that cannot confine a program, no solution is tried.
pub fn for_kattis(
    assignment: &Assignment,
    home: &Path,
    toolchains: Option<&Toolchains>,
    target: &Path,
    is_partial: bool,
) -> Result<Export, Failure> {
    let mut export = Export { notes: assignment.warnings.clone(), ..Export::default() };
    for part in &assignment.parts {
        let name = part.problem.name();
        let Some(exercise) = part.problem.exercise() else {
            export.notes.push(format!("{name} no es un ejercicio propio, y no se exportó"));
            continue;
        };
        let mut plain = plain_words(name).concat();
        plain.retain(|c| c.is_ascii_alphanumeric());
        let folder = target.join(&plain);
        if plain.is_empty() || export.places.contains(&folder) {
            return Err(Failure::BadInput(format!(
                "Kattis solo admite letras sin acento y dígitos, y así «{name}» no tiene un nombre propio"
            )));
        }
        let package = Package::new(&mut export, &folder, exercise.title(), is_partial)?;
        Packer { assignment, home, toolchains, part, exercise, package, is_wrapped: false }
            .fill()?;
    }
    if export.places.is_empty() {
        return Err(Failure::bad_input("la tarea no tiene ejercicios propios"));
    }
    let is_left_out = |measure: &Measure| matches!(measure, Measure::Speed | Measure::ByHand);
    for criterion in assignment.criteria.iter().filter(|it| is_left_out(&it.measure)) {
        export
            .notes
            .push(format!("el criterio {} no va en ningún paquete", criterion.heading.name));
    }
    export.notes.push(
        "Kattis no lee «tiempo»: da cinco veces el de la solución más lenta. DOMjudge sí lo lee"
            .into(),
    );
    Ok(export)
}

impl Packer<'_> {
    fn fill(mut self) -> Result<(), Failure> {
        let limits = self.assignment.exam(self.exercise, &[]).limits;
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
        self.package.finish();
        Ok(())
    }

    fn note(&mut self, text: &str) {
        self.package.export.notes.push(format!("{}: {text}", self.exercise.name()));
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
        let section = Section::of(self.exercise, self.home, &mut self.package.export.notes)?;
        if let Some(file) = &section.linked {
            return self.foreign_statement(file);
        }
        if !self.package.statement(&section)? {
            self.note("LaTeX solo muestra las imágenes png y jpg de la tarea; faltan las demás");
        }
        Ok(())
    }

    /// Adds a statement that is not Markdown.
    fn foreign_statement(&mut self, file: &Path) -> Result<(), Failure> {
        let (path, kind) = (self.home.join(file), kinds::extension(&file.to_string_lossy()));
        let heading = self.package.heading();
        if kind != "tex" {
            self.package.add(allowed(&format!("problem.{kind}")), path.clone());
            self.package.add(allowed(&format!("attachments/enunciado.{kind}")), path);
            self.package.put(STATEMENT, heading + "El enunciado va adjunto.\n");
            return Ok(());
        }
        let text = Markdown::open(self.home, file)?.text;
        for other in files::list(&Path::new(".").join(&path).with_file_name("")).unwrap_or_default()
        {
            let name = name_of(&other);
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
        self.package.cases(SAMPLE, examples.clone());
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
        let validator_flags = |worth: f64, only_optimal: bool| {
            let rule = if only_optimal { scripts::WHOLE } else { "" };
            is_wrapped.then(|| format!("{worth} {rule}").trim_end().into())
        };
        let mut total = 0.0;
        for (index, group) in groups.iter().enumerate() {
            let weight = if groups.len() == 1 { 100.0 } else { group.weight };
            let folder = format!("{SECRET}/grupo{:02}", index + 1);
            let flags = if group.by_worst { "min" } else { "avg accept_if_any_accepted" };
            let own_flags = validator_flags(weight, group.only_optimal);
            self.package.scoring(&folder, flags, weight, weight, own_flags);
            self.package.cases(&folder, group.cases.clone());
            total += weight;
        }
        // The judge adds up decimals in binary too, but not to the same last digit.
        self.package.total((total * 1e6_f64).round() / 1e6);
        self.package.scoring(SAMPLE, "first_error", 0.0, 0.0, validator_flags(0.0, false));
    }

    /// A wrong solution is left out, since the format asks how it fails.
    fn solutions(&mut self) -> Result<(), Failure> {
        let (name, mut count) = (self.exercise.name(), 0);
        let solutions = check::in_folder(self.home, self.exercise, RIGHT)?;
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
        let Self { assignment, home, toolchains, .. } = *self;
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
