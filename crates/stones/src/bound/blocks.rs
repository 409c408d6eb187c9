//! Lower bounds from boxes that share no cell.
//!
//! A box needs what its lemma says, or what its pieces need after a straight cut. A cut takes one slab
//! or as many as fit, so a board of any size comes down to a few kinds of piece. On 6x7, six rows and
//! two columns show that eight stones must go:
//!
//! ```text
//! a a a a a g h
//! b b b b b g h
//! c c c c c g h
//! d d d d d g h
//! e e e e e g h
//! f f f f f . .
//! ```

use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::Trust;
use linefree_model::stones::{Block, Proof, SubBox};
use linefree_model::{Cell, Direction, Shape, Window};
use rustc_hash::FxHashMap;

use super::evidence::{Bound, Bounds};
use super::library::{Library, canonical_sides};
use crate::task::Task;

/// Offers to `bounds` what the lemmas prove for a board by packing or, on a torus, by averaging.
pub fn apply_lemmas(library: &Library, task: &Task, bounds: &mut Bounds) {
    let any_searched = library.lemmas(Trust::Any).any(|lemma| lemma.searched);
    for trust in [Trust::Checkable].into_iter().chain(any_searched.then_some(Trust::Any)) {
        match library.densest(trust) {
            Some(lemma) if task.torus => _ = bounds.offer(average(lemma, task)),
            Some(densest) => {
                _ = bounds.offer(Packer::new(library, densest, trust, task.shape.dimensions()).bound(task))
            }
            None => {}
        }
    }
}

fn average(lemma: &Arc<Bound>, task: &Task) -> Arc<Bound> {
    let volume = |shape: &Shape| shape.sides().iter().product::<usize>() as u128;
    let holes = (u128::from(lemma.value) * volume(&task.shape)).div_ceil(volume(&lemma.shape)) as u64;
    let value = holes.saturating_sub(task.empty.len() as u64);
    Bound::new(&task.shape, value, Proof::Average { lemma: 0 }, vec![lemma.clone()])
}

/// Along an axis of a key, whose side is `side`: `slabs` slabs of `width`, and the rest.
#[derive(Clone, Copy)]
struct Cut {
    axis: usize,
    side: usize,
    width: usize,
    slabs: usize,
}

/// Copies of one box.
struct Piece {
    corner: Vec<usize>,
    sides: Vec<usize>,
    copies: Vec<usize>,
    lemma: Arc<Bound>,
}

type Key = [usize; Shape::MAX_DIMENSIONS];

struct Packer<'a> {
    library: &'a Library,
    trust: Trust,
    dimensions: usize,
    widths: Vec<usize>,
    /// The widths of the box that is worth most.
    best_widths: Vec<usize>,
    best: FxHashMap<Key, (u64, Option<Cut>)>,
}

impl<'a> Packer<'a> {
    /// Once this many boxes are worked out, the rest are only cut into copies of one kind.
    const MAX_BOXES: usize = 20_000;

    fn new(library: &'a Library, densest: &Bound, trust: Trust, dimensions: usize) -> Self {
        let rising = |sides: Vec<usize>| sides.into_iter().chain([1]).sorted().dedup().collect();
        let widths = rising(library.lemmas(trust).flat_map(|lemma| lemma.shape.sides()).copied().collect());
        let best_widths = rising(library.k.map_or_else(|| densest.shape.sides().into(), |k| vec![k]));
        Self { library, trust, dimensions, widths, best_widths, best: FxHashMap::default() }
    }

    fn key(&self, sides: &[usize]) -> Key {
        let mut key = [1; Shape::MAX_DIMENSIONS];
        key[..sides.len()].copy_from_slice(sides);
        if self.library.turns {
            key.sort_unstable_by(|a, b| b.cmp(a));
        }
        key
    }

    fn solve(&mut self, sides: Key) -> (u64, Option<Cut>) {
        if let Some(&known) = self.best.get(&sides) {
            return known;
        }
        let long = (0..self.dimensions).filter(|&axis| sides[axis] > 1).collect_vec();
        let longest = long.iter().copied().rev().max_by_key(|&axis| sides[axis]);
        let mut best = (self.library.get(&sides[..self.dimensions], self.trust).map_or(0, |lemma| lemma.value), None);
        let widths = if self.best.len() < Self::MAX_BOXES { &self.widths } else { &self.best_widths }.clone();
        // Trying every cut is affordable only in few dimensions.
        let (cut_axes, short) = match long.len() {
            _ if self.library.k.is_some_and(|k| sides[0] < k) => (vec![], 0),
            0..=2 => (long, 64),
            3 => (long, 24),
            _ => (longest.into_iter().collect(), 0),
        };
        let turns = self.library.turns;
        for axis in cut_axes.into_iter().rev().filter(|&axis| !turns || axis == 0 || sides[axis] != sides[axis - 1]) {
            let side = sides[axis];
            let mut value = |length: usize| {
                let mut piece = sides;
                piece[axis] = length;
                if length == 0 { 0 } else { self.solve(self.key(&piece)).0 }
            };
            for &width in widths.iter().take_while(|&&width| width < side) {
                let (most, each) = (side / width, value(width));
                for slabs in [most, most - 1, usize::from(side <= short)].into_iter().filter(|&slabs| slabs > 0) {
                    let total = each * slabs as u64 + value(side - width * slabs);
                    if total > best.0 {
                        best = (total, Some(Cut { axis, side, width, slabs }));
                    }
                }
            }
        }
        self.best.insert(sides, best);
        best
    }

    fn pieces(&mut self, sides: &[usize]) -> Vec<Piece> {
        let whole = |sides: &[usize], lemma| Piece {
            corner: vec![0; sides.len()],
            sides: sides.to_vec(),
            copies: vec![1; sides.len()],
            lemma,
        };
        let (value, cut) = if sides.contains(&0) { (0, None) } else { self.solve(self.key(sides)) };
        let Some(Cut { axis, side, width, slabs }) = cut else {
            let lemma = self.library.get(sides, self.trust).filter(|_| value > 0);
            return lemma.map(|lemma| whole(sides, lemma.clone())).into_iter().collect();
        };
        let axis = sides.iter().position(|&other| other == side).filter(|_| self.library.turns).unwrap_or(axis);
        let with = |length: usize| [&sides[..axis], &[length], &sides[axis + 1..]].concat();
        let (slab, mut rest) = (with(width), self.pieces(&with(side - width * slabs)));
        let mut pieces = self.pieces(&slab);
        if slabs > 1 && pieces.iter().any(|piece| piece.sides[axis] * piece.copies[axis] != width) {
            // Its pieces would not repeat evenly, so the slab becomes a lemma of its own.
            pieces = vec![whole(&slab, blocks(&shape(&slab), pieces, &[]))];
        }
        pieces.iter_mut().for_each(|piece| piece.copies[axis] *= slabs);
        rest.iter_mut().for_each(|piece| piece.corner[axis] += width * slabs);
        pieces.extend(rest);
        pieces
    }

    fn bound(mut self, task: &Task) -> Arc<Bound> {
        let (pieces, value) = (self.pieces(task.shape.sides()), self.solve(self.key(task.shape.sides())).0);
        let are_few_windows = |k: usize| {
            value.saturating_mul(k as u64) <= 20_000 && pieces.iter().all(|piece| canonical_sides(&piece.sides) == [k])
        };
        if !task.empty.is_empty() || !self.library.k.is_some_and(are_few_windows) {
            return blocks(&task.shape, pieces, &task.empty);
        }
        let mut windows = Vec::new();
        for piece in &pieces {
            let steps: Vec<i8> = piece.sides.iter().map(|&side| i8::from(side > 1)).collect();
            let direction = Direction::try_from(steps).expect("a row runs along one axis");
            windows.extend(shape(&piece.copies).cells().map(|copy| {
                let start =
                    Cell((0..copy.len()).map(|axis| piece.corner[axis] + copy[axis] * piece.sides[axis]).collect());
                Window { start, direction: direction.clone() }
            }));
        }
        Bound::new(&task.shape, windows.len() as u64, Proof::DisjointWindows(windows), vec![])
    }
}

fn shape(sides: &[usize]) -> Shape {
    Shape::new(sides).expect("a piece of a box is a box")
}

/// The bound of these pieces, less the cells in them that are empty already.
fn blocks(board: &Shape, pieces: Vec<Piece>, empty: &[Cell]) -> Arc<Bound> {
    let (mut blocks, mut uses, mut needed, mut met) = (Vec::new(), Vec::new(), 0, 0);
    for Piece { corner, sides, copies, lemma } in pieces {
        let holds = |cell: &&Cell| {
            (0..cell.len()).all(|axis| cell[axis].wrapping_sub(corner[axis]) < sides[axis] * copies[axis])
        };
        met += empty.iter().filter(holds).count() as u64;
        needed += lemma.value * copies.iter().product::<usize>() as u64;
        blocks.push(Block {
            first: SubBox { corner: Cell(corner), shape: shape(&sides), lemma: uses.len() },
            copies: shape(&copies),
        });
        uses.push(lemma);
    }
    Bound::new(board, needed.saturating_sub(met), Proof::Blocks(blocks), uses)
}
