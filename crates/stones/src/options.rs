//! The choices of a search for the fewest stones.

use std::path::PathBuf;
use std::time::Duration;

use linefree_model::stones::Crystal;
use linefree_model::{Report, Shape};
use linefree_run::{choice, options};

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

choice!(Method, "the method", Auto = "auto", Model = "model", Crystal = "crystal");

options! {
    /// The choices of [`solve`](super::solve).
    pub struct SolveOptions {
        /// Where the board may come from: everything, the 0-1 model alone, or a cropped crystal alone.
        #[flag]
        pub method: Method,
        /// The most cases in a certificate, of about 1 kB each; past it, a bound rests on search.
        #[flag(value = "N")]
        pub max_cases: usize = 2000,
        /// Keep the best board, the bound and the finished parts of the tree in this file, and go on from what it
        /// holds already.
        #[flag(value = "FILE")]
        pub checkpoint: Option<PathBuf>,
        /// Cut the board from the best crystal cell of this size. One side stands for all.
        #[flag(value = "SIZE")]
        pub period: Option<Shape>,
        /// Cut the board from this crystal, as it is, at its best offset.
        pub cell: Option<Crystal>,
        /// A result to go on from. Its board is kept, and as much of its bound as the checker verifies, if they hold
        /// of this problem.
        pub start: Option<Report>,
    }
}

impl SolveOptions {
    /// The largest `max_cases`, which the checker's limit of work still allows.
    pub const MOST_CASES: usize = 200_000;
}

options! {
    /// The choices of [`optima`](super::optima).
    pub struct ListOptions {
        /// One board for each class under rotations and reflections.
        #[flag]
        pub unique: bool,
        /// With crystal: list the best crops of the crystals found, whether or not they are optimal.
        #[flag]
        pub method: Method,
        /// The most time for finding and proving the optimum, within the budget.
        pub proof_time: Option<Duration>,
    }
}
