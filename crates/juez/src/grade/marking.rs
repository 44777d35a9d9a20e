//! From each hand-in's results to each person's grade, with the sheet and the worksheet.

use std::collections::BTreeMap;
use std::path::Path;

use board_cli::{Failure, quote};

use super::Orders;
use crate::assignment::lateness::Lateness;
use crate::assignment::{self, Assignment, Decisions};
use crate::record::ledger::{self, Current};
use crate::record::timing::Timing;
use crate::report::{self, BY_HAND, FEEDBACK, WORKSHEET};
use crate::results::{
    Delay, Grade, Heading, Ledger, Listed, Naming, Participant, State, Student, store,
};
use crate::roster::participants::{self, Tie};
use crate::roster::people::{self, Person};
use crate::roster::{Member, order};

const MARKED_LATE: &str = "Canvas marca la entrega como tardía";

pub struct Marking<'a> {
    assignment: &'a Assignment,
    rubric: Vec<Heading>,
    /// The highest grade without a bonus.
    maximum: f64,
    orders: &'a Orders<'a>,
    /// Those of this run's worksheet, and then any others that are remembered.
    participants: Vec<Participant>,
    ties: Vec<Option<Tie>>,
    people: Vec<Person<'a>>,
    pub ledger: Ledger,
    pub warnings: Vec<String>,
}

/// The rows of the worksheet whose hand-in is one member's.
#[derive(Default)]
pub struct Rows<'a> {
    /// Those of this run's worksheet.
    pub given: Vec<&'a Participant>,
    /// The same, and those that are remembered.
    pub latest: Vec<&'a Participant>,
}

impl<'a> Marking<'a> {
    /// Finds out who is who, so that a mistake in the sheet is named before anything is run.
    pub fn new(
        assignment: &'a Assignment,
        members: &[Member],
        orders: &'a Orders,
        mut ledger: Ledger,
    ) -> Result<Self, Failure> {
        let mut participants = orders.participants.to_vec();
        // A worksheet may list only one group of the class.
        let remembered_ties = participants::ties(&ledger.participants, members);
        for (remembered, tie) in ledger.participants.iter().zip(remembered_ties) {
            let is_listed = orders.participants.iter().any(|listed| listed.id == remembered.id);
            if !is_listed && (tie.is_some() || orders.participants.is_empty()) {
                participants.push(remembered.clone());
            }
        }
        ledger.participants = participants.clone();
        let ties = participants::ties(&participants, members);
        let mut warnings = Vec::new();
        let people =
            people::everybody(members, &participants, &ties, orders.by_hand, &mut warnings)?;
        let terms = assignment.terms();
        let (maximum, rubric) = (terms.maximum(), terms.rubric);
        for (name, _) in orders.confirmed {
            if people.iter().all(|it| it.id != *name) && rubric.iter().all(|it| it.name != *name) {
                let cause = format!("--confirmar: {} no es un id ni un criterio", quote(name));
                return Err(Failure::BadInput(cause));
            }
        }
        if assignment.deadline.penalty.is_some() && participants.is_empty() {
            warnings.push(format!(
                "sin la hoja de --moodle no se sabe cuánto tardó cada quien; para restar por un \
                 retraso, escriba dias_tarde en {BY_HAND}"
            ));
        }
        Ok(Self {
            assignment,
            rubric,
            maximum,
            orders,
            participants,
            ties,
            people,
            ledger,
            warnings,
        })
    }

    /// The grades and the roll, given the `current` hand-in of each of `members`, whose results
    /// are `stored` in that folder.
    pub fn grades(
        &mut self,
        members: &[Member],
        mut current: Vec<Current>,
        stored: &Path,
    ) -> Result<(Vec<Grade>, Vec<Listed>), Failure> {
        for (member, current) in members.iter().zip(&mut current) {
            // A run that was killed may have stored a hand-in without reporting it.
            if let Some(shown) = self.ledger.shown.insert(member.id.clone(), current.digest.clone())
            {
                current.shown = shown;
            }
        }

        let (people, nothing) = (std::mem::take(&mut self.people), Current::default());
        let mut reviews = Vec::new();
        for person in &people {
            let current = person.hand_in.map_or(&nothing, |member| &current[member]);
            let confirmed = self.orders.confirmed;
            reviews.push(ledger::review(
                &mut self.ledger,
                &person.id,
                person.row,
                current,
                &self.rubric,
                confirmed,
            ));
        }
        ledger::note_maxima(&mut self.ledger, &self.rubric);

        let has_feedback = members.iter().any(|member| member.is_from_moodle);
        let (mut grades, mut roll) = (Vec::<Grade>::new(), Vec::new());
        for (index, person) in people.iter().enumerate() {
            let is_member = index < members.len();
            let tie = person.participant.and_then(|at| self.ties[at]);
            let mut decisions = Decisions::default();
            // A team's or a partner's cells hold for whoever shares the hand-in, under their own.
            if let Some(member) = person.hand_in {
                let timing = &current[member].timing;
                decisions = Decisions {
                    cells: reviews[member].0.clone(),
                    lateness: self.lateness(member, timing),
                    doubt: timing.doubt.clone(),
                };
            }
            decisions.cells.extend(reviews[index].0.clone());
            // One member of a team may have an extension.
            let mut is_apart = person.is_marked();
            if let (Some(at), Some(Tie::Team(team))) = (person.participant, tie)
                && person.hand_in == Some(team)
            {
                let own = current[team].timing.lateness.get(&self.participants[at].id).cloned();
                is_apart |= own != decisions.lateness;
                decisions.lateness = own;
            }
            let has_a_grade = is_member || is_apart;
            let shown =
                person.hand_in.filter(|_| !has_a_grade).map_or(person, |team| &people[team]);
            roll.push(Listed {
                id: person.id.clone(),
                name: person.name.clone(),
                page: shown.page.clone(),
            });
            if has_a_grade {
                let mut grade = self.grade(person, members, &decisions, stored)?;
                grade.notices.extend(reviews[index].1.iter().cloned());
                if let Some(Current { arrival, timing, .. }) = current.get(index) {
                    grade.arrival = arrival.clone();
                    grade.notices.extend(timing.notices.iter().cloned());
                    grade.remarks.extend(timing.is_late.then(|| MARKED_LATE.into()));
                }
                grades.push(grade);
            }
            if let Some(at) = person.participant
                && let Some(grade) = grades.iter_mut().rfind(|grade| grade.page == shown.page)
            {
                grade.participants.push(self.participants[at].id.clone());
                let mut notices = self.disagreements(at);
                if let Some((old, new)) = grade.total.and_then(|total| self.export(at, total)) {
                    let whose =
                        if has_a_grade { String::new() } else { format!(" para {}", person.name) };
                    notices.push(format!(
                        "Moodle ya tiene un {old}{whose}, que no consta que diera juez, y {WORKSHEET} \
                         lo cambia a {new}; para conservarlo, corrija la nota en {BY_HAND}"
                    ));
                }
                if has_a_grade && has_feedback && !grade.is_from_moodle {
                    let page = report::page(&grade.page);
                    notices.push(format!("su propia página no va en {FEEDBACK}: envíele {page}"));
                }
                notices.retain(|notice| !grade.notices.contains(notice));
                grade.notices.extend(notices);
            }
        }
        if self.assignment.naming == Naming::People {
            grades.sort_by_cached_key(|grade| order(&grade.id, &grade.name));
            roll.sort_by_cached_key(|listed| order(&listed.id, &listed.name));
        }
        Ok((grades, roll))
    }

    /// The indices of the participants whose hand-in is that of `member`.
    fn tied_to(&self, member: usize) -> impl Iterator<Item = usize> {
        (0..self.ties.len())
            .filter(move |&at| self.ties[at].is_some_and(|tie| tie.member() == member))
    }

    pub fn rows_of(&self, member: usize) -> Rows<'_> {
        let mut rows = Rows::default();
        for at in self.tied_to(member) {
            rows.given.extend(self.orders.participants.get(at));
            rows.latest.push(&self.participants[at]);
        }
        rows
    }

    /// How late the hand-in of `member` is. That of a team is as late as its first row says.
    fn lateness(&self, member: usize, timing: &Timing) -> Option<Lateness> {
        if let Some(at) = self.tied_to(member).next() {
            return timing.lateness.get(&self.participants[at].id).cloned();
        }
        if timing.is_late {
            let reason = format!("{MARKED_LATE} sin decir cuánto; escriba dias_tarde");
            return Some(Lateness::Unknown(reason));
        }
        let reason = "ninguna fila de la hoja de Moodle es suya con certeza; escriba dias_tarde";
        (!self.participants.is_empty()).then(|| Lateness::Unknown(reason.into()))
    }

    fn grade(
        &self,
        person: &Person,
        members: &[Member],
        decisions: &Decisions,
        stored: &Path,
    ) -> Result<Grade, Failure> {
        let student = match person.hand_in {
            Some(member) => store::load(&stored.join(store::path(&members[member].page)))?,
            None => {
                let problems = self.assignment.parts.iter().map(|part| part.problem.name().into());
                let doubts: BTreeMap<_, _> =
                    problems.map(|name| (name, "no entregó".into())).collect();
                Student { id: person.id.clone(), doubts, ..Student::default() }
            }
        };
        let mut grade = assignment::grade(self.assignment, &student, Some(decisions));
        if student.id != person.id {
            grade.remarks.insert(0, format!("vale la entrega de {}", student.name));
        }
        // Older downloads have a copy of a team's work for each member.
        let tied = person.hand_in.and_then(|member| self.tied_to(member).next());
        if let Some(group) = tied.map(|at| &self.participants[at].group).filter(|it| !it.is_empty())
        {
            grade.team = format!("grupo {group}");
        }
        grade.notices.extend(person.notice.clone());
        Ok(Grade {
            id: person.id.clone(),
            name: person.name.clone(),
            page: person.page.clone(),
            is_from_moodle: person.moodle_id.is_some(),
            moodle_id: person.moodle_id.clone().unwrap_or_default(),
            row: person.row.map(|row| row.number),
            ..grade
        })
    }

    /// Notes that the participant `at` that index gets this `total` in this run's worksheet. Gives
    /// Moodle's grade and the new one, if that overwrites one that somebody else gave.
    fn export(&mut self, at: usize, total: f64) -> Option<(String, String)> {
        let participant = self.orders.participants.get(at)?;
        let new = participant.scaled(total, self.maximum);
        let exported = self.ledger.exported.entry(participant.id.clone()).or_default();
        exported.insert(new.clone());
        let is_ours = exported.iter().any(|grade| participant.has_grade(grade));
        let is_graded = participant.grade.parse::<f64>().is_ok();
        (is_graded && !is_ours && !participant.is_locked).then(|| (participant.grade.clone(), new))
    }

    /// What this run's worksheet says of the participant `at` that index against our record.
    fn disagreements(&self, at: usize) -> Vec<String> {
        let Some(Participant { status, is_locked, .. }) = self.orders.participants.get(at) else {
            return Vec::new();
        };
        let mut remarks = Vec::new();
        match status.state {
            _ if self.ties[at].is_none() => {}
            State::Draft => remarks.push("en Moodle es un borrador, sin enviar"),
            State::Reopened => remarks.push("en Moodle su entrega está reabierta"),
            State::Nothing => remarks.push("la hoja de Moodle dice que no hay entrega"),
            State::Submitted | State::Unknown => {}
        }
        if status.delay == Delay::Late && status.state.is_a_submission() {
            remarks.push("Moodle marca la entrega como tardía");
        }
        if *is_locked {
            remarks.push("su calificación está bloqueada en Moodle, que no la cambiará");
        }
        remarks.into_iter().map(String::from).collect()
    }
}
