//! Replies that are read as numbers.

use super::*;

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
