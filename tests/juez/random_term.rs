//! Random terms, each held against a plain model of the gradebook.

use std::collections::HashMap;
use std::fs::File;
use std::process::Stdio;
use std::time::Duration;

use board_core::Random;

use crate::classroom::{lazy, prints};
use crate::gradebook::{class, mark_by_hand};
use crate::support::{JUEZ, LEGAL};

/// What the gradebook should hold for one student.
#[derive(Default)]
struct Model {
    /// The program of each hand-in, in the order in which they came, and which of them counts.
    hand_ins: Vec<usize>,
    current: usize,
    /// The last `--volver`. One that is repeated gives way to new work, which has its own test.
    chosen: Option<usize>,
    /// The mark for `estilo`.
    mark: Option<usize>,
    /// The program and the maximum that each mark that was ever typed is for.
    given_for: HashMap<usize, (usize, usize)>,
}

/// Plays a term in which the teacher does anything, in any order.
fn play_a_term(seed: u64, steps: usize) {
    let (desk, mut random) = (class(), Random::new(seed));
    let programs = [(prints("0"), "0"), (prints(LEGAL), "17.78"), (lazy(), "40")];
    for student in 0..2 {
        for (program, (source, _)) in programs.iter().enumerate() {
            desk.write(
                &format!("{student}-{program}/A{student}_{student}_assignsubmission_file/flojo.c"),
                source,
            );
        }
    }
    let (mut class, mut maximum) = ([Model::default(), Model::default()], 10);
    let mut story = format!("seed {seed}:");
    for step in 0..steps {
        let student = if step < 2 { step } else { random.below(2) };
        let (program, model, mut options) = (random.below(3), &mut class[student], String::new());
        // What the teacher does before this run is done for what the last one showed.
        let deed = if step < 2 { 0 } else { random.below(7) };
        let known = model.hand_ins.iter().position(|&it| it == program);
        match deed {
            1 | 2 => {
                let points = 1 + random.below(10);
                model.mark = Some(points);
                model.given_for.entry(points).or_insert((model.hand_ins[model.current], maximum));
            }
            3 => {
                let old = std::mem::replace(&mut maximum, 10 + 10 * random.below(2));
                desk.edit_rubric(&format!("puntos = {old}"), &format!("puntos = {maximum}"));
            }
            _ => {}
        }
        if known.is_none() {
            model.current = model.hand_ins.len();
            model.hand_ins.push(program);
        }
        if deed == 4 {
            let chosen = random.below(model.hand_ins.len());
            if model.chosen.replace(chosen) != Some(chosen) {
                (model.current, options) = (chosen, format!("--volver {student}={}", chosen + 1));
            }
        }
        if deed == 5 {
            options = format!("--confirmar {student}={}", model.current + 1);
            if let Some(points) = model.mark {
                model.given_for.get_mut(&points).unwrap().0 = model.hand_ins[model.current];
            }
        }
        let mut rows = Vec::new();
        for (id, model) in class.iter().enumerate() {
            rows.extend(model.mark.map(|points| format!("{id}|A{id}|{points}")));
        }
        mark_by_hand(&desk, &rows.iter().map(String::as_str).collect::<Vec<_>>());

        let command = format!("calificar tarea.toml {student}-{program} {options}");
        story += &format!("\n{command} {rows:?} de {maximum}");
        if random.below(4) == 0 {
            let mut doomed = desk.command(JUEZ, &command);
            doomed.env("TMPDIR", desk.path("entregas")).stdout(Stdio::null()).stderr(Stdio::null());
            let mut doomed = doomed.spawn().unwrap();
            std::thread::sleep(Duration::from_millis(random.below(120) as u64));
            doomed.kill().unwrap();
            doomed.wait().unwrap();
            // A child that it was just starting holds the folder for a moment more.
            let folder = File::open(desk.path("resultados")).unwrap();
            folder.lock().and_then(|()| folder.unlock()).unwrap();
        }
        desk.juez(&command).success();

        let mut expected = Vec::new();
        for model in class.iter().filter(|model| !model.hand_ins.is_empty()) {
            let program = model.hand_ins[model.current];
            let holds = |points: &usize| model.given_for[points] == (program, maximum);
            let mark = model.mark.filter(holds).map(|points| points.to_string());
            expected.push(format!("{}|{}", programs[program].1, mark.unwrap_or_default()));
        }
        assert_eq!(desk.gradebook("flojo estilo"), expected, "{story}");
    }
}

#[test]
fn a_random_term_leaves_the_gradebook_that_the_model_has() {
    play_a_term(1, 24);
}

#[cfg(feature = "test-judges")]
mod judges {
    #[test]
    fn and_so_do_ten_more() {
        for seed in 2..12 {
            super::play_a_term(seed, 30);
        }
    }
}
