//! A task as the engines share it, and the limits of its size.

use std::sync::Arc;

use linefree_model::stones::StonesProblem;
use linefree_run::{Budget, Error, Result, Spending};

use super::covering::Covering;
use super::grid::Grid;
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
    pub covering: Option<Arc<Covering>>,
    /// About what the search for a board takes on one thread, before any table of states or cases.
    pub bytes: usize,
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
        let is_held = size <= task.most_held() + if task.has_crystals() { 0.0 } else { volume as f64 };
        let bytes =
            |(by_cells, held): (bool, bool)| task.board_bytes(by_cells) + if held { task.search_bytes() } else { 0 };
        let usual = (needed_for.is_some() || is_cheap, (needed_for.is_some() || is_cheap) && is_held);
        let least = (needed_for.is_some(), usual.1 && !task.has_crystals());
        let (by_cells, held) = if budget.afford(bytes(usual), String::new).is_ok() { usual } else { least };
        let bytes = bytes((by_cells, held));
        budget.afford(bytes, || format!("solving a board of {shape}"))?;
        let grid = by_cells.then(|| Arc::new(Grid::new(task)));
        let covering = grid.clone().filter(|_| held).map(|grid| Arc::new(Covering::new(grid)));
        Ok(Self { task, volume, grid, covering, bytes })
    }
}
