//! Reading the report with which a sanitizer ends a C or C++ program.
//!
//! A report names a kind of fault, and lists the calls that led to it, the innermost first. The
//! line is the first of those that is the student's own. The ones before it are the library's, and
//! tell a missing `&` from any other bad address. A report of an unknown kind says nothing.

use super::place::{Cause, Place, RECURSION, cause, quote};
use crate::{Code, LineNote, lexer};

/// A line that comes this often among the calls is a recursion.
const MANY_CALLS: usize = 5;

/// An address at which there is no memory.
const NOWHERE: &str = "Sanitizer: SEGV|Sanitizer: BUS";
const READS_A_FILE: &str = "fscanf|fgets|getc|fread|fclose|feof|fwrite|fseek";

const CAUSES: &[Cause] = &[
    (&[NOWHERE, "scanf", "by a WRITE"], "scanf recibe algo que no es una dirección: ¿falta un &?"),
    (&[READS_A_FILE, "zero page", "by a READ"], "usa un FILE* nulo: ¿falló fopen?"),
    (&[NOWHERE, "printf_common"], "printf recibe para %s algo que no es una cadena"),
    (&["null pointer|zero page"], "usa un puntero nulo"),
    (
        &[NOWHERE],
        "acceso inválido a la memoria: un índice muy fuera de rango, o un puntero sin valor",
    ),
    (&["division by zero|Sanitizer: FPE"], "división entre cero"),
    (&["variable length array"], "declara un arreglo de tamaño cero o negativo"),
    (&["heap-use-after-free"], "usa memoria que ya liberó"),
    (&["stack-use-after"], "usa una variable local que ya no existe"),
    (&["attempting double-free"], "libera dos veces la misma memoria"),
    (&["attempting free"], "libera memoria que no pidió"),
    (&["of 'std::out_of_range'"], "índice o valor fuera de rango (std::out_of_range)"),
    (&["size()' failed"], "índice fuera de un vector o similar"),
    (&["empty()' failed"], "pide un elemento a un contenedor vacío"),
    (&["Assertion"], "falla una aserción"),
];

pub fn explain(code: &Code, stderr: &str) -> Option<LineNote> {
    let is_call = |line: &&str| line.trim_start().starts_with('#');
    let is_headline = |it: &&str| it.contains(": runtime error: ") || it.contains("ERROR: Address");
    let mut lines = stderr.lines().skip_while(|line| !is_headline(line));
    let headline = lines.next()?;
    let calls = lines.skip_while(|line| !is_call(line)).take_while(is_call);
    let own = Vec::from_iter(calls.filter_map(|call| Place::find(code, call)));
    if headline.contains("stack-overflow") {
        let count = |place: &Place| own.iter().filter(|other| *other == place).count();
        return Some(own.iter().find(|place| count(place) >= MANY_CALLS)?.note(RECURSION));
    }

    let place = Place::find(code, headline).or(own.first().copied())?;
    let is_not_own = |line: &&str| !is_call(line) || Place::find(code, line).is_none();
    let report: String = stderr.split_inclusive('\n').take_while(is_not_own).collect();
    Some(place.note(if let Some((_, error)) = headline.split_once("runtime error: index ") {
        bad_index(error, place)?
    } else if headline.contains("-buffer-") {
        overflow(&report, place)
    } else if let Some(cause) = cause(CAUSES, &report) {
        cause.into()
    } else if let Some((_, thrown)) = report.split_once("throwing an instance of '") {
        format!("lanza una excepción que nadie atrapa ({})", quote(thrown.split('\'').next()?))
    } else {
        headline.contains("ABRT").then_some("el programa aborta")?.into()
    }))
}

/// The `error` goes on as in «8 out of bounds for type 'int [8][8]'».
fn bad_index(error: &str, place: Place) -> Option<String> {
    let (index, sizes) = (error.split(' ').next()?, error.split('\'').nth(1)?);
    let sizes = sizes[sizes.find('[')?..].replace('*', "…");
    let mut around = subscripts(place.text);
    around.retain(|it| it.columns.contains(&place.column));
    let Some(array) = around.iter().min_by_key(|it| it.columns.len()) else {
        return Some(format!("índice {index} fuera de un arreglo de {sizes}"));
    };
    let earlier = "[…]".repeat(array.count.saturating_sub(sizes.matches('[').count()));
    Some(format!("índice {index} fuera de {}{earlier}{sizes}", array.name))
}

/// The `report` names the nearest variable, which may be a neighbour. The line is surer, unless the
/// access was in a call to the library.
fn overflow(report: &str, place: Place) -> String {
    let verb = if report.contains("\nWRITE of size") { "escribe" } else { "lee" };
    let mut names: Vec<&str> = subscripts(place.text).iter().map(|it| it.name).collect();
    names.dedup();
    match names[..] {
        [name] if !report.contains("#0 ") => format!("{verb} fuera del arreglo {name}"),
        _ => format!("{verb} fuera de un arreglo"),
    }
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
