//! What a submission and its compiler may touch. `docs/juez.md` lists what is not contained.

#[cfg(target_os = "linux")]
pub use linux::Sandbox;
#[cfg(not(target_os = "linux"))]
pub use unconfined::Sandbox;

const NO_LANDLOCK: &str = "este sistema no tiene Landlock: las entregas podrán leer y escribir \
                           todos los archivos de este usuario, incluidas las respuestas";

#[cfg(target_os = "linux")]
mod linux {
    use std::path::{Path, PathBuf};
    use std::{fs, io};

    use super::super::landlock::{self, Access, Place, Ruleset};
    use super::super::{checked, seccomp};
    use crate::files;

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
    const SETTINGS: [&str; 5] = ["ld", "localtime", "java", "python", "crypto-policies"];

    pub struct Sandbox {
        /// Open once, so that each run only has to name them. `None` without Landlock.
        places: Option<Vec<Place>>,
        filter: bool,
    }

    impl Sandbox {
        /// What this machine cannot prevent, as warnings.
        pub fn gaps() -> Vec<&'static str> {
            let (version, filter) = (landlock::version(), seccomp::is_available());
            let gaps = [
                (version == 0, super::NO_LANDLOCK),
                (
                    (1..3).contains(&version),
                    "el Landlock de este núcleo no impide que una entrega vacíe archivos ajenos",
                ),
                (version < 4 && !filter, "este sistema no impide que una entrega use la red"),
                (!filter, "sin seccomp, un proceso que se separe de su entrega seguirá en marcha"),
            ];
            gaps.into_iter().filter_map(|(is_open, gap)| is_open.then_some(gap)).collect()
        }

        /// Lets programs read the system and `toolchain`, but not `secrets`, wherever those lie.
        pub fn new(toolchain: &[PathBuf], secrets: &[PathBuf]) -> io::Result<Self> {
            let mut settings = files::list(Path::new("/etc")).unwrap_or_default();
            settings.retain(|path| {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                SETTINGS.iter().any(|start| name.starts_with(start))
            });
            let roots = SYSTEM.iter().map(PathBuf::from).chain(settings).chain(toolchain.to_vec());
            let secrets: Vec<_> = secrets.iter().flat_map(fs::canonicalize).collect();
            let mut readable: Vec<_> =
                roots.flat_map(fs::canonicalize).flat_map(|root| around(root, &secrets)).collect();
            readable.sort();
            readable.dedup_by(|later, earlier| later.starts_with(earlier));

            let mut places = vec![Place::open(Path::new("/dev/null"), Access::Write)?];
            places.extend(readable.iter().flat_map(|path| Place::open(path, Access::Read)));
            let places = (landlock::version() > 0).then_some(places);
            Ok(Self { places, filter: seccomp::is_available() })
        }

        /// What a new process calls, between fork and exec, to shut itself in.
        pub fn entry(
            &self,
            folder: &Path,
            build: &Path,
        ) -> io::Result<impl Fn() -> io::Result<()> + use<>> {
            let own = [Place::open(folder, Access::Write)?, Place::open(build, Access::Read)?];
            let ruleset =
                self.places.as_ref().map(|places| Ruleset::new(places.iter().chain(&own)));
            let (ruleset, filter) = (ruleset.transpose()?, self.filter);
            Ok(move || {
                // SAFETY: none of these calls takes a pointer.
                unsafe {
                    // Die with the grader, and keep no file that it had open.
                    checked(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as usize))?;
                    libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
                    checked(libc::prctl(
                        libc::PR_SET_NO_NEW_PRIVS,
                        1_usize,
                        0_usize,
                        0_usize,
                        0_usize,
                    ))?;
                }
                ruleset.as_ref().map_or(Ok(()), Ruleset::enforce)?;
                if filter { seccomp::enforce() } else { Ok(()) }
            })
        }
    }

    /// Paths that cover all of `root` but the `secrets` in it. Landlock can allow, but not forbid.
    fn around(root: PathBuf, secrets: &[PathBuf]) -> Vec<PathBuf> {
        if secrets.contains(&root) {
            Vec::new()
        } else if secrets.iter().any(|secret| secret.starts_with(&root)) {
            let entries = files::list(&root).unwrap_or_default().into_iter();
            entries
                .filter(|path| !path.is_symlink())
                .flat_map(|path| around(path, secrets))
                .collect()
        } else {
            vec![root]
        }
    }

    #[test]
    fn a_secret_inside_a_readable_folder_is_left_out() {
        let root = tempfile::tempdir().unwrap();
        let path = |name: &str| root.path().join(name);
        for folder in ["lib", "src/other", "src/class"] {
            fs::create_dir_all(path(folder)).unwrap();
        }
        std::os::unix::fs::symlink(path("src/class"), path("link")).unwrap();
        assert_eq!(around(path(""), &[path("src/class")]), [path("lib"), path("src/other")]);
    }
}

#[cfg(not(target_os = "linux"))]
mod unconfined {
    use std::io;
    use std::path::{Path, PathBuf};

    pub struct Sandbox;

    impl Sandbox {
        pub fn gaps() -> Vec<&'static str> {
            vec![super::NO_LANDLOCK, "tampoco se impide usar la red ni dejar procesos en marcha"]
        }

        pub fn new(_toolchain: &[PathBuf], _secrets: &[PathBuf]) -> io::Result<Self> {
            Ok(Self)
        }

        pub fn entry(&self, _: &Path, _: &Path) -> io::Result<fn() -> io::Result<()>> {
            Ok(|| Ok(()))
        }
    }
}
