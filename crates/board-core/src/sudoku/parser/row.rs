//! A line that holds one row: perhaps a label, and then nine cells.

use super::cell::{self, BARS};

const ROW_NAMES: [&str; 7] = ["fila", "renglón", "renglon", "línea", "linea", "row", "line"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub cells: [u8; 9],
    pub blanks: Blanks,
    /// Whether a frame or an empty field was passed over, as in `2,5,0,0,0,0,0,0,7,`.
    pub is_padded: bool,
    /// The number of its label: 3 for `3`, `C`, `r3` or `fila 3`.
    pub label: Option<u32>,
    pub line: u64,
}

/// How blanks are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blanks {
    /// `25......7`, or there are none.
    #[default]
    Symbols,
    /// `2;5;;;;;;;7`
    EmptyFields,
    /// `25------7`
    Dashes,
    /// `| 2 5   |       |     7 |`
    Spaces,
}

impl Row {
    /// Whether it may be a margin or a border, such as `;;;;;;;;` or `---------`.
    pub fn is_empty(&self) -> bool {
        self.blanks != Blanks::Symbols && self.cells == [0; 9] && self.label.is_none()
    }

    /// Whether it may be the numbers of the columns.
    pub fn counts_up(&self) -> bool {
        matches!(self.cells, [1, 2, 3, 4, 5, 6, 7, 8, 9] | [0, 1, 2, 3, 4, 5, 6, 7, 8])
            && self.label.is_none()
    }

    /// Whether it may be no row at all.
    pub fn is_spare(&self) -> bool {
        self.is_empty() || self.counts_up()
    }

    /// How many lines stand between this row and `line`.
    pub fn gap_to(&self, line: u64) -> u64 {
        line.saturating_sub(self.line + 1)
    }
}

/// The row that `text` is, by its fields, words or boxes. A reading with no label goes first.
pub fn read(text: &str, fields: &[&str], is_framed: bool) -> Option<Row> {
    let by_fields = match fields {
        _ if fields.len() == 9 => labelled(&[], fields, is_framed),
        [label, cells @ ..] if !label.is_empty() => labelled(&cell::words(label), cells, is_framed),
        _ => None,
    };
    if by_fields.is_some_and(|row| row.label.is_none()) {
        return by_fields;
    }
    let readings = [by_fields, by_words(text, fields), by_boxes(text)];
    readings.into_iter().flatten().min_by_key(|row| row.label.is_some())
}

/// The digits of `fields`, if there are `N`, each is a cell, and their blanks are not in doubt.
pub fn digits<const N: usize>(fields: &[&str], is_framed: bool) -> Option<([u8; N], Blanks)> {
    let fields: &[&str; N] = fields.try_into().ok()?;
    let (mut digits, mut blanks, mut empty, mut dashes) = ([0; N], 0, 0, 0);
    for (digit, &field) in digits.iter_mut().zip(fields) {
        *digit = cell::digit(field)?;
        blanks += usize::from(*digit == 0);
        empty += usize::from(field.is_empty());
        dashes += usize::from(field == "-");
    }
    // Where the other blanks are written out, one empty end is likelier a cell that was lost.
    let has_empty_end = !is_framed && (fields[0].is_empty() || fields[N - 1].is_empty());
    match (empty, dashes) {
        (1, _) if has_empty_end && blanks > 1 => None,
        (_, 1..) => (dashes == blanks).then_some((digits, Blanks::Dashes)),
        (1.., _) => Some((digits, Blanks::EmptyFields)),
        _ => Some((digits, Blanks::Symbols)),
    }
}

/// Reads nine cells that are written one by one, in threes or all together.
fn by_words(text: &str, fields: &[&str]) -> Option<Row> {
    let words = cell::words(text);
    // Words would miss the blank in `2;;5`. But between nine words, more tabs than one only align.
    let is_table = text.contains([',', ';']) || words.len() < 9 && fields.len() > 7;
    let inner = fields.get(1..fields.len() - 1).unwrap_or_default();
    if is_table && words.len() > 1 && inner.contains(&"") {
        return None;
    }
    let is_padded = fields.len() > 9 && fields.contains(&"");
    if let Some((label, cells)) = words.split_last_chunk::<9>() {
        return labelled(label, cells, is_padded);
    }
    let width = words.last()?.len();
    let groups = match width {
        3 | 9 => 9 / width,
        _ => return None,
    };
    let (label, groups) = words.split_at(words.len().checked_sub(groups)?);
    // `2.0 5.0 0.0` is three cells, and `Problema 123456789` is a title.
    let are_cells = groups.iter().all(|group| cell::width(group) == width);
    let are_decimals = groups.iter().all(|group| cell::digit(group).is_some());
    let name = label.concat().replace(|symbol: char| !symbol.is_alphabetic(), "").to_lowercase();
    let names_a_row = name.len() < 2 || ROW_NAMES.contains(&&name[..]);
    labelled(label, &cell::apart(groups), is_padded)
        .filter(|_| are_cells && !are_decimals && names_a_row)
}

/// Reads three equally wide boxes between bars, where a digit's place tells its column.
fn by_boxes(text: &str) -> Option<Row> {
    let [label, boxes @ .., right]: [&str; 5] = Vec::from_iter(text.split(BARS)).try_into().ok()?;
    let (width, mut cells) = (boxes[0].len(), [""; 9]);
    if width < 3 || boxes.iter().any(|text| text.len() != width) || !right.trim().is_empty() {
        return None;
    }
    let step = (width + 1) / 3;
    let padding = width - 1 - 2 * step;
    for (three, text) in cells.chunks_mut(3).zip(boxes) {
        for (at, symbol) in text.match_indices(|symbol| symbol != ' ') {
            let is_centred = (padding / 2..=padding.div_ceil(2)).contains(&(at % step));
            let is_clue = cell::digit(symbol) > Some(0);
            match three.get_mut(at / step) {
                Some(cell) if is_centred && is_clue && cell.is_empty() => *cell = symbol,
                _ => return None,
            }
        }
    }
    Some(Row { blanks: Blanks::Spaces, ..labelled(&cell::words(label), &cells, true)? })
}

/// The row of `cells`, if the `words` before them are none, a label, or the corner of a heading.
fn labelled(words: &[&str], cells: &[&str], is_padded: bool) -> Option<Row> {
    let (cells, blanks) = digits(cells, is_padded)?;
    let row = Row { cells, blanks, is_padded, ..Row::default() };
    let is_name = |word: &str| word.chars().all(char::is_alphabetic) && cell::digit(word).is_none();
    let last = match *words {
        [] => return Some(row),
        [last] => last.trim_matches(['.', '*']),
        [name, last] if name.len() > 1 && is_name(name) => last.trim_matches(['.', '*']),
        _ => return None,
    };
    let label = match last.to_ascii_lowercase().as_bytes() {
        // Some boards go from H to J, since an I looks like a 1.
        [letter @ b'a'..=b'j'] => Some(u32::from(letter - b'a' + 1).min(9)),
        _ => last.trim_start_matches(|c: char| c.is_alphabetic() || c == '_').parse().ok(),
    };
    (label.is_some() || row.counts_up() && words.len() == 1).then_some(Row { label, ..row })
}
