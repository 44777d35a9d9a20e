//! Examining one student's programs, but for those that were examined before.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use board_cli::files;
use examiners::{NamedCase, Problem};
use runner::{Code, Strictness, Toolchains, lexer};

use super::entrant::{DOES_NOT_COMPILE, Entrant};
use super::matching::{self, MOST_EXAMINED};
use crate::assignment::{Assignment, Claim};
use crate::results::{ProgramResult, Student, Work};

/// Another `juez` may judge otherwise.
static THIS_EXECUTABLE: LazyLock<Option<(u64, SystemTime)>> =
    LazyLock::new(|| files::stamp(&std::env::current_exe().ok()?));

/// Fills in the results of `student`. Those of `stored` are taken where they still hold.
pub fn examine(
    assignment: &Assignment,
    toolchains: &Toolchains,
    student: &mut Student,
    stored: Option<&Student>,
) {
    let Assignment { catalogue, parts, strictness, .. } = assignment;
    let codes = assignment.programs(&student.files);
    let named: Vec<Option<&str>> = codes.iter().map(|code| catalogue.named_by(code)).collect();
    let mut entrants: Vec<Entrant> =
        codes.iter().map(|code| Entrant::new(code, assignment, toolchains)).collect();
    let problems: Vec<&str> = parts.iter().map(|part| part.problem.name()).collect();
    let claims = Vec::from_iter(codes.iter().map(|code| Claim::of(code, assignment)));
    let mut chosen = match strictness {
        // A real judge takes the one file for what it is said to be.
        Strictness::Strict => vec![vec![0]; parts.len()],
        Strictness::Lenient => matching::choose(&named, &problems, |index, part| {
            let problem = &*parts[part].problem;
            // A trial is needless where the name decides, and no other program bears it.
            let claimants = claims.iter().filter(|claim| claim.is_for(problem)).count();
            if claims[index].excludes(problem) {
                return Some(0.0);
            } else if claims[index].is_for(problem) && claimants == 1 {
                return Some(1.0);
            }
            let trials = problem.trial_cases();
            let key = fingerprint(
                assignment,
                toolchains,
                &codes[index],
                problem,
                &Vec::from_iter(&trials),
            );
            let earlier = stored.and_then(|stored| stored.tries.get(&key));
            let known = earlier.or(student.tries.get(&key)).copied();
            let score = known.or_else(|| entrants[index].try_example(problem))?;
            student.tries.insert(key, score);
            (score != DOES_NOT_COMPILE).then_some(score)
        }),
    };
    for (part, indices) in parts.iter().zip(&mut chosen) {
        indices.retain(|&index| !claims[index].excludes(&*part.problem));
        for (index, claim) in claims.iter().enumerate() {
            if claim.is_for(&*part.problem) && !indices.contains(&index) {
                indices.push(index);
            }
        }
    }
    for (part, indices) in parts.iter().zip(&chosen) {
        let (problem, cases) = (&*part.problem, part.cases());
        for &index in indices.iter().take(MOST_EXAMINED) {
            let (code, entrant) = (&codes[index], &mut entrants[index]);
            let fingerprint = fingerprint(assignment, toolchains, code, problem, &cases);
            let (work, start_up) = match already_known(code, &fingerprint, student, stored) {
                Some(known) => known,
                None => (entrant.work(problem, &cases), entrant.start_up()),
            };
            let language = code.language.name;
            let lines = code.sources.iter().map(|file| lexer::lines_of_code(language, &file.text));
            student.programs.push(ProgramResult {
                problem: problem.name().into(),
                language: language.into(),
                files: code.files.clone(),
                lines: lines.sum(),
                fingerprint,
                start_up,
                work,
            });
        }
        let hidden = || Claim::doubt(&claims, problem).filter(|_| indices.is_empty());
        if let Some(doubt) =
            matching::doubt(&codes, &named, &chosen, indices, problem).or_else(hidden)
        {
            student.doubts.insert(problem.name().into(), doubt);
        }
        let (count, name) = (indices.len(), problem.name());
        let remark = format!("hay {count} programas para {name}; se probaron {MOST_EXAMINED}");
        if count > MOST_EXAMINED && !student.remarks.contains(&remark) {
            student.remarks.push(remark);
        }
    }
}

/// The work and the start-up time of `code`, if it was examined before or could not be read.
fn already_known(
    code: &Code,
    fingerprint: &str,
    student: &Student,
    stored: Option<&Student>,
) -> Option<(Work, Duration)> {
    for earlier in stored.iter().flat_map(|stored| &stored.programs) {
        let is_settled = match &earlier.work {
            Work::Examined(examination) => !examination.is_provisional,
            Work::DidNotCompile(_) => true,
            Work::NotGraded(_) => false,
        };
        if earlier.fingerprint == fingerprint && is_settled {
            return Some((earlier.work.clone(), earlier.start_up));
        }
    }
    let unread = student.unread.iter().find(|file| file.name == code.files[0])?;
    let work = match unread.may_hold_code {
        true => Work::NotGraded(unread.reason.clone()),
        false => Work::DidNotCompile(format!("El archivo {}.", unread.reason)),
    };
    Some((work, Duration::ZERO))
}

/// A hash of all that examining `code` on `cases` depends on.
fn fingerprint(
    assignment: &Assignment,
    toolchains: &Toolchains,
    code: &Code,
    problem: &dyn Problem,
    cases: &[&NamedCase],
) -> String {
    let tools = toolchains.of(code.language).map(|tools| tools.identity);
    let (exam, mut hasher) = (assignment.exam(problem, cases), DefaultHasher::new());
    (*THIS_EXECUTABLE, tools, problem.name(), problem.stamp(), exam, code).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
