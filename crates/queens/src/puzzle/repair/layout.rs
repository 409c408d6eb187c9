//! Layouts of regions, and the moves from one to the next that keep every region connected.

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::queens::{QueensProblem, Regions};
use linefree_run::bits::BitSet;
use linefree_run::{Error, Result};

use super::super::grid::Grid;

/// The region of each square.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Layout(Vec<u8>);

impl Layout {
    const OUTSIDE: u8 = Regions::OUTSIDE as u8;

    /// As [`Regions`] has them.
    pub fn regions(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|&region| if region == Self::OUTSIDE { Regions::OUTSIDE } else { region.into() })
    }

    pub fn after<const W: usize>(&self, change: Move<W>) -> Self {
        let mut next = self.clone();
        change.squares.for_each(|at| next.0[at] = change.to);
        next
    }
}

/// One square, with the part of its region that it would cut off, goes to a region beside it.
#[derive(Clone, Copy)]
pub struct Move<const W: usize> {
    pub squares: BitSet<W>,
    pub to: u8,
}

pub struct Draft<const W: usize> {
    /// It has the regions of the layout that was last [laid](Self::lay).
    pub grid: Grid<W>,
    /// The given queens. They keep their regions, so that they never come to break a rule.
    pub given: BitSet<W>,
    first: Layout,
}

impl<const W: usize> Draft<W> {
    pub fn new(problem: &QueensProblem) -> Self {
        let grid = Grid::new(problem);
        let first =
            Layout(problem.regions.iter().flat_map(|regions| &regions.squares).map(|&region| region as u8).collect());
        Self { given: grid.set(problem.queens.iter().copied()), grid, first }
    }

    pub fn lay(&mut self, layout: &Layout) {
        for (at, &region) in layout.0.iter().enumerate() {
            if region != Layout::OUTSIDE && self.grid.line(at, 2) != usize::from(region) {
                self.grid.move_to_region(at, region.into());
            }
        }
    }

    pub fn distance(&self, layout: &Layout) -> usize {
        self.first.0.iter().zip(&layout.0).filter(|(first, now)| first != now).count()
    }

    /// The distance of a layout after a move, given that before it.
    pub fn distance_after(&self, layout: &Layout, distance: usize, change: Move<W>) -> usize {
        let count = |differs: &dyn Fn(usize) -> bool| change.squares.iter().filter(|&at| differs(at)).count();
        distance + count(&|at| self.first.0[at] != change.to) - count(&|at| self.first.0[at] != layout.0[at])
    }

    fn largest_piece(&self, squares: BitSet<W>) -> BitSet<W> {
        self.grid.pieces(squares).max_by_key(BitSet::len).unwrap_or(BitSet::EMPTY)
    }

    /// The squares that go if this one does: all of its piece that does not then belong to the region's largest.
    /// The layout must be laid.
    pub fn going_with(&self, layout: &Layout, at: usize) -> Option<BitSet<W>> {
        let region = self.grid.region(Some(layout.0[at]).filter(|&own| own != Layout::OUTSIDE)?.into());
        let staying = Some(self.largest_piece(region - BitSet::only(at))).filter(|piece| !piece.is_empty())?;
        let going = self.grid.pieces(region - staying).find(|piece| piece.contains(at))?;
        (going & self.given).is_empty().then_some(going)
    }

    pub fn moves(&mut self, layout: &Layout) -> Vec<Move<W>> {
        self.lay(layout);
        let mut moves = vec![];
        for (at, &own) in layout.0.iter().enumerate() {
            let beside = Regions::beside(at, self.grid.n).map(|next| layout.0[next]);
            let others =
                beside.filter(|&other| other != own && other != Layout::OUTSIDE).sorted().dedup().collect_vec();
            if !others.is_empty()
                && let Some(squares) = self.going_with(layout, at)
            {
                moves.extend(others.into_iter().map(|to| Move { squares, to }));
            }
        }
        moves
    }

    /// The squares that are cut off from the largest piece of their region.
    fn strays(&mut self, layout: &Layout) -> usize {
        self.lay(layout);
        let regions = (0..self.grid.n).map(|number| self.grid.region(number));
        regions.map(|region| region.len() - self.largest_piece(region).len()).sum()
    }

    /// The draft with every region in one piece. Pieces are bridged, or given to a neighbour, whichever moves fewer squares.
    pub fn connected(&mut self, random: &mut Rng) -> Result<Layout> {
        let mut layout = self.first.clone();
        while let strays @ 1.. = self.strays(&layout) {
            let mut moves = self.moves(&layout);
            random.shuffle(&mut moves);
            let judged = moves.into_iter().map(|change| layout.after(change)).filter_map(|next| {
                let left = self.strays(&next);
                (left < strays).then(|| (self.distance(&next) + left, next))
            });
            let stuck = || Error::Invalid("no way is found to connect the regions of this draft".into());
            layout = judged.min_by_key(|(cost, _)| *cost).ok_or_else(stuck)?.1;
        }
        Ok(layout)
    }

    /// A layout after up to `count` random moves toward the draft.
    pub fn taken_back(&mut self, layout: &Layout, count: usize, random: &mut Rng) -> Layout {
        let mut layout = layout.clone();
        for _ in 0..count {
            let (mut moves, distance) = (self.moves(&layout), self.distance(&layout));
            moves.retain(|&change| self.distance_after(&layout, distance, change) < distance);
            let Some(change) = random.choice(moves) else { break };
            layout = layout.after(change);
        }
        layout
    }
}
