//! The languages in which a program may be written, as a table.

use std::hash::{Hash, Hasher};
use std::path::Path;

use super::project::{Installation, Links, Project, Rules};
use super::{c, java, python, rust};
use crate::results::Source;

/// In commands, `{sources}` stands for the files to compile, `{bin}` for the compiler's folder,
/// `{build}` for the build's, and `{entry}` for the script or class to run. `{heap}` and `{stack}`
/// are sizes in bytes.
pub struct Language {
    pub name: &'static str,
    /// The language that it counts as in a rubric.
    pub family: &'static str,
    /// In lower case. Files are given the first.
    pub extensions: &'static [&'static str],
    /// The names under which its compiler is looked for, in order.
    pub(super) compilers: &'static [&'static str],
    /// The compiler's arguments in every recipe.
    pub(super) arguments: &'static [&'static str],
    /// Tried in order, until one compiles.
    pub(super) recipes: &'static [Recipe],
    pub(super) run: &'static [&'static str],
    pub(super) replay: Option<Server>,
    /// The bytes that its virtual machine takes besides the program's.
    pub(super) overhead: u64,
    /// A program that prints `ok`. If it does not, the machine is at fault and no student is.
    pub(super) trial: &'static str,
    /// What its runtime says on stderr when it is refused memory.
    pub out_of_memory: Option<&'static str>,
    pub links: fn(&Source) -> Links,
    pub(super) locate: fn(&Path) -> Result<Installation, String>,
    pub(super) project: fn(&[Source], Rules) -> Project,
    /// What this machine lacks, if a failed run's stderr shows that it lacks something.
    pub(super) lack: fn(&Installation, &str) -> Option<String>,
}

/// What replays the programs of a language.
#[derive(Clone, Copy)]
pub(super) enum Server {
    /// `assets/replay/server.c`, loaded into the executable.
    Library,
    /// `assets/replay/server.py`, which is given the script.
    Script,
}

/// One way to compile.
pub struct Recipe {
    pub flags: &'static [&'static str],
    /// Flags that only some compilers take.
    pub flags_if_known: &'static [&'static str],
    pub remark: Option<&'static str>,
    /// It forgives what a real judge would not, so strict rules do without it.
    pub is_lenient: bool,
}

const fn recipe(flags: &'static [&'static str]) -> Recipe {
    Recipe { flags, flags_if_known: &[], remark: None, is_lenient: false }
}

/// For a program that relies on the headers that another compiler brings in unasked.
const fn with_headers(flags: &'static [&'static str]) -> Recipe {
    let remark = Some("se le agregaron cabeceras estándar que no incluye");
    Recipe { remark, is_lenient: true, ..recipe(flags) }
}

pub static LANGUAGES: [Language; 5] = [C, CPP, JAVA, PYTHON, RUST];

const C: Language = Language {
    name: "C",
    family: "C",
    extensions: &["c"],
    compilers: &["gcc", "cc", "clang"],
    // Much course code relies on what GCC 14 and clang 15 turned from warnings into errors.
    arguments: &[
        "-O2",
        "-w",
        "-fcommon",
        "-fpermissive",
        "-Wno-implicit-function-declaration",
        "-Wno-implicit-int",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-incompatible-function-pointer-types",
        "-Wno-return-mismatch",
        "-Wno-return-type",
        "-o",
        ".programa",
        "{sources}",
        "-lm",
    ],
    // In C23, the default from GCC 15, `bool` needs no header and cannot be defined.
    recipes: &[
        recipe(&["-std=gnu17"]),
        recipe(&["-std=gnu2x", "-include", "stdbool.h"]),
        with_headers(&["-std=gnu17", "-include", ".juez/usual.h"]),
    ],
    run: &["{build}/.programa"],
    replay: Some(Server::Library),
    overhead: 0,
    trial: "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }",
    out_of_memory: None,
    links: c::links,
    locate: c::locate,
    project: c::project,
    lack: |_, _| None,
};

const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    compilers: &["g++", "c++", "clang++"],
    arguments: &["-o", ".programa", "{sources}"],
    // A function that lacks its `return` works as students build it, and runs wild when it is
    // optimised. So the first recipe refuses it, and the second lets it return.
    recipes: &[
        recipe(&["-O2", "-Werror=return-type"]),
        Recipe {
            flags: &["-w"],
            flags_if_known: &["-fno-unreachable-traps", "-fno-strict-return"],
            remark: Some("se compiló sin optimizar: a una función le falta su return"),
            is_lenient: false,
        },
        with_headers(&["-O2", "-Werror=return-type", "-include", ".juez/usual.h"]),
    ],
    trial: "#include <cstdio>\nint main() { std::puts(\"ok\"); }",
    out_of_memory: Some("std::bad_alloc"),
    ..C
};

const JAVA: Language = Language {
    name: "Java",
    family: "Java",
    extensions: &["java"],
    compilers: &["javac"],
    // The Java machine's own messages would go to stdout, and its statistics to `/tmp`.
    arguments: &[
        "-J-Xlog:disable",
        "-J-XX:-UsePerfData",
        "-J-XX:+UseSerialGC",
        "-J-XX:TieredStopAtLevel=1",
        "-encoding",
        "UTF-8",
        "-d",
        ".",
        "{sources}",
    ],
    recipes: &[recipe(&[])],
    // `{heap}` is the limit on memory and the young generation, so one array can fill the limit.
    run: &[
        "{bin}/java",
        "-Xlog:disable",
        "-XX:+DisplayVMOutputToStderr",
        "-XX:-UsePerfData",
        "-XX:+UseSerialGC",
        "-Xmn32m",
        "-Xmx{heap}",
        "-Xss{stack}",
        "-Djava.io.tmpdir=.",
        "-cp",
        "{build}",
        "{entry}",
    ],
    replay: None,
    overhead: 256 << 20,
    trial: "class Main { public static void main(String[] a) { \
            System.out.printf(\"%s%n\", new java.util.Scanner(\"ok\").next()); } }",
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    links: java::links,
    locate: java::locate,
    project: java::project,
    lack: java::lack,
};

const PYTHON: Language = Language {
    name: "Python",
    family: "Python",
    extensions: &["py"],
    compilers: &["python3"],
    arguments: &["-I", "-S", "-m", "py_compile", "{sources}"],
    recipes: &[recipe(&[])],
    run: &["{compiler}", "-B", "-Xutf8", "{build}/{entry}"],
    replay: Some(Server::Script),
    overhead: 0,
    trial: "import collections, random\nprint('ok')",
    out_of_memory: Some("MemoryError"),
    links: python::links,
    locate: python::locate,
    project: python::project,
    lack: python::lack,
};

const RUST: Language = Language {
    name: "Rust",
    family: "Rust",
    extensions: &["rs"],
    compilers: &["rustc"],
    arguments: &["-O", "-Awarnings", "--crate-name=programa", "-o", ".programa", "{sources}"],
    recipes: &[recipe(&["--edition=2021"])],
    run: &["{build}/.programa"],
    replay: None,
    overhead: 0,
    trial: "fn main() { println!(\"ok\"); }",
    out_of_memory: Some("memory allocation of"),
    links: rust::links,
    locate: rust::locate,
    project: |sources, _| Project::of(sources),
    lack: |_, _| None,
};

impl Language {
    /// The language of a file with this lower-case `extension`.
    pub fn of(extension: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }
}

/// The text of one program.
#[derive(Clone)]
pub struct Code {
    pub language: &'static Language,
    /// Its main file first. Paths are relative, and safe to write.
    pub sources: Vec<Source>,
    /// The text files that were handed in beside it, by their bare names.
    pub data: Vec<Source>,
}

impl Hash for Code {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.language.name, &self.sources, &self.data).hash(hasher);
    }
}
