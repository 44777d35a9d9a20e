//! `tarea.toml`. A field that is added must be optional, so that format 1 keeps opening.

use std::path::Path;
use std::sync::Arc;

use board_check::text::plain_words;
use board_cli::{Failure, files, quote};
use examiners::own::Exercise;
use examiners::{Catalogue, NamedCase};
use runner::{Language, Strictness};
use toml::de::DeTable;

use super::exercises::{self, Declared};
use super::fields::{Fields, Mistake};
use super::lateness::Deadline;
use super::rubric::{
    Assignment, Criterion, Group, MEGABYTES, Measure, Part, SECONDS, limits, seconds,
};
use super::{languages, stored_cases, written};
use crate::results::Heading;

pub const FILE_NAME: &str = "tarea.toml";

const FORMAT: f64 = 1.0;
const FIELDS: [&str; 12] = [
    "formato",
    "titulo",
    "tiempo",
    "memoria",
    "penalizacion",
    "mostrar_casos",
    "entrega",
    "retraso",
    "criterios",
    "grupos",
    "problemas",
    "lenguajes",
];
const CRITERION: [&str; 7] =
    ["nombre", "puntos", "mide", "extra", "minimo", "lenguajes", "descripcion"];
const GROUP: [&str; 5] = ["problema", "nombre", "peso", "solo_optimas", "todo_o_nada"];

/// The other columns of the gradebook, which no criterion may be named as.
const RESERVED: [&str; 6] = ["id", "nombre", "nota", "pendiente", "observaciones", "comentario"];

/// An assignment that has no cases yet.
pub struct Plan {
    pub text: String,
    pub assignment: Assignment,
}

impl Plan {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let bytes = files::read(path)?;
        let plan = match bytes.len() > files::SIZE_LIMIT {
            true => Err(Failure::bad_input("pasa del límite de 1 MiB")),
            false => Self::parse(files::decode(&bytes)),
        };
        plan.map_err(|failure| Failure::BadInput(format!("«{}», {failure}", path.display())))
    }

    pub fn parse(text: String) -> Result<Self, Failure> {
        match read(&text) {
            Ok(assignment) => Ok(Self { text, assignment }),
            Err(Mistake { at, cause }) => {
                let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
                Err(Failure::BadInput(format!("línea {line}: {cause}")))
            }
        }
    }

    /// The assignment, with the cases that are stored under `folder`.
    pub fn with_cases_in(self, folder: &Path) -> Result<Assignment, Failure> {
        let assignment = self.with_unanswered_cases_in(folder)?;
        stored_cases::require_answers(&assignment)?;
        Ok(assignment)
    }

    /// [`Self::with_cases_in`], though an answer be [`examiners::Data::Missing`].
    pub fn with_unanswered_cases_in(mut self, folder: &Path) -> Result<Assignment, Failure> {
        stored_cases::load(&mut self.assignment, folder)?;
        Ok(self.assignment)
    }
}

impl Assignment {
    /// That of a built-in problem by itself: a real judge's strictness, and nothing kept secret.
    pub fn bare(name: &str, cases: Vec<NamedCase>) -> Self {
        let text = format!(
            r#"formato = 1
            titulo = ""
            mostrar_casos = true
            criterios = [{{ nombre = "{name}", puntos = 100, mide = "{name}" }}]
            grupos = [{{ problema = "{name}", nombre = "todos", peso = 1 }}]"#
        );
        let mut bare = Plan::parse(text).expect("the problem is built in").assignment;
        bare.criteria[0].heading.description.clear();
        let part = &mut bare.parts[0];
        part.groups = vec![Group::of_all(cases)];
        // With no other problem to name, each file is taken for what it is said to be.
        bare.catalogue.problems = vec![part.problem.clone()];
        let title = part.problem.title().into();
        Self { title, strictness: Strictness::Strict, most_drawn: 50, ..bare }
    }
}

fn read(text: &str) -> Result<Assignment, Mistake> {
    let table = DeTable::parse(text).map_err(|error| Mistake {
        at: error.span().map_or(0, |span| span.start),
        cause: "no se entiende; revise las comas, las llaves y las comillas rectas, que los \
                decimales lleven punto y que ningún nombre se repita"
            .into(),
    })?;
    let table = table.get_ref();
    // A later format may have other fields, and the number is the thing to complain of.
    let any: Vec<&str> = table.keys().map(|key| &**key.get_ref()).collect();
    let fields = Fields::new(table, 0, &any)?;
    if fields.number("formato", None, 1.0..=1e6)? != FORMAT {
        return Err(fields.mistake("formato", "es de un juez más nuevo; este entiende el 1"));
    }
    let fields = Fields::new(table, 0, &FIELDS)?;
    let time = seconds(fields.number("tiempo", Some(2.0), SECONDS)?).expect("it is in range");
    languages::declare(&fields)?;
    let (declared, mut catalogue) = (exercises::read(&fields)?, Catalogue::built_in());
    for Declared { settings, .. } in &declared {
        catalogue.add(Arc::new(Exercise::planned(settings.clone())));
    }
    let mut assignment = Assignment {
        title: fields.text("titulo", None)?.into(),
        folder: None,
        warnings: Vec::new(),
        catalogue,
        strictness: Strictness::Lenient,
        most_drawn: 6,
        shows_all_cases: fields.flag("mostrar_casos")?,
        limits: limits(time, fields.number("memoria", Some(512.0), MEGABYTES)? as u64),
        penalty: fields.number("penalizacion", Some(0.0), 0.0..=1.0)?,
        deadline: Deadline::read(&fields)?,
        criteria: Vec::new(),
        parts: Vec::new(),
    };
    let criteria = fields.tables("criterios", &CRITERION)?;
    for criterion in &criteria {
        add_criterion(&mut assignment, criterion)?;
    }
    for group in fields.tables("grupos", &GROUP)? {
        add_group(&mut assignment, &group)?;
    }
    for exercise in &declared {
        group_by_default(&mut assignment, exercise)?;
    }

    let has_cases = |part: &Part| part.groups.iter().any(|group| group.weight > 0.0);
    for (criterion, fields) in assignment.criteria.iter().zip(&criteria) {
        let lacks_cases = match criterion.measure {
            Measure::Cases(part) => !has_cases(&assignment.parts[part]),
            Measure::Speed => !assignment.parts.iter().any(has_cases),
            Measure::ByHand | Measure::Aspect(..) => false,
        };
        if lacks_cases {
            return Err(fields.mistake("mide", "necesita algún grupo de casos con peso"));
        }
    }
    let counts =
        |criterion: &Criterion| criterion.heading.points > 0.0 && !criterion.heading.is_bonus;
    if !assignment.criteria.iter().any(counts) {
        return Err(fields.mistake("criterios", "necesita alguno con puntos que no sea extra"));
    }
    Ok(assignment)
}

fn add_criterion(assignment: &mut Assignment, fields: &Fields) -> Result<(), Mistake> {
    let name = fields.text("nombre", None)?.trim();
    let earlier = assignment.criteria.iter().map(|criterion| &*criterion.heading.name);
    let is_taken = earlier.chain(RESERVED).any(|other| plain_words(other) == plain_words(name));
    if is_taken || plain_words(name).is_empty() {
        return Err(fields.mistake("nombre", "está vacío, o ya es el de otra columna"));
    }
    let measure = measure(&assignment.catalogue, &mut assignment.parts, fields)?;
    let mut languages = Vec::new();
    for wanted in fields.texts("lenguajes")? {
        let Some(language) = Language::named(wanted) else {
            let known = Vec::from_iter(Language::all().iter().map(|it| it.name)).join(", ");
            return Err(
                fields.mistake("lenguajes", &format!("admite {known}, y no {}", quote(wanted)))
            );
        };
        if !languages.contains(&language.family) {
            languages.push(language.family);
        }
    }
    let points = fields.number("puntos", None, 0.0..=10_000.0)?;
    let heading = Heading {
        name: name.into(),
        description: match fields.text("descripcion", Some(""))? {
            "" => description(&measure, &assignment.parts),
            given => given.into(),
        },
        points,
        minimum: fields.number("minimo", Some(0.0), 0.0..=points)?,
        is_bonus: fields.flag("extra")?,
        is_manual: matches!(measure, Measure::ByHand),
    };
    assignment.criteria.push(Criterion { heading, measure, languages });
    Ok(())
}

fn description(measure: &Measure, parts: &[Part]) -> String {
    match measure {
        Measure::Cases(part) => {
            // The examples of a teacher's exercise may count too.
            let problem = &parts[*part].problem;
            let which = if problem.exercise().is_some() { "de prueba" } else { "secretos" };
            format!("{}, en los casos {which}", problem.title())
        }
        Measure::Speed => "La rapidez de las respuestas óptimas".into(),
        Measure::ByHand | Measure::Aspect(..) => String::new(),
    }
}

/// What the criterion with these `fields` measures. A problem that is new gets its part.
fn measure(
    catalogue: &Catalogue,
    parts: &mut Vec<Part>,
    fields: &Fields,
) -> Result<Measure, Mistake> {
    let wanted = fields.text("mide", None)?;
    let mut known = vec!["a mano".to_owned(), "tiempo".to_owned()];
    match wanted {
        "a mano" => return Ok(Measure::ByHand),
        "tiempo" => return Ok(Measure::Speed),
        _ => {}
    }
    for problem in &catalogue.problems {
        let cases = problem.has_cases().then_some(None);
        for aspect in cases.into_iter().chain(problem.aspects().iter().copied().map(Some)) {
            let name = problem.name();
            let spelling = aspect.map_or(name.into(), |aspect| format!("{name}.{aspect}"));
            if spelling != wanted {
                known.push(spelling);
                continue;
            }
            let part = parts.iter().position(|part| part.problem.name() == name);
            let part = part.unwrap_or_else(|| {
                parts.push(Part::new(problem.clone(), Vec::new()));
                parts.len() - 1
            });
            return Ok(aspect.map_or(Measure::Cases(part), |aspect| Measure::Aspect(part, aspect)));
        }
    }
    Err(fields.mistake("mide", &format!("debe ser uno de: {}", known.join(", "))))
}

fn add_group(assignment: &mut Assignment, fields: &Fields) -> Result<(), Mistake> {
    let (problem, name) = (fields.text("problema", None)?, fields.text("nombre", None)?);
    let weight = fields.number("peso", None, 0.0..=10_000.0)?;
    let (only_optimal, by_worst) = (fields.flag("solo_optimas")?, fields.flag("todo_o_nada")?);
    if !assignment.catalogue.named(problem).is_some_and(|problem| problem.has_cases()) {
        return Err(fields.mistake("problema", "no es un problema con casos"));
    }
    if !written::is_plain_path(name) {
        return Err(fields.mistake("nombre", "es el de una carpeta: use letras, dígitos y guiones"));
    }
    // The groups of a problem that the rubric does not measure are harmless.
    let Some(part) = assignment.parts.iter_mut().find(|part| part.problem.name() == problem) else {
        return Ok(());
    };
    if part.groups.iter().any(|group| group.name == name) {
        return Err(fields.mistake("nombre", "ya es el de otro grupo de este problema"));
    }
    if weight > 0.0 {
        let (name, cases) = (name.into(), Vec::new());
        part.groups.push(Group { name, weight, only_optimal, by_worst, cases });
    } else {
        part.left_out.push(name.into());
    }
    Ok(())
}

/// Gives one group, of all its cases, to an `exercise` that no group with a weight names.
fn group_by_default(assignment: &mut Assignment, exercise: &Declared) -> Result<(), Mistake> {
    let (name, by_worst) = (&exercise.settings.name, exercise.fields.flag("todo_o_nada")?);
    match assignment.parts.iter_mut().find(|part| part.problem.name() == name) {
        None => assignment.warnings.push(format!("ningún criterio mide el ejercicio {name}")),
        Some(part) if part.groups.is_empty() => {
            part.groups.push(Group { by_worst, ..Group::of_all(Vec::new()) });
        }
        Some(_) if by_worst => {
            return Err(exercise.fields.mistake("todo_o_nada", "va en cada grupo, si hay grupos"));
        }
        Some(_) => {}
    }
    Ok(())
}
