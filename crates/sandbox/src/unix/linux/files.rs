//! Landlock, with which any process can give up access to files, TCP and other processes.

use std::error::Error;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd,
    Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
};

use crate::{Gap, Redirection};

/// The version whose rights are taken away. An older kernel takes away those that it knows.
const VERSION: ABI = ABI::V6;

/// What every program needs to read.
const SYSTEM: [&str; 12] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// How the names begin of the entries of `/etc` that the loader and the languages read.
const SETTINGS: [&str; 6] = ["ld", "localtime", "java", "python", "crypto-policies", "matplotlib"];

/// What this kernel's Landlock cannot prevent.
pub fn gaps() -> Vec<Gap> {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let mut gaps = Vec::new();
    if strict().handle_access(AccessFs::ReadFile).is_err() {
        gaps.push(Gap::Files);
    } else if strict().handle_access(AccessFs::Truncate).is_err() {
        gaps.push(Gap::Truncation);
    }
    if strict().scope(Scope::Signal).is_err() {
        gaps.push(Gap::Signals);
    }
    gaps
}

/// The places that every run may reach, opened once so that each run only has to name them.
pub struct Readable(Vec<(PathFd, BitFlags<AccessFs>)>);

impl Readable {
    pub fn new(readable: &[PathBuf], secrets: &[PathBuf]) -> io::Result<Self> {
        let mut roots: Vec<PathBuf> = SYSTEM.iter().map(PathBuf::from).collect();
        roots.extend_from_slice(readable);
        for path in entries(Path::new("/etc")) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if SETTINGS.iter().any(|start| name.starts_with(start)) {
                roots.push(path);
            }
        }
        let secrets: Vec<PathBuf> = secrets.iter().flat_map(fs::canonicalize).collect();
        let mut paths = Vec::new();
        for root in roots.iter().flat_map(fs::canonicalize) {
            paths.extend(all_but(root, &secrets));
        }
        paths.sort();
        paths.dedup_by(|later, earlier| later.starts_with(earlier));

        let null = PathFd::new("/dev/null").map_err(io::Error::other)?;
        let mut places =
            vec![(null, AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate)];
        for place in paths.iter().flat_map(PathFd::new) {
            places.push((place, AccessFs::from_read(VERSION)));
        }
        Ok(Self(places))
    }

    /// Rules that forbid all but these places, writing in `folder` and reading in `build`. There are
    /// none on a kernel without Landlock.
    pub fn ruleset(
        &self,
        folder: &Path,
        build: &Path,
        redirection: Redirection,
    ) -> Result<Option<OwnedFd>, Box<dyn Error + Send + Sync>> {
        let everything = AccessFs::from_all(VERSION);
        let writing = everything & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        let mut ruleset = Ruleset::default()
            .handle_access(everything)?
            .handle_access(AccessNet::from_all(VERSION))?
            .scope(Scope::from_all(VERSION))?
            .create()?
            .add_rule(PathBeneath::new(PathFd::new(folder)?, writing))?
            .add_rule(PathBeneath::new(PathFd::new(build)?, AccessFs::from_read(VERSION)))?;
        if let Some(file) = redirection.stdin {
            ruleset = ruleset.add_rule(PathBeneath::new(file, AccessFs::ReadFile))?;
        }
        if let Some(file) = redirection.stdout {
            let rights = AccessFs::WriteFile | AccessFs::Truncate;
            ruleset = ruleset.add_rule(PathBeneath::new(file, rights))?;
        }
        for (place, rights) in &self.0 {
            ruleset = ruleset.add_rule(PathBeneath::new(place, *rights))?;
        }
        Ok(ruleset.into())
    }
}

/// Binds this process to `ruleset`. The crate's own call uses up its ruleset, which a child that
/// shares our memory must not do.
pub fn obey(ruleset: BorrowedFd) -> io::Result<()> {
    // SAFETY: the call takes no pointer.
    let status = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Paths that cover all of `root` but the `secrets` in it. Landlock can allow, but not forbid.
fn all_but(root: PathBuf, secrets: &[PathBuf]) -> Vec<PathBuf> {
    if secrets.contains(&root) {
        return Vec::new();
    }
    if !secrets.iter().any(|secret| secret.starts_with(&root)) {
        return vec![root];
    }
    let mut paths = Vec::new();
    for path in entries(&root).filter(|path| !path.is_symlink()) {
        paths.extend(all_but(path, secrets));
    }
    paths
}

#[test]
fn a_secret_inside_a_readable_folder_is_left_out() {
    let root = tempfile::tempdir().unwrap();
    let path = |name: &str| root.path().join(name);
    for folder in ["lib", "src/other", "src/class"] {
        fs::create_dir_all(path(folder)).unwrap();
    }
    std::os::unix::fs::symlink(path("src/class"), path("link")).unwrap();
    let mut paths = all_but(path(""), &[path("src/class")]);
    paths.sort();
    assert_eq!(paths, [path("lib"), path("src/other")]);
}
