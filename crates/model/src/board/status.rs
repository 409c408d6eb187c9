//! Whether a board is proved optimal.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Violation;
use crate::violation::ensure;

/// How much is known of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The bound meets the board.
    Optimal,
    /// The board is valid, and a better one may exist.
    Feasible,
    /// The stones that must stay leave no valid board.
    Unsolvable,
}

impl Status {
    pub(crate) fn of(removed: u64, lower_bound: u64) -> Self {
        if removed == lower_bound { Self::Optimal } else { Self::Feasible }
    }

    pub(crate) fn check(self, removed: u64, lower_bound: u64) -> Result<(), Violation> {
        ensure(lower_bound <= removed, || format!("the bound {lower_bound} is above a board that removes {removed}"))?;
        ensure(self == Self::of(removed, lower_bound), || {
            format!("the status is {self}, with {removed} removed and a bound of {lower_bound}")
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Unsolvable => "unsolvable",
        })
    }
}
