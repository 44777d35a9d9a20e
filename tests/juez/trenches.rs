//! Grading real trincheras programs: right ones in many styles, and ones with a planted mistake.
//!
//! Each is replayed some two thousand times, so `make test` takes a few, and `make test-judges` all.

use crate::support::Desk;

/// The marks for `ubicacion`, `movimiento`, `municiones` and `integracion`. `?` is pending.
const FULL: &str = "10 10 5 10";

/// A file's extension and text.
type Source = (&'static str, String);

fn c(switches: &str) -> Source {
    ("c", format!("#define SWITCHES \"{switches}\"\n{}", include_str!("trenches/planted.c")))
}

#[cfg(feature = "test-judges")]
fn python(switches: &str) -> Source {
    let filled = format!("SWITCHES = {switches:?}.split()");
    ("py", include_str!("trenches/planted.py").replace("SWITCHES = []", &filled))
}

/// Grades a class of `programs`, and holds each to its marks.
fn assert_marks(programs: &[(Source, &str)]) -> Desk {
    let desk = Desk::new();
    desk.juez("preparar trincheras tarea").success();
    for (index, ((extension, text), _)) in programs.iter().enumerate() {
        desk.write(&format!("entregas/alumno{index:02}/Trincheras.{extension}"), text);
    }
    desk.juez("calificar tarea/tarea.toml entregas").success();

    // The marks follow `id,nombre,nota`, before any field that needs quotes.
    let sheet = desk.read("tarea/resultados/notas.csv");
    assert_eq!(sheet.lines().count(), 1 + programs.len());
    let mut wrong = Vec::new();
    for (row, (_, expected)) in sheet.lines().skip(1).zip(programs) {
        let fields = row.split(',').skip(3).take(4);
        let marks: Vec<&str> =
            fields.map(|mark| if mark.is_empty() { "?" } else { mark }).collect();
        if marks.join(" ") != *expected {
            wrong.push(format!("expected {expected} in {row}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    desk
}

#[test]
fn the_model_answers_get_35() {
    assert_marks(&[
        (("c", include_str!("../../samples/examen/trincheras.c").into()), FULL),
        (("py", include_str!("../../samples/examen/trincheras.py").into()), FULL),
    ]);
}

#[test]
fn an_opening_question_and_a_pause_do_not_put_the_shots_out_of_step() {
    assert_marks(&[
        (("c", include_str!("trenches/enter-and-pause.c").into()), FULL),
        (("py", include_str!("trenches/name-and-pause.py").into()), FULL),
    ]);
}

#[test]
fn a_lost_point_comes_with_its_game_and_boards() {
    let desk = assert_marks(&[(c("sweep menu one-line"), "10 5 5 10")]);
    let page = desk.read("tarea/resultados/alumnos/alumno00.html");
    for shown in [
        "un solo paso",
        "Disparos: (1, 1)",
        "Disparo (fila,columna): 1,1",
        "Al caer el disparo 2",
        "<svg",
    ] {
        assert!(page.contains(shown), "{shown}");
    }
}

#[test]
fn what_cannot_be_seen_is_left_to_a_person() {
    let mute = "for turn in range(15):\n    print('agua', input(), input())\n";
    assert_marks(&[
        (("py", mute.into()), "? ? ? ?"),
        (("py", "print(1 / 0)\n".into()), "? ? ? 0"),
        (c("seeds-from-an-address"), "? ? 5 ?"),
    ]);
}

#[cfg(feature = "test-judges")]
mod judges {
    use super::*;

    #[test]
    fn right_programs_get_every_point_in_any_style() {
        let with = |library: &str| ("py", python("").1.replace("# LIBRARY", library));
        let programs = [
            c("stays-if-blocked board synonyms"),
            c("steps-first column-first refuses-repeats"),
            c("status-first menu again"),
            c("one-line pauses srand-in-a-loop"),
            c("pauses-on-a-hit again"),
            python("steps-first one-line again"),
            python("column-first omits-last-status again menu"),
            python("seeds-from-the-clock"),
            python("system-random omits-last-status steps-first"),
            with("import numpy\nbelow = numpy.random.randint"),
            with("import numpy\nbelow = numpy.random.default_rng().integers"),
            // This library keeps state, so each run gets a process of its own.
            with("import logging\nlogging.warning('empieza')"),
            ("cpp", include_str!("trenches/windows.cpp").into()),
            ("c", include_str!("trenches/whole-lines.c").into()),
            ("c", include_str!("trenches/any-key.c").into()),
            ("py", include_str!("trenches/turn-menu.py").into()),
            ("py", include_str!("trenches/questions.py").into()),
        ];
        assert_marks(&programs.map(|program| (program, FULL)));
    }

    #[test]
    fn each_mistake_costs_points_in_its_own_criterion() {
        let mut programs = vec![
            (c("sixteen-shells"), "10 10 2.5 10"),
            (c("from-zero ghosts-in-row-eight"), "10 10 5 7.5"),
            (c("crashes-on-a-hit"), "10 10 5 ?"),
            (python("crashes-in-mid-game"), "10 ? 5 5"),
            (python("free-hits"), "10 10 2.5 10"),
            (python("immune"), "? ? 2.5 ?"),
            (python("ends-at-row-two"), "10 10 5 7.5"),
        ];
        for (mistake, marks) in [
            ("repeated-squares", "5 10 5 10"),
            ("wrong-rows", "5 10 5 10"),
            ("no-srand", "5 10 5 10"),
            ("no-movement", "10 0 5 ?"),
            ("sweep", "10 5 5 10"),
            ("diagonal", "10 5 5 10"),
            ("leaves-the-board", "10 5 5 10"),
            ("steps-on-another", "10 5 5 10"),
            ("survives", "10 10 2.5 10"),
            ("no-victory", "10 10 5 7.5"),
            ("no-invasion", "10 10 5 7.5"),
            ("no-last-shell", "10 10 5 7.5"),
            ("from-zero", "10 10 5 7.5"),
        ] {
            programs.extend([(c(mistake), marks), (python(mistake), marks)]);
        }
        assert_marks(&programs);
    }

    #[test]
    fn java_is_graded_on_its_transcripts() {
        let right = include_str!("trenches/Trincheras.java");
        let miscounts = right.replace("bombas = 15", "bombas = 10");
        let scanner_each_time = right.replace("teclado.next", "new Scanner(System.in).next");
        let pauses_on_a_hit = right.replace("soldados.remove(", "if (soldados.remove(").replace(
            "teclado.nextInt() - 1));",
            "teclado.nextInt() - 1))) { System.out.print(\"Pulse una tecla\"); teclado.next(); }",
        );
        assert!(scanner_each_time != right && pauses_on_a_hit != right);
        assert_marks(&[
            (("java", right.into()), "? ? 5 ?"),
            (("java", miscounts), "? ? 2.5 ?"),
            (("java", scanner_each_time), "? ? 5 ?"),
            (("java", pauses_on_a_hit), "? ? 5 ?"),
        ]);
    }
}
