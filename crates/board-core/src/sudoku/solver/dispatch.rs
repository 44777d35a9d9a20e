//! Choosing the vector instructions at run time, so that one executable suits every processor.

use super::portable::Portable;
use super::vector::Job;

/// Does `job` with the best instructions that this processor has.
#[cfg(target_arch = "x86_64")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    if cfg!(feature = "portable") {
        return run_portably(job);
    }
    super::avx2::run(job).unwrap_or_else(run_portably)
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) use run_portably as run;

/// Does `job` with the instructions that every processor of the target has.
#[inline(never)]
pub(super) fn run_portably<J: Job>(job: J) -> J::Output {
    job.run::<Portable>()
}
