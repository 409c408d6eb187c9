//! The board on which the search works.

use linefree_model::Shape;
use linefree_model::stones::Motion;

/// What is settled about a cell before the search starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    Free,
    Empty,
    Fixed,
}

/// A box or a torus. Its cells are known by their positions in reading order.
pub struct Ground {
    pub shape: Shape,
    pub torus: bool,
    pub given: Vec<Given>,
    /// The symmetries that every board must have.
    pub required: Vec<Motion>,
    sides: Vec<i64>,
    coordinates: Vec<i32>,
}

/// A coordinate for each axis, and then zeros.
pub type Vector = [i64; Shape::MAX_DIMENSIONS];

impl Ground {
    pub fn new(shape: Shape, torus: bool, given: Vec<Given>, required: Vec<Motion>) -> Self {
        let sides: Vec<i64> = shape.sides().iter().map(|&side| side as i64).collect();
        let (mut coordinates, mut at) = (Vec::with_capacity(given.len() * sides.len()), vec![0; sides.len()]);
        for _ in 0..given.len() {
            coordinates.extend_from_slice(&at);
            for (at, &side) in at.iter_mut().zip(&sides).rev() {
                *at = if i64::from(*at) + 1 < side { *at + 1 } else { 0 };
                if *at > 0 {
                    break;
                }
            }
        }
        Self { shape, torus, given, required, sides, coordinates }
    }

    pub fn cells(&self) -> usize {
        self.given.len()
    }

    pub fn axes(&self) -> usize {
        self.sides.len()
    }

    pub fn sides(&self) -> &[i64] {
        &self.sides
    }

    #[inline]
    pub fn at(&self, cell: u32) -> &[i32] {
        &self.coordinates[cell as usize * self.axes()..][..self.axes()]
    }

    /// The vector `from` one cell `to` another, within the box.
    pub fn between(&self, from: u32, to: u32) -> Vector {
        let mut vector = Vector::default();
        for (step, (from, to)) in vector.iter_mut().zip(self.at(from).iter().zip(self.at(to))) {
            *step = i64::from(to - from);
        }
        vector
    }

    /// The cell that is so many `times` a step away, unless that is outside the box.
    #[inline]
    pub fn moved(&self, cell: u32, step: &Vector, times: i64) -> Option<u32> {
        let mut position = 0;
        for ((&at, step), &side) in self.at(cell).iter().zip(step).zip(&self.sides) {
            let mut at = i64::from(at) + step * times;
            if !(0..side).contains(&at) {
                at = self.torus.then(|| at.rem_euclid(side))?;
            }
            position = position * side + at;
        }
        Some(position as u32)
    }

    pub fn images(&self, motion: &Motion) -> Vec<u32> {
        motion.images(&self.shape, self.torus)
    }
}
