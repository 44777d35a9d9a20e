//! What each mark by hand was given for.
//!
//! The sheet is the teacher's and is never written, so it cannot say. But a cell that has changed
//! since the last run was filled in for what that run showed: that hand-in, and those points. It
//! keeps them until it changes again, or the teacher confirms it. If the sheet was open during that
//! run, the cell may have been typed before it, so it is taken to be for what was shown before.

use std::collections::BTreeMap;

use board_check::text::{plain_words, points};

use crate::assignment::manual::{Cell, Column, Row};
use crate::results::{Event, Heading, Marked, Whose};

/// By the key of its header, each cell of a row.
pub type Cells = BTreeMap<String, Marked>;

/// By id, the last cells that each row had, and whether the sheet still has that row. One that
/// comes back is not new.
pub fn fold(log: &[Event]) -> BTreeMap<String, (Cells, bool)> {
    let mut rows = BTreeMap::<String, (Cells, bool)>::new();
    for event in log {
        match event {
            Event::Marks { id, cells: Some(cells) } => {
                rows.insert(id.clone(), (cells.clone(), true));
            }
            Event::Marks { id, cells: None } => rows.entry(id.clone()).or_default().1 = false,
            // The numbers of that student's hand-ins start again.
            Event::Removal { id } => {
                for cell in rows.values_mut().flat_map(|(cells, _)| cells.values_mut()) {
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
    /// Reviews the `row` of the person `id`, which had the `earlier` cells. The teacher last saw the
    /// hand-in that was `shown`, and the `current` one counts.
    pub fn review(
        &self,
        id: &str,
        row: &Row,
        earlier: &Cells,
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
            let mut marked = match earlier.get(&key(&header)) {
                Some(marked) if marked.text == *text => marked.clone(),
                _ => Marked {
                    text: text.clone(),
                    hand_in: shown.clone(),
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
