//! Which hand-in is that of each row of Moodle's worksheet.
//!
//! A number alone proves nothing: a team's folder has its group's id, which may also be some
//! participant's, and another assignment's sheet has other people. So a row gets a hand-in only by
//! a match that cannot be another person's, and otherwise none.

use board_check::text::plain_words;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Member;
use super::identity::letters;
use crate::results::Participant;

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

/// The tie of each of `participants`.
pub fn ties(participants: &[Participant], members: &[Member]) -> Vec<Option<Tie>> {
    let names: Vec<String> = participants.iter().map(|it| letters(&it.name)).collect();
    let groups: Vec<String> = participants.iter().map(|it| as_downloaded(&it.group)).collect();
    // Moodle names a team as its group. Any other hand-in can only be known by a person's name.
    let mut known_as = Vec::new();
    for member in members {
        let name =
            if member.is_from_moodle { as_downloaded(&member.name) } else { letters(&member.name) };
        known_as.push((member.is_from_moodle, name));
    }
    let only_member = |is_from_moodle: bool, name: &String| {
        let wanted = (is_from_moodle, name.clone());
        let mut found = (0..members.len()).filter(|&index| known_as[index] == wanted);
        found.next().filter(|_| !name.is_empty() && found.next().is_none())
    };

    let mut ties = Vec::new();
    for (index, participant) in participants.iter().enumerate() {
        let own = members.iter().position(|member| is_own(participant, member));
        let is_a_twin_group = |other: usize| {
            groups[other] == groups[index] && participants[other].group != participant.group
        };
        let has_a_twin_group = (0..participants.len()).any(is_a_twin_group);
        let has_a_namesake = names.iter().filter(|name| **name == names[index]).count() > 1;
        let team = only_member(true, &groups[index]).filter(|_| !has_a_twin_group);
        let by_name = only_member(false, &names[index]).filter(|_| !has_a_namesake);
        ties.push(own.map(Tie::Own).or(team.map(Tie::Team)).or(by_name.map(Tie::Own)));
    }
    ties
}

/// Whether `member` has the participant's number, and a name that shows it to be a person's.
fn is_own(participant: &Participant, member: &Member) -> bool {
    if !member.is_from_moodle || member.id != participant.id {
        return false;
    }
    let (theirs, name) = (as_downloaded(&member.name), as_downloaded(revealed(&participant.name)));
    let group = as_downloaded(&participant.group);
    if group.is_empty() {
        // Where a course has groups, older downloads put the group's name before the student's.
        let is_named_alike = theirs == name || theirs.ends_with(&format!("-{name}"));
        let has_the_same_words = plain_words(&theirs) == plain_words(&name);
        return is_anonymous(&theirs)
            || (!name.is_empty() && (is_named_alike || has_the_same_words));
    }
    // Older downloads have a copy of a team's work for each member, named after both.
    let person = theirs.strip_prefix(&format!("{group}-")).unwrap_or(&theirs);
    theirs != group && (is_anonymous(person) || (!name.is_empty() && person == name))
}

/// Whether `name` is what Moodle shows under anonymous marking: `Participante`, or with a number.
pub fn is_anonymous(name: &str) -> bool {
    let lower = name.to_lowercase();
    let last = lower.split(" (").next().and_then(|it| it.rsplit('-').next()).unwrap_or_default();
    let word = last.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    ["participant", "participante"].contains(&word)
}

/// The name in `Participante 101 (Ana Uno)`, which is shown to those who may see identities.
pub fn revealed(name: &str) -> &str {
    match name.split_once(" (") {
        Some((_, rest)) if is_anonymous(name) => rest.strip_suffix(')').unwrap_or(rest),
        _ => name,
    }
}

/// `name` as Moodle puts it in a file's, but for its accents and capitals. Signs stay, since they
/// are all that tells `C++` from `C#`.
fn as_downloaded(name: &str) -> String {
    let is_kept =
        |&c: &char| !is_combining_mark(c) && !c.is_control() && !"&<>\"`|':\\/".contains(c);
    let kept: String = name.replace('_', " ").nfd().filter(is_kept).collect();
    kept.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}
