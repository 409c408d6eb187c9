//! Transposing 256 rows of 512 bits, as two squares side by side.
//!
//! A square is transposed by eight rounds of exchanges, with fields of 1, 2, 4 and so on up to 128 bits. The rounds
//! go three at a time, on eight rows in registers. The last two are left to [`columns`], whose caller uses the result at once.

use super::vector::{Bits256, Bits512, Logic, Vector, Vector256};

/// 64 rows, and a gap so that the same row of each block has another set of the cache.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Block {
    pub rows: [Bits512; 64],
    gap: Bits512,
}

impl Block {
    pub const BLANK: Self = Self { rows: [Bits512([Bits256([0; 4]); 2]); 64], gap: Bits512([Bits256([0; 4]); 2]) };
}

/// The first six rounds on 64 rows, which transpose each of their eight words' squares of 64 by 64 bits.
#[inline(always)]
pub(super) fn transpose<V: Vector>(rows: &mut [Bits512; 64]) {
    for first in 0..8 {
        exchange_rows::<V, 1>(rows, 8 * first);
    }
    for first in 0..8 {
        exchange_rows::<V, 8>(rows, first);
    }
}

#[inline(always)]
fn exchange_rows<V: Vector, const WIDTH: u32>(rows: &mut [Bits512; 64], first: usize) {
    let at = |row: usize| first + WIDTH as usize * row;
    if V::IN_ONE_REGISTER {
        let mut eight = [V::zero(); 8];
        for (row, bits) in eight.iter_mut().enumerate() {
            *bits = V::load(&rows[at(row)]);
        }
        for (row, bits) in square::<_, WIDTH>(eight).into_iter().enumerate() {
            rows[at(row)] = bits.stored();
        }
        return;
    }
    for half in 0..2 {
        let mut eight = [V::Vector256::zero(); 8];
        for (row, bits) in eight.iter_mut().enumerate() {
            *bits = V::Vector256::load(&rows[at(row)].0[half]);
        }
        for (row, bits) in square::<_, WIDTH>(eight).into_iter().enumerate() {
            rows[at(row)].0[half] = bits.stored();
        }
    }
}

#[inline(always)]
fn square<H: Logic, const WIDTH: u32>(rows: [H; 8]) -> [H; 8] {
    if WIDTH == 8 { H::transpose_bytes(rows) } else { three_rounds(rows, WIDTH) }
}

/// Transposes each square of eight by eight fields of `width` bits.
#[inline(always)]
pub(super) fn three_rounds<H: Logic>([a, b, c, d, e, f, g, h]: [H; 8], width: u32) -> [H; 8] {
    let ([a, b, c, d], [e, f, g, h]) = (two_rounds([a, b, c, d], width), two_rounds([e, f, g, h], width));
    let ((a, e), (b, f)) = (a.exchange(e, 4 * width), b.exchange(f, 4 * width));
    let ((c, g), (d, h)) = (c.exchange(g, 4 * width), d.exchange(h, 4 * width));
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
pub(super) fn two_rounds<H: Logic>([a, b, c, d]: [H; 4], width: u32) -> [H; 4] {
    let ((a, b), (c, d)) = (a.exchange(b, width), c.exchange(d, width));
    let ((a, c), (b, d)) = (a.exchange(c, 2 * width), b.exchange(d, 2 * width));
    [a, b, c, d]
}

/// After [`transpose`] on each block: what were the columns `128 * quarter + row`, and 64 further.
#[inline(always)]
pub(super) fn columns<H: Vector256>(blocks: &[Block; 4], quarter: usize, row: usize) -> (H, H) {
    let piece = |block: usize| &blocks[block].rows[row].0[quarter / 2].0.as_chunks().0[quarter % 2];
    H::from_halves(piece(0), piece(2)).exchange(H::from_halves(piece(1), piece(3)), 64)
}
