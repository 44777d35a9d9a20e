//! Rust: modules in files of their own, and a compiler behind rustup.

use std::path::Path;

use super::project::{Installation, Links, ask, stem};
use crate::Source;

pub fn links(source: &Source) -> Links {
    let mut needs = Vec::new();
    for line in source.text.lines() {
        let declaration = line.trim().trim_start_matches("pub ").strip_prefix("mod ");
        needs.extend(declaration.and_then(|name| name.strip_suffix(';')).map(String::from));
    }
    let module = stem(source.path.trim_end_matches("/mod.rs"));
    let is_entry = source.text.contains("fn main(");
    Links { is_entry, stands_alone: false, provides: vec![module.into()], needs }
}

pub fn locate(launcher: &Path) -> Result<Installation, String> {
    let answer = ask(launcher, &["--print", "sysroot"])?;
    let home = Path::new(answer.lines().next().unwrap_or_default());
    let (compiler, folders) = (home.join("bin/rustc"), vec![home.into()]);
    Ok(Installation { compiler, folders, ..Installation::default() })
}
