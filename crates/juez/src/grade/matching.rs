//! Which of a student's programs answer a problem.
//!
//! A program *answers* the problem that its name says. It also answers those on whose trial cases
//! it does best, if it names none or does better there than on its own. Among a teacher's own
//! exercises, its [`Claim`] has the last word. Any other program is a *stranger*, and counts only
//! where no answer earns anything.
//!
//! The likeliest program goes first, and one that could raise no mark is not even built. The order
//! moves no mark: whether a program answers depends on it alone, the best answer counts, and
//! nothing beats full marks. Where a limit ends the search sooner, the mark is left to a person.

use board_check::text::counted;
use examiners::Problem;
use runner::lexer::{self, Kind};
use runner::{Code, kinds};

use super::entrant::Entrant;
use crate::assignment::{Assignment, Claim, Measure, Part};
use crate::results::{ProgramResult, Work};

/// The most programs of one student that are tried for one problem, and that are examined whole.
const MOST_TRIED: usize = 48;
const MOST_EXAMINED: usize = 12;

/// A mark that a problem gives, in a family of languages or in any.
struct Goal<'a> {
    measure: &'a Measure,
    family: Option<&'static str>,
}

impl Goal<'_> {
    fn accepts(&self, code: &Code) -> bool {
        self.family.is_none_or(|family| family == code.language.family)
    }
}

/// The search for one student's answers to one problem.
struct Matching<'a, 'b> {
    assignment: &'a Assignment,
    part: &'a Part,
    goals: Vec<Goal<'a>>,
    entrants: &'b mut [Entrant<'a>],
    /// The programs that count, each with its result.
    counted: Vec<(&'a Code, ProgramResult)>,
}

/// The results that count for the part with this `index`; and why an answer to it may have been
/// handed in, in a language in which none was found.
pub fn answers<'a>(
    assignment: &'a Assignment,
    index: usize,
    entrants: &mut [Entrant<'a>],
) -> (Vec<ProgramResult>, Option<String>) {
    let (part, goals) = (&assignment.parts[index], goals(assignment, index));
    let mut matching = Matching { assignment, part, goals, entrants, counted: Vec::new() };
    let strangers = matching.examine_answers();
    matching.examine_strangers(strangers);
    let doubt = matching.doubt();
    (matching.counted.into_iter().map(|(_, result)| result).collect(), doubt)
}

/// The marks that the part with this `index` gives.
fn goals(assignment: &Assignment, index: usize) -> Vec<Goal<'_>> {
    let mut goals = Vec::new();
    for criterion in &assignment.criteria {
        let measure = &criterion.measure;
        let is_of_this_part = match *measure {
            Measure::Cases(part) | Measure::Aspect(part, _) => part == index,
            Measure::Speed => !assignment.parts[index].groups.is_empty(),
            Measure::ByHand => false,
        };
        if is_of_this_part && criterion.languages.is_empty() {
            goals.push(Goal { measure, family: None });
        } else if is_of_this_part {
            goals.extend(criterion.languages.iter().map(|&it| Goal { measure, family: Some(it) }));
        }
    }
    goals
}

impl Matching<'_, '_> {
    /// Examines the programs that answer the problem, and gives the indices of the strangers.
    fn examine_answers(&mut self) -> Vec<usize> {
        let problem = &*self.part.problem;
        let mut order = Vec::from_iter(0..self.entrants.len());
        order.retain(|&index| !self.entrants[index].claim.excludes(problem));
        order.sort_by_cached_key(|&index| unlikeliness(&self.entrants[index], problem));

        let mut strangers = Vec::new();
        for index in order {
            let code = self.entrants[index].code;
            let (may_answer_better, may_add_an_aspect) = self.what_it_may_raise(code);
            if !may_answer_better && !may_add_an_aspect {
                continue;
            }
            if strangers.len() >= MOST_TRIED || self.counted.len() >= MOST_EXAMINED {
                self.leave_untried(index);
            } else if self.is_the_only_hope(index) || self.entrants[index].answers(self.part) {
                self.counted.push((code, self.entrants[index].result(self.part)));
            } else if may_add_an_aspect && let Some(result) = self.for_its_aspects(index) {
                self.counted.push((code, result));
            } else {
                strangers.push(index);
            }
        }
        strangers
    }

    /// Whether `code` could raise a mark by answering the problem, and whether by an aspect that
    /// stands beside the cases, as the lab's generator does.
    fn what_it_may_raise(&self, code: &Code) -> (bool, bool) {
        let (mut by_answering, mut by_an_aspect) = (self.counted.is_empty(), false);
        for goal in self.goals.iter().filter(|goal| goal.accepts(code) && !self.is_met(goal)) {
            match self.part.problem.reference() {
                Some(reference) if self.is_beside_the_cases(goal) => {
                    by_an_aspect |= reference.may_earn_an_aspect(code);
                }
                _ => by_answering = true,
            }
        }
        (by_answering, by_an_aspect)
    }

    fn is_beside_the_cases(&self, goal: &Goal) -> bool {
        matches!(goal.measure, Measure::Aspect(..)) && !self.part.groups.is_empty()
    }

    /// Whether it would be examined whatever a trial showed.
    fn is_the_only_hope(&self, index: usize) -> bool {
        let is_alone = self.entrants.len() == 1 && self.assignment.parts.len() == 1;
        is_alone && self.entrants[index].named.is_none()
    }

    /// The result of a program that does not answer the problem, unless its aspects earn nothing.
    fn for_its_aspects(&mut self, index: usize) -> Option<ProgramResult> {
        let result = self.entrants[index].result(self.part);
        let Work::Examined(examination) = &result.work else { return None };
        examination.findings.iter().any(|finding| finding.score != Some(0.0)).then_some(result)
    }

    /// With one problem, a stranger may be a poor answer to it. With several, there is no telling
    /// to which, unless it does not compile: then it stands for any that has no program.
    fn examine_strangers(&mut self, mut strangers: Vec<usize>) {
        let is_the_only_problem = self.assignment.parts.len() == 1;
        strangers.retain(|&index| {
            let entrant = &self.entrants[index];
            let is_wanted = |goal: &Goal| goal.accepts(entrant.code) && self.lacks_an_answer(goal);
            let has_a_place = self.counted.is_empty() || self.goals.iter().any(is_wanted);
            entrant.named.is_none() && has_a_place && (is_the_only_problem || entrant.is_refused)
        });
        let (first, are_several) = (self.counted.len(), strangers.len() > 1);
        for index in strangers {
            if self.counted.len() >= MOST_EXAMINED {
                self.leave_untried(index);
            } else {
                let entrant = &mut self.entrants[index];
                self.counted.push((entrant.code, entrant.result(self.part)));
            }
        }
        if are_several && self.part.problem.exercise().is_some() {
            self.doubt_the_lucky(first);
        }
    }

    /// A program for something else may pass a case by chance. So of the strangers, which are counted
    /// from the `first` on, one that earns more than another is left to a person.
    fn doubt_the_lucky(&mut self, first: usize) {
        let score = |(_, result): &(&Code, ProgramResult)| self.score(result, &Measure::Cases(0));
        let scores = Vec::from_iter(self.counted[first..].iter().map(score));
        let least = scores.iter().flatten().copied().fold(1.0, f64::min);
        for ((_, result), score) in self.counted[first..].iter_mut().zip(scores) {
            if let (Work::Examined(examination), true) = (&mut result.work, score > Some(least)) {
                let reason =
                    "acierta pocos casos, y no se sabe si es el programa de este ejercicio";
                (examination.undecided, examination.is_provisional) = (Some(reason.into()), true);
                examination.cases.clear();
            }
        }
    }

    /// Whether a stranger may stand for the answer that `goal` measures.
    fn lacks_an_answer(&self, goal: &Goal) -> bool {
        // A name is believed among several problems, and for a teacher's own.
        let takes_any = self.assignment.parts.len() > 1 || self.part.problem.exercise().is_some();
        let is_an_answer = |result: &ProgramResult| {
            let mut main_goals = self.goals.iter().filter(|it| !self.is_beside_the_cases(it));
            takes_any || main_goals.any(|it| self.score(result, it.measure) > Some(0.0))
        };
        !self.is_beside_the_cases(goal) && !self.results_for(goal).any(is_an_answer)
    }

    /// One program that was not tried stands for all those of its language.
    fn leave_untried(&mut self, index: usize) {
        let entrant = &self.entrants[index];
        let all = counted(self.entrants.len(), "programa", "programas");
        let reason = format!("no se probó, porque la entrega trae {all}");
        let is_alike = |(code, result): &(&Code, ProgramResult)| {
            code.language.family == entrant.code.language.family && result.fingerprint.is_empty()
        };
        if !self.counted.iter().any(is_alike) {
            self.counted.push((entrant.code, entrant.untried(self.part, reason)));
        }
    }

    fn results_for(&self, goal: &Goal) -> impl Iterator<Item = &ProgramResult> {
        self.counted.iter().filter(|(code, _)| goal.accepts(code)).map(|(_, result)| result)
    }

    fn score(&self, result: &ProgramResult, measure: &Measure) -> Option<f64> {
        self.assignment.score(self.part, result, measure).ok()
    }

    /// Whether some program has full marks for `goal`. Speed is that of the best answers.
    fn is_met(&self, goal: &Goal) -> bool {
        self.results_for(goal).any(|result| {
            let is_full = |measure| self.score(result, measure) == Some(1.0);
            let is_speed = matches!(goal.measure, Measure::Speed);
            is_full(goal.measure) && (!is_speed || is_full(&Measure::Cases(0)))
        })
    }

    fn doubt(&mut self) -> Option<String> {
        if self.entrants.is_empty() {
            return Some("la entrega no tiene ningún programa".into());
        }
        let problem = &*self.part.problem;
        let not_found = format!("no se encontró un programa de {}", problem.name());
        for index in 0..self.entrants.len() {
            let code = self.entrants[index].code;
            let is_missing = |goal: &Goal| self.results_for(goal).next().is_none();
            if !self.goals.iter().any(|goal| goal.accepts(code) && is_missing(goal)) {
                continue;
            }
            let (entrant, file) = (&mut self.entrants[index], &code.files[0]);
            if !self.assignment.parts.iter().any(|part| entrant.answers(part)) {
                return Some(format!("{not_found}, y no se sabe qué resuelve {file}"));
            }
            let is_notebook = file.to_lowercase().ends_with(".ipynb");
            if entrant.named.is_none() && (is_notebook || speaks_of(code, problem)) {
                return Some(format!("{not_found}, pero quizá esté dentro de {file}"));
            }
        }
        let claims = Vec::from_iter(self.entrants.iter().map(|entrant| &entrant.claim));
        Claim::doubt(&claims, problem).filter(|_| self.counted.is_empty())
    }
}

/// The key by which programs are tried. It is a guess, and may be as wrong as it likes.
fn unlikeliness(entrant: &Entrant, problem: &dyn Problem) -> impl Ord + use<> {
    let path = &entrant.code.files[0];
    let text = entrant.code.sources[0].text.to_lowercase();
    let signs = [
        problem.mention_in(kinds::name(path)).is_some(),
        entrant.named.is_none_or(|name| name == problem.name()),
        problem.words().iter().any(|word| text.contains(word)),
        entrant.named.is_some(),
    ];
    (signs.map(|sign| !sign), path.matches('/').count())
}

/// Whether a text that `code` may print names `problem`, as a menu's option would.
fn speaks_of(code: &Code, problem: &dyn Problem) -> bool {
    let tokens = lexer::tokens(code.language.name, &code.sources[0].text);
    let mut texts = tokens.iter().filter(|token| token.kind == Kind::Quoted);
    texts.any(|it| problem.words().iter().any(|word| it.text.to_lowercase().contains(word)))
}
