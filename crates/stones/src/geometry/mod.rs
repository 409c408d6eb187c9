//! What both puzzles need of a box: its lines, and its cells by position.

mod lines;

use itertools::Itertools;
use linefree_model::Shape;

pub use lines::{Line, for_each_line, try_for_each_window};

/// The positions of the cells whose coordinates come from one list for each axis, with the last changing fastest.
pub fn positions<Axis: Iterator<Item = usize> + Clone>(shape: &Shape, axes: impl Iterator<Item = Axis>) -> Vec<usize> {
    axes.zip(shape.sides()).fold(vec![0], |outer, (axis, &side)| {
        outer.into_iter().cartesian_product(axis).map(|(base, at)| base * side + at).collect()
    })
}
