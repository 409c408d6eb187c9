//! One search on several threads.
//!
//! Tasks wait in a pool. A thread that finds the pool empty says so, and a busy one then gives up
//! its untried branches nearest the root. Every branch is thus searched by exactly one thread, and
//! the tree is done when the pool is empty and nobody is busy.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use linefree_run::threads::side_by_side;
use linefree_run::{Budget, Cancel, Error, Result};

use super::search::{Pause, Search, Tables, Task};

/// The work between two looks at the pool and the clock: about a millisecond.
pub(super) const SLICE: u64 = 10_000;

#[derive(Default)]
struct Pool {
    tasks: Vec<Task>,
    busy: usize,
    hungry: bool,
    finished: f64,
}

pub(super) struct Team<'a> {
    tables: &'a Tables,
    budget: &'a Budget,
    /// Whether one solution is all that is wanted.
    pub guided: bool,
    pool: Mutex<Pool>,
    news: Condvar,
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
        let pool = Mutex::new(Pool { tasks: vec![task], ..Pool::default() });
        Self { tables, budget, guided: false, pool, news: Condvar::new(), over: Cancel::default() }
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the whole tree was searched.
    pub fn is_complete(&self) -> bool {
        let pool = self.pool();
        pool.busy == 0 && pool.tasks.is_empty()
    }

    /// The share of the tree that was searched, taking sister branches as equal.
    pub fn finished(&self) -> f64 {
        self.pool().finished
    }

    /// Shows each solution to `visit`, with its thread's tally, until that breaks off. Between its
    /// slices of work, the calling thread runs `between`.
    pub fn run<T: Default + Send>(
        &self,
        visit: impl Fn(&mut T, &[u32]) -> ControlFlow<()> + Sync,
        mut between: impl FnMut(),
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
            while self.slice(&mut first, &visit) {
                between();
            }
        };
        let ((), mut tallies) = side_by_side(lead, (1..self.budget.threads()).map(|_| help)).map_err(Error::Thread)?;
        tallies.push(first.tally);
        Ok(tallies)
    }

    /// Does a slice of work or of waiting. False when the search is over.
    fn slice<T>(&self, member: &mut Member<T>, visit: &impl Fn(&mut T, &[u32]) -> ControlFlow<()>) -> bool {
        let Member { search, busy, tally } = member;
        let limit = search.work + SLICE;
        while search.work < limit && !self.over.is_cancelled() {
            if !*busy {
                let mut pool = self.pool();
                let Some(task) = pool.tasks.pop() else {
                    pool.hungry = true;
                    if pool.busy == 0 {
                        self.over.cancel();
                    } else {
                        drop(self.news.wait_timeout(pool, Duration::from_millis(20)));
                    }
                    break;
                };
                (pool.busy, *busy) = (pool.busy + 1, true);
                search.start(task);
            }
            match search.run(limit) {
                Pause::Solution if visit(tally, &search.queens).is_break() || self.budget_ends(search) => {
                    self.over.cancel()
                }
                Pause::Idle => {
                    self.pool().busy -= 1;
                    *busy = false;
                }
                _ => {}
            }
        }
        let mut pool = self.pool();
        pool.finished += std::mem::take(&mut search.finished);
        if *busy && pool.hungry {
            pool.tasks.extend(search.split());
            pool.hungry = pool.tasks.is_empty();
            self.news.notify_all();
        }
        if self.over.is_cancelled() || self.budget.exhausted() {
            self.over.cancel();
            self.news.notify_all();
        }
        !self.over.is_cancelled()
    }

    /// A visit may take long on a large board, so the clock is read after some of them too.
    fn budget_ends(&self, search: &Search) -> bool {
        search.work.is_multiple_of(17) && self.budget.exhausted()
    }
}
