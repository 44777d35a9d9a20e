//! A grade depends only on the program: not on the teacher's shell, nor on what the machine lacks.

mod invariance;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;

use crate::support::{BEST, Desk, JUEZ};

/// Grades `folder` of the test data on the desk's cases, after the shell commands in `setting`.
fn grade_after(desk: &Desk, setting: &str, folder: &str) -> Assert {
    let script = format!("{setting} \"$0\" calificar flojo \"$1\" --casos casos --tiempo 10");
    let folder = testkit::path("tests/data/juez").join(folder);
    desk.command("sh", "-c").args([&script, JUEZ]).arg(folder).assert()
}

#[test]
fn deep_stacks_large_arrays_and_temporary_files_work_under_any_soft_limit() {
    let desk = Desk::new();
    let limits = "ulimit -S -s 1024; ulimit -S -f 100; ulimit -S -n 32; ulimit -S -v 4000000;";
    grade_after(&desk, limits, "limits").success();
    assert_eq!(desk.outcomes(), ["100 optima"; 4]);
}

#[test]
fn a_hard_limit_that_cannot_be_lifted_is_the_machine_s_fault() {
    let desk = Desk::new();
    // Root could lift it, so there the capability to do that is dropped.
    let setting =
        "ulimit -s 8192; [ $(id -u) = 0 ] && drop='setpriv --bounding-set -sys_resource'; $drop";
    grade_after(&desk, setting, "limits/flojo12.c").code(3).stderr(contains("ulimit -s"));
    assert_eq!(desk.outcomes(), [" sin_calificar"]);
    grade_after(&desk, setting, "limits/flojo29.c").success();
    assert_eq!(desk.outcomes(), ["100 optima"]);
}

#[test]
fn old_and_new_c_both_compile() {
    let desk = Desk::new();
    desk.write("casos/01.in", "3 2 2");
    grade_after(&desk, "", "old-c").success();
    assert_eq!(desk.outcomes(), ["100 optima"; 7]);
}

#[test]
fn a_student_cannot_blame_the_machine() {
    let desk = Desk::new();
    desk.write("entregas/flojo01.c", "#error No space left on device\n");
    desk.write("entregas/flojo02.py", "import nunpy\n");
    desk.submit("flojo03.c", "volatile char frame[999]; frame[0] = 0; main(); return frame[0];");
    desk.grade("--memoria 32").success();
    assert_eq!(desk.outcomes(), ["0 no_compila", "0 fallo", "0 memoria_agotada"]);
}

#[test]
fn a_typo_beside_a_header_of_windows_does_not_compile_and_a_name_of_its_own_is_pending() {
    let desk = Desk::new();
    let folder = testkit::path("tests/data/typo-beside-conio/.");
    desk.command("cp", "-R").arg(folder).arg(".").assert().success();
    let typo = desk.read("entregas/errata/ej.c");
    desk.write("entregas/funcion/ej.c", typo.replace("* q", "* k + 0 * wherex()"));
    desk.write("entregas/nota/ej.c", typo.replace("q);", "q); // graphics.h: not declared"));
    desk.grade_class("entregas --alumno {id}/").success();
    assert_eq!(desk.gradebook("id ej"), ["errata|0", "funcion|", "nota|0"]);
    assert!(desk.gradebook("pendiente")[1].contains("no compila aquí, donde falta wherex"));
}

#[test]
fn a_knight_that_needs_a_keyboard_gets_one_and_its_page_shows_the_dialogue() {
    let desk = Desk::classroom();
    let name = "char line[99]; int n; scanf(\"%d\", &n); fflush(stdin); fgets(line, 99, stdin);";
    desk.submit("1/flojo.c", &format!("{name} if (*line == '2') puts(BEST);"));
    desk.submit("2/flojo.c", "if (isatty(0)) puts(BEST);");
    desk.write("entregas/3/flojo.py", "print(input('¿Tamaño y casilla? ').split()[2])\n");
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("flojo"), ["30", "40", "0"]);
    let stored = desk.read("resultados/datos/3.juez.json");
    assert!(
        stored.contains(r#"[{"Printed":"¿Tamaño y casilla? "},{"Typed":"4 2 2\n"}"#),
        "{stored}"
    );
}

#[test]
fn a_knight_behind_pauses_is_graded_and_one_behind_a_menu_is_left_to_a_person() {
    let desk = Desk::classroom();
    let reads = "int n, f, c; if (scanf(\"%d %d %d\", &n, &f, &c) != 3 || n != 4) return 0;";
    let pause = "puts(\"Intro\"); while (getchar() != 10);";
    let menu = "int o; puts(\"1. Resolver 2. Salir\"); scanf(\"%d\", &o);";
    desk.submit("1/flojo.c", &format!("{pause} {reads} getchar(); {pause} puts(BEST);"));
    desk.submit("2/flojo.c", &format!("{menu} if (o != 1) return 0; {reads} puts(BEST);"));
    desk.submit("3/flojo.c", &format!("{reads} {menu} if (o == 1) puts(BEST);"));
    desk.submit("4/flojo.c", &format!("{reads} puts(\"No me salió\");"));
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("flojo"), ["30", "", "", "0"]);
}

#[test]
fn a_common_library_is_named_when_missing_and_found_when_the_user_has_it() {
    let desk = Desk::new();
    desk.write("entregas/flojo01.py", "import pyfiglet\nprint(pyfiglet.answer)\n");
    // An environment of its own has no library, whatever this machine has.
    desk.command("python3", "-m venv --without-pip vacio").assert().success();
    let path = format!("{}:{}", desk.path("vacio/bin").display(), std::env::var("PATH").unwrap());
    let with_home = |program: &str, arguments: &str| {
        let mut command = desk.command(program, arguments);
        command.env("PATH", &path).env("PYTHONUSERBASE", desk.path("usuario")).assert()
    };
    with_home(JUEZ, "calificar flojo entregas --casos casos").code(3).stderr(contains("pyfiglet"));
    assert_eq!(desk.outcomes(), [" sin_calificar"]);

    let settings = desk.read("vacio/pyvenv.cfg");
    desk.write("vacio/pyvenv.cfg", settings.replace("packages = false", "packages = true"));
    let library = with_home("python3", "-m site --user-site").get_output().stdout.clone();
    let library = String::from_utf8(library).unwrap();
    desk.write(&format!("{}/pyfiglet.py", library.trim()), format!("answer = '{BEST}'"));
    with_home(JUEZ, "calificar flojo entregas --casos casos").success();
    assert_eq!(desk.outcomes(), ["100 optima"]);
}

#[test]
fn waiting_for_input_is_named_whatever_share_of_the_limit_the_program_takes() {
    let desk = Desk::new();
    let slow_and_greedy = "long clock(void); while (clock() < 300000); int n;
        for (int i = 0; i < 4; i++) if (scanf(\"%d\", &n) != 1) abort(); puts(BEST);";
    desk.submit("flojo01.c", slow_and_greedy);
    for limit in ["0.5", "1"] {
        desk.grade(&format!("--tiempo {limit}")).success();
        assert_eq!(desk.outcomes(), ["0 espera_entrada"]);
    }
}

#[test]
fn an_old_jdk_is_named_as_such() {
    let desk = Desk::new();
    desk.write("entregas/flojo01.java", "class A {}");
    desk.write("bin/javac", "#!/bin/sh\necho '    java.specification.version = 1.8' >&2\n");
    desk.command("chmod", "+x bin/javac").assert().success();
    let mut juez = desk.command(JUEZ, "calificar flojo entregas --casos casos");
    juez.env("PATH", desk.path("bin"))
        .assert()
        .code(3)
        .stderr(contains("JDK 8, que no es compatible"));
}
