//! C and C++: headers, programs of several files, and compilers that live anywhere.

use std::fs;
use std::path::{Path, PathBuf};

use board_cli::files;

use super::project::{
    Installation, Links, OURS, Project, Strictness, ask, file_name, stem, tool_folders,
};
use super::windows;
use crate::functions::functions;
use crate::lexer::{Token, tokens};
use crate::{Language, Source};

/// Headers of libraries that students install or ask for, and that no build here links.
const OTHER_LIBRARIES: [&str; 8] =
    ["omp.h", "graphics.h", "curses.h", "allegro.h", "SDL.h", "glut.h", "mmsystem.h", "raylib.h"];

/// The name in each `#include` of `text`.
fn includes(text: &str) -> impl Iterator<Item = &str> {
    tokens("C++", text).into_iter().filter(|token| token.text == "#").filter_map(|hash| {
        let directive = text[hash.start + 1..].trim_start();
        let quoted = directive.strip_prefix("include")?.trim_start().strip_prefix(['"', '<'])?;
        quoted.split(['"', '>', '\n']).next()
    })
}

/// Whether `text` uses the C++ library.
pub fn uses_cpp(text: &str) -> bool {
    let tokens = tokens("C++", text);
    let signs = [["using", "namespace"], ["std", ":"]];
    includes(text).any(|name| name.starts_with("iostream") || name.starts_with("bits/stdc++"))
        || tokens.windows(2).any(|pair| signs.contains(&[pair[0].text, pair[1].text]))
}

fn is_header(path: &str) -> bool {
    path.rsplit('.').next().is_some_and(|extension| extension.starts_with(['h', 'H']))
}

/// A file provides its own name, its functions, and the bodies of the header that shares its stem.
pub fn links(source: &Source) -> Links {
    let tokens = tokens("C++", &source.text);
    let mut defined = Vec::from_iter(functions("C++", &source.text).iter().map(|it| it.name));
    let is_entry =
        !is_header(&source.path) && defined.iter().any(|name| ["main", "_tmain"].contains(name));
    if defined.is_empty() {
        // A file without functions is there for its global variables.
        let is_variable = |pair: &&[Token]| pair[0].depth == 0 && "=[;".contains(pair[1].text);
        defined = tokens.windows(2).filter(is_variable).map(|pair| pair[0].text).collect();
    }
    let file = |path: &str| format!("file {}", file_name(path).to_lowercase());
    let bodies = |path: &str| format!("bodies {}", stem(path).to_lowercase());

    let mut links = Links { is_entry, ..Links::default() };
    links.provides.push(file(&source.path));
    if !is_header(&source.path) {
        links.provides.push(bodies(&source.path));
        links.provides.extend(defined.into_iter().map(String::from));
    }
    for name in includes(&source.text) {
        links.needs.extend([file(name), bodies(name)]);
    }
    let words = tokens.iter().filter(|token| token.is_word());
    links.needs.extend(words.map(|token| token.text.to_owned()));
    links
}

/// `source` in the bytes that were handed in. Visual C++ takes a name with an accent in
/// Windows-1252, and other compilers take it only by its code.
fn as_handed_in(source: &Source) -> Source {
    if !source.is_windows_1252 {
        return source.clone();
    }
    let (mut text, mut copied_up_to) = (String::new(), 0);
    for word in tokens("C++", &source.text).iter().filter(|token| token.is_word()) {
        for (at, letter) in word.text.char_indices().filter(|(_, letter)| !letter.is_ascii()) {
            text += &source.text[copied_up_to..word.start + at];
            text += &format!("\\u{:04x}", u32::from(letter));
            copied_up_to = word.start + at + letter.len_utf8();
        }
    }
    Source { text: text + &source.text[copied_up_to..], ..source.clone() }
}

pub fn project(sources: &[Source], strictness: Strictness) -> Project {
    let mut project = Project::of(&Vec::from_iter(sources.iter().map(as_handed_in)));
    project.flags.push(format!("-I{OURS}"));
    let mut included = Vec::new();
    let mut foreign = Vec::new();
    for source in sources {
        for name in includes(&source.text) {
            let is_it = |own: &&Source| file_name(&own.path).eq_ignore_ascii_case(file_name(name));
            let stays_inside = !name.contains("../")
                && !name.ends_with("..")
                && !name.starts_with('/')
                && name.len() < 200;
            match sources.iter().find(is_it) {
                Some(own) => {
                    included.push(&own.path);
                    // An IDE finds a header in any folder, and Windows in any letter case.
                    let beside = Path::new(&source.path).with_file_name(name);
                    if stays_inside && beside != Path::new(&own.path) {
                        project.files.push(as_handed_in(own).at(format!("{OURS}/{name}")));
                    }
                }
                None if stays_inside => foreign.push(name),
                None => {}
            }
        }
    }
    project.lacks_part_of_a_library =
        foreign.iter().any(|name| OTHER_LIBRARIES.iter().any(|header| name.ends_with(header)));
    for source in &sources[1..] {
        if !is_header(&source.path) && !included.contains(&&source.path) {
            project.compiled.push(source.path.clone());
        }
    }
    if sources.iter().any(|source| source.text.contains("tmpfile")) {
        let path = project.add("tmpfile.c", include_str!("../assets/support/tmpfile.c"));
        project.compiled.push(path);
    }
    if strictness.is_lenient() {
        project.add("usual.h", include_str!("../assets/support/usual.h"));
        windows::adapt(&mut project, sources, &foreign);
    }
    project
}

pub fn locate(language: &Language, launcher: &Path) -> Result<Installation, String> {
    let real = fs::canonicalize(launcher).map_err(|_| "no dice dónde está")?;
    let mut prefixes: Vec<PathBuf> = real.ancestors().skip(2).take(1).map(Path::to_owned).collect();
    // The launcher may be a script. The compiler's own headers lie under `PREFIX/lib`.
    let headers = ask(launcher, &["-print-file-name=include"])?;
    if let Ok(headers) = fs::canonicalize(headers.trim()) {
        let library = headers.ancestors().find(|path| path.ends_with("lib"));
        prefixes.extend(library.and_then(Path::parent).map(Path::to_owned));
    }
    let mut folders = Vec::new();
    for prefix in prefixes {
        folders.extend(tool_folders(&prefix));
        // A folder named after the target holds the linker and the system's headers.
        let is_target = |path: &PathBuf| file_name(&path.to_string_lossy()).contains("-linux");
        folders.extend(files::list(&prefix).unwrap_or_default().into_iter().filter(is_target));
    }
    folders.push(real);
    let version = ask(launcher, &["--version"])?;
    // Each lets a function of C++ end without its `return`, and only some compilers take it.
    let mut flags = vec!["-fno-unreachable-traps".to_owned(), "-fno-strict-return".into()];
    let is_known = |flag: &str| ask(launcher, &[flag, "-E", "-x", "c++", "/dev/null"]).is_ok();
    flags.retain(|flag| language.name == "C++" && is_known(flag));
    Ok(Installation {
        compiler: launcher.into(),
        folders,
        version,
        flags,
        ..Installation::default()
    })
}
