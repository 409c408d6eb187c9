//! Stones that are equally spaced: in a progression, or from the apex of an isosceles triangle. Both take a look at each pair.

use fixedbitset::FixedBitSet;

use super::{Observer, Searched, ticks_a_pair};
use crate::rules::family::{Ground, ORIGIN, Point};

/// The points are in reading order. Each two are tried as the first two of a progression.
pub(super) fn progressions(ground: &Ground, points: &[Point], k: usize, observer: &mut dyn Observer) -> Searched {
    let positions: Vec<usize> = points.iter().map(|point| ground.position_round(&ORIGIN, point)).collect();
    // Most cells hold no stone, which a bit tells sooner than a search of the list.
    let mut sieve = FixedBitSet::with_capacity((64 * points.len()).next_power_of_two());
    let mask = sieve.len() - 1;
    sieve.extend(positions.iter().map(|position| position & mask));
    let stone_after = |before: usize, last: usize| {
        let position = mirrored(ground, &points[before], &points[last]).filter(|position| sieve[position & mask])?;
        positions.binary_search(&position).ok()
    };
    let mut run = vec![];
    for first in 0..points.len() {
        // In a box, a progression rises in reading order from one of its ends.
        let seconds = if ground.torus { 0 } else { first }..points.len();
        let mut looks = 0;
        for second in seconds.filter(|&second| second != first) {
            run.clear();
            run.extend([first, second]);
            while run.len() < k
                && let Some(next) = stone_after(run[run.len() - 2], run[run.len() - 1]).filter(|&next| next != first)
            {
                run.push(next);
            }
            looks += run.len() - 1;
            if run.len() == k {
                observer.found(&run, k - 1)?;
            }
        }
        observer.spend(looks * ticks_a_pair(ground.shape.dimensions()))?;
    }
    Ok(())
}

/// The position of the cell that is as far beyond `centre` as `point` is before it, unless that is outside the box.
pub(super) fn mirrored(ground: &Ground, point: &Point, centre: &Point) -> Option<usize> {
    let mut position = 0;
    for (axis, side) in ground.sides().enumerate() {
        let mut at = 2 * centre[axis] - point[axis];
        if ground.torus {
            at += side * (i64::from(at < 0) - i64::from(at >= side));
        } else if !(0..side).contains(&at) {
            return None;
        }
        position = position * side + at;
    }
    Some(position as usize)
}

/// Each stone is tried as the apex, from which all others must have different distances.
pub(super) fn isosceles(points: &[Point], axes: usize, observer: &mut dyn Observer) -> Searched {
    for (apex, from) in points.iter().enumerate() {
        observer.spend(points.len() * ticks_a_pair(axes))?;
        let distance = |to: &Point| (0..axes).map(|axis| i128::from(to[axis] - from[axis]).pow(2)).sum();
        let mut distances: Vec<(i128, usize)> = points.iter().map(distance).zip(0..).collect();
        distances.sort_unstable();
        if let Some(pair) = distances.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            observer.found(&[apex, pair[0].1, pair[1].1], 2)?;
        }
    }
    Ok(())
}
