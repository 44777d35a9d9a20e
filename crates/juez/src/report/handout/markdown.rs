//! A statement's Markdown, as part of a page that runs nothing and asks the network for nothing.
//!
//! A statement may come from a stranger's package. So its HTML is shown as text, a link leads only
//! to the web or to a file, and a picture is embedded only if it lies in the assignment's folder.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use board_cli::{Failure, files, quote};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use pulldown_cmark::{
    Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream, html,
};
use pulldown_latex::config::DisplayMode;
use regex_lite::Regex;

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

/// A comment is the teacher's own note, even one that is never closed.
static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?s)<!--.*?(-->|$)").expect("it is well formed"));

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
    let (mut events, mut block) = (Vec::new(), String::new());
    for (event, place) in Parser::new_ext(text, options).into_offset_iter() {
        let is_in_a_product = || is_a_product(text, place.clone());
        let digit_follows = text[place.end..].starts_with(|c: char| c.is_ascii_digit());
        match event {
            // Two prices, as in `$5-$10`.
            Event::InlineMath(_) if digit_follows => events.push(Event::Text(text[place].into())),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_in_a_product() => {
                events.push(Event::Text("*".into()));
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_in_a_product() => {
                events.push(Event::Text("**".into()));
            }
            Event::InlineHtml(tag) => events.extend(as_text(&tag)),
            Event::Start(Tag::HtmlBlock) => events.push(Event::Start(Tag::Paragraph)),
            Event::Html(line) => block += &line,
            Event::End(TagEnd::HtmlBlock) => {
                events.extend(as_text(&std::mem::take(&mut block)));
                events.push(Event::End(TagEnd::Paragraph));
            }
            other => events.push(other),
        }
    }
    events
}

/// The lines of `html` as text, but for its comments and what is [`HARMLESS`].
fn as_text(html: &str) -> Vec<Event<'static>> {
    let mut events = Vec::new();
    for line in COMMENT.replace_all(html, "").split_inclusive('\n') {
        let kind = if HARMLESS.contains(&line.trim()) { Event::InlineHtml } else { Event::Text };
        events.push(kind(line.to_owned().into()));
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

/// What to say of a link or a picture that `text` spells out, and Markdown took for none.
fn misread(text: &str) -> Option<String> {
    if text.contains("<img ") {
        return Some("el HTML sale como texto; una imagen se pone con ![texto](archivo)".into());
    }
    let (_, rest) = text.split_once("](")?;
    let (target, _) = rest.split_once(')')?;
    let (_, extension) = target.rsplit_once('.')?;
    let is_a_file = !extension.is_empty() && extension.chars().all(|c| c.is_ascii_alphanumeric());
    let advice = "un nombre con espacios va entre < y >";
    (target.contains(' ') && is_a_file)
        .then(|| format!("{} sale como texto: {advice}", quote(target)))
}

/// A formula that cannot be typeset is shown as it was typed.
fn formula(typed: &str, mode: DisplayMode, faults: &mut Vec<String>) -> Event<'static> {
    let Some(mathml) = tex::to_mathml(typed, mode) else {
        faults.push(format!("no se entiende la fórmula {}, que sale tal cual", quote(typed)));
        return Event::Code(typed.to_owned().into());
    };
    Event::InlineHtml(mathml.into())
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
        let (mut shown, mut faults) = (Vec::new(), Vec::new());
        // For each link or picture that is open, whether it is shown. Its text always is.
        let (mut are_shown, mut is_in_code) = (Vec::new(), false);
        for mut event in TextMergeStream::new(events(&self.text).into_iter()) {
            let mut is_shown = true;
            match &mut event {
                Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
                Event::End(TagEnd::CodeBlock) => is_in_code = false,
                Event::Text(text) if !is_in_code => faults.extend(misread(text)),
                Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
                    // The two first levels are the assignment's and the problem's titles.
                    *level = HeadingLevel::try_from(*level as usize + 2).unwrap_or(HeadingLevel::H6)
                }
                Event::InlineMath(tex) => event = formula(tex, DisplayMode::Inline, &mut faults),
                Event::DisplayMath(tex) => event = formula(tex, DisplayMode::Block, &mut faults),
                Event::Start(Tag::Link { link_type: LinkType::Email, .. }) => are_shown.push(true),
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let target = self.link(dest_url, &mut faults);
                    is_shown = target.is_some();
                    are_shown.push(is_shown);
                    *dest_url = target.unwrap_or_default().into();
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    if scheme(dest_url).is_none() {
                        let (kind, bytes) = self.picture(dest_url)?;
                        let encoded = BASE64_STANDARD.encode(bytes);
                        *dest_url = format!("data:image/{kind};base64,{encoded}").into();
                    } else if !dest_url.starts_with("data:image/") {
                        let name = quote(dest_url);
                        faults.push(format!("la imagen {name} no se muestra: cópiela a la tarea"));
                        is_shown = false;
                    }
                    are_shown.push(is_shown);
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    is_shown = are_shown.pop() == Some(true)
                }
                _ => {}
            }
            shown.extend(is_shown.then_some(event));
        }
        warnings.extend(faults.iter().map(|fault| format!("{}: {fault}", self.file.display())));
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
    fn link(&self, target: &str, faults: &mut Vec<String>) -> Option<String> {
        match scheme(target) {
            Some(scheme) if SCHEMES.contains(&&*scheme) => return Some(target.into()),
            Some(_) => {
                faults.push(format!("se quitó el enlace a {}", quote(target)));
                return None;
            }
            None if target.starts_with('#') => return Some(target.into()),
            None => {}
        }
        let file = target.split(['#', '?']).next().unwrap_or(target);
        let name = percent_decode_str(file).decode_utf8_lossy();
        faults.push(match self.home.join(self.folder()).join(&*name).exists() {
            true => format!("{} no va dentro de la página: repártalo con ella", quote(&name)),
            false => format!("el enlace a {} no lleva a ningún archivo", quote(&name)),
        });
        Some(match target.starts_with('/') {
            true => target.into(),
            false => format!("./{}/{target}", address(self.folder())).replacen(".//", "./", 1),
        })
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
            "<msup><mi>n</mi><mn>2</mn></msup></math><br><code>$a$</code></td>",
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
            ("$\\operatorname{<i>}$", "<code>\\operatorname{&lt;i&gt;}</code>", 1),
            ("a <!-- b\nc --> d", "a  d", 0),
            ("<div><!-- a --><!--\nb\n-->c<!-- d", "&lt;div&gt;c", 0),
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
