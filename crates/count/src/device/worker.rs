//! One queue of a device as a counter, and the checks that it is put to.

use std::time::{Duration, Instant};

use fastrand::Rng;
use linefree_run::{Budget, Error, Result};

use super::QUEUES;
use super::factors::{Fill, Scratch, Table};
use super::opencl::Queue;
use super::pacer::Pacer;
use super::product::Product;
use super::{DeviceInfo, Limits};
use crate::counter::{Counter, Effort, Slicing};
use crate::cpu::{Method, Processor};
use crate::layout::Layout;
use crate::split::terms::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, Terms};
use crate::split::{Plan, Split};

/// A queue spends at most about this share of its time waiting for recounts.
const RECOUNT_SHARE: f64 = 0.1;
/// Two tables and the placements for each queue, and as much again for other users of the card.
const SHARES_OF_MEMORY: usize = 2 * 3 * QUEUES;
/// A larger table gains nothing, and the kernels index by 32 bits.
const MOST_TABLE_BYTES: usize = 1 << 30;

pub struct Worker {
    queue: Queue,
    pacer: Pacer,
    tables: [Table; 2],
    scratch: Scratch,
    product: Product,
    processor: Processor,
    random: Rng,
    counting: Duration,
    recounting: Duration,
}

impl Worker {
    pub(super) fn new(queue: Queue, mut processor: Processor, random: Rng) -> Self {
        // One row is too little for the join, which pays for a whole tree.
        processor.method = Some(Method::Search);
        let (pacer, tables, scratch, product, counting, recounting) = Default::default();
        Self { queue, pacer, tables, scratch, product, processor, random, counting, recounting }
    }

    pub fn info(&self) -> &DeviceInfo {
        &self.queue.info
    }

    pub fn limits(&self) -> Limits {
        self.queue.limits
    }

    /// Makes the device seem smaller than it is.
    pub fn set_limits(&mut self, limits: Limits) {
        self.queue.limits = limits;
    }

    /// The first factors of a colour's table, as the last slice left them.
    pub fn factors(&self, colour: usize, count: usize) -> Result<Vec<u32>> {
        self.queue.read(&self.tables[colour].memory, count)
    }

    fn table_bytes(&self) -> usize {
        (self.queue.info.memory_bytes as usize / SHARES_OF_MEMORY)
            .min(self.queue.limits.buffer_bytes)
            .min(MOST_TABLE_BYTES)
    }

    /// Counts a unit of each kind, of boards that the processor does at once.
    pub fn prove_itself(&mut self, budget: &Budget) -> Result<()> {
        for (n, necklaces) in [(11, false), (12, true)] {
            let plan = Plan::cut(n, Split::Second, necklaces);
            let terms = plan.terms(plan.classes[0].end - 1);
            let layout = Layout::new(&terms, [false; 2]);
            if let Some(sums) = self.sums(&layout, &mut Effort::default(), budget)? {
                self.confirm(&layout, sums.into_iter().map(u128::from).sum(), budget)?;
            }
        }
        self.pacer.reset();
        Ok(())
    }

    /// The weighted sum for each of the layout's rows.
    pub(super) fn sums(&mut self, layout: &Layout, effort: &mut Effort, budget: &Budget) -> Result<Option<Vec<u64>>> {
        let bytes = self.table_bytes();
        let Self { queue, pacer, tables, scratch, product, .. } = self;
        for (colour, table) in tables.iter_mut().enumerate() {
            let start = Instant::now();
            let Some(()) = Fill { queue, pacer, scratch, bytes, budget }.table(layout, colour, table)? else {
                return Ok(None);
            };
            effort.finding[colour] += start.elapsed();
            effort.rows[colour] += table.starts.iter().flatten().count();
        }
        let start = Instant::now();
        let sums = product.sums(queue, pacer, layout, tables, budget)?;
        effort.multiplying += start.elapsed();
        effort.multiplied += tables[0].starts.iter().flatten().count();
        Ok(sums)
    }

    /// `None` if the budget ends before the processor has agreed.
    fn confirm(&mut self, layout: &Layout, found: u128, budget: &Budget) -> Result<Option<()>> {
        let (device, mark) = (self.queue.info.to_string(), self.queue.info.mark());
        match self.processor.sum(layout, &mut Effort::default(), budget)? {
            Some(expected) if expected != found => Err(Error::Mismatch { device, mark, found, expected }),
            agreed => Ok(agreed.map(drop)),
        }
    }
}

impl Counter for Worker {
    fn slicing(&self, terms: &Terms) -> Slicing {
        let sets = terms.axes.each_ref().map(Vec::len);
        // Among necklaces a colour has two shapes for each pair of sets of which one holds line 0.
        let leading = f64::from(terms.queens(EVEN_ROWS, 0).max(terms.queens(EVEN_ROWS, 1))) / (terms.n / 2) as f64;
        let shapes = if terms.necklaces { (2.0 * leading).powi(2) } else { 1.0 };
        let table = 4.0 * shapes * sets.iter().product::<usize>() as f64;
        // A search finds all odd columns at once, so these are cut only if the even ones cannot be.
        let slices = (table / self.table_bytes() as f64).ceil().max(1.0) as usize;
        let even = slices.min(terms.families(EVEN_COLUMNS).count());
        /// The index of a column in each table, with swaps, and a recount's two rows.
        const HOST_BYTES_FOR_A_COLUMN: usize = 100;
        let bytes = HOST_BYTES_FOR_A_COLUMN * sets[EVEN_COLUMNS] * sets[ODD_COLUMNS] / slices;
        Slicing { parts: [even, slices.div_ceil(even)], crossed: [false; 2], lasting: [false; 2], bytes }
    }

    /// The first slice, and then as many as there is time for, have a random row counted again on the processor.
    fn sum(&mut self, layout: &Layout, effort: &mut Effort, budget: &Budget) -> Result<Option<u128>> {
        let start = Instant::now();
        let Some(sums) = self.sums(layout, effort, budget)? else { return Ok(None) };
        self.counting += start.elapsed();
        if !sums.is_empty() && self.recounting <= self.counting.mul_f64(RECOUNT_SHARE) {
            let (start, row) = (Instant::now(), self.random.usize(..sums.len()));
            let mut one_row = Layout::new(layout.terms, [false; 2]);
            one_row.rows = vec![layout.rows[row]];
            let Some(()) = self.confirm(&one_row, sums[row].into(), budget)? else { return Ok(None) };
            self.recounting += start.elapsed();
        }
        Ok(Some(sums.into_iter().map(u128::from).sum()))
    }
}
