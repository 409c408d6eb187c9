//! The sum of white times black among necklaces, over the terms of the white rows that are held.
//!
//! Terms with the same white rows have the same weights, so their black rows are added up first. Then eight white
//! rows are interleaved, and so are their sums, so that looking up a term's two columns serves eight products.

use std::array;

use super::table::{ROWS_AT_ONCE, Table};
use super::transpose::three_rounds;
use super::vector::{Job, Vector, Vector256, routines};
use crate::layout::{Layout, RowTerm};
use crate::split::terms::{ODD_COLUMNS, reaching};

/// For each column of a table, its factor in eight rows.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Column([u32; ROWS_AT_ONCE]);

pub(super) struct NecklaceProduct<'a> {
    pub layout: &'a Layout<'a>,
    pub tables: &'a [Table; 2],
    pub interleaved: &'a mut [Vec<Column>; 2],
}

impl Job for NecklaceProduct<'_> {
    /// The sum, and the white rows that there was room for.
    type Output = (u128, usize);
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) -> (u128, usize) {
        let Self { layout, tables, interleaved } = self;
        let same_white = layout.rows.chunk_by(|a, b| a.shapes[0] == b.shapes[0]);
        let held: Vec<&[RowTerm]> = same_white.filter(|rows| tables[0].row(rows[0].shapes[0]).is_some()).collect();
        let mut total = 0;
        for eight in held.chunks(ROWS_AT_ONCE) {
            for (colour, (table, columns)) in tables.iter().zip(&mut *interleaved).enumerate() {
                let row = |term: &RowTerm| table.row(term.shapes[colour]).expect("the row is held").as_chunks().0;
                let summands =
                    |terms: &[RowTerm]| terms[..if colour == 0 { 1 } else { terms.len() }].iter().map(row).collect();
                let rows = array::from_fn(|lane| eight.get(lane).copied().map(summands).unwrap_or_default());
                interleave::<V::Vector256>(&rows, columns);
            }
            total += weighted_sum(layout, &eight.iter().map(|rows| rows[0]).collect::<Vec<_>>(), interleaved);
        }
        (total, held.len().next_multiple_of(ROWS_AT_ONCE))
    }
}

/// Each lane gets the sum of its rows.
#[inline(always)]
fn interleave<H: Vector256>(rows: &[Vec<&[[u32; 8]]>; ROWS_AT_ONCE], columns: &mut Vec<Column>) {
    /// So many words of each row are added up at a time, which fit the nearest cache.
    const STRETCH: usize = 64;
    columns.resize(8 * rows[0][0].len(), Column::default());
    let mut sums = [[H::zero(); STRETCH]; ROWS_AT_ONCE];
    for (stretch, squares) in columns.as_chunks_mut::<8>().0.chunks_mut(STRETCH).enumerate() {
        for (sums, rows) in sums.iter_mut().zip(rows) {
            let Some((first, others)) = rows.split_first() else { continue };
            for (sum, words) in sums.iter_mut().zip(&first[stretch * STRETCH..]) {
                *sum = H::from_words(words).settled();
            }
            for row in others {
                for (sum, words) in sums.iter_mut().zip(&row[stretch * STRETCH..]) {
                    *sum = sum.plus(H::from_words(words));
                }
            }
            for row in rows {
                row.iter().skip((stretch + 1) * STRETCH).take(STRETCH).step_by(2).for_each(H::prefetch);
            }
        }
        for (at, columns) in squares.iter_mut().enumerate() {
            let square = array::from_fn(|lane| sums[lane][at % STRETCH]);
            for (column, factors) in columns.iter_mut().zip(three_rounds(square, 32)) {
                *column = Column(factors.words());
            }
        }
    }
}

#[inline(always)]
fn weighted_sum(layout: &Layout, rows: &[RowTerm], interleaved: &[Vec<Column>; 2]) -> u128 {
    let [white, black] = interleaved.each_ref().map(Vec::as_slice);
    let odd_columns = &layout.terms.axes[ODD_COLUMNS];
    // Between two of these, the odd columns have one weight in each row.
    let keys = rows.iter().flat_map(|row| [row.key, row.key + 1]);
    let mut edges: Vec<usize> = keys.map(|key| reaching(odd_columns, key).len()).chain([0]).collect();
    edges.sort_unstable();
    edges.dedup();
    let runs: Vec<_> = layout.column_runs().collect();
    let mut total = 0;
    for runs in runs.chunk_by(|(a, _), (b, _)| (a.key, a.images) == (b.key, b.images)) {
        let even = runs[0].0;
        for edges in edges.windows(2).filter(|_| rows.iter().any(|row| row.key <= even.key)) {
            let mut sums = [0_u64; ROWS_AT_ONCE];
            for (_, run) in runs {
                let [whites, blacks] = [0, 1].map(|colour| &layout.columns[colour][run.clone()][edges[0]..edges[1]]);
                for (&w, &b) in whites.iter().zip(blacks) {
                    let (Column(white), Column(black)) = (white[w as usize], black[b as usize]);
                    sums = array::from_fn(|lane| sums[lane] + u64::from(white[lane]) * u64::from(black[lane]));
                }
            }
            for (row, sum) in rows.iter().zip(sums) {
                total += u128::from(sum) * u128::from(layout.weight(row, even, &odd_columns[edges[0]]));
            }
        }
    }
    total
}
