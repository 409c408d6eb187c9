//! Many stones in one *flat*: a line, a plane, or the like of more dimensions.
//!
//! Circles and spheres are flats too, once each point x is *lifted* to (x, |x|²). Points lie on a circle or a line just
//! if their lifts lie in a plane, and on a sphere or in a plane just if their lifts lie in a flat of three dimensions.
//!
//! A flat is built from its first stones in reading order. Each new one is eliminated from the others, as in Gauss's
//! method, and whatever then becomes 0 lies in the flat so far. One step before the end, stones share a flat just if
//! what is left of them is parallel, which sorting shows. So n stones and m dimensions take about n^(m+1) steps.
//!
//! Bareiss's exact division keeps each entry a determinant of at most three differences of stones, which is below
//! 6 * 12 * side^4 and fits in 64 bits. Lines need no elimination, and so no limit on their sides.

use std::cmp::Ordering;

use super::{Observer, Searched};
use crate::rules::family::{Point, dot};

/// The longest side of a board with circles, planes or spheres.
pub(in crate::rules) const MAX_SIDE: usize = 10_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Flat {
    pub dimension: usize,
    pub is_lifted: bool,
    /// So many stones in one are forbidden.
    pub k: usize,
}

/// The stones outside the flat so far, each as a vector other than 0.
struct Outside {
    stones: Vec<usize>,
    entries: Vec<i64>,
    width: usize,
    /// The pivot of the last elimination, which divides every entry of the next.
    divisor: i64,
}

impl Flat {
    /// Finds flats with k stones or more. If they must be `whole`, each comes once, with all its stones.
    pub fn search(&self, points: &[Point], axes: usize, whole: bool, observer: &mut dyn Observer) -> Searched {
        for first in 0..points.len() {
            let others = (if whole { 0 } else { first }..points.len()).filter(|&other| other != first);
            let outside = self.seen_from(first, others, points, axes);
            self.extend(&mut vec![first], &outside, self.dimension, first, whole, observer)?;
        }
        Ok(())
    }

    /// Finds those that hold the first point.
    pub fn search_through_first(&self, points: &[Point], axes: usize, observer: &mut dyn Observer) -> Searched {
        self.extend(&mut vec![0], &self.seen_from(0, 1..points.len(), points, axes), self.dimension, 0, false, observer)
    }

    /// Whether all these points lie in one flat.
    pub fn holds(&self, points: &[Point], axes: usize) -> bool {
        let mut outside = self.seen_from(0, 1..points.len(), points, axes);
        for _ in 1..self.dimension {
            if !outside.stones.is_empty() {
                outside = outside.eliminate(0, 0, &mut vec![]);
            }
        }
        (1..outside.stones.len()).all(|other| compare_slopes(outside.vector(0), outside.vector(other)).is_eq())
    }

    /// About the ticks of a search among so many stones, for flats that need not be whole.
    pub fn ticks(&self, stones: f64, axes: usize) -> f64 {
        let choices: f64 = (1..=self.dimension + 1).map(|taken| stones / taken as f64).product();
        choices * ticks_a_vector(axes) as f64
    }

    fn seen_from(&self, first: usize, others: impl Iterator<Item = usize>, points: &[Point], axes: usize) -> Outside {
        let (stones, mut entries): (Vec<usize>, _) = (others.collect(), vec![]);
        for point in stones.iter().map(|&stone| &points[stone]) {
            entries.extend((0..axes).map(|axis| point[axis] - points[first][axis]));
            if self.is_lifted {
                entries.push(dot(point, point) - dot(&points[first], &points[first]));
            }
        }
        Outside { stones, entries, width: axes + usize::from(self.is_lifted), divisor: 1 }
    }

    /// Goes on from the flat that holds the stones `inside`, by so many `dimensions` and with stones after `last`.
    ///
    /// A flat that takes in an earlier stone has been met already, by way of that stone.
    fn extend(
        &self,
        inside: &mut Vec<usize>,
        outside: &Outside,
        dimensions: usize,
        last: usize,
        whole: bool,
        observer: &mut dyn Observer,
    ) -> Searched {
        let (before, count) = (inside.len(), outside.stones.len());
        observer.spend((count + 1) * ticks_a_vector(outside.width))?;
        if before + count < self.k {
            return Ok(());
        } else if count == 0 {
            return observer.found(inside, self.k - 1);
        } else if dimensions == 1 {
            return self.finish(inside, outside, last, observer);
        }
        for pivot in (0..count).filter(|&pivot| outside.stones[pivot] > last) {
            let rest = outside.eliminate(pivot, if whole { 0 } else { pivot }, inside);
            if inside[before] == outside.stones[pivot] {
                self.extend(inside, &rest, dimensions - 1, outside.stones[pivot], whole, observer)?;
            }
            inside.truncate(before);
        }
        Ok(())
    }

    /// The last dimension: each class of parallel vectors completes one flat.
    fn finish(&self, inside: &[usize], outside: &Outside, last: usize, observer: &mut dyn Observer) -> Searched {
        let compare = |a: &usize, b: &usize| compare_slopes(outside.vector(*a), outside.vector(*b));
        let mut order: Vec<usize> = (0..outside.stones.len()).collect();
        order.sort_unstable_by(compare);
        for class in order.chunk_by(|a, b| compare(a, b).is_eq()).filter(|class| inside.len() + class.len() >= self.k) {
            let stones = class.iter().map(|&number| outside.stones[number]);
            if stones.clone().all(|stone| stone > last) {
                observer.found(&Vec::from_iter(inside.iter().copied().chain(stones)), self.k - 1)?;
            }
        }
        Ok(())
    }
}

impl Outside {
    fn vector(&self, number: usize) -> &[i64] {
        &self.entries[number * self.width..][..self.width]
    }

    /// Eliminates one vector from those that stand at `from` or later. The stones whose vectors vanish go `inside`.
    fn eliminate(&self, pivot: usize, from: usize, inside: &mut Vec<usize>) -> Self {
        let (pivot, count) = (self.vector(pivot), self.stones.len() - from);
        let lead = lead(pivot);
        let (mut stones, mut entries) = (Vec::with_capacity(count), Vec::with_capacity(count * self.width));
        for number in from..self.stones.len() {
            let (vector, start) = (self.vector(number), entries.len());
            let entry = |axis: usize| {
                let minor = wide(vector[axis], pivot[lead]) - wide(vector[lead], pivot[axis]);
                i64::try_from(minor)
                    .map_or_else(|_| (minor / i128::from(self.divisor)) as i64, |minor| minor / self.divisor)
            };
            entries.extend((0..self.width).filter(|&axis| axis != lead).map(entry));
            if entries[start..].iter().all(|&entry| entry == 0) {
                entries.truncate(start);
                inside.push(self.stones[number]);
            } else {
                stones.push(self.stones[number]);
            }
        }
        Self { stones, entries, width: self.width - 1, divisor: pivot[lead] }
    }
}

fn ticks_a_vector(width: usize) -> usize {
    48 + 4 * width
}

fn wide(a: i64, b: i64) -> i128 {
    i128::from(a).wrapping_mul(i128::from(b))
}

/// The first axis on which a vector is not 0.
fn lead(vector: &[i64]) -> usize {
    vector.iter().take_while(|&&entry| entry == 0).count()
}

/// The order of two vectors once each is divided by its leading entry. They are equal in it just if they are parallel.
fn compare_slopes(u: &[i64], v: &[i64]) -> Ordering {
    let first = lead(u);
    first.cmp(&lead(v)).then_with(|| {
        let mut orders = (first + 1..u.len()).map(|axis| wide(u[axis], v[first]).cmp(&wide(v[axis], u[first])));
        let order = orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal);
        if (u[first] < 0) == (v[first] < 0) { order } else { order.reverse() }
    })
}
