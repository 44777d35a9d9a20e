//! The tests that need no real program. `tests/juez/trenches.rs` has those that do.

mod grading;
mod reading;
mod simulation;
mod talking;
