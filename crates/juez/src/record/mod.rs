//! What is remembered through a term: every hand-in of a student, which of them counts and how late
//! it was, and what each mark by hand was given for. [`crate::results`] has the stored types.

pub mod history;
pub mod ledger;
pub mod timeline;
pub mod timing;
