//! Compiling each submission and running it on each case.
//!
//! Submissions are taken a few at a time, and the cases of each are spread over the cores as they
//! fall free. A student's page is written as soon as it is known, and only the marks are kept.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;
use std::{env, fs, io};

use board_cli::{Failure, io_cause, warn};

use super::language::Language;
use super::parallel::{self, Cores};
use super::progress::Progress;
use super::toolchain::{Program, Toolchain};
use super::{Attempt, Mark, Settings, Submission};
use crate::markup::counted;
use crate::process::{Limits, interrupt};
use crate::verdict::Verdict;
use crate::{PROGRAM, cases, files, report};

/// What a program is offered after its input, to see whether it was waiting for more.
const MORE_INPUT: &str = "1\n0\n1\n0\n1\n0\n1\n0\nn\nq\n";

/// What became of a submission.
pub enum Work {
    /// One attempt for each case.
    Ran(Vec<Attempt>),
    /// With the compiler's messages.
    DidNotCompile(String),
    /// With the machine's fault.
    NotGraded(String),
}

pub struct Grade<'a> {
    pub submission: &'a Submission,
    /// One for each case.
    pub marks: Vec<Mark>,
    pub remarks: Vec<String>,
}

/// A language's tools, or what is wrong with them.
type Tools = (Language, Result<Toolchain, String>);

struct Grader<'a> {
    settings: &'a Settings,
    cases: &'a cases::Set,
    cores: Cores,
    progress: Progress,
}

/// Grades `submissions` in order, and writes their pages to `folder`.
pub fn grade_all<'a>(
    settings: &Settings,
    cases: &cases::Set,
    submissions: &'a [Submission],
    folder: &report::Folder,
) -> Result<Vec<Grade<'a>>, Failure> {
    let temp = env::temp_dir();
    // It holds copies of the submissions, which the machine's other users must not read.
    let mut private = tempfile::Builder::new();
    private.prefix("juez-").permissions(fs::Permissions::from_mode(0o700));
    let scratch = fs::canonicalize(&temp).and_then(|temp| private.tempdir_in(temp));
    let scratch = scratch.map_err(|error| files::cannot_write(&temp, &error))?;
    let tools = find_tools(settings, submissions, scratch.path());

    let progress = Progress::new(submissions.len() * cases.len());
    let grader = Grader { settings, cases, cores: Cores::all(), progress };
    let grades = parallel::map(submissions, |submission| {
        interrupt::check().map_err(|_| Failure::Done)?;
        let tools = tools.iter().find(|(language, _)| *language == submission.language);
        let work = match &tools.expect("every language in use was looked for").1 {
            Ok(toolchain) => grader.work(submission, toolchain),
            Err(fault) => Ok(Work::NotGraded(fault.clone())),
        };
        let work = work.unwrap_or_else(|error| {
            Work::NotGraded(format!("no se pudo leer, compilar o ejecutar: {}", io_cause(&error)))
        });
        if !matches!(work, Work::Ran(_)) {
            grader.progress.advance(cases.len());
        }
        let grade = Grade::new(submission, &work, cases.len());
        folder.add_page(settings, cases, &grade, &work)?;
        Ok(grade)
    });
    grades.into_iter().collect()
}

/// The tools of each language that `submissions` use. What is missing is said at once.
fn find_tools(settings: &Settings, submissions: &[Submission], scratch: &Path) -> Vec<Tools> {
    let mut secrets = vec![settings.submissions.clone(), settings.output.clone(), scratch.into()];
    secrets.extend(settings.cases.clone());
    let mut languages = Language::ALL.to_vec();
    languages.retain(|&language| submissions.iter().any(|found| found.language == language));
    parallel::map(&languages, |&language| {
        let toolchain = Toolchain::find(language, scratch, &secrets);
        if let (Err(fault), None) = (&toolchain, interrupt::caught()) {
            let name = language.name();
            warn(PROGRAM, format!("aviso: las entregas en {name} quedan sin calificar: {fault}"));
        }
        (language, toolchain)
    })
}

impl Grader<'_> {
    fn work(&self, submission: &Submission, toolchain: &Toolchain) -> io::Result<Work> {
        let bytes = fs::File::open(&submission.path).and_then(files::read_bounded)?;
        if bytes.len() > files::SIZE_LIMIT {
            return Ok(Work::DidNotCompile("El archivo pasa del límite de 1 MiB.".into()));
        }
        // An accent in an old Windows encoding becomes a sign that is legal in a name, too.
        let source = files::decode(&bytes).replace(char::REPLACEMENT_CHARACTER, "_");
        let stem = format!("{}{}", self.settings.problem.name(), submission.key);
        let program = match self.cores.with_one(|| toolchain.compile(&stem, &source))? {
            Ok(program) => program,
            Err(messages) => return Ok(Work::DidNotCompile(messages)),
        };
        let attempts = parallel::map(self.cases, |(_, case)| {
            let run = || program.run(&case.input, false, self.settings.limits());
            let outcome = self.cores.with_one(run)?;
            self.progress.advance(1);
            Ok(Attempt::new(self.settings, case, &program, &outcome))
        });
        let mut attempts = attempts.into_iter().collect::<io::Result<Vec<_>>>()?;
        self.explain_by_input(&program, &mut attempts)?;
        Ok(Work::Ran(attempts))
    }

    /// Input ends after the case, since many right programs read up to its end. So a program that
    /// wants more fails in some other way, and is told apart by running it once more with more.
    /// This changes a verdict's name, and never a score.
    fn explain_by_input(&self, program: &Program, attempts: &mut [Attempt]) -> io::Result<()> {
        let usual = self.settings.limits();
        let limits = Limits { cpu: usual.cpu / 2, idle: Duration::from_millis(100), ..usual };
        let failed =
            attempts.iter_mut().zip(self.cases).filter(|(attempt, _)| attempt.may_want_input());
        for (attempt, (_, case)) in failed {
            let input = case.input.clone() + MORE_INPUT;
            let retry = self.cores.with_one(|| program.run(&input, true, limits))?;
            // Cases get harder, so a program that is merely slow is run again only once.
            if !attempt.is_cured_by(&retry) {
                break;
            }
            attempt.mark.verdict = Verdict::WantsInput;
            attempt.reason.insert_str(0, "intenta leer más datos de los que hay; ");
        }
        Ok(())
    }
}

impl<'a> Grade<'a> {
    fn new(submission: &'a Submission, work: &Work, cases: usize) -> Self {
        let all = |verdict| vec![Mark { verdict, score: 0.0, cpu: Duration::ZERO }; cases];
        let mut remarks = Vec::new();
        if submission.shares_key {
            remarks.push("hay otra entrega con la misma clave".into());
        }
        let marks = match work {
            Work::DidNotCompile(_) => all(Verdict::NoCompile),
            Work::NotGraded(fault) => {
                remarks.push(format!("fallo de la máquina: {fault}"));
                all(Verdict::NotGraded)
            }
            Work::Ran(attempts) => {
                let statuses: Vec<i32> = attempts.iter().filter_map(|a| a.odd_status).collect();
                remarks.extend(statuses.first().map(|status| {
                    let cases = counted(statuses.len(), "caso", "casos");
                    format!("terminó con estado {status} en vez de 0 ({cases}); no resta puntos")
                }));
                if attempts.iter().any(|attempt| !attempt.is_optimised) {
                    remarks
                        .push("se compiló sin optimizar: a una función le falta su return".into());
                }
                attempts.iter().map(|attempt| attempt.mark).collect()
            }
        };
        Self { submission, marks, remarks }
    }

    /// From 0 to 100, to two decimals, and 100 only if nothing was lost. `None` if not graded.
    pub fn points(&self) -> Option<f64> {
        let mean = self.marks.iter().map(|mark| mark.score).sum::<f64>() / self.marks.len() as f64;
        let points =
            ((mean * 10_000.0).round() / 100.0).min(if mean < 1.0 { 99.99 } else { 100.0 });
        (self.count(Verdict::NotGraded) == 0).then_some(points)
    }

    /// The processor time of all its runs.
    pub fn milliseconds(&self) -> u128 {
        self.marks.iter().map(|mark| mark.cpu).sum::<Duration>().as_micros().div_ceil(1000)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.marks.iter().filter(|mark| mark.verdict == verdict).count()
    }
}
