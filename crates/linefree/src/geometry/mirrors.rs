//! Maps of a box's cells, under which a search may fold it.

use linefree_model::stones::Mirror;

use crate::Shape;

/// A random turn and reflection of the axes that maps a box of this shape onto itself.
pub fn random_mirror(sides: &[usize], rng: &mut fastrand::Rng) -> Mirror {
    let mut order: Vec<usize> = (0..sides.len()).collect();
    for _ in 0..rng.usize(..=sides.len()) {
        let (a, b) = (rng.usize(..sides.len()), rng.usize(..sides.len()));
        if sides[a] == sides[b] {
            order.swap(a, b);
        }
    }
    Mirror::new(&order, rng.u32(..))
}

/// A permutation whose orbits are the chains of cells that are `shift` apart. The shift must not be 0.
pub fn shifted(shape: &Shape, shift: &[isize]) -> Vec<u32> {
    let moved = |cell: &Vec<usize>, sign: isize| {
        let image = cell.iter().zip(shift).map(|(at, by)| at.wrapping_add_signed(sign * by)).collect::<Vec<_>>();
        shape.contains(&image).then_some(image)
    };
    let next =
        |cell: Vec<usize>| moved(&cell, 1).or_else(|| std::iter::successors(Some(cell), |cell| moved(cell, -1)).last());
    shape.cells().filter_map(|cell| next(cell.0)).map(|image| shape.index(&image) as u32).collect()
}
