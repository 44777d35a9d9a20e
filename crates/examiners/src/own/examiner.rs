//! One program on all the cases of an exercise.
//!
//! Each case is first fed to it, as by a real judge. If that is not right, it is run again at a
//! terminal, as its author ran it, and its reply is judged. A program talks in one way whatever the
//! case: it replies at the end or between its reads, and takes its data in one layout. So the other
//! ways are tried on all its cases at once, and one is taken only if it fits the program better.

use std::io;

use board_check::Verdict;
use board_cli::files;
use rayon::prelude::*;
use runner::Program;
use sandbox::{Ending, Limits};

use super::attempt::{self, Attempt, Output, SHORT, split_last_line};
use super::judge::Judge;
use super::layout::{self, Layout};
use super::outcome::Judged;
use super::ruling::{Ruling, merit};
use super::settings::Judging;
use crate::uses::Uses;
use crate::{CaseResult, Exam, Examination, Exhibit, NamedCase};

/// The functions that take a key, and to which we give none of the case's.
const KEY_READERS: &str = "getch _getch getche _getche getwch getwche";

pub struct Examiner<'a> {
    pub judge: Judge<'a>,
    pub program: &'a Program,
    pub exam: &'a Exam<'a>,
}

/// A case whose result waits for the others.
struct Open<'a> {
    case: &'a NamedCase,
    fed: Attempt,
    /// Its input, if it is to be run again at a terminal.
    keys: Option<String>,
}

/// A case's result, and what was printed in it.
type Done = (CaseResult, String);

impl Examiner<'_> {
    pub fn examine(&self) -> io::Result<Examination> {
        let steps = self.exam.cases.par_iter().with_max_len(1).map(|case| self.feed(case));
        let (mut done, mut open) = (Vec::new(), Vec::new());
        for step in steps.collect::<io::Result<Vec<_>>>()? {
            done.push(step.map_err(|waiting| open.push(*waiting)).ok());
        }
        let mut examination = Examination::default();
        let mut settled = self.settle(&open, &mut examination.remarks)?.into_iter();
        for (case, done) in self.exam.cases.iter().zip(done) {
            let (result, text) = done.or_else(|| settled.next()).expect("each case is settled");
            if examination.sample.is_none() && !text.trim().is_empty() {
                let title = format!("Lo que escribió en el caso {}", case.name);
                examination.sample = Some(Exhibit { title, text, figures: Vec::new() });
            }
            examination.cases.push(result);
        }
        // To run a crash again would feed it the file, where it may fail for another reason.
        let crash = examination.cases.iter().find(|case| case.verdict == Verdict::Crash);
        if let Some(failure) = crash.and_then(|case| case.failure.as_ref()) {
            examination.diagnosis = self.program.explain(&failure.stderr);
        }
        // A checker leaves a case pending only by failing.
        let is_pending = |case: &CaseResult| case.verdict == Verdict::NotGraded;
        examination.is_provisional =
            self.judge.checker.is_some() && examination.cases.iter().any(is_pending);
        Ok(examination)
    }

    fn is_strict(&self) -> bool {
        self.judge.settings.is_strict
    }

    fn limits(&self, case: &NamedCase) -> Limits {
        let usual = (8 << 20) + 4 * (case.input.size() + case.answer.size());
        let most = self.judge.settings.output.map_or(usual, |megabytes| megabytes << 20);
        Limits { file_size: most + 1, ..self.exam.limits }
    }

    /// The result of feeding it `case`, if no terminal and no other case can change that.
    fn feed<'c>(&self, case: &'c NamedCase) -> io::Result<Result<Done, Box<Open<'c>>>> {
        let fed = attempt::run(self.program, &case.input, self.limits(case))?;
        let is_complete = fed.is_complete(self.is_strict());
        let mut ruling =
            if is_complete { self.judge.as_it_is(case, &fed.output)? } else { unread() };

        let is_long =
            (is_complete && fed.output.whole().is_none()) || case.answer.size() > SHORT as u64;
        let is_read = self.judge.reading.is_some() && is_complete;
        let may_do_better =
            ruling.verdict == Verdict::Invalid || (fed.has_failed() && ruling.score == 0.0);
        let keys = match may_do_better && !is_long && !self.is_strict() {
            true => attempt::typed(&case.input)?,
            false => None,
        };
        if keys.is_some() || (is_read && !is_long) {
            return Ok(Err(Box::new(Open { case, fed, keys })));
        }
        if is_read && !ruling.verdict.is_legal() {
            ruling = self.judge.all(&[(case, &fed.output)])?.remove(0);
        }
        self.done(Judged { case, attempt: &fed, reply: None, ruling, is_penalised: false }).map(Ok)
    }

    fn done(&self, judged: Judged) -> io::Result<Done> {
        Ok((judged.result(self.program, &self.judge)?, judged.screen()))
    }

    /// The results of the `open` cases, with their input typed as the program wants it.
    fn settle(&self, open: &[Open], remarks: &mut Vec<String>) -> io::Result<Vec<Done>> {
        let fit = |all: &[Done]| merit(all.iter().map(|(result, _)| result.verdict));
        let (mut best, unsatisfied) = self.try_layout(open, &layout::USUAL)?;
        let typed = Vec::from_iter(open.iter().flat_map(|it| &it.keys));
        let wrong = best.iter().filter(|(result, _)| result.verdict == Verdict::Invalid).count();
        for layout in &layout::OTHERS {
            // A `getchar` that was meant for a pause may take half a number, and never ask for more.
            let suspects =
                if layout.opens_with_a_pause() { unsatisfied.max(wrong) } else { unsatisfied };
            let is_allowed = layout.has_a_pause() || self.judge.reading.is_some();
            if 2 * suspects <= typed.len()
                || !is_allowed
                || typed.iter().all(|keys| layout.of(keys) == **keys)
            {
                continue;
            }
            let (other, _) = self.try_layout(open, layout)?;
            // One that takes our Enter for a datum says the same in every case, which may be right.
            let right = open.iter().zip(&other).filter(|(_, done)| done.0.verdict.is_legal());
            let answers = Vec::from_iter(right.map(|(open, _)| &open.case.answer));
            let may_be_luck = layout.has_a_pause()
                && (1..open.len()).contains(&answers.len())
                && answers.iter().all(|answer| *answer == answers[0]);
            if fit(&other) > fit(&best) && !may_be_luck {
                best = other;
                *remarks = vec![layout.remark.into()];
            }
        }
        Ok(best)
    }

    /// The results with each input that is typed in this `layout`. Also gives in how many the
    /// program failed, or asked for more, and was not right.
    fn try_layout(&self, open: &[Open], layout: &Layout) -> io::Result<(Vec<Done>, usize)> {
        let talks = open.par_iter().with_max_len(1).map(|Open { case, fed, keys }| {
            let ends = fed.has_ended_well();
            let talk =
                |keys| attempt::talk(self.program, &layout.of(keys), ends, self.limits(case));
            keys.as_deref().map(talk).transpose()
        });
        let talks: Vec<Option<Attempt>> = talks.collect::<io::Result<_>>()?;

        let fit = |all: &[Judged]| merit(all.iter().map(|judged| judged.ruling.verdict));
        let mut best = self.judge_replies(open, &talks, Attempt::at_the_end)?;
        let may_reply_between_reads = self.judge.reading.is_none_or(|it| it.has_several_results)
            && talks.iter().flatten().any(|talk| talk.outcome.turns.len() > 1);
        for is_a_prompt in
            [|_: &[u8]| false, |line: &[u8]| line.iter().any(u8::is_ascii_alphabetic)]
        {
            if fit(&best).0 < open.len() && may_reply_between_reads {
                let other = self.judge_replies(open, &talks, |it| it.between_reads(is_a_prompt))?;
                if fit(&other) > fit(&best) {
                    best = other;
                }
            }
        }

        let (mut done, mut unsatisfied) = (Vec::new(), 0);
        for (mut judged, Open { keys, .. }) in best.into_iter().zip(open) {
            let is_right = judged.ruling.verdict.is_legal();
            let wants_other_lines = judged.attempt.may_want_other_lines();
            unsatisfied += usize::from(!is_right && wants_other_lines);
            let lines = keys.as_ref().map_or(0, |keys| layout.of(keys).lines().count());
            let has_left_some = judged.attempt.outcome.turns.len() < lines && !layout.has_a_pause();
            // One that asks for more may have read only the start of the line that we made.
            if is_right && layout.gap == Some(" ") && wants_other_lines {
                judged.ruling =
                    Ruling::pending("solo acierta con los datos en una línea, y después pide más");
            } else if !is_right && has_left_some && Uses::of(&self.program.code).any_of(KEY_READERS)
            {
                judged.ruling = Ruling::pending(
                    "no lee todo el caso, y quizá lo espere por getch, que juez no le da",
                );
            }
            judged.is_penalised |= keys.as_ref().is_some_and(|keys| layout.of(keys) != *keys);
            done.push(self.done(judged)?);
        }
        Ok((done, unsatisfied))
    }

    /// Each of the `open` cases, judged by the `reply` in its talk, or as it was fed if it has none.
    fn judge_replies<'t>(
        &self,
        open: &'t [Open],
        talks: &'t [Option<Attempt>],
        reply: impl Fn(&Attempt) -> Output,
    ) -> io::Result<Vec<Judged<'t>>> {
        let mut all = Vec::new();
        for (Open { case, fed, .. }, talk) in open.iter().zip(talks) {
            let (attempt, reply) = (talk.as_ref().unwrap_or(fed), talk.as_ref().map(&reply));
            let is_penalised = reply.as_ref().is_some_and(|reply| attempt.has_prompts(reply))
                || attempt.outcome.ending == Ending::Waiting;
            all.push(Judged { case, attempt, reply, ruling: unread(), is_penalised });
        }
        let mut complete = Vec::from_iter(&mut all);
        complete.retain(|judged| judged.attempt.is_complete(self.is_strict()));
        let replies = Vec::from_iter(complete.iter().map(|judged| (judged.case, judged.output())));
        let (rulings, farewell) = (self.judge.all(&replies)?, farewell(&replies));
        for (judged, ruling) in complete.into_iter().zip(rulings) {
            judged.ruling = ruling;
            if self.judge.reading.is_some() {
                self.doubt_a_late_failure(judged)?;
            } else if judged.ruling.verdict == Verdict::Invalid {
                match self.program.code.supplied.has_principal() {
                    true => self.doubt_first_lines(judged)?,
                    false => self.forgive_last_line(judged, farewell.as_deref())?,
                }
            }
        }
        if self.judge.reading.is_some() && !self.is_strict() {
            self.doubt_the_screens(&mut all)?;
        }
        Ok(all)
    }

    /// Its author's screen showed stderr too, and what came before a crash. So a person decides a
    /// case that is right only by that. The report of a crash is no part of a reply.
    fn doubt_the_screens(&self, all: &mut [Judged]) -> io::Result<()> {
        let (mut screens, mut shows_more) = (Vec::new(), false);
        for judged in all {
            let (attempt, mut screen) = (judged.attempt, judged.output().start().to_vec());
            let errors = &attempt.outcome.stderr;
            if attempt.is_complete(false) && self.program.explain(&files::decode(errors)).is_none()
            {
                shows_more |= !errors.is_empty();
                screen.extend(errors);
            } else if attempt.was_killed() {
                shows_more |= !screen.is_empty();
            } else {
                continue;
            }
            screens.push((Output::Short(screen), judged));
        }
        if !shows_more {
            return Ok(());
        }
        let replies = Vec::from_iter(screens.iter().map(|(screen, judged)| (judged.case, screen)));
        let rulings = self.judge.all(&replies)?;
        for ((_, judged), ruling) in screens.into_iter().zip(rulings) {
            if ruling.verdict.is_legal() && !judged.ruling.verdict.is_legal() {
                judged.ruling = match judged.attempt.was_killed() {
                    true => {
                        Ruling::pending("da la respuesta, y después falla").marking(ruling.result)
                    }
                    false => Ruling::pending("da la respuesta como un mensaje de error"),
                };
            }
        }
        Ok(())
    }

    /// A person decides what it costs to answer rightly and then fail on some line. A closing pause
    /// fails only for want of a keyboard, so a program that was fed must fail at a terminal too.
    fn doubt_a_late_failure(&self, judged: &mut Judged) -> io::Result<()> {
        let Judged { case, attempt, reply, ruling, .. } = judged;
        if !ruling.verdict.is_legal() || !attempt.has_failed() {
            return Ok(());
        }
        let Some(note) = self.program.explain(&files::decode(&attempt.outcome.stderr)) else {
            return Ok(());
        };
        let fails_at_a_terminal = match attempt::typed(&case.input)? {
            Some(keys) if reply.is_none() => {
                attempt::talk(self.program, &keys, false, self.limits(case))?.has_failed()
            }
            _ => reply.is_some(),
        };
        if fails_at_a_terminal {
            let reason = format!("da la respuesta, y después falla en la línea {}", note.line);
            *ruling = Ruling::pending(reason).marking(ruling.result.clone());
        }
        Ok(())
    }

    /// A `principal` prints last, so what comes before a right answer was printed by the function.
    /// Unless the teacher said how to compare, a person decides what that costs.
    fn doubt_first_lines(&self, judged: &mut Judged) -> io::Result<()> {
        let printed = judged.output().start().trim_ascii_end();
        let lines = judged.case.answer.excerpt(SHORT).trim_end().lines().count();
        let Some(start) = memchr::memrchr_iter(b'\n', printed).nth(lines.max(1) - 1) else {
            return Ok(());
        };
        let ending = self.judge.as_it_is(judged.case, &Output::Short(printed[start..].into()))?;
        if ending.verdict.is_legal() && matches!(self.judge.settings.judging, Judging::Reply(_)) {
            judged.ruling = Ruling::pending("da la respuesta, pero antes escribe otras líneas");
        }
        Ok(())
    }

    /// Judges it again without its last line, if the program waited there or that is its `farewell`.
    fn forgive_last_line(&self, judged: &mut Judged, farewell: Option<&[u8]>) -> io::Result<()> {
        let (before, last) = split_last_line(judged.output().start());
        let has_waited =
            judged.attempt.outcome.turns.last().is_some_and(|turn| {
                !crate::dialogue::is_a_line(&turn.typed) && turn.asked.is_empty()
            });
        if last.iter().any(u8::is_ascii_alphabetic) && (has_waited || farewell == Some(last)) {
            let ruling = self.judge.as_it_is(judged.case, &Output::Short(before.into()))?;
            if ruling.verdict != Verdict::Invalid {
                (judged.ruling, judged.is_penalised) = (ruling, true);
            }
        }
        Ok(())
    }
}

fn unread() -> Ruling {
    Ruling::wrong("no se revisó su respuesta")
}

/// The line in which all `replies` end though their answers differ, and which no answer has.
fn farewell(replies: &[(&NamedCase, &Output)]) -> Option<Vec<u8>> {
    let ((first, output), others) = replies.split_first()?;
    let line = split_last_line(output.start()).1;
    let is_an_answer = |case: &NamedCase| {
        case.answer.excerpt(SHORT).lines().any(|it| it.trim().as_bytes().eq_ignore_ascii_case(line))
    };
    let is_one = others.iter().any(|(case, _)| case.answer != first.answer)
        && replies
            .iter()
            .all(|(case, it)| split_last_line(it.start()).1 == line && !is_an_answer(case));
    is_one.then(|| line.into())
}
