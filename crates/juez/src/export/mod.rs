//! A problem as a package for another judge.

#[cfg(all(test, feature = "test-judges"))]
mod agreement;
mod built_in;
pub mod exercise;
pub mod included;
mod kattis;
mod latex;
mod omegaup;
mod order;
pub mod scripts;

use board_cli::Failure;

pub use order::{Exported, Order};

pub type Judge = fn(&Order) -> Result<Exported, Failure>;

pub const JUDGES: [(&str, Judge); 2] =
    [("omegaup", omegaup::package), ("kattis", built_in::package)];
