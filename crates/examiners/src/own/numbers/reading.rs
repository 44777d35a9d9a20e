//! Which of an output's numbers are its result, and how sure that is.

use super::lists;
use super::places::Origin;
use super::roles::{Mention, Role, Sheet, joins_a_list};
use super::scan::{Number, Precision};

/// As many of an output's numbers as the answer has, or all that it has if those are fewer.
pub struct Reading<'a> {
    pub sheet: &'a Sheet<'a>,
    is_taken: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// Some number that is left out may as well be a result.
    Muddled,
    /// Only their order told the numbers apart. It takes other cases to bear that out.
    Guessed,
    /// It is right unless another case says otherwise.
    Likely,
    Clear,
}

impl<'a> Reading<'a> {
    /// The numbers with the highest roles, and of those that tie, the chosen and then the last.
    pub fn by_role(sheet: &'a Sheet) -> Self {
        Self::by(sheet, |mention| (mention.role, mention.origin == Origin::Chosen))
    }

    /// The last numbers.
    pub fn by_order(sheet: &'a Sheet) -> Self {
        Self::by(sheet, |_| ())
    }

    fn by<Rank: Ord>(sheet: &'a Sheet, rank: fn(&Mention) -> Rank) -> Self {
        let mut order = Vec::from_iter(0..sheet.mentions.len());
        order.retain(|&index| sheet.mentions[index].role != Role::Fixed);
        order.sort_by_key(|&index| rank(&sheet.mentions[index]));
        let mut is_taken = vec![false; sheet.mentions.len()];
        for &index in order.iter().rev().take(sheet.expected.len()) {
            is_taken[index] = true;
        }
        Self { sheet, is_taken }
    }

    /// Each number of the output, and whether it is taken.
    pub fn all(&self) -> impl Iterator<Item = (&'a Mention<'a>, bool)> {
        self.sheet.mentions.iter().zip(self.is_taken.iter().copied())
    }

    pub fn taken(&self) -> impl Iterator<Item = &'a Mention<'a>> {
        self.all().filter(|&(_, is_taken)| is_taken).map(|(mention, _)| mention)
    }

    pub fn left_out(&self) -> impl Iterator<Item = &'a Mention<'a>> {
        self.all().filter(|&(_, is_taken)| !is_taken).map(|(mention, _)| mention)
    }

    /// Whether it is the answer, number for number, by `is_same`.
    pub fn is_answer(&self, is_same: impl Fn(&Number, &Number) -> bool) -> bool {
        let expected = &self.sheet.expected;
        self.taken().count() == expected.len()
            && expected.iter().zip(self.taken()).all(|(one, other)| is_same(one, &other.number))
    }

    /// Whether it is the answer in another order, and each number has a label of its own.
    pub fn is_reordered(&self, precision: Precision) -> bool {
        let mut taken = Vec::from_iter(self.taken());
        let has_own_label = |one: &&Mention| {
            one.before.contains(char::is_alphabetic)
                && taken.iter().filter(|other| have_one_label(one, other)).count() == 1
        };
        if taken.len() > 20 || !taken.iter().all(has_own_label) {
            return false;
        }
        self.sheet.expected.iter().all(|expected| {
            let found = taken.iter().position(|it| precision.may_be_same(expected, &it.number));
            found.map(|index| taken.remove(index)).is_some()
        })
    }

    pub fn confidence(&self) -> Confidence {
        let weakest = self.taken().map(|mention| mention.role).min();
        let rival = self.left_out().map(|mention| mention.role).max();
        let Some(weakest) = weakest else {
            // No number is expected.
            let gives_one = self.left_out().any(|it| it.is_stated && it.role >= Role::Constant);
            let is_clear = !gives_one && rival < Some(Role::Computed);
            return if is_clear { Confidence::Clear } else { Confidence::Muddled };
        };
        // To choose a datum is as much a result as to work a number out.
        let is_a_result = |it: &Mention| it.role >= Role::Computed || it.origin == Origin::Chosen;
        if self.left_out().any(|it| is_a_result(it) && it.role >= weakest)
            || lists::is_patched(self)
            || !lists::of_extra_rows(self).is_empty()
        {
            return Confidence::Muddled;
        }
        let by_roles = match rival {
            Some(rival) if rival >= weakest => Confidence::Guessed,
            Some(_) if weakest <= Role::Wording => Confidence::Guessed,
            // It may be the end of a prompt.
            _ if self.taken().any(|it| it.after.starts_with(": ")) => Confidence::Guessed,
            _ => Confidence::Clear,
        };
        by_roles.min(self.wholeness())
    }

    /// A list stands or falls whole: `1 2 3 5 7` is not the primes with a stray 1 before them. Only
    /// an echo of the input may lead into it.
    fn wholeness(&self) -> Confidence {
        let items = self.items();
        let mut confidence = Confidence::Clear;
        for (index, pair) in items.windows(2).enumerate() {
            let [(one, is_one_taken), (next, is_next_taken)] = *pair else { continue };
            let stray = if is_one_taken { next } else { one };
            let is_a_heading = stray.is_quoted && next.gap.contains('\n');
            let are_listed = stray.is_stated && joins_a_list(next.gap);
            if is_one_taken == is_next_taken
                || is_a_heading
                || !(are_listed || have_one_label(one, next))
            {
                continue;
            }
            let goes_on_alike = items.get(index + 2).is_some_and(|(it, _)| it.gap == next.gap);
            let is_long = index > 0 && items[index - 1].0.role == Role::Echo;
            let is_an_echo = !is_one_taken && one.role == Role::Echo && (is_long || !goes_on_alike);
            let here = if is_an_echo { Confidence::Likely } else { Confidence::Muddled };
            confidence = confidence.min(here);
        }
        confidence
    }

    /// The numbers that may be items of a list, and whether each is taken.
    fn items(&self) -> Vec<(&'a Mention<'a>, bool)> {
        let is_a_label =
            |mention: &Mention| mention.is_counter || (mention.is_quoted && !mention.is_stated);
        self.all().filter(|&(mention, is_taken)| is_taken || !is_a_label(mention)).collect()
    }

    /// The list that holds all that is taken, if it is one of bare numbers and has others too. The
    /// cells of numbered rows are no such list.
    pub fn overlong_list(&self) -> Option<Vec<&'a Mention<'a>>> {
        let is_a_row = |two: &[Mention]| two[0].is_counter && joins_a_list(two[1].gap);
        if self.sheet.mentions.windows(2).any(is_a_row) {
            return None;
        }
        let mut list = self.items();
        list.retain(|&(it, is_taken)| is_taken || it.is_stated || it.role >= Role::Recalled);
        let echo = list.iter().take_while(|(it, _)| it.role == Role::Echo).count();
        let list = Vec::from_iter(list.iter().skip(if echo > 1 { echo } else { 0 }).map(|it| it.0));
        let gap = list.get(1)?.gap;
        let is_bare = joins_a_list(gap) || (gap.trim().is_empty() && list.len() > 2);
        let is_even = list[1..].iter().all(|mention| mention.gap == gap);
        // A first item that the source spells out may be a heading, and one of the input an echo.
        let may_lead_in = (list[0].is_quoted && gap.contains('\n'))
            || (list[0].role == Role::Echo && list.len() == self.sheet.expected.len() + 1);
        (is_bare && is_even && !may_lead_in && list.len() > self.sheet.expected.len())
            .then_some(list)
    }
}

/// Whether two numbers stand among the same words. A prompt may be joined to the first.
pub fn have_one_label(one: &Mention, other: &Mention) -> bool {
    let prompt = one.before.trim().strip_suffix(other.before.trim()).map(str::trim_end);
    one.after.trim() == other.after.trim()
        && prompt.is_some_and(|prompt| prompt.is_empty() || prompt.ends_with([':', '?', '>']))
}

/// Whether `expected` is among `mentions`, in order.
pub fn is_among<'a>(
    expected: &[Number],
    mentions: impl Iterator<Item = &'a Mention<'a>>,
    precision: Precision,
) -> bool {
    let mut rest = expected.iter().peekable();
    for mention in mentions {
        rest.next_if(|expected| precision.may_be_same(expected, &mention.number));
    }
    rest.peek().is_none()
}
