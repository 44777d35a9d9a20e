//! One of a student's programs: built once, when it is first needed, and examined for any problem.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, SystemTime};

use board_check::Verdict;
use board_check::text::excerpt;
use board_cli::files;
use examiners::{CaseResult, Catalogue, Exam, Examination, Exhibit, NamedCase, Problem};
use runner::{COMPILING, Code, Program, Refusal, Supplied, Toolchains, lexer, machine_fault};
use sandbox::Limits;

use super::uncalled;
use crate::assignment::{Assignment, Claim, Part};
use crate::results::{ProgramResult, SetAside, Student, Work};

/// What is stored for the score on a trial, of a program that does not compile.
const DOES_NOT_COMPILE: f64 = -1.0;

/// The most classes with a `main` that are tried in one program.
const MOST_ENTRIES: usize = 6;

/// Another `juez` may judge otherwise.
pub static THIS_EXECUTABLE: LazyLock<Option<(u64, SystemTime)>> =
    LazyLock::new(|| files::stamp(&std::env::current_exe().ok()?));

pub struct Entrant<'a> {
    pub code: &'a Code,
    pub claim: Claim<'a>,
    /// The one problem that its path names, which may not be the assignment's.
    pub named: Option<&'a str>,
    /// The score of each of its trials, by fingerprint.
    pub tries: BTreeMap<String, f64>,
    /// Whether a trial found that it does not compile.
    pub is_refused: bool,
    assignment: &'a Assignment,
    toolchains: &'a Toolchains,
    /// The student's results from an earlier run.
    stored: Option<&'a Student>,
    /// Its main file, if that could not be read.
    unread: Option<&'a SetAside>,
    /// Its last build, and what the teacher supplied to that.
    built: Option<(Arc<Supplied>, Result<Program, Refusal>)>,
}

impl<'a> Entrant<'a> {
    pub fn new(
        code: &'a Code,
        assignment: &'a Assignment,
        catalogue: &'a Catalogue,
        toolchains: &'a Toolchains,
        stored: Option<&'a Student>,
        unread: Option<&'a SetAside>,
    ) -> Self {
        Self {
            code,
            claim: Claim::of(code, assignment, catalogue),
            named: catalogue.named_by(code),
            tries: BTreeMap::new(),
            is_refused: false,
            assignment,
            toolchains,
            stored,
            unread,
            built: None,
        }
    }

    /// Whether it answers the problem of `part`, by the rule of [`super::matching`]. One that the
    /// machine fails to try may answer anything.
    pub fn answers(&mut self, part: &Part) -> bool {
        let (problem, parts) = (&*part.problem, &self.assignment.parts);
        if self.claim.is_for(problem) || self.named == Some(problem.name()) {
            return true;
        }
        let own = parts.iter().find(|part| self.named == Some(part.problem.name()));
        let to_beat = own.map_or(0.0, |own| self.trial(&*own.problem).unwrap_or(1.0));
        if to_beat >= 1.0 || self.claim.excludes(problem) {
            return false;
        }
        let Some(score) = self.trial(problem) else { return true };
        let is_no_better = |other: &Part| self.trial(&*other.problem) <= Some(score);
        score > to_beat && (score >= 1.0 || parts.iter().all(is_no_better))
    }

    /// Its score on the trial cases of `problem`, unless the machine fails.
    fn trial(&mut self, problem: &dyn Problem) -> Option<f64> {
        if self.claim.excludes(problem) {
            return Some(0.0);
        }
        let key = self.fingerprint(problem, &Vec::from_iter(&problem.trial_cases()));
        let exam = self.assignment.exam(problem, &[]);
        let score = match self.tries.get(&key).or(self.stored.and_then(|it| it.tries.get(&key))) {
            Some(&known) => known,
            None => {
                let built = self.program(problem).ok()?;
                let score = built.map(|program| score_on_trial(&program, problem, &exam));
                if self.toolchains.doubt(self.code.language, "").is_some() {
                    return None;
                }
                score.unwrap_or(Ok(DOES_NOT_COMPILE)).ok()?
            }
        };
        self.is_refused = score == DOES_NOT_COMPILE;
        self.tries.insert(key, score);
        Some(score.max(0.0))
    }

    /// What becomes of it as an answer to `part`. It is run only if that is not known already.
    pub fn result(&mut self, part: &Part) -> ProgramResult {
        let (problem, cases) = (&*part.problem, part.cases());
        let fingerprint = self.fingerprint(problem, &cases);
        let mut earlier = self.stored.iter().flat_map(|stored| &stored.programs);
        let known = earlier.find(|it| it.fingerprint == fingerprint && is_settled(&it.work));
        if let Some(Work::Examined(examination)) = known.map(|known| &known.work)
            && examination.cases.iter().any(|case| case.verdict.is_legal())
        {
            self.toolchains.recall_proof(self.code.language);
        }
        let (work, start_up) = match (known, self.unread) {
            (Some(known), _) => (known.work.clone(), known.start_up),
            (_, Some(SetAside { may_hold_code: true, reason, .. })) => {
                (Work::NotGraded(reason.clone()), Duration::ZERO)
            }
            (_, Some(SetAside { reason, .. })) => {
                (Work::DidNotCompile(format!("El archivo {reason}.")), Duration::ZERO)
            }
            (None, None) => (self.work(problem, &cases), self.start_up()),
        };
        ProgramResult { fingerprint, start_up, work, ..self.untried(part, String::new()) }
    }

    /// A result that leaves it to a person, for this `reason`. It has no fingerprint.
    pub fn untried(&self, part: &Part, reason: String) -> ProgramResult {
        let Code { language, sources, files, .. } = self.code;
        ProgramResult {
            problem: part.problem.name().into(),
            language: language.name.into(),
            files: files.clone(),
            lines: sources.iter().map(|it| lexer::lines_of_code(language.name, &it.text)).sum(),
            fingerprint: String::new(),
            start_up: Duration::ZERO,
            work: undecided(reason, Vec::new()),
        }
    }

    /// A hash of all that examining it on `cases` depends on.
    fn fingerprint(&self, problem: &dyn Problem, cases: &[&NamedCase]) -> String {
        let tools = self.toolchains.of(self.code.language).map(|tools| tools.identity);
        let (exam, mut hasher) = (self.assignment.exam(problem, cases), DefaultHasher::new());
        (*THIS_EXECUTABLE, tools, problem.name(), problem.stamp(), exam, self.code)
            .hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    }

    fn work(&mut self, problem: &dyn Problem, cases: &[&NamedCase]) -> Work {
        if let Some(reason) = self.code.lacks_principal() {
            return undecided(reason, Vec::new());
        }
        let work = self.examine(problem, cases);
        let mut work = work.unwrap_or_else(|error| Work::NotGraded(machine_fault(&error)));
        uncalled::explain(self.code, problem, &mut work);
        match self.limit_to_blame(&work) {
            None => work,
            Some(limit) => Work::NotGraded(format!(
                "falló bajo un límite heredado que juez no puede quitar ({limit}); califique \
                 desde una terminal sin ese límite"
            )),
        }
    }

    /// The start-up time of its language.
    fn start_up(&self) -> Duration {
        let toolchain = self.toolchains.of(self.code.language).ok();
        toolchain.and_then(|tools| tools.start_up().ok()).unwrap_or_default()
    }

    /// The program, set to start at the class that answers `problem`.
    fn program(&mut self, problem: &dyn Problem) -> io::Result<Result<Program, Refusal>> {
        let (supplied, exam) = (problem.supplied(), self.assignment.exam(problem, &[]));
        let mut built = match self.built.take() {
            Some((with, built)) if with == supplied => built,
            _ => self.toolchains.build(self.code.with(supplied.clone()), exam.strictness)?,
        };
        self.built = Some((supplied, built.clone()));
        if let Ok(program) = &mut built {
            choose_entry(program, problem, &exam)?;
        }
        Ok(built)
    }

    fn examine(&mut self, problem: &dyn Problem, cases: &[&NamedCase]) -> io::Result<Work> {
        let (assignment, remarks) = (self.assignment, self.code.remarks.clone());
        let program = &match self.program(problem)? {
            Ok(program) => program,
            Err(refusal) => {
                return Ok(self.unproven(&refusal.messages).unwrap_or(refused(&refusal)));
            }
        };
        let exam = assignment.exam(problem, cases);
        let mut examination = problem.examine(program, &exam)?;
        let failure = examination.cases.iter().find_map(|case| case.failure.as_ref());
        if let Some(work) = self.unproven(failure.map_or("", |it| &it.stderr)) {
            return Ok(work);
        }
        examination.warnings = program.warnings.clone();
        if examination.diagnosis.is_none() {
            examination.diagnosis =
                examiners::diagnosis::of_examination(program, problem, &exam, &examination);
        }
        examination.remarks = [remarks, program.remarks.clone(), examination.remarks].concat();
        let mut drawn = Vec::from_iter(&mut examination.cases);
        drawn.retain(|case| case.failure.is_some());
        // What a person has to decide is shown before anything else.
        drawn.sort_by_key(|case| case.verdict != Verdict::NotGraded);
        for case in drawn.into_iter().skip(assignment.most_drawn) {
            case.failure = None;
        }
        Ok(Work::Examined(examination))
    }

    /// What a failure with these `messages` comes to, while its tools may be to blame.
    fn unproven(&self, messages: &str) -> Option<Work> {
        let undecided = Some(self.toolchains.doubt(self.code.language, messages)?);
        Some(Work::Examined(Examination { undecided, is_provisional: true, ..Default::default() }))
    }

    /// The limit of the teacher's shell that may be why `work` went wrong.
    fn limit_to_blame(&self, work: &Work) -> Option<&'static str> {
        match work {
            Work::NotGraded(_) => None,
            // No compiler needs a deep stack, and a shell often has a hard limit on it.
            Work::DidNotCompile(_) => {
                sandbox::inherited_limit(Limits { memory: 8 << 20, ..COMPILING })
            }
            Work::Examined(examination) => {
                let a_run_failed = examination.cases.iter().any(|case| !case.verdict.is_legal());
                let lost_points = examination.findings.iter().any(|found| found.score < Some(1.0));
                sandbox::inherited_limit(self.assignment.limits)
                    .filter(|_| a_run_failed || lost_points)
            }
        }
    }
}

/// Whether a later run may take `work` as it is.
fn is_settled(work: &Work) -> bool {
    match work {
        Work::Examined(examination) => !examination.is_provisional,
        Work::DidNotCompile(_) => true,
        Work::NotGraded(_) => false,
    }
}

fn refused(refusal: &Refusal) -> Work {
    let Some(missing) = &refusal.missing else {
        return Work::DidNotCompile(refusal.messages.clone());
    };
    let reason = format!("no compila aquí, donde falta {missing}");
    let (title, text) = ("Mensajes del compilador".into(), excerpt(&refusal.messages, 4_000));
    undecided(reason, vec![Exhibit { title, text, figures: Vec::new() }])
}

fn undecided(reason: String, exhibits: Vec<Exhibit>) -> Work {
    Work::Examined(Examination { undecided: Some(reason), exhibits, ..Examination::default() })
}

/// Of several classes with a `main`, keeps the first that answers the example of `problem`.
pub fn choose_entry(program: &mut Program, problem: &dyn Problem, exam: &Exam) -> io::Result<()> {
    if program.entries.len() > 1 {
        let all = program.entries.clone();
        for entry in all.iter().take(MOST_ENTRIES) {
            program.entries = vec![entry.clone()];
            if score_on_trial(program, problem, exam)? > 0.0 {
                return Ok(());
            }
        }
        program.entries = all;
    }
    Ok(())
}

fn score_on_trial(program: &Program, problem: &dyn Problem, exam: &Exam) -> io::Result<f64> {
    let trials = problem.trial_cases();
    let cases: Vec<&NamedCase> = trials.iter().collect();
    let exam = Exam { cases: &cases, with_aspects: cases.is_empty(), ..*exam };
    let examination = problem.examine(program, &exam)?;
    if let Some(case) = examination.cases.iter().find(|case| case.verdict == Verdict::NotGraded)
        && examination.is_provisional
    {
        return Err(io::Error::other(case.reason.clone()));
    }
    let aspects = examination.findings.iter().filter_map(|finding| finding.score);
    Ok(aspects.fold(beyond_chance(&examination.cases), f64::max))
}

/// The mean score on `trials`, unless most of them earn nothing. Any program may leave a case
/// pending, so one earns half, and only beside another that is right.
fn beyond_chance(trials: &[CaseResult]) -> f64 {
    let pending = if trials.iter().any(|it| it.score > 0.0) { 0.5 } else { 0.0 };
    let score = |it: &CaseResult| if it.verdict == Verdict::NotGraded { pending } else { it.score };
    let earned = Vec::from_iter(trials.iter().map(score).filter(|&score| score > 0.0));
    match 2 * earned.len() > trials.len() {
        true => earned.iter().sum::<f64>() / trials.len() as f64,
        false => 0.0,
    }
}
