//! The sudoku programs that are compared, and the command lines that give each the same task.

use crate::Result;
use crate::measure::{Words, words};

pub const OURS: &str = "bin/sudoku";

pub struct Programs {
    pub baseline: String,
    pub portable: String,
    pub empty: String,
    pub peers: Vec<Peer>,
}

pub struct Peer {
    pub name: String,
    pub path: String,
}

impl Programs {
    /// Each of `peers` is `NAME=PATH`.
    pub fn new(tools: &str, baseline: &str, peers: &[&str]) -> Result<Self> {
        let mut programs = Self {
            baseline: format!("{baseline}/sudoku"),
            portable: format!("{tools}/portable"),
            empty: format!("{tools}/empty"),
            peers: Vec::new(),
        };
        for peer in peers {
            let (name, path) = peer.split_once('=').ok_or(format!("{peer} is not NAME=PATH"))?;
            programs.peers.push(Peer { name: name.into(), path: path.into() });
        }
        Ok(programs)
    }

    /// Ours and the baseline with `arguments`, then each peer with its own, if it has any.
    pub fn commands(&self, arguments: &str, for_peers: Option<&str>) -> Vec<Words> {
        let mut commands = vec![words(OURS, arguments), words(&self.baseline, arguments)];
        if let Some(arguments) = for_peers {
            commands.extend(self.peers.iter().map(|peer| words(&peer.path, arguments)));
        }
        commands
    }

    /// The names of those that ours is compared with, in the order of [`Self::commands`].
    pub fn rivals(&self) -> impl Iterator<Item = &str> {
        std::iter::once("baseline").chain(self.peers.iter().map(|peer| peer.name.as_str()))
    }
}
