//! Replies that are read as a choice, as text or as a drawing.

use super::*;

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
