//! An assignment put into words, for its statement and its pages.

use board_check::text::{counted, points};
use examiners::NamedCase;
use runner::Language;
use sandbox::Limits;

use super::rubric::{Assignment, Criterion, Measure, Part};
use super::speed;
use crate::results::Terms;

impl Assignment {
    pub fn terms(&self) -> Terms {
        let (mut rules, mut cases, mut secrets) =
            (self.languages_in_words(), Vec::new(), Vec::new());
        for part in &self.parts {
            if !part.groups.is_empty() {
                rules.push(part.rule());
                rules.extend(part.problem.rule());
            }
            cases.push((part.problem.name().into(), part.listing()));
            secrets.push((part.problem.name().into(), self.secrets_of(part)));
        }
        if self.penalty > 0.0 {
            let are_all_own = self.parts.iter().all(|part| part.problem.exercise().is_some());
            let cause = if are_all_own && !self.parts.is_empty() {
                "el programa hace preguntas o una pausa, o si necesita los datos en otras líneas"
            } else {
                "la salida lleva texto de más, como preguntas o corchetes, o si el programa \
                 necesita los números en varias líneas"
            };
            rules.push(format!("Un caso pierde el {} % si {cause}.", points(100.0 * self.penalty)));
        }
        if self.criteria.iter().any(|criterion| matches!(criterion.measure, Measure::Speed)) {
            rules.push(speed::rule());
        }
        let rubric = Vec::from_iter(self.criteria.iter().map(|it| it.heading.clone()));
        for heading in rubric.iter().filter(|heading| heading.minimum > 0.0) {
            let (name, minimum) = (&heading.name, points(heading.minimum));
            rules.push(format!("Con menos de {minimum} puntos en {name}, toda la nota es 0."));
        }
        rules.extend(self.deadline.rule());
        let (title, due) = (self.title.clone(), self.deadline.in_words());
        let limits = self.limits_in_words();
        Terms { title, due, limits, rules, rubric, secrets, cases }
    }

    fn limits_in_words(&self) -> String {
        let in_words = |limits: Limits| {
            let (seconds, megabytes) = (limits.cpu.as_secs_f64(), limits.memory >> 20);
            format!("{seconds} s de procesador y {megabytes} MB por caso")
        };
        let mut each = Vec::new();
        for Part { problem, .. } in &self.parts {
            each.push((problem.name(), in_words(self.limits_of(&**problem))));
        }
        match each.first() {
            None => in_words(self.limits),
            Some((_, first)) if each.iter().all(|(_, other)| other == first) => first.clone(),
            Some(_) => Vec::from_iter(each.iter().map(|(name, its)| format!("en {name}, {its}")))
                .join("; "),
        }
    }

    /// The languages that earn each criterion's points. A built-in statement names its own.
    fn languages_in_words(&self) -> Vec<String> {
        let (mut rules, mut with_any) = (Vec::new(), Vec::new());
        for Criterion { heading, measure, languages } in &self.criteria {
            let versions = Vec::from_iter(languages.iter().map(|family| names_in(Some(family))));
            let name = &*heading.name;
            match (&versions[..], measure) {
                ([], &Measure::Cases(part)) => {
                    let problem = &self.parts[part].problem;
                    if problem.exercise().is_some() && problem.supplied().languages().is_empty() {
                        with_any.push(problem.name());
                    }
                }
                ([], _) => {}
                ([only], _) => rules.push(format!("En {name} solo cuenta un programa en {only}.")),
                _ => rules.push(format!(
                    "En {name} valen lo mismo una versión en {}.",
                    versions.join(" y otra en ")
                )),
            }
        }
        if !with_any.is_empty() {
            rules.push(format!("Lenguajes para {}: {}.", with_any.join(", "), names_in(None)));
        }
        rules
    }

    /// Whether each case of `part` is kept from students. The examples are in the statement.
    fn secrets_of(&self, part: &Part) -> Vec<bool> {
        let examples = part.problem.exercise().map_or(&[][..], |exercise| &exercise.examples);
        let is_example = |case: &NamedCase| examples.iter().any(|it| it.input == case.input);
        part.cases().into_iter().map(|case| !self.shows_all_cases && !is_example(case)).collect()
    }
}

impl Part {
    /// The name and the brief input of each case.
    fn listing(&self) -> Vec<(String, String)> {
        let mut listing = Vec::new();
        for group in &self.groups {
            for NamedCase { name, brief, .. } in &group.cases {
                listing.push((format!("{} {name}", group.name).trim().into(), brief.clone()));
            }
        }
        listing
    }

    fn rule(&self) -> String {
        let total: f64 = self.groups.iter().map(|group| group.weight).sum();
        let mut groups = Vec::new();
        for group in &self.groups {
            let mut count = counted(group.cases.len(), "caso", "casos");
            if let Some(reference) = self.problem.reference() {
                count = format!("{count} {}", reference.sizes(&group.cases));
            }
            let percent = points(100.0 * group.weight / total);
            let only = if group.only_optimal { ", solo si la respuesta es óptima" } else { "" };
            let worst = if group.by_worst { ", y todos valen lo que el peor" } else { "" };
            groups.push(match &*group.name {
                "" if group.by_worst => format!("{count}{only}{worst}"),
                "" => format!("{count}, de igual peso{only}"),
                name => format!("{name} ({count}), {percent} %{only}{worst}"),
            });
        }
        format!("Casos de {}: {}.", self.problem.name(), groups.join("; "))
    }
}

/// The languages of a `family`, or all of them, as a choice.
fn names_in(family: Option<&str>) -> String {
    let mut languages = Language::all();
    languages.retain(|language| family.is_none_or(|family| language.family == family));
    let names = Vec::from_iter(languages.iter().map(|language| language.name));
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} o {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
