//! Long strips: the optimum of a narrow board of any length, from the period of its sweep.
//!
//! The optimal board repeats some slices between two ends. Those slices are a crystal, once enough empty lines are
//! put beside the strip to keep its copies apart, and the ends are cells changed in it.

use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::frontier_dp::{Periodic, Repeating};
use linefree_model::stones::{Crystal, Lattice};
use linefree_model::{Cell, Shape};
use linefree_run::engine::{Engine, Share, Standings};
use linefree_run::meter::Turn;
use linefree_run::notebook::{Ending, Notes, Snapshot};
use linefree_run::{Error, Result};

use super::proving::Proving;
use super::setup::{Purpose, Setup};
use super::sweep::{FIRST, SWEEP, too_wide};
use crate::board::Draft;
use crate::covering::Covering;
use crate::crystal::Crop;
use crate::grid::Grid;
use crate::task::Task;

pub struct Strip {
    task: Task,
    is_alone: bool,
    /// The long axis.
    axis: usize,
    /// The slices of the sample that is being swept, and the cells of its first slice in the order of the sweep.
    sample: usize,
    across: Vec<Cell>,
    search: Option<Snapshot<dyn Periodic>>,
    notes: Notes,
}

impl Engine<Proving> for Strip {
    fn share(&self, proving: &Proving) -> Option<Share> {
        (!proving.is_settled()).then_some(FIRST)
    }

    fn advance(&mut self, turn: Turn, proving: &mut Proving) -> Result<()> {
        let memory = if self.is_alone { turn.budget.memory() } else { turn.budget.memory() / 2 };
        let mut search = self.search.take().or_else(|| self.begin(memory)).ok_or_else(|| too_wide(memory))?;
        match search.advance(turn.budget, |search| search.advance(&mut turn.meter(), memory))?.unwrap_or(Ok(None)) {
            Ok(Some(repeating)) => {
                let board = self.board(repeating).ok_or_else(|| Error::TooLarge("its period is too long".into()))?;
                proving.offer_optimum(board.removed, SWEEP);
                proving.offer_optimal_board(board);
            }
            Ok(None) => self.search = Some(search),
            Err(_) => {
                self.sample *= 4;
                self.notes.set_fact(Self::SAMPLE, &self.sample);
            }
        }
        Ok(())
    }

    fn pause(&mut self) {
        self.search.iter_mut().for_each(Snapshot::pause);
    }
}

impl Strip {
    const FIRST_SAMPLE: usize = 150;
    /// The fact that has the slices of a later sample.
    const SAMPLE: &str = "strip";
    /// More states than this take too long to repeat.
    const MAX_STATES: f64 = 2e6;

    /// It takes a board that is full, narrow, and longer than a sample.
    pub fn new(&Setup { task, purpose, ref notes, .. }: &Setup) -> Result<Self> {
        let sides = task.shape.sides();
        let suits = task.is_full() && !task.torus && task.has_crystals() && task.likely_states() <= Self::MAX_STATES;
        let axis = task.live_axes().into_iter().max_by_key(|&axis| sides[axis]).filter(|_| suits);
        match axis.map(|axis| (axis, Self::FIRST_SAMPLE.max(8 * task.reach()[axis]))) {
            Some((axis, sample)) if sample < sides[axis] => {
                let is_alone = purpose == Purpose::Replay;
                let sample = sample.max(notes.fact(Self::SAMPLE)?.unwrap_or(0));
                Ok(Self {
                    task: task.clone(),
                    is_alone,
                    axis,
                    sample,
                    across: vec![],
                    search: None,
                    notes: notes.clone(),
                })
            }
            _ => Err(Error::TooLarge("this is no long and narrow strip".into())),
        }
    }

    fn begin(&mut self, memory: usize) -> Option<Snapshot<dyn Periodic>> {
        let mut sides = self.task.shape.sides().to_vec();
        let length = std::mem::replace(&mut sides[self.axis], self.sample);
        let sample = self.task.on(&sides, false, Task::MAX_HELD)?;
        if self.sample >= length || sample.model_bytes() + sample.plan_bytes() > memory {
            return None;
        }
        let covering = Covering::new(Arc::new(Grid::new(&sample)));
        let (plan, slice) = (covering.plan_along(self.axis)?, covering.grid.given.len() / self.sample);
        self.across = (0..slice).map(|time| sample.shape.cell(plan.position(time) as usize)).collect();
        let search = <dyn Periodic>::new(covering.cover, plan, slice, self.task.reach()[self.axis], length);
        Some(Snapshot::new(search, &self.notes, Ending::STRIP))
    }

    fn board(&self, Repeating { head, cycle, tail }: Repeating) -> Option<Draft> {
        let (shape, axis, slice) = (&self.task.shape, self.axis, self.across.len());
        let (length, start) = (shape.sides()[axis], head.len() / slice);
        let holes = |first: usize, removed: &[bool]| {
            let cell = |time: usize| {
                let mut cell = self.across[time % slice].clone();
                cell.0[axis] = first + time / slice;
                cell
            };
            (0..removed.len()).map(|time| (cell(time), removed[time])).collect_vec()
        };
        let ends = [holes(0, &head), holes(length - tail.len() / slice, &tail)].concat();
        if cycle.is_empty() {
            return Some(Draft::listed(ends.iter().filter(|end| end.1).map(|(cell, _)| shape.index(cell))));
        }
        let mut sides = shape.sides().iter().zip(self.task.reach()).map(|(side, reach)| side + reach - 1).collect_vec();
        sides[axis] = cycle.len() / slice;
        let lattice = Lattice::rectangular(&Shape::new(&sides[..]).ok()?).ok()?;
        let period = lattice.period();
        let mut removed = vec![true; lattice.size()];
        for (mut cell, hole) in holes(start, &cycle) {
            cell.0[axis] %= sides[axis];
            removed[period.index(&cell)] = hole;
        }
        let crystal =
            Crystal { cells: removed.iter().positions(|&hole| hole).map(|at| period.cell(at)).collect(), lattice };
        let count = crystal.crops(shape)[0];
        let crop = Arc::new(Crop::new(crystal, 0, count));
        let mut draft = Draft::grown(crop.clone());
        for (cell, hole) in ends.into_iter().filter(|(cell, hole)| crop.removes(cell) != *hole) {
            draft.flip(shape.index(&cell));
            draft.removed = if hole { draft.removed + 1 } else { draft.removed - 1 };
        }
        Some(draft)
    }
}
