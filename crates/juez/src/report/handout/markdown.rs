//! A statement's Markdown, as part of a page that runs nothing and asks the network for nothing.
//!
//! A statement may come from a stranger's package. So its HTML is shown as text, a link leads only
//! to the web or to a file, and a picture is embedded only if it lies in the assignment's folder.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use board_cli::{Failure, files, quote};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeStream, html};

use super::tex;

/// The only HTML that is let through: what Markdown cannot say.
const HARMLESS: [&str; 7] = ["<br>", "<br/>", "<br />", "<sub>", "</sub>", "<sup>", "</sup>"];
const SCHEMES: [&str; 3] = ["http", "https", "mailto"];
const PICTURES: [(&str, &str); 6] = [
    ("png", "png"),
    ("jpg", "jpeg"),
    ("jpeg", "jpeg"),
    ("gif", "gif"),
    ("webp", "webp"),
    ("svg", "svg+xml"),
];
const LARGEST_PICTURE: u64 = 16 << 20;
const NOT_IN_ADDRESS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A statement's text, and where the files that it names are.
pub struct Markdown {
    pub text: String,
    /// The assignment's folder.
    pub home: PathBuf,
    /// Its file, from there.
    pub file: PathBuf,
}

/// The events of `text`, in the dialect of statements.
pub fn events(text: &str) -> Vec<Event<'_>> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_MATH
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES;
    let (mut events, mut in_comment) = (Vec::new(), false);
    for (event, place) in Parser::new_ext(text, options).into_offset_iter() {
        let is_in_a_product = || is_a_product(text, place.clone());
        let digit_follows = text[place.end..].starts_with(|c: char| c.is_ascii_digit());
        events.push(match event {
            // Two prices, as in `$5-$10`.
            Event::InlineMath(_) if digit_follows => Event::Text(text[place].into()),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_in_a_product() => {
                Event::Text("*".into())
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_in_a_product() => {
                Event::Text("**".into())
            }
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Html(tag) | Event::InlineHtml(tag) => match HARMLESS.contains(&tag.trim()) {
                true => Event::InlineHtml(tag),
                false => Event::Text(without_comments(&tag, &mut in_comment).into()),
            },
            other => other,
        });
    }
    events
}

/// Whether the emphasis at this `place` of `text` opens right after an operand, as in `a*b*c` and
/// `x**2 + y**2`.
fn is_a_product(text: &str, place: Range<usize>) -> bool {
    let before = text[..place.start].trim_end_matches('*');
    text[place].starts_with('*')
        && before.ends_with(|c: char| c.is_alphanumeric() || ")]".contains(c))
}

/// The link or picture that `text` spells out, which Markdown took for none.
fn unread_link(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once("](")?;
    let (target, _) = rest.split_once(')')?;
    let (_, extension) = target.rsplit_once('.')?;
    let is_a_file = !extension.is_empty() && extension.chars().all(|c| c.is_ascii_alphanumeric());
    (target.contains(' ') && is_a_file).then_some(target)
}

/// A comment is the teacher's own note, and may go on over several pieces of `html`.
fn without_comments(mut html: &str, in_comment: &mut bool) -> String {
    let mut shown = String::new();
    loop {
        let parts = html.split_once(if *in_comment { "-->" } else { "<!--" });
        if !*in_comment {
            shown += parts.map_or(html, |(before, _)| before);
        }
        let Some((_, after)) = parts else { return shown };
        (html, *in_comment) = (after, !*in_comment);
    }
}

/// The address of the file at the relative `path`.
pub fn address(path: &Path) -> String {
    let path = path.to_string_lossy().replace('\\', "/");
    utf8_percent_encode(path.trim_start_matches('/'), NOT_IN_ADDRESS).to_string()
}

/// The scheme of `address`, unless it is that of a file.
pub fn scheme(address: &str) -> Option<String> {
    let (before, _) = address.split_once(':')?;
    (!before.contains(['/', '?', '#'])).then(|| before.to_lowercase())
}

impl Markdown {
    /// A text of ours, which names no file.
    pub fn built_in(text: &str) -> Self {
        Self { text: text.into(), home: PathBuf::new(), file: PathBuf::new() }
    }

    /// A text that is inside the `tarea.toml` of `home`.
    pub fn written(home: &Path, text: String) -> Self {
        Self { text, home: home.into(), file: "tarea.toml".into() }
    }

    pub fn open(home: &Path, file: &Path) -> Result<Self, Failure> {
        let path = home.join(file);
        let bytes = files::read(&path)?;
        let text = files::decode(&bytes);
        let cause = if bytes.len() > files::SIZE_LIMIT {
            "pasa del límite de 1 MiB"
        } else if text.contains(char::REPLACEMENT_CHARACTER) {
            "no es texto UTF-8; guárdelo con esa codificación"
        } else {
            return Ok(Self { text, home: home.into(), file: file.into() });
        };
        Err(Failure::BadInput(format!("«{}» {cause}", path.display())))
    }

    /// Its HTML. What the page does not show as it was meant is added to `warnings`.
    pub fn to_html(&self, warnings: &mut Vec<String>) -> Result<String, Failure> {
        let (mut shown, mut unknown) = (Vec::new(), Vec::new());
        let mut warn = |text: String| warnings.push(format!("{}: {text}", self.file.display()));
        // For each link or picture that is open, the event that closes what was made of it.
        let (mut closers, mut is_in_code) = (Vec::new(), false);
        for mut event in TextMergeStream::new(events(&self.text).into_iter()) {
            if let Event::Text(text) = &event
                && let Some(target) = unread_link(text).filter(|_| !is_in_code)
            {
                warn(format!(
                    "{} sale como texto: un nombre con espacios va entre < y >",
                    quote(target)
                ));
            }
            match &mut event {
                Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
                Event::End(TagEnd::CodeBlock) => is_in_code = false,
                Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
                    // The two first levels are the assignment's and the problem's titles.
                    *level = HeadingLevel::try_from(*level as usize + 2).unwrap_or(HeadingLevel::H6)
                }
                Event::InlineMath(formula) => {
                    let html = tex::to_html(formula, &mut unknown);
                    event = Event::InlineHtml(format!("<var>{html}</var>").into());
                }
                Event::DisplayMath(formula) => {
                    let html = tex::to_html(formula, &mut unknown);
                    event = Event::InlineHtml(format!("<i class=\"formula\">{html}</i>").into());
                }
                Event::Start(Tag::Link { dest_url, link_type, .. }) => {
                    let is_mail = *link_type == pulldown_cmark::LinkType::Email;
                    let target =
                        if is_mail { Some(dest_url.to_string()) } else { self.link(dest_url) };
                    closers.push(target.as_ref().map(|_| TagEnd::Link));
                    let Some(target) = target else {
                        warn(format!("se quitó el enlace a {}", quote(dest_url)));
                        continue;
                    };
                    if !is_mail && scheme(dest_url).is_none() && !dest_url.starts_with('#') {
                        warn(self.about_linked_file(dest_url));
                    }
                    *dest_url = target.into();
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    let is_embedded = dest_url.starts_with("data:image/");
                    if !is_embedded && scheme(dest_url).is_some() {
                        warn(format!(
                            "la imagen {} no se muestra: cópiela a la tarea",
                            quote(dest_url)
                        ));
                        closers.push(None);
                        continue;
                    }
                    if !is_embedded {
                        let (kind, bytes) = self.picture(dest_url)?;
                        let encoded = BASE64_STANDARD.encode(bytes);
                        *dest_url = format!("data:image/{kind};base64,{encoded}").into();
                    }
                    closers.push(Some(TagEnd::Image));
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    shown.extend(closers.pop().flatten().map(Event::End));
                    continue;
                }
                Event::Text(text) if text.contains("<img ") => {
                    warn(
                        "el HTML sale como texto; una imagen se pone con ![texto](archivo)".into(),
                    );
                }
                _ => {}
            }
            shown.push(event);
        }
        if !unknown.is_empty() {
            warn(format!("estas órdenes de TeX salen tal cual: {}", unknown.join(" ")));
        }
        let mut page = String::new();
        html::push_html(&mut page, shown.into_iter());
        Ok(page)
    }

    /// The files that it shows or links, from the assignment's folder.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for event in events(&self.text) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let path = self.folder().join(&*percent_decode_str(&dest_url).decode_utf8_lossy());
                paths.extend(self.home.join(&path).is_file().then_some(path));
            }
        }
        paths
    }

    fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new(""))
    }

    /// Where a link to `target` leads from the page, unless it could run something.
    fn link(&self, target: &str) -> Option<String> {
        match scheme(target) {
            Some(scheme) => SCHEMES.contains(&&*scheme).then(|| target.into()),
            None if target.starts_with(['#', '/']) => Some(target.into()),
            None => Some(format!("./{}/{target}", address(self.folder())).replacen(".//", "./", 1)),
        }
    }

    /// What the teacher should know of a link to the local `address`.
    fn about_linked_file(&self, address: &str) -> String {
        let file = address.split(['#', '?']).next().unwrap_or(address);
        let name = percent_decode_str(file).decode_utf8_lossy();
        match self.home.join(self.folder()).join(&*name).exists() {
            true => format!("{} no va dentro de la página: repártalo con ella", quote(&name)),
            false => format!("el enlace a {} no lleva a ningún archivo", quote(&name)),
        }
    }

    /// The kind and the bytes of the picture at the local `address`.
    pub fn picture(&self, address: &str) -> Result<(&'static str, Vec<u8>), Failure> {
        let name = percent_decode_str(address).decode_utf8_lossy();
        let refused = |cause: &str| {
            let file = self.home.join(&self.file);
            Failure::BadInput(format!("«{}»: la imagen {} {cause}", file.display(), quote(&name)))
        };
        let home = Path::new(".").join(&self.home);
        let path = fs::canonicalize(home.join(self.folder()).join(&*name));
        let path = path.ok().filter(|path| path.is_file()).ok_or_else(|| refused("no existe"))?;
        if !fs::canonicalize(home).is_ok_and(|home| path.starts_with(home)) {
            return Err(refused("está fuera de la carpeta de la tarea"));
        }
        let extension = runner::kinds::extension(&name);
        let Some((_, kind)) = PICTURES.iter().find(|(known, _)| *known == extension) else {
            return Err(refused("debe ser png, jpg, gif, webp o svg"));
        };
        if files::stamp(&path).is_some_and(|(size, _)| size > LARGEST_PICTURE) {
            return Err(refused(&format!("pasa del límite de {} MiB", LARGEST_PICTURE >> 20)));
        }
        Ok((kind, fs::read(&path).map_err(|error| files::cannot_read(&path, &error))?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> (String, usize) {
        let mut warnings = Vec::new();
        (Markdown::built_in(text).to_html(&mut warnings).unwrap(), warnings.len())
    }

    #[test]
    fn tables_code_and_formulas_are_shown() {
        let (html, warnings) =
            shown("# A\n\n|x|\n|-|\n|$n^2$<br>`$a$`|\n\n```\na < b\n```\nDe $5-$10, o $3 y $4.");
        for part in [
            "<h3>A</h3>",
            "<td><var>n<sup>2</sup></var><br><code>$a$</code></td>",
            "<pre><code>a &lt; b\n",
            "De $5-$10, o $3 y $4.",
        ] {
            assert!(html.contains(part), "{html}");
        }
        assert_eq!(warnings, 0);
    }

    #[test]
    fn nothing_runs_and_nothing_is_fetched() {
        for (text, html, warnings) in [
            ("<script>a()</script>", "&lt;script&gt;a()&lt;/script&gt;", 0),
            ("usa <stdio.h> <b onclick=a>", "usa &lt;stdio.h&gt; &lt;b onclick=a&gt;", 0),
            ("<!-- la\nrespuesta -->fin", "fin", 0),
            ("[a](JavaScript:b) [c](<java&#9;script:d>) [e](data:text/html,f)", "a c e", 3),
            ("![a](https://example.org/a.png)", "a", 1),
            ("$<i>$", "<var>&lt;i&gt;</var>", 0),
            ("[a](https://example.org)", "<a href=\"https://example.org\">a</a>", 0),
            ("[a](datos.txt)", "<a href=\"./datos.txt\">a</a>", 1),
        ] {
            assert_eq!(shown(text), (format!("<p>{html}</p>\n"), warnings));
        }
    }

    #[test]
    fn what_markdown_would_misread_is_shown_as_meant_or_warned_of() {
        for (text, html, warnings) in [
            ("base*altura/2 y a*b*c", "base*altura/2 y a*b*c", 0),
            ("x**2 + y**2, (a+b)*(c+d)*(e)", "x**2 + y**2, (a+b)*(c+d)*(e)", 0),
            (
                "*sí*, (**no**), ***ya***",
                "<em>sí</em>, (<strong>no</strong>), <em><strong>ya</strong></em>",
                0,
            ),
            ("el *n*-ésimo, **P**edro", "el <em>n</em>-ésimo, <strong>P</strong>edro", 0),
            ("![x](Captura de pantalla.png)", "![x](Captura de pantalla.png)", 1),
            ("`[x](a b.png)` y v[i](a, b)", "<code>[x](a b.png)</code> y v[i](a, b)", 0),
            ("[a](#b)", "<a href=\"#b\">a</a>", 0),
        ] {
            assert_eq!(shown(text), (format!("<p>{html}</p>\n"), warnings));
        }
    }

    #[test]
    fn only_pictures_of_the_assignment_are_embedded() {
        let top = tempfile::tempdir().unwrap();
        for name in ["tarea/a/mi foto.PNG", "tarea/a/b.txt", "fuera.png"] {
            files::write(&top.path().join(name), b"png").unwrap();
        }
        let show = |address: &str| {
            let (home, file) = (top.path().join("tarea"), "a/e.md".into());
            let markdown = Markdown { text: format!("![x]({address})"), home, file };
            markdown.to_html(&mut Vec::new()).unwrap_or_else(|failure| failure.to_string())
        };
        assert!(show("mi%20foto.PNG").contains("<img src=\"data:image/png;base64,cG5n\""));
        assert!(show("../../fuera.png").ends_with("está fuera de la carpeta de la tarea"));
        assert!(show("b.txt").contains("debe ser png"));
        assert!(show("c.png").ends_with("«c.png» no existe"));
    }
}
