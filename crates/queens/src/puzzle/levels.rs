//! How far the steps of each level get on a puzzle.

use linefree_model::queens::Level;
use linefree_run::bits::BitSet;

use super::grid::{Grid, Position};
use super::techniques::Reach;

impl<const W: usize> Grid<W> {
    /// Takes the steps of a level on a position that has a solution, and counts the free squares that are left.
    pub fn settle_at(&self, position: &mut Position<W>, level: Level) -> usize {
        match level {
            Level::Easy => self.settle(position, Reach::Confined),
            Level::Medium => self.settle(position, Reach::WouldEmpty),
            _ => self.settle_with_cases(position),
        };
        position.free.len()
    }

    /// Whether the steps of a level fill the board from these queens.
    pub fn is_solved_at(&self, queens: BitSet<W>, level: Level) -> bool {
        self.settle_at(&mut self.position(queens), level) == 0
    }

    /// Whether the steps below a level do not.
    pub fn needs(&self, queens: BitSet<W>, level: Option<Level>) -> bool {
        match level {
            Some(Level::Medium) => !self.is_solved_at(queens, Level::Easy),
            Some(Level::Hard) => !self.is_solved_at(queens, Level::Medium),
            _ => true,
        }
    }
}
