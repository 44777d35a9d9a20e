//! Reads an answer, judges it and draws it.
//!
//! Nothing here runs a program or looks at a clock, so the same code checks answers in `juez` and
//! in a browser. This crate is internal to the workspace, and may change in any release.

#![forbid(unsafe_code)]
#![allow(missing_docs)]

mod case;
pub mod drawing;
mod escape;
mod figure;
pub mod knight;
pub mod sudoku;
pub mod text;
mod verdict;

pub use case::{Case, Judgement};
pub use escape::AsText;
pub use figure::{Cell, Figure, Label, Ruling, Style, cell};
pub use verdict::Verdict;
