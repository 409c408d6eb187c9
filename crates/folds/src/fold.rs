//! A board folded by a group of symmetries. Each orbit of cells is one *variable*, whose stones stay or go together.

use linefree_cover::Lists;

use crate::ground::{Given, Ground};
use crate::groups::Group;

pub struct Fold {
    cells: Lists,
    /// For each cell. It is [`Fold::NONE`] where no stone can stay.
    pub variable_of: Vec<u32>,
    /// The variables that must stay.
    pub pinned: Vec<u32>,
    /// Whether the group maps copies to copies, so that one cell of an orbit shows the conflicts of all.
    pub is_trusted: bool,
}

impl Fold {
    pub const NONE: u32 = u32::MAX;

    /// With the orbits that lie in the box, have no empty cell and `suit`. `None` if that loses a stone that must stay.
    pub fn new<E>(
        ground: &Ground,
        group: &Group,
        is_trusted: bool,
        mut suits: impl FnMut(&[u32]) -> Result<bool, E>,
    ) -> Result<Option<Self>, E> {
        let variable_of = vec![Self::NONE; ground.cells()];
        let mut fold = Self { cells: Lists::default(), variable_of, pinned: vec![], is_trusted };
        for (cells, &is_whole) in group.members.iter().zip(&group.is_whole) {
            let has = |given: Given| cells.iter().any(|&cell| ground.given[cell as usize] == given);
            if is_whole && !has(Given::Empty) && suits(cells)? {
                let variable = fold.cells.len() as u32;
                fold.pinned.extend(has(Given::Fixed).then_some(variable));
                cells.iter().for_each(|&cell| fold.variable_of[cell as usize] = variable);
                fold.cells.push(cells.iter().copied());
            } else if has(Given::Fixed) {
                return Ok(None);
            }
        }
        Ok(Some(fold))
    }

    pub fn variables(&self) -> usize {
        self.cells.len()
    }

    /// The length of a row of counts, which has whole vectors and some room to spare.
    pub fn width(&self) -> usize {
        (self.variables() + 8).next_multiple_of(32)
    }

    /// In reading order.
    #[inline]
    pub fn cells(&self, variable: u32) -> &[u32] {
        self.cells.get(variable as usize)
    }

    /// How many cells of an orbit must be looked at.
    pub fn leaders(&self, cells: usize) -> usize {
        if self.is_trusted { 1 } else { cells }
    }

    pub fn bytes(&self) -> usize {
        12 * self.variable_of.len()
    }
}
