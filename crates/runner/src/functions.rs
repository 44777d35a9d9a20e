//! The functions of a source, and their lengths. They are never marks.
//!
//! They are found among the tokens, with no parser, so a program that does not compile has them too.

use std::ops::Range;

use crate::lexer::{self, Token};

pub struct Function<'a> {
    pub name: &'a str,
    /// The line of its name, from 1.
    pub line: usize,
    /// Its lines that are neither blank nor comments.
    pub lines: usize,
    /// Its bytes, from the start of its head.
    pub span: Range<usize>,
}

/// The functions and methods that `text` defines, in order. None is known of a declared language.
pub fn functions<'a>(language: &str, text: &'a str) -> Vec<Function<'a>> {
    let tokens = lexer::tokens(language, text);
    match language {
        "Python" => indented(text, &tokens),
        "C" | "C++" | "Java" | "Rust" => braced(language, &without_directives(tokens)),
        _ => Vec::new(),
    }
}

/// The names of the functions and the classes that `text` defines.
pub fn defined<'a>(language: &str, text: &'a str) -> Vec<&'a str> {
    let mut names = Vec::from_iter(functions(language, text).iter().map(|it| it.name));
    for run in lexer::tokens(language, text).windows(3) {
        match [run[0].text, run[1].text, run[2].text] {
            ["class", name, _] | [name, "=", "lambda"] => names.push(name),
            _ => {}
        }
    }
    names
}

/// The function that `tokens` make up, whose name is the one at that index.
fn function<'a>(tokens: &[Token<'a>], name: usize) -> Function<'a> {
    let lines = tokens[name..].chunk_by(|a, b| a.line == b.line).count();
    let span = tokens[0].start..tokens[tokens.len() - 1].span().end;
    Function { name: tokens[name].text, line: tokens[name].line, lines, span }
}

/// A `def` goes on until a statement that is not indented further.
fn indented<'a>(text: &str, tokens: &[Token<'a>]) -> Vec<Function<'a>> {
    let indent = |statement: &[Token]| {
        text[..statement[0].start].bytes().rev().take_while(|b| b" \t".contains(b)).count()
    };
    let (statements, mut functions) = (lexer::statements(tokens), Vec::new());
    for (index, head) in statements.iter().enumerate() {
        if let Some(def) = head.windows(2).position(|it| it[0].text == "def" && it[1].is_word()) {
            let body = statements[index + 1..].iter().take_while(|it| indent(it) > indent(head));
            functions.push(function(&statements[index..=index + body.count()].concat()[def..], 1));
        }
    }
    functions
}

/// `tokens` without the lines that begin with `#`, and those that continue them.
pub(crate) fn without_directives(tokens: Vec<Token>) -> Vec<Token> {
    let (mut kept, mut is_continued) = (Vec::new(), false);
    for line in tokens.chunk_by(|a, b| a.line == b.line) {
        let is_directive = is_continued || line[0].text == "#";
        is_continued = is_directive && line[line.len() - 1].text == "\\";
        if !is_directive {
            kept.extend_from_slice(line);
        }
    }
    kept
}

/// A function is a block, inside no other function, whose head names one.
fn braced<'a>(language: &str, tokens: &[Token<'a>]) -> Vec<Function<'a>> {
    let mut functions = Vec::new();
    let (mut head, mut brackets, mut index) = (0, 0, 0);
    while let Some(token) = tokens.get(index) {
        if brackets > 0 || !matches!(token.text, "{" | "}" | ";") {
            brackets += token.nesting();
            index += 1;
            continue;
        }
        let opens = token.text == "{";
        if opens && let Some(name) = name_in(language, &tokens[head..index]) {
            let mut depth = 1;
            while depth > 0 && index + 1 < tokens.len() {
                index += 1;
                depth += tokens[index].nesting();
            }
            functions.push(function(&tokens[head..=index], name));
        }
        index += 1;
        (head, brackets) = (index, 0);
    }
    functions
}

/// Where the name is in the `head` of a block, if that is a function's.
fn name_in(language: &str, head: &[Token]) -> Option<usize> {
    const STATEMENTS: [&str; 5] = ["if", "for", "while", "switch", "catch"];
    if head.last()?.text == "=" {
        return None;
    }
    for (index, token) in head.iter().enumerate() {
        let before = head[..index].last().map_or("", |it| it.text);
        let after = head.get(index + 1).map_or("", |it| it.text);
        let is_name = match language {
            "Rust" => before == "fn",
            "C++" if token.text == "operator" => true,
            _ => {
                after == "(" && !["@", "record"].contains(&before) && !token.text.starts_with("__")
            }
        };
        if is_name && token.is_word() && !STATEMENTS.contains(&token.text) {
            return Some(index);
        }
        if token.text == "=" || STATEMENTS.contains(&token.text) {
            return None;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(language: &str, text: &str) -> String {
        let told = |it: &Function| format!("{}@{}:{}", it.name, it.line, it.lines);
        functions(language, text).iter().map(told).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn prototypes_tables_macros_and_types_are_no_functions() {
        let c = "#define F(x) \\\n { x; }\nint f(void);\nint t[N(2)] = {1, 2};\nstruct P { int x; };\n\
                 struct P *g(int a[9])\n{\n\n  // h() {\n  if (a) { f(); }\n}\nint main() { g(0); }";
        assert_eq!(found("C", c), "g@6:4 main@12:1");
        let cpp = "class A { public: A() : x(1) {}\n bool operator==(A b) const { return 1; } };\n\
                   auto f = [](int x) { if (x) { g(); } };";
        assert_eq!(found("C++", cpp), "A@1:1 operator@2:1");
        let java = "@Tag(\"x\") class A { record P(int x) {}\n int[] t = new int[] {1};\n\
                    @Override public void f() throws E {\n g(() -> { h(); });\n} }";
        assert_eq!(found("Java", java), "f@3:3");
        let rust = "#[derive(Clone)]\npub(crate) struct A { x: u8 }\n\
                    impl A { fn f<T>(a: [u8; 9]) -> [u8; 9] {\n a\n} }";
        assert_eq!(found("Rust", rust), "f@3:3");
    }

    #[test]
    fn a_def_ends_where_its_indentation_does() {
        let python = "def f(\na):\n  'doc'\n  def g(): pass\n# c\n  return [\n1]\n\n\
                      class A:\n\tasync def h(self):\n\t\tpass\nf(1)";
        assert_eq!(found("Python", python), "f@1:5 g@4:1 h@10:2");
    }

    #[test]
    fn any_text_is_taken() {
        let pieces = ["def ", "fn ", "f", "(", ")", "{", "}", ";", "\n", " ", "#", "\\", "ñ", "'"];
        let mut random = board_core::Random::new(1);
        for _ in 0..2_000 {
            let text: String = (0..12).map(|_| pieces[random.below(pieces.len())]).collect();
            for language in ["C", "Python", "Rust"] {
                let is_within = |it: &Function| it.line + it.lines <= text.lines().count() + 1;
                assert!(functions(language, &text).iter().all(is_within), "{text:?}");
            }
        }
    }
}
