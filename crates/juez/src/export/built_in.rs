//! What the package of a built-in problem holds, for Kattis and for omegaUp.

use std::io::{Cursor, Write};
use std::path::Path;
use std::time::Duration;

use board_cli::Failure;
use examiners::{Catalogue, NamedCase, Problem, Reference, sets};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::Export;
use super::kattis::{Package, SAMPLE, SECRET, Validation};
use crate::report::handout::Section;
use crate::report::handout::markdown::Markdown;

const OUTPUT_VALIDATOR: &str = include_str!("../../assets/validator.cpp");
const INPUT_VALIDATOR: &str = include_str!("../../assets/input_validator.cpp");

/// Settings that come with an upload take the place of the zip's `settings.json`.
const OMEGAUP_ADVICE: &str = "\
En el formulario de omegaUp elija el validador personalizado, y escriba:
  Tiempo límite (ms)        2000
  Límite de memoria (KiB)   524288
  Límite de salida (bytes)  1048576";

/// The format has no time limit of its own. Kattis takes five times that of the slowest accepted
/// submission, rounded up to seconds, so one submission is made to take 0.35 s.
const PACE: &str = "
/* Kattis fija el límite de tiempo en cinco veces el de la solución aceptada más lenta, redondeado
   hacia arriba. Esta tarda 0.35 s en cualquier máquina, para que el límite sea de 2 s. */
#include <time.h>
__attribute__((destructor)) static void tardar(void) {
    while (clock() < CLOCKS_PER_SEC / 100 * 35) {}
}
";

pub struct BuiltIn<'a> {
    pub problem: &'a dyn Problem,
    pub reference: &'a dyn Reference,
    pub cases: Vec<NamedCase>,
}

impl BuiltIn<'_> {
    /// The C++ `source` of a validator, told which problem it is for.
    fn specialised(&self, source: &str) -> String {
        format!("#define PROBLEM \"{}\"\n{source}", self.problem.name())
    }

    /// If it `is_partial`, an answer that is legal but not optimal earns part of a case.
    pub fn for_kattis(self, folder: &Path, is_partial: bool) -> Result<Export, Failure> {
        let Self { problem, reference, .. } = self;
        let mut export = Export::default();
        let mut package = Package::new(&mut export, folder, problem.title(), is_partial)?;
        let texts = reference.package();

        let flags = if is_partial { "parcial" } else { "" }.into();
        let validation =
            Validation { is_custom: true, gives_scores: is_partial, flags, time: None };
        package.settings(validation, Duration::from_secs(2), 512, 8);
        package
            .put("output_validators/validator/validator.cpp", self.specialised(OUTPUT_VALIDATOR));
        package.put("input_validators/entrada/entrada.cpp", self.specialised(INPUT_VALIDATOR));
        package.put(format!("submissions/accepted/{}.c", problem.name()), texts.accepted);
        package.put("submissions/accepted/limite.c", format!("{}{PACE}", texts.accepted));

        let scoring = if is_partial { texts.partial } else { texts.all_or_nothing };
        let markdown = Markdown::built_in(&format!("{}\n{scoring}", texts.statement));
        let examples = vec![sets::shown_example(reference)];
        package.statement(&Section::new(problem, markdown, examples, &mut Vec::new())?)?;

        let count = self.cases.len() as f64;
        package.cases(SAMPLE, sets::numbered(vec![sets::example(reference)]));
        package.cases(SECRET, self.cases);
        if is_partial {
            package.total(count);
            package.scoring(SAMPLE, "first_error", 1.0, 1.0, None);
        }
        package.finish();
        // A package of version 1.0 has no list of its files.
        if export.earlier.is_empty() {
            export.earlier = Catalogue::built_in().earlier_cases(&folder.join(SECRET), "ans");
        }
        Ok(export)
    }

    pub fn for_omegaup(self, target: &Path) -> Result<Export, Failure> {
        let (texts, example) = (self.reference.package(), sets::example(self.reference));
        let statement = format!(
            "{}\n# Ejemplo\n\n||input\n{}||output\n{}||end\n\n# Puntaje\n\n{}\n",
            texts.statement,
            example.input(),
            example.answer(),
            texts.partial,
        );
        let mut files = sets::as_files(&self.cases, Path::new("cases"), "out")?;
        let file = |path: &str, text: String| (path.into(), text.into_bytes());
        files.extend([
            file("statements/es.markdown", statement),
            file("validator.cpp", self.specialised(OUTPUT_VALIDATOR)),
            file("settings.json", include_str!("../../assets/omegaup-settings.json").into()),
        ]);
        let pack = || {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            let options =
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            for (path, bytes) in &files {
                zip.start_file_from_path(path, options)?;
                zip.write_all(bytes)?;
            }
            zip.finish()
        };
        let zip = pack().expect("writing to memory cannot fail").into_inner();
        let (places, files) = (vec![target.into()], vec![(target.into(), Box::new(zip) as _)]);
        Ok(Export { places, files, advice: OMEGAUP_ADVICE, ..Export::default() })
    }
}
