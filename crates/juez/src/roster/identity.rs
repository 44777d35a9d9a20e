//! Whose a hand-in is that has only a name, as one that came by mail.
//!
//! It is that of the only person with that name in the worksheet, the stored class and the download.
//! If there are two, nothing is graded. A student who is stored never changes id.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use board_cli::{Failure, quote};

use crate::handin::Delivery;
use crate::results::name::{self, revealed};
use crate::results::{Participant, Student};

#[derive(Clone)]
pub struct Identity {
    pub id: String,
    pub name: String,
    pub is_from_moodle: bool,
}

impl Identity {
    pub fn of(student: &Student) -> Self {
        let (id, name) = (student.id.clone(), student.name.clone());
        Self { id, name, is_from_moodle: student.is_from_moodle }
    }

    fn is_only_a_name(&self) -> bool {
        !self.is_from_moodle && self.id == self.name
    }
}

/// Gives each of `hand_ins` the id under which its student is known already. For each, gives the
/// ids of the `participants` whom it could be of, if a name is all that is known.
pub fn recognise(
    hand_ins: &mut [Delivery],
    stored: &[Identity],
    participants: &[&Participant],
) -> Result<Vec<BTreeSet<String>>, Failure> {
    let given: Vec<Identity> = hand_ins.iter().map(|it| Identity::of(&it.student)).collect();
    let stored_ids: HashSet<&str> = stored.iter().map(|it| &*it.id).collect();
    let mut by_name: HashMap<String, Namesakes> = HashMap::new();
    for known in stored.iter().chain(given.iter().filter(|it| it.is_from_moodle)) {
        by_name.entry(name::key(&known.name)).or_default().known.entry(&known.id).or_insert(known);
    }
    for listed in participants {
        by_name.entry(name::key(&listed.name)).or_default().listed.insert(&listed.id, listed);
    }
    by_name.remove("");

    let (mut taken, mut candidates) = (HashMap::new(), Vec::new());
    for (hand_in, own) in hand_ins.iter_mut().zip(&given) {
        let nobody = Namesakes::default();
        let namesakes = by_name.get(&name::key(&own.name)).unwrap_or(&nobody);
        let mut person = own.clone();
        if !stored_ids.contains(&*own.id) {
            if own.is_only_a_name() {
                person = namesakes.the_only_one(own)?;
            } else if own.is_from_moodle {
                person = namesakes.stored_by_name(own).unwrap_or(person);
            }
        }
        let is_in_doubt = own.is_only_a_name() && person.is_only_a_name();
        let listed = namesakes.listed.keys().take_while(|_| is_in_doubt);
        candidates.push(listed.map(|id| id.to_string()).collect());
        if let Some(other) = taken.insert(person.id.clone(), &own.name) {
            return Err(Failure::BadInput(format!(
                "hay dos entregas que parecen de {}: {} y {}. Délas por separado, la que vale al \
                 final; no se calificó nada",
                person.name,
                quote(other),
                quote(&own.name)
            )));
        }
        let student = &mut hand_in.student;
        Identity { id: student.id, name: student.name, is_from_moodle: student.is_from_moodle } =
            person;
    }
    Ok(candidates)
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
    known: BTreeMap<&'a str, &'a Identity>,
    /// Those of the worksheet.
    listed: BTreeMap<&'a str, &'a Participant>,
}

impl Namesakes<'_> {
    /// Who handed in the work that has only the name in `own`.
    fn the_only_one(&self, own: &Identity) -> Result<Identity, Failure> {
        let known = Vec::from_iter(self.known.values());
        let listed = Vec::from_iter(self.listed.values());
        match (&known[..], &listed[..]) {
            ([], []) => Ok(own.clone()),
            ([known], []) => Ok((**known).clone()),
            ([known], [listed]) if known.id == listed.id || !known.is_from_moodle => {
                Ok((**known).clone())
            }
            // Where there are teams, the number of a participant may also be that of a team.
            ([], [listed]) if !listed.group.is_empty() => Ok(own.clone()),
            ([], [listed]) => Ok(Identity {
                id: listed.id.clone(),
                name: revealed(&listed.name).into(),
                is_from_moodle: true,
            }),
            _ => {
                let ids = self.known.keys().chain(self.listed.keys());
                Err(whose(&own.name, ids.map(|id| id.to_string()).collect()))
            }
        }
    }

    /// The student who is stored under the name of `own`, a hand-in from Moodle, if the worksheet
    /// shows that nobody else has it.
    fn stored_by_name(&self, own: &Identity) -> Option<Identity> {
        let is_the_only_one = self.listed.len() == 1 && self.listed.contains_key(&*own.id);
        let others = Vec::from_iter(self.known.values().filter(|it| it.id != own.id));
        match others[..] {
            [other] if is_the_only_one && other.is_only_a_name() => Some((*other).clone()),
            _ => None,
        }
    }
}
