//! Where the puzzles of a block start.
//!
//! Most blocks are just nine rows after nine rows. But `;;;;;;;;` is both a row of blanks and a
//! spreadsheet's margin, and `1 2 3 4 5 6 7 8 9` both a row and a heading. For a block with such
//! *spare* rows, every *layout* is tried: so many of them above the first puzzle, and so many
//! between two. Rows that slip out of their bands tend to repeat a digit in a box, so only the
//! layouts with the fewest clashes count.

use super::row::Row;
use super::stack;

const WIDEST_MARGIN: usize = 8;

/// The rows at which the puzzles start. The last puzzle may run past the end of the block.
pub type Layout = Vec<usize>;

/// The layouts that account for every row, now that no more will come.
pub fn complete(rows: &[Row]) -> Vec<Layout> {
    let is_complete = |layout: &Layout| layout.last().is_none_or(|last| last + 9 <= rows.len());
    let has_margins = |layout: &Layout| layout.len() > 1 && layout[1] - layout[0] > 9;
    // One that is cut short competes only if its margins speak for it.
    let mut layouts = likeliest(rows, |layout| is_complete(layout) || has_margins(layout));
    layouts.retain(is_complete);
    layouts
}

/// The whole puzzles with which `rows` start however they may go on.
pub fn certain(rows: &[Row]) -> Layout {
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
        let has_clash = |start: &&usize| stack::board(&rows[**start..]).clash().is_some();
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
