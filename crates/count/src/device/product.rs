//! White times black on a device.

use linefree_run::{Budget, Result};

use super::factors::Table;
use super::opencl::Argument::{Global, Local, Word};
use super::opencl::{Memory, Queue, Stage};
use super::pacer::Pacer;
use crate::layout::{Layout, RowTerm};
use crate::split::terms::ODD_COLUMNS;

const THREADS: usize = 256;

#[derive(Default)]
pub(super) struct Product {
    rows: Memory,
    even_columns: Memory,
    odd_keys: Memory,
    columns: [Memory; 2],
    sums: Memory,
}

impl Product {
    /// The weighted sum for each of the layout's rows, or `None` if the budget ends first.
    pub fn sums(
        &mut self,
        queue: &Queue,
        pacer: &mut Pacer,
        layout: &Layout,
        tables: &[Table; 2],
        budget: &Budget,
    ) -> Result<Option<Vec<u64>>> {
        let row_term = |row: &RowTerm| {
            let [white, black] = [0, 1].map(|colour| tables[colour].starts[row.shapes[colour]].expect("it is needed"));
            let weight = |ties: u8| (row.images * layout.terms.weight([row.tie, ties & 1 != 0, ties & 2 != 0])) as u8;
            [white, black, row.key, u32::from_le_bytes([0, 1, 2, 3].map(weight))]
        };
        let even_columns: Vec<[u32; 2]> = layout.column_runs().map(|(even, _)| [even.key, even.images]).collect();
        let odd_keys: Vec<u32> = layout.terms.axes[ODD_COLUMNS].iter().map(|odd| odd.key).collect();
        queue.write(&mut self.rows, &layout.rows.iter().map(row_term).collect::<Vec<_>>())?;
        queue.write(&mut self.even_columns, &even_columns)?;
        queue.write(&mut self.odd_keys, &odd_keys)?;
        for (memory, columns) in self.columns.iter_mut().zip(&layout.columns) {
            queue.write(memory, columns)?;
        }
        queue.reserve(&mut self.sums, size_of::<u64>() * layout.rows.len())?;
        let threads = THREADS.min(queue.limits.threads);
        let arguments = [
            Global(&self.rows),
            Global(&self.even_columns),
            Word(even_columns.len()),
            Global(&self.odd_keys),
            Word(odd_keys.len()),
            Global(&self.columns[0]),
            Global(&self.columns[1]),
            Global(&tables[0].memory),
            Global(&tables[1].memory),
            Global(&self.sums),
            Local(size_of::<u64>() * threads),
        ];
        let kind = (Stage::Multiply, layout.terms.queens(ODD_COLUMNS, 0));
        let done = pacer.run(queue, kind, 0..layout.rows.len(), threads, &arguments, budget)?;
        done.map(|()| queue.read(&self.sums, layout.rows.len())).transpose()
    }
}
