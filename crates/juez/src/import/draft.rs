//! The assignment that a package is turned into, as it is put together.

use std::collections::BTreeMap;

use runner::{Language, kinds};

use super::package::{self, Package};
use super::yaml::Settings;
use crate::replace::Planned;

/// Far more than any contest's problem has, and less than would fill a disk.
const MOST_BYTES: u64 = 8 << 30;

pub struct Draft<'a> {
    pub package: &'a Package,
    pub settings: &'a Settings,
    pub is_legacy: bool,
    pub name: String,
    /// The lines of the exercise's table in `tarea.toml`.
    pub keys: Vec<String>,
    pub files: Vec<Planned>,
    pub bytes: u64,
    /// The validator's score for a perfect answer to each case, if it gives scores.
    pub most_scores: BTreeMap<String, f64>,
    pub notes: Vec<String>,
}

/// `text` as a string of TOML, whose escapes are those of JSON.
pub fn string(text: &str) -> String {
    serde_json::Value::from(text.replace(char::is_control, " ")).to_string()
}

impl Draft<'_> {
    /// The value of `key` in DOMjudge's own settings.
    pub fn domjudge(&self, key: &str) -> Result<Option<String>, String> {
        let [_, path] = package::SETTINGS;
        let text = self.package.text_if_any(path)?.unwrap_or_default();
        let mut pairs = text.lines().filter_map(|line| line.split_once('='));
        let Some((_, value)) = pairs.find(|(name, _)| name.trim() == key) else { return Ok(None) };
        Ok(Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|it| !it.is_empty()))
    }

    pub fn copy(&mut self, from: &str, to: &str) -> Result<(), String> {
        let entry = self.package.file(from)?;
        self.bytes = self.bytes.saturating_add(entry.size);
        if self.bytes > MOST_BYTES {
            return Err(format!("pasa del límite de {} GiB", MOST_BYTES >> 30));
        }
        self.files.push((to.into(), Box::new(entry.clone())));
        Ok(())
    }

    /// Copies the file or the folder `from` as `to`.
    pub fn copy_all(&mut self, from: &str, to: &str) -> Result<(), String> {
        for path in self.package.files_under(from)? {
            self.copy(&path, &format!("{to}{}", &path[from.len()..]))?;
        }
        Ok(())
    }

    /// Whether the file or the folder at `path` is a program that we can build.
    pub fn is_in_our_languages(&self, path: &str) -> Result<bool, String> {
        let mut has_source = false;
        for file in self.package.files_under(path)? {
            self.package.file(&file)?;
            if Language::of(&kinds::extension(&file)).is_some() {
                let text = self.package.text(&file)?;
                let first_line = text.lines().next().unwrap_or_default();
                if first_line.starts_with("#!") && first_line.contains("python2") {
                    return Ok(false);
                }
                has_source = true;
            }
        }
        Ok(has_source)
    }
}
