//! The cells of a box that hold no stone.

use std::collections::HashSet;

use fixedbitset::FixedBitSet;

use crate::violation::ensure;
use crate::{Cell, Shape, Violation};

/// A set of cells, by their position in reading order.
#[derive(Clone, Debug)]
pub struct Holes {
    /// A bit for each cell, or in a huge box for each run of cells.
    bits: FixedBitSet,
    /// In a huge box, the cells themselves.
    sparse: Option<HashSet<u32>>,
}

impl Holes {
    /// The largest box that can have bits.
    pub const MAX_CELLS: usize = 1 << 30;
    /// The most bits that a box gets merely for being named.
    pub const FREE_BITS: usize = 1 << 27;
    const RUN: usize = Self::MAX_CELLS / Self::FREE_BITS;

    /// The positions in `bits`, and the given cells, which must lie in the box.
    pub fn new<'a>(
        shape: &Shape,
        mut bits: FixedBitSet,
        cells: impl IntoIterator<Item = &'a Cell>,
    ) -> Result<Self, Violation> {
        let limit = Self::MAX_CELLS;
        let too_large =
            || Violation::Limit(format!("a board given cell by cell has at most {limit} cells, not {shape}"));
        let volume = shape.volume().filter(|&volume| volume <= limit).ok_or_else(too_large)?;
        let sparse = (volume > Self::FREE_BITS && bits.is_empty()).then(HashSet::new);
        bits.grow(if sparse.is_some() { volume.div_ceil(Self::RUN) } else { volume });
        let mut holes = Self { bits, sparse };
        cells.into_iter().for_each(|cell| _ = holes.insert(shape.index(cell)));
        Ok(holes)
    }

    /// The set of `cells`, if they all lie in the box and none comes twice.
    pub fn listed(shape: &Shape, cells: &[Cell]) -> Result<Self, Violation> {
        let mut holes = Self::new(shape, FixedBitSet::new(), [])?;
        for cell in cells {
            ensure(shape.contains(cell), || format!("cell {cell:#} is outside a board of {shape}"))?;
            ensure(holes.insert(shape.index(cell)), || format!("cell {cell:#} is listed twice"))?;
        }
        Ok(holes)
    }

    /// Says whether the cell is new.
    fn insert(&mut self, position: usize) -> bool {
        let Some(cells) = &mut self.sparse else { return !self.bits.put(position) };
        self.bits.insert(position / Self::RUN);
        cells.insert(position as u32)
    }

    #[inline]
    /// Whether the cell at this position is a hole.
    pub fn contains(&self, position: usize) -> bool {
        match &self.sparse {
            None => self.bits.contains(position),
            Some(cells) => self.bits.contains(position / Self::RUN) && cells.contains(&(position as u32)),
        }
    }
}
