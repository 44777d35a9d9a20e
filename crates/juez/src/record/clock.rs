//! How far a worksheet's clock is ahead of the zips'.
//!
//! A zip's dates are in the site's time zone, and a worksheet's in that of whoever downloads it.
//! Neither names its zone. But a student's row has the minute of their newest file, or one a little
//! later if they pressed "submit" afterwards, so the offset is the one that most of the class shows.
//! A student who handed in again shows another, by chance, and is outvoted.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

/// Minutes since 1970, by some clock.
pub type Minute = i64;

/// Zones differ by whole quarters of an hour, and by no more than this.
const WIDEST: Minute = 26 * 60;
const QUARTER: Minute = 15;

pub fn second(date: DateTime) -> i64 {
    date.duration_since(DateTime::constant(1970, 1, 1, 0, 0, 0, 0)).as_secs()
}

pub fn minute(date: DateTime) -> Minute {
    second(date).div_euclid(60)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    /// If it is not known, that of the worksheet before, or 0.
    pub ahead: Minute,
    pub is_known: bool,
}

/// A worksheet's date by the site's clock, as closely as that is known.
#[derive(Clone, Copy, Debug)]
pub struct Date {
    pub written: DateTime,
    pub likely: Minute,
    pub earliest: Minute,
    pub latest: Minute,
}

impl Clock {
    pub fn read(self, written: DateTime) -> Date {
        let (own, likely) = (minute(written), minute(written) - self.ahead);
        match self.is_known {
            true => Date { written, likely, earliest: likely, latest: likely },
            false => Date { written, likely, earliest: own - WIDEST, latest: own + WIDEST },
        }
    }
}

/// The students whose row an offset puts within the hour after a date of theirs.
#[derive(Default)]
struct Votes {
    all: usize,
    /// Those whom it puts at that very minute.
    exact: usize,
    /// Each counts for more the closer it is.
    weight: usize,
}

const EXACT: usize = 4;

/// The offset of a worksheet, if it shows one. Each of `gaps` has, for one student, how far their
/// row is ahead of each date that is known of them. `before` is that of the worksheet before.
pub fn offset(gaps: &[Vec<Minute>], before: Option<Minute>) -> Option<Minute> {
    let (mut votes, mut voters) = (BTreeMap::<Minute, Votes>::new(), 0);
    for own in gaps {
        let weights = weights(own);
        voters += usize::from(!weights.is_empty());
        for (offset, weight) in weights {
            let votes = votes.entry(offset).or_default();
            votes.all += 1;
            votes.exact += usize::from(weight == EXACT);
            votes.weight += weight;
        }
    }
    let mut shown = Vec::new();
    for (&offset, votes) in &votes {
        // A lone row that is whole hours after its files may well be of a later submission.
        let is_expected = match before {
            Some(before) => offset == before,
            None => votes.exact == 1 && offset % 60 == 0 && offset <= 0,
        };
        let is_shown_roughly = votes.all >= 3 && offset % 30 == 0;
        if votes.exact >= 2 || (2 * votes.all >= voters && (is_expected || is_shown_roughly)) {
            shown.push((votes.weight, offset));
        }
    }
    shown.sort_unstable();
    match shown[..] {
        [.., (second, _), (first, _)] if first == second => None,
        [.., (_, offset)] => Some(offset),
        [] => None,
    }
}

/// One student's vote for each offset that puts their row within the hour after one of `gaps`.
fn weights(gaps: &[Minute]) -> BTreeMap<Minute, usize> {
    let mut weights = BTreeMap::new();
    for &gap in gaps {
        for quarters in 0..4 {
            let offset = (gap.div_euclid(QUARTER) - quarters) * QUARTER;
            let weight = match gap - offset {
                0 => EXACT,
                1..QUARTER => 2,
                _ => 1,
            };
            if offset.abs() <= WIDEST {
                let best = weights.entry(offset).or_insert(weight);
                *best = weight.max(*best);
            }
        }
    }
    weights
}

#[test]
fn the_offset_is_the_one_that_the_class_shows() {
    let of =
        |gaps: &[Minute], before| offset(&Vec::from_iter(gaps.iter().map(|&it| vec![it])), before);
    assert_eq!(of(&[-420, -420, 90], None), Some(-420), "one handed in again");
    assert_eq!(of(&[285, 285], None), Some(285), "Nepal");
    assert_eq!(of(&[62, 65, 80, 85], None), Some(60), "all pressed submit later");
    assert_eq!(of(&[-10, 2, 3, 3, 5], None), Some(0), "one saved after the worksheet");
    assert_eq!(of(&[-420, -300], None), None, "either may have handed in again");
    assert_eq!(of(&[-420], None), Some(-420));
    assert_eq!(of(&[120], None), None);
    assert_eq!(of(&[-300], Some(-420)), None);
}
