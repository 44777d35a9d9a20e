//! Pairs of programs that are alike, despite renaming, reordering, comments and layout.
//!
//! A program is taken as the set of its grams (see [`fingerprint`]), so the order of its parts does
//! not count. Each gram has a weight, which falls from 1, when at most two people wrote it, to
//! nearly 0, when all did. A pair's score is the weight that the two share, over the weight of the
//! lighter one, so padding a copy does not hide it.
//!
//! Textbook loops and the teacher's template therefore add little to any score. The members of a
//! ring lower the weight of what they copied, but of both terms of the fraction, so they still
//! score high.

mod fingerprint;
mod passages;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The least score of a pair that is reported.
const LEAST_SCORE: f64 = 0.5;

/// The least weight that a pair shares: about four lines that nobody else has.
const LEAST_SHARED: f64 = 40.0;

/// A pair is reported if one of its programs has fewer closer partners than this. So a ring of
/// five is shown whole, and a larger one does not crowd out the rest.
const MOST_PARTNERS: usize = 4;

const MOST_PAIRS: usize = 200;

pub struct Text<'a> {
    /// Programs of one owner are never paired.
    pub owner: &'a str,
    pub problem: &'a str,
    /// The language's name. C and C++ are compared with each other.
    pub language: &'a str,
    /// The text of each source file.
    pub files: Vec<&'a str>,
}

pub struct Similarities {
    /// The most alike first.
    pub pairs: Vec<Pair>,
    /// How many more pairs scored enough, and are not listed.
    pub left_out: usize,
}

#[derive(Debug)]
pub struct Pair {
    /// The indices of the two programs, the lower first.
    pub programs: [usize; 2],
    /// Up to 1, for a program that is wholly in the other.
    pub score: f64,
    /// The lines that match, on each side, in the order of the first program.
    pub passages: Vec<[Lines; 2]>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Lines {
    /// An index into the program's files.
    pub file: usize,
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
}

/// The pairs of `programs` for one problem, in one language, that a teacher should look at.
pub fn find(programs: &[Text]) -> Similarities {
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, program) in programs.iter().enumerate() {
        let family = if program.language == "C++" { "C" } else { program.language };
        groups.entry((program.problem, family)).or_default().push(index);
    }
    let mut scored = Vec::new();
    for mut group in groups.into_values() {
        group.sort_by_key(|&index| programs[index].owner);
        let members: Vec<&Text> = group.iter().map(|&index| &programs[index]).collect();
        for (score, [a, b]) in scores(&members, LEAST_SCORE) {
            scored.push((score, [group[a].min(group[b]), group[a].max(group[b])]));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));

    let (mut pairs, mut partners) = (Vec::new(), vec![0; programs.len()]);
    for &(score, [a, b]) in &scored {
        if pairs.len() < MOST_PAIRS && partners[a].min(partners[b]) < MOST_PARTNERS {
            partners[a] += 1;
            partners[b] += 1;
            let passages = passages::passages(&programs[a].grams(), &programs[b].grams());
            pairs.push(Pair { programs: [a, b], score, passages });
        }
    }
    Similarities { left_out: scored.len() - pairs.len(), pairs }
}

impl Text<'_> {
    fn grams(&self) -> Vec<fingerprint::Gram> {
        fingerprint::grams(self.language, &self.files)
    }
}

/// The pairs of `programs`, which are sorted by owner, that score at least `least`.
fn scores(programs: &[&Text], least: f64) -> Vec<(f64, [usize; 2])> {
    let count = programs.len();
    let owners = programs.chunk_by(|a, b| a.owner == b.owner).count();
    let owner = |&(_, program): &(u32, u32)| programs[program as usize].owner;

    // Sorted, this lists for each gram the programs that have it.
    let mut uses: Vec<(u32, u32)> = Vec::new();
    for (index, program) in (0..).zip(programs) {
        uses.extend(program.grams().iter().map(|gram| (gram.hash, index)));
    }
    uses.sort_unstable();
    uses.dedup();

    let (mut total, mut shared) = (vec![0.0; count], vec![0.0; count * count]);
    for users in uses.chunk_by(|a, b| a.0 == b.0) {
        let weight = weight(users.chunk_by(|a, b| owner(a) == owner(b)).count(), owners);
        for (place, &(_, a)) in users.iter().enumerate() {
            total[a as usize] += weight;
            let row = &mut shared[a as usize * count..][..count];
            for &(_, b) in &users[place + 1..] {
                row[b as usize] += weight;
            }
        }
    }

    let mut scores = Vec::new();
    for a in 0..count {
        for b in a + 1..count {
            let shared = shared[a * count + b];
            let score = shared / f64::min(total[a], total[b]);
            if shared >= LEAST_SHARED && score >= least && programs[a].owner != programs[b].owner {
                scores.push((score, [a, b]));
            }
        }
    }
    scores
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
