//! The ways in which a case's input is typed for a program that does not take it as it is.

pub struct Layout {
    /// What stands between its words. Without it, the input keeps its own lines.
    pub gap: Option<&'static str>,
    /// What is typed before the input and after it.
    pauses: [&'static str; 2],
    /// What is said of a program that needs it.
    pub remark: &'static str,
}

pub const USUAL: Layout = Layout { gap: None, pauses: ["", ""], remark: "" };

pub const OTHERS: [Layout; 5] = [
    Layout {
        gap: Some("\n"),
        remark: "lee un dato por línea, y la entrada trae varios en una",
        ..USUAL
    },
    Layout {
        gap: Some(" "),
        remark: "lee todos los datos de una línea, y la entrada los trae en varias",
        ..USUAL
    },
    Layout { pauses: ["\n", ""], remark: "hace una pausa antes de leer", ..USUAL },
    Layout { pauses: ["", "\n"], remark: "hace una pausa antes de responder", ..USUAL },
    Layout { pauses: ["\n", "\n"], remark: "hace pausas antes de leer y de responder", ..USUAL },
];

impl Layout {
    pub fn has_a_pause(&self) -> bool {
        self.pauses != USUAL.pauses
    }

    pub fn opens_with_a_pause(&self) -> bool {
        !self.pauses[0].is_empty()
    }

    /// What is typed for this `input`.
    pub fn of(&self, input: &str) -> String {
        let relaid = self.gap.map(|gap| Vec::from_iter(input.split_whitespace()).join(gap) + "\n");
        [self.pauses[0], relaid.as_deref().unwrap_or(input), self.pauses[1]].concat()
    }
}
