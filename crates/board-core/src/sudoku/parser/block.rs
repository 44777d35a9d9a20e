//! Rows into puzzles. Rows are gathered into a *block*, which is checked whole before any of its
//! puzzles is given out.
//!
//! Most blocks are just nine rows after nine rows. But `;;;;;;;;` is both a row of blanks and a
//! spreadsheet's margin, and `1 2 3 4 5 6 7 8 9` both a row and a heading. For a block with such
//! *spare* rows, every *layout* is tried: so many of them above the first puzzle, and so many
//! between two. Rows that slip out of their bands tend to repeat a digit in a box, so only the
//! layouts with the fewest clashes count. Last, each nine rows must agree in their labels, their
//! blanks and their spacing.

use super::entry::Entry;
use super::error::{DOUBTFUL_BLANK, ParseError, cell_count, fail, row_count};
use super::row::{Blanks, Row};
use crate::sudoku::{Board, solve};

/// The most rows that are held. A longer block is checked in parts.
const LONGEST: usize = 9 * 1024;

const DOUBTFUL_ROW: &str = "no se sabe si esta fila es parte de un sudoku, o un margen o un \
                            encabezado; bórrela o, si es una fila vacía, llénela de ceros";

const WIDEST_MARGIN: usize = 8;

const BROKEN_LABELS: &str =
    "el rótulo de esta fila no sigue al de la anterior; falta o sobra una fila, o una casilla";

#[derive(Debug, Default)]
pub struct Block {
    /// Whether a ninth row completes a puzzle whatever the spacing.
    pub is_typed: bool,
    rows: Vec<Row>,
    widest_gap: u64,
    /// How the last row that had blanks wrote them.
    blanks: Blanks,
    /// Lines such as `---------`, which are rows only if the next row writes its blanks that way.
    borders: Vec<Row>,
    /// Whether an earlier block had a heading, so that the next one is known at sight.
    has_headings: bool,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.borders.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, row: Row, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        if row.blanks != self.blanks && row.cells.contains(&0) {
            if row.is_empty() && row.blanks != Blanks::EmptyFields {
                self.borders.truncate(8);
                self.borders.push(row);
                return Ok(());
            }
            self.blanks = row.blanks;
        }
        while !self.borders.is_empty() {
            let border = self.borders.remove(0);
            if border.blanks == row.blanks {
                self.add(border, found)?;
            }
        }
        self.add(row, found)
    }

    #[inline(always)]
    fn add(&mut self, row: Row, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        if row.label.is_some() {
            // Above a row with a label, a spare one is a heading or a margin for certain.
            self.rows.pop_if(|last| last.is_spare());
        }
        let gap = self.rows.last().map_or(0, |last| last.gap_to(row.line));
        let is_stuck = self.rows.len() == LONGEST && self.give_certain(found)? == 0;
        if is_stuck || gap > self.widest_gap && self.is_whole(Row::is_spare) {
            self.close(row.line, found)?;
        }
        if self.has_headings && row.counts_up() {
            return self.close(row.line, found);
        }
        self.widest_gap = if self.rows.is_empty() { 0 } else { self.widest_gap.max(gap) };
        self.rows.push(row);
        Ok(())
    }

    /// Ends the block at `line`, which cannot stand inside a puzzle.
    pub fn close(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let result = match self.rows.len() {
            0 => Ok(()),
            9 => self.give(&[0], found),
            _ => self.give_all(line, found),
        };
        self.rows.clear();
        self.borders.clear();
        result
    }

    /// Ends the block after `line`, if it is whole puzzles that no further line could regroup.
    pub fn pause(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let Some(nine @ [first, .., last]) = self.rows.last_chunk::<9>() else { return Ok(()) };
        let is_sheet = first.blanks == Blanks::EmptyFields && !first.is_padded;
        let may_be_margin = is_sheet && first.is_empty() && line == last.line && !self.is_typed;
        let is_whole = self.rows.len() == 9 && !may_be_margin || self.is_whole(Row::counts_up);
        let is_settled = self.is_typed || check_spacing(nine, line + 1).is_ok();
        if is_whole && is_settled && !self.may_be_out_of_step(nine) {
            self.close(line, found)?;
        }
        Ok(())
    }

    /// Whether the last `nine` rows may be one off, because the block starts with `1 … 9`, which is
    /// a heading as well as a row. Their sender may be waiting, so they are believed if they have
    /// exactly one solution, as rows out of step hardly ever do. Someone who types sees the rows,
    /// and is kept waiting only for a tenth that may mend nine without a solution.
    fn may_be_out_of_step(&self, nine: &[Row]) -> bool {
        if !self.rows[0].counts_up() {
            return false;
        }
        let solutions = solve(&board(nine), 2).count;
        if self.is_typed { solutions == 0 && self.rows.len() == 9 } else { solutions != 1 }
    }

    /// Gives out the puzzles with which the block starts however it may go on, and counts them.
    pub fn give_certain(&mut self, found: &mut Vec<Entry>) -> Result<usize, ParseError> {
        let certain = certain_starts(&self.rows);
        let result = self.give(&certain, found);
        let given = certain.last().map_or(0, |start| start + 9);
        self.rows.drain(..if result.is_ok() { given } else { self.rows.len() });
        result.map(|()| certain.len())
    }

    /// Whether the rows are whole puzzles, under rows that `may_stand_above`, and none of the
    /// puzzles starts with a spare row.
    fn is_whole(&self, may_stand_above: fn(&Row) -> bool) -> bool {
        let (above, rows) = self.rows.split_at(self.rows.len() % 9);
        let starts_clearly = || !rows.iter().step_by(9).any(Row::is_spare);
        !rows.is_empty() && above.iter().all(may_stand_above) && starts_clearly()
    }

    /// Gives out the puzzles of the one layout that accounts for every row before `line`.
    fn give_all(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let first_spare = self.rows.iter().find(|row| row.is_spare()).map(|row| row.line);
        match &complete_layouts(&self.rows)[..] {
            [layout] => return self.give(layout, found),
            [_, _, ..] => return fail(first_spare.unwrap_or(line), DOUBTFUL_ROW),
            [] if self.rows[0].is_spare() => {}
            // The labels or the spacing may show where the slip is.
            [] => self.give(&Vec::from_iter((0..self.rows.len()).step_by(9)), &mut Vec::new())?,
        }
        fail(line, row_count(self.rows[0].line, self.rows.len()))
    }

    fn give(&mut self, layout: &[usize], found: &mut Vec<Entry>) -> Result<(), ParseError> {
        self.has_headings |= self.rows[..*layout.first().unwrap_or(&0)].iter().any(Row::counts_up);
        for (index, &start) in layout.iter().enumerate() {
            let next = layout.get(index + 1).map_or(u64::MAX, |&next| self.rows[next].line);
            found.push(puzzle(&self.rows[start..self.rows.len().min(start + 9)], next)?);
        }
        Ok(())
    }
}

/// The rows at which the puzzles start. The last puzzle may run past the end of the block.
type Layout = Vec<usize>;

/// The layouts that account for every row, now that no more will come.
fn complete_layouts(rows: &[Row]) -> Vec<Layout> {
    let is_complete = |layout: &Layout| layout.last().is_none_or(|last| last + 9 <= rows.len());
    let has_margins = |layout: &Layout| layout.len() > 1 && layout[1] - layout[0] > 9;
    // One that is cut short competes only if its margins speak for it.
    let mut layouts = likeliest(rows, |layout| is_complete(layout) || has_margins(layout));
    layouts.retain(is_complete);
    layouts
}

/// The whole puzzles with which `rows` start however they may go on.
fn certain_starts(rows: &[Row]) -> Layout {
    let mut layouts = likeliest(rows, |_| true);
    let mut certain = layouts.pop().unwrap_or_default();
    for layout in layouts {
        certain.truncate(certain.iter().zip(&layout).take_while(|(a, b)| a == b).count());
    }
    certain.retain(|start| start + 9 <= rows.len());
    certain
}

/// Of the layouts that leave out only spare rows and that `compete`, those with the fewest clashes.
fn likeliest(rows: &[Row], compete: impl Fn(&Layout) -> bool) -> Vec<Layout> {
    let spare_from = |at: usize| rows[at..].iter().take_while(|row| row.is_spare()).count();
    let mut layouts = Vec::new();
    for above in 0..=spare_from(0).min(WIDEST_MARGIN) {
        for between in 0..=WIDEST_MARGIN {
            layouts.extend(layout(rows, |at| if at == 0 { above } else { between }));
        }
    }
    // Margins may differ in height, if no puzzle starts or ends with a row that could be one.
    let ends_clearly = |&start: &usize| rows.get(start + 8).is_none_or(|row| !row.is_empty());
    layouts.extend(layout(rows, spare_from).filter(|layout| layout.iter().all(ends_clearly)));
    layouts.retain(compete);
    layouts.sort();
    layouts.dedup();
    if layouts.len() > 1 {
        let has_clash = |start: &&usize| board(&rows[**start..]).clash().is_some();
        let clashes = |layout: &Layout| layout.iter().filter(has_clash).count();
        let fewest = layouts.iter().map(clashes).min();
        layouts.retain(|layout| Some(clashes(layout)) == fewest);
    }
    layouts
}

/// The layout that passes over `margin(at)` rows wherever a puzzle is due at row `at`.
fn layout(rows: &[Row], margin: impl Fn(usize) -> usize) -> Option<Layout> {
    let end = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    let (mut starts, mut at, mut has_headings) = (Vec::new(), 0, false);
    while at < end {
        let start = rows.len().min(at + margin(at));
        // What is a heading in one place is not a row in another.
        has_headings |= rows[at..start].iter().any(Row::counts_up);
        let takes_heading = has_headings && rows[start..].iter().take(9).any(Row::counts_up);
        if takes_heading || !rows[at..start].iter().all(Row::is_spare) {
            return None;
        }
        starts.push(start);
        at = start + 9;
    }
    Some(starts)
}

/// The board of the first nine `rows`, with blanks for any that are missing.
pub fn board(rows: &[Row]) -> Board {
    let mut board = Board::EMPTY;
    for (cells, row) in board.0.as_chunks_mut().0.iter_mut().zip(rows) {
        *cells = row.cells;
    }
    board
}

/// The puzzle of `rows`, which are nine or fewer. The next puzzle starts on the line `next`.
fn puzzle(rows: &[Row], next: u64) -> Result<Entry, ParseError> {
    check_labels(rows)?;
    check_blanks(rows)?;
    check_spacing(rows, next)?;
    let has_empty_edge = rows[0].is_empty() || rows[rows.len() - 1].is_empty();
    Ok(Entry { board: board(rows), line: rows[0].line, has_empty_edge })
}

fn check_labels(rows: &[Row]) -> Result<(), ParseError> {
    let mut labelled = rows.iter().filter(|row| row.label.is_some());
    if let (Some(only), None) = (labelled.next(), labelled.next()) {
        // A label on one row alone is a tenth cell.
        return fail(only.line, cell_count(10));
    }
    for pair in rows.windows(2) {
        if pair[1].label != pair[0].label.map(|label| label.wrapping_add(1)) {
            return fail(pair[1].line, BROKEN_LABELS);
        }
    }
    Ok(())
}

fn check_blanks(rows: &[Row]) -> Result<(), ParseError> {
    for row in rows.iter().filter(|row| row.blanks != Blanks::Symbols) {
        let disagrees = |other: &&Row| match row.blanks {
            // After `1,2,3,4,5,6,7,8,9,` the line `1,2,3,4,5,6,7,8,` is a short row.
            Blanks::EmptyFields => other.is_padded && !row.is_padded,
            _ => other.blanks != row.blanks && other.cells.contains(&0),
        };
        if let Some(other) = rows.iter().find(disagrees) {
            return fail(row.line.max(other.line), DOUBTFUL_BLANK);
        }
    }
    Ok(())
}

/// A puzzle that lacks a row could borrow the first of the next, but for the gap between them.
fn check_spacing(rows: &[Row], next: u64) -> Result<(), ParseError> {
    let mut gaps = [0; 8];
    for (gap, pair) in gaps.iter_mut().zip(rows.windows(2)) {
        *gap = pair[0].gap_to(pair[1].line);
    }
    let is_even = (0..8).all(|row| gaps[row] == gaps[if row % 3 == 2 { 2 } else { 0 }]);
    let widest = (0..8).rev().max_by_key(|&row| gaps[row]).unwrap_or(0);
    if is_even || gaps[widest] <= rows[rows.len() - 1].gap_to(next) {
        return Ok(());
    }
    fail(rows[widest].line + 1, row_count(rows[0].line, widest + 1))
}
