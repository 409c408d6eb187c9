//! Directions of lines, and runs of cells along them.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{Cell, Malformed, Shape};

/// A step of -1, 0 or 1 along each axis. Of two opposite steps, it is the one that starts with 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Vec<i8>")]
pub struct Direction(Vec<i8>);

impl Direction {
    /// All (3^d - 1)/2 directions in `d` dimensions, those that change fewer coordinates first.
    ///
    /// ```
    /// assert_eq!(linefree_model::Direction::all(3).len(), 13);
    /// ```
    pub fn all(dimensions: usize) -> Vec<Self> {
        let steps =
            |code: usize| (0..dimensions as u32).rev().map(move |axis| [0, 1, -1][code / 3_usize.pow(axis) % 3]);
        let mut all: Vec<Self> = (0..3_usize.pow(dimensions as u32))
            .filter_map(|code| Self::try_from(steps(code).collect::<Vec<i8>>()).ok())
            .collect();
        all.sort_by_key(Self::moving_axes);
        all
    }

    /// The step along each axis.
    pub fn steps(&self) -> &[i8] {
        &self.0
    }

    /// How many coordinates a step changes.
    fn moving_axes(&self) -> usize {
        self.0.iter().filter(|&&step| step != 0).count()
    }
}

impl TryFrom<Vec<i8>> for Direction {
    type Error = Malformed;

    fn try_from(steps: Vec<i8>) -> Result<Self, Malformed> {
        let leads_with_one = steps.iter().find(|&&step| step != 0) == Some(&1);
        if leads_with_one && steps.iter().all(|step| (-1..=1).contains(step)) {
            Ok(Self(steps))
        } else {
            Err(Malformed::new("a direction has steps of -1, 0 or 1, and its first step other than 0 is 1"))
        }
    }
}

/// Consecutive cells along a direction. The problem says how many.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Window {
    /// The first cell.
    pub start: Cell,
    /// The step from each cell to the next.
    pub direction: Direction,
}

impl Window {
    /// The `k` cells of the window, or `None` if it leaves the box. On a torus it wraps round.
    pub fn cells(&self, shape: &Shape, k: usize, torus: bool) -> Option<Vec<Cell>> {
        if !shape.contains(&self.start) || self.direction.0.len() != shape.dimensions() {
            return None;
        }
        let cell = |distance: usize| {
            let axes = self.start.iter().zip(&self.direction.0).zip(shape.sides());
            axes.map(|((&from, &step), &side)| {
                let at = from as i128 + i128::from(step) * distance as i128;
                let wrapped = at.rem_euclid(side as i128);
                (torus || at == wrapped).then_some(wrapped as usize)
            })
            .collect::<Option<Vec<usize>>>()
            .map(Cell)
        };
        (0..k).map(cell).collect()
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ways = [["back through the layers", "through the layers"], ["up", "down"], ["left", "right"]];
        let steps = &self.direction.0;
        let Some(unused) = ways.len().checked_sub(steps.len()) else {
            return write!(f, "from {:#} in steps of ({})", self.start, steps.iter().join(", "));
        };
        let ways = steps.iter().zip(&ways[unused..]).filter(|(step, _)| **step != 0);
        write!(f, "from {:#}, going {}", self.start, ways.map(|(&step, way)| way[usize::from(step > 0)]).join(" and "))
    }
}
