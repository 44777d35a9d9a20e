//! A language that a teacher declares: its extensions, and the commands that compile and run it.

use std::path::{Path, PathBuf};
use std::{cmp, fs};

use board_cli::{files, quote};

use crate::kinds::{self, FileKind};
use crate::language::{DECLARED, LIKE_C, Language, PLAIN, PROGRAM, SOURCE, Syntax, words};
use crate::lexer::{self, Kind};
use crate::project::{Installation, Links, stem, tool_folders};
use crate::source::Source;

/// Whether files with this `extension` are nothing to us, unless a declared language takes them.
pub fn is_free(extension: &str) -> bool {
    let name = format!("a.{extension}");
    match kinds::kind(&name) {
        FileKind::Text | FileKind::Leftover => !kinds::is_data(&name),
        _ => Language::of(extension).is_some_and(Language::is_declared),
    }
}

/// Why `line` is no command, in words that go on from the name of its key.
pub fn check_command(line: &str) -> Result<(), String> {
    for word in shlex::split(line).ok_or("tiene comillas sin cerrar")? {
        if ["&&", "||", "|", ";", "<", ">", ">>", "2>&1"].contains(&&*word) {
            return Err(format!("es una sola orden, sin shell: no admite {}", quote(&word)));
        }
        let rest = word.replace(SOURCE, "").replace(PROGRAM, "");
        for (name, _) in rest.split('{').skip(1).filter_map(|after| after.split_once('}')) {
            if name.chars().all(char::is_alphabetic) {
                return Err(format!("admite {SOURCE} y {PROGRAM}, y no {{{name}}}"));
            }
        }
    }
    Ok(())
}

/// Makes a language like any other, in place of a declared one of that `name`. Its `extensions` are
/// in lower case, and its commands were checked. With no `comments`, it has those of C. The error
/// is the key of a command, and what is wrong with it.
pub fn declare(
    name: &str,
    extensions: &[String],
    (compile, run): (Option<&str>, &str),
    mut comments: Vec<(&str, &str)>,
) -> Result<(), (&'static str, &'static str)> {
    let has = |line: &str, file: &str| words(line).concat().contains(file);
    let (first_key, first) = compile.map_or(("ejecutar", run), |line| ("compilar", line));
    if compile.is_some_and(|line| !has(line, SOURCE)) {
        return Err(("compilar", "debe llevar {fuente}"));
    } else if compile.is_none() && has(run, PROGRAM) {
        return Err(("ejecutar", "lleva {programa}, y falta «compilar»"));
    } else if !has(run, SOURCE) && !has(run, PROGRAM) {
        return Err(("ejecutar", "debe llevar {fuente} o {programa}"));
    } else if is_a_file(&words(first)[0]) {
        return Err((first_key, "debe empezar por el nombre de una herramienta"));
    }

    let keep = |text: &str| &*text.to_owned().leak();
    // `--[[` must be tried before `--`.
    comments.sort_by_key(|(opening, _)| cmp::Reverse(opening.len()));
    let comments = Vec::from_iter(comments.iter().map(|it| (keep(it.0), keep(it.1)))).leak();
    let language = Language {
        name: keep(name),
        family: keep(name),
        extensions: Vec::from_iter(extensions.iter().map(|it| keep(it))).leak(),
        syntax: if comments.is_empty() { LIKE_C } else { Syntax { comments, ..LIKE_C } },
        compile: keep(compile.unwrap_or_default()),
        run: keep(run),
        ..PLAIN
    };
    let mut declared = DECLARED.write().expect("nothing panics with it");
    declared.retain(|other| other.name != name);
    declared.insert(0, Box::leak(Box::new(language)));
    Ok(())
}

fn is_a_file(word: &str) -> bool {
    word.contains(SOURCE) || word.contains(PROGRAM)
}

/// We cannot tell where a program starts, so any file may be one. It needs the files that it names,
/// as in `uses util` or `require("./util")`.
pub(crate) fn links(language: &Language, source: &Source) -> Links {
    let mut needs = Vec::new();
    for token in lexer::tokens(language.name, &source.text) {
        let text = token.text.to_lowercase();
        match token.kind {
            Kind::Word => needs.push(text),
            Kind::Quoted => needs.push(stem(text.trim_matches(['"', '\''])).into()),
            Kind::Number | Kind::Sign => {}
        }
    }
    Links { is_entry: true, provides: vec![stem(&source.path).to_lowercase()], needs }
}

/// Nothing is asked of the tools, which would be to run them unconfined.
pub(crate) fn locate(language: &Language, compiler: &Path) -> Result<Installation, String> {
    let mut folders = folders_of(compiler);
    // Node, like others that link OpenSSL, will not start if it is kept from these public settings.
    folders.push("/etc/ssl/openssl.cnf".into());
    let runner = &words(language.run)[0];
    if !is_a_file(runner) {
        let runner = which::which(runner).map_err(|_| format!("no está instalado {runner}"))?;
        folders.extend(folders_of(&runner));
    }
    let version = format!("{:?}", (language.compile, language.run));
    Ok(Installation { compiler: compiler.into(), folders, version, ..Installation::default() })
}

/// What a `tool` reads: the tools of its prefix, and settings named after it, as `/etc/fpc.cfg` is.
fn folders_of(tool: &Path) -> Vec<PathBuf> {
    let real = fs::canonicalize(tool).unwrap_or(tool.into());
    let mut folders = real.ancestors().nth(2).map(tool_folders).unwrap_or_default();
    let first_word = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.split(['.', '-']).next().map(String::from)
    };
    let settings = files::list("/etc".as_ref()).unwrap_or_default();
    folders.extend(settings.into_iter().filter(|path| first_word(path) == first_word(tool)));
    folders.push(real);
    folders
}
