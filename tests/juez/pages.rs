//! What the pages show, and to whom: the teacher's, the student's and the class report.

use std::fs;

use serde_json::{Value, json};

use crate::classroom::{lazy, prints};
use crate::support::{BEST, Desk, LEGAL};

const RUBRIC: &str = r#"formato = 1
titulo = "Prueba"
criterios = [
  { nombre = "flojo", puntos = 40, mide = "flojo" },
  { nombre = "estilo", puntos = 60, mide = "a mano", descripcion = "Nombres claros" },
]
grupos = [{ problema = "flojo", nombre = "a", peso = 1 }]
"#;

/// A desk whose assignment has one case, and one criterion to mark by hand.
pub fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("tarea.toml", RUBRIC);
    desk.write("casos/flojo/a/01.in", "4 2 2");
    desk
}

/// Code of about a page, from the file at `path`, before a `main` that prints the right answer.
pub fn long_program(path: &str) -> String {
    let text = fs::read_to_string(testkit::path(path)).unwrap();
    format!("#if 0\n{text}\n#endif\n{}", lazy())
}

#[track_caller]
fn assert_has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "{part}");
    }
}

#[track_caller]
fn assert_lacks(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(!page.contains(part), "{part}");
    }
}

/// The page `name` of the results, without its head.
fn body(desk: &Desk, name: &str) -> String {
    desk.read(&format!("resultados/{name}.html")).split_once("<body").unwrap().1.into()
}

#[test]
fn the_teacher_has_a_page_to_mark_from_and_the_student_sees_none_of_it() {
    let desk = desk();
    let helper = "int doble(int n) {\n  // </ol><script>\n  n *= 2;\n  return n;\n}\n";
    desk.write("entregas/Ana/flojo.c", lazy() + helper);
    desk.write("entregas/Ana/plan.psc", "Algoritmo <caballo>\nFinAlgoritmo\n");
    desk.write("entregas/Ana/diagrama.png", b"\x89PNG\r\n\x1a\n\0");
    desk.write("entregas/Ana/informe.pdf", "%PDF-1.4\n");
    desk.write("entregas/Beto/flojo.c", prints(LEGAL));
    desk.grade_class("entregas").success();

    let review = body(&desk, "revision/ana");
    assert_has(
        &review,
        &[
            r#"<a href="../revision/beto.html" aria-keyshortcuts="ArrowRight""#,
            "por calificar</span> de 60",
            "flojo.c: 100 %",
            "6 líneas de código (mediana de la clase en C: 4)",
            "2 funciones, y la más larga es <a href=\"#archivo1-3\"><code>doble</code></a>, de 4",
            r#"<li id="archivo1-6">  <span class="clave">return</span> n;</li>"#,
            &format!("{BEST}</pre>"),
            "Algoritmo &lt;caballo&gt;",
            r#"<img class="adjunto" src="../revision/archivos/"#,
            r#"<object class="adjunto" type="application/pdf""#,
        ],
    );
    assert_lacks(&review, &["aria-keyshortcuts=\"ArrowLeft", "<script>"]);
    assert!(review.find("por calificar") < review.find("class=\"codigo\""));

    let report = body(&desk, "informe");
    assert_has(&report, &["<b>2</b>por calificar", "\"revision/beto.html", "\"alumnos/beto.html"]);
    assert_lacks(
        &body(&desk, "alumnos/ana"),
        &["<script", "revision", "a-mano", "mediana", "arranque", "Beto", "puntaje", "No se leyó"],
    );
}

#[test]
fn a_crash_is_told_once_and_its_line_comes_first() {
    let desk = desk();
    desk.edit_rubric("titulo", "mostrar_casos = true\ntitulo");
    for (name, input) in [("02", "5 1 1"), ("03", "6 2 2")] {
        desk.write(&format!("casos/flojo/a/{name}.in"), input);
    }
    desk.write("entregas/Ana/flojo.py", "n = int(input().split()[0])\nprint(n // 0)\n");
    desk.grade_class("entregas").success();
    // Stored results are shown as they are, which fixes the words whatever the tools say.
    let path = "resultados/datos/ana.juez.json";
    let mut stored: Value = serde_json::from_str(&desk.read(path)).unwrap();
    let examination = &mut stored["student"]["programs"][0]["work"]["Examined"];
    examination["warnings"] = json!([{ "file": "flojo.py", "line": 1, "text": "ojo con <n>" }]);
    examination["diagnosis"] = json!({ "file": "flojo.py", "line": 2, "text": "divide mal" });
    desk.write(path, stored.to_string());
    desk.grade_class("entregas").success();

    for name in ["alumnos/ana", "revision/ana"] {
        let page = body(&desk, name);
        assert_has(&page, &["ojo con &lt;n&gt;</p></li>\n<li id=\"archivo1-2\">"]);
        assert_eq!(page.matches("Mensajes de error").count(), 1);
        assert_eq!(page.matches("sin dar una respuesta").count(), 1);
        assert_has(&page, &["a 01</a> y 2 más", "Lo mismo en a 02, a 03."]);
        assert!(page.find("<b>línea 2: divide mal").unwrap() < page.find("flojo: <code>").unwrap());
        assert_has(&page, &["<code>print(n // 0)</code>"]);
    }
}

#[test]
fn marks_by_hand_show_their_comments_and_arithmetic_and_partners_are_not_alike() {
    let desk = desk();
    for name in ["Ana", "Beto"] {
        desk.write(&format!("entregas/{name}/flojo.c"), long_program("samples/aprender/voraz.c"));
    }
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let rows = [
        ["id", "nombre", "estilo", "comentario_estilo", "ajuste", "con"],
        ["Ana", "Ana", "50", "Sangría <dispareja>", "-5", ""],
        ["Beto", "Beto", "", "", "", "Ana"],
    ];
    workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    desk.write("resultados/a-mano.xlsx", workbook.save_to_buffer().unwrap());
    desk.grade_class("entregas").success();

    let page = body(&desk, "alumnos/ana");
    let row = page.split("<tr").find(|row| row.contains(">estilo<")).unwrap();
    assert_has(row.split("</tr>").next().unwrap(), &["Sangría &lt;dispareja&gt;"]);
    assert_has(&page, &["<b>85.00</b>", "De la suma a la nota"]);
    assert_has(&body(&desk, "revision/beto"), &["Entregó con <a href=\"../revision/ana", "fila 3"]);
    assert_has(&body(&desk, "informe"), &["<b>0</b>por calificar"]);
    assert!(desk.table("resultados/parecidos.csv").iter().all(|row| row["id_b"].is_empty()));
}

#[test]
fn seven_identical_programs_are_one_group_of_seven() {
    let desk = desk();
    let text = fs::read_to_string(testkit::path("tests/data/lab/ways/lists.py")).unwrap();
    for name in "abcdefg".chars() {
        desk.write(
            &format!("entregas/{name}/flojo.py"),
            format!("print('{BEST}')\nexit()\n{text}"),
        );
    }
    desk.grade_class("entregas").success();
    let report = body(&desk, "informe");
    assert_eq!(report.matches("<details").count(), 1);
    assert_has(&report, &["Grupo de 7 programas iguales"]);
    let rows = desk.table("resultados/parecidos.csv");
    let pairs = Vec::from_iter(rows.iter().map(|row| row["id_a"].clone() + &row["id_b"]));
    assert_eq!(pairs, ["ab", "ac", "ad", "ae", "af", "ag"]);
    let review = body(&desk, "revision/d");
    let others = review.split("class=\"parecido\"").nth(1).unwrap().split("</p>").next().unwrap();
    assert_eq!(others.matches("../revision/").count(), 6);
}

#[test]
fn a_copy_of_a_published_answer_or_the_teachers_is_shown_to_the_teacher_alone() {
    let desk = desk();
    let own = long_program("tests/data/lab/ways/numbers.c");
    desk.write("soluciones/flojo/correctas/mía.c", &own);
    desk.write("entregas/Ana/flojo.c", own.replace("resolver", "buscar"));
    let lesson = fs::read(testkit::path("samples/aprender/flojo.py")).unwrap();
    desk.write("entregas/Beto/flojo.py", lesson);
    desk.write("entregas/Caro/flojo.c", long_program("tests/data/lab/ways/characters.c"));
    desk.grade_class("entregas").success();

    let rows = desk.table("resultados/parecidos.csv");
    let columns = ["parecido", "id_a", "id_b", "nombre_b", "archivo_b"];
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| columns.map(|name| &*row[name]).join("|"))),
        [
            "100|Ana||solución del docente|soluciones/flojo/correctas/mía.c",
            "100|Beto||respuesta publicada|samples/aprender/flojo.py"
        ]
    );
    assert_has(&body(&desk, "revision/beto"), &["respuesta publicada", "informe.html#parecido-2"]);
    assert_has(&body(&desk, "informe"), &["id=\"parecido-2\"", "solución del docente"]);
    for name in ["alumnos/ana", "alumnos/beto"] {
        assert_lacks(&body(&desk, name), &["parecid", "publicada", "soluciones/"]);
    }
    assert_eq!(desk.gradebook("flojo"), ["40", "40", "40"]);
}

#[test]
fn what_is_earned_stands_beside_what_is_pending_and_nothing_marked_is_called_pending() {
    let desk = desk();
    desk.edit_rubric(r#"mide = "flojo" }"#, r#"mide = "flojo", lenguajes = ["C", "Python"] }"#);
    desk.write("entregas/Ana/flojo.py", format!("print({BEST:?})"));
    desk.write(
        "entregas/Ana/flojo.c",
        "#include <windows.h>\nint main() { MessageBox(0, 0, 0, 0); }",
    );
    desk.grade_class("entregas").success();
    for name in ["alumnos/ana", "revision/ana"] {
        let parts = ["<b>20</b> + <span", "ya tiene 20 puntos (flojo.py: 100 %)", "suma 20"];
        assert_has(&body(&desk, name), &parts);
    }
    assert_has(&body(&desk, "informe"), &["20 + —"]);

    let mut workbook = rust_xlsxwriter::Workbook::new();
    let rows = [["id", "flojo", "estilo"], ["Ana", "35", "50"]];
    workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    desk.write("resultados/a-mano.xlsx", workbook.save_to_buffer().unwrap());
    desk.grade_class("entregas").success();
    for name in ["alumnos/ana", "revision/ana", "informe"] {
        let page = body(&desk, name);
        assert_has(&page, &["85.00", "SIN VEREDICTO"]);
        assert_lacks(&page, &["falta calificar", "SIN_CALIFICAR", ">pendiente", "ya tiene"]);
    }
}

#[test]
fn every_other_file_is_given_under_its_own_name() {
    let desk = desk();
    desk.write("entregas/Ana/flojo.c", lazy());
    desk.write("entregas/Ana/mi diagrama.rap", b"\0\x01");
    desk.write("entregas/Ana/informe final.docx", b"PK\0");
    for _ in 0..2 {
        desk.grade_class("entregas").success();
    }
    let page = body(&desk, "revision/ana");
    assert_has(&page, &[r#"base64,AAE=" download="mi diagrama.rap""#]);
    let (before, _) = page.split_once("/informe%20final.docx").unwrap();
    let (_, folder) = before.rsplit_once("\"../").unwrap();
    assert_eq!(desk.read(&format!("resultados/{folder}/informe final.docx")), "PK\0");
}

#[test]
fn whoever_is_on_the_worksheet_and_handed_in_nothing_is_in_the_report() {
    let desk = desk();
    desk.write("entregas/Ana Ruiz_101_assignsubmission_file/flojo.c", lazy());
    desk.write(
        "hoja.csv",
        "Identificador,Nombre completo,Estado,Calificación,Calificación máxima,\
         La calificación puede ser cambiada,Última modificación (calificación)\n\
         Participante 101,Ana Ruiz,Enviado para calificar,,100,Sí,-\n\
         Participante 102,Beto Paz,Sin entrega,,100,Sí,-\n",
    );
    desk.grade_class("entregas --moodle hoja.csv").success();
    let report = body(&desk, "informe");
    let absent = report.split("<h2>Sin entrega</h2>").nth(1).unwrap().split("</p>").next().unwrap();
    assert_has(absent, &["Beto Paz</a>"]);
    assert_lacks(absent, &["Ana"]);
}

#[test]
fn a_handout_says_what_full_marks_take_and_its_example_obeys_it() {
    let desk = Desk::new();
    let handout = |name: &str| {
        desk.juez(&format!("preparar {name} {name}")).success();
        desk.read(&format!("{name}/enunciado.html"))
    };
    assert_has(
        &handout("flojo"),
        &[
            "chicos (8 casos de 4 a 5 casillas de lado)",
            "grandes (4 casos de 12 a 20 casillas de lado)",
            "las casillas del óptimo, divididas entre las suyas",
        ],
    );
    assert_has(
        &handout("sudoku"),
        &[
            "una versión en C o C++ y otra en Python",
            " pistas), 50 %; dificiles (5 casos de ",
            "El diagrama, en PDF o como imagen",
            "| 5 3 4 | 6 7 8 | 9 1 2 |",
        ],
    );
    assert_has(&handout("propia"), &[": C, C++, Java, Python o Rust."]);
}
