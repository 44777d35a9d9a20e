//! One way to share out the files of a download among students.

use std::collections::BTreeMap;

use runner::kinds;

use super::files::{File, Level, Role};
use super::layouts::Layout;
use super::pattern::Fit;

/// A file, and what says whose it is.
pub struct Owned {
    pub layout: Layout,
    pub fit: Fit,
    pub file: File,
}

#[derive(Default)]
pub struct Reading {
    /// The files of each student, by id.
    pub students: BTreeMap<String, Vec<Owned>>,
    /// Those that are nobody's.
    pub strays: Vec<File>,
}

impl Reading {
    /// The files of `level`, given the owner of each.
    pub fn of(level: &Level, owners: impl IntoIterator<Item = Option<(Layout, Fit)>>) -> Self {
        let mut reading = Self { strays: level.outside.clone(), ..Self::default() };
        for (owner, file) in owners.into_iter().zip(level.files.iter().cloned()) {
            match owner {
                Some((layout, fit)) => {
                    let files = reading.students.entry(fit.id.clone()).or_default();
                    files.push(Owned { layout, fit, file });
                }
                None => reading.strays.push(file),
            }
        }
        reading.drop_notes();
        reading
    }

    /// All of `level`, for a student who is called as it is.
    pub fn of_one(level: &Level) -> Self {
        let name = level.name.trim();
        let owner = |file: &File| {
            let own_path = file.path.clone();
            let fit = Fit { id: name.into(), name: name.into(), own_path, ..Fit::default() };
            Some((Layout::OneStudent, fit))
        };
        Self::of(level, level.files.iter().map(owner))
    }

    /// Takes for the teacher's what has no code and lies beside a platform's files, and a loose
    /// text or sheet whose whole name was read as an id.
    fn drop_notes(&mut self) {
        let is_a_download = self.layout().is_a_platform_s();
        let is_a_note = |Owned { layout, fit, file }: &Owned| {
            let is_its_name = !fit.is_a_folder && kinds::stem(file.entry.name()) == fit.id;
            let is_beside_a_download = is_a_download && !layout.is_a_platform_s();
            (is_beside_a_download && !file.role.is_code())
                || (is_its_name && file.role == Role::Other)
        };
        self.students.retain(|_, files| {
            let is_nobody = files.iter().all(is_a_note);
            if is_nobody {
                self.strays.extend(files.drain(..).map(|owned| owned.file));
            }
            !is_nobody
        });
    }

    /// The first layout that accounts for anybody's code, or else for any file.
    pub fn layout(&self) -> Layout {
        let files = self.students.values().flatten();
        let layouts = files.map(|owned| (!owned.file.role.is_code(), owned.layout));
        layouts.min().map_or(Layout::OneStudent, |(_, layout)| layout)
    }

    /// The ids of those who have code; of everybody, if there is none at all.
    pub fn authors(&self) -> Vec<&String> {
        let has_code = |id: &&String| self.students[*id].iter().any(|it| it.file.role.is_code());
        let programmers = Vec::from_iter(self.students.keys().filter(has_code));
        match programmers.is_empty() && self.stray_code().is_empty() {
            true => self.students.keys().collect(),
            false => programmers,
        }
    }

    pub fn stray_code(&self) -> Vec<&File> {
        self.strays.iter().filter(|file| file.role.is_code()).collect()
    }

    /// Gives the files of the student `from` to the one with this `id` and `name`.
    pub fn rename(&mut self, from: &str, id: &str, name: &str) {
        for mut owned in self.students.remove(from).unwrap_or_default() {
            (owned.fit.id, owned.fit.name) = (id.into(), name.into());
            self.students.entry(id.into()).or_default().push(owned);
        }
    }
}
