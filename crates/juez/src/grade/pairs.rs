//! The programs of a class that are alike.

use crate::results::{Pair, Side, Student};
use crate::similar;

/// Longer programs are tables or libraries, and are not compared.
const LONGEST: usize = 64 << 10;

/// A program's problem and language.
pub type Kind = (String, String);

/// The programs of `student`, ready to be compared.
pub fn sides(student: &Student) -> Vec<(Kind, Side)> {
    let mut sides = Vec::new();
    for program in &student.programs {
        let texts: Vec<&str> = student.sources_of(program).map(|source| &*source.text).collect();
        let side = Side {
            id: student.id.clone(),
            name: student.name.clone(),
            file: program.files[0].clone(),
            text: texts.join("\n"),
            shared: Vec::new(),
        };
        if side.text.len() <= LONGEST {
            sides.push(((program.problem.clone(), program.language.clone()), side));
        }
    }
    sides
}

/// The pairs to show, and how many more there are.
pub fn find(sides: &[(Kind, Side)]) -> (Vec<Pair>, usize) {
    let mut programs = Vec::new();
    for ((problem, language), side) in sides {
        programs.push(similar::Text {
            owner: &side.id,
            problem,
            language,
            files: vec![&side.text],
        });
    }
    let found = similar::find(&programs);
    let mut pairs = Vec::new();
    for pair in found.pairs {
        let side = |which: usize| Side {
            shared: pair.passages.iter().map(|passage| passage[which].lines.clone()).collect(),
            ..sides[pair.programs[which]].1.clone()
        };
        let problem = programs[pair.programs[0]].problem.into();
        pairs.push(Pair { problem, likeness: pair.score, sides: [side(0), side(1)] });
    }
    (pairs, found.left_out)
}
