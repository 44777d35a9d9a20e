//! The grader's pages in Chromium, Firefox and WebKitGTK.

use browsers::{Browser, LEFT, RIGHT, in_each};
use serde_json::{Value, json};

use crate::classroom::{lazy, prints};
use crate::pages::{desk, long_program};
use crate::support::{Desk, LEGAL};

const OVERFLOW: &str = "one('html').scrollWidth - one('html').clientWidth";

fn open(browser: &Browser, desk: &Desk, page: &str) {
    browser.open(&format!("file://{}", desk.path(page).display()));
}

/// Waits until the report's first table shows the students with these `pages`, in order.
#[track_caller]
fn expect_rows(browser: &Browser, pages: &str) {
    let shown = "[...one('tbody').rows].filter(row => !row.hidden).map(row => row.dataset.alumno)";
    browser.expect(&format!("{shown}.join(' ')"), pages);
}

fn wait_for_page(browser: &Browser, title: &str) {
    browser.expect("document.readyState === 'complete' && document.title", title);
}

#[test]
fn keys_go_from_student_to_student_and_the_report_sorts_and_filters() {
    let desk = desk();
    desk.write("entregas/Ana/flojo.c", lazy());
    desk.write("entregas/Beto/flojo.rar", "");
    desk.write("entregas/Íñigo Paz/flojo.c", prints(LEGAL));
    desk.write("entregas/Zoe/flojo.c", prints("no"));
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let marks = [["id", "estilo"], ["Íñigo Paz", "60"], ["Zoe", "9"]];
    workbook.add_worksheet().write_row_matrix(0, 0, marks).unwrap();
    desk.write("resultados/a-mano.xlsx", workbook.save_to_buffer().unwrap());
    desk.grade_class("entregas").success();

    in_each(|browser| {
        open(browser, &desk, "resultados/revision/ana.html");
        // With no window manager, only a click gives the page the keyboard.
        browser.click("h1");
        for (key, name) in [(RIGHT, "Beto"), (RIGHT, "Íñigo Paz"), (LEFT, "Beto"), ("p", "Ana")] {
            browser.press(key);
            wait_for_page(browser, name);
        }

        open(browser, &desk, "resultados/informe.html");
        for (column, order) in [
            (2, "zoe inigo-paz ana beto"),
            (2, "inigo-paz zoe ana beto"),
            (4, "zoe inigo-paz ana beto"),
            (1, "ana beto inigo-paz zoe"),
            (1, "zoe inigo-paz beto ana"),
        ] {
            browser.click(&format!("th:nth-child({column}) button"));
            expect_rows(browser, order);
        }
        browser.click("tbody a");
        wait_for_page(browser, "Zoe");
        browser.back();
        expect_rows(browser, "zoe inigo-paz beto ana");

        browser.click("input");
        browser.press("paz ini");
        expect_rows(browser, "inigo-paz");
        browser.expect("one('output').value", "1 de 4");
        browser.value("one('input').value = ''");
        browser.value("one('select').value = 'pendiente'");
        browser.press(" ");
        expect_rows(browser, "beto ana");
    });
}

#[test]
fn no_page_is_wider_than_the_window_and_no_heading_breaks() {
    let desk = desk();
    let mut criteria = String::from("criterios = [");
    for number in 1..15 {
        criteria +=
            &format!(r#"{{ nombre = "modularidad{number}", puntos = 5, mide = "a mano" }},"#);
    }
    desk.edit_rubric("criterios = [", &criteria);
    for case in 0..64 {
        let input = format!("8 {} {}", case / 8 + 1, case % 8 + 1);
        desk.write(&format!("casos/flojo/a/{case:02}.in"), input);
    }
    let long = "Larguísimo".repeat(12);
    desk.write(&format!("entregas/{long}/{long}flojo.c"), prints(&long.repeat(9)));
    desk.grade_class("entregas").success();
    let page = desk.list("resultados/alumnos").remove(0);
    let table = ["|Columna", "|-", "|123456"].map(|cell| cell.repeat(14) + "|\n").concat();
    desk.write("flojo.md", format!("{table}\n${0}$\n\n$${0}$$", "a+".repeat(60)));
    desk.juez("comprobar tarea.toml").success();

    in_each(|browser| {
        open(browser, &desk, "resultados/informe.html");
        let heights = "all('.criterio button').map(button => button.offsetHeight)";
        browser.expect(&format!("new Set({heights}).size"), 1);
        for width in [1280, 390] {
            browser.resize(width, 800);
            for page in ["informe.html", &format!("revision/{page}"), &format!("alumnos/{page}")] {
                open(browser, &desk, &format!("resultados/{page}"));
                assert_eq!(browser.value(OVERFLOW), 0, "{page} at {width}");
            }
            open(browser, &desk, "enunciado.html");
            assert_eq!(browser.value(OVERFLOW), 0, "the handout at {width}");
        }
    });
}

#[test]
fn a_students_svg_or_html_is_given_whole_and_runs_nothing() {
    let desk = desk();
    let script = "<script>document.documentElement.setAttribute('ran', '')</script>";
    let has_run = "document.documentElement.hasAttribute('ran')";
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="6000">{script}</svg>"#
    );
    let xhtml = format!(r#"<html xmlns="http://www.w3.org/1999/xhtml">{script}</html>"#);
    desk.write("entregas/Ana/flojo.c", lazy());
    desk.write("entregas/Ana/diagrama.svg", &svg);
    desk.write("entregas/Ana/falsa.png", &svg);
    for name in ["informe.html", "otro.HTM", "otro.xhtml", "informe"] {
        desk.write(&format!("entregas/Ana/{name}"), &xhtml);
    }
    desk.grade_class("entregas").success();

    in_each(|browser| {
        // Opened as it was handed in, it does run.
        open(browser, &desk, "entregas/Ana/diagrama.svg");
        assert_eq!(browser.value(has_run), true);

        open(browser, &desk, "resultados/revision/ana.html");
        let height = "one('[alt$=svg]').clientHeight";
        browser.expect(&format!("{height} > 3000"), true);
        browser.click(".imagen input");
        browser.expect(&format!("{height} > 5990"), true);
        let markup = json!(script);
        browser.value(&format!(
            "document.body.append(document.createRange().createContextualFragment({markup}))"
        ));
        assert_eq!(browser.value(has_run), false);

        let saved = browser.value("all('a[href^=data]').map(link => link.download).sort()");
        let names = ["diagrama.svg", "informe", "informe.html", "otro.HTM", "otro.xhtml"];
        assert_eq!(saved, json!(names));
        let Value::String(opened) = browser.value("one('a[href*=archivos]').href") else {
            panic!()
        };
        assert!(opened.ends_with("/falsa.png"));
        browser.open(&opened);
        assert_eq!(browser.value(has_run), false);
    });
}

#[test]
fn a_link_to_a_folded_pair_opens_both_panes_on_what_they_share() {
    let desk = desk();
    for (pair, path) in [
        "tests/data/lab/ways/numbers.c",
        "tests/data/lab/ways/characters.c",
        "samples/examen/trincheras.c",
        "samples/laboratorio/sudoku.c",
    ]
    .into_iter()
    .enumerate()
    {
        let heading = "// Mi programa\n".repeat(80);
        desk.write(&format!("entregas/a{pair}/flojo.c"), heading + &long_program(path));
        desk.write(&format!("entregas/b{pair}/flojo.c"), long_program(path));
    }
    desk.grade_class("entregas --alumno {id}/").success();

    in_each(|browser| {
        browser
            .open(&format!("file://{}#parecido-4", desk.path("resultados/informe.html").display()));
        let firsts = "all('#parecido-4 .panel').map(pane => pane.querySelector('.comun'))";
        browser.expect(&format!("{firsts}.map(isInView)"), json!([true, true]));
        let numbers = browser.value(&format!("{firsts}.map(line => line.value)"));
        assert_eq!(numbers[0].as_u64().unwrap(), numbers[1].as_u64().unwrap() + 80);
    });
}

#[test]
fn on_a_phone_a_wrong_value_is_in_view_and_a_diagnosis_leads_to_its_line() {
    let desk = Desk::new();
    desk.write(
        "tarea.toml",
        "formato = 1\ntitulo = \"Doble\"\ncriterios = [{ nombre = \"doble\", puntos = 10, mide = \"doble\" }]\n\
         [problemas.doble]\ncomparar = \"numeros\"\n",
    );
    desk.write("casos/doble/1.in", "21\n");
    desk.write("casos/doble/1.out", "42\n");
    let prompt = "Por favor, escriba usted el número cuyo doble quiere conocer: ".repeat(3);
    desk.write(
        "entregas/Ana/doble.py",
        format!("n = int(input('{prompt}'))\nprint('{prompt}', n * 3)"),
    );
    desk.write("entregas/Beto/doble.py", "# Nada\n".repeat(60) + "print(int(input()) // 0)\n");
    desk.grade_class("entregas").success();

    in_each(|browser| {
        browser.resize(390, 664);
        open(browser, &desk, "resultados/alumnos/ana.html");
        browser.expect(
            "isInView(one('.fallo')) && /42.*63|63.*42/.test(one('.fallo').innerText)",
            true,
        );
        browser.click(".fallo a");
        browser.expect("isInView(all('.mitades mark').at(-1))", true);

        open(browser, &desk, "resultados/alumnos/beto.html");
        browser.click(".fallo a");
        browser.expect("isInView(one('#archivo1-61'))", true);
    });
}
