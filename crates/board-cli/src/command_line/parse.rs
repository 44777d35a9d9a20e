//! Holding a command line to its declaration, with every error in Spanish.
//!
//! Options may stand anywhere, even before the command. The first word that is no option names the
//! command, and the following ones are its operands.

use std::ffi::OsString;
use std::path::Path;

use super::arguments::{Arguments, choose};
use super::declaration::{COMPLETION, Command, HELP, Kind, SHELLS, SHORT_NAMES, VERSION};
use super::{completion, help};
use crate::{Failure, print, quote};

impl Command {
    /// Reads the arguments of this process. `--help`, `--version` and `--completar` are answered
    /// here, and end the program with [`Failure::Done`].
    pub fn parse(&self) -> Result<Arguments, Failure> {
        self.parse_from(lexopt::Parser::from_env())
    }

    pub(super) fn parse_from(&self, words: lexopt::Parser) -> Result<Arguments, Failure> {
        let mut parser = Parser {
            program: self,
            command: self.commands.is_empty().then_some(self),
            words,
            operands: 0,
            arguments: Arguments { program: self.name, command: self.name, given: Vec::new() },
        };
        match parser.read_all() {
            Ok(()) => Ok(parser.arguments),
            Err(failure) => Err((parser.command.unwrap_or(self).on_misuse)(failure)),
        }
    }
}

struct Parser<'a> {
    program: &'a Command,
    /// The command, once it is known. A program without commands is its own.
    command: Option<&'a Command>,
    words: lexopt::Parser,
    /// How many operands have been read.
    operands: usize,
    arguments: Arguments,
}

impl Parser<'_> {
    fn read_all(&mut self) -> Result<(), Failure> {
        loop {
            match self.words.next() {
                Ok(None) => return self.finish(),
                Ok(Some(lexopt::Arg::Value(word))) => self.read_word(word)?,
                Ok(Some(lexopt::Arg::Short(letter))) => self.read_option(&format!("-{letter}"))?,
                Ok(Some(lexopt::Arg::Long(name))) => {
                    let name = format!("--{name}");
                    self.read_option(&name)?;
                }
                // lexopt's only complaint here is a value after the `=` of the flag just read.
                Err(_) => {
                    let flag = self.arguments.given.last().map_or("", |&(name, _)| name);
                    return self.misuse(&format!("la opción {flag} no lleva valor"));
                }
            }
        }
    }

    fn read_option(&mut self, typed: &str) -> Result<(), Failure> {
        let short = SHORT_NAMES.iter().find(|&&(short, _)| short == typed);
        let name = short.map_or(typed, |&(_, long)| long);
        if name == HELP.name {
            return answer(help::text(self.program, self.command));
        }
        if name == VERSION.name {
            return answer(format!("{} {}\n", self.program.name, env!("CARGO_PKG_VERSION")));
        }
        if name == COMPLETION.name {
            let shell = choose(name, &self.read_value(name)?, &SHELLS)?;
            return answer(completion::script(self.program, shell));
        }
        // The command may be still to come, so `finish` sees that the option is one of its own.
        let mut owners =
            self.command.into_iter().chain([self.program]).chain(self.program.commands);
        let Some(option) = owners.find_map(|owner| owner.option(name)) else {
            return self.misuse(&format!("opción desconocida: {}", quote(name)));
        };
        let value = if option.takes_value() { self.read_value(name)? } else { OsString::new() };
        self.arguments.given.push((option.name, value));
        Ok(())
    }

    fn read_value(&mut self, option: &str) -> Result<OsString, Failure> {
        self.words.value().or_else(|_| self.misuse(&format!("falta el valor de {option}")))
    }

    fn read_word(&mut self, word: OsString) -> Result<(), Failure> {
        if let Some(command) = self.command {
            return self.read_operand(command, word);
        }
        self.command = self.program.commands.iter().find(|command| word == command.name);
        if self.command.is_some() {
            return Ok(());
        }
        let (text, names) = (word.to_string_lossy(), self.program.command_names());
        if !self.program.has_default {
            let names = help::list(&names, "o");
            return self.misuse(&format!("orden desconocida {}: debe ser {names}", quote(&text)));
        }
        let is_misspelt_command =
            text.chars().all(char::is_alphabetic) && !Path::new(&word).exists();
        if is_misspelt_command {
            let (word, names) = (quote(&text), names.join(", "));
            return self.misuse(&format!("{word} no es un archivo ni una orden ({names})"));
        }
        self.command = self.program.commands.first();
        self.read_word(word)
    }

    fn read_operand(&mut self, command: &Command, word: OsString) -> Result<(), Failure> {
        let repeated = command.operands().find(|operand| operand.kind == Kind::RepeatedOperand);
        let Some(operand) = command.operands().nth(self.operands).or(repeated) else {
            return self.misuse(&format!("sobra el argumento {}", quote(&word.to_string_lossy())));
        };
        self.operands += 1;
        self.arguments.given.push((operand.name, word));
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Failure> {
        let command = match self.command {
            Some(command) => command,
            None if self.program.has_default => &self.program.commands[0],
            None => {
                let names = help::list(&self.program.command_names(), "o");
                return self.misuse(&format!("falta la orden: debe ser {names}"));
            }
        };
        self.arguments.command = command.name;
        for &(name, _) in &self.arguments.given {
            let is_declared = command.parameters.iter().any(|parameter| parameter.name == name);
            if !is_declared && self.program.option(name).is_none() {
                let owners = self.program.commands.iter().filter(|it| it.option(name).is_some());
                let owners: Vec<&str> = owners.map(|owner| owner.name).collect();
                let (owners, command) = (help::list(&owners, "y"), command.name);
                return self.misuse(&format!("{name} es una opción de {owners}, no de {command}"));
            }
        }
        for operand in command.operands() {
            // An empty one is what a script passes for a variable that it never set.
            let is_missing = self.arguments.value(operand).is_none_or(|value| value.is_empty());
            if operand.kind == Kind::Operand && is_missing {
                return self.misuse(&format!("falta {}", operand.name));
            }
        }
        Ok(())
    }

    fn misuse<T>(&self, cause: &str) -> Result<T, Failure> {
        Err(self.arguments.misuse(cause))
    }
}

/// Prints `text`, after which nothing is left to do.
fn answer(text: String) -> Result<(), Failure> {
    print(text)?;
    Err(Failure::Done)
}
