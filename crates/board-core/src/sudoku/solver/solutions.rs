//! The result of a search.

use crate::sudoku::Board;

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solutions {
    /// How many solutions there are, up to the limit of the search.
    pub count: u64,
    /// One of them, if there is any. It depends on the puzzle alone.
    pub first: Option<Board>,
}

/// What a search keeps of the solutions that it meets: a [`Solutions`], or only their number.
pub(in crate::sudoku) trait Tally: Copy {
    const NONE: Self;

    fn count(&mut self) -> &mut u64;

    /// The place for the first solution, if that is wanted and still missing.
    fn vacancy(&mut self) -> Option<&mut Option<Board>>;
}

impl Tally for Solutions {
    const NONE: Self = Self { count: 0, first: None };

    #[inline(always)]
    fn count(&mut self) -> &mut u64 {
        &mut self.count
    }

    #[inline(always)]
    fn vacancy(&mut self) -> Option<&mut Option<Board>> {
        self.first.is_none().then_some(&mut self.first)
    }
}

impl Tally for u64 {
    const NONE: Self = 0;

    #[inline(always)]
    fn count(&mut self) -> &mut u64 {
        self
    }

    #[inline(always)]
    fn vacancy(&mut self) -> Option<&mut Option<Board>> {
        None
    }
}
