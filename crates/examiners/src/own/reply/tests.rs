//! The rule, on replies as first-year programs print them.

use board_check::Verdict;
use proptest::prelude::*;

use super::Reading;
use super::items::PLAIN;
use crate::Data;
use crate::own::ruling::{Ruling, Transcript};
use crate::own::settings::{Form, Reply};

/// Each case's input and answer.
type Cases<'a> = &'a [(&'a str, &'a str)];

const FACTORIAL: Cases = &[("3", "6"), ("5", "120"), ("7", "5040")];
const LARGEST: Cases = &[("3 9 5", "9"), ("8 2 4", "8"), ("1 2 7", "7"), ("2 4 6", "6")];
const EVENS: Cases = &[("5", "2 4"), ("9", "2 4 6 8"), ("3", "2")];
const DIVISORS: Cases = &[("12", "1 2 3 4 6 12"), ("9", "1 3 9")];
const PRIME: Cases = &[("7", "es primo"), ("9", "no es primo"), ("1", "no es primo")];
const REVERSED: Cases = &[("luna", "anul"), ("el mar", "ram le"), ("oso", "oso")];
const TRIANGLE: Cases = &[("2", "*\n**\n"), ("3", "*\n**\n***\n")];

fn with<T>(
    declared: &Reply,
    cases: Cases,
    replies: &[&str],
    f: impl Fn(Reading, &[Transcript]) -> T,
) -> T {
    let inputs = Vec::from_iter(cases.iter().map(|(input, _)| Data::Text(format!("{input}\n"))));
    let mut transcripts = Vec::new();
    for (at, (input, (_, answer))) in inputs.iter().zip(cases).enumerate() {
        transcripts.push(Transcript { input, answer, reply: replies.get(at).unwrap_or(&"") });
    }
    f(Reading::of(declared, &transcripts).unwrap().unwrap(), &transcripts)
}

fn rulings(declared: &Reply, cases: Cases, replies: &[&str]) -> Vec<Ruling> {
    assert_eq!(cases.len(), replies.len());
    with(declared, cases, replies, |reading, transcripts| reading.read(transcripts))
}

/// For each case, `+` if it is right, `-` if it is wrong and `?` if it is pending.
fn signs(rulings: &[Ruling]) -> String {
    let sign = |ruling: &Ruling| match ruling.verdict {
        Verdict::Optimal => '+',
        Verdict::Invalid => '-',
        _ => '?',
    };
    rulings.iter().map(sign).collect()
}

fn read(cases: Cases, replies: &[&str]) -> String {
    signs(&rulings(&Reply::default(), cases, replies))
}

/// The same, for a program that prints `pattern` with each `{input}` and `{answer}`.
fn read_pattern(cases: Cases, pattern: &str) -> String {
    let fill = |(input, answer): &(&str, &str)| {
        pattern.replace("{input}", input).replace("{answer}", answer)
    };
    let replies = Vec::from_iter(cases.iter().map(fill));
    read(cases, &Vec::from_iter(replies.iter().map(String::as_str)))
}

#[test]
fn the_answers_choose_the_reading() {
    let forms = |cases| with(&Reply::default(), cases, &[], |reading, _| reading.forms());
    assert_eq!(forms(FACTORIAL), [Form::Numbers]);
    assert_eq!(forms(&[("1", "x1 = 3"), ("2", "x1 = -inf")]), [Form::Numbers]);
    assert_eq!(forms(PRIME), [Form::Choice]);
    assert_eq!(forms(&[("oso", "sí"), ("luna", "no")]), [Form::Choice]);
    assert_eq!(forms(&[("oso", "SI"), ("luna", "NO"), ("no", "NO")]), [Form::Choice]);
    assert_eq!(forms(REVERSED), [Form::Text]);
    assert_eq!(forms(&[("26", "1A"), ("225", "E1")]), [Form::Text]);
    assert_eq!(forms(TRIANGLE), [Form::Drawing]);
    assert_eq!(
        forms(&[("8 9", "8.5 aprobado"), ("3 5", "4 reprobado")]),
        [Form::Numbers, Form::Choice]
    );
}

#[test]
fn a_result_is_found_wherever_the_program_always_puts_it() {
    for pattern in [
        "{input}! = {answer}",
        "{answer} es el factorial de {input}\n1. Seguir 2. Salir",
        "x_1 = {answer}.00",
        "El factorial es{answer}",
    ] {
        assert_eq!(read_pattern(FACTORIAL, pattern), "+++", "{pattern}");
    }
    assert_eq!(read_pattern(LARGEST, "{answer} es el mayor de {input}"), "++++");
    assert_eq!(read(FACTORIAL, &["1*2*3 = 6", "1*2*3*4*5 = 120", "1*2*3*4*5*6*7 = 5,040"]), "+++");
    assert_eq!(read(EVENS, &["1) 2\n2) 4", "1) 2\n2) 4\n3) 6\n4) 8", "1) 2"]), "+++");
    let table = &[("7", "7 14 21"), ("4", "4 8 12")];
    let rows = |n: i32, from: i32| {
        String::from_iter((from..=3).map(|it| format!("{n} x {it} = {}\n", n * it)))
    };
    assert_eq!(
        read(
            table,
            &[&format!("Tabla del 7\n{}", rows(7, 1)), &format!("Tabla del 4\n{}", rows(4, 0))]
        ),
        "+-"
    );
    let padded =
        |n: i32| String::from_iter((0..=3).map(|it| format!("{n} x {it} = {:3}\n", n * it)));
    assert_eq!(read(table, &[&padded(7), &padded(4)]), "--");
    assert_eq!(read(&FACTORIAL[..2], &["3 * 2 * 1 = 6", "5 * 4 * 3 * 2 * 1 = 120"]), "++");
    assert_eq!(read(&FACTORIAL[..2], &["3 * 2 * 1 = 6", "5 * 4 * 3 * 9 = 120"]), "+?");
    let miscounted = ["7 x 0 = 7\n7 x 1 = 14\n7 x 2 = 21", "4 x 0 = 4\n4 x 1 = 8\n4 x 2 = 12"];
    assert_eq!(read(table, &miscounted), "??");
    assert_eq!(read_pattern(DIVISORS, "Divisores de {input}: {answer}"), "++");
    assert_eq!(read(DIVISORS, &["1 2 3 4 6 12\nSon 6", "1 3 9\nSon 3"]), "++");
    assert_eq!(read(EVENS, &["2 4\nSon 2", "2 4 6 8\nSon 4", "2\nSon 1"]), "+++");
    assert_eq!(read(EVENS, &["Son 2 4", "Debe ser menor", "Son 2"]), "+-+");
}

#[test]
fn a_repeated_datum_earns_nothing() {
    let always_the_first = ["De 3 9 5: 3", "De 8 2 4: 8", "De 1 2 7: 1", "De 2 4 6: 2"];
    assert_eq!(read(LARGEST, &always_the_first), "-+--");
    assert_eq!(read(LARGEST, &["3 5 9", "2 4 8", "1 2 7", "2 4 6"]), "????");
    let without_the_last = ["1 2 3 4 6 son los divisores de 12", "1 3 son los divisores de 9"];
    assert_eq!(read(DIVISORS, &without_the_last), "??");
}

#[test]
fn the_answer_is_no_result_in_a_line_that_ends_in_another() {
    let divisors = &[("48 18", "6"), ("35 84", "7")];
    assert_eq!(read_pattern(divisors, "El MCD de {answer} y 0 es 0"), "??");
    assert_eq!(read_pattern(divisors, "{answer} es el MCD de los 2"), "++");
    assert_eq!(read_pattern(FACTORIAL, "{answer} = {input}!"), "+++");
}

#[test]
fn a_datum_in_a_complaint_is_not_the_answer_that_it_happens_to_be() {
    let means = &[("7 9", "8"), ("10 10", "10"), ("4 8", "6")];
    assert_eq!(read(means, &["Media: 8", "Nota no válida: 10", "Media: 6"]), "+?+");
    assert_eq!(read(means, &["Media: 8", "Media: 10", "Media: 6"]), "+++");
    assert_eq!(read(LARGEST, &["Segundo: 9", "Primero: 8", "Tercero: 7", "Tercero: 6"]), "++++");
}

#[test]
fn with_no_label_in_the_answers_a_person_tells_two_results_apart() {
    let prices = &[("100", "90"), ("50", "45")];
    assert_eq!(read(prices, &["Descuento: 90\nTotal: 10", "Descuento: 45\nTotal: 5"]), "??");
    let upper = &[("Ana", "ANA"), ("Luna", "LUNA")];
    assert_eq!(read(upper, &["Mayús: ana\nMinús: ANA", "Mayús: luna\nMinús: LUNA"]), "??");
}

#[test]
fn among_other_results_the_one_with_the_teachers_label_counts() {
    let largest = &[("3 9 5", "El mayor es 9"), ("8 2 4", "El mayor es 8")];
    assert_eq!(read(largest, &["Menor: 3\nMayor: 9", "Menor: 2\nMayor: 8"]), "++");
    assert_eq!(read(largest, &["9 es mayor\n3 es menor", "8 es mayor\n2 es menor"]), "++");
    assert_eq!(read(largest, &["Mayor:\n9\nMenor:\n3", "Mayor:\n8\nMenor:\n2"]), "++");
    assert_eq!(read(largest, &["Van:\n3\n7\nMayor: 9", "Van:\n1\nMayor: 8"]), "++");
    for crossed in [
        ["Mayor: 3\nMenor: 9", "Mayor: 2\nMenor: 8"],
        ["3 es el mayor y 9 el menor", "2 es el mayor y 8 el menor"],
        ["Menor y mayor:\n9\n3", "Menor y mayor:\n8\n2"],
        ["Mayor: 9\nMayor: 5", "Mayor: 8\nMayor: 4"],
        ["Mayor: 9\n5", "Mayor: 8\n2"],
    ] {
        assert_eq!(read(largest, &crossed), "??", "{crossed:?}");
    }
    let upper = &[("Ana", "mayúsculas: ANA"), ("Luna", "mayúsculas: LUNA")];
    assert_eq!(read(upper, &["Mayuscula: ANA\nOtra: ana", "Mayuscula: LUNA\nOtra: luna"]), "++");
    assert_eq!(read(upper, &["Mayusculas: ana\nOtra: ANA", "Mayusculas: luna\nOtra: LUNA"]), "??");
    let unchanged = &[("Ana", "mayúsculas: ANA"), ("LUZ", "mayúsculas: LUZ")];
    let copied = ["Mayúsculas: Ana\nOtra: ana", "Mayúsculas: LUZ\nOtra: luz"];
    assert_eq!(read(unchanged, &copied), "-?");
    // Its `switch` lacks a `break`.
    let days = &[("1", "día: lunes"), ("2", "día: martes"), ("3", "día: jueves"), ("4", "día: no")];
    assert!(!read(days, &["Día: lunes\nmartes", "Día: martes", "", ""]).starts_with('+'));
}

#[test]
fn labelled_results_may_come_in_any_order_but_not_crossed() {
    let circle = &[("3", "área: 28.3\nlongitud: 18.8"), ("1", "área: 3.1\nlongitud: 6.3")];
    let read = |pattern: &str| {
        let fill = |area, length| pattern.replace("{a}", area).replace("{l}", length);
        read(circle, &[&fill("28.3", "18.8"), &fill("3.1", "6.3")])
    };
    for right in [
        "{a} {l}",
        "El área es {a} y la longitud es {l}",
        "La longitud es {l} y el área es {a}",
        "{a} de área y {l} de longitud",
        "Longitud: {l}\nArea: {a}",
        "Perímetro: {l}\nEl área del círculo: {a}",
    ] {
        assert_eq!(read(right), "++", "{right}");
    }
    for crossed in [
        "Área: {l}\nLongitud: {a}",
        "Longitud: {a}\nÁrea: {l}",
        "Perímetro: {a}\nÁrea: {l}",
        "La longitud es {a} y el área es {l}",
        "{a} de longitud y {l} de área",
    ] {
        assert_eq!(read(crossed), "??", "{crossed}");
    }
}

#[test]
fn two_data_in_another_order_may_be_rightly_labelled() {
    let extremes = &[("3 9 5", "9 3"), ("8 2 4", "8 2")];
    assert_eq!(read(extremes, &["Menor: 3\nMayor: 9", "Menor: 2\nMayor: 8"]), "??");
    assert_eq!(read(extremes, &["Son 3 9", "Son 2 8"]), "--");
    let roots = &[("1 -3 2", "x1 = 2\nx2 = 1"), ("1 -1 -6", "x1 = 3\nx2 = -2")];
    assert_eq!(read(roots, &["x1 = 1\nx2 = 2", "x1 = 3\nx2 = 2"]), "?-");
}

#[test]
fn a_word_of_a_label_is_enough_to_show_it_crossed() {
    let pay =
        &[("4", "Sueldo bruto: 40\nSueldo neto: 36"), ("5", "Sueldo bruto: 50\nSueldo neto: 45")];
    assert_eq!(read(pay, &["Bruto: 40\nNeto: 36", "Neto: 50\nBruto: 45"]), "+?");
    let class = &[("9", "7 aprobados\n2 suspensos"), ("5", "4 aprobados\n1 suspensos")];
    assert_eq!(read(class, &["Suspensos: 2\nAprobados: 7", "Suspensos: 4\nAprobados: 1"]), "+?");
    let series = &[("3", "Serie: 0 1 1\nSuma: 2"), ("4", "Serie: 0 1 1 2\nSuma: 4")];
    let summed = ["0 1 1\nLa suma de la serie: 2", "0 1 1 2\nLa suma de la serie: 4"];
    assert_eq!(read(series, &summed), "++");
    assert_eq!(read(series, &["Serie: 0 1 1\n5\nSuma: 2", "Serie: 0 1 1 2\n3\nSuma: 4"]), "??");
}

#[test]
fn what_the_answers_say_before_their_result_is_not_asked_for() {
    let products = &[("3", "3 x 1 = 3\n3 x 2 = 6"), ("4", "4 x 1 = 4\n4 x 2 = 8")];
    assert_eq!(read(products, &["1 x 3 = 3\n2 x 3 = 6", "4 x 1 = 4\n4 x 2 = 6"]), "+-");
    assert_eq!(read(products, &["1x3=3\n2x3=6", "1x4=4\n2x4=8"]), "++");
    let table = |n: i32, from: i32| {
        String::from_iter((from..5).map(|it| format!("{n} x {it} = {}\n", n * it)))
    };
    let tables = &[("7", &*table(7, 1)), ("9", &*table(9, 1))];
    assert_eq!(read(tables, &[&table(7, 0), &table(9, 0)]), "--");
    let tax =
        &[("100", "IVA (21%): 21.00\nTotal: 121.00"), ("50", "IVA (21%): 10.50\nTotal: 60.50")];
    assert_eq!(read(tax, &["IVA: 21\nTotal: 121", "IVA: 10\nTotal: 60"]), "+-");
    let divisors = &[("6", "Divisores de 6: 1 2 3 6"), ("7", "Divisores de 7: 1 7")];
    assert_eq!(read(divisors, &["1 2 3 6", "1 7"]), "++");
    let reversed =
        &[("sol", "La palabra invertida es los"), ("mar", "La palabra invertida es ram")];
    assert_eq!(read(reversed, &["los", "mar"]), "+-");
    let roman =
        &[("4", "4 en romano es IV"), ("9", "9 en romano es IX"), ("5", "5 en romano es V")];
    assert_eq!(read(roman, &["IV", "IX", "IV"]), "++-");
    let menu =
        &[("1 2 3", "Resultado: 5"), ("2 4 9", "Resultado: -5"), ("7 1 1", "Opción no válida")];
    assert_eq!(read(menu, &["5", "5", "Opción no válida"]), "+-+");
    let first = &[("2 9", "9 es el mayor\nSuma: 11"), ("1 7", "7 es el mayor\nSuma: 8")];
    assert!(!read(first, &["2 es el mayor\nSuma: 11", "1 es el mayor\nSuma: 8"]).contains('+'));
}

#[test]
fn an_opening_may_be_left_out_but_not_misnumbered() {
    let parity = &[("2", "1 es impar\n2 es par"), ("3", "1 es impar\n2 es par\n3 es impar")];
    assert_eq!(read(parity, &["impar\npar", "1: impar\n2: par\n3: impar"]), "++");
    assert_eq!(read(parity, &["2 es impar\n3 es par", "3 impar\n3 par\n3 impar"]), "??");
    let powers = &[("1", "2^0 = 1\n2^1 = 2"), ("2", "2^0 = 1\n2^1 = 2\n2^2 = 4")];
    assert_eq!(read(powers, &["2^1 = 1\n2^2 = 2", "2^1 = 1\n2^2 = 2\n2^3 = 4"]), "??");
    let passes = &[
        ("3 7 9 5", "Pasada 1: 7 5 9\nPasada 2: 5 7 9"),
        ("2 40 10", "Pasada 1: 10 40"),
        ("3 8 6 4", "Pasada 1: 6 4 8\nPasada 2: 4 6 8"),
    ];
    assert_eq!(read_pattern(passes, "{answer}\nFin"), "+++");
    assert_eq!(read(passes, &["0: 7 5 9\n1: 5 7 9", "0: 10 40", "0: 6 4 8\n1: 4 6 8"]), "???");
}

#[test]
fn an_opening_that_tells_one_answer_from_another_is_asked_for() {
    let primes = &[
        ("7", "Es primo"),
        ("9", "No es primo: divisible por 3"),
        ("35", "No es primo: divisible por 5"),
        ("13", "Es primo"),
    ];
    assert_eq!(read_pattern(primes, "{answer}\nFin"), "++++");
    let kinds = &[
        ("3 3 3", "El triángulo es equilátero"),
        ("3 4 5", "El triángulo es escaleno"),
        ("1 2 9", "No forman un triángulo"),
    ];
    assert_eq!(read(kinds, &["Equilátero", "Escaleno", "No forman un triángulo"]), "+++");
    let undenied =
        ["Es primo", "Es primo: divisible por 3", "Es primo: divisible por 5", "Es primo"];
    assert_eq!(read(primes, &undenied), "+??+");
}

#[test]
fn labels_show_crossed_though_one_answer_is_an_error() {
    let division =
        &[("7 2", "Cociente: 3\nResto: 1"), ("9 4", "Cociente: 2\nResto: 1"), ("4 0", "Error")];
    let replies = |first, second| {
        read(
            division,
            &[&format!("{first} 3\n{second} 1"), &format!("{first} 2\n{second} 1"), "Error"],
        )
    };
    assert_eq!(replies("Cociente", "Resto"), "+++");
    assert_eq!(replies("Resto", "Cociente"), "??+");
}

#[test]
fn a_program_that_leaves_out_a_datum_of_the_answers_is_for_a_person() {
    let areas = &[("3 4", "Base: 3\nÁrea: 12"), ("2 5", "Base: 2\nÁrea: 10")];
    assert_eq!(read(areas, &["Área: 12", "Área: 10"]), "??");
    let ages = &[
        ("Ana\n17", "Ana es menor de edad"),
        ("Luis\n30", "Luis es mayor de edad"),
        ("Eva\n18", "Eva es mayor de edad"),
    ];
    assert_eq!(read(ages, &["Eres menor de edad", "Luis es mayor de edad", ""]), "?+-");
    let primes = &[("7", "7 es primo"), ("9", "9 no es primo")];
    assert_eq!(read(primes, &["Es primo", "9 no es primo"]), "?+");
}

#[test]
fn a_table_without_its_rows_is_for_a_person() {
    let transposed = &[("1 2 3 4", "1 3\n2 4"), ("5 6 7 8", "5 7\n6 8")];
    assert_eq!(read(transposed, &["[1, 3]\n[2, 4]", "[5, 7]\n[6, 8]"]), "++");
    assert_eq!(read(transposed, &["1 3 2 4", "5 7 6 8"]), "??");
    assert_eq!(read_pattern(transposed, "{answer}\n0 0"), "??");
    assert_eq!(read(&[("5", "2\n4"), ("7", "2\n4\n6")], &["2 4", "2 4 6"]), "++");
}

#[test]
fn a_list_with_more_items_is_wrong() {
    assert_eq!(read(EVENS, &["0, 2, 4", "0, 2, 4, 6, 8", "0, 2"]), "---");
    assert_eq!(read(EVENS, &["2\n4\n6", "2\n4\n6\n8\n10", "2\n4"]), "---");
    assert_eq!(read(EVENS, &["1 2 3 4 5", "1 2 3 4 5 6 7 8 9", "1 2 3"]), "---");
    assert_eq!(read(DIVISORS, &["1 2 3 4 6", "1 3"]), "--");
    let primes = &[("1", "Primos:"), ("3", "Primos: 2 3"), ("5", "Primos: 2 3 5")];
    assert_eq!(read(primes, &["Primos: 1", "Primos: 1 2 3", "Primos: 1 2 3 5"]), "?--");
    assert_eq!(read(primes, &["Hasta 1:", "Hasta 3: 2 3", "Hasta 5: 2 3 5"]), "+++");
    let divisors = &[("1", "1"), ("6", "1 2 3 6"), ("7", "1 7")];
    assert_eq!(read(divisors, &["Los de 1 son", "Los de 6 son\n2 3 6", "Los de 7 son\n7"]), "?--");
    assert_eq!(read(&[("2", "1"), ("4", "1 2 3")], &["0 1", "0 1 2 3"]), "--");
    let multiples = &[("3", "3 6 9 12"), ("10", "10 20 30 40")];
    assert_eq!(read(multiples, &["  0  3  6  9 12", "  0 10 20 30 40"]), "-?");
    // It takes the 0 that ends its input for one more datum.
    let squares = &[("3 4 0", "6 9 8 16"), ("5 0", "10 25")];
    let replies = ["Doble 6, cuadrado 9\nDoble 8, cuadrado 16\n", "Doble 10, cuadrado 25\n"];
    assert_eq!(read(squares, &replies), "++");
    let with_one_more = replies.map(|reply| format!("{reply}Doble 0, cuadrado 0"));
    assert!(!read(squares, &[&with_one_more[0], &with_one_more[1]]).contains('+'));
}

#[test]
fn what_may_be_the_answer_in_another_form_is_never_wrong() {
    let (pay, division) =
        (&[("58 90", "5220"), ("10 7", "70")], &[("17 5", "3 2"), ("9 2", "4 1")]);
    assert_eq!(read(pay, &["5 220.00", "70.00"]), "++");
    assert_eq!(read(division, &["cociente-3 residuo-2", "cociente-4 residuo-1"]), "??");
    assert_eq!(read(division, &["Resto: 2\nCociente: 3", "1 4"]), "?-");
    let evens = &[("1 3", "0"), ("2 4", "2"), ("4 5", "1")];
    assert_eq!(read(evens, &["No hay pares", "Hay 2 pares", "Hay 1 pares"]), "?++");
    let means = &[("7 9", "8"), ("2 3", "2.5"), ("4 8", "6")];
    assert_eq!(read(means, &["Media: 8\nBien", "Media: 2\nSuspenso", "Media: 6\nBien"]), "+-+");
    let times = &[("3725", "1 2 5"), ("7384", "2 3 4"), ("125", "0 2 5")];
    assert_eq!(read(times, &["1 h 2 min 5 s", "2 h 3 min 4 s", "2 min 5 s"]), "++?");
    let times = &[("3725", "1 2 5"), ("7384", "2 3 4"), ("3661", "1 1 1")];
    assert_eq!(read(times, &["1 h 2 min 5 s", "2 h 3 min 4 s", "uno de cada"]), "++?");
    let squares = &[("3", "1 4 9"), ("4", "1 4 9 16")];
    assert_eq!(read(squares, &["1 1\t2 4\t3 9", "1 1\t2 4\t3 9\t4 16"]), "++");
    let tie = &[("9 4 1", "9"), ("2 8 1", "8"), ("5 5 5", "5")];
    assert_eq!(read(tie, &["Mayor: 9", "Mayor: 8", "Los 3 son iguales"]), "++?");
    let larger = &[("9 3", "9"), ("2 8", "8"), ("1 7", "7")];
    assert_eq!(read(larger, &["El primero", "El segundo", "El segundo"]), "???");
    assert_eq!(read_pattern(larger, "Hola"), "---");
    assert!(
        !read(larger, &["9 es mayor que 3", "2 es menor que 8", "1 es menor que 7"]).contains('-')
    );
    assert_eq!(read(&[("20 3", "6.6667"), ("1 3", "0.3333")], &["6.67", "0.33"]), "??");
    assert_eq!(read(&[("5", "101"), ("6", "110")], &["[1, 0, 1]", "[0, 1, 1]"]), "?-");
}

#[test]
fn a_sign_belongs_to_its_number_and_a_heading_is_no_result() {
    assert_eq!(read(&[("58 90", "5220"), ("10 7", "70")], &["-$5220.00", "$70.00"]), "-+");
    assert_eq!(
        read(&[("1", "inf"), ("-1", "-inf"), ("0", "nan")], &["-inf", "INF", "-nan"]),
        "--+"
    );
    assert_eq!(read(&[("1", "-1+2i"), ("2", "3+4j")], &["1+2i", "3+4j"]).get(..1), Some("?"));
    let replies = ["Linea 1: hola\nLinea 2: hola", "Linea 1: hola"];
    assert_eq!(read(&[("2", "1 2"), ("1", "1")], &replies), "??");
}

#[test]
fn large_whole_numbers_are_compared_by_their_digits() {
    let cases = &[("21", "51090942171709440000"), ("3", "6")];
    assert_eq!(read(cases, &["Da 51090942171709440001", "Da 6"]), "-+");
    assert_eq!(read(cases, &["Da 51090942171709440000.0", "Da 6.0"]), "++");
}

#[test]
fn truncation_is_named() {
    let rulings =
        rulings(&Reply::default(), &[("20 3", "6.6667"), ("4 2", "2")], &["Da 6.6", "Da 2.0"]);
    assert_eq!(signs(&rulings), "-+");
    assert!(rulings[0].reason.starts_with("casi: trunca"), "{}", rulings[0].reason);
}

#[test]
fn a_choice_is_made_by_the_words_of_the_answers() {
    assert_eq!(read(PRIME, &["Primo.", "9 NO es un número primo", "1es primo\nNone"]), "++?");
    assert_eq!(read_pattern(PRIME, "{answer}\n¿Otra vez? sí/no"), "+++");
    assert_eq!(read(PRIME, &["es primo", "no es par", ""]), "+?-");
    assert_eq!(read(PRIME, &["¿7 es primo? true", "¿9 es primo? false", "¿1 es primo? 0"]), "++?");
    assert_eq!(read(PRIME, &["7 es primo", "9 no es primo\n9 no es primo", "1 es primo"]), "++-");
    assert_eq!(read(PRIME, &["7.0 es primo", "9.0 no es primo", "1.0 es primo"]), "++-");
    let signs = &[("1", "positivo"), ("-4", "negativo"), ("7", "positivo")];
    assert_eq!(read(signs, &["Positivo: 1", "Positivo: 0", "Positivo: 1"]), "+?+");
    // It lacks an `else`.
    assert_eq!(read(PRIME, &["es primo", "no es primo\nes primo", "no es primo\nes primo"]), "+??");
    let palindromes = &[("no son", "es palíndromo"), ("luna", "no es palíndromo")];
    assert_eq!(read_pattern(palindromes, "'{input}' {answer}"), "++");
}

#[test]
fn a_word_of_the_answers_may_be_used_for_something_else() {
    let explained = ["No tiene divisores, así que es primo", "No, 9 no es primo", "No es primo."];
    assert_eq!(read(PRIME, &explained), "??+");
    assert_eq!(read_pattern(PRIME, "El No. {input} {answer}"), "???");
    let letters = &[("9", "A"), ("8", "B"), ("10", "A")];
    assert_eq!(read(letters, &["Equivale a A", "Equivale a B", "a"]), "+++");
    assert!(!read(letters, &["Vuelva a empezar"; 3]).contains('+'));
}

#[test]
fn one_phrase_is_pending_only_where_it_may_be_right() {
    let cases = &[("1", "no es primo"), ("7", "es primo"), ("5", "es primo"), ("9", "no es primo")];
    let replies = ["1 is prime", "7 is prime", "5 is prime", "9 is composite"];
    let rulings = rulings(&Reply::default(), cases, &replies);
    assert_eq!(signs(&rulings), "-???");
    let line = r#"{ "es primo" = ["is prime"], "no es primo" = ["is composite"] }"#;
    assert!(rulings[1].for_the_teacher.ends_with(line), "{}", rulings[1].for_the_teacher);
}

#[test]
fn a_misspelt_answer_is_that_answer() {
    let leap = &[("2024", "es bisiesto"), ("2023", "no es bisiesto"), ("1900", "no es bisiesto")];
    assert_eq!(read(leap, &["Es biciesto", "No es bisietso", "Es biciesto"]), "++-");
    assert_eq!(read(leap, &["Es bisesto", "No es bisisto", "No es bisiestos"]), "++?");
    let farewell = "{answer}\nGracias por usar el detector de bisiestos";
    assert_eq!(read_pattern(leap, farewell), "+++");
    let lawful = &[("1", "es legal"), ("2", "no es legal"), ("3", "es legal")];
    assert_eq!(read(lawful, &["Es legal", "Es ilegal", "Es ilegal"]), "+?-");
    let traits = &[("1", "actitud"), ("2", "aptitud"), ("3", "actitud")];
    assert_eq!(read(traits, &["aptitud", "aptitud", "artitud"]), "-+?");
}

#[test]
fn to_deny_its_own_phrase_for_one_of_two_answers_is_to_say_the_other() {
    let parity = &[("4", "par"), ("7", "impar"), ("10", "par")];
    assert_eq!(read(parity, &["4 sí es par", "7 no es par", "10 no es par"]), "++-");
    assert_eq!(read(parity, &["Es par", "No es divisible por lo que es impar", "Es par"]), "+?+");
    assert_eq!(read(PRIME, &["¿Primo? Sí", "¿Primo? No", "¿Primo? Sí"]), "++-");
    assert_eq!(read(PRIME, &["es primo", "No, no es primo", "no es primo"]), "+?+");
    assert_eq!(read_pattern(PRIME, "¿{input} es primo? false"), "-??");
    let sign = &[("4", "positivo"), ("-1", "negativo"), ("0", "cero"), ("2", "positivo")];
    let two_ways = ["es positivo", "no es positivo", "no es positivo", "es positivo"];
    assert_eq!(read(sign, &two_ways), "+-?+");
}

#[test]
fn a_bare_truth_value_chooses_between_a_phrase_and_its_denial() {
    assert_eq!(read(PRIME, &["True", "False", "True"]), "++-");
    assert_eq!(read(PRIME, &["1", "0", "0"]), "+++");
    assert_eq!(read(PRIME, &["0", "1", "1"]), "???");
    let keyed = ["1", "0", "0"].map(|it| format!("Si es primo da 1, y sino 0: {it}"));
    let composites = &[PRIME[0], PRIME[1], ("8", "no es primo")];
    assert_eq!(read(composites, &keyed.each_ref().map(String::as_str)), "+??");
    assert_eq!(read(&[("oso", "sí"), ("luna", "no")], &["oso: True", "luna: False"]), "++");
    assert_eq!(read(PRIME, &["¿Compuesto?\nNo", "¿Compuesto?\nSí", "¿Compuesto? Sí"]), "???");
    assert_eq!(read(&[("4", "par"), ("7", "impar")], &["True", "False"]), "??");
}

#[test]
fn an_unknown_phrase_comes_with_the_line_that_settles_it() {
    let replies = ["7 es primo", "9 es compuesto", "1 no es compuesto"];
    let first = rulings(&Reply::default(), &PRIME[..2], &replies[..2]);
    assert!(
        first[1].for_the_teacher.ends_with(r#"sinonimos = { "no es primo" = ["es compuesto"] }"#)
    );
    let synonyms = vec![("no es primo".into(), vec!["es compuesto".into()])];
    let second = rulings(&Reply { synonyms, ..Reply::default() }, PRIME, &replies);
    assert_eq!(signs(&second), "++?");
    assert!(second[2].for_the_teacher.ends_with(r#"["es compuesto", "no es compuesto"] }"#));
}

#[test]
fn a_number_and_a_word_are_both_needed() {
    let cases = &[("8 9", "8.5 aprobado"), ("3 5", "4 reprobado")];
    assert_eq!(read(cases, &["Promedio: 8.50\nEstás aprobado", "Reprobado con 4.0"]), "++");
    assert_eq!(read(cases, &["8.5 reprobado", "5 reprobado"]), "--");
    assert_eq!(read(cases, &["8.5", "4"]), "--");
}

#[test]
fn a_word_that_every_answer_has_may_be_an_item_of_its_list() {
    let list = |last: usize, [three, five]: [&str; 2]| {
        let item = |it: usize| match (it % 3, it % 5) {
            (0, 0) => format!("{three}{five}\n"),
            (0, _) => format!("{three}\n"),
            (_, 0) => format!("{five}\n"),
            _ => format!("{it}\n"),
        };
        String::from_iter((1..=last).map(item))
    };
    let (short, long) = (list(15, ["Fizz", "Buzz"]), list(20, ["Fizz", "Buzz"]));
    let cases = &[("15", &*short), ("20", &*long)];
    assert_eq!(read_pattern(cases, "{answer}"), "++");
    assert_eq!(read(cases, &[&list(15, ["Buzz", "Fizz"]), &list(20, ["", ""])]), "?-");
    let numbers_first = |list: &str| {
        let (numbers, words): (Vec<_>, Vec<_>) = list.lines().partition(|it| it.len() < 3);
        [numbers, words].concat().join("\n")
    };
    assert_eq!(read(cases, &[&numbers_first(&short), &numbers_first(&long)]), "??");
}

#[test]
fn text_may_have_a_label_and_repeat_its_input() {
    assert_eq!(read_pattern(REVERSED, "«{input}» al revés es: {answer}."), "+++");
    assert_eq!(read_pattern(REVERSED, "Al revés: {input}"), "--+");
    assert_eq!(read_pattern(REVERSED, "Al revés es{answer}"), "???");
    let last_word = &[("hola mundo", "mundo"), ("el mar azul", "azul")];
    assert_eq!(read_pattern(last_word, "{input}"), "??");
}

#[test]
fn case_counts_only_where_it_is_the_exercise() {
    let upper = &[("año", "AÑO"), ("Luna", "LUNA")];
    assert_eq!(
        (read_pattern(upper, "Da {answer}"), read_pattern(upper, "Da {input}")),
        ("++".into(), "--".into())
    );
    let labelled = &[("año", "En mayúsculas: AÑO"), ("Luna", "En mayúsculas: LUNA")];
    assert_eq!(read(labelled, &["Da AÑO", "Da Luna"]), "+-");
    let both = &[("Ana", "Alta: ANA\nBaja: ana"), ("Luz", "Alta: LUZ\nBaja: luz")];
    assert_eq!(read(both, &["ANA\nana", "Luz\nLuz"]), "+-");
    assert_eq!(read(&[("oso", "Al revés: oso"), ("sol", "Al revés: los")], &["OSO", "LOS"]), "++");
    let days = &[("1", "lunes"), ("3", "miércoles"), ("6", "sábado"), ("7", "domingo")];
    assert_eq!(read(days, &["Es Lunes", "Es Miercoles", "Es SABADO", "Es lunes"]), "+++-");
    assert_eq!(read(days, &["Es Lunes", "Es Mi?rcoles", "Es Sábado", "Hoy no hay clase"]), "+?+?");
    assert_eq!(read(days, &["Lunes", "Miércoles", "Sábado", "Festivo"]), "+++?");
}

#[test]
fn a_drawing_is_its_rows_in_order() {
    assert_eq!(read_pattern(TRIANGLE, "\nAltura {input}:\n-----\n{answer}\nFin"), "++");
    assert_eq!(read(TRIANGLE, &["**\n*\n", "  *\n **\n***\n"]), "--");
    assert_eq!(read(TRIANGLE, &["* \n** \n", " *\n\n *  *\n\n *  *  *\n"]), "++");
    assert_eq!(read(TRIANGLE, &["#\n##\n", "*\n**\n***\nCon while:\n*\n**\n***\n"]), "??");
    assert_eq!(read(TRIANGLE, &["*\n\n**\n", "*\n\n**\n***\n"]), "+?");
    assert_eq!(read_pattern(TRIANGLE, "*******\n* Hola *\n{answer}*******\nFin"), "??");
    assert_eq!(read(TRIANGLE, &["*\n**\n***\n", "*\n**\n***\n****\n"]), "--");
    assert_eq!(read(TRIANGLE, &["Triángulo: *\n**\n", "*\n**\n***Pulse una tecla"]), "??");
    let hollow = &[("4", "* * * *\n*     *\n* * * *\n"); 2];
    assert_eq!(read(hollow, &["****\n*  *\n****\n", "* * * *\n*   *\n* * * *\n"]), "?-");
    let (digits, drawn) =
        (&[("2", "1\n12\n")], Reply { form: Some(Form::Drawing), ..Reply::default() });
    assert_eq!(signs(&rulings(&drawn, digits, &["1\n12\n123\n"])), "-");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn numbers_are_scanned_as_the_standard_library_parses_them(
        words in prop::collection::vec(r"-?[0-9]{1,20}(\.[0-9]{1,5})?(e-?[0-9]{1,2})?|[a-h]{1,4}", 0..8),
    ) {
        let plainly = Vec::from_iter(words.iter().filter_map(|word| word.parse::<f64>().ok()));
        let scanned = PLAIN.numbers(&words.join(" "));
        prop_assert_eq!(Vec::from_iter(scanned.iter().map(|number| number.value)), plainly);
    }

    /// Whatever its pattern, a program is right exactly where its result is the answer.
    #[test]
    fn a_program_that_prints_by_one_pattern_gets_its_true_mark(
        parts in prop::collection::vec(prop::sample::select(&["{a}", "{b}", "2027", "con", "\n"][..]), 0..5),
        at in 0..5_usize,
        mistakes in prop::collection::vec(any::<bool>(), 4),
    ) {
        let data = [(13, 4), (27, 9), (8, 31), (55, 6)];
        let cases = data.map(|(a, b)| (format!("{a} {b}"), (a * b).to_string()));
        let (mut replies, mut truth) = (Vec::new(), String::new());
        for ((a, b), is_wrong) in data.into_iter().zip(mistakes) {
            let (mut parts, result) = (parts.clone(), format!("da {}", a * b + i32::from(is_wrong)));
            parts.insert(at.min(parts.len()), &result);
            replies.push(parts.join(" ").replace("{a}", &a.to_string()).replace("{b}", &b.to_string()));
            truth.push(if is_wrong { '-' } else { '+' });
        }
        let cases = cases.each_ref().map(|(input, answer)| (&**input, &**answer));
        prop_assert_eq!(read(&cases, &Vec::from_iter(replies.iter().map(String::as_str))), truth);
    }

    #[test]
    fn no_text_makes_a_reading_panic(
        texts in prop::collection::vec("(a: )?[-0-9.,e$ñÁ\u{301}a*: \n]{0,12}(\ne=1)?", 6),
        form in prop::sample::select(&[None, Some(Form::Choice), Some(Form::Text), Some(Form::Drawing)][..]),
    ) {
        let inputs = [&texts[0], &texts[1]].map(|text| Data::Text(text.clone()));
        let cases = [0, 1].map(|at| Transcript { input: &inputs[at], answer: &texts[2 + at], reply: &texts[4 + at] });
        if let Ok(Some(reading)) = Reading::of(&Reply { form, ..Reply::default() }, &cases) {
            for (ruling, case) in reading.read(&cases).into_iter().zip(cases) {
                prop_assert!(case.reply.get(ruling.result).is_some());
            }
        }
    }
}
