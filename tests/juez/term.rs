//! Seeded terms on a model of Moodle, which writes its downloads as `tests/data/moodle/` has them.

use std::fs::File;
use std::io::{Cursor, Write};
use std::time::{Duration, SystemTime};

use assert_cmd::assert::OutputAssertExt;
use board_core::Random;
use jiff::SignedDuration;
use jiff::civil::{DateTime, date};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::classroom::{lazy, prints};
use crate::support::{Desk, JUEZ, LEGAL};

/// Times are minutes from the start of the term, by the site's clock.
const DAY: i64 = 24 * 60;
const DUE: i64 = 3 * DAY;

fn at(minute: i64) -> DateTime {
    date(2026, 5, 1).at(0, 0, 0, 0) + SignedDuration::from_mins(minute)
}

#[derive(Clone, Copy)]
struct Submission {
    is_right: bool,
    saved: i64,
    submitted: i64,
    has_extension: bool,
}

impl Submission {
    fn minutes_late(self) -> i64 {
        if self.has_extension { 0 } else { (self.submitted - DUE).max(0) }
    }

    fn grade(self) -> f64 {
        let days = (self.minutes_late() + DAY - 1) / DAY;
        (if self.is_right { 40.0 } else { 17.78 }) * (1.0 - 0.1 * days.min(5) as f64)
    }
}

fn desk() -> Desk {
    let desk = Desk::classroom();
    desk.edit_rubric("criterios", "retraso = { por_dia = 10, tope = 50 }\ncriterios");
    desk
}

/// Writes `N.zip` and `N.csv`, as a teacher gets them whose clock is so many minutes `ahead`.
fn download(desk: &Desk, number: usize, class: &[Submission], ahead: i64) {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut sheet = String::from(
        "Identifier,Full name,Status,Last modified (submission),Grade,Maximum Grade\n",
    );
    for (id, work) in (10..).zip(class) {
        let options =
            SimpleFileOptions::default().last_modified_time(at(work.saved).try_into().unwrap());
        zip.start_file(format!("A{id}_{id}_assignsubmission_file/flojo.c"), options).unwrap();
        zip.write_all(if work.is_right { lazy() } else { prints(LEGAL) }.as_bytes()).unwrap();
        let late = match work.minutes_late() {
            0 => String::new(),
            minutes => format!(" - {} hours {} mins late", minutes / 60, minutes % 60),
        };
        let date = at(work.submitted + ahead).strftime("%A, %-d %B %Y, %-I:%M %p");
        sheet += &format!("Participant {id},A{id},Submitted for grading{late},\"{date}\",,100\n");
    }
    desk.write(&format!("{number}.zip"), zip.finish().unwrap().into_inner());
    desk.write(&format!("{number}.csv"), sheet);
}

fn grades(desk: &Desk) -> Vec<Option<f64>> {
    desk.gradebook("nota").iter().map(|grade| grade.parse().ok()).collect()
}

fn is(grade: f64, work: Submission) -> bool {
    (grade - work.grade()).abs() < 0.011
}

#[test]
fn of_thirty_who_pressed_submit_a_little_later_at_most_two_wait() {
    let (desk, mut random) = (desk(), Random::new(7));
    let mut class = Vec::new();
    for _ in 0..30 {
        let saved = DUE - 600 + random.below(900) as i64;
        let submitted = saved + 1 + random.below(20) as i64;
        class.push(Submission { is_right: true, saved, submitted, has_extension: false });
    }
    download(&desk, 1, &class, -420);
    desk.grade_pair("1", "1");
    let waiting = grades(&desk).iter().filter(|grade| grade.is_none()).count();
    assert!((1..=2).contains(&waiting), "{waiting}");
    desk.grade_class("1.zip --moodle 1.csv --juntos").success();
    assert!(grades(&desk).iter().zip(class).all(|(grade, work)| is(grade.unwrap(), work)));
}

/// Plays a term, and gives the grades after each run. The teacher gives any zip with any worksheet,
/// and then the right pair. `circumstances` seeds all that must change no grade.
fn play_a_term(seed: u64, circumstances: u64, rounds: usize) -> Vec<Vec<Option<f64>>> {
    let (desk, mut random, mut chance) = (desk(), Random::new(seed), Random::new(circumstances));
    let mut now = DUE - DAY;
    let mut hand_in = |random: &mut Random| {
        now += 1 + random.below(700) as i64;
        let saved = now;
        now += (random.below(3) * random.below(4)) as i64;
        Submission { is_right: random.below(2) == 0, saved, submitted: now, has_extension: false }
    };
    let mut class: Vec<Submission> = (0..6).map(|_| hand_in(&mut random)).collect();
    let (mut snapshots, mut seen) = (Vec::new(), Vec::new());
    for round in 0..rounds {
        for _ in 0..2 {
            let student = &mut class[random.below(6)];
            match random.below(3) {
                0 => student.has_extension = !student.has_extension,
                _ => *student = hand_in(&mut random),
            }
        }
        snapshots.push(class.clone());
        download(&desk, round, &class, [0, -420, 60, 330][chance.below(4)]);
        let mixed = (random.below(round + 1), random.below(round + 1), "");
        for (zip, sheet, option) in [mixed, (round, round, ""), (round, round, "--juntos")] {
            // A copy of the zip, from any time, on a machine in any zone.
            desk.write("copia.zip", std::fs::read(desk.path(&format!("{zip}.zip"))).unwrap());
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(chance.below(1 << 31) as u64);
            File::open(desk.path("copia.zip")).unwrap().set_modified(time).unwrap();
            let command = format!("calificar tarea.toml copia.zip --moodle {sheet}.csv {option}");
            let zone = ["UTC0", "CST6", "JST-9"][chance.below(3)];
            desk.command(JUEZ, &command).env("TZ", zone).assert().success();

            let story = format!("seed {seed}, round {round}: {zip}.zip, {sheet}.csv {option}");
            for (student, grade) in grades(&desk).into_iter().enumerate() {
                // A grade is one that was right at some time, and after the right pair, now.
                let times =
                    if (zip, sheet) == (round, round) { &snapshots[round..] } else { &snapshots };
                let was_right = |grade| times.iter().any(|class| is(grade, class[student]));
                assert!(
                    grade.map_or(option.is_empty(), was_right),
                    "{story}: {student} has {grade:?}"
                );
            }
            seen.push(grades(&desk));
        }
    }
    seen
}

#[test]
fn a_random_term_is_graded_rightly_whatever_the_zones_and_the_times_on_the_disk() {
    assert_eq!(play_a_term(1, 1, 5), play_a_term(1, 2, 5));
}

#[cfg(feature = "test-judges")]
mod judges {
    #[test]
    fn and_so_are_eight_more() {
        for seed in 2..10 {
            assert_eq!(
                super::play_a_term(seed, seed, 6),
                super::play_a_term(seed, 99, 6),
                "{seed}"
            );
        }
    }
}
