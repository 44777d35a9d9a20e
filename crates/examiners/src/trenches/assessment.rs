//! What is found about a game, and what that is worth.

use super::game::Game;
use crate::{Exhibit, Finding};

/// The criteria, in the order of the assessments.
pub const ASPECTS: [&str; 4] = ["ubicacion", "movimiento", "municiones", "integracion"];

/// What was found about a program.
pub struct Assessed {
    pub assessments: [Assessment; 4],
    /// Some games of legal shots; at least one.
    pub games: Vec<Game>,
}

/// A broken rule.
pub struct Fault {
    /// The share of the criterion that it costs.
    pub cost: f64,
    pub reason: String,
    pub exhibit: Exhibit,
}

/// What was found about one criterion.
#[derive(Default)]
pub struct Assessment {
    pub faults: Vec<Fault>,
    /// What could not be checked. Any of these leaves the criterion to a person.
    pub doubts: Vec<String>,
    /// What was checked and found right, and what else is worth knowing.
    pub notes: Vec<String>,
    /// What was seen, besides the faults.
    pub exhibits: Vec<Exhibit>,
}

impl Assessment {
    pub fn doubtful(doubt: &str) -> Self {
        Self { doubts: vec![doubt.into()], ..Self::default() }
    }
}

pub fn findings(assessments: [Assessment; 4]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (assessment, aspect) in assessments.into_iter().zip(ASPECTS) {
        let (mut left, mut sentences, mut exhibits) = (1.0, Vec::new(), Vec::new());
        for fault in assessment.faults {
            left = f64::max(left - fault.cost, 0.0);
            sentences.push(fault.reason);
            exhibits.push(fault.exhibit);
        }
        let score = (assessment.doubts.is_empty() || left == 0.0).then_some(left);
        let reason = [sentences, assessment.doubts, assessment.notes].concat().join(" ");
        exhibits.extend(assessment.exhibits);
        findings.push(Finding { aspect: aspect.into(), score, reason, exhibits });
    }
    findings
}
