//! A polynomial into which the given stones are put one by one, until it speaks of the last stone alone.
//!
//! Mostly only the latest given stone changes, and by then what is left is a small matrix: for a sphere, 7 by 7.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;
use itertools::Itertools;
use linefree_cover::Interrupted;
use linefree_model::rules::{Comparison, Condition};

use super::Choice;
use super::monomials::{Monomial, Powers, Test, monomials};
use super::products::{Eight, Products, dot};
use super::sieve::{self, Sieve};
use super::zeros::{self, Zeros};
use crate::effort::Effort;
use crate::figures::Arrival;
use crate::figures::masks::Masks;
use crate::ground::Ground;

pub struct Polynomial {
    test: Test,
    products: Products,
    /// All coefficients before any stone is put in, and room for those of each stage. The matrix comes last.
    coefficients: Vec<f64>,
    /// For each given stone but the latest, the coefficients that putting it in gives.
    stages: Vec<Vec<Sum>>,
    zeros: Option<Zeros>,
    pub sieve: Option<Sieve>,
}

/// A coefficient is a sum of earlier ones, each times a product of the stone's coordinates.
struct Sum {
    place: usize,
    terms: Vec<(u32, u32)>,
}

#[derive(Default)]
pub struct Scratch {
    /// The products of the new stone, and of each other.
    rows: Vec<Eight>,
    coefficients: Vec<f64>,
    last: Vec<Eight>,
    zeros: zeros::Scratch,
    sieve: sieve::Scratch,
}

impl Polynomial {
    const MAX_MAGNITUDE: f64 = (1_u64 << 50) as f64;

    /// `None` unless the condition tests one polynomial of fair size, in which the last stone has a part.
    pub fn new(condition: &Condition, last: usize, ground: &Ground) -> Option<Self> {
        let (monomials, test) = monomials(condition)?;
        let has_last = monomials.iter().any(|monomial| monomial.powers[last] != Powers::default());
        if !has_last || monomials.iter().map(|monomial| magnitude(monomial, ground)).sum::<f64>() > Self::MAX_MAGNITUDE
        {
            return None;
        }
        let mut terms = monomials.iter().map(|monomial| &monomial.powers[..=last]).collect_vec();
        let products = Products::new(terms.iter().copied().flatten().copied().sorted().dedup().collect(), ground)?;
        let of_last = terms.iter().map(|powers| products.number(&powers[last])).sorted().dedup().collect_vec();
        let in_matrix =
            |powers: &[Powers]| products.number(&powers[0]) * 8 * products.width + products.number(&powers[1]);
        let matrix = vec![0.0; products.powers.len() * 8 * products.width];
        let mut coefficients = monomials.iter().map(|monomial| monomial.coefficient as f64).collect_vec();
        if last == 1 {
            let first = std::mem::replace(&mut coefficients, matrix.clone());
            terms.iter().zip(first).for_each(|(powers, coefficient)| coefficients[in_matrix(powers)] += coefficient);
        }
        let (mut start, mut stages) = (0, vec![]);
        for stage in 1..last {
            let (next, end) =
                (terms.iter().map(|powers| &powers[1..]).sorted().dedup().collect_vec(), coefficients.len());
            let place = |(number, powers): (usize, &&[Powers])| {
                end + if stage + 1 == last { in_matrix(powers) } else { number }
            };
            let mut sums = next.iter().enumerate().map(|term| Sum { place: place(term), terms: vec![] }).collect_vec();
            for (place, powers) in (start..).zip(&terms) {
                let sum = next.binary_search(&&powers[1..]).expect("all are listed");
                sums[sum].terms.push((place as u32, products.number(&powers[0]) as u32));
            }
            coefficients.resize(end + if stage + 1 == last { matrix.len() } else { next.len() }, 0.0);
            stages.push(sums);
            (start, terms) = (end, next);
        }
        let zeros = (test == Test::Compares(Comparison::Equal)).then(|| Zeros::new(&products, &of_last));
        let sieve = zeros.as_ref().and_then(|_| Sieve::new(&monomials, last, &products));
        Some(Self { test, products, coefficients, stages, zeros, sieve })
    }

    /// Less is likely to give fewer candidates.
    pub fn rank(&self) -> u8 {
        match self.test {
            Test::Compares(Comparison::Equal) => 0,
            Test::MultipleOf(_) => 1,
            Test::Compares(Comparison::Unequal) => 3,
            Test::Compares(_) => 2,
        }
    }

    /// Makes ready for the choices among these stones.
    #[inline(always)]
    pub fn prepare<S: Simd>(&self, simd: S, arrival: &Arrival, scratch: &mut Scratch) {
        scratch.rows.clear();
        self.products.push_row(simd, arrival.new, &mut scratch.rows);
        for &stone in arrival.others {
            self.products.push_row(simd, stone, &mut scratch.rows);
        }
        scratch.coefficients.clone_from(&self.coefficients);
        scratch.last.resize(self.products.width, Eight::default());
    }

    /// Puts in the given stones but the latest, as far as they have changed, and tells the ticks.
    #[inline(always)]
    fn put_in(&self, choice: &Choice, Scratch { rows, coefficients, .. }: &mut Scratch) -> usize {
        let (width, mut ticks) = (self.products.width, 0);
        for (stone, sums) in self.stages.iter().enumerate().skip(choice.changed) {
            let values = rows[choice.numbers[stone] * width..][..width].as_flattened();
            for Sum { place, terms } in sums {
                let mut sum = 0.0;
                for &(earlier, product) in terms {
                    sum += coefficients[earlier as usize] * values[product as usize];
                }
                coefficients[*place] = sum;
                ticks += 2 + terms.len();
            }
        }
        ticks
    }

    #[inline(always)]
    fn matrix<'a>(&self, coefficients: &'a [f64]) -> &'a [Eight] {
        coefficients[coefficients.len() - self.products.powers.len() * 8 * self.products.width..].as_chunks().0
    }

    /// Puts in the stone with this number, which leaves the `last` coefficients.
    #[inline(always)]
    fn put_in_latest<S: Simd>(&self, simd: S, latest: usize, Scratch { rows, coefficients, last, .. }: &mut Scratch) {
        let (matrix, width) = (self.matrix(coefficients), self.products.width);
        let values = &rows[latest * width..].as_flattened()[..self.products.powers.len()];
        for (eight, last) in last.iter_mut().enumerate() {
            let mut sum = f64x8::splat(simd, 0.0);
            for (product, &value) in values.iter().enumerate() {
                sum = f64x8::load_array_ref(simd, &matrix[product * width + eight]).mul_add(value, sum);
            }
            sum.store_array(last);
        }
    }

    /// Adds the masks of all choices among the stones that were prepared. It needs the `sieve`.
    #[inline(always)]
    pub fn mark<S: Simd>(
        &self,
        simd: S,
        arrival: &Arrival,
        scratch: &mut Scratch,
        masks: &mut Masks,
        effort: &mut Effort,
    ) -> Result<(), Interrupted> {
        let (Some(sieve), Some(zeros)) = (&self.sieve, &self.zeros) else { unreachable!("there are no masks then") };
        let (latest, end) = (self.stages.len(), arrival.others.len() + 1);
        let Some(mut choice) = Choice::first(latest + 1, arrival) else { return Ok(()) };
        let narrow_rows = scratch.rows.iter().map(|row| row.map(|value| value as f32)).collect_vec();
        loop {
            let mut ticks = 20;
            for stone in choice.changed..latest {
                ticks += sieve.put_in(simd, stone, &narrow_rows[choice.numbers[stone]], &mut scratch.sieve);
            }
            let (matrix, first) = (sieve.matrix(simd, latest, &scratch.sieve), choice.numbers[latest]);
            if matrix.is_none() {
                choice.changed = 0;
                ticks += self.put_in(&choice, scratch);
            }
            let numbers = std::array::from_fn(|stone| if stone < latest { choice.numbers[stone] as u16 } else { 0 });
            for (number, row) in narrow_rows.iter().enumerate().skip(first) {
                let mask = masks.next(numbers, number as u16);
                if let Some(matrix) = &matrix {
                    sieve.mark(simd, matrix, row, &mut scratch.sieve, mask);
                    continue;
                }
                self.put_in_latest(simd, number, scratch);
                let mut cells = vec![];
                ticks +=
                    2 * zeros.find(simd, &self.products, &scratch.last, &[u32::MAX], &mut scratch.zeros, &mut cells);
                sieve.mark_cells(&cells, mask);
            }
            effort.spend(ticks + (end - first) * (8 + sieve.words() / 2))?;
            choice.numbers[latest] = end;
            if !choice.advance(arrival) {
                return Ok(());
            }
        }
    }

    /// Adds the solutions other than the given stones, and tells the ticks.
    #[inline(always)]
    pub fn solve<S: Simd>(
        &self,
        simd: S,
        arrival: &Arrival,
        choice: &Choice,
        scratch: &mut Scratch,
        cells: &mut Vec<u32>,
    ) -> usize {
        let (products, width, given) = (&self.products, self.products.width, choice.stones());
        let (ticks, latest) =
            (15 + products.powers.len() * width + self.put_in(choice, scratch), choice.numbers[given.len() - 1]);
        self.put_in_latest(simd, latest, scratch);
        let Scratch { rows, last, zeros, .. } = scratch;
        let row = |number: usize| &rows[number * width..][..width];
        if arrival.seeks_copies {
            // A copy with an earlier stone comes with another choice.
            for (number, &stone) in (1..).zip(arrival.others).skip(latest) {
                if self.test.accepts(dot(simd, last, row(number))) {
                    cells.push(stone);
                }
            }
            return ticks + 3 * (arrival.others.len() - latest);
        } else if let Some(finder) = &self.zeros {
            return ticks + finder.find(simd, products, last, given, zeros, cells);
        }
        for (cell, (at, lane)) in (0..).zip((0..products.side as u32).cartesian_product(0..products.slice as u32)) {
            if self.test.accepts(products.value(simd, last, at, lane)) && !given.contains(&cell) {
                cells.push(cell);
            }
        }
        ticks + products.side * products.slice * (6 + width)
    }
}

fn magnitude(monomial: &Monomial, ground: &Ground) -> f64 {
    let powers = monomial.powers.iter().flat_map(|powers| powers.iter().zip(ground.sides()));
    powers.map(|(&power, &side)| ((side - 1).max(1) as f64).powi(power.into())).product::<f64>()
        * (monomial.coefficient as f64).abs()
}
