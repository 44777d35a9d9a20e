//! Somebody who has a hand-in, and the name of their page.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use board_check::text::plain_words;

use crate::handin::Delivery;

#[derive(Default)]
pub struct Member {
    pub id: String,
    pub name: String,
    pub page: String,
    pub is_from_moodle: bool,
    /// What is given of them in this run.
    pub given: Option<Delivery>,
    /// The rows of the worksheet that it could be of, if it has only a name.
    pub candidates: BTreeSet<String>,
    pub stored: Option<PathBuf>,
}

impl Member {
    pub fn new(id: &str, name: &str, is_from_moodle: bool) -> Self {
        Self { id: id.into(), name: name.into(), is_from_moodle, ..Self::default() }
    }

    /// The same person, with nothing given or stored.
    pub fn again(&self) -> Self {
        Self::new(&self.id, &self.name, self.is_from_moodle)
    }

    pub fn is_only_a_name(&self) -> bool {
        !self.is_from_moodle && self.id == self.name
    }
}

/// Takes a name for the page of `id` that is safe on any disk and in a link, and not yet `taken`.
pub fn take_page(id: &str, taken: &mut HashSet<String>) -> String {
    let words = plain_words(id).join("-");
    let mut base: String = words.chars().filter(char::is_ascii).take(60).collect();
    if !base.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        base = "alumno".into();
    }
    let (mut page, mut number) = (base.clone(), 1);
    while !taken.insert(page.clone()) {
        number += 1;
        page = format!("{base}-{number}");
    }
    page
}
