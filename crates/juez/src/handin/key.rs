//! A student's key, in the name of a file such as `flojo07.c`.

const GAPS: [char; 3] = [' ', '_', '-'];

/// The key in the lower-case `stem` of a file for `problem`: empty if it has none, or two numbers
/// that could each be it. Moodle may put words before the name, and a browser `(1)` after.
pub fn key(problem: &str, stem: &str) -> Option<String> {
    let stem = stem.replace("9x9", "").replace("3x3", "");
    for (at, _) in stem.rmatch_indices(problem) {
        let (before, after) = (&stem[..at], &stem[at + problem.len()..]);
        let after = after.trim_start_matches("zz").trim_start_matches(GAPS);
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &after[..after.len() - rest.len()];
        if digits.is_empty() {
            let stands_alone = before.is_empty() || before.ends_with("assignsubmission_file_");
            if stands_alone && (rest.is_empty() || rest.starts_with('(')) {
                return Some(String::new());
            }
        } else if has_a_rival(rest) {
            return Some(String::new());
        } else if digits.len() <= 20 {
            // A key goes into the names of other files, which have a limit too.
            return Some(format!("{:0>2}", digits.trim_start_matches('0')));
        }
    }
    None
}

/// Whether `rest` holds a number that could be a key, as that of a version or a copy cannot.
fn has_a_rival(rest: &str) -> bool {
    let mut earlier = String::new();
    for run in rest.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if !run[0].is_ascii_digit() {
            earlier = String::from_utf8_lossy(run).into_owned();
            continue;
        }
        let label = earlier.trim_end_matches(GAPS);
        let is_counter =
            ["(", "v", "version", "versión", "."].iter().any(|end| label.ends_with(end));
        if !is_counter {
            return true;
        }
    }
    false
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
