//! A first-year course: cases inside `tarea.toml`, functions, data files and declared languages.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Desk;

/// The keys of an exercise that asks for the function `doble`.
pub const DOUBLE: &str = r#"casos = [
  { entrada = "2", salida = "4" }, { entrada = "5", salida = "10" }, { entrada = "0", salida = "0" },
]"#;

/// The keys of an exercise whose cases are calls in Python.
const CALLS: &str = r#"casos = [
  { entrada = "doble(2)", salida = "4" }, { entrada = "doble(sum([2, 3]))", salida = "10" },
]
incluir."principal.py" = "from entrega import *\nprint(eval(input()))""#;

const PRINCIPAL_C: &str = "#include <stdio.h>\ndouble doble(double);\n\
    int leer(void) { int n; scanf(\"%d\", &n); return n; }\n\
    int main(void) { printf(\"%.0f\\n\", (double)doble(leer())); }";

impl Desk {
    /// A desk whose assignment has these exercises, each a name and its keys, worth 10 points each.
    pub fn course(exercises: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        std::fs::remove_dir_all(desk.path("casos")).unwrap();
        desk.set_course(exercises);
        desk
    }

    fn set_course(&self, exercises: &[(&str, &str)]) {
        let (mut rubric, mut tables) = (String::new(), String::new());
        for (name, keys) in exercises {
            rubric += &format!("{{ nombre = '{name}', puntos = 10, mide = '{name}' }},");
            tables += &format!("[problemas.{name}]\n{keys}\n");
        }
        self.write(
            "tarea.toml",
            format!("formato = 1\ntitulo = 'T'\ncriterios = [{rubric}]\n{tables}"),
        );
    }

    /// Hands in each file, by its path from the folder of the class.
    pub fn hand_in_all(&self, files: &[(&str, &str)]) {
        for (path, text) in files {
            self.write(&format!("entregas/{path}"), text);
        }
    }

    pub fn grade_course(&self) -> assert_cmd::assert::Assert {
        self.juez("calificar tarea.toml entregas --alumno {id}/")
    }

    /// Grades the class, and gives each student's id and mark.
    pub fn course_marks(&self) -> Vec<String> {
        self.grade_course().success();
        self.gradebook("id nota")
    }

    pub fn page_of(&self, student: &str) -> String {
        self.read(&format!("resultados/alumnos/{student}.html"))
    }
}

#[test]
fn the_example_is_one_file_that_is_sound_and_grades_its_class() {
    let desk = Desk::new();
    desk.juez("preparar propia p").success().stdout(contains("juez comprobar p/tarea.toml"));
    desk.juez("comprobar p/tarea.toml").success().stdout(contains("Todo está bien."));
    assert_eq!(desk.list("p"), ["enunciado.html", "tarea.toml"]);

    desk.command("cp", "-R")
        .arg(testkit::path("samples/propia/entregas"))
        .arg(".")
        .status()
        .unwrap();
    let five_marks = "#include <stdio.h>\nint main(void) { int n, notas[5], i; double suma = 0;\n\
        scanf(\"%d\", &n); if (n > 5) n = 5; for (i = 0; i < n; i++) scanf(\"%d\", &notas[i]);\n\
        for (i = 0; i < n; i++) suma += notas[i]; printf(\"%.2f\\n\", suma / n); return 0; }";
    desk.write("entregas/Ejemplo Cinco_204_assignsubmission_file/promedio.c", five_marks);
    desk.juez("calificar p/tarea.toml entregas --salida resultados").success();
    assert_eq!(
        desk.gradebook("id promedio bisiesto mcd"),
        ["204|32|0|0", "201|40|30|30", "203|8|0|30", "202|40|25|0"]
    );
}

#[test]
fn written_cases_mix_with_files_and_take_their_answers_from_the_solutions() {
    let keys = |factor: u8| {
        format!(
            "enunciado = 'Escribe el **doble**.'\n\
             casos = [{{ entrada = '7', salida = '0', ejemplo = true }}, {{ entrada = '3' }}]\n\
             soluciones.'a.py' = 'print(int(input()) % 7 * {factor})'"
        )
    };
    let desk = Desk::course(&[("ej", &keys(2))]);
    desk.write("casos/ej/2.in", "14");
    desk.write("casos/ej/2.out", "0");
    desk.hand_in_all(&[("ana/ej.py", "print(int(input()) % 7 * 2)")]);
    desk.grade_course().code(2).stderr(contains("falta la salida del caso 2-toml de ej;"));
    desk.juez("comprobar tarea.toml").success().stdout(contains("ej: 3 casos"));
    assert!(desk.read("enunciado.html").contains("<strong>doble</strong>"));
    assert!(desk.read("enunciado.html").contains("Entrada:\n7\n"));
    assert_eq!(desk.course_marks(), ["ana|10"]);

    // An answer does not outlive the solution that gave it.
    desk.set_course(&[("ej", &keys(3))]);
    desk.grade_course().code(2).stderr(contains("juez comprobar"));
    desk.juez("comprobar tarea.toml").success();
    assert_eq!(desk.course_marks(), ["ana|6.67"]);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let language = |keys: &str| format!("[lenguajes.x]\nextensiones = ['x']\n{keys}");
    for (keys, said) in [
        ("casos = [\n{ entrada = 7 }]".into(), "línea 6: «entrada» debe ser un texto"),
        ("casos = [\n{ entrada = '7', sale = '1' }]".into(), "línea 6: no se conoce «sale»"),
        ("casos = [\n\n{ ejemplo = true }]".into(), "línea 7: «entrada» falta"),
        ("casos = [{ entrada = '', grupo = '../a' }]".into(), "línea 5: «grupo» es el nombre"),
        ("incluir.'../a.py' = ''".into(), "línea 5: «../a.py» no sirve de nombre"),
        ("incluir = { principal.py = '' }".into(), "con el nombre entre comillas"),
        ("soluciones.a = 'print(1)'".into(), "no es de ningún lenguaje"),
        (String::new(), "el ejercicio no tiene «casos»"),
        (language("ejecutar = 'x {archivo}'"), "línea 7: «ejecutar» admite {fuente} y"),
        (language("ejecutar = 'x {fuente} && y'"), "sin shell"),
        (language("ejecutar = '{programa}'"), "falta «compilar»"),
        (language("ejecutar = 'x'"), "debe llevar {fuente} o {programa}"),
        ("[lenguajes.python]".into(), "línea 5: «python» ya es un lenguaje"),
        ("[lenguajes.x]\nextensiones = ['txt']".into(), "línea 6: «extensiones» tiene «txt»"),
    ] {
        Desk::course(&[("ej", &keys)]).juez("comprobar tarea.toml").code(2).stderr(contains(said));
    }
}

#[test]
fn nothing_at_the_top_of_a_python_file_gets_in_the_way_of_its_functions() {
    let desk = Desk::course(&[("ej", CALLS)]);
    let double = "def doble(n):\n    return 2 * n\n";
    let around = [
        ("pregunta", "n = int(input('¿Cuál? '))\nprint(doble(n))\n"),
        ("insiste", "while True:\n try:\n  n = int(input())\n  break\n except:\n  print('otra')\n"),
        (
            "lee_todo",
            "import sys\nprint(len(sys.stdin.read()))\nsys.stdin.readline()\nsys.exit(1)\n",
        ),
        ("lenta", "print(sum(doble(n) for n in range(10**10)))\n"),
        ("tapa", "sum = 0\ndoble = doble(3)\n"),
        ("importa", "from mis_pruebas import probar\nprobar(doble)\n"),
        ("con_main", "def main():\n print('hola')\n input()\nmain()\n"),
    ];
    for (student, rest) in around {
        desk.write(&format!("entregas/{student}/ej.py"), format!("print('Tarea')\n{double}{rest}"));
    }
    let notebook = serde_json::json!({ "cells": [
        { "cell_type": "code", "source": "%time 1\ninput()" }, { "cell_type": "code", "source": double },
    ]});
    desk.hand_in_all(&[
        (
            "tabla/a.py",
            "T = []\nfor n in range(9):\n T.append(2 * n)\n print(n)\ndoble = lambda n: T[n]",
        ),
        ("modulos/ej.py", "from util import por\ndef doble(n): return por(n, 2)"),
        ("modulos/util.py", "input()\ndef por(a, b): return a * b"),
        ("nombre/principal.py", double),
        ("copia/entrega.py", double),
        ("copia/principal.py", "print(4)"),
        ("cuaderno/ej.ipynb", &notebook.to_string()),
    ]);
    let marks = desk.course_marks();
    assert!(marks.len() == 12 && marks.iter().all(|mark| mark.ends_with("|10")), "{marks:?}");
}

#[test]
fn a_missing_function_is_named_and_a_language_with_no_principal_is_pending() {
    let desk = Desk::course(&[("ej", DOUBLE)]);
    desk.write("incluir/ej/principal.py", "from entrega import doble\nprint(doble(int(input())))");
    desk.write("incluir/ej/principal.c", PRINCIPAL_C);
    desk.hand_in_all(&[
        ("ana/ej.py", "def Doble(n): return 2 * n"),
        ("beto/tarea.c", "int dobla(int n) { return 2 * n; }"),
        ("cora/ej.cpp", "int doble(int n) { return 2 * n; }"),
        ("eva/ej.py", "from cuentas import por\ndef doble(n): return por(2, n)"),
    ]);
    assert_eq!(desk.course_marks(), ["ana|0", "beto|0", "cora|", "eva|0"]);
    assert!(!desk.page_of("eva").contains("juez_principal"));
    assert!(desk.page_of("eva").contains("importa un módulo que no está"));
    assert!(desk.page_of("ana").contains("falta la función doble; la entrega define Doble"));
    assert!(desk.page_of("beto").contains("falta la función doble; la entrega define dobla"));
    assert!(desk.page_of("cora").contains("solo tiene un principal en C y Python"));
}

#[test]
fn to_print_a_result_is_not_to_return_it() {
    let desk = Desk::course(&[("ej", CALLS)]);
    desk.hand_in_all(&[
        ("ambos/ej.py", "def doble(n):\n print('El doble es', 2 * n)\n return 2 * n"),
        ("decimal/ej.py", "def doble(n): return 2.0 * n"),
        ("escribe/ej.py", "def doble(n): print(2 * n)"),
    ]);
    assert_eq!(desk.course_marks(), ["ambos|", "decimal|10", "escribe|0"]);
}

#[test]
fn a_list_that_is_returned_is_compared_item_by_item() {
    let keys = r#"tolerancia = 0.01
        casos = [{ entrada = "f(1)", salida = '[0.33,1, "1:05"]' }]
        incluir."principal.py" = "from entrega import *\nprint(eval(input()))""#;
    let desk = Desk::course(&[("ej", keys)]);
    desk.hand_in_all(&[
        ("bien/ej.py", "def f(n): return [n / 3, 1.0, '1:05']"),
        ("hora/ej.py", "def f(n): return [n / 3, 1, '1:5']"),
        ("lejos/ej.py", "def f(n): return [0.3, 1, '1:05']"),
        ("tupla/ej.py", "def f(n): return n / 3, 1, '1:05'"),
    ]);
    assert_eq!(desk.course_marks(), ["bien|10", "hora|0", "lejos|0", "tupla|"]);

    desk.edit_rubric(r#"'[0.33,1, "1:05"]'"#, "'[]'");
    desk.hand_in_all(&[
        ("bien/ej.py", "def f(n): return []"),
        ("hora/ej.py", "def f(): return []"),
    ]);
    assert_eq!(desk.course_marks(), ["bien|10", "hora|0", "lejos|0", "tupla|0"]);
}

#[test]
fn a_program_that_misses_its_sentinel_earns_nothing_from_having_the_lines_joined() {
    let keys =
        r#"casos = [{ entrada = "2\n0", salida = "4" }, { entrada = "5\n0", salida = "10" }]"#;
    let desk = Desk::course(&[("ej", keys)]);
    desk.hand_in_all(&[
        ("sin_fin/ej.py", "while True:\n print(2 * int(input().split()[0]))"),
        ("una_linea/ej.py", "n, fin = map(int, input().split())\nprint(2 * n)"),
    ]);
    assert_eq!(desk.course_marks(), ["sin_fin|", "una_linea|10"]);
}

#[test]
fn c_functions_are_called_whatever_else_their_file_holds() {
    let desk = Desk::course(&[("ej", DOUBLE)]);
    desk.write("incluir/ej/principal.c", PRINCIPAL_C);
    desk.write("incluir/ej/principal.cpp", "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << Par<int>(n).suma(); }");
    desk.hand_in_all(&[
        ("con_main/ej.c", "#include <stdio.h>\nstatic float doble(float n) { return 2 * n; }\nvoid main() { puts(\"4\") }"),
        ("choca/ej.c", "static int leer;\ndouble doble(double n) { return 2 * n + leer; }"),
        ("partes/main.c", "#include \"f.h\"\nint main() { return doble(1); }"),
        ("partes/f.h", "int doble(int);"),
        ("partes/f.c", "#include \"f.h\"\nint doble(int n) { return 2 * n; }"),
        ("plantilla/principal.cpp", "template <class T> class Par { T n; public: Par(T n) : n(n) {}\n T suma() { return n + n; } };\nint main() {}"),
    ]);
    assert_eq!(desk.course_marks(), ["choca|10", "con_main|10", "partes|10", "plantilla|10"]);
}

#[test]
fn one_file_answers_every_exercise_whose_function_it_defines() {
    let triple = CALLS.replace("doble", "triple").replace("\"4\"", "\"6\"").replace("10", "15");
    let desk = Desk::course(&[("ej1", CALLS), ("ej2", &triple), ("ej3", DOUBLE)]);
    desk.hand_in_all(&[
        ("ana/funciones.py", "def doble(n): return 2 * n\ndef triple(n): return 6"),
        ("ana/otro.py", "print(2 * int(input()))"),
        ("beto/funciones.py", "def doble(n): return 2 * n"),
    ]);
    desk.grade_course().success();
    assert_eq!(desk.gradebook("id ej1 ej2 ej3"), ["ana|10|5|10", "beto|10|0|0"]);
    assert!(desk.page_of("beto").contains("falta la función triple"));
}

#[test]
fn supplied_files_are_fresh_for_each_case_and_replace_the_students() {
    let desk = Desk::course(&[("ej", DOUBLE)]);
    desk.write("incluir/ej/datos/factor.txt", "\u{feff}2\r\n");
    desk.write("incluir/ej/util.h", "int por(int, int);");
    desk.write("incluir/ej/util.c", "int por(int a, int b) { return a * b; }");
    desk.write("incluir/ej/util.py", "def por(a, b): return a * b");
    let in_c = "#include <stdio.h>\n#include \"util.h\"\nint main() { int n, f; scanf(\"%d\", &n);\n\
        fscanf(fopen(\"datos/factor.txt\", \"r\"), \"%d\", &f); printf(\"%d\", por(n, f)); }";
    let spoils = "import util\nf = open('datos/factor.txt', 'r+')\n\
        print(util.por(int(input()), int(f.read())))\nf.write('9')";
    desk.hand_in_all(&[
        ("ana/ej.py", spoils),
        ("ana/util.py", "def por(a, b): return 0"),
        ("ana/datos/factor.txt", "7"),
        ("beto/main.c", in_c),
    ]);
    assert_eq!(desk.course_marks(), ["ana|10", "beto|10"]);
    desk.juez("preparar tarea.toml copia").success();
    assert!(desk.read("copia/enunciado.html").contains("base64,Mgo=\" download=\"factor.txt\""));

    desk.write("incluir/ej/datos/factor.txt", "3");
    assert_eq!(desk.course_marks(), ["ana|3.33", "beto|3.33"]);
    desk.write("incluir/principal.py", "");
    desk.grade_course().code(2).stderr(contains("van en incluir/EJERCICIO/"));
}

#[test]
fn a_data_file_is_found_by_the_name_that_it_had_on_windows() {
    let desk = Desk::course(&[("ej", "casos = [{ salida = '42' }]\nincluir.'datos.txt' = '42'")]);
    let in_c = "#include <stdio.h>\nint main() { int n; fscanf(fopen(\"Datos.TXT\", \"r\"), \"%d\", &n); printf(\"%d\", n); }";
    desk.hand_in_all(&[
        ("ana/ej.py", r"print(open(r'C:\Ana\DATOS.txt').read())"),
        ("beto/ej.c", in_c),
    ]);
    assert_eq!(desk.course_marks(), ["ana|10", "beto|10"]);
}

#[test]
fn files_of_functions_that_nothing_calls_are_pointed_out() {
    let desk = Desk::course(&[("ej", DOUBLE)]);
    desk.hand_in_all(&[
        ("ana/ej.py", "def doble(n): return 2 * n"),
        ("beto/ej.py", "def doble(): print(2 * int(input()))\nnada = doble()"),
    ]);
    desk.grade_course().success().stderr(contains("principal").not());
    assert!(desk.page_of("ana").contains("solo define funciones"));
    assert!(!desk.page_of("beto").contains("solo define funciones"));

    desk.hand_in_all(&[("cora/ej.c", "int doble(int n) { return 2 * n; }")]);
    desk.grade_course().success().stderr(contains("2 de 3").and(contains("incluir/ej/")));
}

#[test]
fn a_declared_language_runs_with_no_shell_and_is_pending_without_its_tools() {
    let languages = "[lenguajes.Concha]\nextensiones = ['.SH']\nejecutar = 'sh {fuente}'\n\
        [lenguajes.otro]\nextensiones = ['otro']\ncompilar = 'no-existe {fuente}'\nejecutar = '{programa}'";
    let desk = Desk::course(&[("ej", &format!("tiempo = 0.2\n{DOUBLE}\n{languages}"))]);
    desk.hand_in_all(&[
        ("ana/-c $(exit 1); {programa}.sh", "read n; echo $((2 * n))"),
        ("beto/ej.sh", "while :; do :; done"),
        ("cora/ej.otro", "?"),
    ]);
    desk.grade_course()
        .code(3)
        .stderr(contains("en otro sin calificar: no está instalado no-existe"));
    assert_eq!(desk.gradebook("id nota"), ["ana|10", "beto|0", "cora|"]);
    assert!(desk.page_of("ana").contains("Concha"));
}

#[test]
fn a_failure_in_a_declared_language_is_no_mark_until_some_program_has_worked_in_it() {
    let language =
        "[lenguajes.x]\nextensiones = ['x']\ncompilar = 'sh -n {fuente}'\nejecutar = 'sh {fuente}'";
    let desk = Desk::course(&[("ej", &format!("{DOUBLE}\n{language}"))]);
    desk.hand_in_all(&[("ana/ej.x", "if"), ("beto/ej.x", "exit 1")]);
    desk.grade_course().success().stdout(contains("no se ha visto funcionar ningún programa en x"));
    assert_eq!(desk.gradebook("id nota"), ["ana|", "beto|"]);

    // She comes last, and her program still proves the tools for the others.
    desk.hand_in_all(&[("zoe/ej.x", "read n; echo $((2 * n))")]);
    assert_eq!(desk.course_marks(), ["ana|0", "beto|0", "zoe|10"]);

    // It does so for a late one too, though it is not run again.
    desk.hand_in_all(&[("tomas/ej.x", "if")]);
    assert_eq!(desk.course_marks(), ["ana|0", "beto|0", "tomas|0", "zoe|10"]);

    // The teacher's own failure is no student's mark, and stops the grading as in any language.
    desk.write("soluciones/ej/correctas/a.x", "exit 1");
    desk.grade_course().code(2).stderr(contains("falla el caso"));
}

#[test]
fn a_rust_principal_has_the_students_file_as_entrega_without_its_main() {
    let desk = Desk::course(&[("ej", DOUBLE)]);
    let principal = "include!(\"entrega.rs\");\nfn main() {\n\
        let line = std::io::stdin().lines().next().unwrap().unwrap();\n\
        println!(\"{}\", doble(line.parse().unwrap()));\n}";
    desk.write("incluir/ej/principal.rs", principal);
    desk.hand_in_all(&[
        ("ana/ej.rs", "fn doble(n: i32) -> i32 { 2 * n }\nfn main() { println!(\"4\") }"),
        ("beto/ej.rs", "fn duplo(n: i32) -> i32 { 2 * n }"),
    ]);
    assert_eq!(desk.course_marks(), ["ana|10", "beto|0"]);
    assert!(desk.page_of("beto").contains("falta la función doble; la entrega define duplo"));
}

#[test]
fn python_s_waits_take_no_time_whatever_its_source_calls_them() {
    let desk = Desk::course(&[("ej", &format!("tiempo = 0.5\n{DOUBLE}"))]);
    let waits = "from time import sleep as espera\nespera(60)\nprint(2 * int(input()))\n";
    desk.hand_in_all(&[("ana/ej.py", waits), ("beto/ej.py", &format!("{waits}# sleep(1)\n"))]);
    assert_eq!(desk.course_marks(), ["ana|10", "beto|10"]);
}
