//! The standings of a search for the fewest stones: boards from above and bounds from below.

use std::time::Duration;

use linefree_model::stones::Motion;
use linefree_run::engine::{Score, Share, Standings};
use linefree_run::{Budget, Progress, Result, Spending};

use crate::board::Boards;
use crate::bound::{Bounds, Library, apply_lemmas, counted_slices};
use crate::instance::Instance;
use crate::options::Method;
use crate::progress_notes::ProgressNotes;
use crate::provers::Proving;

pub struct Solving<'a> {
    pub instance: &'a Instance<'a>,
    pub boards: Boards<'a>,
    pub proving: Proving,
    pub library: Library,
    /// The version of the library that was last laid over the board.
    packed: u64,
    pub notes: ProgressNotes,
    /// The symmetries under which the best boards were found.
    pub motions: Vec<Motion>,
}

impl<'a> Solving<'a> {
    /// It adds to `bounds` those that take no search.
    pub fn new(instance: &'a Instance<'a>, boards: Boards<'a>, mut bounds: Bounds, notes: ProgressNotes) -> Self {
        let (task, library) = (instance.task, Library::new(instance.task));
        for bound in instance.grid.as_deref().and_then(counted_slices).into_iter().chain(instance.disjoint_bound()) {
            bounds.offer(bound);
        }
        apply_lemmas(&library, task, &mut bounds);
        let mut proving = Proving::new(&task.shape, instance.covering.clone());
        proving.bounds = bounds;
        proving.ceiling = boards.best.removed;
        Self { instance, boards, proving, packed: library.version, library, notes, motions: vec![] }
    }

    /// No board removes fewer.
    pub fn floor(&self) -> u64 {
        self.proving.bounds.best.value
    }

    /// This percent of the time for boards, if a better one may exist.
    pub fn finding(&self, percent: u64) -> Option<Share> {
        (!self.is_settled()).then_some(Share::Finding(percent))
    }

    /// This percent of the time for lemmas, if a better bound may hold.
    pub fn bounding(&self, percent: u64) -> Option<Share> {
        (!self.proving.is_settled()).then_some(Share::Bounding(percent))
    }

    /// Lays any new lemmas over the board.
    pub fn pack_lemmas(&mut self) {
        if self.packed != self.library.version {
            self.packed = self.library.version;
            apply_lemmas(&self.library, self.instance.task, &mut self.proving.bounds);
        }
    }
}

impl Standings for Solving<'_> {
    fn is_settled(&self) -> bool {
        self.boards.best.removed <= self.floor()
    }

    fn score(&self) -> Score {
        Score { best: self.boards.best.removed, bound: self.floor() }
    }

    /// Where the linear bound is strong, a tree that will not end still raises the bound.
    fn may_give_up_proof(&self) -> bool {
        !self.instance.task.keeps_most_stones()
    }

    /// Under a rule by equation, no search has settled a board with so many cells unless counting did.
    fn doubts_proof(&self) -> bool {
        const MOST_SETTLED: usize = 200;
        let variables = self
            .instance
            .grid
            .as_ref()
            .map_or(0, |grid| grid.variables() - grid.task.empty.len().min(grid.variables()));
        self.instance.task.equations.is_some() && variables > MOST_SETTLED
    }

    fn time_to_finish(&self) -> Duration {
        Duration::from_secs_f64(self.boards.best.finishing_time(self.instance.task))
    }

    fn after_turn(&mut self) {
        // The method of crystals takes no other board, and may never reach the optimum.
        if let Some(optimal) = self.proving.optimal.take().filter(|_| self.boards.method != Method::Crystal) {
            self.boards.offer(optimal);
        }
        self.proving.ceiling = self.proving.ceiling.min(self.boards.best.removed);
    }

    fn after_round(&mut self, budget: &Budget) -> Result<()> {
        self.pack_lemmas();
        self.notes.save_if_due(Some(&self.boards.best), &self.proving.bounds);
        budget.report(Progress::Bounds { best: self.boards.best.removed, bound: self.floor() });
        Ok(())
    }
}
