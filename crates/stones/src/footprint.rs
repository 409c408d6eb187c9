//! About how many bytes the parts of a search take, told from the task before any is built. They are fitted to measurements.

use linefree_cover::lp::MAX_CELLS;
use linefree_model::stones::StonesAnswer;
use linefree_run::{Budget, Spending};

use super::board::Draft;
use super::task::Task;

/// For each cell of a forbidden set: the model with one thread's local search, and with a linear program too.
const SEARCHED_ENTRY: f64 = 36.0;
const WEIGHED_ENTRY: f64 = 72.0;

impl Task {
    fn cells(&self) -> f64 {
        self.shape.sides().iter().map(|&side| side as f64).product()
    }

    /// Other rules than rows are taken to have sets of three.
    fn rows(&self) -> f64 {
        (self.entries() - self.cells()) / self.row_length().unwrap_or(3) as f64
    }

    /// The 0-1 model alone.
    pub fn model_bytes(&self) -> usize {
        (8.0 * self.entries() + 24.0 * self.rows()) as usize
    }

    /// The model, and the engines that work on the whole of it.
    pub fn search_bytes(&self) -> usize {
        (self.entries() * if self.cells() <= MAX_CELLS as f64 { WEIGHED_ENTRY } else { SEARCHED_ENTRY }) as usize
    }

    /// The plan of a sweep.
    pub fn plan_bytes(&self) -> usize {
        (500.0 * self.cells() + 80.0 * self.rows() + 6.0 * self.entries()) as usize
    }

    /// The front of a count, as far as it is small enough to foresee. A number has a bit for each cell.
    pub fn front_bytes(&self) -> usize {
        let runs = self.reach().into_iter().max().unwrap_or(1) as f64;
        (self.likely_states().max(runs).min(100.0) * 5.0 * self.cells()) as usize
    }

    /// The board and its answer, if it is worked on `by_cells` or else cut from a crystal.
    pub fn board_bytes(&self, by_cells: bool) -> usize {
        let cells = self.cells();
        // Straight walls are about as dense as the first board that is found.
        let kept_along_axis = self.row_length().map_or(0.0, |k| 1.0 - 1.0 / k as f64);
        let removed = cells * (1.0 - kept_along_axis.powi(self.live_axes().len() as i32));
        let fewest = self.row_length().map_or(0.0, |k| cells / k as f64);
        let most_listed = StonesAnswer::MAX_LISTED as f64;
        (if !self.is_listed() {
            // Nearly every stone goes, and the answer lists them.
            cells * (100.0 + 16.0 * self.shape.dimensions() as f64)
        } else if by_cells {
            // Such boards may also get a list of disjoint sets for their bound.
            let packed = if self.is_full() && !self.torus { 0.0 } else { fewest };
            4.0 * cells + 115.0 * (removed + packed)
        } else if fewest <= most_listed && cells <= Draft::MAX_LISTED_VOLUME as f64 {
            140.0 * removed.min(most_listed)
        } else {
            0.0
        }) as usize
    }
}

/// The entries that an engine's own small models may have at once, on each of its threads: `usual`, or fewer in little memory.
pub fn side_entries(usual: usize, budget: &Budget) -> usize {
    /// These fit in what the program takes anyway.
    const LEAST: usize = 150_000;
    let share = |memory: usize| memory / 8 / budget.threads() / WEIGHED_ENTRY as usize;
    budget.stated_memory().map_or(usual, |memory| share(memory).max(LEAST).min(usual))
}
