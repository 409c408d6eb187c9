//! Planes, circles and spheres with any number of stones, in any dimension.
//!
//! With each cell x *lifted* to (x, |x|²), a circle is a plane and a sphere a flat of three dimensions. A flat is
//! spanned from the new stone by the first stones that it holds. Only when it is crowded are its cells sought.

use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::Interrupted;

use super::{Arrival, Figure, Threats};
use crate::effort::Effort;
use crate::ground::Ground;

pub struct Flats {
    pub ground: Arc<Ground>,
    pub dimension: usize,
    pub is_lifted: bool,
    pub k: usize,
}

/// A flat through the new stone, as vectors of which each is 0 where those before it have their first entry.
struct Span<'a> {
    flats: &'a Flats,
    arrival: Arrival<'a>,
    basis: Vec<Vec<i128>>,
}

impl Figure for Flats {
    fn stones(&self) -> usize {
        self.k
    }

    fn find(&self, arrival: Arrival, threats: &mut Threats, effort: &mut Effort) -> Result<(), Interrupted> {
        Span { flats: self, arrival, basis: vec![] }.extend(&[], 0, threats, effort)
    }
}

impl Span<'_> {
    /// `inside` are the other stones in the flat so far. It goes on with those from the `next`.
    fn extend(
        &mut self,
        inside: &[u32],
        next: usize,
        threats: &mut Threats,
        effort: &mut Effort,
    ) -> Result<(), Interrupted> {
        let (Arrival { new, others, .. }, Flats { ground, dimension, k, .. }) = (self.arrival, self.flats);
        let (is_whole, mut rest) = (self.basis.len() == *dimension, vec![]);
        let ticks_a_cell = 10 + 4 * ground.axes() * self.basis.len();
        if inside.len() + 2 >= *k {
            effort.spend(ground.cells() * ticks_a_cell)?;
            // With a dimension to spare, the flat can take in any cell.
            let cells = (0..ground.cells() as u32).filter(|&cell| !is_whole || self.holds(cell, &mut rest));
            threats.crowd(new, inside, *k, &cells.collect_vec(), effort)?;
        }
        for number in (next..others.len()).filter(|&number| !is_whole && !inside.contains(&others[number])) {
            self.holds(others[number], &mut rest);
            self.basis.push(rest.clone());
            effort.spend(50 + others.len() * ticks_a_cell)?;
            let wider = others.iter().copied().filter(|&stone| self.holds(stone, &mut rest)).collect_vec();
            // A flat that takes in an earlier stone has been met by way of that one.
            if wider.iter().find(|stone| !inside.contains(stone)) == Some(&others[number]) {
                self.extend(&wider, number + 1, threats, effort)?;
            }
            self.basis.pop();
        }
        Ok(())
    }

    /// Whether a cell lies in the flat. Its `rest` is what sticks out, times a number.
    fn holds(&self, cell: u32, rest: &mut Vec<i128>) -> bool {
        let ground = &self.flats.ground;
        rest.clear();
        rest.extend(ground.between(self.arrival.new, cell)[..ground.axes()].iter().map(|&by| i128::from(by)));
        if self.flats.is_lifted {
            rest.push(rest.iter().map(|by| by * by).sum());
        }
        let mut divisor = 1;
        for vector in &self.basis {
            let first = vector.iter().position(|&entry| entry != 0).expect("a basis has no zero");
            let (pivot, times) = (vector[first], rest[first]);
            // Bareiss's division is exact, and keeps each entry a determinant of the stones' differences.
            rest.iter_mut().zip(vector).for_each(|(entry, along)| *entry = *entry * pivot - along * times);
            if rest.iter().all(|&entry| entry == 0) {
                return true;
            }
            rest.iter_mut().for_each(|entry| *entry /= divisor);
            divisor = pivot;
        }
        rest.iter().all(|&entry| entry == 0)
    }
}
