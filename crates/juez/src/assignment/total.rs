//! From the marks that were found to the grade: the teacher's own marks, the minima, lateness and
//! the adjustment, in that order.

use std::collections::BTreeMap;

use board_check::text::{counted, points};

use super::lateness::{LatePenalty, Lateness};
use super::manual::{Cell, Column};
use super::rubric::Assignment;
use crate::results::{Grade, Heading};

/// What bears on a grade besides the programs.
#[derive(Default)]
pub struct Decisions {
    pub cells: BTreeMap<Column, Cell>,
    /// `None` if nothing tells of it, and the work is taken to be on time.
    pub lateness: Option<Lateness>,
    /// Why this may not be the hand-in that should count.
    pub doubt: Option<String>,
}

/// Completes `grade`, which has only its automatic marks.
pub fn settle(assignment: &Assignment, grade: &mut Grade, decisions: &Decisions) {
    let mut lateness = decisions.lateness.clone().unwrap_or(Lateness::Days(0));
    let rubric: Vec<&Heading> = assignment.criteria.iter().map(|it| &it.heading).collect();
    for (&column, cell) in &decisions.cells {
        match (column, &cell.doubt) {
            (Column::Mark(index), Some(doubt)) => {
                (grade.marks[index].points, grade.marks[index].note) = (None, doubt.clone());
                grade.marks[index].advice.clear();
                grade.outdated.push(index);
            }
            (Column::Mark(index), None) => {
                let (mark, name) = (&mut grade.marks[index], &rubric[index].name);
                if let Some(found) = mark.points.replace(cell.number()) {
                    grade
                        .notices
                        .push(format!("{name} se calificó a mano; juez le daba {}", points(found)));
                }
                mark.note = "Calificado a mano".into();
            }
            (Column::Comment, None) => grade.comment = cell.text.clone(),
            (Column::CommentOn(index), None) => grade.marks[index].comment = cell.text.clone(),
            (Column::Adjustment, None) => grade.adjustment = Some(cell.number()),
            (Column::Adjustment, Some(doubt)) => grade.undecided.push(format!("ajuste: {doubt}")),
            (Column::DaysLate, None) => lateness = Lateness::Days(cell.number() as u32),
            (Column::DaysLate, Some(_)) if lateness != Lateness::Days(cell.number() as u32) => {
                let reason = "dias_tarde era para otra entrega; cámbielo, bórrelo o confírmelo";
                lateness = Lateness::Unknown(reason.into());
            }
            _ => {}
        }
    }
    let penalty = assignment.deadline.penalty;
    match (&lateness, penalty) {
        (&Lateness::Days(days @ 1..), _) => {
            // With a penalty, the student's page says it in the arithmetic.
            let told = if penalty.is_some() { &mut grade.notices } else { &mut grade.remarks };
            told.push(format!("entregó con {} de retraso", counted(days as usize, "día", "días")));
        }
        // A doubt about the hand-in says it all.
        (Lateness::Unknown(reason), Some(_)) if decisions.doubt.is_none() => {
            grade.undecided.push(format!("retraso: {reason}"))
        }
        _ => {}
    }
    if let Some(doubt) = &decisions.doubt {
        grade.undecided.push(format!("entrega: {doubt}"));
        return;
    }

    for (heading, mark) in rubric.iter().zip(&grade.marks) {
        if let Some(earned) = mark.points.filter(|&earned| earned < heading.minimum) {
            let (name, earned, minimum) = (&heading.name, points(earned), points(heading.minimum));
            let reason =
                format!("{name} tiene {earned}, y con menos de {minimum} toda la nota es 0");
            grade.arithmetic.push(format!("La nota es 0: {reason}."));
            grade.notices.push(reason);
            if let Some(adjustment) = grade.adjustment.take().filter(|&it| it != 0.0) {
                grade.notices.push(format!(
                    "su ajuste de {} no se aplicó, por ese mínimo; para que cuente, califique {name} \
                     a mano con {minimum} o más",
                    points(adjustment)
                ));
            }
            grade.total = Some(0.0);
            grade.undecided.clear();
            return;
        }
    }
    let sum: Option<f64> = grade.marks.iter().map(|mark| mark.points).sum();
    let Some(sum) = sum.filter(|_| grade.undecided.is_empty()) else { return };
    let mut total = to_hundredths(sum);
    if let (Lateness::Days(days @ 1..), Some(LatePenalty { daily, most, .. })) = (lateness, penalty)
    {
        let percent = (f64::from(days) * daily).min(most);
        let lost = to_hundredths(total * percent / 100.0);
        let capped = if percent < f64::from(days) * daily { ", que es el tope" } else { "" };
        grade.arithmetic.push(format!(
            "Con {} de retraso pierde el {} %{capped}: {} − {} = {}.",
            counted(days as usize, "día", "días"),
            points(percent),
            points(total),
            points(lost),
            points(total - lost)
        ));
        (total, grade.lost_for_lateness) = (total - lost, Some(lost));
    }
    if let Some(adjustment) = grade.adjustment {
        let (sign, result) = (if adjustment < 0.0 { '−' } else { '+' }, total + adjustment);
        let floor = if result < 0.0 { ", pues la nota no baja de 0" } else { "" };
        let (before, change) = (points(total), points(adjustment.abs()));
        total = result.max(0.0);
        grade.notices.push(format!("tiene un ajuste de {sign}{change}"));
        grade.arithmetic.push(format!(
            "Ajuste del docente: {before} {sign} {change} = {}{floor}.",
            points(total)
        ));
    }
    grade.total = Some(to_hundredths(total));
}

fn to_hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}
