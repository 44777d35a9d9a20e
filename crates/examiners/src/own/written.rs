//! What a teacher may write inside `tarea.toml`, so that an exercise needs no file of its own.

use runner::Source;

#[derive(Clone, Debug, Default)]
pub struct Written {
    /// Markdown.
    pub statement: Option<String>,
    pub cases: Vec<WrittenCase>,
    /// As if they were in `incluir/NAME/`.
    pub supplied: Vec<Source>,
    /// As if they were in `soluciones/NAME/correctas/`.
    pub solutions: Vec<Source>,
}

impl Written {
    pub fn holds_secrets(&self) -> bool {
        !self.cases.is_empty() || !self.solutions.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct WrittenCase {
    /// The folder that it would be in, under the exercise's. Empty if none.
    pub group: String,
    pub input: String,
    /// Without it, the right solutions give it.
    pub answer: Option<String>,
}
