//! A package's `include/`, as the exercise's `incluir/`.

use std::collections::BTreeMap;

use examiners::own::SUPPLIED;
use runner::{Source, kinds};

use super::draft::Draft;
use super::package::join;
use crate::export::included::{DRIVERS, language_of, renamed};

const FOLDER: &str = "include";
const DEFAULT: &str = "default";

/// The most bytes of one file, which is all that `incluir/` may hold.
const LARGEST: u64 = 64 << 20;

impl Draft<'_> {
    /// Puts the files of all our languages in one folder, with each driver as a `principal`.
    pub fn included(&mut self) -> Result<(), String> {
        let package = self.package;
        let (mut files, mut driven) = (BTreeMap::<String, Vec<u8>>::new(), Vec::new());
        for (code, driver, principal) in DRIVERS {
            let own = join(FOLDER, code);
            let folder = if package.has(&own) { own } else { join(FOLDER, DEFAULT) };
            for path in package.files_under(&folder)? {
                let mut name = path.strip_prefix(&join(&folder, "")).unwrap_or(&path);
                let mut bytes = package.bytes(&path, LARGEST)?;
                if language_of(name) == language_of(driver) {
                    let source = Source::decode(name.into(), &bytes);
                    // In C the driver is whatever has `main`.
                    let is_in_c = ["c", "cpp"].contains(&code);
                    if name == driver || (is_in_c && runner::starts_a_program(&source)) {
                        (name, bytes) = (principal, renamed(&source, principal).into());
                        driven.push(code);
                    } else if kinds::stem(name).eq_ignore_ascii_case(kinds::stem(principal)) {
                        let cause = "aquí sería el comienzo del programa; cámbiele el nombre";
                        return Err(format!("«{path}» {cause}"));
                    }
                }
                if *files.entry(name.into()).or_insert_with(|| bytes.clone()) != bytes {
                    let cause = "es distinto en cada lenguaje, y juez pone los mismos en todos";
                    return Err(format!("«{path}» {cause}"));
                }
            }
        }
        for (name, bytes) in files {
            self.files.push((format!("{SUPPLIED}/{}/{name}", self.name).into(), Box::new(bytes)));
        }

        let is_ours = |code: &String| code == DEFAULT || DRIVERS.iter().any(|it| it.0 == code);
        let foreign = Vec::from_iter(package.list(FOLDER).into_iter().filter(|it| !is_ours(it)));
        if !foreign.is_empty() {
            self.notes.push(format!("de {FOLDER} no se usa: {}", foreign.join(", ")));
        }
        if !driven.is_empty() && driven.len() < DRIVERS.len() {
            let driven = driven.join(", ");
            self.notes.push(format!(
                "{FOLDER} solo trae el programa principal para {driven}; una entrega en otro \
                 lenguaje queda pendiente"
            ));
        }
        Ok(())
    }
}
