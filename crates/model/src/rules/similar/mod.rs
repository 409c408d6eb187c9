//! Similar copies on a torus of three dimensions or more.
//!
//! A copy is any similar figure of the endless grid, wrapped round. No size is enough to find them all by trial: in space
//! the figures are not the multiples of a few, as they are in a plane. So they are found by their remainders alone.
//!
//! The points of a shape are whole combinations of a *basis* of one, two or three vectors, and a copy is told by the image
//! of that basis. Which images occur is settled for each prime on its own, among the p-adic integers. Any choice of one
//! for each prime is then met by a figure with rational points, since these figures have weak approximation. Its
//! denominators are prime to the sides, so a multiple of it has whole points and the same remainders.

mod flat;
mod lattice;
mod solid;

use std::collections::BTreeSet;

use itertools::Itertools;
use num_integer::Integer;

use super::family::{Point, point};
use super::finder::Finder;
use crate::Malformed;
use lattice::Span;

/// The images of a basis, each entry modulo the power of one prime in the side of its axis.
type Images = BTreeSet<Vec<Point>>;

/// The highest power of a prime that is worked with, so that products fit in 64 bits.
const MAX_MODULUS: i64 = 1 << 15;

fn too_intricate() -> Malformed {
    Malformed::too_large(format!("finding them needs remainders past the limit of {MAX_MODULUS}"))
}

impl Finder<'_> {
    /// The first point is the origin.
    pub(super) fn similar_in_space(&mut self, points: &[Point]) -> Result<(), Malformed> {
        let sides = self.ground.sides().collect_vec();
        let span = Span::of(points, if sides.len() == 3 { 3 } else { 2 }).ok_or_else(|| {
            Malformed::too_large("for a shape that lies in no plane, the limit is a torus of three dimensions")
        })?;
        if span.basis.len() == 1 {
            return self.vectors(self.longest_steps(2), |finder, step| {
                finder.shifts(&span.laid(&[*step]))?;
                finder.shifts(&span.laid(&[step.map(|entry| -entry)]))
            });
        }
        let mut choices = Vec::new();
        for prime in primes_of(self.ground.full_turn()) {
            let powers = sides.iter().map(|&side| power_in(side, prime)).collect_vec();
            if powers.iter().any(|&power| power > MAX_MODULUS) {
                return Err(too_intricate());
            }
            let images = match span.basis[..] {
                [first, second] => flat::images([first, second], prime, &powers, self)?,
                _ => solid::images(&span.basis, prime, &powers, self)?,
            };
            choices.push(images.iter().map(|image| on_torus(image, &powers, &sides)).collect_vec());
        }
        for parts in choices.iter().multi_cartesian_product() {
            let sum = |vector: usize| std::array::from_fn(|axis| parts.iter().map(|part| part[vector][axis]).sum());
            let basis = (0..span.basis.len()).map(|vector| self.ground.wrapped(&sum(vector))).collect_vec();
            self.shifts(&span.laid(&basis))?;
        }
        Ok(())
    }
}

fn primes_of(mut number: i64) -> Vec<i64> {
    let mut primes = Vec::new();
    while let Some(prime) = (2..=number).find(|divisor| number % divisor == 0) {
        number /= power_in(number, prime);
        primes.push(prime);
    }
    primes
}

/// The highest power of a prime that divides a number other than 0.
fn power_in(number: i64, prime: i64) -> i64 {
    if number % prime == 0 { prime * power_in(number / prime, prime) } else { 1 }
}

/// The vectors that have these remainders by the powers of one prime, and 0 by the rest of each side.
fn on_torus(image: &[Point], powers: &[i64], sides: &[i64]) -> Vec<Point> {
    let lift = |((&entry, &power), &side): ((&i64, &i64), &i64)| {
        let rest = side / power;
        entry * rest.extended_gcd(&power).x % power * rest
    };
    image.iter().map(|vector| point(vector.iter().zip(powers).zip(sides).map(lift))).collect()
}
