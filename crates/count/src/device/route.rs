//! The order in which the kernels fill the rows of a quarter.

use bytemuck::{Pod, Zeroable};
use linefree_run::bits::ones;

/// As in the kernels.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Route {
    turns: u64,
    sum: u32,
    difference: u32,
}

impl Route {
    /// The rows nearest the centre go first, since they have the fewest free squares. `parity` is that of the columns.
    pub fn new(n: usize, rows: u32, parity: usize) -> Self {
        let mut rows: Vec<usize> = ones(rows.into()).collect();
        rows.sort_by_key(|row| (2 * row).abs_diff(n - 1));
        let sums: Vec<usize> = rows.iter().map(|row| (row + parity) / 2).chain([0]).collect();
        // A step down the board adds to the sum what it takes from the difference.
        let turns =
            sums.windows(2).rev().fold(0, |turns, pair| turns << 5 | (pair[1].wrapping_sub(pair[0]) % 32) as u64);
        let difference = rows.first().map_or(0, |row| (parity + n - 1 - row) / 2);
        Self { turns, sum: sums[0] as u32, difference: difference as u32 }
    }

    /// For a first quarter, whose diagonals are wanted by their own numbers. The last turn does that for the sums, and
    /// `difference` becomes the rotation that does it for the differences.
    pub fn returning(self) -> Self {
        Self { difference: self.sum + self.difference, ..self }
    }
}
