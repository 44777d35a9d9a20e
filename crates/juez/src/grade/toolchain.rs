//! A language's tools on this machine: finding them, compiling with them, running the result.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, io};

use board_cli::io_cause;
use tempfile::TempDir;

use super::java;
use super::language::Language;
use crate::process::{self, Ending, Job, Limit, Limits, Outcome, Sandbox};

const COMPILING: Limits =
    Limits { cpu: Duration::from_secs(30), idle: Duration::from_secs(10), memory: 2 << 30 };

/// What the Java machine takes besides the heap, which is what the limit on memory bounds there.
const JVM_MEMORY: u64 = 256 << 20;

/// These were warnings before GCC 14, and much course code relies on that.
const LENIENT_C: [&str; 4] = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

/// The Java machine's own messages would go to stdout, and its statistics to `/tmp`.
const QUIET_JVM: [&str; 4] =
    ["-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-XX:-UsePerfData", "-XX:+UseSerialGC"];

pub struct Toolchain {
    language: Language,
    compiler: PathBuf,
    sandbox: Sandbox,
    /// Where the folders of builds and runs are made.
    scratch: PathBuf,
}

/// A compiled submission. Its files go when it does.
pub struct Program<'a> {
    toolchain: &'a Toolchain,
    build: TempDir,
    /// The source's file for Python, and the main class for Java.
    entry: String,
    /// False for C++ in which a function may end without its `return`.
    pub is_optimised: bool,
}

impl Toolchain {
    /// The tools of `language`, proven on a trial program. The error says what the machine lacks.
    pub fn find(language: Language, scratch: &Path, secrets: &[PathBuf]) -> Result<Self, String> {
        let names = language.compilers();
        let launcher = names.iter().find_map(|name| on_path(name));
        let launcher = launcher.ok_or(format!("no está instalado {}", names[0]))?;
        let broken = |cause: &str| format!("{} no funciona: {}", launcher.display(), cause.trim());
        let (compiler, folders) =
            locate(language, &launcher).ok_or(broken("no dice dónde está"))?;
        let sandbox = Sandbox::new(&folders, secrets).map_err(|error| broken(&io_cause(&error)))?;
        let toolchain = Self { language, compiler, sandbox, scratch: scratch.to_owned() };
        let trial = || match toolchain.compile("prueba", language.trial())? {
            Ok(program) => {
                let outcome = program.run("", false, Limits { memory: 1 << 28, ..COMPILING })?;
                Ok((outcome.stdout != b"ok\n").then(|| messages(&outcome)))
            }
            Err(messages) => Ok(Some(messages)),
        };
        match trial().unwrap_or_else(|error: io::Error| Some(io_cause(&error))) {
            Some(cause) => Err(broken(cause.lines().next().unwrap_or("falló sin decir por qué"))),
            None => Ok(toolchain),
        }
    }

    /// Compiles `source` as a file called `stem`. The inner error is what the compiler said.
    pub fn compile(&self, stem: &str, source: &str) -> io::Result<Result<Program<'_>, String>> {
        // A C++ function that lacks its `return` works as students build it, and runs wild when it
        // is optimised. So the first build refuses it, and a second one is not optimised.
        match self.build(stem, source, true)? {
            Err(_) if self.language == Language::Cpp => self.build(stem, source, false),
            built => Ok(built),
        }
    }

    fn build(
        &self,
        stem: &str,
        source: &str,
        is_optimised: bool,
    ) -> io::Result<Result<Program<'_>, String>> {
        let build = TempDir::new_in(&self.scratch)?;
        let stem = match self.language {
            Language::Java => java::public_type(source).unwrap_or(stem),
            _ => stem,
        };
        let file = format!("{stem}.{}", self.language.extensions()[0]);
        fs::write(build.path().join(&file), source)?;

        let jvm = QUIET_JVM.map(|flag| format!("-J{flag}"));
        let args = match self.language {
            Language::C => {
                [&LENIENT_C[..], &["-O2", "-w", "-o", "programa", &file, "-lm"]].concat()
            }
            Language::Cpp if is_optimised => {
                vec!["-O2", "-Werror=return-type", "-o", "programa", &file]
            }
            Language::Cpp => vec!["-w", "-o", "programa", &file],
            Language::Rust => vec!["-O", "-Awarnings", "--edition=2021", "-o", "programa", &file],
            Language::Python => vec!["-I", "-S", "-m", "py_compile", &file],
            Language::Java => {
                let flags = ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", ".", &file];
                jvm.iter().map(String::as_str).chain(flags).collect()
            }
        };
        let (command, folder) = (&command(&self.compiler, &args), build.path());
        let job = Job {
            command,
            folder,
            build: folder,
            input: "",
            endless_input: false,
            limits: COMPILING,
        };
        let outcome = process::run(&job, &self.sandbox)?;
        let entry = match outcome.ending {
            Ending::Exit(0) if self.language == Language::Java => {
                java::main_class(folder, stem).ok_or("Ninguna clase tiene un método main.".into())
            }
            Ending::Exit(0) => Ok(file),
            Ending::Exceeded(Limit::Memory) => Err("El compilador agotó la memoria.".into()),
            Ending::Exceeded(Limit::Output) => Err("El ejecutable es demasiado grande.".into()),
            Ending::Exceeded(_) => Err("El compilador no terminó a tiempo.".into()),
            _ if messages(&outcome).contains("No space left on device") => {
                return Err(io::ErrorKind::StorageFull.into());
            }
            _ => Err(messages(&outcome)),
        };
        Ok(entry.map(|entry| Program { toolchain: self, build, entry, is_optimised }))
    }
}

impl Program<'_> {
    pub fn language(&self) -> Language {
        self.toolchain.language
    }

    /// Runs it once, in a new empty folder.
    pub fn run(&self, input: &str, endless_input: bool, mut limits: Limits) -> io::Result<Outcome> {
        let Toolchain { compiler, sandbox, scratch, .. } = self.toolchain;
        let build = self.build.path();
        let command = &match self.language() {
            Language::Python => {
                let python = command(compiler, &["-I", "-B", "-Xutf8"]);
                [python, vec![build.join(&self.entry).into()]].concat()
            }
            Language::Java => {
                let heap = format!("-Xmx{}", limits.memory);
                limits.memory += JVM_MEMORY;
                let flags =
                    [&QUIET_JVM[..], &[&heap, "-Xss8m", "-Djava.io.tmpdir=.", "-cp"]].concat();
                let java = command(&compiler.with_file_name("java"), &flags);
                [java, vec![build.into(), self.entry.as_str().into()]].concat()
            }
            _ => command(&build.join("programa"), &[]),
        };
        let folder = TempDir::new_in(scratch)?;
        let job = Job { command, folder: folder.path(), build, input, endless_input, limits };
        process::run(&job, sandbox)
    }

    /// `text` without the path of the build, which means nothing to a student.
    pub fn without_paths(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.build.path().display()), "")
    }
}

fn command(program: &Path, args: &[&str]) -> Vec<OsString> {
    [program.into()].into_iter().chain(args.iter().map(OsString::from)).collect()
}

fn messages(outcome: &Outcome) -> String {
    String::from_utf8_lossy(&[&outcome.stderr[..], &outcome.stdout].concat()).into_owned()
}

fn on_path(name: &str) -> Option<PathBuf> {
    let is_program = |file: fs::Metadata| file.is_file() && file.permissions().mode() & 0o111 != 0;
    let paths = env::var_os("PATH")?;
    let mut candidates = env::split_paths(&paths).map(|folder| folder.join(name));
    std::path::absolute(candidates.find(|path| fs::metadata(path).is_ok_and(is_program))?).ok()
}

/// The real compiler behind `launcher`, and the folders that it needs to read.
///
/// The launchers of rustup, pyenv and their like read the user's home, which the sandbox hides. So
/// they are asked once, outside it, where the tools really are.
fn locate(language: Language, launcher: &Path) -> Option<(PathBuf, Vec<PathBuf>)> {
    let ask = |args: &[&str]| {
        let output = Command::new(launcher).args(args).stdin(Stdio::null()).output().ok()?;
        let answer = String::from_utf8([output.stdout, output.stderr].concat()).ok();
        answer.filter(|_| output.status.success())
    };
    let installed_in =
        |home: &str, tool: &str| Some((Path::new(home).join(tool), vec![home.into()]));
    // A prefix may be shared with anything, as `~/.local` is, so only these parts of it are shown.
    let parts = |prefix: &Path| {
        ["bin", "include", "lib", "lib64", "libexec", "pyvenv.cfg"].map(|part| prefix.join(part))
    };
    match language {
        Language::C | Language::Cpp => {
            let real = fs::canonicalize(launcher).ok()?;
            Some((launcher.to_owned(), parts(real.ancestors().nth(2)?).into()))
        }
        Language::Java => {
            let settings = ask(&["-J-XshowSettings:properties", "-version"])?;
            installed_in(settings.split_once("java.home = ")?.1.lines().next()?, "bin/javac")
        }
        Language::Python => {
            let script =
                "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
            let answer = ask(&["-I", "-Xutf8", "-c", script])?;
            let mut paths = answer.lines().map(Path::new);
            Some((paths.next()?.into(), paths.take(2).flat_map(parts).collect()))
        }
        Language::Rust => installed_in(ask(&["--print", "sysroot"])?.lines().next()?, "bin/rustc"),
    }
}
