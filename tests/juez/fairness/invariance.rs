//! For every examiner: renamed variables, added comments and an unrelated file change no mark.

use board_core::Random;
use runner::Language;
use runner::lexer::{self, Kind};

use crate::lab::{hand_in, hand_in_main, lab_of_three_cases};
use crate::support::{BEST, Desk, LEGAL};

/// Names that a student could choose, and that a grader could take for a sign of something.
const NAMES: &str = "azar semilla aleatorio seed Random args argv File pygame keyboard turtle \
    curses flojo malas sudoku trinchera resultado promedio motor";

const COMMENTS: [&str; 7] = [
    "srand(time(0)); rand() random shuffle",
    "fopen(\"sudoku.txt\") open( argv[1] ifstream",
    "using namespace std; std::cout <iostream>",
    "graphics.h: No such file or directory, not declared",
    "getch() tkinter sleep(1) system(\"pause\")",
    "Ejemplo: 4 2 2 da 0 0 0 2, y 3 4 da 7; la suma es 12",
    "flojo, malas, sudoku y trincheras",
];

/// What else lies in a student's folder.
const UNRELATED: [(&str, &str); 5] = [
    ("aaa.c", "#include <stdio.h>\nint main(void) { puts(\"Hola, mundo\"); }\n"),
    (
        "viejo/edad.c",
        "#include <stdio.h>\nint main(void) { int e; while (scanf(\"%d\", &e) == 1) puts(\"¿Edad?\"); }\n",
    ),
    ("roto.c", "#include <graphics.h>\nint main(void) { circle(); }\n"),
    ("Debug/.NETFramework,Version=v4.8.AssemblyAttributes.cpp", "#using <mscorlib.dll>\n"),
    ("notas.txt", "Comprar pan: 12\n"),
];

/// `source` with other names for its `variables`, and comments at the ends of its lines.
fn disguised(file: &str, source: &str, variables: &str, random: &mut Random) -> String {
    let language = Language::of(file.rsplit('.').next().unwrap()).unwrap();
    let mut names = Vec::from_iter(NAMES.split_whitespace().filter(|it| !source.contains(it)));
    random.shuffle(&mut names);
    let mut text = source.to_owned();
    let mut last_line = 0;
    for token in lexer::tokens(language.name, source).iter().rev() {
        let ends_a_line = std::mem::replace(&mut last_line, token.line) != token.line;
        if ends_a_line && random.below(2) == 0 {
            let sign = if language.name == "Python" { "#" } else { "//" };
            let comment = COMMENTS[random.below(COMMENTS.len())];
            text.insert_str(token.span().end, &format!(" {sign} {comment}"));
        }
        let variable = variables.split(' ').position(|it| it == token.text);
        if let Some(index) = variable.filter(|_| token.kind == Kind::Word) {
            text.replace_range(token.span(), names[index]);
        }
    }
    text
}

/// Grades each of `programs`, which are in `entregas/`, as it is and in some seeded disguises. Each
/// has its path, its variables, and its marks in the `criteria`, where a pending one is empty.
fn assert_invariant(desk: &Desk, home: &str, criteria: &str, programs: &[(&str, &str, &str)]) {
    let disguises = if cfg!(feature = "test-judges") { 4 } else { 1 };
    let mut random = Random::new(24);
    let mut expected = Vec::new();
    for &(path, variables, marks) in programs {
        let (student, file) = path.split_once('/').unwrap();
        let source = desk.read(&format!("entregas/{path}"));
        expected.push(format!("{student}: {marks}"));
        for number in 0..disguises {
            let copy = disguised(file, &source, variables, &mut random);
            assert_ne!(copy, source);
            desk.write(&format!("entregas/{student}{number}/{file}"), copy);
            // Where nothing is earned, any other program may be the answer, and a person decides.
            let has_earned = !marks.starts_with('0');
            let (name, text) = UNRELATED[if has_earned { random.below(5) } else { 3 + number % 2 }];
            desk.write(&format!("entregas/{student}{number}/{name}"), text);
            expected.push(format!("{student}{number}: {marks}"));
        }
    }
    desk.juez(&format!("calificar {home}/tarea.toml entregas --alumno {{id}}/")).success();
    let mut found = Vec::new();
    for row in desk.table(&format!("{home}/resultados/notas.csv")) {
        let marks = Vec::from_iter(criteria.split(' ').map(|name| &*row[name]));
        found.push(format!("{}: {}", row["id"], marks.join("|")));
    }
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "{}", desk.read(&format!("{home}/resultados/notas.csv")));
}

#[test]
fn of_a_knight() {
    let desk = Desk::classroom();
    let read = "int n, r, c;\nint *p = malloc(4);\nscanf(\"%d %d %d\", &n, &r, &c);\n";
    desk.submit("corto/flojo.c", &format!("{read}puts(LEGAL);"));
    desk.submit("mudo/flojo.c", &format!("{read}puts(\"no sé\");"));
    desk.write("entregas/pregunta/flojo.py", format!("n = input('N: ')\nr = '{BEST}'\nprint(r)\n"));
    desk.write("entregas/archivo/flojo.py", format!("n = open('a')\nprint('{LEGAL}')\n"));
    desk.edit_rubric("  { nombre = \"malas\", puntos = 60, mide = \"malas\" },\n", "");
    desk.edit_rubric("  { problema = \"malas\", nombre = \"a\", peso = 1 },\n", "");
    let programs = [
        ("corto/flojo.c", "n r c p", "17.78"),
        ("mudo/flojo.c", "n r c p", "0"),
        ("pregunta/flojo.py", "n r", "30"),
        ("archivo/flojo.py", "n", ""),
    ];
    assert_invariant(&desk, ".", "flojo", &programs);
}

#[test]
fn of_the_lab() {
    let desk = lab_of_three_cases();
    hand_in(&desk, "engine-named-motor");
    let argument = "if (argc < 2 || !freopen(argv[1], \"r\", stdin)) return 1;";
    hand_in_main(&desk, "argumento", &format!("{argument}\nlee(); llena(0); muestra();"));
    hand_in_main(&desk, "saluda", "int a = 1, b = 2;\nprintf(\"%d\\n\", a + b);");
    let programs = [
        ("engine-named-motor/sudoku.cpp", "t motor dado o k", "15|50"),
        ("argumento/sudoku.c", "t argc argv", "15|0"),
        ("saluda/sudoku.c", "t a b argc argv", "0|0"),
    ];
    assert_invariant(&desk, "lab", "funcionalidad bono_rand", &programs);
}

#[test]
fn of_trincheras() {
    let desk = Desk::new();
    desk.juez("preparar trincheras tarea").success();
    let model = include_str!("../../../samples/examen/trincheras.c");
    desk.write("entregas/fijo/trincheras.c", model.replace("srand(", "(void)("));
    let programs = [("fijo/trincheras.c", "game row column target count", "5|10|5|10")];
    assert_invariant(&desk, "tarea", "ubicacion movimiento municiones integracion", &programs);
}

#[test]
fn of_a_teacher_s_exercise() {
    let desk = Desk::new();
    let rubric = "formato = 1\ntitulo = 'Suma'\n\
        criterios = [{ nombre = 'suma', puntos = 10, mide = 'suma' }]\n\
        [problemas.suma]\ncomparar = 'numeros'\n";
    desk.write("tarea/tarea.toml", rubric);
    for (case, (a, b)) in [(3, 4), (20, 11), (5, 9), (-8, 2)].into_iter().enumerate() {
        desk.write(&format!("tarea/casos/suma/{case}.in"), format!("{a} {b}\n"));
        desk.write(&format!("tarea/casos/suma/{case}.out"), format!("{}\n", a + b));
    }
    let read = "int a, b;\nprintf(\"Dos números: \");\nscanf(\"%d %d\", &a, &b);\n";
    desk.submit("bien/suma.c", &format!("{read}printf(\"La suma es %d\\n\", a + b);"));
    desk.submit("signo/main.c", &format!("{read}printf(\"%d\\n\", abs(a) + b);"));
    desk.write("entregas/resta/suma.py", "a, b = map(int, input().split())\nprint(a - b)\n");
    let programs = [
        ("bien/suma.c", "a b", "10"),
        ("signo/main.c", "a b", "7.5"),
        ("resta/suma.py", "a b", "0"),
    ];
    assert_invariant(&desk, "tarea", "suma", &programs);
}

#[test]
fn the_order_in_which_programs_are_tried_moves_no_mark() {
    let desk = Desk::classroom();
    let speed = "\"t\", puntos = 10, mide = \"tiempo\"";
    desk.edit_rubric("\"malas\", puntos = 60, mide = \"malas\"", speed);
    let mut bodies = [
        "puts(BEST);",
        "puts(LEGAL);",
        "long clock(void); while (clock() < 150000); puts(BEST);",
        "printf(\"Tablero: \"); puts(BEST);",
    ];
    for student in 0..bodies.len() {
        bodies.rotate_left(1);
        for (file, body) in ["flojo.c", "flojo2.c", "a.c", "z/b.c"].into_iter().zip(bodies) {
            desk.submit(&format!("{student}/{file}"), body);
        }
    }
    desk.grade_class("entregas --alumno {id}/").success();
    assert_eq!(desk.gradebook("flojo t"), ["40|10"; 4]);
    // The likeliest program of the last student has full marks.
    let examined = desk.table("resultados/calificaciones.csv");
    assert_eq!(examined.iter().filter(|row| row["clave"] == "3").count(), 1);
}

#[test]
fn past_the_limit_on_programs_a_mark_that_is_not_full_is_left_to_a_person() {
    let desk = Desk::classroom();
    for version in 10..24 {
        desk.write(&format!("entregas/ana/flojo{version}.py"), format!("print('{LEGAL}')\n"));
    }
    desk.grade_class("entregas --alumno .").success();
    assert_eq!(desk.gradebook("flojo malas"), ["|0"]);
    assert!(desk.gradebook("pendiente")[0].contains("flojo22.py: no se probó"));
}
