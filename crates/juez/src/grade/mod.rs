//! The pipeline: hand-ins → programs → runs → results → grades.
//!
//! Students are taken a few at a time, and the cases of each are spread over the cores as they
//! fall free. A student's results are stored as soon as they are known, and only the grade is kept.

mod entrant;
mod examine;
mod intake;
mod marking;
mod matching;
mod pairs;
mod uncalled;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use board_check::Verdict;
use board_cli::{Failure, files};
use rayon::prelude::*;
use runner::{Language, Toolchains};

use crate::assignment::{Assignment, Decisions};
use crate::handin::{Listing, Places};
use crate::machine::progress_bar;
use crate::record::clock::Clock;
use crate::record::{self, migration};
use crate::results::paths::BY_HAND;
use crate::results::{Class, Download, Event, Grade, HandIn, History, Ledger, Student, Via, store};
use crate::roster::participants::Table;
use crate::roster::{self, Member, people};
pub use entrant::THIS_EXECUTABLE;
pub use entrant::choose_entry;
pub use examine::examine;
use intake::Intake;
pub use intake::Orders;
use marking::Marking;

/// The class as earlier runs left it in a folder of results.
pub struct Kept<'a> {
    pub results: &'a Path,
    pub members: Vec<Member>,
    pub ledger: Ledger,
}

pub struct Graded {
    pub class: Class,
    /// With all that this run adds.
    pub ledger: Ledger,
    /// That of the worksheet.
    pub clock: Clock,
    /// Each grade that is not what the last run showed, and why.
    pub changes: Vec<(String, String)>,
    pub warnings: Vec<String>,
}

impl<'a> Kept<'a> {
    pub fn open(results: &'a Path) -> Result<Self, Failure> {
        let members = roster::stored(results)?;
        let mut ledger: Ledger =
            store::load_ledger(&results.join(store::LEDGER))?.unwrap_or_default();
        // With no row given to anybody, only those who have a hand-in have a standing.
        let standings = record::fold(&ledger.log, &|_| BTreeMap::new()).standings;
        let mut logged = BTreeSet::from_iter(standings.into_keys());
        let unknown = members.iter().filter(|member| !logged.remove(&member.id));
        let unknown: Vec<&Path> = unknown.filter_map(|member| member.stored.as_deref()).collect();
        migration::inherit(&mut ledger, results, &unknown)?;
        ledger.log.extend(logged.into_iter().map(|id| Event::Removal { id }));
        Ok(Self { results, members, ledger })
    }
}

/// Grades the students of `listing`, and with them those that were `kept`. What is to be kept of
/// each is written under `staging`.
pub fn class(
    assignment: &Assignment,
    mut listing: Listing,
    Kept { results, members: mut stored, mut ledger }: Kept,
    orders: &Orders,
    toolchains: &Toolchains,
    staging: &Path,
) -> Result<Graded, Failure> {
    let mut warnings = Vec::new();
    if let Some(pattern) = orders.pattern {
        for Member { id, name, .. } in roster::take_misread(&mut stored, &listing, pattern, &ledger)
        {
            warnings.push(format!("con este --alumno, «{name}» no es un alumno, y se quitó"));
            ledger.log.push(Event::Removal { id });
        }
    }
    let hand_ins = std::mem::take(&mut listing.hand_ins);
    let listed = ledger.downloads().flat_map(|it| &it.worksheet).chain(orders.worksheet);
    let members = roster::merge(hand_ins, stored, &Vec::from_iter(listed))?;
    let table = Table::new(&members);
    let participants = table.roll(&ledger, orders.worksheet);
    // Who is who comes first, so that a mistake in the sheet is named before anything is written.
    let ties = table.ties(&participants);
    let people = people::everybody(&members, &participants, &ties, orders.by_hand, &mut warnings)?;
    if assignment.deadline.penalty.is_some() && participants.is_empty() {
        warnings.push(format!(
            "sin la hoja de --moodle no se sabe cuánto tardó cada quien; para restar por un \
             retraso, escriba dias_tarde en {BY_HAND}"
        ));
    }

    let places = Places { scratch: toolchains.scratch(), results: Some(results) };
    let teams = table.teams(&participants);
    let intake = Intake { catalogue: &assignment.catalogue, places, staging, teams };
    let mut listed = table.rows(orders.worksheet);
    listed.retain(|_, rows| rows[0].state.is_a_submission());
    let listed: HashSet<String> = listed.into_keys().collect();
    let download = Download {
        deliveries: intake.deliveries(&members, &listed, &ledger)?,
        newest: listing.newest_in_zip,
        worksheet: orders.worksheet.to_vec(),
        is_one_download: orders.is_one_download,
        pattern: orders.pattern.map(String::from),
    };
    let lacks_dates = download.deliveries.iter().any(|it| it.via == Via::Folder);
    let logged = intake::log(&mut ledger, &table, download, orders.back)?;
    let term = &logged.term;
    let marking = Marking::new(assignment, &members, ties, people, &participants, orders, &logged)?;
    if lacks_dates && !listed.is_empty() {
        warnings.push(
            "estas entregas no traen las fechas del zip de Moodle, así que se calificaron según \
             la hoja; si no se descargó con ellas, dé el zip sin descomprimir"
                .into(),
        );
    }
    if !orders.worksheet.is_empty() && term.is_worksheet_old {
        warnings.push("esta hoja de Moodle es anterior a otra que ya dio, y vale aquella".into());
    }

    // A failure in a declared language is no mark until some program has worked in it. A second
    // pass settles those that came before that, so that the order of the students moves no mark.
    let passes = if Language::all().iter().any(|it| it.is_declared()) { 2 } else { 1 };
    let bar = progress_bar("Calificando", passes * members.len());
    let examined = (0..passes).try_for_each(|_| {
        members.par_iter().with_max_len(1).try_for_each(|member| {
            let counts = term.standings[&member.id].counts;
            examine_member(assignment, member, counts, toolchains, &intake).inspect(|()| bar.inc(1))
        })
    });
    bar.finish_and_clear();
    examined?;

    let (grades, roll, changes) = marking.grades(&mut ledger, staging)?;
    let (comparisons, pairs_left_out) = pairs::find(assignment, &grades, staging)?;
    warnings.extend(uncalled::warnings(assignment, &grades));
    let (terms, passed_over) = (assignment.terms(), listing.passed_over);
    let class = Class { terms, grades, roll, passed_over, comparisons, pairs_left_out };
    Ok(Graded { class, ledger, clock: term.site_clock(), changes, warnings })
}

/// Grades each file of `listing` by itself, and keeps its results in the scratch folder.
pub fn loose_files(
    assignment: &Assignment,
    listing: &Listing,
    toolchains: &Toolchains,
) -> Result<Vec<Grade>, Failure> {
    let scratch = toolchains.scratch();
    let bar = progress_bar("Calificando", listing.hand_ins.len());
    let grades = listing.hand_ins.par_iter().with_max_len(1).map(|given| {
        let mut student = given.read(&Places { scratch, results: None })?;
        examine(assignment, toolchains, &mut student, None);
        sandbox::check_interrupt().map_err(|_| Failure::Done)?;
        let stored = store::to_bytes(&student, &History::default());
        files::write(&scratch.join(store::path(&student.page)), &stored)?;
        bar.inc(1);
        let mut grade = assignment.grade(&student, &Decisions::default());
        // Its row has a column for each verdict, so it need not be said again.
        for program in grade.programs.iter_mut().filter(|it| it.count(Verdict::NoCompile) > 0) {
            program.remarks.clear();
        }
        Ok(grade)
    });
    let grades = grades.collect();
    bar.finish_and_clear();
    grades
}

/// Examines the hand-in that `counts` for `member`, and stages the results with all the others.
fn examine_member(
    assignment: &Assignment,
    member: &Member,
    counts: usize,
    toolchains: &Toolchains,
    intake: &Intake,
) -> Result<(), Failure> {
    let staged = intake.staged(member);
    let path = member.stored.as_ref().filter(|_| !staged.exists()).unwrap_or(&staged);
    let (stored, mut history) = migration::open_student(path)?;
    let Some(HandIn { files, unread, remarks, .. }) = history.hand_ins.get(counts).cloned() else {
        let cause = "es de una vez anterior; quítelo de ahí y califique otra vez a ese alumno";
        return Err(Failure::BadInput(format!(
            "«{}» {cause}",
            member.stored.as_ref().unwrap_or(path).display()
        )));
    };
    let mut student = Student {
        id: member.id.clone(),
        name: member.name.clone(),
        page: member.page.clone(),
        is_from_moodle: member.is_from_moodle,
        remarks,
        files,
        unread,
        ..Student::default()
    };
    examine::examine(assignment, toolchains, &mut student, Some(&stored));
    sandbox::check_interrupt().map_err(|_| Failure::Done)?;
    history.current = counts;
    files::write(&staged, &store::to_bytes(&student, &history))
}
