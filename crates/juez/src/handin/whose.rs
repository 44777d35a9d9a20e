//! Whose each file is.
//!
//! The folders and zips that only wrap the rest are looked through. What they hold is a class if
//! a pattern or a layout gives every program to somebody, and those are several. Otherwise it may
//! be one student's work, and the folder around it says whose. No name is known to be a person's
//! but those of the class, so wherever two readings are possible there is a [`Doubt`].

use std::collections::{BTreeSet, HashMap, HashSet};

use board_check::text::plain_words;
use examiners::Catalogue;
use runner::kinds;

use super::doubts::{self, Doubt, is_a_part, raise};
use super::files::{File, Level, Role, top};
use super::layouts::{Layout, Layouts};
use super::pattern::{Matcher, Pattern};
use super::reading::Reading;
use crate::results::Student;
use crate::results::name::key;

/// A student of an earlier run, or of the worksheet.
pub struct Known {
    pub id: String,
    pub name: String,
    pub paths: Vec<String>,
}

impl From<Student> for Known {
    fn from(Student { id, name, files, unread, .. }: Student) -> Self {
        let paths = files.into_iter().map(|it| it.path).chain(unread.into_iter().map(|it| it.name));
        Self { id, name, paths: paths.collect() }
    }
}

/// An assignment's problems, and the students whom it has already.
pub struct Class<'a> {
    pub catalogue: &'a Catalogue,
    pub layouts: Layouts<'a>,
    known: &'a [Known],
    names: HashSet<String>,
}

impl<'a> Class<'a> {
    pub fn new(catalogue: &'a Catalogue, known: &'a [Known]) -> Self {
        let names = known.iter().map(|student| key(&student.name));
        let names = names.filter(|name| !name.is_empty()).collect();
        Self { catalogue, layouts: Layouts::new(catalogue), known, names }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(&key(name))
    }

    /// The innermost of `levels` that is called as a student of the class.
    fn known_level(&self, levels: &[Level]) -> Option<usize> {
        levels.iter().rposition(|it| self.has(&it.name) && !is_a_part(self.catalogue, &it.name))
    }

    /// Whose the files are, with no pattern but one that is `remembered` from an earlier run.
    pub fn read(&self, levels: &[Level], remembered: Option<&Pattern>) -> Result<Reading, Doubt> {
        let innermost = &levels[levels.len() - 1];
        let reading = self.by_layouts(innermost);
        if reading.layout().is_a_platform_s() {
            doubts::of_ids(&reading)?;
            doubts::of_a_platform(self.catalogue, &reading)?;
            return Ok(reading);
        }
        let known_level = self.known_level(levels);
        if let (Some(Pattern::Names(matcher)), None) = (remembered, known_level)
            && let Ok(reading) = self.by_pattern(matcher, levels)
            && self.is_as_before(matcher, &reading)
        {
            return Ok(reading);
        }
        if !self.is_of_several(&reading) {
            return self.one_student(levels, reading);
        }
        if known_level.is_some() {
            let code = innermost.files.iter().filter(|file| file.role.is_code());
            raise("la carpeta se llama como un alumno, y parece de varios", code)?;
        }
        raise("hay código que no dice de qué alumno es", reading.stray_code())?;
        doubts::of_bundles(self.catalogue, &reading, &innermost.files)?;
        Ok(reading)
    }

    fn is_of_several(&self, reading: &Reading) -> bool {
        reading.authors().iter().filter(|id| !is_a_part(self.catalogue, id)).count() > 1
    }

    /// Whether a pattern that was given for another download has found students in this one. That
    /// it fits shows nothing if it would fit any file.
    fn is_as_before(&self, matcher: &Matcher, reading: &Reading) -> bool {
        let authors = reading.authors();
        let has_one_known = authors.iter().any(|id| self.has(id));
        let is_somebody = |id: &&String| self.has(id) || !is_a_part(self.catalogue, id);
        !authors.is_empty()
            && authors.iter().all(is_somebody)
            && (has_one_known || !matcher.fits_any_file)
    }

    /// The one student whose work `levels` wrap, the innermost of which gave this `reading`.
    fn one_student(&self, levels: &[Level], reading: Reading) -> Result<Reading, Doubt> {
        // Those who handed in no code lie beside that student's folder.
        let of_level = |at: usize| match at {
            0 => Reading::of_one(&levels[0]),
            _ => self.by_layouts(&levels[at - 1]),
        };
        let files = &levels[levels.len() - 1].files;
        if reading.students.is_empty() && files.iter().all(|file| file.role == Role::Other) {
            return Ok(if levels.len() > 1 { of_level(1) } else { reading });
        }
        if let Some(at) = self.known_level(levels) {
            return Ok(of_level(at));
        }

        // A folder that is given holds the students, and a zip may as well be one's.
        let mut named = Vec::new();
        for (at, level) in levels.iter().enumerate() {
            let is_new = named.iter().all(|&it: &usize| key(&levels[it].name) != key(&level.name));
            if (at > 0 || level.is_a_zip) && is_new && !is_a_part(self.catalogue, &level.name) {
                named.push(at);
            }
        }
        let own_id = match reading.authors()[..] {
            [id] if reading.stray_code().is_empty() && !is_a_part(self.catalogue, id) => Some(id),
            _ => None,
        };
        let is_its_key = named.iter().all(|&at| at == 0) && reading.layout() == Layout::Keys;
        if own_id.is_some_and(|id| is_its_key || self.has(id)) {
            return Ok(reading);
        }
        let shown = || levels[0].files.iter().filter(|file| file.role != Role::Other);
        if !self.names.is_empty() {
            doubts::of_one_work(self.catalogue, files, true)?;
            raise("no se sabe de quién es esto: nadie de la clase se llama así", shown())?;
        }
        if own_id.is_some() && named.is_empty() {
            return Ok(reading);
        }
        // A file that is given by itself is called as it is.
        let is_one_file = matches!(&files[..], [file] if kinds::stem(&file.path) == levels[0].name);
        doubts::of_one_work(self.catalogue, files, is_one_file || !named.is_empty())?;
        if named.len() > 1 {
            raise("no se sabe cuál de estos nombres es el del alumno", shown())?;
        }
        let reading = of_level(named.first().copied().unwrap_or(0));
        doubts::of_stamps(&reading)?;
        Ok(reading)
    }

    /// Whose the files are, by the teacher's `pattern`.
    pub fn read_by(&self, pattern: &Pattern, levels: &[Level]) -> Result<Reading, Doubt> {
        match pattern {
            Pattern::Whole => Ok(Reading::of_one(&levels[self.known_level(levels).unwrap_or(0)])),
            Pattern::Names(matcher) => self.by_pattern(matcher, levels),
        }
    }

    /// The innermost level in which `matcher` finds several students is the class. Failing that it
    /// may name a wrapper, unless the layouts find several in it: a pattern that fits nothing else
    /// must not make a class one person.
    fn by_pattern(&self, matcher: &Matcher, levels: &[Level]) -> Result<Reading, Doubt> {
        let mut readings = Vec::from_iter(levels.iter().map(|it| self.by_matcher(matcher, it)));
        let is_one = |reading: &Reading| reading.authors().len() == 1;
        let is_one_known = |it: &Reading| is_one(it) && self.has(it.authors()[0]);
        let innermost = levels.len() - 1;
        let mut at = readings.iter().rposition(|reading| self.is_of_several(reading));
        if at.is_none() && !self.is_of_several(&self.by_layouts(&levels[innermost])) {
            at = readings.iter().position(is_one_known).or(readings.iter().position(is_one));
        }
        let reading = readings.swap_remove(at.unwrap_or(innermost));

        // The teacher's own `flojo.c` may lie beside the students.
        let mut strays = reading.stray_code();
        if at == Some(0) {
            strays.retain(|file| !self.catalogue.is_only_problems(kinds::stem(&file.path)));
        }
        raise("hay archivos que no siguen el patrón de --alumno", strays)?;
        doubts::of_ids(&reading)?;
        Ok(reading)
    }

    fn by_layouts(&self, level: &Level) -> Reading {
        let mut reading = Reading::of(level, self.layouts.owners(&level.files));
        if !reading.layout().is_a_platform_s() {
            let id_in = |name: &str| Some(kinds::stem(name).trim().to_owned());
            self.keep_stored_ids(&mut reading, id_in);
        }
        reading
    }

    fn by_matcher(&self, matcher: &Matcher, level: &Level) -> Reading {
        let owner = |file: &File| Some((Layout::Pattern, matcher.fit(&file.path)?));
        let mut reading = Reading::of(level, level.files.iter().map(owner));
        // `Ana_flojo.c` and `ana_malas.c` are one student's.
        let mut spellings = HashMap::new();
        for id in Vec::from_iter(reading.students.keys().cloned()) {
            let first = spellings.entry(id.to_lowercase()).or_insert(id.clone());
            if *first != id && reading.students[&id][0].fit.name == id {
                reading.rename(&id, first, first);
            }
        }
        self.keep_stored_ids(&mut reading, |name| matcher.fit(name).map(|fit| fit.id));
        reading
    }

    /// A stored student whose id is a part of the names of their files, as `ana` is of
    /// `Tarea2_Ana_flojo.c`, keeps it where `id_in` now reads those names as theirs alone.
    fn keep_stored_ids(&self, reading: &mut Reading, id_in: impl Fn(&str) -> Option<String>) {
        let mut claimants = HashMap::<String, Vec<&Known>>::new();
        for student in self.known.iter().filter(|it| it.id == it.name && it.id.len() > 1) {
            let words = plain_words(&student.id);
            let gave_the_id = |name: &&str| {
                let letters = key(name);
                kinds::stem(name) != student.id && words.iter().all(|it| letters.contains(it))
            };
            let names = student.paths.iter().map(|path| top(path)).filter(gave_the_id);
            let mut ids = BTreeSet::from_iter(names.filter_map(&id_in));
            ids.retain(|id| reading.students.contains_key(id));
            if let (Some(id), true) = (ids.pop_first(), ids.is_empty()) {
                claimants.entry(id).or_default().push(student);
            }
        }
        for (id, claimants) in claimants {
            if let [student] = claimants[..]
                && !reading.students.contains_key(&student.id)
                && !self.has(&id)
            {
                reading.rename(&id, &student.id, &student.name);
            }
        }
    }
}
