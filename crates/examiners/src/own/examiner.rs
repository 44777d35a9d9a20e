//! One program on all the cases of an exercise: from runs to results.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use board_check::Verdict;
use board_check::text::{excerpt, plain_words};
use board_cli::files;
use rayon::prelude::*;
use runner::{Program, decode_output};
use sandbox::{Ending, Limit, Limits};

use super::attempt::{self, Attempt, Output};
use super::checker::Question;
use super::{Exercise, Judging, Ruling, SHORT, comparison, difference, numbers, words};
use crate::{CaseResult, Data, Difference, Exam, Examination, Exhibit, FailedCase, NamedCase};

/// How many characters of an input or an output are kept for a page.
const EXCERPT: usize = 2_000;

/// Words that show a program's last line to be a pause, or a question about going again.
const PAUSES: [&str; 13] = [
    "presione",
    "presiona",
    "pulse",
    "pulsa",
    "oprima",
    "oprime",
    "press",
    "tecla",
    "enter",
    "continuar",
    "salir",
    "desea",
    "deseas",
];

/// A way to type an input: what stands between its words, and how that is told.
type Layout = (&'static str, &'static str);

const OTHER_LAYOUTS: [Layout; 2] = [
    ("\n", "lee un dato por línea, y la entrada trae varios en una"),
    (" ", "lee todos los datos de una línea, y la entrada los trae en varias"),
];

pub struct Examiner<'a> {
    exercise: &'a Exercise,
    program: &'a Program<'a>,
    exam: &'a Exam<'a>,
    checker: Option<Result<Program<'a>, String>>,
    has_checker_failed: AtomicBool,
    /// A checker that hangs once is not waited for again: the mark is pending either way.
    checker_hang: OnceLock<String>,
}

/// A case on its way to a result.
#[allow(clippy::large_enum_variant, reason = "there is one for each run of a program")]
enum Step {
    Done(CaseResult, String),
    /// Its numbers are read together with those of the other cases.
    Unread(Attempt),
}

impl<'a> Examiner<'a> {
    pub fn new(exercise: &'a Exercise, program: &'a Program, exam: &'a Exam) -> Self {
        let checker = exercise.checker.as_ref().map(|checker| checker.program());
        let (has_checker_failed, checker_hang) = Default::default();
        Self { exercise, program, exam, checker, has_checker_failed, checker_hang }
    }

    pub fn examine(&self) -> io::Result<Examination> {
        let mut examination = self.examine_with(None)?;
        let count = |examination: &Examination, verdict| {
            examination.cases.iter().filter(|case| case.verdict == verdict).count()
        };
        let crashes = count(&examination, Verdict::Crash);
        let may_read_otherwise = matches!(self.exercise.settings.judging, Judging::Numbers(_))
            && !self.is_strict()
            && 2 * crashes > self.exam.cases.len();
        for (gap, remark) in OTHER_LAYOUTS.into_iter().filter(|_| may_read_otherwise) {
            let mut other = self.examine_with(Some(gap))?;
            if 2 * count(&other, Verdict::Crash) < crashes {
                other.cases.iter_mut().for_each(|case| case.is_penalised = case.score > 0.0);
                other.remarks.push(remark.into());
                examination = other;
                break;
            }
        }
        examination.is_provisional = self.has_checker_failed.load(Relaxed);
        Ok(examination)
    }

    fn is_strict(&self) -> bool {
        self.exercise.settings.is_strict
    }

    /// Examines it with `gap` between the words of each input, or with the inputs as they are.
    fn examine_with(&self, gap: Option<&str>) -> io::Result<Examination> {
        let cases = self.exam.cases;
        let inputs: Vec<Data> =
            cases.iter().map(|case| laid_out(&case.input, gap)).collect::<io::Result<_>>()?;
        let steps = cases.par_iter().zip(&inputs).with_max_len(1);
        let steps: Vec<Step> =
            steps.map(|(case, input)| self.step(case, input)).collect::<io::Result<_>>()?;

        let mut rulings = self.read_numbers(&steps, &inputs)?.into_iter();
        let mut examination = Examination::default();
        for (case, step) in cases.iter().zip(steps) {
            let (result, printed) = match step {
                Step::Done(result, printed) => (result, printed),
                Step::Unread(attempt) => {
                    let ruling = rulings.next().expect("each was read");
                    (self.result(case, &attempt, ruling)?, shown(&attempt.output))
                }
            };
            if examination.sample.is_none() && !printed.trim().is_empty() {
                let title = format!("Lo que escribió en el caso {}", case.name);
                examination.sample = Some(Exhibit { title, text: printed, figures: Vec::new() });
            }
            examination.cases.push(result);
        }
        Ok(examination)
    }

    fn limits(&self, case: &NamedCase) -> Limits {
        let usual = (8 << 20) + 4 * (case.input.size() + case.answer.size());
        let most = self.exercise.settings.output.map_or(usual, |megabytes| megabytes << 20);
        Limits { file_size: most + 1, ..self.exam.limits }
    }

    fn step(&self, case: &NamedCase, input: &Data) -> io::Result<Step> {
        let attempt = self.attempt(case, input)?;
        let is_short = attempt.output.whole().is_some() && case.answer.size() <= SHORT as u64;
        let (ruling, has_paused) = match self.exercise.settings.judging {
            _ if !attempt.is_complete(self.is_strict()) => {
                (Ruling::wrong("no se revisó su respuesta"), false)
            }
            Judging::Numbers(_) if is_short => return Ok(Step::Unread(attempt)),
            _ => self.judge_but_for_a_pause(case, &attempt.output)?,
        };
        let mut result = self.result(case, &attempt, ruling)?;
        if has_paused && result.score > 0.0 {
            result.is_penalised = true;
            result.reason += "; sobra la pausa del final";
        }
        Ok(Step::Done(result, shown(&attempt.output)))
    }

    /// A run on `input`. One that cannot end because its input has is made again at a keyboard,
    /// where Enter ends a pause.
    fn attempt(&self, case: &NamedCase, input: &Data) -> io::Result<Attempt> {
        let limits = self.limits(case);
        let first = attempt::run(self.program, input, limits)?;
        let never_ended =
            matches!(first.outcome.ending, Ending::Exceeded(Limit::Time | Limit::Output));
        if never_ended
            && !self.is_strict()
            && let Some(keys) = attempt::typed(input)?
            && let Some(second) = attempt::at_a_keyboard(self.program, &(keys + "\n\n"), limits)?
            && matches!(second.outcome.ending, Ending::Exit(_) | Ending::Waiting)
        {
            return Ok(second);
        }
        Ok(first)
    }

    /// `output` without its last line, if that is a pause.
    fn before_pause<'o>(&self, output: &'o Output) -> Option<&'o [u8]> {
        let text = output.whole().filter(|_| !self.is_strict())?.trim_ascii_end();
        let start = memchr::memrchr(b'\n', text).map_or(0, |end| end + 1);
        let last_words = plain_words(&files::decode(&text[start..]));
        let sources = &self.program.code.sources;
        // A word that the program only passes on from its input is no sign.
        let is_its_own =
            |word: &&str| sources.iter().any(|it| it.text.to_lowercase().contains(word));
        let mut signs = PAUSES.into_iter().filter(|sign| last_words.iter().any(|it| it == sign));
        signs.find(is_its_own).map(|_| text[..start].trim_ascii_end())
    }

    /// The ruling on `output`, and whether a pause had to be left out of it.
    fn judge_but_for_a_pause(
        &self,
        case: &NamedCase,
        output: &Output,
    ) -> io::Result<(Ruling, bool)> {
        let ruling = self.judge(case, output)?;
        if ruling.verdict == Verdict::Invalid
            && let Some(before) = self.before_pause(output)
        {
            let without = self.judge(case, &Output::Short([before, b"\n"].concat()))?;
            if without.verdict != Verdict::Invalid {
                return Ok((without, true));
            }
        }
        Ok((ruling, false))
    }

    fn judge(&self, case: &NamedCase, output: &Output) -> io::Result<Ruling> {
        let settings = &self.exercise.settings;
        match &settings.judging {
            Judging::Words(rules) => comparison::rule(settings, *rules, &case.answer, output),
            Judging::Exact => comparison::rule(settings, words::EXACT, &case.answer, output),
            Judging::Numbers(tolerance) => numbers::read_long(*tolerance, &case.answer, output),
            Judging::Checker { arguments, most_score, .. } => {
                let (most_score, time) = (*most_score, self.exam.limits.cpu);
                self.ask_checker(&Question { case, output, arguments, most_score, time })
            }
        }
    }

    fn ask_checker(&self, question: &Question) -> io::Result<Ruling> {
        let checker = self.checker.as_ref().expect("an exercise is opened before it is used");
        let reason = match (checker, self.checker_hang.get()) {
            (Err(reason), _) | (_, Some(reason)) => reason.clone(),
            (Ok(checker), None) => match question.ask(checker)? {
                Ok(ruling) => return Ok(ruling),
                Err(fault) if fault.is_slow => {
                    self.checker_hang.get_or_init(|| fault.reason).clone()
                }
                Err(fault) => fault.reason,
            },
        };
        self.has_checker_failed.store(true, Relaxed);
        Ok(Ruling::pending(reason))
    }

    /// A ruling for each of `steps` that is unread.
    fn read_numbers(&self, steps: &[Step], inputs: &[Data]) -> io::Result<Vec<Ruling>> {
        let Judging::Numbers(tolerance) = self.exercise.settings.judging else {
            return Ok(Vec::new());
        };
        let (mut transcripts, mut runs) = (Vec::new(), Vec::new());
        for ((case, input), step) in self.exam.cases.iter().zip(inputs).zip(steps) {
            if let Step::Unread(attempt) = step {
                transcripts.push(numbers::Transcript {
                    input: input.excerpt(SHORT),
                    answer: files::decode(&case.answer.bytes()?),
                    output: numbers::legible(attempt.output.start()),
                });
                runs.push((case, input));
            }
        }
        let sources = Vec::from_iter(self.program.code.sources.iter().map(|file| &*file.text));
        let reader = numbers::Reader { tolerance, name: &self.exercise.settings.name, sources };
        reader.read(&transcripts, |index| self.before_last_read(runs[index].0, runs[index].1))
    }

    /// What the program prints before it asks for the last line of `input`, if it does ask.
    fn before_last_read(&self, case: &NamedCase, input: &Data) -> io::Result<Option<String>> {
        let Some(text) = attempt::typed(input)? else { return Ok(None) };
        let all_but_one = &text[..text.trim_end().rfind('\n').map_or(0, |end| end + 1)];
        let attempt = attempt::at_a_keyboard(self.program, all_but_one, self.limits(case))?;
        let waiting = attempt.filter(|attempt| attempt.outcome.ending == Ending::Waiting);
        Ok(waiting.map(|attempt| numbers::legible(attempt.output.start())))
    }

    fn result(
        &self,
        case: &NamedCase,
        attempt: &Attempt,
        ruling: Ruling,
    ) -> io::Result<CaseResult> {
        let Attempt { outcome, output, .. } = attempt;
        let mishap = attempt.mishap(self.program, &ruling, self.is_strict());
        let odd_status = match outcome.ending {
            Ending::Exit(status @ 1..) if mishap.is_none() => Some(status),
            _ => None,
        };
        // It may be asking to go again, or be unable to see that its input has ended.
        let never_ends = outcome.ending == Ending::Waiting && self.before_pause(output).is_none();
        let (verdict, score, reason) = match mishap {
            Some((verdict, reason)) => (verdict, 0.0, reason),
            None if never_ends && ruling.verdict.is_legal() => {
                let reason = "responde bien, pero al acabarse la entrada sigue pidiendo datos";
                (Verdict::NotGraded, 0.0, reason.into())
            }
            None if outcome.left_processes && ruling.verdict != Verdict::NotGraded => {
                let reason = format!("dejó procesos en marcha; {}", ruling.reason);
                (Verdict::LeftProcesses, ruling.score, reason)
            }
            None if ruling.verdict == Verdict::Invalid
                && output.whole().is_some_and(is_not_text) =>
            {
                (Verdict::NotText, 0.0, ruling.reason.clone())
            }
            None => (ruling.verdict, ruling.score, ruling.reason.clone()),
        };
        let failure = match verdict {
            Verdict::Optimal => None,
            _ => Some(self.failure(case, attempt, &ruling)?),
        };
        let cpu = outcome.cpu;
        Ok(CaseResult { verdict, score, is_penalised: false, cpu, reason, odd_status, failure })
    }

    fn failure(
        &self,
        case: &NamedCase,
        attempt: &Attempt,
        ruling: &Ruling,
    ) -> io::Result<FailedCase> {
        let (answer, legible) = (case.answer.reader()?, numbers::legible(attempt.output.start()));
        let output = match (&self.exercise.settings.judging, &attempt.output) {
            (Judging::Numbers(_), Output::Short(_)) => Box::new(legible.as_bytes()),
            _ => comparison::text_of(&self.exercise.settings, &attempt.output)?,
        };
        let (expected, obtained) = match ruling.mismatch {
            Some(at) => {
                (difference::around(answer, at.answer)?, difference::around(output, at.output)?)
            }
            None => (difference::opening(answer)?, difference::opening(output)?),
        };
        Ok(FailedCase {
            input: case.input.excerpt(EXCERPT),
            stdout: shown(&attempt.output),
            stderr: excerpt(&files::decode(&attempt.outcome.stderr), EXCERPT),
            theirs: None,
            optimal: None,
            dialogue: Vec::new(),
            difference: Some(Difference {
                expected,
                obtained,
                has_other_answers: self.checker.is_some(),
            }),
        })
    }
}

/// `input` with `gap` between its words, if there is a gap and the input can be typed.
fn laid_out(input: &Data, gap: Option<&str>) -> io::Result<Data> {
    if let Some(gap) = gap
        && let Some(text) = attempt::typed(input)?
    {
        return Ok(Data::Text(Vec::from_iter(text.split_whitespace()).join(gap) + "\n"));
    }
    Ok(input.clone())
}

fn shown(output: &Output) -> String {
    let start = output.start();
    excerpt(&decode_output(&start[..start.len().min(4 * EXCERPT + 4)]), EXCERPT)
}

/// A stray accent in an old encoding does not make an output binary.
fn is_not_text(output: &[u8]) -> bool {
    output.contains(&0)
}
