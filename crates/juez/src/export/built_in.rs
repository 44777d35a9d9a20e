//! What the Kattis package of a built-in problem holds.

use std::path::Path;
use std::time::Duration;

use board_cli::{Failure, quote};
use examiners::{Catalogue, sets};

use super::kattis::{Package, SECRET, Scoring, Validation};
use super::order::{Exported, Order};
use crate::report::handout::markdown::Markdown;
use crate::report::handout::{self, Section};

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

pub fn package(order: &Order) -> Result<Exported, Failure> {
    let &Order { problem, cases: reference, is_partial, target, .. } = order;
    check_name(target)?;
    let (mut package, texts) =
        (Package::new(target, problem.title(), is_partial), reference.package());

    let flags = if is_partial { "parcial" } else { "" }.into();
    let validation = Validation { is_custom: true, gives_scores: is_partial, flags, time: None };
    package.settings(validation, Duration::from_secs(2), 512, 8);
    package.put("output_validators/validator/validator.cpp", order.output_validator());
    let input_validator = order.specialised(include_str!("../../assets/input_validator.cpp"));
    package.put("input_validators/entrada/entrada.cpp", input_validator);
    package.put(format!("submissions/accepted/{}.c", problem.name()), texts.accepted);
    package.put("submissions/accepted/limite.c", format!("{}{PACE}", texts.accepted));

    let scoring = if is_partial { texts.partial } else { texts.all_or_nothing };
    let markdown = Markdown::built_in(&format!("{}\n{scoring}", texts.statement));
    let html = markdown.to_html(&mut Vec::new())?;
    let section = Section::new(problem, &html, vec![sets::shown_example(reference)]);
    package.statement(&markdown, handout::render_alone(&section))?;

    package.cases("data/sample", sets::numbered(vec![sets::example(reference)]));
    package.cases(SECRET, order.set.clone());
    if is_partial {
        let (grader_flags, validator_flags) = ("first_error", None);
        let sample = Scoring { grader_flags, worth: 1.0, most: 1.0, validator_flags };
        package.total(order.set.len() as f64, sample);
    }
    let mut exported = package.finish();
    // A package of version 1.0 has no list of its files.
    if exported.earlier.is_empty() {
        exported.earlier = Catalogue::built_in().earlier_cases(&target.join(SECRET), "ans");
    }
    Ok(exported)
}

fn check_name(target: &Path) -> Result<(), Failure> {
    let absolute = std::path::absolute(target).unwrap_or_default();
    let name = absolute.file_name().unwrap_or_default().to_string_lossy();
    if !name.is_empty() && name.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
        return Ok(());
    }
    Err(Failure::BadInput(format!(
        "Kattis no admite una carpeta llamada {}: use solo minúsculas sin acento y dígitos",
        quote(&name)
    )))
}
