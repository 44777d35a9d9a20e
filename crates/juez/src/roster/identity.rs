//! Whose a hand-in is that has only a name, as one that came by mail.
//!
//! It is that of the only person with that name in the worksheet, the stored class and the download.
//! If there are two, nothing is graded. A student who is stored never changes id.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use board_cli::{Failure, quote};

use super::member::Member;
use crate::results::Participant;
use crate::results::name::{self, revealed};

/// Each of those who have `given` a hand-in, under the id by which they are known already.
pub fn recognise(
    given: &[Member],
    stored: &[Member],
    participants: &[&Participant],
) -> Result<Vec<Member>, Failure> {
    let stored_ids: HashSet<&str> = stored.iter().map(|it| &*it.id).collect();
    let mut by_name: HashMap<String, Namesakes> = HashMap::new();
    for known in stored.iter().chain(given.iter().filter(|it| it.is_from_moodle)) {
        by_name.entry(name::key(&known.name)).or_default().known.entry(&known.id).or_insert(known);
    }
    for listed in participants {
        by_name.entry(name::key(&listed.name)).or_default().listed.insert(&listed.id, listed);
    }
    by_name.remove("");

    let (mut taken, mut members, nobody) = (HashMap::new(), Vec::new(), Namesakes::default());
    for own in given {
        let namesakes = by_name.get(&name::key(&own.name)).unwrap_or(&nobody);
        let mut person = match stored_ids.contains(&*own.id) {
            false if own.is_only_a_name() => namesakes.the_only_one(own)?,
            false if own.is_from_moodle => namesakes.stored_by_name(own).unwrap_or(own).again(),
            _ => own.again(),
        };
        if own.is_only_a_name() && person.is_only_a_name() {
            person.candidates = namesakes.listed.keys().map(|id| id.to_string()).collect();
        }
        if let Some(other) = taken.insert(person.id.clone(), &own.name) {
            return Err(Failure::BadInput(format!(
                "hay dos entregas que parecen de {}: {} y {}. Délas por separado, la que vale al \
                 final; no se calificó nada",
                person.name,
                quote(other),
                quote(&own.name)
            )));
        }
        members.push(person);
    }
    Ok(members)
}

/// The doubt about a hand-in with a `name` that all these `ids` have.
pub fn whose(name: &str, ids: BTreeSet<String>) -> Failure {
    Failure::BadInput(format!(
        "no se sabe de quién es la entrega {}: así se llaman los de id {}. Póngala en una carpeta \
         «{name}_ID_assignsubmission_file», con su id; no se calificó nada",
        quote(name),
        Vec::from_iter(ids).join(" y ")
    ))
}

/// Everybody who has one name, by id.
#[derive(Default)]
struct Namesakes<'a> {
    /// Those who have a hand-in.
    known: BTreeMap<&'a str, &'a Member>,
    /// Those of the worksheet.
    listed: BTreeMap<&'a str, &'a Participant>,
}

impl Namesakes<'_> {
    /// Who handed in the work that has only the name in `own`.
    fn the_only_one(&self, own: &Member) -> Result<Member, Failure> {
        let known = Vec::from_iter(self.known.values());
        let listed = Vec::from_iter(self.listed.values());
        match (&known[..], &listed[..]) {
            ([], []) => Ok(own.again()),
            ([known], []) => Ok(known.again()),
            ([known], [listed]) if known.id == listed.id || !known.is_from_moodle => {
                Ok(known.again())
            }
            // Where there are teams, the number of a participant may also be that of a team.
            ([], [listed]) if !listed.group.is_empty() => Ok(own.again()),
            ([], [listed]) => Ok(Member::new(&listed.id, revealed(&listed.name), true)),
            _ => {
                let ids = self.known.keys().chain(self.listed.keys());
                Err(whose(&own.name, ids.map(|id| id.to_string()).collect()))
            }
        }
    }

    /// The student who is stored under the name of `own`, a hand-in from Moodle, if the worksheet
    /// shows that nobody else has it.
    fn stored_by_name(&self, own: &Member) -> Option<&Member> {
        let is_the_only_one = self.listed.len() == 1 && self.listed.contains_key(&*own.id);
        let others = Vec::from_iter(self.known.values().filter(|it| it.id != own.id));
        match others[..] {
            [other] if is_the_only_one && other.is_only_a_name() => Some(other),
            _ => None,
        }
    }
}
