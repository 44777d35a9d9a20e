//! The files of a package, in a folder or a zip, with its symbolic links followed.
//!
//! Links are followed in the listing and never on the disk, so one that leaves the package reads
//! nothing outside it. It is an error only if the file is needed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::Path;

use board_cli::files;
use runner::kinds;

use crate::handin::tree::{self, Entry, Kind};
use crate::replace::Contents;

/// The files of which a package has at least one at its top.
pub const SETTINGS: [&str; 2] = ["problem.yaml", "domjudge-problem.ini"];

const MOST_LINKS: usize = 40;
const MOST_DEPTH: usize = 16;
const MOST_FILES: usize = 100_000;

pub struct Package {
    /// That of its folder or zip.
    pub name: String,
    /// By their path from its top.
    entries: BTreeMap<String, Entry>,
}

impl Contents for Entry {
    /// No more is written than was counted, whatever an archive really holds.
    fn write_to(&self, file: &mut File) -> io::Result<()> {
        match self.copy(file, self.size) {
            Ok(count) if count == self.size => Ok(()),
            Err(error) if error.raw_os_error().is_some() => Err(error),
            _ => Err(io::Error::other(format!("«{}» está dañado, o tiene contraseña", self.path))),
        }
    }
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

impl Package {
    pub fn open(path: &Path) -> Result<Self, String> {
        let listed = if path.is_dir() {
            tree::of_disk(path, |folder| folder.ends_with(".git")).map_err(|it| it.to_string())?
        } else {
            let file =
                File::open(path).map_err(|error| files::cannot_read(path, &error).to_string())?;
            tree::of_zip(file, None)?
        };
        let top = top(&listed)?;
        let whole = fs::canonicalize(path).unwrap_or(path.into());
        let name = match top.trim_end_matches('/') {
            "" => whole.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            folder => kinds::name(folder).into(),
        };
        let mut entries = BTreeMap::new();
        for entry in listed.into_iter().filter(|entry| entry.kind != Kind::Folder) {
            if let Some(inside) = entry.path.replace('\\', "/").strip_prefix(&top) {
                entries.insert(inside.to_owned(), entry);
            }
        }
        Ok(Self { name, entries })
    }

    /// Where `path` leads, unless it leaves the package or goes round.
    fn resolve(&self, path: &str) -> Option<String> {
        let mut ahead: Vec<String> = path.rsplit('/').map(String::from).collect();
        let (mut reached, mut links) = (Vec::new(), 0);
        while let Some(part) = ahead.pop() {
            match &*part {
                "" | "." => continue,
                ".." => drop(reached.pop()?),
                _ => reached.push(part),
            }
            let entry = self.entries.get(&reached.join("/"));
            if let Some(link) = entry.filter(|entry| entry.kind == Kind::Link) {
                let target = target(link)?;
                links += 1;
                if target.starts_with('/') || links > MOST_LINKS {
                    return None;
                }
                reached.pop();
                ahead.extend(target.rsplit('/').map(String::from));
            }
        }
        Some(reached.join("/"))
    }

    /// The sorted names in `folder`, without the hidden ones. A file has none.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Some(prefix) = self.resolve(folder).map(|real| join(&real, "")) else {
            return Vec::new();
        };
        let mut names = BTreeSet::new();
        for (path, _) in self.entries.range(prefix.clone()..) {
            let Some(inside) = path.strip_prefix(&prefix) else { break };
            names.extend(inside.split('/').next().filter(|name| !kinds::is_tool_folder(name)));
        }
        names.into_iter().map(String::from).collect()
    }

    pub fn is_folder(&self, path: &str) -> bool {
        !self.list(path).is_empty()
    }

    /// Whether there is anything at `path`, even a link that leads nowhere.
    pub fn has(&self, path: &str) -> bool {
        self.resolve(path).is_none_or(|real| self.entries.contains_key(&real))
            || self.entries.contains_key(path)
            || self.is_folder(path)
    }

    /// The paths of the files under `path`, or `path` itself if it is no folder.
    pub fn files_under(&self, path: &str) -> Result<Vec<String>, String> {
        let (mut found, mut ahead, mut seen) = (Vec::new(), vec![path.to_owned()], 0);
        while let Some(path) = ahead.pop() {
            seen += 1;
            if path.split('/').count() > MOST_DEPTH || seen > MOST_FILES {
                return Err(format!(
                    "«{path}» pasa del límite de {MOST_DEPTH} carpetas, una dentro de otra, o de \
                     {MOST_FILES} archivos; quizá un enlace da vueltas"
                ));
            }
            let names = self.list(&path);
            ahead.extend(names.iter().rev().map(|name| join(&path, name)));
            if names.is_empty() && self.has(&path) {
                found.push(path);
            }
        }
        Ok(found)
    }

    pub fn file(&self, path: &str) -> Result<&Entry, String> {
        let cause = match self.resolve(path).map(|real| self.entries.get(&real)) {
            Some(Some(entry)) if entry.kind == Kind::File => return Ok(entry),
            Some(Some(_)) => "no es un archivo normal",
            Some(None) if self.entries.contains_key(path) => "es un enlace a algo que falta",
            Some(None) => "falta",
            None => "es un enlace que sale del paquete; ponga el archivo en su lugar",
        };
        Err(format!("«{path}» {cause}"))
    }

    /// The bytes of the file at `path`, of which there may be this many at `most`.
    pub fn bytes(&self, path: &str, most: u64) -> Result<Vec<u8>, String> {
        let read = self.file(path)?.bytes(most);
        let bytes = read.map_err(|error| files::cannot_read(path.as_ref(), &error).to_string())?;
        if bytes.len() as u64 > most {
            return Err(format!("«{path}» pasa del límite de {} MiB", most >> 20));
        }
        Ok(bytes)
    }

    pub fn text(&self, path: &str) -> Result<String, String> {
        Ok(files::decode(&self.bytes(path, files::SIZE_LIMIT as u64)?))
    }

    pub fn text_if_any(&self, path: &str) -> Result<Option<String>, String> {
        self.has(path).then(|| self.text(path)).transpose()
    }
}

/// The folder of the package among `entries`, with its final slash: a zip often wraps it in one.
fn top(entries: &[Entry]) -> Result<String, String> {
    let mut tops = Vec::new();
    for entry in entries.iter().filter(|entry| SETTINGS.contains(&entry.name())) {
        tops.push(entry.path.strip_suffix(entry.name()).unwrap_or_default());
    }
    tops.sort();
    tops.dedup();
    match tops[..] {
        [] => Err("no es un paquete de Kattis o DOMjudge: falta problem.yaml".into()),
        [top] | [top @ "", ..] => Ok(top.into()),
        [first, ..] => {
            Err(format!("tiene {} paquetes; indique la carpeta de uno, como «{first}»", tops.len()))
        }
    }
}

fn target(link: &Entry) -> Option<String> {
    if let Some(path) = link.on_disk() {
        return Some(fs::read_link(path).ok()?.to_string_lossy().into_owned());
    }
    String::from_utf8(link.bytes(4096).ok()?).ok()
}
