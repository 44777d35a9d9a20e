//! From each hand-in's results to each person's grade, with the sheet and the worksheet.

use std::collections::BTreeMap;
use std::path::Path;

use board_cli::{Failure, quote};

use super::Orders;
use super::ledger::{self, Current};
use super::participants::{self, Tie};
use super::people::{self, Person};
use super::roster::{Member, order};
use crate::assignment::lateness::Lateness;
use crate::assignment::{self, Assignment, Decisions};
use crate::report::BY_HAND;
use crate::results::{Grade, Heading, Ledger, Listed, Naming, Participant, State, Student, store};

pub struct Marking<'a> {
    assignment: &'a Assignment,
    rubric: Vec<Heading>,
    orders: &'a Orders<'a>,
    /// Those of this run's worksheet, and then any others that are remembered.
    participants: Vec<Participant>,
    ties: Vec<Option<Tie>>,
    people: Vec<Person<'a>>,
    pub ledger: Ledger,
    pub warnings: Vec<String>,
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
        let rubric = assignment.terms().rubric;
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
        Ok(Self { assignment, rubric, orders, participants, ties, people, ledger, warnings })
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
        let mut of_participant = Vec::new();
        for (participant, tie) in self.participants.iter().zip(&self.ties) {
            let current = tie.map(|tie| &current[tie.member()]);
            of_participant
                .push(current.map(|it| ledger::lateness(&mut self.ledger, participant, it)));
        }
        let mut of_member = Vec::new();
        for (member, current) in current.iter().enumerate() {
            let from_worksheet = self.tied_to(member).find_map(|at| of_participant[at]);
            of_member.push(from_worksheet.or(self.lateness_off_the_worksheet(current)));
        }

        let (mut grades, mut roll) = (Vec::<Grade>::new(), Vec::new());
        for (index, person) in people.iter().enumerate() {
            let is_member = index < members.len();
            let tie = person.participant.and_then(|at| self.ties[at]);
            let mut decisions = Decisions::default();
            // A team's or a partner's cells hold for whoever shares the hand-in, under their own.
            if let Some(member) = person.hand_in {
                decisions =
                    Decisions { cells: reviews[member].0.clone(), lateness: of_member[member] };
            }
            decisions.cells.extend(reviews[index].0.clone());
            // One member of a team may have an extension.
            let mut is_apart = person.is_marked();
            if let (Some(at), Some(Tie::Team(team))) = (person.participant, tie)
                && person.hand_in == Some(team)
            {
                is_apart |= of_participant[at] != decisions.lateness;
                decisions.lateness = of_participant[at];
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
                grade.arrival = current.get(index).and_then(|current| current.arrival.clone());
                grades.push(grade);
            }
            if let Some(at) = person.participant
                && let Some(grade) = grades.iter_mut().rfind(|grade| grade.page == shown.page)
            {
                grade.participants.push(self.participants[at].id.clone());
                for notice in self.disagreements(at, of_participant[at]) {
                    if !grade.notices.contains(&notice) {
                        grade.notices.push(notice);
                    }
                }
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

    fn lateness_off_the_worksheet(&self, current: &Current) -> Option<Lateness> {
        if current.is_late {
            return Some(Lateness::Unknown("Canvas marca la entrega como tardía sin decir cuánto"));
        }
        (!self.participants.is_empty()).then_some(Lateness::Unknown("no está en la hoja de Moodle"))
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
            is_from_moodle: person.is_from_moodle,
            row: person.row.map(|row| row.number),
            ..grade
        })
    }

    /// What this run's worksheet says of the participant `at` that index against our record, which has
    /// this `lateness` if they handed in.
    fn disagreements(&self, at: usize, lateness: Option<Lateness>) -> Vec<String> {
        let (mut remarks, has_handed_in) = (Vec::new(), lateness.is_some());
        if let Some(Participant { status, is_locked, .. }) = self.orders.participants.get(at) {
            match status.state {
                State::Draft if has_handed_in => {
                    remarks.push("en Moodle es un borrador, sin enviar")
                }
                State::Nothing if has_handed_in => {
                    remarks.push("la hoja de Moodle dice que no hay entrega")
                }
                _ => {}
            }
            if let (Some(Lateness::Days(kept)), Some(said)) = (lateness, status.days_late)
                && kept != said
                && status.state != State::Nothing
            {
                remarks.push("esta hoja de Moodle le da un retraso que otra posterior ya cambió, y no se usó; \
 si es el que vale, escríbalo en dias_tarde");
            }
            if *is_locked {
                remarks.push("su calificación está bloqueada en Moodle, que no la cambiará");
            }
        }
        remarks.into_iter().map(String::from).collect()
    }
}
