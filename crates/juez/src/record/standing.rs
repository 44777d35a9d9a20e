//! Which of one student's hand-ins counts, and which rows of the worksheets tell of it.
//!
//! A zip shows that Moodle had these files from when the newest of them was saved until, at least,
//! when the newest file of the whole zip was. A row tells of them if its date lies in that span:
//!
//! ```text
//!   the worksheet is stale  |  the row tells of these files  |  the zip may be stale
//!                  their newest file                the zip's newest file
//! ```
//!
//! The hand-in whose span ends last counts. One that comes any other way, or that the teacher
//! chooses, takes its place until the platform has something new. Files without dates take the
//! date of the first row that comes with them, unless it tells of other files.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::clock::{Clock, Date, second};
use crate::results::{Delay, Delivery, Participant, State, Via};

/// What one worksheet says of a student, or of each member of a team.
#[derive(Clone)]
pub struct Row {
    pub state: State,
    /// Nothing if it is no submission, or has no date that can be read.
    pub submitted: Option<Date>,
    graded: Option<Date>,
    participants: Vec<Participant>,
}

/// From when and until when, in seconds by the site's clock, or in Canvas's numbers.
#[derive(Clone, Copy)]
struct Span {
    from: i64,
    until: i64,
    /// The files say so, and not only a worksheet.
    is_dated: bool,
}

/// What is known of when the platform had one hand-in.
#[derive(Clone, Default)]
struct Held {
    span: Option<Span>,
    /// The dates, as written, that the teacher says are its own. A row with none is always believed.
    vouched: Vec<Option<DateTime>>,
    /// The one that is its own by the worksheet's word, until a zip has its real dates.
    presumed: Option<DateTime>,
    is_from_moodle: bool,
    is_packed: bool,
    /// What Canvas says.
    is_late: Option<bool>,
}

#[derive(Default)]
pub struct Standing {
    /// The index of the hand-in that counts.
    pub counts: usize,
    /// That of the last one that the platform is known to have had.
    newest: Option<usize>,
    held: BTreeMap<usize, Held>,
    /// The latest last.
    rows: Vec<Row>,
    /// The hand-in that counts first came after the latest row.
    is_after_the_rows: bool,
    /// The hand-in that the teacher last chose.
    chosen: Option<usize>,
    /// What the latest row said when the teacher chose a hand-in, which is then no cause for doubt.
    dismissed: Option<(State, Option<DateTime>)>,
}

/// Why the hand-in that counts may not be the student's last word.
#[derive(Debug, PartialEq)]
pub enum Doubt {
    /// Moodle tells of a change at this date, which no download is known to have.
    Changed(DateTime),
    Removed,
}

impl Row {
    pub fn new(participants: Vec<&Participant>, clock: Clock) -> Self {
        let Participant { state, submitted, .. } = *participants[0];
        let submitted = submitted.filter(|_| state.is_a_submission()).map(|it| clock.read(it));
        let graded = participants.iter().filter_map(|it| it.graded).max().map(|it| clock.read(it));
        Self { state, submitted, graded, participants: participants.into_iter().cloned().collect() }
    }

    fn written(&self) -> Option<DateTime> {
        self.submitted.map(|date| date.written)
    }
}

impl Held {
    fn is_told_of_by(&self, row: &Row) -> bool {
        let is_in_the_span =
            self.span.zip(row.submitted).is_some_and(|(Span { from, until, .. }, date)| {
                from.div_euclid(60) <= date.earliest && date.latest <= until.div_euclid(60)
            });
        let is_presumed = self.presumed.is_some() && self.presumed == row.written();
        let is_vouched = self.vouched.contains(&row.written());
        row.state.is_a_submission() && (is_in_the_span || is_presumed || is_vouched)
    }
}

impl Standing {
    /// Takes a hand-in from a download that was `made` no earlier than that, beside this `row`.
    pub fn deliver(&mut self, delivery: &Delivery, made: i64, row: Option<&Row>, is_vouched: bool) {
        let Delivery { hand_in, via, is_packed, .. } = *delivery;
        let is_new = !self.held.contains_key(&hand_in);
        let row = row.filter(|row| row.state.is_a_submission() && via != Via::Other);
        let free_date = row.filter(|row| !self.is_told_of(row)).and_then(|row| row.submitted);
        let mut held = self.held.get(&hand_in).cloned().unwrap_or_default();

        let span = match (via, free_date) {
            (Via::Zip(saved), _) => {
                held.presumed = None;
                Some(Span { from: saved.map_or(i64::MIN, second), until: made, is_dated: true })
            }
            (Via::Canvas { newest_file, is_late }, _) => {
                let latest = self.span().map_or(i64::MIN, |span| span.until);
                let number = newest_file.and_then(|it| it.try_into().ok()).unwrap_or(latest);
                if held.span.is_none_or(|span| span.until <= number) {
                    held.is_late = Some(is_late);
                }
                Some(Span { from: number, until: number, is_dated: true })
            }
            (Via::Folder, Some(date)) if is_vouched || held.span.is_none() => {
                held.presumed = Some(date.written);
                Some(Span { from: 60 * date.earliest, until: 60 * date.earliest, is_dated: false })
            }
            (Via::Folder | Via::Other, _) => None,
        };
        if is_new && span.is_none() {
            // In place of an archive that could not be read, it is what the archive held.
            if let Some(archive) = self.held.get(&self.counts).filter(|it| it.is_packed) {
                held = archive.clone();
                self.newest = self.newest.map(|it| if it == self.counts { hand_in } else { it });
            }
            (self.counts, self.is_after_the_rows) = (hand_in, true);
        }
        held.is_packed = is_packed;
        held.is_from_moodle |= matches!(via, Via::Zip(_) | Via::Folder);
        held.vouched
            .extend(row.filter(|row| is_vouched || row.submitted.is_none()).map(Row::written));
        self.held.insert(hand_in, held);
        if let Some(span) = span {
            self.place(hand_in, span, is_new, row);
        }
    }

    /// Notes that the platform had `hand_in` through this `span`. It counts if that is news.
    fn place(&mut self, hand_in: usize, span: Span, is_new: bool, row: Option<&Row>) {
        let is_the_newest = self.newest.is_none_or(|index| {
            let newest = &self.held[&index];
            let Some(latest) = newest.span else { return true };
            // Dated files overrule those that had only the word of this same row.
            let overrules =
                span.is_dated && !latest.is_dated && row.is_some_and(|it| newest.is_told_of_by(it));
            overrules || latest.until < span.until || (latest.until == span.until && is_new)
        });
        let is_back = self.newest.is_some_and(|newest| newest != hand_in);
        let held = self.held.entry(hand_in).or_default();
        let is_saved_again =
            held.span.is_some_and(|it| it.is_dated && span.is_dated && it.from < span.from);
        if held.span.is_none_or(|it| it.until <= span.until || (span.is_dated && !it.is_dated)) {
            held.span = Some(span);
        }
        if is_the_newest {
            self.newest = Some(hand_in);
            if is_new || is_back || is_saved_again {
                (self.counts, self.is_after_the_rows) = (hand_in, true);
            }
        }
    }

    /// Takes a worksheet's `row`. Where dates do not order two, the one given last is the latest,
    /// unless other rows show that its worksheet `is_old`.
    pub fn list(&mut self, row: Row, is_old: bool) {
        let is_later = match (self.last_date(), row.submitted) {
            (Some(last), Some(own)) => last.likely < own.likely,
            (last, own) => self.rows.is_empty() || (last.is_none() && own.is_some()),
        };
        if is_old && !is_later {
            return self.rows.insert(0, row);
        }
        let is_first = !self.rows.iter().any(|it| it.state.is_a_submission());
        if let Some(held) = self.held.get_mut(&self.counts).filter(|it| it.is_from_moodle) {
            match row.written() {
                None => held.vouched.extend(row.state.is_a_submission().then_some(None)),
                // It was unpacked, and given before any worksheet.
                date if is_first && held.span.is_none() => held.presumed = date,
                Some(_) => {}
            }
        }
        self.rows.push(row);
        self.is_after_the_rows = false;
    }

    pub fn choose(&mut self, hand_in: usize) {
        (self.counts, self.chosen) = (hand_in, Some(hand_in));
        self.dismissed = self.rows.last().map(|row| (row.state, row.written()));
    }

    /// Whether `row` is known to be older than the latest one. Moodle's dates never go back.
    pub fn has_a_later_row_than(&self, row: &Row) -> bool {
        let Some(last) = self.rows.last() else { return false };
        match (row.submitted, self.last_date()) {
            (Some(own), Some(other)) if own.likely != other.likely => {
                let was_seen = self.rows.iter().any(|it| it.written() == Some(own.written));
                own.latest < other.earliest || (was_seen && own.likely < other.likely)
            }
            // A new attempt starts with no grade.
            _ if row.state != last.state => false,
            _ => {
                last.graded.is_some_and(|it| row.graded.is_none_or(|own| own.latest < it.earliest))
            }
        }
    }

    /// Whether `delivery`, from a zip whose newest file has this date, has changed with no newer
    /// file, which only deleting one does.
    pub fn has_only_deleted(&self, delivery: &Delivery, newest: i64) -> bool {
        let (Via::Zip(Some(saved)), Some(Span { from, until, .. })) = (delivery.via, self.span())
        else {
            return false;
        };
        !self.held.contains_key(&delivery.hand_in) && second(saved) <= from && until <= newest
    }

    fn span(&self) -> Option<Span> {
        self.held.get(&self.newest?)?.span
    }

    fn last_date(&self) -> Option<Date> {
        self.rows.iter().rev().find_map(|row| row.submitted)
    }

    fn is_told_of(&self, row: &Row) -> bool {
        self.held.values().any(|held| held.is_told_of_by(row))
    }

    /// How many hand-ins there are.
    pub fn known(&self) -> usize {
        self.held.last_key_value().map_or(0, |(index, _)| index + 1)
    }

    /// Whether `hand_in` counts because the teacher chose it.
    pub fn is_chosen(&self, hand_in: usize) -> bool {
        self.counts == hand_in && self.chosen == Some(hand_in)
    }

    /// Whether the hand-in that counts came through Moodle.
    pub fn is_from_moodle(&self) -> bool {
        self.held.get(&self.counts).is_some_and(|held| held.is_from_moodle)
    }

    /// Whether Canvas marks it as late. What came some other way after a late one is late too.
    pub fn is_late_in_canvas(&self) -> bool {
        let said = |index: usize| self.held.get(&index)?.is_late;
        said(self.counts).or_else(|| said(self.newest?)) == Some(true)
    }

    pub fn last_state(&self) -> Option<State> {
        self.rows.last().map(|row| row.state)
    }

    /// How late the participant `id` handed in what counts, by the latest row that tells of it.
    pub fn delay(&self, id: &str) -> Option<Delay> {
        let held = self.held.get(&self.counts)?;
        let said = |row: &Row| row.participants.iter().find(|it| it.id == id).map(|it| it.delay);
        let told = self.rows.iter().rev().filter(|row| held.is_told_of_by(row)).find_map(said);
        told.or_else(|| {
            // If a later submission was on time, so was this one.
            let (last, Span { from, .. }) = (self.rows.last()?, held.span?);
            let is_later = from.div_euclid(60) <= last.submitted?.earliest;
            said(last).filter(|&delay| is_later && delay == Delay::Seconds(0))
        })
    }

    pub fn doubt(&self) -> Option<Doubt> {
        let row = self.rows.last()?;
        if self.dismissed == Some((row.state, row.written())) {
            return None;
        }
        if row.state == State::Nothing {
            return (self.is_from_moodle() && !self.is_after_the_rows).then_some(Doubt::Removed);
        }
        let date = row.submitted?;
        let may_be_later = match self.span() {
            Some(span) => span.until.div_euclid(60) < date.latest,
            // One who mails her own work has her team's dates in her row.
            None => !self.is_from_moodle() && row.participants[0].group.is_empty(),
        };
        let is_explained = [Some(self.counts), self.newest]
            .into_iter()
            .flatten()
            .any(|index| self.held.get(&index).is_some_and(|held| held.is_told_of_by(row)));
        (may_be_later && !is_explained).then_some(Doubt::Changed(date.written))
    }
}
