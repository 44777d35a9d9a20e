//! Rust: modules in files of their own, and a compiler behind rustup.

use std::path::Path;

use super::project::{Installation, Links, ask, stem};
use crate::Source;
use crate::lexer::tokens;

pub fn links(source: &Source) -> Links {
    let module = stem(source.path.trim_end_matches("/mod.rs"));
    let mut links = Links { provides: vec![module.into()], ..Links::default() };
    for run in tokens("Rust", &source.text).windows(3) {
        match [run[0].text, run[1].text, run[2].text] {
            ["mod", name, ";"] => links.needs.push(name.into()),
            ["fn", "main", "("] => links.is_entry = true,
            _ => {}
        }
    }
    links
}

pub fn locate(launcher: &Path) -> Result<Installation, String> {
    let answer = ask(launcher, &["--print", "sysroot"])?;
    let home = Path::new(answer.lines().next().unwrap_or_default());
    let (compiler, folders) = (home.join("bin/rustc"), vec![home.into()]);
    Ok(Installation { compiler, folders, ..Installation::default() })
}
