//! Finding the first of many inputs on which a program fails, on every core.
//!
//! The inputs are taken in blocks that double, so an early failure is found soon. Every input before
//! the first failure is tried, however many threads there are.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use board_check::{Case, Verdict};
use examiners::{CaseResult, Harness, Reference};
use rayon::prelude::*;
use runner::Program;

pub struct Found {
    /// The first failure, made as simple as it can be.
    pub failure: Option<(Box<dyn Case>, CaseResult)>,
    /// How many inputs passed before it.
    pub tried: usize,
    /// Whether some answer was right only if its form is forgiven.
    pub any_penalised: bool,
}

/// `advance` is called after each input.
pub fn first_failure(
    problem: &dyn Reference,
    program: &Program,
    harness: &Harness,
    inputs: &[String],
    advance: impl Fn() + Sync,
) -> io::Result<Found> {
    let any_penalised = AtomicBool::new(false);
    let fails = |input: &str| {
        let case = problem.parse(input.as_bytes()).expect("the problem gives legal inputs");
        let result = (harness.test)(program, &*case)?;
        any_penalised.fetch_or(result.is_penalised, Relaxed);
        Ok((result.verdict != Verdict::Optimal).then_some((case, result)))
    };
    let first = first_in(inputs, |input| fails(input).inspect(|_| advance()))?;
    let tried = first.as_ref().map_or(inputs.len(), |(index, _)| *index);
    let mut failure = first.map(|(_, failure)| failure);
    while let Some((case, _)) = &failure
        && let Some((_, simpler)) = first_in(&problem.simpler(&**case), fails)?
    {
        failure = Some(simpler);
    }
    Ok(Found { failure, tried, any_penalised: any_penalised.into_inner() })
}

/// The first of `inputs` for which `test` finds something, with its index.
fn first_in<T: Send>(
    inputs: &[String],
    test: impl Fn(&str) -> io::Result<Option<T>> + Sync + Send,
) -> io::Result<Option<(usize, T)>> {
    let found = |(index, input): (usize, &String)| Some((index, test(input).transpose()?));
    let first = inputs.par_iter().enumerate().by_exponential_blocks().find_map_first(found);
    first.map(|(index, found)| Ok((index, found?))).transpose()
}
