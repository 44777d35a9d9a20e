//! Completion scripts for bash, zsh and fish.
//!
//! The three scripts work alike. They read the words before the cursor to find a *place*, written
//! `command:slot`. The slot is an option that awaits its value, `-` while an option's name is being
//! typed, or else the number of operands so far. Then they look the place up in a table, which is
//! made here from the declaration. They never run the program, since the `sudoku` at hand may be a
//! student's.

use super::declaration::{COMMON, Command, Kind, Parameter, Paths, Shell};
use super::help;
use crate::output::shell_word;

/// What is offered at the places that match `pattern`.
struct Offer {
    pattern: String,
    /// Each word with its description, which may be empty.
    words: Vec<(&'static str, String)>,
    paths: Paths,
}

/// The script that teaches `shell` to complete `program`.
pub fn script(program: &Command, shell: Shell) -> String {
    let template = match shell {
        Shell::Bash => include_str!("completion.bash"),
        Shell::Zsh => include_str!("completion.zsh"),
        Shell::Fish => include_str!("completion.fish"),
    };
    let mut with_value = Vec::new();
    for command in [program].into_iter().chain(program.commands) {
        for option in options(program, command) {
            if option.takes_value() && !with_value.contains(&option.name) {
                with_value.push(option.name);
            }
        }
    }
    let table: Vec<String> = offers(program).iter().map(|offer| case(offer, shell)).collect();
    template
        .replace("@PROGRAM@", program.name)
        .replace("@COMMANDS@", &program.command_names().join(" "))
        .replace("@WITH_VALUE@", &with_value.join(" "))
        .replace("@TABLE@", &table.join("\n"))
}

/// The options that `command` accepts.
fn options(program: &Command, command: &Command) -> Vec<&'static Parameter> {
    let mut options: Vec<&Parameter> = command.options().collect();
    if command.name != program.name {
        options.extend(program.options().filter(|shared| command.option(shared.name).is_none()));
    }
    options.extend(&COMMON);
    options
}

/// The table, in which the first pattern that matches counts.
fn offers(program: &Command) -> Vec<Offer> {
    let mut offers = Vec::new();
    // Until a command is named, a place has none before its colon.
    let unnamed = if program.has_default { &program.commands[0] } else { program };
    if !program.commands.is_empty() {
        let words = program.commands.iter().map(|it| (it.name, it.summary.to_owned())).collect();
        let paths = unnamed.operands().next().map_or(Paths::None, |operand| operand.paths);
        offers.push(Offer { pattern: ":0".to_owned(), words, paths });
    }
    let named = program.commands.iter().map(|command| (command.name, command));
    for (name, command) in named.chain([("", unnamed)]) {
        let options = options(program, command);
        let words = options.iter().map(|it| (it.name, help::description(it))).collect();
        offers.push(Offer { pattern: format!("{name}:-"), words, paths: Paths::None });
        for option in options {
            offers.push(values(format!("{name}:{}", option.name), option));
        }
        for (index, operand) in command.operands().enumerate() {
            if operand.kind == Kind::RepeatedOperand {
                // Nothing is offered for any other option's value.
                let pattern = format!("{name}:-*");
                offers.push(Offer { pattern, words: Vec::new(), paths: Paths::None });
                offers.push(values(format!("{name}:*"), operand));
            } else {
                offers.push(values(format!("{name}:{index}"), operand));
            }
        }
    }
    let is_empty = |offer: &Offer| offer.words.is_empty() && offer.paths == Paths::None;
    offers.retain(|offer| !is_empty(offer) || offer.pattern.ends_with('*'));
    offers
}

fn values(pattern: String, parameter: &Parameter) -> Offer {
    let words = (parameter.choices)().into_iter().map(|word| (word, String::new())).collect();
    Offer { pattern, words, paths: parameter.paths }
}

/// One row of the table, as an arm of the shell's `case`.
fn case(Offer { pattern, words, paths }: &Offer, shell: Shell) -> String {
    let mut list = Vec::new();
    for (word, description) in words {
        let description = description.lines().next().unwrap_or_default();
        list.push(match shell {
            Shell::Zsh if !description.is_empty() => shell_word(&format!("{word}:{description}")),
            Shell::Fish if !description.is_empty() => {
                format!("{word}\\t{}", shell_word(&description.replace('\\', "\\\\")))
            }
            _ => (*word).to_owned(),
        });
    }
    let list = list.join(" ");
    let paths = match paths {
        Paths::None => "none",
        Paths::Folders => "folders",
        Paths::Files => "files",
    };
    match shell {
        Shell::Fish => format!("        case '{pattern}'; set offers {list}; set paths {paths}"),
        _ => format!("        {pattern}) offers=({list}) paths={paths} ;;"),
    }
}
