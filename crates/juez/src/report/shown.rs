//! How the pages and the console show figures and verdicts.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use board_check::Verdict;
use board_check::text::excerpt;
use runner::LineNote;

use crate::results::{CaseMark, Class, Grade, ProgramGrade, Student, Work};

/// The median lines of code of each problem and language.
pub struct Medians(BTreeMap<(String, String), f64>);

impl Medians {
    pub fn of(&self, problem: &str, language: &str) -> f64 {
        self.0[&(problem.to_owned(), language.to_owned())]
    }
}

pub fn median_lines(class: &Class) -> Medians {
    let mut lines: BTreeMap<_, Vec<f64>> = BTreeMap::new();
    // Partners have one hand-in, which counts once.
    let mut seen = HashSet::new();
    let hand_ins = class.grades.iter().filter(|grade| seen.insert(&grade.hand_in));
    for program in hand_ins.flat_map(|grade| &grade.programs) {
        let kind = (program.problem.clone(), program.language.clone());
        lines.entry(kind).or_default().push(program.lines as f64);
    }
    Medians(lines.into_iter().map(|(kind, lines)| (kind, median(lines))).collect())
}

/// The median of `values`, of which there is at least one.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2].midpoint(values[(values.len() - 1) / 2])
}

/// Points to two decimals, or a dash for those that are pending.
pub fn points(points: &Option<f64>) -> String {
    points.map_or("—".into(), |points| format!("{points:.2}"))
}

/// What the marks of a pending `grade` add up to so far.
pub fn so_far(grade: &Grade) -> String {
    worth(&grade.marks.iter().map(|mark| mark.points.unwrap_or(mark.earned)).sum())
}

/// The points that something is worth.
pub fn worth(points: &f64) -> String {
    board_check::text::points(*points)
}

/// A key, or a dash for none.
pub fn key(id: &str) -> &str {
    if id.is_empty() { "—" } else { id }
}

/// A score as a whole percentage, which is 100 only for a full score.
pub fn percent(score: &f64) -> u32 {
    ((score * 100.0).round() as u32).min(if *score < 1.0 { 99 } else { 100 })
}

pub fn milliseconds(time: &Duration) -> String {
    format!("{:.1}", time.as_secs_f64() * 1000.0)
}

/// The name of a `verdict`, and its meaning. A verdict tells what `juez` did, which no mark by hand
/// changes: only the rubric may call anything pending.
pub fn words(verdict: &Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::NotGraded => ("SIN VEREDICTO", "juez no pudo decidir, y eso no es un cero"),
        _ => (verdict.name(), verdict.words().2),
    }
}

/// The class that colours a `verdict`.
pub fn colour(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Optimal => "bien",
        Verdict::Valid => "parcial",
        Verdict::Invalid | Verdict::NotText => "mal",
        Verdict::NoCompile | Verdict::NotGraded => "nada",
        _ => "corte",
    }
}

/// A case in a crowded table.
pub fn sign(case: &CaseMark) -> String {
    let is_in_part = case.verdict.is_legal() && case.score < 1.0;
    if is_in_part { percent(&case.score).to_string() } else { case.verdict.words().1.into() }
}

/// How `program` did on its cases, in one line.
pub fn tally(program: &ProgramGrade) -> String {
    let (optimal, all) = (program.count(Verdict::Optimal), program.cases.len());
    format!("{optimal} de {all} casos óptimos, en {} ms de procesador", program.milliseconds())
}

/// The id in a page of the file of `student` at `path`. That of a line adds `-NUMBER`.
pub fn anchor(student: &Student, path: &str) -> String {
    let place = student.files.iter().position(|file| file.path == path);
    format!("archivo{}", place.map_or(0, |place| place + 1))
}

/// Why each program of `student` fails, where that is known, with the text of the line.
pub fn diagnoses(student: &Student) -> Vec<(&LineNote, String)> {
    let mut diagnoses = Vec::new();
    for program in &student.programs {
        if let Work::Examined(examination) = &program.work
            && let Some(note) = &examination.diagnosis
        {
            let source = student.files.iter().find(|file| file.path == note.file);
            let line = source.and_then(|source| source.text.lines().nth(note.line.checked_sub(1)?));
            diagnoses.push((note, excerpt(line.unwrap_or_default().trim(), 200)));
        }
    }
    diagnoses.dedup();
    diagnoses
}
