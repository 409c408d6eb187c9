//! Boards cut from a crystal, compared by arithmetic on the cell.

use itertools::Itertools;
use linefree_model::stones::{Crystal, Pattern};
use linefree_model::{Cell, Shape};
use rustc_hash::FxHashMap;

use super::lattices::{along, point, spanned};
use crate::task::Task;

/// A crystal laid on a board.
#[derive(Clone)]
pub struct Crop {
    pub crystal: Crystal,
    pub offset: Cell,
    pub removed: u64,
    holes: Vec<bool>,
}

impl Crop {
    pub fn new(crystal: Crystal, offset: usize, removed: u64) -> Self {
        let (period, mut holes) = (crystal.lattice.period(), vec![false; crystal.lattice.size()]);
        crystal.cells.iter().for_each(|cell| holes[period.index(cell)] = true);
        Self { offset: period.cell(offset), crystal, removed, holes }
    }

    /// The crystal as it lies, at the first of its best offsets.
    pub fn best(crystal: Crystal, shape: &Shape) -> Option<Self> {
        let (offset, removed) = crystal.crops(shape).into_iter().enumerate().min_by_key(|crop| crop.1)?;
        Some(Self::new(crystal, offset, removed))
    }

    /// The best offset for each way of laying the crystal's axes along those of the board that have windows.
    /// Reflections need no trying, since the board is its own mirror image.
    /// A crystal for other rules than rows is laid as it is.
    pub fn best_each_way(crystal: &Crystal, task: &Task) -> Vec<Self> {
        let axes = task.crystal_axes();
        let turns = task.has_interchangeable_axes() && !task.torus && axes.len() <= 4;
        let ways = axes.iter().copied().permutations(axes.len()).take(if turns { usize::MAX } else { 1 });
        ways.filter_map(|way| Self::best(laid(crystal, &way, task.shape.dimensions())?, &task.shape)).collect()
    }

    fn class(&self, cell: &[usize]) -> usize {
        let mut shifted = [0; Shape::MAX_DIMENSIONS];
        shifted
            .iter_mut()
            .zip(cell.iter().zip(self.offset.iter()))
            .for_each(|(sum, (at, shift))| *sum = (at + shift) as i64);
        self.crystal.lattice.index(&shifted)
    }

    pub fn removes(&self, cell: &[usize]) -> bool {
        self.holes[self.class(cell)]
    }

    /// The removed cells of a board that is small enough to list, in reading order.
    pub fn positions(&self, shape: &Shape) -> Vec<usize> {
        let last = shape.dimensions() - 1;
        let (length, volume) = (shape.sides()[last], shape.sides().iter().product());
        // Lines that start on the same cell of the period are alike.
        let (mut lines, mut positions) = (FxHashMap::<usize, Vec<usize>>::default(), Vec::new());
        for first in (0..volume).step_by(length) {
            let mut cell = shape.cell(first);
            let line = lines.entry(self.class(&cell)).or_insert_with(|| {
                let removes = |at: &usize| {
                    cell.0[last] = *at;
                    self.removes(&cell)
                };
                (0..length).filter(removes).collect()
            });
            positions.extend(line.iter().map(|at| first + at));
        }
        positions
    }

    pub fn pattern(&self, changed: Vec<Cell>) -> Pattern {
        Pattern { crystal: self.crystal.clone(), offset: self.offset.clone(), changed }
    }
}

/// The crystal with its axis i along `axes[i]` of a grid of more axes, and the same all along the others.
fn laid(crystal: &Crystal, axes: &[usize], dimensions: usize) -> Option<Crystal> {
    let lift = |vector: &[usize]| {
        let mut lifted = vec![0; dimensions];
        axes.iter().zip(point(vector)).for_each(|(&axis, at)| lifted[axis] = at);
        lifted
    };
    let others = (0..dimensions).filter(|axis| !axes.contains(axis)).map(|axis| along(dimensions, axis, 1));
    let lattice = spanned(
        dimensions,
        crystal.lattice.size(),
        crystal.lattice.basis().iter().map(|vector| lift(vector)).chain(others),
    )?;
    let mut cells: Vec<Cell> =
        crystal.cells.iter().map(|cell| lattice.period().cell(lattice.index(&lift(cell)))).collect();
    cells.sort();
    Some(Crystal { lattice, cells })
}
