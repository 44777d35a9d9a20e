//! The tests of `make test-judges` for other compilers. One that is missing fails its test.

use std::os::unix::fs::symlink;
use std::path::PathBuf;

use assert_cmd::assert::OutputAssertExt;

use crate::classroom::LONGEST;
use crate::course::DOUBLE;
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

#[test]
fn a_java_principal_calls_the_students_class_whatever_it_is_called() {
    let desk = Desk::course(&[("ej", DOUBLE)]);
    let principal = "public class Principal { public static void main(String[] a) {\n\
        System.out.println(Entrega.doble(new java.util.Scanner(System.in).nextInt())); } }";
    desk.write("incluir/ej/Principal.java", principal);
    let double = "static int doble(int n) { return 2 * n; }";
    let main = "public static void main(String[] a) { System.out.println(4); }";
    desk.hand_in_all(&[
        (
            "ana/src/t/Principal.java",
            &format!("package t; public class Principal {{ {main} private {double} }}"),
        ),
        ("beto/ej.java", &format!("public class Prueba {{ {main} }} class Cuentas {{ {double} }}")),
        ("cora/Entrega.java", &format!("class Entrega {{ {} }}", double.replace("doble", "duplo"))),
        ("dani/ej.java", "public class Ej { private int doble(int n) { return 2 * n; } }"),
    ]);
    assert_eq!(desk.course_marks(), ["ana|10", "beto|10", "cora|0", "dani|10"]);
    assert!(
        desk.page_of("cora").contains("falta la función doble; la entrega define Entrega, duplo")
    );
}

/// A desk whose one exercise takes the languages that the reference declares.
fn with_the_languages_of_the_reference() -> Desk {
    let reference = std::fs::read_to_string(testkit::path("docs/referencia.md")).unwrap();
    let block = reference.split("```").find(|block| block.contains("[lenguajes.pascal]")).unwrap();
    Desk::course(&[("ej", &format!("{DOUBLE}\n{}", block.trim_start_matches("toml")))])
}

#[test]
fn pascal_javascript_and_lua_are_graded_as_the_reference_declares_them() {
    let desk = with_the_languages_of_the_reference();
    let unit = "unit Util; interface function por(a, b: integer): integer;\n\
        implementation function por(a, b: integer): integer; begin por := a * b end; end.";
    desk.hand_in_all(&[
        (
            "a/Mi Programa (1).PAS",
            "{ it's\n mine }\nvar n: integer;\nbegin readln(n); writeln(2 * n) end.",
        ),
        ("b/ej.pas", "uses Util; var n: integer; begin readln(n); writeln(por(2, n)) end."),
        ("b/util.pas", unit),
        ("c/ej.pas", "begin writeln(n) end."),
        (
            "d/ej.js",
            "console.log(require('./util').por(2, require('fs').readFileSync(0, 'utf8')));",
        ),
        ("d/util.js", "exports.por = (a, b) => a * b;"),
        ("e/ej.js", "const all = []; for (;;) all.push(Buffer.alloc(1 << 26, 1));"),
        ("e2/ej.js", "console.log(2 * require('fs').readFileSync('/dev/stdin', 'utf8'));"),
        ("f/ej.lua", "--[[ dos\nveces ]] print(2 * io.read('n'))"),
        ("g/ej.lua", "print(4)"),
    ]);
    assert_eq!(
        desk.course_marks(),
        ["a|10", "b|10", "c|0", "d|10", "e|0", "e2|10", "f|10", "g|3.33"]
    );
    assert!(desk.page_of("a").contains("pascal · 2 líneas"));
    assert!(desk.page_of("c").contains("Identifier not found"));
    assert!(desk.page_of("e").contains("MEMORIA_AGOTADA"));
}

#[test]
fn a_disguised_copy_in_a_declared_language_is_found() {
    let desk = with_the_languages_of_the_reference();
    let original = "var n, i, j, t: integer; v: array[1..50] of integer;\nbegin\nreadln(n);\n\
        for i := 1 to n do v[i] := (i * 7) mod 5 + 1;\n\
        for i := 1 to n - 1 do for j := i + 1 to n do\n\
        if v[i] > v[j] then begin t := v[i]; v[i] := v[j]; v[j] := t end;\n\
        t := 0; i := n;\nwhile i > 0 do begin if v[i] >= 1 then t := t + 2; i := i - 1 end;\n\
        if t < 0 then writeln('error') else writeln(t)\nend.";
    desk.hand_in_all(&[
        ("ana/ej.pas", original),
        (
            "beto/ej.pas",
            &original.replace("v[", "lista[").replace("v:", "lista:").replace(";", "; { y luego }"),
        ),
        ("cora/ej.pas", "var n: integer; begin readln(n); writeln(n + n) end."),
    ]);
    assert_eq!(desk.course_marks(), ["ana|10", "beto|10", "cora|10"]);
    let pairs = desk.alike_students();
    assert_eq!(pairs.len(), 1);
    assert_eq!(
        [&pairs[0]["id_a"], &pairs[0]["id_b"], &pairs[0]["parecido"]],
        ["ana", "beto", "100"]
    );
}
