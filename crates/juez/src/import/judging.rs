//! How a package judges an output: the default validator's flags, or a validator of its own.

use board_cli::Failure;
use runner::kinds;

use super::package::join;
use super::yaml::amount;
use super::{Import, string};

const FOLDER: &str = "verificador";

impl Import<'_> {
    /// Sets the comparison or the checker, whose cases all add `case_flags`. Says whether a case
    /// earns the points that the checker writes.
    pub(super) fn judging(&mut self, case_flags: &[String]) -> Result<bool, Failure> {
        if self.domjudge("special_compare")?.is_some() {
            return Err(Failure::bad_input("«special_compare» nombra un validador que no trae"));
        }
        let mut flags = self.settings.words("validator_flags")?.unwrap_or_default();
        flags.extend_from_slice(case_flags);
        let validation = self.settings.words("validation")?.unwrap_or_default();
        let asks_for = |word: &str| validation.iter().any(|said| said == word);
        let mut validators = Vec::new();
        if self.package.has("output_validator") {
            validators.push("output_validator".to_owned());
        } else {
            let names = self.package.list("output_validators");
            validators.extend(names.iter().map(|name| join("output_validators", name)));
        }

        let validator = match &validators[..] {
            [] if asks_for("custom") => {
                return Err(Failure::bad_input("falta su validador de salidas"));
            }
            [] => return self.comparison(&flags).map(|()| false),
            [first, ..] if self.is_legacy && !asks_for("custom") => {
                self.notes
                    .push(format!("no se usa {first}: problem.yaml no dice validation: custom"));
                return self.comparison(&flags).map(|()| false);
            }
            [one] => one,
            _ => {
                return Err(Failure::bad_input(
                    "tiene varios validadores de salidas, y juez usa uno",
                ));
            }
        };
        let refused = |cause: &str| Err(Failure::BadInput(format!("«{validator}» {cause}")));
        if self.package.list(validator).iter().any(|name| name == "build" || name == "run") {
            return refused("tiene sus propios guiones build o run, y juez no los ejecuta");
        }
        if !self.is_in_our_languages(validator)? {
            return refused("no está en C, C++, Java, Python 3 ni Rust");
        }
        let place = match self.package.is_folder(validator) {
            true => FOLDER.into(),
            false => join(FOLDER, kinds::name(validator)),
        };
        self.copy_all(validator, &place)?;
        self.keys.push(format!("verificador = {}", string(&place)));
        if !flags.is_empty() {
            let arguments: Vec<String> = flags.iter().map(|flag| string(flag)).collect();
            self.keys.push(format!("argumentos = [{}]", arguments.join(", ")));
        }
        if self.is_legacy {
            return Ok(asks_for("score"));
        }
        // The current version does not declare it. The other file of scores holds a mere fraction.
        let mut writes_points = false;
        for path in self.package.files_under(validator)? {
            writes_points |= self.package.text(&path).is_ok_and(|text| text.contains("score.txt"));
        }
        Ok(writes_points)
    }

    fn comparison(&mut self, flags: &[String]) -> Result<(), Failure> {
        let (mut absolute, mut relative) = (None, None);
        let mut rest = flags.iter();
        while let Some(flag) = rest.next() {
            let mut tolerance = || {
                let missing = || Failure::BadInput(format!("a «{flag}» le falta su número"));
                rest.next().and_then(|text| amount(text)).map(Some).ok_or_else(missing)
            };
            match &**flag {
                "case_sensitive" | "space_change_sensitive" => {}
                "float_absolute_tolerance" => absolute = tolerance()?,
                "float_relative_tolerance" => relative = tolerance()?,
                "float_tolerance" => [absolute, relative] = [tolerance()?; 2],
                _ => {
                    return Err(Failure::BadInput(format!(
                        "el validador usual no admite «{flag}»"
                    )));
                }
            }
        }
        self.keys.push("comparar = \"palabras\"".into());
        for (flag, key) in [
            ("case_sensitive", "distingue_mayusculas"),
            ("space_change_sensitive", "distingue_espacios"),
        ] {
            if flags.iter().any(|given| given == flag) {
                self.keys.push(format!("{key} = true"));
            }
        }
        self.keys.extend(absolute.map(|tolerance| format!("tolerancia = {tolerance:?}")));
        self.keys.extend(relative.map(|tolerance| format!("tolerancia_relativa = {tolerance:?}")));
        Ok(())
    }
}
