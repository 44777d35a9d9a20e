//! Grades: what a rubric makes of the results, and the class that they add up to.

use std::collections::HashSet;
use std::time::Duration;

use board_check::Verdict;

use super::{Comparison, SetAside};

/// A graded class.
#[derive(Default)]
pub struct Class {
    pub terms: Terms,
    pub grades: Vec<Grade>,
    /// Those who have a grade, and everybody else on the worksheet.
    pub roll: Vec<Listed>,
    /// The files that belong to no student.
    pub passed_over: Vec<SetAside>,
    /// Programs that are alike, the closest first. They are for the teacher alone.
    pub comparisons: Vec<Comparison>,
    /// How many more pairs are alike.
    pub pairs_left_out: usize,
}

/// The terms on which the grades are given.
#[derive(Default)]
pub struct Terms {
    pub title: String,
    /// When it is due, in words. Empty if it is not said.
    pub due: String,
    /// The limits, in one line.
    pub limits: String,
    /// How points are won and lost, a sentence or two each.
    pub rules: Vec<String>,
    pub rubric: Vec<Heading>,
    /// Each problem's name, with the name and the brief input of each of its cases.
    pub cases: Vec<(String, Vec<(String, String)>)>,
    /// Each problem's name, with whether each of its cases is kept from students.
    pub secrets: Vec<(String, Vec<bool>)>,
}

/// A criterion of the rubric.
#[derive(Clone)]
pub struct Heading {
    pub name: String,
    pub description: String,
    pub points: f64,
    /// Its points come on top of the maximum.
    pub is_bonus: bool,
    pub is_manual: bool,
    /// Below these points the whole grade is 0.
    pub minimum: f64,
}

/// Somebody who has a row in a new `a-mano.xlsx`, and the page from which they are marked.
pub struct Listed {
    pub id: String,
    pub name: String,
    pub page: String,
}

#[derive(Default)]
pub struct Grade {
    pub id: String,
    pub name: String,
    pub page: String,
    /// Somebody else on the roll has this name too.
    pub has_namesake: bool,
    /// The number under which Moodle takes their page, if it does.
    pub moodle_id: Option<String>,
    /// The page of the student whose stored hand-in is marked: this one, or a partner. Empty if
    /// nothing was handed in.
    pub hand_in: String,
    /// The id of the hand-in or the team that partners have in common.
    pub team: String,
    /// The ids of the rows of Moodle's worksheet that get this grade.
    pub participants: Vec<String>,
    /// What became of a hand-in that was given in this run, if it is not simply the first.
    pub arrival: Option<String>,
    /// One for each criterion.
    pub marks: Vec<Mark>,
    /// The indices of the marks by hand that were given for another hand-in or maximum.
    pub outdated: Vec<usize>,
    /// What is pending besides the marks, each with its reason.
    pub undecided: Vec<String>,
    pub lost_for_lateness: Option<f64>,
    pub adjustment: Option<f64>,
    /// The grade, once nothing that could change it is pending.
    pub total: Option<f64>,
    pub remarks: Vec<String>,
    /// Remarks for the teacher alone.
    pub notices: Vec<String>,
    /// How the sum of the marks becomes the grade, a sentence for each step. Empty if it is the sum.
    pub arithmetic: Vec<String>,
    /// Its row in `a-mano.xlsx`, from 1, if it has one.
    pub row: Option<u32>,
    /// The teacher's own words.
    pub comment: String,
    /// One for each of the student's programs, in their order.
    pub programs: Vec<ProgramGrade>,
}

#[derive(Default)]
pub struct Mark {
    /// `None` while a person has to mark it.
    pub points: Option<f64>,
    /// While it has no `points`, those of them that the programs have earned for certain.
    pub earned: f64,
    /// Where the points come from, or why they are pending.
    pub note: String,
    /// How the `note` goes on for the teacher while it is pending: what it is worth, how to settle it.
    pub advice: String,
    /// The teacher's own words on this criterion.
    pub comment: String,
}

pub struct ProgramGrade {
    pub problem: String,
    /// The path of its main file.
    pub name: String,
    pub language: String,
    pub lines: usize,
    /// From 0 to 100, to two decimals, and 100 only if nothing was lost. `None` if not graded.
    pub points: Option<f64>,
    /// One for each case.
    pub cases: Vec<CaseMark>,
    pub remarks: Vec<String>,
    /// What this machine lacks to grade it.
    pub machine_fault: Option<String>,
}

#[derive(Clone, Copy)]
pub struct CaseMark {
    pub verdict: Verdict,
    /// From 0 to 1, after the rubric's rules.
    pub score: f64,
    pub cpu: Duration,
}

impl Terms {
    /// The highest grade without a bonus.
    pub fn maximum(&self) -> f64 {
        self.rubric.iter().filter(|heading| !heading.is_bonus).map(|heading| heading.points).sum()
    }

    pub fn has_bonus(&self) -> bool {
        self.rubric.iter().any(|heading| heading.is_bonus)
    }

    pub fn is_secret(&self, problem: &str, case: usize) -> bool {
        let is_shown = |(name, secrets): &(String, Vec<bool>)| {
            name == problem && secrets.get(case) == Some(&false)
        };
        !self.secrets.iter().any(is_shown)
    }

    /// The name and the brief input of each case of `problem`.
    pub fn cases_of(&self, problem: &str) -> &[(String, String)] {
        self.cases.iter().find(|(name, _)| name == problem).map_or(&[], |(_, cases)| cases)
    }
}

impl Mark {
    /// Why it is pending, for the teacher.
    fn doubt(&self) -> String {
        format!("{}{}", self.note, self.advice)
    }
}

impl Grade {
    /// The name, with the id if another has that name too, as under anonymous marking.
    pub fn label(&self) -> String {
        if self.has_namesake { format!("{} ({})", self.name, self.id) } else { self.name.clone() }
    }

    /// What a person still has to mark, with the reason where there is one. Empty if nothing.
    pub fn pending(&self, terms: &Terms) -> String {
        let mut by_reason: Vec<(String, Vec<&str>)> = Vec::new();
        for (heading, mark) in terms.rubric.iter().zip(&self.marks) {
            if mark.points.is_some() || self.total.is_some() {
                continue;
            }
            match by_reason.iter_mut().find(|(reason, _)| *reason == mark.doubt()) {
                Some((_, names)) => names.push(&heading.name),
                None => by_reason.push((mark.doubt(), vec![&heading.name])),
            }
        }
        let entry = |(reason, names): &(String, Vec<&str>)| {
            format!("{}: {}", names.join(", "), reason.trim_end_matches('.'))
        };
        let mut entries: Vec<String> = by_reason.iter().map(entry).collect();
        entries.extend(self.undecided.iter().cloned());
        entries.join(". ")
    }

    /// Every reason why the grade is pending. Empty if it only awaits the usual marks by hand.
    pub fn doubts(&self, terms: &Terms) -> Vec<String> {
        if self.total.is_some() {
            return Vec::new();
        }
        let (mut reasons, mut unmarked) = (self.undecided.clone(), Vec::new());
        for (index, (heading, mark)) in terms.rubric.iter().zip(&self.marks).enumerate() {
            if mark.points.is_some() {
                continue;
            }
            if self.outdated.contains(&index) {
                reasons.push(format!("{}: {}", heading.name, mark.note));
            } else if heading.is_manual {
                unmarked.push(&*heading.name);
            } else if !reasons.contains(&mark.doubt()) {
                reasons.push(mark.doubt());
            }
        }
        if !reasons.is_empty() && !unmarked.is_empty() {
            reasons.push(format!("falta calificar a mano {}", unmarked.join(", ")));
        }
        reasons
    }

    /// The remarks on the hand-in, and then those on each program after its name.
    pub fn all_remarks(&self) -> Vec<String> {
        let mut all = [&self.notices[..], &self.remarks].concat();
        for program in &self.programs {
            if !program.remarks.is_empty() {
                all.push(format!("{}: {}", program.name, program.remarks.join("; ")));
            }
        }
        all
    }
}

impl ProgramGrade {
    /// The processor time of all its runs.
    pub fn milliseconds(&self) -> u128 {
        self.cases.iter().map(|case| case.cpu).sum::<Duration>().as_micros().div_ceil(1000)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases.iter().filter(|case| case.verdict == verdict).count()
    }
}

impl Class {
    /// Whether a grade is a person's. That of a bare problem is a file's, and nobody is on the roll.
    pub fn names_people(&self) -> bool {
        !self.roll.is_empty()
    }

    /// Those on the worksheet who handed in nothing, and have no grade.
    pub fn absent(&self) -> Vec<&Listed> {
        let graded: HashSet<&str> = self.grades.iter().map(|grade| &*grade.page).collect();
        self.roll.iter().filter(|listed| !graded.contains(&*listed.page)).collect()
    }

    /// Every remark, with the person or the file that it is about.
    pub fn remarks(&self) -> Vec<(String, String)> {
        let mut remarks = Vec::new();
        for grade in &self.grades {
            let own = match self.names_people() {
                true => grade.all_remarks(),
                false => [&grade.remarks[..], &grade.programs[0].remarks].concat(),
            };
            remarks.extend(own.into_iter().map(|remark| (grade.label(), remark)));
        }
        remarks
    }
}
