//! The files of a new assignment: built in, our example of own exercises, or a copy of another.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use board_cli::{Failure, files};
use board_core::Random;
use examiners::own::{Judging, SUPPLIED};
use examiners::{Problem, Wording, sets};
use walkdir::WalkDir;

use crate::assignment::{FILE_NAME, Plan, SOLUTIONS};
use crate::replace::{Contents, Planned};
use crate::report::handout::{self, markdown::Markdown};

pub const EXAMPLE_NAME: &str = "propia";

pub const EXAMPLE: &str = include_str!("../../../samples/propia/tarea.toml");

/// The files, by their paths from the assignment's folder. The first to be put at a path stays.
#[derive(Default)]
pub struct Folder {
    files: BTreeMap<PathBuf, Box<dyn Contents>>,
    /// Whether any case was drawn from the seed.
    pub has_drawn: bool,
}

impl Folder {
    pub fn with(files: Vec<Planned>) -> Self {
        Self { files: files.into_iter().collect(), has_drawn: false }
    }

    /// That of `plan`, with all that belongs to it in `home`, if it has one. A built-in problem's
    /// group is drawn from `seed` if it is not stored. With `draws_all` it is drawn in any case, and
    /// of the stored cases only those stay that have another name.
    pub fn of(
        plan: &Plan,
        home: Option<&Path>,
        seed: u64,
        draws_all: bool,
    ) -> Result<Self, Failure> {
        let (mut folder, mut random) = (Self::default(), Random::new(seed));
        folder.put(FILE_NAME, Vec::from(&*plan.text));
        for part in &plan.assignment.parts {
            let Some(reference) = part.problem.reference() else { continue };
            for group in &part.groups {
                let place: PathBuf = ["casos", part.problem.name(), &group.name].iter().collect();
                let is_stored = home.is_some_and(|home| home.join(&place).exists());
                if is_stored && !draws_all {
                    continue;
                }
                match reference.secret(&group.name, &mut random) {
                    Some(drawn) => {
                        for (path, bytes) in sets::as_files(&sets::numbered(drawn), &place, "out")?
                        {
                            folder.put(path, bytes);
                        }
                        folder.has_drawn = true;
                    }
                    None if is_stored => {}
                    None => {
                        let cause =
                            format!("juez no sabe generar los casos de «{}»", place.display());
                        return Err(Failure::BadInput(cause));
                    }
                }
            }
        }
        if let Some(home) = home {
            folder.copy(home, "casos".as_ref())?;
            folder.copy(home, SOLUTIONS.as_ref())?;
            folder.copy(home, SUPPLIED.as_ref())?;
            for problem in &plan.assignment.catalogue.problems {
                let is_measured =
                    plan.assignment.parts.iter().any(|it| it.problem.name() == problem.name());
                if is_measured || problem.exercise().is_some() {
                    folder.copy_files_of(&**problem, home)?;
                }
            }
        }
        for part in &plan.assignment.parts {
            if let Wording::BuiltIn(text) = part.problem.statement().wording {
                folder.put(handout::editable(&*part.problem), Vec::from(text));
            }
            if let Some(starter) = part.problem.starter() {
                folder.put(starter.path, starter.text.into_bytes());
            }
        }
        Ok(folder)
    }

    pub fn into_files(self) -> Vec<Planned> {
        self.files.into_iter().collect()
    }

    fn put(&mut self, path: impl Into<PathBuf>, contents: impl Contents + 'static) {
        self.files.entry(path.into()).or_insert_with(|| Box::new(contents));
    }

    /// Copies the statement of `problem`, the files that it names, its starter and its checker.
    fn copy_files_of(&mut self, problem: &dyn Problem, home: &Path) -> Result<(), Failure> {
        let mut paths =
            Vec::from_iter(problem.starter().map(|starter| PathBuf::from(starter.path)));
        let statement = match problem.statement().wording {
            Wording::BuiltIn(_) => Some(handout::editable(problem)),
            Wording::File(file) => Some(file),
            Wording::Written(text) => {
                paths.extend(Markdown::written(home, text).named_files());
                None
            }
            Wording::Missing => None,
        };
        if let Some(file) = statement.filter(|file| home.join(file).exists()) {
            if handout::is_markdown(&file) {
                paths.extend(Markdown::open(home, &file)?.named_files());
            } else {
                // What LaTeX includes is not known, so a folder of its own goes whole.
                paths.extend(
                    file.parent().filter(|it| it.file_name().is_some()).map(Path::to_owned),
                );
            }
            paths.push(file);
        }
        if let Some(Judging::Checker(checking)) = problem.exercise().map(|it| &it.settings.judging)
        {
            paths.extend(checking.files(home));
        }
        paths.iter().try_for_each(|path| self.copy(home, path))
    }

    /// Copies the file or the folder at `path` from `home`, if there is one.
    fn copy(&mut self, home: &Path, path: &Path) -> Result<(), Failure> {
        let source = home.join(path);
        if !source.exists() {
            return Ok(());
        }
        let Some(place) = inside(path) else {
            let cause = "está fuera de la carpeta de la tarea, y no se puede copiar con ella";
            return Err(Failure::BadInput(format!("«{}» {cause}", source.display())));
        };
        for found in WalkDir::new(&source).follow_links(true) {
            let found = found.map_err(|error| {
                let path = error.path().unwrap_or(&source).to_owned();
                files::cannot_read(&path, &error.into())
            })?;
            if found.file_type().is_file() {
                let below = found.path().strip_prefix(&source).expect("it was found there");
                self.put(place.iter().chain(below).collect::<PathBuf>(), found.into_path());
            }
        }
        Ok(())
    }
}

/// `path` without its `.` and `..`, unless it leaves the folder that it starts from.
fn inside(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}
