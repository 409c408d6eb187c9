//! For each group of a tree, a row of counters, one for each group of a list.
//!
//! The counters are stored a bit plane at a time, as the sum of two numbers. Additions go to the low one, which is short.
//! When a counter overflows there, the top planes of its whole row move to the high one, which grows as needed. That
//! makes room for many more additions.

use super::super::transpose::{three_rounds, two_rounds};
use super::super::vector::{Bits256, Vector256};
use super::leaves::LANES;

/// The counters in a row.
pub const GROUPS: usize = 256;
/// The planes that every addition touches.
const LOW_PLANES: usize = 6;
/// The lowest of those that move, and so of the high number.
const FIRST_HIGH_PLANE: usize = 4;
/// So many rows fit in the second cache of most processors.
const MOST_NEAR_ROWS: usize = 2048;
/// The product adds up to 32 factors in a word of 32 bits.
const MOST_PLANES: usize = 27;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([Bits256; LOW_PLANES]);

#[derive(Default)]
pub(super) struct Tally {
    low: Vec<Row>,
    /// For each plane of the high number, its rows.
    high: Vec<Bits256>,
    high_planes: usize,
    /// Rows with the carries out of their low numbers, which are yet to be moved.
    overflowing: Vec<(u16, Bits256)>,
}

impl Tally {
    pub fn reset(&mut self, rows: usize) {
        self.low.clear();
        self.low.resize(rows, Row::default());
        self.high.clear();
        self.high_planes = 0;
    }

    /// Starts the additions of one leaf. They must end with [`raise_all`](Self::raise_all).
    #[inline(always)]
    pub fn adding(&mut self) -> Adding<'_> {
        self.overflowing.resize(LANES, Default::default());
        Adding { low: &mut self.low, overflowing: &mut self.overflowing, overflows: 0 }
    }

    #[inline(always)]
    pub fn raise_all<H: Vector256>(&mut self, overflows: usize) {
        for at in 0..overflows {
            let (row, carries) = self.overflowing[at];
            self.raise(row.into(), H::load(&carries));
        }
    }

    /// Adds 2 to the power `plane` to one counter.
    #[inline(always)]
    pub fn increase<H: Vector256>(&mut self, row: usize, group: usize, plane: usize) {
        let mut carry = 1 << (group % 64);
        for Bits256(words) in &mut self.low[row].0[plane..] {
            let word = &mut words[group / 64 % 4];
            (*word, carry) = (*word ^ carry, *word & carry);
        }
        if carry != 0 {
            let mut carries = Bits256::default();
            carries.0[group / 64 % 4] = carry;
            self.raise(row, H::load(&carries));
        }
    }

    /// Moves the top planes of a row's low number, and the carries out of them, to its high number.
    #[inline(always)]
    fn raise<H: Vector256>(&mut self, row: usize, overflow: H) {
        let (mut carry, mut plane) = (H::zero(), FIRST_HIGH_PLANE);
        while plane <= LOW_PLANES || carry.any() {
            let moved = match self.low[row].0.get_mut(plane) {
                Some(low) => H::load(&std::mem::take(low)),
                None if plane == LOW_PLANES => overflow,
                None => H::zero(),
            };
            let high = &mut self.high_plane(plane)[row];
            let sum;
            (sum, carry) = carry.add(H::load(high), moved);
            (*high, plane) = (sum.stored(), plane + 1);
        }
    }

    #[inline(always)]
    fn high_plane(&mut self, plane: usize) -> &mut [Bits256] {
        let start = (plane - FIRST_HIGH_PLANE) * self.low.len();
        if start == self.high.len() {
            self.grow();
        }
        &mut self.high[start..]
    }

    #[cold]
    fn grow(&mut self) {
        self.high.resize(self.high.len() + self.low.len(), Bits256::default());
        self.high_planes += 1;
    }

    #[inline(always)]
    pub fn read<H: Vector256>(&self, row: usize, counters: &mut Counters) {
        // The sum of the two numbers may carry into one more plane.
        let (height, mut carry) = (FIRST_HIGH_PLANE + self.high_planes + 1, H::zero());
        assert!(height <= MOST_PLANES, "a factor outgrew its word");
        let mut planes = [H::zero(); 8];
        for (plane, bits) in planes.iter_mut().enumerate() {
            *bits = if plane < LOW_PLANES { H::load(&self.low[row].0[plane]) } else { H::zero() };
            if plane >= FIRST_HIGH_PLANE {
                (*bits, carry) = carry.add(self.high(row, plane), *bits);
            }
        }
        (counters.bytes[0], counters.length) = (bytes_by_group(planes), 1);
        for byte in 1..height.div_ceil(8) {
            let mut all = H::zero();
            for (plane, bits) in (8 * byte..).zip(&mut planes) {
                (*bits, carry) = carry.add(self.high(row, plane), H::zero());
                all = all.or(*bits);
            }
            counters.length = if all.any() { byte + 1 } else { counters.length };
            if all.any() || 8 * (byte + 1) < height {
                counters.bytes[byte] = bytes_by_group(planes);
            }
        }
    }

    #[inline(always)]
    fn high<H: Vector256>(&self, row: usize, plane: usize) -> H {
        H::load(self.high.get((plane - FIRST_HIGH_PLANE) * self.low.len() + row).unwrap_or(&Bits256::default()))
    }
}

/// The loop of additions calls nothing, so that its counts stay in registers.
pub(super) struct Adding<'a> {
    low: &'a mut [Row],
    overflowing: &'a mut [(u16, Bits256)],
    pub overflows: usize,
}

impl Adding<'_> {
    /// Starts to fetch some rows, unless the tally is so small that they are near.
    #[inline(always)]
    pub fn expect<H: Vector256>(&self, rows: impl FnOnce() -> [u16; 2]) {
        if self.low.len() > MOST_NEAR_ROWS {
            rows().into_iter().for_each(|row| H::prefetch(&self.low[usize::from(row)]));
        }
    }

    /// Adds a number of `HEIGHT` planes to each counter of two rows.
    #[inline(always)]
    pub fn add<H: Vector256, const HEIGHT: usize>(&mut self, rows: [u16; 2], counts: [[H; HEIGHT]; 2]) {
        let mut carries = [H::zero(); 2];
        for (index, carry) in carries.iter_mut().enumerate() {
            for (plane, stored) in self.low[usize::from(rows[index])].0.iter_mut().enumerate() {
                let sum;
                (sum, *carry) =
                    carry.add(H::load(stored), if plane < HEIGHT { counts[index][plane] } else { H::zero() });
                *stored = sum.stored();
            }
            *carry = carry.settled();
        }
        if carries[0].or(carries[1]).any() {
            for (row, carry) in rows.into_iter().zip(carries) {
                self.overflowing[self.overflows] = (row, carry.stored());
                self.overflows += usize::from(carry.any());
            }
        }
    }
}

/// The counters of one row.
pub(super) struct Counters {
    /// The lowest byte of each, then the next, and so on.
    bytes: [[u8; GROUPS]; 4],
    /// The bytes past these count as zero.
    length: usize,
}

impl Counters {
    pub const ZERO: Self = Self { bytes: [[0; GROUPS]; 4], length: 1 };

    /// Fills `factors` with the counters from the group `first` on.
    #[inline(always)]
    pub fn copy<H: Vector256>(&self, first: usize, factors: &mut [u32]) {
        let (lowest, higher) = (&self.bytes[0][first..][..factors.len()], &self.bytes[1..self.length]);
        let Some(last) = factors.len().checked_sub(8) else {
            for (group, factor) in (first..).zip(factors) {
                let bytes = self.bytes[..self.length].iter().rev();
                *factor = bytes.fold(0, |factor, bytes| factor << 8 | u32::from(bytes[group]));
            }
            return;
        };
        if higher.is_empty() {
            for (factors, bytes) in factors.as_chunks_mut().0.iter_mut().zip(lowest.as_chunks().0) {
                *factors = H::from_bytes(bytes, 0).settled().words();
            }
        }
        // The last eight may overlap those before.
        for at in (if higher.is_empty() { last } else { 0 }..last + 8).step_by(8).map(|at| at.min(last)) {
            let mut words = H::from_bytes(lowest[at..].first_chunk().expect("eight are left"), 0);
            for (byte, bytes) in (1..).zip(higher) {
                words = words.or(H::from_bytes(bytes[first + at..].first_chunk().expect("eight are left"), 8 * byte));
            }
            factors[at..][..8].copy_from_slice(&words.words());
        }
    }
}

#[inline(always)]
fn bytes_by_group<H: Vector256>(planes: [H; 8]) -> [u8; GROUPS] {
    let [a, b, c, d, e, f, g, h] = three_rounds(planes, 1);
    let ([a, b, c, d], [e, f, g, h]) = (two_rounds([a, b, c, d], 64), two_rounds([e, f, g, h], 64));
    bytemuck::cast([a, e, b, f, c, g, d, h].map(|bytes| bytes.stored().0.map(u64::to_le)))
}

/// The bit of a row that counts each group. In this order, [`bytes_by_group`] finds eight neighbours in a word.
pub(super) static BITS: [u8; GROUPS] = {
    let (mut bits, mut group) = ([0; GROUPS], 0);
    while group < GROUPS {
        bits[group] = (group / 64 * 64 + group % 8 * 8 + group / 8 % 8) as u8;
        group += 1;
    }
    bits
};
