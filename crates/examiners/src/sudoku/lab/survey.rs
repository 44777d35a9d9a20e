//! What a program's text suggests of how its puzzle gets in.
//!
//! This only chooses which ways are tried, and in what order, by its strings and by what it
//! [`Uses`]. A wrong guess costs a run: a way counts only once a puzzle sent by it was solved.

use std::collections::HashSet;
use std::sync::Arc;

use board_core::sudoku::Board;
use runner::Code;
use runner::lexer::{self, Kind};

use super::literal::{self, Literal};
use super::way::{FILE_NAME, Form, LAYOUTS, Way};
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
    code: &'a Code,
    pub uses: Uses<'a>,
    /// Each source, with the grids that are written in it.
    pub sources: Vec<Form>,
    /// Each string that may be the path of a file, and its source with [`FILE_NAME`] in its place.
    paths: Vec<(&'a str, Arc<Vec<Form>>)>,
    /// Whether there may be more to it than a run shows.
    pub may_do_more: bool,
    /// The ways to write a blank besides 0.
    blanks: Vec<&'static str>,
}

impl<'a> Survey<'a> {
    pub fn new(code: &'a Code) -> Self {
        let (language, uses) = (code.language.name, Uses::of(code));
        let (mut sources, mut paths) = (Vec::new(), Vec::new());
        let (mut quoted, mut has_minus_one) = (HashSet::new(), false);
        for source in &code.sources {
            let places = literal::in_source(language, &source.text);
            sources.push(Form { file: source.clone(), places, told: String::new() });
            let tokens = lexer::tokens(language, &source.text);
            has_minus_one |= tokens.windows(2).any(|it| it[0].text == "-" && it[1].text == "1");
            for (at, token) in tokens.iter().enumerate().filter(|it| it.1.kind == Kind::Quoted) {
                let text = token.text.get(1..token.text.len() - 1).unwrap_or_default();
                quoted.insert(text);
                let before = |count: usize| at.checked_sub(count).map_or("", |at| tokens[at].text);
                // As in `fopen("a")` and in `ifstream file("a")`.
                let is_opened = before(1) == "(" && (opens(before(2)) || opens(before(3)));
                let is_a_path = (is_opened && !text.is_empty()) || has_data_extension(text);
                let is_new = paths.iter().all(|(path, _)| *path != text);
                if is_a_path && is_new && paths.len() < MOST_OF_A_KIND {
                    let mut file = source.clone();
                    file.text.replace_range(token.start + 1..token.span().end - 1, FILE_NAME);
                    paths.push((text, Arc::new(vec![Form { file, ..Form::default() }])));
                }
            }
        }
        let mut blanks = vec!["."];
        blanks.extend(OTHER_BLANKS.into_iter().filter(|blank| quoted.contains(blank)));
        blanks.extend(has_minus_one.then_some("-1"));
        let is_option = |text: &&str| {
            text.starts_with('-') && text.trim_start_matches('-').starts_with(char::is_alphabetic)
        };
        let has_options = uses.takes_arguments() && quoted.iter().any(is_option);
        let may_do_more = has_options || uses.any_of(UNSEEN);
        Self { code, uses, sources, paths, may_do_more, blanks }
    }

    /// Whether anything but stdin may lead into it.
    pub fn has_other_inputs(&self) -> bool {
        self.opens_files() || self.uses.takes_arguments()
    }

    /// A file's name is a sign too, since no list has every function that opens one.
    fn opens_files(&self) -> bool {
        self.uses.opens_files() || !self.paths.is_empty()
    }

    /// The ways that are worth a try, the likeliest first. `waits` says whether the program, run
    /// with nothing, stopped to read.
    pub fn ways(&self, waits: bool) -> Vec<Way> {
        let bare = self.code.data.iter().filter(|file| !file.path.contains('/'));
        let own = Vec::from_iter(bare.filter_map(Form::like));
        let mut common = Vec::from(LAYOUTS.map(|layout| Form::plain(layout, "0")));
        common.extend(own.iter().take(MOST_OF_A_KIND).cloned());

        // A program that reads stdin and has a literal too mostly keeps that as an example.
        let mut ways = Vec::from_iter(common.iter().filter(|_| waits).map(typing));
        if self.opens_files() && !own.is_empty() {
            let told = match &own[..] {
                [form] => format!("en lugar del que trae {}", form.file.path),
                _ => "en lugar de los que traen sus archivos".into(),
            };
            ways.push(Way { told, files: own, ..Way::default() });
        }
        ways.extend(self.in_its_source());
        ways.extend(common.iter().flat_map(|form| self.in_a_file(form, waits)));

        let mut others = Vec::new();
        for blank in &self.blanks {
            others.extend(LAYOUTS[..5].iter().map(|&layout| Form::plain(layout, blank)));
        }
        ways.extend(others.iter().filter(|_| waits).map(typing));
        ways.extend(others.iter().flat_map(|form| self.in_a_file(form, waits)));
        for layout in [LAYOUTS[2], LAYOUTS[1]].into_iter().filter(|_| self.uses.takes_arguments()) {
            for blank in ["0"].iter().chain(&self.blanks) {
                let arguments = Form::plain(layout, blank);
                let told = format!("como argumento, {}", arguments.told);
                ways.push(Way { told, arguments, ..Way::default() });
            }
        }
        ways.extend((!waits).then(|| typing(&common[0])));
        ways
    }

    /// In a file that it names, that it is given as its argument, or whose name it asks for.
    fn in_a_file(&self, form: &Form, waits: bool) -> Vec<Way> {
        let as_file = |name: &str, told: &str| Way {
            told: format!("{told}, {}", form.told),
            files: vec![form.named(name)],
            ..Way::default()
        };
        let mut ways = Vec::new();
        for (path, changed) in &self.paths {
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            let is_a_folder =
                self.code.data.iter().any(|it| it.path.starts_with(&format!("{name}/")));
            if is_plain_name(name) && !is_a_folder {
                ways.push(as_file(name, &format!("como el archivo {name}")));
            }
            if !is_plain_name(path) {
                let told = format!("como el archivo {path}");
                ways.push(Way { sources: changed.clone(), ..as_file(FILE_NAME, &told) });
            }
        }
        // A program may insist on the extension of its own file.
        let name = &form.file.path;
        if self.opens_files() && self.uses.takes_arguments() {
            let told = "en un archivo pasado como argumento";
            ways.push(Way { arguments: Form::fixed(name), ..as_file(name, told) });
        }
        if self.opens_files() && waits {
            let told = "en un archivo cuyo nombre pregunta";
            ways.push(Way { typed: Form::fixed(&format!("{name}\n")), ..as_file(name, told) });
        }
        ways
    }

    /// All its puzzles at once, which serves whichever of them is solved; and then each alone. An
    /// empty grid comes last, as it is more often an auxiliary matrix than a place for the puzzle.
    fn in_its_source(&self) -> Vec<Way> {
        let (mut all, mut each) = (self.sources.clone(), Vec::new());
        for source in &self.sources {
            each.extend(source.places.iter().filter(|it| it.is_puzzle()).map(|it| (source, it)));
        }
        let has_clues = |place: &Literal| place.is_puzzle() && place.board != Board::EMPTY;
        each.sort_by_key(|(_, place)| !has_clues(place));
        all.iter_mut().for_each(|source| source.places.retain(has_clues));

        let are_several = each.get(1).is_some_and(|(_, second)| has_clues(second));
        let mut copies = Vec::from_iter(are_several.then_some(all));
        for (source, place) in each.into_iter().take(MOST_OF_A_KIND) {
            copies.push(vec![Form { places: vec![place.clone()], ..source.clone() }]);
        }
        let told = "en lugar del que trae escrito, en una copia del código".to_owned();
        let way = Way { told, is_usual: true, ..Way::default() };
        copies.into_iter().map(|copy| Way { sources: Arc::new(copy), ..way.clone() }).collect()
    }
}

fn typing(form: &Form) -> Way {
    let told = format!("por la entrada estándar, {}", form.told);
    Way { is_usual: told.ends_with(LAYOUTS[0][2]), told, typed: form.clone(), ..Way::default() }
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
