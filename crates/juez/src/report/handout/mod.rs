//! `enunciado.html`: the statement that students are given, in one file.
//!
//! Its last line is a hash of the rest, which tells a page that may be written again from one that
//! a teacher has edited.

pub mod markdown;
mod supplied;
mod tex;

use std::path::{Path, PathBuf};

use askama::Template;
use board_check::drawing;
use board_cli::Failure;
use examiners::{Exhibit, Problem, Statement, Wording};
use xxhash_rust::xxh3::xxh3_64;

use super::shown;
use crate::results::Terms;
use markdown::Markdown;

pub const FILE_NAME: &str = "enunciado.html";

/// The examples go before this heading, where a statement has it.
const HAND_IN: &str = "<h3>Qué entregar</h3>";

#[derive(Template)]
#[template(path = "handout.html")]
struct Page<'a> {
    title: &'a str,
    terms: &'a Terms,
    sections: &'a [Section],
}

impl Page<'_> {
    fn has_marks_by_hand(&self) -> bool {
        self.terms.rubric.iter().any(|heading| heading.is_manual)
    }
}

#[derive(Template)]
#[template(path = "judge_statement.html")]
struct JudgePage<'a> {
    title: &'a str,
    section: &'a Section,
}

/// One problem's part of a page.
pub struct Section {
    name: String,
    title: String,
    pub markdown: Markdown,
    /// The HTML that goes before the examples, and after them.
    before: String,
    after: String,
    examples: Vec<Exhibit>,
    /// A statement that is not Markdown, from the assignment's folder. The page links it.
    pub linked: Option<PathBuf>,
}

/// The file, from the assignment's folder, in which a built-in statement can be edited.
pub fn editable(problem: &dyn Problem) -> PathBuf {
    format!("{}.md", problem.name()).into()
}

pub fn is_markdown(file: &Path) -> bool {
    ["md", "markdown"].contains(&&*runner::kinds::extension(&file.to_string_lossy()))
}

impl Section {
    /// That of `problem`, in the assignment whose folder is `home`.
    pub fn of(
        problem: &dyn Problem,
        home: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Failure> {
        let Statement { wording, examples } = problem.statement();
        let edited = editable(problem);
        let (mut markdown, mut linked) = (Markdown::built_in(""), None);
        match wording {
            Wording::BuiltIn(_) if home.join(&edited).exists() => {
                markdown = Markdown::open(home, &edited)?;
            }
            Wording::BuiltIn(text) => markdown = Markdown::built_in(text),
            Wording::Written(text) => markdown = Markdown::written(home, text),
            Wording::File(file) if is_markdown(&file) => markdown = Markdown::open(home, &file)?,
            Wording::File(file) if home.join(&file).is_file() => linked = Some(file),
            Wording::File(file) => {
                let path = home.join(file);
                return Err(Failure::BadInput(format!("falta el enunciado «{}»", path.display())));
            }
            Wording::Missing => warnings.push(format!("{} no tiene enunciado", problem.name())),
        }
        Ok(Self { linked, ..Self::new(problem, markdown, examples, warnings)? })
    }

    pub fn new(
        problem: &dyn Problem,
        markdown: Markdown,
        examples: Vec<Exhibit>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Failure> {
        let mut before = markdown.to_html(warnings)?;
        before += &supplied::to_html(&problem.supplied(), warnings);
        let after = before.split_off(before.find(HAND_IN).unwrap_or(before.len()));
        let (name, title) = (problem.name().into(), problem.title().into());
        Ok(Self { name, title, markdown, before, after, examples, linked: None })
    }
}

pub fn render(terms: &Terms, sections: &[Section]) -> String {
    let page = Page { title: &terms.title, terms, sections }.to_string() + "\n";
    let seal = seal(&page);
    page + &seal + "\n"
}

/// One problem's statement, with no rubric, for another judge to show.
pub fn render_alone(section: &Section) -> String {
    JudgePage { title: &section.title, section }.to_string()
}

/// Whether `page` is as [`render`] wrote it, but perhaps for its line endings.
pub fn is_untouched(page: &str) -> bool {
    let page = page.trim_end();
    let (body, last) = page.split_at(page.rfind('\n').map_or(0, |end| end + 1));
    last == seal(body)
}

fn seal(body: &str) -> String {
    format!("<!-- huella {:016x} -->", xxh3_64(body.replace('\r', "").as_bytes()))
}
