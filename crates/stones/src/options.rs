//! The choices of a search for the fewest stones.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use linefree_model::stones::Crystal;
use linefree_model::{Report, Shape};
use linefree_run::{Error, Result};

/// Where the board may come from. The bound always uses every method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Everything, and crystals polished by local search.
    #[default]
    Auto,
    /// The 0-1 model alone, with no crystal.
    Model,
    /// A crystal, cropped at its best offset.
    Crystal,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "model" => Ok(Self::Model),
            "crystal" => Ok(Self::Crystal),
            _ => Err(Error::Invalid(format!("the method is auto, model or crystal, not `{name}`"))),
        }
    }
}

/// The choices of [`solve`](super::solve).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Where the board may come from.
    pub method: Method,
    /// The most cases of a branching in the certificate, each of about a kilobyte. Past it, a bound rests on search.
    pub max_cases: usize,
    /// A result to go on from. Its board is kept, and as much of its bound as the checker verifies, if they hold of this problem.
    pub start: Option<Report>,
    /// Keep the best board, the bound and the closed cases of long trees in this file, and go on from what it holds already.
    pub checkpoint: Option<PathBuf>,
    /// Cut the board from the best crystal cell of this size, as [`Method::Crystal`] does. One side stands for all.
    pub period: Option<Shape>,
    /// Cut the board from this crystal, as it is, at its best offset.
    pub cell: Option<Crystal>,
}

impl SolveOptions {
    /// The largest `max_cases`, which the checker's limit of work still allows.
    pub const MOST_CASES: usize = 200_000;
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { method: Method::Auto, max_cases: 2000, start: None, checkpoint: None, period: None, cell: None }
    }
}

/// The choices of [`optima`](super::optima).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ListOptions {
    /// One board for each class under the symmetries of the box.
    pub unique: bool,
    /// With [`Method::Crystal`], the list is of the best crops of the crystals found, optimal or not.
    pub method: Method,
    /// The most time for finding and proving the optimum, within the budget.
    pub proof_time: Option<Duration>,
}
