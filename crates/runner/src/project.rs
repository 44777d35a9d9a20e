//! What the languages' own modules take and give.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Source;

/// The folder of a build in which the files that we add are put.
pub const OURS: &str = ".juez";
pub const EXECUTABLE: &str = ".juez/programa";

/// How compilers, linkers and Python say that they do not know a name.
pub const UNKNOWN_NAME: [&str; 12] = [
    "not declared",
    "not been declared",
    "undeclared",
    "undefined reference",
    "unknown type",
    "not name a type",
    "no member named",
    "cannot find function",
    "symbol: ",
    "NameError: ",
    "cannot import name",
    "module 'entrega' has no attribute",
];

/// How much is forgiven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strictness {
    /// Those of a real judge.
    Strict,
    /// Those of a teacher: programs are adapted where that can be done, and it is said.
    Lenient,
}

impl Strictness {
    pub fn is_lenient(self) -> bool {
        self == Self::Lenient
    }
}

/// How one file relates to others. Names mean something only within a language.
#[derive(Default)]
pub struct Links {
    /// Whether a program starts here.
    pub is_entry: bool,
    pub provides: Vec<String>,
    pub needs: Vec<String>,
}

/// The files of a build, and how to compile them.
#[derive(Default)]
pub struct Project {
    /// All that is written to the build's folder.
    pub files: Vec<Source>,
    /// The paths that the compiler is given.
    pub compiled: Vec<String>,
    pub flags: Vec<String>,
    /// Arguments that take the place of the language's own. Each line that they print is a remark.
    pub check: Vec<String>,
    /// The scripts or classes at which it may start, the likeliest first.
    pub entries: Vec<String>,
    /// What was adapted.
    pub remarks: Vec<String>,
    /// It uses a library of which we have only a part, so a name may be missing by our fault.
    pub lacks_part_of_a_library: bool,
}

impl Project {
    /// `sources`, to be started at the first.
    pub fn of(sources: &[Source]) -> Self {
        let entry = sources[0].path.clone();
        let (compiled, entries) = (vec![entry.clone()], vec![entry]);
        Self { files: sources.into(), compiled, entries, ..Self::default() }
    }

    /// Adds a file of ours, and gives its path.
    pub fn add(&mut self, name: &str, text: impl Into<String>) -> String {
        let path = format!("{OURS}/{name}");
        self.files.push(Source::new(&path, text));
        path
    }
}

/// Where a language's tools really are.
///
/// The launchers of rustup, pyenv and their like read the user's home, which the sandbox hides. So
/// they are asked once, outside it.
#[derive(Default, Hash)]
pub struct Installation {
    pub compiler: PathBuf,
    /// What the tools need to read.
    pub folders: Vec<PathBuf>,
    pub environment: Vec<(&'static str, String)>,
    /// What its compiler needs besides its language's flags.
    pub flags: Vec<String>,
    pub version: String,
    /// The common libraries that it lacks.
    pub absent: Vec<String>,
}

/// What `launcher` prints when given `arguments`.
pub fn ask(launcher: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(launcher);
    // The current folder may hold students' files, which an interpreter would import.
    command.args(arguments).current_dir("/").stdin(Stdio::null());
    match command.output() {
        Ok(output) if output.status.success() => {
            Ok(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
        }
        _ => Err("no dice dónde está".into()),
    }
}

/// The parts of `prefix` that hold tools. A prefix may be shared with anything, as `~/.local` is.
pub fn tool_folders(prefix: &Path) -> Vec<PathBuf> {
    let parts = ["bin", "include", "lib", "lib64", "libexec", "sysroot", "pyvenv.cfg"];
    parts.iter().map(|part| prefix.join(part)).collect()
}

/// The last part of `path`.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The last part of `path`, without its extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
