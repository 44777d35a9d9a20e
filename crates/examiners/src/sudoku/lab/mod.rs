//! The lab as it was assigned: a program that solves any sudoku, however the puzzle gets in.
//!
//! [`survey`] lists the ways that the source suggests, and [`finder`] tries them until one works.
//! That [`way`] is then used for every case. A case is right if its solution is shown, whatever the
//! program does next. Points are lost only by a program that is known to have the puzzle and fails
//! it by itself, or that has no way to take one and shows no grid. Anything else is left to a person.

mod chance;
mod feeder;
mod finder;
mod literal;
mod survey;
mod way;

use std::io;

use board_check::sudoku::{draw, solution};
use board_check::{Case, Verdict};
use board_core::sudoku::Board;
use rayon::prelude::*;
use runner::Program;
use sandbox::{Ending, Limits, MOST_OUTPUT};

use crate::case_run::{self, CaseRun};
use crate::sudoku::puzzles::puzzle_of;
use crate::{CaseResult, Exam, Examination, Exhibit, Harness, diagnosis};
use feeder::{Feeder, Seen};
use finder::{Failures, Finder, probe};
use survey::Survey;
use way::Way;

pub use chance::{ASPECT, may_vary};

/// How many times Enter is pressed for a program that stops before it has shown the solution.
const MOST_PAUSES: usize = 500;

/// How many more ways are tried on a case that the first one fails.
const MOST_RIVALS: usize = 3;

pub fn examine(program: &Program, exam: &Exam, cases: &[Box<dyn Case>]) -> io::Result<Examination> {
    let mut lab = Lab::new(program, exam.limits)?;
    let mut examination = match lab.way()? {
        Some(way) => lab.test_all(way, cases)?,
        None => lab.without_a_way(),
    };
    if exam.with_aspects {
        examination.findings.push(chance::finding(program, &lab.survey, exam.limits)?);
    }
    Ok(examination)
}

pub fn harness(program: &Program, limits: Limits) -> io::Result<Result<Harness, Examination>> {
    let mut lab = Lab::new(program, limits)?;
    let Some(way) = lab.way()? else { return Ok(Err(lab.without_a_way())) };
    let remarks = remarks_on(&way);
    let test = move |it: &Program, case: &dyn Case| Ok(test(it, &way, case, limits)?.0);
    Ok(Ok(Harness { test: Box::new(test), remarks }))
}

struct Lab<'a> {
    program: &'a Program,
    limits: Limits,
    survey: Survey<'a>,
    /// What it does when it is given nothing.
    left_alone: Seen,
    finder: Finder<'a>,
}

impl<'a> Lab<'a> {
    fn new(program: &'a Program, limits: Limits) -> io::Result<Self> {
        let (survey, mut feeder) = (Survey::new(&program.code), Feeder::new(program, limits));
        let left_alone = feeder.start(&Way::default())?;
        let finder = Finder::new(feeder, survey.ways(left_alone.waits()), left_alone.waits());
        Ok(Self { program, limits, survey, left_alone, finder })
    }

    /// The way by which it solves the probe; failing that, one by which it is sure to be wrong.
    fn way(&mut self) -> io::Result<Option<Way>> {
        let solving = self.finder.next()?;
        if solving.is_some() || self.survey.may_do_more {
            return Ok(solving);
        }
        let Failures { closest, giving_up, may_show_a_grid, .. } = &self.finder.failures;
        if !self.survey.has_other_inputs() && self.left_alone.shows_no_grid() && !may_show_a_grid {
            return Ok(closest.as_ref().map(|(way, _)| way.clone()));
        }
        Ok(giving_up.clone())
    }

    /// The results by `way`. The probe has so many clues that it may be solved though some were
    /// misread, so before a point is lost the other ways get their turn.
    fn test_all(&mut self, way: Way, cases: &[Box<dyn Case>]) -> io::Result<Examination> {
        let is_failed = |result: &CaseResult| result.verdict != Verdict::Optimal;
        let failures = |all: &Examination| all.cases.iter().filter(|case| is_failed(case)).count();
        let mut best = self.test_by(&way, cases)?;
        for _ in 0..MOST_RIVALS {
            let Some(failed) = best.cases.iter().position(is_failed) else { break };
            let Some(rival) = self.finder.next()? else { break };
            if !is_failed(&test(self.program, &rival, &*cases[failed], self.limits)?.0) {
                best = std::cmp::min_by_key(best, self.test_by(&rival, cases)?, failures);
            }
        }
        Ok(unless_in_doubt(best))
    }

    /// Tries all `cases` by one `way`, on every core. The sample is the first that is right, if any is.
    fn test_by(&self, way: &Way, cases: &[Box<dyn Case>]) -> io::Result<Examination> {
        let (program, limits) = (self.program, self.limits);
        let runs = cases.par_iter().with_max_len(1).map(|case| test(program, way, &**case, limits));
        let (results, runs): (Vec<CaseResult>, Vec<Seen>) = runs.collect::<io::Result<_>>()?;
        let mut examination = Examination { remarks: remarks_on(way), ..Examination::default() };
        let shown = results.iter().position(|it| it.verdict == Verdict::Optimal).unwrap_or(0);
        if let Some(seen) = runs.get(shown) {
            let title = format!("Lo que imprime con un caso. Se le dio {}", way.told);
            examination.sample = Some(case_run::sample(title, &seen.outcome));
            if seen.solves_in_one_line(&puzzle_of(&*cases[shown])) {
                let remark =
                    "imprime la solución en una sola línea, y no como el tablero del juego";
                examination.remarks.push(remark.into());
            }
        }
        examination.cases = results.into_iter().map(case_run::without_score).collect();
        Ok(examination)
    }

    /// What is said of a program that solved the probe by no way.
    fn without_a_way(&self) -> Examination {
        let Failures { closest, has_shown_the_probe, crashing, .. } = &self.finder.failures;
        let outputs = [Some(&self.left_alone), closest.as_ref().map(|(_, seen)| seen)];
        let own = outputs.iter().flatten().find_map(|seen| solution(&Board::EMPTY, &seen.text));
        let mut reason = if *has_shown_the_probe {
            "mostró un sudoku de prueba muy fácil, y no se le vio resolverlo".into()
        } else {
            let ending = ending(&self.left_alone);
            format!("no se halló la forma de darle un sudoku; sin darle nada, {ending}")
        };
        let mut exhibits = vec![exhibit("Sin darle nada", &self.left_alone)];
        if let Some(grid) = own {
            reason += "; sí imprimió una solución legal de un sudoku propio";
            exhibits[0]
                .figures
                .push(("Su solución propia".into(), draw(&Board::EMPTY, &grid, None)));
        }
        if let Some((way, seen)) = closest {
            let mut tried = exhibit(&format!("Con un sudoku de prueba, {}", way.told), seen);
            tried.figures.push(("El sudoku de prueba".into(), draw(&probe(), &probe(), None)));
            exhibits.push(tried);
        }
        let diagnose =
            |way| self.program.diagnose(|it| Feeder::new(it, self.limits).give(way, &probe()));
        let diagnosis = crashing.as_ref().and_then(diagnose).map(diagnosis::of_a_try);
        Examination { undecided: Some(reason), exhibits, diagnosis, ..Examination::default() }
    }
}

fn remarks_on(way: &Way) -> Vec<String> {
    Vec::from_iter((!way.is_usual).then(|| format!("el sudoku se le dio {}", way.told)))
}

fn test(
    program: &Program,
    way: &Way,
    case: &dyn Case,
    limits: Limits,
) -> io::Result<(CaseResult, Seen)> {
    let (puzzle, mut feeder) = (puzzle_of(case), Feeder::new(program, limits));
    let no_copy = || io::Error::other("no compila la copia que lleva un caso en vez de su sudoku");
    let mut give = |way: &Way| feeder.give(way, &puzzle)?.ok_or_else(no_copy);
    let mut seen = give(&Way { is_fed: way.is_fed || way.is_judge_style, ..way.clone() })?;
    if way.is_judge_style && !seen.solves(&puzzle) {
        seen = give(way)?;
    }
    if seen.waits() && !seen.solves(&puzzle) {
        seen = give(&Way { after: way.after.clone() + &"\n".repeat(MOST_PAUSES), ..way.clone() })?;
    }
    let is_long = seen.outcome.stdout.len() > MOST_OUTPUT;
    let judgement =
        if is_long { case.judge_text(&seen.text) } else { case.judge(&seen.outcome.stdout) };
    let mut outcome = seen.outcome.clone();
    let is_right = judgement.verdict == Verdict::Optimal;
    if is_right {
        (outcome.ending, outcome.left_processes) = (Ending::Exit(0), false);
    }
    let mut result = CaseRun { program, case, limits, outcome: &outcome }.result(judgement);
    if outcome.ending == Ending::Waiting {
        result.verdict = Verdict::WantsInput;
        result.reason = "se quedó pidiendo datos sin haber mostrado la solución".into();
    } else if !is_right && !is_long && seen.rubs_out(&puzzle) {
        result.verdict = Verdict::NotGraded;
        result.reason = "quitó pistas al sudoku, y resolvió el que quedó".into();
    }
    Ok((result, seen))
}

/// `examination`, unless a case was stopped in a way that a right program could have caused too:
/// by asking for more, by waiting, by printing every step, or by making a puzzle of its own from ours.
fn unless_in_doubt(mut examination: Examination) -> Examination {
    let is_doubtful = |result: &&CaseResult| {
        use Verdict::{Asleep, Flood, NotGraded, WantsInput};
        matches!(result.verdict, WantsInput | Asleep | Flood | NotGraded)
    };
    let Some(doubtful) = examination.cases.iter().find(is_doubtful) else { return examination };
    let solved = examination.cases.iter().filter(|case| case.verdict == Verdict::Optimal).count();
    let (count, reason) = (examination.cases.len(), &doubtful.reason);
    examination.undecided = Some(format!("resolvió {solved} de {count} casos; en otro {reason}"));
    examination.exhibits.extend(doubtful.failure.iter().map(|it| it.exhibit("Ese caso")));
    examination.cases.clear();
    examination
}

fn exhibit(title: &str, seen: &Seen) -> Exhibit {
    let mut exhibit = case_run::sample(title.into(), &seen.outcome);
    exhibit.text += &format!("\n[{}]", ending(seen));
    exhibit
}

fn ending(seen: &Seen) -> &'static str {
    match seen.outcome.ending {
        _ if seen.has_crashed() => "terminó con un error",
        Ending::Exit(_) | Ending::Signal(..) => "terminó",
        Ending::Waiting => "se quedó esperando datos",
        Ending::Exceeded(_) => "se le detuvo al pasar de un límite",
    }
}
