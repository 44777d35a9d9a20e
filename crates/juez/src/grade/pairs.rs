//! The programs of a class that are like each other, or like an answer that a student may have found.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use board_cli::{Failure, files};
use examiners::Problem;
use examiners::folders::{files_under, path_from};
use runner::{Language, Source, kinds};

use crate::assignment::{Assignment, SOLUTIONS};
use crate::results::{Author, Comparison, Grade, Side, store};
use crate::similar::{self, Origin, Program};

/// Longer programs are tables or libraries, and are not compared.
const LONGEST: usize = 64 << 10;

/// What is alike among the hand-ins of `grades`, which are stored under `stored`, and how many more
/// pairs there are.
pub fn find(
    assignment: &Assignment,
    grades: &[Grade],
    stored: &Path,
) -> Result<(Vec<Comparison>, usize), Failure> {
    let mut programs = handed_in(grades, stored)?;
    for part in &assignment.parts {
        programs.extend(known(&*part.problem, assignment.folder.as_deref())?);
    }
    programs.retain(|program| program.text().len() <= LONGEST);
    let similarities = similar::find(&programs);
    let mut comparisons = Vec::new();
    for found in similarities.matches {
        let side = |which: usize| Side {
            authors: found.sides[which].iter().map(|&it| programs[it].author.clone()).collect(),
            sources: programs[found.sides[which][0]].sources.clone(),
            shared: found.passages.iter().map(|passage| passage[which].clone()).collect(),
        };
        comparisons.push(Comparison {
            problem: programs[found.sides[0][0]].problem.clone(),
            likeness: found.score,
            sides: [side(0), side(1)],
            is_one_group: found.is_one_group,
        });
    }
    Ok((comparisons, similarities.left_out))
}

/// The programs of each hand-in, under the name of the student who handed it in.
fn handed_in<'a>(grades: &'a [Grade], stored: &Path) -> Result<Vec<Program<'a>>, Failure> {
    let (mut programs, mut seen) = (Vec::new(), HashSet::new());
    let by_page: HashMap<&str, &Grade> = grades.iter().map(|grade| (&*grade.page, grade)).collect();
    for grade in grades.iter().filter(|grade| !grade.hand_in.is_empty()) {
        if !seen.insert(&grade.hand_in) {
            continue;
        }
        let student = store::load(&stored.join(store::path(&grade.hand_in)))?;
        let sender = by_page.get(&*grade.hand_in).filter(|other| other.team == grade.team);
        let Grade { id, name, page, team, .. } = sender.unwrap_or(&grade);
        for program in &student.programs {
            programs.push(Program {
                origin: Origin::HandIn(team),
                author: Author {
                    id: id.clone(),
                    name: name.clone(),
                    page: page.clone(),
                    team: team.clone(),
                    file: program.files[0].clone(),
                },
                problem: program.problem.clone(),
                language: program.language.clone(),
                sources: student.sources_of(program).cloned().collect(),
            });
        }
    }
    Ok(programs)
}

/// The starter file of `problem` and its answers: those that are published, and the teacher's in
/// the assignment's `folder`.
fn known(problem: &dyn Problem, folder: Option<&Path>) -> Result<Vec<Program<'static>>, Failure> {
    let solutions = folder.map(|folder| solutions(folder, problem.name())).transpose()?;
    let written = problem.exercise().map(|it| it.settings.written.solutions.clone());
    let solutions = solutions.into_iter().chain(written).flatten().collect();
    let lists = [
        (Origin::Starter, "", Vec::from_iter(problem.starter())),
        (Origin::Answer, "respuesta publicada", problem.published()),
        (Origin::Answer, "solución del docente", solutions),
    ];
    let mut programs = Vec::new();
    for (origin, name, sources) in lists {
        for source in sources {
            let Some(language) = language_of(&source.path) else { continue };
            programs.push(Program {
                origin,
                author: Author {
                    name: name.into(),
                    file: source.path.clone(),
                    ..Author::default()
                },
                problem: problem.name().into(),
                language: language.name.into(),
                sources: vec![source],
            });
        }
    }
    Ok(programs)
}

/// The sources under `soluciones/NAME` in `folder`, by their paths from it.
fn solutions(folder: &Path, name: &str) -> Result<Vec<Source>, Failure> {
    let mut sources = Vec::new();
    for file in files_under(&folder.join(SOLUTIONS).join(name))? {
        let path = path_from(folder, &file);
        if language_of(&path).is_some() {
            sources.push(Source::decode(path, &files::read(&file)?));
        }
    }
    Ok(sources)
}

fn language_of(path: &str) -> Option<&'static Language> {
    Language::of(&kinds::extension(path))
}
