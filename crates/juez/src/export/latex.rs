//! A statement's Markdown as LaTeX, which is all that the legacy Kattis format takes.

use board_cli::{Failure, files};
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use crate::report::handout::markdown::{self, Markdown};

pub struct Latex {
    pub text: String,
    /// The files that `text` includes.
    pub pictures: Vec<files::New>,
    /// The addresses of the pictures that LaTeX cannot show.
    pub left_out: Vec<String>,
}

pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            '\\' => escaped += "\\textbackslash{}",
            '^' => escaped += "\\textasciicircum{}",
            '~' => escaped += "\\textasciitilde{}",
            // Braces keep a bracket from reading as an option, and two hyphens as a dash.
            '[' | ']' | '-' => escaped.extend(['{', character, '}']),
            other => escaped.push(other),
        }
    }
    escaped
}

pub fn convert(markdown: &Markdown) -> Result<Latex, Failure> {
    let mut latex = Latex { text: String::new(), pictures: Vec::new(), left_out: Vec::new() };
    // What closes each tag that is open.
    let mut closers: Vec<String> = Vec::new();
    let (mut in_code, mut is_first_cell) = (false, true);
    for event in markdown::events(&markdown.text) {
        let piece = match event {
            Event::Start(Tag::TableCell) => {
                closers.push(String::new());
                if std::mem::take(&mut is_first_cell) { "" } else { " & " }.into()
            }
            Event::Start(tag) => {
                in_code = matches!(tag, Tag::CodeBlock(_));
                is_first_cell |= matches!(tag, Tag::TableHead | Tag::TableRow);
                let (opener, closer) = latex.around(tag, markdown)?;
                closers.push(closer);
                opener
            }
            Event::End(tag) => {
                in_code &= tag != TagEnd::CodeBlock;
                closers.pop().unwrap_or_default()
            }
            Event::Text(text) if in_code => text.replace("\\end{verbatim}", "\\end {verbatim}"),
            Event::Text(text) => escaped(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escaped(&code)),
            Event::InlineMath(formula) => format!("${formula}$"),
            Event::DisplayMath(formula) => format!("\\[{formula}\\]"),
            Event::FootnoteReference(name) => format!("\\textsuperscript{{{}}}", escaped(&name)),
            Event::InlineHtml(tag) if tag.starts_with("<sub") => "\\_".into(),
            Event::InlineHtml(tag) if tag.starts_with("<sup") => escaped("^"),
            Event::HardBreak => "\\newline\n".into(),
            _ => "\n".into(),
        };
        latex.text += &piece;
    }
    Ok(latex)
}

impl Latex {
    /// What goes before the contents of `tag`, and after them.
    fn around(&mut self, tag: Tag, markdown: &Markdown) -> Result<(String, String), Failure> {
        let environment =
            |name: &str| (format!("\\begin{{{name}}}\n"), format!("\\end{{{name}}}\n\n"));
        let (opener, closer) = match tag {
            Tag::Paragraph => ("", "\n\n"),
            Tag::Heading { level: HeadingLevel::H1, .. } => ("\\section*{", "}\n"),
            Tag::Heading { .. } => ("\\subsection*{", "}\n"),
            Tag::Emphasis => ("\\emph{", "}"),
            Tag::Strong => ("\\textbf{", "}"),
            Tag::Strikethrough => ("(tachado: ", ")"),
            Tag::Item => ("\\item ", "\n"),
            Tag::TableHead => ("", " \\\\ \\hline\n"),
            Tag::TableRow => ("", " \\\\\n"),
            Tag::BlockQuote(_) => return Ok(environment("quote")),
            Tag::CodeBlock(_) => return Ok(environment("verbatim")),
            Tag::List(None) => return Ok(environment("itemize")),
            Tag::List(Some(_)) => return Ok(environment("enumerate")),
            Tag::Table(columns) => {
                let opener = format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len()));
                return Ok((opener, environment("tabular").1));
            }
            Tag::FootnoteDefinition(name) => {
                return Ok((format!("\\textsuperscript{{{}}}", escaped(&name)), String::new()));
            }
            Tag::Link { dest_url, .. } if dest_url.starts_with("http") => {
                return Ok((String::new(), format!(" (\\texttt{{{}}})", escaped(&dest_url))));
            }
            Tag::Image { dest_url, .. } => {
                return Ok((self.picture(&dest_url, markdown)?, "\n".into()));
            }
            _ => ("", ""),
        };
        Ok((opener.into(), closer.into()))
    }

    fn picture(&mut self, address: &str, markdown: &Markdown) -> Result<String, Failure> {
        let is_local = markdown::scheme(address).is_none();
        let picture = is_local.then(|| markdown.picture(address)).transpose()?;
        let Some((kind @ ("png" | "jpeg"), bytes)) = picture else {
            self.left_out.push(address.into());
            return Ok(String::new());
        };
        let name = format!("figura{}.{kind}", self.pictures.len() + 1);
        let command = format!("\\includegraphics[width=0.6\\textwidth]{{{name}}}\n");
        self.pictures.push((name.into(), bytes));
        Ok(command)
    }
}

#[test]
fn markdown_becomes_latex() {
    let text = "# A & B\n\n- `a_b` $a_b$ 5%\n\n|x|y|\n|-|-|\n|[1]|2|\n\n```\n%d\n```\n";
    assert_eq!(
        convert(&Markdown::built_in(text)).unwrap().text,
        "\\section*{A \\& B}\n\\begin{itemize}\n\\item \\texttt{a\\_b} $a_b$ 5\\%\n\\end{itemize}\n\n\
         \\begin{tabular}{ll}\nx & y \\\\ \\hline\n{[}1{]} & 2 \\\\\n\\end{tabular}\n\n\
         \\begin{verbatim}\n%d\n\\end{verbatim}\n\n"
    );
}
