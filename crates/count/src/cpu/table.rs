//! Some rows of a colour's table of factors.

use std::ops::Range;

use crate::layout::{Factors, ShapePairs};

/// Rows of a table that are found together: some first sets of a part, each with some second sets.
pub(super) struct Band<'a> {
    pub part: &'a ShapePairs,
    pub firsts: Range<usize>,
    pub seconds: Range<usize>,
}

impl Band<'_> {
    pub fn shapes(&self) -> impl Iterator<Item = usize> {
        self.firsts
            .clone()
            .flat_map(move |first| self.seconds.clone().map(move |second| self.part.shape(first, second)))
    }
}

/// The product reads squares of this side, which may start in the last column, so rows are padded.
pub(super) const ROWS_AT_ONCE: usize = 8;

#[derive(Default)]
pub(super) struct Table {
    width: usize,
    /// Where each row starts, if it is held.
    starts: Vec<Option<usize>>,
    pub factors: Vec<u32>,
}

impl Table {
    /// Makes room for the rows of these bands, and drops all others. The new rows hold anything.
    pub fn hold(&mut self, factors: &Factors, bands: &[Band]) {
        self.width = (factors.columns.count() + ROWS_AT_ONCE - 1).next_multiple_of(ROWS_AT_ONCE);
        self.starts.clear();
        self.starts.resize(factors.rows.count(), None);
        let mut end = 0;
        for shape in bands.iter().flat_map(Band::shapes) {
            self.starts[shape] = Some(end);
            end += self.width;
        }
        if self.factors.len() < end {
            self.factors.reserve_exact(end - self.factors.len());
            self.factors.resize(end, 0);
        }
    }

    #[inline(always)]
    pub fn row(&self, shape: usize) -> Option<&[u32]> {
        Some(&self.factors[self.starts[shape]?..][..self.width])
    }

    /// Where a row that is held starts among the factors.
    #[inline(always)]
    pub fn start(&self, shape: usize) -> usize {
        self.starts[shape].expect("the band is held")
    }
}
