//! The simple TeX of a statement, as HTML.
//!
//! A page runs no script, so nothing typesets it. Signs become their characters, and indices,
//! fractions and roots are written on one line. Any other command stays as typed and is reported.

use pulldown_cmark::{Event, html};

/// Each command, and then what it stands for.
const SIGNS: &str = "times × cdot · div ÷ pm ± le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ \
    neq ≠ lt &lt; gt &gt; approx ≈ equiv ≡ sim ∼ mid ∣ in ∈ notin ∉ subset ⊂ subseteq ⊆ cup ∪ \
    cap ∩ emptyset ∅ land ∧ wedge ∧ lor ∨ vee ∨ neg ¬ oplus ⊕ forall ∀ exists ∃ to → \
    rightarrow → leftarrow ← Rightarrow ⇒ iff ⇔ infty ∞ sum ∑ prod ∏ circ ∘ dots … ldots … \
    cdots ⋯ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ alpha α beta β gamma γ delta δ \
    Delta Δ epsilon ε varepsilon ε theta θ Theta Θ lambda λ mu μ pi π rho ρ sigma σ Sigma Σ \
    phi φ omega ω Omega Ω ell ℓ bmod mod";

/// Commands that stand for their own name.
const WORDS: [&str; 11] =
    ["min", "max", "log", "ln", "exp", "sin", "cos", "tan", "gcd", "mod", "lim"];

/// Commands that choose only a typeface or a size.
const LOOKS: [&str; 11] = [
    "text",
    "textrm",
    "texttt",
    "textit",
    "textbf",
    "mathrm",
    "mathit",
    "mathbf",
    "operatorname",
    "left",
    "right",
];

const MOST_DEPTH: usize = 50;

/// `formula` as HTML. The commands that are not known are added to `unknown`.
pub fn to_html(formula: &str, unknown: &mut Vec<String>) -> String {
    let mut typesetter = Typesetter { rest: formula, depth: 0, unknown };
    let mut html = String::new();
    while !typesetter.rest.is_empty() {
        html += &typesetter.item();
    }
    html
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    html::push_html(&mut escaped, [Event::Text(text.into())].into_iter());
    escaped
}

struct Typesetter<'a> {
    rest: &'a str,
    depth: usize,
    unknown: &'a mut Vec<String>,
}

impl Typesetter<'_> {
    /// The next character, command or group in braces.
    fn item(&mut self) -> String {
        let Some(first) = self.character() else { return String::new() };
        self.depth += 1;
        let html = match first {
            _ if self.depth > MOST_DEPTH => escaped(&first.to_string()),
            '{' => self.group(),
            '^' => format!("<sup>{}</sup>", self.argument()),
            '_' => format!("<sub>{}</sub>", self.argument()),
            '~' => " ".into(),
            '\\' => self.command(),
            other => escaped(&other.to_string()),
        };
        self.depth -= 1;
        html
    }

    fn character(&mut self) -> Option<char> {
        let first = self.rest.chars().next()?;
        self.rest = &self.rest[first.len_utf8()..];
        Some(first)
    }

    fn group(&mut self) -> String {
        let mut html = String::new();
        while !self.rest.is_empty() && !self.rest.starts_with('}') {
            html += &self.item();
        }
        self.character();
        html
    }

    fn argument(&mut self) -> String {
        self.rest = self.rest.trim_start();
        self.item()
    }

    /// An argument that has to read as one thing on a line.
    fn operand(&mut self) -> String {
        let html = self.argument();
        let is_one_thing = html.chars().count() == 1 || html.chars().all(|c| c.is_ascii_digit());
        if is_one_thing { html } else { format!("({html})") }
    }

    fn command(&mut self) -> String {
        let length = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let name;
        (name, self.rest) = self.rest.split_at(length);
        let signs: Vec<&str> = SIGNS.split(' ').collect();
        if let Some(pair) = signs.chunks(2).find(|pair| pair[0] == name) {
            return pair[1].into();
        }
        match name {
            "" => match self.character() {
                Some(',' | ';' | ':' | ' ') => "\u{202f}".into(),
                Some('\\') => "<br>".into(),
                Some('!') | None => String::new(),
                Some(other) => escaped(&other.to_string()),
            },
            "quad" | "qquad" => "\u{2003}".into(),
            "frac" | "dfrac" => {
                let fraction = format!("{}/{}", self.operand(), self.operand());
                // Without brackets, a factor that follows would read as part of the denominator.
                let next = self.rest.trim_start().chars().next();
                let is_followed = next.is_some_and(|c| c.is_alphanumeric() || "(^".contains(c));
                if is_followed { format!("({fraction})") } else { fraction }
            }
            "sqrt" if !self.rest.starts_with('[') => format!("√{}", self.operand()),
            _ if WORDS.contains(&name) => name.into(),
            _ if LOOKS.contains(&name) => String::new(),
            _ => {
                let mut typed = format!("\\{name}");
                if !self.unknown.contains(&typed) {
                    self.unknown.push(typed.clone());
                }
                while self.rest.starts_with('{') {
                    typed += &format!("{{{}}}", self.item());
                }
                typed
            }
        }
    }
}

#[test]
fn formulas_read_on_one_line() {
    let mut unknown = Vec::new();
    for (formula, html) in [
        (r"1 \le N \leq 10^{18}", "1 ≤ N ≤ 10<sup>18</sup>"),
        (r"a_i < a_{i+1}", "a<sub>i</sub> &lt; a<sub>i+1</sub>"),
        (r"\frac{a + b}{2} \ne \sqrt x", "(a + b)/2 ≠ √x"),
        (r"\frac{1}{2} b \frac{1}{2a}", "(1/2) b 1/(2a)"),
        (r"\left(\max \text{año}\right) 5\%", "(max año) 5%"),
        (r"\binom{n}{k}", r"\binom{n}{k}"),
        (r"x^{}}\", "x<sup></sup>}"),
    ] {
        assert_eq!(to_html(formula, &mut unknown), html);
    }
    assert_eq!(unknown, [r"\binom"]);
    assert!(to_html(&"{".repeat(100_000), &mut unknown).starts_with('{'));
}
