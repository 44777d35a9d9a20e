//! `juez casos`.

use predicates::str::contains;

use crate::support::Desk;

/// The inputs in `folder`, a line each.
fn inputs(desk: &Desk, folder: &str) -> String {
    let names = desk.list(folder).into_iter().filter(|name| name.ends_with(".in"));
    names
        .map(|name| desk.read(&format!("{folder}/{name}")).trim().replace('\n', " / ") + "\n")
        .collect()
}

#[test]
fn every_default_case_comes_with_an_optimal_answer() {
    let desk = Desk::new();
    for problem in ["flojo", "malas", "sudoku"] {
        desk.juez(&format!("casos {problem} {problem}")).success();
        assert_eq!(desk.list(problem).len(), 40);
        for case in (1..=20).map(|number| format!("{problem}/{number:02}")) {
            desk.juez(&format!("verificar {problem} {case}.in {case}.out")).success();
        }
    }
    assert!(desk.read("sudoku/01.in").starts_with("5 3 0 0 7 0 0 0 0\n6 0 0 1 9 5 0 0 0\n"));
}

#[test]
fn the_default_sets_and_a_seed_give_the_same_inputs_in_every_release() {
    let (desk, mut all) = (Desk::new(), String::new());
    for problem in ["flojo", "malas", "sudoku"] {
        for (folder, options) in [("fixed", ""), ("seeded", "--cantidad 5 --semilla 7")] {
            desk.juez(&format!("casos {problem} {problem}/{folder} {options}")).success();
            all += &format!(
                "# {problem}, {folder}\n{}",
                inputs(&desk, &format!("{problem}/{folder}"))
            );
        }
    }
    let pinned = std::fs::read_to_string(testkit::path("tests/data/juez-cases.txt")).unwrap();
    assert!(all == pinned, "the inputs are now:\n{all}");
}

#[test]
fn no_file_is_overwritten_unasked() {
    let desk = Desk::new();
    desk.write("mios/20.out", "mío");
    desk.juez("casos flojo mios").code(2).stdout("").stderr(contains("20.out» ya existe"));
    assert_eq!((desk.list("mios").len(), &*desk.read("mios/20.out")), (1, "mío"));
    desk.juez("casos flojo mios --sobrescribir").success();
    desk.juez("verificar flojo mios/20.in mios/20.out").success();
}

#[test]
fn a_smaller_set_leaves_nothing_of_the_last_and_all_that_is_the_users() {
    let desk = Desk::new();
    desk.juez("casos malas mios --cantidad 6").success();
    for own in ["07.in", "07.out", "mio.in", "notas.txt"] {
        desk.write(&format!("mios/{own}"), "5  1 1");
    }
    let fewer = desk.juez("casos flojo mios --sobrescribir --cantidad 1");
    fewer.success().stderr(contains("10 archivos")).stderr(contains("conserva además 2 casos"));
    assert_eq!(desk.list("mios"), ["01.in", "01.out", "07.in", "07.out", "mio.in", "notas.txt"]);
}

#[test]
fn a_set_that_cannot_be_written_whole_changes_nothing() {
    let desk = Desk::new();
    desk.juez("casos flojo mios --cantidad 3").success();
    std::fs::create_dir(desk.path("mios/05.out")).unwrap();
    let before = (desk.list("mios"), inputs(&desk, "mios"));
    desk.juez("casos malas mios --sobrescribir").code(3).stderr(contains("05.out"));
    assert_eq!((desk.list("mios"), inputs(&desk, "mios")), before);
}
