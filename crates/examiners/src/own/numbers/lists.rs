//! A result of many numbers is written in one way throughout, as a list or as the rows of a table.
//! One that is the answer only with a number from elsewhere, or without a row, is not right.

use super::reading::{Reading, have_one_label};
use super::roles::{Mention, Role, joins_a_list};

/// Whether `reading` completes a list with a number that stands apart from it and that the program
/// did not work out: the 12 of `1 2 3 4 6 son los divisores de 12`.
pub fn is_patched(reading: &Reading) -> bool {
    let taken = Vec::from_iter(reading.taken());
    for (three, model) in taken.windows(3).zip(reading.sheet.model.windows(3)) {
        let [first, middle, last] = *three else { continue };
        let stray = match (are_listed(first, middle), are_listed(middle, last)) {
            (false, true) => first,
            (true, false) => last,
            _ => continue,
        };
        let answer_lists_them = model[1].gap == model[2].gap
            && are_listed(&model[0], &model[1])
            && are_listed(&model[1], &model[2]);
        if stray.is_borrowed && answer_lists_them && !are_even(first, middle, last) {
            return true;
        }
    }
    false
}

/// Whether three numbers differ only in that an end lacks a neighbour, as in `[2][4][6]`.
fn are_even(first: &Mention, middle: &Mention, last: &Mention) -> bool {
    let has_labels = last.gap.contains(|c: char| c == '\n' || c.is_alphabetic());
    let first_has_its_label = first.before.trim_end().ends_with(middle.before.trim());
    middle.gap == last.gap
        && !last.gap.trim().is_empty()
        && are_adjacent(first, middle)
        && are_adjacent(middle, last)
        && (!has_labels || first_has_its_label)
}

fn are_adjacent(one: &Mention, next: &Mention) -> bool {
    one.number.span.end + next.gap.len() == next.number.span.start
}

fn are_listed(one: &Mention, next: &Mention) -> bool {
    let is_joined = are_adjacent(one, next) && next.gap.split('\n').all(joins_a_list);
    one.is_stated == next.is_stated && (is_joined || have_one_label(one, next))
}

/// A line of an output that has numbers.
struct Row<'a> {
    /// Its text with a `#` for each number, and no spaces.
    shape: String,
    mentions: Vec<&'a Mention<'a>>,
    is_taken: bool,
    follows_a_row: bool,
}

fn rows<'a>(reading: &Reading<'a>) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    for (mention, is_taken) in reading.all() {
        let breaks = mention.gap.matches('\n').count();
        if breaks > 0 || rows.is_empty() {
            let shape = mention.before.split_whitespace().collect();
            let mut between = mention.gap.lines().take(breaks).skip(1);
            let follows_a_row = !between.any(|line| line.contains(char::is_alphabetic));
            rows.push(Row { shape, mentions: Vec::new(), is_taken: false, follows_a_row });
        }
        let row = rows.last_mut().expect("one was just added");
        row.shape.push('#');
        row.shape.extend(mention.after.split_whitespace());
        row.mentions.push(mention);
        row.is_taken |= is_taken;
    }
    rows
}

impl Row<'_> {
    /// Whether the `next` row has its shape. A prompt may be joined to the first row of a table.
    fn goes_on_as(&self, next: &Row) -> bool {
        let Some(prompt) = self.shape.strip_suffix(&next.shape) else { return false };
        let is_bare = next.shape.chars().all(|c| c == '#');
        let has_its_own_start = !next.shape.starts_with(char::is_lowercase)
            && (next.shape.contains(char::is_alphabetic) || next.mentions.len() > 1);
        let is_a_prompt = prompt.is_empty() || prompt.ends_with([':', '?', '>']);
        next.follows_a_row && !is_bare && (is_a_prompt || has_its_own_start)
    }
}

/// The numbers of the rows that `reading` leaves out of a table from which it takes several, such as
/// `7 x 0 = 0`. A row that echoes the input is not one of them.
pub fn of_extra_rows<'a>(reading: &Reading<'a>) -> Vec<&'a Mention<'a>> {
    let mut extra = Vec::new();
    for table in rows(reading).chunk_by(Row::goes_on_as) {
        if table.iter().filter(|row| row.is_taken).count() < 2 {
            continue;
        }
        let width = table[table.len() - 1].mentions.len();
        for row in table.iter().filter(|row| !row.is_taken) {
            let cells = &row.mentions[row.mentions.len().saturating_sub(width)..];
            let is_an_echo = cells.iter().any(|it| it.role == Role::Echo)
                && cells.iter().all(|it| it.role == Role::Echo || !it.is_stated);
            if !is_an_echo {
                extra.extend(cells);
            }
        }
    }
    extra
}
