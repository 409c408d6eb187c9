//! The rotations and reflections that map a box onto itself.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Cell, Shape};

/// A permutation of axes of equal length, followed by mirroring some of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry(Mirror);

impl Symmetry {
    /// Every symmetry of a box, the identity first. A cube has d! 2^d of them, so they come lazily.
    ///
    /// ```
    /// use linefree_model::{Shape, Symmetry};
    /// assert_eq!(Symmetry::all(&Shape::new([8, 8])?).count(), 8);
    /// assert_eq!(Symmetry::all(&Shape::new([6, 7, 6])?).count(), 16);
    /// # Ok::<(), linefree_model::Malformed>(())
    /// ```
    pub fn all(shape: &Shape) -> impl Iterator<Item = Self> + use<> {
        Mirror::all(shape).map(Self)
    }

    /// The image of a cell of the box that this symmetry came from.
    pub fn apply(&self, shape: &Shape, cell: &[usize]) -> Cell {
        self.0.apply(shape, cell)
    }
}

/// A symmetry of a box. Entry i names the axis, from 1, that becomes axis i; a minus sign reverses it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mirror(pub Vec<i8>);

impl Mirror {
    /// The mirror that takes axis `sources[i]` to axis i, and reverses the axes in the bit set `reversed`.
    pub fn new(sources: &[usize], reversed: u32) -> Self {
        let entry = |(axis, &source): (usize, &usize)| (source as i8 + 1) * (1 - 2 * (reversed >> axis & 1) as i8);
        Self(sources.iter().enumerate().map(entry).collect())
    }

    /// Every mirror of a box, the identity first.
    pub fn all(shape: &Shape) -> impl Iterator<Item = Self> + use<> {
        let (sides, axes) = (shape.sides().to_vec(), shape.dimensions());
        let orders = std::iter::successors(Some((0..axes).collect_vec()), move |sources| next_order(sources, &sides));
        orders.flat_map(move |sources| (0..1 << axes).map(move |reversed| Self::new(&sources, reversed)))
    }

    /// The way to lay the box `from` on the box `to`: each of its axes along the first free one of the same length.
    pub(crate) fn between(from: &Shape, to: &Shape) -> Option<Self> {
        let mut free: Vec<usize> = (0..from.dimensions()).collect();
        let take = |side: &usize| free.iter().position(|&axis| from.sides()[axis] == *side).map(|at| free.remove(at));
        let sources: Vec<usize> = to.sides().iter().map(take).collect::<Option<_>>()?;
        free.is_empty().then(|| Self::new(&sources, 0))
    }

    /// The image of a vector.
    pub fn turn<'a>(&'a self, vector: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
        self.0.iter().map(|&entry| vector[usize::from(entry.unsigned_abs()) - 1] * i64::from(entry.signum()))
    }

    /// The image of a cell of a box of which this is a mirror.
    pub(crate) fn apply(&self, shape: &Shape, cell: &[usize]) -> Cell {
        let image = |(&entry, &side): (&i8, &usize)| {
            let at = cell[usize::from(entry.unsigned_abs()) - 1];
            if entry < 0 { side - 1 - at } else { at }
        };
        Cell(self.0.iter().zip(shape.sides()).map(image).collect())
    }

    /// The image of each cell, by position in reading order, or `None` if this is no symmetry of the box.
    /// The box must be small enough to list.
    pub fn images(&self, shape: &Shape) -> Option<Vec<u32>> {
        let sides = shape.sides();
        let mut images = vec![0];
        for (source, &side) in sides.iter().enumerate() {
            let axis = self.0.iter().position(|entry| usize::from(entry.unsigned_abs()) == source + 1)?;
            if self.0.len() != sides.len() || sides[axis] != side {
                return None;
            }
            let (stride, reversed) = (sides[axis + 1..].iter().product::<usize>(), self.0[axis] < 0);
            let along =
                |base: u32| (0..side).map(move |at| base + (stride * if reversed { side - 1 - at } else { at }) as u32);
            images = images.into_iter().flat_map(along).collect();
        }
        Some(images)
    }
}

/// The next order of the axes, as in a dictionary, in which each stands in the place of one that is as long.
fn next_order(sources: &[usize], sides: &[usize]) -> Option<Vec<usize>> {
    let mut order = sources.to_vec();
    let later_twins = |axis: usize| (axis + 1..sides.len()).filter(move |&other| sides[other] == sides[axis]);
    let successor =
        |axis: usize| later_twins(axis).filter(|&twin| order[twin] > order[axis]).min_by_key(|&twin| order[twin]);
    let (first, twin) = (0..sides.len()).rev().find_map(|axis| Some((axis, successor(axis)?)))?;
    order.swap(first, twin);
    for axis in first + 1..sides.len() {
        let least = later_twins(axis).chain([axis]).min_by_key(|&twin| order[twin])?;
        order.swap(axis, least);
    }
    Some(order)
}
