//! From folders and zips to students, and from a student's files to programs.
//!
//! An assignment finds people ([`by_person`]), and a bare problem files ([`by_name`]). Either way,
//! a hand-in is only listed at first, and read when its turn comes, so memory does not grow with
//! the class. Nothing is unpacked to disk under a name that an archive gives.

pub mod by_name;
pub mod by_person;
mod contents;
mod doubts;
mod files;
mod key;
mod layouts;
mod pattern;
mod reading;
mod single;
#[cfg(test)]
mod tests;
pub mod tree;
mod whose;

pub use contents::{Delivery, Listing, Places};
pub use pattern::Pattern;
pub use single::{one_program, read_path};
