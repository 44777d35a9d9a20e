//! Sets of cases: the fixed one, one drawn from a seed, or one in a folder.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use board_check::text::excerpt;
use board_check::{Case, Verdict};
use board_cli::{Failure, files};

use crate::{CaseFile, Catalogue, Exhibit, Reference};

pub const MOST_CASES: usize = 999;

/// A case as an assignment lists it.
#[derive(Clone, Hash)]
pub struct NamedCase {
    pub name: String,
    /// The input in a few words.
    pub brief: String,
    pub input: Data,
    /// A right answer.
    pub answer: Data,
}

/// What a case holds.
#[derive(Clone, Hash, PartialEq)]
pub enum Data {
    Text(String),
    File(CaseFile),
    /// An answer that is yet to be written, at this path.
    Missing(PathBuf),
}

impl NamedCase {
    pub fn of(name: String, case: &dyn Case) -> Self {
        let (input, answer) = (Data::Text(case.input().into()), Data::Text(case.answer()));
        Self { name, brief: case.brief(), input, answer }
    }
}

impl Data {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        CaseFile::open(path).map(Self::File)
    }

    /// Its bytes as they are stored.
    pub fn size(&self) -> u64 {
        match self {
            Self::Text(text) => text.len() as u64,
            Self::File(file) => file.size,
            Self::Missing(_) => 0,
        }
    }

    /// Its plain text, however it was saved.
    pub fn reader(&self) -> io::Result<Box<dyn Read + '_>> {
        match self {
            Self::Text(text) => Ok(Box::new(text.as_bytes())),
            Self::File(file) => file.reader(),
            Self::Missing(path) => Err(io::Error::other(format!("falta «{}»", path.display()))),
        }
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// All its text; or none, if it cannot be read.
    pub fn text(&self) -> String {
        self.reader().and_then(io::read_to_string).unwrap_or_default()
    }

    /// Its first `most` characters, to be shown; or none, if it cannot be read.
    pub fn excerpt(&self, most: usize) -> String {
        let mut bytes = Vec::new();
        let enough = 4 * (most as u64 + 1);
        match self.reader().and_then(|text| text.take(enough).read_to_end(&mut bytes)) {
            Ok(_) => excerpt(&String::from_utf8_lossy(&bytes), most),
            Err(_) => String::new(),
        }
    }
}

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

/// The files of an earlier set in `folder`: the pairs numbered from 01, or from 001, up to the first
/// that is missing, in which the input is in plain form and the answer is optimal.
pub fn earlier_cases(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for (width, last) in [(2, 99), (3, 999)] {
        for number in 1..=last {
            let pair = ["in", extension].map(|end| folder.join(format!("{number:0width$}.{end}")));
            if !pair.iter().all(|path| path.is_file()) {
                break;
            }
            if let [Ok(input), Ok(answer)] = pair.each_ref().map(|path| files::read(path))
                && is_as_written(&input, &answer)
            {
                paths.extend(pair);
            }
        }
    }
    paths
}

fn is_as_written(input: &[u8], answer: &[u8]) -> bool {
    let catalogue = Catalogue::built_in();
    let problems = catalogue.problems.iter().filter_map(|problem| problem.reference());
    let mut cases = problems.filter_map(|problem| problem.parse(input).ok());
    cases.any(|case| {
        case.input().as_bytes() == input && case.judge(answer).verdict == Verdict::Optimal
    })
}

#[test]
fn every_set_has_its_count_of_different_cases() {
    for problem in Catalogue::built_in().problems.iter().filter_map(|problem| problem.reference()) {
        for (count, seed) in [(1, None), (7, None), (20, None), (23, None), (9, Some(5))] {
            let cases = choose(problem, count, seed);
            let inputs: std::collections::HashSet<_> = cases.iter().map(|c| c.input()).collect();
            assert_eq!((cases.len(), inputs.len()), (count, count));
            assert_eq!(cases[0].input(), example(problem).input());
        }
    }
}
