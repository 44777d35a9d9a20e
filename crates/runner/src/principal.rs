//! A student's sources and a teacher's, made into one project.
//!
//! With a `principal`, the program starts there. Only copies are changed, and they keep their lines,
//! so that a message still points at what the student wrote.

use std::io;
use std::ops::Range;

use crate::code::Code;
use crate::functions::{functions, without_directives};
use crate::lexer::{Token, begins_with, tokens};
use crate::project::{OURS, Project, Strictness, file_name};
use crate::source::Source;
use crate::{c, java, programs, python, ways};

/// The ways to build `code`, to be tried in order. It is an error that only other languages have a
/// `principal`, since a person has to grade that program.
pub fn projects(code: &Code, strictness: Strictness) -> io::Result<Vec<Project>> {
    let Code { language, supplied, .. } = code;
    let mut sources = Vec::new();
    for own in &code.sources {
        sources.push(supplied.in_place_of(&own.path).unwrap_or(own).at(&own.path));
    }
    let principal = supplied.principal(language);
    let helpers = Vec::from_iter(supplied.helpers().cloned());
    if !helpers.is_empty() {
        let callers = Vec::from_iter(sources.iter().chain(principal).cloned());
        sources.extend(programs::needed(&callers, &helpers));
    }
    let Some(principal) = principal else {
        if let Some(reason) = code.lacks_principal() {
            return Err(io::Error::other(reason));
        }
        return Ok(vec![ways::project(language, &sources, strictness)]);
    };
    // The student may have a file of that name too.
    let apart = principal.at(format!("{OURS}/docente/{}", principal.path));
    Ok(match language.family {
        "C" => in_c(apart, sources, strictness),
        "Java" => vec![in_java(code, principal, sources, strictness)],
        "Python" => vec![in_python(code, apart, sources, strictness)],
        _ => {
            let hand_in = sources[0].at(format!("entrega.{}", language.extensions[0]));
            sources.splice(..0, [principal.clone(), hand_in]);
            sources.retain(|it| it.path != principal.path || it == principal);
            vec![ways::project(language, &sources, strictness)]
        }
    })
}

/// Turns all of `span` into spaces, but its line breaks and its directives.
fn blank(text: &mut String, span: Range<usize>) {
    let mut blanked = String::new();
    for line in text[span.clone()].split_inclusive('\n') {
        match line.trim_start().starts_with('#') {
            true => blanked += line,
            false => {
                blanked.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }))
            }
        }
    }
    text.replace_range(span, &blanked);
}

/// The student's `main` is left out. The sources are first compiled as one, with the `principal`
/// last: so it sees their classes and templates, and `float` does for `double`. If their names
/// clash, they are compiled apart and linked.
fn in_c(principal: Source, mut sources: Vec<Source>, strictness: Strictness) -> Vec<Project> {
    let mut defined = Vec::new();
    for source in &mut sources {
        for function in functions("C++", &source.text.clone()) {
            match function.name {
                "main" | "_tmain" => blank(&mut source.text, function.span),
                name => defined.push(name.to_owned()),
            }
        }
    }
    sources.insert(0, principal);
    let apart = c::project(&sources, strictness);

    for span in prototypes(&sources[0].text, &defined) {
        blank(&mut sources[0].text, span);
    }
    let mut joined = c::project(&sources, strictness);
    let is_a_source = |path: &mut String| sources.iter().any(|source| source.path == *path);
    let mut parts = Vec::from_iter(joined.compiled.extract_if(.., is_a_source));
    parts.rotate_left(1);
    let text: String = parts.iter().map(|path| format!("#include \"{path}\"\n")).collect();
    let path = format!(".con-{}", file_name(&sources[0].path));
    joined.files.push(Source::new(&path, text));
    joined.compiled.insert(0, path);
    vec![joined, apart]
}

/// Where `text` declares the functions that are `defined` elsewhere.
fn prototypes(text: &str, defined: &[String]) -> Vec<Range<usize>> {
    let tokens = without_directives(tokens("C++", text));
    let mut spans = Vec::new();
    for statement in tokens.split_inclusive(|it| it.depth == 0 && [";", "}"].contains(&it.text)) {
        let has = |text: &str| statement.iter().position(|token| token.text == text);
        if let Some(open @ 1..) = has("(")
            && defined.iter().any(|name| name == statement[open - 1].text)
            && has("{").is_none()
            && has("=").is_none_or(|equals| equals > open)
        {
            spans.push(statement[0].start..statement[statement.len() - 1].span().end);
        }
    }
    spans
}

/// `text`, which is Java, with each token for which `change` has another. It is given the tokens
/// from that one on.
fn rewritten<'a>(text: &str, change: impl Fn(&[Token]) -> Option<&'a str>) -> String {
    let (tokens, mut changed, mut copied_up_to) = (tokens("Java", text), String::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        if let Some(other) = change(&tokens[index..]) {
            changed.extend([&text[copied_up_to..token.start], other]);
            copied_up_to = token.span().end;
        }
    }
    changed + &text[copied_up_to..]
}

/// `Principal` joins the student's package, and may call its private static methods. In it,
/// `Entrega` stands for the student's class, whatever that is called.
fn in_java(
    code: &Code,
    principal: &Source,
    mut sources: Vec<Source>,
    strictness: Strictness,
) -> Project {
    let types = Vec::from_iter(sources.iter().flat_map(|it| java::declarations(&it.text).types));
    let has_type = |name: &str| types.iter().any(|other| other == name);
    let class = called_class(code).filter(|_| !has_type("Entrega"));
    let text = rewritten(&principal.text, |rest| match rest[0].text {
        "Entrega" => class,
        "Principal" if has_type("Principal") => Some("PrincipalDelDocente"),
        _ => None,
    });
    for source in &mut sources {
        let is_hidden = |rest: &[Token]| begins_with(rest, &["private", "static"]);
        source.text = rewritten(&source.text, |rest| is_hidden(rest).then_some("       "));
    }
    let package = java::declarations(&sources[0].text).package;
    sources.insert(0, Source::new(&principal.path, package + &text));
    java::project(&sources, strictness)
}

/// The class of the main file of `code` that has a method that is called; or else its first.
fn called_class(code: &Code) -> Option<&str> {
    let text = &code.sources[0].text;
    let method = functions("Java", text).into_iter().find(|it| code.supplied.calls(it.name));
    let mut class = None;
    for pair in tokens("Java", text).windows(2) {
        let comes_before = method.as_ref().is_some_and(|it| pair[0].start < it.span.start);
        if pair[0].text == "class" && pair[0].depth == 0 && (class.is_none() || comes_before) {
            class = Some(pair[1].text);
        }
    }
    class
}

/// `juez_principal.py` loads the student's main file as the module `entrega`, and runs the `principal`.
fn in_python(
    code: &Code,
    principal: Source,
    mut sources: Vec<Source>,
    strictness: Strictness,
) -> Project {
    let mut own = Vec::from_iter(code.sources.iter().map(|source| &source.path));
    own.retain(|path| code.supplied.in_place_of(path).is_none());
    let arguments = serde_json::json!([&principal.path, own]);
    sources.push(principal);
    let mut project = python::project(&sources, strictness);
    project.add("juez_principal.py", include_str!("../assets/support/juez_principal.py"));
    let start = format!("import juez_principal\njuez_principal.run(*{arguments})\n");
    project.entries = vec![project.add("juez_start.py", start)];
    project
}
