//! The languages in which a submission may be written.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    pub const ALL: [Self; 5] = [Self::C, Self::Cpp, Self::Java, Self::Python, Self::Rust];

    /// The language of a file with this lower-case `extension`.
    pub fn of(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.extensions().contains(&extension))
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::Java => &["java"],
            Self::Python => &["py"],
            Self::Rust => &["rs"],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::Rust => "Rust",
        }
    }

    /// The names under which its compiler is looked for, in order.
    pub fn compilers(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gcc", "cc", "clang"],
            Self::Cpp => &["g++", "c++", "clang++"],
            Self::Java => &["javac"],
            Self::Python => &["python3"],
            Self::Rust => &["rustc"],
        }
    }

    /// A program that prints `ok`. If it does not, the machine is at fault and no student is.
    pub fn trial(self) -> &'static str {
        match self {
            Self::C => "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }",
            Self::Cpp => "#include <cstdio>\nint main() { std::puts(\"ok\"); }",
            Self::Java => {
                "class Main { public static void main(String[] a) { System.out.println(\"ok\"); } }"
            }
            Self::Python => "import collections, random\nprint('ok')",
            Self::Rust => "fn main() { println!(\"ok\"); }",
        }
    }

    /// What its runtime says on stderr when it is refused memory.
    pub fn out_of_memory(self) -> Option<&'static str> {
        match self {
            Self::C => None,
            Self::Cpp => Some("std::bad_alloc"),
            Self::Java => Some("java.lang.OutOfMemoryError"),
            Self::Python => Some("MemoryError"),
            Self::Rust => Some("memory allocation of"),
        }
    }
}
