//! The languages in which a program may be written, as a table.

use std::path::Path;

use super::diagnosis::{self, Debugging};
use super::project::{Installation, Links, Project, Strictness};
use super::{c, java, python, rust};
use crate::Source;

/// In commands, `{sources}` stands for the files to compile, `{bin}` for the compiler's folder,
/// `{build}` for the build's, and `{entry}` for the script or class to run. `{heap}` and `{stack}`
/// are sizes in bytes.
pub struct Language {
    pub name: &'static str,
    /// The language that it counts as in a rubric.
    pub family: &'static str,
    /// In lower case. Files are given the first.
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
    /// Whether a text is a program in it, for a file whose name does not say.
    pub(crate) is_written_in: fn(&str) -> bool,
    /// The names under which its compiler is looked for, in order.
    pub(crate) compilers: &'static [&'static str],
    /// The compiler's arguments in every recipe.
    pub(crate) arguments: &'static [&'static str],
    /// Tried in order, until one compiles.
    pub(crate) recipes: &'static [Recipe],
    pub(crate) run: &'static [&'static str],
    pub(crate) replay: Option<Server>,
    pub(crate) debugging: Debugging,
    /// The bytes that its virtual machine takes besides the program's.
    pub(crate) overhead: u64,
    /// A program that prints `ok`. If it does not, the machine is at fault and no student is.
    pub(crate) trial: &'static str,
    /// What its runtime says on stderr when it is refused memory.
    pub out_of_memory: Option<&'static str>,
    pub links: fn(&Source) -> Links,
    pub(crate) locate: fn(&Path) -> Result<Installation, String>,
    pub(crate) project: fn(&[Source], Strictness) -> Project,
    /// What this machine lacks, if a failed run's stderr shows that it lacks something.
    pub(crate) lack: fn(&Installation, &str) -> Option<String>,
}

/// Where its comments and quotes begin and end.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// Comments begin with `#`, and a string that is a whole statement serves as one too.
    pub has_hash_comments: bool,
    pub has_triple_quotes: bool,
    /// `R"(…)"`.
    pub has_raw_strings: bool,
    /// `'a` is a name unless a quote closes it, and any string may span lines.
    pub has_lifetimes: bool,
}

const LIKE_C: Syntax = Syntax {
    has_hash_comments: false,
    has_triple_quotes: false,
    has_raw_strings: false,
    has_lifetimes: false,
};

/// What replays the programs of a language.
#[derive(Clone, Copy)]
pub(crate) enum Server {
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
    syntax: LIKE_C,
    is_written_in: |text| has_line(text, "#include") && !c::uses_cpp(text),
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
        "-ldl",
    ],
    // In C23, the default from GCC 15, `bool` needs no header and cannot be defined.
    recipes: &[
        recipe(&["-std=gnu17"]),
        recipe(&["-std=gnu2x", "-include", "stdbool.h"]),
        with_headers(&["-std=gnu17", "-include", ".juez/usual.h"]),
    ],
    run: &["{build}/.programa"],
    replay: Some(Server::Library),
    debugging: diagnosis::C,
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
    syntax: Syntax { has_raw_strings: true, ..LIKE_C },
    is_written_in: |text| has_line(text, "#include") && c::uses_cpp(text),
    compilers: &["g++", "c++", "clang++"],
    arguments: &["-o", ".programa", "{sources}", "-ldl"],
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
    debugging: diagnosis::CPP,
    trial: "#include <cstdio>\nint main() { std::puts(\"ok\"); }",
    out_of_memory: Some("std::bad_alloc"),
    ..C
};

const JAVA: Language = Language {
    name: "Java",
    family: "Java",
    extensions: &["java"],
    syntax: Syntax { has_triple_quotes: true, ..LIKE_C },
    is_written_in: |text| text.contains("static void main"),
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
    debugging: diagnosis::JAVA,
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
    syntax: Syntax { has_hash_comments: true, has_triple_quotes: true, ..LIKE_C },
    is_written_in: |text| {
        text.contains("print(")
            && (has_line(text, "def ") || has_line(text, "import ") || text.contains("input("))
    },
    compilers: &["python3"],
    arguments: &["-I", "-S", "-m", "py_compile", "{sources}"],
    recipes: &[recipe(&[])],
    run: &["{compiler}", "-B", "-Xutf8", "{build}/{entry}"],
    replay: Some(Server::Script),
    debugging: diagnosis::PYTHON,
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
    syntax: Syntax { has_lifetimes: true, ..LIKE_C },
    is_written_in: |text| has_line(text, "fn main("),
    compilers: &["rustc"],
    arguments: &["-O", "-Awarnings", "--crate-name=programa", "-o", ".programa", "{sources}"],
    recipes: &[recipe(&["--edition=2021"])],
    run: &["{build}/.programa"],
    replay: None,
    debugging: diagnosis::RUST,
    overhead: 0,
    trial: "fn main() { println!(\"ok\"); }",
    out_of_memory: Some("memory allocation of"),
    links: rust::links,
    locate: rust::locate,
    project: |sources, _| Project::of(sources),
    lack: |_, _| None,
};

fn has_line(text: &str, start: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with(start))
}

impl Language {
    /// The language of that `name`, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.name.eq_ignore_ascii_case(name))
    }

    /// The language of a file whose name does not say, if it is a program and not prose about one.
    pub fn of_text(text: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| (language.is_written_in)(text) && !text.contains("```"))
    }

    /// The language of a file with this lower-case `extension`.
    pub fn of(extension: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }
}
