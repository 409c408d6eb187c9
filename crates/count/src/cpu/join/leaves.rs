//! Sorting placements into leaves of 512 that have many busy diagonals in common.
//!
//! A placement of the other quarter that uses any of these clashes with the whole leaf, and is never tested
//! against it. The choice is greedy: narrow the pool to those on the best diagonal, and so on while a leaf's
//! worth is left. A narrowed pool gives up only its best half. The rest goes back, since most of it will find
//! more in common with other placements.

use std::ops::Range;

use linefree_run::Budget;

use super::super::vector::Lanes;
use super::pool::Pool;

pub(super) const LANES: usize = 512;

/// A stretch of the pool, and diagonals that all its placements use.
#[derive(Clone)]
pub(super) struct Leaf {
    pub placements: Range<usize>,
    pub shared: u64,
}

/// The pool, narrowed to the placements that use the `shared` diagonals.
struct Node {
    shared: u64,
    /// Its placements reach from here to the leaves so far, which are at the end of the pool.
    start: usize,
    /// It is given up once the leaves reach back this far.
    enough: usize,
    /// How many of its placements use each diagonal.
    using: [u32; 64],
}

/// Reorders the placements, and gives their leaves. All but the last are full. `traffic` is the share of the other
/// quarter's placements on each diagonal.
#[inline(always)]
pub(super) fn sort<L: Lanes>(pool: &mut Pool, traffic: &[f32; 64], budget: &Budget) -> Option<Vec<Leaf>> {
    let all = pool.len();
    let worth = traffic.map(|share| -(1.0 - share.min(0.9)).ln());
    let busiest = traffic.iter().copied().fold(0.0, f32::max);
    let busy = [0.6, 0.75, 0.85].map(|level| (0..64).map(|at| u64::from(traffic[at] > level * busiest) << at).sum());
    let mut nodes = vec![Node { shared: 0, start: 0, enough: 0, using: pool.usage::<L>(0..all) }];
    let (mut spare, mut ranks, mut leaves, mut end) = (Pool::default(), vec![], vec![], all);
    while let Some(node) = nodes.last() {
        let (left, last) = (node.start..end, end < LANES);
        if end <= node.enough || left.len() < LANES && !last {
            nodes.pop();
        } else if let Some(diagonal) = node.best_diagonal(left.len(), &worth) {
            if left.len() > 64 * LANES && budget.exhausted() {
                return None;
            }
            let count = node.using[diagonal] as usize;
            pool.send_back::<L>(diagonal, left, count, &mut spare);
            let (shared, using) = (node.shared | 1 << diagonal, pool.usage::<L>(end - count..end));
            nodes.push(Node { shared, start: end - count, enough: end - count.div_ceil(2), using });
        } else {
            let placements = end - left.len().min(LANES)..end;
            pool.send_loners_back(left, busy, &mut spare, &mut ranks);
            leaves.push(Leaf { placements: placements.clone(), shared: node.shared });
            end = placements.start;
            let gone = pool.usage::<L>(placements);
            for node in &mut nodes {
                node.using.iter_mut().zip(gone).for_each(|(left, gone)| *left -= gone);
            }
        }
    }
    Some(leaves)
}

impl Node {
    /// The diagonal that dismisses the most of the other quarter for the placements that it loses, if any leaves a leaf.
    #[inline(always)]
    fn best_diagonal(&self, placements: usize, worth: &[f32; 64]) -> Option<usize> {
        let merit =
            |&diagonal: &usize| worth[diagonal] / (1e-3 + (placements as f32 / self.using[diagonal] as f32).ln());
        let open = |&diagonal: &usize| {
            self.shared >> diagonal & 1 == 0 && self.using[diagonal] as usize >= LANES.min(placements)
        };
        (0..64)
            .filter(open)
            .map(|diagonal| (merit(&diagonal), diagonal))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, diagonal)| diagonal)
    }
}
