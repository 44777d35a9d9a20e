//! First-year programs, run as their authors ran them and read by the form of the answers.

use std::path::Path;

use predicates::str::contains;
use walkdir::WalkDir;

use crate::support::Desk;

impl Desk {
    /// A desk with a copy of the class `name` in `tests/data/replies/`.
    pub fn replies(name: &str) -> Self {
        let desk = Self::new();
        std::fs::remove_dir_all(desk.path("casos")).unwrap();
        let root =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/replies").join(name);
        for entry in WalkDir::new(&root).into_iter().flatten().filter(|it| it.path().is_file()) {
            let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
            desk.write(name, std::fs::read(entry.path()).unwrap());
        }
        desk
    }

    /// Each student's grade, a dash if it is pending.
    pub fn grades_by_folder(&self) -> String {
        self.grade_class("entregas --alumno {id}/").success();
        let mut grades = Vec::new();
        for row in self.table("resultados/notas.csv") {
            let grade = if row["nota"].is_empty() { "—" } else { &row["nota"] };
            grades.push(format!("{} {grade}", row["id"]));
        }
        grades.join(", ")
    }

    fn pending_reason(&self) -> String {
        self.gradebook("pendiente").concat()
    }
}

#[test]
fn a_prompt_or_a_sentence_voids_no_answer() {
    for (class, grades) in [
        ("yes-or-no", "alreves 0, frase 10, pregunta 10, punto 10"),
        ("labelled-text", "rotulo 10"),
        ("drawing-after-a-prompt", "pregunta 10"),
        ("other-words", "none 10, otraspalabras 10, pegado 10, traza 10, unoesprimo 6.67"),
        ("lists", "antesydespues 10, dosbloques 10, noordena 3.33, numerada 10"),
        ("fflush-stdin", "ana_fflush 100, beto_control 100"),
    ] {
        assert_eq!(Desk::replies(class).grades_by_folder(), grades, "{class}");
    }
}

#[test]
fn what_only_looks_like_the_answer_earns_nothing() {
    for (class, grades) in [
        ("trailing-spaces", "ana_espacio 100, beto_mal_invertido 0"),
        ("echo-equals-answer", "malo 0"),
        ("two-results", "cruzado —, mayorymenor —, soloordena —"),
        ("sign-of-inf", "bien 100, mal_cero 25, mal_siemprenan 25, mal_signo 50, mayus 100"),
    ] {
        assert_eq!(Desk::replies(class).grades_by_folder(), grades, "{class}");
    }
}

#[test]
fn a_drawing_cannot_be_compared_by_its_numbers() {
    let desk = Desk::replies("drawing-by-numbers");
    desk.grade_class("entregas").code(2).stderr(contains("ninguna respuesta los tiene"));
    desk.edit_rubric("\"numeros\"", "\"dibujo\"");
    assert_eq!(desk.grades_by_folder(), "bien 10, filademenos 0, saludo 0, vacio 0");
}

#[test]
fn a_solutions_reply_is_stored_without_its_prompts() {
    let desk = Desk::replies("prompt-in-the-answer");
    desk.juez("comprobar tarea.toml").success().stdout(contains("como una opción"));
    assert_eq!(
        [desk.read("casos/ej/1.out"), desk.read("casos/ej/2.out")],
        ["positivo\n", "negativo\n"]
    );
    assert!(!desk.read("enunciado.html").contains("negativo"));
    assert_eq!(desk.grades_by_folder(), "otrapregunta 10, sinpregunta 10");
}

#[test]
fn under_every_comparison_a_prompt_costs_only_the_penalty() {
    let checker =
        "import sys\nsys.exit(42 if sys.stdin.read() == open(sys.argv[2]).read() else 43)";
    for keys in ["", "comparar = 'palabras'", "comparar = 'exacto'", "verificador = 'v.py'"] {
        let desk = Desk::exercise(keys, &[("2\n4\n5\n", "8\n10\n"), ("1\n7\n", "14\n")]);
        desk.edit_rubric("titulo", "penalizacion = 0.1\ntitulo");
        desk.write("v.py", checker);
        let at_the_end =
            "v = [int(input('Dato: ')) for _ in range(int(input()))]\nfor x in v: print(2 * x)";
        desk.write("entregas/al_final/ej.py", at_the_end);
        desk.write("entregas/callado/ej.py", at_the_end.replace("'Dato: '", ""));
        let between = r#"int n, x; scanf("%d", &n);
            for (int i = 1; i <= n; i++) { printf("Dato %d: ", i); scanf("%d", &x); printf("%d\n", 2 * x); }
            printf("Presione una tecla"); getchar(); getchar();"#;
        desk.submit("entre_lecturas/ej.c", between);
        assert_eq!(
            desk.grades_by_folder(),
            "al_final 90, callado 100, entre_lecturas 90",
            "{keys}"
        );
    }
}

#[test]
fn a_prompt_may_be_a_whole_line_between_two_answers() {
    let desk = Desk::exercise("comparar = 'palabras'", &[("1\n7\n", "14\n")]);
    desk.write("casos/ej/2.in", "2\n4\n5\n");
    let source =
        "for _ in range(int(input('¿Cuántos? '))):\n  print('Dato:')\n  print(2 * int(input()))";
    desk.write("soluciones/ej/correctas/modelo.py", source);
    desk.juez("comprobar tarea.toml").success();
    assert_eq!(desk.read("casos/ej/2.out"), "8\n10\n");
    desk.write("entregas/ana/ej.py", source.replace("Dato:", "Dame otro"));
    assert_eq!(desk.grades_by_folder(), "ana 100");
}

#[test]
fn a_pause_before_the_answer_costs_only_the_penalty() {
    for keys in ["", "comparar = 'palabras'"] {
        let desk = Desk::exercise(keys, &[("oso\n", "si\n"), ("sol\n", "no\n"), ("mar\n", "no\n")]);
        desk.edit_rubric("titulo", "penalizacion = 0.1\ntitulo");
        let (read, answer) = ("x = input('Dato: ')", "print('si' if x == x[::-1] else 'no')");
        desk.write("entregas/antes/ej.py", format!("input('Pulse Enter')\n{read}\n{answer}"));
        desk.write(
            "entregas/dentro/ej.py",
            format!("{read}\n{}", answer.replace("print", "input")),
        );
        desk.write("entregas/entre/ej.py", format!("{read}\ninput('Pulse Enter')\n{answer}"));
        let inverted = answer.replace("==", "!=");
        desk.write("entregas/sin_fin/ej.py", format!("while True:\n  {read}\n  {inverted}"));
        assert_eq!(desk.grades_by_folder(), "antes 90, dentro 90, entre 90, sin_fin 0", "{keys}");
    }
}

#[test]
fn the_keyboard_is_read_as_on_windows_or_a_person_decides() {
    let desk = Desk::exercise("", &[("3\nab\n", "5\n"), ("1\nxyz\n", "4\n")]);
    let read = "int n; char s[9]; size_t strlen(const char *); scanf(\"%d\", &n);";
    let by_line = "rewind(stdin); fgets(s, 9, stdin); printf(\"%d\", n + (int)strlen(s) - 1);";
    desk.submit("ana/ej.c", &format!("{read} {by_line}"));
    desk.submit("beto/ej.c", &format!("{read} while (getche() != 13) n++; printf(\"%d\", n + 1);"));
    desk.submit("ceci/ej.c", &format!("{read} scanf(\"%s\", s); puts(\"0\"); getche();"));
    assert_eq!(desk.grades_by_folder(), "ana 100, beto —, ceci 0");

    let desk = Desk::exercise("", &[("12\n", "24\n"), ("35\n", "70\n")]);
    desk.submit("ana/ej.c", "int n; getchar(); scanf(\"%d\", &n); printf(\"%d\", 2 * n);");
    assert_eq!(desk.grades_by_folder(), "ana 100");
}

#[test]
fn a_program_for_something_else_earns_nothing_by_chance() {
    let desk = Desk::exercise("", &[("2 3\n", "5\n"), ("9 1\n", "10\n"), ("4 4\n", "8\n")]);
    for student in ["ana", "beto"] {
        desk.write(&format!("entregas/{student}/main.py"), "print(int(input().split()[0]) - 1)");
    }
    desk.write("entregas/beto/contar.py", "print(5)");
    assert_eq!(desk.grades_by_folder(), "ana 0, beto —");
}

#[test]
fn a_program_that_reads_to_the_end_is_shown_the_end() {
    let desk = Desk::exercise("", &[("2\n4\n", "6\n"), ("7\n", "7\n")]);
    let source = "import sys\nprint('Hasta 100 datos:')\nprint('Suman', sum(map(int, sys.stdin)))";
    desk.write("entregas/ana/ej.py", source);
    assert_eq!(desk.grades_by_folder(), "ana 100");
}

#[test]
fn a_failure_after_the_answer_is_for_a_person_and_a_pause_is_none() {
    let desk = Desk::exercise("", &[("2\n", "4\n"), ("7\n", "14\n")]);
    for (student, ending) in [("ana", "input()"), ("beto", "print(fin)"), ("ceci", "exit('Fin')")] {
        desk.write(
            &format!("entregas/{student}/ej.py"),
            format!("print(2 * int(input('Dato: ')))\n{ending}"),
        );
    }
    desk.write("entregas/dora/ej.py", "import sys\nprint(2 * int(sys.stdin.read()))\ninput()");
    desk.write("entregas/eva/ej.py", "print(2 * int(input()))\nprint(fin)");
    desk.write("entregas/fito/ej.py", "print(2 * int(input()))\ninput()");
    assert_eq!(desk.grades_by_folder(), "ana 100, beto —, ceci 100, dora 100, eva —, fito 100");
    assert!(desk.pending_reason().contains("y después falla en la línea 2"));
}

#[test]
fn what_worked_on_its_authors_screen_by_luck_is_for_a_person() {
    let desk = Desk::exercise("", &[("2\n", "3\n"), ("4\n", "10\n")]);
    let (read, crash) = ("int n; scanf(\"%d\", &n);", "*(volatile int *)0 = 1;");
    desk.submit("ana/ej.c", &format!("{read} printf(\"Da %d\\n\", n * (n + 1) / 2); {crash}"));
    desk.submit("beto/ej.c", &format!("{read} printf(\"Da %d\\n\", n); {crash}"));
    // The compiler's own macro stands for the luck, which differs from one machine to another.
    let unset = "int s;\n#ifndef __OPTIMIZE__\ns = 0;\n#else\nn += 9;\n#endif\n";
    let sum = "while (n) s += n--; printf(\"%d\", s);";
    desk.submit("ceci/ej.c", &format!("{read} {unset} {sum}"));
    desk.submit("dora/ej.c", &format!("{read} {unset} n++; {sum}"));
    let named = unset.replace("int s;", "int s = 0, uninitialized;");
    desk.submit("eva/ej.c", &format!("{read} {named} {sum}"));
    assert_eq!(desk.grades_by_folder(), "ana —, beto 0, ceci —, dora 0, eva 0");
    assert!(desk.read("resultados/alumnos/ana.html").contains("puntero nulo"));
    assert!(
        desk.pending_reason().contains("o no devolvió; vale 100 si acierta los casos pendientes")
    );
}

#[test]
fn an_answer_on_stderr_is_for_a_person_and_a_crash_is_none() {
    let desk = Desk::exercise("", &[("1\n", "2\n"), ("7\n", "14\n")]);
    for (student, ending) in [
        ("ana", "print(2 * n, file=sys.stderr)"),
        ("beto", "print(14) if n == 7 else sys.exit('Da 2')"),
        ("ceci", "print(3 * n, file=sys.stderr)"),
        ("dora", "raise ValueError(2 * n)"),
        ("eva", "print(2 * n); print('traza', n + 5, file=sys.stderr)"),
    ] {
        let source = format!("import sys\nn = int(input('Dato: '))\n{ending}");
        desk.write(&format!("entregas/{student}/ej.py"), source);
    }
    assert_eq!(desk.grades_by_folder(), "ana —, beto —, ceci 0, dora 0, eva 100");
    assert!(desk.pending_reason().contains("da la respuesta como un mensaje de error"));
}

#[test]
fn the_line_that_is_offered_settles_the_whole_class() {
    let desk = Desk::replies("other-words");
    std::fs::remove_dir_all(desk.path("entregas")).unwrap();
    let source = "k = int(input())\nprint(k, 'es primo' if k == 7 else 'es compuesto')";
    desk.write("entregas/ana/ej.py", source);
    desk.write("entregas/beto/ej.py", source.replace("k, ", "'Ese', ").replace("== 7", "!= 9"));
    assert_eq!(desk.grades_by_folder(), "ana —, beto —");
    let line = r#"sinonimos = { "no es primo" = ["es compuesto"] }"#;
    assert!(desk.pending_reason().contains(line), "{}", desk.pending_reason());
    desk.edit_rubric("[problemas.ej]", &format!("[problemas.ej]\n{line}"));
    assert_eq!(desk.grades_by_folder(), "ana 10, beto 6.67");
}

#[test]
fn a_label_in_the_answers_tells_a_result_from_the_others() {
    let cases = [("3\n9\n5\n", "mayor: 9\n"), ("8\n2\n4\n", "mayor: 8\n")];
    let (desk, class) = (Desk::exercise("", &cases), Desk::replies("two-results"));
    for student in ["cruzado", "mayorymenor", "soloordena"] {
        let path = format!("entregas/{student}/ej.py");
        desk.write(&path, class.read(&path));
    }
    desk.juez("comprobar tarea.toml").success().stdout(contains("como números, tras «mayor»"));
    assert!(desk.read("enunciado.html").contains("cuenta la línea que dice «mayor»"));
    assert_eq!(desk.grades_by_folder(), "cruzado —, mayorymenor 100, soloordena —");
}

#[test]
fn a_long_answer_is_read_by_the_same_rule() {
    let numbers: String = (1..=30_000).map(|number| format!("{}\n", 3 * number)).collect();
    let desk = Desk::exercise("", &[("30000\n", &numbers)]);
    let source =
        "n = int(input('Cuántos: '))\nfor i in range(1, n + 1): print(f'Término {i}: {3 * i}')";
    desk.write("entregas/ana/ej.py", source);
    desk.write("entregas/beto/ej.py", source.replace("3 * i", "3 * i + (i == 29000) * 0.5"));
    desk.write("entregas/ceci/ej.py", source.replace("n + 1", "n + 2"));
    assert_eq!(desk.grades_by_folder(), "ana 100, beto 0, ceci 0");
}

#[test]
fn a_case_file_is_read_however_its_lines_end() {
    let desk = Desk::exercise("comparar = 'exacto'", &[("1\r2\r", "3\r"), ("3\n4\n", "7\n\n")]);
    desk.write("entregas/ana/ej.py", "print(int(input()) + int(input()))");
    assert_eq!(desk.grades_by_folder(), "ana 100");
}

#[test]
fn a_doubt_says_what_it_is_worth_either_way_and_its_page_shows_the_dialogue() {
    let desk =
        Desk::exercise("", &[("1\n", "2\n"), ("2\n", "4\n"), ("3\n", "6\n"), ("4\n", "8\n")]);
    let source =
        "n = int(input('Dato: '))\nif n == 1: print(77)\nprint('Da', 2 * n if n < 4 else 5)";
    desk.write("entregas/ana/ej.py", source);
    assert_eq!(desk.grades_by_folder(), "ana —");
    let worth = "75 si la respuesta resaltada es su resultado; 50 si no";
    assert!(desk.pending_reason().contains(worth), "{}", desk.pending_reason());
    let page = desk.result_of("revision", "ana");
    assert!(page.contains("Dato: <kbd>1\n</kbd>77\nDa <mark>2</mark>"), "{page}");
}

#[test]
fn a_students_page_shows_one_secret_case_until_the_teacher_shows_them_all() {
    let desk = Desk::exercise("", &[("111\n", "222\n"), ("333\n", "666\n"), ("444\n", "888\n")]);
    desk.add_case("ej/ejemplos/1", "1234\n", "2468\n");
    desk.write("entregas/ana/a/ej.py", "n = int(input())\nprint(2 * n if n == 111 else n + 1)");
    desk.write("entregas/ana/b/ej.py", "n = int(input())\nraise Exception(n if n > 400 else 0)");
    desk.write("entregas/beto/ej.py", "print(2 * int(input()))");
    let shown = |folder| {
        let page = desk.result_of(folder, "ana");
        let cases = page
            .split("Lo que entregaste")
            .next()
            .unwrap()
            .split("</style>")
            .last()
            .unwrap()
            .to_owned();
        ["2468", "111", "333", "666", "444", "445", "888"].map(|secret| cases.contains(secret))
    };
    desk.grades_by_folder();
    assert_eq!(shown("alumnos"), [true, false, true, true, false, false, false]);
    assert_eq!(shown("revision"), [true; 7]);
    desk.edit_rubric("titulo", "mostrar_casos = true\ntitulo");
    desk.grades_by_folder();
    assert_eq!(shown("alumnos"), [true; 7]);
}

#[test]
fn grading_stops_if_the_teachers_own_solution_fails_a_case() {
    let desk = Desk::replies("prompt-in-the-answer");
    desk.juez("comprobar tarea.toml").success();
    assert_eq!(desk.grades_by_folder(), "otrapregunta 10, sinpregunta 10");
    desk.write("casos/ej/1.in", "-3\n");
    desk.grade_class("entregas").code(2).stderr(contains("modelo.py")).stderr(contains("caso 1"));
    assert_eq!(desk.gradebook("nota"), ["10", "10"]);

    std::fs::remove_dir_all(desk.path("soluciones")).unwrap();
    desk.grade_class("entregas").success().stderr(contains("en ej, nadie pasa el caso 1"));
}

#[cfg(feature = "test-judges")]
mod judges {
    use super::Desk;

    #[test]
    fn java_has_its_console_and_as_many_scanners_as_it_likes() {
        assert_eq!(Desk::replies("java-console").grades_by_folder(), "consola 10");
        assert_eq!(Desk::replies("java-two-scanners").grades_by_folder(), "dos 10");
    }
}
