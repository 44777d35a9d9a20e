//! A Kattis or DOMjudge package, as an assignment of one exercise.
//!
//! Nothing of the package is run here. What would make us grade it otherwise than its own judge is
//! refused, unless the difference is plain enough to be named in a note.

mod data;
mod groups;
mod judging;
mod package;
mod statement;
mod yaml;

use std::collections::HashSet;
use std::path::Path;

use board_check::text::plain_words;
use board_cli::Failure;
use examiners::Catalogue;
use runner::{Language, kinds};

use crate::assignment::FILE_NAME;
use crate::check::{RIGHT, SOLUTIONS, WRONG};
use crate::replace::Planned;
use data::{SAMPLE, TestData};
use package::{Package, join};
use yaml::{Settings, amount};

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

const USUAL_SECONDS: f64 = 2.0;
const USUAL_MEGABYTES: f64 = 2048.0;

/// Far more than any contest's problem has, and less than would fill a disk.
const MOST_BYTES: u64 = 8 << 30;

pub struct Imported {
    /// With their paths from the assignment's folder.
    pub files: Vec<Planned>,
    /// Where the assignment differs from the package.
    pub notes: Vec<String>,
}

/// The assignment, as it is put together.
struct Import<'a> {
    package: &'a Package,
    settings: &'a Settings,
    is_legacy: bool,
    name: String,
    /// The lines of the exercise's table in `tarea.toml`.
    keys: Vec<String>,
    files: Vec<Planned>,
    bytes: u64,
    notes: Vec<String>,
}

pub fn read(path: &Path) -> Result<Imported, Failure> {
    let imported = Package::open(path).and_then(|package| convert(&package));
    imported
        .map_err(|cause| Failure::BadInput(format!("no se importó «{}»: {cause}", path.display())))
}

fn convert(package: &Package) -> Result<Imported, Failure> {
    let settings = &Settings::open(package, "problem.yaml")?;
    let is_legacy = match settings.text("problem_format_version").as_deref() {
        None | Some("legacy" | "legacy-icpc") => true,
        Some(version) if VERSIONS.contains(&version) => false,
        _ => return Err(settings.mistake("problem_format_version", "debe ser legacy o 2025-09")),
    };
    let mut import = Import {
        package,
        settings,
        is_legacy,
        name: exercise_name(&package.name),
        keys: Vec::new(),
        files: Vec::new(),
        bytes: 0,
        notes: Vec::from_iter(settings.unknown(KNOWN_KEYS)),
    };
    let is_scoring = import.check_kind()?;
    let data = data::read(package, is_legacy, is_scoring, &mut import.notes)?;
    let title = import.statement()?;
    let validator_scores = import.judging(&data.flags)? && is_scoring;
    let groups = match is_scoring {
        true => import.grouped_cases(&data, validator_scores)?,
        false => import.plain_cases(&data)?,
    };
    let limits = import.limits()?;
    import.submissions()?;

    let mut text = String::from("# Importada de un paquete de Kattis o DOMjudge.\n");
    for key in CREDITS {
        let credit = settings.all_texts(key).join(", ").replace(char::is_control, " ");
        text += &if credit.is_empty() { credit } else { format!("# {key}: {credit}\n") };
    }
    let Import { name, keys, mut files, mut notes, .. } = import;
    let (title, keys) = (string(&title), keys.join("\n"));
    text += &format!(
        "formato = 1\ntitulo = {title}\n\n\
         # Límites de cada caso: segundos de procesador y MB de memoria.\n{limits}\n\
         criterios = [{{ nombre = \"casos\", puntos = 100, mide = \"{name}\" }}]\n{groups}\n\
         [problemas.{name}]\ntitulo = {title}\nestricto = true\n{keys}\n"
    );
    files.push((FILE_NAME.into(), Box::new(text.into_bytes())));
    let mut seen = HashSet::new();
    notes.retain(|note| seen.insert(note.clone()));
    Ok(Imported { files, notes })
}

/// `text` as a string of TOML, whose escapes are those of JSON.
fn string(text: &str) -> String {
    serde_json::Value::from(text.replace(char::is_control, " ")).to_string()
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

impl Import<'_> {
    /// Refuses a kind of problem that we cannot grade, and says whether this one has scores.
    fn check_kind(&mut self) -> Result<bool, Failure> {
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
            return Err(Failure::BadInput(format!("{cause}, y juez no califica esos")));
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
        for (folder, cause) in [
            ("include", "agrega código a cada entrega"),
            ("static_validator", "juzga el código de cada entrega"),
        ] {
            if package.has(folder) {
                return Err(Failure::BadInput(format!("«{folder}» {cause}, y juez no lo hace")));
            }
        }
        if settings.words("languages")?.is_some_and(|languages| languages != ["all"]) {
            self.notes.push("el paquete limita los lenguajes; aquí valen todos los de juez".into());
        }
        Ok(kinds.iter().any(|kind| kind == "scoring"))
    }

    /// The value of `key` in DOMjudge's own settings.
    fn domjudge(&self, key: &str) -> Result<Option<String>, Failure> {
        let [_, path] = package::SETTINGS;
        let text = if self.package.has(path) { self.package.text(path)? } else { String::new() };
        let mut pairs = text.lines().filter_map(|line| line.split_once('='));
        let value = pairs.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim());
        Ok(value
            .map(|value| value.trim_matches(['"', '\'']).to_owned())
            .filter(|it| !it.is_empty()))
    }

    fn copy(&mut self, from: &str, to: &str) -> Result<(), Failure> {
        let entry = self.package.file(from)?;
        self.bytes = self.bytes.saturating_add(entry.size);
        if self.bytes > MOST_BYTES {
            return Err(Failure::BadInput(format!("pasa del límite de {} GiB", MOST_BYTES >> 30)));
        }
        self.files.push((to.into(), Box::new(entry.clone())));
        Ok(())
    }

    /// Copies the file or the folder `from` as `to`.
    fn copy_all(&mut self, from: &str, to: &str) -> Result<(), Failure> {
        for path in self.package.files_under(from)? {
            self.copy(&path, &format!("{to}{}", &path[from.len()..]))?;
        }
        Ok(())
    }

    /// Copies `cases` to the exercise's `folder`. Those under `base` keep their path from there.
    fn copy_cases(&mut self, cases: &[String], base: &str, folder: &str) -> Result<(), Failure> {
        for case in cases {
            let name = case.strip_prefix(&join(base, "")).unwrap_or(case);
            for extension in ["in", "ans"] {
                let to = format!("casos/{}/{folder}/{name}.{extension}", self.name);
                self.copy(&format!("{case}.{extension}"), &to)?;
            }
        }
        Ok(())
    }

    fn copy_samples(&mut self, data: &TestData) -> Result<(), Failure> {
        for (case, end) in data
            .samples
            .iter()
            .flat_map(|case| ["out", "in.statement", "ans.statement"].map(|end| (case, end)))
        {
            if self.package.has(&format!("{case}.{end}")) {
                self.notes.push(format!(
                    "los ejemplos se muestran con su .in y su .ans, no con su .{end}"
                ));
            }
        }
        self.copy_cases(&data.samples, SAMPLE, "ejemplos")
    }

    /// The cases of a problem that is passed or failed. It needs no `grupos`.
    fn plain_cases(&mut self, data: &TestData) -> Result<String, Failure> {
        let mut secret = data.root.all_cases();
        secret.retain(|case| !data.samples.contains(case));
        self.copy_samples(data)?;
        self.copy_cases(&secret, "data/secret", "secretos")?;
        self.keys.push("# Como en el concurso. Sin esta línea, cada caso da su parte.".into());
        self.keys.push("todo_o_nada = true".into());
        Ok(String::new())
    }

    /// The cases of a problem with scores, and the `grupos` that weigh them.
    fn grouped_cases(
        &mut self,
        data: &TestData,
        validator_scores: bool,
    ) -> Result<String, Failure> {
        let scoring = groups::flatten(data, validator_scores, &mut self.notes)?;
        self.keys.extend(scoring.most_score.map(|most| format!("puntaje_maximo = {most}")));
        self.copy_samples(data)?;
        // Weights are only relative, and ours have a ceiling.
        let heaviest = scoring.groups.iter().map(|group| group.weight).fold(0.0, f64::max);
        let scale = if heaviest > 10_000.0 { 100.0 / heaviest } else { 1.0 };
        let (mut text, mut taken) = ("\ngrupos = [\n".to_owned(), vec!["ejemplos".to_owned()]);
        for group in &scoring.groups {
            let mut name = match &*group.path {
                "data" => "todos".into(),
                "data/secret" => "secretos".into(),
                path => plain(path.strip_prefix("data/secret/").unwrap_or(kinds::name(path))),
            };
            while name.is_empty() || taken.contains(&name) {
                name += &taken.len().to_string();
            }
            self.copy_cases(&group.cases, &group.path, &name)?;
            let weight = (group.weight * scale * 1e9).round() / 1e9;
            let rule = if group.by_worst { ", todo_o_nada = true" } else { "" };
            let problem = &self.name;
            text += &format!(
                "  {{ problema = \"{problem}\", nombre = \"{name}\", peso = {weight}{rule} }},\n"
            );
            taken.push(name);
        }
        Ok(text + "]\n")
    }

    /// The lines of `tarea.toml` with the time and the memory.
    fn limits(&mut self) -> Result<String, Failure> {
        let (package, settings) = (self.package, self.settings);
        let mut typed = self.domjudge("timelimit")?;
        if typed.is_none() && package.has(".timelimit") {
            typed = Some(package.text(".timelimit")?);
        }
        let illegible = || Failure::bad_input("su límite de tiempo no es un número");
        let typed = typed.map(|text| amount(&text).ok_or_else(illegible)).transpose()?;
        let stated = settings.number("limits.time_limit")?.or(typed);
        if stated.is_none() {
            let (key, usual) = match self.is_legacy {
                true => ("limits.time_multiplier", 5.0),
                false => ("limits.time_multipliers.ac_to_time_limit", 2.0),
            };
            let times = settings.number(key)?.unwrap_or(usual);
            self.notes.push(format!(
                "el paquete no fija el tiempo (su juez da {times} veces el de la solución correcta \
                 más lenta); se puso tiempo = {USUAL_SECONDS}, y juez comprobar dirá si es poco"
            ));
        }
        if settings.has("limits.code") {
            self.notes.push("el paquete limita el tamaño del código; aquí no se mira".into());
        }
        self.keys.extend(
            settings.number("limits.output")?.map(|most| format!("salida = {}", most.ceil())),
        );
        let memory = settings.number("limits.memory")?.unwrap_or(USUAL_MEGABYTES);
        Ok(format!("tiempo = {}\nmemoria = {}\n", stated.unwrap_or(USUAL_SECONDS), memory.ceil()))
    }

    fn submissions(&mut self) -> Result<(), Failure> {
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

    /// Whether the file or the folder at `path` is a program that we can build.
    fn is_in_our_languages(&self, path: &str) -> Result<bool, Failure> {
        let mut has_source = false;
        for file in self.package.files_under(path)? {
            self.package.file(&file)?;
            if Language::of(&kinds::extension(&file)).is_some() {
                let text = self.package.text(&file)?;
                if text.starts_with("#!")
                    && text.lines().next().is_some_and(|it| it.contains("python2"))
                {
                    return Ok(false);
                }
                has_source = true;
            }
        }
        Ok(has_source)
    }
}
