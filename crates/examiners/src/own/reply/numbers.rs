//! A reply read as numbers: the table of [`place`], and what only numbers need besides.
//!
//! - A list with one more item of the same form is wrong: `0, 2, 4` for `2, 4`.
//! - A heading (`Línea 1:`) or a repeated datum that completes a list is pending.
//! - So is a case that is told in other words than the rest, as `No hay pares` is for 0, or as
//!   `Nota no válida: 10` is when the answer happens to be that datum; and a program with words for
//!   numbers, as `El segundo es el mayor`.
//! - So are labelled results in another order, a second number under a result's label, and what
//!   [`lines`] finds amiss.
//! - The terms of a sum or a product are accounted for, and so is the length of a list.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;

use board_check::Verdict;
use board_check::text::excerpt;

use super::items::{Dialect, OTHER_DIALECTS, PLAIN, Precision, SPACED, named_number};
use super::lines;
use super::place::{self, Data, Likeness, Place, Sheet};
use crate::own::near_miss;
use crate::own::ruling::{Ruling, Transcript, merit};

pub const AMONG_OTHERS: &str = "la respuesta está entre otros números";

/// More results than this are not looked at label by label.
const MOST_LABELLED: usize = 1_000;

/// A ruling on each of one program's `transcripts`. In a list, answers differ in length.
pub fn read(transcripts: &[Transcript], precision: Precision, are_lists: bool) -> Vec<Ruling> {
    let read_in = |dialect| read_in(dialect, transcripts, precision, are_lists);
    let merit = |rulings: &[Ruling]| merit(rulings.iter().map(|it| it.verdict));
    let mut best = read_in(PLAIN);
    for dialect in OTHER_DIALECTS {
        let differs = |it: &Transcript| dialect.numbers(it.reply) != PLAIN.numbers(it.reply);
        // In a list, `0 1` is two items.
        let may_fit = !(are_lists && dialect == SPACED);
        if may_fit && merit(&best).0 < best.len() && transcripts.iter().any(differs) {
            let other = read_in(dialect);
            if merit(&other) > merit(&best) {
                best = other;
            }
        }
    }
    best
}

fn read_in(
    dialect: Dialect,
    transcripts: &[Transcript],
    precision: Precision,
    are_lists: bool,
) -> Vec<Ruling> {
    let sheets = Vec::from_iter(transcripts.iter().map(|it| sheet(it, dialect)));
    let is_same: Likeness = &|expected, said| precision.is_same(expected, said);
    let may_be_same: Likeness = &|expected, said| precision.may_be_same(expected, said);
    let mut place = place::choose(&sheets, is_same);
    if !sheets.iter().any(|sheet| sheet.holds(place, is_same)) {
        place = place::choose(&sheets, may_be_same);
    }
    let program = Program { sheets: &sheets, place, is_same, may_be_same, are_lists };
    let strays = place::strays(&sheets, place, is_same);
    let (row, is_completed) = (program.row(), are_lists && program.completes_with_a_datum());

    let mut rulings = Vec::new();
    for (sheet, strays) in sheets.iter().zip(strays) {
        let terms = sheet.stretch(place).map_or(0..0, |held| lines::terms_of(sheet, held));
        let counts_them =
            |at: usize| are_lists && sheet.said[at].value == sheet.expected.len() as f64;
        let stray = strays.into_iter().find(|&at| !terms.contains(&at) && !counts_them(at));
        let ruling = match sheet.first_miss(place, is_same) {
            None => program.when_held(sheet, stray, &row, is_completed),
            Some(miss) => program.when_missed(sheet, stray, &row, miss),
        };
        rulings.push(ruling);
    }
    if are_lists && rulings.iter().any(|it| it.verdict == Verdict::Invalid) {
        doubt_the_shortest(&sheets, &mut rulings);
    }
    rulings
}

/// In a program that fails other lists, the shortest may be right only by what it always prints: an
/// item too many passes for a constant in an empty list, and the datum of a heading for a list of one.
fn doubt_the_shortest(sheets: &[Sheet], rulings: &mut [Ruling]) {
    let firsts = Vec::from_iter(sheets.iter().filter_map(|it| Some((it, *it.said.first()?))));
    let has_headings = place::is_an_echo(&firsts);
    for (sheet, ruling) in sheets.iter().zip(rulings) {
        let is_doubtful = match (sheet.expected.len(), sheet.said.len()) {
            (0, 1..) => true,
            (1, 1) => has_headings && sheet.label(0).contains(char::is_alphabetic),
            _ => false,
        };
        if is_doubtful && ruling.verdict.is_legal() {
            *ruling = Ruling::pending("no se sabe si su número es de la lista o de un título")
                .marking(sheet.span(0..sheet.said.len()));
        }
    }
}

pub fn sheet<'a>(transcript: &Transcript<'a>, dialect: Dialect) -> Sheet<'a> {
    let Transcript { input, answer, reply } = *transcript;
    let data = move || -> Data {
        let text = input.text();
        PLAIN.numbers(&text).into_iter().map(|number| number.key()).enumerate().collect()
    };
    let (said, expected) = rayon::join(|| dialect.numbers(reply), || PLAIN.numbers(answer));
    Sheet { reply, said, answer, expected, data: LazyCell::new(Box::new(data)) }
}

struct Program<'a, 's> {
    sheets: &'a [Sheet<'s>],
    place: Place,
    is_same: Likeness<'a>,
    may_be_same: Likeness<'a>,
    are_lists: bool,
}

impl Program<'_, '_> {
    fn when_held(
        &self,
        sheet: &Sheet,
        stray: Option<usize>,
        row: &[&str],
        is_completed: bool,
    ) -> Ruling {
        let held = sheet.stretch(self.place).expect("it holds the answer");
        let is_a_heading = |at: usize| sheet.reply[sheet.said[at].span().end..].starts_with(": ");
        let ruling = if let Some(extra) = self.one_more(sheet, &held, row) {
            let text = sheet.said(extra).text();
            let is_a_datum = sheet.data.iter().any(|datum| datum.1 == sheet.said[extra].key());
            match is_a_datum && extra < held.start {
                true => Ruling::pending(format!("el {text} puede ser un dato repetido, o sobrar")),
                false => Ruling::wrong(format!("sobra el {text}")),
            }
        } else if self.place.stride > 1
            && row.len() > 1
            && row.iter().all(|gap| *gap == row[0])
            && self.are_lists
        {
            Ruling::wrong("sobran números entre los de la respuesta")
        } else if let Some(stray) = stray.or_else(|| self.rival(sheet, &held)) {
            let text = excerpt(sheet.said(stray).text(), 30);
            match sheet.expected.is_empty() && !sheet.reply.contains(char::is_alphabetic) {
                true => Ruling::wrong(format!("sobra el {text}")),
                false => Ruling::pending(format!("además de la respuesta escribe {text}")),
            }
        } else if !held.is_empty() && held.clone().step_by(self.place.stride).all(is_a_heading) {
            Ruling::pending("los números de la respuesta solo encabezan sus líneas")
        } else if self.place.stride == 3
            && held.clone().step_by(3).any(|at| lines::is_false(sheet, at))
        {
            Ruling::pending("da los resultados, pero en una cuenta que es falsa")
        } else if let Some(stated) = lines::stated_instead(sheet, &held) {
            let text = excerpt(sheet.said(stated).text(), 30);
            Ruling::pending(format!("escribe la respuesta, pero termina diciendo que es {text}"))
        } else if lines::has_a_row_more(sheet, &held) || lines::has_a_column_more(sheet, &held) {
            Ruling::pending("junto a la respuesta hay otra fila o columna como las suyas")
        } else if lines::has_lost_its_rows(sheet, &held) {
            Ruling::pending("da los números, pero no en sus filas")
        } else if self.may_be_an_echo(sheet) {
            Ruling::pending("en un caso responde con otras palabras, y quizá solo repita un dato")
        } else if is_completed {
            Ruling::pending("la lista se completa con lo que puede ser un dato repetido")
        } else {
            Ruling::right()
        };
        ruling.marking(sheet.span(held))
    }

    fn when_missed(
        &self,
        sheet: &Sheet,
        stray: Option<usize>,
        row: &[&str],
        miss: (usize, Option<usize>),
    ) -> Ruling {
        let held = sheet.stretch(self.place).unwrap_or(0..sheet.said.len());
        if sheet.holds(self.place, self.may_be_same) {
            let reason = "su resultado difiere en el redondeo o en un guion; con «tolerancia» se \
                          decide el redondeo";
            return Ruling::pending(reason).marking(sheet.span(held));
        }
        let among = sheet.among(self.may_be_same);
        let is_told_otherwise = self.is_told_otherwise(sheet);
        // Several numbers in order are no accident, unless they are the input's own.
        let is_no_accident = sheet.expected.len() > 1
            && (!sheet.expects_only_data() || sheet.expected.len() > sheet.data.len());
        if let Some(among) = among.clone()
            && (stray.is_some() || is_told_otherwise || is_no_accident)
            && !self.is_a_plain_list(sheet, &among)
        {
            return Ruling::pending(AMONG_OTHERS).marking(sheet.span(among));
        }
        if among.is_none() && self.is_in_another_order(sheet) {
            let reason = "da los resultados en otro orden, y sus rótulos dirán si están bien";
            return Ruling::pending(reason).marking(sheet.span(0..sheet.said.len()));
        }
        if lines::is_grouped_otherwise(sheet) {
            let reason = "las cifras de la respuesta están, pero agrupadas de otro modo";
            return Ruling::pending(reason).marking(sheet.span(0..sheet.said.len()));
        }
        // Words may stand for a result or two, for zeros or for the input, but for no other list.
        let has_a_zero = sheet.expected.iter().any(|item| item.value == 0.0);
        let is_a_list = !row.is_empty()
            && sheet.expected.len() > 2
            && !has_a_zero
            && !sheet.expects_only_data();
        let may_use_words =
            !is_a_list && (self.is_ever_right() || self.sheets.iter().all(|it| it.said.is_empty()));
        if is_told_otherwise && may_use_words && !self.shares_its_label(sheet) {
            return Ruling::unknown_words("en un caso responde con palabras")
                .marking(0..sheet.reply.len());
        }
        Ruling::wrong(self.reason(sheet, miss)).marking(sheet.span(held))
    }

    fn reason(&self, sheet: &Sheet, (wanted, found): (usize, Option<usize>)) -> String {
        let expected = excerpt(sheet.expected(wanted).text(), 30);
        let Some(said) = found.map(|at| excerpt(sheet.said(at).text(), 30)) else {
            return match sheet.said.len() {
                0 => "no escribió ningún número".into(),
                _ => format!("faltan números: se esperaban {}", sheet.expected.len()),
            };
        };
        match near_miss::of_numbers(&expected, &said) {
            Some(miss) => format!("casi: {miss}; se esperaba {expected} y hay {said}"),
            None => format!("se esperaba {expected} y hay {said}"),
        }
    }

    /// Whether it has all the numbers of the answer, in any order, under different labels.
    fn is_in_another_order(&self, sheet: &Sheet) -> bool {
        if !(2..=MOST_LABELLED).contains(&sheet.expected.len()) {
            return false;
        }
        let (mut unused, mut labels) = (Vec::from_iter(0..sheet.said.len()), BTreeSet::new());
        for wanted in 0..sheet.expected.len() {
            let is_like = |&at: &usize| (self.may_be_same)(sheet.expected(wanted), sheet.said(at));
            let Some(found) = unused.iter().rposition(is_like) else { return false };
            // `x1` and `x2` are two labels.
            let gap = sheet.gap(unused.remove(found));
            labels.insert(gap.replace(|c: char| !c.is_alphanumeric(), ""));
        }
        labels.iter().filter(|label| !label.is_empty()).count() > 1
    }

    /// A number outside those that are `held` that has the label of one of them, and another value.
    fn rival(&self, sheet: &Sheet, held: &Range<usize>) -> Option<usize> {
        let label = |at: usize| sheet.label(at).trim();
        let results = || held.clone().step_by(self.place.stride);
        let mut outside = (0..held.start).chain(held.end..sheet.said.len());
        outside.find(|&at| {
            label(at).contains(char::is_alphabetic)
                && results().take(MOST_LABELLED).any(|result| label(result) == label(at))
                && results().all(|result| sheet.said[result].key() != sheet.said[at].key())
        })
    }

    /// The words that lead to the place of `sheet`, on its line.
    fn label<'s>(&self, sheet: &Sheet<'s>) -> Option<&'s str> {
        let held = sheet.stretch(self.place).filter(|held| !held.is_empty())?;
        Some(sheet.label(held.start)).filter(|gap| gap.contains(char::is_alphabetic))
    }

    /// Whether it has the label of a case that is right.
    fn shares_its_label(&self, sheet: &Sheet) -> bool {
        let mut right = self.sheets.iter().filter(|it| it.holds(self.place, self.is_same));
        self.label(sheet).is_some() && right.any(|other| self.label(other) == self.label(sheet))
    }

    /// Whether its answer is a datum only by chance, and comes under a label that no other case has.
    fn may_be_an_echo(&self, sheet: &Sheet) -> bool {
        let mut alike = self.sheets.iter().filter(|it| self.label(it) == self.label(sheet));
        let has_its_own_label = self.label(sheet).is_some() && alike.nth(1).is_none();
        has_its_own_label
            && sheet.expects_only_data()
            && self.sheets.iter().any(|other| !other.expects_only_data())
    }

    fn is_ever_right(&self) -> bool {
        self.sheets.iter().any(|sheet| sheet.holds(self.place, self.is_same))
    }

    /// Whether the words of `sheet` are not those of a case that is right or, with none, of all.
    fn is_told_otherwise(&self, sheet: &Sheet) -> bool {
        let own = wording(sheet.reply);
        let mut right = self.sheets.iter().filter(|it| it.holds(self.place, self.is_same));
        match self.is_ever_right() {
            _ if own.is_empty() => false,
            true => right.all(|other| wording(other.reply) != own),
            false => self.sheets.iter().any(|other| wording(other.reply) != own),
        }
    }

    /// The gaps that lead from one item of the program's lists to the next. There are none unless
    /// the answers are lists, or long enough to show that their rows are alike.
    fn row(&self) -> Vec<&str> {
        let stride = self.place.stride;
        for sheet in self.sheets.iter().filter(|it| it.holds(self.place, self.is_same)) {
            let start = sheet.stretch(self.place).unwrap_or_default().start;
            let row = |number: usize| gaps_after(sheet, start + number * stride, stride);
            match sheet.expected.len() {
                2 if self.are_lists => return row(0),
                3.. if row(0) == row(1) => return row(0),
                _ => {}
            }
        }
        Vec::new()
    }

    /// The item just before or after those that are `held`, if it is one more `row` of their list.
    fn one_more(&self, sheet: &Sheet, held: &Range<usize>, row: &[&str]) -> Option<usize> {
        let (stride, last) =
            (self.place.stride, held.end.checked_sub(1).filter(|_| !row.is_empty())?);
        if gaps_after(sheet, last, stride) == row {
            return Some(last + stride);
        }
        let before =
            held.start.checked_sub(stride).filter(|&it| gaps_after(sheet, it, stride) == row)?;
        // A line that opens otherwise, as `Divisores de 12` does, is no row.
        let Some(opening) = row.iter().rposition(|gap| gap.contains('\n')) else {
            return Some(before);
        };
        let first = (before + opening + 1).checked_sub(stride)?;
        let opens_alike = sheet.gap(first).rsplit('\n').next() == row[opening].rsplit('\n').next();
        (opens_alike && gaps_after(sheet, first, before - first) == row[opening + 1..])
            .then_some(before)
    }

    /// Whether the numbers from the first of the answer to its last, and one beyond, are a longer
    /// list than it, all written alike.
    fn is_a_plain_list(&self, sheet: &Sheet, among: &Range<usize>) -> bool {
        let end = sheet.said.len().min(among.end + 1);
        let gaps = Vec::from_iter((among.start + 1..end).map(|at| sheet.gap(at)));
        self.are_lists && gaps.len() >= sheet.expected.len() && gaps.iter().all(|it| *it == gaps[0])
    }

    /// Whether every list begins, or ends, with one datum that is set apart from its other items, as
    /// in `1 2 3 6 son los divisores de 12`.
    fn completes_with_a_datum(&self) -> bool {
        let (mut firsts, mut lasts) = (Vec::new(), Vec::new());
        let (mut is_first_apart, mut is_last_apart) = (false, false);
        for sheet in self.sheets.iter().filter(|_| self.place.stride == 1) {
            let held = sheet.stretch(self.place).unwrap_or_default();
            if held.len() > 2 && sheet.holds(self.place, self.is_same) {
                let gaps = || (held.start + 1..held.end).map(|at| sheet.gap(at).trim());
                let is_unique = |gap| gaps().filter(|other| Some(*other) == gap).nth(1).is_none();
                is_first_apart |= is_unique(gaps().next());
                is_last_apart |= is_unique(gaps().next_back());
                firsts.push((sheet, sheet.said[held.start]));
                lasts.push((sheet, sheet.said[held.end - 1]));
            }
        }
        (is_first_apart && place::is_an_echo(&firsts))
            || (is_last_apart && place::is_an_echo(&lasts))
    }
}

/// The gaps before the `count` items that follow the one at `index`, as far as there are any.
fn gaps_after<'a>(sheet: &Sheet<'a>, index: usize, count: usize) -> Vec<&'a str> {
    (index + 1..sheet.said.len()).take(count).map(|at| sheet.gap(at)).collect()
}

fn wording(reply: &str) -> BTreeSet<&str> {
    let words = reply.split(|c: char| !c.is_alphabetic());
    words.filter(|word| !word.is_empty() && named_number(word).is_none()).collect()
}
