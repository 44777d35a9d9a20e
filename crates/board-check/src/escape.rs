//! Keeping users' text as text, in HTML and in SVG.

use std::fmt;

use askama::filters::Escaper;
use board_cli::printable;

/// The escaper of every template. Besides markup, it spells out what is invisible.
#[derive(Clone, Copy)]
pub struct AsText;

impl Escaper for AsText {
    fn write_escaped_str<W: fmt::Write>(&self, mut page: W, text: &str) -> fmt::Result {
        for c in text.chars() {
            match c {
                '&' => page.write_str("&amp;")?,
                '<' => page.write_str("&lt;")?,
                '>' => page.write_str("&gt;")?,
                '"' => page.write_str("&quot;")?,
                '\'' => page.write_str("&#39;")?,
                '\r' => {}
                ' '..='~' | '\n' | '\t' => page.write_char(c)?,
                // XML forbids these two even as references.
                '\u{fffe}' | '\u{ffff}' => page.write_char(char::REPLACEMENT_CHARACTER)?,
                _ => page.write_str(&printable(c.encode_utf8(&mut [0; 4])))?,
            }
        }
        Ok(())
    }
}

#[test]
fn nothing_is_left_that_a_parser_acts_on() {
    let mut escaped = String::new();
    AsText.write_escaped_str(&mut escaped, "<a b='\"'>&ñ\0\u{ffff}").unwrap();
    assert_eq!(escaped, "&lt;a b=&#39;&quot;&#39;&gt;&amp;ñ\\u{0}\u{fffd}");
}
