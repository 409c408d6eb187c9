//! Boxes of any dimension, and their cells.

use std::fmt;
use std::num::IntErrorKind;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

use crate::Malformed;

/// The sides of a box, outermost axis first: layer, row, column.
///
/// ```
/// let shape: linefree_model::Shape = "6x7x6".parse()?;
/// assert_eq!(shape.sides(), [6, 7, 6]);
/// assert_eq!(shape.volume(), Some(252));
/// assert_eq!("3^4".parse(), linefree_model::Shape::new([3, 3, 3, 3]));
/// # Ok::<(), linefree_model::Malformed>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Vec<usize>")]
pub struct Shape(Vec<usize>);

impl Shape {
    /// The most axes that a box may have.
    pub const MAX_DIMENSIONS: usize = 12;
    /// The longest side.
    pub const MAX_SIDE: usize = 1_000_000_000_000_000_000;

    /// A box with these sides.
    pub fn new(sides: impl Into<Vec<usize>>) -> Result<Self, Malformed> {
        let sides = sides.into();
        if !(1..=Self::MAX_DIMENSIONS).contains(&sides.len()) {
            let (found, most) = (sides.len(), Self::MAX_DIMENSIONS);
            return Err(Malformed::out_of_range(
                found > most,
                format!("a board has 1 to {most} dimensions, not {found}"),
            ));
        }
        match sides.iter().find(|side| !(1..=Self::MAX_SIDE).contains(side)) {
            Some(side) => Err(bad_side(&side.to_string(), *side > 0)),
            None => Ok(Self(sides)),
        }
    }

    /// The length along each axis.
    pub fn sides(&self) -> &[usize] {
        &self.0
    }

    /// The number of axes.
    pub fn dimensions(&self) -> usize {
        self.0.len()
    }

    /// The number of cells, or `None` if it does not fit in a `usize`.
    pub fn volume(&self) -> Option<usize> {
        self.0.iter().try_fold(1_usize, |product, &side| product.checked_mul(side))
    }

    /// Whether these coordinates name a cell of the box.
    pub fn contains(&self, cell: &[usize]) -> bool {
        cell.len() == self.0.len() && cell.iter().zip(&self.0).all(|(at, side)| at < side)
    }

    /// The position of a cell in reading order. The box must contain it and have a [`volume`](Self::volume).
    pub fn index(&self, cell: &[usize]) -> usize {
        cell.iter().zip(&self.0).fold(0, |index, (at, side)| index * side + at)
    }

    /// The cell at a position in reading order.
    pub fn cell(&self, mut index: usize) -> Cell {
        let mut cell = vec![0; self.0.len()];
        for (at, side) in cell.iter_mut().zip(&self.0).rev() {
            (*at, index) = (index % side, index / side);
        }
        Cell(cell)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.volume().unwrap_or(usize::MAX)).map(|index| self.cell(index))
    }
}

fn bad_side(side: &str, is_too_long: bool) -> Malformed {
    Malformed::out_of_range(is_too_long, format!("a side is a whole number from 1 to 10^18, not `{side}`"))
}

/// The number of axes in a power such as `3^8`.
fn exponent(digits: &str) -> Result<usize, Malformed> {
    let most = Shape::MAX_DIMENSIONS;
    match digits.parse() {
        Ok(axes) if (1..=most).contains(&axes) => Ok(axes),
        Ok(axes) => Err(Malformed::out_of_range(axes > 0, format!("a board has 1 to {most} dimensions, not {axes}"))),
        Err(_) => Err(Malformed::new(format!("a power has 1 to {most} dimensions, as in 3^8, not `{digits}`"))),
    }
}

impl TryFrom<Vec<usize>> for Shape {
    type Error = Malformed;

    fn try_from(sides: Vec<usize>) -> Result<Self, Malformed> {
        Self::new(sides)
    }
}

impl FromStr for Shape {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        let side = |part: &str| match part.trim() {
            "" => Err(Malformed::new("a side is missing: write a size as 8, 13x17 or 6x7x6")),
            digits => {
                digits.parse::<usize>().map_err(|fault| bad_side(digits, *fault.kind() == IntErrorKind::PosOverflow))
            }
        };
        let mut sides = vec![];
        for factor in text.split(['x', 'X', '×', '*']) {
            let (base, power) = factor.split_once('^').unwrap_or((factor, "1"));
            sides.extend(std::iter::repeat_n(side(base)?, exponent(power.trim())?));
        }
        Self::new(sides)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(usize::to_string).collect::<Vec<_>>().join("x"))
    }
}

/// The coordinates of a cell, counted from 0. It prints counted from 1, as `(1, 3)`, or with `{:#}` as `(row 1, column 3)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell(#[serde(deserialize_with = "without_spare_room")] pub Vec<usize>);

/// A result may list millions of cells, and a vector that grows as it is read would leave room to spare in each.
fn without_spare_room<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<usize>, D::Error> {
    Vec::deserialize(deserializer).map(|grown| grown.as_slice().to_vec())
}

impl Deref for Cell {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from_one: Vec<String> = self.iter().map(|&at| (at as u128 + 1).to_string()).collect();
        match &from_one[..] {
            [column] if f.alternate() => write!(f, "(column {column})"),
            [row, column] if f.alternate() => write!(f, "(row {row}, column {column})"),
            [layer @ .., row, column] if f.alternate() => {
                write!(f, "(layer {}, row {row}, column {column})", layer.join(", "))
            }
            _ => write!(f, "({})", from_one.join(", ")),
        }
    }
}
