//! Sudoku as text: puzzles from files and pipes, and what is said of each.
//!
//! ```text
//! files ─► Input ─► Puzzle ─► Answerer ─► Page
//! ```

mod answer;
pub mod booklet;
mod count;
mod feeder;
mod input;
mod literal;
mod original;
mod page;

pub use answer::{Answerer, EMPTY_EDGE, Question, SEVERAL, SOLVED};
pub use feeder::{Feeder, LONGEST_LINE, only_entry, read_one};
pub use input::{Input, Origin, Puzzle};
pub use literal::Language;
pub use original::Original;
pub use page::{Notation, Page, Style};
