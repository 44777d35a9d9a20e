//! Taking in what a run is given: each hand-in joins its student's history, and the log is told.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use board_cli::{Failure, files, quote};
use examiners::Catalogue;
use rayon::prelude::*;

use crate::assignment::manual::ByHand;
use crate::handin::{Channel, Places};
use crate::record::hand_ins::{self, Extent};
use crate::record::migration;
use crate::record::standing::Summary;
use crate::results::{
    Delivery, Download, Event, History, Ledger, Participant, Student, Via, store,
};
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
        has_dates: bool,
    ) -> Result<Vec<Delivery>, Failure> {
        let earlier = || ledger.downloads().flat_map(|download| &download.deliveries);
        let source = |origin: &str| origin.split('/').next().map(String::from);
        let is_given_by_name =
            |it: &Member| it.given.as_ref().is_some_and(|it| it.channel == Channel::Name);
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
            let via = match given.channel {
                Channel::Moodle if has_dates => Via::Zip(given.newest_file),
                Channel::Moodle => Via::Folder,
                Channel::Canvas { newest_file, is_late } => Via::Canvas { newest_file, is_late },
                Channel::Name if may_be_renamed && listed.contains(&member.id) => Via::Folder,
                Channel::Name => Via::Other,
            };
            let extent = match given.channel {
                _ if given.is_partial => Extent::Files,
                Channel::Name if !is_a_download => Extent::Bundle,
                _ => Extent::Whole,
            };
            let (hand_in, is_packed) = self.keep(member, given.read(&self.places)?, extent)?;
            let origin = given.origins.first().filter(|_| given.channel == Channel::Name).cloned();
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
        let (stored, mut history) = stored.unwrap_or((Student::default(), History::default()));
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

/// Adds a run's `download`, unless it repeats the last one, and the `choices` of its `--volver`.
/// A choice that `stands` already answers only the doubt that the teacher has seen, so that a
/// command that is repeated for new work does not hide it.
pub fn log(
    ledger: &mut Ledger,
    download: Download,
    choices: &[(String, usize)],
    stands: &HashMap<String, Summary>,
) {
    let is_news = ledger.downloads().next_back() != Some(&download);
    let mut after = Vec::new();
    for (id, hand_in) in choices {
        let choice = Event::Choice { id: id.clone(), hand_in: *hand_in };
        match stands.get(id).filter(|it| it.is_chosen && it.counts == *hand_in) {
            Some(stood) => ledger.log.extend(stood.is_in_doubt.then_some(choice)),
            None => after.push(choice),
        }
    }
    ledger.log.extend(is_news.then_some(Event::Download(download)));
    ledger.log.extend(after);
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
