//! Lemmas: solving ever larger boxes that fit in the board.
//!
//! Flat boards also get strips, ever wider, since one sweep of a strip solves it at every length.

use std::sync::Arc;

use linefree_cover::LocalSearch;
use linefree_cover::frontier_dp::{Sweep, Tally};
use linefree_model::Shape;
use linefree_run::meter::Turn;
use linefree_run::notebook::SharedNotebook;

use super::SWEEP;
use super::blocks::apply_lemmas;
use super::evidence::{Bound, Bounds};
use super::library::Library;
use super::prover::BoardProver;
use super::rungs::Rungs;
use crate::covering::Covering;
use crate::footprint::side_entries;
use crate::grid::Grid;
use crate::task::Task;

/// A box that is being solved.
struct Rung {
    task: Task,
    search: LocalSearch,
    prover: BoardProver,
}

pub struct Ladder {
    task: Task,
    most_cases: usize,
    /// Where the trees of the boxes are kept, by their shapes.
    pub notebook: Option<SharedNotebook>,
    rungs: Rungs,
    open: Vec<Rung>,
    strip: Option<Box<dyn Sweep>>,
    strip_width: usize,
}

impl Ladder {
    const MAX_ENTRIES: f64 = 300_000.0;
    /// The most boxes that are worked on side by side.
    const MAX_OPEN: usize = 32;
    /// Small boxes of other rules than rows are many, and are solved in far less than a turn.
    const MAX_ROUNDS: usize = 8;

    pub fn new(task: &Task, library: &Library, most_cases: usize) -> Self {
        let (rungs, strip_width) = (Rungs::new(task, library.turns), task.row_length().map_or(1, |k| k - 1));
        let task = Task { empty: vec![], fixed: vec![], ..task.clone() };
        Self { task, most_cases, notebook: None, rungs, open: vec![], strip: None, strip_width }
    }

    fn covering(&self, sides: &[usize]) -> Option<Arc<Covering>> {
        Some(Arc::new(Covering::new(Arc::new(Grid::new(&self.task.on(sides, false, Self::MAX_ENTRIES)?)))))
    }

    pub fn climb(&mut self, turn: Turn, library: &mut Library) {
        let rounds = if self.task.has_interchangeable_axes() { 1 } else { Self::MAX_ROUNDS };
        (0..rounds).for_each(|_| self.climb_once(Turn { ticks: turn.ticks / rounds as u64, ..turn }, library));
    }

    fn climb_once(&mut self, turn: Turn, library: &mut Library) {
        let most_entries = side_entries(usize::MAX, &turn.budget.clone().with_threads(1)) as f64;
        let has_room = |open: &[Rung]| {
            open.len() < Self::MAX_OPEN && open.iter().map(|rung| rung.task.entries()).sum::<f64>() < most_entries
        };
        while has_room(&self.open) && !self.rungs.waiting.is_empty() && !turn.budget.exhausted() {
            let sides = self.rungs.waiting.remove(0);
            match self.covering(&sides) {
                Some(covering) if covering.cover.rows.len() == 0 => self.rungs.unlock(&sides),
                Some(covering) => {
                    let search = LocalSearch::new(covering.cover.clone(), &[], turn.budget.seed());
                    let task = covering.grid.task.clone();
                    let mut prover = BoardProver::new(covering, self.most_cases);
                    prover.engine.notes = self.notebook.clone().map(|notebook| (notebook, task.shape.to_string()));
                    self.open.push(Rung { task, search, prover });
                }
                None => {}
            }
        }
        let turn = Turn { ticks: turn.ticks / self.open.len().max(1) as u64, ..turn };
        for mut rung in std::mem::take(&mut self.open) {
            if !turn.budget.exhausted() && rung.advance(turn, library) {
                self.rungs.unlock(rung.task.shape.sides());
            } else {
                self.open.push(rung);
            }
        }
    }

    /// Gives the current strip one turn.
    pub fn sweep_strips(&mut self, turn: Turn, library: &mut Library) {
        let [long, wide] = self.rungs.room[..] else { return };
        let memory = turn.budget.memory() / 8;
        if self.strip.is_none() && self.strip_width < wide.min(long) && self.task.has_crystals() {
            self.strip_width += 1;
            let sides = [if long <= 64 { long } else { 40 }.max(self.strip_width), self.strip_width];
            let is_narrow = |covering: &Arc<Covering>| covering.grid.task.likely_states() < memory as f64 / 40.0;
            let strip = self.covering(&sides).filter(|covering| sides != *self.rungs.own && is_narrow(covering));
            self.strip =
                strip.and_then(|covering| covering.plan_along(0)).map(|plan| <dyn Sweep>::new(plan, Tally::Fewest));
        }
        let (Some(mut strip), width) = (self.strip.take(), self.strip_width) else {
            self.strip_width = wide;
            return;
        };
        let (known, alive) = (strip.fewest().len() / width, strip.advance(turn, memory).is_ok());
        for length in (known + 1).max(width)..=strip.fewest().len() / width {
            if let Ok(shape) = Shape::new([length, width]) {
                library.offer(Bound::searched(&shape, strip.fewest()[length * width - 1], SWEEP));
            }
        }
        if !alive {
            self.strip_width = wide;
        } else if strip.result().is_none() {
            self.strip = Some(strip);
        }
    }
}

impl Rung {
    /// The percent of its turn for finding the board that ends the proof.
    const SEARCH_SHARE: u64 = 15;

    /// Works for one turn, and says whether the box is solved.
    fn advance(&mut self, turn: Turn, library: &mut Library) -> bool {
        let mut bounds = Bounds::zero(&self.task.shape);
        apply_lemmas(library, &self.task, &mut bounds);
        let packed = bounds.clone();
        self.search.run(bounds.best.value, &mut turn.percent(Self::SEARCH_SHARE).meter());
        let found = self.prover.advance(turn, &mut bounds, self.search.best_cost());
        for (after, before) in [(bounds.checkable.clone(), packed.checkable), (bounds.best.clone(), packed.best)] {
            if after.value > before.value {
                library.offer(after);
            }
        }
        let met = self.search.best_cost();
        found.is_some()
            || bounds.checkable.value == met
            || bounds.best.value == met && !self.prover.engine.is_recording()
    }
}
