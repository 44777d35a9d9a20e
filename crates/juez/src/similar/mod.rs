//! Programs that are alike, despite renaming, reordering, comments and layout.
//!
//! A program is taken as the set of its grams (see [`fingerprint`]), less those of the starter file,
//! so the order of its parts does not count. Each gram has a weight, which falls from 1, when at
//! most two people wrote it, to nearly 0, when all did. A pair's score is the weight that the two
//! share, over the weight of the lighter one, so padding a copy does not hide it.
//!
//! Textbook loops and the teacher's template therefore add little to any score. But so would a
//! program that half the class copied. Two rules keep that from hiding it:
//! - Programs with the same grams are one *group*, which is reported whole and counts as one author.
//! - A program that holds nearly all of a known answer is reported, however many others do.

mod fingerprint;
mod passages;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use runner::Source;

use crate::results::Author;
use fingerprint::Gram;
use passages::Lines;

/// The least score of a pair that is reported.
const LEAST_SCORE: f64 = 0.5;

/// The least weight that a pair shares: about four lines that nobody else has.
const LEAST_SHARED: f64 = 40.0;

/// With fewer grams than this, a dozen lines, many people write the same program by themselves.
const LEAST_ORIGINAL: usize = 100;

/// The share of an answer's grams that is nearly all of it.
const NEARLY_ALL: f64 = 0.8;

/// A pair is reported if one of its sides has fewer closer matches than this. So a ring of five is
/// shown whole, and a larger one does not crowd out the rest.
const MOST_MATCHES: usize = 4;

/// The most pairs of classmates.
const MOST_PAIRS: usize = 200;

pub struct Program<'a> {
    pub origin: Origin<'a>,
    pub author: Author,
    pub problem: String,
    /// The language's name. C and C++ are compared with each other.
    pub language: String,
    pub sources: Vec<Source>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin<'a> {
    /// With its owner. Programs of one owner are never alike.
    HandIn(&'a str),
    /// Published, or the teacher's own.
    Answer,
    /// What everybody was given.
    Starter,
}

pub struct Similarities {
    /// The most alike first.
    pub matches: Vec<Match>,
    /// How many more pairs of programs scored enough, and are not listed.
    pub left_out: usize,
}

#[derive(Debug)]
pub struct Match {
    /// The indices of the programs. Those of one side are a group. An answer is on the second.
    pub sides: [Vec<usize>; 2],
    /// Both sides are one group: its first program, and the rest.
    pub is_one_group: bool,
    /// Up to 1, for a program that is wholly in the other.
    pub score: f64,
    /// The lines that match in the first program of each side, in the order of the first side.
    pub passages: Vec<[Lines; 2]>,
}

/// Programs that are the same but for a disguise, one for each owner. Most groups have one.
struct Group<'a> {
    members: Vec<usize>,
    /// That of each member.
    origins: Vec<Origin<'a>>,
    /// Sorted hashes.
    grams: Vec<u32>,
}

/// What a teacher should look at among `programs`.
pub fn find(programs: &[Program]) -> Similarities {
    let mut kinds: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, program) in programs.iter().enumerate() {
        kinds.entry(program.kind()).or_default().push(index);
    }
    let (mut found, mut given) = (Vec::new(), BTreeMap::new());
    for (kind, mut indices) in kinds {
        indices.sort_by_key(|&index| programs[index].origin);
        let mut starter = HashSet::new();
        while let Some(index) = indices.pop_if(|last| programs[*last].origin == Origin::Starter) {
            starter.extend(programs[index].grams().iter().map(|gram| gram.hash));
        }
        found.extend(matches(&groups(programs, &indices, &starter)));
        given.insert(kind, starter);
    }
    found.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.sides.cmp(&b.sides)));

    let mut similarities = Similarities { matches: Vec::new(), left_out: 0 };
    let (mut pairs, mut closer) = (0, vec![0; programs.len()]);
    for mut found in found {
        let [a, b] = [found.sides[0][0], found.sides[1][0]];
        if !found.is_one_group && programs[b].origin != Origin::Answer {
            if pairs == MOST_PAIRS || closer[a].min(closer[b]) >= MOST_MATCHES {
                similarities.left_out += found.sides[0].len() * found.sides[1].len();
                continue;
            }
            pairs += 1;
            closer[a] += 1;
            closer[b] += 1;
        }
        let starter = &given[&programs[a].kind()];
        found.passages = passages::passages(&programs[a].grams(), &programs[b].grams(), starter);
        similarities.matches.push(found);
    }
    similarities
}

impl Program<'_> {
    /// Its sources, one after another.
    pub fn text(&self) -> String {
        Vec::from_iter(self.sources.iter().map(|source| &*source.text)).join("\n")
    }

    /// Only programs of one kind are compared.
    fn kind(&self) -> (&str, &str) {
        (&self.problem, if self.language == "C++" { "C" } else { &self.language })
    }

    fn grams(&self) -> Vec<Gram> {
        fingerprint::grams(&self.language, &self.text())
    }
}

/// The groups of the programs with these `indices`, which are sorted by origin. So are the groups.
fn groups<'a>(
    programs: &[Program<'a>],
    indices: &[usize],
    starter: &HashSet<u32>,
) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for &index in indices {
        let origin = programs[index].origin;
        let mut grams: Vec<u32> = programs[index].grams().iter().map(|gram| gram.hash).collect();
        grams.retain(|gram| !starter.contains(gram));
        grams.sort_unstable();
        grams.dedup();

        let can_join = origin != Origin::Answer && grams.len() as f64 >= LEAST_SHARED;
        // A short program has to be the same to the letter.
        let is_same = |group: &&mut Group| {
            group.grams == grams
                && (grams.len() >= LEAST_ORIGINAL
                    || programs[group.members[0]].text() == programs[index].text())
        };
        match groups.iter_mut().find(is_same).filter(|_| can_join) {
            Some(group) if group.origins.contains(&origin) => {}
            Some(group) => {
                group.members.push(index);
                group.origins.push(origin);
            }
            None => groups.push(Group { members: vec![index], origins: vec![origin], grams }),
        }
    }
    groups
}

/// The matches within and between `groups`, with no passages yet.
fn matches(groups: &[Group]) -> Vec<Match> {
    let weights = Weights::of(groups);
    let answers = groups.partition_point(|group| group.origins[0] != Origin::Answer);
    let mut found = Vec::new();
    let mut report = |score, sides: [&[usize]; 2], is_one_group| {
        let sides = sides.map(<[usize]>::to_vec);
        found.push(Match { sides, is_one_group, score, passages: Vec::new() });
    };
    for (a, ours) in groups[..answers].iter().enumerate() {
        if ours.members.len() > 1 {
            let mut members = ours.members.clone();
            members.sort_unstable();
            report(1.0, [&members[..1], &members[1..]], true);
        }
        for (b, theirs) in groups[..answers].iter().enumerate().skip(a + 1) {
            let score = weights.score(a, b);
            if score >= LEAST_SCORE && !ours.origins.iter().any(|it| theirs.origins.contains(it)) {
                let (ours, theirs) = (&ours.members[..], &theirs.members[..]);
                report(score, [ours.min(theirs), ours.max(theirs)], false);
            }
        }
        let mut closest: Option<(f64, &Group)> = None;
        for (b, answer) in groups.iter().enumerate().skip(answers) {
            let score = weights.score(a, b).max(whole_copy(ours, answer));
            if score >= LEAST_SCORE && closest.is_none_or(|(most, _)| score > most) {
                closest = Some((score, answer));
            }
        }
        if let Some((score, answer)) = closest {
            report(score, [&ours.members, &answer.members], false);
        }
    }
    found
}

/// The share of `answer` that `group` holds, if it is nearly all of it, and otherwise 0.
fn whole_copy(group: &Group, answer: &Group) -> f64 {
    let held = answer.grams.iter().filter(|gram| group.grams.binary_search(gram).is_ok()).count();
    let share = held as f64 / answer.grams.len() as f64;
    if held >= LEAST_ORIGINAL && share >= NEARLY_ALL { share } else { 0.0 }
}

/// The weight of each group's grams, and of those that each two share.
struct Weights {
    total: Vec<f64>,
    shared: Vec<Vec<f64>>,
}

impl Weights {
    /// `groups` are sorted by origin.
    fn of(groups: &[Group]) -> Self {
        // Answers are not the class's, so they make no gram less rare.
        let owners = |indices: &mut dyn Iterator<Item = usize>| {
            let mut owners: Vec<Origin> = indices.map(|index| groups[index].origins[0]).collect();
            owners.dedup();
            owners.iter().filter(|&&origin| origin != Origin::Answer).count()
        };
        let count = groups.len();
        let all = owners(&mut (0..count));

        // Sorted, this lists for each gram the groups that have it.
        let mut uses: Vec<(u32, u32)> = Vec::new();
        for (index, group) in (0..).zip(groups) {
            uses.extend(group.grams.iter().map(|&gram| (gram, index)));
        }
        uses.sort_unstable();

        let (mut total, mut shared) = (vec![0.0; count], vec![vec![0.0; count]; count]);
        for users in uses.chunk_by(|a, b| a.0 == b.0) {
            let weight = weight(owners(&mut users.iter().map(|user| user.1 as usize)), all);
            for (place, &(_, a)) in users.iter().enumerate() {
                total[a as usize] += weight;
                let row = &mut shared[a as usize];
                for &(_, b) in &users[place + 1..] {
                    row[b as usize] += weight;
                }
            }
        }
        Self { total, shared }
    }

    /// The score of group `a` and a later group `b`. It is 0 if they share too little to tell.
    fn score(&self, a: usize, b: usize) -> f64 {
        let shared = self.shared[a][b];
        if shared < LEAST_SHARED { 0.0 } else { shared / f64::min(self.total[a], self.total[b]) }
    }
}

/// The weight of a gram that so many `users` wrote, out of all `owners`. One user is not counted,
/// since any shared gram has two.
fn weight(users: usize, owners: usize) -> f64 {
    if users <= 2 {
        return 1.0;
    }
    let share = (users - 1) as f64 / owners as f64;
    // The inverse document frequency, scaled to 1. In a small class it still leaves weight on a
    // template, which the second factor takes away.
    let rarity = (1.0 / share).log(owners as f64);
    rarity * (1.0 - share * share)
}
