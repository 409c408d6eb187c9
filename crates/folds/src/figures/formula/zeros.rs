//! The zeros of a polynomial in one stone. They are sought modulo 2^16, 32 cells at a time, and then tested.
//!
//! Mostly the polynomial is f(x) + g(y, z, ...), where x is the first axis. Then g is worked out once for a slice, and
//! compared with each f(x). If f is linear, as for a plane, even that is needless: odd numbers have inverses.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::products::{Eight, Products};

const LANES: usize = 32;
type Block = [u16; LANES];

pub struct Zeros {
    /// The terms in x alone, those without x, and the others.
    along: Vec<Term>,
    across: Vec<Term>,
    mixed: Vec<Term>,
    /// For each block of a slice, the lanes that are cells.
    real_lanes: Vec<u32>,
}

struct Term {
    product: usize,
    is_linear: bool,
    of_first: Vec<Block>,
    of_slice: Vec<Block>,
}

#[derive(Default)]
pub struct Scratch {
    along: Vec<Block>,
    across: Vec<Block>,
    hits: Vec<Hits>,
}

/// Some lanes of one block.
#[derive(Clone, Copy, Default)]
struct Hits {
    lanes: u32,
    first_lane: u32,
    at: u32,
}

impl Term {
    #[inline(always)]
    fn coefficient(&self, coefficients: &[Eight]) -> u16 {
        // In a sum with 1.5 * 2^52, the low bits of a whole number are those of the float.
        (coefficients.as_flattened()[self.product] + 6_755_399_441_055_744.0).to_bits() as u16
    }
}

impl Zeros {
    /// For polynomials with these of the products.
    pub fn new(products: &Products, numbers: &[usize]) -> Self {
        let real_lanes = |block: usize| u32::MAX >> (LANES * (block + 1)).saturating_sub(products.slice);
        let real_lanes = (0..products.slice.div_ceil(LANES)).map(real_lanes).collect();
        let mut zeros = Self { along: vec![], across: vec![], mixed: vec![], real_lanes };
        for &product in numbers {
            let blocks = |rows: &[Eight]| {
                let column = rows.as_flattened()[product..].iter().step_by(8 * products.width);
                let column: Vec<u16> = column.map(|&value| value as i64 as u16).collect();
                column.chunks(LANES).map(|lanes| std::array::from_fn(|lane| *lanes.get(lane).unwrap_or(&0))).collect()
            };
            let [first, others @ ..] = products.powers[product];
            let kind = match (first > 0, others.iter().any(|&power| power > 0)) {
                (true, false) => &mut zeros.along,
                (false, _) => &mut zeros.across,
                (true, true) => &mut zeros.mixed,
            };
            let (of_first, of_slice) = (blocks(&products.of_first), blocks(&products.of_slice));
            kind.push(Term { product, is_linear: first == 1, of_first, of_slice });
        }
        zeros
    }

    /// Adds those other than the `given` to the cells, and tells the ticks.
    #[inline(always)]
    pub fn find<S: Simd>(
        &self,
        simd: S,
        products: &Products,
        coefficients: &[Eight],
        given: &[u32],
        Scratch { along, across, hits }: &mut Scratch,
        cells: &mut Vec<u32>,
    ) -> usize {
        let (side, blocks) = (products.side, self.real_lanes.len());
        let is_separable = self.mixed.iter().all(|term| term.coefficient(coefficients) == 0);
        let slope = self.slope(coefficients, side).filter(|_| is_separable);
        add_up(simd, &self.across, |term| &term.of_slice, coefficients, blocks, across);
        if hits.len() <= side * blocks {
            hits.resize(side * blocks + 1, Hits::default());
        }
        let (mut count, mut found, mut ticks) = (0, 0, 25 + blocks * (1 + self.across.len()));
        // A branch here could not be predicted.
        let mut note = |lanes: u32, block: usize, at: usize| {
            hits[count] = Hits { lanes, first_lane: (LANES * block) as u32, at: at as u32 };
            count += usize::from(lanes != 0);
            found += lanes.count_ones() as usize;
        };
        if let Some((inverse, twos)) = slope {
            for (block, (rest, real_lanes)) in across.iter_mut().zip(&self.real_lanes).enumerate() {
                // Turning it right divides it by 2^twos, and makes it large unless that is exact.
                let scaled = u16x32::load_array_ref(simd, rest) * inverse.wrapping_neg();
                let at = (scaled >> twos) | (scaled << 1 << (15 - twos));
                note(at.simd_lt(side as u16).to_bitmask() as u32 & real_lanes, block, 0);
                at.store_array(rest);
            }
            ticks += 2 * blocks;
        } else {
            add_up(simd, &self.along, |term| &term.of_first, coefficients, side.div_ceil(LANES), along);
            for (block, (rest, real_lanes)) in across.iter().zip(&self.real_lanes).enumerate() {
                let wanted = u16x32::splat(simd, 0) - u16x32::load_array_ref(simd, rest);
                let heights = along.as_flattened()[..side].iter().enumerate();
                if is_separable {
                    for (at, &height) in heights {
                        note(wanted.simd_eq(height).to_bitmask() as u32 & real_lanes, block, at);
                    }
                    continue;
                }
                for (at, &height) in heights {
                    let mut wanted = wanted;
                    for term in &self.mixed {
                        let factor = term.coefficient(coefficients).wrapping_mul(term.of_first.as_flattened()[at]);
                        wanted -= u16x32::load_array_ref(simd, &term.of_slice[block]) * factor;
                    }
                    note(wanted.simd_eq(height).to_bitmask() as u32 & real_lanes, block, at);
                }
            }
            ticks += blocks * side * if is_separable { 1 } else { 1 + 2 * self.mixed.len() };
        }

        let is_exact = products.magnitude(simd, coefficients) < 65536.0;
        let given: [u32; 4] = std::array::from_fn(|stone| given[stone.min(given.len() - 1)]);
        let (mut end, mut next) = (cells.len(), 0);
        cells.resize(end + found, 0);
        for _ in 0..found {
            let Hits { lanes, first_lane, at } = &mut hits[next];
            let lane = *first_lane + lanes.trailing_zeros();
            let at = if slope.is_some() { across.as_flattened()[lane as usize].into() } else { *at };
            *lanes &= *lanes - 1;
            next += usize::from(*lanes == 0);
            let cell = at * products.slice as u32 + lane;
            let is_zero = is_exact || products.value(simd, coefficients, at, lane) == 0.0;
            cells[end] = cell;
            end += usize::from(is_zero & given.iter().fold(true, |is_other, &stone| is_other & (stone != cell)));
        }
        cells.truncate(end);
        ticks + 6 * found
    }

    /// If f(x) is x times an odd number times a small power of 2: the inverse of that number, and the exponent.
    #[inline(always)]
    fn slope(&self, coefficients: &[Eight], side: usize) -> Option<(u16, u32)> {
        let mut slope = 0;
        for term in &self.along {
            match term.coefficient(coefficients) {
                coefficient if term.is_linear => slope = coefficient,
                0 => {}
                _ => return None,
            }
        }
        let twos = slope.trailing_zeros();
        if side << twos >= 1 << 15 {
            return None;
        }
        // Newton's method doubles the right bits, from five.
        let odd = slope >> twos;
        let better = |inverse: u16| inverse.wrapping_mul(2_u16.wrapping_sub(odd.wrapping_mul(inverse)));
        Some((better(better(odd.wrapping_mul(3) ^ 2)), twos))
    }
}

#[inline(always)]
fn add_up<S: Simd>(
    simd: S,
    terms: &[Term],
    table: impl Fn(&Term) -> &[Block],
    coefficients: &[Eight],
    blocks: usize,
    sums: &mut Vec<Block>,
) {
    sums.resize(blocks, [0; LANES]);
    for (block, sum) in sums.iter_mut().enumerate() {
        let mut lanes = u16x32::splat(simd, 0);
        for term in terms {
            lanes += u16x32::load_array_ref(simd, &table(term)[block]) * term.coefficient(coefficients);
        }
        lanes.store_array(sum);
    }
}
