//! From each hand-in's results to each person's grade, with the sheet and the worksheet.
//!
//! A person is marked on one member's hand-in: their own, their team's or a partner's. That member's
//! cells and lateness hold for all who share it, and a person's own cells come on top. Somebody who
//! has nothing of their own to tell them apart gets no grade but the team's, so the two never differ.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use board_cli::{Failure, quote};

use super::intake::{self, Logged, Orders};
use crate::assignment::lateness::Lateness;
use crate::assignment::{Assignment, Decisions};
use crate::record::marks::{self, Desk, Review};
use crate::record::standing::Standing;
use crate::record::{changes, timing};
use crate::results::name::order;
use crate::results::paths::{self, FEEDBACK};
use crate::results::{
    Delay, Event, Grade, Ledger, Listed, Participant, Shown, State, Student, Terms, Whose, store,
};
use crate::roster::Member;
use crate::roster::participants::Tie;
use crate::roster::people::Person;

const MARKED_LATE: &str = "Canvas marca la entrega como tardía";

pub struct Marking<'a> {
    assignment: &'a Assignment,
    terms: Terms,
    orders: &'a Orders<'a>,
    members: &'a [Member],
    /// Those of this run's worksheet, and then any others that are remembered.
    participants: &'a [Participant],
    ties: Vec<Option<Tie>>,
    /// By the index of a member, that of the first participant whose hand-in it is.
    first_rows: HashMap<usize, usize>,
    people: Vec<Person<'a>>,
    logged: &'a Logged,
}

/// Each person's label, and how their grade changed.
type Changes = Vec<(String, String)>;

impl<'a> Marking<'a> {
    pub fn new(
        assignment: &'a Assignment,
        members: &'a [Member],
        ties: Vec<Option<Tie>>,
        people: Vec<Person<'a>>,
        participants: &'a [Participant],
        orders: &'a Orders,
        logged: &'a Logged,
    ) -> Result<Self, Failure> {
        let mut first_rows = HashMap::new();
        for (at, tie) in ties.iter().enumerate() {
            if let Some(tie) = tie {
                first_rows.entry(tie.member()).or_insert(at);
            }
        }
        let terms = assignment.terms();
        let marking = Self {
            assignment,
            terms,
            orders,
            members,
            participants,
            ties,
            first_rows,
            people,
            logged,
        };
        marking.check_confirmations().map(|()| marking)
    }

    /// Refuses a `--confirmar` of what does not exist.
    fn check_confirmations(&self) -> Result<(), Failure> {
        for (name, number) in self.orders.confirmed {
            let heading = self.terms.rubric.iter().find(|heading| heading.name == *name);
            let cause = match (heading, self.people.iter().find(|person| person.id == *name)) {
                (Some(heading), _) if heading.points == *number => continue,
                (_, Some(Person { hand_in: Some(member), .. })) => {
                    intake::numbered("--confirmar", name, *number, self.standing(*member).known())?;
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

    fn standing(&self, member: usize) -> &Standing {
        &self.logged.term.standings[&self.members[member].id]
    }

    /// The hand-in that counts for `person`, and the one that did when the `ledger` was last shown.
    /// For somebody who was not on the roll, nothing has changed.
    fn hand_ins(&self, person: &Person, ledger: &Ledger) -> (Whose, Whose) {
        let Some(member) = person.hand_in else { return (None, None) };
        let id = &self.members[member].id;
        let current = Some((id.clone(), self.standing(member).counts));
        match self.logged.before.get(id) {
            Some(stood) => (current, Some((id.clone(), stood.counts))),
            None if ledger.shown.contains_key(&person.id) => (current, None),
            None => (current.clone(), current),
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
                decisions.cells = reviews[member].cells.clone();
                decisions.lateness = self.lateness(member);
                decisions.doubt = timing::doubt(self.standing(member), &self.members[member].id);
            }
            decisions.cells.extend(reviews[index].cells.clone());
            let mut has_a_grade = index < self.members.len() || person.is_marked();
            // One member of a team may have an extension.
            if let Some((at, team)) = person.participant.zip(person.hand_in)
                && self.ties[at] == Some(Tie::Team(team))
            {
                let own = Some(self.lateness_by_row(team, at));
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
                let is_in_moodle =
                    person.participant.is_some() || self.first_rows.contains_key(&index);
                if is_in_moodle && has_feedback && grade.moodle_id.is_none() {
                    let page = paths::page(&grade.page);
                    grade
                        .notices
                        .push(format!("su propia página no va en {FEEDBACK}: envíele {page}"));
                }
                if index < self.members.len() {
                    grade.arrival = self.logged.arrival(&id);
                    let is_late = self.standing(index).is_late_in_canvas();
                    grade.remarks.extend(is_late.then(|| MARKED_LATE.into()));
                }
                let arrived =
                    person.hand_in.and_then(|at| self.logged.newly_counts(&self.members[at].id));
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
        let mut maxima = ledger.maxima.clone();
        maxima.extend(ledger.unsaved_maxima.clone());
        let desk = Desk { rubric, maxima: &maxima, confirmed };
        let mut earlier = marks::fold(&ledger.log);
        let (mut reviews, mut replaced, mut is_saved) = (Vec::new(), Vec::new(), false);
        for person in &self.people {
            let (current, shown) = self.hand_ins(person, ledger);
            let past = earlier.remove(&person.id).unwrap_or_default();
            let seen = ledger.unsaved.get(&person.id).unwrap_or(&shown);
            let review = person.row.map(|row| desk.review(&person.id, row, &past, seen, &current));
            let cells = review.as_ref().map(|review| review.marked.clone());
            if past.is_changed_by(cells.as_ref()) {
                is_saved |= marks::texts(cells.as_ref()) != marks::texts(past.versions.last());
                ledger.log.push(Event::Marks { id: person.id.clone(), cells });
            }
            if current != shown {
                replaced.push((person.id.clone(), shown));
            }
            reviews.push(review.unwrap_or_default());
        }

        let may_hold_more = self.orders.by_hand.may_hold_more();
        if is_saved || !may_hold_more {
            ledger.unsaved.clear();
            ledger.unsaved_maxima.clear();
        }
        let now = rubric.iter().map(|it| (marks::key(&it.name), it.points)).collect();
        let shown_maxima = std::mem::replace(&mut ledger.maxima, now);
        if may_hold_more {
            for (id, shown) in replaced {
                ledger.unsaved.entry(id).or_insert(shown);
            }
            for (name, points) in shown_maxima {
                if ledger.maxima.get(&name) != Some(&points) {
                    ledger.unsaved_maxima.entry(name).or_insert(points);
                }
            }
        }
        reviews
    }

    /// How late the hand-in of `member` is for the participant `at` that index.
    fn lateness_by_row(&self, member: usize, at: usize) -> Lateness {
        let (id, deadline) = (&self.participants[at].id, &self.assignment.deadline);
        timing::lateness(self.standing(member), id, deadline)
    }

    /// How late the hand-in of `member` is. That of a team is as late as its first row says.
    fn lateness(&self, member: usize) -> Option<Lateness> {
        if let Some(&at) = self.first_rows.get(&member) {
            return Some(self.lateness_by_row(member, at));
        }
        if self.standing(member).is_late_in_canvas() {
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
        let tied = person.hand_in.and_then(|member| self.first_rows.get(&member));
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
            moodle_id: person.moodle_id.clone(),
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
