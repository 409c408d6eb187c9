//! The side of the join that is read one placement at a time: one set of rows, grouped by columns.
//!
//! A placement is one word. It has half the column of each queen in four bits, the top row lowest.

use linefree_run::Budget;
use linefree_run::bits::ones;

use super::super::quarter::diagonals;
use super::super::vector::{Lanes, Vector256};
use super::stock::Stock;

/// The queens that a word has room for.
pub const MOST_LISTED_QUEENS: u32 = 8;
/// A filter takes this many placements at a time.
const BLOCK: usize = 64;
/// Words of any value follow the placements, so that loops may read and write past the end.
const PADDING: usize = 2 * BLOCK;

#[derive(Default)]
pub(super) struct List {
    pub words: Vec<u32>,
    /// Where each group ends.
    pub ends: Vec<u32>,
    /// For each block of the list that this one was filtered from: how many were kept before it, and which of its own.
    kept: Vec<(u32, u64)>,
}

/// Where a diagonal crosses a list's rows: the half-column in each row's four bits, and the top bit of each such row.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossing {
    columns: u32,
    rows: u32,
}

/// The crossing of each diagonal with some rows, on the columns of a parity.
pub(super) fn crossings(n: usize, rows: u32, parity: usize) -> [Crossing; 64] {
    let mut crossings = [Crossing::default(); 64];
    for (digit, row) in ones(rows.into()).enumerate() {
        for column in (parity..n).step_by(2) {
            for diagonal in diagonals(n, row, column) {
                crossings[diagonal].columns |= (column as u32 / 2) << (4 * digit);
                crossings[diagonal].rows |= 8 << (4 * digit);
            }
        }
    }
    crossings
}

impl List {
    pub fn len(&self) -> usize {
        self.ends.last().map_or(0, |&end| end as usize)
    }

    /// Takes the placements on some rows, with a group for each set of columns.
    #[inline(always)]
    pub fn fill<H: Vector256>(
        &mut self,
        stock: &mut Stock,
        n: usize,
        rows: u32,
        columns: &[u32],
        budget: &Budget,
    ) -> Option<()> {
        assert!(rows.count_ones() <= MOST_LISTED_QUEENS, "a placement outgrew its word");
        self.words.clear();
        self.ends.clear();
        for (group, &columns) in columns.iter().enumerate() {
            if group % 8 == 0 && budget.exhausted() {
                return None;
            }
            let (placements, slide) = stock.group::<H>(n, rows, columns);
            self.words.extend(placements.iter().map(|placement| placement + slide));
            self.ends.push(self.words.len() as u32);
        }
        self.words.extend([0; PADDING]);
        Some(())
    }

    /// Takes the placements of `above` that keep off a diagonal.
    #[inline(always)]
    pub fn filter<L: Lanes>(&mut self, above: &Self, crossing: Crossing) {
        let [columns, rows, low] = [L::splat(crossing.columns), L::splat(crossing.rows), L::splat(0x7777_7777)];
        let blocks = &above.words.as_chunks::<BLOCK>().0[..=above.len() / BLOCK];
        if self.words.len() < above.len() + PADDING {
            self.words.resize(above.len() + PADDING, 0);
        }
        self.kept.resize(blocks.len(), (0, 0));
        let mut len = 0;
        for (block, kept) in blocks.iter().zip(&mut self.kept) {
            let out: &mut [u32; PADDING] = self.words[len..].first_chunk_mut().expect("there is room");
            let (mut count, mut all) = (0, 0);
            for at in (0..BLOCK / L::COUNT).map(|vector| vector * L::COUNT) {
                let words = L::load(&block[at..]);
                let differences = words.xor(columns);
                // The top bit of each digit of the sum says whether the three below it differ.
                let clear = rows.without(differences.and(low).plus(low).or(differences)).zeros();
                words.packed(clear).store(&mut out[count % BLOCK..]);
                count += clear.count_ones() as usize;
                all |= u64::from(clear) << at;
            }
            (*kept, len) = ((len as u32, all), len + count);
        }
        self.ends.resize(above.ends.len(), 0);
        for (end, &old) in self.ends.iter_mut().zip(&above.ends) {
            let (before, kept) = self.kept[old as usize / BLOCK];
            *end = before + (kept & ((1 << (old as usize % BLOCK)) - 1)).count_ones();
        }
    }
}
