//! Long strips: the optimum of a narrow board of any length, from the period of its sweep.
//!
//! The optimal board repeats some slices between two ends. Those slices are a crystal, once enough empty lines are
//! put beside the strip to keep its copies apart, and the ends are cells changed in it.

use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::frontier_dp::{Periodic, Repeating};
use linefree_model::stones::{Crystal, Lattice};
use linefree_model::{Cell, Shape};
use linefree_run::meter::Meter;

use super::board::Draft;
use super::covering::Covering;
use super::crystal::Crop;
use super::grid::Grid;
use super::task::Task;

pub struct Strip<'a> {
    task: &'a Task,
    /// The long axis.
    axis: usize,
    /// The slices of the sample that is being swept, and the cells of its first slice in the order of the sweep.
    sample: usize,
    across: Vec<Cell>,
    search: Option<Box<dyn Periodic>>,
}

impl<'a> Strip<'a> {
    const FIRST_SAMPLE: usize = 150;
    /// More states than this take too long to repeat.
    const MAX_STATES: f64 = 2e6;

    /// `None` unless the board is full, narrow, and longer than a sample.
    pub fn new(task: &'a Task) -> Option<Self> {
        let sides = task.shape.sides();
        let axis = task.live_axes().into_iter().max_by_key(|&axis| sides[axis])?;
        let suits = task.is_full() && !task.torus && task.has_crystals() && task.likely_states() <= Self::MAX_STATES;
        let mut strip = Self { task, axis, sample: 0, across: vec![], search: None };
        strip.sample = Self::FIRST_SAMPLE.max(8 * task.reach()[axis]);
        (suits && strip.sample < sides[axis]).then_some(strip)
    }

    fn begin(&mut self, memory: usize) -> Option<Box<dyn Periodic>> {
        let mut sides = self.task.shape.sides().to_vec();
        let length = std::mem::replace(&mut sides[self.axis], self.sample);
        let sample = self.task.on(&sides, false, Task::MAX_HELD)?;
        if self.sample >= length || sample.model_bytes() + sample.plan_bytes() > memory {
            return None;
        }
        let covering = Covering::new(Arc::new(Grid::new(&sample)));
        let (plan, slice) = (covering.plan_along(self.axis)?, covering.grid.given.len() / self.sample);
        self.across = (0..slice).map(|time| sample.shape.cell(plan.position(time) as usize)).collect();
        Some(<dyn Periodic>::new(covering.cover, plan, slice, self.task.reach()[self.axis], length))
    }

    /// Works for one turn. Gives an optimal board, or `Err` if it never will.
    pub fn advance(&mut self, meter: &mut Meter, memory: usize) -> Result<Option<Draft>, ()> {
        let mut search = self.search.take().or_else(|| self.begin(memory)).ok_or(())?;
        match search.advance(meter, memory) {
            Ok(Some(repeating)) => return self.board(repeating).map(Some).ok_or(()),
            Ok(None) => self.search = Some(search),
            Err(_) => self.sample *= 4,
        }
        Ok(None)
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
