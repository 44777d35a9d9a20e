//! Which lines of one program match which of another, to show them side by side.

use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};

use super::fingerprint::{GRAM, Gram};

/// Counted from 1.
pub type Lines = RangeInclusive<usize>;

/// A gram that repeats is looked for at no more places than this, which keeps the work linear.
const MOST_PLACES: usize = 16;

/// The passages that `ours` and `theirs` share, in our order, outside the grams of the `starter`.
/// No gram is in two of them.
pub fn passages(ours: &[Gram], theirs: &[Gram], starter: &HashSet<u32>) -> Vec<[Lines; 2]> {
    let mut joined: Vec<[Range<usize>; 2]> = Vec::new();
    for [our, their] in runs(ours, theirs, starter) {
        // An edit breaks the grams that hold it, and the passage goes on after them.
        let goes_on = |before: &Range<usize>, after: &Range<usize>| {
            (before.end..=before.end + 2 * GRAM).contains(&after.start)
        };
        match joined.last_mut() {
            Some([a, b]) if goes_on(a, &our) && goes_on(b, &their) => {
                (a.end, b.end) = (our.end, their.end);
            }
            _ => joined.push([our, their]),
        }
    }
    // A few grams alone are an idiom, such as the head of a loop.
    joined.retain(|[our, _]| our.len() >= GRAM / 2);
    joined.into_iter().map(|[our, their]| [lines(&ours[our]), lines(&theirs[their])]).collect()
}

/// Goes through `ours`, and at each gram takes the longest run that `theirs` has still unmatched.
fn runs(ours: &[Gram], theirs: &[Gram], starter: &HashSet<u32>) -> Vec<[Range<usize>; 2]> {
    let mut places: HashMap<u32, Vec<usize>> = HashMap::new();
    for (place, gram) in theirs.iter().enumerate() {
        places.entry(gram.hash).or_default().push(place);
    }
    let mut is_taken: Vec<bool> = theirs.iter().map(|gram| starter.contains(&gram.hash)).collect();
    let (mut runs, mut here) = (Vec::new(), 0);
    while here < ours.len() {
        let mut longest = 0..0;
        for &there in places.get(&ours[here].hash).into_iter().flatten().take(MOST_PLACES) {
            let mut length = 0;
            while let (Some(our), Some(their)) =
                (ours.get(here + length), theirs.get(there + length))
                && our.hash == their.hash
                && !is_taken[there + length]
            {
                length += 1;
            }
            if length > longest.len() {
                longest = there..there + length;
            }
        }
        let length = longest.len();
        if length >= 3 {
            is_taken[longest.clone()].fill(true);
            runs.push([here..here + length, longest]);
        }
        here += length.max(1);
    }
    runs
}

fn lines(grams: &[Gram]) -> Lines {
    grams[0].first_line as usize..=grams[grams.len() - 1].last_line as usize
}
