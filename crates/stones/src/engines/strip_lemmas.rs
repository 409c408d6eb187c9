//! Lemmas for flat boards from ever wider strips, since one sweep of a strip solves it at every length.

use linefree_cover::frontier_dp::{Sweep, Tally};
use linefree_model::Shape;
use linefree_run::Result;
use linefree_run::engine::{Engine, Share};
use linefree_run::meter::{MILLION, Turn};
use linefree_run::notebook::{Ending, Notes, Snapshot};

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
    /// The lengths of this width that the library has.
    offered: usize,
    sweep: Option<Snapshot<dyn Sweep>>,
    /// For each width that is finished, the fewest removals at each length.
    notes: Notes,
}

impl StripLemmas {
    pub fn new(task: &Task, library: &Library, notes: &Notes) -> Option<Self> {
        let Rungs { room, own, .. } = Rungs::new(task, library.turns);
        let ([long, wide], true) = (<[usize; 2]>::try_from(room).ok()?, task.has_crystals()) else { return None };
        let width = task.row_length().map_or(1, |k| k - 1);
        Some(Self {
            task: task.without_givens(),
            own,
            long,
            wide,
            width,
            offered: 0,
            sweep: None,
            notes: notes.of("strips"),
        })
    }

    /// The sweep of the next strip, if it is likely to fit in the memory.
    fn widen(&mut self, memory: usize) -> Option<Snapshot<dyn Sweep>> {
        (self.width, self.offered) = (self.width + 1, 0);
        let sides = [if self.long <= 64 { self.long } else { 40 }.max(self.width), self.width];
        let covering = (self.width <= self.wide.min(self.long) && sides != *self.own)
            .then(|| covering_of_box(&self.task, &sides))??;
        let plan = (covering.grid.task.likely_states() < memory as f64 / 40.0).then(|| covering.plan_along(0))??;
        Some(Snapshot::new(<dyn Sweep>::new(plan, Tally::Fewest), &self.notes, Ending::LEMMAS))
    }

    /// Gives the current strip one turn.
    pub fn sweep(&mut self, turn: Turn, library: &mut Library) -> Result<()> {
        while self.sweep.is_none()
            && let Some(fewest) = self.notes.fact::<Vec<u64>>(&(self.width + 1).to_string())?
        {
            (self.width, self.offered) = (self.width + 1, 0);
            self.offer(&fewest, library);
        }
        let memory = turn.budget.memory() / 8;
        let Some(mut sweep) = self.sweep.take().or_else(|| self.widen(memory)) else {
            self.width = self.wide;
            return Ok(());
        };
        let advanced = sweep.advance(turn.budget, |sweep| sweep.advance(turn, memory))?;
        let fewest: Vec<u64> = sweep.engine.fewest().chunks_exact(self.width).map(|row| row[self.width - 1]).collect();
        self.offer(&fewest, library);
        if advanced.transpose().is_err() {
            self.width = self.wide;
        } else if sweep.engine.result().is_none() {
            self.sweep = Some(sweep);
        } else {
            self.notes.set_fact(&self.width.to_string(), &fewest);
        }
        Ok(())
    }

    /// Takes the fewest removals at each length from 1.
    fn offer(&mut self, fewest: &[u64], library: &mut Library) {
        for length in (self.offered + 1).max(self.width)..=fewest.len() {
            if let Ok(shape) = Shape::new([length, self.width]) {
                library.offer(Bound::searched(&shape, fewest[length - 1], SWEEP));
            }
        }
        self.offered = fewest.len();
    }
}

impl Engine<Solving<'_>> for StripLemmas {
    fn share(&self, solving: &Solving) -> Option<Share> {
        solving.bounding(40)
    }

    fn advance(&mut self, turn: Turn, solving: &mut Solving) -> Result<()> {
        // Short turns are left to the proofs that can be checked.
        if turn.ticks > MILLION * 4 / 5 {
            self.sweep(turn, &mut solving.library)?;
        }
        Ok(())
    }

    fn pause(&mut self) {
        self.sweep.iter_mut().for_each(Snapshot::pause);
    }
}
