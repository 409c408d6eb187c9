//! Generators of a rule's whole group of symmetries, which may be far larger than the mirrors of its box.
//!
//! No rule is asked. Simple maps of the cells are proposed, and those count that the checker finds to map every copy to
//! a copy. Swaps of slices give any order of the rows and columns, as for rectangles. Shifts, factors and shears give the
//! affine maps of a torus, as for progressions.

use itertools::Itertools;
use linefree_model::Shape;
use linefree_model::cover::Rows;

use crate::covering::Covering;

/// Each as the images of the cells. Where only symmetric boards count, there are none.
pub fn tested_generators(covering: &Covering) -> Vec<Vec<u32>> {
    let (grid, cover) = (&covering.grid, &covering.cover);
    if grid.task.ties.is_some() {
        return vec![];
    }
    let mut rows = Rows::new(cover.costs.clone());
    for (row, &need) in cover.rows.iter().zip(&cover.needs) {
        rows.push(row.iter().copied().sorted(), need.into());
    }
    rows.symmetries_among(proposals(&grid.shape, grid.task.torus))
}

fn proposals(shape: &Shape, torus: bool) -> Vec<Vec<u32>> {
    let (sides, mut maps) = (shape.sides(), vec![]);
    let mut propose = |change: &dyn Fn(&mut [usize])| {
        let images = shape.cells().update(|cell| change(&mut cell.0)).map(|image| shape.index(&image) as u32);
        maps.push(images.collect_vec());
    };
    for (axis, &side) in sides.iter().enumerate() {
        propose(&|cell| cell[axis] = side - 1 - cell[axis]);
        propose(&|cell| cell[axis] = (cell[axis] + 1) % side);
        propose(&|cell| cell[axis] ^= usize::from(side > 1 && cell[axis] < 2));
    }
    for (axis, other) in (0..sides.len()).tuple_combinations().filter(|&(axis, other)| sides[axis] == sides[other]) {
        propose(&|cell| cell.swap(axis, other));
    }
    if torus {
        for (axis, other) in (0..sides.len()).cartesian_product(0..sides.len()).filter(|(axis, other)| axis != other) {
            // A whole turn of the other axis must be whole turns of this one.
            let step = (1..=sides[axis]).find(|step| step * sides[other] % sides[axis] == 0).unwrap_or(0);
            propose(&|cell| cell[axis] = (cell[axis] + step * cell[other]) % sides[axis]);
        }
        for factor in 2..sides.iter().copied().max().unwrap_or(0) {
            propose(&|cell| cell.iter_mut().zip(sides).for_each(|(at, side)| *at = *at * factor % side));
            (0..sides.len()).for_each(|axis| propose(&|cell| cell[axis] = cell[axis] * factor % sides[axis]));
        }
    }
    maps.into_iter().unique().collect()
}
