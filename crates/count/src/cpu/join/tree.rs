//! The side of the join that lies across the vector: one quarter's placements on many rows and columns, in leaves of 512.
//!
//! Each branch of the tree names a diagonal that all placements below it use, so a placement of the other
//! quarter that uses it too need not go down there.

use std::ops::Range;

use linefree_run::Budget;
use linefree_run::bits::ones;

use super::super::quarter::{Form, Quarter, traffic};
use super::super::transpose::transpose;
use super::super::vector::{Bits512, Job, Vector, Vector256, routines};
use super::leaves::{self, LANES, Leaf};
use super::pool::Pool;

/// The tree in depth-first order. The depth is the number of branches above.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Branch { depth: u8, diagonal: u8 },
    Leaf { shared: u64 },
}

#[derive(Default)]
pub(super) struct Tree {
    pub steps: Vec<Step>,
    /// For each leaf: the lanes whose placement avoids each of the 2n diagonals, then all that have one.
    pub avoiding: Vec<Bits512>,
    /// For each leaf, the group of each lane. Groups are numbered by row set, then by column set.
    pub groups: Vec<[u16; LANES]>,
}

/// The tree of a first quarter.
pub(super) struct BuildTree<'a> {
    pub n: usize,
    pub colour: usize,
    /// That of the columns.
    pub parity: usize,
    pub rows: &'a [u32],
    pub columns: &'a [u32],
    /// The queens of a placement that will go down this tree.
    pub listed_queens: u32,
    pub budget: &'a Budget,
}

impl Job for BuildTree<'_> {
    type Output = Option<Tree>;
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Tree> {
        let mut pool = self.pool::<V::Vector256>()?;
        let traffic = traffic(self.n, self.colour, self.listed_queens);
        let mut leaves = leaves::sort::<V::Lanes>(&mut pool, &traffic, self.budget)?;
        let mut tree = Tree::default();
        arrange(&mut leaves, 0, &traffic, &mut tree.steps);
        tree.avoiding.reserve_exact(leaves.len() * (2 * self.n + 1));
        tree.groups.reserve_exact(leaves.len());
        for Leaf { placements, .. } in leaves {
            tree.add_leaf::<V>(self.n, &pool, placements);
        }
        Some(tree)
    }
}

impl BuildTree<'_> {
    #[inline(always)]
    fn pool<H: Vector256>(&self) -> Option<Pool> {
        let mut pool = Pool::default();
        for (row_set, &rows) in self.rows.iter().enumerate() {
            let mut quarter = Quarter::new(self.n, rows, self.parity, Form::Diagonals);
            for (column_set, &columns) in self.columns.iter().enumerate() {
                if self.budget.exhausted() {
                    return None;
                }
                let group = u16::try_from(row_set * self.columns.len() + column_set).expect("slicing keeps groups few");
                pool.extend(quarter.on::<H>(columns), group);
            }
        }
        Some(pool)
    }
}

/// Puts leaves that all have the diagonals `above` in the order of the steps. The commonest diagonal branches
/// first, so that one pass over a list serves many leaves.
fn arrange(mut leaves: &mut [Leaf], above: u64, traffic: &[f32; 64], steps: &mut Vec<Step>) {
    loop {
        let mut gains = [0.0; 64];
        for diagonal in leaves.iter().flat_map(|leaf| ones(leaf.shared & !above)) {
            gains[diagonal] += 1.0 + traffic[diagonal];
        }
        let best = (0..64).filter(|&diagonal| gains[diagonal] > 0.0).max_by(|&a, &b| gains[a].total_cmp(&gains[b]));
        let Some(diagonal) = best else { break };
        leaves.sort_by_key(|leaf| leaf.shared >> diagonal & 1 == 0);
        let below;
        (below, leaves) = leaves.split_at_mut(leaves.partition_point(|leaf| leaf.shared >> diagonal & 1 == 1));
        steps.push(Step::Branch { depth: above.count_ones() as u8, diagonal: diagonal as u8 });
        arrange(below, above | 1 << diagonal, traffic, steps);
    }
    steps.extend(leaves.iter().map(|_| Step::Leaf { shared: above }));
}

impl Tree {
    #[inline(always)]
    fn add_leaf<V: Vector>(&mut self, n: usize, pool: &Pool, placements: Range<usize>) {
        let (mut rows, mut present) = ([Bits512::default(); 64], Bits512::default());
        for (word, first) in placements.clone().step_by(64).enumerate() {
            let lanes = first..placements.end.min(first + 64);
            *present.word(word) = u64::MAX >> (64 - lanes.len());
            for (bits, used) in rows.iter_mut().zip(pool.diagonals(lanes)) {
                *bits.word(word) = !used;
            }
        }
        transpose::<V>(&mut rows);
        self.avoiding.extend_from_slice(&rows[..2 * n]);
        self.avoiding.push(present);
        let mut lanes = [0; LANES];
        lanes.iter_mut().zip(pool.groups(placements)).for_each(|(lane, group)| *lane = group);
        self.groups.push(lanes);
    }
}
