//! A file as a page lists it: in numbered lines, highlighted, with what is said of each line.
//!
//! The lexer only says which bytes are of which kind. The text itself goes through the templates'
//! escaping like any other, so no fault of the lexer's can change it or turn it into markup.

use runner::lexer::{self, Kind};
use runner::{Language, LineNote, Source, kinds};

use crate::results::{Student, Work};

/// A longer file is shown as plain text, since markup makes it several times as long.
const MOST_BYTES: usize = 128 << 10;
const MOST_BREAKS: usize = 10_000;

/// The reserved words of most languages, and those that only one has.
const KEYWORDS: &str = "if else for while do return break continue switch case default const static \
                        struct enum class try catch import true false";
const OWN_KEYWORDS: [(&str, &str); 5] = [
    ("C", "typedef sizeof goto extern union"),
    ("C++", "typedef sizeof goto using namespace template typename public private new delete this"),
    (
        "Java",
        "package public private protected final new this null throw throws extends implements",
    ),
    ("Python", "def elif in is not and or from as with pass lambda except raise None True False"),
    ("Rust", "fn let mut in as loop match impl trait pub use mod self where type"),
];
const TYPES: &str = "void bool boolean char short int long float double signed unsigned auto";

pub struct Listing<'a> {
    pub lines: Vec<Line<'a>>,
    /// The whole text, if it is too long to have `lines`.
    pub plain: Option<&'a str>,
    /// The notes that have no line here.
    pub loose: Vec<Note<'a>>,
    /// A diagnosis links to one of its lines. Not every browser unfolds what a link leads to.
    pub is_linked: bool,
}

#[derive(Default)]
pub struct Line<'a> {
    /// Each with the class that colours it, or none.
    pub pieces: Vec<(&'static str, &'a str)>,
    pub notes: Vec<Note<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Note<'a> {
    pub said: &'a LineNote,
    /// It tells why the program fails. Otherwise it is a warning of the compiler's.
    pub is_diagnosis: bool,
}

impl<'a> Listing<'a> {
    /// One of the files of `student`.
    pub fn of(student: &'a Student, source: &'a Source) -> Self {
        let (mut language, mut notes) = (None, Vec::new());
        for program in student.programs.iter().filter(|it| it.files.contains(&source.path)) {
            language = Some(&*program.language);
            let Work::Examined(examination) = &program.work else { continue };
            let diagnosis = examination.diagnosis.iter().map(|said| (said, true));
            let warnings = examination.warnings.iter().map(|said| (said, false));
            for (said, is_diagnosis) in diagnosis.chain(warnings) {
                let note = Note { said, is_diagnosis };
                if said.file == source.path && !notes.contains(&note) {
                    notes.push(note);
                }
            }
        }
        let by_name = Language::of(&kinds::extension(&source.path)).map(|it| it.name);
        Self::new(&source.text, language.or(by_name), notes)
    }

    fn new(text: &'a str, language: Option<&str>, notes: Vec<Note<'a>>) -> Self {
        let is_linked = notes.iter().any(|note| note.is_diagnosis);
        if text.len() > MOST_BYTES || text.matches(['\r', '\n']).count() > MOST_BREAKS {
            return Self { lines: Vec::new(), plain: Some(text), loose: notes, is_linked };
        }
        let (mut lines, mut loose) = (lines(text, &classes(text, language)), Vec::new());
        for note in notes {
            match note.said.line.checked_sub(1).and_then(|index| lines.get_mut(index)) {
                Some(line) => line.notes.push(note),
                None => loose.push(note),
            }
        }
        Self { lines, plain: None, loose, is_linked }
    }
}

/// The class of each byte of `text`.
fn classes(text: &str, language: Option<&str>) -> Vec<&'static str> {
    let mut classes = vec![""; text.len()];
    let Some(language) = language else { return classes };
    let own = OWN_KEYWORDS.iter().find(|(name, _)| *name == language).map_or("", |(_, own)| own);
    let is_among = |words: &str, word: &str| words.split(' ').any(|listed| listed == word);

    let text = text.replace('\r', "\n");
    let tokens = lexer::tokens(language, &text);
    let mut covered = 0;
    for (index, token) in tokens.iter().enumerate() {
        mark_comment(&text[covered..token.start], &mut classes[covered..token.start]);
        let is_called = tokens.get(index + 1).is_some_and(|next| next.text == "(");
        classes[token.span()].fill(match token.kind {
            Kind::Word if is_among(KEYWORDS, token.text) || is_among(own, token.text) => "clave",
            Kind::Word if is_among(TYPES, token.text) => "tipo",
            Kind::Word if is_called => "llamada",
            Kind::Quoted => "cadena",
            Kind::Number => "numero",
            Kind::Word | Kind::Sign => "",
        });
        covered = token.span().end;
    }
    mark_comment(&text[covered..], &mut classes[covered..]);
    classes
}

/// What lies between two tokens is a comment, but for the blanks around it.
fn mark_comment(gap: &str, classes: &mut [&'static str]) {
    let start = gap.len() - gap.trim_start().len();
    classes[start..start + gap.trim().len()].fill("glosa");
}

/// The lines of `text`, cut where the class changes. As for a compiler, a lone CR ends one too.
fn lines<'a>(text: &'a str, classes: &[&'static str]) -> Vec<Line<'a>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        let (mut line, mut from) = (Line::default(), start);
        for to in (start + 1..=end).filter(|&to| text.is_char_boundary(to)) {
            if to == end || classes[to] != classes[from] {
                line.pieces.push((classes[from], &text[from..to]));
                from = to;
            }
        }
        lines.push(line);
        start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
    }
    lines
}

#[cfg(test)]
mod tests {
    use runner::LANGUAGES;

    use super::*;

    fn marked(language: &str, text: &str) -> Vec<String> {
        let piece = |&(class, text): &(&str, &str)| match class {
            "" => text.to_owned(),
            _ => format!("<{class}:{text}>"),
        };
        let lines = Listing::new(text, Some(language), Vec::new()).lines;
        lines.iter().map(|line| line.pieces.iter().map(piece).collect()).collect()
    }

    #[test]
    fn a_comment_keeps_its_colour_across_lines_however_they_end() {
        assert_eq!(
            marked("C", "int añoif = 1; /* é\r\n\rb */ f(\"//\");\n"),
            [
                "<tipo:int> añoif = <numero:1>; <glosa:/* é>",
                "",
                "<glosa:b */> <llamada:f>(<cadena:\"//\">);"
            ]
        );
    }

    #[test]
    fn every_language_is_highlighted_and_any_text_comes_out_whole() {
        let pieces = "\"|'|\"\"\"|\\|\n|ñ|/|*|#|r|f|b|{|}|1|0x|.|e|@|<|[|!|(| |😀|if|::";
        let (pieces, mut random) = (Vec::from_iter(pieces.split('|')), board_core::Random::new(1));
        for language in &LANGUAGES {
            assert_eq!(marked(language.name, "return"), ["<clave:return>"]);
            for _ in 0..3_000 {
                let length = random.below(10);
                let text: String =
                    (0..length).map(|_| pieces[random.below(pieces.len())]).collect();
                let listing = Listing::new(&text, Some(language.name), Vec::new());
                let whole = |line: &Line| line.pieces.iter().map(|it| it.1).collect::<String>();
                assert!(listing.lines.iter().map(whole).eq(text.lines()), "{text:?}");
            }
        }
    }

    #[test]
    fn no_note_is_lost_for_want_of_its_line() {
        let said = [0, 2, 3].map(|line| LineNote { file: "a.c".into(), line, text: "x".into() });
        let notes = Vec::from_iter(said.iter().map(|said| Note { said, is_diagnosis: false }));
        let short = Listing::new("a\nb\n", None, notes.clone());
        assert_eq!((short.lines[1].notes.len(), short.loose.len()), (1, 2));
        let text = "\n".repeat(MOST_BREAKS + 1);
        let long = Listing::new(&text, None, notes);
        assert_eq!((long.plain, long.loose.len()), (Some(&*text), 3));
    }
}
