//! Filling an assignment's groups with the cases under `casos/`. None is skipped in silence.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use board_check::text::counted;
use board_cli::{Failure, files};
use examiners::folders::{extension, files_under, is_litter, name_of};
use examiners::own::{EXAMPLES, Exercise, SUPPLIED};
use examiners::{Data, NamedCase, Problem, sets};
use runner::{Language, Supplied, kinds};

use super::rubric::{Assignment, Group, Part};

/// Reads the cases, and the checkers, of the assignment in the folder `home`.
pub fn load(assignment: &mut Assignment, home: &Path) -> Result<(), Failure> {
    assignment.folder = Some(home.into());
    for part in assignment.parts.iter_mut().filter(|part| !part.groups.is_empty()) {
        let folder = home.join("casos").join(part.problem.name());
        let Some(planned) = part.problem.exercise() else {
            for group in &mut part.groups {
                group.cases = part.problem.load(&folder.join(&group.name))?;
            }
            // Assignments that were stored with such files must go on grading.
            assignment.warnings.extend(unused_inputs(part, &folder));
            continue;
        };
        let exercise = Exercise::open(planned.settings.clone(), home)?;
        share_out(&exercise, part, &folder)?;
        let mut strays = files_under(&folder)?;
        strays
            .retain(|path| !is_no_case(path) && !["in", "out", "ans"].contains(&&*extension(path)));
        assignment
            .warnings
            .extend(unused(&strays, "un caso es un archivo .in, con su .out o .ans"));
        // One that is in a group is a fault, and is named as such.
        let is_graded = |group: &Group| group.name.is_empty() || group.name == EXAMPLES;
        for example in exercise.examples.iter().filter(|_| !part.groups.iter().any(is_graded)) {
            if let Data::Missing(path) = &example.answer {
                assignment.warnings.push(format!("a un ejemplo le falta «{}»", path.display()));
            }
        }
        part.problem = Arc::new(exercise);
        for known in &mut assignment.catalogue.problems {
            if known.name() == part.problem.name() {
                *known = part.problem.clone();
            }
        }
    }
    assignment.warnings.extend(of_no_problem(assignment, &home.join("casos")));
    require_supplied_in_place(assignment, &home.join(SUPPLIED))
}

/// Fails on what is in the `top` folder of supplied files and would reach no program, since every
/// right answer that needs it would earn nothing.
fn require_supplied_in_place(assignment: &Assignment, top: &Path) -> Result<(), Failure> {
    for path in files::list(top).unwrap_or_default() {
        let name = name_of(&path);
        let is_an_exercise =
            assignment.catalogue.named(&name).is_some_and(|it| it.exercise().is_some());
        if !is_an_exercise && (Supplied::is_code(&name) || !is_no_case(&path)) {
            return Err(Failure::BadInput(format!(
                "«{}» no es la carpeta de un ejercicio propio: los archivos van en {SUPPLIED}/EJERCICIO/",
                path.display()
            )));
        }
    }
    Ok(())
}

/// Fails if a case has no answer to be judged by.
pub fn require_answers(assignment: &Assignment) -> Result<(), Failure> {
    let mut missing = Vec::new();
    for part in &assignment.parts {
        for case in part.cases() {
            missing.push(match (&case.input, &case.answer) {
                (Data::File(_), Data::Missing(path)) => format!("«{}»", path.display()),
                (_, Data::Missing(_)) => {
                    format!("la salida del caso {} de {}", case.name, part.problem.name())
                }
                _ => continue,
            });
        }
    }
    let others = match missing.len() {
        0 => return Ok(()),
        1 => String::new(),
        count => format!(" y {}", counted(count - 1, "respuesta más", "respuestas más")),
    };
    Err(Failure::BadInput(format!(
        "falta {}{others}; juez comprobar escribe las respuestas a partir de una solución correcta",
        missing[0]
    )))
}

/// The name that `case` has in the folder `group`, if it is there.
fn name_within<'a>(case: &'a NamedCase, group: &str) -> Option<&'a str> {
    if group.is_empty() {
        return Some(&case.name);
    }
    case.name.strip_prefix(group)?.strip_prefix('/')
}

/// Gives each case to the innermost group that holds it.
fn share_out(exercise: &Exercise, part: &mut Part, folder: &Path) -> Result<(), Failure> {
    for case in &exercise.cases {
        let names = part.groups.iter().map(|group| &group.name).chain(&part.left_out);
        let holders = names.filter(|name| name_within(case, name).is_some());
        let Some(holder) = holders.max_by_key(|name| name.len()).cloned() else {
            if exercise.examples.iter().any(|example| example.name == case.name) {
                continue;
            }
            let place = match &case.input {
                Data::File(file) => format!("«{}»", file.path.display()),
                _ => format!("el caso {} de tarea.toml", case.name),
            };
            return Err(Failure::BadInput(format!(
                "{place} no está en ningún grupo de {}; con peso = 0, un grupo no cuenta",
                exercise.name()
            )));
        };
        if let Some(group) = part.groups.iter_mut().find(|group| group.name == holder) {
            let name = name_within(case, &holder).unwrap_or_default().into();
            group.cases.push(NamedCase { name, ..case.clone() });
        }
    }
    match part.groups.iter().find(|group| group.cases.is_empty()) {
        Some(group) => Err(Failure::BadInput(format!(
            "el grupo {} no tiene casos: no hay archivos .in en «{}»",
            group.name,
            folder.join(&group.name).display()
        ))),
        None => Ok(()),
    }
}

/// A warning for the files under `folder` that look like inputs, and that no group takes.
fn unused_inputs(part: &Part, folder: &Path) -> Option<String> {
    let mut found = files_under(folder).unwrap_or_default();
    found.retain(|path| {
        let is_taken = sets::is_input(path)
            && part.groups.iter().any(|group| path.parent() == Some(&folder.join(&group.name)));
        let is_left_out = part.left_out.iter().any(|group| path.starts_with(folder.join(group)));
        let name = name_of(path).to_lowercase();
        (name.ends_with(".in") || name.ends_with(".in.txt")) && !is_taken && !is_left_out
    });
    unused(&found, "un caso es un archivo .in en la carpeta de uno de los grupos")
}

/// Whether the file or folder at `path` is plainly no case: a note, a generator, or litter.
fn is_no_case(path: &Path) -> bool {
    is_litter(path)
        || ["leeme", "léeme", "readme"].contains(&kinds::stem(&name_of(path).to_lowercase()))
        || ["md", "sh"].contains(&&*extension(path))
        || Language::of(&extension(path)).is_some()
}

/// A warning for what is in the `top` folder of cases, and bears the name of no problem.
fn of_no_problem(assignment: &Assignment, top: &Path) -> Option<String> {
    let mut found = files::list(top).unwrap_or_default();
    found.retain(|path| assignment.catalogue.named(&name_of(path)).is_none() && !is_no_case(path));
    let names = Vec::from_iter(assignment.parts.iter().map(|part| part.problem.name()));
    unused(&found, &format!("los casos van en la carpeta de su problema ({})", names.join(", ")))
}

/// A warning that names the first few of `paths`, if there are any, and the `rule` that they break.
fn unused(paths: &[PathBuf], rule: &str) -> Option<String> {
    let (named, rest) = paths.split_at(paths.len().min(4));
    let mut names = Vec::from_iter(named.iter().map(|path| format!("«{}»", path.display())));
    if !rest.is_empty() {
        names.push(counted(rest.len(), "archivo más", "archivos más"));
    }
    (!names.is_empty()).then(|| format!("no se usa {}: {rule}", names.join(" ni ")))
}
