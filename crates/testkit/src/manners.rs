//! What the four assignment programs all promise about their input, output and options.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::thread;

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::{contains, is_empty, starts_with};

use crate::golden::PATIENCE;

/// Checks every promise on `executable`, which must succeed when given `args` and `input`.
pub fn check(executable: impl AsRef<Path>, args: &[&str], input: &str) {
    let program = Program { executable: executable.as_ref(), args };
    program.has_help_and_version();
    program.reads_files_as_people_save_them(input);
    program.refuses_endless_input();
    program.ends_quietly_on_a_closed_pipe(input);
    #[cfg(target_os = "linux")]
    program.reports_a_full_disk(input);
}

/// What `executable` prints for `input` when it must end by itself, with its stdin still open.
pub fn answer_before_end_of_input(executable: impl AsRef<Path>, input: &str) -> Output {
    let mut child = Program { executable: executable.as_ref(), args: &[] }.spawn(Stdio::piped());
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    finish(child)
}

struct Program<'a> {
    executable: &'a Path,
    args: &'a [&'a str],
}

impl Program<'_> {
    fn has_help_and_version(&self) {
        let name = self.executable.file_stem().unwrap().to_str().unwrap();
        let with = |option| Command::new(self.executable).arg(option).assert();
        with("--help").success().stdout(contains("Uso:").and(contains("Ejemplo")));
        with("--version").success().stdout(format!("{name} {}\n", env!("CARGO_PKG_VERSION")));
        with("--nada").code(2).stdout("").stderr(starts_with(name).and(contains("--nada")));
    }

    fn reads_files_as_people_save_them(&self, input: &str) {
        let clean = self.run(input.as_bytes(), Stdio::piped()).assert().success();
        let clean = clean.stdout(is_empty().not()).get_output().stdout.clone();
        let windows = format!("\u{feff}{}", input.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 6] = [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into(),
            input.replace('\n', "\r").into(),
            input.replace(' ', "\t").into(),
            format!("\n\n{}", input.replace('\n', " \n\n")).into(),
            input.trim_end().into(),
        ];
        for bytes in saved {
            self.run(&bytes[..], Stdio::piped()).assert().success().stdout(clean.clone());
        }
    }

    fn refuses_endless_input(&self) {
        for byte in [b'7', b' ', 0, 0xFF] {
            let one_line = predicate::function(|text: &str| text.lines().count() == 1);
            self.run(std::io::repeat(byte), Stdio::piped()).assert().code(2).stderr(one_line);
        }
    }

    fn ends_quietly_on_a_closed_pipe(&self, input: &str) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        self.run(input.as_bytes(), writer.into()).assert().success().stderr("");
    }

    #[cfg(target_os = "linux")]
    fn reports_a_full_disk(&self, input: &str) {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        self.run(input.as_bytes(), full.into())
            .assert()
            .code(3)
            .stderr(contains("no queda espacio"));
    }

    fn spawn(&self, stdout: Stdio) -> Child {
        let mut command = Command::new(self.executable);
        command.args(self.args).stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    fn run(&self, mut input: impl Read + Send, stdout: Stdio) -> Output {
        let mut child = self.spawn(stdout);
        let mut stdin = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // The copy fails when the program stops reading, as it may.
            scope.spawn(move || std::io::copy(&mut input, &mut stdin));
            finish(child)
        })
    }
}

fn finish(child: Child) -> Output {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
    receiver.recv_timeout(PATIENCE).expect("the program should have ended")
}
