//! Which grades a run changes, and why.

use std::collections::{BTreeMap, BTreeSet};

use board_check::text::points;

use crate::results::{Grade, Shown, Terms};

/// The parts of `grade` that have points, by their columns in `notas.csv`.
pub fn parts(grade: &Grade, terms: &Terms) -> BTreeMap<String, f64> {
    let mut parts = BTreeMap::new();
    for (name, value) in [("retraso", grade.lost_for_lateness), ("ajuste", grade.adjustment)] {
        parts.extend(value.map(|value| (name.to_owned(), value)));
    }
    for (heading, mark) in terms.rubric.iter().zip(&grade.marks) {
        parts.extend(mark.points.map(|value| (heading.name.clone(), value)));
    }
    parts
}

/// How `grade` differs from what was shown `before`, if it does. `arrived` is the number of the
/// hand-in that counts, if it did not count then.
pub fn of(
    grade: &Grade,
    terms: &Terms,
    before: Option<&Shown>,
    arrived: Option<usize>,
) -> Option<String> {
    let old = before.and_then(|before| before.total);
    if old.map(points) == grade.total.map(points) {
        return None;
    }
    let mut causes = Vec::from_iter(arrived.map(|number| format!("vale su entrega {number}")));
    let (then, now) = (before.map(|it| it.parts.clone()).unwrap_or_default(), parts(grade, terms));
    if grade.total.is_none() {
        causes.push(grade.pending(terms));
    } else if !then.is_empty() || arrived.is_none() {
        for name in BTreeSet::from_iter(then.keys().chain(now.keys())) {
            let (then, now) = (then.get(name).copied(), now.get(name).copied());
            let at = terms.rubric.iter().position(|heading| heading.name == *name);
            let note = at.map_or("", |at| grade.marks[at].note.trim_end_matches('.'));
            let note = if note.is_empty() { String::new() } else { format!(" ({note})") };
            if then.map(points) != now.map(points) {
                causes.push(format!("{name} {}{note}", arrow(then, now)));
            }
        }
    }
    if causes.is_empty() {
        causes.push("ya no queda nada pendiente".into());
    }
    Some(format!("{}: {}", arrow(old, grade.total), causes.join("; ")))
}

/// The name of one who no longer has a grade of their own, and the change, if they had one.
pub fn of_one_who_is_gone(before: Shown) -> Option<(String, String)> {
    Some((
        before.name,
        format!("{}: ya no tiene una nota propia", arrow(Some(before.total?), None)),
    ))
}

fn arrow(then: Option<f64>, now: Option<f64>) -> String {
    let shown = |value: Option<f64>| value.map_or("—".into(), points);
    format!("{} → {}", shown(then), shown(now))
}
