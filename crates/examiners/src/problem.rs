//! What every problem is, whether it is built in or a teacher's own.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use board_cli::Failure;
use runner::{Program, Source, Supplied};

use crate::own::Exercise;
use crate::{Exam, Examination, Exhibit, NamedCase, Reference, sets};

pub trait Problem: Send + Sync {
    fn name(&self) -> &str;

    fn title(&self) -> &str;

    /// Lower-case words that say, in the name of a file, that it is for this problem.
    fn words(&self) -> Vec<&str> {
        vec![self.name()]
    }

    /// The word by which the `name` of a file or a folder says that it is for this problem.
    fn mention_in(&self, name: &str) -> Option<String> {
        let name = name.to_lowercase();
        self.words().into_iter().find(|word| name.contains(word)).map(String::from)
    }

    fn statement(&self) -> Statement;

    /// How an answer is judged, if its statement may not say so.
    fn rule(&self) -> Option<String> {
        None
    }

    /// What its teacher said of it, if it is not built in.
    fn exercise(&self) -> Option<&Exercise> {
        None
    }

    /// What is put beside a program that answers it.
    fn supplied(&self) -> Arc<Supplied> {
        self.exercise().map(|exercise| exercise.supplied.clone()).unwrap_or_default()
    }

    /// The file that students are given to start from.
    fn starter(&self) -> Option<Source> {
        None
    }

    /// The answers to it that this project publishes, each a whole program, by its path there.
    fn published(&self) -> Vec<Source> {
        Vec::new()
    }

    /// What a rubric can measure besides the cases, as `PROBLEM.ASPECT`.
    fn aspects(&self) -> &'static [&'static str] {
        &[]
    }

    /// Its legal inputs and their optimal answers, if we can work them out.
    fn reference(&self) -> Option<&dyn Reference> {
        None
    }

    /// Whether a rubric can measure it on cases.
    fn has_cases(&self) -> bool {
        self.reference().is_some()
    }

    /// The cases that are stored in `folder`.
    fn load(&self, folder: &Path) -> Result<Vec<NamedCase>, Failure> {
        self.reference().map_or(Ok(Vec::new()), |reference| sets::load(reference, Some(folder)))
    }

    /// The cases on which to see whether a program answers this problem at all.
    fn trial_cases(&self) -> Vec<NamedCase> {
        let example = self.reference().map(sets::example);
        example.map(|case| NamedCase::of("ejemplo".into(), &*case)).into_iter().collect()
    }

    /// Changes when its way of judging does, so that stored results are not taken for current.
    fn stamp(&self) -> u64 {
        0
    }

    /// Exercises `program` in whatever way suits the problem. An error is the machine's fault.
    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination>;
}

pub struct Statement {
    pub wording: Wording,
    pub examples: Vec<Exhibit>,
}

/// Where the words of a statement are.
pub enum Wording {
    /// Markdown, with simple TeX between `$`.
    BuiltIn(&'static str),
    /// A teacher's file, from the assignment's folder.
    File(PathBuf),
    /// Markdown that is inside `tarea.toml`.
    Written(String),
    Missing,
}

impl Statement {
    pub fn built_in(text: &'static str, example: Exhibit) -> Self {
        Self { wording: Wording::BuiltIn(text), examples: vec![example] }
    }
}

/// The [`Source`] at this `path` from the root of the project.
macro_rules! published {
    ($path:literal) => {
        runner::Source::new(
            $path,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../", $path)),
        )
    };
}
pub(crate) use published;
