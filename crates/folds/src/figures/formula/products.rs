//! The products of one stone's coordinates that a polynomial has, and their values on each cell.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::monomials::Powers;
use crate::ground::Ground;

/// A row has a number for each product, in so many of these. Whole numbers are exact in them up to 2^53.
pub type Eight = [f64; 8];

/// A value is that of the first axis times that of the others, which make a *slice*.
pub struct Products {
    pub powers: Vec<Powers>,
    /// The eights of a row.
    pub width: usize,
    pub side: usize,
    pub slice: usize,
    /// A row for each coordinate of the first axis, and one for each cell of a slice.
    pub of_first: Vec<Eight>,
    pub of_slice: Vec<Eight>,
}

impl Products {
    const MAX_EIGHTS: usize = 1 << 21;

    /// The powers are in rising order. `None` if the tables would be too large.
    pub fn new(powers: Vec<Powers>, ground: &Ground) -> Option<Self> {
        let (side, width) = (ground.sides()[0] as usize, powers.len().div_ceil(8));
        let slice = ground.cells() / side;
        if (side + slice + powers.len()) * width > Self::MAX_EIGHTS {
            return None;
        }
        // Each cell has 0 on the axes that are not its part, which must not count.
        let row = |cell: usize, is_first: bool| {
            let value = move |powers: &Powers| {
                let axes =
                    ground.at(cell as u32).iter().zip(powers).enumerate().filter(|(axis, _)| (*axis == 0) == is_first);
                axes.map(|(_, (&at, &power))| f64::from(at).powi(power.into())).product()
            };
            powers.chunks(8).map(move |eight| std::array::from_fn(|lane| eight.get(lane).map_or(0.0, value)))
        };
        let of_first = (0..side).flat_map(|at| row(at * slice, true)).collect();
        let of_slice = (0..slice).flat_map(|lane| row(lane, false)).collect();
        Some(Self { powers, width, side, slice, of_first, of_slice })
    }

    pub fn number(&self, powers: &Powers) -> usize {
        self.powers.binary_search(powers).expect("all are listed")
    }

    /// Adds the row of a cell to some others.
    #[inline(always)]
    pub fn push_row<S: Simd>(&self, simd: S, cell: u32, rows: &mut Vec<Eight>) {
        let (at, lane) = (cell / self.slice as u32, cell % self.slice as u32);
        for eight in 0..self.width {
            rows.push(self.eight(simd, at, lane, eight).to_array());
        }
    }

    /// The polynomial with this row of coefficients, on a cell.
    #[inline(always)]
    pub fn value<S: Simd>(&self, simd: S, coefficients: &[Eight], at: u32, lane: u32) -> f64 {
        let mut sum = f64x8::splat(simd, 0.0);
        for (eight, coefficients) in coefficients.iter().enumerate() {
            sum = self.eight(simd, at, lane, eight).mul_add(f64x8::load_array_ref(simd, coefficients), sum);
        }
        sum.reduce_sum()
    }

    /// A bound on its absolute value. The last cell has the largest of each product.
    #[inline(always)]
    pub fn magnitude<S: Simd>(&self, simd: S, coefficients: &[Eight]) -> f64 {
        let (at, lane, mut sum) = (self.side as u32 - 1, self.slice as u32 - 1, f64x8::splat(simd, 0.0));
        for (eight, coefficients) in coefficients.iter().enumerate() {
            sum = self.eight(simd, at, lane, eight).mul_add(f64x8::load_array_ref(simd, coefficients).abs(), sum);
        }
        sum.reduce_sum()
    }

    #[inline(always)]
    fn eight<S: Simd>(&self, simd: S, at: u32, lane: u32, eight: usize) -> f64x8<S> {
        f64x8::load_array_ref(simd, &self.of_first[at as usize * self.width + eight])
            * f64x8::load_array_ref(simd, &self.of_slice[lane as usize * self.width + eight])
    }
}

#[inline(always)]
pub fn dot<S: Simd>(simd: S, left: &[Eight], right: &[Eight]) -> f64 {
    let mut sum = f64x8::splat(simd, 0.0);
    for (left, right) in left.iter().zip(right) {
        sum = f64x8::load_array_ref(simd, left).mul_add(f64x8::load_array_ref(simd, right), sum);
    }
    sum.reduce_sum()
}
