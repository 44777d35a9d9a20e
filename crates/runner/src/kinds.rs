//! What a file is, by its name and, where that says nothing, by its text.

use crate::Language;

/// Folders that tools fill with files that are not the student's, sources among them.
const TOOL_FOLDERS: &str =
    "__macosx __pycache__ cmakefiles node_modules venv site-packages nbproject";

/// What systems, IDEs and compilers leave beside the sources: names, and then extensions.
const LEFTOVER_NAMES: &str = "thumbs.db desktop.ini makefile cmakelists.txt cmakecache.txt license \
    requirements.txt";
const LEFTOVER_EXTENSIONS: &str = "o obj class pyc dll so a lib pdb ilk idb tlog log cbp dev layout \
    depend win sln vcxproj filters user suo iml xml json properties mf lock toml cmake make d bak \
    swp tmp ini cfg yml yaml rlib rmeta recipe lastbuildstate";

const DATA: &str = "txt text csv tsv dat in out md sdk ss sud sudoku";
const HEADERS: &str = "h hpp hh hxx";
const OTHER_ARCHIVES: &str = "rar 7z gz tgz tar xz bz2";
const DOCUMENTS: &str = "pdf doc docx odt rtf pages ppt pptx odp xls xlsx ods html htm";
const PICTURES: &str = "jpg jpeg png gif bmp heic webp svg tif tiff mp4 mov";

pub enum FileKind {
    Source,
    Header,
    Notebook,
    Zip,
    /// Plain text, which may be code under another name.
    Text,
    Leftover,
    /// With the reason, and whether it may hold sources.
    Unreadable(&'static str, bool),
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The last part of `path`.
pub fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// Whether all that lies in the folder called `name` is to be ignored.
pub fn is_tool_folder(name: &str) -> bool {
    name.starts_with('.') || is_among(&name.to_lowercase(), TOOL_FOLDERS)
}

/// The extension of `path` in lower case. The `.txt` that an editor adds to a source's is dropped.
pub fn extension(path: &str) -> String {
    let name = name(path).trim().to_lowercase();
    let of = |name: &str| name.rsplit_once('.').map_or("", |(_, extension)| extension).to_owned();
    let inner = of(name.strip_suffix(".txt").unwrap_or_default());
    if Language::of(&inner).is_some() || is_among(&inner, HEADERS) { inner } else { of(&name) }
}

/// The `name` of a file without its extension, and without a `.txt` after that.
pub fn stem(name: &str) -> &str {
    let is_twice = extension(name) != "txt";
    let name = name.strip_suffix(".txt").filter(|_| is_twice).unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn kind(path: &str) -> FileKind {
    let name = name(path).to_lowercase();
    let extension = extension(path);
    let is_leftover = path.split('/').any(is_tool_folder)
        || is_among(&name, LEFTOVER_NAMES)
        || (is_among(&extension, LEFTOVER_EXTENSIONS) && Language::of(&extension).is_none())
        || name.starts_with("tempcoderunnerfile.")
        || name.starts_with("~$")
        || name.ends_with('~');
    if is_leftover {
        return FileKind::Leftover;
    }
    if Language::of(&extension).is_some() {
        return FileKind::Source;
    }
    match &*extension {
        "zip" => FileKind::Zip,
        "ipynb" => FileKind::Notebook,
        "exe" | "jar" => FileKind::Unreadable("es un ejecutable, y hace falta el código", false),
        other if is_among(other, HEADERS) => FileKind::Header,
        other if is_among(other, OTHER_ARCHIVES) => {
            FileKind::Unreadable("está comprimido en un formato que no es zip", true)
        }
        other if is_among(other, DOCUMENTS) => {
            FileKind::Unreadable("es un documento, no código", false)
        }
        other if is_among(other, PICTURES) => {
            FileKind::Unreadable("es una imagen, no código", false)
        }
        _ => FileKind::Text,
    }
}

/// The path of the source of which `path` is a backup or a hidden copy, if it is one.
pub fn original_of(path: &str) -> Option<String> {
    let (folder, name) = path.split_at(path.len() - self::name(path).len());
    // macOS keeps a file's attributes in `._name`.
    let unhidden = name.strip_prefix('.').filter(|rest| !rest.starts_with('_'));
    let original = name.strip_suffix(".bak").or(name.strip_suffix('~')).or(unhidden)?;
    Some(format!("{folder}{original}")).filter(|path| matches!(kind(path), FileKind::Source))
}

/// Whether a text file that is not code is the kind that programs read or people write notes in.
pub fn is_data(path: &str) -> bool {
    is_among(&extension(path), DATA)
}
