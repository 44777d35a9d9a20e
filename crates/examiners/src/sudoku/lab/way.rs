//! A way in which a puzzle can get into a program.

use std::fmt;
use std::ops::Range;

use board_core::sudoku::Board;
use runner::{Code, Source, kinds};

use super::form::{FILE_NAME, Form, SPACED_ROWS};
use super::literal::{self, Literal};

#[derive(Clone)]
pub struct Way {
    pub route: Route,
    pub keys: Keys,
    /// Whether it needed no keys, and ended by itself after the probe, as a judge's program does.
    pub is_judge_style: bool,
}

#[derive(Clone)]
pub enum Route {
    Stdin(Form),
    /// In place of these literals, each with the index of its source.
    Literals(Vec<(usize, Literal)>),
    /// In place of the puzzle of each of these files, which were handed in.
    OwnFiles(Vec<Form>),
    /// In a file of this bare name, which a source has.
    NamedFile(String, Form),
    /// In a file of ours, whose name takes the place of this path in a copy of the source.
    MovedFile(FileName, Form),
    /// In a file whose name is the program's argument.
    FileArgument(Form),
    /// In a file whose name the program asks for.
    AskedFile(Form),
    /// As the arguments themselves, one for each line.
    Argument(Form),
}

/// A string in a source that may be the path of a file.
#[derive(Clone)]
pub struct FileName {
    pub path: String,
    /// The index of the source, and where in it the path stands.
    pub source: usize,
    pub span: Range<usize>,
}

/// What is typed besides the puzzle, to get through a menu or a pause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys {
    None,
    /// Stdin ends, for a program that reads to its end.
    End,
    Before(&'static str),
    After(&'static str),
}

/// All that one run is given.
#[derive(Clone, Default)]
pub struct Delivery {
    pub input: String,
    /// Whether `input` comes at once and then ends, and is not typed at a terminal.
    pub is_a_file: bool,
    pub arguments: Vec<String>,
    pub files: Vec<Source>,
    /// The sources of a copy to run instead.
    pub sources: Option<Vec<Source>>,
}

impl Way {
    /// Whether it is one that the statement asks for, which needs no remark.
    pub fn is_usual(&self) -> bool {
        let is_plain =
            matches!(self.route, Route::Stdin(Form::Plain(SPACED_ROWS, "0")) | Route::Literals(_));
        is_plain && !self.keys.may_be_a_choice()
    }

    /// What gives `puzzle` to the program of this `code`.
    pub fn deliver(&self, puzzle: &Board, code: &Code) -> Delivery {
        let sources = &code.sources;
        // A file that was handed in may lie in the run's folder more than once.
        let file = |name: &str, form: &Form| {
            let own =
                code.data.iter().map(|file| &*file.path).filter(|path| kinds::name(path) == name);
            own.chain([name]).map(|path| form.file(path, puzzle)).collect::<Vec<Source>>()
        };
        let mut delivery = Delivery::default();
        match &self.route {
            Route::Stdin(form) => delivery.input = form.write(puzzle),
            Route::Literals(literals) => {
                let mut copy = sources.to_vec();
                for (index, source) in copy.iter_mut().enumerate() {
                    let here = literals.iter().filter(|(source, _)| *source == index);
                    let here: Vec<&Literal> = here.map(|(_, literal)| literal).collect();
                    source.text = literal::replaced(&source.text, &here, puzzle);
                }
                delivery.sources = Some(copy);
            }
            Route::OwnFiles(forms) => {
                delivery.files =
                    forms.iter().flat_map(|form| file(form.file_name(), form)).collect();
            }
            Route::NamedFile(name, form) => delivery.files = file(name, form),
            Route::MovedFile(name, form) => {
                let mut copy = sources.to_vec();
                copy[name.source].text.replace_range(name.span.clone(), FILE_NAME);
                (delivery.sources, delivery.files) = (Some(copy), file(FILE_NAME, form));
            }
            Route::FileArgument(form) => {
                delivery.arguments.push(form.file_name().into());
                delivery.files = file(form.file_name(), form);
            }
            Route::AskedFile(form) => {
                delivery.input = format!("{}\n", form.file_name());
                delivery.files = file(form.file_name(), form);
            }
            Route::Argument(form) => {
                delivery.arguments = form.write(puzzle).lines().map(String::from).collect();
            }
        }
        match self.keys {
            Keys::None => {}
            Keys::End => delivery.is_a_file = true,
            Keys::Before(keys) => delivery.input.insert_str(0, keys),
            Keys::After(keys) => delivery.input += keys,
        }
        delivery
    }
}

impl Keys {
    /// Whether a menu could take them for one of its options.
    pub fn may_be_a_choice(self) -> bool {
        matches!(self, Self::Before(keys) | Self::After(keys) if !keys.trim().is_empty())
    }
}

/// As in «el sudoku se le dio …».
impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.route {
            Route::Stdin(form) => write!(f, "por la entrada estándar, {form}"),
            Route::Literals(_) => {
                write!(f, "en lugar del que trae escrito, en una copia del código")
            }
            Route::OwnFiles(forms) => match &forms[..] {
                [form] => write!(f, "en lugar del que trae {}", form.file_name()),
                _ => write!(f, "en lugar de los que traen sus archivos"),
            },
            Route::NamedFile(name, form) | Route::MovedFile(FileName { path: name, .. }, form) => {
                write!(f, "como el archivo {name}, {form}")
            }
            Route::FileArgument(form) => write!(f, "en un archivo pasado como argumento, {form}"),
            Route::AskedFile(form) => write!(f, "en un archivo cuyo nombre pregunta, {form}"),
            Route::Argument(form) => write!(f, "como argumento, {form}"),
        }?;
        let shown = |keys: &str| match keys.trim() {
            "" => "Intro".to_owned(),
            keys => format!("«{}»", keys.replace('\n', " ")),
        };
        match self.keys {
            Keys::None | Keys::End => Ok(()),
            Keys::Before(keys) => write!(f, ", tecleando antes {}", shown(keys)),
            Keys::After(keys) => write!(f, ", tecleando después {}", shown(keys)),
        }
    }
}
