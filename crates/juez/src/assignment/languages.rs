//! The tables `[lenguajes.NAME]` of `tarea.toml`.

use board_cli::quote;
use runner::Language;
use runner::declared::{self, CommandLine, Declaration};

use super::fields::{Fields, Mistake};

const KEYS: [&str; 4] = ["extensiones", "compilar", "ejecutar", "comentarios"];

/// Declares the languages among the top-level `fields`.
pub fn declare(fields: &Fields) -> Result<(), Mistake> {
    let (mut names, mut taken) = (Vec::new(), Vec::new());
    for (name, fields) in fields.named_tables("lenguajes", &KEYS)? {
        let is_ours = Language::named(name).is_some_and(|language| !language.is_declared());
        if is_ours || names.contains(&name.to_lowercase()) {
            return Err(fields.mistake_in_name(name, "ya es un lenguaje que se califica"));
        }
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_+#. ".contains(c)) {
            return Err(fields.mistake_in_name(name, "no sirve de nombre: use letras y dígitos"));
        }
        names.push(name.to_lowercase());
        let extensions = extensions(&fields, &taken)?;
        taken.extend(extensions.clone());
        let (compile, run) = commands(&fields)?;
        Declaration { name, extensions, compile, run, comments: comments(&fields)? }.declare();
    }
    Ok(())
}

fn extensions(fields: &Fields, taken: &[String]) -> Result<Vec<String>, Mistake> {
    let mut extensions = Vec::new();
    for typed in fields.texts("extensiones")? {
        let extension = typed.trim_start_matches(['*', '.']).to_lowercase();
        let cause = if extension.is_empty() || !extension.chars().all(char::is_alphanumeric) {
            "que no es una extensión"
        } else if taken.contains(&extension) || !declared::is_free(&extension) {
            "que ya es de otro lenguaje, o de archivos que no son código"
        } else {
            extensions.push(extension);
            continue;
        };
        return Err(fields.mistake("extensiones", &format!("tiene {}, {cause}", quote(typed))));
    }
    match extensions.is_empty() {
        true => Err(fields.mistake("extensiones", "necesita alguna, como en [\"pas\"]")),
        false => Ok(extensions),
    }
}

fn commands(fields: &Fields) -> Result<(Option<CommandLine>, CommandLine), Mistake> {
    let command = |key: &str| {
        CommandLine::parse(fields.text(key, None)?).map_err(|cause| fields.mistake(key, &cause))
    };
    let compile = fields.has("compilar").then(|| command("compilar")).transpose()?;
    let run = command("ejecutar")?;
    let (key, cause) = match &compile {
        Some(compile) if !compile.names_source() => ("compilar", "debe llevar {fuente}"),
        None if run.names_program() => ("ejecutar", "lleva {programa}, y falta «compilar»"),
        _ if !run.names_program() && !run.names_source() => {
            ("ejecutar", "debe llevar {fuente} o {programa}")
        }
        _ if compile.as_ref().unwrap_or(&run).starts_with_a_file() => (
            if compile.is_some() { "compilar" } else { "ejecutar" },
            "debe empezar por el nombre de una herramienta",
        ),
        _ => return Ok((compile, run)),
    };
    Err(fields.mistake(key, cause))
}

/// Each is what opens a comment, and then what closes it, unless the end of the line does.
fn comments<'a>(fields: &Fields<'a>) -> Result<Vec<(&'a str, &'a str)>, Mistake> {
    let mut comments = Vec::new();
    for typed in fields.texts("comentarios")? {
        comments.push(match Vec::from_iter(typed.split_whitespace())[..] {
            [opening] => (opening, "\n"),
            [opening, end] => (opening, end),
            _ => return Err(fields.mistake("comentarios", "debe ser como [\"//\", \"/* */\"]")),
        });
    }
    Ok(comments)
}
