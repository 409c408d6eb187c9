//! The side of the join that is read one placement at a time: one set of rows, grouped by columns.
//!
//! A placement is one word. It has half the column of each queen in four bits, the top row lowest, and
//! its group above them.

use super::super::super::ones;
use super::super::quarter::diagonals;
use super::super::vector::{Half, Vector};
use super::stock::Stock;
use crate::Budget;

pub(super) const GROUP_SHIFT: u32 = 48;
/// In no group. Four of these follow the placements, so that loops may read past the end.
const END: [u64; 4] = [u64::MAX; 4];

#[derive(Default)]
pub(super) struct List {
    words: Vec<u64>,
    len: usize,
}

/// Where a diagonal crosses a list's rows: the half-column in each row's four bits, and the top bit of each such row.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossing {
    columns: u64,
    rows: u64,
}

/// The crossing of each diagonal with some rows, on the columns of a parity.
pub(super) fn crossings(n: usize, rows: u32, parity: usize) -> [Crossing; 64] {
    let mut crossings = [Crossing::default(); 64];
    for (digit, row) in ones(rows.into()).enumerate() {
        for column in (parity..n).step_by(2) {
            for diagonal in diagonals(n, row, column) {
                crossings[diagonal].columns |= (column as u64 / 2) << (4 * digit);
                crossings[diagonal].rows |= 8 << (4 * digit);
            }
        }
    }
    crossings
}

impl List {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The placements, and then words of no group.
    pub fn with_end(&self) -> &[u64] {
        &self.words[..self.len + END.len()]
    }

    /// Takes the placements on some rows, with a group for each set of columns.
    #[inline(always)]
    pub fn fill<H: Half>(
        &mut self,
        stock: &mut Stock,
        n: usize,
        rows: u32,
        columns: &[u32],
        budget: &Budget,
    ) -> Option<()> {
        self.words.clear();
        for (group, &columns) in (0..).zip(columns) {
            if group % 8 == 0 && budget.exhausted() {
                return None;
            }
            assert!(4 * columns.count_ones() <= GROUP_SHIFT, "a placement outgrew its word");
            let (placements, slide) = stock.group::<H>(n, rows, columns);
            self.words.extend(placements.iter().map(|placement| placement + (group << GROUP_SHIFT | slide)));
        }
        self.len = self.words.len();
        self.words.extend(END);
        Some(())
    }

    /// Takes the placements of `above` that keep off a diagonal.
    #[inline(always)]
    pub fn filter<V: Vector>(&mut self, above: &Self, Crossing { columns, rows }: Crossing) {
        const LOW: u64 = 0x7777_7777_7777_7777;
        // The top bit of each digit of the sum says whether the three below it differ.
        let clashes = |placement: u64| !((((placement ^ columns) & LOW) + LOW) | (placement ^ columns)) & rows;
        if self.words.len() < above.len + END.len() {
            self.words.resize(above.len + END.len(), 0);
        }
        let (eights, rest) = above.words[..above.len].as_chunks::<8>();
        let (out, mut len) = (&mut self.words[..], 0);
        for &eight in eights {
            len += V::keep_clear(eight, eight.map(clashes), out[len..].first_chunk_mut().expect("there is room"));
        }
        for &placement in rest {
            out[len] = placement;
            len += usize::from(clashes(placement) == 0);
        }
        out[len..][..END.len()].copy_from_slice(&END);
        self.len = len;
    }
}
