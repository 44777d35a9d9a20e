//! Which of a student's programs answer which problem.
//!
//! Names decide where they can. A program that names no problem is tried on the example of each,
//! and answers those on which it does best.

use crate::handin::Candidate;

/// The most programs of one student that are examined for one problem.
pub const MOST_EXAMINED: usize = 6;

/// For each of `problems`, the indices of the `candidates` to examine. `try_example` is given a
/// candidate and a problem, and gives the score on its example, unless it cannot be run.
pub fn choose(
    candidates: &[Candidate],
    problems: &[&str],
    mut try_example: impl FnMut(usize, usize) -> Option<f64>,
) -> Vec<Vec<usize>> {
    let named = |problem: Option<&str>| -> Vec<usize> {
        (0..candidates.len()).filter(|&index| candidates[index].problem == problem).collect()
    };
    let mut chosen: Vec<Vec<usize>> = problems.iter().map(|&name| named(Some(name))).collect();
    let mut unnamed = named(None);
    unnamed.truncate(4 * MOST_EXAMINED);

    if problems.len() == 1 && chosen[0].len() + unnamed.len() <= MOST_EXAMINED {
        chosen[0].extend(unnamed);
        return chosen;
    }
    let mut unrunnable = Vec::new();
    for index in unnamed {
        let scores: Option<Vec<f64>> =
            (0..problems.len()).map(|at| try_example(index, at)).collect();
        let Some(scores) = scores else {
            unrunnable.push(index);
            continue;
        };
        let best = scores.iter().copied().fold(0.0, f64::max);
        for (score, chosen) in scores.into_iter().zip(&mut chosen) {
            if score > 0.0 && score == best {
                chosen.push(index);
            }
        }
    }
    // What cannot be run may be the answer to any problem that has no other.
    for chosen in chosen.iter_mut().filter(|chosen| chosen.is_empty()) {
        chosen.extend(&unrunnable);
    }
    chosen
}
