//! A student's key, in the name of a file such as `flojo07.c`.

use std::sync::LazyLock;

use regex_lite::Regex;

/// The number of a copy or of a version, which cannot be a key.
static COUNTER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([(.v]|versi[oó]n)[ _-]*\d+").expect("it is well formed"));

/// The key in the lower-case `stem` of a file for `problem`: empty if it has none, or two numbers
/// that could each be it. Moodle may put words before the name, and a browser `(1)` after.
pub fn key(problem: &str, stem: &str) -> Option<String> {
    let stem = stem.replace("9x9", "").replace("3x3", "");
    for (at, _) in stem.rmatch_indices(problem) {
        let (before, after) = (&stem[..at], &stem[at + problem.len()..]);
        let after = after.trim_start_matches("zz").trim_start_matches([' ', '_', '-']);
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &after[..after.len() - rest.len()];
        if digits.is_empty() {
            let stands_alone = before.is_empty() || before.ends_with("assignsubmission_file_");
            if stands_alone && (rest.is_empty() || rest.starts_with('(')) {
                return Some(String::new());
            }
        } else if COUNTER.replace_all(rest, "").contains(|c: char| c.is_ascii_digit()) {
            return Some(String::new());
        } else if digits.len() <= 20 {
            // A key goes into the names of other files, which have a limit too.
            return Some(format!("{:0>2}", digits.trim_start_matches('0')));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_is_read_from_names_as_students_write_them() {
        for (stem, expected) in [
            ("flojo07", Some("07")),
            ("flojo7", Some("07")),
            ("flojo00", Some("00")),
            ("flojo_123", Some("123")),
            ("flojo07 (2)", Some("07")),
            ("grupo 3_4411_assignsubmission_file_flojo07", Some("07")),
            ("flojozz", Some("")),
            ("flojo", Some("")),
            ("flojo (1)", Some("")),
            ("flojozz41", Some("41")),
            ("flojo46_caballo_flojo", Some("46")),
            ("flojo07_v2", Some("07")),
            ("flojo9x9_07", Some("07")),
            ("flojo_3x3", Some("")),
            ("tarea2_flojo_2026_12", Some("")),
            ("flojo_2do_intento_25", Some("")),
            ("flojo2026b-28", Some("")),
            ("flojo07 version 2", Some("07")),
            ("flojo07_final (3)", Some("07")),
            ("flojo07 - copia (2)", Some("07")),
            ("flojo_util", None),
            ("test_flojo", None),
            ("malas07", None),
        ] {
            assert_eq!(key("flojo", stem).as_deref(), expected, "{stem}");
        }
    }
}
