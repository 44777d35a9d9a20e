use super::{Arguments, Command, Parameter, help, names};
use crate::Failure;

const SIZES: [(&str, u8); 3] = [("facil", 1), ("medio", 2), ("dificil", 3)];
const LEVEL: Parameter = Parameter::option("--nivel", "L", "Uno de {}").choices(|| names(&SIZES));
const FORCE: Parameter = Parameter::flag("--forzar", "Sin preguntar");
const THREADS: Parameter = Parameter::option("--hilos", "N", "Cuántos");
const SIZE: Parameter = Parameter::operand("TALLA").choices(|| names(&SIZES));
const TARGET: Parameter = Parameter::operand("DESTINO").folder().optional();
const FILES: Parameter = Parameter::operand("ARCHIVO").file().repeated();

const READ: Command = Command::new("leer").summary("Lee").parameters(&[FILES, LEVEL]);
const MAKE: Command = Command::new("crear")
    .summary("Crea")
    .help("Uso: {uso}\nTALLA es {TALLA}.\n{opciones}\n")
    .parameters(&[SIZE, TARGET, FORCE])
    .on_misuse(|failure| Failure::System(failure.to_string()));
const PROGRAM: Command = Command::new("p")
    .help("Uso: {uso}\n{ordenes}\n{opciones}\n")
    .parameters(&[THREADS])
    .commands(&[READ, MAKE]);

fn parse(program: Command, line: &str) -> Result<Arguments, Failure> {
    program.parse_from(lexopt::Parser::from_args(line.split_whitespace()))
}

#[test]
fn options_stand_anywhere_and_the_last_counts() {
    let line = "--nivel facil leer a --hilos=2 - --nivel difícil -- --b";
    let arguments = parse(PROGRAM, line).unwrap();
    assert_eq!(arguments.command, "leer");
    assert_eq!(arguments.choice(&LEVEL, &SIZES), Ok(Some(3)));
    assert_eq!(arguments.number(&THREADS, 1..=2), Ok(Some(2)));
    assert_eq!(arguments.values(&FILES).collect::<Vec<_>>(), ["a", "-", "--b"]);
    let overridden = parse(PROGRAM, "leer --hilos 0 --hilos 1").unwrap();
    assert!(overridden.number(&THREADS, 1..=2).is_err());
}

#[test]
fn the_first_command_may_be_the_default() {
    let program = PROGRAM.first_by_default();
    assert_eq!(parse(program, "").unwrap().command, "leer");
    assert_eq!(parse(program, "a.txt crear").unwrap().values(&FILES).count(), 2);
    let misspelt = parse(program, "lerr").unwrap_err().to_string();
    assert!(misspelt.starts_with("«lerr» no es un archivo ni una orden (leer, crear)"));
}

#[test]
fn each_misuse_is_named() {
    for (line, cause) in [
        ("", "falta la orden: debe ser leer o crear"),
        ("ver", "orden desconocida «ver»: debe ser leer o crear"),
        ("leer -x", "opción desconocida: «-x»"),
        ("leer --nivel", "falta el valor de --nivel"),
        ("leer --forzar", "--forzar es una opción de crear, no de leer"),
        ("crear", "falta TALLA"),
        ("crear a b c", "sobra el argumento «c»"),
        ("crear a --forzar=1", "la opción --forzar no lleva valor"),
    ] {
        let message = format!("{cause}; consulte p --help");
        let kind = if line.starts_with("crear") { Failure::System } else { Failure::BadInput };
        assert_eq!(parse(PROGRAM, line).unwrap_err(), kind(message));
    }
}

#[test]
fn the_help_lists_what_is_declared() {
    let of_program = "\
Uso: p leer [ARCHIVO...] [opciones]
     p crear TALLA [DESTINO] [opciones]
Órdenes:
  leer   Lee
  crear  Crea
Opciones:
  --hilos N          Cuántos
  -h, --help         Muestra esta ayuda
  -V, --version      Muestra la versión
  --completar SHELL  Escribe el autocompletado para bash, zsh o fish
De leer:
  --nivel L          Uno de facil, medio o dificil
";
    let of_command = "\
Uso: p crear TALLA [DESTINO] [opciones]
TALLA es facil, medio o dificil.
Opciones:
  --forzar   Sin preguntar
  --hilos N  Cuántos
";
    assert_eq!(help::text(&PROGRAM, Some(&READ)), of_program);
    assert_eq!(help::text(&PROGRAM, Some(&MAKE)), of_command);
}
