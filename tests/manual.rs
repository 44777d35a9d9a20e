//! The manual cannot drift: its commands are run, its links followed, and the completions held to
//! the help.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines up to the next one
//! are what it prints. `…` stands for any text within a line, and alone on one for any lines. The
//! commands of a page run in order in one folder. These tests use every executable of the
//! workspace, so they are run with `cargo test --workspace`.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;

/// The pages at the top and under `docs/`, each with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(testkit::path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    pages.chain(["README.md", "CONTRIBUTING.md"].map(testkit::path)).map(read).collect()
}

fn blocks<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

/// A folder that looks like the checkout after `make`.
fn checkout() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let built = Path::new(env!("CARGO_BIN_EXE_juez")).parent().unwrap();
    symlink(built, folder.path().join("bin")).unwrap();
    symlink(testkit::path("samples"), folder.path().join("samples")).unwrap();
    folder
}

/// What `command` prints in a new [`checkout`].
fn shell(command: &str) -> String {
    shell_in(checkout().path(), command)
}

/// What `command` prints in `folder`, but for warnings about this machine's kernel.
fn shell_in(folder: &Path, command: &str) -> String {
    // Cargo has already built the programs.
    let after_make = command.split_once(" && ").filter(|_| command.starts_with("make"));
    let without_make = after_make.map_or(command, |(_, rest)| rest);
    let script = format!("exec 2>&1; {}", without_make);
    let output = Command::new("sh").args(["-c", &script]).current_dir(folder).output().unwrap();
    let is_about_the_kernel = |line: &&str| {
        ["juez: aviso: este ", "juez: aviso: sin seccomp"].iter().any(|s| line.starts_with(s))
    };
    let text = String::from_utf8(output.stdout).unwrap();
    text.split_inclusive('\n').filter(|line| !is_about_the_kernel(line)).collect()
}

fn all_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["…", rest @ ..], _) => (0..=lines.len()).any(|skip| all_match(rest, &lines[skip..])),
        ([pattern, rest @ ..], [line, others @ ..]) => {
            matches(pattern, line) && all_match(rest, others)
        }
        _ => patterns.is_empty() && lines.is_empty(),
    }
}

fn matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('…') else { return pattern == line };
    let Some(line) = line.strip_prefix(start.trim_end()) else { return false };
    (0..=line.len()).filter_map(|skip| line.get(skip..)).any(|end| matches(rest.trim_start(), end))
}

/// Runs the commands in the `text` of `page`, and says how many they were.
fn follow(page: &Path, text: &str) -> usize {
    let (folder, mut commands) = (checkout(), 0);
    for example in blocks(text, "console").flat_map(|block| block.split("\n$ ").skip(1)) {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let printed = shell_in(folder.path(), command);
        let [patterns, lines] = [shown, &printed].map(|text| text.lines().collect::<Vec<_>>());
        let page = page.display();
        assert!(
            all_match(&patterns, &lines),
            "{page}: `{command}` printed\n{printed}instead of\n{shown}"
        );
        commands += 1;
    }
    commands
}

#[test]
fn every_command_prints_what_is_shown() {
    let pages = pages();
    let commands: usize = std::thread::scope(|scope| {
        let readers = pages.iter().map(|(page, text)| scope.spawn(|| follow(page, text)));
        readers.collect::<Vec<_>>().into_iter().map(|reader| reader.join().unwrap()).sum()
    });
    assert!(commands >= 20);
}

#[test]
fn every_make_command_has_its_target() {
    let text: String = pages().into_iter().map(|(_, text)| text).collect();
    let lines = blocks(&text, "sh\n").flat_map(str::lines);
    let commands: Vec<&str> = lines.filter(|line| line.starts_with("make")).collect();
    assert!(commands.len() >= 4);
    for command in commands {
        let mut dry_run = Command::new("sh");
        dry_run
            .args(["-c", &command.replacen("make", "make -n", 1)])
            .current_dir(testkit::path(""));
        dry_run.assert().success();
    }
}

#[test]
fn the_picture_is_what_juez_draws() {
    let drawn = shell("echo 8 6 6 5 > caso; bin/malasZZ < caso | bin/juez dibujar malas caso -");
    assert_eq!(fs::read_to_string(testkit::path("docs/walk.svg")).unwrap(), drawn);
}

#[test]
fn every_link_leads_to_a_file() {
    for (page, text) in pages() {
        for link in text.split("](").skip(1).filter(|link| !link.starts_with("https:")) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(page.with_file_name(target).exists(), "{}: {target}", page.display());
        }
    }
}

/// The words that bash offers after `line`, with the script that the program itself writes.
fn offers(line: &str) -> Vec<String> {
    let program = line.split(' ').next().unwrap();
    let words: Vec<String> = line.split(' ').map(|word| format!("\"{word}\"")).collect();
    let offered = shell(&format!(
        "bash -c 'eval \"$(bin/{program} --completar bash)\"; COMP_WORDS=({}); COMP_CWORD={}; \
         _tableros_{program}; echo \"${{COMPREPLY[@]}}\"'",
        words.join(" "),
        words.len() - 1,
    ));
    offered.split_whitespace().map(String::from).collect()
}

/// `make test-install` presses Tab in zsh and fish too, whose scripts have the same table.
#[test]
fn bash_completes_every_command_and_option_of_the_help() {
    let mut options = 0;
    for program in ["flojoZZ", "malasZZ", "sudoku", "trincheras", "juez"] {
        let (mut helps, mut offered) =
            (shell(&format!("bin/{program} --help")), offers(&format!("{program} -")));
        let listed = helps.split_once("Órdenes:\n").map_or("", |(_, rest)| rest).lines();
        let rows =
            listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
        let commands: Vec<String> =
            rows.map(|row| row.split_whitespace().next().unwrap().into()).collect();
        assert_eq!(offers(&format!("{program} ")), commands);
        for command in commands {
            helps += &shell(&format!("bin/{program} {command} --help"));
            offered.extend(offers(&format!("{program} {command} -")));
        }
        let words = helps.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        for option in words.filter(|word| word.starts_with("--") && word.len() > 2) {
            assert!(offered.iter().any(|word| word == option), "{program} lacks {option}");
            options += 1;
        }
    }
    assert!(options > 40);
    assert_eq!(
        offers("sudoku --hilos 2 generar --nivel "),
        ["facil", "medio", "dificil", "experto"]
    );
    assert_eq!(offers("juez exportar kattis ma"), ["malas"]);
}
