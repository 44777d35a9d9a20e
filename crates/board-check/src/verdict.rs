//! What can be said of a program on one case.

use serde::{Deserialize, Serialize};

/// A verdict. `juez verificar` gives only the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Optimal,
    Valid,
    Invalid,
    NotText,
    NoCompile,
    OutOfTime,
    Asleep,
    WantsInput,
    Crash,
    OutOfMemory,
    Flood,
    LeftProcesses,
    NotGraded,
}

impl Verdict {
    /// In the order of the spreadsheet's columns, to which new verdicts are only appended.
    pub const ALL: [Self; 13] = [
        Self::Optimal,
        Self::Valid,
        Self::Invalid,
        Self::NotText,
        Self::NoCompile,
        Self::OutOfTime,
        Self::Asleep,
        Self::WantsInput,
        Self::Crash,
        Self::OutOfMemory,
        Self::Flood,
        Self::LeftProcesses,
        Self::NotGraded,
    ];

    /// The name, a short sign for a crowded table, and the meaning.
    pub fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Optimal => ("OPTIMA", "✓", "la respuesta es correcta y vale todo el caso"),
            Self::Valid => ("VALIDA", "%", "la respuesta vale solo en parte: hay otra mejor"),
            Self::Invalid => ("INVALIDA", "✗", "la respuesta es incorrecta o no cumple las reglas"),
            Self::NotText => ("NO_ES_TEXTO", "B", "la salida tiene bytes que no son texto UTF-8"),
            Self::NoCompile => ("NO_COMPILA", "C", "el programa no compila"),
            Self::OutOfTime => ("TIEMPO_AGOTADO", "T", "se pasó del límite de tiempo"),
            Self::Asleep => ("DORMIDO", "Z", "se quedó esperando, sin usar el procesador"),
            Self::WantsInput => ("ESPERA_ENTRADA", "E", "pide más datos de los que hay"),
            Self::Crash => ("FALLO", "F", "el programa terminó con un error"),
            Self::OutOfMemory => ("MEMORIA_AGOTADA", "M", "se pasó del límite de memoria"),
            Self::Flood => ("SALIDA_EXCESIVA", "S", "escribió demasiado"),
            Self::LeftProcesses => ("PROCESOS_SUELTOS", "P", "dejó otros procesos en marcha"),
            Self::NotGraded => ("SIN_CALIFICAR", "?", "no es un cero: falta calificarlo"),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// Whether the answer keeps the rules.
    pub fn is_legal(self) -> bool {
        matches!(self, Self::Optimal | Self::Valid)
    }
}
