//! The list into which figures write their threats.

use itertools::Itertools;
use linefree_cover::Interrupted;

use crate::effort::Effort;

#[derive(Default)]
pub struct Threats {
    stones: Vec<u32>,
    cells: Vec<u32>,
    /// Where the stones and the cells of each threat end.
    ends: Vec<(u32, u32)>,
}

impl Threats {
    pub fn clear(&mut self) {
        self.stones.clear();
        self.cells.clear();
        self.ends.clear();
    }

    /// Each threat's stones, and the cells that complete it.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&[u32], &[u32])> {
        let mut starts = (0, 0);
        self.ends.iter().map(move |&ends| {
            let (stones, cells) = std::mem::replace(&mut starts, ends);
            (&self.stones[stones as usize..ends.0 as usize], &self.cells[cells as usize..ends.1 as usize])
        })
    }

    pub fn all_cells(&self) -> &[u32] {
        &self.cells
    }

    /// The list to which the cells of the next threat are added.
    #[inline]
    pub(super) fn next_cells(&mut self) -> &mut Vec<u32> {
        &mut self.cells
    }

    /// Ends a threat, unless no cell completes it.
    #[inline]
    pub(super) fn close(&mut self, stones: &[u32]) {
        if self.cells.len() > self.ends.last().map_or(0, |ends| ends.1 as usize) {
            stones.iter().for_each(|&stone| self.stones.push(stone));
            self.ends.push((self.stones.len() as u32, self.cells.len() as u32));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        4 * (self.stones.len() + self.cells.len()) + 8 * self.ends.len()
    }

    /// For a line or other flat with these `cells`, of which `k` may not hold stones: the threats of each choice among
    /// its `others`.
    pub(super) fn crowd(
        &mut self,
        new: u32,
        others: &[u32],
        k: usize,
        cells: &[u32],
        effort: &mut Effort,
    ) -> Result<(), Interrupted> {
        for mut stones in others.iter().copied().combinations(k - 2) {
            stones.push(new);
            self.cells.extend(cells.iter().filter(|cell| !stones.contains(cell)));
            self.close(&stones);
            effort.spend(40 + k * cells.len() / 2)?;
            effort.hold(self.bytes())?;
        }
        Ok(())
    }
}
