//! Listing the solutions of one layout, which a repair does many thousand times.

use linefree_run::bits::BitSet;

use super::super::grid::{Grid, Lacks, Position};
use super::super::techniques::Reach;

/// With so few queens left to place, trying squares is quicker than reasoning.
const FEW_QUEENS: usize = 12;

/// A list that is being added to.
pub struct Listing<const W: usize> {
    pub solutions: Vec<BitSet<W>>,
    /// It is given up once it is longer than this, or has taken this many ticks.
    most: usize,
    limit: u64,
    pub ticks: u64,
}

impl<const W: usize> Listing<W> {
    pub fn new(solutions: Vec<BitSet<W>>, most: usize, limit: u64) -> Self {
        Self { solutions, most, limit, ticks: 0 }
    }

    pub fn is_given_up(&self) -> bool {
        self.solutions.len() > self.most || self.ticks > self.limit
    }

    /// Adds the solutions that have a queen on any of these squares.
    pub fn add_through(&mut self, grid: &Grid<W>, mut position: Position<W>, squares: BitSet<W>) {
        for at in (squares & position.free).iter() {
            self.add(grid, grid.with_queen(&position, at));
            position.free.remove(at);
        }
    }

    /// Adds all solutions of a position.
    pub fn add(&mut self, grid: &Grid<W>, mut position: Position<W>) {
        let lacking: usize = position.lack[..grid.n].iter().map(|&lack| usize::from(lack)).sum();
        if lacking <= FEW_QUEENS {
            return self.add_plainly(grid, position.free, position.queens, &mut position.lack);
        }
        // With many to place, counting free squares notices a dead end far too late.
        let reach = if grid.stars == 1 { Reach::Confined } else { Reach::OnlySquare };
        while !self.is_given_up() {
            self.ticks += 60 * (grid.units.len() * W * usize::from(grid.stars)) as u64;
            if !grid.settle(&mut position, reach) {
                return;
            }
            let Some(at) = grid.tightest(&position).first() else { return self.solutions.push(position.queens) };
            self.add(grid, grid.with_queen(&position, at));
            position.free.remove(at);
        }
    }

    /// Tries each free square of the unit that has the fewest to spare. `lack` is left as it was.
    fn add_plainly(&mut self, grid: &Grid<W>, mut free: BitSet<W>, queens: BitSet<W>, lack: &mut Lacks) {
        self.ticks += 2 * (grid.units.len() * W) as u64;
        let mut tightest = (usize::MAX, 0);
        for (unit, (&squares, &lacking)) in
            grid.units.iter().zip(&*lack).enumerate().filter(|(_, (_, lacking))| **lacking > 0)
        {
            let Some(spare) = (free & squares).len().checked_sub(lacking.into()) else { return };
            tightest = tightest.min((spare, unit));
        }
        let (spare @ ..usize::MAX, unit) = tightest else { return self.solutions.push(queens) };
        for at in (free & grid.units[unit]).iter().take(spare + 1) {
            if self.is_given_up() {
                return;
            }
            let left = free - grid.taken_by(lack, at);
            grid.count_queen(lack, at, -1);
            self.add_plainly(grid, left, queens.with(at), lack);
            grid.count_queen(lack, at, 1);
            free.remove(at);
        }
    }
}
