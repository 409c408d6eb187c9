//! A crystal as people draw it: a box that repeats along its own axes.
//!
//! The knight's crystal is stored as a row of 5 that is shifted by 2 from each row to the next. Upright it is the 5x5 cell:
//!
//! ```text
//! . O O O O
//! O O . O O
//! O O O O .
//! O . O O O
//! O O O . O
//! ```

use super::crystal::{Crystal, Pattern};
use super::frame::Frame;
use crate::geometry::Lattice;
use crate::holes::Holes;
use crate::{Cell, Malformed, Shape, Violation};

/// A sheared cell of 37 in three dimensions is 50,653 cells when upright, which shows nobody anything.
const MAX_CELLS: usize = 10_000;

impl Crystal {
    /// The same crystal with the smallest period that repeats along the axes, unless that has more than 10,000 cells.
    pub fn upright(&self) -> Option<Self> {
        let (lattice, period) = (&self.lattice, self.lattice.period());
        let holes = (lattice.size() <= MAX_CELLS).then(|| Holes::listed(period, &self.cells).ok())??;
        let removes = |cell: &Cell, axis: usize, steps: usize| {
            let mut point: Vec<i64> = cell.iter().map(|&at| at as i64).collect();
            point[axis] += steps as i64;
            holes.contains(lattice.index(&point))
        };
        // As many steps as the period has cells always repeat it, so the fewest that do are a divisor of that.
        let side = |axis: usize| {
            let mut divisors = (1..=lattice.size()).filter(|&steps| lattice.size().is_multiple_of(steps));
            divisors.find(|&steps| self.cells.iter().all(|cell| removes(cell, axis, steps)))
        };
        let sides = Shape::new((0..period.dimensions()).map(side).collect::<Option<Vec<_>>>()?).ok()?;
        sides.volume().filter(|&volume| volume <= MAX_CELLS)?;
        let cells = sides.cells().filter(|cell| removes(cell, 0, 0)).collect();
        Some(Self { lattice: Lattice::rectangular(&sides).ok()?, cells })
    }

    /// Each offset within the period, in reading order, with the stones that a full board cut from there loses.
    ///
    /// ```
    /// use linefree_model::Cell;
    /// use linefree_model::stones::{Crystal, Lattice};
    /// let knight = Crystal { lattice: Lattice::new(vec![vec![1, 2], vec![0, 5]])?, cells: vec![Cell(vec![0, 0])] };
    /// let offsets = knight.upright().unwrap().offsets(&"13x17".parse()?)?;
    /// assert_eq!((offsets.len(), offsets.iter().map(|(_, removed)| *removed).min()), (25, Some(44)));
    /// # Ok::<(), linefree_model::Malformed>(())
    /// ```
    pub fn offsets(&self, shape: &Shape) -> Result<Vec<(Cell, u64)>, Malformed> {
        let period = self.lattice.period();
        if period.dimensions() != shape.dimensions() {
            return Err(Malformed::new(format!(
                "a cell of {period} and a board of {shape} differ in their dimensions"
            )));
        }
        Frame { shape, torus: false, empty: &[], fixed: &[] }
            .volume()
            .and_then(|_| Holes::listed(period, &self.cells))
            .map_err(|fault| Malformed::out_of_range(matches!(fault, Violation::Limit(_)), fault.to_string()))?;
        Ok(period.cells().zip(self.crops(shape)).collect())
    }
}

impl Pattern {
    /// The same board with an [upright](Crystal::upright) crystal, or as it is if there is none.
    pub fn upright(&self) -> Self {
        let Some(crystal) = self.crystal.upright() else { return self.clone() };
        let offset = self.offset.iter().zip(crystal.lattice.period().sides()).map(|(at, side)| at % side).collect();
        Self { crystal, offset: Cell(offset), changed: self.changed.clone() }
    }
}
