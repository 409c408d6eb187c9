//! Periodic boards, which are checked and counted without being built.
//!
//! The crop's removals are counted by summing the period
//! along one axis after another: a side is some whole turns of a cycle, plus a part of one.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::geometry::Lattice;
use crate::holes::Holes;
use crate::violation::ensure;
use crate::{Cell, Shape, Violation};

/// Removed cells that repeat for ever.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crystal {
    /// The translations that repeat the cell.
    pub lattice: Lattice,
    /// The removed cells within the lattice's [`period`](Lattice::period).
    pub cells: Vec<Cell>,
}

impl Crystal {
    /// The stones that a crop of this shape removes, for each offset within the period, in reading order.
    ///
    /// The cells must lie in the period, and the shape must have its axes and at most 10^18 cells.
    pub fn crops(&self, shape: &Shape) -> Vec<u64> {
        let mut sums = vec![0; self.lattice.size()];
        self.cells.iter().for_each(|cell| sums[self.lattice.period().index(cell)] = 1);
        let mut before = Vec::new();
        for (axis, &side) in shape.sides().iter().enumerate() {
            let steps: Vec<i8> = (0..shape.dimensions()).map(|other| i8::from(other == axis)).collect();
            self.lattice.for_each_cycle(&steps, |cycle| {
                before.clear();
                before.extend(cycle.iter().map(|&index| sums[index as usize]));
                let (turns, rest) = (side / cycle.len(), side % cycle.len());
                let total = |sums: &[u64]| sums.iter().copied().map(u128::from).sum::<u128>();
                let mut sum = total(&before) * turns as u128 + total(&before[..rest]);
                for (at, &index) in cycle.iter().enumerate() {
                    sums[index as usize] = sum as u64;
                    sum = sum + u128::from(before[(at + rest) % cycle.len()]) - u128::from(before[at]);
                }
            });
        }
        sums
    }
}

/// A board cut from a crystal. Cell x is removed if the crystal removes x + `offset`, or else if x is `changed`, but not both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    /// The crystal cell.
    pub crystal: Crystal,
    /// The cell of the period at the board's first corner.
    pub offset: Cell,
    /// The cells of the board that differ from the crystal.
    pub changed: Vec<Cell>,
}

/// The removed cells of a result, to be asked one at a time.
#[derive(Clone, Debug)]
pub struct Removed<'a> {
    repeated: Option<(&'a Lattice, Holes, Cell)>,
    others: Listed<'a>,
}

#[derive(Clone, Debug)]
enum Listed<'a> {
    Few(HashSet<&'a [usize]>),
    /// Different cells of the box, so many of them that a bit for each of its cells takes less room.
    Many(Shape, Holes, usize),
}

impl<'a> Listed<'a> {
    fn new(cells: &'a [Cell], shape: &Shape) -> Self {
        let are_many = shape.volume().is_some_and(|volume| volume / 128 < cells.len());
        match are_many.then(|| Holes::listed(shape, cells)) {
            Some(Ok(holes)) => Self::Many(shape.clone(), holes, cells.len()),
            _ => Self::Few(cells.iter().map(|cell| &cell[..]).collect()),
        }
    }

    fn contains(&self, cell: &[usize]) -> bool {
        match self {
            Self::Few(cells) => cells.contains(cell),
            Self::Many(shape, holes, _) => shape.contains(cell) && holes.contains(shape.index(cell)),
        }
    }
}

impl<'a> Removed<'a> {
    pub(crate) fn of(
        cells: Option<&'a [Cell]>,
        pattern: Option<&'a Pattern>,
        shape: &Shape,
    ) -> Result<Self, Violation> {
        match (cells, pattern) {
            (None, Some(pattern)) => Self::patterned(pattern, shape),
            _ => Ok(Self { repeated: None, others: Listed::new(cells.unwrap_or_default(), shape) }),
        }
    }

    pub(crate) fn patterned(pattern: &'a Pattern, shape: &Shape) -> Result<Self, Violation> {
        let Crystal { lattice, cells } = &pattern.crystal;
        let period = lattice.period();
        ensure(period.dimensions() == shape.dimensions(), || "the crystal and the board differ in their axes".into())?;
        ensure(period.contains(&pattern.offset), || format!("the offset is outside the period of {period}"))?;
        let others = Listed::new(&pattern.changed, shape);
        Ok(Self { others, ..Self::periodic(lattice, cells, pattern.offset.clone())? })
    }

    pub(crate) fn periodic(lattice: &'a Lattice, cells: &[Cell], offset: Cell) -> Result<Self, Violation> {
        Ok(Self {
            repeated: Some((lattice, Holes::listed(lattice.period(), cells)?, offset)),
            others: Listed::Few(HashSet::new()),
        })
    }

    /// How many different cells of a pattern are changed.
    pub(crate) fn changes(&self) -> usize {
        match &self.others {
            Listed::Few(cells) => cells.len(),
            Listed::Many(.., count) => *count,
        }
    }

    /// Whether the stone on this cell is removed. Cells that were empty to begin with are not.
    pub fn contains(&self, cell: &[usize]) -> bool {
        let repeated = self.repeated.as_ref().is_some_and(|(lattice, holes, offset)| {
            let mut point = [0; Shape::MAX_DIMENSIONS];
            for ((sum, at), shift) in point.iter_mut().zip(cell).zip(offset.iter()) {
                *sum = at.wrapping_add(*shift) as i64;
            }
            holes.contains(lattice.index(&point))
        });
        repeated != self.others.contains(cell)
    }
}
