//! Where a program puts its result among the numbers, or the words, of its reply.
//!
//! A program has one *place* for its result, the same in every case: so many items from the end or
//! from the start, and for a list every first, second or third. It is the one that holds the answer
//! most often. Every other item has to be *accounted for*: it is in every case's reply, or is a
//! datum that is always repeated, or counts the rows, or says the result again.
//!
//! | The place holds the answer | The rest is accounted for | The case is |
//! |---|---|---|
//! | Yes | Yes | Right |
//! | Yes | No | Pending |
//! | No | Yes, or the answer is nowhere | Wrong |
//! | No | No, and the answer is among it | Pending |
//!
//! This holds because a program prints by one pattern whatever its input. To be right in one place
//! for different answers is no accident, and whatever else varies might be its real result.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::items::{Item, Written};

/// The farthest that a place is from the end or the start.
pub const FARTHEST: usize = 24;

/// The most items in a row of a list.
const WIDEST_ROW: usize = 3;

/// Whether what a program said, the second, stands for what was expected.
pub type Likeness<'a> = &'a dyn Fn(Written, Written) -> bool;

/// The items of one case.
pub struct Sheet<'a> {
    pub reply: &'a str,
    pub said: Vec<Item>,
    pub answer: &'a str,
    pub expected: Vec<Item>,
    /// Each item of the input, after the number of the datum that it is a part of. A long input is
    /// read only if something is left to account for.
    pub data: LazyCell<Data, Box<dyn FnOnce() -> Data + 'a>>,
}

pub type Data = Vec<(usize, u64)>;

#[derive(Clone, Copy, Debug)]
pub struct Place {
    is_from_the_end: bool,
    offset: usize,
    pub stride: usize,
}

const LAST: Place = Place { is_from_the_end: true, offset: 0, stride: 1 };

impl<'a> Sheet<'a> {
    pub fn said(&self, index: usize) -> Written<'a> {
        Written(self.said[index], self.reply)
    }

    pub fn expected(&self, index: usize) -> Written<'a> {
        Written(self.expected[index], self.answer)
    }

    /// The indices from the first item in `place` to the last, if the reply is long enough.
    pub fn stretch(&self, place: Place) -> Option<Range<usize>> {
        let Some(gaps) = self.expected.len().checked_sub(1) else { return Some(0..0) };
        let length = gaps * place.stride + 1;
        let spare = self.said.len().checked_sub(length + place.offset)?;
        let start = if place.is_from_the_end { spare } else { place.offset };
        Some(start..start + length)
    }

    /// The first expected item that is not in `place`, and the index of what is there instead.
    pub fn first_miss(&self, place: Place, is_like: Likeness) -> Option<(usize, Option<usize>)> {
        let Some(stretch) = self.stretch(place) else { return Some((0, None)) };
        for (wanted, at) in stretch.step_by(place.stride).enumerate() {
            let is_identical = self.expected[wanted].is_identical(self.said[at]);
            if !is_identical && !is_like(self.expected(wanted), self.said(at)) {
                return Some((wanted, Some(at)));
            }
        }
        None
    }

    pub fn holds(&self, place: Place, is_like: Likeness) -> bool {
        self.first_miss(place, is_like).is_none()
    }

    /// The indices from the first to the last item of the answer, if they all come in order.
    pub fn among(&self, is_like: Likeness) -> Option<Range<usize>> {
        let (mut start, mut end) = (self.said.len(), None);
        for wanted in (0..self.expected.len()).rev() {
            start = (0..start).rfind(|&at| is_like(self.expected(wanted), self.said(at)))?;
            end.get_or_insert(start + 1);
        }
        Some(start..end.unwrap_or(start))
    }

    /// The part of the reply that has the items with these `indices`.
    pub fn span(&self, indices: Range<usize>) -> Range<usize> {
        match indices.is_empty() {
            true => 0..0,
            false => self.said[indices.start].span().start..self.said[indices.end - 1].span().end,
        }
    }

    /// The text before the item at `index`, from the one before it. Spaces that only pad it are left out.
    pub fn gap(&self, index: usize) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |before| self.said[before].span().end);
        let gap = &self.reply[start..self.said[index].span().start];
        let bare = gap.trim_matches([' ', '\t']);
        if bare.is_empty() { gap } else { bare }
    }

    /// The part of that text that is on the item's own line.
    pub fn label(&self, index: usize) -> &'a str {
        self.gap(index).rsplit('\n').next().unwrap_or_default()
    }

    /// The indices of the items that are not in `place`.
    fn outside(&self, place: Place) -> impl Iterator<Item = usize> {
        let mut inside = self.stretch(place).unwrap_or_default().step_by(place.stride).peekable();
        (0..self.said.len()).filter(move |index| inside.next_if_eq(index).is_none())
    }

    /// The items outside `place`, but for those that count rows: 1, 2, 3, … or 0, 1, 2, …, each with
    /// another item after it on its line.
    fn rest(&self, place: Place) -> Vec<usize> {
        let (mut rest, mut next_row) = (Vec::new(), 0.0);
        for index in self.outside(place) {
            let item = self.said[index];
            if [0.0, 1.0, next_row].contains(&item.value) && self.leads_a_row(index) {
                next_row = item.value + 1.0;
            } else {
                rest.push(index);
            }
        }
        rest
    }

    /// Whether another item follows it on its line, and not as the next of a bare list does.
    fn leads_a_row(&self, index: usize) -> bool {
        let gap = |at| if at < self.said.len() { self.gap(at) } else { "\n" };
        let after = gap(index + 1);
        let goes_on_a_list =
            after.bytes().all(|it| b" \t,;-".contains(&it)) && after == gap(index + 2);
        after.bytes().all(|it| it != b'\n') && !goes_on_a_list
    }

    /// Whether every expected item is one of the input's.
    pub fn expects_only_data(&self) -> bool {
        let data = HashSet::<u64>::from_iter(self.data.iter().map(|datum| datum.1));
        self.expected.iter().all(|item| data.contains(&item.key()))
    }

    /// The data that are wholly among `keys`.
    fn data_among(&self, keys: &HashSet<u64>) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        for datum in self.data.chunk_by(|one, other| one.0 == other.0) {
            if datum.iter().all(|(_, key)| keys.contains(key)) {
                found.insert(datum[0].0);
            }
        }
        found
    }

    fn keys_outside(&self, place: Place) -> HashSet<u64> {
        self.outside(place).map(|at| self.said[at].key()).collect()
    }
}

/// The place of the program that wrote `sheets`. If none is right for two different answers, it is
/// the last that holds something of its own.
pub fn choose(sheets: &[Sheet], is_same: Likeness) -> Place {
    let has_lists = sheets.iter().any(|sheet| sheet.expected.len() > 1);
    let (mut best, mut most) = (None, 0);
    for place in all_places(if has_lists { WIDEST_ROW } else { 1 }) {
        let held = Vec::from_iter(sheets.iter().filter(|sheet| sheet.holds(place, is_same)));
        // Two items in order are as unlikely an accident as two answers.
        let is_proven = held.iter().any(|it| it.answer != held[0].answer || it.expected.len() > 1);
        if is_proven && held.len() == sheets.len() {
            return place;
        }
        if is_proven && held.len() > most && !is_a_label(sheets, place) {
            (best, most) = (Some(place), held.len());
        }
    }
    let is_filled = |place| sheets.iter().any(|sheet| sheet.stretch(place).is_some());
    let last_of_its_own =
        || all_places(1).find(|&it| sheets.len() > 1 && is_filled(it) && !is_a_label(sheets, it));
    best.or_else(last_of_its_own).unwrap_or(LAST)
}

fn all_places(widest_row: usize) -> impl Iterator<Item = Place> {
    let mut places = Vec::new();
    for is_from_the_end in [true, false] {
        for offset in 0..=FARTHEST {
            places.extend((1..=widest_row).map(|stride| Place { is_from_the_end, offset, stride }));
        }
    }
    places.into_iter()
}

/// Whether the one item in `place` is always the same, or always the same datum.
fn is_a_label(sheets: &[Sheet], place: Place) -> bool {
    let mut held = Vec::new();
    for sheet in sheets {
        match sheet.stretch(place) {
            Some(stretch) if stretch.len() == 1 => held.push((sheet, sheet.said[stretch.start])),
            Some(stretch) if stretch.len() > 1 => return false,
            _ => {}
        }
    }
    never_varies(&held)
}

/// Whether these items are all one value, or all one datum.
pub fn never_varies(items: &[(&Sheet, Item)]) -> bool {
    items.iter().all(|(_, item)| item.key() == items[0].1.key()) || is_an_echo(items)
}

/// Whether each of these items is the same datum of its sheet, counted from the start or the end.
pub fn is_an_echo(items: &[(&Sheet, Item)]) -> bool {
    let echoes = |at: usize, is_from_the_end: bool| {
        items.iter().all(|(sheet, item)| {
            let at = if is_from_the_end { sheet.data.len().wrapping_sub(at + 1) } else { at };
            sheet.data.get(at).is_some_and(|datum| datum.1 == item.key())
        })
    };
    (0..=FARTHEST).any(|at| echoes(at, false) || echoes(at, true))
}

/// For each of `sheets`, the items outside `place` that are not accounted for.
pub fn strays(sheets: &[Sheet], place: Place, is_same: Likeness) -> Vec<Vec<usize>> {
    let rests = Vec::from_iter(sheets.iter().map(|sheet| sheet.rest(place)));
    // A case that goes wrong may be told in another way, so the right ones speak first.
    let mut witnesses = Vec::from_iter((0..sheets.len()).filter(|&at| !rests[at].is_empty()));
    if witnesses.iter().filter(|&&at| sheets[at].holds(place, is_same)).count() > 1 {
        witnesses.retain(|&at| sheets[at].holds(place, is_same));
    }
    let (mut constants, mut unrepeated) = (None::<HashSet<u64>>, HashSet::new());
    for sheet in witnesses.iter().map(|&at| &sheets[at]) {
        let keys = sheet.keys_outside(place);
        let repeated = sheet.data_among(&keys);
        unrepeated.extend(sheet.data.iter().map(|it| it.0).filter(|it| !repeated.contains(it)));
        constants = Some(constants.map_or(keys.clone(), |constants| &constants & &keys));
    }
    // One case shows nothing to be constant, and only that all of its input is repeated.
    let is_alone = witnesses.len() == 1;
    let constants = constants.filter(|_| !is_alone).unwrap_or_default();
    let is_repeated =
        |datum| if is_alone { unrepeated.is_empty() } else { !unrepeated.contains(datum) };

    let mut strays = Vec::new();
    for (sheet, mut rest) in sheets.iter().zip(rests) {
        let mut accounted = constants.clone();
        if !rest.is_empty() {
            let held = sheet.stretch(place).unwrap_or_default().step_by(place.stride);
            accounted.extend(held.map(|at| sheet.said[at].key()));
            accounted.extend(sheet.data.iter().filter(|it| is_repeated(&it.0)).map(|it| it.1));
        }
        rest.retain(|&at| !accounted.contains(&sheet.said[at].key()));
        strays.push(rest);
    }
    strays
}
