//! The programs in `soluciones/`: a right one must earn every point, and a wrong one lose some.

use std::path::{Path, PathBuf};
use std::time::Duration;

use board_check::Verdict;
use board_check::text::{counted, excerpt, points};
use board_cli::{Failure, files};
use examiners::folders::name_of;
use examiners::own::Judging;
use examiners::{CaseResult, Problem};
use runner::kinds::{self, FileKind};
use runner::{Code, Source, Strictness, Toolchains};

use super::{Findings, trial};
use crate::assignment::{Assignment, Decisions, FILE_NAME, SOLUTIONS};
use crate::results::{Grade, Student, Work};
use crate::{grade, handin, machine};

pub const RIGHT: &str = "correctas";
pub const WRONG: &str = "incorrectas";

/// What may be a program, or hold one, in `folder`.
fn programs_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut paths = files::list(folder).map_err(|error| files::cannot_read(folder, &error))?;
    paths.retain(|path| {
        let name = name_of(path);
        let is_no_program = matches!(kinds::kind(&name), FileKind::Leftover | FileKind::Header);
        !is_no_program && !kinds::is_data(&name)
    });
    Ok(paths)
}

/// A teacher's program: a file, a folder, or a text inside `tarea.toml`.
pub struct Solution {
    /// For a text, its name as if `tarea.toml` were a folder.
    pub path: PathBuf,
    written: Option<Source>,
}

impl Solution {
    /// Its files, as a hand-in.
    pub fn read(&self, scratch: &Path) -> Result<Student, Failure> {
        match &self.written {
            Some(source) => Ok(Student { files: vec![source.clone()], ..Student::default() }),
            None => handin::read_path(&self.path, scratch),
        }
    }

    /// The programs that it holds, each beside the files that are supplied for `problem`.
    pub fn programs(&self, problem: &dyn Problem, scratch: &Path) -> Result<Vec<Code>, Failure> {
        let (files, supplied) = (self.read(scratch)?.files, problem.supplied());
        if supplied.has_principal() {
            return Ok(runner::answers(&files, &supplied, &|_| Some(true)));
        }
        let programs = runner::programs(&files, Strictness::Lenient, &|_| false);
        Ok(programs.iter().map(|code| code.with(supplied.clone())).collect())
    }
}

/// The solutions to `problem` of one `kind`.
pub fn in_folder(home: &Path, problem: &dyn Problem, kind: &str) -> Result<Vec<Solution>, Failure> {
    let paths = programs_in(&home.join(SOLUTIONS).join(problem.name()).join(kind))?;
    let mut solutions =
        Vec::from_iter(paths.into_iter().map(|path| Solution { path, written: None }));
    let exercise = problem.exercise().filter(|_| kind == RIGHT);
    for source in exercise.iter().flat_map(|it| &it.settings.written.solutions) {
        let path = home.join(FILE_NAME).join(&source.path);
        solutions.push(Solution { path, written: Some(source.clone()) });
    }
    Ok(solutions)
}

/// Names whatever lies in `soluciones/` where it would never be tried.
pub fn find_misplaced(assignment: &Assignment, findings: &mut Findings) -> Result<(), Failure> {
    let problems: Vec<&str> = assignment.parts.iter().map(|part| part.problem.name()).collect();
    for folder in programs_in(&assignment.home().join(SOLUTIONS))? {
        let name = name_of(&folder);
        if !problems.contains(&&*name) || !folder.is_dir() {
            let (folder, problems) = (folder.display(), problems.join(", "));
            findings.faults.push(format!(
                "{folder} no se probó: no es la carpeta de un problema de la rúbrica ({problems})"
            ));
            continue;
        }
        for path in programs_in(&folder)? {
            if ![RIGHT, WRONG].contains(&&*name_of(&path)) {
                let path = path.display();
                findings.faults.push(format!("{path} no se probó: va en {RIGHT}/ o en {WRONG}/"));
            }
        }
    }
    Ok(())
}

/// A program that was handed in and graded as a student's is.
pub struct Graded<'a> {
    assignment: &'a Assignment,
    student: Student,
    grade: Grade,
}

impl<'a> Graded<'a> {
    pub fn new(assignment: &'a Assignment, toolchains: &Toolchains, mut student: Student) -> Self {
        grade::examine(assignment, toolchains, &mut student, None);
        let grade = assignment.grade(&student, &Decisions::default());
        Self { assignment, student, grade }
    }

    pub fn most(&self) -> f64 {
        self.assignment.criteria.iter().map(|criterion| criterion.heading.points).sum()
    }

    /// Its points, unless some are pending.
    pub fn earned(&self) -> Option<f64> {
        self.grade.marks.iter().map(|mark| mark.points).sum()
    }

    /// The work of the best program, should a folder hold several.
    fn work(&self) -> Option<&Work> {
        let score = |index: &usize| self.grade.programs[*index].points.unwrap_or(-1.0);
        let best = (0..self.student.programs.len()).max_by(|a, b| score(a).total_cmp(&score(b)));
        Some(&self.student.programs[best?].work)
    }

    fn cases(&self) -> &[CaseResult] {
        match self.work() {
            Some(Work::Examined(examination)) => &examination.cases,
            _ => &[],
        }
    }

    /// Whether it loses points, whatever a person decides of what is pending.
    fn loses_points(&self) -> bool {
        let mut marks = self.grade.marks.iter().zip(&self.assignment.criteria);
        let fails_a_case = trial::has_a_loss(self.cases());
        marks.any(|(mark, criterion)| mark.points.is_some_and(|it| it < criterion.heading.points))
            || (self.earned().is_none() && fails_a_case)
    }

    fn mark_in_words(&self) -> String {
        match self.earned() {
            Some(earned) => format!("{} de {}", points(earned), points(self.most())),
            None => "pendiente".into(),
        }
    }

    /// Its mark, and how many cases got each verdict but the best.
    fn summary(&self) -> String {
        let mut summary = self.mark_in_words();
        if let Some(Work::DidNotCompile(_)) = self.work() {
            summary += ", no compila";
        }
        for verdict in Verdict::ALL.into_iter().filter(|verdict| *verdict != Verdict::Optimal) {
            let count = self.cases().iter().filter(|case| case.verdict == verdict).count();
            if count > 0 {
                summary += &format!(", {} en {}", verdict.name(), counted(count, "caso", "casos"));
            }
        }
        summary
    }

    /// The first thing that keeps it from earning every point.
    fn shortfall(&self) -> String {
        if let Some(Work::DidNotCompile(messages)) = self.work() {
            let error = messages.lines().find(|line| line.to_lowercase().contains("error"));
            return format!("no compila: {}", excerpt(error.unwrap_or(messages).trim(), 300));
        }
        let terms = self.assignment.terms();
        let names = terms.cases_of(self.assignment.parts[0].problem.name());
        for (case, (name, _)) in self.cases().iter().zip(names) {
            if case.score < 1.0 {
                let (verdict, reason) = (case.verdict.name(), &case.reason);
                return match &*case.for_the_teacher {
                    "" => format!("caso {name}, {verdict}: {reason}"),
                    more => format!("caso {name}, {verdict}: {reason}; {more}"),
                };
            }
            if case.is_penalised && self.assignment.penalty > 0.0 {
                return format!("caso {name}, penalizado por texto de más o por la forma de leer");
            }
        }
        for (mark, heading) in self.grade.marks.iter().zip(&terms.rubric) {
            if mark.points.is_none_or(|earned| earned < heading.points) {
                return format!("criterio {}, {}", heading.name, mark.note);
            }
        }
        String::new()
    }
}

/// Tries the solutions to the one problem of `assignment`.
pub fn try_all(
    assignment: &Assignment,
    toolchains: &Toolchains,
    findings: &mut Findings,
) -> Result<(), Failure> {
    let problem = &*assignment.parts[0].problem;
    let (name, mut solutions) = (problem.name(), Vec::new());
    for kind in [RIGHT, WRONG] {
        solutions
            .extend(in_folder(assignment.home(), problem, kind)?.into_iter().map(|it| (kind, it)));
    }
    if solutions.iter().all(|(kind, _)| *kind != RIGHT) {
        let none = format!("no hay programas en {SOLUTIONS}/{name}/{RIGHT}/");
        match problem.exercise() {
            Some(_) => findings.warnings.push(format!("{none}: nada confirma las respuestas")),
            None => findings.lines.push(format!("  {none}")),
        }
    }

    findings.show();

    // One at a time, so that each is reported as it ends. Its cases share the processors.
    let bar = machine::progress_bar("Comprobando", solutions.len());
    let mut slowest = (Duration::ZERO, String::new());
    for (kind, solution) in bar.wrap_iter(solutions.iter()) {
        let is_right = *kind == RIGHT;
        let settled = if is_right { None } else { settle_early(assignment, solution, toolchains)? };
        let summary = match settled {
            Some(summary) => summary,
            None => {
                let student = solution.read(toolchains.scratch())?;
                let graded = Graded::new(assignment, toolchains, student);
                let path = solution.path.display().to_string();
                judge(&path, is_right, &graded, findings);
                let in_time = graded.cases().iter().filter(|case| case.verdict.is_legal());
                if let Some(time) = in_time.map(|case| case.cpu).max().filter(|_| is_right) {
                    slowest = slowest.max((time, path));
                }
                graded.summary()
            }
        };
        if sandbox::interruption().is_some() {
            break;
        }
        findings.lines.push(format!("  {kind}/{}: {summary}", name_of(&solution.path)));
        bar.suspend(|| findings.show());
    }
    bar.finish_and_clear();

    let ((time, path), limit) = (slowest, assignment.exam(problem, &[]).limits.cpu);
    if limit < 2 * time {
        let (time, limit) = (time.as_secs_f64(), limit.as_secs_f64());
        findings.warnings.push(format!(
            "{path} tarda {time:.2} s en un caso, y el límite, {limit} s, no llega al doble: suba \
             «tiempo»"
        ));
    }
    Ok(())
}

/// What is known of a wrong `solution` once it has lost a case, if it is too slow to be worth its
/// exact mark: it has taken, in all, the time that one case may.
fn settle_early(
    assignment: &Assignment,
    solution: &Solution,
    toolchains: &Toolchains,
) -> Result<Option<String>, Failure> {
    let (problem, cases) = (&*assignment.parts[0].problem, assignment.parts[0].cases());
    if cases.len() <= rayon::current_num_threads() {
        return Ok(None);
    }
    // A reply is read beside those to all the other cases, so only how a run ended is certain.
    let is_read =
        problem.exercise().is_some_and(|it| matches!(it.settings.judging, Judging::Reply(_)));
    let is_lost =
        |it: &CaseResult| trial::is_lost(it) && !(is_read && it.verdict == Verdict::Invalid);
    let exam = assignment.exam(problem, &cases);
    let time = |it: &CaseResult| match it.verdict {
        Verdict::OutOfTime | Verdict::Asleep => exam.limits.cpu,
        _ => it.cpu,
    };
    let is_settled = |results: &[CaseResult]| {
        results.iter().any(is_lost) && results.iter().map(time).sum::<Duration>() >= exam.limits.cpu
    };
    let codes = solution.programs(problem, toolchains.scratch())?;
    let results = trial::run(problem, exam, codes, toolchains, is_settled)?;
    let lost = results.iter().position(is_lost).filter(|_| is_settled(&results));
    Ok(lost.map(|at| {
        let (verdict, case) = (results[at].verdict.name(), &cases[at].name);
        let (tried, all) = (results.len(), cases.len());
        format!("pierde puntos, {verdict} en el caso {case}; se probaron {tried} de {all}")
    }))
}

/// The longest that a right solution to the first problem of `assignment` takes on a case. One that
/// loses a case here is not counted.
pub fn slowest_right(
    assignment: &Assignment,
    toolchains: &Toolchains,
) -> Result<Option<Duration>, Failure> {
    let (problem, cases) = (&*assignment.parts[0].problem, assignment.parts[0].cases());
    let solutions = in_folder(assignment.home(), problem, RIGHT)?;
    let (exam, mut slowest) = (assignment.exam(problem, &cases), None);
    let bar = machine::progress_bar("Midiendo", solutions.len());
    for solution in bar.wrap_iter(solutions.iter()) {
        let codes = solution.programs(problem, toolchains.scratch())?;
        let results = trial::run(problem, exam, codes, toolchains, trial::has_a_loss)?;
        if !trial::has_a_loss(&results) {
            slowest = slowest.max(results.iter().map(|result| result.cpu).max());
        }
    }
    bar.finish_and_clear();
    Ok(slowest)
}

fn judge(path: &str, is_right: bool, graded: &Graded, findings: &mut Findings) {
    let outcome = match graded.earned() {
        Some(_) => format!("gana {}", graded.mark_in_words()),
        None => "queda pendiente".into(),
    };
    let (is_pending, cause) = (graded.earned().is_none(), graded.shortfall());
    match graded.work() {
        Some(Work::NotGraded(fault)) => findings.unchecked.push(format!("{path}: {fault}")),
        None => findings.faults.push(format!("{path} no se probó: {}", graded.grade.marks[0].note)),
        _ if is_right && (is_pending || graded.loses_points()) => {
            findings.faults.push(format!("{path} debe ganar todo, y {outcome}; {cause}"));
        }
        _ if is_right => {}
        _ if !graded.loses_points() => {
            let cause = if is_pending { &cause } else { "falta un caso que la delate" };
            findings.faults.push(format!("{path} debe perder puntos, y {outcome}; {cause}"));
        }
        Some(Work::DidNotCompile(_)) => {
            findings.warnings.push(format!("{path} no pone a prueba los casos; {cause}"));
        }
        Some(Work::Examined(_)) => {}
    }
}
