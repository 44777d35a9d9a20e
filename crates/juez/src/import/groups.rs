//! From a package's tree of test groups to the flat, weighted groups of an assignment.
//!
//! Ours add up, and each earns the mean of its cases or the worst. So a sum is flattened, and a
//! subtree that one failed case brings to 0 becomes one group. Whatever fits neither is refused, or
//! named if it only makes the package harsher than we are.

use super::data::{Aggregate, Node, SAMPLE, TestData};
use super::draft::Draft;

pub struct Group {
    /// That of the test group it comes from.
    pub path: String,
    pub weight: f64,
    pub by_worst: bool,
    pub only_optimal: bool,
    /// Their paths in the package, without extension.
    pub cases: Vec<String>,
}

impl Group {
    /// The one group of a problem that is passed only by earning the whole of every case.
    pub fn of_all(data: &TestData) -> Self {
        let (path, cases) = ("data".into(), data.root.all_cases());
        Self { path, weight: 1.0, by_worst: true, only_optimal: true, cases }
    }

    fn new(node: &Node, weight: f64, by_worst: bool, cases: Vec<String>) -> Self {
        let (path, only_optimal) = (node.path.clone(), node.rule.only_optimal);
        Self { path, weight, by_worst, only_optimal, cases }
    }
}

/// What a case or a test group comes to.
struct Part {
    groups: Vec<Group>,
    /// It is accepted only if all its cases are.
    needs_all: bool,
}

struct Flattener<'a, 'b> {
    data: &'a TestData,
    validator_scores: bool,
    draft: &'a mut Draft<'b>,
}

/// `validator_scores` says that the points of a case are those that the validator writes.
pub fn flatten(
    data: &TestData,
    validator_scores: bool,
    draft: &mut Draft,
) -> Result<Vec<Group>, String> {
    let groups = Flattener { data, validator_scores, draft }.part(&data.root)?.groups;
    let total = weight(&groups);
    if total == 0.0 {
        return Err("ningún caso da puntos".into());
    }
    if let Some(most) = data.root.rule.most.filter(|most| (most - total).abs() > 1e-6) {
        draft.notes.push(format!(
            "el paquete dice valer {most} y sus grupos suman {total}, que aquí es la nota entera"
        ));
    }
    Ok(groups)
}

fn weight(groups: &[Group]) -> f64 {
    groups.iter().map(|group| group.weight).sum()
}

impl Flattener<'_, '_> {
    fn part(&mut self, node: &Node) -> Result<Part, String> {
        let Node { path, rule, .. } = node;
        let mut parts = Vec::new();
        for case in &node.cases {
            let groups = vec![Group::new(node, self.worth(node, case)?, true, vec![case.clone()])];
            parts.push(Part { groups, needs_all: true });
        }
        for child in &node.children {
            parts.push(self.part(child)?);
        }
        let count = parts.len();
        let all_need_all = parts.iter().all(|part| part.needs_all);
        let is_whole = |part: &Part| matches!(&part.groups[..], [group] if group.by_worst);
        let weights = parts.iter().map(|part| weight(&part.groups));
        let is_sum = matches!(rule.aggregate, Aggregate::Sum | Aggregate::Mean);
        let scale = if rule.aggregate == Aggregate::Mean { 1.0 / count as f64 } else { 1.0 };

        let merged_weight = match rule.aggregate {
            _ if count < 2 => None,
            Aggregate::Least if parts.iter().all(is_whole) => weights.reduce(f64::min),
            _ if is_sum && all_need_all && !rule.forgives && !self.validator_scores => {
                Some(scale * weights.sum::<f64>())
            }
            _ if is_sum => None,
            _ => {
                return Err(format!(
                    "«{path}» vale lo que la mejor de sus partes, o la peor de varias sumas, y \
                     juez no puntúa así"
                ));
            }
        };
        let mut groups = Vec::new();
        if let Some(weight) = merged_weight {
            groups.push(Group::new(node, weight, true, node.all_cases()));
        } else {
            if count > 1 && (rule.stops || !rule.forgives) {
                self.draft.notes.push(format!(
                    "en {path}, fallar una parte quita los puntos de otras; aquí cada parte \
                     conserva los suyos"
                ));
            }
            let (own, below) = parts.split_at_mut(node.cases.len());
            if !own.is_empty() {
                let weight = own.iter().map(|part| weight(&part.groups)).sum();
                groups.push(Group::new(node, weight, own.len() == 1, node.cases.clone()));
            }
            groups.extend(below.iter_mut().flat_map(|part| part.groups.drain(..)));
            for group in &mut groups {
                group.weight *= scale;
            }
        }
        self.require(node, &mut groups)?;
        Ok(Part { groups, needs_all: all_need_all && (!rule.forgives || count == 1) })
    }

    /// The most points of `case`, which is one of those of `node`.
    fn worth(&mut self, node: &Node, case: &str) -> Result<f64, String> {
        let Node { path, rule, .. } = node;
        if !self.validator_scores {
            return Ok(rule.worth);
        }
        let count = (node.cases.len() + node.children.len()) as f64;
        let worth = match rule.most {
            Some(most) if rule.aggregate == Aggregate::Sum => most / count,
            Some(most) => most,
            // In the legacy format, nothing else bounds a validator's score.
            None if self.draft.is_legacy => {
                let cause = "el puntaje no tiene tope, y una nota lo necesita";
                return Err(format!("en «{path}» {cause}"));
            }
            None => rule.worth,
        };
        let written = if rule.shares_most { worth / count } else { worth };
        self.draft.most_scores.insert(case.into(), written);
        Ok(worth)
    }

    /// A group that earns its worst case depends on another if it has that one's cases too.
    fn require(&mut self, node: &Node, groups: &mut [Group]) -> Result<(), String> {
        for required in &node.rule.requires {
            let sibling = self.data.root.children.iter().find(|other| other.path == *required);
            let cases = match sibling {
                Some(sibling) => self.with_requirements(sibling),
                None if required == SAMPLE => self.data.samples.clone(),
                None => return Err(format!("«{}» exige «{required}», que falta", node.path)),
            };
            for group in groups.iter_mut() {
                if !group.by_worst {
                    let path = &group.path;
                    self.draft
                        .notes
                        .push(format!("{path} exige pasar {required}; aquí puntúa aunque no"));
                    continue;
                }
                for case in &cases {
                    if !group.cases.contains(case) {
                        group.cases.push(case.clone());
                    }
                }
            }
        }
        Ok(())
    }

    /// The cases of `node` and of all that it requires. A group may require only earlier ones.
    fn with_requirements(&self, node: &Node) -> Vec<String> {
        let (mut wanted, mut cases) = (vec![&node.path], Vec::new());
        for other in self.data.root.children.iter().rev() {
            if wanted.contains(&&other.path) {
                cases.extend(other.all_cases());
                wanted.extend(&other.rule.requires);
            }
        }
        if wanted.iter().any(|path| *path == SAMPLE) {
            cases.extend(self.data.samples.iter().cloned());
        }
        cases
    }
}
