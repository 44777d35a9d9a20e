//! The tree of test groups under `data/`, read alike from both versions of the format.
//!
//! In the legacy one every folder is a group, which inherits what its `testdata.yaml` does not say.
//! In the current one only a folder with a `test_group.yaml` is, and it inherits only the validator's
//! arguments. Either becomes a [`Rule`], so nothing that scores the tree reads a key of the format.

use std::mem;

use super::draft::Draft;
use super::package::{Package, join};
use super::yaml::{Settings, amount};
use crate::export::scripts::WHOLE;

pub const SAMPLE: &str = "data/sample";
const SECRET: &str = "data/secret";
const LEGACY_FILE: &str = "testdata.yaml";
const CURRENT_FILE: &str = "test_group.yaml";

const LEGACY_KEYS: &str = "on_reject grading grader_flags input_validator_flags \
    output_validator_flags accept_score reject_score range scoring";
const CURRENT_KEYS: &str = "max_score score_aggregation require_pass args input_validator_args \
    output_validator_args input_visualizer_args output_visualizer_args full_feedback hint \
    description";

/// A test group.
pub struct Node {
    pub path: String,
    pub rule: Rule,
    /// The paths of its own cases, without extension.
    pub cases: Vec<String>,
    pub children: Vec<Node>,
}

/// How a group's score comes from those of its cases and subgroups.
#[derive(Clone)]
pub struct Rule {
    pub aggregate: Aggregate,
    /// It keeps its score although a part is rejected.
    pub forgives: bool,
    /// Nothing is run after a part that is rejected.
    pub stops: bool,
    /// The points of an accepted case.
    pub worth: f64,
    /// The most that the group can score, if it is said.
    pub most: Option<f64>,
    /// A validator's score is out of the case's share of that, and not out of all of it.
    pub shares_most: bool,
    /// The paths of the groups that must be passed for it to score.
    pub requires: Vec<String>,
    /// An answer that earns only part of its case earns nothing.
    pub only_optimal: bool,
    ignores_sample: bool,
    /// The validator's arguments.
    flags: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aggregate {
    Sum,
    Mean,
    Least,
    Greatest,
}

const DEFAULT: Rule = Rule {
    aggregate: Aggregate::Sum,
    forgives: false,
    stops: true,
    worth: 1.0,
    most: None,
    shares_most: false,
    requires: Vec::new(),
    only_optimal: false,
    ignores_sample: false,
    flags: Vec::new(),
};

pub struct TestData {
    /// What counts for the verdict or the score.
    pub root: Node,
    pub samples: Vec<String>,
    /// The validator's arguments, which all cases share.
    pub flags: Vec<String>,
}

struct Walker<'a> {
    package: &'a Package,
    is_scoring: bool,
    /// The validator's arguments are for the scripts that `juez exportar` put around it.
    is_wrapped: bool,
    /// A group has the keys of a draft of the current version.
    is_draft: bool,
    notes: &'a mut Vec<String>,
    /// The first case that was met, and its arguments for the validator.
    first: Option<(String, Vec<String>)>,
}

pub fn read(draft: &mut Draft, is_scoring: bool, is_wrapped: bool) -> Result<TestData, String> {
    let Draft { package, is_legacy, ref mut notes, .. } = *draft;
    let files = package.files_under("data")?;
    if !files.iter().any(|path| path.starts_with("data/secret/") && path.ends_with(".in")) {
        return Err("no tiene casos en data/secret; quizá falta generarlos".into());
    }
    // Packages of the years between the versions name the new one and keep the old files.
    let has = |name: &str| files.iter().any(|path| runner::kinds::name(path) == name);
    let (has_legacy, has_current) = (has(LEGACY_FILE), has(CURRENT_FILE));
    if has_legacy && has_current {
        return Err(format!("mezcla {LEGACY_FILE} con {CURRENT_FILE}"));
    }
    let samples = cases_under(package, SAMPLE)?;
    let mut walker =
        Walker { package, is_scoring, is_wrapped, is_draft: false, notes, first: None };
    let root = match has_legacy || (is_legacy && !has_current) {
        true => walker.legacy_root()?,
        false => walker.current_root()?,
    };
    let flags = walker.first.unwrap_or_default().1;
    Ok(TestData { root, samples, flags })
}

fn cases_under(package: &Package, folder: &str) -> Result<Vec<String>, String> {
    let files = package.files_under(folder)?;
    Ok(files.iter().filter_map(|path| path.strip_suffix(".in")).map(String::from).collect())
}

impl Node {
    pub fn all_cases(&self) -> Vec<String> {
        let below = self.children.iter().flat_map(Node::all_cases);
        self.cases.iter().cloned().chain(below).collect()
    }
}

impl Walker<'_> {
    fn legacy_root(&mut self) -> Result<Node, String> {
        let rule = self.legacy_rule("data", &DEFAULT)?;
        let (sample, secret) = (self.legacy(SAMPLE, &rule)?, self.legacy(SECRET, &rule)?);
        let has_samples = !sample.all_cases().is_empty();
        // In the draft, only the secret cases ever score.
        if !has_samples || self.is_draft {
            return Ok(secret);
        }
        if rule.ignores_sample {
            if rule.stops {
                self.notes.push("en el paquete, fallar un ejemplo da 0; aquí no resta".into());
            }
            return Ok(secret);
        }
        Ok(Node { path: "data".into(), rule, cases: Vec::new(), children: vec![sample, secret] })
    }

    fn legacy(&mut self, path: &str, inherited: &Rule) -> Result<Node, String> {
        let rule = self.legacy_rule(path, inherited)?;
        let mut node = Node { path: path.into(), rule, cases: Vec::new(), children: Vec::new() };
        for name in self.package.list(path) {
            let inner = join(path, &name);
            if self.package.is_folder(&inner) {
                let child = self.legacy(&inner, &node.rule)?;
                node.children.extend(Some(child).filter(|child| !child.all_cases().is_empty()));
            } else if let Some(case) = inner.strip_suffix(".in") {
                self.check_case(case, &node.rule)?;
                node.cases.push(case.into());
            } else if !name.contains('.') {
                // A link that leads nowhere may stand for a whole group.
                self.package.file(&inner)?;
            }
        }
        Ok(node)
    }

    fn legacy_rule(&mut self, path: &str, inherited: &Rule) -> Result<Rule, String> {
        let settings = Settings::open(self.package, &join(path, LEGACY_FILE))?;
        self.notes.extend(settings.unknown(LEGACY_KEYS));
        let mut rule = inherited.clone();
        if settings.text("grading").is_some_and(|grading| grading != "default") {
            return Err(
                settings.mistake("grading", "pide un calificador propio, y juez no los usa")
            );
        }
        if settings.number("reject_score")?.is_some_and(|score| score > 0.0) {
            return Err(settings.mistake("reject_score", "da puntos por fallar, y juez no"));
        }
        if let Some(on_reject) = settings.text("on_reject") {
            rule.stops = on_reject != "continue";
        }
        if let Some(flags) = settings.words("grader_flags")? {
            (rule.aggregate, rule.forgives, rule.ignores_sample) = (Aggregate::Sum, false, false);
            for flag in flags {
                match &*flag {
                    "sum" => rule.aggregate = Aggregate::Sum,
                    "avg" => rule.aggregate = Aggregate::Mean,
                    "min" => rule.aggregate = Aggregate::Least,
                    "max" => rule.aggregate = Aggregate::Greatest,
                    "always_accept" | "accept_if_any_accepted" => rule.forgives = true,
                    "ignore_sample" => rule.ignores_sample = true,
                    "worst_error" | "first_error" => {}
                    _ => return Err(settings.mistake("grader_flags", &format!("no admite {flag}"))),
                }
            }
        }
        if rule.forgives && !self.is_scoring {
            return Err(settings.mistake("grader_flags", "acepta a quien falla, sin dar puntaje"));
        }
        if let Some(range) = settings.words("range")? {
            rule.most = range.last().and_then(|most| amount(most));
        }
        rule.worth = settings.number("accept_score")?.unwrap_or(rule.worth);
        rule.flags = settings.words("output_validator_flags")?.unwrap_or(rule.flags);
        if self.is_wrapped {
            rule.only_optimal = mem::take(&mut rule.flags).iter().any(|flag| flag == WHOLE);
        }
        if settings.has("scoring") {
            // In the draft, failing a case loses only its points.
            rule.worth = settings.number("scoring.score")?.unwrap_or(rule.worth);
            rule.aggregate = match settings.text("scoring.aggregation").as_deref() {
                Some("sum") => Aggregate::Sum,
                Some("min") => Aggregate::Least,
                _ => return Err(settings.mistake("scoring.aggregation", "debe ser sum o min")),
            };
            (rule.forgives, rule.stops, self.is_draft) = (true, false, true);
        }
        Ok(rule)
    }

    fn current_root(&mut self) -> Result<Node, String> {
        let sample = self.current(SAMPLE, &[])?;
        let secret = self.current(SECRET, &[])?;
        if self.is_scoring {
            return Ok(secret);
        }
        let children = vec![sample, secret];
        Ok(Node { path: "data".into(), rule: DEFAULT, cases: Vec::new(), children })
    }

    fn current(&mut self, path: &str, inherited: &[String]) -> Result<Node, String> {
        let settings = self.current_settings(&join(path, CURRENT_FILE))?;
        let flags = settings.words("output_validator_args")?.unwrap_or(inherited.into());
        let rule = Rule { flags, forgives: true, stops: false, ..DEFAULT };
        let mut node = Node { path: path.into(), rule, cases: Vec::new(), children: Vec::new() };
        for name in self.package.list(path) {
            let inner = join(path, &name);
            if self.package.is_folder(&inner) && self.package.has(&join(&inner, CURRENT_FILE)) {
                node.children.push(self.current(&inner, &node.rule.flags)?);
                continue;
            }
            if !name.contains('.') && !self.package.is_folder(&inner) {
                self.package.file(&inner)?;
            }
            for case in cases_under(self.package, &inner)? {
                self.check_case(&case, &node.rule)?;
                node.cases.push(case);
            }
        }
        if !self.is_scoring || path == SAMPLE {
            return Ok(node);
        }

        let (rule, is_secret) = (&mut node.rule, path == SECRET);
        let is_unbounded = settings.text("max_score").map_or(!is_secret, |it| it == "unbounded");
        if is_unbounded {
            return Err(settings.mistake("max_score", "no tiene tope, y una nota lo necesita"));
        }
        rule.worth = settings.number("max_score")?.unwrap_or(100.0);
        rule.most = Some(rule.worth);
        rule.aggregate = match settings.text("score_aggregation").as_deref() {
            None if !is_secret => Aggregate::Least,
            Some("pass-fail" | "min") => Aggregate::Least,
            None | Some("sum") if node.children.is_empty() => Aggregate::Mean,
            None | Some("sum") => Aggregate::Sum,
            _ => return Err(settings.mistake("score_aggregation", "debe ser pass-fail, sum o min")),
        };
        rule.shares_most = rule.aggregate == Aggregate::Mean;
        let required = settings.words("require_pass")?.unwrap_or_default();
        rule.requires = required.iter().map(|name| join("data", name)).collect();
        Ok(node)
    }

    fn current_settings(&mut self, path: &str) -> Result<Settings, String> {
        let settings = Settings::open(self.package, path)?;
        self.notes.extend(settings.unknown(CURRENT_KEYS));
        if settings.words("args")?.is_some_and(|arguments| !arguments.is_empty()) {
            return Err(
                settings.mistake("args", "da argumentos al programa, y juez solo la entrada")
            );
        }
        Ok(settings)
    }

    /// Refuses a `case` that needs more than its input, or is judged unlike the others.
    fn check_case(&mut self, case: &str, rule: &Rule) -> Result<(), String> {
        if self.package.has(&format!("{case}.files")) {
            let cause = "da archivos al programa, y juez solo la entrada";
            return Err(format!("«{case}.files» {cause}"));
        }
        let settings = self.current_settings(&format!("{case}.yaml"))?;
        let flags = settings.words("output_validator_args")?.unwrap_or(rule.flags.clone());
        let (first, usual) = self.first.get_or_insert_with(|| (case.into(), flags.clone()));
        if *usual != flags {
            return Err(format!(
                "«{first}» y «{case}» se comparan con argumentos distintos, y juez usa los mismos \
                 en todo un ejercicio"
            ));
        }
        Ok(())
    }
}
