//! Programs that are alike. All of this is for the teacher alone, and changes no grade.

use std::ops::RangeInclusive;

use runner::Source;

/// Two programs, side by side.
pub struct Comparison {
    pub problem: String,
    /// From 0 to 1.
    pub likeness: f64,
    /// An answer is on the second.
    pub sides: [Side; 2],
    /// Everybody on both sides has the same program, but for names, comments and layout.
    pub is_one_group: bool,
}

pub struct Side {
    /// All who have this same program. The sources are those of the first.
    pub authors: Vec<Author>,
    pub sources: Vec<Source>,
    /// The lines that the other side has too, counted from 1 through all the sources. Each range is
    /// the match of the other side's at the same index.
    pub shared: Vec<RangeInclusive<usize>>,
}

/// A student, or where an answer comes from, which has only a name and a file.
#[derive(Clone, Default)]
pub struct Author {
    pub id: String,
    pub name: String,
    pub page: String,
    pub team: String,
    pub file: String,
}

impl Author {
    pub fn is_a_student(&self) -> bool {
        !self.page.is_empty()
    }
}

impl Comparison {
    pub fn authors(&self) -> impl Iterator<Item = &Author> {
        self.sides.iter().flat_map(|side| &side.authors)
    }

    /// Whether the second side is a published answer or one of the teacher's.
    pub fn is_with_an_answer(&self) -> bool {
        !self.sides[1].authors[0].is_a_student()
    }

    /// Each author of one side with each of the other.
    pub fn pairs(&self) -> Vec<[&Author; 2]> {
        let mut pairs = Vec::new();
        for first in &self.sides[0].authors {
            pairs.extend(self.sides[1].authors.iter().map(|second| [first, second]));
        }
        pairs
    }

    /// Whom the program of `team` is like. Nobody, if it is on neither side.
    pub fn others(&self, team: &str) -> Vec<&Author> {
        let is_theirs = |author: &Author| author.is_a_student() && author.team == team;
        match self.sides.iter().position(|side| side.authors.iter().any(is_theirs)) {
            None => Vec::new(),
            Some(_) if self.is_one_group => self.authors().filter(|it| !is_theirs(it)).collect(),
            Some(side) => self.sides[1 - side].authors.iter().collect(),
        }
    }
}
