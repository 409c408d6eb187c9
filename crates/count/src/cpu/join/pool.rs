//! Sorting placements into leaves of 512 that have many busy diagonals in common.
//!
//! A placement of the other quarter that uses any of these clashes with the whole leaf, and is never tested
//! against it. The choice is greedy: narrow the pool to those on the best diagonal, and so on while a leaf's
//! worth is left. A narrowed pool gives up only its best half. The rest goes back, since most of it will find
//! more in common with other placements.

use std::hint::select_unpredictable;
use std::ops::Range;

use linefree_run::Budget;

pub(super) const LANES: usize = 512;

/// The diagonals of each placement, and its group.
#[derive(Default)]
pub(super) struct Pool {
    pub diagonals: Vec<u64>,
    pub groups: Vec<u16>,
}

/// A stretch of the pool, and diagonals that all its placements use.
#[derive(Clone)]
pub(super) struct Leaf {
    pub placements: Range<usize>,
    pub shared: u64,
}

/// The pool, narrowed to the placements that use the `shared` diagonals.
struct Node {
    shared: u64,
    /// Its placements start where the leaves so far end.
    end: usize,
    /// It is given up once the leaves reach this far.
    enough: usize,
    /// How many of its placements use each diagonal.
    using: [u32; 64],
}

impl Pool {
    /// Reorders the placements, and gives their leaves. All but the last are full. `traffic` is the share of the other
    /// quarter's placements on each diagonal.
    #[inline(always)]
    pub fn sort(&mut self, traffic: &[f32; 64], budget: &Budget) -> Option<Vec<Leaf>> {
        let all = self.diagonals.len();
        let worth = traffic.map(|share| -(1.0 - share.min(0.9)).ln());
        let busiest = traffic.iter().copied().fold(0.0, f32::max);
        let busy = [0.3, 0.55, 0.8].map(|level| (0..64).map(|at| u64::from(traffic[at] > level * busiest) << at).sum());
        let mut spare = Self { diagonals: vec![0; all], groups: vec![0; all] };
        let mut nodes = vec![Node { shared: 0, end: all, enough: all, using: usage(&self.diagonals) }];
        let (mut leaves, mut start) = (vec![], 0);
        while let Some(node) = nodes.last() {
            let (left, last) = (start..node.end, all - start < LANES);
            if start >= node.enough || left.len() < LANES && !last {
                nodes.pop();
            } else if let Some(diagonal) = node.best_diagonal(left.len(), &worth) {
                if left.len() > 64 * LANES && budget.exhausted() {
                    return None;
                }
                let count = node.using[diagonal] as usize;
                self.bring_forward(diagonal, left, &mut spare);
                let (shared, using) = (node.shared | 1 << diagonal, usage(&self.diagonals[start..][..count]));
                nodes.push(Node { shared, end: start + count, enough: start + count.div_ceil(2), using });
            } else {
                let placements = start..node.end.min(start + LANES);
                self.bring_loners_forward(left, busy);
                leaves.push(Leaf { placements: placements.clone(), shared: node.shared });
                start = placements.end;
                let gone = usage(&self.diagonals[placements]);
                for node in &mut nodes {
                    node.using.iter_mut().zip(gone).for_each(|(left, gone)| *left -= gone);
                }
            }
        }
        Some(leaves)
    }

    /// Moves the placements that use a diagonal to the front of a stretch, without a branch.
    #[inline(always)]
    fn bring_forward(&mut self, diagonal: usize, stretch: Range<usize>, spare: &mut Self) {
        let (mut front, mut back) = (0, stretch.len());
        let (diagonals, groups) = (&mut self.diagonals[stretch.clone()], &mut self.groups[stretch]);
        let (sorted_diagonals, sorted_groups) = (&mut spare.diagonals[..back], &mut spare.groups[..back]);
        for (&used, &group) in diagonals.iter().zip(&*groups) {
            let uses = (used >> diagonal & 1) as usize;
            back -= 1 - uses;
            let place = select_unpredictable(uses == 1, front, back);
            (sorted_diagonals[place], sorted_groups[place]) = (used, group);
            front += uses;
        }
        diagonals.copy_from_slice(sorted_diagonals);
        groups.copy_from_slice(sorted_groups);
    }

    /// Sorts a stretch by how many busy diagonals a placement uses. Those with few would be the hardest to place later.
    #[inline(always)]
    fn bring_loners_forward(&mut self, stretch: Range<usize>, busy: [u64; 3]) {
        let (diagonals, groups) = (&mut self.diagonals[stretch.clone()], &mut self.groups[stretch]);
        let rank = |used: u64| busy.iter().map(|busy| (used & busy).count_ones() as usize).sum::<usize>().min(126);
        let placements: Vec<(u64, u16)> = diagonals.iter().copied().zip(groups.iter().copied()).collect();
        let mut places = [0; 128];
        for &(used, _) in &placements {
            places[rank(used) + 1] += 1;
        }
        for rank in 1..places.len() {
            places[rank] += places[rank - 1];
        }
        for (used, group) in placements {
            let place = &mut places[rank(used)];
            (diagonals[*place], groups[*place]) = (used, group);
            *place += 1;
        }
    }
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

/// How many of these words have each bit, counted in bytes, eight bits at a time.
#[inline(always)]
fn usage(words: &[u64]) -> [u32; 64] {
    let mut using = [0; 64];
    for chunk in words.chunks(240) {
        let mut sums = [0_u64; 8];
        for word in chunk {
            for (bit, bytes) in sums.iter_mut().enumerate() {
                *bytes += word >> bit & 0x0101_0101_0101_0101;
            }
        }
        for (bit, bytes) in sums.into_iter().enumerate() {
            for (byte, count) in bytes.to_le_bytes().into_iter().enumerate() {
                using[8 * byte + bit] += u32::from(count);
            }
        }
    }
    using
}
