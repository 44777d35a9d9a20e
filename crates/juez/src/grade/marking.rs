//! From each hand-in's results to each person's grade, with the sheet and the worksheet.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use board_cli::{Failure, quote};

use super::intake::{self, Orders};
use crate::assignment::lateness::Lateness;
use crate::assignment::manual::BY_HAND;
use crate::assignment::{Assignment, Decisions};
use crate::record::marks::{self, Desk, Review};
use crate::record::standing::Summary;
use crate::record::{Term, changes, timing};
use crate::report::{self, FEEDBACK};
use crate::results::name::order;
use crate::results::{
    Delay, Event, Grade, Ledger, Listed, Participant, Shown, State, Student, Terms, Whose, store,
};
use crate::roster::Member;
use crate::roster::participants::{Table, Tie};
use crate::roster::people::{self, Person};

const MARKED_LATE: &str = "Canvas marca la entrega como tardía";

pub struct Marking<'a> {
    assignment: &'a Assignment,
    terms: Terms,
    orders: &'a Orders<'a>,
    members: &'a [Member],
    /// Those of this run's worksheet, and then any others that are remembered.
    participants: &'a [Participant],
    ties: Vec<Option<Tie>>,
    /// For each member, the indices of the participants whose hand-in it is.
    tied: Vec<Vec<usize>>,
    people: Vec<Person<'a>>,
    /// One for each member.
    current: Vec<Current>,
}

/// The hand-in that counts for a member in this run.
#[derive(Default)]
struct Current {
    index: usize,
    /// That of the one that the last run showed.
    shown: Option<usize>,
    /// By the index of each participant whose hand-in it is.
    lateness: BTreeMap<usize, Lateness>,
    is_late_in_canvas: bool,
    doubt: Option<String>,
    arrival: Option<String>,
}

/// Each person's label, and how their grade changed.
type Changes = Vec<(String, String)>;

impl<'a> Marking<'a> {
    pub fn new(
        assignment: &'a Assignment,
        members: &'a [Member],
        table: &Table,
        participants: &'a [Participant],
        orders: &'a Orders,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Failure> {
        let ties = table.ties(participants);
        let mut tied = vec![Vec::new(); members.len()];
        for (at, tie) in ties.iter().enumerate() {
            if let Some(tie) = tie {
                tied[tie.member()].push(at);
            }
        }
        let people = people::everybody(members, participants, &ties, orders.by_hand, warnings)?;
        if assignment.deadline.penalty.is_some() && participants.is_empty() {
            warnings.push(format!(
                "sin la hoja de --moodle no se sabe cuánto tardó cada quien; para restar por un \
                 retraso, escriba dias_tarde en {BY_HAND}"
            ));
        }
        let (terms, current) = (assignment.terms(), Vec::new());
        Ok(Self { assignment, terms, orders, members, participants, ties, tied, people, current })
    }

    /// Refuses a `--confirmar` of what does not exist. `count` says how many hand-ins a member has.
    pub fn check_confirmations(&self, count: &dyn Fn(&str) -> usize) -> Result<(), Failure> {
        for (name, number) in self.orders.confirmed {
            let heading = self.terms.rubric.iter().find(|heading| heading.name == *name);
            let cause = match (heading, self.people.iter().find(|person| person.id == *name)) {
                (Some(heading), _) if heading.points == *number => continue,
                (_, Some(Person { hand_in: Some(member), .. })) => {
                    intake::numbered(
                        "--confirmar",
                        name,
                        *number,
                        count(&self.members[*member].id),
                    )?;
                    continue;
                }
                (_, Some(_)) if *number == 0.0 => continue,
                (_, Some(_)) => "no entregó".into(),
                (Some(heading), None) => format!("vale {}, y no {number}", heading.points),
                (None, None) => "no es un id ni un criterio".into(),
            };
            return Err(Failure::BadInput(format!("--confirmar: {} {cause}", quote(name))));
        }
        Ok(())
    }

    /// Takes how each member stands in the `term`, now that some hand-ins were `given` or `chosen`.
    pub fn take(
        &mut self,
        term: &Term,
        before: &HashMap<String, Summary>,
        given: &HashMap<String, usize>,
        chosen: &[(String, usize)],
    ) {
        for (Member { id, .. }, tied) in self.members.iter().zip(&self.tied) {
            let (standing, before) = (&term.standings[id], before.get(id).copied());
            let mut lateness = BTreeMap::new();
            for &at in tied {
                let row = &self.participants[at].id;
                lateness.insert(at, timing::lateness(standing, row, &self.assignment.deadline));
            }
            let chosen = chosen.iter().rfind(|it| it.0 == *id).map(|it| it.1);
            let arrival =
                |it| timing::arrival(id, it, standing.counts, given.get(id).copied(), chosen);
            self.current.push(Current {
                index: standing.counts,
                shown: before.map(|before| before.counts),
                lateness,
                is_late_in_canvas: standing.is_late_in_canvas(),
                doubt: timing::doubt(standing, id),
                arrival: before.and_then(arrival),
            });
        }
    }

    /// The grades and the roll, from the results that are `stored` in that folder.
    pub fn grades(
        &self,
        ledger: &mut Ledger,
        stored: &Path,
    ) -> Result<(Vec<Grade>, Vec<Listed>, Changes), Failure> {
        let (people, reviews) = (&self.people, self.review(ledger));
        let has_feedback = self.members.iter().any(|member| member.is_from_moodle);
        let mut namesakes = HashMap::new();
        for person in people {
            *namesakes.entry(&person.name).or_insert(0) += 1;
        }
        let mut before = std::mem::take(&mut ledger.shown);
        let (mut grades, mut roll, mut changes) = (Vec::<Grade>::new(), Vec::new(), Vec::new());
        for (index, person) in people.iter().enumerate() {
            let mut decisions = Decisions::default();
            // A team's or a partner's cells hold for whoever shares the hand-in, under their own.
            if let Some(member) = person.hand_in {
                let (cells, doubt) =
                    (reviews[member].cells.clone(), self.current[member].doubt.clone());
                decisions = Decisions { cells, lateness: self.lateness(member), doubt };
            }
            decisions.cells.extend(reviews[index].cells.clone());
            let mut has_a_grade = index < self.members.len() || person.is_marked();
            // One member of a team may have an extension.
            if let Some((at, team)) = person.participant.zip(person.hand_in)
                && self.ties[at] == Some(Tie::Team(team))
            {
                let own = self.current[team].lateness.get(&at).cloned();
                has_a_grade |= own != decisions.lateness;
                decisions.lateness = own;
            }
            // Members come first, so a team's grade has its index.
            let place = if has_a_grade { Some(grades.len()) } else { person.hand_in };
            let (id, name) = (person.id.clone(), person.name.clone());
            let page =
                place.and_then(|at| grades.get(at)).map_or(&person.page, |it| &it.page).clone();
            let mut shown = Shown { name: name.clone(), page: page.clone(), ..Shown::default() };
            if has_a_grade {
                let mut grade = self.grade(person, &decisions, stored)?;
                grade.has_namesake = namesakes.get(&name) > Some(&1);
                grade.notices.extend(reviews[index].notices.iter().cloned());
                if let Some(current) = self.current.get(index) {
                    grade.arrival = current.arrival.clone();
                    grade.remarks.extend(current.is_late_in_canvas.then(|| MARKED_LATE.into()));
                }
                let is_in_moodle =
                    person.participant.is_some() || !self.tied.get(index).is_none_or(Vec::is_empty);
                if is_in_moodle && has_feedback && !grade.is_from_moodle {
                    let page = report::page(&grade.page);
                    grade
                        .notices
                        .push(format!("su propia página no va en {FEEDBACK}: envíele {page}"));
                }
                let current = person.hand_in.map(|member| &self.current[member]);
                let arrived =
                    current.filter(|it| it.shown != Some(it.index)).map(|it| it.index + 1);
                let change = changes::of(&grade, &self.terms, before.remove(&id).as_ref(), arrived);
                changes.extend(change.map(|change| (grade.label(), change)));
                (shown.total, shown.parts) = (grade.total, changes::parts(&grade, &self.terms));
                grades.push(grade);
            }
            if let Some((at, place)) = person.participant.zip(place) {
                let grade = &mut grades[place];
                grade.participants.push(self.participants[at].id.clone());
                let mut notices = self.remarks_of_the_worksheet(at);
                notices.retain(|notice| !grade.notices.contains(notice));
                grade.notices.extend(notices);
            }
            ledger.shown.insert(id.clone(), shown);
            roll.push(Listed { id, name, page });
        }
        changes.extend(before.into_values().filter_map(changes::of_one_who_is_gone));
        grades.sort_by_cached_key(|grade| order(&grade.id, &grade.name));
        roll.sort_by_cached_key(|listed| order(&listed.id, &listed.name));
        if self.orders.by_hand.is_missing() {
            // A new sheet has the roll, under its header.
            let rows: HashMap<&str, u32> = roll.iter().map(|it| &*it.id).zip(2..).collect();
            for grade in &mut grades {
                grade.row = rows.get(&*grade.id).copied();
            }
        }
        Ok((grades, roll, changes))
    }

    /// The cells of each person, of which the log is told those that changed.
    fn review(&self, ledger: &mut Ledger) -> Vec<Review> {
        let (rubric, confirmed) = (&self.terms.rubric, self.orders.confirmed);
        let desk = Desk { rubric, maxima: &ledger.maxima, confirmed };
        let mut earlier = marks::fold(&ledger.log);
        let (mut reviews, mut replaced, mut is_saved) = (Vec::new(), Vec::new(), false);
        for person in &self.people {
            let whose = |index: fn(&Current) -> usize| -> Whose {
                person.hand_in.map(|at| (self.members[at].id.clone(), index(&self.current[at])))
            };
            let (current, shown) = (whose(|it| it.index), whose(|it| it.shown.unwrap_or(it.index)));
            let (cells, was_there) = earlier.remove(&person.id).unwrap_or_default();
            let seen = ledger.unsaved.get(&person.id).unwrap_or(&shown);
            let review = person.row.map(|row| desk.review(&person.id, row, &cells, seen, &current));
            let marked = review.as_ref().map(|review| review.marked.clone());
            let is_as_before = match &marked {
                Some(marked) => *marked == cells && (was_there || cells.is_empty()),
                None => !was_there,
            };
            if !is_as_before {
                is_saved |= marks::texts(marked.as_ref()) != marks::texts(Some(&cells));
                ledger.log.push(Event::Marks { id: person.id.clone(), cells: marked });
            }
            if current != shown {
                replaced.push((person.id.clone(), shown));
            }
            reviews.push(review.unwrap_or_default());
        }
        if is_saved || !self.orders.by_hand.is_open {
            ledger.unsaved.clear();
        }
        for (id, shown) in replaced.into_iter().filter(|_| self.orders.by_hand.is_open) {
            ledger.unsaved.entry(id).or_insert(shown);
        }
        ledger.maxima = rubric.iter().map(|it| (marks::key(&it.name), it.points)).collect();
        reviews
    }

    /// How late the hand-in of `member` is. That of a team is as late as its first row says.
    fn lateness(&self, member: usize) -> Option<Lateness> {
        let current = &self.current[member];
        if let Some(lateness) = current.lateness.values().next() {
            return Some(lateness.clone());
        }
        if current.is_late_in_canvas {
            let reason = format!("{MARKED_LATE} sin decir cuánto; escriba dias_tarde");
            return Some(Lateness::Unknown(reason));
        }
        let reason = "ninguna fila de la hoja de Moodle es suya con certeza; escriba dias_tarde";
        (!self.participants.is_empty()).then(|| Lateness::Unknown(reason.into()))
    }

    fn grade(
        &self,
        person: &Person,
        decisions: &Decisions,
        stored: &Path,
    ) -> Result<Grade, Failure> {
        let student = match person.hand_in {
            Some(member) => store::load(&stored.join(store::path(&self.members[member].page)))?,
            None => {
                let problems = self.assignment.parts.iter().map(|part| part.problem.name().into());
                let doubts: BTreeMap<_, _> =
                    problems.map(|name| (name, "no entregó".into())).collect();
                Student { id: person.id.clone(), doubts, ..Student::default() }
            }
        };
        let mut grade = self.assignment.grade(&student, decisions);
        if student.id != person.id {
            grade.remarks.insert(0, format!("vale la entrega de {}", student.name));
        }
        // Older downloads have a copy of a team's work for each member.
        let tied = person.hand_in.and_then(|member| self.tied[member].first());
        if let Some(group) =
            tied.map(|&at| &self.participants[at].group).filter(|it| !it.is_empty())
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

    /// What this run's worksheet says of the participant `at` that index that the grade does not.
    fn remarks_of_the_worksheet(&self, at: usize) -> Vec<String> {
        let Some(Participant { state, delay, is_locked, .. }) = self.orders.worksheet.get(at)
        else {
            return Vec::new();
        };
        let mut remarks = Vec::new();
        match state {
            _ if self.ties[at].is_none() => {}
            State::Draft => remarks.push("en Moodle es un borrador, sin enviar"),
            State::Reopened => remarks.push("en Moodle su entrega está reabierta"),
            State::Nothing => remarks.push("la hoja de Moodle dice que no hay entrega"),
            State::Submitted | State::Unknown => {}
        }
        if *delay == Delay::Late && state.is_a_submission() {
            remarks.push("Moodle marca la entrega como tardía");
        }
        if *is_locked {
            remarks.push("su calificación está bloqueada en Moodle, que no la cambiará");
        }
        remarks.into_iter().map(String::from).collect()
    }
}
