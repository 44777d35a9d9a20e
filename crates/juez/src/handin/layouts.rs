//! The forms in which a download says whose each file is, as a table of patterns.
//!
//! A file is of the first row that fits its path. An id is what the pattern's field holds, and no
//! word is ever taken out of it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use examiners::Catalogue;
use runner::kinds;

use super::files::{File, Role};
use super::pattern::{Field, Fit, Matcher, any_problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    Pattern,
    Moodle,
    Canvas,
    /// A folder or an archive for each student.
    Bundles,
    Keys,
    OneStudent,
}

impl Layout {
    pub fn is_a_platform_s(self) -> bool {
        matches!(self, Self::Moodle | Self::Canvas)
    }
}

/// These fit at any depth: with folders, with those of a Moodle before 4.1, and without.
const MOODLE: [&str; 3] = [
    "{nombre}{_participant}_assignsubmission_{plugin}/",
    "{nombre}{_participant}_assignsubmission_{plugin}_/",
    "{nombre}{_participant}_assignsubmission_{plugin}_{archivo}",
];

/// The rest fit from the top of the download.
const TABLE: [(Layout, &str); 13] = [
    (Layout::Canvas, "{late_}{anonymous}_{upload}_{archivo}"),
    (Layout::Canvas, "{late_}{anonymous}_{typed}"),
    (Layout::Canvas, "{person}{_late}_{user}_{upload}_{archivo}"),
    (Layout::Canvas, "{group}{_late}_{user}_{long upload}_{archivo}"),
    (Layout::Canvas, "{group}{_late}_{user}_{typed}"),
    (Layout::Keys, "{problema_}{clave}"),
    (Layout::Keys, "{long key}{_problema}"),
    (Layout::Keys, "{long key}"),
    (Layout::Keys, "{problema}/{problema_}{clave}"),
    (Layout::Keys, "{problema}/{long key}{_problema}"),
    (Layout::Keys, "{problema}/{long key}"),
    (Layout::Bundles, "{id}/"),
    (Layout::Bundles, "{id}"),
];

/// Canvas's row for groups whose names end in a number, as `equipo_1` does. It comes first only
/// where the [`TABLE`] takes that number for the user, and so gives two files one upload.
const NUMBERED_GROUPS: &str = "{numbered group}{_late}_{user}_{long upload}_{archivo}";

/// Canvas writes a group's name in lower case, and it may hold `_`.
const FIELDS: [Field; 13] = [
    ("{_participant}", r"(?:_(?<id>\d+))?"),
    ("{plugin}", "[a-z]+"),
    ("{person}", "(?<name>[^_/]+)"),
    ("{group}", "(?<name>[^_/]+|(?-i:[^A-Z /]+?))"),
    ("{numbered group}", r"(?<name>(?-i:[^A-Z /]+?)_\d\d?)"),
    ("{anonymous}", "(?<anonymous>anon)_(?<id>[[:alnum:]]{5})"),
    ("{late_}", "(?<late>late_)?"),
    ("{_late}", "(?<late>_late)?"),
    ("{user}", r"(?<id>\d+)"),
    ("{upload}", r"(?<upload>\d+)"),
    ("{long upload}", r"(?<upload>\d{3,})"),
    ("{typed}", r"(?<file>text\.html|link\.html)"),
    ("{long key}", r"(?<key>\d{2,20})"),
];

/// Whose Moodle says that `path` is.
pub fn moodle(path: &str) -> Option<Fit> {
    static ROWS: LazyLock<[Matcher; 3]> = LazyLock::new(|| {
        MOODLE.map(|pattern| Matcher::new(pattern, &FIELDS).expect("it is well formed"))
    });
    if !path.contains("_assignsubmission_") {
        return None;
    }
    ROWS.iter().find_map(|row| row.fit(path))
}

pub struct Layouts<'a> {
    catalogue: &'a Catalogue,
    /// [`NUMBERED_GROUPS`], and then the [`TABLE`].
    rows: Vec<(Layout, Matcher)>,
}

impl<'a> Layouts<'a> {
    pub fn new(catalogue: &'a Catalogue) -> Self {
        let problem = any_problem(catalogue, |_| "");
        // `ej10.c` is not the `ej1` of student 0.
        let gap = |word: &str| match word.ends_with(|c: char| c.is_ascii_digit()) {
            true => "[ _-]+",
            false => "[ _-]*",
        };
        let (before, after) = (any_problem(catalogue, gap), format!("[ _-]*{problem}"));
        let mut fields = FIELDS.to_vec();
        fields.extend([
            ("{problema}", &*problem),
            ("{problema_}", &before),
            ("{_problema}", &after),
        ]);
        let mut rows = Vec::new();
        for (layout, pattern) in [(Layout::Canvas, NUMBERED_GROUPS)].into_iter().chain(TABLE) {
            rows.push((layout, Matcher::new(pattern, &fields).expect("it is well formed")));
        }
        Self { catalogue, rows }
    }

    /// Whose each of `files` is. Names such as `uno_2026_1_flojo.c` only look like Canvas's if they
    /// give an id two names, or two files one upload.
    pub fn owners(&self, files: &[File]) -> Vec<Option<(Layout, Fit)>> {
        let by = |rows: &[(Layout, Matcher)]| {
            Vec::from_iter(files.iter().map(|file| self.owner(rows, &file.path, file.role)))
        };
        for rows in [&self.rows[1..], &self.rows[..]] {
            let owners = by(rows);
            if could_be_canvas_s(&owners) {
                return owners;
            }
        }
        by(&self.rows[self.rows.partition_point(|(layout, _)| *layout == Layout::Canvas)..])
    }

    /// Whether a platform, or a problem and a student's key, gave `path` its first name.
    pub fn says_whose(&self, path: &str) -> bool {
        match self.owner(&self.rows[1..], path, Role::Program) {
            Some((Layout::Keys, fit)) => {
                fit.id.len() == 2 && !path.contains('/') && self.catalogue.named_in(path).is_some()
            }
            Some((layout, fit)) => layout.is_a_platform_s() && fit.is_at_the_top,
            None => false,
        }
    }

    fn owner(&self, rows: &[(Layout, Matcher)], path: &str, role: Role) -> Option<(Layout, Fit)> {
        if let Some(fit) = moodle(path) {
            return Some((Layout::Moodle, fit));
        }
        for (layout, matcher) in rows {
            let Some(fit) = matcher.fit(path).filter(|fit| fit.is_at_the_top) else { continue };
            let is_a_problem = |name: &str| self.catalogue.is_only_problems(name);
            let applies = match layout {
                Layout::Bundles if fit.is_a_folder => role.is_code() || !is_a_problem(&fit.id),
                Layout::Bundles => role == Role::Archive,
                Layout::Keys => !fit.is_a_folder && !is_a_problem(kinds::stem(kinds::name(path))),
                _ => !fit.is_a_folder && !is_a_problem(&fit.name),
            };
            if applies {
                return Some((*layout, fit));
            }
        }
        None
    }
}

fn could_be_canvas_s(owners: &[Option<(Layout, Fit)>]) -> bool {
    let (mut names, mut uploads) = (HashMap::new(), HashSet::new());
    for (_, fit) in owners.iter().flatten().filter(|(layout, _)| *layout == Layout::Canvas) {
        let has_one_name = *names.entry(&fit.id).or_insert(&fit.name) == &fit.name;
        if !has_one_name || !uploads.insert((&fit.id, fit.upload)) {
            return false;
        }
    }
    true
}
