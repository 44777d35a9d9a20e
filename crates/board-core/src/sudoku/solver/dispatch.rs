//! Choosing the vector instructions at run time, so that one executable suits every processor.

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
    run_portably(job)
}

/// Does `job` with the instructions that every processor of the target has.
#[inline(never)]
pub(super) fn run_portably<J: Job>(job: J) -> J::Output {
    job.run::<Portable>()
}
