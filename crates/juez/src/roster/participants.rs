//! Which hand-in is that of each row of Moodle's worksheet.
//!
//! A number alone proves nothing: a team's folder has its group's id, which may also be some
//! participant's, and another assignment's sheet has other people. So a row gets a hand-in only by
//! a match that cannot be another person's, and otherwise none.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::member::Member;
use crate::results::name::{self, is_anonymous, team_key};
use crate::results::{Ledger, Participant};

/// How a participant is tied to the member of the class with this index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tie {
    /// They are the same person.
    Own(usize),
    /// The hand-in is that of the participant's team.
    Team(usize),
}

impl Tie {
    pub fn member(self) -> usize {
        let (Self::Own(member) | Self::Team(member)) = self;
        member
    }
}

/// The members of the class, by all that a row may know them by.
#[derive(Default)]
pub struct Table<'a> {
    members: &'a [Member],
    by_number: HashMap<&'a str, usize>,
    /// Moodle names a team as its group.
    by_team: HashMap<String, Vec<usize>>,
    /// A hand-in from anywhere else can only be known by a person's name.
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Table<'a> {
    pub fn new(members: &'a [Member]) -> Self {
        let mut table = Self { members, ..Self::default() };
        for (index, member) in members.iter().enumerate() {
            if member.is_from_moodle {
                table.by_number.insert(&member.id, index);
                table.by_team.entry(team_key(&member.name)).or_default().push(index);
            } else {
                table.by_name.entry(name::key(&member.name)).or_default().push(index);
            }
        }
        table.by_team.remove("");
        table.by_name.remove("");
        table
    }

    /// The tie of each of `participants`. What one of them sent herself comes before her team's.
    pub fn ties(&self, participants: &[Participant]) -> Vec<Option<Tie>> {
        let (mut namesakes, mut groups) = (HashMap::new(), HashMap::<_, HashSet<&str>>::new());
        for participant in participants {
            *namesakes.entry(name::key(&participant.name)).or_insert(0) += 1;
            groups.entry(team_key(&participant.group)).or_default().insert(&participant.group);
        }
        let only = |found: Option<&Vec<usize>>| found.filter(|it| it.len() == 1).map(|it| it[0]);
        let mut ties = Vec::new();
        for participant in participants {
            let (name, group) = (name::key(&participant.name), team_key(&participant.group));
            let numbered = self.by_number.get(&*participant.id).copied();
            let own = numbered.filter(|&at| is_of(&self.members[at].name, &name, &group));
            let named = only(self.by_name.get(&name)).filter(|_| namesakes[&name] == 1);
            let team = only(self.by_team.get(&group)).filter(|_| groups[&group].len() == 1);
            ties.push(own.or(named).map(Tie::Own).or(team.map(Tie::Team)));
        }
        ties
    }

    /// The rows of this run's `worksheet`, or else of the last one. A worksheet may list only one
    /// group of the class, so the last row of each other member follows.
    pub fn roll(&self, ledger: &Ledger, worksheet: &[Participant]) -> Vec<Participant> {
        let (mut roll, mut ids) = (Vec::new(), HashSet::new());
        let earlier = ledger.downloads().rev().map(|download| &download.worksheet[..]);
        for worksheet in [worksheet].into_iter().chain(earlier) {
            let is_the_last = roll.is_empty();
            for (participant, tie) in worksheet.iter().zip(self.ties(worksheet)) {
                if (is_the_last || tie.is_some()) && ids.insert(&participant.id) {
                    roll.push(participant.clone());
                }
            }
        }
        roll
    }

    /// By id, the team of each of `participants` who has a hand-in of her own too.
    pub fn teams(&self, participants: &[Participant]) -> HashMap<&'a str, &'a Member> {
        let mut teams = HashMap::new();
        for (participant, tie) in participants.iter().zip(self.ties(participants)) {
            let team = self.by_team.get(&team_key(&participant.group)).map(Vec::as_slice);
            if let (Some(Tie::Own(own)), Some(&[team])) = (tie, team) {
                teams.insert(&*self.members[own].id, &self.members[team]);
            }
        }
        teams
    }

    /// The rows of a worksheet, by the id of the member whose hand-in they tell of.
    pub fn rows<'p>(&self, worksheet: &'p [Participant]) -> BTreeMap<String, Vec<&'p Participant>> {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for (participant, tie) in worksheet.iter().zip(self.ties(worksheet)) {
            if let Some(tie) = tie {
                rows.entry(self.members[tie.member()].id.clone()).or_default().push(participant);
            }
        }
        rows
    }
}

/// Whether a download's `folder` is named after the person with this `name`, and not after their
/// `group`. Older downloads put the group's name and a hyphen before the person's.
fn is_of(folder: &str, name: &str, group: &str) -> bool {
    let mut ends = folder.match_indices('-').map(|(at, _)| &folder[at..]).chain([folder]);
    let is_named = !name.is_empty() && ends.any(|end| name::key(end) == name);
    (is_named || is_anonymous(folder)) && (group.is_empty() || team_key(folder) != group)
}
