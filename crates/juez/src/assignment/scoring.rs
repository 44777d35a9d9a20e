//! From what was found to points. Nothing is run here, so a new weight or mark costs no time.
//!
//! A score is a number from 0 to 1, or the reason why a person has to give it. Of a student's
//! programs for a problem the best counts, unless one that could not be graded might be better.

use std::time::Duration;

use board_check::Verdict;
use board_check::text::{counted, plain_words, points};
use examiners::CaseResult;
use runner::{Language, Refusal, kinds};

use super::rubric::{Assignment, Criterion, Measure, Part};
use super::speed;
use super::total::{Decisions, settle};
use crate::results::{
    CaseMark, Grade, Mark, Naming, ProgramGrade, ProgramResult, SetAside, Student, Work,
};

type Score = Result<f64, String>;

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

/// The grade of `student`, after any `decisions` of the teacher.
pub fn grade(assignment: &Assignment, student: &Student, decisions: Option<&Decisions>) -> Grade {
    let mut scorer = Scorer { assignment, student, remarks: student.remarks.clone() };
    let marks = assignment.criteria.iter().map(|criterion| scorer.mark(criterion)).collect();
    let mut programs = Vec::new();
    for program in &student.programs {
        let part = assignment.parts.iter().find(|part| part.problem.name() == program.problem);
        programs.push(scorer.program_grade(part.expect("it was examined for a part"), program));
    }
    let mut grade = Grade {
        id: student.id.clone(),
        name: student.name.clone(),
        page: student.page.clone(),
        is_from_moodle: student.is_from_moodle,
        hand_in: student.page.clone(),
        team: student.id.clone(),
        marks,
        remarks: scorer.remarks,
        programs,
        ..Grade::default()
    };
    settle(assignment, &mut grade, decisions.unwrap_or(&Decisions::default()));
    grade
}

impl Assignment {
    /// What `program` earns for `part` by `measure`, from 0 to 1, unless a person has to say.
    pub fn score(&self, part: &Part, program: &ProgramResult, measure: &Measure) -> Option<f64> {
        let scorer = Scorer { assignment: self, student: &Student::default(), remarks: Vec::new() };
        let score = scorer.score(part, program, measure).ok()?;
        Some(if is_full(score) { 1.0 } else { score })
    }
}

/// `score` of `most` points, to two decimals, and all of them only if nothing was lost.
fn rounded(score: f64, most: f64) -> f64 {
    if is_full(score) {
        return most;
    }
    ((score * most * 100.0).round() / 100.0).min(((most - 0.01) * 100.0).round() / 100.0).max(0.0)
        + 0.0
}

/// Shares that add up to 1 may fall a rounding error short of it.
fn is_full(score: f64) -> bool {
    score > 1.0 - 1e-9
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
            self.score(part, &program, measure).ok()
        };
        doubt.least = supposing(Verdict::Invalid, 0.0).unwrap_or(0.0);
        doubt.most = supposing(Verdict::Optimal, 1.0);
        doubt.for_the_teacher = first.for_the_teacher.clone();
        doubt.condition = match part.problem.exercise().is_some() && !examination.is_provisional {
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
            let speed = |program| self.score(part, program, measure).unwrap_or(0.0);
            candidates.sort_by(|a, b| speed(b).total_cmp(&speed(a)));
        }
        let choosing = if matches!(measure, Measure::Speed) { &Measure::Cases(0) } else { measure };
        let (mut best, mut doubts) = (None::<(f64, &ProgramResult)>, Vec::new());
        let mut worst = f64::INFINITY;
        for &program in &candidates {
            let score = self.score(part, program, choosing);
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
        if !doubts.is_empty() && best.is_none_or(|(score, _)| !is_full(score)) {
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

    fn score(&self, part: &Part, program: &ProgramResult, measure: &Measure) -> Score {
        let examination = match &program.work {
            Work::Examined(examination) => examination,
            Work::DidNotCompile(_) => return Ok(0.0),
            Work::NotGraded(fault) => return Err(fault.clone()),
        };
        let undecided = || examination.undecided.clone().unwrap_or("no se pudo medir".into());
        if let Measure::Aspect(_, aspect) = measure {
            let finding = examination.findings.iter().find(|finding| finding.aspect == *aspect);
            let finding = finding.ok_or_else(undecided)?;
            return finding.score.ok_or(finding.reason.clone());
        }
        if examination.undecided.is_some() {
            return Err(undecided());
        }
        if let Some(case) = examination.cases.iter().find(|case| case.verdict == Verdict::NotGraded)
        {
            return Err(case.reason.clone());
        }
        let mut total = 0.0;
        for (case, (_, share)) in self.case_marks(part, program).iter().zip(part.shares()) {
            let earned = match measure {
                Measure::Speed if case.verdict != Verdict::Optimal => 0.0,
                Measure::Speed => speed::credit(case.cpu.saturating_sub(program.start_up)),
                _ => case.score,
            };
            total += share * earned;
        }
        Ok(total)
    }

    /// The cases of `program`, after the rules of their groups and the penalty.
    fn case_marks(&self, part: &Part, program: &ProgramResult) -> Vec<CaseMark> {
        let shares = part.shares();
        let all =
            |verdict| vec![CaseMark { verdict, score: 0.0, cpu: Duration::ZERO }; shares.len()];
        let cases = match &program.work {
            Work::Examined(examination) if examination.undecided.is_none() => &examination.cases,
            Work::DidNotCompile(_) => return all(Verdict::NoCompile),
            _ => return all(Verdict::NotGraded),
        };
        let mut marks = Vec::new();
        for (case, (group, _)) in cases.iter().zip(&shares) {
            let mut score = if group.only_optimal && case.score < 1.0 { 0.0 } else { case.score };
            if case.is_penalised {
                score *= 1.0 - self.assignment.penalty;
            }
            marks.push(CaseMark { verdict: case.verdict, score, cpu: case.cpu });
        }
        let mut rest = &mut marks[..];
        for group in &part.groups {
            let its = rest.split_off_mut(..group.cases.len()).unwrap_or_default();
            if group.by_worst {
                let worst = its.iter().map(|mark| mark.score).fold(1.0, f64::min);
                its.iter_mut().for_each(|mark| mark.score = worst);
            }
        }
        marks
    }

    fn program_grade(&self, part: &Part, program: &ProgramResult) -> ProgramGrade {
        let score = if part.groups.is_empty() {
            let aspects = part.problem.aspects();
            let score =
                |aspect: &&'static str| self.score(part, program, &Measure::Aspect(0, aspect));
            aspects.iter().map(score).sum::<Score>().map(|sum| sum / aspects.len() as f64)
        } else {
            self.score(part, program, &Measure::Cases(0))
        };
        ProgramGrade {
            problem: program.problem.clone(),
            name: program.files[0].clone(),
            language: program.language.clone(),
            lines: program.lines,
            points: score.ok().map(|score| rounded(score, 100.0)),
            cases: self.case_marks(part, program),
            remarks: self.program_remarks(program),
            machine_fault: match &program.work {
                Work::NotGraded(fault) => Some(fault.clone()),
                _ => None,
            },
        }
    }

    fn program_remarks(&self, program: &ProgramResult) -> Vec<String> {
        let examination = match &program.work {
            Work::Examined(examination) => examination,
            Work::DidNotCompile(messages) if self.assignment.naming == Naming::People => {
                return vec![Refusal::heading(messages).unwrap_or("no compila").into()];
            }
            Work::DidNotCompile(_) => return Vec::new(),
            Work::NotGraded(fault) => return vec![format!("fallo de la máquina: {fault}")],
        };
        let mut remarks = Vec::new();
        let statuses: Vec<i32> =
            examination.cases.iter().filter_map(|case| case.odd_status).collect();
        if let Some(status) = statuses.first() {
            let cases = counted(statuses.len(), "caso", "casos");
            remarks.push(format!(
                "terminó con estado {status} en vez de 0 ({cases}); no resta puntos"
            ));
        }
        remarks.extend(examination.remarks.iter().cloned());
        let penalised = examination.cases.iter().filter(|case| case.is_penalised).count();
        if penalised > 0 && self.assignment.penalty > 0.0 {
            remarks.push(format!(
                "penalización del {} % en {}, por texto de más o por la forma de leer",
                points(100.0 * self.assignment.penalty),
                counted(penalised, "caso", "casos")
            ));
        }
        remarks
    }
}
