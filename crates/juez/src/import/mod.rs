//! A Kattis or DOMjudge package, as an assignment of one exercise.
//!
//! Nothing of the package is run here. What would make us grade it otherwise than its own judge is
//! refused, unless the difference is plain enough to be named in a note. Every error inside
//! this module is the cause of a refusal.

mod data;
mod draft;
mod groups;
mod included;
mod judging;
mod limits;
mod package;
mod statement;
mod yaml;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use board_check::text::plain_words;
use board_cli::Failure;
use examiners::Catalogue;
use runner::kinds;

use crate::assignment::FILE_NAME;
use crate::assignment::SOLUTIONS;
use crate::check::{RIGHT, WRONG};
use crate::replace::Planned;
use data::{SAMPLE, TestData};
use draft::{Draft, string};
use groups::Group;
pub use limits::Timing;
use package::{Package, join};
use yaml::Settings;

const VERSIONS: [&str; 4] = ["2023-07-draft", "2023-07", "2025-09-draft", "2025-09"];
const KNOWN_KEYS: &str = "problem_format_version type name uuid version author credits source \
    source_url license rights_owner embargo_until limits validation validator_flags grading \
    scoring keywords languages allow_file_writing constants";
const CREDITS: [&str; 6] = ["author", "credits", "source", "source_url", "rights_owner", "license"];
const REJECTED: [&str; 6] = [
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
    "partially_accepted",
    "rejected",
    "brute_force",
];

pub struct Imported {
    /// With their paths from the assignment's folder.
    pub files: Vec<Planned>,
    /// Where the assignment differs from the package.
    pub notes: Vec<String>,
    /// If it states no time, how to find one once its solutions can be run.
    pub timing: Option<Timing>,
}

pub fn read(path: &Path) -> Result<Imported, Failure> {
    let imported = Package::open(path).and_then(|package| convert(&package));
    imported
        .map_err(|cause| Failure::BadInput(format!("no se importó «{}»: {cause}", path.display())))
}

fn convert(package: &Package) -> Result<Imported, String> {
    let settings = &Settings::open(package, "problem.yaml")?;
    let is_legacy = match settings.text("problem_format_version").as_deref() {
        None | Some("legacy" | "legacy-icpc") => true,
        Some(version) if VERSIONS.contains(&version) => false,
        _ => return Err(settings.mistake("problem_format_version", "debe ser legacy o 2025-09")),
    };
    let mut draft = Draft {
        package,
        settings,
        is_legacy,
        name: exercise_name(&package.name),
        keys: Vec::new(),
        files: Vec::new(),
        bytes: 0,
        most_scores: BTreeMap::new(),
        notes: Vec::from_iter(settings.unknown(KNOWN_KEYS)),
    };
    let is_scoring = draft.check_kind()?;
    let validator = draft.validator()?;
    let is_wrapped = validator.as_ref().is_some_and(|it| it.call.is_some());
    let data = data::read(&mut draft, is_scoring, is_wrapped)?;
    let title = draft.statement()?;
    draft.judging(validator.as_ref(), &data.flags)?;
    let groups = match (is_scoring, is_wrapped) {
        (true, _) => {
            let validator_scores = validator.as_ref().is_some_and(|it| it.may_score);
            groups::flatten(&data, validator_scores, &mut draft)?
        }
        (false, true) => vec![Group::of_all(&data)],
        (false, false) => Vec::new(),
    };
    draft.copy_samples(&data)?;
    let (groups, most_scores) = match groups.is_empty() {
        true => (draft.plain_cases(&data)?, BTreeMap::new()),
        false => draft.grouped_cases(&groups)?,
    };
    draft.keys.extend(validator.map(|validator| validator.most_score_key(&most_scores)));
    let (limits, timing) = draft.limits()?;
    draft.included()?;
    draft.submissions()?;

    let mut text = String::from("# Importada de un paquete de Kattis o DOMjudge.\n");
    for key in CREDITS {
        let credit = settings.all_texts(key).join(", ").replace(char::is_control, " ");
        text += &if credit.is_empty() { credit } else { format!("# {key}: {credit}\n") };
    }
    let Draft { name, keys, mut files, mut notes, .. } = draft;
    let (title, keys) = (string(&title), keys.join("\n"));
    text += &format!(
        "formato = 1\ntitulo = {title}\n\n\
         # Límites de cada caso: segundos de procesador y MB de memoria.{limits}\n\
         criterios = [{{ nombre = \"casos\", puntos = 100, mide = \"{name}\" }}]\n{groups}\n\
         [problemas.{name}]\ntitulo = {title}\nestricto = true\n{keys}\n"
    );
    files.push((FILE_NAME.into(), Box::new(text.into_bytes())));
    let mut seen = HashSet::new();
    notes.retain(|note| seen.insert(note.clone()));
    Ok(Imported { files, notes, timing })
}

/// `name` in letters, digits and hyphens.
fn plain(name: &str) -> String {
    let mut words = plain_words(name).join("-");
    words.retain(|c| c.is_ascii_alphanumeric() || c == '-');
    words.trim_matches('-').into()
}

fn exercise_name(package: &str) -> String {
    let name = plain(package);
    let is_taken = name == "tiempo" || Catalogue::built_in().named(&name).is_some();
    match name.is_empty() {
        true => "ejercicio".into(),
        false if is_taken => name + "-2",
        false => name,
    }
}

/// The name of `case` in the exercise's `folder`. One under `base` keeps its path from there.
fn case_name(case: &str, base: &str, folder: &str) -> String {
    join(folder, case.strip_prefix(&join(base, "")).unwrap_or(case))
}

impl Draft<'_> {
    /// Refuses a kind of problem that we cannot grade, and says whether this one has scores.
    fn check_kind(&mut self) -> Result<bool, String> {
        let (package, settings) = (self.package, self.settings);
        let mut kinds = settings.words("type")?.unwrap_or_default();
        kinds.extend(settings.words("validation")?.unwrap_or_default());
        kinds.extend(self.domjudge("special_run")?.map(|_| "interactive".into()));
        for kind in &kinds {
            let cause = match &**kind {
                "pass-fail" | "scoring" | "default" | "custom" | "score" => continue,
                "interactive" => "es un problema interactivo",
                "multi-pass" => "es un problema de varias pasadas",
                "submit-answer" => "es un problema de entregar respuestas",
                other => &format!("es de un tipo desconocido, {other}"),
            };
            return Err(format!("{cause}, y juez no califica esos"));
        }
        for key in ["grading.objective", "scoring.objective"] {
            if settings.text(key).is_some_and(|objective| objective != "max") {
                return Err(settings.mistake(key, "premia el menor puntaje, y una nota no"));
            }
        }
        if !settings.keys(Some("constants")).is_empty() {
            return Err(
                settings.mistake("constants", "no se admite: ponga los valores en su lugar")
            );
        }
        if package.has("static_validator") {
            let cause = "«static_validator» juzga el código de cada entrega, y juez no lo hace";
            return Err(cause.into());
        }
        if settings.words("languages")?.is_some_and(|languages| languages != ["all"]) {
            self.notes.push("el paquete limita los lenguajes; aquí valen todos los de juez".into());
        }
        Ok(kinds.iter().any(|kind| kind == "scoring"))
    }

    /// Copies `cases` to the exercise's `folder`.
    fn copy_cases(&mut self, cases: &[String], base: &str, folder: &str) -> Result<(), String> {
        for case in cases {
            let name = case_name(case, base, folder);
            for extension in ["in", "ans"] {
                let to = format!("casos/{}/{name}.{extension}", self.name);
                self.copy(&format!("{case}.{extension}"), &to)?;
            }
        }
        Ok(())
    }

    fn copy_samples(&mut self, data: &TestData) -> Result<(), String> {
        for end in ["out", "in.statement", "ans.statement"] {
            if data.samples.iter().any(|case| self.package.has(&format!("{case}.{end}"))) {
                let note =
                    format!("los ejemplos se muestran con su .in y su .ans, no con su .{end}");
                self.notes.push(note);
            }
        }
        self.copy_cases(&data.samples, SAMPLE, "ejemplos")
    }

    /// The cases of a problem that is passed or failed. It needs no `grupos`.
    fn plain_cases(&mut self, data: &TestData) -> Result<String, String> {
        let mut secret = data.root.all_cases();
        secret.retain(|case| !data.samples.contains(case));
        self.copy_cases(&secret, "data/secret", "secretos")?;
        self.keys.push("# Como en el concurso. Sin esta línea, cada caso da su parte.".into());
        self.keys.push("todo_o_nada = true".into());
        Ok(String::new())
    }

    /// Copies the cases of `groups`, and gives the `grupos` that weigh them, and the validator's
    /// score for a perfect answer in each folder.
    fn grouped_cases(
        &mut self,
        groups: &[Group],
    ) -> Result<(String, BTreeMap<String, f64>), String> {
        let mut by_folder = BTreeMap::new();
        // Weights are only relative, and ours have a ceiling.
        let heaviest = groups.iter().map(|group| group.weight).fold(0.0, f64::max);
        let scale = if heaviest > 10_000.0 { 100.0 / heaviest } else { 1.0 };
        let (mut text, mut taken) = ("\ngrupos = [\n".to_owned(), vec!["ejemplos".to_owned()]);
        for group in groups {
            let mut name = match &*group.path {
                "data" => "todos".into(),
                "data/secret" => "secretos".into(),
                path => plain(path.strip_prefix("data/secret/").unwrap_or(kinds::name(path))),
            };
            while name.is_empty() || taken.contains(&name) {
                name += &taken.len().to_string();
            }
            self.copy_cases(&group.cases, &group.path, &name)?;
            for case in &group.cases {
                let case_name = case_name(case, &group.path, &name);
                let folder = case_name.rsplit_once('/').map_or("", |(folder, _)| folder);
                by_folder.insert(folder.into(), self.most_scores.get(case).copied().unwrap_or(0.0));
            }
            let weight = (group.weight * scale * 1e9).round() / 1e9;
            let mut rule = String::from(if group.by_worst { ", todo_o_nada = true" } else { "" });
            rule += if group.only_optimal { ", solo_optimas = true" } else { "" };
            let problem = &self.name;
            text += &format!(
                "  {{ problema = \"{problem}\", nombre = \"{name}\", peso = {weight}{rule} }},\n"
            );
            taken.push(name);
        }
        Ok((text + "]\n", by_folder))
    }

    fn submissions(&mut self) -> Result<(), String> {
        let (package, mut foreign) = (self.package, Vec::new());
        for verdict in package.list("submissions") {
            let folder = join("submissions", &verdict);
            // A wrong one keeps in its name the verdict that it is meant to get.
            let beginning = match &*verdict {
                "accepted" => format!("{RIGHT}/"),
                _ if REJECTED.contains(&&*verdict) => format!("{WRONG}/{verdict}-"),
                _ => {
                    self.notes.push(format!("no se usa {folder}"));
                    continue;
                }
            };
            for name in package.list(&folder) {
                let path = join(&folder, &name);
                match self.is_in_our_languages(&path) {
                    Ok(true) => self
                        .copy_all(&path, &format!("{SOLUTIONS}/{}/{beginning}{name}", self.name))?,
                    Ok(false) => foreign.push(join(&verdict, &name)),
                    Err(cause) => self.notes.push(format!("no se copió una solución: {cause}")),
                }
            }
        }
        if !foreign.is_empty() {
            let names = foreign.join(", ");
            self.notes.push(format!("no se copiaron las soluciones en otros lenguajes: {names}"));
        }
        Ok(())
    }
}
