//! Keeping users' text as text, in HTML and in SVG.

use board_cli::printable;

/// `text` on one line, safe inside an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            // XML forbids these two even as references.
            '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A `count` with its noun: `one` or `many`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing_is_left_that_a_parser_acts_on() {
        let escaped = super::escape("<a b='\"'>&ñ\0\u{ffff}");
        assert_eq!(escaped, "&lt;a b=&#39;&quot;&#39;&gt;&amp;ñ\\u{0}\u{fffd}");
    }
}
