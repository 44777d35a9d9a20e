//! First-year programs, right and wrong, each as what it prints on every case of an exercise.
//!
//! A row's verdicts have a sign for each case: `+` right, `-` wrong, `?` pending.

use board_check::Verdict;

use super::{Reader, Transcript, read_long};
use crate::Data;
use crate::own::Tolerance;
use crate::own::attempt::Output;

/// The verdicts that are due, and the program's outputs, with `|` between two cases.
type Row = (&'static str, &'static str);

fn sign(verdict: Verdict) -> char {
    match verdict {
        Verdict::Optimal => '+',
        Verdict::Invalid => '-',
        _ => '?',
    }
}

struct Exercise {
    name: &'static str,
    tolerance: Option<f64>,
    /// With `|` between two cases.
    inputs: &'static str,
    answers: &'static str,
}

impl Exercise {
    /// The verdicts on `outputs`, of a program with this `source`, which prints all up to a `¦`
    /// before its last read. A `‖` is a `|` that it prints.
    fn verdicts(&self, source: &str, outputs: &str) -> String {
        let outputs = Vec::from_iter(outputs.split('|'));
        let mut transcripts = Vec::new();
        for ((input, answer), output) in
            self.inputs.split('|').zip(self.answers.split('|')).zip(&outputs)
        {
            let output = output.replace('¦', "").replace('‖', "|") + "\n";
            transcripts.push(Transcript { input: input.into(), answer: answer.into(), output });
        }
        let tolerance = Tolerance { absolute: self.tolerance, relative: None };
        let reader = Reader { tolerance, name: self.name, sources: vec![source] };
        let prompts = |case: usize| Ok(outputs[case].split_once('¦').map(|(text, _)| text.into()));
        reader.read(&transcripts, prompts).unwrap().iter().map(|it| sign(it.verdict)).collect()
    }

    fn check(&self, rows: &[Row]) {
        let mut faults = Vec::new();
        for (due, outputs) in rows {
            let found = self.verdicts("", outputs);
            if found != *due {
                faults.push(format!("{found} and not {due}: {outputs:?}"));
            }
        }
        assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    }
}

const MEAN: Exercise = Exercise {
    name: "promedio",
    tolerance: Some(0.01),
    inputs: "2\n7\n8|3\n1\n2\n3|3\n10\n6\n6",
    answers: "7.5|2.0|7.33",
};

#[test]
fn prompts_labels_and_echoes_fail_no_right_program() {
    MEAN.check(&[
        ("+++", "7.5|2|7.333333"),
        ("+++", "El promedio es7.50.|El promedio es2.00.|El promedio es7.33."),
        ("+++", "Media: 7,50|Media: 2,00|Media: 7,33"),
        ("+++", "7.51|1.99|7.34"),
        ("+++", "7.5e+00|2e0|0.733e1"),
        ("+++", "Nota 1: Nota 2: 7.5|Nota 1: Nota 2: Nota 3: 2|Nota 1: Nota 2: Nota 3: 7.33"),
        ("+++", "n[0]=n[1]=7.5|n[0]=n[1]=n[2]=2|n[0]=n[1]=n[2]=7.33"),
        ("+++", "Dame la 1 Dame la 2 7.5|Dame la 1 Dame la 2 Dame la 3 2|Dame la 1 Dame la 2 Dame la 3 7.33"),
        ("+++", "Tarea 2\nNotas (0-10)\n7.5|Tarea 2\nNotas (0-10)\n2|Tarea 2\nNotas (0-10)\n7.33"),
        ("+++", "Media de 2 notas: 7.5|Media de 3 notas: 2|Media de 3 notas: 7.33"),
        ("+++", "7.5 es la media de 2|2 es la media de 3|7.33 es la media de 3"),
        ("+++", "2\n7\n8\n7.5|3\n1\n2\n3\n2|3\n10\n6\n6\n7.33"),
        ("+++", "Notas: [7.0, 8.0] Media: 7.5|Notas: [1.0, 2.0, 3.0] Media: 2.0|Notas: [10.0, 6.0, 6.0] Media: 7.33"),
        ("+++", "Suma: 15\nPromedio: 7.5|Suma: 6\nPromedio: 2|Suma: 22\nPromedio: 7.33"),
        ("+++", "Es 7.5 de 10\n1. Otra\n2. Salir|Es 2 de 10\n1. Otra\n2. Salir|Es 7.33 de 10\n1. Otra\n2. Salir"),
        ("+++", "Va 7, ¦Sale 7.5|Va 1, Va 1.5, ¦Sale 2|Va 10, Va 8, ¦Sale 7.33"),
    ]);
}

#[test]
fn a_wrong_result_is_wrong_though_a_prompt_or_an_echo_holds_the_answer() {
    MEAN.check(&[
        ("-+-", "7|2|7"),
        ("-+-", "7.52|2|7.3"),
        ("---", "-7.5|-2|-7.33"),
        ("---", "||"),
        ("---", "nan|nan|nan"),
        ("+--", "El promedio es 7.5|El promedio es 7.5|El promedio es 7.5"),
        ("---", "Nota 1: Nota 2: 15|Nota 1: Nota 2: Nota 3: 6|Nota 1: Nota 2: Nota 3: 22"),
        ("---", "Nota 1: Nota 2: |Nota 1: Nota 2: Nota 3: |Nota 1: Nota 2: Nota 3: "),
        ("---", "Notas 7 8: 5|Notas 1 2 3: 1.5|Notas 10 6 6: 5.5"),
        ("---", "Tarea 2. Media: 8|Tarea 2. Media: 3|Tarea 2. Media: 6"),
    ]);
}

#[test]
fn a_result_that_completes_an_echo_is_not_taken_for_it() {
    let (inputs, answers) = ("2\n0\n0|1\n1|2\n7\n8", "0|1|7.5");
    let exercise = Exercise { inputs, answers, ..MEAN };
    exercise.check(&[("+++", "De 2: De 2: Es 0|De 1: Es 1|De 2: De 2: Es 7.5")]);
    assert!(!exercise.verdicts("", "Son 2. Media 0 de 2").contains('-'));
    assert_eq!(exercise.verdicts("'/10'", "De 2 es: 0/10|De 1 es: 1/10|De 2 es: 7.5/10"), "+++");
    assert!(!exercise.verdicts("", "Dame los 2: |Dame el 1: |Dame los 2: ").contains('+'));
}

#[test]
fn many_numbers_never_pass() {
    MEAN.check(&[
        ("---", "15 7 7.5|6 2.5 2|22 7 7.33"),
        ("---", "7.5 15|2 6|7.33 22"),
        ("???", "a=7.5 b=15|a=2 b=6|a=7.33 b=22"),
        ("???", "Suma: 15\nMedia: 7.5|Suma: 6\nMedia: 2.0\nY: 9|Suma: 22\nMedia: 7.33"),
        (
            "???",
            "Promedio: 5\nPromedio: 7.5|Promedio: 1.5\nPromedio: 2|Promedio: 5.5\nPromedio: 7.33",
        ),
    ]);
    for (gap, label) in [(" ", ""), ("\n", ""), ("\n", "El promedio es "), (", ", "quizá ")] {
        let spray = |from: usize, to: usize| -> String {
            (from..=to)
                .step_by(5)
                .map(|it| format!("{label}{:.2}{gap}", it as f64 / 100.0))
                .collect()
        };
        let always = spray(0, 1000);
        assert_eq!(MEAN.verdicts("", &[&*always; 3].join("|")), "---");
        assert!(!MEAN.verdicts("", &spray(0, 750)).contains('+'));
        let fitted = [spray(700, 750), spray(100, 200), spray(603, 733)].join("|");
        assert!(!MEAN.verdicts("", &fitted).contains('+'), "{label}");
    }
}

#[test]
fn one_case_is_enough_when_the_source_shows_the_prompts() {
    let source = r#"printf("Ejercicio 4\nGrupo: 12\n"); printf("Notas de 0 a 10: ");"#;
    assert_eq!(MEAN.verdicts(source, "Ejercicio 4\nGrupo: 12\nNotas de 0 a 10: 7.5"), "+");
    assert_eq!(MEAN.verdicts(source, "Grupo: 12\n7.5"), "+");
    assert_eq!(MEAN.verdicts(source, "Ejercicio 4\nNotas de 0 a 10: 7.6"), "-");
    assert_eq!(MEAN.verdicts("", "Ejercicio 4\nNotas de 0 a 10: 7.5"), "?");
}

#[test]
fn an_answer_that_is_one_of_the_inputs_is_told_from_their_echo() {
    let (inputs, answers) = ("3 9 5|8 2 4|1 6 7", "9|8|7");
    Exercise { name: "ej2", tolerance: None, inputs, answers }.check(&[
        ("+++", "De 3, 9 y 5 es 9|De 8, 2 y 4 es 8|De 1, 6 y 7 es 7"),
        ("+++", "9 es el mayor de 3, 9, 5|8 es el mayor de 8, 2, 4|7 es el mayor de 1, 6, 7"),
        ("+++", "3 9 5\n9|8 2 4\n8|1 6 7\n7"),
        ("+++", "Dame 3 datos: Mayor 9|Dame 3 datos: Mayor 8|Dame 3 datos: Mayor 7"),
        ("---", "De 3, 9 y 5 es 3|De 8, 2 y 4 es 2|De 1, 6 y 7 es 1"),
        ("--+", "De 3, 9 y 5 es 5|De 8, 2 y 4 es 4|De 1, 6 y 7 es 7"),
        ("---", "3 9 5|8 2 4|1 6 7"),
        ("---", "3 5 9|2 4 8|1 6 7"),
        ("???", "a=3 b=9 c=5|a=8 b=2 c=4|a=1 b=6 c=7"),
        ("???", "Mayor 9, lugar 2|Mayor 8, lugar 1|Mayor 7, lugar 3"),
    ]);
    let (inputs, answers) = ("1|2|5|20", "1|2|120|2432902008176640000");
    Exercise { name: "factorial", tolerance: None, inputs, answers }.check(&[
        ("++++", "1! = 1|2! = 2|5! = 120|20! = 2432902008176640000"),
        ("++++", "El factorial de 1 es 1|El factorial de 2 es 2|El factorial de 5 es 120.0|El factorial de 20 es 2,432,902,008,176,640,000"),
        ("----", "El factorial de 1 es 0|El factorial de 2 es 0|El factorial de 5 es 0|El factorial de 20 es 0"),
        ("+++-", "1|2|120|2432902008176640001"),
        ("+++?", "1|2|120|2.4329e+18"),
    ]);
}

#[test]
fn a_list_stands_or_falls_whole() {
    let (inputs, answers) = ("3|6|12", "2 3|2 3 5|2 3 5 7 11");
    Exercise { name: "primos", tolerance: None, inputs, answers }.check(&[
        ("+++", "Hasta 3: 2, 3|Hasta 6: 2, 3, 5|Hasta 12: 2, 3, 5, 7, 11"),
        ("+++", "[2,3]|[2,3,5]|[2,3,5,7,11]"),
        ("+++", "1. 2\n2. 3|1. 2\n2. 3\n3. 5|1. 2\n2. 3\n3. 5\n4. 7\n5. 11"),
        ("+++", "3\n2 3|6\n2 3 5|12\n2 3 5 7 11"),
        ("---", "Primos: 1 2 3|Primos: 1 2 3 5|Primos: 1 2 3 5 7 11"),
        ("---", "n: 1\n2\n3|n: 1\n2\n3\n5|n: 1\n2\n3\n5\n7\n11"),
        ("++-", "2 3|2 3 5|2 3 5 7 9 11"),
        ("+--", "2 3|2 3 5 6|2 3 5 7 11 12"),
        ("---", "3 2|5 3 2|11 7 5 3 2"),
        ("--", "n: 1 es primo\n2 es primo\n3 es primo|n: 1 es primo\n2 es primo\n3 es primo\n5 es primo"),
    ]);
    Exercise { name: "tabla", tolerance: None, inputs: "2|5", answers: "2 4 6|5 10 15" }.check(&[
        ("++", "Tabla del 2\n2 x 1 = 2\n2 x 2 = 4\n2 x 3 = 6|Tabla del 5\n5 x 1 = 5\n5 x 2 = 10\n5 x 3 = 15"),
        ("--", "2 x 1 = 3\n2 x 2 = 4\n2 x 3 = 5|5 x 1 = 6\n5 x 2 = 7\n5 x 3 = 8"),
    ]);
    let (inputs, answers) = ("3\n3 1 2|2\n4 9", "1 2 3|4 9");
    Exercise { name: "ordenar", tolerance: None, inputs, answers }.check(&[
        ("++", "Antes: 3 1 2\nDespués: 1 2 3|Antes: 4 9\nDespués: 4 9"),
        ("--", "Antes: 3 1 2\nDespués: 3 2 1|Antes: 4 9\nDespués: 9 4"),
    ]);
}

/// The outputs of a program that prints `text` for each of the `inputs`.
fn printing(inputs: &str, text: impl Fn(u32) -> String) -> String {
    Vec::from_iter(inputs.split('|').map(|input| text(input.parse().unwrap()))).join("|")
}

#[test]
fn no_prompt_or_echo_completes_a_list() {
    let (inputs, answers) = ("12|7|16", "1 2 3 4 6 12|1 7|1 2 4 8 16");
    let divisors = Exercise { name: "divisores", tolerance: None, inputs, answers };
    // Each prints its row for the divisors from the first number up to `n` less the second.
    for (due, (from, short), [opening, row, closing]) in [
        ("+++", (1, 0), ["", "D es divisor de N\n", ""]),
        ("---", (1, 1), ["", "D es divisor de N\n", ""]),
        ("+++", (1, 0), ["", "D ", "son los divisores de N"]),
        ("?+?", (1, 1), ["", "D ", "son los divisores de N"]),
        ("?+?", (1, 1), ["", "D ", "\nNúmero: N"]),
        ("+++", (1, 1), ["", "D ", "y N"]),
        ("+++", (1, 0), ["", "[D]", ""]),
        ("+++", (1, 0), ["Mayor o igual a 1: ¦", "D ", ""]),
        ("---", (2, 0), ["Mayor o igual a 1: ¦", "D ", ""]),
        ("---", (2, 0), ["1. Divisores\n¦", "D\n", ""]),
        ("?+?", (2, 0), ["Dame n >= 1 ¦", "D ", ""]),
        ("+++", (2, 0), ["n: ¦Divisores: 1 ", "D ", ""]),
        ("+++", (2, 0), ["1 ¦", "D ", ""]),
    ] {
        let outputs = printing(inputs, |n| {
            let listed = (from..=n - short).filter(|divisor| n % divisor == 0);
            let rows: String =
                listed.map(|divisor| row.replace('D', &divisor.to_string())).collect();
            format!("{opening}{rows}{closing}").replace(" N", &format!(" {n}"))
        });
        assert_eq!(divisors.verdicts(&format!("{opening:?}"), &outputs), due, "{outputs}");
    }
    divisors.check(&[("+++", "1 -2 -3 -4 -6 -12 -|1 -7 -|1 -2 -4 -8 -16 -")]);
}

#[test]
fn an_echo_is_no_answer_where_the_list_is_empty() {
    let (inputs, answers) = ("6|7|1", "1 2 3 6|1 7|1");
    Exercise { name: "divisores", tolerance: None, inputs, answers }.check(&[
        ("+++", "Divisores de 6 : 1 2 3 6|Divisores de 7 : 1 7|Divisores de 1 : 1"),
        ("--?", "Divisores de 6 : 1 2 3|Divisores de 7 : 1|Divisores de 1 : "),
    ]);
}

#[test]
fn an_answer_with_phrases_of_its_own_is_right_as_it_stands() {
    for answers in [
        "1 + 2 + 3 + 4 = 10|1 + 2 + 3 + 4 + 5 = 15",
        "Tabla del 4\n8\n12\n16|Tabla del 5\n10\n15\n20",
        "Dame n (de 1 a 9): ¦24|Dame n (de 1 a 9): ¦120",
        "Dame n >= 1: ¦1 2 4|Dame n >= 1: ¦1 5",
        "4 x 1 = 4\n4 x 2 = 8\n4 x 3 = 12|5 x 1 = 5\n5 x 2 = 10\n5 x 3 = 15",
    ] {
        let exercise = Exercise { name: "ej", tolerance: None, inputs: "4|5", answers };
        exercise.check(&[("++", answers)]);
    }
}

#[test]
fn a_table_has_its_rows_and_no_others() {
    let (inputs, answers) = ("7|3|1", "7 14 21 28 35|3 6 9 12 15|1 2 3 4 5");
    let table = Exercise { name: "tabla", tolerance: None, inputs, answers };
    for row in ["N x I = P", "I x N = P", "IxN=P", "N por I es P", "I por N da P"] {
        for prompt in ["", "Tabla: ¦", "Dame la tabla ¦"] {
            for (rows, is_right) in [(1..=5, true), (0..=5, false), (2..=5, false), (1..=6, false)]
            {
                let outputs = printing(inputs, |n| {
                    let mut text = prompt.to_owned();
                    for i in rows.clone() {
                        let row = row.replace('N', &n.to_string()).replace('I', &i.to_string());
                        text += &(row.replace('P', &(n * i).to_string()) + "\n");
                    }
                    text
                });
                let found = table.verdicts("", &outputs);
                let is_fair = if is_right { found == "+++" } else { !found.contains('+') };
                assert!(is_fair, "{found}: {outputs}");
            }
        }
    }
    table.check(&[
        ("++", "Dame n ¦7\n14\n21\n28\n35|Dame n ¦3\n6\n9\n12\n15"),
        ("?", "¦Tabla del 7\nVa 14\nVa 21\nVa 28\nVa 35"),
        ("+", "Dame n ¦Va 7\nVa 14\nVa 21\nVa 28\nVa 35"),
        ("??", "¦Tabla del 7\n14\n21\n28\n35|¦Tabla del 3\n6\n9\n12\n15"),
    ]);
}

/// What a program prints for three savings: after its `opening`, a `row` for each year `I` from the
/// `first` to `more` past the last, with the balance `V` off by `error`.
fn balances(opening: &str, row: &str, (first, more, error): (i32, i32, f64)) -> String {
    let mut outputs = Vec::new();
    for (capital, rate, years) in [(500.0, 1.04, 1), (800.0, 1.05, 3), (100.0, 1.1, 2)] {
        let mut text = opening.to_owned();
        for year in first..=years + more {
            let balance = format!("{:.2}", capital * f64::powi(rate, year) + error);
            text += &row.replace('I', &year.to_string()).replace('V', &balance);
            text.push('\n');
        }
        outputs.push(text);
    }
    outputs.join("|")
}

#[test]
fn a_column_that_counts_the_rows_is_no_result() {
    let (inputs, answers) = ("500 4 1|800 5 3|100 10 2", "520|840 882 926.1|110 121");
    let interest = Exercise { name: "interes", tolerance: Some(0.01), inputs, answers };
    for opening in ["", "Años: ¦", "Años: ¦Año ‖ Saldo\n"] {
        for row in ["I ‖ V", "‖ I ‖ V ‖", "I\tV", "  I    V", "I -> V", "I, V", "Año I -> V"]
        {
            for (due, fault) in [
                ("+++", (1, 0, 0.0)),
                ("---", (1, 0, 1.0)),
                ("???", (1, 1, 0.0)),
                ("???", (0, 0, 0.0)),
            ] {
                let outputs = balances(opening, row, fault);
                assert_eq!(interest.verdicts("", &outputs), due, "{outputs}");
            }
        }
        let with_another_column = balances(opening, "I ‖ 7.25 ‖ V", (1, 0, 0.0));
        assert_eq!(interest.verdicts("", &with_another_column), "???");
    }
    for (due, row) in [("+++", "I -> V"), ("+++", "Año #I V"), ("???", "I V")] {
        let tables = balances("", row, (1, 0, 0.0));
        let cases = inputs.split('|').zip(tables.split('|'));
        let echoing =
            Vec::from_iter(cases.map(|(input, table)| format!("Datos: {input}\n{table}")));
        assert_eq!(interest.verdicts("", &echoing.join("|")), due, "{row}");
    }
}

#[test]
fn the_other_cases_tell_a_result_from_a_datum() {
    let (inputs, answers) = ("200 15|80 0|50 10", "170|80|45");
    Exercise { name: "ej", tolerance: None, inputs, answers }.check(&[
        ("+++", "Pagas 170 con el 15%|Pagas 80 con el 0%|Pagas 45 con el 10%"),
        ("+++", "Pagas 170 y no 200|Pagas 80 y no 80|Pagas 45 y no 50"),
        ("---", "Pagas 30 con el 15%|Pagas 0 con el 0%|Pagas 5 con el 10%"),
    ]);
    let (inputs, answers) = ("3 9|10 2|1 4", "3|2|1");
    Exercise { name: "ej", tolerance: None, inputs, answers }.check(&[
        ("+++", "3 es menor que 9|2 es menor que 10|1 es menor que 4"),
        ("+++", "Gana 3 entre 3 y 9|Gana 2 entre 10 y 2|Gana 1 entre 1 y 4"),
        ("???", "9 es menor que 3|10 es menor que 2|4 es menor que 1"),
        ("???", "Menor: 9 Mayor: 3|Menor: 10 Mayor: 2|Menor: 4 Mayor: 1"),
    ]);
}

#[test]
fn with_no_tolerance_more_decimals_are_right_and_other_roundings_are_pending() {
    let (inputs, answers) = ("2|20", "12.57 4.00|1256.64 40.00");
    Exercise { name: "circulo", tolerance: None, inputs, answers }.check(&[
        ("++", "12.566371 m2 y 4 m|1256.637061 m2 y 40 m"),
        ("++", "A: 12,57 D: 4,00|A: 1.256,64 D: 40,00"),
        ("?-", "12.56 4|1256.00 40"),
        ("--", "12.6 4|1256.6 40"),
        ("??", "Diámetro 4, área 12.57|Diámetro 40, área 1256.64"),
    ]);
}

#[test]
fn the_words_that_tell_answers_apart_count() {
    let (inputs, answers) = ("7 8|2 3|0", "7.5 aprobado|2.5 reprobado|sin notas");
    Exercise { name: "nota", tolerance: None, inputs, answers }.check(&[
        ("+++", "Tus notas: 7.5, APROBADO|Tus notas: 2.5, REPROBADO|Tus notas: Sin notas"),
        ("+-?", "7.5 aprobado|2.5 aprobado|0.00"),
        ("???", "7.5 no aprobado|2.5 suspenso|vacío"),
        ("---", "||"),
    ]);
}

#[test]
fn a_long_output_is_read_as_a_stream() {
    let answer = Data::Text("1.5 -2 30\n".into());
    for (due, output) in [
        ('+', "1.50\n-2\n30.0"),
        ('+', "Dato 1: Dato 2: [1,5; -2; 30]"),
        ('-', "1.5 2 30"),
        ('-', "1.5 -2"),
        ('?', "1.5 -2 7 30"),
    ] {
        let ruling = read_long(Tolerance::default(), &answer, &Output::Short(output.into()));
        assert_eq!(sign(ruling.unwrap().verdict), due, "{output}");
    }
}
