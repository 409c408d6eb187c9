//! The three things that the checker can say: this makes no sense, this is false, this holds.

use crate::queens::Square;
use crate::{Cell, Window};

/// A problem or a result that makes no sense, such as a side of 0 or a cell off the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub String);

/// Why a claim is false.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// Two queens attack each other.
    #[error("the queens at {first} and {second} {reason}")]
    Attack {
        /// The queen that comes first in reading order.
        first: Square,
        /// The other queen.
        second: Square,
        /// What they do, as in "share a diagonal".
        reason: &'static str,
    },
    /// A window holds no empty cell.
    #[error("{k} stones stand in a row {window}")]
    Row {
        /// Where the row stands.
        window: Window,
        /// Its length.
        k: usize,
    },
    /// Any other false claim, in words.
    #[error("{0}")]
    Claim(String),
    /// The stones on these cells make something that a rule forbids.
    #[error("the stones at {} break the rule {rule}", listed(cells))]
    #[non_exhaustive]
    Copy {
        /// The stones.
        cells: Vec<Cell>,
        /// The rule, in words.
        rule: String,
    },
}

fn listed(cells: &[Cell]) -> String {
    const SHOWN: usize = 12;
    let more = if cells.len() > SHOWN { format!(" and {} more", cells.len() - SHOWN) } else { String::new() };
    cells.iter().take(SHOWN).map(Cell::to_string).collect::<Vec<_>>().join(", ") + &more
}

/// Passes if `holds`, and otherwise names the false claim.
pub(crate) fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation::Claim(otherwise())) }
}

impl From<Malformed> for Violation {
    fn from(malformed: Malformed) -> Self {
        Self::Claim(malformed.0)
    }
}

/// The outcome of a check that found nothing false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The claims that were verified, in words.
    pub checked: Vec<String>,
    /// The claims that the checker cannot replay, in words.
    pub unchecked: Vec<String>,
}

impl Verdict {
    /// Whether every claim was checked.
    pub fn verified(&self) -> bool {
        self.unchecked.is_empty()
    }

    /// Adds a claim that was verified.
    pub fn proved(mut self, claim: impl Into<String>) -> Self {
        self.checked.push(claim.into());
        self
    }

    /// Adds a claim that has to be taken on trust.
    pub fn trusted(mut self, claim: impl Into<String>) -> Self {
        self.unchecked.push(claim.into());
        self
    }
}
