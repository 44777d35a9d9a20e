//! Java ties a file's name to its public class, and needs to be told which class to run. Students
//! name the file as the assignment says, and the class as they like.

use std::fs;
use std::path::Path;

use crate::files;

/// The name of the public top-level type in `source`, which its file must bear.
pub fn public_type(source: &str) -> Option<&str> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (mut rest, mut depth, mut is_public, mut previous) = (source, 0, false, "");
    while let Some(first) = rest.chars().next() {
        let length = if let Some(length) = comment_or_literal(rest) {
            length
        } else if is_letter(first) {
            let word = &rest[..rest.find(|c| !is_letter(c)).unwrap_or(rest.len())];
            if is_public && ["class", "enum", "record", "interface"].contains(&previous) {
                // A name too long for a file is left for the compiler to complain of.
                return (word.len() < 200).then_some(word);
            }
            is_public |= depth == 0 && word == "public";
            previous = word;
            word.len()
        } else {
            depth += i32::from(first == '{') - i32::from(first == '}');
            is_public &= first != '{';
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    None
}

/// The length of the comment, string or character that begins `text`, if one does.
fn comment_or_literal(text: &str) -> Option<usize> {
    let pairs = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (open, close) = pairs.into_iter().find(|(open, _)| text.starts_with(open))?;
    let (bytes, mut at) = (text.as_bytes(), open.len());
    while at < bytes.len() && !bytes[at..].starts_with(close.as_bytes()) {
        at += if bytes[at] == b'\\' && open == close { 2 } else { 1 };
    }
    Some(bytes.len().min(at + close.len()))
}

/// The full name of the class under `build` that has a `main`; of several, the one called `liked`.
pub fn main_class(build: &Path, liked: &str) -> Option<String> {
    let (mut pending, mut classes) = (vec![build.to_owned()], Vec::new());
    while let Some(path) = pending.pop() {
        pending.extend(files::list(&path).unwrap_or_default());
        // A class file holds the names of its methods, each after its length.
        let has_main = |bytes: Vec<u8>| bytes.windows(6).any(|name| name == b"\0\x04main");
        if path.extension().is_some_and(|end| end == "class") && fs::read(&path).is_ok_and(has_main)
        {
            let name = path.strip_prefix(build).ok()?.with_extension("");
            classes.push(name.to_string_lossy().replace('/', "."));
        }
    }
    let is_liked =
        |name: &str| name.rsplit('.').next().is_some_and(|n| n.eq_ignore_ascii_case(liked));
    classes.into_iter().min_by_key(|name| (!is_liked(name), name.contains('$')))
}

#[cfg(test)]
mod tests {
    use super::public_type;

    #[test]
    fn only_a_public_type_at_the_top_names_the_file() {
        assert_eq!(public_type("package a;\npublic final class Año{}"), Some("Año"));
        assert_eq!(public_type("class A { public static class B {} }"), None);
        let decoys = r#"// public class A
            /* public class B \*/ class C { char c = '{'; String s = "\"{ñ"; } public class D {}"#;
        assert_eq!(public_type(decoys), Some("D"));
        assert_eq!(public_type("\"\\"), None);
    }
}
