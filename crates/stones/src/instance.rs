//! A task as the engines share it, and the limits of its size.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use linefree_cover::Watch;
use linefree_cover::lp::MAX_CELLS;
use linefree_model::stones::StonesProblem;
use linefree_run::{Budget, Error, Result, Spending};

use super::board::Draft;
use super::bound::{Bound, disjoint_sets};
use super::covering::Covering;
use super::grid::{Given, Grid, Stuck};
use super::task::Task;

/// The longest row on a board that it fits on.
pub(super) const MAX_K: usize = 1_000_000;

/// The most cells of a period that the user gives.
pub const MAX_PERIOD: usize = 1_000_000;

/// A task, with as much of its model as its size allows.
pub struct Instance<'a> {
    pub task: &'a Task,
    pub volume: usize,
    pub grid: Option<Arc<Grid>>,
    /// There is none unless the copies are listed, and a large one is missing if the budget ended while it was built.
    pub covering: Option<Arc<Covering>>,
    /// About what the search for a board takes on one thread, before any table of states or cases.
    pub bytes: usize,
    /// Where there is a grid, a first board or why there is none.
    pub greedy: std::result::Result<Option<Draft>, Stuck>,
    /// It ends in time for that board to be written out and checked.
    budget: Budget,
}

impl<'a> Instance<'a> {
    const MAX_WALKED_CELLS: usize = 1 << 23;

    /// Holds the board cell by cell if that is cheap, or else if `needed_for` names something that needs it.
    /// Where crystals can stand in for the model, it does without one that the memory is too small for.
    pub fn new(task: &'a Task, needed_for: Option<&str>, budget: &Budget) -> Result<Self> {
        let (shape, most) = (&task.shape, StonesProblem::MAX_CELLS);
        let too_large = || Error::TooLarge(format!("a board of {shape} is too large: the limit is 10^18 cells"));
        let volume = shape.volume().filter(|&volume| volume <= most).ok_or_else(too_large)?;
        if let Some(k) = task.row_length().filter(|&k| k > MAX_K && !task.is_void()) {
            return Err(Error::TooLarge(format!(
                "k = {k} is too long: on a board that such a row fits on, the limit is {MAX_K}"
            )));
        }
        let size = task.entries();
        if let Some(purpose) = needed_for.filter(|_| size > Task::MAX_WALKED || volume > Self::MAX_WALKED_CELLS) {
            return Err(Error::TooLarge(format!(
                "a board of {shape} is too large for {purpose}: the limit is {} cells, and 10^8 in all its {} together",
                Self::MAX_WALKED_CELLS,
                task.noun()
            )));
        }
        let is_cheap = size <= Task::MAX_HELD * if task.torus { 5.0 } else { 1.0 };
        let is_held =
            task.is_listed() && size <= task.most_held() + if task.has_crystals() { 0.0 } else { volume as f64 };
        let bytes =
            |(by_cells, held): (bool, bool)| task.board_bytes(by_cells) + if held { task.search_bytes() } else { 0 };
        let usual = (needed_for.is_some() || is_cheap, (needed_for.is_some() || is_cheap) && is_held);
        let least = (needed_for.is_some(), usual.1 && !task.has_crystals());
        let (by_cells, held) = if budget.afford(bytes(usual), String::new).is_ok() { usual } else { least };
        let bytes = bytes((by_cells, held));
        budget.afford(bytes, || format!("solving a board of {shape}"))?;
        let grid = by_cells.then(|| Arc::new(Grid::new(task)));
        let greedy = match grid.as_deref() {
            Some(grid) if !task.is_listed() => bare_board(grid)?.map(Some),
            grid => grid.map(greedy_board).transpose(),
        };
        let finishing = greedy.iter().flatten().map(|board| Duration::from_secs_f64(board.finishing_time(task))).sum();
        let budget = match budget.time_left() {
            Some(left) => budget.clone().with_time_limit(left.saturating_sub(finishing)),
            None => budget.clone(),
        };
        let covering = grid.clone().filter(|_| held).and_then(|grid| match size <= Task::MAX_HELD {
            true => Some(Covering::new(grid)),
            false => Covering::watched(grid, &mut Watch::new(&budget)).ok(),
        });
        Ok(Self { task, volume, grid, covering: covering.map(Arc::new), bytes, greedy, budget })
    }

    /// Whether a pass over the whole board may still begin. On a small one it takes no time to speak of.
    pub fn has_time(&self) -> bool {
        self.volume <= MAX_CELLS || !self.budget.exhausted()
    }

    /// The bound of disjoint sets, unless boxes give as good a one. On a large board theirs is far quicker to check.
    pub fn disjoint_bound(&self) -> Option<Arc<Bound>> {
        let task = self.task;
        let has_fixed_size = task.sets().is_none_or(|sets| sets.has_fixed_size());
        let packs_well = task.is_full() && has_fixed_size && (task.packs_in_blocks() || self.volume > MAX_CELLS);
        let grid = self.grid.as_ref().filter(|_| !packs_well)?;
        Some(disjoint_sets(grid, &mut Watch::new(&self.budget)))
    }
}

fn greedy_board(grid: &Grid) -> std::result::Result<Draft, Stuck> {
    let mut removed = vec![false; grid.variables()];
    grid.repair(&mut removed)?;
    let variables: Vec<u32> = (0..removed.len() as u32).filter(|&variable| removed[variable as usize]).collect();
    Ok(Draft::of_variables(grid, &variables))
}

/// With no list of copies, the first board has only the stones that must stay.
fn bare_board(grid: &Grid) -> Result<std::result::Result<Draft, Stuck>> {
    let those = |wanted: Given| grid.given.iter().positions(move |&given| given == wanted);
    if let Err(stuck) = grid.repair(&mut vec![true; grid.variables()]) {
        return Ok(Err(stuck));
    }
    let sets = grid.task.sets().expect("windows are always listed");
    Ok(match sets.breaking_an_equation(&those(Given::Fixed).collect_vec())? {
        Some(stones) => {
            Err(Stuck { cells: stones.into_iter().map(|stone| grid.shape.cell(stone)).collect(), window: None })
        }
        None => Ok(Draft::listed(those(Given::Free))),
    })
}
