//! Following soldiers: games go on for a few turns of misses, and each board is held against the
//! one before.

use super::game::Seen;
use super::scout::{Board, Extent, Scout};
use super::steps::{Misstep, misstep};

/// Soldiers that ignore each other meet in about one turn in six, so 45 turns all but surely show it.
const ENOUGH_TURNS: usize = 45;

/// The turns that were seen, each as the boards before and after it.
#[derive(Default)]
pub struct March {
    pub legal: Vec<(Board, Board)>,
    pub illegal: Vec<(Board, Board, Misstep)>,
    /// Turns that could not be seen, because the count changed in ways that hits do not explain.
    pub blurred: usize,
}

/// Follows the games of `starts` until a misstep is seen, or enough legal turns.
pub fn observe(scout: &mut Scout, starts: &[Board]) -> Seen<March> {
    let mut march = March::default();
    let whole: Vec<&Board> = starts.iter().filter(|start| start.is_whole()).collect();
    // A soldier missing at the start may have been lost in a step. Look harder before the
    // placement is blamed.
    let enough = if whole.len() < starts.len() { 2 * ENOUGH_TURNS } else { ENOUGH_TURNS };
    let depth = enough.div_ceil(whole.len().max(1)).clamp(3, 7);
    for (index, &start) in whole.iter().enumerate() {
        if march.has_seen(enough) {
            return Ok(march);
        }
        let known = march.legal.len();
        // The first is searched all over, for soldiers that the game does not count.
        let extent = if index == 0 { Extent::Everywhere } else { Extent::Counted };
        march.follow(scout, start, depth, extent)?;
        let is_the_same_game =
            index >= 2 && whole[..index].iter().all(|it| it.soldiers == start.soldiers);
        if is_the_same_game && march.legal.len() == known {
            break;
        }
    }
    // A program without a seed has one game only, but each kill sends it another way.
    for &start in whole.iter().take(1) {
        march.follow(scout, start, 7, Extent::Counted)?;
        for &victim in &start.soldiers {
            if !march.has_seen(enough)
                && let Some(board) = scout.next(start, victim, Extent::Everywhere)?
                && board.is_whole()
            {
                march.follow(scout, &board, 7, Extent::Counted)?;
            }
        }
    }
    Ok(march)
}

impl March {
    pub fn is_still(&self) -> bool {
        let legal = self.legal.iter().map(|(before, after)| (before, after));
        let illegal = self.illegal.iter().map(|(before, after, _)| (before, after));
        legal.chain(illegal).all(|(before, after)| before.soldiers == after.soldiers)
    }

    fn has_seen(&self, enough: usize) -> bool {
        match self.illegal.len() {
            0 => self.legal.len() >= enough,
            missteps => missteps >= 3 || !self.is_still(),
        }
    }

    /// Follows the game of `start` for up to `turns` misses, or to its first misstep.
    fn follow(
        &mut self,
        scout: &mut Scout,
        start: &Board,
        turns: usize,
        extent: Extent,
    ) -> Seen<()> {
        let mut before = start.clone();
        for turn in 0..turns {
            let extent = if turn == 0 { extent } else { Extent::Counted };
            let Some(mut after) = scout.next(&before, before.miss, extent)? else { break };
            // Where a miss changes the count, hits cannot be told from misses. The next board can
            // still show that a soldier is really gone.
            if after.counted != before.counted && !after.is_whole() {
                match scout.next(&after, after.miss, Extent::Everywhere)? {
                    Some(later) if later.is_whole() && later.counted != before.counted => {
                        after = later
                    }
                    _ => {
                        self.blurred += 1;
                        break;
                    }
                }
            }
            if misstep(&before, &after).is_some() {
                if after.is_last {
                    break;
                }
                // Nobody is accused on a search that stopped early.
                (before, after) = (scout.look_again(&before)?, scout.look_again(&after)?);
                if !before.is_whole() {
                    self.blurred += usize::from(before.miscounted.is_some());
                    break;
                }
                if let Some(misstep) = misstep(&before, &after) {
                    self.illegal.push((before, after, misstep));
                    break;
                }
            }
            if !after.is_whole() {
                break;
            }
            let is_this = |(one, other): &(Board, Board)| {
                one.soldiers == before.soldiers && other.soldiers == after.soldiers
            };
            if !self.legal.iter().any(is_this) {
                self.legal.push((before, after.clone()));
            }
            before = after;
        }
        Ok(())
    }
}
