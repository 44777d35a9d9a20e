//! A problem as a package for another judge.

#[cfg(all(test, feature = "test-judges"))]
mod agreement;
pub mod exercise;
mod kattis;
mod latex;
mod omegaup;
mod order;

use board_cli::Failure;

pub use kattis::advice as kattis_advice;
pub use order::{Exported, Order};

pub type Judge = fn(&Order) -> Result<Exported, Failure>;

pub const JUDGES: [(&str, Judge); 2] = [("omegaup", omegaup::package), ("kattis", kattis::package)];
