//! `--help`: a command's text, with its lists filled in from the declaration.

use super::declaration::{COMMON, Command, Kind, Parameter, SHORT_NAMES};

/// The columns of a terminal, at which descriptions are wrapped.
const WIDTH: usize = 80;

/// The help of `command`, if it has its own, or else that of `program`.
pub fn text(program: &Command, command: Option<&Command>) -> String {
    let subject = command.filter(|command| command.help.is_some()).unwrap_or(program);
    let mut text = subject.help.unwrap_or_default().to_owned();
    text = text.replace("{uso}", &usage(program, subject));
    text = text.replace("{ordenes}", &commands(program));
    text = text.replace("{opciones}", &options(program, subject));
    for command in [subject].into_iter().chain(subject.commands) {
        for operand in command.operands() {
            text = text.replace(&format!("{{{}}}", operand.name), &choices(operand));
        }
    }
    text
}

/// `a, b o c`, when `conjunction` is `o`.
pub fn list(words: &[&str], conjunction: &str) -> String {
    match words {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// What is said of `option`.
pub fn description(option: &Parameter) -> String {
    option.help.replace("{}", &choices(option))
}

fn choices(parameter: &Parameter) -> String {
    list(&(parameter.choices)(), "o")
}

fn usage(program: &Command, subject: &Command) -> String {
    if !subject.commands.is_empty() {
        let lines: Vec<String> = subject.commands.iter().map(|it| usage(program, it)).collect();
        // The lines after the first stand under it, past «Uso: ».
        return lines.join("\n     ");
    }
    let mut line = program.name.to_owned();
    if subject.name != program.name {
        line += &format!(" {}", subject.name);
    }
    for Parameter { name, kind, .. } in subject.operands() {
        line += &match kind {
            Kind::OptionalOperand => format!(" [{name}]"),
            Kind::RepeatedOperand => format!(" [{name}...]"),
            _ => format!(" {name}"),
        };
    }
    if subject.options().chain(program.options()).next().is_some() {
        line += " [opciones]";
    }
    line
}

/// A heading, and under it terms with their descriptions.
type Section = (String, Vec<(String, String)>);

fn commands(program: &Command) -> String {
    let rows = program.commands.iter().map(|it| (it.name.to_owned(), it.summary.to_owned()));
    table(&[("Órdenes".to_owned(), rows.collect())])
}

fn options(program: &Command, subject: &Command) -> String {
    let inherited = if subject.name == program.name { &COMMON } else { program.parameters };
    let own = subject.options().chain(inherited.iter().filter(|it| it.is_option()));
    let mut sections = vec![("Opciones".to_owned(), own.map(row).collect())];
    for command in subject.commands {
        if command.help.is_none() && command.options().next().is_some() {
            sections.push((format!("De {}", command.name), command.options().map(row).collect()));
        }
    }
    table(&sections)
}

fn row(option: &Parameter) -> (String, String) {
    let short = SHORT_NAMES.iter().find(|&&(_, long)| long == option.name);
    let term = match (short, option.kind) {
        (Some((short, long)), _) => format!("{short}, {long}"),
        (None, Kind::Option { value_name }) => format!("{} {value_name}", option.name),
        (None, _) => option.name.to_owned(),
    };
    (term, description(option))
}

fn table(sections: &[Section]) -> String {
    let rows = sections.iter().flat_map(|(_, rows)| rows);
    let widest = rows.map(|(term, _)| term.chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (heading, rows) in sections {
        lines.push(format!("{heading}:"));
        for (term, description) in rows {
            let mut term = term.as_str();
            for line in wrap(description, WIDTH.saturating_sub(widest + 4)) {
                lines.push(format!("  {term:widest$}  {line}"));
                term = "";
            }
        }
    }
    lines.join("\n")
}

/// The lines of `text`, with those longer than `width` broken at spaces.
fn wrap(text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        while let Some((overflow, _)) = rest.char_indices().nth(width)
            && let Some(space) = rest[..overflow].rfind(' ')
        {
            lines.push(&rest[..space]);
            rest = &rest[space + 1..];
        }
        lines.push(rest);
    }
    lines
}
