//! Landlock, with which any process can give up access to files, TCP and other processes.
//!
//! The numbers are those of `<linux/landlock.h>`. Each version of the interface knows more rights,
//! and forbids every right that it is told of and that no rule grants.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::LazyLock;

use super::checked;

const EXECUTE: u64 = 1 << 0;
const WRITE_FILE: u64 = 1 << 1;
const READ_FILE: u64 = 1 << 2;
const READ_DIR: u64 = 1 << 3;
const MAKE_DEVICES: u64 = 1 << 6 | 1 << 11;
const TRUNCATE: u64 = 1 << 14;
const BIND_AND_CONNECT_TCP: u64 = 0b11;
const ABSTRACT_SOCKETS_AND_SIGNALS: u64 = 0b11;
const ASK_VERSION: usize = 1;
const RULE_PATH_BENEATH: usize = 1;

/// The version of the interface that the kernel has, or 0.
pub fn version() -> i64 {
    static VERSION: LazyLock<i64> = LazyLock::new(|| {
        // SAFETY: with this flag the call reads no memory.
        let version = unsafe {
            libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION)
        };
        checked(version).unwrap_or(0)
    });
    *VERSION
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

/// A file, or a folder with all that lies beneath it, and what may be done there.
pub struct Place {
    file: File,
    rights: u64,
}

impl Place {
    pub fn open(path: &Path, access: Access) -> io::Result<Self> {
        let file = File::options().read(true).custom_flags(libc::O_PATH).open(path)?;
        let rights = match (access, file.metadata()?.is_dir()) {
            (Access::Read, false) => EXECUTE | READ_FILE,
            (Access::Read, true) => EXECUTE | READ_FILE | READ_DIR,
            (Access::Write, false) => READ_FILE | WRITE_FILE | TRUNCATE,
            (Access::Write, true) => !MAKE_DEVICES,
        };
        Ok(Self { file, rights })
    }
}

/// Rules that forbid all but some places.
pub struct Ruleset(OwnedFd);

impl Ruleset {
    pub fn new<'a>(places: impl Iterator<Item = &'a Place>) -> io::Result<Self> {
        #[repr(C, packed)]
        struct PathBeneath(u64, i32);

        let known_rights: u64 = match version() {
            ..=1 => (1 << 13) - 1,
            2 => (1 << 14) - 1,
            3 | 4 => (1 << 15) - 1,
            5.. => (1 << 16) - 1,
        };
        let since = |first: i64, rights: u64| if version() >= first { rights } else { 0 };
        let forbidden =
            [known_rights, since(4, BIND_AND_CONNECT_TCP), since(6, ABSTRACT_SOCKETS_AND_SIGNALS)];
        // SAFETY: the array is laid out as `landlock_ruleset_attr`, and the descriptor is new.
        let ruleset = unsafe {
            let size = size_of_val(&forbidden);
            let fd = libc::syscall(libc::SYS_landlock_create_ruleset, &forbidden, size, 0_usize);
            OwnedFd::from_raw_fd(checked(fd)? as i32)
        };
        for place in places {
            let rule = PathBeneath(place.rights & known_rights, place.file.as_raw_fd());
            let fd = ruleset.as_raw_fd();
            // SAFETY: `rule` is laid out as `landlock_path_beneath_attr`, and is only read.
            checked(unsafe {
                libc::syscall(libc::SYS_landlock_add_rule, fd, RULE_PATH_BENEATH, &rule, 0_usize)
            })?;
        }
        Ok(Self(ruleset))
    }

    /// Binds this process and its descendants for good.
    pub fn enforce(&self) -> io::Result<()> {
        // SAFETY: the call takes no pointer.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) })?;
        Ok(())
    }
}
