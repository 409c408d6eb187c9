//! Maps of a board's cells that a set of stones may have as its symmetries.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Cell, Mirror, Shape};

/// The map that takes a cell x to `matrix` x + `shift`, on a torus modulo the sides, and then renames its coordinates.
///
/// ```
/// # use linefree_model::stones::{Mirror, Motion};
/// let shape = "8x8".parse()?;
/// let quarter_turn = Motion::of_mirror(&Mirror(vec![2, -1]), &shape);
/// assert_eq!(quarter_turn.to_string(), "(x, y) -> (y, 7 - x)");
/// assert_eq!(quarter_turn.apply(&shape, false, &[0, 2]).unwrap()[..], [2, 7]);
/// # Ok::<(), linefree_model::Malformed>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    /// A row for each axis of the image.
    pub matrix: Vec<Vec<i64>>,
    /// A number for each axis.
    pub shift: Vec<i64>,
    /// For each axis, what its coordinates 0, 1, ... become. With none, they stay as they are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<Vec<usize>>,
}

impl Motion {
    /// The image of a cell that leaves the box.
    pub const OUTSIDE: u32 = u32::MAX;

    /// The map that moves nothing.
    pub fn identity(axes: usize) -> Self {
        let row = |row| (0..axes).map(|column| i64::from(row == column)).collect();
        Self { matrix: (0..axes).map(row).collect(), shift: vec![0; axes], labels: vec![] }
    }

    /// A mirror of this box.
    pub fn of_mirror(mirror: &Mirror, shape: &Shape) -> Self {
        let row = |&entry: &i8| {
            let of_source = |axis: usize| i64::from(axis + 1 == usize::from(entry.unsigned_abs()));
            (0..mirror.0.len()).map(|axis| of_source(axis) * i64::from(entry.signum())).collect()
        };
        let shift = |(&entry, &side): (&i8, &usize)| if entry < 0 { side as i64 - 1 } else { 0 };
        let shift = mirror.0.iter().zip(shape.sides()).map(shift).collect();
        Self { matrix: mirror.0.iter().map(row).collect(), shift, labels: vec![] }
    }

    /// Whether it has a row, a column and a shift for each axis, no number that is absurd, and labels for all or none.
    /// All that takes a shape needs this.
    pub fn fits(&self, shape: &Shape) -> bool {
        let (sides, axes) = (shape.sides(), shape.dimensions());
        let most = sides.iter().max().map_or(0, |&side| (side as u64).saturating_mul(4).saturating_add(8));
        let is_vector = |vector: &Vec<i64>| vector.len() == axes && vector.iter().all(|by| by.unsigned_abs() <= most);
        let is_order = |(labels, &side): (&Vec<usize>, &usize)| labels.iter().copied().sorted().eq(0..side);
        self.matrix.len() == axes
            && self.matrix.iter().chain([&self.shift]).all(is_vector)
            && (self.labels.is_empty() || self.labels.len() == axes && self.labels.iter().zip(sides).all(is_order))
    }

    /// The image of a cell, unless it leaves the box.
    pub fn apply(&self, shape: &Shape, torus: bool, cell: &[usize]) -> Option<Cell> {
        let coordinate = |(axis, &side): (usize, &usize)| {
            let products = self.matrix[axis].iter().zip(cell).map(|(&by, &at)| i128::from(by) * at as i128);
            let at = products.sum::<i128>() + i128::from(self.shift[axis]);
            let at = usize::try_from(if torus { at.rem_euclid(side as i128) } else { at }).ok()?;
            (at < side).then(|| self.labels.get(axis).map_or(at, |labels| labels[at]))
        };
        shape.sides().iter().enumerate().map(coordinate).collect::<Option<_>>().map(Cell)
    }

    /// The image of each cell, by position in reading order. The box must be small enough to list.
    pub fn images(&self, shape: &Shape, torus: bool) -> Vec<u32> {
        let sides = shape.sides();
        let (mut images, mut coordinates) = (vec![0_u32; sides.iter().product()], vec![]);
        for (axis, &side) in sides.iter().enumerate() {
            self.coordinates_along(axis, sides, torus, &mut coordinates);
            if let Some(labels) = self.labels.get(axis) {
                coordinates.iter_mut().for_each(|at| *at = labels.get(*at as usize).map_or(-1, |&label| label as i32));
            }
            for (image, &at) in images.iter_mut().zip(&coordinates) {
                let is_inside = *image != Self::OUTSIDE && (at as u32) < side as u32;
                *image = if is_inside { *image * side as u32 + at as u32 } else { Self::OUTSIDE };
            }
        }
        images
    }

    /// One coordinate of each image. Each slice is the one before it and a step, which vectorises.
    fn coordinates_along(&self, axis: usize, sides: &[usize], torus: bool, coordinates: &mut Vec<i32>) {
        let modulus = if torus { sides[axis] as i32 } else { 0 };
        let reduced = |number: i64| number.checked_rem_euclid(modulus.into()).unwrap_or(number) as i32;
        coordinates.resize(sides.iter().product(), 0);
        coordinates[0] = reduced(self.shift[axis]);
        let mut slice = 1;
        for (&side, &step) in sides.iter().zip(&self.matrix[axis]).rev() {
            let step = reduced(step);
            for done in (1..side).map(|at| at * slice) {
                let (before, next) = coordinates[done - slice..done + slice].split_at_mut(slice);
                for (next, before) in next.iter_mut().zip(before) {
                    let at = before.wrapping_add(step);
                    *next = if at >= modulus { at - modulus } else { at };
                }
            }
            slice *= side;
        }
    }

    /// This map and then the `next`, unless one has labels. On a torus, only axes of equal length may mix.
    pub fn then(&self, next: &Self, shape: &Shape, torus: bool) -> Option<Self> {
        let sides = shape.sides();
        let entry = |axis: usize, column: &dyn Fn(usize) -> i64, shift: i64| {
            let sum = shift + next.matrix[axis].iter().enumerate().map(|(at, by)| by * column(at)).sum::<i64>();
            if torus { sum.rem_euclid(sides[axis] as i64) } else { sum }
        };
        let row = |axis| (0..sides.len()).map(|column| entry(axis, &|at| self.matrix[at][column], 0)).collect();
        (self.labels.is_empty() && next.labels.is_empty()).then(|| Self {
            matrix: (0..sides.len()).map(row).collect(),
            shift: (0..sides.len()).map(|axis| entry(axis, &|at| self.shift[at], next.shift[axis])).collect(),
            labels: vec![],
        })
    }

    /// Whether it maps these different cells one to one onto themselves.
    pub fn keeps(&self, shape: &Shape, torus: bool, cells: &[Cell]) -> bool {
        let images: Option<Vec<Cell>> = cells.iter().map(|cell| self.apply(shape, torus, cell)).collect();
        images.is_some_and(|images| images.iter().sorted().eq(cells.iter().sorted()))
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axes = self.shift.len();
        let name = |axis: usize| if axes <= 3 { ["x", "y", "z"][axis].into() } else { format!("x{}", axis + 1) };
        let coordinate = |(axis, (row, &shift)): (usize, (&Vec<i64>, &i64))| {
            let multiples = row.iter().take(axes).enumerate().map(|(axis, &by)| (by, name(axis)));
            let sum = sum_in_words([(shift, String::new())].into_iter().chain(multiples));
            match self.labels.get(axis) {
                Some(labels) => format!("[{}][{sum}]", labels.iter().join(" ")),
                None => sum,
            }
        };
        let image = self.matrix.iter().zip(&self.shift).enumerate().map(coordinate).join(", ");
        write!(f, "({}) -> ({image})", (0..axes).map(name).join(", "))
    }
}

/// As in `7 - x + 2y`.
fn sum_in_words(multiples: impl Iterator<Item = (i64, String)>) -> String {
    let mut sum = String::new();
    for (by, name) in multiples.filter(|multiple| multiple.0 != 0) {
        sum += match (sum.is_empty(), by < 0) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        if by.unsigned_abs() != 1 || name.is_empty() {
            sum += &by.unsigned_abs().to_string();
        }
        sum += &name;
    }
    if sum.is_empty() { "0".into() } else { sum }
}
