//! Maps of a box's cells, under which a search may fold it.

use linefree_model::Shape;
use linefree_model::stones::Mirror;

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

/// The position of a cell after it is slid by `shift`, unless it leaves the box.
pub fn slid(shape: &Shape, position: u32, shift: &[i64]) -> Option<u32> {
    let (mut rest, mut stride, mut image) = (position, 1, 0);
    for (&side, &by) in shape.sides().iter().zip(shift).rev() {
        let side = side as u32;
        image += stride * (rest % side).checked_add_signed(by as i32).filter(|&at| at < side)?;
        (rest, stride) = (rest / side, stride * side);
    }
    Some(image)
}
