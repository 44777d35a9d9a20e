//! Golden files: the cases in a folder of `samples/`, run through an executable.
//!
//! | File | Holds | When absent |
//! |---|---|---|
//! | `NAME.in` | Stdin | Required |
//! | `NAME.out` | The expected stdout | Required |
//! | `NAME.args` | Arguments, quoted as for a shell; paths start from the folder | None |
//! | `NAME.err` | The expected stderr | Empty |
//! | `NAME.status` | The expected exit status | 0 |

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;

/// Only there to turn a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

const EXTENSIONS: [&str; 5] = ["in", "out", "args", "err", "status"];

/// Runs every case in `samples/FOLDER`, and fails with the name and the diff of each that differs.
pub fn check(executable: impl AsRef<Path>, folder: &str) {
    let folder = crate::path("samples").join(folder);
    let faults = faults(executable.as_ref(), &folder);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

fn faults(executable: &Path, folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).expect("a folder of cases").map(|entry| entry.unwrap().path());
    let names: BTreeSet<String> = files
        .filter(|file| {
            file.extension().is_some_and(|end| EXTENSIONS.iter().any(|known| end == *known))
        })
        .map(|file| file.file_stem().unwrap().to_string_lossy().into_owned())
        .collect();
    assert!(!names.is_empty(), "no hay casos en {}", folder.display());
    let fault = |name: &String| {
        let fault = run_case(executable, folder, name).err()?;
        Some(format!("FALLA el caso {}: {fault}", folder.join(name).display()))
    };
    names.iter().filter_map(fault).collect()
}

fn run_case(executable: &Path, folder: &Path, name: &str) -> Result<(), String> {
    let bytes = |extension: &str| fs::read(folder.join(format!("{name}.{extension}"))).ok();
    let text = |extension: &str| bytes(extension).map(|bytes| as_printed(&bytes));
    let input = bytes("in").ok_or(format!("falta {name}.in"))?;
    let stdout = text("out").ok_or(format!("falta {name}.out"))?;
    let args =
        shlex::split(&text("args").unwrap_or_default()).ok_or("comillas sin cerrar en .args")?;

    let mut command = Command::new(executable);
    command.current_dir(folder).args(args).write_stdin(input).timeout(PATIENCE);
    let output = command.output().map_err(|error| error.to_string())?;
    let status = output.status.code().map_or("una señal".into(), |code| code.to_string()) + "\n";

    let differences = [
        diff("stdout", &stdout, &output.stdout),
        diff("stderr", &text("err").unwrap_or_default(), &output.stderr),
        diff("estado", &text("status").unwrap_or("0\n".into()), status.as_bytes()),
    ];
    if differences.iter().all(String::is_empty) {
        Ok(())
    } else {
        Err(format!("\n{}", differences.concat()))
    }
}

/// An expectation as a program prints it, whichever editor saved it.
fn as_printed(saved: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(saved).0;
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

fn diff(what: &str, expected: &str, actual: &[u8]) -> String {
    let actual = String::from_utf8_lossy(actual);
    let diff = similar::TextDiff::from_lines(expected, &actual);
    diff.unified_diff().header(&format!("{what} esperado"), &format!("{what} obtenido")).to_string()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn faults_of_cat(files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        faults(Path::new("cat"), folder.path())
    }

    #[test]
    fn a_case_saved_on_windows_passes() {
        assert!(faults_of_cat(&[("a.in", "1\n2\n"), ("a.out", "\u{feff}1\r\n2")]).is_empty());
    }

    #[test]
    fn a_failure_shows_the_name_and_a_diff() {
        let faults = faults_of_cat(&[("mi.caso.in", "1\n2\n"), ("mi.caso.out", "1\n3\n")]);
        assert!(faults[0].contains("mi.caso:") && faults[0].contains("-3\n+2\n"), "{faults:?}");
    }

    #[test]
    fn half_a_case_fails() {
        let faults = faults_of_cat(&[("a.in", ""), ("b.out", "")]);
        assert!(faults[0].ends_with("falta a.out") && faults[1].ends_with("falta b.in"));
    }
}
