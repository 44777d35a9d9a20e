//! Real programs, in the sandbox. Each holds many faults, and its argument chooses one.

use std::time::Duration;

use sandbox::Limits;

use crate::{COMPILING, Code, Language, Program, Run, Source, Strictness, Toolchains};

const LIMITS: Limits = Limits { cpu: Duration::from_secs(5), memory: 32 << 20, ..COMPILING };

fn with_program(files: &[(&str, &str)], check: impl FnOnce(&Program)) {
    let language = Language::of(files[0].0.rsplit('.').next().unwrap()).unwrap();
    let sources = files.iter().map(|&(path, text)| Source::new(path, text)).collect();
    let toolchains = Toolchains::new(Vec::new()).unwrap();
    let built = toolchains.build(Code::new(language, sources), Strictness::Lenient);
    check(&built.unwrap().unwrap_or_else(|refusal| panic!("{}", refusal.messages)));
}

/// Holds the program, run with the argument 0, 1, 2…, to each of `expected`.
fn assert_diagnoses(files: &[(&str, &str)], expected: &[&str]) {
    with_program(files, |program| {
        let copy = program.checked().unwrap();
        assert_eq!(
            copy.variant.is_checked(),
            program.has_checks(),
            "the compiler lacks the sanitizers"
        );
        let mut wrong = Vec::new();
        for (fault, expected) in expected.iter().enumerate() {
            let run = Run { arguments: &[&fault.to_string()], ..Run::new("5\n", LIMITS) };
            let stderr = String::from_utf8(copy.run(&run).unwrap().stderr).unwrap();
            let note = copy.explain(&stderr);
            let said = note.map(|it| format!("{}:{}: {}", it.file, it.line, it.text));
            if !said.as_deref().unwrap_or("nothing").starts_with(expected) {
                wrong.push(format!("expected {expected}, and got {said:?} from\n{stderr:.1500}"));
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_fault_in_c_has_its_line() {
    let main = r#"#include <stdio.h>
#include <stdlib.h>
#include "lib/util.h"
int tablero[8][8], dx[2] = {7, 8};
int baja(int n) { return baja(n + 1) + 1; }
int main(int count, char **words) {
    int k = atoi(words[1]), local[8][8], x = 0, *p = 0;
    if (k == 0) tablero[k + 8][0] = 1;
    if (k == 1) x = dx[0] + tablero[2][dx[k]];
    if (k == 2) marca(tablero, 8);
    if (k == 3) marca(local, 8);
    if (k == 4) *p = 1;
    if (k == 5) scanf("%d", x);
    if (k == 6) x = k / x;
    if (k == 7) baja(0);
    if (k == 8) fscanf(fopen("no.txt", "r"), "%d", &x);
    if (k == 9) printf("a%s", k);
    if (k == 10) p = malloc(8), free(p), x = *p;
    if (k == 11) p = malloc(8), puts("sin liberar");
    return x;
}"#;
    let header = "void marca(int t[8][8], int fila) {\n    t[fila][0] = 1;\n}\n";
    assert_diagnoses(
        &[("mi tarea.c", main), ("lib/util.h", header)],
        &[
            "mi tarea.c:8: índice 8 fuera de tablero[8][8]",
            "mi tarea.c:9: índice 8 fuera de tablero[…][8]",
            "lib/util.h:2: escribe fuera del arreglo t",
            "lib/util.h:2: escribe fuera del arreglo t",
            "mi tarea.c:12: usa un puntero nulo",
            "mi tarea.c:13: scanf recibe algo que no es una dirección: ¿falta un &?",
            "mi tarea.c:14: división entre cero",
            "mi tarea.c:5: recursión sin fin",
            "mi tarea.c:16: usa un FILE* nulo",
            "mi tarea.c:17: printf recibe para %s algo que no es una cadena",
            "mi tarea.c:18: usa memoria que ya liberó",
            "nothing",
        ],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_fault_in_cpp_has_its_line() {
    let main = r#"#include <cstdlib>
#include <vector>
int main(int, char **words) {
    int k = std::atoi(words[1]), tablero[8][8] = {}, dx[2] = {-1, 8};
    std::vector<int> v(1);
    if (k == 0) return tablero[dx[k]][0];
    if (k == 1) return v[k];
    if (k == 2) return v.at(k);
}"#;
    assert_diagnoses(
        &[("a.cpp", main)],
        &[
            "a.cpp:6: índice -1 fuera de tablero[8][8]",
            "a.cpp:7: índice fuera de un vector",
            "a.cpp:8: índice o valor fuera de rango",
        ],
    );
}

#[test]
fn a_fault_in_python_has_its_line() {
    let main = "import random, sys, util
def ida(n): return vuelta(n)
def vuelta(n): return ida(n)
k = int(sys.argv[1])
if k == 0: util.casilla(8)
if k == 1: random.randrange(0)
if k == 2: input(), input()
if k == 3: ida(0)
";
    assert_diagnoses(
        &[("main.py", main), ("util.py", "def casilla(n):\n    return [0][n]\n")],
        &[
            "util.py:2: índice fuera de rango (IndexError: list index out of range)",
            "main.py:6: termina con un error (ValueError: empty range",
            "main.py:7: intenta leer más datos de los que hay",
            "main.py:",
            "nothing",
        ],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_rebuilt_copy_is_diagnosed_on_its_own_source() {
    let source = |index| format!("int a[2], k = {index};\nint main() {{ return a[k]; }}\n");
    with_program(&[("a.c", &source(0))], |program| {
        let try_a_copy = |program: &Program| {
            let copy = program.rebuilt(vec![Source::new("a.c", source(2))]).unwrap().unwrap();
            copy.run(&Run::new("", LIMITS))
        };
        let note = program.diagnose(try_a_copy).unwrap();
        assert_eq!((note.line, note.text.as_str()), (2, "índice 2 fuera de a[2]"));
    });
}

#[test]
fn a_trace_of_java_or_rust_has_its_line() {
    let code = |path: &str| {
        let language = Language::of(path.rsplit('.').next().unwrap()).unwrap();
        Code::new(language, vec![Source::new(path, "\n".repeat(9))])
    };
    let trace = "Exception in thread \"main\" java.lang.IndexOutOfBoundsException: Index 8 out of \
                 bounds for length 8\n\tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n\
                 \tat juego.Main.mueve(Main.java:7)\n\tat juego.Main.main(Main.java:3)\n";
    let note = super::traces::java(&code("juego/Main.java"), trace).unwrap();
    assert_eq!((note.file.as_str(), note.line), ("juego/Main.java", 7));
    assert!(note.text.starts_with("índice fuera de rango (IndexOutOfBoundsException: Index 8"));

    let trace = "\nthread 'main' (7) panicked at a.rs:4:5:\nattempt to divide by zero\n";
    let note = super::traces::rust(&code("a.rs"), trace).unwrap();
    assert_eq!(
        (note.line, note.text.as_str()),
        (4, "división entre cero (attempt to divide by zero)")
    );
}

#[test]
fn warnings_are_those_of_the_students_own_lines() {
    let main = "#include <stdio.h>\n#include <conio.h>\n#include <windows.h>\nint main() {\n    \
                int n = 0, sobra;\n    scanf(\"%d\", n);\n}\n";
    with_program(&[("a.c", main)], |program| {
        let mut found: Vec<_> = program.warnings.iter().map(|it| (&*it.file, it.line)).collect();
        found.sort_unstable();
        assert_eq!(found, [("a.c", 5), ("a.c", 6)], "{:?}", program.warnings);
    });
}
