//! What a program's text suggests of how its puzzle gets in.
//!
//! This only chooses which routes are tried, and in what order, by its strings and by what it
//! [`Uses`]. A wrong guess costs a run: a route counts only once a puzzle sent by it was solved.

use std::collections::HashSet;

use board_core::sudoku::Board;
use runner::Code;
use runner::lexer::{self, Kind};

use super::form::{COMPACT_ROWS, Form, LAYOUTS, ONE_LINE, SPACED_ROWS};
use super::literal::{self, Literal};
use super::way::{FileName, Route};
use crate::uses::{Uses, opens};

/// The most literals, file names and data files that are tried.
const MOST_OF_A_KIND: usize = 4;

/// Ways to write a blank, which are tried if the source has them in quotes.
const OTHER_BLANKS: [&str; 8] = ["_", "*", "-", "x", "X", "?", "#", " "];

const DATA_EXTENSIONS: [&str; 8] = ["txt", "csv", "dat", "in", "sdk", "ss", "sud", "sudoku"];

/// What is used by a program that may ask or show more than we see: it takes keys that are not on
/// stdin, it draws, or it has options.
const UNSEEN: &str = "getch _getch getche _getche keyboard curses initscr wprintf tkinter \
    turtle pygame matplotlib seaborn plotly PIL cv2 ipywidgets webbrowser JFrame argparse getopt \
    getopt_long";

pub struct Survey<'a> {
    pub uses: Uses<'a>,
    /// The grids written in the sources, each with the index of its source.
    pub literals: Vec<(usize, Literal)>,
    file_names: Vec<FileName>,
    /// The folders that were handed in, whose names no file can take.
    folders: HashSet<&'a str>,
    has_options: bool,
    blanks: Vec<&'static str>,
    /// The forms of the data files that were handed in.
    own_forms: Vec<Form>,
}

impl<'a> Survey<'a> {
    pub fn new(code: &'a Code) -> Self {
        let (language, uses) = (code.language.name, Uses::of(code));
        let (mut literals, mut file_names) = (Vec::new(), Vec::<FileName>::new());
        let (mut quoted, mut has_minus_one) = (HashSet::new(), false);
        for (index, source) in code.sources.iter().enumerate() {
            literals
                .extend(literal::in_source(language, &source.text).into_iter().map(|l| (index, l)));
            let tokens = lexer::tokens(language, &source.text);
            for (at, token) in tokens.iter().enumerate() {
                let before = |count: usize| at.checked_sub(count).map_or("", |at| tokens[at].text);
                has_minus_one |= before(1) == "-" && token.text == "1";
                if token.kind == Kind::Quoted {
                    let path = token.text.get(1..token.text.len() - 1).unwrap_or_default();
                    quoted.insert(path);
                    // As in `fopen("a")` and in `ifstream file("a")`.
                    let is_opened = before(1) == "(" && (opens(before(2)) || opens(before(3)));
                    let is_new = file_names.iter().all(|name| name.path != path);
                    if (is_opened || has_data_extension(path)) && is_new && !path.is_empty() {
                        let span = token.start + 1..token.span().end - 1;
                        file_names.push(FileName { path: path.into(), source: index, span });
                        file_names.truncate(MOST_OF_A_KIND);
                    }
                }
            }
        }
        let mut blanks = vec!["0", "."];
        blanks.extend(OTHER_BLANKS.into_iter().filter(|blank| quoted.contains(blank)));
        blanks.extend(has_minus_one.then_some("-1"));
        let bare = code.data.iter().filter(|file| !file.path.contains('/'));
        let own_forms = bare.filter_map(Form::like).collect();
        let folders = code.data.iter().filter_map(|it| Some(it.path.split_once('/')?.0)).collect();
        let is_option = |text: &&str| {
            text.starts_with('-') && text.trim_start_matches('-').starts_with(char::is_alphabetic)
        };
        let has_options = uses.takes_arguments() && quoted.iter().any(is_option);
        Self { uses, literals, file_names, folders, has_options, blanks, own_forms }
    }

    /// Whether there may be more to it than a run shows.
    pub fn may_do_more(&self) -> bool {
        self.has_options || self.uses.any_of(UNSEEN)
    }

    /// Whether anything but stdin may lead into it.
    pub fn has_other_inputs(&self) -> bool {
        self.opens_files() || self.uses.takes_arguments()
    }

    /// A file's name is a sign too, since no list has every function that opens one.
    fn opens_files(&self) -> bool {
        self.uses.opens_files() || !self.file_names.is_empty()
    }

    /// The routes that are worth a try, the likeliest first. `waits` says whether the program, run
    /// with nothing, stopped to read.
    pub fn routes(&self, waits: bool) -> Vec<Route> {
        let (common_forms, other_forms) = self.forms();
        let mut routes = self.routes_in(&common_forms, waits);
        // A program that reads stdin and has a literal too mostly keeps that as an example.
        let place = if waits { common_forms.len() } else { 0 };
        let has_own_files = self.opens_files() && !self.own_forms.is_empty();
        let own_files = has_own_files.then(|| Route::OwnFiles(self.own_forms.clone()));
        routes.splice(place..place, own_files.into_iter().chain(self.literal_routes()));
        routes.extend(self.routes_in(&other_forms, waits));
        if self.uses.takes_arguments() {
            for layout in [ONE_LINE, COMPACT_ROWS] {
                let forms = self.blanks.iter().map(|blank| Form::Plain(layout, blank));
                routes.extend(forms.map(Route::Argument));
            }
        }
        if !waits {
            routes.push(Route::Stdin(Form::Plain(SPACED_ROWS, "0")));
        }
        routes
    }

    /// The forms with 0 for a blank and the student's own, and then the rest.
    fn forms(&self) -> (Vec<Form>, Vec<Form>) {
        let mut common: Vec<Form> =
            LAYOUTS.iter().map(|&layout| Form::Plain(layout, "0")).collect();
        common.extend(self.own_forms.iter().take(MOST_OF_A_KIND).cloned());
        let mut others = Vec::new();
        for blank in &self.blanks[1..] {
            others.extend(LAYOUTS[..5].iter().map(|&layout| Form::Plain(layout, blank)));
        }
        (common, others)
    }

    fn routes_in(&self, forms: &[Form], waits: bool) -> Vec<Route> {
        let mut routes = Vec::new();
        if waits {
            routes.extend(forms.iter().cloned().map(Route::Stdin));
        }
        for form in forms.iter().filter(|_| self.opens_files()) {
            for name in &self.file_names {
                let bare = name.path.rsplit(['/', '\\']).next().unwrap_or_default();
                if is_plain_name(bare) && !self.folders.contains(bare) {
                    routes.push(Route::NamedFile(bare.into(), form.clone()));
                }
                if !is_plain_name(&name.path) {
                    routes.push(Route::MovedFile(name.clone(), form.clone()));
                }
            }
            routes.extend(self.uses.takes_arguments().then(|| Route::FileArgument(form.clone())));
            routes.extend(waits.then(|| Route::AskedFile(form.clone())));
        }
        routes
    }

    /// All the puzzles at once, which serves whichever of them is solved; and then each alone. An
    /// empty grid comes last, as it is more often an auxiliary matrix than a place for the puzzle.
    fn literal_routes(&self) -> Vec<Route> {
        let puzzles = self.literals.iter().filter(|(_, literal)| literal.is_puzzle()).cloned();
        let (with_clues, empty): (Vec<_>, Vec<_>) =
            puzzles.partition(|(_, l)| l.board != Board::EMPTY);
        let mut routes = Vec::new();
        if with_clues.len() > 1 {
            routes.push(Route::Literals(with_clues.clone()));
        }
        for alone in with_clues.into_iter().chain(empty).take(MOST_OF_A_KIND) {
            routes.push(Route::Literals(vec![alone]));
        }
        routes
    }
}

fn has_data_extension(path: &str) -> bool {
    let Some((name, extension)) = path.rsplit_once('.') else { return false };
    !name.is_empty() && DATA_EXTENSIONS.contains(&extension.to_lowercase().as_str())
}

/// Whether a file of this `name` can be written in the run's folder, and nowhere else.
fn is_plain_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "._- ".contains(c);
    name.chars().all(is_plain) && !name.starts_with('.') && (1..100).contains(&name.len())
}
