//! Comparing, reading case files, and naming. Whole gradings are in `tests/juez/own.rs`.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Exercise, Judging, Settings, Tolerance, Words, difference, near_miss, words};
use crate::{Catalogue, Data};

/// The default validator as its specification tells it, on whole texts.
fn plainly(rules: Words, answer: &[u8], output: &[u8]) -> bool {
    let is_space = |byte: &u8| b" \x0c\n\r\t\x0b".contains(byte);
    let split = |text: &[u8]| -> Vec<Vec<u8>> {
        let runs = text.chunk_by(|a, b| is_space(a) == is_space(b));
        runs.filter(|run| rules.is_space_sensitive || !is_space(&run[0])).map(Vec::from).collect()
    };
    let number = |word: &[u8]| {
        let is_numeral = word.iter().all(|byte| b"0123456789+-.eE".contains(byte));
        let value = String::from_utf8_lossy(word).parse::<f64>().ok();
        value.filter(|value| is_numeral && value.is_finite())
    };
    let Tolerance { absolute, relative } = rules.tolerance;
    let agree = |(expected, obtained): (&Vec<u8>, &Vec<u8>)| match number(expected) {
        Some(a) if absolute.is_some() || relative.is_some() => number(obtained).is_some_and(|s| {
            absolute.is_some_and(|most| (s - a).abs() <= most)
                || relative.is_some_and(|most| (s - a).abs() <= most * a.abs())
        }),
        _ if rules.is_case_sensitive => expected == obtained,
        _ => expected.eq_ignore_ascii_case(obtained),
    };
    let (expected, obtained) = (split(answer), split(output));
    expected.len() == obtained.len() && expected.iter().zip(&obtained).all(agree)
}

fn accepts(rules: Words, answer: &str, output: &str) -> bool {
    let is_accepted = near_miss::passes(rules, answer, output);
    assert_eq!(is_accepted, plainly(rules, answer.as_bytes(), output.as_bytes()));
    is_accepted
}

/// Two ways to write one piece of a text, which some rules take for the same.
const PIECES: [(&str, &str); 20] = [
    (" ", " "),
    ("\n", "\n"),
    ("\n", "\n"),
    (" ", "\x0b"),
    ("\n", "\r\n"),
    ("\t", "\x0c "),
    (" ", ""),
    ("", "\n"),
    ("si", "si"),
    ("si", "SI"),
    ("ñ", "Ñ"),
    ("1", "1"),
    ("1", "1.0"),
    ("100", "100.5"),
    ("0.01", "1e-2"),
    ("0", "-.05"),
    ("nan", "NaN"),
    ("1e999", "inf"),
    ("16", "0x10"),
    ("", "\0"),
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn streaming_agrees_with_the_plain_validator(
        pieces in prop::collection::vec(select(&PIECES[..]), 0..6),
        (is_case_sensitive, is_space_sensitive) in any::<(bool, bool)>(),
        absolute in select(&[None, None, Some(0.0), Some(0.1)][..]),
        relative in select(&[None, None, Some(0.01)][..]),
    ) {
        let tolerance = Tolerance { absolute, relative };
        let (answer, output): (String, String) = pieces.into_iter().unzip();
        accepts(Words { is_case_sensitive, is_space_sensitive, tolerance }, &answer, &output);
    }
}

#[test]
fn words_and_spaces_may_be_longer_than_any_buffer() {
    let usual = Words::default();
    for length in [(16 << 10) - 1, 16 << 10, (128 << 10) + 1] {
        let (word, spaces) = ("a".repeat(length), " ".repeat(length));
        assert!(accepts(
            usual,
            &format!("{word} b"),
            &format!(" {}{spaces}B", word.to_uppercase())
        ));
        assert!(!accepts(usual, &format!("{word} b"), &format!("{word}b")));
        assert!(!accepts(usual, &format!("{word}b"), &format!("{word} b")));
        assert!(!accepts(usual, &word, &format!("{word}a")));
        assert!(accepts(words::EXACT, &format!("{word}{spaces}"), &format!("{word}{spaces}")));
        assert!(!accepts(words::EXACT, &format!("a{spaces}"), &format!("a{spaces} ")));
    }
}

#[test]
fn the_first_difference_is_found_far_into_a_text() {
    let answer: String = (1..=40_000).map(|line| format!("{line} ñ\n")).collect();
    let output = answer.replace("\n39000 ", "\n39000x ");
    let at = Words::default().compare(answer.as_bytes(), output.as_bytes()).unwrap().unwrap();
    let passage = difference::around(output.as_bytes(), at.output).unwrap();
    assert_eq!((passage.line, &*passage.marked), (Some(39_000), "39000x"));
    assert!(passage.before.starts_with("…\n38992 ñ\n") && passage.before.ends_with("38999 ñ\n"));
    assert!(passage.after.starts_with(" ñ\n39001") && passage.after.ends_with("39008 ñ\n…"));

    let line = "ñ ".repeat(5_000);
    let passage = difference::around(line.as_bytes(), 3 * 2_001).unwrap();
    assert_eq!((passage.line, &*passage.marked), (Some(1), "ñ"));
    assert!(passage.before.starts_with("…ñ ") && passage.after.ends_with('…'));
    assert!(passage.after.chars().all(|c| "ñ …".contains(c)));
}

#[test]
fn a_near_miss_is_named_and_a_wrong_answer_is_not() {
    let (usual, exact) = (Words::default(), words::EXACT);
    for (rules, answer, output, named) in [
        (usual, "Sí\n", "si\n", "solo cambian los acentos"),
        (
            usual,
            "AÑO\n",
            "año\n",
            "solo cambian las mayúsculas, que sí cuentan en letras como Á o Ñ",
        ),
        (exact, "Sí\n", "si\n", "solo cambian los acentos y las mayúsculas"),
        (exact, "1 2\n", "1 2 \n", "solo cambian los espacios o saltos de línea"),
        (usual, "1 2\n", "12\n", "solo cambian los espacios o saltos de línea"),
        (usual, "7.33 a\n", "7.333333 a\n", "solo cambian los decimales o el redondeo"),
        (usual, "7\n", "7.00\n", "solo cambian los decimales o el redondeo"),
        (
            usual,
            "7\n",
            "Dato 1: Dato 2: La suma es 7\n",
            "solo sobra texto, como preguntas o rótulos",
        ),
        (usual, "7\n", "Suma:7\n", "solo sobra texto, como preguntas o rótulos"),
        (usual, "6.6667\n", "6.6\n", "trunca los decimales en vez de redondearlos"),
        (usual, "7\n", "8\n", ""),
        (usual, "7.33\n", "7.43\n", ""),
        (usual, "7\n", "6 7 8\n", ""),
        (usual, "primo\n", "no primo\n", ""),
    ] {
        assert_eq!(near_miss::name(rules, answer, output).unwrap_or_default(), named, "{output}");
    }
}

#[test]
fn a_case_file_reads_alike_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let open = |bytes: &[u8]| {
        let path = folder.path().join("1.in");
        std::fs::write(&path, bytes).unwrap();
        Data::open(&path).map(|data| data.bytes().unwrap()).map_err(|fault| fault.to_string())
    };
    // In the long ones, a block ends at each place in a character and in a line's ending.
    let long = |lead: usize| "a".repeat(lead) + &"€\n".repeat(33_000);
    for plain in ["año\n\n1 2\n".into(), long(1), long(2), long(3)] {
        let windows = plain.replace('\n', "\r\n");
        let wide = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let marked = format!("\u{feff}{}", windows.trim_end());
        for saved in [
            plain.clone().into_bytes(),
            plain.replace('\n', "\r").into(),
            windows.into(),
            marked.into(),
            wide,
        ] {
            assert!(open(&saved).unwrap() == plain.as_bytes());
        }
    }
    assert_eq!(open(b"").unwrap(), b"");
    for unreadable in [&b"a\xf1o\n"[..], b"s\xed", b"1\0\n\0"] {
        assert!(open(unreadable).unwrap_err().contains("no es texto en UTF-8"));
    }
}

#[test]
fn a_file_names_one_exercise_or_none() {
    let mut catalogue = Catalogue::built_in();
    for name in ["ej1", "ej10", "Área", "suma", "suma_digitos", "c"] {
        catalogue.add(Arc::new(Exercise::planned(Settings {
            name: name.into(),
            title: name.into(),
            statement: None,
            written: Default::default(),
            judging: Judging::Exact,
            time: None,
            memory: None,
            output: None,
            is_strict: false,
        })));
    }
    for (path, named) in [
        ("ej1.c", "ej1"),
        ("EJ_01 (2).py", "ej1"),
        ("PerezEj10.java", "ej10"),
        ("ej10/main.cpp", "ej10"),
        ("ej11.py", ""),
        ("ej1_0.py", "ej1"),
        ("areas.py", "Área"),
        ("A\u{301}REA.py", "Área"),
        ("tarea.c", ""),
        ("suma.c", "suma"),
        ("SumaDigitos.java", "suma_digitos"),
        ("sumadigitos.py", "suma_digitos"),
        ("ej1_suma.py", ""),
        ("C.py", "c"),
        ("calcula.c", ""),
        ("miflojo07.c", "flojo"),
    ] {
        assert_eq!(catalogue.named_in(path).unwrap_or_default(), named, "{path}");
    }
    assert_eq!(catalogue.all_named_in("ej10/ej1_suma.py"), ["ej1", "suma"]);
}
