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
