//! The files of a download as they are sorted among students: what each is, and what it wraps.

use board_cli::files::decode;
use runner::kinds::{self, FileKind};
use runner::{Language, Source, Strictness};

use super::tree::{self, Entry, Kind};

/// More sources than this are not one student's, and none is read to see which others it uses.
const MOST_SOURCES: usize = 40;
/// The largest zip that is copied out of another to be looked into.
const LARGEST_ZIP: u64 = 256 << 20;
/// How many folders and zips, one inside another, may wrap a class.
const MOST_WRAPPERS: usize = 20;

/// Where tools keep the sources of one project. It never wraps a class.
pub const SOURCES: &str = "src";

#[derive(Clone)]
pub struct File {
    /// From the folder that is being read. A folder's ends in `/`.
    pub path: String,
    /// From the name of what the teacher gave.
    pub origin: String,
    pub role: Role,
    pub entry: Entry,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Program,
    Archive,
    /// A header, or a source that a program uses.
    Helper,
    Document,
    Other,
}

impl Role {
    /// Whether it may be all that somebody wrote for a problem.
    pub fn is_work(self) -> bool {
        matches!(self, Self::Program | Self::Archive)
    }

    pub fn is_code(self) -> bool {
        self.is_work() || self == Self::Helper
    }
}

/// The first part of `path`.
pub fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

/// `entries`, which lie under the path `above`, with the role of each.
pub fn of(entries: Vec<Entry>, above: &str) -> Vec<File> {
    let mut files = Vec::new();
    for entry in entries {
        if kinds::is_tool_folder(top(&entry.path)) || entry.is_a_download_s_mark() {
            continue;
        }
        let is_a_sheet = ["xlsx", "xls", "ods"].contains(&&*kinds::extension(&entry.path));
        let role = match kinds::kind(&entry.path) {
            _ if entry.kind == Kind::Folder || is_a_sheet => Role::Other,
            FileKind::Source | FileKind::Notebook => Role::Program,
            FileKind::Zip | FileKind::Unreadable(_, true) => Role::Archive,
            FileKind::Header => Role::Helper,
            FileKind::Text if Language::of_text(&decode(&start(&entry))).is_some() => Role::Program,
            FileKind::Text if kinds::is_data(&entry.path) => Role::Other,
            FileKind::Leftover => Role::Other,
            _ => Role::Document,
        };
        let path = format!("{}{}", entry.path, if entry.kind == Kind::Folder { "/" } else { "" });
        files.push(File { origin: format!("{above}{path}"), path, role, entry });
    }
    let sources = files.iter().filter(|file| matches!(file.role, Role::Program | Role::Helper));
    if sources.clone().count() <= MOST_SOURCES {
        let sources: Vec<_> =
            sources.map(|file| Source::decode(file.path.clone(), &start(&file.entry))).collect();
        let programs = runner::programs(&sources, Strictness::Lenient, &|_| false);
        for file in files.iter_mut().filter(|file| file.role == Role::Program) {
            let is_used = programs.iter().any(|code| code.files.contains(&file.path));
            if is_used && programs.iter().all(|code| code.files[0] != file.path) {
                file.role = Role::Helper;
            }
        }
    }
    files
}

/// The first bytes of `entry`. Whatever keeps it from being read is said when it is graded.
fn start(entry: &Entry) -> Vec<u8> {
    if entry.kind == Kind::File { entry.bytes(64 << 10).unwrap_or_default() } else { Vec::new() }
}

/// What the folder or zip `name`, which is among `files`, holds. Nothing, if it is neither.
pub fn inside(files: &[File], name: &str) -> Vec<File> {
    let mut inside = Vec::new();
    for file @ File { path, origin, entry, .. } in files {
        match path.strip_prefix(name) {
            Some("") if entry.kind == Kind::File && matches!(kinds::kind(path), FileKind::Zip) => {
                let may_open = entry.on_disk().is_some() || entry.size <= LARGEST_ZIP;
                let zip = may_open.then(|| entry.open(&std::env::temp_dir()).ok()).flatten();
                let entries = zip.and_then(|zip| tree::of_zip(zip, None).ok());
                return of(entries.unwrap_or_default(), &format!("{origin}/"));
            }
            Some(rest) if rest.len() > 1 && rest.starts_with('/') => {
                inside.push(File { path: rest[1..].into(), ..file.clone() });
            }
            _ => {}
        }
    }
    inside
}

/// A folder or a zip.
pub struct Level {
    pub name: String,
    pub is_a_zip: bool,
    pub files: Vec<File>,
    /// What lies outside it, none of which is code.
    pub outside: Vec<File>,
}

/// `files`, and then each folder or zip that holds all of their code, from the outside in, until a
/// path `says_whose` it is.
pub fn levels(name: &str, files: Vec<File>, says_whose: &dyn Fn(&str) -> bool) -> Vec<Level> {
    let mut levels = vec![Level { name: name.into(), is_a_zip: false, files, outside: Vec::new() }];
    while levels.len() <= MOST_WRAPPERS {
        let Level { files, outside, .. } = &levels[levels.len() - 1];
        let has_code = files.iter().any(|file| file.role.is_code());
        let mut telling = files.iter().filter(|file| file.role.is_code() || !has_code);
        let Some(first) = telling.next() else { break };
        let (only, is_a_zip) = (top(&first.path), !first.path.contains('/'));
        if only == SOURCES || says_whose(&first.path) || telling.any(|it| top(&it.path) != only) {
            break;
        }
        let inside = inside(files, only);
        if inside.is_empty() {
            break;
        }
        let beside = files.iter().filter(|file| top(&file.path) != only);
        let outside = outside.iter().chain(beside).cloned().collect();
        let name = if is_a_zip { kinds::stem(only) } else { only }.into();
        levels.push(Level { name, is_a_zip, files: inside, outside });
    }
    levels
}
