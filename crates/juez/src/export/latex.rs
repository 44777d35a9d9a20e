//! A statement's Markdown as LaTeX, which is all that the legacy Kattis format takes.

use board_cli::{Failure, files};
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd, TextMergeStream};

use crate::report::handout::markdown::{self, Markdown};

#[derive(Default)]
pub struct Latex {
    pub text: String,
    /// The files that `text` includes.
    pub pictures: Vec<files::New>,
    /// It leaves out one that LaTeX cannot show.
    pub lacks_a_picture: bool,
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
    let mut latex = Latex::default();
    // What closes each tag that is open.
    let mut closers: Vec<String> = Vec::new();
    // Adjacent texts come as one, so the event `before` a text tells whether it is code.
    let mut before = Event::SoftBreak;
    for event in TextMergeStream::new(markdown::events(&markdown.text).into_iter()) {
        let piece = match &event {
            Event::Start(tag) => {
                let (opener, closer) = latex.around(tag, &before, markdown)?;
                closers.push(closer);
                opener
            }
            Event::End(_) => closers.pop().unwrap_or_default(),
            Event::Text(text) if matches!(before, Event::Start(Tag::CodeBlock(_))) => {
                text.replace("\\end{verbatim}", "\\end {verbatim}")
            }
            Event::Text(text) => escaped(text),
            Event::Code(code) => format!("\\texttt{{{}}}", escaped(code)),
            Event::InlineMath(formula) => format!("${formula}$"),
            Event::DisplayMath(formula) => format!("\\[{formula}\\]"),
            Event::FootnoteReference(name) => footnote(name),
            Event::InlineHtml(tag) if tag.starts_with("<sub") => "\\_".into(),
            Event::InlineHtml(tag) if tag.starts_with("<sup") => escaped("^"),
            Event::HardBreak => "\\newline\n".into(),
            _ => "\n".into(),
        };
        latex.text += &piece;
        before = event;
    }
    Ok(latex)
}

fn footnote(name: &str) -> String {
    format!("\\textsuperscript{{{}}}", escaped(name))
}

impl Latex {
    /// What goes before the contents of `tag`, and after them.
    fn around(
        &mut self,
        tag: &Tag,
        before: &Event,
        markdown: &Markdown,
    ) -> Result<(String, String), Failure> {
        let pair = |opener: &str, closer: &str| (opener.to_owned(), closer.to_owned());
        Ok(match tag {
            Tag::Paragraph => pair("", "\n\n"),
            Tag::Heading { level: HeadingLevel::H1, .. } => pair("\\section*{", "}\n"),
            Tag::Heading { .. } => pair("\\subsection*{", "}\n"),
            Tag::Emphasis => pair("\\emph{", "}"),
            Tag::Strong => pair("\\textbf{", "}"),
            Tag::Strikethrough => pair("(tachado: ", ")"),
            Tag::BlockQuote(_) => pair("\\begin{quote}\n", "\\end{quote}\n\n"),
            Tag::CodeBlock(_) => pair("\\begin{verbatim}\n", "\\end{verbatim}\n\n"),
            Tag::List(None) => pair("\\begin{itemize}\n", "\\end{itemize}\n\n"),
            Tag::List(Some(_)) => pair("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
            Tag::Item => pair("\\item ", "\n"),
            Tag::Table(columns) => {
                let columns = "l".repeat(columns.len());
                pair(&format!("\\begin{{tabular}}{{{columns}}}\n"), "\\end{tabular}\n\n")
            }
            Tag::TableHead => pair("", " \\\\ \\hline\n"),
            Tag::TableRow => pair("", " \\\\\n"),
            Tag::TableCell if *before == Event::End(TagEnd::TableCell) => pair(" & ", ""),
            Tag::FootnoteDefinition(name) => pair(&footnote(name), ""),
            Tag::Link { dest_url, .. } if dest_url.starts_with("http") => {
                pair("", &format!(" (\\texttt{{{}}})", escaped(dest_url)))
            }
            Tag::Image { dest_url, .. } => pair(&self.picture(dest_url, markdown)?, "\n"),
            _ => pair("", ""),
        })
    }

    fn picture(&mut self, address: &str, markdown: &Markdown) -> Result<String, Failure> {
        let is_local = markdown::scheme(address).is_none();
        let picture = is_local.then(|| markdown.picture(address)).transpose()?;
        let Some((kind @ ("png" | "jpeg"), bytes)) = picture else {
            self.lacks_a_picture = true;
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
