//! Choosing the vector instructions at run time, so that one executable suits every processor.

use std::sync::atomic::{AtomicBool, Ordering};

use super::portable::Portable;
use super::vector::Job;

/// Does `job` with the widest vectors that this processor has.
pub(super) fn run<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    let job = match super::avx512::run(job) {
        Ok(output) => return output,
        Err(job) => job,
    };
    run_narrow(job)
}

/// Does `job` with the best vectors of 16 lanes that this processor has.
pub(super) fn run_narrow<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    let job = match super::avx2::run(job) {
        Ok(output) => return output,
        Err(job) => job,
    };
    run_portably::<J, 2>(job)
}

/// Does a `job` of a few rounds on one grid. In a virtual machine, asking what the processor has
/// takes longer than that, so it is put off until there is a second such job.
pub(super) fn run_brief<J: Job>(job: J) -> J::Output {
    static HAS_RUN: AtomicBool = AtomicBool::new(false);
    if HAS_RUN.load(Ordering::Relaxed) {
        return run_narrow(job);
    }
    HAS_RUN.store(true, Ordering::Relaxed);
    run_portably::<J, 1>(job)
}

/// Does `job` with the instructions that every processor of the target has.
#[inline(never)]
pub(super) fn run_portably<J: Job, const REGISTERS: usize>(job: J) -> J::Output {
    job.run::<Portable<REGISTERS>>()
}
