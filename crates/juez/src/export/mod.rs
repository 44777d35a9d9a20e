//! A problem as a package for another judge.

#[cfg(test)]
mod agreement;
mod kattis;
mod omegaup;
mod order;

use board_cli::Failure;

use crate::files;
pub use order::Order;

/// Gives the files of a package, and advice on how to use it.
pub type Judge = fn(&Order) -> Result<(Vec<files::New>, &'static str), Failure>;

pub const JUDGES: [(&str, Judge); 2] = [("omegaup", omegaup::package), ("kattis", kattis::package)];
