//! For each group of a tree, a row of counters, one for each group of a list.
//!
//! The counters are stored a bit plane at a time. They grow as needed.

use super::super::transpose::three_rounds;
use super::super::vector::{Bits256, Vector256};

/// The counters in a row.
pub const GROUPS: usize = 256;
/// The planes that every addition touches.
const LOW_PLANES: usize = 6;
/// The product adds up to 32 factors in a word of 32 bits.
const MOST_PLANES: usize = 27;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([Bits256; LOW_PLANES]);

#[derive(Default)]
pub(super) struct Tally {
    low: Vec<Row>,
    /// For each higher plane, its rows.
    high: Vec<Bits256>,
}

impl Tally {
    pub fn reset(&mut self, rows: usize) {
        self.low.clear();
        self.low.resize(rows, Row::default());
        self.high.clear();
    }

    #[inline(always)]
    pub fn prefetch<H: Vector256>(&self, rows: [usize; 4]) {
        for row in rows {
            H::prefetch(&self.low[row]);
        }
    }

    /// Adds a number of `HEIGHT` planes to each counter of four rows.
    #[inline(always)]
    pub fn add<H: Vector256, const HEIGHT: usize>(&mut self, rows: [usize; 4], counts: [[H; HEIGHT]; 4]) {
        let (low, mut carries) = (&mut self.low[..], [H::zero(); 4]);
        for (index, carry) in carries.iter_mut().enumerate() {
            for (plane, stored) in low[rows[index]].0.iter_mut().enumerate() {
                let sum;
                (sum, *carry) =
                    carry.add(H::load(stored), if plane < HEIGHT { counts[index][plane] } else { H::zero() });
                *stored = sum.stored();
            }
        }
        let mut plane = LOW_PLANES;
        while carries[0].or(carries[1]).or(carries[2].or(carries[3])).any() {
            let high = self.high_plane(plane);
            for (row, carry) in rows.into_iter().zip(&mut carries) {
                let sum = H::load(&high[row]);
                (high[row], *carry) = (sum.xor(*carry).stored(), sum.and(*carry));
            }
            plane += 1;
        }
    }

    /// Adds 2 to the power `plane` to one counter.
    #[inline(always)]
    pub fn increase(&mut self, row: usize, group: usize, mut plane: usize) {
        let mut carry = 1 << (group % 64);
        for Bits256(words) in &mut self.low[row].0[plane..] {
            let word = &mut words[group / 64 % 4];
            (*word, carry) = (*word ^ carry, *word & carry);
        }
        plane = LOW_PLANES;
        while carry != 0 {
            let word = &mut self.high_plane(plane)[row].0[group / 64];
            (*word, carry, plane) = (*word ^ carry, *word & carry, plane + 1);
        }
    }

    #[inline(always)]
    fn high_plane(&mut self, plane: usize) -> &mut [Bits256] {
        let start = (plane - LOW_PLANES) * self.low.len();
        if start == self.high.len() {
            self.grow();
        }
        &mut self.high[start..]
    }

    #[cold]
    fn grow(&mut self) {
        self.high.resize(self.high.len() + self.low.len(), Bits256::default());
    }

    /// The counters of a row, by group.
    #[inline(always)]
    pub fn read<H: Vector256>(&self, row: usize, counters: &mut [u32; GROUPS]) {
        let height = LOW_PLANES + self.high.len() / self.low.len();
        assert!(height <= MOST_PLANES, "a factor outgrew its word");
        let mut planes = [H::zero(); 8];
        for (plane, bits) in planes.iter_mut().enumerate() {
            *bits = if plane < LOW_PLANES { H::load(&self.low[row].0[plane]) } else { self.high(row, plane) };
        }
        let counters = counters.as_chunks_mut::<8>().0;
        // Widening from memory is one instruction, and from a register three.
        for (index, Bits256(words)) in std::hint::black_box(&three_rounds(planes, 1).map(H::stored)).iter().enumerate()
        {
            for (word, bytes) in words.iter().enumerate() {
                counters[8 * word + index] = H::from_bytes(bytes, 0).words();
            }
        }
        for lowest in (8..height).step_by(8) {
            for (plane, bits) in (lowest..).zip(&mut planes) {
                *bits = self.high(row, plane);
            }
            for (index, bytes) in three_rounds(planes, 1).into_iter().enumerate() {
                for (word, bytes) in bytes.stored().0.iter().enumerate() {
                    let counters = &mut counters[8 * word + index];
                    *counters = H::from_words(counters).or(H::from_bytes(bytes, lowest as u32)).words();
                }
            }
        }
    }

    #[inline(always)]
    fn high<H: Vector256>(&self, row: usize, plane: usize) -> H {
        H::load(self.high.get((plane - LOW_PLANES) * self.low.len() + row).unwrap_or(&Bits256::default()))
    }
}

/// The bit of a row that counts each group. In this order, [`Tally::read`] finds eight neighbours in a word.
pub(super) static BITS: [u8; GROUPS] = {
    let (mut bits, mut group) = ([0; GROUPS], 0);
    while group < GROUPS {
        bits[group] = (group / 64 * 64 + group % 8 * 8 + group / 8 % 8) as u8;
        group += 1;
    }
    bits
};
