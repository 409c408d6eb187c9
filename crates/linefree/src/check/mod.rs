//! Checking a file: a board, a result, or another solver's answer to an exported model.
//!
//! [`check`] settles all that the file claims, and searches for up to [`USUAL_TIME`] where it has to. For another budget,
//! [`inspect`] the file, and then [`settle`](Inspection::settle) it.
//!
//! ```
//! use linefree::check::{CheckOptions, Status, check};
//! use linefree::read::Source;
//!
//! let forged = Source::new("count", r#"{"format":1,"kind":"count","problem":{"n":8},"status":"complete","count":"93"}"#);
//! let checked = check(&forged, &CheckOptions::default())?;
//! assert_eq!(checked.status(), Status::Invalid);
//! assert_eq!(checked.reason().unwrap(), "counting again gives 92, not 93");
//! # Ok::<(), linefree::Error>(())
//! ```

mod answers;
mod checked;
mod files;
mod queens;
mod stones;
mod tally;

use std::time::Duration;

use linefree_read::{ReadOptions, Source};
use linefree_run::checkpoint::{Keeping, Place};
use linefree_run::{Budget, Result, options};

use crate::replay::{Ledger, ReplayOptions};

pub use checked::{Checked, Status};
pub use linefree_model::{Inherited, Origin};
pub(crate) use tally::Tally;

/// How long a check searches, for the whole file, unless it is given a limit.
pub const USUAL_TIME: Duration = Duration::from_secs(10);

options! {
    /// How to check a file.
    pub struct CheckOptions {
        /// How to read it.
        pub read: ReadOptions,
        /// Accept a queens board that has open rows.
        #[flag]
        pub partial: bool,
        /// Do not search: accept the file if nothing false is seen, and list the rest as unchecked.
        #[flag]
        pub quick: bool,
        /// What the file is an answer to: a model that linefree exported, or a queens puzzle.
        pub model: Option<Source>,
    }
}

/// Settles everything in a file, as far as [`USUAL_TIME`] allows. An error means that it cannot be read.
///
/// ```
/// use linefree::check::{CheckOptions, check};
/// use linefree::read::Source;
/// assert!(check(&Source::new("columns", "[1, 3, 0, 2]"), &CheckOptions::default())?.is_valid());
/// let checked = check(&Source::new("columns", "[2, 1, 3, 0]"), &CheckOptions::default())?;
/// assert!(checked.reason().unwrap().contains("(row 1, column 3) and (row 2, column 2)"));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn check(source: &Source, options: &CheckOptions) -> Result<Checked> {
    inspect(source, options)?.settle(&ReplayOptions::default(), &Budget::default().with_time_limit(USUAL_TIME))
}

/// Reads a file, and verifies all of it that takes no search.
pub fn inspect<'a>(source: &'a Source, options: &CheckOptions) -> Result<Inspection<'a>> {
    let (tally, quick) = (files::tally(source, options)?, options.quick);
    Ok(Inspection { source, tally, quick })
}

/// The first half of a check.
#[derive(Clone, Debug)]
pub struct Inspection<'a> {
    pub(crate) source: &'a Source,
    pub(crate) tally: Tally,
    quick: bool,
}

impl Inspection<'_> {
    /// The verdict with no search.
    pub fn so_far(&self) -> Checked {
        Checked { quick: self.quick, ..self.tally.unreplayed() }
    }

    /// [Replays](crate::replay) what is left until the budget ends, unless the check is to be quick.
    pub fn settle(self, options: &ReplayOptions, budget: &Budget) -> Result<Checked> {
        let has_work = self.tally.checked.replayable
            || matches!(budget.place(options.checkpoint.as_deref()), Place::File(_))
            || options.shard.is_some();
        if self.quick || !has_work {
            return Ok(self.so_far());
        }
        Ledger::of_file(self, options, budget)?.work_off(budget)
    }
}
