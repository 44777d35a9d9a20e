//! Sets of cases: the fixed one, one drawn from a seed, or one in a folder.

use std::io;
use std::path::{Path, PathBuf};

use board_check::Case;
use board_cli::{Failure, files};

use crate::{Exhibit, NamedCase, Reference};

pub const MOST_CASES: usize = 999;

/// The example of `problem`, as a statement shows it.
pub fn shown_example(problem: &dyn Reference) -> Exhibit {
    let case = example(problem);
    Exhibit {
        title: "Ejemplo".into(),
        text: format!("Entrada:\n{}\nSalida:\n{}", case.input(), case.answer()),
        figures: vec![("La respuesta, dibujada".into(), case.solved())],
    }
}

fn fixed_inputs(problem: &dyn Reference) -> Vec<&'static str> {
    problem.fixed().lines().filter(|line| !line.starts_with('#')).collect()
}

fn solve(problem: &dyn Reference, input: &str) -> Box<dyn Case> {
    problem.parse(input.as_bytes()).expect("a fixed input is legal")
}

/// The example of the statement.
pub fn example(problem: &dyn Reference) -> Box<dyn Case> {
    solve(problem, fixed_inputs(problem)[0])
}

/// The default set.
pub fn fixed(problem: &dyn Reference) -> Vec<Box<dyn Case>> {
    fixed_inputs(problem).into_iter().map(|input| solve(problem, input)).collect()
}

/// `count` different cases that begin with the example and get harder.
pub fn choose(problem: &dyn Reference, count: usize, seed: Option<u64>) -> Vec<Box<dyn Case>> {
    let inputs = fixed_inputs(problem);
    match seed {
        Some(seed) => problem.extended(&inputs[..1], count, seed),
        None if count > inputs.len() => problem.extended(&inputs, count, 0),
        None => {
            let evenly = |index| inputs[index * (inputs.len() - 1) / (count - 1).max(1)];
            (0..count).map(|index| solve(problem, evenly(index))).collect()
        }
    }
}

/// The case in the file at `path`.
pub fn open(problem: &dyn Reference, path: &Path) -> Result<Box<dyn Case>, Failure> {
    let bytes = files::read(path)?;
    let case = match bytes.len() > files::SIZE_LIMIT {
        true => Err(Failure::bad_input("la entrada pasa del límite de 1 MiB")),
        false => problem.parse(&bytes),
    };
    case.map_err(|failure| Failure::BadInput(format!("«{}»: {failure}", path.display())))
}

/// The cases in `folder`, or the default set.
pub fn load(problem: &dyn Reference, folder: Option<&Path>) -> Result<Vec<NamedCase>, Failure> {
    let Some(folder) = folder else { return Ok(numbered(fixed(problem))) };
    let mut paths = inputs_in(folder).map_err(|error| files::cannot_read(folder, &error))?;
    if !(1..=MOST_CASES).contains(&paths.len()) {
        let (folder, count) = (folder.display(), paths.len());
        return Err(Failure::BadInput(format!(
            "«{folder}» tiene {count} archivos .in: debe tener entre 1 y {MOST_CASES}"
        )));
    }
    paths.sort_by_cached_key(|path| name(path).parse().unwrap_or(u64::MAX));
    paths.iter().map(|path| Ok(NamedCase::of(name(path), &*open(problem, path)?))).collect()
}

/// The files in `folder` that would be taken as cases.
pub fn inputs_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| is_input(path));
    Ok(paths)
}

/// Whether `path` is named as a case is.
pub fn is_input(path: &Path) -> bool {
    let ends_well = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("in"));
    ends_well && !name(path).starts_with('.')
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Names `cases` 01, 02 and so on, so that they sort in order.
pub fn numbered(cases: Vec<Box<dyn Case>>) -> Vec<NamedCase> {
    renumbered(cases.iter().map(|case| NamedCase::of(String::new(), &**case)).collect())
}

/// [`numbered`], for `cases` that have other names.
pub fn renumbered(mut cases: Vec<NamedCase>) -> Vec<NamedCase> {
    let width = cases.len().to_string().len().max(2);
    for (number, case) in (1..).zip(&mut cases) {
        case.name = format!("{number:0width$}");
    }
    cases
}

/// `NAME.in` and `NAME.extension` in `folder`, for each case of `set`.
pub fn as_files(
    set: &[NamedCase],
    folder: &Path,
    extension: &str,
) -> Result<Vec<files::New>, Failure> {
    let mut files = Vec::new();
    for case in set {
        for (data, extension) in [(&case.input, "in"), (&case.answer, extension)] {
            let path = folder.join(format!("{}.{extension}", case.name));
            let bytes = data.bytes().map_err(|error| files::cannot_read(&path, &error))?;
            files.push((path, bytes));
        }
    }
    Ok(files)
}
