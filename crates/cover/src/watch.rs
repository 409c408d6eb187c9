//! Looking at the budget now and then, in work that is no turn of an engine, such as building a model.

use linefree_run::Budget;

pub struct Watch<'a> {
    budget: Option<&'a Budget>,
    unwatched: usize,
}

/// The budget ended before the work.
#[derive(Debug)]
pub struct Interrupted;

impl<'a> Watch<'a> {
    /// Less work than this is always done, so that a small problem has its answer whatever the budget.
    const ENTRIES: usize = 1 << 16;

    pub fn new(budget: &'a Budget) -> Self {
        Self { budget: Some(budget), unwatched: 0 }
    }

    /// Does work that is too short to need a budget.
    pub fn unlimited<T>(work: impl FnOnce(&mut Watch) -> Result<T, Interrupted>) -> T {
        work(&mut Watch { budget: None, unwatched: 0 }).expect("only a budget interrupts")
    }

    /// Notes work on so many entries of a model.
    #[inline]
    pub fn pass(&mut self, entries: usize) -> Result<(), Interrupted> {
        self.unwatched += entries;
        if self.unwatched < Self::ENTRIES {
            return Ok(());
        }
        self.unwatched = 0;
        if self.budget.is_some_and(Budget::exhausted) { Err(Interrupted) } else { Ok(()) }
    }
}
