//! The whole combinations of a shape's points.

use std::array::from_fn;

use crate::rules::family::{ORIGIN, Point, difference, times};

pub struct Span {
    /// Each vector starts with more zeros than the one before.
    pub basis: Vec<Point>,
    /// For each point, how many of each vector it is made of.
    coordinates: Vec<Vec<i64>>,
}

impl Span {
    /// `None` if that takes more than `most` vectors.
    pub fn of(points: &[Point], most: usize) -> Option<Self> {
        let (mut rest, mut basis) = (points.to_vec(), Vec::new());
        // Euclid's algorithm, on one axis after another.
        for axis in 0..ORIGIN.len() {
            let mut pivot = ORIGIN;
            while let Some(least) = rest.iter_mut().filter(|v| v[axis] != 0).min_by_key(|v| v[axis].abs()) {
                if basis.len() == most {
                    return None;
                }
                std::mem::swap(&mut pivot, least);
                rest.iter_mut().for_each(|vector| _ = reduce(vector, &pivot));
            }
            basis.extend(Some(pivot).filter(|pivot| *pivot != ORIGIN));
        }
        let coordinates_of = |&(mut point): &Point| basis.iter().map(|vector| reduce(&mut point, vector)).collect();
        Some(Self { coordinates: points.iter().map(coordinates_of).collect(), basis })
    }

    /// The points, with these vectors in place of the basis.
    pub fn laid(&self, images: &[Point]) -> Vec<Point> {
        let lay = |counts: &Vec<i64>| {
            from_fn(|axis| counts.iter().zip(images).map(|(count, image)| count * image[axis]).sum())
        };
        self.coordinates.iter().map(lay).collect()
    }
}

/// Takes `pivot` from `vector` as often as its first entry other than 0 goes, and says how often.
fn reduce(vector: &mut Point, pivot: &Point) -> i64 {
    let count = vector.iter().zip(pivot).find(|(_, by)| **by != 0).map_or(0, |(entry, by)| entry / by);
    *vector = difference(vector, &times(pivot, count));
    count
}
