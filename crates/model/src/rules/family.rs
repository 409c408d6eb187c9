//! Forbidden sets that differ only by where they lie.

use std::array::from_fn;
use std::hash::{Hash, Hasher};

use itertools::Itertools;
use num_bigint::BigUint;

use crate::Shape;
use crate::geometry::Mirror;

/// A vector of the grid. Past the board's axes it is 0.
pub(crate) type Point = [i64; Shape::MAX_DIMENSIONS];

pub(super) const ORIGIN: Point = [0; Shape::MAX_DIMENSIONS];

pub(super) fn point(entries: impl IntoIterator<Item = i64>) -> Point {
    let mut entries = entries.into_iter().fuse();
    from_fn(|_| entries.next().unwrap_or(0))
}

pub(crate) fn point_of(cell: &[usize]) -> Point {
    point(cell.iter().map(|&at| at as i64))
}

pub(crate) fn difference(a: &Point, b: &Point) -> Point {
    from_fn(|axis| a[axis] - b[axis])
}

pub(crate) fn times(vector: &Point, factor: i64) -> Point {
    vector.map(|entry| entry.saturating_mul(factor))
}

pub(super) fn dot(a: &Point, b: &Point) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// So many points from the origin, each this step from the last.
pub(super) fn run(step: &Point, points: usize) -> Vec<Point> {
    (0..points as i64).map(|along| times(step, along)).collect()
}

/// The shortest vector along the same line, with its first step other than 0 positive. The vector must not be 0.
pub(super) fn primitive(vector: &Point) -> Point {
    let divisor = vector.iter().fold(0, |divisor, &entry| num_integer::gcd(divisor, entry));
    let divisor = if *vector < ORIGIN { -divisor } else { divisor };
    vector.map(|entry| entry / divisor)
}

/// How far apart the points are along each axis.
pub(super) fn extent(points: &[Point]) -> Point {
    from_fn(|axis| {
        points.iter().map(|point| point[axis]).minmax().into_option().map_or(0, |(low, high)| high.saturating_sub(low))
    })
}

/// Two families are equal exactly if they are the same sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Family {
    /// These offsets from any cell. They are sorted, and the first is 0. On a torus none is negative.
    Form(Vec<Point>),
    /// In a box, the lines along this primitive step, each from edge to edge.
    Lines(Point),
    /// The cells at these positions, which are sorted.
    Set(Vec<usize>),
}

/// Most entries of a point are 0, and hashing them would take most of the time.
impl Hash for Family {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let points = match self {
            Self::Form(offsets) => &offsets[..],
            Self::Lines(step) => std::slice::from_ref(step),
            Self::Set(positions) => return usize::hash_slice(positions, state),
        };
        for point in points {
            point[..point.iter().rposition(|&entry| entry != 0).map_or(0, |last| last + 1)].hash(state);
        }
    }
}

/// The box or the torus on which families lie.
#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub shape: Shape,
    pub torus: bool,
}

impl Ground {
    pub fn sides(&self) -> impl Iterator<Item = i64> + Clone + '_ {
        self.shape.sides().iter().map(|&side| side as i64)
    }

    /// The cell at a position in reading order.
    pub fn point_at(&self, mut position: usize) -> Point {
        let mut point = ORIGIN;
        for (at, side) in point.iter_mut().zip(self.shape.sides()).rev() {
            (*at, position) = ((position % side) as i64, position / side);
        }
        point
    }

    /// The position of the cell of a torus that the step from one cell to another leads to from the first cell of all.
    pub fn position_round(&self, from: &Point, to: &Point) -> usize {
        let along = |position: i64, (axis, side): (usize, i64)| {
            let step = to[axis] - from[axis];
            position * side + if step < 0 { step + side } else { step }
        };
        self.sides().enumerate().fold(0, along) as usize
    }

    /// Any vector times this is a whole number of turns round a torus.
    pub fn full_turn(&self) -> i64 {
        self.sides().fold(1, num_integer::lcm)
    }

    pub fn wrapped(&self, vector: &Point) -> Point {
        point(vector.iter().zip(self.sides()).map(|(entry, side)| entry.rem_euclid(side)))
    }

    pub fn holds(&self, extent: &Point) -> bool {
        self.torus || extent.iter().zip(self.sides()).all(|(&extent, side)| extent < side)
    }

    /// The points as seen from one of them, sorted, each once.
    pub fn seen_from(&self, points: &[Point], base: &Point) -> Vec<Point> {
        let offsets = points.iter().map(|point| difference(point, base));
        offsets
            .map(|offset| if self.torus { self.wrapped(&offset) } else { offset })
            .sorted_unstable()
            .dedup()
            .collect()
    }

    /// The offsets that stand for every shift of these points.
    pub fn form(&self, points: &[Point]) -> Vec<Point> {
        match points.iter().min() {
            Some(first) if !self.torus => self.seen_from(points, first),
            _ => points.iter().map(|base| self.seen_from(points, base)).min().unwrap_or_default(),
        }
    }

    /// The shifts of a torus that map a form onto itself.
    pub fn periods(&self, offsets: &[Point]) -> Vec<Point> {
        let is_period = |shift: &&Point| {
            offsets.iter().all(|offset| offsets.binary_search(&self.wrapped(&difference(offset, shift))).is_ok())
        };
        if self.torus { offsets.iter().filter(is_period).copied().collect() } else { vec![ORIGIN] }
    }

    /// In how many places something of this extent lies in the box.
    pub fn places(&self, extent: &Point) -> BigUint {
        let along = |(&extent, side): (&i64, i64)| {
            if self.torus { side } else { side.saturating_sub(extent.saturating_abs()).max(0) }
        };
        extent.iter().zip(self.sides()).map(|axis| BigUint::from(along(axis) as u64)).product()
    }

    /// The image of a family under a mirror that leads to this ground. A set must come from a ground of this shape.
    pub fn image(&self, family: &Family, mirror: &Mirror) -> Family {
        let turned = |vector: &Point| point(mirror.turn(vector));
        let moved = |&position: &usize| self.shape.index(&mirror.apply(&self.shape, &self.shape.cell(position)));
        match family {
            Family::Form(offsets) => Family::Form(self.form(&offsets.iter().map(turned).collect_vec())),
            Family::Lines(step) => Family::Lines(primitive(&turned(step))),
            Family::Set(positions) => Family::Set(positions.iter().map(moved).sorted().collect()),
        }
    }
}
