//! The symmetries of a board that a search uses, as the images of its cells. Each list is a group.

use linefree_model::stones::Mirror;

use super::crystal::lattices::{images, point};
use super::grid::Grid;

pub const MAX_IMAGES: usize = 1 << 21;

pub fn all(grid: &Grid) -> Vec<Vec<u32>> {
    with_shifts(grid, &mirrors(grid))
}

/// Where only symmetric boards count, there are none.
pub fn mirrors(grid: &Grid) -> Vec<(Mirror, Vec<u32>)> {
    if grid.task.ties.is_none() { grid.mirrors(MAX_IMAGES) } else { vec![] }
}

/// A full torus can also be shifted, which certificates have no word for.
pub fn with_shifts(grid: &Grid, mut mirrors: &[(Mirror, Vec<u32>)]) -> Vec<Vec<u32>> {
    let cells = grid.given.len();
    let shiftable = grid.task.is_full() && grid.task.is_shiftable() && cells * cells <= MAX_IMAGES;
    let Some(lattice) = grid.lattice.as_ref().filter(|_| shiftable) else {
        return mirrors.iter().map(|(_, images)| images.clone()).collect();
    };
    if mirrors.len() * cells * cells > MAX_IMAGES {
        mirrors = &mirrors[..1];
    }
    let shifts: Vec<Vec<u32>> =
        grid.shape.cells().map(|shift| images(lattice, &mirrors[0].0, &point(&shift))).collect();
    let both = |shift: &Vec<u32>, mirror: &Vec<u32>| mirror.iter().map(|&image| shift[image as usize]).collect();
    shifts.iter().flat_map(|shift| mirrors.iter().map(move |(_, mirror)| both(shift, mirror))).collect()
}
