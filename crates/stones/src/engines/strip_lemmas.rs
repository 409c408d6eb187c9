//! Lemmas for flat boards from ever wider strips, since one sweep of a strip solves it at every length.

use linefree_cover::frontier_dp::{Sweep, Tally};
use linefree_model::Shape;
use linefree_run::Result;
use linefree_run::engine::{Engine, Share};
use linefree_run::meter::{MILLION, Turn};

use super::rungs::{Rungs, covering_of_box};
use super::solving::Solving;
use crate::bound::{Bound, Library};
use crate::provers::SWEEP;
use crate::task::Task;

pub struct StripLemmas {
    task: Task,
    /// The board as the library lays it, and the longest and the widest strip that fits in it.
    own: Vec<usize>,
    long: usize,
    wide: usize,
    width: usize,
    sweep: Option<Box<dyn Sweep>>,
}

impl StripLemmas {
    pub fn new(task: &Task, library: &Library) -> Option<Self> {
        let Rungs { room, own, .. } = Rungs::new(task, library.turns);
        let ([long, wide], true) = (<[usize; 2]>::try_from(room).ok()?, task.has_crystals()) else { return None };
        let width = task.row_length().map_or(1, |k| k - 1);
        Some(Self { task: task.without_givens(), own, long, wide, width, sweep: None })
    }

    /// The sweep of the next strip, if it is likely to fit in the memory.
    fn widen(&mut self, memory: usize) -> Option<Box<dyn Sweep>> {
        self.width += 1;
        let sides = [if self.long <= 64 { self.long } else { 40 }.max(self.width), self.width];
        let covering = (self.width <= self.wide.min(self.long) && sides != *self.own)
            .then(|| covering_of_box(&self.task, &sides))??;
        let plan = (covering.grid.task.likely_states() < memory as f64 / 40.0).then(|| covering.plan_along(0))??;
        Some(<dyn Sweep>::new(plan, Tally::Fewest))
    }

    /// Gives the current strip one turn.
    pub fn sweep(&mut self, turn: Turn, library: &mut Library) {
        let memory = turn.budget.memory() / 8;
        let Some(mut sweep) = self.sweep.take().or_else(|| self.widen(memory)) else {
            self.width = self.wide;
            return;
        };
        let width = self.width;
        let (known, alive) = (sweep.fewest().len() / width, sweep.advance(turn, memory).is_ok());
        for length in (known + 1).max(width)..=sweep.fewest().len() / width {
            if let Ok(shape) = Shape::new([length, width]) {
                library.offer(Bound::searched(&shape, sweep.fewest()[length * width - 1], SWEEP));
            }
        }
        if !alive {
            self.width = self.wide;
        } else if sweep.result().is_none() {
            self.sweep = Some(sweep);
        }
    }
}

impl Engine<Solving<'_>> for StripLemmas {
    fn share(&self, solving: &Solving) -> Option<Share> {
        solving.bounding(40)
    }

    fn advance(&mut self, turn: Turn, solving: &mut Solving) -> Result<()> {
        // Short turns are left to the proofs that can be checked.
        if turn.ticks > MILLION * 4 / 5 {
            self.sweep(turn, &mut solving.library);
        }
        Ok(())
    }
}
