//! A small assignment on a [`Desk`], and the ways in which students hand it in.

use std::io::{Cursor, Write};

use assert_cmd::assert::Assert;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{BEST, Desk, Row};

/// An optimal answer to the superstitious knight's `4 1 3 3`.
pub const LONGEST: &str = "7 0 1 0 0 3 6 0 5 8 0 2 0 0 4 9";

/// Each knight has one case, its example, so a program needs only to print a constant.
const RUBRIC: &str = r#"formato = 1
titulo = "Prueba"
penalizacion = 0.25
criterios = [
  { nombre = "flojo", puntos = 40, mide = "flojo" },
  { nombre = "malas", puntos = 60, mide = "malas" },
]
grupos = [
  { problema = "flojo", nombre = "a", peso = 1 },
  { problema = "malas", nombre = "a", peso = 1 },
]
"#;

/// A C program that prints `answer`.
pub fn prints(answer: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ puts(\"{answer}\"); return 0; }}\n")
}

pub fn lazy() -> String {
    prints(BEST)
}

pub fn superstitious() -> String {
    prints(LONGEST)
}

pub fn zip<T: AsRef<[u8]>>(entries: &[(&str, T)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Desk {
    /// A desk with `tarea.toml` and its cases.
    pub fn classroom() -> Self {
        let desk = Self::new();
        desk.write("tarea.toml", RUBRIC);
        desk.write("casos/flojo/a/01.in", "4 2 2");
        desk.write("casos/malas/a/01.in", "4 1 3 3");
        desk
    }

    /// Changes `old` to `new` in `tarea.toml`.
    pub fn edit_rubric(&self, old: &str, new: &str) {
        let rubric = self.read("tarea.toml");
        assert!(rubric.contains(old), "{old}");
        self.write("tarea.toml", rubric.replacen(old, new, 1));
    }

    /// Grades the hand-ins that `arguments` name.
    pub fn grade_class(&self, arguments: &str) -> Assert {
        self.juez(&format!("calificar tarea.toml {arguments}"))
    }

    /// The rows of `parecidos.csv` that are of two students, and not of a student and an answer.
    pub fn alike_students(&self) -> Vec<Row> {
        let mut rows = self.table("resultados/parecidos.csv");
        rows.retain(|row| !row["id_b"].is_empty());
        rows
    }

    /// For each row of `notas.csv`, these `columns` joined by `|`.
    pub fn gradebook(&self, columns: &str) -> Vec<String> {
        let cells =
            |row: Row| columns.split(' ').map(|name| &*row[name]).collect::<Vec<_>>().join("|");
        self.table("resultados/notas.csv").into_iter().map(cells).collect()
    }
}
