//! Cutting a block of rows into puzzles.
//!
//! Most blocks are just nine rows after nine rows. But `;;;;;;;;` is both a row of blanks and a
//! spreadsheet's margin, and `1 2 3 4 5 6 7 8 9` both a row and a heading. For a block with such
//! *spare* rows, every *layout* is tried: so many of them above the first puzzle, and so many
//! between two. Rows that slip out of their bands tend to repeat a digit in a box, so only the
//! layouts with the fewest clashes count. Exactly one of those must account for every row.

use super::entry::Entry;
use super::error::{Cause, ParseError};
use super::row::{self, Blanks, Held};

const WIDEST_MARGIN: usize = 8;

/// So many puzzles are enough for their clashes to tell a right layout from a wrong one.
const MANY: usize = 100;

/// The rows at which the puzzles start. The last puzzle may run past the end of the block.
type Layout = Vec<usize>;

/// Appends to `found` the puzzles of `rows`, which end before `line`: none, unless the rows add up.
pub fn cut(rows: &[Held], line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
    if rows.len() == 9 {
        found.push(puzzle(rows, &[0], 0)?);
        return Ok(());
    }
    let is_complete = |layout: &Layout| layout.last().is_none_or(|last| last + 9 <= rows.len());
    // One that is cut short competes only if its margins, or many puzzles, can speak for it.
    let has_margins = |layout: &Layout| layout.len() > 1 && layout[1] - layout[0] > 9;
    let mut layouts = layouts(rows);
    layouts.retain(|layout| {
        is_complete(layout) || has_margins(layout) || layout.len() >= MANY && has_spare_rows(rows)
    });
    keep_fewest_clashes(&mut layouts, rows);
    let (complete, short): (Vec<Layout>, Vec<Layout>) = layouts.into_iter().partition(is_complete);
    match (&complete[..], short.first()) {
        ([layout], _) => {
            for index in 0..layout.len() {
                found.push(puzzle(rows, layout, index)?);
            }
            Ok(())
        }
        ([], Some(layout)) => {
            let last = layout[layout.len() - 1].min(rows.len() - 1);
            Err(Cause::row_count(rows[last].line, rows.len() - last).at(line))
        }
        ([], None) => {
            // The labels or the spacing may show where the slip is.
            if !rows[0].row.is_spare() {
                let plain: Layout = (0..rows.len()).step_by(9).collect();
                (0..plain.len()).try_for_each(|index| puzzle(rows, &plain, index).map(drop))?;
            }
            Err(Cause::row_count(rows[0].line, rows.len()).at(line))
        }
        _ => {
            let first_spare = rows.iter().find(|held| held.row.is_spare());
            let message = "no se sabe si esta fila es parte de un sudoku, o un margen o un \
                           encabezado; bórrela o, si es una fila vacía, llénela de ceros";
            Err(Cause::new(message).at(first_spare.map_or(line, |held| held.line)))
        }
    }
}

/// Appends to `found` the puzzles with which `rows` start however they might go on.
pub fn salvage(rows: &[Held], found: &mut Vec<Entry>) {
    let mut layouts = layouts(rows);
    keep_fewest_clashes(&mut layouts, rows);
    for (index, &start) in layouts.first().into_iter().flatten().enumerate() {
        let is_agreed = layouts.iter().all(|layout| layout.get(index) == Some(&start));
        if !is_agreed || start + 9 > rows.len() {
            return;
        }
        let Ok(entry) = puzzle(rows, &layouts[0], index) else { return };
        found.push(entry);
    }
}

fn has_spare_rows(rows: &[Held]) -> bool {
    rows.iter().any(|held| held.row.is_spare())
}

/// Every layout that leaves out only spare rows.
fn layouts(rows: &[Held]) -> Vec<Layout> {
    if !has_spare_rows(rows) {
        return vec![(0..rows.len()).step_by(9).collect()];
    }
    let spare_from = |at: usize| rows[at..].iter().take_while(|held| held.row.is_spare()).count();
    let mut layouts = Vec::new();
    for above in 0..=spare_from(0).min(WIDEST_MARGIN) {
        for between in 0..=WIDEST_MARGIN {
            layouts.extend(layout(rows, |at| if at == 0 { above } else { between }));
        }
    }
    // Margins may differ in height, if no puzzle starts or ends with a row that could be one.
    let ends_clearly = |&start: &usize| rows.get(start + 8).is_none_or(|held| !held.row.is_empty());
    layouts.extend(layout(rows, spare_from).filter(|layout| layout.iter().all(ends_clearly)));
    layouts.sort();
    layouts.dedup();
    layouts
}

/// The layout that passes over `margin(at)` rows wherever a puzzle is due at row `at`.
fn layout(rows: &[Held], margin: impl Fn(usize) -> usize) -> Option<Layout> {
    let end = rows.iter().rposition(|held| !held.row.is_empty()).map_or(0, |last| last + 1);
    let (mut starts, mut at, mut heading) = (Vec::new(), 0, None);
    while at < end {
        let start = at + margin(at);
        for held in &rows[at..start.min(rows.len())] {
            if held.row.counts_up() {
                heading = Some(held.row.cells);
            } else if !held.row.is_empty() {
                return None;
            }
        }
        // What is a heading in one place is not a row in another.
        if rows.iter().skip(start).take(9).any(|held| Some(held.row.cells) == heading) {
            return None;
        }
        starts.push(start);
        at = start + 9;
    }
    Some(starts)
}

fn keep_fewest_clashes(layouts: &mut Vec<Layout>, rows: &[Held]) {
    let clashes = |layout: &Layout| {
        let puzzles = layout.iter().filter(|&&start| start < rows.len());
        puzzles.filter(|&&start| row::stack(&rows[start..]).clash().is_some()).count()
    };
    if layouts.len() > 1 {
        let fewest = layouts.iter().map(clashes).min();
        layouts.retain(|layout| Some(clashes(layout)) == fewest);
    }
}

/// How many lines stand between `held` and `line`.
pub fn gap(held: &Held, line: u64) -> u64 {
    line.saturating_sub(held.line + 1)
}

/// The puzzle that comes at `index` in `layout`, if its rows belong together.
fn puzzle(block: &[Held], layout: &[usize], index: usize) -> Result<Entry, ParseError> {
    let rows = &block[layout[index]..block.len().min(layout[index] + 9)];
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let next = layout.get(index + 1).and_then(|&start| block.get(start));
    check(rows, next.map_or(u64::MAX, |next| gap(last, next.line)))?;
    let has_empty_edge = first.row.is_empty() || last.row.is_empty();
    Ok(Entry { board: row::stack(rows), line: first.line, has_empty_edge })
}

/// Checks that `rows`, which are nine or fewer and have `gap_after` them, belong to one puzzle.
pub fn check(rows: &[Held], gap_after: u64) -> Result<(), ParseError> {
    // A label on one row alone is a tenth cell.
    let mut labelled = rows.iter().filter(|held| held.row.label.is_some());
    if let (Some(only), None) = (labelled.next(), labelled.next()) {
        return Err(Cause::cell_count(10).at(only.line));
    }
    let mut gaps = [0; 8];
    for (index, pair) in rows.windows(2).enumerate() {
        if pair[1].row.label != pair[0].row.label.map(|label| label.wrapping_add(1)) {
            let message = "el rótulo de esta fila no sigue al de la anterior; falta o sobra una \
                           fila, o una casilla";
            return Err(Cause::new(message).at(pair[1].line));
        }
        gaps[index] = gap(&pair[0], pair[1].line);
    }
    for held in rows.iter().filter(|held| held.row.blanks != Blanks::Symbols) {
        if let Some(other) = rows.iter().find(|other| held.row.disagrees_with(&other.row)) {
            return Err(Cause::doubtful_end().at(held.line.max(other.line)));
        }
    }
    // A puzzle that lacks a row could borrow the first of the next, but for the gap between them.
    let is_evenly_spaced = (0..8).all(|row| gaps[row] == gaps[if row % 3 == 2 { 2 } else { 0 }]);
    let widest = (0..8).rev().max_by_key(|&row| gaps[row]).unwrap_or(0);
    if !is_evenly_spaced && gaps[widest] > gap_after {
        return Err(Cause::row_count(rows[0].line, widest + 1).at(rows[widest].line + 1));
    }
    Ok(())
}
