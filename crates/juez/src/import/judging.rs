//! How a package judges an output: the default validator's flags, or a validator of its own.

use std::collections::BTreeMap;

use runner::kinds;

use super::draft::{Draft, string};
use super::package::join;
use super::yaml::amount;
use crate::export::scripts::{self, Call};

const FOLDER: &str = "verificador";

/// The seconds that the format promises a validator, unless the package says.
const USUAL_SECONDS: f64 = 60.0;

/// A package's own output validator.
pub struct Validator {
    path: String,
    /// How it is called, if it is inside the scripts that `juez exportar` writes.
    pub call: Option<Call>,
    /// A score that it writes counts. The current version lets any validator write one.
    pub may_score: bool,
}

impl Validator {
    /// The line of `tarea.toml` that says what its scores are out of, in each folder of cases.
    pub fn most_score_key(&self, by_folder: &BTreeMap<String, f64>) -> String {
        let first = by_folder.values().next().copied().unwrap_or(0.0);
        let value = match &self.call {
            Some(call) => call.most_score.to_string(),
            None if by_folder.values().all(|most| *most == first) => first.to_string(),
            None => {
                let pairs = by_folder.iter().map(|(it, most)| format!("{} = {most}", string(it)));
                format!("{{ {} }}", Vec::from_iter(pairs).join(", "))
            }
        };
        format!("puntaje_maximo = {value}")
    }
}

impl Draft<'_> {
    /// The validator that the package uses, unless that is the default one.
    pub fn validator(&mut self) -> Result<Option<Validator>, String> {
        let package = self.package;
        if self.domjudge("special_compare")?.is_some() {
            return Err("«special_compare» nombra un validador que no trae".into());
        }
        let validation = self.settings.words("validation")?.unwrap_or_default();
        let asks_for = |word: &str| validation.iter().any(|said| said == word);
        let mut paths = Vec::new();
        if package.has("output_validator") {
            paths.push("output_validator".to_owned());
        } else {
            let names = package.list("output_validators");
            paths.extend(names.iter().map(|name| join("output_validators", name)));
        }
        let path = match &paths[..] {
            [] if asks_for("custom") => return Err("falta su validador de salidas".into()),
            [] => return Ok(None),
            [first, ..] if self.is_legacy && !asks_for("custom") => {
                self.notes
                    .push(format!("no se usa {first}: problem.yaml no dice validation: custom"));
                return Ok(None);
            }
            [one] => one.clone(),
            _ => return Err("tiene varios validadores de salidas, y juez usa uno".into()),
        };
        let call = package.text(&join(&path, "run")).ok().and_then(|run| Call::read(&run));
        let has_scripts = package.list(&path).iter().any(|name| scripts::NAMES.contains(&&**name));
        if has_scripts && call.is_none() {
            return Err(format!(
                "«{path}» tiene sus propios guiones build o run, y juez no los ejecuta"
            ));
        }
        if !self.is_in_our_languages(&path)? {
            return Err(format!("«{path}» no está en C, C++, Java, Python 3 ni Rust"));
        }
        Ok(Some(Validator { path, call, may_score: !self.is_legacy || asks_for("score") }))
    }

    /// Sets the comparison or the checker, whose cases all add `case_flags`.
    pub fn judging(
        &mut self,
        validator: Option<&Validator>,
        case_flags: &[String],
    ) -> Result<(), String> {
        let mut flags = self.settings.words("validator_flags")?.unwrap_or_default();
        flags.extend_from_slice(case_flags);
        let Some(Validator { path, call, .. }) = validator else { return self.comparison(&flags) };
        let mut place = FOLDER.to_owned();
        if !self.package.is_folder(path) {
            place = join(FOLDER, kinds::name(path));
            self.copy(path, &place)?;
        }
        for name in self.package.list(path) {
            if !scripts::NAMES.contains(&&*name) {
                self.copy_all(&join(path, &name), &join(FOLDER, &name))?;
            }
        }
        self.keys.push(format!("verificador = {}", string(&place)));
        let arguments = call.as_ref().map_or(&flags, |call| &call.arguments);
        if !arguments.is_empty() {
            let arguments = Vec::from_iter(arguments.iter().map(|flag| string(flag)));
            self.keys.push(format!("argumentos = [{}]", arguments.join(", ")));
        }
        let seconds = self.settings.number("limits.validation_time")?.unwrap_or(USUAL_SECONDS);
        self.keys.push(format!("tiempo_verificador = {seconds}"));
        Ok(())
    }

    fn comparison(&mut self, flags: &[String]) -> Result<(), String> {
        self.keys.push("comparar = \"palabras\"".into());
        // A flag that is repeated says its key once, with its last value.
        let (mut keys, mut rest) = (BTreeMap::new(), flags.iter());
        while let Some(flag) = rest.next() {
            let names: &[&str] = match &**flag {
                "case_sensitive" => &["distingue_mayusculas"],
                "space_change_sensitive" => &["distingue_espacios"],
                "float_absolute_tolerance" => &["tolerancia"],
                "float_relative_tolerance" => &["tolerancia_relativa"],
                "float_tolerance" => &["tolerancia", "tolerancia_relativa"],
                _ => return Err(format!("el validador usual no admite «{flag}»")),
            };
            let mut value = "true".to_owned();
            if flag.starts_with("float") {
                let number = rest.next().and_then(|text| amount(text));
                value = format!("{:?}", number.ok_or(format!("a «{flag}» le falta su número"))?);
            }
            keys.extend(names.iter().map(|name| (name, format!("{name} = {value}"))));
        }
        self.keys.extend(keys.into_values());
        Ok(())
    }
}
