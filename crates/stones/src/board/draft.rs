//! A board in the making, at any size: a crystal or a full box, and the cells that differ from it.

use std::sync::Arc;

use itertools::Itertools;
use linefree_model::stones::{Pattern, StonesAnswer};
use linefree_model::{Cell, Shape};
use serde::{Deserialize, Serialize};

use super::flips::Flips;
use crate::crystal::Crop;
use crate::grid::Grid;
use crate::task::Task;

#[derive(Clone)]
pub struct Draft {
    pub crop: Option<Arc<Crop>>,
    pub flips: Flips,
    pub removed: u64,
}

impl Draft {
    /// The most cells of a box on which the removed cells of a crystal are listed.
    pub const MAX_LISTED_VOLUME: usize = 1 << 26;

    pub fn listed(holes: impl IntoIterator<Item = usize>) -> Self {
        let flips: Flips = holes.into_iter().collect();
        Self { crop: None, removed: flips.len() as u64, flips }
    }

    /// The board that removes these variables of the grid's model.
    pub fn of_variables(grid: &Grid, removed: &[u32]) -> Self {
        Self::listed(grid.stones_of(removed).into_iter().map(|cell| cell as usize))
    }

    /// The board must have passed the checker.
    pub fn of_written(Written { removed, cells, pattern, grown_from }: Written, shape: &Shape) -> Self {
        let Some(Pattern { crystal, offset, changed }) = pattern.or(grown_from) else {
            return Self::listed(cells.iter().flatten().map(|cell| shape.index(cell)));
        };
        let offset = crystal.lattice.period().index(&offset);
        let of_crop = crystal.crops(shape)[offset];
        let crop = Some(Arc::new(Crop::new(crystal, offset, of_crop)));
        Self { crop, flips: changed.iter().map(|cell| shape.index(cell)).collect(), removed }
    }

    pub fn grown(crop: Arc<Crop>) -> Self {
        Self { removed: crop.removed, crop: Some(crop), flips: Flips::default() }
    }

    /// These holes, told as changes to the crystal if most of it is still there.
    pub fn changed_from(crop: &Arc<Crop>, shape: &Shape, holes: impl IntoIterator<Item = usize>) -> Self {
        let plain = Self::listed(holes);
        let mut grown = Self { crop: Some(crop.clone()), ..plain.clone() };
        crop.positions(shape).into_iter().for_each(|position| grown.flip(position));
        if grown.flips.len() < plain.flips.len() { grown } else { plain }
    }

    /// Less is better. Of two boards that remove as many stones, one that grew from a crystal is the easier to explain.
    pub fn rank(&self) -> (u64, bool) {
        (self.removed, self.crop.is_none())
    }

    /// The caller keeps `removed` up to date.
    pub fn flip(&mut self, position: usize) {
        self.flips.toggle(position);
    }

    pub fn removes(&self, cell: &[usize], position: usize) -> bool {
        self.crop.as_ref().is_some_and(|crop| crop.removes(cell)) != self.flips.contains(position)
    }

    /// The removed cells of a board that is small enough to list, in reading order.
    pub fn positions(&self, shape: &Shape) -> Vec<usize> {
        let of_crop = self.crop.as_ref().map(|crop| crop.positions(shape)).unwrap_or_default();
        let merged = of_crop.into_iter().merge_join_by(self.flips.iter(), usize::cmp);
        merged.filter(|position| !position.is_both()).map(|position| position.into_left()).collect()
    }

    fn is_listed(&self, shape: &Shape) -> bool {
        let short = self.removed <= StonesAnswer::MAX_LISTED
            && shape.volume().is_some_and(|volume| volume <= Self::MAX_LISTED_VOLUME);
        short || self.crop.is_none()
    }

    /// About the seconds that it takes to write this board out and check it.
    pub fn finishing_time(&self, task: &Task) -> f64 {
        let of_rows = 3_f64.powi(task.shape.dimensions() as i32) / 2.0;
        // A copy costs the checker about as much as two steps along a line for each of its cells.
        let directions =
            task.sets().map_or(of_rows, |sets| 2.0 * sets.entries / (task.entries() - sets.entries).max(1.0));
        let (listed, volume) = match task.shape.volume().filter(|_| self.is_listed(&task.shape)) {
            Some(volume) => (self.removed as f64 * if task.is_full() { 1.0 } else { 3.0 }, volume as f64),
            None => (0.0, 0.0),
        };
        let changed = if self.crop.is_some() { self.flips.len() as f64 } else { 0.0 };
        let kept = (volume as usize).saturating_sub(self.removed as usize + task.empty.len());
        let by_equations = task.sets().filter(|_| !task.is_listed()).map_or(0.0, |sets| sets.ticks_to_check(kept));
        listed * 4e-7
            + by_equations * 1e-9
            + volume * (1e-8 + 2e-9 * directions.min(if task.has_windows() { 40.0 } else { f64::MAX }))
            + changed * directions * 3e-7
    }

    pub fn written(&self, shape: &Shape) -> Written {
        let brief = self.written_briefly(shape);
        if brief.cells.is_some() || !self.is_listed(shape) {
            return brief;
        }
        let cells = self.positions(shape).into_iter().map(|position| shape.cell(position)).collect();
        Written { cells: Some(cells), pattern: None, grown_from: brief.pattern, ..brief }
    }

    /// As its pattern alone, if it has one.
    pub fn written_briefly(&self, shape: &Shape) -> Written {
        let flips = self.flips.iter().map(|position| shape.cell(position)).collect();
        let (cells, pattern) = match &self.crop {
            Some(crop) => (None, Some(crop.pattern(flips))),
            None => (Some(flips), None),
        };
        Written { removed: self.removed, cells, pattern, grown_from: None }
    }
}

/// A board as an answer holds it.
#[derive(Serialize, Deserialize)]
pub struct Written {
    pub removed: u64,
    pub cells: Option<Vec<Cell>>,
    pub pattern: Option<Pattern>,
    pub grown_from: Option<Pattern>,
}
