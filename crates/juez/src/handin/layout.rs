//! The shape of what the teacher gives: a class, a class inside wrappers, or one student's work.
//!
//! Wrappers are looked through, then the [`TABLE`] or the teacher's pattern says whose each file
//! is, and the result is checked. Names cannot always tell, and then nothing is graded.

use std::collections::{BTreeMap, BTreeSet};

use board_check::text::plain_words;
use runner::kinds;

use super::by_person::Known;
use super::doubts;
use super::files::{self, File, Role, top};
use super::names::Names;
use super::owner::{self, Layout, Owner, TABLE};
use super::pattern::Pattern;

/// How many folders and zips, one inside another, may wrap a class.
const MOST_WRAPPERS: usize = 20;

/// Why nothing is graded, and the paths that show it.
pub struct Doubt(pub &'static str, pub BTreeSet<String>);

impl Doubt {
    pub fn about<'a>(cause: &'static str, files: impl IntoIterator<Item = &'a File>) -> Self {
        Self(cause, files.into_iter().map(|file| file.path.clone()).collect())
    }
}

/// The files of each student, by id, and those that are nobody's.
#[derive(Default)]
pub struct Reading {
    pub students: BTreeMap<String, Vec<(Owner, File)>>,
    pub strays: Vec<File>,
}

impl Reading {
    fn add(&mut self, owner: Option<Owner>, file: &File) {
        match owner {
            Some(it) => self.students.entry(it.id.clone()).or_default().push((it, file.clone())),
            None => self.strays.push(file.clone()),
        }
    }

    /// Takes for the teacher's notes the files of those who have no code, unless `is_a_student`.
    fn drop_notes(&mut self, is_a_student: impl Fn(&Owner) -> bool) {
        self.students.retain(|_, files| {
            let stays = is_a_student(&files[0].0) || files.iter().any(|(_, it)| it.role.is_code());
            if !stays {
                self.strays.extend(files.drain(..).map(|(_, file)| file));
            }
            stays
        });
    }

    /// The first layout that accounts for anybody's work.
    pub fn layout(&self) -> Layout {
        let layouts =
            self.students.values().flatten().map(|(it, file)| (!file.role.is_code(), it.layout));
        layouts.min().map_or(Layout::OneStudent, |(_, layout)| layout)
    }

    /// The ids of those who have code.
    pub fn programmers(&self) -> Vec<&String> {
        let has_code = |id: &&String| self.students[*id].iter().any(|(_, it)| it.role.is_code());
        self.students.keys().filter(has_code).collect()
    }
}

/// A folder or a zip.
pub struct Level {
    pub name: String,
    pub files: Vec<File>,
    /// What lies outside it, none of which is code.
    outside: Vec<File>,
}

impl Level {
    fn all_for_one(&self) -> Reading {
        self.read(|path| Some(Owner::new(Layout::OneStudent, &self.name, &self.name, path)))
    }

    fn read(&self, owner: impl Fn(&str) -> Option<Owner>) -> Reading {
        let mut reading = Reading { strays: self.outside.clone(), ..Reading::default() };
        self.files.iter().for_each(|file| reading.add(owner(&file.path), file));
        reading
    }
}

/// `files`, and then each folder or zip that holds all of their code, from the outside in.
pub fn levels(names: &Names, name: &str, files: Vec<File>) -> Vec<Level> {
    let mut levels = vec![Level { name: name.into(), files, outside: Vec::new() }];
    while levels.len() <= MOST_WRAPPERS {
        let Level { files, outside, .. } = &levels[levels.len() - 1];
        let has_code = files.iter().any(|file| file.role.is_code());
        let mut telling = files.iter().filter(|file| file.role.is_code() || !has_code);
        let Some(first) = telling.next() else { break };
        let (only, is_zip) = (top(&first.path), !first.path.contains('/'));
        let is_a_student_s = owner::is_a_platform_s(only) || is_zip && names.has_plain_key(only);
        let is_a_project = files::is_in_a_java_project(&first.path);
        if is_a_student_s || is_a_project || telling.any(|file| top(&file.path) != only) {
            break;
        }
        let inside = files::inside(files, only);
        if inside.is_empty() {
            break;
        }
        let beside = files.iter().filter(|file| top(&file.path) != only);
        let outside = outside.iter().chain(beside).cloned().collect();
        let name = if is_zip { kinds::stem(only) } else { only }.into();
        levels.push(Level { name, files: inside, outside });
    }
    levels
}

pub struct Reader<'a> {
    pub names: Names<'a>,
    /// The students of earlier runs, and those of the worksheet.
    pub stored: &'a [Known],
}

impl Reader<'_> {
    /// Whose the files are, by their names alone.
    pub fn read(&self, levels: &[Level]) -> Result<Reading, Doubt> {
        let (root, innermost) = (&levels[0], &levels[levels.len() - 1]);
        let reading = self.read_level(innermost)?;
        if matches!(reading.layout(), Layout::Moodle | Layout::Canvas) {
            return Ok(reading);
        }
        let is_somebodys = |at: &usize| self.names.may_be_somebody(&levels[*at].name);
        let words = |at: usize| plain_words(&levels[at].name);
        let stored = self.stored_level(levels);
        let doubt = |cause| Doubt::about(cause, root.files.iter().filter(|it| it.role.is_code()));
        if reading.programmers().len() > 1 {
            return match stored {
                Some(_) => Err(doubt("la carpeta se llama como un alumno, y parece de varios")),
                None => Ok(reading),
            };
        }

        // It is one student's work. A folder or a zip around it says whose, before the files do.
        let named: Vec<usize> = (1..levels.len()).filter(is_somebodys).collect();
        match stored.or(named.first().copied()) {
            None if reading.layout() != Layout::OneStudent => Ok(reading),
            Some(0) if reading.layout() == Layout::Keys => Ok(reading),
            None | Some(0) => Ok(root.all_for_one()),
            Some(at) if stored.is_none() && named.iter().any(|&it| words(it) != words(at)) => {
                Err(doubt("no se sabe cuál de estos nombres es el del alumno"))
            }
            Some(at) => self.read_level(&levels[at - 1]),
        }
    }

    /// The innermost of `levels` that has the name of a known student.
    fn stored_level(&self, levels: &[Level]) -> Option<usize> {
        levels.iter().rposition(|level| self.is_known(&level.name))
    }

    pub fn is_known(&self, name: &str) -> bool {
        let words = plain_words(name);
        self.names.may_be_somebody(name)
            && self.stored.iter().any(|student| plain_words(&student.name) == words)
    }

    /// Whether `reading` would add to a class of people a student with a name such as `flojo`.
    pub fn is_a_stranger_s(&self, reading: &Reading) -> bool {
        let is_nameless = |id: &String| {
            !self.names.may_be_somebody(id) && self.stored.iter().all(|student| student.id != *id)
        };
        reading.layout() == Layout::OneStudent
            && reading.students.keys().any(is_nameless)
            && self.stored.iter().any(|student| self.names.may_be_somebody(&student.name))
    }

    fn read_level(&self, level: &Level) -> Result<Reading, Doubt> {
        let (mut reading, mut left) = (Reading::default(), level.files.iter().collect::<Vec<_>>());
        for row in TABLE {
            for (owner, file) in row(self, &left)?.into_iter().zip(std::mem::take(&mut left)) {
                match owner {
                    Some(_) => reading.add(owner, file),
                    None => left.push(file),
                }
            }
        }
        let is_a_platform_s = matches!(reading.layout(), Layout::Moodle | Layout::Canvas);
        let count = |role: fn(Role) -> bool| level.files.iter().filter(|it| role(it.role)).count();
        let (works, programmers) = (count(Role::is_work), reading.programmers().len());
        let nameless = left.iter().filter(|file| file.role.is_work()).count();
        let is_one_program =
            works == 1 && (programmers > 1 || left.iter().any(|it| it.role.is_code()));
        let is_nameless = nameless == works
            && (works > 0 || reading.students.is_empty() && count(|it| it != Role::Other) > 0);
        if !is_a_platform_s && (is_nameless || is_one_program) {
            doubts::of_one_work(&self.names, &level.files)?;
            return Ok(level.all_for_one());
        }
        let is_a_class = is_a_platform_s || programmers > 1;
        for file in left {
            // In a class, even a folder called `copia` is somebody's.
            let owner = file.path.split_once('/').filter(|(folder, _)| {
                is_a_class && (is_a_platform_s || !self.names.names_a_problem(folder))
            });
            reading.add(owner.map(|(it, rest)| Owner::new(Layout::Folders, it, it, rest)), file);
        }
        reading.drop_notes(|it| {
            it.layout <= Layout::Canvas || !is_a_platform_s && self.names.may_be_somebody(&it.id)
        });
        doubts::of_a_class(&self.names, &reading, &level.files)?;
        reading.strays.extend_from_slice(&level.outside);
        Ok(reading)
    }

    /// Whose the files are, by the teacher's `pattern`. It names a wrapper only if that holds one
    /// student's work, so that a pattern that fits nothing else never makes a class one person.
    pub fn read_by(&self, pattern: &Pattern, levels: &[Level]) -> Result<Reading, Doubt> {
        if let Pattern::Whole = pattern {
            let named = levels.iter().position(|it| self.names.may_be_somebody(&it.name));
            return Ok(levels[self.stored_level(levels).or(named).unwrap_or(0)].all_for_one());
        }
        let read = |level: &Level| {
            let mut reading = level.read(|path| pattern.owner(path));
            reading.drop_notes(|owner| self.names.may_be_somebody(&owner.id));
            reading
        };
        let people = |reading: &Reading| {
            reading.programmers().iter().filter(|id| self.names.may_be_somebody(id)).count()
        };
        let innermost = &levels[levels.len() - 1];
        let is_one_work = || self.read_level(innermost).is_ok_and(|it| it.programmers().len() < 2);
        let reading = (levels.iter().rev().map(read).find(|it| people(it) > 1))
            .or_else(|| {
                levels.iter().map(read).find(|it| people(it) == 1).filter(|_| is_one_work())
            })
            .unwrap_or_else(|| read(innermost));
        // A file that anybody might have named is only passed over, unless nothing else is left.
        let may_be_somebodys = |file: &&File| {
            let is_named = file.path.contains('/') || self.names.loose(&file.path).is_some();
            file.role.is_code() && (is_named || reading.students.is_empty())
        };
        if reading.strays.iter().any(|file| may_be_somebodys(&file)) {
            let strays = reading.strays.iter().filter(may_be_somebodys);
            return Err(Doubt::about("hay archivos que no siguen el patrón de --alumno", strays));
        }
        doubts::of_ids(&reading)?;
        Ok(reading)
    }
}
