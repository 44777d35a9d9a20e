//! A line that holds one row: perhaps a label, and then nine cells.

use super::cell::{self, DELIMITERS, is_empty};
use super::error::Cause;
use crate::sudoku::Board;

const ROW_NAMES: [&str; 7] = ["fila", "renglón", "renglon", "línea", "linea", "row", "line"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub cells: [u8; 9],
    /// The number of its label: 3 for `3`, `C`, `r3` or `fila 3`.
    pub label: Option<u32>,
    pub blanks: Blanks,
}

/// How a row writes its blanks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blanks {
    /// With a symbol such as `0`, or it has none.
    #[default]
    Symbols,
    /// The same, and a frame or an empty field at an end was passed over, as in `2,5,0,0,0,0,0,0,7,`.
    Padded,
    /// `2;5;;;;;;;7`
    EmptyFields,
    /// `| 2 | 5 |   |…`
    EmptyBoxes,
    /// `| 2 5   |…`
    Spaces,
    /// `25------7`
    Dashes,
}

impl Row {
    pub fn plain(cells: [u8; 9]) -> Self {
        Self { cells, ..Self::default() }
    }

    /// Whether `other` writes its blanks in a way that cannot be this row's puzzle's. Then one of the
    /// two is damaged: after `1,2,3,4,5,6,7,8,9,` the line `1,2,3,4,5,6,7,8,` is a short row.
    pub fn disagrees_with(&self, other: &Self) -> bool {
        match self.blanks {
            Blanks::EmptyFields => matches!(other.blanks, Blanks::Padded | Blanks::EmptyBoxes),
            Blanks::Spaces | Blanks::Dashes => {
                other.blanks != self.blanks && other.cells.contains(&0)
            }
            _ => false,
        }
    }

    /// Whether it may be no row at all.
    pub fn is_spare(&self) -> bool {
        self.is_empty() || self.counts_up()
    }

    /// Whether it may be a margin or a rule, such as `;;;;;;;;` or `---------`.
    pub fn is_empty(&self) -> bool {
        let has_symbols = matches!(self.blanks, Blanks::Symbols | Blanks::Padded);
        !has_symbols && self.cells == [0; 9] && self.label.is_none()
    }

    /// Whether it may be the numbers of the columns.
    pub fn counts_up(&self) -> bool {
        matches!(self.cells, [1, 2, 3, 4, 5, 6, 7, 8, 9] | [0, 1, 2, 3, 4, 5, 6, 7, 8])
            && self.label.is_none()
    }
}

/// A row, and its line.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub row: Row,
    pub line: u64,
}

/// The board of the first nine of `rows`, with blanks for any that are missing.
pub fn stack(rows: &[Held]) -> Board {
    let mut board = Board::EMPTY;
    for (cells, held) in board.0.as_chunks_mut().0.iter_mut().zip(rows) {
        *cells = held.row.cells;
    }
    board
}

/// The row that `text` is, given its [`fields`]. A reading with no label goes first.
pub fn read(text: &str, fields: &[&str], is_framed: bool) -> Result<Option<Row>, Cause> {
    if let Some((cells, blanks)) = cells(fields, is_framed)? {
        return Ok(Some(Row { cells, label: None, blanks }));
    }
    let words = &cell::words(text);
    // Words would miss the blank in `2;;5`. But between nine words, more tabs than one only align.
    let inner = fields.get(1..fields.len() - 1).unwrap_or_default();
    let is_from_r = || text.contains("[,");
    let is_table = text.contains([',', ';']) && !is_from_r() || words.len() < 9 && fields.len() > 7;
    let has_empty_cell = is_table && words.len() > 1 && inner.iter().any(|field| is_empty(field));
    let grouped = if has_empty_cell { None } else { grouped(words) };
    if let Some(row @ Row { label: None, .. }) = grouped {
        let has_padding = fields.len() > 9 && fields.iter().any(|field| is_empty(field));
        let is_padded = has_padding && row.blanks == Blanks::Symbols;
        return Ok(Some(if is_padded { Row { blanks: Blanks::Padded, ..row } } else { row }));
    }
    if !is_empty(fields[0])
        && let Some((cells, blanks)) = cells(&fields[1..], is_framed)?
    {
        return Ok(labelled(&cell::words(fields[0]), cells, blanks));
    }
    Ok(grouped.or_else(|| boxed(text)))
}

/// `text` split at its bars, if it has enough for a row, or else at its commonest delimiter. Also,
/// whether bars *frame* the fields: stand around them, as well as between them.
#[allow(clippy::manual_pattern_char_comparison, reason = "the closure is faster")]
pub fn fields(text: &str) -> (Vec<&str>, bool) {
    let mut fields = Vec::with_capacity(12);
    if text.chars().filter(|&c| cell::is_bar(c)).count() < 8 {
        let delimiter =
            DELIMITERS.into_iter().rev().max_by_key(|&it| cell::times(it, text)).unwrap_or(',');
        fields.extend(text.split(|c| c == delimiter));
        return (fields, false);
    }
    fields.extend(text.split(cell::is_bar));
    let (first, last) = (usize::from(is_empty(fields[0])), fields.len() - 1);
    // A label may stand outside the frame.
    let is_framed = is_empty(fields[last]) && (first == 1 && last > 8 || last == 10);
    (if is_framed { fields[first..last].to_vec() } else { fields }, is_framed)
}

/// The cells of `fields`, if there are `N` and each is one.
pub fn cells<const N: usize>(
    fields: &[&str],
    is_framed: bool,
) -> Result<Option<([u8; N], Blanks)>, Cause> {
    if fields.len() != N {
        return Ok(None);
    }
    let (mut cells, mut empty, mut dashes, mut symbols) = ([0; N], 0, 0, 0);
    for (cell, field) in cells.iter_mut().zip(fields) {
        let field = cell::bare(field);
        match (cell::field(field), field) {
            (None, _) => return Ok(None),
            (_, "") => empty += 1,
            (_, "-") => dashes += 1,
            (Some(0), _) => symbols += 1,
            (Some(digit), _) => *cell = digit,
        }
    }
    // Where the other blanks are written out, one empty end is likelier a cell that was lost.
    let has_empty_end = !is_framed && (is_empty(fields[0]) || is_empty(fields[N - 1]));
    let blanks = match (empty, dashes, symbols) {
        (1, ..) if has_empty_end && dashes + symbols > 0 => return Err(Cause::doubtful_end()),
        (_, 1.., 1..) | (1.., 1.., _) => return Err(Cause::not_a_cell("-")),
        (_, 1.., _) => Blanks::Dashes,
        (0, ..) if is_framed => Blanks::Padded,
        (0, ..) => Blanks::Symbols,
        _ if is_framed => Blanks::EmptyBoxes,
        _ => Blanks::EmptyFields,
    };
    Ok(Some((cells, blanks)))
}

/// Reads nine cells that are written one by one, in threes or all together.
fn grouped(words: &[&str]) -> Option<Row> {
    let split = |groups: usize| words.len().checked_sub(groups).map(|at| words.split_at(at));
    if let Some((label, singles)) = split(9) {
        let (cells, blanks) = cells(singles, false).ok()??;
        return labelled(label, cells, blanks);
    }
    for (label, groups) in [split(3), split(1)].into_iter().flatten() {
        // `2.0 5.0 0.0` is three cells, and not nine.
        let is_decimals = groups.iter().all(|group| cell::is_decimal(group));
        if cell::are_nine(groups) && !is_decimals && cell::count(&groups.concat()) == 9 {
            let has_dashes = groups.iter().any(|group| group.contains('-'));
            let blanks = if has_dashes { Blanks::Dashes } else { Blanks::Symbols };
            // `Problema 123456789` and `Sudoku 1 .........` are titles.
            let name = label.concat().replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
            let names_a_row = name.len() < 2 || ROW_NAMES.contains(&&name[..]);
            return labelled(label, cell::digits(groups).try_into().ok()?, blanks)
                .filter(|_| names_a_row);
        }
    }
    None
}

/// Reads three equally wide boxes between bars, where a digit's place tells its column.
fn boxed(text: &str) -> Option<Row> {
    text.find(cell::is_bar)?;
    let [label, first, second, third, right] = text.split(cell::is_bar).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let (boxes, width) = ([first, second, third], first.chars().count());
    if width < 3 || !is_empty(right) || boxes.iter().any(|it| it.chars().count() != width) {
        return None;
    }
    let step = (width + 1) / 3;
    let padding = width - 1 - 2 * step;
    let mut cells = [0; 9];
    for (three, text) in cells.chunks_mut(3).zip(boxes) {
        for (at, symbol) in text.chars().enumerate().filter(|&(_, c)| !cell::is_space(c)) {
            let is_centred = (padding / 2..=padding.div_ceil(2)).contains(&(at % step));
            let cell = three.get_mut(at / step).filter(|cell| is_centred && **cell == 0)?;
            *cell = cell::digit(symbol).filter(|&digit| digit != 0)?;
        }
    }
    labelled(&cell::words(label), cells, Blanks::Spaces)
}

/// The row of `cells`, if the `words` before them are none, a label, or the corner of a heading.
fn labelled(words: &[&str], cells: [u8; 9], blanks: Blanks) -> Option<Row> {
    let row = Row { cells, label: None, blanks };
    let is_name = |word: &str| {
        word.len() > 1 && word.chars().all(char::is_alphabetic) && cell::field(word).is_none()
    };
    let last = match *words {
        [] => return Some(row),
        [last] => last,
        [name, last] if is_name(name) => last,
        _ => return None,
    };
    let last = last.trim_matches(['.', '*']);
    let label = match last.as_bytes() {
        // Some boards go from H to J, since an I looks like a 1.
        [letter @ (b'A'..=b'J' | b'a'..=b'j')] => {
            Some(u32::from(letter.to_ascii_lowercase() - b'a' + 1).min(9))
        }
        _ => last.trim_start_matches(|c: char| c.is_alphabetic() || c == '_').parse().ok(),
    };
    (label.is_some() || row.counts_up() && words.len() == 1).then_some(Row { label, ..row })
}
