//! The command line.

use std::path::{Path, PathBuf};

use board_cli::sudoku::{Language, Notation, Origin, Original, Question, booklet};
use board_cli::{Arguments, Command, Failure, Parameter, choose, names};
use board_core::sudoku::{Format, Level, Symmetry};

const FORMATS: [(&str, Notation); 5] = [
    ("tablero", Notation::Plain(Format::Drawn)),
    ("linea", Notation::Plain(Format::Line)),
    ("matriz", Notation::Plain(Format::Matrix)),
    ("c", Notation::Literal(Language::C)),
    ("python", Notation::Literal(Language::Python)),
];
/// The format that only `generar` has.
const HTML: &str = "html";
const LEVELS: [(&str, Level); 4] = [
    ("facil", Level::Easy),
    ("medio", Level::Medium),
    ("dificil", Level::Hard),
    ("experto", Level::Expert),
];
const SYMMETRIES: [(&str, Symmetry); 4] = [
    ("ninguna", Symmetry::None),
    ("central", Symmetry::Central),
    ("espejo", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];
const MOST_THREADS: u64 = 1024;

const FILES: Parameter = Parameter::operand("ARCHIVO").file().repeated();
const FORMAT: Parameter =
    Parameter::option("--formato", "F", "{} (por omisión, tablero)").choices(|| names(&FORMATS));
const THREADS: Parameter =
    Parameter::option("--hilos", "N", "Cuántos hilos usar (por omisión, uno por núcleo)");
const FIRST: Parameter = Parameter::flag("--primera", "No comprueba si hay más soluciones");
const LIMIT: Parameter =
    Parameter::option("--limite", "N", "Deja de contar en N (por omisión, 1000000)");
const ORIGINAL: Parameter = Parameter::option(
    "--original",
    "ARCHIVO",
    "El sudoku sin empezar: dice antes qué cifras están mal",
)
.file();
const FORMAT_OR_HTML: Parameter =
    Parameter::option(FORMAT.name, "F", "También html: hojas para imprimir, con las soluciones")
        .choices(|| [names(&FORMATS), vec![HTML]].concat());
const AMOUNT: Parameter = Parameter::option("--cantidad", "N", "Cuántos sudokus (por omisión, 1)");
const SEED: Parameter =
    Parameter::option("--semilla", "S", "La misma semilla da siempre los mismos sudokus");
const LEVEL: Parameter =
    Parameter::option("--nivel", "L", "{} (por omisión, cualquiera)").choices(|| names(&LEVELS));
const SYMMETRY: Parameter = Parameter::option("--simetria", "S", "{} (por omisión, ninguna)")
    .choices(|| names(&SYMMETRIES));

const SOLVE: Command = Command::new("resolver")
    .summary("La solución; avisa si hay varias (es la orden por omisión)")
    .parameters(&[FILES, FIRST]);
const COUNT: Command =
    Command::new("contar").summary("El número de soluciones").parameters(&[FILES, LIMIT]);
const MISSING: Command = Command::new("faltantes")
    .summary("Las cifras que faltan en cada sección, fila y columna")
    .parameters(&[FILES]);
const HINT: Command = Command::new("pista")
    .summary("Las deducciones que llevan a la siguiente casilla, y nada más")
    .parameters(&[FILES, ORIGINAL]);
const EXPLAIN: Command = Command::new("explicar")
    .summary("La solución paso a paso, como razona una persona")
    .parameters(&[FILES]);
const RATE: Command = Command::new("nivel")
    .summary("facil, medio, dificil o experto, según la deducción más difícil")
    .parameters(&[FILES]);
const GENERATE: Command = Command::new("generar")
    .summary("Sudokus nuevos, con una sola solución y sin pistas de sobra")
    .parameters(&[AMOUNT, SEED, LEVEL, SYMMETRY, FORMAT_OR_HTML]);

const SUDOKU: Command = Command::new(crate::PROGRAM)
    .help(include_str!("help.txt"))
    .parameters(&[FORMAT, THREADS])
    .commands(&[SOLVE, COUNT, MISSING, HINT, EXPLAIN, RATE, GENERATE])
    .first_by_default();

pub struct Options {
    pub task: Task,
    pub notation: Notation,
    /// `None` asks for one per core.
    pub threads: Option<usize>,
}

pub enum Task {
    Answer(Question, Vec<PathBuf>),
    Generate(Order),
}

/// The puzzles that `generar` is to make.
pub struct Order {
    pub count: u64,
    pub seed: Option<u64>,
    pub level: Option<Level>,
    pub symmetry: Symmetry,
    /// Whether they go on a page to print.
    pub is_booklet: bool,
}

impl Options {
    pub fn parse() -> Result<Self, Failure> {
        let arguments = SUDOKU.parse()?;
        let is_booklet = arguments.value(&FORMAT).is_some_and(|format| format == HTML);
        if is_booklet && arguments.command != GENERATE.name {
            return Err(arguments.misuse("--formato html es solo de generar"));
        }
        let notation = match arguments.value(&FORMAT) {
            Some(format) if !is_booklet => choose(FORMAT.name, format, &FORMATS)?,
            _ => Notation::Plain(Format::Drawn),
        };
        let threads = arguments.number(&THREADS, 1..=MOST_THREADS)?.map(|count| count as usize);
        let files: Vec<PathBuf> = arguments.values(&FILES).map(PathBuf::from).collect();
        let task = match arguments.command {
            name if name == COUNT.name => {
                let limit = arguments.number(&LIMIT, 1..=u64::MAX)?;
                Task::Answer(Question::Count { limit }, files)
            }
            name if name == MISSING.name => Task::Answer(Question::Missing, files),
            name if name == HINT.name => {
                Task::Answer(Question::Hint(original(&arguments, &files)?), files)
            }
            name if name == EXPLAIN.name => Task::Answer(Question::Explain, files),
            name if name == RATE.name => Task::Answer(Question::Level, files),
            name if name == GENERATE.name => Task::Generate(order(&arguments, is_booklet)?),
            _ => Task::Answer(Question::Solve { first_only: arguments.has(&FIRST) }, files),
        };
        Ok(Self { task, notation, threads })
    }
}

fn order(arguments: &Arguments, is_booklet: bool) -> Result<Order, Failure> {
    let most = if is_booklet { booklet::MOST_PUZZLES } else { u64::MAX };
    Ok(Order {
        count: arguments.number(&AMOUNT, 1..=most)?.unwrap_or(1),
        seed: arguments.number(&SEED, 0..=u64::MAX)?,
        level: arguments.choice(&LEVEL, &LEVELS)?,
        symmetry: arguments.choice(&SYMMETRY, &SYMMETRIES)?.unwrap_or(Symmetry::None),
        is_booklet,
    })
}

/// The puzzle that the grids in `files` started from, if it was given.
fn original(arguments: &Arguments, files: &[PathBuf]) -> Result<Option<Original>, Failure> {
    let Some(path) = arguments.path(&ORIGINAL) else { return Ok(None) };
    let stdin = Path::new("-");
    let grids_come_on_stdin = files.is_empty() || files.iter().any(|file| file == stdin);
    if path == stdin && grids_come_on_stdin {
        return Err(arguments.misuse(
            "el original y el sudoku empezado no pueden venir los dos de la entrada estándar",
        ));
    }
    let origin = Origin::new(&path);
    let original = Original::new(origin.only_puzzle()?);
    original.map(Some).map_err(|failure| Failure::BadInput(origin.label(failure)))
}
