//! Finding the submissions among whatever else a class's folder holds.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use board_cli::{Failure, io_cause};

use super::Settings;
use super::language::Language;
use crate::files;
use crate::problem::Problem;

/// More files than any class hands in: the folder is the wrong one.
const MOST_FILES: usize = 100_000;

pub struct Submission {
    /// The student's number, of two digits or more. Empty if the file's name has none.
    pub key: String,
    pub path: PathBuf,
    /// The path from the class's folder.
    pub name: String,
    pub language: Language,
    /// The file name of its page, which no other submission has.
    pub page: String,
    pub shares_key: bool,
}

pub struct PassedOver {
    pub name: String,
    pub reason: String,
}

/// The submissions in order of key, and the files that are not submissions.
pub fn find(settings: &Settings) -> Result<(Vec<Submission>, Vec<PassedOver>), Failure> {
    let (root, problem) = (&settings.submissions, settings.problem);
    let is_folder = fs::metadata(root).map_err(|error| files::cannot_read(root, &error))?.is_dir();
    let base = if is_folder { root } else { root.parent().unwrap_or(root) };
    let output = fs::canonicalize(&settings.output).ok();
    let (mut found, mut passed_over) = (Vec::new(), Vec::new());
    let mut pending = vec![root.clone()];
    while let Some(path) = pending.pop() {
        if found.len() + passed_over.len() + pending.len() > MOST_FILES {
            let root = root.display();
            return Err(Failure::BadInput(format!("«{root}» tiene más de {MOST_FILES} archivos")));
        }
        let name = path.strip_prefix(base).unwrap_or(&path).to_string_lossy().into_owned();
        // What the user names is taken as it is.
        let is_named = path == *root;
        let reason = if !is_named && file_name(&path).starts_with('.') {
            "está oculto".into()
        } else if !is_named && path.is_symlink() {
            "es un enlace simbólico".into()
        } else if path.is_dir() {
            if !is_named && fs::canonicalize(&path).ok() == output {
                continue;
            }
            // A folder that cannot be read may hold a student's work, so nothing is graded.
            let inside = files::list(&path).map_err(|error| files::cannot_read(&path, &error))?;
            pending.extend(inside.into_iter().rev());
            continue;
        } else {
            match identify(problem, &path, is_named) {
                Ok((key, language)) => {
                    let page = String::new();
                    found.push(Submission { key, path, name, language, page, shares_key: false });
                    continue;
                }
                Err(reason) => reason,
            }
        };
        passed_over.push(PassedOver { name, reason });
    }
    found.sort_by(|a, b| (a.key.len(), &a.key).cmp(&(b.key.len(), &b.key)));
    name_pages(&mut found);
    Ok((found, passed_over))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The key and the language of the file at `path`, or why it is no submission.
fn identify(problem: Problem, path: &Path, is_named: bool) -> Result<(String, Language), String> {
    if !fs::metadata(path).map_err(|error| io_cause(&error))?.is_file() {
        return Err("no es un archivo normal".into());
    }
    let name = file_name(path);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let language = Language::of(extension).ok_or(match extension {
        "zip" | "rar" | "7z" | "gz" | "tgz" | "tar" => "está comprimido; descomprímalo y repita",
        "h" | "hpp" => "es una cabecera; cada entrega debe ser un solo archivo",
        _ => "no es código en C, C++, Java, Python ni Rust",
    })?;
    // To GCC a capital `.C` is C++, and on Windows it is just C typed in capitals.
    let uses_cpp = || {
        let source = fs::File::open(path).and_then(files::read_bounded).unwrap_or_default();
        let source = files::decode(&source);
        ["<iostream>", "using namespace", "std::"].iter().any(|sign| source.contains(sign))
    };
    let language =
        if path.extension() == Some("C".as_ref()) && uses_cpp() { Language::Cpp } else { language };
    match key(problem, stem) {
        Some(key) => Ok((key, language)),
        None if is_named => Ok((String::new(), language)),
        None => Err(format!("su nombre no es como {}07.{extension}", problem.name())),
    }
}

/// The key in a lower-case file `stem`: empty if it has none, or two numbers that could each be it.
/// Moodle may put words before the name, and a browser `(1)` after.
fn key(problem: Problem, stem: &str) -> Option<String> {
    const GAPS: [char; 3] = [' ', '_', '-'];
    let stem = stem.replace("9x9", "").replace("3x3", "");
    let key_at = |(at, name): (usize, &str)| {
        let (before, after) = (&stem[..at], &stem[at + name.len()..]);
        let after = after.trim_start_matches("zz").trim_start_matches(GAPS);
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &after[..after.len() - rest.len()];
        if digits.is_empty() {
            let is_bare = before.is_empty() || before.ends_with("assignsubmission_file_");
            return (is_bare && (rest.is_empty() || rest.starts_with('('))).then(String::new);
        }
        if rest.trim_start_matches(GAPS).starts_with(|c: char| c.is_ascii_digit()) {
            return Some(String::new());
        }
        // A key goes into the names of other files, which have a limit too.
        (digits.len() <= 20).then(|| format!("{:0>2}", digits.trim_start_matches('0')))
    };
    stem.rmatch_indices(problem.name()).find_map(key_at)
}

fn name_pages(submissions: &mut [Submission]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for submission in submissions.iter_mut() {
        let count = uses.entry(submission.key.clone()).and_modify(|count| *count += 1).or_insert(1);
        let key = if submission.key.is_empty() { "sin-clave" } else { &submission.key };
        submission.page =
            if *count == 1 { format!("{key}.html") } else { format!("{key}-{count}.html") };
    }
    for submission in submissions {
        submission.shares_key = !submission.key.is_empty() && uses[&submission.key] > 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_is_read_from_names_as_students_write_them() {
        for (stem, expected) in [
            ("flojo07", Some("07")),
            ("flojo7", Some("07")),
            ("flojo00", Some("00")),
            ("flojo_123", Some("123")),
            ("flojo07 (2)", Some("07")),
            ("grupo 3_4411_assignsubmission_file_flojo07", Some("07")),
            ("flojozz", Some("")),
            ("flojo", Some("")),
            ("flojo (1)", Some("")),
            ("flojozz41", Some("41")),
            ("flojo46_caballo_flojo", Some("46")),
            ("flojo07_v2", Some("07")),
            ("flojo9x9_07", Some("07")),
            ("flojo_3x3", Some("")),
            ("tarea2_flojo_2026_12", Some("")),
            ("flojo_util", None),
            ("test_flojo", None),
            ("malas07", None),
        ] {
            assert_eq!(key(Problem::Lazy, stem).as_deref(), expected, "{stem}");
        }
    }
}
