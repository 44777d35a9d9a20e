//! A game as it is seen from outside: the status that it prints after each turn.
//!
//! A status, `soldados=4 bombas=14 invadido=0`, may be worded in any way. So the text is searched
//! for *mentions*: a label that names one of the three counters, with a value. A mention of the
//! soldiers and one of the shells that stand together make a status.

use board_check::Figure;
use board_check::text::{excerpt, without_escapes};
use board_core::Square;
use runner::Stop;

use crate::Exhibit;

/// A student's program, or a simulation of one.
pub trait Opponent {
    /// Plays the game that `seed` names. A shot's `row` is simply the number that is typed first.
    fn play(&mut self, seed: u64, shots: &[Square]) -> Game;

    /// Whether it asks for the column first, if its prompts tell.
    fn asks_column_first(&self) -> Option<bool> {
        None
    }
}

#[derive(Clone, Debug, Default)]
pub struct Game {
    pub seed: u64,
    /// All that were on offer, in the statement's coordinates. The game may have ended sooner.
    pub shots: Vec<Square>,
    /// The same, as they were typed.
    pub typed: Vec<Square>,
    /// One for each turn, until a turn prints none or a new game begins.
    pub statuses: Vec<Status>,
    /// How many more shots it asked for, in its usual words, and answered with no status.
    pub unanswered: usize,
    /// Whether it read anything after its last status. That may be a last shot, or just a pause.
    pub read_on: bool,
    /// [`Stop::Crashed`] or [`Stop::Hung`], if that is how it ended, by no fault of our typing.
    pub failure: Option<Stop>,
    /// All the lines that were on offer.
    pub input: String,
    pub transcript: String,
}

impl Game {
    /// The status after the last shot, if the game got that far.
    pub fn final_status(&self) -> Option<Status> {
        self.statuses.last().copied().filter(|_| self.statuses.len() == self.shots.len())
    }

    /// The index of the first status that should be the last.
    pub fn decisive_turn(&self) -> Option<usize> {
        self.statuses.iter().position(|status| status.is_final())
    }

    /// How many shots it took after the one with index `turn`.
    pub fn turns_after(&self, turn: usize) -> usize {
        (self.statuses.len() + self.unanswered).saturating_sub(turn + 1)
    }

    pub fn has_a_hit(&self) -> bool {
        self.statuses.windows(2).any(|pair| pair[1].soldiers < pair[0].soldiers)
    }

    /// The shots that it took, and its transcript.
    pub fn exhibit(&self, title: &str, figures: Vec<(String, Figure)>) -> Exhibit {
        let taken = self.typed.iter().take(self.statuses.len() + self.unanswered);
        let shots: Vec<String> = taken.map(Square::to_string).collect();
        let text = format!("Disparos: {}\n\n{}", shots.join(" "), abridged(&self.transcript));
        Exhibit { title: title.into(), text, figures }
    }
}

/// The last lines of `transcript`, where a fault is.
pub fn abridged(transcript: &str) -> String {
    let skipped = transcript.lines().count().saturating_sub(70);
    let mut text =
        if skipped > 0 { format!("[… {skipped} líneas …]\n") } else { String::new() };
    for line in transcript.lines().skip(skipped) {
        text += &(excerpt(line, 160) + "\n");
    }
    text
}

/// What a game says after a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub soldiers: i32,
    pub shells: i32,
    /// False also if the game does not say.
    pub is_invaded: bool,
}

impl Status {
    fn is_final(self) -> bool {
        self.soldiers <= 0 || self.is_invaded || self.shells <= 0
    }

    /// Whether it belongs to a new game, as after «¿otra vez?».
    pub fn restarts(self, previous: Status) -> bool {
        let is_refilled = self.shells > previous.shells
            || (self.shells == previous.shells && previous.is_final());
        is_refilled && self.shells >= 14
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Counter {
    Soldiers,
    Shells,
    Invaded,
}

/// A word that holds one of these names the counter, as `soldadosVivos` does.
const NAMES: [(Counter, &str); 3] = [
    (Counter::Soldiers, "soldados invasores enemigos tropas soldiers invaders enemies"),
    (Counter::Shells, "bombas munici balas proyectiles misiles granadas obuses bombs shells ammo"),
    (Counter::Invaded, "invadid invasion invaded"),
];

/// These name the shells only beside a word of [`LEFT`]. Alone, they may count either way.
const SHOTS: &str = "disparos tiros intentos morteros shots";
const LEFT: &str = "queda resta disponible left remaining";

/// Beside a counter's name, these make it another number: `bombas usadas: 3`.
const NOT_LEFT: &str = "destru elimin abatid muert caid derrib usad utiliz gastad lanzad disparad \
                        inicial fila columna used killed destroyed";

const YES: [&str; 4] = ["true", "si", "verdadero", "yes"];
const NO: [&str; 3] = ["false", "no", "falso"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Word(&'a str),
    Number(i32),
    /// `=` or `:`.
    Equals,
    Comma,
    LineEnd,
    /// What else ends a label.
    Stop,
}

/// How a value is tied to its label, the surest way first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// `soldados=4`
    Equation,
    /// `quedan 4 soldados`
    Sentence,
    /// `soldados 4`
    Bare,
}

#[derive(Clone, Copy)]
struct Mention {
    counter: Counter,
    value: i32,
    form: Form,
    /// The index of the value's token.
    place: usize,
}

/// Every status in `text`, in order.
pub fn statuses(text: &str) -> Vec<Status> {
    let text = plain(text);
    let all = mentions(&tokens(&text));
    let (mut flags, mut counts) = (Vec::new(), Vec::new());
    for &mention in &all {
        let is_surest =
            !all.iter().any(|it| it.counter == mention.counter && it.form < mention.form);
        match mention.counter {
            Counter::Invaded if is_surest => flags.push(mention),
            _ if is_surest => counts.push(mention),
            _ => {}
        }
    }
    let mut statuses = Vec::new();
    for first in pair_up(&counts) {
        let (one, other) = (counts[first], counts[first + 1]);
        let (soldiers, shells) =
            if one.counter == Counter::Soldiers { (one, other) } else { (other, one) };
        let distance =
            |flag: &&Mention| flag.place.abs_diff(one.place) + flag.place.abs_diff(other.place);
        let is_invaded = flags.iter().min_by_key(distance).is_some_and(|flag| flag.value == 1);
        statuses.push(Status { soldiers: soldiers.value, shells: shells.value, is_invaded });
    }
    statuses
}

/// `text` in lower case, without accents and without colours.
pub fn plain(text: &str) -> String {
    let text = without_escapes(text).to_lowercase();
    text.replace('á', "a").replace('é', "e").replace('í', "i").replace('ó', "o").replace('ú', "u")
}

/// Whether `word` holds one of the space-separated `stems`.
pub fn holds(word: &str, stems: &str) -> bool {
    stems.split(' ').any(|stem| word.contains(stem))
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        let is_minus = first == '-' && rest[1..].starts_with(|c: char| c.is_ascii_digit());
        if first.is_alphabetic() {
            length = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
            tokens.push(Token::Word(&rest[..length]));
        } else if first.is_ascii_digit() || is_minus {
            length = 1 + rest[1..].find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len() - 1);
            tokens.push(rest[..length].parse().map_or(Token::Stop, Token::Number));
        } else {
            match first {
                '=' | ':' if tokens.last() != Some(&Token::Equals) => tokens.push(Token::Equals),
                ',' => tokens.push(Token::Comma),
                '\n' => tokens.push(Token::LineEnd),
                '.' | '!' | '?' | ';' | '|' | '/' => tokens.push(Token::Stop),
                _ => {}
            }
        }
        rest = &rest[length..];
    }
    tokens
}

fn mentions(tokens: &[Token]) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let mut label: Vec<&str> = Vec::new();
    let mut line_says_left = false;
    for (place, &token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..place], &tokens[place + 1..]);
        let follows_equals =
            matches!(before, [.., Token::Equals] | [.., Token::Equals, Token::LineEnd]);
        let mut note = |counter: Option<Counter>, value, form| {
            mentions.extend(counter.map(|counter| Mention { counter, value, form, place }));
        };
        match token {
            Token::Word(word) if follows_equals && (YES.contains(&word) || NO.contains(&word)) => {
                let flag = named_by(&label).filter(|&counter| counter == Counter::Invaded);
                note(flag, YES.contains(&word).into(), Form::Equation);
                label.clear();
            }
            Token::Word(word) => {
                if matches!(before, [.., Token::LineEnd]) {
                    label.clear();
                }
                line_says_left |= holds(word, LEFT);
                label.push(word);
            }
            Token::Number(value) => {
                // A row of a board, or a square's coordinates.
                let is_in_a_list =
                    matches!(after, [Token::Number(_), ..] | [Token::Comma, Token::Number(_), ..]);
                if !is_in_a_list {
                    let form = if follows_equals { Form::Equation } else { Form::Bare };
                    note(named_by(&label), value, form);
                }
                if let [Token::Word(noun), ..] = after
                    && line_says_left
                {
                    // The last soldier and the last shell are in the singular.
                    note(named_by(&["quedan", &format!("{noun}s")]), value, Form::Sentence);
                }
                label.clear();
            }
            Token::Equals => {}
            Token::LineEnd if follows_equals => line_says_left = false,
            Token::LineEnd => (label, line_says_left) = (Vec::new(), false),
            Token::Comma | Token::Stop => label.clear(),
        }
    }
    mentions
}

/// The counter that the last name in `label` names, unless the words around it say otherwise.
fn named_by(label: &[&str]) -> Option<Counter> {
    let says_left = label.iter().any(|word| holds(word, LEFT));
    for (index, word) in label.iter().enumerate().rev().take(5) {
        let named = NAMES.iter().find(|(_, names)| holds(word, names)).map(|&(counter, _)| counter);
        let counter = named.or((says_left && holds(word, SHOTS)).then_some(Counter::Shells));
        if counter.is_some() {
            let is_another_number = label[index..].iter().any(|word| holds(word, NOT_LEFT));
            return counter.filter(|_| !is_another_number);
        }
    }
    None
}

/// The index of the first mention of each status. If some mention is stray, the closest pair up.
fn pair_up(counts: &[Mention]) -> Vec<usize> {
    let is_pair = |first: &usize| counts[*first].counter != counts[first + 1].counter;
    let mut candidates: Vec<usize> = (0..counts.len().saturating_sub(1)).filter(is_pair).collect();
    let alternate = counts.len().is_multiple_of(2) && candidates.len() + 1 == counts.len();
    if !alternate {
        candidates.sort_by_key(|&first| counts[first + 1].place - counts[first].place);
    }
    let mut is_taken = vec![false; counts.len()];
    let mut firsts = Vec::new();
    for first in candidates {
        if !is_taken[first] && !is_taken[first + 1] {
            is_taken[first..first + 2].fill(true);
            firsts.push(first);
        }
    }
    firsts.sort_unstable();
    firsts
}
