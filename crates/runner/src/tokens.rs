//! The words and signs of a source in C, C++ or Java, each with how deep in braces it lies.

use crate::lexer::{self, Kind};

pub struct Token<'a> {
    pub text: &'a str,
    /// Its position in the source, in bytes.
    pub at: usize,
    /// How many braces are open around it. A brace is outside its own pair.
    pub depth: usize,
    kind: Kind,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut depth) = (Vec::new(), 0_usize);
    for lexer::Token { kind, text, start, .. } in lexer::tokens("C++", text) {
        depth = depth.saturating_sub(usize::from(text == "}"));
        tokens.push(Token { text, at: start, depth, kind });
        depth += usize::from(text == "{");
    }
    tokens
}

/// Whether `tokens` begins with these `texts`.
pub fn begins_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.len() >= texts.len() && tokens.iter().zip(texts).all(|(token, text)| token.text == *text)
}
