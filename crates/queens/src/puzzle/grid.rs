//! A puzzle as sets of squares, and a position on it.

use linefree_model::queens::{Diagonal, QueensProblem, Regions, Square, Unit};
use linefree_run::bits::BitSet;

use super::MAX_PUZZLE_SIDE;

/// The rules of one puzzle. A unit is its [`Unit::index`].
#[derive(Clone)]
pub struct Grid<const W: usize> {
    pub n: usize,
    pub stars: u8,
    /// The squares of each row, column and region.
    pub units: Vec<BitSet<W>>,
    /// The row, the column and the region of each square. Without regions, the last is a unit that lacks nothing.
    lines: Vec<[u8; 3]>,
    /// The squares that each square attacks along a diagonal or by touch, itself included.
    near: Vec<BitSet<W>>,
    /// The squares that are not blocked, on an excluded diagonal or outside all regions.
    allowed: BitSet<W>,
}

#[derive(Clone, Copy)]
pub struct Position<const W: usize> {
    pub free: BitSet<W>,
    pub queens: BitSet<W>,
    pub lack: Lacks,
}

/// The queens that each unit lacks.
pub type Lacks = [u8; 3 * MAX_PUZZLE_SIDE];

impl<const W: usize> Grid<W> {
    /// The rules of a problem, without its given queens.
    pub fn new(problem: &QueensProblem) -> Self {
        let (n, stars) = (problem.n, problem.per_row() as u8);
        let units = vec![BitSet::EMPTY; if problem.regions.is_some() { 3 * n } else { 2 * n }];
        let mut grid = Self { n, stars, units, lines: vec![[0; 3]; n * n], near: vec![], allowed: BitSet::EMPTY };
        let mut diagonals = vec![BitSet::EMPTY; 4 * n];
        let period = if problem.torus { n } else { 2 * n };
        let through = |at: usize| [(at / n + at % n) % period, 2 * n + (at / n + n - at % n) % period];
        for at in 0..n * n {
            for (kind, unit) in Unit::through(grid.square(at), problem).enumerate() {
                grid.units[unit.index(n)].insert(at);
                grid.lines[at][kind] = (unit.index(n) % n) as u8;
            }
            through(at).into_iter().for_each(|diagonal| diagonals[diagonal].insert(at));
            if !Diagonal::through(grid.square(at), n).iter().any(|line| problem.diagonals.contains(line)) {
                grid.allowed.insert(at);
            }
        }
        let near = |at: usize| match problem.forbids_touching() {
            true => grid.set(problem.touching(grid.square(at))) | BitSet::only(at),
            false => diagonals[through(at)[0]] | diagonals[through(at)[1]],
        };
        grid.near = (0..n * n).map(near).collect();
        grid.allowed -= grid.set(problem.blocked.iter().copied().chain(problem.outside()));
        grid
    }

    pub fn square(&self, at: usize) -> Square {
        Square { row: (at / self.n) as u32, column: (at % self.n) as u32 }
    }

    pub fn set(&self, squares: impl IntoIterator<Item = Square>) -> BitSet<W> {
        squares.into_iter().map(|square| square.row as usize * self.n + square.column as usize).collect()
    }

    pub fn listed(&self, squares: BitSet<W>) -> Vec<Square> {
        squares.iter().map(|at| self.square(at)).collect()
    }

    /// Two, or with regions three.
    pub fn kinds(&self) -> usize {
        self.units.len() / self.n
    }

    /// Which unit of a kind a square is in, counted within that kind.
    pub fn line(&self, at: usize, kind: usize) -> usize {
        self.lines[at][kind].into()
    }

    fn units_of(&self, at: usize) -> [usize; 3] {
        let [row, column, region] = self.lines[at].map(usize::from);
        [row, self.n + column, 2 * self.n + region]
    }

    pub fn region(&self, number: usize) -> BitSet<W> {
        self.units[2 * self.n + number]
    }

    /// The connected pieces of some squares.
    pub fn pieces(&self, mut squares: BitSet<W>) -> impl Iterator<Item = BitSet<W>> + use<W> {
        let n = self.n;
        std::iter::from_fn(move || {
            let (before, mut edge) = (squares, BitSet::<W>::only(squares.pop()?));
            while let Some(at) = edge.pop() {
                let reached = squares & Regions::beside(at, n).collect();
                squares -= reached;
                edge |= reached;
            }
            Some(before - squares)
        })
    }

    pub fn move_to_region(&mut self, at: usize, region: usize) {
        let old = std::mem::replace(&mut self.lines[at][2], region as u8);
        self.units[2 * self.n + usize::from(old)].remove(at);
        self.units[2 * self.n + region].insert(at);
    }

    /// The position with these queens, which must keep the rules.
    pub fn position(&self, queens: BitSet<W>) -> Position<W> {
        let mut position = Position { free: self.allowed, queens: BitSet::EMPTY, lack: [0; _] };
        position.lack[..self.units.len()].fill(self.stars);
        queens.iter().for_each(|at| self.place(&mut position, at));
        position
    }

    /// The squares that a queen here would take away, her own included.
    #[inline]
    pub fn taken_by(&self, lack: &Lacks, at: usize) -> BitSet<W> {
        let mut taken = self.near[at];
        for unit in self.units_of(at) {
            if lack[unit] == 1 {
                taken |= self.units[unit];
            }
        }
        taken
    }

    /// Puts a queen on a free square.
    pub fn place(&self, position: &mut Position<W>, at: usize) {
        position.free -= self.taken_by(&position.lack, at);
        position.queens.insert(at);
        self.count_queen(&mut position.lack, at, -1);
    }

    /// Adds `change` to what the units of a square lack.
    #[inline]
    pub fn count_queen(&self, lack: &mut Lacks, at: usize, change: i8) {
        for unit in self.units_of(at) {
            if unit < self.units.len() {
                lack[unit] = lack[unit].wrapping_add_signed(change);
            }
        }
    }

    pub fn with_queen(&self, position: &Position<W>, at: usize) -> Position<W> {
        let mut next = *position;
        self.place(&mut next, at);
        next
    }

    pub fn is_full(&self, position: &Position<W>) -> bool {
        position.lack[..self.n].iter().all(|&lack| lack == 0)
    }

    /// The units that lack a queen.
    pub fn open_units(&self, position: &Position<W>) -> impl Iterator<Item = usize> {
        // People look at regions first.
        let (all, regions) = (self.units.len(), self.units.len() - 2 * self.n);
        let units = (0..all).map(move |at| if at < regions { all - regions + at } else { at - regions });
        units.filter(|&unit| position.lack[unit] > 0)
    }

    #[inline]
    pub fn free_in(&self, position: &Position<W>, unit: usize) -> BitSet<W> {
        position.free & self.units[unit]
    }

    /// The free squares of the unit that has the fewest to spare.
    pub fn tightest(&self, position: &Position<W>) -> BitSet<W> {
        let spare = |&unit: &usize| self.free_in(position, unit).len() * 64 / usize::from(position.lack[unit]);
        self.open_units(position).min_by_key(spare).map_or(BitSet::EMPTY, |unit| self.free_in(position, unit))
    }
}
