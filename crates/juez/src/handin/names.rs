//! What the name of a file or a folder says, once the names of the problems are taken out of it.
//!
//! What is left is compared exactly. Resemblance never joins two files: it is only a cause for doubt.

use std::collections::HashSet;
use std::sync::LazyLock;

use board_check::text::plain_words;
use examiners::Catalogue;
use runner::kinds;

use super::key::key;

/// Words that anybody may put in a name. An id leaves them out, so stored ids depend on this list.
const COMMON_WORDS: &str = "a b c cpp java py python rust p v zz main src lib include docs doc bin \
    build test tests prueba pruebas util utils tarea practica proyecto examen laboratorio lab \
    ejercicio ej problema programa programas codigo solucion parte caballo caballos suerte el la \
    los de del mi version intento final copia nuevo viejo old new backup corregido ipynb";

/// More words that name nobody: those of teachers' folders and notes, and of platforms.
const OTHER_WORDS: &str = "x y entrega entregas entregados descarga descargas downloads submissions \
    submitted files archivos tareas trabajos alumnos clase tarde tardia tardias nueva carpeta \
    enunciado rubrica notas lista leeme readme reporte informe";

pub struct Names<'a>(pub &'a Catalogue);

/// What the name of a file that lies in no student's folder says.
#[derive(Clone)]
pub struct LooseName {
    /// Its words, but for the problem's. Files are one person's only if these are the same.
    pub exact: Vec<String>,
    /// Its key, or its personal words, or its stem: the id, unless another person's is the same.
    pub short_id: String,
    pub long_id: String,
    pub has_key: bool,
}

impl Names<'_> {
    /// `name` in lower case, with a space for each problem's name or other word for it. One that
    /// stands as a word is taken first, so that `Sumaya_suma` is still Sumaya's.
    fn without(name: &str, problems: &[&str]) -> String {
        let lower = name.to_lowercase();
        for must_stand_alone in [true, false] {
            let mut rest = lower.clone();
            for problem in problems.iter().filter(|it| must_stand_alone || it.len() > 3) {
                for (at, found) in lower.match_indices(&problem.to_lowercase()) {
                    let end = at + found.len();
                    let stands_alone = !lower[..at].ends_with(char::is_alphabetic)
                        && !lower[end..].starts_with(char::is_alphabetic);
                    if stands_alone || !must_stand_alone {
                        rest.replace_range(at..end, &" ".repeat(found.len()));
                    }
                }
            }
            if rest != lower {
                return rest;
            }
        }
        lower
    }

    pub fn problem_words(&self) -> Vec<&str> {
        self.0.problems.iter().flat_map(|it| [vec![it.name()], it.words()].concat()).collect()
    }

    pub fn names_a_problem(&self, name: &str) -> bool {
        Self::without(name, &self.problem_words()) != name.to_lowercase()
    }

    /// The words of `name` but for the problem's, with no zeros in front of a number.
    pub fn exact(&self, name: &str) -> Vec<String> {
        let rest = Self::without(name, &self.problem_words());
        let mut words = Vec::new();
        for word in rest.split([' ', '_', '-', '.', ',']) {
            let word = word.strip_prefix("zz").unwrap_or(word);
            match word {
                "" => {}
                number if is_number(number) => words.push(as_key(number)),
                word => words.push(word.into()),
            }
        }
        words
    }

    /// Whether anybody might have given a file or a folder this `name`, numbers apart.
    pub fn is_anybodys(&self, name: &str) -> bool {
        self.exact(name).iter().all(|word| is_common(word))
    }

    /// Whether `folder` may be named after somebody. A number or an initial may stand for a person.
    pub fn may_be_somebody(&self, folder: &str) -> bool {
        let is_initial = folder.chars().count() == 1 && !folder.eq_ignore_ascii_case("c");
        is_initial || is_number(folder) || has_long_number(folder) || !self.is_anybodys(folder)
    }

    /// Whether `file` is named as `flojo07.zip` is, and not as `flojo2026.zip` or `10.zip`.
    pub fn has_plain_key(&self, file: &str) -> bool {
        let key = self.loose(file).filter(|name| name.has_key).map(|name| name.short_id);
        key.is_some_and(|key| key.len() == 2 && file.contains(&key)) && self.names_a_problem(file)
    }

    /// What the name of `file` says, unless anybody might have given it.
    pub fn loose(&self, file: &str) -> Option<LooseName> {
        let stem = kinds::stem(file).trim();
        let (exact, lower) = (self.exact(stem), stem.to_lowercase());
        let is_anybodys = self.is_anybodys(stem);
        // In `ana_flojo1.c` the digit counts tries. In `07_flojo.c`, or `07.zip`, the number is a key.
        let digits: String = stem.chars().filter(char::is_ascii_digit).collect();
        let keys = self.0.problems.iter().filter_map(|it| key(&it.name().to_lowercase(), &lower));
        let after = keys.filter(|key| !key.is_empty()).find(|_| digits.len() >= 2 || is_anybodys);
        let is_leading = stem.starts_with(&digits) && exact.first().is_some_and(|it| is_number(it));
        let key = after.or((digits.len() >= 2 && is_leading).then_some(digits));
        if key.is_none() && is_anybodys {
            return None;
        }
        let (mut short_id, mut long_id) = (stem.to_owned(), stem.to_owned());
        if self.names_a_problem(stem) {
            let problems: Vec<&str> = self.0.problems.iter().flat_map(|it| it.words()).collect();
            let rest = Self::without(stem, &problems).replace(|c: char| c.is_ascii_digit(), " ");
            let mut words = plain_words(&rest);
            words.retain(|word| !COMMON_WORDS.split(' ').any(|common| common == word));
            long_id = exact.join(" ");
            short_id = if words.is_empty() { long_id.clone() } else { words.join(" ") };
        }
        Some(LooseName {
            has_key: key.is_some(),
            short_id: key.unwrap_or(short_id),
            exact,
            long_id,
        })
    }
}

impl LooseName {
    /// Whether each has a personal word or a long number that the other lacks, as two people's
    /// names have and two versions' have not.
    pub fn is_clearly_not(&self, other: &Self) -> bool {
        let has_its_own = |one: &Self, other: &Self| {
            let is_personal =
                |word: &str| !is_common(word) || word.parse().is_ok_and(|n: u64| n > 9);
            one.exact.iter().any(|word| is_personal(word) && !other.exact.contains(word))
        };
        has_its_own(self, other) && has_its_own(other, self)
    }

    /// Its words but for those, such as `final`, `v2` or `(1)`, that tell one person's files apart.
    pub fn likeness(&self) -> Vec<&String> {
        let mut words = Vec::new();
        for (at, word) in self.exact.iter().enumerate() {
            // The number counts parts in `ejercicio 1`, and people in `equipo 1`.
            let is_small = word.parse().is_ok_and(|number: u64| number < 10);
            let counts_parts = is_small
                && at > 0
                && is_common(&self.exact[at - 1])
                && words.last() != Some(&&self.exact[at - 1]);
            if !counts_parts && (word.len() == 1 || has_long_number(word) || !is_common(word)) {
                words.push(word);
            }
        }
        words
    }
}

fn is_common(word: &str) -> bool {
    static LISTED: LazyLock<HashSet<&str>> =
        LazyLock::new(|| COMMON_WORDS.split(' ').chain(OTHER_WORDS.split(' ')).collect());
    let letters = word.replace(|c: char| c.is_ascii_digit(), " ");
    let is_a_school_number = word.matches(|c: char| c.is_ascii_digit()).count() > 4;
    !is_a_school_number
        && !word.contains(['+', '#'])
        && plain_words(&letters).iter().all(|it| LISTED.contains(&**it))
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn has_long_number(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit))
}

/// `7`, `07` and `007` are one key.
pub fn as_key(digits: &str) -> String {
    format!("{:0>2}", digits.trim_start_matches('0'))
}

#[test]
fn a_problem_with_a_short_name_takes_nothing_from_a_person_s() {
    for (name, rest) in
        [("Sumaya_suma", "sumaya_"), ("AnaSuma", "ana"), ("ana_a", "ana_"), ("Ana", "ana")]
    {
        assert_eq!(Names::without(name, &["suma", "a"]).trim(), rest);
    }
}
