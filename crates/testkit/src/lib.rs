//! Test support: the golden-file harness, and the manners that every executable must have.

pub mod golden;
pub mod manners;
#[cfg(unix)]
pub mod terminal;

use std::path::{Path, PathBuf};

/// `relative`, taken from the top of the workspace.
pub fn path(relative: &str) -> PathBuf {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    top.expect("the crate lies in crates/").join(relative)
}

/// Says that the calling test cannot run on this machine, and why. `make test` lists these apart.
pub fn cannot_run(reason: &str) {
    use std::io::Write;
    let thread = std::thread::current();
    let line = format!("\nNO SE PUDO PROBAR {}: {reason}\n", thread.name().unwrap_or_default());
    // The harness would swallow `eprintln!` in a test that passes.
    std::io::stderr().write_all(line.as_bytes()).expect("stderr can be written");
}

#[cfg(test)]
mod tests {
    use std::fs;

    fn entries(folder: &str) -> impl Iterator<Item = std::path::PathBuf> {
        fs::read_dir(super::path(folder)).unwrap().map(|entry| entry.unwrap().path())
    }

    /// Cargo silently leaves out a suite in the top-level `tests/` unless a crate lists it.
    #[test]
    fn every_suite_is_listed_by_a_crate() {
        let manifests = entries("crates")
            .filter_map(|folder| fs::read_to_string(folder.join("Cargo.toml")).ok());
        let manifests: String = manifests.collect();
        for suite in entries("tests") {
            let root = if suite.is_dir() { suite.join("main.rs") } else { suite };
            if root.is_file() && root.extension().is_some_and(|extension| extension == "rs") {
                let relative = root
                    .strip_prefix(super::path(""))
                    .unwrap()
                    .to_string_lossy()
                    .replace('\\', "/");
                assert!(
                    manifests.contains(&format!("path = \"../../{relative}\"")),
                    "no crate lists {relative}"
                );
            }
        }
    }
}
