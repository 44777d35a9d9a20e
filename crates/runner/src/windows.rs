//! What C and C++ written on Windows need in order to build and run here.

use super::project::Project;
use crate::Source;
use crate::functions::functions;
use crate::lexer::{begins_with, tokens};

const CONIO: &str = include_str!("../assets/windows/conio.h");
const WINDOWS: &str = include_str!("../assets/windows/windows.h");
const MICROSOFT: &str = include_str!("../assets/windows/microsoft.h");

/// Headers that only Windows has, each with its stand-in.
const HEADERS: [(&str, &str); 14] = [
    ("conio.h", CONIO),
    ("conio2.h", CONIO),
    ("windows.h", WINDOWS),
    ("synchapi.h", WINDOWS),
    ("winbase.h", WINDOWS),
    ("wincon.h", WINDOWS),
    ("direct.h", ""),
    ("dos.h", "#define delay(time) ((void)0)\n"),
    ("process.h", "#include <stdlib.h>\n"),
    ("io.h", ""),
    ("tchar.h", ""),
    ("pch.h", ""),
    ("stdafx.h", "#include <stdio.h>\n"),
    ("iostream.h", "#include <iostream>\nusing namespace std;\n"),
];

/// Functions of Microsoft's library that programs call without a header of their own.
const MICROSOFT_NAMES: &str = "scanf_s fscanf_s sscanf_s printf_s fprintf_s sprintf_s fopen_s \
    gets_s strcpy_s strcat_s __int64 _sleep itoa _itoa strrev strupr strlwr _tmain";

/// Functions of Borland's `conio.h` that other Windows compilers lack, so students write their own.
const OFTEN_REWRITTEN: [&str; 4] = ["gotoxy", "clrscr", "textcolor", "textbackground"];

/// Adapts the `project` of these `sources`, which include the `foreign` headers.
pub fn adapt(project: &mut Project, sources: &[Source], foreign: &[&str]) {
    let (mut words, mut defined) = (Vec::new(), Vec::new());
    for Source { text, .. } in sources {
        words.extend(tokens("C++", text).iter().map(|token| token.text));
        defined.extend(functions("C++", text).iter().map(|function| function.name));
    }

    let mut imitated: Vec<String> = Vec::new();
    for &name in foreign {
        let lower = name.to_lowercase();
        if let Some((_, stand_in)) = HEADERS.iter().find(|(header, _)| *header == lower) {
            project.add(name, *stand_in);
            imitated.push(lower);
        } else if lower != name && !name.contains('/') {
            project.add(name, format!("#include <{lower}>\n"));
            project.remarks.push(format!("se leyó {name} como {lower}"));
        }
    }
    let is_called =
        |name: &&str| words.contains(name) && (!defined.contains(name) || *name == "_tmain");
    let called: Vec<&str> = MICROSOFT_NAMES.split(' ').filter(is_called).collect();
    if !called.is_empty() {
        let path = project.add("microsoft.h", MICROSOFT);
        project.flags.extend(["-include".into(), path]);
        project.flags.extend(called.iter().map(|name| format!("-DJUEZ_CALLS_{name}")));
        imitated.extend(called.iter().map(|&name| name.to_owned()));
    }
    // Windows links these even when their header is forgotten.
    if ["getch", "_getch", "getche", "kbhit"].iter().any(is_called)
        && !imitated.iter().any(|name| name.starts_with("conio"))
    {
        let path = project.add("conio.h", CONIO);
        project.flags.extend(["-include".into(), path]);
        imitated.push("conio.h".into());
    }
    for name in OFTEN_REWRITTEN.into_iter().filter(|name| defined.contains(name)) {
        project.flags.push(format!("-DJUEZ_OWN_{name}"));
    }
    if !imitated.is_empty() {
        imitated.sort();
        imitated.dedup();
        project.remarks.push(format!("se imitó lo que es de Windows: {}", imitated.join(", ")));
        project.lacks_part_of_a_library = true;
    }

    if ["sleep", "usleep", "nanosleep", "sleep_for"].iter().any(|name| words.contains(name)) {
        project.remarks.push("se omitieron sus esperas (sleep)".into());
    }
    let main = &mut project.files[0];
    if !main.path.ends_with(".c")
        && let Some(text) = with_int_main(&main.text)
    {
        main.text = text;
        project.remarks.push("se compiló su void main como int main".into());
    }
}

/// `source` with its `void main` returning 0, if it has one.
fn with_int_main(source: &str) -> Option<String> {
    let tokens = tokens("C++", source);
    let start =
        (0..tokens.len()).rfind(|&at| begins_with(&tokens[at..], &["void", "main", "("]))?;
    let mut edits = vec![(&tokens[start], "int")];
    for (at, token) in tokens.iter().enumerate().skip(start) {
        if token.text == "}" && token.depth == 0 {
            break;
        }
        if begins_with(&tokens[at..], &["return", ";"]) {
            edits.push((token, "return 0"));
        }
    }
    let mut text = source.to_owned();
    for (token, replacement) in edits.into_iter().rev() {
        text.replace_range(token.span(), replacement);
    }
    Some(text)
}

#[test]
fn only_the_returns_of_main_are_given_a_value() {
    let source = "void f() { return; } void main() { if (1) return ; } void g() { return; }";
    let expected = "void f() { return; } int main() { if (1) return 0 ; } void g() { return; }";
    assert_eq!(with_int_main(source).unwrap(), expected);
    assert_eq!(with_int_main("// void main()\nint main() {}"), None);
}
