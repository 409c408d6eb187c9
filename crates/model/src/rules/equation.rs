//! Rules that are an equation in the coordinates of a few stones, and so need no list of their copies.

use std::sync::Arc;

use super::formula::Formula;

/// What different stones may not do. It is all that a search with no list of copies knows of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its field")]
pub enum Equation {
    /// `k` lie on a line of any slope. On a torus, their differences are multiples of one step.
    Line { k: usize },
    /// `k` follow each other in equal steps, which on a torus may wrap round.
    Progression { k: usize },
    /// One is equally far from two others. Never on a torus.
    Isosceles,
    /// `k`, at least 4, lie on a circle or a line. Never on a torus.
    Circle { k: usize },
    /// `k`, at least 4, lie in a plane, which has two dimensions on any board. Never on a torus.
    Plane { k: usize },
    /// `k`, at least 5, lie in a plane, or on a sphere within three dimensions. Never on a torus.
    Sphere { k: usize },
    /// Some make this formula true, in any order.
    Formula(Arc<Formula>),
}

impl Equation {
    /// The checker gives up on a board that takes more ticks than this, of about a nanosecond each.
    pub const MAX_TICKS: u64 = 1 << 35;

    /// If every flat of some dimension holds only so many stones: that dimension, and the number.
    pub fn flat_capacity(&self) -> Option<(usize, usize)> {
        match *self {
            Self::Line { k } | Self::Circle { k } => Some((1, k - 1)),
            Self::Plane { k } | Self::Sphere { k } => Some((2, k - 1)),
            Self::Progression { .. } | Self::Isosceles | Self::Formula(_) => None,
        }
    }
}
