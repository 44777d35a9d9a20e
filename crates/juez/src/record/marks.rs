//! What each mark by hand was given for.
//!
//! The sheet is the teacher's and is never written, so it cannot say. But a text that is new in its
//! cell was typed for what the last run showed: that hand-in or the lack of one, and those points.
//! It keeps them until the teacher confirms it for others, even if it goes and comes back, as it
//! does when an old copy of the sheet is saved over a newer one.
//!
//! If the sheet was open or was saved during that run, the text may have been typed before the run
//! showed anything, so it is taken to be for what was shown before.

use std::collections::BTreeMap;

use board_check::text::{plain_words, points};

use crate::assignment::manual::{Cell, Column, Row};
use crate::results::{Event, Heading, Marked, Whose};

/// By the key of its header, each cell of a row.
pub type Cells = BTreeMap<String, Marked>;

/// All that one person's row has held.
#[derive(Default)]
pub struct Past {
    /// The latest last.
    pub versions: Vec<Cells>,
    /// The sheet still has the row.
    pub is_there: bool,
}

impl Past {
    /// Whether the log must be told that the row now has these `cells`, or is gone.
    pub fn is_changed_by(&self, cells: Option<&Cells>) -> bool {
        let Some(cells) = cells else { return self.is_there };
        match self.versions.last() {
            Some(last) => last != cells || (!self.is_there && !cells.is_empty()),
            None => !cells.is_empty(),
        }
    }

    /// The last time that the cell under this `key` held `text`.
    fn find(&self, key: &str, text: &str) -> Option<&Marked> {
        self.versions.iter().filter_map(|cells| cells.get(key)).rfind(|cell| cell.text == text)
    }
}

/// The past of each row, by id.
pub fn fold(log: &[Event]) -> BTreeMap<String, Past> {
    let mut rows = BTreeMap::<String, Past>::new();
    for event in log {
        match event {
            Event::Marks { id, cells } => {
                let past = rows.entry(id.clone()).or_default();
                past.is_there = cells.is_some();
                past.versions.extend(cells.clone());
            }
            // The numbers of that student's hand-ins start again.
            Event::Removal { id } => {
                let versions = rows.values_mut().flat_map(|past| &mut past.versions);
                for cell in versions.flat_map(Cells::values_mut) {
                    cell.hand_in.take_if(|(owner, _)| owner == id);
                }
            }
            Event::Download(_) | Event::Choice { .. } => {}
        }
    }
    rows
}

/// What the teacher marks on, and has confirmed in this run.
pub struct Desk<'a> {
    pub rubric: &'a [Heading],
    /// The points that the last run showed for each criterion.
    pub maxima: &'a BTreeMap<String, f64>,
    /// The `CRITERION=POINTS` of `--confirmar`.
    pub confirmed: &'a [(String, f64)],
}

#[derive(Default)]
pub struct Review {
    /// Each cell, with whether it still holds.
    pub cells: BTreeMap<Column, Cell>,
    /// How to confirm those that do not.
    pub notices: Vec<String>,
    /// The same cells, for the log.
    pub marked: Cells,
}

impl Desk<'_> {
    /// Reviews the `row` of the person `id`, which has this `past`. The teacher last saw the
    /// hand-in that was `shown`, and the `current` one counts.
    pub fn review(
        &self,
        id: &str,
        row: &Row,
        past: &Past,
        shown: &Whose,
        current: &Whose,
    ) -> Review {
        let is_confirmed =
            |name: &str, value: f64| self.confirmed.iter().any(|it| it.0 == name && it.1 == value);
        let number = current.as_ref().map_or(0, |(_, index)| index + 1);
        let (mut review, mut for_another_hand_in) = (Review::default(), Vec::new());
        for (&column, text) in &row.cells {
            let header = column.header(self.rubric);
            let heading = if let Column::Mark(at) = column { Some(&self.rubric[at]) } else { None };
            // Only a criterion judges the lack of a hand-in. The rest is written for one to come.
            let is_for_what_comes = shown.is_none() && heading.is_none();
            let mut marked = match past.find(&key(&header), text) {
                Some(marked) => marked.clone(),
                None => Marked {
                    text: text.clone(),
                    hand_in: if is_for_what_comes { current } else { shown }.clone(),
                    maximum: heading.map(|heading| self.maximum_shown(heading, text)),
                },
            };
            if is_confirmed(id, number as f64) {
                marked.hand_in = current.clone();
            }
            let mut doubt = None;
            if let (Some(Heading { name, points: now, .. }), Some(then)) = (heading, marked.maximum)
            {
                if then == *now || text == "0" || is_confirmed(name, *now) {
                    marked.maximum = Some(*now);
                } else {
                    let (then, now) = (points(then), points(*now));
                    doubt = Some(format!("se calificó a mano sobre {then}, y ahora vale {now}"));
                    review.notices.push(format!(
                        "{name} tiene {text} de {then}, y ahora vale {now}: cambie la celda, o \
                         agregue --confirmar {} para dejar así todas",
                        argument(name, &now)
                    ));
                }
            }
            if marked.hand_in != *current {
                doubt = Some("se calificó a mano para otra entrega".into());
                for_another_hand_in.push(header.clone());
            }
            review.cells.insert(column, Cell { text: text.clone(), doubt });
            review.marked.insert(key(&header), marked);
        }
        if !row.partner.is_empty() {
            let partner = Marked { text: row.partner.clone(), hand_in: None, maximum: None };
            review.marked.insert(key(&Column::Partner.header(self.rubric)), partner);
        }
        if !for_another_hand_in.is_empty() {
            review.notices.push(format!(
                "lo escrito a mano en {} era para otra entrega, y no se usó: cámbielo, o agregue \
                 --confirmar {}",
                for_another_hand_in.join(", "),
                argument(id, &number.to_string())
            ));
        }
        review
    }

    /// The points that `heading` had when the mark in `text` was typed.
    fn maximum_shown(&self, heading: &Heading, text: &str) -> f64 {
        let earlier = self.maxima.get(&key(&heading.name)).copied();
        let fits = |&most: &f64| text.parse().is_ok_and(|mark: f64| mark <= most);
        earlier.filter(fits).unwrap_or(heading.points)
    }
}

/// What the teacher typed in `cells`.
pub fn texts(cells: Option<&Cells>) -> Vec<(&String, &String)> {
    cells.into_iter().flatten().map(|(header, cell)| (header, &cell.text)).collect()
}

/// What stays of a header when only its capitals, accents or signs are changed.
pub fn key(header: &str) -> String {
    plain_words(header).join(" ")
}

/// `NAME=VALUE` as it is typed in a shell.
pub fn argument(name: &str, value: &str) -> String {
    match name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        true => format!("{name}={value}"),
        false => board_cli::shell_word(&format!("{name}={value}")),
    }
}
