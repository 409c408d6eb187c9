//! Counting terms on the processor.
//!
//! Queens on white and on black squares never share a diagonal. So the number of solutions is a sum, over
//! the rows and columns that the white queens take, of the white placements on them times the black
//! placements on the others. That idea is due to the pnqueens and ColorSplit programs.
//!
//! A colour falls again into two quarters, which have only diagonals in common. Its factor counts the pairs of
//! placements, one from each quarter, that share none. Where many pairs fit, the [`join`] counts them 512 at a time.
//! Where few do, the [`search`] finds just those. All black factors of a slice are stored, and the white ones are
//! found and multiplied a band at a time.

mod join;
mod method;
mod product;
mod quarter;
mod search;
mod table;
mod transpose;
mod vector;

use std::time::Instant;

use join::Join;
pub(super) use method::{LEAST_MEMORY, Method, USUAL_MEMORY};
use product::{Column, Product};
use search::Search;
use table::{Band, Table};
pub use vector::Simd;

use super::counter::{Counter, Effort, Slicing};
use super::layout::Layout;
use super::split::terms::Terms;
use crate::{Budget, Result};

/// One thread's counter.
pub(super) struct Processor {
    simd: Simd,
    memory: usize,
    /// The method for both colours, where it is not to be the faster one.
    pub method: Option<Method>,
    join: Join,
    search: Search,
    tables: [Table; 2],
    interleaved: [Vec<Column>; 2],
}

impl Processor {
    pub fn new(simd: Simd, memory: usize) -> Self {
        let (join, search, tables, interleaved) = Default::default();
        Self { simd, memory, method: None, join, search, tables, interleaved }
    }

    fn methods(&self, terms: &Terms) -> [Method; 2] {
        [0, 1].map(|colour| self.method.unwrap_or(Method::faster(terms, colour, self.simd)))
    }

    fn fill(
        &mut self,
        layout: &Layout,
        colour: usize,
        band: &Band,
        effort: &mut Effort,
        budget: &Budget,
    ) -> Option<()> {
        let (n, method) = (layout.terms.n, self.methods(layout.terms)[colour]);
        for columns in &layout.colours[colour].columns.parts {
            let (start, table) = (Instant::now(), &mut self.tables[colour]);
            let mut building = Default::default();
            match method {
                Method::Join => building = self.join.fill(self.simd, n, band, columns, table, budget)?,
                Method::Search => self.search.fill(self.simd, n, band, columns, table, budget)?,
            }
            effort.building += building;
            effort.finding[colour] += start.elapsed() - building;
        }
        effort.rows[colour] += band.shapes().count();
        Some(())
    }

    fn multiply(&mut self, layout: &Layout, effort: &mut Effort, budget: &Budget) -> Option<u128> {
        let methods = self.methods(layout.terms);
        let [white, black] = [0, 1].map(|colour| methods[colour].bands(layout, colour));
        self.join.keep_trees_of(&layout.colours);
        self.tables[1].hold(&layout.colours[1], &black);
        for band in &black {
            self.fill(layout, 1, band, effort, budget)?;
        }
        let mut total = 0;
        for band in white.chunks(1) {
            self.tables[0].hold(&layout.colours[0], band);
            self.fill(layout, 0, &band[0], effort, budget)?;
            let start = Instant::now();
            let (sum, rows) =
                self.simd.run(Product { layout, tables: &self.tables, interleaved: &mut self.interleaved });
            (total, effort.multiplied) = (total + sum, effort.multiplied + rows);
            effort.multiplying += start.elapsed();
        }
        Some(total)
    }
}

impl Counter for Processor {
    fn slicing(&self, terms: &Terms) -> Slicing {
        method::slicing(terms, self.methods(terms), self.memory)
    }

    fn forget(&mut self) {
        self.join.keep_trees_of(&[]);
    }

    fn sum(&mut self, layout: &Layout, effort: &mut Effort, budget: &Budget) -> Result<Option<u128>> {
        Ok(self.multiply(layout, effort, budget))
    }
}
