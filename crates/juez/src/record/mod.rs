//! What follows from the log of a term: which hand-in counts and how late it was ([`standing`]),
//! and what each mark by hand was given for ([`marks`]). [`crate::results`] has the stored types.

pub mod changes;
pub mod clock;
mod fold;
pub mod hand_ins;
pub mod marks;
pub mod migration;
pub mod standing;
pub mod timing;

pub use fold::{Term, fold};
