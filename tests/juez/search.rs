//! `juez buscar` on the knights.

use assert_cmd::assert::OutputAssertExt;
use predicates::str::{contains, starts_with};

use crate::support::{Desk, JUEZ};

fn sample(name: &str) -> String {
    std::fs::read_to_string(testkit::path("samples/clase").join(name)).unwrap()
}

#[test]
fn a_right_program_passes_every_input_up_to_the_size() {
    let desk = Desk::new();
    desk.write("mio.c", "#include \"todo.h\"\n");
    desk.write("todo.h", sample("optima/flojo01.c"));
    desk.write("malas.c", sample("optima/malas01.c"));
    desk.write(
        "flojo.c",
        "#include \"todo.h\"\n".replace("#inc", "#define main otro\n#inc")
            + "#undef main\nint main() { otro(); }",
    );
    desk.juez("buscar flojo flojo.c --hasta 5")
        .success()
        .stdout("Ninguna falla: se probaron 55 entradas.\n");
    desk.juez("buscar flojo mio.c --hasta 2").success();
    desk.juez("buscar malas malas.c --hasta 3").success().stdout(contains(" 38 entradas"));
    desk.juez("buscar malas malas.c --hasta 21").code(2).stderr(contains("entre 1 y 20"));
}

#[test]
fn the_smallest_failure_is_the_same_on_any_number_of_cores() {
    let desk = Desk::new();
    // It is slow to fail on one input, and quick to fail on the next.
    let faults = "if (n == 4 && row == 3) { for (volatile int i = 0; column == 2 && i < 1 << 25; i++); \
                  if (column > 1) step[0][0] = 99; }\n    for (row = 0; row < n";
    desk.write("flojo.c", sample("optima/flojo01.c").replace("for (row = 0; row < n", faults));
    for threads in ["1", "7"] {
        let mut juez = desk.command(JUEZ, "buscar flojo flojo.c");
        let assert = juez.env("RAYON_NUM_THREADS", threads).assert().code(1);
        let assert = assert
            .stdout(starts_with("Falla con esta entrada, después de acertar 23:\n4 3 2\nINVALIDA"));
        assert.stdout(contains("Tu respuesta:\n99")).stdout(contains("Una respuesta óptima:\n"));
    }
}

#[test]
fn a_crash_is_given_its_line() {
    let desk = Desk::new();
    desk.write("flojo.py", "n = int(input().split()[0])\nprint([0][n])\n");
    let said = "\nflojo.py, línea 2: índice fuera de rango (IndexError: list index out of range)\n";
    desk.juez("buscar flojo flojo.py --hasta 1").code(1).stdout(contains(said));
}

#[test]
fn what_is_no_program_is_named() {
    let desk = Desk::new();
    desk.write("roto.c", "int main( {");
    desk.write("tarea.pdf", "%PDF");
    desk.juez("buscar flojo roto.c").code(1).stdout(starts_with("NO_COMPILA\nroto.c"));
    desk.juez("buscar flojo tarea.pdf").code(2).stderr(contains("es un documento"));
    desk.juez("buscar flojo nada.c").code(2).stderr(contains("no existe"));
}
