//! The factors of a crowded colour, by backtracking in all lanes of a vector at once.
//!
//! With many queens on one colour, hardly any two placements of its quarters fit, so testing pairs is waste. Instead
//! each placement of the first quarter is completed row by row, on any columns of the second. Every completion adds
//! one to the counter of the columns that it took, so one search finds the factors of all sets of columns.
//! The rows nearest the centre go first, since they have the fewest free squares.

mod levels;

use levels::{Levels, MOST_ROWS, Roots};

use linefree_run::Budget;
use linefree_run::bits::ones;

use super::quarter::{Form, Quarter, diagonals};
use super::table::{Band, Table};
use super::vector::{Job, Simd, Vector, routines};
use crate::layout::{ShapePairs, packed};

/// Small groups are searched together while their counters have an index of so many bits, which fits the nearest cache.
const SHARED_BITS: usize = 14;

#[derive(Default)]
pub(super) struct Search {
    roots: Roots,
    levels: Levels,
}

/// Roughly the memory of a search whose groups have so many placements on average.
pub(super) fn bytes(placements: f64) -> f64 {
    /// The roots, the quarter that finds them, and room for a group well above the average.
    const FOR_A_PLACEMENT: f64 = 200.0;
    FOR_A_PLACEMENT * placements + 4e6
}

impl Search {
    /// Fills in the factors of a band on one part of the columns.
    pub fn fill(
        &mut self,
        simd: Simd,
        n: usize,
        band: &Band,
        columns: &ShapePairs,
        table: &mut Table,
        budget: &Budget,
    ) -> Option<()> {
        simd.run(Fill { search: self, n, band, columns, table, budget })
    }
}

struct Fill<'a> {
    search: &'a mut Search,
    n: usize,
    band: &'a Band<'a>,
    columns: &'a ShapePairs,
    table: &'a mut Table,
    budget: &'a Budget,
}

impl Job for Fill<'_> {
    type Output = Option<()>;
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<()> {
        let Self { search: Search { roots, levels }, n, band, columns, table, budget } = self;
        let parity = 1 - columns.parity;
        let width = (n - parity).div_ceil(2);
        let all = (1 << width) - 1;
        let left_open: Vec<usize> = columns.sets[1].iter().map(|&set| all ^ packed(set) as usize).collect();
        let together = 1 << SHARED_BITS.saturating_sub(width.max(1));
        for first in band.firsts.clone() {
            let mut quarter = Quarter::new(n, band.part.sets[0][first], columns.parity, Form::Diagonals);
            for (batch, sets) in columns.sets[0].chunks(together).enumerate() {
                roots.clear();
                let label = |group: usize| group << width.max(1);
                for (group, &set) in sets.iter().enumerate() {
                    roots.extend(n, quarter.on::<V::Vector256>(set), (label(group) | all) as u32, all as u32);
                }
                for second in band.seconds.clone() {
                    if budget.exhausted() {
                        return None;
                    }
                    let mut rows: Vec<usize> = ones(band.part.sets[1][second].into()).collect();
                    assert!(rows.len() <= MOST_ROWS, "no class has so many queens in a quarter");
                    rows.sort_by_key(|row| std::cmp::Reverse((2 * row).abs_diff(n - 1)));
                    let firsts = rows.iter().map(|&row| diagonals(n, row, parity));
                    let shifts: Vec<[u32; 2]> =
                        firsts.map(|[sum, difference]| [sum as u32, (difference - n) as u32]).collect();
                    let counters = levels.complete::<V>(roots, &shifts, label(sets.len()));
                    let row = table.start(band.part.shape(first, second));
                    for group in 0..sets.len() {
                        let factors = &mut table.factors[row + columns.shape(batch * together + group, 0)..];
                        for (factor, open) in factors.iter_mut().zip(&left_open) {
                            *factor = counters[(label(group) | open) / 2];
                        }
                    }
                }
            }
        }
        Some(())
    }
}
