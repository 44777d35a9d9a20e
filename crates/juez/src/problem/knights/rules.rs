//! What each knight is after, and which inputs it takes.

pub const LARGEST_BOARD: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The lazy knight: `N R C`.
    ShortestTrap,
    /// The superstitious knight: `N R C M`.
    LongestWalk,
}

impl Goal {
    /// Every legal input with a board of `size`, in the order of its numbers.
    pub fn inputs(self, size: usize) -> Vec<String> {
        let mut inputs = Vec::new();
        for row in 1..=size {
            for column in 1..=size {
                if self == Self::ShortestTrap {
                    inputs.push(format!("{size} {row} {column}"));
                    continue;
                }
                for modulus in (2..=2 * size).filter(|modulus| (row + column) % modulus != 0) {
                    inputs.push(format!("{size} {row} {column} {modulus}"));
                }
            }
        }
        inputs
    }
}
