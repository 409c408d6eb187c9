//! From a board to the covering problem that the engines solve.

use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::frontier_dp::Plan;
use linefree_cover::{Cover, DistinctRows, Interrupted, System, Watch};
use linefree_model::stones::Part;

use super::grid::{Given, Grid, Origin};

/// The forbidden sets that no empty cell breaks, each cut down to the stones that may go.
pub struct Covering {
    pub grid: Arc<Grid>,
    pub cover: Arc<Cover>,
    /// The set behind each row. The rows after these remove what is tied to an empty cell.
    origins: Vec<Origin>,
}

impl Covering {
    /// Up to this many cells, a period is so small that several directions may run through the same ones.
    const SMALL_PERIOD: usize = 1024;

    /// Sets that cannot be broken are left out: [`Grid::repair`] finds those.
    pub fn new(grid: Arc<Grid>) -> Self {
        Watch::unlimited(|watch| Self::watched(grid, watch))
    }

    pub fn watched(grid: Arc<Grid>, watch: &mut Watch) -> Result<Self, Interrupted> {
        let mut costs = vec![0; grid.variables()];
        grid.given
            .iter()
            .positions(|&given| given != Given::Empty)
            .for_each(|cell| costs[grid.variable(cell as u32) as usize] += 1);
        costs.iter_mut().for_each(|cost| *cost = 1.max(*cost));
        let (mut system, mut origins) = (System::new(costs), Vec::new());
        let tied = grid.task.ties.is_some();
        let repeats = tied || grid.may_repeat_sets() && grid.given.len() <= Self::SMALL_PERIOD;
        let (mut row, mut distinct) = (Vec::new(), DistinctRows::default());
        grid.try_for_each_set(|copy| {
            let need = grid.lack(copy);
            row.clear();
            row.extend(
                copy.cells
                    .iter()
                    .filter(|&&cell| grid.given[cell as usize] == Given::Free)
                    .map(|&cell| grid.variable(cell)),
            );
            if tied {
                row.sort_unstable();
                row.dedup_by(|a, b| a == b && copy.need == 1);
            }
            if (1..=row.len()).contains(&(need as usize)) {
                if !repeats {
                    system.push(row.iter().copied(), need);
                }
                if !repeats || distinct.push(&mut system, &row, need) {
                    origins.push((copy.cells[0], copy.family));
                }
            }
            watch.pass(copy.cells.len())
        })?;
        let doomed = grid.stones_of(&grid.doomed()).into_iter().map(|cell| grid.variable(cell));
        doomed.sorted().dedup().for_each(|variable| system.push([variable], 1));
        Ok(Self { cover: Arc::new(Cover::watched(system, watch)?), grid, origins })
    }

    /// The rows that a certificate names. The checker knows the others from the problem.
    pub fn named_rows(&self) -> usize {
        self.origins.len()
    }

    pub fn part(&self, row: usize) -> Part {
        self.grid.part(self.origins[row])
    }

    /// For each variable, whether it has a stone that may be removed.
    pub fn removable(&self) -> Vec<bool> {
        let mut removable = vec![false; self.cover.variables()];
        let free = self.grid.given.iter().positions(|&given| given == Given::Free);
        free.for_each(|cell| removable[self.grid.variable(cell as u32) as usize] = true);
        removable
    }

    /// The plan of a sweep along the longest axis. `None` if its states would be too long.
    pub fn plan(&self) -> Option<Plan> {
        self.plan_in(&self.order())
    }

    /// The same, if its front is likely to fit in `memory`.
    pub fn plan_within(&self, memory: usize) -> Option<Plan> {
        const MAX_CELLS: usize = 1 << 17;
        let task = &self.grid.task;
        let is_narrow = task.likely_states() <= memory as f64 / 30.0;
        // Cells decided beforehand can make a wide board easy.
        let may_fit =
            self.grid.given.len() <= MAX_CELLS && task.plan_bytes() <= memory && (is_narrow || !task.is_full());
        may_fit.then(|| self.plan())?.filter(|plan| is_narrow || plan.bits <= 64)
    }

    /// The same for a sweep that takes whole slices across this axis.
    pub fn plan_along(&self, axis: usize) -> Option<Plan> {
        self.plan_in(&self.order_by(|other| (other != axis, !self.grid.shape.sides()[other])))
    }

    fn plan_in(&self, order: &[usize]) -> Option<Plan> {
        let removable = self.removable();
        Plan::new(&*self.clauses()?, order, |variable| removable[variable])
    }

    /// The cover in clauses alone, unless they would be too many.
    pub fn clauses(&self) -> Option<Arc<Cover>> {
        const MAX_ENTRIES: usize = 1 << 23;
        if self.cover.is_clausal { Some(self.cover.clone()) } else { self.cover.in_clauses(MAX_ENTRIES).map(Arc::new) }
    }

    /// The variables, slice by slice along the longest axis.
    pub fn order(&self) -> Vec<usize> {
        let (sides, live) = (self.grid.shape.sides(), self.grid.task.live_axes());
        // Nothing forbidden extends along the other axes, so their layers come one after another.
        self.order_by(|axis| (live.contains(&axis), !sides[axis]))
    }

    fn order_by(&self, rank: impl Fn(usize) -> (bool, usize)) -> Vec<usize> {
        let sides = self.grid.shape.sides();
        let axes = (0..sides.len()).sorted_by_key(|&axis| rank(axis));
        let cells = axes.fold(vec![0], |outer, axis| {
            let stride: usize = sides[axis + 1..].iter().product();
            outer.into_iter().flat_map(|base| (0..sides[axis]).map(move |at| base + at * stride)).collect()
        });
        let mut is_met = vec![false; self.grid.variables()];
        let variables = cells.into_iter().map(|cell| self.grid.variable(cell as u32) as usize);
        variables.filter(|&variable| !std::mem::replace(&mut is_met[variable], true)).collect()
    }
}
