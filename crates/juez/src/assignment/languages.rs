//! The tables `[lenguajes.NAME]` of `tarea.toml`.

use board_cli::quote;
use runner::{Language, declared};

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
        let compile = fields.has("compilar").then(|| command(&fields, "compilar")).transpose()?;
        let commands = (compile, command(&fields, "ejecutar")?);
        declared::declare(name, &extensions, commands, comments(&fields)?)
            .map_err(|(key, cause)| fields.mistake(key, cause))?;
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

fn command<'a>(fields: &Fields<'a>, key: &str) -> Result<&'a str, Mistake> {
    let line = fields.text(key, None)?;
    declared::check_command(line).map_err(|cause| fields.mistake(key, &cause))?;
    Ok(line)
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
