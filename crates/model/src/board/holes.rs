//! The cells of a box that hold no stone.

use fixedbitset::FixedBitSet;

use crate::verdict::ensure;
use crate::{Cell, Shape, Violation};

/// A set of cells, by their position in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Holes(FixedBitSet);

impl Holes {
    pub const MAX_CELLS: usize = 1 << 30;

    /// The positions in `holes`, and the given cells, which must lie in the box.
    pub fn new<'a>(
        shape: &Shape,
        mut holes: FixedBitSet,
        cells: impl IntoIterator<Item = &'a Cell>,
    ) -> Result<Self, Violation> {
        let limit = Self::MAX_CELLS;
        let too_large =
            || Violation::Claim(format!("a board given cell by cell has at most {limit} cells, not {shape}"));
        let volume = shape.volume().filter(|&volume| volume <= limit).ok_or_else(too_large)?;
        holes.grow(volume);
        holes.extend(cells.into_iter().map(|cell| shape.index(cell)));
        Ok(Self(holes))
    }

    /// The set of `cells`, if they all lie in the box and none comes twice.
    pub fn listed(shape: &Shape, cells: &[Cell]) -> Result<Self, Violation> {
        let mut holes = Self::new(shape, FixedBitSet::new(), [])?;
        for cell in cells {
            ensure(shape.contains(cell), || format!("cell {cell} is outside a board of {shape}"))?;
            ensure(!holes.0.put(shape.index(cell)), || format!("cell {cell} is listed twice"))?;
        }
        Ok(holes)
    }

    #[inline]
    pub fn contains(&self, position: usize) -> bool {
        self.0.contains(position)
    }
}
