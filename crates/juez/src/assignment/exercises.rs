//! The tables `[problemas.NAME]` of `tarea.toml`: a teacher's own exercises.

use board_check::text::plain_words;
use examiners::own::{Checking, Form, Judging, Reply, Settings, Tolerance, Words};

use super::fields::{Fields, Mistake};
use super::rubric::{MEGABYTES, SECONDS, seconds};
use super::written;

const KEYS: [&str; 20] = [
    "titulo",
    "enunciado",
    "casos",
    "incluir",
    "soluciones",
    "comparar",
    "sinonimos",
    "tolerancia",
    "tolerancia_relativa",
    "distingue_mayusculas",
    "distingue_espacios",
    "verificador",
    "argumentos",
    "puntaje_maximo",
    "tiempo_verificador",
    "tiempo",
    "memoria",
    "salida",
    "estricto",
    "todo_o_nada",
];

/// The keys that only some ways of judging take.
const TOLERANCES: [&str; 2] = ["tolerancia", "tolerancia_relativa"];
const FOR_WORDS: [&str; 2] = ["distingue_mayusculas", "distingue_espacios"];
const FOR_A_CHECKER: [&str; 3] = ["argumentos", "puntaje_maximo", "tiempo_verificador"];

/// An exercise, and the table that declares it.
pub struct Declared<'a> {
    pub settings: Settings,
    pub fields: Fields<'a>,
}

/// The exercises among the top-level `fields`.
pub fn read<'a>(fields: &Fields<'a>) -> Result<Vec<Declared<'a>>, Mistake> {
    let mut declared: Vec<Declared> = Vec::new();
    for (name, fields) in fields.named_tables("problemas", &KEYS)? {
        let is_legal = |c: char| c.is_alphanumeric() || "-_".contains(c);
        let plain = plain_words(name).concat();
        if plain.is_empty() || name == "tiempo" || !name.chars().all(is_legal) {
            let cause = "no sirve de nombre: use letras, dígitos y guiones, y no «tiempo»";
            return Err(fields.mistake_in_name(name, cause));
        }
        if declared.iter().any(|other| plain_words(&other.settings.name).concat() == plain) {
            return Err(fields.mistake_in_name(name, "casi no se distingue de otro ejercicio"));
        }
        declared.push(Declared { settings: settings(name, &fields)?, fields });
    }
    Ok(declared)
}

fn settings(name: &str, fields: &Fields) -> Result<Settings, Mistake> {
    let statement = fields.text("enunciado", Some(""))?;
    let written = written::read(fields)?;
    let is_in_a_file = !statement.is_empty() && written.statement.is_none();
    Ok(Settings {
        name: name.into(),
        title: fields.text("titulo", Some(name))?.into(),
        statement: is_in_a_file.then(|| statement.into()),
        written,
        judging: judging(fields)?,
        time: fields.optional_number("tiempo", SECONDS)?.and_then(seconds),
        memory: fields.optional_number("memoria", MEGABYTES)?.map(|value| value as u64),
        output: fields.optional_number("salida", 1.0..=4_096.0)?.map(|value| value as u64),
        is_strict: fields.flag("estricto")?,
    })
}

fn judging(fields: &Fields) -> Result<Judging, Mistake> {
    let refuse = |keys: &[&str], with: &str| match keys.iter().find(|key| fields.has(key)) {
        Some(key) => Err(fields.mistake(key, &format!("no va {with}"))),
        None => Ok(()),
    };
    if fields.has("verificador") {
        refuse(
            &[&["comparar", "sinonimos"][..], &TOLERANCES, &FOR_WORDS].concat(),
            "con un verificador",
        )?;
        let path = fields.text("verificador", None)?;
        if path.is_empty() {
            return Err(fields.mistake("verificador", "debe nombrar un archivo o una carpeta"));
        }
        return Ok(Judging::Checker(Checking {
            path: path.into(),
            arguments: fields.texts("argumentos")?.into_iter().map(String::from).collect(),
            most_scores: most_scores(fields)?,
            time: fields.optional_number("tiempo_verificador", 0.05..=3_600.0)?.and_then(seconds),
        }));
    }
    refuse(&FOR_A_CHECKER, "sin un verificador")?;
    let tolerance = Tolerance {
        absolute: fields.optional_number("tolerancia", 0.0..=1e9)?,
        relative: fields.optional_number("tolerancia_relativa", 0.0..=1e9)?,
    };
    // These keys are for `palabras`, and a contest's judge compares by it.
    let is_for_words = fields.flag("estricto")? || FOR_WORDS.iter().any(|key| fields.has(key));
    let named = fields.text("comparar", Some(if is_for_words { "palabras" } else { "" }))?;
    let with = &format!("con \"{named}\"");
    let form = match &*plain_words(named).concat() {
        "palabras" => {
            refuse(&["sinonimos"], with)?;
            return Ok(Judging::Words(Words {
                is_case_sensitive: fields.flag("distingue_mayusculas")?,
                is_space_sensitive: fields.flag("distingue_espacios")?,
                tolerance,
            }));
        }
        "exacto" => {
            refuse(&[&["sinonimos"][..], &TOLERANCES, &FOR_WORDS].concat(), with)?;
            return Ok(Judging::Exact);
        }
        "" if !fields.has("comparar") => None,
        "numeros" => Some(Form::Numbers),
        "opcion" => Some(Form::Choice),
        "texto" => Some(Form::Text),
        "dibujo" => Some(Form::Drawing),
        _ => {
            let known = r#"debe ser "palabras", "exacto", "numeros", "opcion", "texto" o "dibujo""#;
            return Err(fields.mistake("comparar", known));
        }
    };
    refuse(&FOR_WORDS, with)?;
    if form.is_some_and(|form| form != Form::Numbers) {
        refuse(&TOLERANCES, with)?;
    }
    let mut synonyms = Vec::new();
    if let Some(table) = fields.any_table("sinonimos")? {
        for answer in table.keys() {
            synonyms.push((
                answer.into(),
                table.texts(answer)?.into_iter().map(String::from).collect(),
            ));
        }
    }
    Ok(Judging::Reply(Reply { form, tolerance, synonyms }))
}

/// One number for all the cases, or a table with one for each folder of them.
fn most_scores(fields: &Fields) -> Result<Vec<(String, f64)>, Mistake> {
    let Ok(Some(table)) = fields.any_table("puntaje_maximo") else {
        return Ok(vec![(String::new(), fields.number("puntaje_maximo", Some(1.0), 0.0..=1e9)?)]);
    };
    table.keys().map(|folder| Ok((folder.into(), table.number(folder, None, 0.0..=1e9)?))).collect()
}
