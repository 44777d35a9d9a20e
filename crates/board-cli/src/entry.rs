//! A `main` without Rust's own start-up, for the programs that are timed as whole processes.
//!
//! Before `main`, Rust reads `/proc/self/maps` and sets up a second stack, only to be able to name a
//! stack overflow. That takes longer than a knight's search or a sudoku. The one part of it that
//! these programs need is done here instead.
//!
//! A static glibc also asks `/proc` where the executable lies, in case it loads a library from
//! there. That is a fifteenth of a whole run, and these programs load none.
//!
//! This is for glibc alone, where `std::env::args` does not depend on that start-up.

/// Makes `$main`, a `fn() -> ExitCode`, the program's entry. The crate must begin with:
///
/// ```text
/// #![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]
/// ```
#[macro_export]
macro_rules! quick_main {
    ($main:path) => {
        #[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
        // SAFETY: with `no_main`, nothing else defines this symbol.
        #[unsafe(no_mangle)]
        extern "C" fn main(
            _: std::ffi::c_int,
            _: *const *const std::ffi::c_char,
        ) -> std::ffi::c_int {
            $crate::entry::start($main)
        }

        /// Takes the place of glibc's, and answers as that one does where there is no `/proc`.
        #[cfg(all(
            target_os = "linux",
            target_env = "gnu",
            target_feature = "crt-static",
            not(test)
        ))]
        // SAFETY: glibc defines it alone in one object of its archive, which is then not linked.
        #[unsafe(no_mangle)]
        extern "C" fn _dl_get_origin() -> *const std::ffi::c_char {
            std::ptr::without_provenance(usize::MAX)
        }

        #[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
        fn main() -> std::process::ExitCode {
            $main()
        }
    };
}

/// Runs `main`, and gives its exit status as C expects it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn start(main: fn() -> std::process::ExitCode) -> std::ffi::c_int {
    // A closed pipe must be an error from `write`, and not the end of the process.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    // Left to itself, glibc gives the memory of each batch of puzzles back to the system, and takes
    // it again page by page for the next.
    const KEPT_BYTES: libc::c_int = 4 << 20;
    for threshold in [libc::M_TRIM_THRESHOLD, libc::M_MMAP_THRESHOLD] {
        // SAFETY: this only sets a number in the allocator, before there is any other thread.
        unsafe { libc::mallopt(threshold, KEPT_BYTES) };
    }
    let code = main();
    // An `ExitCode` does not tell its number, but it can be compared.
    let status = (0..=u8::MAX).find(|&status| code == status.into());
    status.expect("an exit status is a byte").into()
}
