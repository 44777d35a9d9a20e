//! Finding the first of many inputs on which a program fails, on every core.
//!
//! Threads take the inputs in order, and stop at any that lies past a failure. Every input before
//! the first failure is therefore tried, however many threads there are.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use board_check::{Case, Verdict};
use examiners::{CaseResult, Harness, Reference};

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
    harness: &Harness,
    inputs: &[String],
    advance: impl Fn() + Sync,
) -> io::Result<Found> {
    let any_penalised = AtomicBool::new(false);
    let fails = |input: &str| {
        let case = problem.parse(input.as_bytes()).expect("the problem gives legal inputs");
        let result = (harness.test)(&*case)?;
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
    test: impl Fn(&str) -> io::Result<Option<T>> + Sync,
) -> io::Result<Option<(usize, T)>> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(inputs.len()));
    let of_each_thread = rayon::broadcast(|_| {
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) {
                return None;
            }
            if let Some(found) = test(&inputs[index]).transpose() {
                end.fetch_min(index, Relaxed);
                return Some((index, found));
            }
        }
    });
    match of_each_thread.into_iter().flatten().min_by_key(|(index, _)| *index) {
        Some((index, found)) => Ok(Some((index, found?))),
        None => Ok(None),
    }
}
