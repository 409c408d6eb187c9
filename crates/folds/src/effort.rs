//! Counting the ticks of work that cannot stop halfway and go on later.

use linefree_cover::{Interrupted, Watch};
use linefree_run::Budget;

pub struct Effort<'a> {
    pub ticks: u64,
    /// The bytes that the tables of one walk may take.
    pub memory: usize,
    watch: Watch<'a>,
}

impl<'a> Effort<'a> {
    pub fn new(budget: &'a Budget, memory: usize) -> Self {
        Self { ticks: 0, memory, watch: Watch::new(budget) }
    }

    /// Fails once the budget has ended.
    #[inline]
    pub fn spend(&mut self, ticks: usize) -> Result<(), Interrupted> {
        self.ticks += ticks as u64;
        self.watch.pass(ticks / 4)
    }

    /// Fails if a table has grown too large.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), Interrupted> {
        if bytes <= self.memory { Ok(()) } else { Err(Interrupted) }
    }
}
