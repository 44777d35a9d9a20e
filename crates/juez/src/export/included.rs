//! What `incluir/` and a package's `include/` have to agree on.
//!
//! Ours is one folder, and a program starts at its `principal`. Theirs has a folder for each
//! language, and a program starts at the file that has that language's usual name.

use regex_lite::Regex;
use runner::{Language, Source, Supplied, kinds};

/// For each of our languages: its code in the format, its driver there, and its `principal`.
pub const DRIVERS: [(&str, &str, &str); 5] = [
    ("c", "principal.c", "principal.c"),
    ("cpp", "principal.cpp", "principal.cpp"),
    ("java", "Main.java", "Principal.java"),
    ("python3", "main.py", "principal.py"),
    ("rust", "main.rs", "principal.rs"),
];

pub fn language_of(path: &str) -> Option<&'static str> {
    Language::of(&kinds::extension(path)).map(|language| language.name)
}

/// The text of `source` for a file called `name`. In Java, its class is called as the file is.
pub fn renamed(source: &Source, name: &str) -> String {
    if language_of(name) != Some("Java") {
        return source.text.clone();
    }
    let class = regex_lite::escape(kinds::stem(kinds::name(&source.path)));
    let class = Regex::new(&format!(r"\b{class}\b")).expect("it is escaped");
    class.replace_all(&source.text, kinds::stem(name)).into_owned()
}

/// The files of `include/` that stand for those that are `supplied`.
pub fn files(supplied: &Supplied) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for (code, driver, _) in DRIVERS {
        let language = language_of(driver);
        let principal = supplied.principals().find(|it| language_of(&it.path) == language);
        if supplied.has_principal() && principal.is_none() {
            continue;
        }
        for (path, bytes) in &supplied.files {
            if let Some(source) = principal.filter(|source| source.path == *path) {
                files.push((format!("include/{code}/{driver}"), renamed(source, driver).into()));
            } else if language_of(path).is_none_or(|its| Some(its) == language) {
                files.push((format!("include/{code}/{path}"), bytes.clone()));
            }
        }
    }
    files
}
