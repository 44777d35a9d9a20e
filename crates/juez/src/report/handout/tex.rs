//! A statement's TeX as MathML, which a browser typesets with no script.
//!
//! The library copies its errors and the names of functions to the page unescaped. So a formula is
//! typeset only if it has no error, and no such name holds markup.

use std::sync::LazyLock;

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::Content;
use pulldown_latex::{Event, Parser, ParserError, RenderConfig, Storage, push_mathml};
use regex_lite::Regex;

/// The bytes of a formula, which bound how deep the library recurses.
const LONGEST: usize = 1_000;

/// A bare `%` would hide the rest of its line, a macro may grow a thousandfold, and the library
/// panics on `\char ñ`.
static REFUSED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(^|[^\\])%|\\(char|def|let|futurelet|[a-z]+command)([^a-zA-Z]|$)")
        .expect("it is well formed")
});

/// `formula` as MathML, if it can be typeset.
pub fn to_mathml(formula: &str, display_mode: DisplayMode) -> Option<String> {
    if formula.len() > LONGEST || REFUSED.is_match(formula) {
        return None;
    }
    let (storage, mut events) = (Storage::new(), Vec::new());
    for event in Parser::new(formula, &storage) {
        match event.ok()? {
            Event::Content(Content::Function(name)) if name.contains(['<', '&']) => return None,
            // A command inside `\text` would be printed, and not obeyed.
            Event::Content(Content::Text(text)) if text.contains('\\') => return None,
            event => events.push(Ok::<_, ParserError>(event)),
        }
    }
    let (mut mathml, config) = (String::new(), RenderConfig::default());
    push_mathml(&mut mathml, events.into_iter(), RenderConfig { display_mode, ..config }).ok()?;
    Some(mathml)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inline(formula: &str) -> Option<String> {
        to_mathml(formula, DisplayMode::Inline)
    }

    #[test]
    fn formulas_are_typeset() {
        for (formula, part) in [
            (r"1 \le N \leq 10^{18}", "<mo>≤</mo><msup><mn>10</mn><mrow><mn>18</mn></mrow></msup>"),
            (r"\frac12 \ne \sqrt x", "<mn>2</mn></mfrac><mo>≠</mo><msqrt><mi>x</mi></msqrt>"),
            (r"\left(\max \text{año <i>}\right) 5\%", "<mtext>año &lt;i&gt;</mtext>"),
            (r"\binom{n}{k}", "<mfrac linethickness=\"0em\">"),
        ] {
            let mathml = inline(formula).unwrap();
            assert!(mathml.contains(part), "{mathml}");
        }
    }

    #[test]
    fn what_is_wrong_or_would_not_be_shown_whole_is_not() {
        let too_long = "x".repeat(LONGEST + 1);
        for formula in [
            r"\nada",
            r"x^{}}\",
            r"\operatorname{<img src=a>}",
            "5% de x",
            r"\text{a\,b}",
            r"\def\a{b}",
            &too_long,
        ] {
            assert_eq!(inline(formula), None, "{formula}");
        }
    }

    #[test]
    fn no_text_becomes_markup_and_no_depth_is_too_much() {
        let pieces = r"<img> & \< { } ^ _ \text \texttt \operatorname \mathop \mathrm \mathrel \not
            \left \right \color \char \frac \sqrt [ ] \begin{cases} \end{cases} \\ ' ñ 1 . \big";
        let pieces = Vec::from_iter(pieces.split_whitespace());
        let mut random = board_core::Random::new(1);
        for _ in 0..20_000 {
            let length = 1 + random.below(7);
            let formula: String = (0..length).map(|_| pieces[random.below(pieces.len())]).collect();
            assert!(!inline(&formula).unwrap_or_default().contains("<img"), "{formula}");
        }
        for opener in ["{", r"\sqrt", r"\not", "x^{", r"\left(", r"\relax"] {
            let formula = opener.repeat((LONGEST / 2 - 1) / opener.len());
            let closers = "}".repeat(formula.matches('{').count());
            let mathml = inline(&format!("{formula} x{closers}"));
            assert!(mathml.is_none_or(|mathml| mathml.ends_with("</math>")));
        }
    }
}
