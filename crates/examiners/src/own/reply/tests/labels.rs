//! The labels and the openings of the teacher's answers.

use super::*;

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
