//! The engines that can settle a board, in the one list that solving and replaying both use.

mod proving;
mod setup;
mod strip;
mod sweep;
mod transfer;

use linefree_cover::keep::{self, CLIQUES, DOLLS, ORDERLY};
use linefree_cover::{Trees, lp};
use linefree_run::engine::Engine;
use linefree_run::{Error, Result};

pub use proving::Proving;
pub use setup::{Purpose, Setup};
pub use sweep::SWEEP;
pub use transfer::{TRANSFER, transfer_backwards};

use crate::generators::tested_generators;
use strip::Strip;
use sweep::BoardSweep;
use transfer::Transfer;

type Started = Box<dyn Engine<Proving>>;

pub struct Prover {
    /// What a certificate calls it, and what a verdict does.
    pub name: &'static str,
    pub title: &'static str,
    /// The second method of a replay. `None` if a replay verifies its cases, and so needs none.
    pub confirmed_by: Option<&'static str>,
    /// Whether it is worth time. A replay runs the provers of the name that it wants, without asking.
    is_worth_it: fn(&Setup) -> bool,
    /// Fails with [`Error::TooLarge`] if it cannot take this board.
    pub start: fn(&Setup, &mut Proving) -> Result<Started>,
}

/// In the order of their turns.
pub static PROVERS: &[Prover] = &[
    Prover {
        name: SWEEP,
        title: "the sweep",
        confirmed_by: Some(TRANSFER),
        is_worth_it: |setup| setup.purpose == Purpose::Board,
        start: |setup, _| Ok(Box::new(Strip::new(setup)?)),
    },
    Prover { name: Trees::NAME, title: Trees::NAME, confirmed_by: None, is_worth_it: |_| true, start: trees },
    Prover {
        name: CLIQUES,
        title: CLIQUES,
        confirmed_by: Some(DOLLS),
        is_worth_it: |setup| !setup.task.keeps_most_stones(),
        start: cliques,
    },
    Prover {
        name: DOLLS,
        title: DOLLS,
        confirmed_by: Some(CLIQUES),
        is_worth_it: |setup| !setup.task.keeps_most_stones(),
        start: dolls,
    },
    Prover {
        name: ORDERLY,
        title: ORDERLY,
        confirmed_by: Some(CLIQUES),
        is_worth_it: |setup| setup.purpose == Purpose::Board && !setup.task.keeps_most_stones(),
        start: orderly,
    },
    Prover {
        name: SWEEP,
        title: "the sweep",
        confirmed_by: Some(TRANSFER),
        is_worth_it: |setup| setup.purpose == Purpose::Board,
        start: |setup, proving| Ok(Box::new(BoardSweep::new(proving.covering()?, setup))),
    },
    Prover {
        name: TRANSFER,
        title: TRANSFER,
        confirmed_by: Some(SWEEP),
        is_worth_it: |_| false,
        start: |_, proving| Ok(Box::new(Transfer(proving.covering()?))),
    },
];

impl Prover {
    pub fn named(name: &str) -> Option<&'static Self> {
        PROVERS.iter().find(|prover| prover.name == name)
    }
}

/// Starts every prover that is worth time and can take the board.
pub fn start_all(setup: &Setup, proving: &mut Proving) -> Vec<Started> {
    let worth_it = PROVERS.iter().filter(|prover| (prover.is_worth_it)(setup));
    worth_it.filter_map(|prover| (prover.start)(setup, proving).ok()).collect()
}

fn trees(setup: &Setup, proving: &mut Proving) -> Result<Started> {
    let covering = proving.covering()?;
    if covering.grid.given.len() > lp::MAX_CELLS {
        return Err(Error::TooLarge(format!("it takes up to {} cells", lp::MAX_CELLS)));
    }
    Ok(Box::new(Trees::new(covering.cover.clone(), setup.most_cases, setup.notes.clone())))
}

fn cliques(setup: &Setup, proving: &mut Proving) -> Result<Started> {
    let covering = proving.covering()?;
    let search = keep::cliques(&covering.cover, &|variable| covering.grid.ring(variable), proving, &setup.notes);
    Ok(Box::new(search.ok_or_else(too_many_cells)?))
}

fn dolls(setup: &Setup, proving: &mut Proving) -> Result<Started> {
    Ok(Box::new(keep::dolls(&proving.covering()?.cover, &setup.notes).ok_or_else(too_many_cells)?))
}

fn orderly(setup: &Setup, proving: &mut Proving) -> Result<Started> {
    /// The clique search does as well with fewer, which it can list.
    const FEWEST_SYMMETRIES: f64 = 500.0;
    let covering = proving.covering()?;
    let search = keep::orderly(&covering.cover, &|| tested_generators(&covering), &setup.notes);
    let (search, symmetries) = search.ok_or_else(too_many_cells)?;
    if symmetries < FEWEST_SYMMETRIES && setup.purpose != Purpose::Replay {
        return Err(Error::Invalid("the rule has few symmetries".into()));
    }
    Ok(Box::new(search))
}

fn too_many_cells() -> Error {
    Error::TooLarge(format!("it takes up to {} cells", keep::MAX_CELLS))
}
