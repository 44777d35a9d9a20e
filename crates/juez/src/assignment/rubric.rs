//! What an assignment is made of, and how it is put into words.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use board_check::text::{counted, points};
use examiners::own::Judging;
use examiners::{Catalogue, Exam, NamedCase, Problem};
use runner::{Language, Strictness};
use sandbox::Limits;

use super::lateness::Deadline;
use super::speed;
use crate::results::{Heading, Naming, Terms};

pub const SECONDS: RangeInclusive<f64> = 0.05..=600.0;
pub const MEGABYTES: RangeInclusive<f64> = 16.0..=65_536.0;

pub struct Assignment {
    pub title: String,
    /// That of its `tarea.toml`, once its cases are read from there.
    pub folder: Option<PathBuf>,
    /// What its teacher should know of its files.
    pub warnings: Vec<String>,
    pub catalogue: Catalogue,
    pub strictness: Strictness,
    pub naming: Naming,
    /// The most failing cases that are drawn for one program.
    pub most_drawn: usize,
    /// Whether a student's page may show every secret case.
    pub shows_all_cases: bool,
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
    /// The names of the groups that weigh nothing.
    pub left_out: Vec<String>,
    /// Its own limits, in place of the assignment's.
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
}

pub struct Group {
    /// Empty if it is the only one, and holds every case.
    pub name: String,
    pub weight: f64,
    pub only_optimal: bool,
    /// Each of its cases earns what the worst of them does.
    pub by_worst: bool,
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

impl Group {
    /// The group of a problem that has no others.
    pub fn of_all(cases: Vec<NamedCase>) -> Self {
        Self { name: String::new(), weight: 1.0, only_optimal: false, by_worst: false, cases }
    }
}

impl Part {
    pub fn new(problem: Arc<dyn Problem>, groups: Vec<Group>) -> Self {
        let settings = problem.exercise().map(|exercise| &exercise.settings);
        let (time, megabytes) = settings.map_or((None, None), |own| (own.time, own.memory));
        Self { problem, groups, left_out: Vec::new(), time, megabytes }
    }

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

impl Assignment {
    /// The preset for a problem by itself: a real judge's strictness, and a row for each file.
    pub fn bare(name: &str, cases: Vec<NamedCase>) -> Self {
        let mut catalogue = Catalogue::built_in();
        // With no other problem to name, each file is taken for what it is said to be.
        catalogue.problems.retain(|problem| problem.name() == name);
        let problem = catalogue.named(name).expect("it is built in").clone();
        let heading = Heading {
            name: problem.name().into(),
            description: String::new(),
            points: 100.0,
            is_bonus: false,
            is_manual: false,
            minimum: 0.0,
        };
        Self {
            folder: None,
            warnings: Vec::new(),
            title: problem.title().into(),
            catalogue,
            strictness: Strictness::Strict,
            naming: Naming::Files,
            most_drawn: 50,
            shows_all_cases: true,
            limits: limits(Duration::from_secs(2), 512),
            penalty: 0.0,
            deadline: Deadline::default(),
            criteria: vec![Criterion {
                heading,
                measure: Measure::Cases(0),
                languages: Vec::new(),
            }],
            parts: vec![Part::new(problem, vec![Group::of_all(cases)])],
        }
    }

    /// The terms on which a program is examined for `problem`.
    pub fn exam<'a>(&self, problem: &dyn Problem, cases: &'a [&'a NamedCase]) -> Exam<'a> {
        let with_aspects = self.criteria.iter().any(|criterion| match criterion.measure {
            Measure::Aspect(part, _) => self.parts[part].problem.name() == problem.name(),
            _ => false,
        });
        Exam { cases, limits: self.limits_of(problem), strictness: self.strictness, with_aspects }
    }

    /// The limits of one run on a case of `problem`.
    pub fn limits_of(&self, problem: &dyn Problem) -> Limits {
        let part = self.parts.iter().find(|part| part.problem.name() == problem.name());
        let (time, megabytes) = part.map_or((None, None), |part| (part.time, part.megabytes));
        limits(time.unwrap_or(self.limits.cpu), megabytes.unwrap_or(self.limits.memory >> 20))
    }

    /// Sets those limits that are given, for every problem.
    pub fn override_limits(&mut self, time: Option<Duration>, megabytes: Option<u64>) {
        let usual = self.limits;
        self.limits = limits(time.unwrap_or(usual.cpu), megabytes.unwrap_or(usual.memory >> 20));
        for part in &mut self.parts {
            part.time = time.or(part.time);
            part.megabytes = megabytes.or(part.megabytes);
        }
    }

    /// The teacher's files that no student's program may read: cases, solutions and checkers.
    pub fn secrets(&self) -> Vec<PathBuf> {
        let Some(home) = &self.folder else { return Vec::new() };
        let mut secrets = vec![home.join("casos"), home.join("soluciones")];
        for exercise in self.catalogue.problems.iter().filter_map(|problem| problem.exercise()) {
            if let Judging::Checker(checking) = &exercise.settings.judging {
                secrets.push(home.join(&checking.path));
                secrets.extend(checking.files(home).iter().map(|file| home.join(file)));
            }
        }
        secrets
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.parts.iter().flat_map(|part| &part.groups)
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

    pub fn terms(&self) -> Terms {
        let mut limits = self.limits_in_words();
        let mut rules = Vec::new();
        if self.naming == Naming::People {
            rules.extend(self.languages_in_words());
            let with_cases = self.parts.iter().filter(|part| !part.groups.is_empty());
            for part in with_cases {
                rules.push(part.rule());
                rules.extend(part.problem.rule());
            }
        } else {
            let count = counted(self.parts[0].cases().len(), "caso", "casos");
            limits = format!("{count} · {limits}");
            if self.groups().all(|group| group.only_optimal) {
                limits += " · solo cuentan las respuestas óptimas";
            }
        }
        let are_all_own = self.parts.iter().all(|part| part.problem.exercise().is_some());
        if self.penalty > 0.0 && are_all_own && !self.parts.is_empty() {
            rules.push(format!(
                "Un caso pierde el {} % si el programa hace preguntas o una pausa, o si necesita los \
                 datos en otras líneas.",
                points(100.0 * self.penalty)
            ));
        } else if self.penalty > 0.0 {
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
            secrets: self
                .parts
                .iter()
                .map(|part| (part.problem.name().into(), self.secrets_of(part)))
                .collect(),
            cases: self
                .parts
                .iter()
                .map(|part| (part.problem.name().into(), part.listing()))
                .collect(),
        }
    }
}
