//! The teacher's checker, which speaks the protocol of a Kattis output validator:
//! `checker INPUT ANSWER FEEDBACK/ [ARGUMENTS] < OUTPUT`, and status 42 to accept or 43 to reject.
//!
//! Whatever else it does is the teacher's fault, and never costs a student a point.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use board_check::Verdict;
use board_check::text::{excerpt, points};
use board_cli::{Failure, files};
use runner::{
    Code, Program, Run, Source, Strictness, Supplied, Toolchains, first_error, machine_fault,
};
use sandbox::{Ending, Limit, Limits, Outcome, Redirection};

use super::attempt::{Output, spooled};
use super::ruling::Ruling;
use super::settings::Checking;
use super::supply;
use crate::folders::{extension, files_under, is_litter, name_of, read_all};
use crate::{Data, NamedCase};

const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;

/// The number of `SIGKILL`.
const KILLED: i32 = 9;

const INPUT: &str = "caso.in";
const ANSWER: &str = "caso.ans";
const FEEDBACK: &str = "feedback/";

/// How many characters of a message are shown.
const MESSAGE: usize = 400;

pub struct Checker {
    pub code: Code,
    /// Built when it is first needed; or why it cannot be.
    program: OnceLock<Result<Program, String>>,
}

impl Checker {
    /// The program in the file at `path`, or in that folder.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let fault =
            |cause: &str| Failure::BadInput(format!("el verificador «{}» {cause}", path.display()));
        path.metadata().map_err(|error| files::cannot_read(path, &error))?;
        let root = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let (mut sources, mut data) = (Vec::new(), Vec::new());
        for (name, bytes) in read_all(root, &files_of(path)?)? {
            match root.join(&name) == path || Supplied::is_code(&name) {
                true => sources.push(Source::decode(name, &bytes)),
                false => data.push((name.clone(), supply::plain(name, bytes))),
            }
        }
        let data = Arc::new(Supplied::new("", data, std::iter::empty()));
        let mut programs = runner::programs(&sources, Strictness::Strict, &|_| false);
        // A module that does something as it is imported is not a second program.
        let parts = Vec::from_iter(programs.iter().flat_map(|code| code.files[1..].to_vec()));
        programs.retain(|code| !parts.contains(&code.files[0]));
        match <[Code; 1]>::try_from(programs) {
            Ok([code]) => Ok(Self { code: code.with(data), program: OnceLock::new() }),
            Err(none) if none.is_empty() => {
                Err(fault("no es un programa en C, C++, Java, Python o Rust"))
            }
            Err(_) => Err(fault("tiene varios programas, y debe tener uno")),
        }
    }

    /// Its program, or why there is none.
    pub fn program(&self) -> Result<&Program, String> {
        let built = self.program.get_or_init(|| self.build());
        built.as_ref().map_err(|cause| format!("el verificador {cause}"))
    }

    /// It has tools of its own, so that no student's program can read it.
    fn build(&self) -> Result<Program, String> {
        let unusable = |cause: String| format!("no se pudo preparar: {cause}");
        let toolchains = Toolchains::new(Vec::new()).map_err(|it| unusable(it.to_string()))?;
        let built = toolchains.build(self.code.clone(), Strictness::Strict);
        let built = built.map_err(|error| unusable(machine_fault(&error)))?;
        built.map_err(|refusal| format!("no compila: {}", first_error(&refusal.messages)))
    }
}

impl Checking {
    /// The paths of its files from `home`, the assignment's folder.
    pub fn files(&self, home: &Path) -> Vec<PathBuf> {
        let from_home = |file: PathBuf| file.strip_prefix(home).unwrap_or(&file).to_owned();
        files_of(&home.join(&self.path)).unwrap_or_default().into_iter().map(from_home).collect()
    }
}

/// All that is in the folder at `path`. Or that file, and of those beside it, which may be the whole
/// assignment's, the headers and the data files that it names.
fn files_of(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut found = files_under(path)?;
    if let Some(folder) = path.parent().filter(|_| path.is_file()) {
        let text = files::decode(&files::read(path).unwrap_or_default());
        for other in files::list(&Path::new(".").join(folder)).unwrap_or_default() {
            let name = name_of(&other);
            let is_quoted = |end: &str| text.contains(&format!("{name}{end}"));
            let is_its_data = !Supplied::is_code(&name) && (is_quoted("\"") || is_quoted("'"));
            let is_a_header = ["h", "hpp"].contains(&&*extension(&other));
            if (is_a_header || is_its_data) && other.is_file() && !is_litter(&other) {
                found.push(folder.join(name));
            }
        }
    }
    Ok(found)
}

/// One question to a checker.
pub struct Question<'a> {
    pub case: &'a NamedCase,
    pub output: &'a Output,
    pub checking: &'a Checking,
    /// The time that the student's program had.
    pub time: Duration,
}

/// What the checker did instead of answering.
pub struct Fault {
    pub reason: String,
    /// Asking again would take as long.
    pub is_slow: bool,
}

impl Question<'_> {
    pub fn ask(&self, checker: &Program) -> io::Result<Result<Ruling, Fault>> {
        let folder = checker.new_folder()?;
        let feedback = folder.path().join(FEEDBACK);
        fs::create_dir(&feedback)?;
        // It gets copies, which are plain text and which it cannot spoil.
        for (data, name) in [(&self.case.input, INPUT), (&self.case.answer, ANSWER)] {
            io::copy(&mut data.reader()?, &mut File::create(folder.path().join(name))?)?;
        }
        let stdin = spooled(checker, self.output.reader()?)?;
        let bytes = self.case.input.size() + self.case.answer.size() + stdin.metadata()?.len();
        let usual = (5 * self.time).max(Duration::from_secs(2)) + Duration::from_secs(bytes >> 20);
        let time = self.checking.time.unwrap_or(usual);
        let limits = Limits { cpu: time, idle: time, memory: 2 << 30, file_size: 64 << 20 };

        let mut arguments = vec![INPUT, ANSWER, FEEDBACK];
        arguments.extend(self.checking.arguments.iter().map(String::as_str));
        let run = Run { arguments: &arguments, ..Run::new("", limits) };
        let stdout = checker.new_file()?;
        let redirection = Redirection { stdin: Some(&stdin), stdout: Some(&stdout) };
        let mut outcome = checker.run_in(&folder, &run, redirection)?;
        // The system may stop a checker that hangs before we do.
        if matches!(outcome.ending, Ending::Signal(KILLED, _)) && 2 * outcome.cpu > time {
            outcome.ending = Ending::Exceeded(Limit::Time);
        }
        let is_slow = matches!(outcome.ending, Ending::Exceeded(Limit::Time | Limit::Idle));
        let fault = |cause| Fault { reason: format!("el verificador {cause}"), is_slow };
        Ok(self.ruling(&outcome, &feedback, time).map_err(fault))
    }

    fn ruling(&self, outcome: &Outcome, feedback: &Path, time: Duration) -> Result<Ruling, String> {
        let read = |name| {
            let path = feedback.join(name);
            // A link could lead to a file that the checker may not read.
            let is_plain = path.symlink_metadata().is_ok_and(|about| about.is_file());
            let bytes = is_plain.then(|| files::read(&path).ok())??;
            Some(files::decode(&bytes).trim().to_owned())
        };
        let said = |name| read(name).filter(|it| !it.is_empty()).map(|it| excerpt(&it, MESSAGE));
        let message = said("teammessage.txt");
        // It often tells the right answer.
        let for_the_teacher = said("judgemessage.txt").unwrap_or_default();
        match outcome.ending {
            Ending::Exit(ACCEPTED) if read("nextpass.in").is_some() => {
                return Err("pide otra pasada, y juez da solo una".into());
            }
            Ending::Exit(ACCEPTED) => {}
            Ending::Exit(REJECTED) => {
                let reason = message.unwrap_or("respuesta incorrecta".into());
                return Ok(Ruling { for_the_teacher, ..Ruling::wrong(reason) });
            }
            _ => return Err(how_it_failed(outcome, time)),
        }
        let folder = match &self.case.input {
            Data::File(file) => file.path.parent(),
            _ => None,
        };
        let most = self.checking.most_score(folder.unwrap_or(Path::new("")));
        let score = match (read("score.txt"), read("score_multiplier.txt")) {
            (None, None) => 1.0,
            _ if most == Some(0.0) => 1.0,
            (Some(text), None) => {
                let unknown = "escribió score.txt, y «puntaje_maximo» no tiene la carpeta del caso";
                share(&text, most.ok_or(unknown)?, "score.txt")?
            }
            (None, Some(text)) => share(&text, 1.0, "score_multiplier.txt")?,
            (Some(_), Some(_)) => return Err("escribió score.txt y score_multiplier.txt".into()),
        };
        let (verdict, usual) = match score < 1.0 {
            true => (Verdict::Valid, format!("vale el {} % del caso", points(100.0 * score))),
            false => (Verdict::Optimal, Ruling::right().reason),
        };
        Ok(Ruling { verdict, score, for_the_teacher, ..Ruling::wrong(message.unwrap_or(usual)) })
    }
}

/// The score in `text` as a share of `most`, which is what `file` may hold.
fn share(text: &str, most: f64, file: &str) -> Result<f64, String> {
    let score = text.parse().ok().filter(|score| (0.0..=most).contains(score));
    let text = excerpt(text, 20);
    let fault = || format!("escribió «{text}» en {file}, y debe ser un número de 0 a {most}");
    score.map(|score| score / most).ok_or_else(fault)
}

fn how_it_failed(outcome: &Outcome, time: Duration) -> String {
    let how = match outcome.ending {
        Ending::Exit(status) => {
            format!("terminó con estado {status}, y no con {ACCEPTED} (acepta) ni {REJECTED}")
        }
        Ending::Signal(signal, _) => format!("terminó por la señal {signal}"),
        Ending::Exceeded(Limit::Time | Limit::Idle) | Ending::Waiting => {
            format!("no terminó en {} s", points(time.as_secs_f64()))
        }
        Ending::Exceeded(_) => "usó demasiada memoria, salida o procesos".into(),
    };
    match files::decode(&outcome.stderr).lines().rfind(|line| !line.trim().is_empty()) {
        Some(complaint) => format!("{how}: {}", excerpt(complaint.trim(), MESSAGE)),
        None => how,
    }
}
