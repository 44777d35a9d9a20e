//! Who is in the class: those who handed in now, and those who were graded before.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use board_check::text::plain_words;
use board_cli::Failure;
use examiners::Catalogue;

use crate::handin::HandIn;
use crate::results::{Student, store};

pub struct Member {
    id: String,
    name: String,
    page: String,
    hand_in: Option<HandIn>,
    stored: Option<PathBuf>,
}

/// Everybody, by name. With no `earlier` results to add to, `hand_ins` are taken as they are.
pub fn merge(hand_ins: Vec<HandIn>, earlier: Option<&Path>) -> Result<Vec<Member>, Failure> {
    let mut members = Vec::new();
    for hand_in in hand_ins {
        let Student { id, name, page, .. } = hand_in.student.clone();
        members.push(Member { id, name, page, hand_in: Some(hand_in), stored: None });
    }
    let Some(earlier) = earlier else { return Ok(members) };
    let mut stored = Vec::new();
    for (page, path) in store::list(earlier)? {
        let Student { id, name, .. } = store::load(&path)?;
        stored.push((id, name, page, path));
    }
    let names: Vec<Vec<String>> = stored.iter().map(|(_, name, ..)| plain_words(name)).collect();
    let namesakes = |name: &str| {
        let words = plain_words(name);
        names.iter().filter(|other| **other == words).count()
    };
    for (id, name, page, path) in stored {
        if members.iter().all(|member| member.id != id) {
            // A folder with a student's name, as when the teacher unpacks a rar, is that student's.
            let is_theirs =
                |member: &&mut Member| member.id == member.name && is_same(&member.name, &name);
            if let Some(member) = members.iter_mut().find(is_theirs)
                && namesakes(&name) == 1
            {
                (member.id, member.name) = (id.clone(), name.clone());
            }
        }
        match members.iter_mut().find(|member| member.id == id) {
            // A copy that a file manager made has the longer name.
            Some(member) if member.stored.is_some() && member.page.len() <= page.len() => {}
            Some(member) if !is_same(&member.name, &name) => {
                return Err(Failure::BadInput(format!(
                    "el id {id} es de «{}», y en «{}» era de «{name}». Si son de otra tarea o de \
                     otro grupo, use otra --salida; si es la misma persona, quite ese archivo",
                    member.name,
                    path.display(),
                )));
            }
            Some(member) => (member.page, member.stored) = (page, Some(path)),
            None => members.push(Member { id, name, page, hand_in: None, stored: Some(path) }),
        }
    }
    let mut taken: HashSet<String> = members.iter().map(|member| member.page.clone()).collect();
    for member in members.iter_mut().filter(|member| member.page.is_empty()) {
        member.page = free_page(&member.id, &taken);
        taken.insert(member.page.clone());
    }
    members.sort_by_cached_key(|member| {
        (member.name.parse().unwrap_or(u64::MAX), plain_words(&member.name), member.id.clone())
    });
    Ok(members)
}

fn is_same(name: &str, other: &str) -> bool {
    plain_words(name) == plain_words(other)
}

/// A name for the page of `id` that is safe on any disk and in a link, and not `taken`.
fn free_page(id: &str, taken: &HashSet<String>) -> String {
    let words = plain_words(id).join("-");
    let mut base: String = words.chars().filter(char::is_ascii).take(60).collect();
    if !base.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        base = "alumno".into();
    }
    let mut page = base.clone();
    for number in 2.. {
        if !taken.contains(&page) {
            break;
        }
        page = format!("{base}-{number}");
    }
    page
}

impl Member {
    /// The student's files as they are now, with no results, and what was stored before.
    pub fn load(
        &self,
        catalogue: &Catalogue,
        scratch: &Path,
    ) -> Result<(Student, Option<Student>), Failure> {
        let stored = self.stored.as_deref().map(store::load).transpose()?;
        let mut student = match (&self.hand_in, &stored) {
            (Some(hand_in), _) => hand_in.read(scratch),
            (None, stored) => stored.clone().expect("a member comes from one place or the other"),
        };
        if let (Some(hand_in), Some(stored)) = (&self.hand_in, &stored) {
            student.is_from_moodle |= stored.is_from_moodle;
            if hand_in.is_partial {
                keep_other_programs(catalogue, &mut student, stored);
            }
        }
        (student.id, student.name) = (self.id.clone(), self.name.clone());
        student.page = self.page.clone();
        student.programs.clear();
        student.tries.clear();
        student.doubts.clear();
        Ok((student, stored))
    }
}

/// Adds to `student` the `stored` programs for the problems that the new files do not name.
fn keep_other_programs(catalogue: &Catalogue, student: &mut Student, stored: &Student) {
    let paths = student
        .files
        .iter()
        .map(|file| &file.path)
        .chain(student.unread.iter().map(|file| &file.name));
    let named: Option<Vec<&str>> = paths.map(|path| catalogue.named_in(path)).collect();
    let Some(named) = named else { return };
    for program in stored.programs.iter().filter(|program| !named.contains(&&*program.problem)) {
        for source in stored.sources_of(program) {
            if student.files.iter().all(|file| file.path != source.path) {
                student.files.push(source.clone());
            }
        }
    }
    student.files.sort_by(|a, b| a.path.cmp(&b.path));
}
