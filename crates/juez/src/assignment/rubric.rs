//! What an assignment is made of.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use examiners::own::Judging;
use examiners::{Catalogue, Exam, NamedCase, Problem};
use runner::Strictness;
use sandbox::Limits;

use super::lateness::Deadline;
use crate::results::Heading;

/// The folder beside `tarea.toml` that has one of solutions for each problem.
pub const SOLUTIONS: &str = "soluciones";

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
}

impl Assignment {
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

    /// The folder of its `tarea.toml`.
    pub fn home(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new(""))
    }

    /// The teacher's files that no student's program may read: cases, solutions and checkers.
    pub fn secrets(&self) -> Vec<PathBuf> {
        let Some(home) = &self.folder else { return Vec::new() };
        let mut secrets = vec![home.join("casos"), home.join(SOLUTIONS)];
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
}
