//! The allowance of work that keeps a small file from asking for a long check.

use crate::Violation;
use crate::verdict::ensure;

/// The steps that a check has taken.
#[derive(Default)]
pub(crate) struct Work(u128);

impl Work {
    const LIMIT: u128 = 1 << 31;

    pub fn spend(&mut self, steps: u128) -> Result<(), Violation> {
        self.0 = self.0.saturating_add(steps);
        ensure(self.0 <= Self::LIMIT, || format!("checking this would pass the limit of {} steps", Self::LIMIT))
    }
}
