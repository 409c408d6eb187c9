//! A board without its rule.

use std::collections::HashSet;

use crate::{Cell, Malformed, Shape, Violation};

/// All of a problem but its rule.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub shape: &'a Shape,
    pub torus: bool,
    pub empty: &'a [Cell],
    pub fixed: &'a [Cell],
}

impl Frame<'_> {
    /// So that every number of stones fits in 64 bits.
    pub const MAX_CELLS: usize = 1_000_000_000_000_000_000;

    pub fn volume(&self) -> Result<usize, Violation> {
        let (shape, limit) = (self.shape, Self::MAX_CELLS);
        let volume = shape.volume().filter(|&volume| volume <= limit);
        volume.ok_or_else(|| Violation::Limit(format!("a box of {shape} passes the limit of {limit} cells")))
    }

    /// Refuses given cells that lie outside the box, or contradict each other.
    pub fn validate(self) -> Result<(), Malformed> {
        let Self { shape, empty, fixed, .. } = self;
        if let Some(cell) = empty.iter().chain(fixed).find(|cell| !shape.contains(cell)) {
            return Err(Malformed::new(format!("cell {cell:#} is outside a board of {shape}")));
        }
        let fixed: HashSet<&Cell> = fixed.iter().collect();
        match empty.iter().find(|cell| fixed.contains(cell)) {
            Some(cell) => Err(Malformed::new(format!("cell {cell:#} is both empty and a stone that must stay"))),
            None => Ok(()),
        }
    }
}
