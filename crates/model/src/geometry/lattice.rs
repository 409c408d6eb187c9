//! The translations that repeat a crystal cell.
//!
//! Every lattice in the grid has exactly one basis in Hermite's normal form: vector i is 0 before
//! axis i, positive on it, and less than the later vectors' leading entries after it. The leading
//! entries are then the sides of a box that holds one cell of each class, and any cell is brought
//! into that box by subtracting vector 0, then vector 1, and so on.

use std::convert::Infallible;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::Shape;
use crate::Malformed;

/// The periods of a pattern. In JSON it is the list of its basis vectors.
///
/// ```
/// use linefree_model::stones::Lattice;
/// let knight = Lattice::new(vec![vec![1, 2], vec![0, 5]])?;
/// assert_eq!(knight.size(), 5);
/// assert_eq!(knight.index(&[3, 6]), 0);
/// # Ok::<(), linefree_model::Malformed>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<usize>>", into = "Vec<Vec<usize>>")]
pub struct Lattice {
    basis: Vec<Vec<usize>>,
    period: Shape,
    size: usize,
}

impl Lattice {
    /// The most cells in one period, times the number of directions.
    pub const MAX_WINDOWS: usize = 1 << 26;

    /// The lattice with this basis, which must be in Hermite's normal form.
    pub fn new(basis: Vec<Vec<usize>>) -> Result<Self, Malformed> {
        let malformed = || Malformed::new("a lattice is a square basis in Hermite's normal form");
        if basis.iter().any(|vector| vector.len() != basis.len()) {
            return Err(malformed());
        }
        let period = Shape::new((0..basis.len()).map(|axis| basis[axis][axis]).collect::<Vec<_>>())?;
        let normal = |i: usize, j: usize| i == j || basis[i][j] < if j < i { 1 } else { basis[j][j] };
        if !(0..basis.len()).all(|i| (0..basis.len()).all(|j| normal(i, j))) {
            return Err(malformed());
        }
        let limit = Self::MAX_WINDOWS / (3_usize.pow(basis.len() as u32) / 2);
        match period.volume().filter(|&size| size <= limit) {
            Some(size) => Ok(Self { basis, period, size }),
            None => Err(Malformed::too_large(format!("a period of {period} has more than the limit of {limit} cells"))),
        }
    }

    /// The lattice of a torus.
    pub fn rectangular(period: &Shape) -> Result<Self, Malformed> {
        Self::new(upright_basis(period))
    }

    /// The same without the limit on windows, which is for crystals. The torus must have under 2^30 cells.
    pub fn of_torus(period: &Shape) -> Self {
        Self { basis: upright_basis(period), period: period.clone(), size: period.sides().iter().product() }
    }

    /// The basis vectors.
    pub fn basis(&self) -> &[Vec<usize>] {
        &self.basis
    }

    /// A box that holds one period.
    pub fn period(&self) -> &Shape {
        &self.period
    }

    /// The number of cells in one period.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether every basis vector runs along an axis.
    pub fn is_rectangular(&self) -> bool {
        self.basis.iter().all(|vector| vector.iter().filter(|&&entry| entry != 0).count() == 1)
    }

    /// The position in the [`period`](Self::period), in reading order, of the cell that any point of the grid repeats.
    pub fn index(&self, point: &[i64]) -> usize {
        let mut reduced = [0; Shape::MAX_DIMENSIONS];
        reduced[..point.len()].copy_from_slice(point);
        self.reduce(&mut reduced)
    }

    fn reduce(&self, point: &mut [i64; Shape::MAX_DIMENSIONS]) -> usize {
        let (size, mut index) = (self.size as i64, 0);
        for (axis, vector) in self.basis.iter().enumerate() {
            let side = vector[axis] as i64;
            if !(0..side).contains(&point[axis]) {
                // `size` steps along any axis are a period, which keeps the products below 2^60.
                let times = point[axis].rem_euclid(size) / side;
                point[axis] = point[axis].rem_euclid(side);
                for later in (axis + 1..vector.len()).filter(|&later| vector[later] != 0) {
                    point[later] = point[later] % size - times * vector[later] as i64;
                }
            }
            index = index * side + point[axis];
        }
        index as usize
    }

    /// Calls `visit` with each line along `steps`: the positions that it passes before it closes on itself.
    pub fn for_each_cycle(&self, steps: &[i8], mut visit: impl FnMut(&[u32])) {
        let Ok(()) = self.try_for_each_cycle::<Infallible>(steps, |cycle| {
            visit(cycle);
            Ok(())
        });
    }

    /// The same, until `visit` fails.
    pub fn try_for_each_cycle<E>(&self, steps: &[i8], mut visit: impl FnMut(&[u32]) -> Result<(), E>) -> Result<(), E> {
        let (mut seen, mut cycle) = (FixedBitSet::with_capacity(self.size), Vec::new());
        for first in 0..self.size {
            if seen.contains(first) {
                continue;
            }
            cycle.clear();
            cycle.extend(self.cycle(first, steps).inspect(|&index| seen.insert(index)).map(|index| index as u32));
            visit(&cycle)?;
        }
        Ok(())
    }

    /// The positions that the line along `steps` passes, from `first` until it closes on itself.
    pub(crate) fn cycle(&self, first: usize, steps: &[i8]) -> impl Iterator<Item = usize> {
        let (mut point, mut index) = ([0; Shape::MAX_DIMENSIONS], first);
        for (at, side) in point.iter_mut().zip(self.period.sides()).rev() {
            (*at, index) = ((index % side) as i64, index / side);
        }
        let sides = self.period.sides();
        let stride = steps.iter().zip(sides).fold(0, |stride, (&step, &side)| stride * side as isize + step as isize);
        std::iter::successors(Some(first), move |index| {
            let mut stays_inside = true;
            for ((at, &step), &side) in point.iter_mut().zip(steps).zip(sides) {
                *at += i64::from(step);
                stays_inside &= (*at as usize) < side;
            }
            let next = if stays_inside { index.wrapping_add_signed(stride) } else { self.reduce(&mut point) };
            (next != first).then_some(next)
        })
    }
}

fn upright_basis(period: &Shape) -> Vec<Vec<usize>> {
    let sides = period.sides();
    (0..sides.len()).map(|i| (0..sides.len()).map(|j| if i == j { sides[i] } else { 0 }).collect()).collect()
}

impl TryFrom<Vec<Vec<usize>>> for Lattice {
    type Error = Malformed;

    fn try_from(basis: Vec<Vec<usize>>) -> Result<Self, Malformed> {
        Self::new(basis)
    }
}

impl From<Lattice> for Vec<Vec<usize>> {
    fn from(lattice: Lattice) -> Self {
        lattice.basis
    }
}
