//! Which boxes are worth solving as lemmas, and in what order.
//!
//! A box is taken up once all those one step smaller are solved.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use crate::bound::{canonical_sides, fits};
use crate::covering::Covering;
use crate::grid::Grid;
use crate::task::Task;

pub struct Rungs {
    k: Option<usize>,
    turns: bool,
    /// The largest box of interest.
    pub room: Vec<usize>,
    /// The box that the caller is solving itself.
    pub own: Vec<usize>,
    /// The shortest side of interest.
    least: usize,
    longest: usize,
    pub waiting: Vec<Vec<usize>>,
    met: BTreeSet<Vec<usize>>,
    solved: BTreeSet<Vec<usize>>,
}

impl Rungs {
    /// Boxes for rows have only sides of k or more. Other boxes have all the axes of the board.
    pub fn new(task: &Task, turns: bool) -> Self {
        let (k, reach) = (task.row_length(), task.reach().into_iter().max().unwrap_or(1));
        let (least, longest) = (k.unwrap_or(1), if k.is_some() { 2 * reach + 2 } else { 3 * reach + 3 });
        let (waiting, met, solved) = Default::default();
        let mut rungs = Self { k, turns, room: vec![], own: vec![], least, longest, waiting, met, solved };
        // Boxes larger than a torus say something of it too, where copies cannot shrink to a cell.
        let room = |&side: &usize| if task.torus && task.has_crystals() { side.max(reach) } else { side };
        rungs.room = rungs.canonical(&task.shape.sides().iter().map(room).collect_vec());
        rungs.room.retain(|&side| side >= least);
        if task.is_full() && !task.torus && task.is_shiftable() {
            rungs.own = rungs.canonical(task.shape.sides());
        }
        match k {
            Some(k) => {
                rungs.add(vec![k, k]);
                // Rows of k fill all of a flat board but one corner, so that corner comes first.
                rungs.add(canonical_sides(&rungs.room.iter().take(2).map(|side| k + side % k).collect_vec()));
            }
            None => rungs.add(vec![1; rungs.room.len()]),
        }
        rungs
    }

    fn canonical(&self, sides: &[usize]) -> Vec<usize> {
        match self.k {
            Some(_) => canonical_sides(sides),
            None if self.turns => sides.iter().copied().sorted().rev().collect(),
            None => sides.into(),
        }
    }

    fn add(&mut self, sides: Vec<usize>) {
        let is_new = self.k.is_none() || sides.len() > 1;
        if is_new && sides != self.own && fits(&sides, &self.room) && self.met.insert(sides.clone()) {
            self.waiting.push(sides);
        }
    }

    pub fn unlock(&mut self, sides: &[usize]) {
        self.solved.insert(sides.to_vec());
        let with = |rungs: &Self, sides: &[usize], axis: usize, side: usize| {
            rungs.canonical(&[&sides[..axis], &[side], &sides[axis + 1..]].concat())
        };
        for axis in (0..sides.len()).filter(|&axis| sides[axis] < self.longest).collect_vec() {
            let larger = with(self, sides, axis, sides[axis] + 1);
            let is_ready = |axis: usize| {
                larger[axis] == self.least || self.solved.contains(&with(self, &larger, axis, larger[axis] - 1))
            };
            if (0..sides.len()).all(is_ready) {
                self.add(larger);
            }
        }
        if let Some(k) = self.k.filter(|&k| sides[0] == k) {
            self.add(vec![k; sides.len() + 1]);
        }
    }
}

/// The model of a full box under the task's rule, unless it is too large for a lemma.
pub fn covering_of_box(task: &Task, sides: &[usize]) -> Option<Arc<Covering>> {
    const MAX_ENTRIES: f64 = 300_000.0;
    Some(Arc::new(Covering::new(Arc::new(Grid::new(&task.on(sides, false, MAX_ENTRIES)?)))))
}
