//! The one pass over the log. It reads each worksheet by the site's clock, and tells each student's
//! [`Standing`] what every download said of them. It is pure: no clock, disk or zone is consulted.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::clock::{self, Clock, Minute, minute, second};
use super::standing::{Row, Standing};
use crate::results::{Download, Event, Participant, Via};

/// The rows of a worksheet, by the id of the student whose hand-in they tell of.
pub type Rows<'a> = BTreeMap<String, Vec<&'a Participant>>;

#[derive(Default)]
pub struct Term {
    pub standings: HashMap<String, Standing>,
    /// That of the last worksheet.
    clock: Clock,
    /// Some row of the last worksheet is older than one that was given before.
    pub is_worksheet_old: bool,
    /// By id, the dates of each student's files in any zip, and those of their rows so far.
    dates: HashMap<String, BTreeSet<Minute>>,
    row_dates: HashMap<String, BTreeSet<Minute>>,
    offset: Option<Minute>,
}

/// What follows from `log`. `whose` says whose each row of a worksheet is.
pub fn fold(log: &[Event], whose: &dyn Fn(&[Participant]) -> Rows) -> Term {
    let mut term = Term::default();
    for event in log {
        let Event::Download(download) = event else { continue };
        for delivery in &download.deliveries {
            if let Via::Zip(Some(saved)) = delivery.via {
                term.dates.entry(delivery.id.clone()).or_default().insert(minute(saved));
            }
        }
    }
    for event in log {
        match event {
            Event::Download(download) => term.take(download, whose(&download.worksheet)),
            Event::Choice { id, hand_in } => term.of(id).choose(*hand_in),
            Event::Removal { id } => drop(term.standings.remove(id)),
            Event::Marks { .. } => {}
        }
    }
    term
}

impl Term {
    /// The clock of the last worksheet, which only a zip relates to the site's.
    pub fn site_clock(&self) -> Clock {
        Clock { is_known: self.clock.is_known && !self.dates.is_empty(), ..self.clock }
    }

    fn of(&mut self, id: &str) -> &mut Standing {
        self.standings.entry(id.into()).or_default()
    }

    fn take(&mut self, download: &Download, rows: Rows) {
        let rows = if download.worksheet.is_empty() { BTreeMap::new() } else { self.read(rows) };
        // The zip was made after its newest file was saved. Deleting a file leaves no date in it,
        // so then it was also made after the date that the student's row gives to that change.
        let mut made = download.newest.map_or(i64::MIN, second);
        let newest = made;
        for delivery in &download.deliveries {
            let Some(row) = rows.get(&delivery.id) else { continue };
            let Some(date) = row.submitted else { continue };
            if download.is_one_download {
                made = made.max(60 * date.likely);
            } else if self.of(&delivery.id).has_only_deleted(delivery, newest) {
                made = made.max(60 * date.earliest);
            }
        }
        for delivery in &download.deliveries {
            let row = rows.get(&delivery.id);
            self.of(&delivery.id).deliver(delivery, made, row, download.is_one_download);
        }
        let is_old = self.is_worksheet_old;
        for (id, row) in rows {
            self.of(&id).list(row, is_old);
        }
    }

    /// Finds the clock of the worksheet that has these `rows`, and whether it is an old one.
    fn read(&mut self, rows: Rows) -> BTreeMap<String, Row> {
        let mut gaps = Vec::new();
        for (id, own) in &rows {
            let Some(date) = own[0].submitted else { continue };
            let known = self.dates.get(id).into_iter().chain(self.row_dates.get(id)).flatten();
            gaps.push(known.map(|known| minute(date) - known).collect());
        }
        let mut found = clock::offset(&gaps, self.offset);
        if self.dates.is_empty() {
            // With no zip, the first worksheet's clock is as good as the site's.
            found = found.or(self.offset).or(Some(0));
        }
        self.offset = found.or(self.offset);
        self.clock = Clock { ahead: self.offset.unwrap_or(0), is_known: found.is_some() };

        self.is_worksheet_old = false;
        let mut read = BTreeMap::new();
        for (id, participants) in rows {
            let row = Row::new(participants, self.clock);
            self.is_worksheet_old |= self.of(&id).has_a_later_row_than(&row);
            if let Some(date) = row.submitted.filter(|_| self.clock.is_known) {
                self.row_dates.entry(id.clone()).or_default().insert(date.likely);
            }
            read.insert(id, row);
        }
        read
    }
}
