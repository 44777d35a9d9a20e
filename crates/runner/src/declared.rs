//! A language that a teacher declares: its extensions, and the commands that compile and run it.
//!
//! A command is split into words once, before any file's name is put in, and no shell reads it. So
//! a name is always one word, and always text.

use std::path::{Path, PathBuf};
use std::{cmp, fs};

use board_cli::{files, quote};

use crate::kinds::{self, FileKind};
use crate::language::{LIKE_C, Language, PLAIN, Syntax};
use crate::lexer::{self, Kind};
use crate::project::{Installation, Links, OURS, Project, stem, tool_folders};
use crate::source::Source;

const SOURCE: &str = "{fuente}";
const PROGRAM: &str = "{programa}";

/// The words of a command, checked.
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// The error goes on from the name of the key.
    pub fn parse(line: &str) -> Result<Self, String> {
        let words = shlex::split(line).ok_or("tiene comillas sin cerrar")?;
        if words.is_empty() {
            return Err("está vacío".into());
        }
        for word in &words {
            if ["&&", "||", "|", ";", "<", ">", ">>", "2>&1"].contains(&&**word) {
                return Err(format!("es una sola orden, sin shell: no admite {}", quote(word)));
            }
            let rest = word.replace(SOURCE, "").replace(PROGRAM, "");
            let braced = rest.split('{').skip(1).filter_map(|after| after.split_once('}'));
            let mut names = braced.map(|(name, _)| name);
            if let Some(name) = names.find(|name| name.chars().all(char::is_alphabetic)) {
                return Err(format!("admite {SOURCE} y {PROGRAM}, y no {{{name}}}"));
            }
        }
        Ok(Self(words))
    }

    pub fn names_source(&self) -> bool {
        self.0.iter().any(|word| word.contains(SOURCE))
    }

    pub fn starts_with_a_file(&self) -> bool {
        self.0[0].contains(SOURCE) || self.0[0].contains(PROGRAM)
    }

    pub fn names_program(&self) -> bool {
        self.0.iter().any(|word| word.contains(PROGRAM))
    }

    /// Its words as the table of languages spells them, with `build` before each path.
    fn spelt(&self, build: &str) -> &'static [&'static str] {
        let (source, program) = (format!("{build}{{entry}}"), format!("{build}{OURS}/programa"));
        kept(self.0.iter().map(|word| word.replace(SOURCE, &source).replace(PROGRAM, &program)))
    }
}

pub struct Declaration<'a> {
    pub name: &'a str,
    /// In lower case, with no dot.
    pub extensions: Vec<String>,
    pub compile: Option<CommandLine>,
    pub run: CommandLine,
    /// What opens and what closes each kind of comment. If there is none, they are those of C.
    pub comments: Vec<(&'a str, &'a str)>,
}

/// Whether files with this `extension` are nothing to us, unless a declared language takes them.
pub fn is_free(extension: &str) -> bool {
    let name = format!("a.{extension}");
    match kinds::kind(&name) {
        FileKind::Text | FileKind::Leftover => !kinds::is_data(&name),
        _ => Language::of(extension).is_some_and(Language::is_declared),
    }
}

fn kept(words: impl IntoIterator<Item = String>) -> &'static [&'static str] {
    Vec::from_iter(words.into_iter().map(|word| &*word.leak())).leak()
}

impl Declaration<'_> {
    /// Makes it a language like any other, for the rest of the process.
    pub fn declare(mut self) {
        let keep = |text: &str| &*text.to_owned().leak();
        // `--[[` must be tried before `--`.
        self.comments.sort_by_key(|(opening, _)| cmp::Reverse(opening.len()));
        let comments = self.comments.iter().map(|&(opening, end)| (keep(opening), keep(end)));
        let syntax = match self.comments.is_empty() {
            true => LIKE_C,
            false => Syntax { comments: Vec::from_iter(comments).leak(), ..LIKE_C },
        };
        let (name, run) = (keep(self.name), self.run.spelt("{build}/"));
        let compile = self.compile.map_or(&run[..1], |command| command.spelt(""));
        let (compilers, arguments) = compile.split_at(1);
        let extensions = kept(self.extensions);
        Language { name, family: name, extensions, syntax, compilers, arguments, run, ..PLAIN }
            .join_table();
    }
}

/// We cannot tell where a program starts, so any file may be one. It needs the files that it names,
/// as in `uses util` or `require("./util")`.
pub fn links(language: &Language, source: &Source) -> Links {
    let mut needs = Vec::new();
    for token in lexer::tokens(language.name, &source.text) {
        let text = token.text.to_lowercase();
        match token.kind {
            Kind::Word => needs.push(text),
            Kind::Quoted => needs.push(stem(text.trim_matches(['"', '\''])).into()),
            Kind::Number | Kind::Sign => {}
        }
    }
    let provides = vec![stem(&source.path).to_lowercase()];
    Links { is_entry: true, stands_alone: false, provides, needs }
}

/// The files keep their bytes, since we do not know which encoding the compiler wants.
pub fn project(sources: &[Source]) -> Project {
    Project { files: sources.into(), ..Project::of(sources) }
}

/// Nothing is asked of the tools, which would be to run them unconfined.
pub fn locate(language: &Language, compiler: &Path) -> Result<Installation, String> {
    let mut folders = folders_of(compiler);
    // Node, like others that link OpenSSL, will not start if it is kept from these public settings.
    folders.push("/etc/ssl/openssl.cnf".into());
    let runner = language.run[0];
    if !runner.starts_with("{build}") {
        let runner = which::which(runner).map_err(|_| format!("no está instalado {runner}"))?;
        folders.extend(folders_of(&runner));
    }
    let version = format!("{:?}", (language.arguments, language.run));
    Ok(Installation { compiler: compiler.into(), folders, version, ..Installation::default() })
}

/// We have no trial program to prove the tools, so a setting that they are kept from is our fault.
pub fn lack(stderr: &str) -> Option<String> {
    let is_refused = |line: &&str| line.to_lowercase().contains("permission denied");
    let (_, rest) = stderr.lines().filter(is_refused).find_map(|line| line.split_once("/etc/"))?;
    let name = rest.split(|c: char| !c.is_alphanumeric() && !"/._-".contains(c)).next()?;
    Some(format!("el aislamiento no deja leer /etc/{name}"))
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
