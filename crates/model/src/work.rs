//! The allowances that keep a small file from asking for a long check, or for much memory.

use crate::Violation;
use crate::violation::ensure_fits;

/// The steps that a check has taken.
#[derive(Default)]
pub(crate) struct Work(u128);

impl Work {
    const LIMIT: u128 = 1 << 31;

    pub fn spend(&mut self, steps: u128) -> Result<(), Violation> {
        self.0 = self.0.saturating_add(steps);
        ensure_fits(self.0 <= Self::LIMIT, || format!("checking this would pass the limit of {} steps", Self::LIMIT))
    }
}

/// Refuses a table with a number for each of these cells, if it is out of all proportion to the `listed` things that ask for it.
pub(crate) fn ensure_room(what: &str, cells: usize, listed: usize) -> Result<(), Violation> {
    let limit = (1 << 21) + 8 * listed;
    ensure_fits(cells <= limit, || format!("the cells of {what} pass the limit of {limit} for a result of this length"))
}
