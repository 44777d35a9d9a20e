//! From source files to a program that can be run in the sandbox.
//!
//! A [`Language`] is a row of data. The modules named after languages hold only what is peculiar
//! to each: how its files refer to each other, where its tools lie, and what a copy of the sources
//! needs to build here. The student's own files are never changed.
//!
//! This crate is internal to the workspace, and may change in any release.

#![allow(missing_docs)]
#![forbid(unsafe_code)]

mod build;
mod c;
mod code;
pub mod declared;
mod diagnosis;
pub mod functions;
mod java;
pub mod kinds;
mod language;
pub mod lexer;
pub mod notebook;
mod principal;
mod program;
mod programs;
mod project;
mod python;
mod references;
mod refusal;
mod replay;
mod run;
mod rust;
mod source;
mod supplied;
mod toolchain;
mod ways;
mod windows;

pub use code::{Code, LineNote};
pub use language::{LANGUAGES, Language};
pub use program::Program;
pub use programs::{answers, programs, starts_a_program};
pub use project::Strictness;
pub use refusal::Refusal;
pub use replay::{Played, Replay, Stop};
pub use run::Run;
pub use source::{Source, decode_output};
pub use supplied::Supplied;
pub use toolchain::{COMPILING, Toolchains, first_error, machine_fault};
