//! Who gets a grade, for which hand-in, and from which rows of `a-mano.xlsx`.
//!
//! Every hand-in has a grade. So has anybody else of whom the teacher wrote something: a partner,
//! one member of a team, or a participant who handed nothing in.

use std::collections::{HashMap, HashSet};

use board_cli::{Failure, quote};

use super::member::{Member, take_page};
use super::participants::Tie;
use crate::assignment::manual::{ByHand, Row};
use crate::results::Participant;
use crate::results::name::{self, is_anonymous, revealed};
use crate::results::paths::BY_HAND;

#[derive(Default)]
pub struct Person<'a> {
    pub id: String,
    pub name: String,
    pub page: String,
    /// The number under which Moodle takes a feedback file for them, if it does.
    pub moodle_id: Option<String>,
    /// Their number in the worksheet, which need not be their id.
    number: Option<String>,
    /// The index of the member whose hand-in is marked. Members are the first people, in order.
    pub hand_in: Option<usize>,
    /// The index of the participant who is this person.
    pub participant: Option<usize>,
    pub row: Option<&'a Row>,
    /// What the teacher should know of how the hand-in was chosen.
    pub notice: Option<String>,
}

/// The members, the participants who are none of them, and partners who are only in the sheet.
/// `warnings` gets the rows that are nobody's.
pub fn everybody<'a>(
    members: &[Member],
    participants: &[Participant],
    ties: &[Option<Tie>],
    by_hand: &'a ByHand,
    warnings: &mut Vec<String>,
) -> Result<Vec<Person<'a>>, Failure> {
    let mut people = Vec::new();
    for (index, member) in members.iter().enumerate() {
        people.push(Person {
            page: member.page.clone(),
            // Moodle drops a file for the default group, which has no number.
            moodle_id: (member.is_from_moodle && member.id != "0").then(|| member.id.clone()),
            hand_in: Some(index),
            ..Person::new(&member.id, &member.name)
        });
    }
    let ids: HashSet<&str> = members.iter().map(|member| &*member.id).collect();
    for (index, (participant, tie)) in participants.iter().zip(ties).enumerate() {
        let number = Some(participant.id.clone());
        let moodle_id = number.clone().filter(|_| participant.group.is_empty());
        if let Some(Tie::Own(member)) = *tie {
            let person = &mut people[member];
            (person.participant, person.number) = (Some(index), number);
            person.moodle_id = person.moodle_id.take().or(moodle_id);
            continue;
        }
        let is_taken = ids.contains(&*participant.id);
        let id = format!("{}{}", if is_taken { "p" } else { "" }, participant.id);
        let name = Some(revealed(&participant.name)).filter(|name| !name.is_empty());
        people.push(Person {
            moodle_id: moodle_id.filter(|_| !is_taken),
            number,
            hand_in: tie.map(Tie::member),
            participant: Some(index),
            ..Person::new(&id, name.unwrap_or("Participante"))
        });
    }
    let mut index = Index::default();
    people.iter().enumerate().for_each(|(at, person)| index.add(at, person));
    for row in &by_hand.rows {
        give_row(&mut people, &mut index, row, by_hand, warnings)?;
    }
    join_partners(&mut people, &index, by_hand)?;

    let mut taken: HashSet<String> = members.iter().map(|member| member.page.clone()).collect();
    for person in &mut people[members.len()..] {
        person.page = take_page(&person.id, &mut taken);
    }
    Ok(people)
}

impl Person<'_> {
    fn new(id: &str, name: &str) -> Self {
        Self { id: id.into(), name: name.into(), ..Self::default() }
    }

    /// Whether the teacher has written anything in their row.
    pub fn is_marked(&self) -> bool {
        self.row.is_some_and(|row| !row.is_blank())
    }
}

/// The places of people in their list, by what the teacher may call them in a cell.
#[derive(Default)]
struct Index {
    /// By id, even if a spreadsheet has turned `07` into `7`, and by number in the worksheet.
    by_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Index {
    fn add(&mut self, at: usize, person: &Person) {
        let as_a_number = person.id.parse::<u64>().ok().map(|number| number.to_string());
        let ids = [Some(person.id.clone()), as_a_number, person.number.clone()];
        for id in HashSet::<String>::from_iter(ids.into_iter().flatten()) {
            self.by_id.entry(id).or_default().push(at);
        }
        self.by_name.entry(name::key(&person.name)).or_default().push(at);
    }
}

/// Gives `row` to the person whose id it has, once its name is seen to be theirs too.
fn give_row<'a>(
    people: &mut Vec<Person<'a>>,
    index: &mut Index,
    row: &'a Row,
    by_hand: &ByHand,
    warnings: &mut Vec<String>,
) -> Result<(), Failure> {
    let mut numbered = index.by_id.get(&row.id).cloned().unwrap_or_default();
    numbered.sort_by_key(|&at| people[at].id != row.id);
    let typed = name::words(&row.name);
    let is_somebody_s_name = index.by_name.contains_key(&typed.concat());
    let agrees = |&at: &usize| {
        let own = name::words(&people[at].name);
        let is_within =
            |part: &[String], all: &[String]| part.iter().all(|word| all.contains(word));
        let is_shortened =
            !is_somebody_s_name && (is_within(&typed, &own) || is_within(&own, &typed));
        let is_unknown = is_anonymous(&people[at].name) || is_anonymous(revealed(&row.name));
        is_shortened || is_unknown
    };
    let named = numbered.iter().copied().find(|&at| name::key(&people[at].name) == typed.concat());
    match (named.or(numbered.iter().copied().find(agrees)), numbered.first()) {
        (Some(at), _) if row.is_blank() && people[at].row.is_some() => {}
        (Some(at), _) => match people[at].row.filter(|twin| !twin.is_blank()) {
            Some(twin) => {
                let cause =
                    format!("{} ya está en la fila {}", quote(&people[at].name), twin.number);
                return Err(by_hand.fault(row, &cause));
            }
            None => people[at].row = Some(row),
        },
        _ if row.is_blank() => {}
        (None, Some(&at)) => {
            let (id, name, owner) = (quote(&row.id), quote(&row.name), quote(&people[at].name));
            let cause = format!(
                "nombre e id no coinciden: dice {name}, y el id {id} es de {owner}. ¿Se ordenó la \
                 hoja sin la columna id?"
            );
            return Err(by_hand.fault(row, &cause));
        }
        (None, None) if row.partner.is_empty() => {
            let (number, id) = (row.number, &row.id);
            warnings.push(format!(
                "la fila {number} de {BY_HAND} no se usó: nadie con id {id} entregó"
            ));
        }
        (None, None) => {
            let name = if row.name.is_empty() { &row.id } else { &row.name };
            let person = Person { row: Some(row), ..Person::new(&row.id, name) };
            index.add(people.len(), &person);
            people.push(person);
        }
    }
    Ok(())
}

/// Gives everybody whose row names a partner that partner's hand-in.
fn join_partners(people: &mut [Person], index: &Index, by_hand: &ByHand) -> Result<(), Failure> {
    let mut partners = vec![None; people.len()];
    for (at, person) in people.iter().enumerate() {
        if let Some(row) = person.row.filter(|row| !row.partner.is_empty()) {
            let partner =
                called(people, index, &row.partner).map_err(|cause| by_hand.fault(row, &cause))?;
            partners[at] = Some(partner).filter(|&partner| partner != at);
        }
    }
    let own: Vec<Option<usize>> = people.iter().map(|person| person.hand_in).collect();
    for at in 0..people.len() {
        let Some(partner) = partners[at] else { continue };
        // A partner may name another in turn, or name this person back.
        let mut chain = vec![at, partner];
        while let Some(next) = partners[chain[chain.len() - 1]].filter(|next| !chain.contains(next))
        {
            chain.push(next);
        }
        let is_named_back = partners[chain[chain.len() - 1]] == Some(at);
        let theirs = chain[1..].iter().rev().find_map(|&other| own[other]);
        let name = people[partner].name.clone();
        let person = &mut people[at];
        match (own[at], theirs) {
            (Some(_), Some(_)) if is_named_back && own[at] != theirs => {
                let cause = format!(
                    "esta fila y la de {} se nombran entre sí en «con», y hay dos entregas; déjelo \
                     solo en la fila de quien usa la ajena",
                    quote(&name)
                );
                return Err(by_hand.fault(person.row.expect("it names a partner"), &cause));
            }
            (Some(_), None) if is_named_back => {}
            (_, None) => person.notice = Some(format!("va con {name}, que no entregó")),
            (Some(_), Some(_)) if own[at] != theirs => {
                person.hand_in = theirs;
                person.notice = Some("su propia entrega no se usó".into());
            }
            (_, Some(_)) => person.hand_in = theirs,
        }
    }
    Ok(())
}

/// The index of the only one of `people` who has this id or name.
fn called(people: &[Person], index: &Index, wanted: &str) -> Result<usize, String> {
    let mut found = index.by_id.get(wanted).cloned().unwrap_or_default();
    if let Some(&exact) = found.iter().find(|&&at| people[at].id == wanted) {
        return Ok(exact);
    }
    found.extend(index.by_name.get(&name::key(wanted)).into_iter().flatten());
    found.dedup();
    match found[..] {
        [only] => Ok(only),
        [] => Err(format!(
            "«con» dice {}, que no es el id ni el nombre completo de nadie",
            quote(wanted)
        )),
        _ => {
            Err(format!("«con» dice {}, y hay varios que se llaman así; use su id", quote(wanted)))
        }
    }
}
