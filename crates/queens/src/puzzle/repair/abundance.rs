//! A rough measure of how many solutions a layout has, for where they are too many to list, or none.
//!
//! Give every row, column and region a factor, and every square the product of its three. Each solution then has the same
//! weight, the product of all factors to the power of the stars. Scaling the factors in turn until every unit's squares add up
//! to its stars (Sinkhorn's method) makes that weight as large as it can be, and the larger it is, the fewer solutions fit.
//! Touching is left out of account.

use itertools::Itertools;

use super::super::grid::{Grid, Position};

pub const ROUNDS: usize = 12;

impl<const W: usize> Grid<W> {
    /// The logarithm of the number of solutions, but for a constant. Where units are crowded, it is far below that.
    pub(super) fn abundance(&self, position: &Position<W>) -> f64 {
        let squares = position.free.iter().collect_vec();
        let (mut weights, mut abundance) = (vec![1.0; squares.len()], 0.0);
        for kind in (0..3).cycle().take(3 * ROUNDS) {
            // A unit with no free square must not divide by zero.
            let mut factors = vec![1e-3; self.n];
            squares.iter().zip(&weights).for_each(|(&at, weight)| factors[self.line(at, kind)] += weight);
            for (factor, &lack) in
                factors.iter_mut().zip(&position.lack[kind * self.n..]).filter(|(_, lack)| **lack > 0)
            {
                *factor = f64::from(lack) / *factor;
                abundance -= f64::from(lack) * factor.log2();
            }
            squares.iter().zip(&mut weights).for_each(|(&at, weight)| *weight *= factors[self.line(at, kind)]);
        }
        abundance
    }
}
