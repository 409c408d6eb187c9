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

/// Where a diagonal crosses a list's rows: the half-column in each row's four bits, and the lowest bit of each such row.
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
                crossings[diagonal].rows |= 1 << (4 * digit);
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
        self.ends.clear();
        for columns in columns.chunks(32) {
            if budget.exhausted() {
                return None;
            }
            stock.copy::<H>(n, rows, columns, &mut self.words, &mut self.ends);
        }
        self.words.resize(self.words.len().max(self.len() + PADDING), 0);
        Some(())
    }

    /// Takes the placements of `above` that keep off a diagonal.
    #[inline(always)]
    pub fn filter<L: Lanes>(&mut self, above: &Self, crossing: Crossing) {
        let [columns, minus_ones, tops] =
            [L::splat(crossing.columns), L::splat(crossing.rows.wrapping_neg()), L::splat(crossing.rows << 3)];
        let blocks = &above.words.as_chunks::<BLOCK>().0[..=above.len() / BLOCK];
        if self.words.len() < above.len() + PADDING {
            self.words.resize(above.len() + PADDING, 0);
        }
        self.kept.resize(blocks.len(), (0, 0));
        let (words, kept, mut len) = (&mut self.words[..], &mut self.kept[..], 0);
        for (block, kept) in blocks.iter().zip(&mut *kept) {
            // The whole block is tested first, so that no test waits for a store.
            let mut clear = [0; BLOCK];
            for (clear, words) in clear.iter_mut().zip(block.chunks_exact(L::COUNT)) {
                let differences = L::load(words).xor(columns);
                // Taking one from each digit gives a new top bit only if some digit was zero.
                *clear = differences.plus(minus_ones).without(differences).and(tops).zeros();
            }
            let out: &mut [u32; PADDING] = words[len..].first_chunk_mut().expect("there is room");
            let (mut count, mut all) = (0, 0);
            for (vector, (words, clear)) in block.chunks_exact(L::COUNT).zip(clear).enumerate() {
                L::load(words).packed(clear).store(&mut out[count % BLOCK..]);
                count += clear.count_ones() as usize;
                all |= u64::from(clear) << (vector * L::COUNT);
            }
            (*kept, len) = ((len as u32, all), len + count);
        }
        self.ends.resize(above.ends.len(), 0);
        for (end, &old) in self.ends.iter_mut().zip(&above.ends) {
            let (before, kept) = kept[old as usize / BLOCK];
            *end = before + (kept & ((1 << (old as usize % BLOCK)) - 1)).count_ones();
        }
    }
}
