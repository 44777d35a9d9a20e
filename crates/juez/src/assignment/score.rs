//! What one program earns, by the rules of its groups of cases and the penalty.

use std::time::Duration;

use board_check::Verdict;
use board_check::text::{counted, points};
use runner::Refusal;

use super::rubric::{Assignment, Measure, Part};
use super::speed;
use crate::results::{CaseMark, ProgramGrade, ProgramResult, Work};

/// A number from 0 to 1, or the reason why a person has to give it.
type Score = Result<f64, String>;

/// `score` of `most` points, to two decimals, and all of them only if nothing was lost.
pub fn rounded(score: f64, most: f64) -> f64 {
    if whole(score) == 1.0 {
        return most;
    }
    ((score * most * 100.0).round() / 100.0).min(((most - 0.01) * 100.0).round() / 100.0).max(0.0)
        + 0.0
}

/// Shares that add up to 1 may fall a rounding error short of it.
fn whole(score: f64) -> f64 {
    if score > 1.0 - 1e-9 { 1.0 } else { score }
}

impl Assignment {
    /// What `program` earns for `part` by `measure`.
    pub fn score(&self, part: &Part, program: &ProgramResult, measure: &Measure) -> Score {
        let examination = match &program.work {
            Work::Examined(examination) => examination,
            Work::DidNotCompile(_) => return Ok(0.0),
            Work::NotGraded(fault) => return Err(fault.clone()),
        };
        let undecided = || examination.undecided.clone().unwrap_or("no se pudo medir".into());
        if let Measure::Aspect(_, aspect) = measure {
            let finding = examination.findings.iter().find(|finding| finding.aspect == *aspect);
            let finding = finding.ok_or_else(undecided)?;
            return finding.score.map(whole).ok_or(finding.reason.clone());
        }
        if examination.undecided.is_some() {
            return Err(undecided());
        }
        if let Some(case) = examination.cases.iter().find(|case| case.verdict == Verdict::NotGraded)
        {
            return Err(case.reason.clone());
        }
        let mut total = 0.0;
        for (case, (_, share)) in self.case_marks(part, program).iter().zip(part.shares()) {
            let earned = match measure {
                Measure::Speed if case.verdict != Verdict::Optimal => 0.0,
                Measure::Speed => speed::credit(case.cpu.saturating_sub(program.start_up)),
                _ => case.score,
            };
            total += share * earned;
        }
        Ok(whole(total))
    }

    /// The cases of `program`, after the rules of their groups and the penalty.
    fn case_marks(&self, part: &Part, program: &ProgramResult) -> Vec<CaseMark> {
        let shares = part.shares();
        let all =
            |verdict| vec![CaseMark { verdict, score: 0.0, cpu: Duration::ZERO }; shares.len()];
        let cases = match &program.work {
            Work::Examined(examination) if examination.undecided.is_none() => &examination.cases,
            Work::DidNotCompile(_) => return all(Verdict::NoCompile),
            _ => return all(Verdict::NotGraded),
        };
        let mut marks = Vec::new();
        for (case, (group, _)) in cases.iter().zip(&shares) {
            let mut score = if group.only_optimal && case.score < 1.0 { 0.0 } else { case.score };
            if case.is_penalised {
                score *= 1.0 - self.penalty;
            }
            marks.push(CaseMark { verdict: case.verdict, score, cpu: case.cpu });
        }
        let mut rest = &mut marks[..];
        for group in &part.groups {
            let its = rest.split_off_mut(..group.cases.len()).unwrap_or_default();
            if group.by_worst {
                let worst = its.iter().map(|mark| mark.score).fold(1.0, f64::min);
                its.iter_mut().for_each(|mark| mark.score = worst);
            }
        }
        marks
    }

    pub(super) fn program_grade(&self, program: &ProgramResult) -> ProgramGrade {
        let part = self.parts.iter().find(|part| part.problem.name() == program.problem);
        let part = part.expect("it was examined for a part");
        let score = if part.groups.is_empty() {
            let aspects = part.problem.aspects();
            let score =
                |aspect: &&'static str| self.score(part, program, &Measure::Aspect(0, aspect));
            aspects.iter().map(score).sum::<Score>().map(|sum| sum / aspects.len() as f64)
        } else {
            self.score(part, program, &Measure::Cases(0))
        };
        ProgramGrade {
            problem: program.problem.clone(),
            name: program.files[0].clone(),
            language: program.language.clone(),
            lines: program.lines,
            points: score.ok().map(|score| rounded(score, 100.0)),
            cases: self.case_marks(part, program),
            remarks: self.program_remarks(program),
            machine_fault: match &program.work {
                Work::NotGraded(fault) => Some(fault.clone()),
                _ => None,
            },
        }
    }

    fn program_remarks(&self, program: &ProgramResult) -> Vec<String> {
        let examination = match &program.work {
            Work::Examined(examination) => examination,
            Work::DidNotCompile(messages) => {
                return vec![Refusal::heading(messages).unwrap_or("no compila").into()];
            }
            Work::NotGraded(fault) => return vec![format!("fallo de la máquina: {fault}")],
        };
        let mut remarks = Vec::new();
        let statuses: Vec<i32> =
            examination.cases.iter().filter_map(|case| case.odd_status).collect();
        if let Some(status) = statuses.first() {
            let cases = counted(statuses.len(), "caso", "casos");
            remarks.push(format!(
                "terminó con estado {status} en vez de 0 ({cases}); no resta puntos"
            ));
        }
        remarks.extend(examination.remarks.iter().cloned());
        let penalised = examination.cases.iter().filter(|case| case.is_penalised).count();
        if penalised > 0 && self.penalty > 0.0 {
            remarks.push(format!(
                "penalización del {} % en {}, por texto de más o por la forma de leer",
                points(100.0 * self.penalty),
                counted(penalised, "caso", "casos")
            ));
        }
        remarks
    }
}
