//! Where this project's own programs are installed. They know the answers, so no other program may
//! read or run them.
//!
//! A program can read only the system and its language, so only a prefix inside those matters. Such
//! a prefix is on `PATH`, holds the running `juez`, or lies near the top of one of those trees.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

/// A keyed name, such as `flojo07`, is a link to one of these, or a copy beside it.
const PROGRAMS: [&str; 5] = ["flojoZZ", "malasZZ", "sudoku", "trincheras", "juez"];

static IN_THE_SYSTEM: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let mut bins = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    bins.extend(env::current_exe().ok().and_then(|juez| Some(juez.parent()?.to_owned())));
    add_bins(Path::new("/usr"), 2, &mut bins);
    add_bins(Path::new("/usr/local"), 2, &mut bins);
    bins.iter().flat_map(|bin| programs_in(bin)).collect()
});

/// Those in the system, and in the `folders` of a language.
pub fn installed(folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut bins = Vec::new();
    for folder in folders {
        add_bins(folder, 1, &mut bins);
    }
    bins.iter().flat_map(|bin| programs_in(bin)).chain(IN_THE_SYSTEM.iter().cloned()).collect()
}

/// Adds the `bin` of `prefix`, and that of each folder up to `depth` below it.
fn add_bins(prefix: &Path, depth: usize, bins: &mut Vec<PathBuf>) {
    bins.extend(Some(prefix.join("bin")).filter(|bin| bin.is_dir()));
    if depth > 0 {
        for entry in fs::read_dir(prefix).into_iter().flatten().flatten() {
            // It has thousands of files, and is no prefix.
            if entry.file_name() != "bin" && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                add_bins(&entry.path(), depth - 1, bins);
            }
        }
    }
}

fn programs_in(bin: &Path) -> Vec<PathBuf> {
    let mut found = Vec::from_iter(PROGRAMS.map(|name| bin.join(name)));
    found.retain(|path| path.is_file());
    if !found.is_empty() {
        for key in 0..100 {
            let keyed = ["flojo", "malas"].map(|knight| bin.join(format!("{knight}{key:02}")));
            found.extend(keyed.into_iter().filter(|path| path.is_file()));
        }
    }
    found
}
