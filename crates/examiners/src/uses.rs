//! What a program's code takes from outside itself: names of its libraries, and its arguments.
//!
//! A student chooses comments and the names of variables, so neither may move a mark. A library's
//! name is not theirs to choose, and is told by its place: it is called, imported, a type or a
//! member of a module. A variable or a field that happens to be spelt like one stands in none of
//! those places, and a function or a class that the program defines is its own.

use std::collections::HashSet;

use runner::Code;
use runner::functions::defined;
use runner::lexer::{self, Token};

const FILE_OPENERS: &str = "fopen fopen_s freopen open ifstream fstream File FileReader \
    FileInputStream Files loadtxt genfromtxt read_csv read_text read_to_string";

/// Whether `name` is of a library's function or class that opens a file.
pub fn opens(name: &str) -> bool {
    FILE_OPENERS.split(' ').any(|opener| opener == name)
}

pub struct Uses<'a> {
    names: HashSet<&'a str>,
    reads_mains_parameter: bool,
}

impl<'a> Uses<'a> {
    pub fn of(code: &'a Code) -> Self {
        let mut uses = Self { names: HashSet::new(), reads_mains_parameter: false };
        let language = code.language.name;
        let declares_types = language != "Python";
        let own: HashSet<_> =
            code.sources.iter().flat_map(|it| defined(language, &it.text)).collect();
        for source in &code.sources {
            let tokens = lexer::tokens(language, &source.text);
            if tokens.iter().any(|it| it.text.contains("/dev/") && it.text.contains("random")) {
                uses.names.insert("urandom");
            }
            let (mut import_line, mut imported) = (0, HashSet::new());
            for (at, token) in tokens.iter().enumerate().filter(|(_, it)| it.is_word()) {
                let (before, after) = (tokens[..at].last(), tokens.get(at + 1));
                let [sign_before, sign_after] =
                    [before, after].map(|it| it.map_or("", |it| it.text));
                let begins_line = before.is_none_or(|it| it.line < token.line || it.text == ";");
                if begins_line && ["import", "from", "use"].contains(&token.text) {
                    import_line = token.line;
                }
                let is_imported = token.line == import_line;
                imported.extend(is_imported.then_some(token.text));
                let owner = at.checked_sub(2).map_or("", |at| tokens[at].text);
                let is_member = (sign_before == "." && imported.contains(owner))
                    || source.text[..token.start].ends_with("::");
                let is_class = token.text.starts_with(char::is_uppercase) && sign_after == ".";
                let is_type = declares_types && after.is_some_and(|it| it.is_word());
                let is_used = sign_after == "(" || is_class || is_type;
                if is_imported || is_member || (is_used && !own.contains(token.text)) {
                    uses.names.insert(token.text);
                }
            }
            uses.reads_mains_parameter |= declares_types && reads_mains_parameter(&tokens);
        }
        uses
    }

    /// Whether it uses any of `names`, which spaces separate.
    pub fn any_of(&self, names: &str) -> bool {
        names.split_whitespace().any(|name| self.names.contains(name))
    }

    pub fn opens_files(&self) -> bool {
        self.any_of(FILE_OPENERS)
    }

    pub fn takes_arguments(&self) -> bool {
        self.reads_mains_parameter || self.any_of("argv argparse fileinput args")
    }
}

/// Whether the last parameter of a `main` is named again before the next `main`.
fn reads_mains_parameter(tokens: &[Token]) -> bool {
    tokens.split(|token| ["main", "_tmain"].contains(&token.text)).skip(1).any(|main| {
        let end = main.iter().position(|token| token.text == ")").unwrap_or(0);
        let (parameters, body) = main.split_at(end);
        let last = parameters.iter().rfind(|token| token.is_word() && token.text != "void");
        last.is_some_and(|last| body.iter().any(|token| token.text == last.text))
    })
}

#[cfg(test)]
mod tests {
    use runner::{Language, Source};

    use super::*;

    /// Whether the program opens files, and whether it takes arguments.
    fn inputs(extension: &str, text: &str) -> (bool, bool) {
        let code = Code::new(Language::of(extension).unwrap(), vec![Source::new("a", text)]);
        let uses = Uses::of(&code);
        (uses.opens_files(), uses.takes_arguments())
    }

    #[test]
    fn a_library_is_seen_whatever_the_variables_are_called() {
        assert_eq!(inputs("c", "int main(int n, char *v[]) { fopen(v[1], 0); }"), (true, true));
        assert_eq!(inputs("cpp", "int main(int n, char **v) { ifstream f; }"), (true, false));
        assert_eq!(inputs("java", "void main(String[] a) { Files.lines(a[0]); }"), (true, true));
        assert_eq!(inputs("py", "from sys import argv\nprint(argv)"), (false, true));
        assert_eq!(inputs("py", "import sys as s\nprint(s.argv[1])"), (false, true));
    }

    #[test]
    fn a_variable_or_a_comment_is_no_library() {
        let c = "int main(void) { int open = 1, argv[2]; } // fopen(argv[1])\nvoid f() {}";
        assert_eq!(inputs("c", c), (false, false));
        assert_eq!(inputs("py", "for open in [1]: args = open # sys.argv"), (false, false));
        assert_eq!(inputs("py", "self.args = celda.open"), (false, false));
        assert_eq!(inputs("c", "int main(void) { celda.open = 1; }"), (false, false));
        assert_eq!(inputs("c", "void open(int n) {} int main() { open(1); }"), (false, false));
    }
}
