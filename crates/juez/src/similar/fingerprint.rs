//! What is left of a program once all that is easy to disguise is gone.
//!
//! Comments, layout, braces, imports, the words of messages and the numbers of tables are dropped.
//! What remains is cut into every *gram*: a run of [`GRAM`] tokens. Inside a gram, a name is known
//! only by how far back it last appeared (Baker's parameterised matching). So `a[i] = a[j]` equals
//! `v[x] = v[y]` but not `a[i] = b[i]`: renaming changes nothing, and how names are used still
//! counts.

use std::collections::HashMap;

use runner::lexer::{self, Kind, Token};

/// The tokens of a gram: about one statement.
pub const GRAM: usize = 12;

/// A program's tokens past this many, some 2,500 lines, are not compared.
const MOST_TOKENS: usize = 20_000;

/// The words that cannot be renamed, in any of the languages.
#[rustfmt::skip]
const KEYWORDS: [&str; 34] = [
    "False", "None", "True", "and", "break", "case", "class", "continue", "def", "do", "elif",
    "else", "false", "fn", "for", "if", "in", "lambda", "let", "loop", "match", "new", "not", "or",
    "return", "sizeof", "struct", "switch", "true", "try", "void", "while", "with", "yield",
];

/// Types that can take each other's place.
const INTEGERS: [&str; 7] = ["bool", "boolean", "char", "int", "long", "short", "size_t"];

/// What can be put in or left out with no effect.
const IDLE: [&str; 11] =
    ["{", "}", ";", "\\", "const", "final", "inline", "private", "public", "static", "unsigned"];

pub struct Gram {
    pub hash: u32,
    pub first_line: u32,
    pub last_line: u32,
}

/// A token, as it is compared.
struct Symbol {
    hash: u64,
    /// For a name, how many symbols back it last appeared. 0 if it had not, or it is no name.
    back: usize,
    line: u32,
}

/// The grams of `text`, in order.
pub fn grams(language: &str, text: &str) -> Vec<Gram> {
    let mut grams = Vec::new();
    let symbols = symbols(&essential(lexer::tokens(language, text)));
    for run in symbols.windows(GRAM).take(MOST_TOKENS) {
        let mut hash = 0;
        for (place, symbol) in run.iter().enumerate() {
            let back = if symbol.back <= place { symbol.back } else { 0 };
            hash = mix(hash, symbol.hash + back as u64);
        }
        let (first_line, last_line) = (run[0].line, run[GRAM - 1].line);
        grams.push(Gram { hash: (hash >> 32) as u32, first_line, last_line });
    }
    grams
}

/// `tokens` without imports and idle words, and with each table of constants cut to its start:
/// a whole class may take its puzzle, or the knight's jumps, from the same page.
fn essential(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let (mut import_line, mut constants_in_a_row) = (0, 0);
    for token in tokens {
        if matches!(token.text, "import" | "include" | "using" | "package") {
            import_line = token.line;
            while kept.pop_if(|last| last.line == import_line).is_some() {}
        }
        match (token.kind, token.text) {
            (Kind::Number | Kind::Quoted, _) => constants_in_a_row += 1,
            (_, "," | "-" | "[" | "]" | "(" | ")" | "{" | "}") => {}
            _ => constants_in_a_row = 0,
        }
        if token.line != import_line && constants_in_a_row < 4 && !IDLE.contains(&token.text) {
            kept.push(token);
        }
    }
    kept
}

fn symbols(tokens: &[Token]) -> Vec<Symbol> {
    let mut last_seen = HashMap::new();
    let mut symbols = Vec::with_capacity(tokens.len());
    for (index, token) in tokens.iter().enumerate() {
        let (text, back) = match token.kind {
            Kind::Quoted => ("\"", 0),
            Kind::Word if INTEGERS.contains(&token.text) => ("int", 0),
            Kind::Word if !KEYWORDS.contains(&token.text) => {
                ("name", last_seen.insert(token.text, index).map_or(0, |last| index - last))
            }
            _ => (token.text, 0),
        };
        let hash = text.bytes().fold(0, |hash, byte| mix(hash, byte.into())) >> 1;
        symbols.push(Symbol { hash, back, line: token.line as u32 });
    }
    symbols
}

/// A step of a multiplicative hash. It is spelled out so that scores are the same in any build.
fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
