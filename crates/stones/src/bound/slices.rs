//! The bound of counting: a board falls into parallel lines or planes, each of which holds only so many stones.
//!
//! With no three on a line, the n rows of a square hold 2n. With no five on a sphere, the n layers of a cube hold 4n.

use std::sync::Arc;

use itertools::Itertools;
use linefree_model::stones::{Part, Proof};

use super::evidence::Bound;
use crate::geometry::positions;
use crate::grid::{Given, Grid};

/// The best such bound of any rule. It needs no list of copies.
pub fn counted_slices(grid: &Grid) -> Option<Arc<Bound>> {
    let capacities = grid.task.equations.iter().flatten().filter_map(|equation| equation.flat_capacity());
    let bounds = capacities.sorted().dedup_by(|a, b| a.0 == b.0).map(|(axes, most)| slices(grid, axes, most));
    bounds.max_by_key(|bound| bound.value)
}

/// The slices run along so many of the longest `axes`, which makes them fewest.
fn slices(grid: &Grid, axes: usize, most_kept: usize) -> Arc<Bound> {
    let sides = grid.shape.sides();
    let along = (0..sides.len()).sorted_by_key(|&axis| sides[axis]).rev().take(axes).collect_vec();
    let box_of = |is_along: bool| {
        let range = |axis: usize| if along.contains(&axis) == is_along { 0..sides[axis] } else { 0..1 };
        positions(&grid.shape, (0..sides.len()).map(range))
    };
    let (offsets, mut parts, mut bound) = (box_of(true), vec![], 0);
    for corner in box_of(false) {
        let cells = offsets.iter().map(|offset| corner + offset).collect_vec();
        let stones = cells.iter().filter(|&&cell| grid.given[cell] != Given::Empty).count();
        if stones > most_kept {
            bound += (stones - most_kept) as u64;
            parts.push(Part::Copy(cells));
        }
    }
    Bound::new(&grid.shape, bound, Proof::Weighted { denominator: 1, weights: vec![1; parts.len()], parts }, vec![])
}
