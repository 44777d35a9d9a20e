//! Reading the status, `soldados=4 bombas=14 invadido=0`, out of whatever a game prints.
//!
//! The text is searched for *mentions*: a label that names one of the three counters, with a value.
//! A mention of the soldiers and one of the shells that stand together make a status.

use board_check::text::without_escapes;

/// What a game says after a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub soldiers: i32,
    pub shells: i32,
    /// False also if the game does not say.
    pub is_invaded: bool,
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
    let is_surest = |mention: &&Mention| {
        !all.iter().any(|other| other.counter == mention.counter && other.form < mention.form)
    };
    let (flags, counts): (Vec<Mention>, Vec<Mention>) =
        all.iter().filter(is_surest).partition(|mention| mention.counter == Counter::Invaded);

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
    let unaccented = |letter| match letter {
        'á' => 'a',
        'é' => 'e',
        'í' => 'i',
        'ó' => 'o',
        'ú' => 'u',
        other => other,
    };
    without_escapes(text).to_lowercase().chars().map(unaccented).collect()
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
