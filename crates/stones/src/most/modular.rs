//! Boards from arithmetic: the cells x with a·x = c modulo p.
//!
//! Two such cells, t steps apart in direction d, have t (a·d) = 0 modulo p. So none attacks another
//! if, in every direction, the least such t is too long for the box. With a = (1, 2, 4) and a p
//! free of factors below 11, that puts p² queens on a cube of side p. Smaller boxes take the best
//! crop, and moving the crop only changes c.

use fastrand::Rng;

use super::grid::{AttackGraph, longest_line};

pub(super) struct Modular {
    modulus: usize,
    factors: Vec<usize>,
    /// The part of the box that is used. A longer side would repeat queens along its axis.
    sides: Vec<usize>,
    residue: usize,
    pub queens: usize,
}

impl Modular {
    /// The moduli that can give a dense board. There is a prime among them that suits [`Self::doubling`].
    fn moduli(grid: &AttackGraph) -> std::ops::Range<usize> {
        let mut sides: Vec<usize> = grid.shape().sides().iter().copied().filter(|&side| side > 1).collect();
        sides.sort_unstable_by(|a, b| b.cmp(a));
        let second = sides.get(1).copied().unwrap_or(2);
        second..2 * second.max(1 << sides.len())
    }

    /// The boards with factors 1, 2, 4 and so on, by rising modulus.
    pub fn doubling(grid: &AttackGraph) -> impl Iterator<Item = Self> {
        let sides = grid.shape().sides();
        let factors: Vec<usize> =
            (0..sides.len()).map(|axis| 1 << sides[..axis].iter().filter(|&&side| side > 1).count()).collect();
        Self::moduli(grid).filter_map(move |modulus| Self::new(grid, modulus, factors.clone()))
    }

    /// A board with a random modulus and random factors, if they happen to suit.
    pub fn random(grid: &AttackGraph, rng: &mut Rng) -> Option<Self> {
        let modulus = rng.usize(Self::moduli(grid));
        Self::new(grid, modulus, grid.shape().sides().iter().map(|_| rng.usize(..modulus)).collect())
    }

    fn new(grid: &AttackGraph, modulus: usize, factors: Vec<usize>) -> Option<Self> {
        let sides: Vec<usize> = grid.shape().sides().iter().map(|&side| side.min(modulus)).collect();
        for direction in &grid.directions {
            let terms = factors.iter().zip(direction.steps());
            let change = terms.map(|(&factor, &step)| factor as isize * isize::from(step)).sum::<isize>();
            if (1..longest_line(&sides, direction)).any(|steps| steps * change.unsigned_abs() % modulus == 0) {
                return None;
            }
        }
        let mut cells_by_residue = vec![0; modulus];
        cells_by_residue[0] = 1;
        for (&factor, &side) in factors.iter().zip(&sides) {
            let before = std::mem::replace(&mut cells_by_residue, vec![0; modulus]);
            for (residue, count) in before.into_iter().enumerate().filter(|&(_, count)| count > 0) {
                (0..side).for_each(|at| cells_by_residue[(residue + factor * at) % modulus] += count);
            }
        }
        let (residue, queens) = cells_by_residue.into_iter().enumerate().max_by_key(|&(_, count)| count)?;
        Some(Self { modulus, factors, sides, residue, queens })
    }

    pub fn cells(&self, grid: &AttackGraph) -> Vec<usize> {
        let mut found = vec![];
        self.gather(grid.shape().sides(), 0, 0, 0, &mut found);
        found
    }

    fn gather(&self, full_sides: &[usize], axis: usize, index: usize, sum: usize, found: &mut Vec<usize>) {
        if axis < self.sides.len() {
            for at in 0..self.sides[axis] {
                self.gather(full_sides, axis + 1, index * full_sides[axis] + at, sum + at * self.factors[axis], found);
            }
        } else if sum % self.modulus == self.residue {
            found.push(index);
        }
    }
}
