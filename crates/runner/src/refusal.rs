//! A build that failed, and whose fault that is.
//!
//! A program is blamed unless the compiler missed something that the student's machine may have:
//! a header, Python 2, or a name from a library that we imitate in part or do not link. Only the
//! compiler's own sentences and the program's tokens are read, so no comment has a say.

use std::io;
use std::path::Path;

use sandbox::{Ending, Limit, Outcome};

use super::lexer::{Token, tokens};
use super::project::{OURS, Project, UNKNOWN_NAME, stem};
use super::toolchain::{COMPILING, messages};

/// How compilers say that a header is not there. It may be one of Windows, or left out of the hand-in.
const MISSING_HEADER: [&str; 2] = [": No such file or directory", "' file not found"];

/// Why a program could not be built.
#[derive(Clone)]
pub struct Refusal {
    pub messages: String,
    /// What is missing here and may be where it was written, as in «falta …».
    pub missing: Option<String>,
}

pub(crate) const NO_MAIN_CLASS: &str = "Ninguna clase tiene un método main.";

/// What begins a line of ours among a compiler's messages.
const HEADING: &str = "juez: error: ";

impl Refusal {
    /// A compiler's `messages`, under our own words for their `cause`.
    pub fn headed(cause: &str, messages: &str) -> String {
        format!("{HEADING}{cause}\n\n{messages}")
    }

    /// Whether `messages` say that all compiles, and there is no `main`.
    pub fn lacks_main(messages: &str) -> bool {
        [NO_MAIN_CLASS, "undefined reference to `main'", "`main` function not found"]
            .iter()
            .any(|sign| messages.contains(sign))
    }

    /// The cause that `messages` were [`Self::headed`] with.
    pub fn heading(messages: &str) -> Option<&str> {
        messages.lines().next()?.strip_prefix(HEADING)
    }

    /// What a compiler's bad `outcome` says of `project`, unless the machine is to blame.
    pub(crate) fn new(outcome: &Outcome, project: &Project, folder: &Path) -> io::Result<Self> {
        const DISK_FULL: &str = "No space left on device";
        let messages = match outcome.ending {
            Ending::Exceeded(Limit::Memory) => "El compilador agotó la memoria.".into(),
            Ending::Exceeded(Limit::Output) => "El ejecutable es demasiado grande.".into(),
            Ending::Exceeded(_) => "El compilador no terminó a tiempo.".into(),
            _ => messages(outcome),
        };
        let source_has = |text: &str| project.files.iter().any(|file| file.text.contains(text));
        // A compiler repeats the student's words, and frees its own files when it fails.
        let could_fill_disk = sandbox::free_space(folder)? < 2 * COMPILING.file_size;
        if messages.contains(DISK_FULL) && !source_has(DISK_FULL) && could_fill_disk {
            return Err(io::ErrorKind::StorageFull.into());
        }
        Ok(Self { missing: missing(&messages, project), messages })
    }
}

/// The first thing that `messages` miss and the student's machine may have.
fn missing(messages: &str, project: &Project) -> Option<String> {
    let (ours, own): (Vec<_>, Vec<_>) =
        project.files.iter().partition(|file| file.path.starts_with(OURS));
    let code: Vec<Token> = own.iter().flat_map(|file| tokens("C++", &file.text)).collect();
    // The student wrote Visual Studio's precompiled header, so it may have held any name.
    let lacks_own_header = ours.iter().any(|file| ["pch", "stdafx"].contains(&stem(&file.path)));
    // An indented line quotes the source.
    for line in messages.lines().filter(|line| !line.starts_with(' ')) {
        if line.contains("SyntaxError: Missing parentheses in call") {
            return Some("Python 2".into());
        }
        if let Some((before, _)) = MISSING_HEADER.iter().find_map(|sign| line.split_once(sign)) {
            return before.rsplit([' ', '\'']).next().map(String::from);
        }
        if project.lacks_part_of_a_library
            && UNKNOWN_NAME.iter().any(|sign| line.contains(sign))
            && let Some(name) = line.split(['‘', '’', '`', '\'', '(']).find(|it| is_name(it))
            && (lacks_own_header || may_be_of_a_library(name, &code))
        {
            return Some(name.into());
        }
    }
    None
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// A library gives functions, types and constants in capitals. It gives no variables.
fn may_be_of_a_library(name: &str, code: &[Token]) -> bool {
    let is_constant = name.len() > 1 && !name.contains(char::is_lowercase);
    let mut followers = code.windows(2).filter(|pair| pair[0].text == name).map(|pair| &pair[1]);
    // A macro of the library's may have brought a name that the student never wrote.
    let is_unwritten = followers.clone().next().is_none();
    let is_function_or_type = followers.any(|next| next.text == "(" || next.is_word());
    is_constant || is_unwritten || is_function_or_type
}

#[test]
fn only_what_a_library_could_give_is_missing() {
    let code = "int main() { SYSTEMTIME t; Total = wherex() * q + RED; }";
    let mut project = Project::of(&[crate::Source::new("a.c", code)]);
    project.lacks_part_of_a_library = true;
    for (messages, expected) in [
        ("a.c:1:9: error: ‘q’ undeclared (first use in this function)", None),
        ("a.c:1:9: error: ‘Total’ was not declared in this scope; did you mean ‘total’?", None),
        ("a.c:1:9: error: expected ‘;’\n    1 | // x.h: No such file or directory", None),
        ("a.c:1:9: error: use of undeclared identifier 'RED'", Some("RED")),
        ("a.c:1:9: error: unknown type name ‘SYSTEMTIME’", Some("SYSTEMTIME")),
        ("a.c:(.text+0x7): undefined reference to `wherex()'", Some("wherex")),
        ("a.c:1:9: fatal error: SDL2/SDL.h: No such file or directory", Some("SDL2/SDL.h")),
        ("a.c:1:9: fatal error: 'graphics.h' file not found", Some("graphics.h")),
    ] {
        assert_eq!(missing(messages, &project).as_deref(), expected, "{messages}");
    }
}
