//! The languages in which a program may be written, as a table: ours, and those that are declared.
//!
//! A process serves one assignment, and the name of a file must mean the same to all that reads its
//! hand-ins. So a declared language joins the table for the rest of the process.
//!
//! Our commands are written as a teacher's are. No shell reads them: they are split into words
//! before any file's name is put in, so a name is always one word, and always text.

use std::sync::RwLock;

/// In a command: the files to compile or the script to run, and the executable.
pub const SOURCE: &str = "{fuente}";
pub const PROGRAM: &str = "{programa}";

pub struct Language {
    pub name: &'static str,
    /// The language that it counts as in a rubric.
    pub family: &'static str,
    /// In lower case. Files are given the first.
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
    /// It is empty if nothing is compiled.
    pub(crate) compile: &'static str,
    /// Ours may also have the `{compiler}` and its folder `{bin}`, the `{build}`'s folder, the
    /// `{class}` to start at, and the bytes of the `{heap}` and the `{stack}`.
    pub(crate) run: &'static str,
    /// What is looked for, in order, if its compiler is not installed.
    pub(crate) other_compilers: &'static str,
    /// Tried in order, until one compiles.
    pub(crate) recipes: &'static [Recipe],
    /// The flags that make its compiler warn. They take the place of `-w`.
    pub(crate) warnings: &'static str,
    /// What is added to the sanitizers' flags, tried in order. With none, it has no sanitizers.
    pub(crate) checks: &'static [&'static str],
    /// The bytes that its virtual machine takes besides the program's.
    pub(crate) overhead: u64,
    /// A program that prints `ok`. If it does not, the machine is at fault and no student is.
    pub(crate) trial: Option<&'static str>,
    /// What its runtime says on stderr when it is refused memory.
    pub out_of_memory: Option<&'static str>,
}

/// Where its comments and quotes begin and end.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// What opens each kind of comment, and what closes it. The first that fits is taken.
    pub comments: &'static [(&'static str, &'static str)],
    /// A string that is a whole statement serves as a comment.
    pub has_docstrings: bool,
    pub has_triple_quotes: bool,
    /// `R"(…)"`.
    pub has_raw_strings: bool,
    /// `'a` is a name unless a quote closes it, and any string may span lines.
    pub has_lifetimes: bool,
}

pub(crate) const LIKE_C: Syntax = Syntax {
    comments: &[("//", "\n"), ("/*", "*/")],
    has_docstrings: false,
    has_triple_quotes: false,
    has_raw_strings: false,
    has_lifetimes: false,
};

/// One way to compile.
pub struct Recipe {
    pub flags: &'static str,
    pub remark: Option<&'static str>,
    /// It forgives what a real judge would not, so strict rules do without it.
    pub is_lenient: bool,
}

const fn recipe(flags: &'static str) -> Recipe {
    Recipe { flags, remark: None, is_lenient: false }
}

/// For a program that relies on the headers that another compiler brings in unasked.
const fn with_headers(flags: &'static str) -> Recipe {
    let remark = Some("se le agregaron cabeceras estándar que no incluye");
    Recipe { flags, remark, is_lenient: true }
}

pub static LANGUAGES: [Language; 5] = [C, CPP, JAVA, PYTHON, RUST];

/// The latest first.
pub(crate) static DECLARED: RwLock<Vec<&'static Language>> = RwLock::new(Vec::new());

/// What a row need not say.
pub(crate) const PLAIN: Language = Language {
    name: "",
    family: "",
    extensions: &[],
    syntax: LIKE_C,
    compile: "",
    run: PROGRAM,
    other_compilers: "",
    recipes: &[recipe("")],
    warnings: "",
    checks: &[],
    overhead: 0,
    trial: None,
    out_of_memory: None,
};

const C: Language = Language {
    name: "C",
    family: "C",
    extensions: &["c"],
    // Much course code relies on what GCC 14 and clang 15 turned from warnings into errors.
    compile: "gcc -O2 -w -fcommon -fpermissive -Wno-implicit-function-declaration -Wno-implicit-int \
        -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-incompatible-function-pointer-types \
        -Wno-return-mismatch -Wno-return-type -o {programa} {fuente} -lm -ldl",
    other_compilers: "cc clang",
    // In C23, the default from GCC 15, `bool` needs no header and cannot be defined.
    recipes: &[
        recipe("-std=gnu17"),
        recipe("-std=gnu2x -include stdbool.h"),
        with_headers("-std=gnu17 -include .juez/usual.h"),
    ],
    warnings: "-Wall -Wreturn-type -Wimplicit-function-declaration -Wint-conversion \
        -Wincompatible-pointer-types -Wno-unused-result -Wno-unknown-pragmas",
    // A global that two files may both define has no guards around it.
    checks: &["-no-pie -fno-common", ""],
    trial: Some("#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }"),
    ..PLAIN
};

const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    syntax: Syntax { has_raw_strings: true, ..LIKE_C },
    compile: "g++ -o {programa} {fuente} -ldl",
    other_compilers: "c++ clang++",
    // A function that lacks its `return` works as students build it, and runs wild when it is
    // optimised. So the first recipe refuses it, and the second lets it return.
    recipes: &[
        recipe("-O2 -Werror=return-type"),
        Recipe {
            remark: Some("se compiló sin optimizar: a una función le falta su return"),
            ..recipe("-w")
        },
        with_headers("-O2 -Werror=return-type -include .juez/usual.h"),
    ],
    warnings: "-Wall -Wno-sign-compare -Wno-unused-result -Wno-unknown-pragmas",
    checks: &["-no-pie -D_GLIBCXX_ASSERTIONS"],
    trial: Some("#include <cstdio>\nint main() { std::puts(\"ok\"); }"),
    out_of_memory: Some("std::bad_alloc"),
    ..C
};

const JAVA: Language = Language {
    name: "Java",
    family: "Java",
    extensions: &["java"],
    syntax: Syntax { has_triple_quotes: true, ..LIKE_C },
    // The Java machine's own messages would go to stdout, and its statistics to `/tmp`.
    compile: "javac -J-Xlog:disable -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 \
        -encoding UTF-8 -d . {fuente}",
    // `{heap}` is the limit on memory and the young generation, so one array can fill the limit.
    // Without `jdk.console`, JDK 22 to 24 would edit lines themselves at a terminal.
    run: "{bin}/java -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:+UseSerialGC \
        -Xmn32m -Xmx{heap} -Xss{stack} -Djava.io.tmpdir=. -Djdk.console=java.base -cp {build} {class}",
    warnings: "-Xlint:divzero,empty,fallthrough,finally,overrides",
    overhead: 256 << 20,
    trial: Some(
        "class Main { public static void main(String[] a) { \
            System.out.printf(\"%s%n\", new java.util.Scanner(\"ok\").next()); } }",
    ),
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    ..PLAIN
};

const PYTHON: Language = Language {
    name: "Python",
    family: "Python",
    extensions: &["py"],
    syntax: Syntax {
        comments: &[("#", "\n")],
        has_docstrings: true,
        has_triple_quotes: true,
        ..LIKE_C
    },
    compile: "python3 -I -S -m py_compile {fuente}",
    run: "{compiler} -B -Xutf8 {fuente}",
    trial: Some("import collections, random\nprint('ok')"),
    out_of_memory: Some("MemoryError"),
    ..PLAIN
};

const RUST: Language = Language {
    name: "Rust",
    family: "Rust",
    extensions: &["rs"],
    syntax: Syntax { has_lifetimes: true, ..LIKE_C },
    compile: "rustc --edition=2021 -O -Awarnings --crate-name=programa -o {programa} {fuente}",
    trial: Some("fn main() { println!(\"ok\"); }"),
    out_of_memory: Some("memory allocation of"),
    ..PLAIN
};

/// The words of a command, or of some flags.
pub(crate) fn words(line: &str) -> Vec<String> {
    shlex::split(line).expect("it was checked when it was declared")
}

impl Language {
    /// Ours, and then those that were declared.
    pub fn all() -> Vec<&'static Self> {
        let declared = DECLARED.read().expect("nothing panics with it");
        LANGUAGES.iter().chain(declared.iter().copied()).collect()
    }

    pub fn is_declared(&self) -> bool {
        self.trial.is_none()
    }

    /// The language of that `name`, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().into_iter().find(|language| language.name.eq_ignore_ascii_case(name))
    }

    /// The language of a file with this lower-case `extension`.
    pub fn of(extension: &str) -> Option<&'static Self> {
        Self::all().into_iter().find(|language| language.extensions.contains(&extension))
    }
}
