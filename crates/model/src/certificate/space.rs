//! Where a proof is laid out, and the questions that the checker asks of a rule.

use super::proof::{Lemma, Part, SubBox};
use crate::board::Frame;
use crate::cover::Row;
use crate::geometry::Mirror;
use crate::violation::ensure;
use crate::work::Work;
use crate::{Orbits, Searched, Shape, Violation};

/// A rule on one board.
pub(crate) trait Space {
    fn frame(&self) -> Frame<'_>;

    /// The claim that this board needs `bound`, on the word of a search by `method`.
    fn searched(&self, bound: u64, method: &str) -> Searched;

    /// The same rule on a full box, about which a lemma may speak.
    fn of_box(&self, shape: &Shape, work: &mut Work) -> Result<Box<dyn Space>, Violation>;

    /// The positions of a part that is no box, each once, and how many of them the rule makes lose their stones.
    fn row(&self, part: &Part, work: &mut Work) -> Result<Row, Violation>;

    /// Verifies that a box with these sides needs what the lemma's box needs.
    fn check_turned(&self, lemma: &Shape, sides: &Shape, work: &mut Work) -> Result<(), Violation>;

    /// Verifies that a box needs on this torus, wherever it lies, what it needs alone.
    fn check_wrapped(&self, lemma: &Shape) -> Result<(), Violation>;

    /// Verifies that the rule forbids the image of all that it forbids. The mirror is one of the box.
    fn check_mirror(&self, mirror: &Mirror, work: &mut Work) -> Result<(), Violation>;

    /// The length of a row, if that is the rule.
    fn row_length(&self) -> Option<usize>;

    /// Where only symmetric boards count, the cells that must be alike.
    fn ties(&self) -> Option<Orbits>;

    /// What each of these copies of a box needs, if its lemma is about that box and they all lie inside the board.
    fn need(&self, first: &SubBox, copies: &[usize], lemmas: &[Lemma], work: &mut Work) -> Result<u64, Violation> {
        let (shape, SubBox { corner, shape: sides, lemma }) = (self.frame().shape, first);
        let lemma = earlier(lemmas, *lemma)?;
        ensure(canonical_sides(&lemma.shape) == canonical_sides(sides), || {
            format!("a lemma for {} is used for a box of {sides}", lemma.shape)
        })?;
        let inside = |axis: usize| {
            corner[axis] as u128 + sides.sides()[axis] as u128 * copies[axis] as u128 <= shape.sides()[axis] as u128
        };
        let axes = shape.dimensions();
        ensure([corner.len(), sides.dimensions(), copies.len()] == [axes; 3] && (0..axes).all(inside), || {
            format!("the boxes of {sides} from {corner} do not lie on a board of {shape}")
        })?;
        self.check_turned(&lemma.shape, sides, work)?;
        Ok(lemma.bound)
    }
}

pub(super) fn earlier(lemmas: &[Lemma], position: usize) -> Result<&Lemma, Violation> {
    lemmas.get(position).ok_or_else(|| Violation::Claim(format!("lemma {position} is used before it is proved")))
}

/// The sides that are the same however a box is turned, and whatever sides of 1 it is given.
pub(crate) fn canonical_sides(shape: &Shape) -> Vec<usize> {
    let mut sides: Vec<usize> = shape.sides().iter().copied().filter(|&side| side > 1).collect();
    sides.sort_unstable();
    sides
}
