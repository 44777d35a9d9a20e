//! From the scores of a student's programs to marks. Nothing is run here, so a new weight or mark
//! costs no time.
//!
//! Of a student's programs for a problem the best counts, unless one that could not be graded might
//! be better.

use board_check::Verdict;
use board_check::text::{plain_words, points};
use examiners::CaseResult;
use runner::{Language, kinds};

use super::rubric::{Assignment, Criterion, Measure, Part};
use super::score::rounded;
use super::total::{Decisions, settle};
use crate::results::{Grade, Mark, ProgramResult, SetAside, Student, Work};

/// Why a person has to give a score, and what is known of it.
#[derive(Default)]
struct Doubt {
    reason: String,
    least: f64,
    /// The score if some pending cases are right, where those are all that is in doubt.
    most: Option<f64>,
    /// What would make them right.
    condition: &'static str,
    for_the_teacher: String,
}

impl Assignment {
    /// The grade of `student`, after the `decisions` of the teacher.
    pub fn grade(&self, student: &Student, decisions: &Decisions) -> Grade {
        let mut scorer = Scorer { assignment: self, student, remarks: student.remarks.clone() };
        let marks = self.criteria.iter().map(|criterion| scorer.mark(criterion)).collect();
        let mut grade = Grade {
            id: student.id.clone(),
            name: student.name.clone(),
            page: student.page.clone(),
            hand_in: student.page.clone(),
            team: student.id.clone(),
            marks,
            remarks: scorer.remarks,
            programs: student.programs.iter().map(|program| self.program_grade(program)).collect(),
            ..Grade::default()
        };
        settle(self, &mut grade, decisions);
        grade
    }
}

struct Scorer<'a> {
    assignment: &'a Assignment,
    student: &'a Student,
    remarks: Vec<String>,
}

impl Scorer<'_> {
    fn remark(&mut self, remark: String) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    fn mark(&mut self, criterion: &Criterion) -> Mark {
        let parts = &self.assignment.parts;
        let measured: Vec<&Part> = match criterion.measure {
            Measure::ByHand => {
                return Mark { note: "se califica a mano".into(), ..Mark::default() };
            }
            Measure::Cases(part) | Measure::Aspect(part, _) => vec![&parts[part]],
            Measure::Speed => parts.iter().filter(|part| !part.groups.is_empty()).collect(),
        };
        let mut families: Vec<Option<&str>> =
            criterion.languages.iter().copied().map(Some).collect();
        if families.is_empty() {
            families.push(None);
        }
        let share = 1.0 / (measured.len() * families.len()) as f64;
        let (mut total, mut notes, mut doubts) = (0.0, Vec::new(), Vec::new());
        for part in measured {
            for &family in &families {
                match self.best(part, family, &criterion.measure) {
                    Ok((score, note)) => {
                        total += share * score;
                        notes.push(note);
                    }
                    Err(mut doubt) => {
                        total += share * doubt.least;
                        let name = part.problem.name();
                        if part.problem.exercise().is_some() && criterion.heading.name != name {
                            doubt.reason = format!("en {name}, {}", doubt.reason);
                        }
                        doubts.push(doubt);
                    }
                }
            }
        }
        let (earned, notes) = (rounded(total, criterion.heading.points), notes.join(". "));
        let Some(first) = doubts.first() else {
            return Mark { points: Some(earned), note: notes, ..Mark::default() };
        };
        let (mut note, mut advice) = (first.reason.trim_end_matches('.').to_owned(), String::new());
        let at_stake: Option<f64> =
            doubts.iter().map(|it| Some(share * (it.most? - it.least))).sum();
        if let Some(at_stake) = at_stake {
            let most = points(rounded(total + at_stake, criterion.heading.points));
            advice = format!("; vale {most} si {}; {} si no", first.condition, points(earned));
        } else if earned > 0.0 {
            // Whoever marks the rest must not give less than this.
            let source = if notes.is_empty() { notes } else { format!(" ({notes})") };
            note += &format!("; ya tiene {} puntos{source}", points(earned));
        }
        if !first.for_the_teacher.is_empty() {
            advice += &format!("; {}", first.for_the_teacher);
        }
        Mark { earned, note, advice, ..Mark::default() }
    }

    /// What is known of the score of `program`, which a person has to give for this `reason`.
    fn doubt(
        &self,
        part: &Part,
        program: &ProgramResult,
        measure: &Measure,
        reason: &str,
    ) -> Doubt {
        let mut doubt =
            Doubt { reason: format!("{}: {reason}", program.files[0]), ..Doubt::default() };
        let Work::Examined(examination) = &program.work else { return doubt };
        let is_pending = |case: &&CaseResult| case.verdict == Verdict::NotGraded;
        let Some(first) = examination.cases.iter().find(is_pending) else { return doubt };
        let supposing = |verdict, score| {
            let mut examination = examination.clone();
            for case in examination.cases.iter_mut().filter(|it| it.verdict == Verdict::NotGraded) {
                (case.verdict, case.score) = (verdict, score);
            }
            let program = ProgramResult { work: Work::Examined(examination), ..program.clone() };
            self.assignment.score(part, &program, measure).ok()
        };
        doubt.least = supposing(Verdict::Invalid, 0.0).unwrap_or(0.0);
        doubt.most = supposing(Verdict::Optimal, 1.0);
        doubt.for_the_teacher = first.for_the_teacher.clone();
        let difference = first.failure.as_ref().and_then(|failure| failure.difference.as_ref());
        let is_marked = difference.is_some_and(|it| !it.obtained.marked.is_empty());
        doubt.condition = match is_marked && !examination.is_provisional {
            true => "la respuesta resaltada es su resultado",
            false => "acierta los casos pendientes",
        };
        doubt
    }

    /// The score of the best program for `part` in a `family` of languages, and a note on it.
    fn best(
        &mut self,
        part: &Part,
        family: Option<&str>,
        measure: &Measure,
    ) -> Result<(f64, String), Doubt> {
        let (student, problem) = (self.student, part.problem.name());
        let is_wanted = |program: &&ProgramResult| {
            let language = Language::named(&program.language);
            program.problem == problem && (family.is_none() || family == language.map(|l| l.family))
        };
        let mut candidates = Vec::from_iter(student.programs.iter().filter(is_wanted));
        // Speed is that of the program whose answers count, and of equals the first does.
        if matches!(measure, Measure::Speed) {
            let speed = |program| self.assignment.score(part, program, measure).unwrap_or(0.0);
            candidates.sort_by(|a, b| speed(b).total_cmp(&speed(a)));
        }
        let choosing = if matches!(measure, Measure::Speed) { &Measure::Cases(0) } else { measure };
        let (mut best, mut doubts) = (None::<(f64, &ProgramResult)>, Vec::new());
        let mut worst = f64::INFINITY;
        for &program in &candidates {
            let score = self.assignment.score(part, program, choosing);
            worst = worst.min(score.clone().unwrap_or(0.0));
            match score {
                Ok(score) if best.is_none_or(|(most, _)| score > most) => {
                    best = Some((score, program))
                }
                Ok(_) => {}
                Err(reason) => doubts.push(self.doubt(part, program, measure, &reason)),
            }
        }
        let unread = student.unread.iter().find(|file| self.may_hide_a_program(file, problem));
        let unread = unread.map(|file| format!("{} {}", file.name, file.reason));
        let unfound = student.doubts.get(problem).filter(|_| candidates.is_empty()).cloned();
        doubts.extend(unread.or(unfound).map(|reason| Doubt { reason, ..Doubt::default() }));
        if !doubts.is_empty() && best.is_none_or(|(score, _)| score < 1.0) {
            // A program with better answers may be a slower one.
            let certain =
                best.filter(|_| !matches!(measure, Measure::Speed)).map_or(0.0, |it| it.0);
            let least = doubts.iter().map(|doubt| doubt.least).fold(certain, f64::max);
            let most = doubts.iter().try_fold(least, |most, doubt| Some(most.max(doubt.most?)));
            return Err(Doubt { least, most, ..doubts.remove(0) });
        }

        let Some((most, program)) = best else {
            let language = family.map(|family| format!(" en {family}")).unwrap_or_default();
            let missing = format!("no entregó un programa de {problem}{language}");
            self.remark(missing.clone());
            return Ok((0.0, missing));
        };
        let file = &program.files[0];
        let is_its_main_measure = matches!(measure, Measure::Cases(_)) || part.groups.is_empty();
        if worst < most && is_its_main_measure {
            let count = candidates.len();
            self.remark(format!("de {count} programas para {problem} se tomó {file}, el mejor"));
        }
        let score = self
            .assignment
            .score(part, program, measure)
            .map_err(|reason| Doubt { reason, ..Doubt::default() })?;
        let finding = match (measure, &program.work) {
            (Measure::Aspect(_, aspect), Work::Examined(examination)) => {
                examination.findings.iter().find(|finding| finding.aspect == *aspect)
            }
            _ => None,
        };
        let note = match (finding, &program.work) {
            (Some(finding), _) => finding.reason.clone(),
            (None, Work::DidNotCompile(_)) => "no compila".into(),
            (None, _) => format!("{} %", points(rounded(score, 100.0))),
        };
        Ok((score, format!("{file}: {note}")))
    }

    /// Whether a `file` that was not read may be the student's program for `problem`. An archive
    /// may. So may a document or a picture, but not beside a program for that problem, nor beside
    /// any other if its name says what it is.
    fn may_hide_a_program(&self, file: &SetAside, problem: &str) -> bool {
        let (programs, words) =
            (&self.student.programs, plain_words(kinds::stem(kinds::name(&file.name))));
        let is_for_a_criterion =
            self.assignment.criteria.iter().any(|Criterion { heading, .. }| {
                heading.is_manual
                    && plain_words(&heading.name).iter().all(|word| words.contains(word))
            });
        let is_accounted_for = |program: &ProgramResult| {
            let is_named_after_it =
                plain_words(kinds::stem(kinds::name(&program.files[0]))) == words;
            program.problem == problem || is_named_after_it || is_for_a_criterion
        };
        file.may_hold_code || !programs.iter().any(is_accounted_for)
    }
}
