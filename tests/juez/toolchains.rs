//! The tests of `make test-judges` for other compilers. One that is missing fails its test.

use std::os::unix::fs::symlink;
use std::path::PathBuf;

use assert_cmd::assert::OutputAssertExt;

use crate::classroom::LONGEST;
use crate::support::{BEST, Desk, JUEZ};

/// Grades old-style C, and C++ that lacks a `return`, with the `gcc` and `g++` in `folder`.
fn compiles_old_code(desk: &Desk, folder: PathBuf) {
    desk.write("casos/01.in", "3 2 2");
    desk.command("cp", "-R")
        .arg(testkit::path("tests/data/juez/old-c"))
        .arg("entregas")
        .assert()
        .success();
    let show = "#include <iostream>\nint show() { std::cout << \"0 0 0 0 1 0 0 0 0\"; }";
    desk.write("entregas/flojo99.cpp", format!("{show}\nint main() {{ show(); }}"));
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    desk.command(JUEZ, "calificar flojo entregas --casos casos")
        .env("PATH", path)
        .assert()
        .success();
}

#[test]
fn gcc_15_from_conda_forge_compiles_old_code_outside_usr() {
    let (desk, folder) = (Desk::new(), testkit::path("target/gcc-15/bin"));
    desk.command(folder.join("gcc"), "-dumpversion")
        .assert()
        .stdout(predicates::str::starts_with("15"));
    compiles_old_code(&desk, folder);
    assert_eq!(desk.outcomes(), ["100 optima"; 8]);
}

#[test]
fn clang_compiles_old_code_but_for_untyped_parameters() {
    let desk = Desk::new();
    desk.write("bin/.keep", "");
    for (name, clang) in [("bin/gcc", "clang"), ("bin/g++", "clang++")] {
        symlink(which::which(clang).unwrap(), desk.path(name)).unwrap();
    }
    compiles_old_code(&desk, desk.path("bin"));
    let mut expected = ["100 optima"; 8];
    expected[5] = "0 no_compila";
    assert_eq!(desk.outcomes(), expected);
}

#[test]
fn java_may_have_several_mains_and_fill_its_memory() {
    let desk = Desk::new();
    desk.command("cp", "-R")
        .arg(testkit::path("tests/data/juez/java"))
        .arg("entregas")
        .assert()
        .success();
    let main = "public static void main(String[] a)";
    let print = format!("System.out.println(\"{BEST}\");");
    desk.write(
        "entregas/flojo60.java",
        format!("class Prueba {{ {main} {{}} }} public class Caballo {{ {main} {{ {print} }} }}"),
    );
    desk.write(
        "entregas/flojo61.java",
        format!("class A {{ static int f(int n) {{ return n == 0 ? 0 : f(n - 1) + 1; }} {main} {{ f(1000000); {print} }} }}"),
    );
    desk.grade("--tiempo 10").success();
    assert_eq!(desk.outcomes(), ["100 optima"; 5]);
}

#[test]
fn java_programs_share_classes_in_other_files() {
    let desk = Desk::classroom();
    for (name, answer) in [("Uno", BEST), ("Dos", LONGEST)] {
        let source = format!(
            "package t; public class {name} {{ public static void main(String[] a) {{ Tablero.ver(\"{answer}\"); }} }}"
        );
        desk.write(&format!("entregas/a/src/t/{name}.java"), source);
    }
    let shared =
        "package t; class Tablero { static void ver(String t) { System.out.println(t); } }";
    desk.write("entregas/a/src/t/util.java", shared);
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("nota"), ["100"]);
}
