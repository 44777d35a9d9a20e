//! A YAML file of a package, whose mistakes name the file and the key.

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use super::package::Package;

/// An alias is loaded as a copy, so each one can double the size of a file.
const MOST_ALIASES: usize = 8;
const MOST_DEPTH: usize = 16;

pub struct Settings {
    pub path: String,
    value: Yaml,
}

impl Settings {
    /// Those at `path`, which are empty if there is no such file.
    pub fn open(package: &Package, path: &str) -> Result<Self, String> {
        let text = package.text_if_any(path)?.unwrap_or_default();
        if is_too_tangled(&text) {
            return Err(format!("«{path}» tiene demasiados alias o niveles"));
        }
        let documents = YamlLoader::load_from_str(&text).map_err(|error| {
            format!("«{path}» no se entiende en la línea {}", error.marker().line())
        })?;
        match documents.into_iter().next().unwrap_or(Yaml::Null) {
            value @ (Yaml::Hash(_) | Yaml::Null | Yaml::BadValue) => {
                Ok(Self { path: path.into(), value })
            }
            _ => Err(format!("«{path}» debe tener líneas como «clave: valor»")),
        }
    }

    pub fn mistake(&self, key: &str, cause: &str) -> String {
        format!("«{}»: «{key}» {cause}", self.path)
    }

    /// The value of `key`, which may be several joined by dots.
    fn get(&self, key: &str) -> Option<&Yaml> {
        let value = key.split('.').fold(&self.value, |value, part| &value[part]);
        Some(value).filter(|value| !value.is_badvalue() && !value.is_null())
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The keys under `key`, or those at the top.
    pub fn keys(&self, key: Option<&str>) -> Vec<String> {
        let table = key.map_or(Some(&self.value), |key| self.get(key)).and_then(Yaml::as_hash);
        table.iter().flat_map(|table| table.keys()).filter_map(scalar).collect()
    }

    /// A note on the keys at the top that are not among the words of `known`.
    pub fn unknown(&self, known: &str) -> Option<String> {
        let mut keys = self.keys(None);
        keys.retain(|key| !known.split(' ').any(|word| word == key));
        (!keys.is_empty())
            .then(|| format!("de {} no se conoce ni se usa: {}", self.path, keys.join(", ")))
    }

    /// The value of `key`, if it is a single one.
    pub fn text(&self, key: &str) -> Option<String> {
        scalar(self.get(key)?)
    }

    /// Every single value under `key`, however deep.
    pub fn all_texts(&self, key: &str) -> Vec<String> {
        let (mut texts, mut ahead) = (Vec::new(), Vec::from_iter(self.get(key)));
        while let Some(value) = ahead.pop() {
            match value {
                Yaml::Array(items) => ahead.extend(items.iter().rev()),
                Yaml::Hash(table) => ahead.extend(table.values().rev()),
                single => texts.extend(scalar(single)),
            }
        }
        texts
    }

    /// The words of a text, or the items of a list.
    pub fn words(&self, key: &str) -> Result<Option<Vec<String>>, String> {
        let words = match self.get(key) {
            None => return Ok(None),
            Some(Yaml::Array(items)) => items.iter().map(scalar).collect(),
            Some(one) => {
                scalar(one).map(|text| text.split_whitespace().map(String::from).collect())
            }
        };
        words.map(Some).ok_or_else(|| self.mistake(key, "debe ser un texto o una lista"))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, String> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let number = scalar(value).and_then(|text| amount(&text));
        number.map(Some).ok_or_else(|| self.mistake(key, "debe ser un número, 0 o mayor"))
    }
}

/// The number in `text`, if it is finite and not negative.
pub fn amount(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}

fn is_too_tangled(text: &str) -> bool {
    let (mut parser, mut aliases, mut depth) = (Parser::new_from_str(text), 0, 0);
    while aliases <= MOST_ALIASES && depth <= MOST_DEPTH {
        match parser.next_token() {
            Ok((Event::Alias(_), _)) => aliases += 1,
            Ok((Event::SequenceStart(..) | Event::MappingStart(..), _)) => depth += 1,
            Ok((Event::SequenceEnd | Event::MappingEnd, _)) => depth -= 1,
            Ok((Event::StreamEnd, _)) | Err(_) => return false,
            Ok(_) => {}
        }
    }
    true
}
