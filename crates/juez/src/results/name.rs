//! The one place where people's names are compared: two are the same if their keys are.

use board_check::text::plain_words;
use board_cli::printable;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The words of a person's name, without accents or capitals. `Gil, José` is `José Gil`.
pub fn words(name: &str) -> Vec<String> {
    let name = printable(revealed(name));
    let (surnames, given) = name.split_once(", ").unwrap_or(("", &name));
    [plain_words(given), plain_words(surnames)].concat()
}

/// All that counts of a person's name. Moodle drops signs from it, and students drop spaces.
pub fn key(name: &str) -> String {
    words(name).concat()
}

/// All that counts of a team's name: what Moodle keeps of it in a file's, where `&` ends up as
/// `amp;`. Other signs stay, since they are all that tells `C++` from `C#`.
pub fn team_key(name: &str) -> String {
    let mut name = name.to_lowercase().replace('_', " ");
    for entity in ["amp;", "lt;", "gt;"] {
        name = name.replace(entity, "");
    }
    let is_kept =
        |&c: &char| !is_combining_mark(c) && !c.is_control() && !"&<>\"`|':\\/".contains(c);
    let kept: String = name.nfd().filter(is_kept).collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether `name` is what Moodle shows under anonymous marking: `Participante`, or with a number.
pub fn is_anonymous(name: &str) -> bool {
    let lower = name.to_lowercase();
    let last = lower.split(" (").next().and_then(|it| it.rsplit('-').next()).unwrap_or_default();
    let word = last.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    ["participant", "participante"].contains(&word)
}

/// The name in `Participante 101 (Ana Uno)`, which is shown to those who may see identities.
pub fn revealed(name: &str) -> &str {
    match name.split_once(" (") {
        Some((_, rest)) if is_anonymous(name) => rest.strip_suffix(')').unwrap_or(rest),
        _ => name,
    }
}

/// Where a person comes in a list: keys by number, and then names as they are written.
pub fn order(id: &str, name: &str) -> (u64, Vec<String>, String) {
    (name.parse().unwrap_or(u64::MAX), plain_words(name), id.into())
}
