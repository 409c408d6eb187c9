//! The zeros of a polynomial f(x) + g(y, z, ...) in the last stone, as a mask. It takes no branch, however many they are.
//!
//! The coefficients are a dense *tensor* of short floats, with eight places for each stone. Putting in a stone takes
//! away one dimension. Those of the last stone are the terms of g, and then those of f.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};
use itertools::Itertools;

use super::monomials::Monomial;
use super::products::{Eight, Products};
use crate::figures::masks::word_and_bit;

const LANES: usize = 16;
type Block = [f32; LANES];
type Matrix = [[f32; 8]; 8];
/// The most terms of g, and of f.
const ACROSS: usize = 5;
const ALONG: usize = 2;
const MAX_SIDE: usize = 4 * LANES;
/// Whole numbers are exact in short floats up to this.
const MAX_MAGNITUDE: f32 = (1 << 24) as f32;

/// A mask has a word for each block of a slice and each x.
pub struct Sieve {
    side: usize,
    slice: usize,
    /// The values of the terms of -g on a slice, and of f. Spare terms are 0, and spare lanes equal nothing.
    across: Vec<[Block; ACROSS]>,
    along: Vec<[Block; ALONG]>,
    tensor: Vec<Block>,
    /// For each entry of the matrix, the most by which it is multiplied.
    largest: Vec<Block>,
}

#[derive(Default)]
pub struct Scratch {
    /// What is left as each stone is put in.
    tensors: [Vec<Block>; 3],
    heights: [Block; MAX_SIDE / LANES],
}

impl Sieve {
    /// `None` unless the last stone has few products, and those are of that form.
    pub fn new(monomials: &[Monomial], last: usize, products: &Products) -> Option<Self> {
        let (side, slice) = (products.side, products.slice);
        let of_last = monomials.iter().map(|monomial| products.number(&monomial.powers[last])).sorted().dedup();
        let (along, across): (Vec<usize>, Vec<usize>) = of_last.partition(|&number| products.powers[number][0] > 0);
        let is_mixed = along.iter().any(|&number| products.powers[number][1..].iter().any(|&power| power > 0));
        if is_mixed || last < 3 || products.width > 1 || side > MAX_SIDE || across.len() > ACROSS || along.len() > ALONG
        {
            return None;
        }
        let most = |number: usize| {
            (products.of_first[side - 1][number] * products.of_slice[slice - 1][number]).max(1.0) as f32
        };
        let term = |number: usize| {
            let place = |terms: &[usize]| terms.iter().position(|&term| term == number);
            place(&across).or(place(&along).map(|place| ACROSS + place)).expect("all are listed")
        };
        let (mut tensor, mut largest, mut magnitudes) = (vec![0.0; 8 << (3 * last)], [0.0; 64], [0.0; 64]);
        for Monomial { coefficient, powers } in monomials {
            let numbers = powers[..=last].iter().map(|powers| products.number(powers)).collect_vec();
            let place = 8 * numbers[..last].iter().fold(0, |place, number| 8 * place + number) + term(numbers[last]);
            tensor[place] += *coefficient as f32;
            largest[place % 64] = most(numbers[last - 1]) * most(numbers[last]);
            magnitudes[place % 64] +=
                numbers[..last - 1].iter().map(|&number| most(number)).product::<f32>() * coefficient.abs() as f32;
        }
        magnitudes.iter().chain(&largest).all(|&magnitude| magnitude < MAX_MAGNITUDE).then(|| Self {
            side,
            slice,
            across: blocks(&across, &products.of_slice, -1.0),
            along: blocks(&along, &products.of_first, 1.0),
            tensor: tensor.as_chunks().0.to_vec(),
            largest: largest.as_chunks().0.to_vec(),
        })
    }

    pub fn words(&self) -> usize {
        self.side * self.across.len()
    }

    pub fn cells(&self) -> usize {
        self.side * self.slice
    }

    pub fn lane(&self, cell: u32) -> u32 {
        let (at, within) = (cell as usize / self.slice, cell as usize % self.slice);
        ((within / LANES * self.side + at) * LANES + within % LANES) as u32
    }

    /// Puts in the given stone with this number and these products. Those before it must be in. It tells the ticks.
    #[inline(always)]
    pub fn put_in<S: Simd>(&self, simd: S, stone: usize, products: &[f32; 8], scratch: &mut Scratch) -> usize {
        let (earlier, later) = scratch.tensors.split_at_mut(stone);
        let (whole, rest) = (earlier.last().unwrap_or(&self.tensor), &mut later[0]);
        let length = whole.len() / 8;
        rest.resize(length, Block::default());
        for (block, rest) in rest.iter_mut().enumerate() {
            let mut sum = f32x16::splat(simd, 0.0);
            for (product, &value) in products.iter().enumerate() {
                sum = f32x16::load_array_ref(simd, &whole[product * length + block]).mul_add(value, sum);
            }
            sum.store_array(rest);
        }
        3 * length
    }

    /// What is left when so many stones, all but two, are in. `None` if some sum might not be exact.
    #[inline(always)]
    pub fn matrix<S: Simd>(&self, simd: S, stones: usize, scratch: &Scratch) -> Option<Matrix> {
        let (matrix, mut sum) = (&scratch.tensors[stones - 1], f32x16::splat(simd, 0.0));
        for (entries, largest) in matrix.iter().zip(&self.largest) {
            sum = f32x16::load_array_ref(simd, entries).abs().mul_add(f32x16::load_array_ref(simd, largest), sum);
        }
        // The margin is for the rounding of this sum.
        matrix.as_flattened().as_chunks().0.try_into().ok().filter(|_| sum.reduce_sum() < 0.99 * MAX_MAGNITUDE)
    }

    /// For a latest given stone with these products.
    #[inline(always)]
    pub fn mark<S: Simd>(&self, simd: S, matrix: &Matrix, latest: &[f32; 8], scratch: &mut Scratch, mask: &mut [u16]) {
        // Two sums wait half as long for their terms.
        let mut halves = [f32x8::splat(simd, 0.0); 2];
        for (product, (row, &value)) in matrix.iter().zip(latest).enumerate() {
            halves[product % 2] = f32x8::load_array_ref(simd, row).mul_add(value, halves[product % 2]);
        }
        let factors: [f32; 8] = (halves[0] + halves[1]).to_array();
        for (terms, heights) in self.along.iter().zip(&mut scratch.heights) {
            sum(simd, terms, &factors[ACROSS..]).store_array(heights);
        }
        let heights = &scratch.heights.as_flattened()[..self.side];
        for (block, terms) in self.across.iter().enumerate() {
            let wanted = sum(simd, terms, &factors);
            for (word, &height) in mask[block * self.side..][..self.side].iter_mut().zip(heights) {
                *word = wanted.simd_eq(height).to_bitmask() as u16;
            }
        }
    }

    /// For zeros that were found in another way.
    pub fn mark_cells(&self, cells: &[u32], mask: &mut [u16]) {
        mask.fill(0);
        for (word, bit) in cells.iter().map(|&cell| word_and_bit(self.lane(cell))) {
            mask[word] |= bit;
        }
    }
}

/// The values of some products, from a row of all for each lane.
fn blocks<const N: usize>(products: &[usize], rows: &[Eight], sign: f32) -> Vec<[Block; N]> {
    let value = |row: Option<&Eight>, term: usize| match (row, products.get(term)) {
        (Some(row), Some(&product)) => sign * row[product] as f32,
        (Some(_), None) => 0.0,
        (None, _) => f32::NAN,
    };
    let block = |rows: &[Eight]| std::array::from_fn(|term| std::array::from_fn(|lane| value(rows.get(lane), term)));
    rows.chunks(LANES).map(block).collect()
}

#[inline(always)]
fn sum<S: Simd, const N: usize>(simd: S, terms: &[Block; N], factors: &[f32]) -> f32x16<S> {
    let mut sum = f32x16::load_array_ref(simd, &terms[0]) * factors[0];
    for term in 1..N {
        sum = f32x16::load_array_ref(simd, &terms[term]).mul_add(factors[term], sum);
    }
    sum
}
