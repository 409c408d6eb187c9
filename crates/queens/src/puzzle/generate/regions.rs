//! Region puzzles, by annealing.
//!
//! Regions are grown round a solution. A move gives one empty square to a neighbouring region, so that solution stays.
//! The cost is the free squares that the steps of the level leave, with a charge for an ill look. At none, those steps solve
//! the puzzle, which proves its solution unique. A walk among such puzzles then goes on until simpler steps fail.
//! Cases take too long to be part of the cost, so a hard puzzle is one that is met on the way and that they finish.

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::queens::{Level, QueensProblem, Regions};
use linefree_run::Budget;
use linefree_run::bits::BitSet;

use super::super::grid::{Grid, Position};
use super::shapes::{self, Shape};

/// What things cost, against one free square: a fault and a side of a square in the outlines (see [`shapes::judge`]), and on
/// the walk each row's worth of squares that easy steps settle.
const FAULT: f64 = 8.0;
const OUTLINE: f64 = 0.25;
const EASE: f64 = 3.0;
/// The temperature until the puzzle is solved, and on the walk after that.
const TEMPERATURES: [f64; 2] = [0.8, 2.0];
/// An attempt draws so many moves for each square and region. Starting afresh is then quicker than going on.
const MOVES: usize = 40;
/// Cases are tried only where at most so many squares are left for each star, since they seldom settle more.
const NEARLY_SOLVED: usize = 5;

struct Draft<const W: usize> {
    grid: Grid<W>,
    stars: BitSet<W>,
    shapes: Vec<Shape>,
}

impl<const W: usize> Draft<W> {
    /// Gives a square to a region, and says whose it was.
    fn give(&mut self, at: usize, region: usize) -> usize {
        let old = self.grid.line(at, 2);
        self.grid.move_to_region(at, region);
        for changed in [old, region] {
            self.shapes[changed] = Shape::of(self.grid.region(changed), self.grid.n);
        }
        old
    }

    /// A square and its new region, unless the one that was drawn cannot move.
    fn propose(&self, random: &mut Rng) -> Option<(usize, usize)> {
        let n = self.grid.n;
        let at = random.usize(..n * n);
        let (old, new) = (self.grid.line(at, 2), self.grid.line(Regions::beside(at, n).nth(random.usize(..4))?, 2));
        let stays_whole = || self.grid.pieces(self.grid.region(old) - BitSet::only(at)).nth(1).is_none();
        (old != new && !self.stars.contains(at) && stays_whole()).then_some((at, new))
    }

    /// The cost, the faults and the position at which the plain steps end. `None` if the cost is above `allowed`.
    fn assess(&self, level: Option<Level>, is_walking: bool, allowed: f64) -> Option<(f64, usize, Position<W>)> {
        let (grid, n) = (&self.grid, self.grid.n);
        let (faults, outline) = shapes::judge(&self.shapes, grid.stars.into());
        let mut cost = FAULT * faults as f64 + OUTLINE * outline as f64;
        if cost > allowed || is_walking && faults > 0 {
            return None;
        }
        let mut position = grid.position(BitSet::EMPTY);
        if is_walking {
            cost += EASE * (n * n - grid.settle_at(&mut position, Level::Easy)) as f64 / n as f64;
        }
        let plain = level.map_or(Level::Medium, |level| level.min(Level::Medium));
        (cost <= allowed).then(|| (cost + grid.settle_at(&mut position, plain) as f64, faults, position))
    }

    /// Whether this is a puzzle of the level, given where the plain steps end.
    fn has_level(&self, level: Option<Level>, mut end: Position<W>) -> bool {
        let (grid, left) = (&self.grid, end.free.len());
        match level {
            Some(Level::Hard) => {
                (1..=NEARLY_SOLVED * self.stars.len()).contains(&left) && grid.settle_at(&mut end, Level::Hard) == 0
            }
            _ => left == 0 && grid.needs(BitSet::EMPTY, level),
        }
    }
}

fn with_regions(board: &QueensProblem, regions: impl Iterator<Item = usize>) -> QueensProblem {
    let mut puzzle = board.clone();
    let labels = ('A'..='Z').take(board.n).map(String::from).collect();
    puzzle.regions = Some(Regions { labels, squares: shapes::numbered(regions).into_iter().map(u32::from).collect() });
    puzzle.set_stars(board.per_row());
    puzzle
}

pub fn attempt<const W: usize>(
    board: &QueensProblem,
    stars: BitSet<W>,
    level: Option<Level>,
    random: &mut Rng,
    budget: &Budget,
) -> Option<QueensProblem> {
    let (n, per_row) = (board.n, board.per_row());
    let grown = shapes::grow(n, &stars.iter().collect_vec(), per_row, random)?;
    let grid = Grid::<W>::new(&with_regions(board, grown.into_iter()));
    let shapes = grid.units[2 * n..].iter().map(|&region| Shape::of(region, n)).collect();
    let mut draft = Draft { grid, stars, shapes };
    let (mut cost, mut is_walking) = (f64::INFINITY, false);
    for _ in (0..MOVES * n.pow(3)).take_while(|_| !budget.exhausted()) {
        let Some((at, region)) = draft.propose(random) else { continue };
        let old = draft.give(at, region);
        // Nearly an exponential distribution, with no logarithm, which differs between systems.
        let luck = f64::from(random.u64(..).leading_zeros()) + random.f64();
        let allowed = cost + TEMPERATURES[usize::from(is_walking)] * luck;
        match draft.assess(level, is_walking, allowed) {
            Some((_, 0, end)) if draft.has_level(level, end) => {
                return Some(with_regions(board, (0..n * n).map(|at| draft.grid.line(at, 2))));
            }
            Some((_, 0, end)) if end.free.is_empty() && !is_walking => (cost, is_walking) = (f64::INFINITY, true),
            Some((new, _, end)) if new <= allowed && (end.free.is_empty() || !is_walking) => cost = new,
            _ => _ = draft.give(at, old),
        }
    }
    None
}
