//! Which of a student's programs answer which problem.
//!
//! A program answers the problem that its name says. It also answers those on whose example it
//! does best, if it names none or does better there than on its own. Among a teacher's own
//! exercises, its [`Claim`](crate::assignment::Claim) has the last word.

use examiners::Problem;
use runner::{Code, lexer};

/// The most programs of one student that are examined for one problem.
pub const MOST_EXAMINED: usize = 6;

/// The most that are tried on an example, to choose those.
const MOST_TRIED: usize = 4 * MOST_EXAMINED;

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
    for (index, its_problem) in named.iter().enumerate().take(MOST_TRIED) {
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
    // Where not all can be examined, those that do best on the example are.
    for (problem, chosen) in chosen.iter_mut().enumerate() {
        if chosen.len() > MOST_EXAMINED {
            let tried = chosen.len().min(MOST_TRIED);
            let mut solves = |index| try_example(index, problem).is_some_and(|score| score > 0.0);
            chosen[..tried].sort_by_cached_key(|&index| !solves(index));
        }
    }
    // What cannot be run may be the answer to any problem that has no other.
    for chosen in chosen.iter_mut().filter(|chosen| chosen.is_empty()) {
        chosen.extend(&unrunnable);
    }
    chosen
}

/// Why an answer to `problem` may have been handed in, in a language in which none was found.
/// `its_own` are those of `chosen` that are for it.
pub fn doubt(
    codes: &[Code],
    named: &[Option<&str>],
    chosen: &[Vec<usize>],
    its_own: &[usize],
    problem: &dyn Problem,
) -> Option<String> {
    if codes.is_empty() {
        return Some("la entrega no tiene ningún programa".into());
    }
    let not_found = format!("no se encontró un programa de {}", problem.name());
    for (index, code) in codes.iter().enumerate() {
        let file = &code.files[0];
        let is_alike = |&other: &usize| codes[other].language.family == code.language.family;
        if its_own.iter().take(MOST_EXAMINED).any(is_alike) {
            continue;
        }
        let is_examined =
            |indices: &Vec<usize>| indices.iter().take(MOST_EXAMINED).any(|&it| it == index);
        if !chosen.iter().any(is_examined) {
            return Some(format!("{not_found}, y no se sabe qué resuelve {file}"));
        }
        // A comment may name the whole assignment, so only the code counts.
        let tokens = lexer::tokens(code.language.name, &code.sources[0].text);
        let text = Vec::from_iter(tokens.iter().map(|token| token.text)).join(" ").to_lowercase();
        let mentions_it = problem.words().iter().any(|word| text.contains(word));
        let is_notebook = file.to_lowercase().ends_with(".ipynb");
        if named[index].is_none() && (mentions_it || is_notebook) {
            return Some(format!("{not_found}, pero quizá esté dentro de {file}"));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use examiners::Catalogue;
    use runner::{Language, Source};

    use super::*;

    #[test]
    fn of_too_many_programs_those_that_solve_the_example_are_examined() {
        let solves = |index, _| Some(if index == 8 { 1.0 } else { 0.0 });
        assert_eq!(choose(&[Some("sudoku"); 9], &["sudoku"], solves)[0][0], 8);
    }

    #[test]
    fn only_its_code_suggests_that_a_program_answers_another_problem_too() {
        let catalogue = Catalogue::built_in();
        let doubts = |text: &str| {
            let code = Code::new(Language::of("c").unwrap(), vec![Source::new("main.c", text)]);
            let lazy = &**catalogue.named("flojo").unwrap();
            doubt(&[code], &[None], &[vec![], vec![0]], &[], lazy).is_some()
        };
        assert!(!doubts("// Tarea: flojo y malas\nint main() {}"));
        assert!(doubts("int main() { puts(\"1. Flojo\"); }"));
    }
}
