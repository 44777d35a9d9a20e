//! From source files to a program that can be run in the sandbox.
//!
//! A [`Language`] is a row of data. The modules named after languages hold only what is peculiar
//! to each: how its files refer to each other, where its tools lie, and what a copy of the sources
//! needs to build here. The student's own files are never changed.
//!
//! This crate is internal to the workspace, and may change in any release.

#![allow(missing_docs)]

mod c;
mod diagnosis;
mod java;
pub mod kinds;
mod language;
pub mod lexer;
pub mod notebook;
mod program;
mod programs;
mod project;
mod python;
mod refusal;
mod replay;
mod rust;
mod source;
mod tokens;
mod tool;
mod toolchain;
mod windows;

pub use language::{LANGUAGES, Language};
pub use program::{Program, Run};
pub use programs::{Code, LineNote, programs, starts_a_program};
pub use project::{Links, Strictness};
pub use refusal::Refusal;
pub use replay::{Played, Replay, Stop};
pub use source::{Source, decode_output};
pub use tool::Tool;
pub use toolchain::{COMPILING, Toolchains, machine_fault};
