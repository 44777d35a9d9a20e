//! Hand-ins as they arrive. Every student gets one row, and no zero that was not earned.

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{LONGEST, lazy, prints, superstitious, zip};
use crate::support::{BEST, Desk, LEGAL};

fn moodle(name: &str, id: u32, file: &str) -> String {
    format!("{name}_{id}_assignsubmission_file/{file}")
}

#[test]
fn programs_are_found_however_they_were_packed_and_named() {
    let desk = Desk::classroom();
    let inner = zip(&[("p/uno/main.c", lazy()), ("p/dos/main.c", superstitious())]);
    let outer =
        zip(&[("__MACOSX/._x.c", &b"\0"[..]), ("dentro.ZIP", &inner), (".vscode/a.c", b"x")]);
    let notebook = format!(
        r#"{{"cells": [{{"cell_type": "markdown", "source": ["print(1)"]}},
        {{"cell_type": "code", "source": ["%time\n", "a = '{BEST}'"]}},
        {{"cell_type": "code", "source": "print(a)"}}]}}"#
    );
    let entries: Vec<(String, Vec<u8>)> = vec![
        (moodle("A", 1, "tarea.zip"), outer),
        (moodle("B", 2, "malas07.c.txt"), superstitious().into()),
        (moodle("B", 2, "Sin título.ipynb"), notebook.into()),
        (moodle("C", 3, "flojo/main.c"), "#include \"Caballo.H\"\nint main() { salta(); }".into()),
        (moodle("C", 3, "include/caballo.h"), "void salta(void);".into()),
        (moodle("C", 3, "flojo/util.c"), lazy().replace("int main", "int salta").into()),
        (moodle("C", 3, "otro/util.c"), prints("1").replace("int main", "int salta").into()),
        (moodle("C", 3, "main.py"), "from lib.malas import a\nprint(a)".into()),
        (moodle("C", 3, "lib/malas.py"), format!("a = '{LONGEST}'").into()),
        (moodle("D", 4, "flojo_antiguo.c"), prints(LEGAL).into()),
        (moodle("D", 4, "flojo_nuevo.c"), lazy().into()),
        (moodle("D", 4, "-o programa"), "#include <stdio.h>\nint main() {".into()),
        ("E_5_assignsubmission_file_flojo.c".into(), lazy().into()),
    ];
    let entries: Vec<(&str, &[u8])> =
        entries.iter().map(|(name, bytes)| (&**name, &bytes[..])).collect();
    desk.write("entregas.zip", zip(&entries));
    desk.grade_class("entregas.zip").success().stdout(contains("se tomó flojo_nuevo.c"));
    let expected = ["1|A|40|60", "2|B|40|60", "3|C|40|60", "4|D|40|0", "5|E|40|0"];
    assert_eq!(desk.gradebook("id nombre flojo malas"), expected);
    assert_eq!(desk.gradebook("observaciones")[4], "no entregó un programa de malas");
}

#[test]
fn a_backup_or_a_hidden_source_without_its_original_is_pending() {
    let desk = Desk::classroom();
    let copies = ["malas.c.bak", "malas.c~", ".malas.c", "flojo.c.bak", "._malas.c"];
    for (id, copy) in (1..).zip(copies) {
        desk.write(&format!("entregas/{}", moodle("A", id, "flojo.c")), lazy());
        desk.write(&format!("entregas/{}", moodle("A", id, copy)), superstitious());
    }
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("id flojo malas"), ["1|40|", "2|40|", "3|40|", "4|40|0", "5|40|0"]);
    assert!(desk.gradebook("pendiente")[0].contains("malas.c.bak"));
}

#[test]
fn a_student_is_a_canvas_user_a_folder_or_a_key() {
    let desk = Desk::classroom();
    let canvas = [("uno_LATE_31_900_flojo-1.c", lazy()), ("uno_LATE_31_901_b.c", superstitious())];
    desk.write("canvas.zip", zip(&canvas));
    desk.write(
        "grupo.zip",
        zip(&[("grupo/flojo07.c", lazy()), ("grupo/MALAS7.C", superstitious())]),
    );
    desk.write("carpeta/Repositorio Dos/src/main.c", lazy());
    desk.write("carpeta/leeme.txt", "Del docente");
    std::fs::create_dir(desk.path("carpeta/vacía")).unwrap();
    desk.grade_class("canvas.zip").success().stdout(contains("tardía"));
    desk.grade_class("grupo.zip").success();
    desk.grade_class("carpeta --alumno {id}/").success().stdout(contains("leeme.txt"));
    let expected =
        ["07|07|100", "Repositorio Dos|Repositorio Dos|40", "31|uno|100", "vacía|vacía|"];
    assert_eq!(desk.gradebook("id nombre nota"), expected);
}

#[test]
fn what_cannot_be_graded_is_pending_with_its_reason() {
    let desk = Desk::classroom();
    let mut deep = zip(&[("flojo.c", lazy())]);
    for _ in 0..5 {
        deep = zip(&[("a.zip", deep)]);
    }
    // An archive that claims a gigabyte is refused on its word.
    let mut huge = zip(&[("flojo.c", lazy())]);
    let directory = huge.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    huge[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let hand_ins: [(&str, &[u8], &str); 9] = [
        ("1/tarea.rar", b"Rar!", "no es zip"),
        ("2/tarea.pdf", b"%PDF", "es un documento"),
        ("3/foto.JPG", b"\xff\xd8", "es una imagen"),
        ("4/tarea.zip", b"PK\x03\x04", "zip dañado"),
        ("5/tarea.zip", &deep, "5 zips"),
        ("6/tarea.zip", &huge, "256 MiB"),
        ("7/menu.c", b"int main() { puts(\"1) Salir\"); }", "no se sabe qué resuelve menu.c"),
        (
            "8/malas.c",
            b"#include <windows.h>\nint main() { MessageBox(0); }",
            "donde falta MessageBox",
        ),
        ("9/malas.py", b"print 1", "donde falta Python 2"),
    ];
    for (path, bytes, _) in hand_ins {
        desk.write(&format!("entregas/{path}"), bytes);
    }
    desk.write("entregas/2/flojo.c", lazy());
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("nota malas"), ["|"; 9]);
    assert_eq!(desk.gradebook("flojo")[1], "40");
    for (pending, (_, _, reason)) in desk.gradebook("pendiente").iter().zip(hand_ins) {
        assert!(pending.contains(reason), "{pending}");
    }
}

#[test]
fn names_from_windows_read_correctly_and_no_name_escapes() {
    let desk = Desk::classroom();
    let mut class =
        zip(&[("NuXYez\\..\\..\\flojo.c", lazy()), ("/NuXYez/../malas.c", superstitious())]);
    while let Some(at) = class.windows(4).position(|name| name == b"uXYe") {
        class[at..][..4].copy_from_slice(b"u\xa3\xa4e");
    }
    desk.write("a/b/clase.zip", class);
    desk.grade_class("a/b/clase.zip --alumno {id}/").success();
    assert_eq!(desk.gradebook("nombre nota"), ["Nuúñez|100"]);
    assert_eq!([desk.list("a"), desk.list("a/b")], [["b"], ["clase.zip"]]);
}

#[test]
fn programs_from_windows_run_and_only_extra_text_is_penalised() {
    let read = "int n, r, c; scanf(\"%d %d %d\", &n, &r, &c);";
    let print = format!("puts(\"{BEST}\");");
    let c = |headers: &str, body: &str| {
        format!("#include <Stdio.h>\n{headers}\nint main() {{ {body} }}")
    };
    let lists = "[[0, 0, 0, 2], [0, 1, 0, 0], [0, 0, 3, 0], [4, 0, 0, 0]]";
    let programs = [
        ("c", c("#include <conio.h>", &format!("clrscr(); getch(); {read} {print} getch();")), "40"),
        (
            "cpp",
            format!(
                "#include <conio.h>\n#include <Windows.h>\nvoid gotoxy(int x, int y) {{ COORD c = {{}};
                 SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), c); }}
                 void main() {{ gotoxy(0, 0); Sleep(9000); {print} system(\"pause\"); return; }}"
            ),
            "40",
        ),
        ("c", c("", &format!("char s[9]; int r = 0; scanf_s(\"%s %d\", s, 9, &r); if (r == 2) {print}")), "40"),
        (
            "c",
            c("", &format!("char o = 's'; while (o == 's') {{ {read} {print} printf(\"¿Otra vez? \"); scanf(\" %c\", &o); }}")),
            "40",
        ),
        ("py", format!("import msvcrt, subprocess, time\ntime.sleep(9)\nprint('{BEST}')\nmsvcrt.getch()"), "40"),
        ("py", format!("import sys\nsys.stdin.read()\nprint('{BEST}')"), "40"),
        ("py", format!("input()\nprint('{BEST}')\ninput('Presione Enter para salir')"), "40"),
        ("c", c("", &format!("printf(\"N, R y C (1 a 20): \"); {read} {print}")), "30"),
        ("py", format!("!pip install x\nprint({lists})"), "30"),
        ("c", c("", &format!("uint16_t a = INT_MAX; {print}")).replace("main", "_tmain"), "40"),
        ("py", format!("n, r, c = int(input()), int(input()), int(input())\nprint('{BEST}')"), "30"),
        ("c", c("", &format!("getchar(); {read} if (n == 4) {print}")), "30"),
        ("py", format!("input()\ninput()\nprint('{BEST}')"), "30"),
    ];
    let desk = Desk::classroom();
    for (id, (extension, source, _)) in programs.iter().enumerate() {
        desk.write(&format!("entregas/{id}/flojo.{extension}"), source);
    }
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("flojo"), programs.each_ref().map(|(_, _, points)| *points));
    let remarks = desk.gradebook("observaciones");
    assert!(remarks[1].contains("conio.h, windows.h") && remarks[1].contains("void main"));
    assert!(remarks[7].contains("penalización del 25 %") && !remarks[6].contains("penalización"));
    assert!(desk.read("resultados/alumnos/10.html").contains("lee un número por línea"));
    assert_eq!(desk.read("entregas/1/flojo.cpp"), programs[1].1);
}

#[test]
fn names_stay_text_in_every_page_sheet_and_terminal() {
    let desk = Desk::classroom();
    let name = "=1+1<img src=x>\x1b[2J";
    desk.write(
        &format!("entregas/{}", moodle(name, 1, "<b>flojo.c")),
        lazy() + "// </pre><script>",
    );
    desk.grade_class("entregas").success().stdout(contains("\x1b").not());
    assert_eq!(desk.gradebook("nombre"), [r"'=1+1<img src=x>\u{1b}[2J"]);
    for page in ["informe.html", "alumnos/1.html"] {
        let page = desk.read(&format!("resultados/{page}"));
        assert!(
            ["<img", "<script>", "<b>flojo", "\x1b"].iter().all(|markup| !page.contains(markup))
        );
    }
}

#[test]
fn a_wrapper_is_not_a_student_and_a_folder_of_several_is_not_graded_as_one() {
    let desk = Desk::classroom();
    let two = [("t/x/uno/flojo.c", lazy()), ("t/x/dos/flojo.c", prints(LEGAL))];
    for (path, source) in &two {
        desk.write(&format!("a/{path}"), source);
        desk.write(&format!("d/{path}"), source);
    }
    desk.write("a/leeme.txt", "");
    desk.write("b/descarga.zip", zip(&two));
    desk.write("c/flojo/flojo01.c", lazy());
    desk.write("c/flojo/flojo02.c", prints(LEGAL));
    desk.write("d/copia/flojo03.c", lazy());
    let both = ["dos|17.78", "uno|40"];
    desk.grade_class("d").code(2).stderr(contains("t/dos/flojo.c"));
    let classes = [("a", both), ("b", both), ("c", ["01|40", "02|17.78"])];
    for (folder, expected) in classes {
        desk.grade_class(folder).success();
        assert_eq!(desk.gradebook("id flojo"), expected, "{folder}");
        std::fs::remove_dir_all(desk.path("resultados")).unwrap();
    }
}

#[test]
fn a_late_hand_in_reaches_its_own_student_and_no_other() {
    let desk = Desk::classroom();
    desk.write(&format!("e/{}", moodle("Dos", 12, "t.rar")), "Rar!");
    desk.write("e/flojo07.c", lazy());
    desk.write("tres.zip", zip(&[("tarea/flojo.c", lazy())]));
    desk.write(
        "cuatro.zip",
        zip(&[("tarea/flojo.c", prints(LEGAL)), ("reporte.pdf", "%PDF".into())]),
    );
    desk.write("malas07.c", superstitious());
    desk.write("abierto/Dos/flojo.c", lazy());
    for hand_ins in ["e", "tres.zip --alumno .", "cuatro.zip --alumno .", "malas07.c"] {
        desk.grade_class(hand_ins).success();
    }
    desk.grade_class("abierto").success().stdout(contains("Dos: reemplaza"));
    assert_eq!(
        desk.gradebook("id flojo malas"),
        ["07|40|60", "cuatro|17.78|", "12|40|0", "tres|40|0"]
    );
    desk.write("flojo12.c", prints(LEGAL));
    desk.grade_class("flojo12.c").code(2).stderr(contains("era de «Dos»"));
}

#[test]
fn the_pattern_of_a_latecomer_does_not_replace_that_of_the_class() {
    let desk = Desk::classroom();
    for path in ["e/ana_flojo.c", "e/beto_flojo.c", "tarde/Eva/flojo.c"] {
        desk.write(path, lazy());
    }
    desk.grade_class("e --alumno {id}_{problema}").success();
    desk.grade_class("tarde --alumno {id}/").success();
    desk.write("e/ceci_flojo.c", lazy());
    desk.grade_class("e").success();
    assert_eq!(desk.gradebook("id flojo"), ["ana|40", "beto|40", "ceci|40", "Eva|40"]);
}

#[test]
fn what_a_program_does_outweighs_its_name_and_an_odd_one_is_left_to_a_person() {
    let desk = Desk::classroom();
    desk.write("e/1/CaballoFlojo/p1.c", lazy());
    desk.write("e/1/CaballoFlojo/p2.c", superstitious());
    desk.write("e/2/flojo.c", superstitious());
    desk.write("e/2/malas.c", lazy());
    desk.write(
        "e/3/flojo.py",
        format!("n = int(input())\nr, c = input().split()\nprint('{BEST}')"),
    );
    desk.write("e/4/flojo.py", "open('entrada.txt')");
    desk.write("e/5/flojo.py", r"print('. . . 2\n. 1 . .\n. . 3 .\n4 . . .')");
    desk.submit("../e/6/flojo.c", "char s[9]; puts(BEST); strrev(itoa(1, s, 10)); getch();");
    desk.write("e/uno_7_70_flojo.py", "from util import a\nprint(a)");
    desk.write("e/uno_7_71_util-1.py", format!("a = '{BEST}'"));
    desk.grade_class("e").success();
    assert_eq!(
        desk.gradebook("flojo malas"),
        ["40|60", "40|60", "30|0", "|0", "|0", "40|0", "40|0"]
    );
}

/// Twenty shares of a twentieth add up to a little more than 1.
#[test]
fn a_single_right_program_is_not_called_the_best_of_several() {
    let desk = Desk::new();
    desk.write("sudoku07.c", include_str!("../../samples/laboratorio/sudoku.c"));
    let graded = desk.juez("calificar sudoku sudoku07.c").success();
    graded.stdout(contains("20 OPTIMA").and(contains("Observaciones").not()));
}
