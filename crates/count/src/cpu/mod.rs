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

mod box_product;
mod join;
mod method;
mod necklace_product;
mod quarter;
mod search;
mod table;
mod transpose;
mod vector;

use std::sync::Arc;
use std::time::Instant;

use linefree_run::{Budget, Result};

use crate::counter::{Counter, Effort, Slicing};
use crate::layout::Layout;
use crate::split::terms::Terms;

use box_product::BoxProduct;
use join::{Join, SharedTrees};
use method::Room;
pub use method::{LEAST_MEMORY, Method, USUAL_MEMORY};
use necklace_product::{Column, NecklaceProduct};
use search::Search;
use table::{Band, Table};
pub use vector::Simd;

/// What the threads of a count have in common.
#[derive(Clone)]
pub struct Team {
    simd: Simd,
    /// For each thread.
    memory: usize,
    threads: usize,
    /// The distance between the units that they count one after the other.
    stride: u32,
    trees: Arc<SharedTrees>,
}

impl Team {
    pub fn new(simd: Simd, memory: usize, threads: usize, stride: u32) -> Self {
        Self { simd, memory, threads: threads.max(1), stride, trees: Arc::default() }
    }

    fn room(&self, terms: &Terms) -> Room {
        let runs_in_hand = 1 + ((self.threads as u64 - 1) * u64::from(self.stride)).div_ceil(terms.run);
        Room { memory: self.memory, tree_share: (runs_in_hand as f64 / self.threads as f64).min(1.0) }
    }

    pub fn processor(&self) -> Processor {
        let (search, tables, interleaved) = Default::default();
        Processor { team: self.clone(), method: None, join: Join::new(self.trees.clone()), search, tables, interleaved }
    }
}

/// One thread's counter.
pub struct Processor {
    team: Team,
    /// The method for both colours, where it is not to be the faster one.
    pub method: Option<Method>,
    join: Join,
    search: Search,
    tables: [Table; 2],
    interleaved: [Vec<Column>; 2],
}

impl Processor {
    fn methods(&self, terms: &Terms) -> [Method; 2] {
        [0, 1].map(|colour| Method::choose(terms, colour, self.team.simd, self.method))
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
                Method::Join => building = self.join.fill(self.team.simd, n, band, columns, table, budget)?,
                Method::Search => self.search.fill(self.team.simd, n, band, columns, table, budget)?,
            }
            effort.building[colour] += building;
            effort.finding[colour] += start.elapsed() - building;
        }
        effort.rows[colour] += band.shapes().count();
        Some(())
    }

    fn multiply(&mut self, layout: &Layout, effort: &mut Effort, budget: &Budget) -> Option<u128> {
        let methods = self.methods(layout.terms);
        let [white, black] = [0, 1].map(|colour| methods[colour].bands(layout, colour));
        let keeps_white = method::white_trees_to_keep(layout.terms, self.team.room(layout.terms)).is_some();
        self.join.keep_for(&layout.colours, keeps_white);
        self.tables[1].hold(&layout.colours[1], &black);
        for band in &black {
            self.fill(layout, 1, band, effort, budget)?;
        }
        let mut total = 0;
        for band in white.chunks(1) {
            self.tables[0].hold(&layout.colours[0], band);
            self.fill(layout, 0, &band[0], effort, budget)?;
            let start = Instant::now();
            let Self { team: Team { simd, .. }, tables, interleaved, .. } = self;
            let (sum, rows) = match layout.terms.necklaces {
                true => simd.run(NecklaceProduct { layout, tables, interleaved }),
                false => simd.run(BoxProduct { layout, tables }),
            };
            (total, effort.multiplied) = (total + sum, effort.multiplied + rows);
            effort.multiplying += start.elapsed();
        }
        Some(total)
    }
}

impl Processor {
    /// For comparing with a device: the rows of a colour's table that the terms need, one after the other.
    pub fn factors(&mut self, layout: &Layout, colour: usize) -> Vec<u32> {
        let (factors, bands) = (&layout.colours[colour], self.methods(layout.terms)[colour].bands(layout, colour));
        self.tables[colour].hold(factors, &bands);
        for band in &bands {
            self.fill(layout, colour, band, &mut Effort::default(), &Budget::default());
        }
        let needed = layout.needed(colour).into_iter().enumerate().filter(|&(_, needed)| needed);
        needed.flat_map(|(row, _)| self.tables[colour].row(row).unwrap()[..factors.columns.count()].to_vec()).collect()
    }
}

impl Counter for Processor {
    fn slicing(&self, terms: &Terms) -> Slicing {
        method::slicing(terms, self.methods(terms), self.team.room(terms))
    }

    fn narrowest(&self, terms: &Terms, slicing: Slicing) -> Option<usize> {
        method::narrowest(terms, self.methods(terms), slicing)
    }

    fn forget(&mut self) {
        self.join.drop_trees();
    }

    fn sum(&mut self, layout: &Layout, effort: &mut Effort, budget: &Budget) -> Result<Option<u128>> {
        Ok(self.multiply(layout, effort, budget))
    }
}
