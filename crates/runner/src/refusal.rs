//! A build that failed, and whose fault that is.

use std::io;
use std::path::Path;

use sandbox::{Ending, Limit, Outcome};

use super::project::Project;
use super::toolchain::COMPILING;
use crate::decode_output;

/// How compilers and linkers say that they do not know a name.
const UNKNOWN_NAME: [&str; 5] =
    ["not declared", "undeclared", "undefined reference", "unknown type", "not name a type"];

/// How they say that a header is not there. It may be one of Windows, or left out of the hand-in.
const MISSING_HEADER: [&str; 2] = [": No such file or directory", "' file not found"];

/// Headers of libraries that students install or ask for, and that no build here links.
const OTHER_LIBRARIES: [&str; 8] =
    ["omp.h", "graphics.h", "curses.h", "allegro.h", "SDL.h", "glut.h", "mmsystem.h", "raylib.h"];

/// Why a program could not be built.
pub struct Refusal {
    pub messages: String,
    /// It may well compile where it was written, with libraries or tools that are not here.
    pub is_doubtful: bool,
}

impl Refusal {
    /// What a compiler's bad `outcome` says of `project`, unless the machine is to blame.
    pub(crate) fn new(outcome: &Outcome, project: &Project, scratch: &Path) -> io::Result<Self> {
        const DISK_FULL: &str = "No space left on device";
        let messages = match outcome.ending {
            Ending::Exceeded(Limit::Memory) => "El compilador agotó la memoria.".into(),
            Ending::Exceeded(Limit::Output) => "El ejecutable es demasiado grande.".into(),
            Ending::Exceeded(_) => "El compilador no terminó a tiempo.".into(),
            _ => messages(outcome),
        };
        let source_has = |text: &str| project.files.iter().any(|file| file.text.contains(text));
        // A compiler repeats the student's words, and frees its own files when it fails.
        let could_fill_disk = sandbox::free_space(scratch)? < 2 * COMPILING.file_size;
        if messages.contains(DISK_FULL) && !source_has(DISK_FULL) && could_fill_disk {
            return Err(io::ErrorKind::StorageFull.into());
        }
        let lacks_a_name = UNKNOWN_NAME.iter().any(|sign| messages.contains(sign));
        let lacks_a_header = MISSING_HEADER.iter().any(|sign| messages.contains(sign));
        let is_python_2 = messages.contains("SyntaxError: Missing parentheses in call");
        let is_doubtful = is_python_2
            || lacks_a_header
            || (project.has_stand_ins && lacks_a_name)
            || OTHER_LIBRARIES.into_iter().any(source_has);
        Ok(Self { messages, is_doubtful })
    }
}

/// All that a compiler or a program printed.
pub fn messages(outcome: &Outcome) -> String {
    let text = decode_output(&[&outcome.stderr[..], &outcome.stdout].concat());
    // GCC says these of the flags that other compilers, or its later versions, need.
    let ours = ["is valid for C++/ObjC++ but not for C", "note: unrecognized command-line option"];
    let lines = text.split_inclusive('\n');
    lines.filter(|line| !ours.iter().any(|note| line.contains(note))).collect()
}
