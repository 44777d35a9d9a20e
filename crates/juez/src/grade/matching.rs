//! Which of a student's programs answer which problem.
//!
//! A program answers the problem that its name says. It also answers those on whose example it
//! does best, if it names none or does better there than on its own.

use examiners::Problem;
use runner::Code;

/// The most programs of one student that are examined for one problem.
pub const MOST_EXAMINED: usize = 6;

/// For each of `problems`, the indices of the programs to examine, given the problem that each has
/// `named`. `try_example` gives a program's score on a problem's example, unless it cannot be run.
pub fn choose(
    named: &[Option<&str>],
    problems: &[&str],
    mut try_example: impl FnMut(usize, usize) -> Option<f64>,
) -> Vec<Vec<usize>> {
    let naming = |problem: Option<&str>| -> Vec<usize> {
        (0..named.len()).filter(|&index| named[index] == problem).collect()
    };
    let mut chosen: Vec<Vec<usize>> = problems.iter().map(|&name| naming(Some(name))).collect();
    if problems.len() == 1 && chosen[0].len() + naming(None).len() <= MOST_EXAMINED {
        chosen[0].extend(naming(None));
        if !chosen[0].is_empty() {
            return chosen;
        }
    }
    let mut unrunnable = Vec::new();
    for (index, its_problem) in named.iter().enumerate().take(4 * MOST_EXAMINED) {
        let own = problems.iter().position(|&name| *its_problem == Some(name));
        let to_beat = match own.map(|problem| try_example(index, problem)) {
            None => 0.0,
            Some(Some(score)) if score < 1.0 => score,
            Some(_) => continue,
        };
        let scores: Option<Vec<f64>> =
            (0..problems.len()).map(|at| try_example(index, at)).collect();
        let Some(scores) = scores else {
            unrunnable.extend(its_problem.is_none().then_some(index));
            continue;
        };
        let best = scores.iter().copied().fold(0.0, f64::max);
        for (score, chosen) in scores.into_iter().zip(&mut chosen) {
            if score > to_beat && score == best {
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

/// Why an answer to `problem` may have been handed in, should none have been found.
pub fn doubt(
    codes: &[Code],
    named: &[Option<&str>],
    chosen: &[Vec<usize>],
    problem: &dyn Problem,
) -> Option<String> {
    if codes.is_empty() {
        return Some("la entrega no tiene ningún programa".into());
    }
    let not_found = format!("no se encontró un programa de {}", problem.name());
    for (index, code) in codes.iter().enumerate() {
        let file = &code.files[0];
        if !chosen.iter().any(|indices| indices.contains(&index)) {
            return Some(format!("{not_found}, y no se sabe qué resuelve {file}"));
        }
        let text = code.sources[0].text.to_lowercase();
        let mentions_it = problem.words().iter().any(|word| text.contains(word));
        let is_notebook = file.to_lowercase().ends_with(".ipynb");
        if named[index].is_none() && (mentions_it || is_notebook) {
            return Some(format!("{not_found}, pero quizá esté dentro de {file}"));
        }
    }
    None
}
