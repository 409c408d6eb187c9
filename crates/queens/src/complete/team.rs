//! One search on several threads.
//!
//! When a thread waits for work, a busy one gives up its untried branches nearest the root.

use std::ops::ControlFlow;

use linefree_run::meter::MILLION;
use linefree_run::pool::{Pool, Taken};
use linefree_run::threads::side_by_side;
use linefree_run::{Budget, Cancel, Error, Result};

use super::search::{Pause, Search, Tables, Task};

/// The work between two looks at the pool and the clock, and about its ticks.
pub(super) const SLICE: u64 = 10_000;
pub(super) const TICKS_A_SLICE: u64 = MILLION;

pub(super) struct Team<'a> {
    tables: &'a Tables,
    budget: &'a Budget,
    /// Whether one solution is all that is wanted.
    pub guided: bool,
    /// Its note is the share of the tree that is finished.
    pool: Pool<Task, f64>,
    /// Raised when the search is over, for whatever reason.
    pub over: Cancel,
}

struct Member<'a, T> {
    search: Search<'a>,
    busy: bool,
    tally: T,
}

impl<'a> Team<'a> {
    pub fn new(tables: &'a Tables, task: Task, budget: &'a Budget) -> Self {
        Self { tables, budget, guided: false, pool: Pool::new(vec![task], 0.0), over: Cancel::default() }
    }

    /// Whether the whole tree was searched.
    pub fn is_complete(&self) -> bool {
        self.pool.stock().is_finished()
    }

    /// The share of the tree that was searched, taking sister branches as equal.
    pub fn finished(&self) -> f64 {
        self.pool.stock().notes
    }

    /// Shows each solution to `visit`, with its thread's tally, until that breaks off. The calling thread
    /// runs `lead`, which is given a call that does one slice of its work, and is false once the search is over.
    pub fn run<T: Default + Send>(
        &self,
        visit: impl Fn(&mut T, &[u32]) -> ControlFlow<()> + Sync,
        lead: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<()>,
    ) -> Result<Vec<T>> {
        let search = || Search::new(self.tables, self.guided, self.budget.seed());
        let member = || Member { search: search(), busy: false, tally: T::default() };
        let help = || {
            let mut helper = member();
            while self.slice(&mut helper, &visit) {}
            helper.tally
        };
        let mut first = member();
        // Most searches are over before threads would pay.
        if !(0..4).all(|_| self.slice(&mut first, &visit)) {
            return Ok(vec![first.tally]);
        }
        let lead = || {
            let outcome = lead(&mut || self.slice(&mut first, &visit));
            self.over.cancel();
            self.pool.wake();
            outcome
        };
        let (led, mut tallies) = side_by_side(lead, (1..self.budget.threads()).map(|_| help)).map_err(Error::Thread)?;
        led?;
        tallies.push(first.tally);
        Ok(tallies)
    }

    /// The lead of a search that has nothing else to do.
    pub fn to_the_end(slice: &mut dyn FnMut() -> bool) -> Result<()> {
        while slice() {}
        Ok(())
    }

    /// Does a slice of work or of waiting. False when the search is over.
    fn slice<T>(&self, member: &mut Member<T>, visit: &impl Fn(&mut T, &[u32]) -> ControlFlow<()>) -> bool {
        let Member { search, busy, tally } = member;
        let limit = search.work + SLICE;
        while search.work < limit && !self.over.is_cancelled() {
            if !*busy {
                match self.pool.take(|stock| stock.open.pop()) {
                    Taken::Work(task) => search.start(task),
                    Taken::Waited(_) => break,
                    Taken::Finished => {
                        self.over.cancel();
                        break;
                    }
                }
                *busy = true;
            }
            match search.run(limit) {
                Pause::Solution if visit(tally, &search.queens).is_break() || self.budget_ends(search) => {
                    self.over.cancel()
                }
                Pause::Idle => {
                    self.pool.hand_back(|_| {});
                    *busy = false;
                }
                _ => {}
            }
        }
        self.pool.stock().notes += std::mem::take(&mut search.finished);
        if *busy && self.pool.is_hungry() {
            self.pool.give(search.split());
        }
        if self.budget.exhausted() {
            self.over.cancel();
        }
        !self.over.is_cancelled()
    }

    /// A visit may take long on a large board, so the clock is read after some of them too.
    fn budget_ends(&self, search: &Search) -> bool {
        search.work.is_multiple_of(17) && self.budget.exhausted()
    }
}
