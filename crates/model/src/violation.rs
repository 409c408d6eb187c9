//! Why the checker refuses a claim.

use itertools::Itertools;

use crate::geometry::Square;
use crate::{Cell, Malformed, Window};

/// Why a claim is false, or in the one case of a [`Limit`](Self::Limit), why it was not judged.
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
    /// A board removes fewer stones than a bound allows.
    #[error("the bound of {bound} for {board} is false: it is enough to remove these {}: {:#}", cells.len(), cells.iter().format(", "))]
    #[non_exhaustive]
    Better {
        /// The box with its rule, in words. It is the result's own, or that of a lemma.
        board: String,
        /// What was claimed.
        bound: u64,
        /// The removed cells.
        cells: Vec<Cell>,
    },
    /// The check would pass one of the checker's limits. The claim may well be true.
    #[error("{0}")]
    Limit(String),
}

impl Violation {
    /// The same fault, as part of something larger.
    pub(crate) fn within(self, place: String) -> Self {
        let words = format!("{place}: {self}");
        if let Self::Limit(_) = self { Self::Limit(words) } else { Self::Claim(words) }
    }
}

fn listed(cells: &[Cell]) -> String {
    const SHOWN: usize = 12;
    let more = if cells.len() > SHOWN { format!(" and {} more", cells.len() - SHOWN) } else { String::new() };
    format!("{:#}{more}", cells.iter().take(SHOWN).format(", "))
}

/// Passes if `holds`, and otherwise names the false claim.
pub(crate) fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation::Claim(otherwise())) }
}

/// Passes if `fits`, and otherwise names the limit.
pub(crate) fn ensure_fits(fits: bool, otherwise: impl FnOnce() -> String) -> Result<(), Violation> {
    if fits { Ok(()) } else { Err(Violation::Limit(otherwise())) }
}

/// What is too large is not thereby false.
impl From<Malformed> for Violation {
    fn from(malformed: Malformed) -> Self {
        if malformed.is_too_large() { Self::Limit(malformed.0) } else { Self::Claim(malformed.0) }
    }
}
