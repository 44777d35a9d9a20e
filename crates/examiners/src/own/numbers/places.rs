//! What a program's other outputs say of a number: what it prints in the same place there.
//!
//! In `Pagas 80 con el 0 %` both numbers are in the input. The other cases show that the first is
//! worked out and that the second never is.

use std::collections::HashMap;

use super::roles::{Label, Role, Sheet};

/// Where the numbers that a program prints in one place come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// It is always the same datum of the input, or the cases do not tell.
    Unknown,
    /// It is a datum of the input, but not always the same one.
    Chosen,
    /// In some case it is not in the input.
    WorkedOut,
}

/// A label that occurs more often is that of a list, whose items are not traced to the input.
const MOST_PLACES: usize = 50;

/// The indices of the mentions that have one label, for each sheet that has any, by its index.
type Occurrences = Vec<(usize, Vec<usize>)>;

/// The numbers that have no role yet, by their labels.
fn by_label(sheets: &[Sheet]) -> HashMap<Label, Occurrences> {
    let mut labels: HashMap<Label, Occurrences> = HashMap::new();
    for (case, sheet) in sheets.iter().enumerate() {
        for (index, mention) in sheet.mentions.iter().enumerate() {
            if mention.role != Role::Computed {
                continue;
            }
            let occurrences = labels.entry(mention.label.clone()).or_default();
            match occurrences.last_mut() {
                Some((last, indices)) if *last == case => indices.push(index),
                _ => occurrences.push((case, vec![index])),
            }
        }
    }
    labels
}

/// Gives its origin to each number whose label occurs equally often in several outputs.
pub fn mark_origins(sheets: &mut [Sheet]) {
    let data = Vec::from_iter(sheets.iter().map(positions));
    for occurrences in by_label(sheets).into_values() {
        let count = occurrences[0].1.len();
        let is_regular = occurrences.iter().all(|(_, indices)| indices.len() == count);
        if occurrences.len() < 2 || count > MOST_PLACES || !is_regular {
            continue;
        }
        for turn in 0..count {
            let mut found = Vec::new();
            for (case, indices) in &occurrences {
                let value = sheets[*case].mentions[indices[turn]].number.value;
                found.push(data[*case].get(&value.to_bits()).map_or(&[][..], Vec::as_slice));
            }
            let is_in_all = |position| found.iter().all(|it| it.binary_search(position).is_ok());
            let origin = if found.iter().any(|positions| positions.is_empty()) {
                Origin::WorkedOut
            } else if found[0].iter().any(is_in_all) {
                Origin::Unknown
            } else {
                Origin::Chosen
            };
            for (case, indices) in &occurrences {
                sheets[*case].mentions[indices[turn]].origin = origin;
            }
        }
    }
}

/// Where the input has each value, in order: below 0 from its end, and then from its start.
fn positions(sheet: &Sheet) -> HashMap<u64, Vec<isize>> {
    let mut positions: HashMap<u64, Vec<isize>> = HashMap::new();
    let twice = sheet.given.iter().chain(&sheet.given);
    for (position, value) in (-(sheet.given.len() as isize)..).zip(twice) {
        positions.entry(value.to_bits()).or_default().push(position);
    }
    positions
}

/// Where the answer is a plain list, sets aside a datum that the program repeats beside each item:
/// the 12 of `3 es divisor de 12`, and the 7 of `7 x 2 = 14`.
pub fn mark_refrains(sheets: &mut [Sheet]) {
    if !sheets.iter().all(Sheet::expects_a_plain_list) {
        return;
    }
    for (label, occurrences) in by_label(sheets) {
        let (mut is_beside_each_item, mut outnumbers_the_answer) = (true, false);
        for (case, indices) in &occurrences {
            let Sheet { mentions, expected, given, .. } = &sheets[*case];
            let value = mentions[indices[0]].number.value;
            // A prompt may hide the label of the first row, and another row may be missing.
            is_beside_each_item = indices.len() + 2 >= expected.len()
                && indices.iter().all(|&index| mentions[index].number.value == value)
                && given.contains(&value);
            if !is_beside_each_item {
                break;
            }
            let due = expected.iter().filter(|number| number.value == value).count();
            outnumbers_the_answer |= expected.len() > 3 && indices.len() > due.max(2);
        }
        if label != Label::default() && is_beside_each_item && outnumbers_the_answer {
            for (case, indices) in occurrences {
                for index in indices {
                    sheets[case].mentions[index].role = Role::Fixed;
                }
            }
        }
    }
}
