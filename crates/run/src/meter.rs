//! Turns of work, measured in ticks and not on the clock.
//!
//! The engines take turns. Each charges about one tick for a nanosecond of its work, so on one
//! thread a seed always leads through the same boards and bounds, and only the deadline decides
//! how far along them a run gets.

use crate::{Budget, Threads};

/// About a millisecond.
pub const MILLION: u64 = 1_000_000;

/// An allowance of ticks for each thread.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub budget: &'a Budget,
    pub ticks: u64,
}

impl<'a> Turn<'a> {
    /// Turns that start short, so that easy problems end at once, and grow until switching costs nothing.
    pub fn growing(budget: &'a Budget) -> impl Iterator<Item = Self> {
        let ticks = std::iter::successors(Some(MILLION / 2), |ticks| Some((ticks * 3 / 2).min(400 * MILLION)));
        ticks.map(move |ticks| Self { budget, ticks }).take_while(|_| !budget.exhausted())
    }

    pub fn percent(self, percent: u64) -> Self {
        if percent == 100 { self } else { Self { ticks: self.ticks / 100 * percent, ..self } }
    }

    pub fn meter(self) -> Meter<'a> {
        Meter { budget: self.budget, left: self.ticks, unwatched: 0 }
    }

    /// Short turns stay on one thread, which also makes easy answers the same at any thread count.
    pub fn threads(self) -> usize {
        if self.ticks < 2 * MILLION { 1 } else { self.budget.threads() }
    }

    pub fn on_each_thread<T: Send>(self, work: impl Fn(usize, &mut Meter) -> T + Sync) -> Vec<T> {
        self.budget.clone().with_threads(self.threads()).on_each_thread(|thread| work(thread, &mut self.meter()))
    }
}

/// What is left of one thread's turn.
pub struct Meter<'a> {
    pub budget: &'a Budget,
    left: u64,
    unwatched: u64,
}

impl Meter<'_> {
    /// Charges for work, and says whether more may be done.
    pub fn spend(&mut self, ticks: usize) -> bool {
        self.left = self.left.saturating_sub(ticks as u64);
        self.unwatched += ticks as u64;
        if self.unwatched > MILLION / 4 {
            self.unwatched = 0;
            if self.budget.exhausted() {
                self.left = 0;
            }
        }
        self.running()
    }

    pub fn running(&self) -> bool {
        self.left > 0
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Runs `work` on at most `ticks` of what is left.
    pub fn within<T>(&mut self, ticks: u64, work: impl FnOnce(&mut Meter) -> T) -> T {
        let allowed = ticks.min(self.left);
        let mut part = Meter { budget: self.budget, left: allowed, unwatched: 0 };
        let result = work(&mut part);
        self.spend((allowed - part.left) as usize);
        result
    }
}
