//! What an assignment is made of, and how it is put into words.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use board_check::text::{counted, points};
use examiners::{Catalogue, Exam, NamedCase, Problem};
use runner::Strictness;
use sandbox::Limits;

use super::lateness::Deadline;
use super::speed;
use crate::results::{Heading, Naming, Terms};

pub const SECONDS: RangeInclusive<f64> = 0.05..=600.0;

pub struct Assignment {
    pub title: String,
    pub catalogue: Catalogue,
    pub strictness: Strictness,
    pub naming: Naming,
    /// The most failing cases that are drawn for one program.
    pub most_drawn: usize,
    pub limits: Limits,
    /// The share of a case that is lost for the form of its input or output.
    pub penalty: f64,
    pub deadline: Deadline,
    pub criteria: Vec<Criterion>,
    /// One for each problem that the rubric measures.
    pub parts: Vec<Part>,
}

pub struct Criterion {
    pub heading: Heading,
    pub measure: Measure,
    /// The families of languages that each earn an equal share. If empty, any one will do.
    pub languages: Vec<&'static str>,
}

pub enum Measure {
    ByHand,
    /// The score on the cases of the part with this index.
    Cases(usize),
    /// An aspect of the part with this index.
    Aspect(usize, &'static str),
    /// The speed on the cases of every part.
    Speed,
}

pub struct Part {
    pub problem: Arc<dyn Problem>,
    pub groups: Vec<Group>,
}

pub struct Group {
    /// Empty in a bare problem.
    pub name: String,
    pub weight: f64,
    pub only_optimal: bool,
    pub cases: Vec<NamedCase>,
}

/// The limits of one run on one case.
pub fn limits(time: Duration, megabytes: u64) -> Limits {
    Limits { cpu: time, idle: time, memory: megabytes << 20, file_size: 64 << 20 }
}

/// A legal time limit.
pub fn seconds(value: f64) -> Option<Duration> {
    SECONDS.contains(&value).then(|| Duration::from_secs_f64(value))
}

impl Part {
    pub fn cases(&self) -> Vec<&NamedCase> {
        self.groups.iter().flat_map(|group| &group.cases).collect()
    }

    /// For each case, its group and its share of the part's points.
    pub fn shares(&self) -> Vec<(&Group, f64)> {
        let total: f64 = self.groups.iter().map(|group| group.weight).sum();
        let mut shares = Vec::new();
        for group in &self.groups {
            let count = group.cases.len();
            shares.extend(vec![(group, group.weight / total / count as f64); count]);
        }
        shares
    }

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
            let count = counted(group.cases.len(), "caso", "casos");
            let percent = points(100.0 * group.weight / total);
            let only = if group.only_optimal { ", solo si la respuesta es óptima" } else { "" };
            groups.push(format!("{} ({count}), {percent} %{only}", group.name));
        }
        format!("Casos de {}: {}.", self.problem.name(), groups.join("; "))
    }
}

impl Assignment {
    /// The preset for a problem by itself: a real judge's strictness, and a row for each file.
    pub fn bare(name: &str, cases: Vec<NamedCase>) -> Self {
        let catalogue = Catalogue::built_in();
        let problem = catalogue.named(name).expect("it is built in").clone();
        let heading = Heading {
            name: problem.name().into(),
            description: String::new(),
            points: 100.0,
            is_bonus: false,
            is_manual: false,
            minimum: 0.0,
        };
        let group = Group { name: String::new(), weight: 1.0, only_optimal: false, cases };
        Self {
            title: problem.title().into(),
            catalogue,
            strictness: Strictness::Strict,
            naming: Naming::Files,
            most_drawn: 50,
            limits: limits(Duration::from_secs(2), 512),
            penalty: 0.0,
            deadline: Deadline::default(),
            criteria: vec![Criterion {
                heading,
                measure: Measure::Cases(0),
                languages: Vec::new(),
            }],
            parts: vec![Part { problem, groups: vec![group] }],
        }
    }

    /// The terms on which a program is examined for `problem`.
    pub fn exam<'a>(&self, problem: &dyn Problem, cases: &'a [&'a NamedCase]) -> Exam<'a> {
        let with_aspects = self.criteria.iter().any(|criterion| match criterion.measure {
            Measure::Aspect(part, _) => self.parts[part].problem.name() == problem.name(),
            _ => false,
        });
        Exam { cases, limits: self.limits, strictness: self.strictness, with_aspects }
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.parts.iter().flat_map(|part| &part.groups)
    }

    pub fn terms(&self) -> Terms {
        let (seconds, megabytes) = (self.limits.cpu.as_secs_f64(), self.limits.memory >> 20);
        let mut limits = format!("{seconds} s de procesador y {megabytes} MB por caso");
        let mut rules = Vec::new();
        if self.naming == Naming::People {
            let with_cases = self.parts.iter().filter(|part| !part.groups.is_empty());
            rules.extend(with_cases.map(Part::rule));
        } else {
            let count = counted(self.parts[0].cases().len(), "caso", "casos");
            limits = format!("{count} · {limits}");
            if self.groups().all(|group| group.only_optimal) {
                limits += " · solo cuentan las respuestas óptimas";
            }
        }
        if self.penalty > 0.0 {
            rules.push(format!(
                "Un caso pierde el {} % si la salida lleva texto de más, como preguntas o \
                 corchetes, o si el programa necesita los números en varias líneas.",
                points(100.0 * self.penalty)
            ));
        }
        if self.criteria.iter().any(|criterion| matches!(criterion.measure, Measure::Speed)) {
            rules.push(speed::rule());
        }
        for Criterion { heading, .. } in self.criteria.iter().filter(|it| it.heading.minimum > 0.0)
        {
            let (name, minimum) = (&heading.name, points(heading.minimum));
            rules.push(format!("Con menos de {minimum} puntos en {name}, toda la nota es 0."));
        }
        rules.extend(self.deadline.rule());
        Terms {
            title: self.title.clone(),
            naming: self.naming,
            due: self.deadline.in_words(),
            limits,
            rules,
            rubric: self.criteria.iter().map(|criterion| criterion.heading.clone()).collect(),
            cases: self
                .parts
                .iter()
                .map(|part| (part.problem.name().into(), part.listing()))
                .collect(),
        }
    }
}
