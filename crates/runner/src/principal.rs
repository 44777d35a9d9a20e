//! A student's sources and a teacher's, made into one project.
//!
//! With a `principal`, the program starts there. Only copies are changed, and they keep their lines,
//! so that a message still points at what the student wrote.

use std::io;
use std::ops::Range;

use crate::code::Code;
use crate::functions::{functions, without_directives};
use crate::lexer::tokens;
use crate::project::{OURS, Project, Strictness, file_name};
use crate::source::Source;
use crate::{c, java, programs, python, ways};

/// The ways to build `code`, to be tried in order. It is an error that only other languages have a
/// `principal`, since a person has to grade that program.
pub fn projects(code: &Code, strictness: Strictness) -> io::Result<Vec<Project>> {
    let Code { language, supplied, .. } = code;
    if let Some(reason) = code.lacks_principal() {
        return Err(io::Error::other(reason));
    }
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
        return Ok(vec![ways::project(language, &sources, strictness)]);
    };
    // The student may have a file of that name too.
    let apart = principal.at(format!("{OURS}/docente/{}", principal.path));
    Ok(match language.family {
        "C" => in_c(apart, sources, strictness),
        "Java" => vec![in_java(code, principal, sources, strictness)],
        "Python" => vec![in_python(code, apart, sources, strictness)],
        _ => {
            drop_main(language.name, &mut sources[0]);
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

fn drop_main(language: &str, source: &mut Source) {
    for function in functions(language, &source.text.clone()) {
        if ["main", "_tmain"].contains(&function.name) {
            blank(&mut source.text, function.span);
        }
    }
}

/// The sources are first compiled as one, with the `principal` last: so it sees their classes and
/// templates, and `float` does for `double`. If their names clash, they are compiled apart.
fn in_c(principal: Source, mut sources: Vec<Source>, strictness: Strictness) -> Vec<Project> {
    let mut defined = Vec::new();
    for source in &mut sources {
        drop_main("C++", source);
        defined.extend(functions("C++", &source.text).iter().map(|it| it.name.to_owned()));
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

/// `Principal` joins the student's package. In it, `Entrega` stands for the student's class, whatever
/// that is called. A method that it calls may be private, and need not be static.
fn in_java(
    code: &Code,
    principal: &Source,
    mut sources: Vec<Source>,
    strictness: Strictness,
) -> Project {
    let mut of_an_object = Vec::new();
    for source in &mut sources {
        let text = source.text.clone();
        for method in functions("Java", &text).iter().filter(|it| code.supplied.calls(it.name)) {
            let (start, tokens) = (method.span.start, tokens("Java", &text[method.span.clone()]));
            let modifier =
                |word| tokens.iter().take_while(|it| it.depth == 0).find(|it| it.text == word);
            if let Some(private) = modifier("private") {
                blank(&mut source.text, start + private.start..start + private.span().end);
            }
            of_an_object.extend(modifier("static").is_none().then(|| method.name.to_owned()));
        }
    }

    let types = Vec::from_iter(sources.iter().flat_map(|it| java::declarations(&it.text).types));
    let has_type = |name: &str| types.iter().any(|other| other == name);
    let mut text = principal.text.clone();
    for run in tokens("Java", &principal.text).windows(3).rev() {
        let class = match run[0].text {
            "Entrega" if !has_type("Entrega") => called_class(code).unwrap_or("Entrega"),
            "Principal" if has_type("Principal") => "PrincipalDelDocente",
            other if has_type(other) => other,
            _ => continue,
        };
        let needs_an_object = run[1].text == "." && of_an_object.iter().any(|it| it == run[2].text);
        let written = if needs_an_object { format!("new {class}()") } else { class.into() };
        text.replace_range(run[0].span(), &written);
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
