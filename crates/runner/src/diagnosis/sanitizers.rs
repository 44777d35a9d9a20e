//! Reading the report with which a sanitizer ends a C or C++ program.
//!
//! A report names a kind of fault, and lists the calls that led to it, the innermost first. The
//! line is the first of those that is the student's own. The ones before it are the library's, and
//! tell a missing `&` from any other bad address. A report of an unknown kind says nothing.

use super::place::{Place, quote};
use crate::{Code, LineNote, lexer};

/// A line that comes this often among the calls is a recursion.
const MANY_CALLS: usize = 5;

const NULL: &str = "usa un puntero nulo";
const BY_ZERO: &str = "división entre cero";

pub fn explain(code: &Code, stderr: &str) -> Option<LineNote> {
    let lines: Vec<&str> = stderr.lines().collect();
    let is_headline = |line: &&str| {
        line.contains(": runtime error: ") || line.contains("ERROR: AddressSanitizer")
    };
    let start = lines.iter().position(is_headline)?;
    let is_call = |line: &&str| line.trim_start().starts_with('#');
    let calls =
        lines[start..].iter().copied().skip_while(|line| !is_call(line)).take_while(is_call);
    let (mut library, mut own) = (String::new(), Vec::new());
    for call in calls {
        match Place::find(code, call) {
            Some(place) => own.push(place),
            None if own.is_empty() => library += call,
            None => {}
        }
    }

    if let Some((position, error)) = lines[start].split_once(": runtime error: ") {
        let place = Place::find(code, position).or(own.first().copied())?;
        return Some(place.note(undefined_behaviour(error, place)?));
    }
    let kind = lines[start].split_once("AddressSanitizer: ")?.1;
    if kind.starts_with("stack-overflow") {
        let count = |place: &Place| own.iter().filter(|other| *other == place).count();
        let place = own.iter().find(|place| count(place) >= MANY_CALLS)?;
        return Some(place.note("recursión sin fin, o demasiado profunda"));
    }
    let place = *own.first()?;
    let cause = if kind.starts_with("SEGV") || kind.starts_with("BUS") {
        bad_address(stderr, &library).into()
    } else if kind.starts_with("ABRT") {
        abort(stderr)
    } else {
        bad_memory(kind, stderr, &library, place)?
    };
    Some(place.note(cause))
}

fn undefined_behaviour(error: &str, place: Place) -> Option<String> {
    if let Some(rest) = error.strip_prefix("index ") {
        // index 8 out of bounds for type 'int [8][8]'
        let (index, sizes) = (rest.split(' ').next()?, rest.split('\'').nth(1)?);
        let sizes = sizes[sizes.find('[')?..].replace('*', "…");
        let mut around = subscripts(place.text);
        around.retain(|it| it.columns.contains(&place.column));
        return Some(match around.iter().min_by_key(|it| it.columns.len()) {
            Some(array) => {
                let earlier = "[…]".repeat(array.count.saturating_sub(sizes.matches('[').count()));
                format!("índice {index} fuera de {}{earlier}{sizes}", array.name)
            }
            None => format!("índice {index} fuera de un arreglo de {sizes}"),
        });
    }
    let causes = [
        ("null pointer", NULL),
        ("division by zero", BY_ZERO),
        ("variable length array", "declara un arreglo de tamaño cero o negativo"),
    ];
    causes.iter().find(|(sign, _)| error.contains(sign)).map(|(_, cause)| cause.to_string())
}

/// An address at which there is no memory, met in these `library` calls.
fn bad_address(report: &str, library: &str) -> &'static str {
    let (is_null, is_read) = (report.contains("zero page"), report.contains("by a READ"));
    let file_functions = ["fscanf", "fgets", "getc", "fread", "fclose", "feof", "fwrite", "fseek"];
    let uses_a_file = file_functions.iter().any(|name| library.contains(name));
    if library.contains("scanf") && report.contains("by a WRITE") {
        "scanf recibe algo que no es una dirección: ¿falta un &?"
    } else if uses_a_file && is_null && is_read {
        "usa un FILE* nulo: ¿falló fopen?"
    } else if library.contains("printf_common") {
        "printf recibe para %s algo que no es una cadena"
    } else if is_null {
        NULL
    } else {
        "acceso inválido a la memoria: un índice muy fuera de rango, o un puntero sin valor"
    }
}

fn abort(report: &str) -> String {
    let thrown = report.split_once("throwing an instance of '");
    match thrown.and_then(|(_, rest)| rest.split('\'').next()) {
        Some("std::out_of_range") => "índice o valor fuera de rango (std::out_of_range)".into(),
        Some(exception) => format!("lanza una excepción que nadie atrapa ({})", quote(exception)),
        None if report.contains("size()' failed") => "índice fuera de un vector o similar".into(),
        None if report.contains("empty()' failed") => {
            "pide un elemento a un contenedor vacío".into()
        }
        None if report.contains("Assertion") => "falla una aserción".into(),
        None => "el programa aborta".into(),
    }
}

/// Memory that exists, and is not the program's to use.
fn bad_memory(kind: &str, report: &str, library: &str, place: Place) -> Option<String> {
    let verb = if report.contains("\nWRITE of size") { "escribe" } else { "lee" };
    if kind.contains("-buffer-") {
        // The report names the nearest variable, which may be a neighbour. The line is surer.
        let mut names: Vec<&str> = subscripts(place.text).iter().map(|it| it.name).collect();
        names.dedup();
        return Some(match names[..] {
            [name] if library.is_empty() => format!("{verb} fuera del arreglo {name}"),
            _ => format!("{verb} fuera de un arreglo"),
        });
    }
    let causes = [
        ("heap-use-after-free", "usa memoria que ya liberó"),
        ("stack-use-after", "usa una variable local que ya no existe"),
        ("attempting double-free", "libera dos veces la misma memoria"),
        ("attempting free", "libera memoria que no pidió"),
        ("FPE", BY_ZERO),
    ];
    causes.iter().find(|(sign, _)| kind.starts_with(sign)).map(|(_, cause)| cause.to_string())
}

/// `name[…][…]` in a line of source.
struct Subscripts<'a> {
    name: &'a str,
    count: usize,
    /// Of all of it, in bytes from 1. Compilers differ on which part they point at.
    columns: std::ops::Range<usize>,
}

fn subscripts(line: &str) -> Vec<Subscripts<'_>> {
    let (tokens, mut all) = (lexer::tokens("C++", line), Vec::new());
    for (index, name) in tokens.iter().enumerate().filter(|(_, token)| token.is_word()) {
        let (mut count, mut depth, mut end) = (0, 0, 0);
        for token in &tokens[index + 1..] {
            if depth == 0 && token.text != "[" {
                break;
            }
            count += usize::from(depth == 0);
            (depth, end) = (depth + token.nesting(), token.span().end);
        }
        if count > 0 {
            all.push(Subscripts { name: name.text, count, columns: name.start + 1..end + 1 });
        }
    }
    all
}
