//! The images of a basis of three vectors in three dimensions, for one prime.
//!
//! Every similarity of space is a number times the turn by a quaternion. The turned basis is divided by the prime as often
//! as it can be, and its multiples are the images. Each division costs a digit, so the quaternion gets as many as it needs.

use itertools::Itertools;

use super::{Images, MAX_MODULUS, power_in, too_intricate};
use crate::Malformed;
use crate::rules::family::{Point, dot, point};
use crate::rules::finder::Finder;

pub fn images(basis: &[Point], prime: i64, powers: &[i64], finder: &mut Finder) -> Result<Images, Malformed> {
    let (wanted, mut images) = (powers.iter().copied().max().unwrap_or(1), Images::new());
    // A multiple of a quaternion turns alike, so one of its parts is 1.
    for unit in 0..4 {
        let mut open = vec![(std::array::from_fn(|part| i64::from(part == unit)), 1)];
        while let Some((quaternion, modulus)) = open.pop() {
            let turned = basis.iter().map(|vector| turned(quaternion, vector, modulus)).collect_vec();
            let entries = turned.iter().flatten().filter(|&&entry| entry != 0);
            let divisor = entries.map(|&entry| power_in(entry, prime)).min().unwrap_or(modulus);
            if modulus / divisor >= wanted {
                finder.spend(64 * wanted as usize)?;
                let multiple = |vector: &Point, factor: i64| {
                    point(vector.iter().zip(powers).map(|(entry, power)| entry / divisor * factor % power))
                };
                images.extend((0..wanted).map(|factor| turned.iter().map(|vector| multiple(vector, factor)).collect()));
            } else if modulus * prime > MAX_MODULUS {
                return Err(too_intricate());
            } else {
                finder.spend(64 * prime.pow(3) as usize)?;
                let digits = (0..4).map(|part| 0..if part == unit { 1 } else { prime }).multi_cartesian_product();
                let longer = |digits: Vec<i64>| std::array::from_fn(|part| quaternion[part] + digits[part] * modulus);
                open.extend(digits.map(|digits| (longer(digits), modulus * prime)));
            }
        }
    }
    Ok(images)
}

fn turned([a, b, c, d]: [i64; 4], vector: &Point, modulus: i64) -> Point {
    let rows = [
        [a * a + b * b - c * c - d * d, 2 * (b * c - a * d), 2 * (b * d + a * c)],
        [2 * (b * c + a * d), a * a - b * b + c * c - d * d, 2 * (c * d - a * b)],
        [2 * (b * d - a * c), 2 * (c * d + a * b), a * a - b * b - c * c + d * d],
    ];
    let vector = vector.map(|entry| entry % modulus);
    point(rows.map(|row| dot(&point(row), &vector).rem_euclid(modulus)))
}
