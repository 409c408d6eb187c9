//! The placements of queens on given rows and columns of one quarter of the board.
//!
//! The placements on the upper and on the lower half of the rows are found once for each set of
//! columns, and then paired without a branch.

use std::ops::Range;

use linefree_run::bits::ones;

use super::vector::Vector256;
use crate::layout::packed;

/// What is kept of a placement.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A bit for each diagonal that it uses.
    Diagonals,
    /// Half the column of each queen, four bits each and the top row lowest.
    Columns,
}

/// The numbers of the two diagonals through a square, among the 2n or fewer of its colour: the sums, and
/// from n the differences.
pub(super) fn diagonals(n: usize, row: usize, column: usize) -> [usize; 2] {
    [(row + column) / 2, n + (column + n - 1 - row) / 2]
}

/// Roughly the share of the placements of `queens` on a quarter of a colour that use each diagonal.
pub(super) fn traffic(n: usize, colour: usize, queens: u32) -> [f32; 64] {
    let mut traffic = [0.0_f32; 64];
    let each = queens as f32 / (n * n) as f32 * 2.0;
    for row in 0..n {
        for diagonal in ((row + colour) % 2..n).step_by(2).flat_map(|column| diagonals(n, row, column)) {
            traffic[diagonal] += each;
        }
    }
    // Placements with two queens on a diagonal do not exist, which takes most from the longest.
    traffic.map(|share| share / (1.0 + 0.25 * share))
}

/// The upper or the lower rows of a quarter.
struct PartialQuarter {
    /// For each row and half-column, the diagonals of a queen there and what is kept of it.
    squares: Vec<[[u64; 2]; 16]>,
    /// Where the placements on each set of half-columns are, once they have been asked for.
    known: Vec<Option<Range<u32>>>,
    diagonals: Vec<u64>,
    kept: Vec<u64>,
}

impl PartialQuarter {
    #[inline(always)]
    fn on(&mut self, columns: usize) -> Range<usize> {
        let known = self.known[columns].clone().unwrap_or_else(|| self.find(columns));
        known.start as usize..known.end as usize
    }

    /// Each set of columns is padded to a multiple of four with placements that clash with all.
    fn find(&mut self, columns: usize) -> Range<u32> {
        let start = self.kept.len() as u32;
        self.extend(0, columns, [0, 0]);
        let found = start..self.kept.len() as u32;
        self.diagonals.resize(self.kept.len().next_multiple_of(4), u64::MAX);
        self.kept.resize(self.diagonals.len(), 0);
        self.known[columns] = Some(found.clone());
        found
    }

    fn extend(&mut self, row: usize, columns: usize, [diagonals, kept]: [u64; 2]) {
        if columns == 0 {
            self.diagonals.push(diagonals);
            self.kept.push(kept);
        }
        for column in ones(columns as u64) {
            let square = self.squares[row][column];
            if diagonals & square[0] == 0 {
                self.extend(row + 1, columns ^ 1 << column, [diagonals | square[0], kept | square[1]]);
            }
        }
    }
}

/// One set of rows of a quarter.
pub(super) struct Quarter {
    pub n: usize,
    pub rows: u32,
    upper: PartialQuarter,
    lower: PartialQuarter,
    found: Vec<u64>,
}

impl Quarter {
    /// `parity` is that of the columns.
    pub fn new(n: usize, rows: u32, parity: usize, form: Form) -> Self {
        let square = |index: usize, row: usize, column: usize| {
            let [sum, difference] = diagonals(n, row, (2 * column + parity).min(n - 1));
            let diagonals = 1 << sum | 1 << difference;
            match form {
                Form::Diagonals => [diagonals, diagonals],
                Form::Columns => [diagonals, (column as u64) << (4 * index)],
            }
        };
        let mut upper: Vec<_> = ones(rows.into())
            .enumerate()
            .map(|(index, row)| std::array::from_fn(|column| square(index, row, column)))
            .collect();
        // Only a queen in the upper part clashes with the padding, so a lone row goes there.
        let lower = upper.split_off((upper.len() / 2).max(1).min(upper.len()));
        let part = |squares| PartialQuarter {
            squares,
            known: vec![None; 1 << n.div_ceil(2)],
            diagonals: vec![],
            kept: vec![],
        };
        Self { n, rows, upper: part(upper), lower: part(lower), found: vec![] }
    }

    /// Every placement on exactly these columns.
    #[inline(always)]
    pub fn on<H: Vector256>(&mut self, columns: u32) -> &[u64] {
        let Self { upper, lower, found, .. } = self;
        let columns = packed(columns) as usize;
        if columns == 0 {
            return &[0];
        }
        let (mut count, mut subset) = (0, 0_usize);
        while subset != columns {
            subset = subset.wrapping_sub(columns) & columns;
            if subset.count_ones() as usize != upper.squares.len() {
                continue;
            }
            let (uppers, lowers) = (upper.on(subset), lower.on(columns ^ subset));
            let lowers = lowers.start..lowers.end.next_multiple_of(4);
            if found.len() < count + uppers.len() * lowers.len() {
                found.resize(2 * (count + uppers.len() * lowers.len()), 0);
            }
            let fours = lower.diagonals[lowers.clone()].as_chunks().0.iter().zip(lower.kept[lowers].as_chunks().0);
            for (diagonals, kept) in fours {
                for (used, first) in upper.diagonals[uppers.clone()].iter().zip(&upper.kept[uppers.clone()]) {
                    let out = found[count..].first_chunk_mut().expect("there is room");
                    count +=
                        H::keep_clear(kept.map(|kept| kept | first), diagonals.map(|diagonals| diagonals & used), out);
                }
            }
        }
        &found[..count]
    }
}
