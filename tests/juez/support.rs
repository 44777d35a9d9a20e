//! A folder outside the checkout in which to run `juez`, and a reader of its grades.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};

pub const JUEZ: &str = env!("CARGO_BIN_EXE_juez");

/// Answers to the lazy knight's `4 2 2`: an optimal one, and the assignment's, which scores 4/9.
pub const BEST: &str = "0 0 0 2 0 1 0 0 0 0 3 0 4 0 0 0";
pub const LEGAL: &str = "7 4 0 2 0 1 6 0 5 8 3 0 0 0 0 9";

/// A row of `calificaciones.csv`, by column.
pub type Row = HashMap<String, String>;

/// Whether this kernel has a `gap` that keeps the calling test from running, which is then said.
pub fn lacks(gap: sandbox::Gap) -> bool {
    let has_gap = sandbox::gaps().contains(&gap);
    if has_gap {
        let guard = if gap == sandbox::Gap::Files { "Landlock" } else { "seccomp" };
        testkit::cannot_run(&format!("este núcleo no tiene {guard}"));
    }
    has_gap
}

pub struct Desk(tempfile::TempDir);

impl Desk {
    /// A new folder that holds `casos/01.in`, with the input `4 2 2`.
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("casos/01.in", "4 2 2\n");
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The sorted names in `folder`.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let names =
            fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `program`, to be run here with the words of `args`.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(&self.0);
        command
    }

    pub fn juez(&self, args: &str) -> Assert {
        self.command(JUEZ, args).assert()
    }

    /// Hands in `entregas/NAME`: a C program whose `main` is `body`.
    pub fn submit(&self, name: &str, body: &str) {
        let headers =
            ["stdio", "stdlib", "string", "unistd"].map(|h| format!("#include <{h}.h>\n"));
        let answers = format!("#define BEST \"{BEST}\"\n#define LEGAL \"{LEGAL}\"\n");
        let source = format!("{}{answers}int main(void) {{\n{body}\n}}\n", headers.concat());
        self.write(&format!("entregas/{name}"), source);
    }

    /// Grades `entregas/` on `casos/`.
    pub fn grade(&self, options: &str) -> Assert {
        self.juez(&format!("calificar flojo entregas --casos casos {options}"))
    }

    /// The grades in `resultados/`.
    pub fn rows(&self) -> Vec<Row> {
        self.table("resultados/calificaciones.csv")
    }

    /// The rows of the CSV file `name`.
    pub fn table(&self, name: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// For each submission, graded on one case: its points and its verdict's column.
    pub fn outcomes(&self) -> Vec<String> {
        let outcome = |row: Row| {
            let is_verdict = |name: &str| !["tiempo_ms", "puntos"].contains(&name);
            let verdict = row.iter().find(|(name, count)| *count == "1" && is_verdict(name));
            format!("{} {}", row["puntos"], verdict.unwrap().0)
        };
        self.rows().into_iter().map(outcome).collect()
    }
}
