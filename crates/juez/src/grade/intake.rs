//! Taking in what a run is given: each hand-in joins its student's history, and the log is told.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use board_cli::{Failure, files, quote};
use examiners::Catalogue;
use rayon::prelude::*;

use crate::assignment::manual::ByHand;
use crate::handin::Places;
use crate::record::hand_ins::{self, Extent};
use crate::record::standing::Standing;
use crate::record::{self, Term, migration, timing};
use crate::results::{Delivery, Download, Event, Ledger, Participant, Student, Via, store};
use crate::roster::participants::Table;
use crate::roster::{self, Member};

/// What the teacher gives besides the hand-ins.
pub struct Orders<'a> {
    pub by_hand: &'a ByHand,
    /// The rows of `--moodle`.
    pub worksheet: &'a [Participant],
    /// `--juntos`.
    pub is_one_download: bool,
    /// `--alumno`.
    pub pattern: Option<&'a str>,
    /// The `ID=NUMBER` of each `--volver`.
    pub back: &'a [(String, f64)],
    /// The `ID=NUMBER` or `CRITERION=POINTS` of each `--confirmar`.
    pub confirmed: &'a [(String, f64)],
}

pub struct Intake<'a> {
    pub catalogue: &'a Catalogue,
    pub places: Places<'a>,
    pub staging: &'a Path,
    /// By id, the team of each who has a hand-in of her own.
    pub teams: HashMap<&'a str, &'a Member>,
}

impl Intake<'_> {
    /// What is given of `members`. Those who are `listed` have a submission in this run's worksheet.
    pub fn deliveries(
        &self,
        members: &[Member],
        listed: &HashSet<String>,
        ledger: &Ledger,
    ) -> Result<Vec<Delivery>, Failure> {
        let earlier = || ledger.downloads().flat_map(|download| &download.deliveries);
        let source = |origin: &str| origin.split('/').next().map(String::from);
        let is_given_by_name =
            |it: &Member| it.given.as_ref().is_some_and(|it| it.via == Via::Other);
        // Everybody's work by name is a download, as Moodle's is if the teacher renames it. One
        // student's is mail, unless it comes from where it came before.
        let own = members[0].given.as_ref().and_then(|it| source(it.origins.first()?));
        let is_a_download = members.iter().all(is_given_by_name)
            && (members.len() > 1
                || earlier().all(|it| it.origin.as_deref().and_then(source) == own));
        let may_be_renamed =
            is_a_download && earlier().all(|it| it.origin.is_some() || it.via == Via::Other);

        let given = members.par_iter().filter_map(|member| Some((member, member.given.as_ref()?)));
        let deliveries = given.map(|(member, given)| {
            let via = match given.via {
                Via::Other if may_be_renamed && listed.contains(&member.id) => Via::Folder,
                via => via,
            };
            let extent = match given.via {
                _ if given.is_partial => Extent::Files,
                Via::Other if !is_a_download => Extent::Bundle,
                _ => Extent::Whole,
            };
            let (hand_in, is_packed) = self.keep(member, given.read(&self.places)?, extent)?;
            let origin = given.origins.first().filter(|_| given.via == Via::Other).cloned();
            Ok(Delivery { id: member.id.clone(), hand_in, via, is_packed, origin })
        });
        deliveries.collect()
    }

    /// Stages the history of `member` with the `given` files in it. Gives their index there, and
    /// whether they have an archive that was not read.
    fn keep(
        &self,
        member: &Member,
        given: Student,
        extent: Extent,
    ) -> Result<(usize, bool), Failure> {
        sandbox::check_interrupt().map_err(|_| Failure::Done)?;
        let stored = member.stored.as_deref().map(migration::open_student).transpose()?;
        let (stored, mut history) = stored.unwrap_or_default();
        let count = history.hand_ins.len();
        // What a member of a team first sends on her own corrects the team's work.
        let team = self.teams.get(&*member.id).filter(|_| count == 0);
        let shared = team.and_then(|team| team.stored.as_deref()).map(store::load).transpose()?;
        let earlier = shared.as_ref().unwrap_or(&stored);
        let catalogue = self.catalogue.for_work_of(&member.name);
        let index = hand_ins::add(&mut history, given, extent, earlier, &catalogue);
        if index == count && member.candidates.len() > 1 {
            return Err(roster::whose(&member.name, member.candidates.clone()));
        }
        files::write(&self.staged(member), &store::to_bytes(&stored, &history))?;
        Ok((index, history.hand_ins[index].unread.iter().any(|file| file.may_hold_code)))
    }

    pub fn staged(&self, member: &Member) -> PathBuf {
        self.staging.join(store::path(&member.page))
    }
}

/// What a run adds to the log, and how each student stands with it and without it. All are by id.
pub struct Logged {
    /// Only those who had a hand-in.
    pub before: HashMap<String, Standing>,
    pub term: Term,
    /// The index of the hand-in that is given, and of the one that `--volver` names.
    given: HashMap<String, usize>,
    chosen: HashMap<String, usize>,
}

impl Logged {
    /// The number of the hand-in that counts for `id`, if it did not before.
    pub fn newly_counts(&self, id: &str) -> Option<usize> {
        let counts = self.term.standings[id].counts;
        self.before.get(id).is_none_or(|stood| stood.counts != counts).then_some(counts + 1)
    }

    /// What became of the hand-in that was given or chosen for `id`, if that is worth saying.
    pub fn arrival(&self, id: &str) -> Option<String> {
        let (given, chosen) = (self.given.get(id).copied(), self.chosen.get(id).copied());
        timing::arrival(id, self.before.get(id)?, self.term.standings[id].counts, given, chosen)
    }
}

/// Adds a run's `download`, unless it repeats the last one, and the choices that go `back`. A choice
/// that stands already answers only the doubt that the teacher has seen, so that a command that is
/// repeated for new work does not hide it.
pub fn log(
    ledger: &mut Ledger,
    table: &Table,
    download: Download,
    back: &[(String, f64)],
) -> Result<Logged, Failure> {
    let mut before = record::fold(&ledger.log, &|rows| table.rows(rows)).standings;
    before.retain(|_, stood| stood.known() > 0);
    let given: HashMap<String, usize> =
        download.deliveries.iter().map(|it| (it.id.clone(), it.hand_in)).collect();
    // One who was removed starts again, even from the same download.
    let is_news = ledger.downloads().next_back() != Some(&download)
        || given.keys().any(|id| !before.contains_key(id));

    let (mut chosen, mut after) = (HashMap::new(), Vec::new());
    for (id, number) in back {
        let count = before.get(id).map_or(0, Standing::known);
        let count = count.max(given.get(id).map_or(0, |index| index + 1));
        let hand_in = numbered("--volver", id, *number, count)?;
        chosen.insert(id.clone(), hand_in);
        let choice = Event::Choice { id: id.clone(), hand_in };
        match before.get(id).filter(|stood| stood.is_chosen(hand_in)) {
            Some(stood) => ledger.log.extend(stood.doubt().map(|_| choice)),
            None => after.push(choice),
        }
    }
    ledger.log.extend(is_news.then_some(Event::Download(download)));
    ledger.log.extend(after);
    let term = record::fold(&ledger.log, &|rows| table.rows(rows));
    Ok(Logged { before, term, given, chosen })
}

/// The index of the hand-in that `option` names for the student `id`, who has `count` of them.
pub fn numbered(option: &str, id: &str, number: f64, count: usize) -> Result<usize, Failure> {
    if number.fract() == 0.0 && (1.0..=count as f64).contains(&number) {
        return Ok(number as usize - 1);
    }
    let cause = match count {
        0 => format!("nadie con id {} entregó", quote(id)),
        _ => format!("{} no tiene una entrega {number}; tiene {count}", quote(id)),
    };
    Err(Failure::BadInput(format!("{option}: {cause}")))
}
