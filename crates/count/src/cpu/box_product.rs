//! The sum of white times black where every term has factors of its own, so that no column needs looking up.

use std::array;

use super::table::{ROWS_AT_ONCE, Table};
use super::transpose::three_rounds;
use super::vector::{Job, Vector, Vector256, routines};
use crate::layout::Layout;
use crate::split::terms::{EVEN_COLUMNS, ODD_COLUMNS, reaching};

pub(super) struct BoxProduct<'a> {
    pub layout: &'a Layout<'a>,
    pub tables: &'a [Table; 2],
}

impl Job for BoxProduct<'_> {
    /// The sum, and the white rows that are held.
    type Output = (u128, usize);
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) -> (u128, usize) {
        let Self { layout, tables } = self;
        let [evens, odds] = [EVEN_COLUMNS, ODD_COLUMNS].map(|axis| &layout.terms.axes[axis]);
        let crossed = layout.colours.each_ref().map(|colour| colour.columns.parts[0].parity == 1);
        let turning = crossed[0] != crossed[1];
        // A row of white's table is a matrix, with a line for each of its first sets.
        let (lines, width) = if crossed[0] { (odds.len(), evens.len()) } else { (evens.len(), odds.len()) };
        let mut turned = [(); ROWS_AT_ONCE].map(|()| vec![[0; 8]; width.div_ceil(8)]);
        let (mut total, mut held, mut by_even) = (0, 0, vec![[0_u64; 8]; evens.len().div_ceil(8)]);
        for row in &layout.rows {
            let Some(white) = tables[0].row(row.shapes[0]) else { continue };
            let black = tables[1].row(row.shapes[1]).expect("the row is held");
            // Reading it by columns would wait for one line of the cache after the other.
            black.chunks(16).filter(|_| turning).for_each(|line| V::Vector256::prefetch(&line[0]));
            // Between two of these, the odd columns have one weight.
            let edges = [0, reaching(odds, row.key + 1).len(), reaching(odds, row.key).len()];
            let evens = reaching(evens, row.key);
            for line in 0..if crossed[0] { lines } else { evens.len() } {
                if turning && line % ROWS_AT_ONCE == 0 {
                    turn::<V::Vector256>(&black[line..], lines, width, &mut turned);
                }
                let white = &white[line * width..];
                let black = if turning { turned[line % ROWS_AT_ONCE].as_flattened() } else { &black[line * width..] };
                if crossed[0] {
                    let eights = white.as_chunks::<8>().0.iter().zip(black.as_chunks::<8>().0);
                    for (sums, (white, black)) in by_even[..evens.len().div_ceil(8)].iter_mut().zip(eights) {
                        *sums = array::from_fn(|at| sums[at].wrapping_add(u64::from(white[at]) * u64::from(black[at])));
                    }
                    continue;
                }
                for edges in edges.windows(2).filter(|edges| edges[0] < edges[1]) {
                    let mut sum = 0;
                    for (&white, &black) in white[edges[0]..edges[1]].iter().zip(&black[edges[0]..edges[1]]) {
                        sum += u64::from(white) * u64::from(black);
                    }
                    total += u128::from(sum) * u128::from(layout.weight(row, &evens[line], &odds[edges[0]]));
                }
            }
            // Only an odd board's white is crossed, and there all odd columns have one weight.
            if crossed[0] {
                for (&sum, even) in by_even.as_flattened().iter().zip(evens) {
                    total += u128::from(sum) * u128::from(layout.weight(row, even, &odds[0]));
                }
                by_even.fill([0; 8]);
            }
            held += 1;
        }
        (total, held)
    }
}

/// Transposes the first eight columns of a matrix. What lies past its edges comes out as anything.
#[inline(always)]
fn turn<H: Vector256>(matrix: &[u32], width: usize, height: usize, turned: &mut [Vec<[u32; 8]>; ROWS_AT_ONCE]) {
    for square in 0..height.div_ceil(8) {
        let mut rows = [H::zero(); 8];
        for (row, words) in (8 * square..).zip(&mut rows) {
            *words = H::from_words(matrix[row.min(height - 1) * width..].first_chunk().expect("rows are padded"));
        }
        for (column, words) in turned.iter_mut().zip(three_rounds(rows, 32)) {
            column[square] = words.words();
        }
    }
}
