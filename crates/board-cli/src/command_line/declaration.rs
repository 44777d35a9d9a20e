//! What a program says about its command line. Everything here can be built in a `const`.

use crate::Failure;

/// An option or an operand.
#[derive(Clone, Copy)]
pub struct Parameter {
    /// `--semilla` for an option, `PROBLEMA` for an operand.
    pub name: &'static str,
    pub(super) kind: Kind,
    pub(super) help: &'static str,
    pub(super) choices: fn() -> Vec<&'static str>,
    pub(super) paths: Paths,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Flag,
    Option { value_name: &'static str },
    Operand,
    OptionalOperand,
    RepeatedOperand,
}

/// The paths that a shell should offer for a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paths {
    None,
    Folders,
    Files,
}

impl Parameter {
    const fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self { name, kind, help, choices: Vec::new, paths: Paths::None }
    }

    /// An option without a value.
    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Kind::Flag, help)
    }

    /// An option whose value follows a space or `=`. In `help`, `{}` stands for its choices.
    pub const fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self::new(name, Kind::Option { value_name }, help)
    }

    /// An operand that must be given.
    pub const fn operand(name: &'static str) -> Self {
        Self::new(name, Kind::Operand, "")
    }

    /// This operand, as a last one that may be left out.
    pub const fn optional(self) -> Self {
        Self { kind: Kind::OptionalOperand, ..self }
    }

    /// This operand, as a last one that may be given any number of times, or none.
    pub const fn repeated(self) -> Self {
        Self { kind: Kind::RepeatedOperand, ..self }
    }

    /// Gives the words that the help and the shells offer as its value, as in
    /// `.choices(|| names(&VIEWS))`. It is [`crate::Arguments::choice`] that refuses any other.
    pub const fn choices(self, choices: fn() -> Vec<&'static str>) -> Self {
        Self { choices, ..self }
    }

    /// Lets the shells offer files and folders, besides any choices.
    pub const fn file(self) -> Self {
        Self { paths: Paths::Files, ..self }
    }

    /// Lets the shells offer folders, besides any choices.
    pub const fn folder(self) -> Self {
        Self { paths: Paths::Folders, ..self }
    }

    pub(super) fn is_option(&self) -> bool {
        matches!(self.kind, Kind::Flag | Kind::Option { .. })
    }

    pub(super) fn takes_value(&self) -> bool {
        self.kind != Kind::Flag
    }
}

/// The names in a table of choices and their meanings.
pub fn names<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
    table.iter().map(|&(name, _)| name).collect()
}

/// A program, or one of its commands.
#[derive(Clone, Copy)]
pub struct Command {
    /// The word that calls it.
    pub name: &'static str,
    pub(super) summary: &'static str,
    pub(super) help: Option<&'static str>,
    pub(super) parameters: &'static [Parameter],
    pub(super) commands: &'static [Command],
    pub(super) has_default: bool,
    pub(super) on_misuse: fn(Failure) -> Failure,
}

impl Command {
    /// One that takes nothing.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            summary: "",
            help: None,
            parameters: &[],
            commands: &[],
            has_default: false,
            on_misuse: std::convert::identity,
        }
    }

    /// Gives its line in the list of commands.
    pub const fn summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// Gives what `--help` prints. A command that has none is covered by its program's.
    ///
    /// | In the text | Becomes |
    /// |---|---|
    /// | `{uso}` | `juez casos PROBLEMA CARPETA [opciones]`; for a program, a line per command |
    /// | `{ordenes}` | The list of commands, with its heading |
    /// | `{opciones}` | The list of options, with its heading |
    /// | `{PROBLEMA}` | The choices of the operand of that name: `flojo, malas o sudoku` |
    pub const fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    /// Gives its operands, in order, and its options. A program's options serve all its commands.
    pub const fn parameters(self, parameters: &'static [Parameter]) -> Self {
        Self { parameters, ..self }
    }

    /// Gives the commands of a program.
    pub const fn commands(self, commands: &'static [Command]) -> Self {
        Self { commands, ..self }
    }

    /// Makes the first command the one that runs when none is named.
    pub const fn first_by_default(self) -> Self {
        Self { has_default: true, ..self }
    }

    /// Passes through `change` whatever [`Command::parse`] finds wrong after this command's name.
    pub const fn on_misuse(self, change: fn(Failure) -> Failure) -> Self {
        Self { on_misuse: change, ..self }
    }

    pub(super) fn options(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.parameters.iter().filter(|parameter| parameter.is_option())
    }

    pub(super) fn operands(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.parameters.iter().filter(|parameter| !parameter.is_option())
    }

    pub(super) fn option(&self, name: &str) -> Option<&'static Parameter> {
        self.options().find(|option| option.name == name)
    }

    pub(super) fn command_names(&self) -> Vec<&'static str> {
        self.commands.iter().map(|command| command.name).collect()
    }
}

/// A shell that completions are written for.
#[derive(Clone, Copy)]
pub(super) enum Shell {
    Bash,
    Zsh,
    Fish,
}

pub(super) const SHELLS: [(&str, Shell); 3] =
    [("bash", Shell::Bash), ("zsh", Shell::Zsh), ("fish", Shell::Fish)];

pub(super) const HELP: Parameter = Parameter::flag("--help", "Muestra esta ayuda");
pub(super) const VERSION: Parameter = Parameter::flag("--version", "Muestra la versión");
pub(super) const COMPLETION: Parameter =
    Parameter::option("--completar", "SHELL", "Escribe el autocompletado para {}")
        .choices(|| names(&SHELLS));

/// The options that every program has.
pub(super) const COMMON: [Parameter; 3] = [HELP, VERSION, COMPLETION];

/// The only options that have a short name too.
pub(super) const SHORT_NAMES: [(&str, &str); 2] = [("-h", HELP.name), ("-V", VERSION.name)];
