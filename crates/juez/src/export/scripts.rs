//! The scripts `build` and `run` that go around an exported checker, and reading them back.
//!
//! The format takes no validator in Rust, splits its flags at spaces, runs it away from its data
//! files, and wants a score in the case's own points. `run` makes up for all that. Its first lines
//! hold what `tarea.toml` said, so an import takes those and runs no script.

use std::fs::File;
use std::io;

use board_cli::shell_word;

use crate::replace::Contents;

pub const NAMES: [&str; 2] = ["build", "run"];

/// The flag by which `run` rejects an answer that earns only part of its case.
pub const WHOLE: &str = "entero";

const MOST_SCORE: &str = "maximo=";
const CALL: (&str, &str) = ("con_argumentos() { verificar \"$@\"", "; }\n\n");

/// How the checker is called.
pub struct Call {
    pub arguments: Vec<String>,
    pub most_score: f64,
}

pub struct Script(String);

impl Contents for Script {
    fn write_to(&self, file: &mut File) -> io::Result<()> {
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        io::Write::write_all(file, self.0.as_bytes())
    }
}

impl Call {
    /// The scripts of those [`NAMES`], for the checker whose main file is `main`.
    pub fn scripts(&self, main: &str) -> [Script; 2] {
        let head = format!("#!/bin/sh\nprincipal={}\n", shell_word(main));
        let words = self.arguments.iter().map(|it| format!(" {}", shell_word(it)));
        let (words, most) = (String::from_iter(words), self.most_score);
        let call = format!("{MOST_SCORE}{most}\n{}{words}{}", CALL.0, CALL.1);
        [
            Script([&head, include_str!("../../assets/exercise/build.sh")].concat()),
            Script([&head, &call, include_str!("../../assets/exercise/run.sh")].concat()),
        ]
    }

    /// The call that the script `run` makes, if we wrote it.
    pub fn read(run: &str) -> Option<Self> {
        let (head, rest) = run.split_once(CALL.0)?;
        let most_score = head.lines().last()?.strip_prefix(MOST_SCORE)?.parse().ok()?;
        Some(Self { arguments: shlex::split(rest.split_once(CALL.1)?.0)?, most_score })
    }
}

#[test]
fn a_call_is_read_back_as_it_was_written() {
    let arguments = Vec::from(["dos palabras", "", "it's $HOME; }"].map(String::from));
    let [_, run] = Call { arguments: arguments.clone(), most_score: 2.5 }.scripts("v.py");
    let call = Call::read(&run.0).unwrap();
    assert_eq!((call.arguments, call.most_score), (arguments, 2.5));
    assert!(Call::read("#!/bin/sh\nexec ./validator \"$@\"\n").is_none());
}
