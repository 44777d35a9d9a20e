//! The statement, the cases and the files that an exercise has inside `tarea.toml`.

use examiners::own::{EXAMPLES, Written, WrittenCase};
use runner::{Language, Source, kinds};

use super::fields::{Fields, Mistake};

const CASE: [&str; 4] = ["entrada", "salida", "ejemplo", "grupo"];

/// What is written among the `fields` of an exercise.
pub fn read(fields: &Fields) -> Result<Written, Mistake> {
    let statement = fields.text("enunciado", Some(""))?;
    let cases = fields.tables("casos", &CASE)?.iter().map(case).collect::<Result<_, _>>()?;
    let solutions = files(fields, "soluciones")?;
    if let Some(file) =
        solutions.iter().find(|it| Language::of(&kinds::extension(&it.path)).is_none())
    {
        let cause =
            format!("lleva programas, y la extensión de «{}» no es de ningún lenguaje", file.path);
        return Err(fields.mistake("soluciones", &cause));
    }
    Ok(Written {
        statement: is_prose(statement).then(|| lines(statement)),
        cases,
        supplied: files(fields, "incluir")?,
        solutions,
    })
}

/// Whether the value of `enunciado` is the statement itself: several lines, or several words that
/// do not end as the name of a file does.
fn is_prose(value: &str) -> bool {
    let extension = value.rsplit_once('.').map_or("", |(_, extension)| extension);
    let ends_as_a_file = !extension.is_empty() && extension.chars().all(char::is_alphabetic);
    value.contains('\n') || (value.contains(' ') && !ends_as_a_file)
}

/// `text` in lines that all end in a line feed.
fn lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// Whether `path` stays inside the folder that it starts from, and any disk can hold it.
pub fn is_plain_path(path: &str) -> bool {
    let is_legal = |c: char| c.is_alphanumeric() || "-_ .".contains(c);
    path.split('/').all(|part| {
        (1..200).contains(&part.len()) && !part.starts_with('.') && part.chars().all(is_legal)
    })
}

fn case(fields: &Fields) -> Result<WrittenCase, Mistake> {
    let group =
        match (fields.flag("ejemplo")?, fields.text("grupo", Some(""))?) {
            (true, "") => EXAMPLES,
            (true, _) => {
                return Err(fields
                    .mistake("grupo", &format!("no va en un ejemplo, cuyo grupo es {EXAMPLES}")));
            }
            (false, group) if group.is_empty() || is_plain_path(group) => group,
            _ => {
                return Err(fields
                    .mistake("grupo", "es el nombre de un grupo: use letras, dígitos y guiones"));
            }
        };
    let answer = fields.has("salida").then(|| fields.text("salida", None)).transpose()?;
    // A program may read nothing, but a case says something.
    let input = fields.text("entrada", answer.map(|_| ""))?;
    Ok(WrittenCase { group: group.into(), input: lines(input), answer: answer.map(lines) })
}

/// The files in the table `key`, each a name and its text.
fn files(fields: &Fields, key: &str) -> Result<Vec<Source>, Mistake> {
    let Some(table) = fields.any_table(key)? else { return Ok(Vec::new()) };
    let mut files = Vec::new();
    for name in table.keys() {
        if !is_plain_path(name) {
            return Err(
                table.mistake(name, "no sirve de nombre de archivo: use letras, dígitos y guiones")
            );
        }
        let shape = "debe ir como \"nombre.py\" = '''texto''', con el nombre entre comillas";
        let text = table.text(name, None).map_err(|_| table.mistake(name, shape))?;
        files.push(Source::new(name, lines(text)));
    }
    Ok(files)
}
