//! Who is in the class: those who handed in now, and those who were graded before.

mod identity;
pub mod participants;
pub mod people;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use board_check::text::plain_words;
use board_cli::{Failure, files};
use examiners::Catalogue;

use crate::handin::{Channel, HandIn, Places};
use crate::record::history;
use crate::record::timeline::{self, Arrival, Given, Report};
use crate::report::REPLACED;
use crate::results::{History, Participant, Student, Version, store};
use identity::Identity;
use participants::is_anonymous;

pub struct Member {
    pub id: String,
    pub name: String,
    pub page: String,
    pub is_from_moodle: bool,
    hand_in: Option<HandIn>,
    /// The rows of the worksheet that it could be of, if it has only a name.
    candidates: BTreeSet<String>,
    stored: Option<PathBuf>,
    /// This run gives everybody's work, and none as Moodle names it.
    has_whole_class: bool,
}

/// A member's hand-ins, once the one that is given now is among them.
pub struct Loaded {
    /// The hand-in that counts, with no results.
    pub student: Student,
    pub history: History,
    pub stored: Option<Student>,
    /// The digest of the hand-in that counted before this run.
    pub previous: Option<String>,
    pub arrival: Arrival,
    pub report: Option<Report>,
}

/// Everybody, by name. With no `earlier` results to add to, `hand_ins` are taken as they are.
pub fn merge(
    mut hand_ins: Vec<HandIn>,
    earlier: Option<&Path>,
    participants: &[Participant],
) -> Result<Vec<Member>, Failure> {
    let (mut stored, mut stored_files) = (Vec::new(), Vec::new());
    if let Some(earlier) = earlier {
        stored_files = store::list(earlier)?;
        for (_, path) in &stored_files {
            stored.push(Identity::of(&store::load(path)?));
        }
        identity::recognise(&mut hand_ins, &stored, participants)?;
    }
    let mut members = Vec::new();
    for hand_in in hand_ins {
        let Student { id, name, page, is_from_moodle, .. } = hand_in.student.clone();
        members.push(Member {
            id,
            name,
            page,
            is_from_moodle,
            candidates: match hand_in.channel {
                Channel::Name => identity::candidates(&hand_in.student, participants),
                _ => BTreeSet::new(),
            },
            hand_in: Some(hand_in),
            stored: None,
            has_whole_class: false,
        });
    }
    if earlier.is_none() {
        return Ok(members);
    }
    for (Identity { id, name, is_from_moodle }, (page, path)) in
        stored.into_iter().zip(stored_files)
    {
        match members.iter_mut().find(|member| member.id == id) {
            // A copy that a file manager made has the longer name.
            Some(member) if member.stored.is_some() && member.page.len() <= page.len() => {}
            Some(member)
                if !is_same(&member.name, &name)
                    && !is_anonymous(&name)
                    && !is_anonymous(&member.name) =>
            {
                return Err(Failure::BadInput(format!(
                    "el id {id} es de «{}», y en «{}» era de «{name}». Si son de otra tarea o de \
                     otro grupo, use otra --salida; si es la misma persona, quite ese archivo",
                    member.name,
                    path.display(),
                )));
            }
            Some(member) => {
                (member.page, member.stored) = (page, Some(path));
                member.is_from_moodle |= is_from_moodle;
            }
            None => members.push(Member {
                id,
                name,
                page,
                is_from_moodle,
                hand_in: None,
                candidates: BTreeSet::new(),
                stored: Some(path),
                has_whole_class: false,
            }),
        }
    }
    let is_given_by_name =
        |member: &Member| member.hand_in.as_ref().is_some_and(|it| it.channel == Channel::Name);
    if members.iter().all(is_given_by_name) {
        members.iter_mut().for_each(|member| member.has_whole_class = true);
    }
    let mut taken: HashSet<String> = members.iter().map(|member| member.page.clone()).collect();
    for member in members.iter_mut().filter(|member| member.page.is_empty()) {
        member.page = free_page(&member.id, &taken);
        taken.insert(member.page.clone());
    }
    members.sort_by_cached_key(|member| order(&member.id, &member.name));
    Ok(members)
}

/// Where a person comes in a list: keys by number, and then names.
pub fn order(id: &str, name: &str) -> (u64, Vec<String>, String) {
    (name.parse().unwrap_or(u64::MAX), plain_words(name), id.into())
}

fn is_same(name: &str, other: &str) -> bool {
    identity::letters(name) == identity::letters(other)
}

/// A name for the page of `id` that is safe on any disk and in a link, and not `taken`.
pub fn free_page(id: &str, taken: &HashSet<String>) -> String {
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
    /// Reads the member's hand-ins, with their `rows` in this run's worksheet. `back_to` is the
    /// number of the one that the teacher wants.
    pub fn load(
        &self,
        catalogue: &Catalogue,
        places: &Places,
        rows: &[&Participant],
        back_to: Option<usize>,
    ) -> Result<Loaded, Failure> {
        let (mut stored, mut history) = (None, History::default());
        if let Some(path) = &self.stored {
            let student;
            (student, history) = store::load_with_history(path)?;
            if history.versions.is_empty() {
                let mut snapshots = self.snapshots(path);
                snapshots.push(student.clone());
                history = history::from_snapshots(&snapshots);
            }
            stored = Some(student);
        }
        let previous = history.versions.get(history.current).map(|it| it.digest.clone());
        let report = Report::of(rows, self.hand_in.as_ref().map(|hand_in| hand_in.channel));
        let reported = report.as_ref().map(|it| (timeline::record(&mut history, it), it));
        let mut arrival = Arrival::Current;
        if let Some(hand_in) = &self.hand_in {
            let version = history::version_of(&hand_in.read(places)?);
            let added =
                history::add(&mut history, version, hand_in.is_partial, stored.as_ref(), catalogue);
            if added.is_new && self.candidates.len() > 1 {
                return Err(identity::whose(&self.name, self.candidates.clone()));
            }
            let given = Given {
                added,
                channel: hand_in.channel,
                downloaded: hand_in.downloaded,
                is_on_disk: hand_in.is_on_disk(),
                is_listed: !rows.is_empty(),
                has_whole_class: self.has_whole_class,
            };
            arrival = timeline::place(&mut history, &given, reported);
        }
        if let Some(number) = back_to {
            timeline::go_back(&mut history, number, &self.name)?;
            arrival = Arrival::Current;
        }
        let Version { files, unread, remarks, .. } = history.versions[history.current].clone();
        let student = Student {
            id: self.id.clone(),
            name: self.name.clone(),
            page: self.page.clone(),
            is_from_moodle: self.is_from_moodle,
            remarks,
            files,
            unread,
            ..Student::default()
        };
        Ok(Loaded { student, history, stored, previous, arrival, report })
    }

    /// What earlier runs stored of this member in the place of the file at `path`, the oldest first.
    fn snapshots(&self, path: &Path) -> Vec<Student> {
        let results = path.ancestors().nth(2).expect("it lies in the results' data");
        let mut snapshots = Vec::new();
        for folder in files::list(&results.join(REPLACED)).unwrap_or_default() {
            let snapshot = store::load(&folder.join(store::path(&self.page)));
            snapshots.extend(snapshot.ok().filter(|student| student.id == self.id));
        }
        snapshots
    }
}
