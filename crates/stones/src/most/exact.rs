//! Exhaustive search on bit sets, for small boxes.
//!
//! The cells still free are covered greedily by cliques, each good for one queen. A board that
//! beats the best must use a cell beyond the first few cliques, so only those cells are branched on.
//! Near the root, once every board with a queen on some cell has been dealt with, so has every board
//! with a queen on its image under a symmetry that fixes the queens already placed.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use linefree_model::stones::Mirror;
use linefree_run::{Budget, Result, Threads};
use rayon::prelude::*;

use super::Best;
use super::grid::AttackGraph;

pub(super) const MAX_CELLS: usize = 256;
/// Any subset of the symmetries is sound.
const MAX_SYMMETRIES: usize = 4096;
const SPLIT_DEPTH: usize = 3;

#[derive(Clone, Copy, PartialEq)]
struct Set([u64; MAX_CELLS / 64]);

impl Set {
    const EMPTY: Self = Self([0; MAX_CELLS / 64]);

    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.0[member / 64] |= 1 << (member % 64));
        set
    }

    fn first(self) -> Option<usize> {
        (0..self.0.len()).find(|&word| self.0[word] != 0).map(|word| 64 * word + self.0[word].trailing_zeros() as usize)
    }

    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&member| self.0[member / 64] ^= 1 << (member % 64)))
    }
}

/// Cells are renumbered, those that attack least first, which makes the greedy covers small.
struct Search<'a> {
    cells: Vec<usize>,
    attacks: Vec<Set>,
    alone: Vec<Set>,
    best: &'a Best<'a>,
    budget: &'a Budget,
    stopped: AtomicBool,
}

struct Task {
    queens: Vec<usize>,
    free: Set,
}

/// Offers every better board that it meets, and says whether it saw them all.
pub(super) fn exhaust(grid: &AttackGraph, best: &Best, budget: &Budget) -> Result<bool> {
    let mut cells: Vec<usize> = (0..grid.volume).collect();
    cells.sort_by_cached_key(|&cell| grid.neighbours(cell).len());
    let mut rank = vec![0; grid.volume];
    cells.iter().enumerate().for_each(|(position, &cell)| rank[cell] = position);
    let attacks = cells.iter().map(|&cell| Set::of(grid.neighbours(cell).iter().map(|&other| rank[other]))).collect();
    let shape = grid.shape();
    let renumbered = |images: Vec<u32>| cells.iter().map(|&cell| rank[images[cell] as usize]).collect::<Vec<usize>>();
    let symmetries: Vec<_> =
        Mirror::all(shape).take(MAX_SYMMETRIES).filter_map(|mirror| mirror.images(shape)).map(renumbered).collect();

    let alone = (0..grid.volume).map(|cell| Set::of([cell])).collect();
    let search = Search { cells, attacks, alone, best, budget, stopped: AtomicBool::new(false) };
    let mut tasks = vec![];
    let root = Task { queens: vec![], free: Set::of(0..grid.volume) };
    search.split(root, &symmetries.iter().collect::<Vec<_>>(), &mut tasks);
    let extend = |nodes: &mut u64, mut task: Task| search.extend(&mut task.queens, task.free, nodes);
    budget.in_parallel(|| tasks.into_iter().par_bridge().for_each_with(0, extend))?;
    Ok(!search.stopped.into_inner())
}

impl Search<'_> {
    fn free_after(&self, cell: usize, free: Set) -> Set {
        free.without(self.attacks[cell]).without(self.alone[cell])
    }

    fn split(&self, mut task: Task, symmetries: &[&Vec<usize>], tasks: &mut Vec<Task>) {
        if symmetries.len() == 1 || task.queens.len() == SPLIT_DEPTH || task.free == Set::EMPTY {
            return tasks.push(task);
        }
        let images = |cell: usize| Set::of(symmetries.iter().map(|symmetry| symmetry[cell]));
        let mut order: Vec<usize> = task.free.members().collect();
        order.sort_by_cached_key(|&cell| std::cmp::Reverse((images(cell).members().count(), cell)));
        for cell in order {
            if task.free.and(self.alone[cell]) != Set::EMPTY {
                let fixing: Vec<_> = symmetries.iter().copied().filter(|symmetry| symmetry[cell] == cell).collect();
                let queens = [&task.queens[..], &[cell]].concat();
                self.split(Task { queens, free: self.free_after(cell, task.free) }, &fixing, tasks);
                task.free = task.free.without(images(cell));
            }
        }
    }

    fn extend(&self, queens: &mut Vec<usize>, mut free: Set, nodes: &mut u64) {
        *nodes += 1;
        if nodes.is_multiple_of(4096) && self.budget.exhausted() {
            self.stopped.store(true, Relaxed);
        }
        if self.stopped.load(Relaxed) {
            return;
        }
        if queens.len() > self.best.placed() {
            self.best.offer_board(queens.iter().map(|&queen| self.cells[queen]).collect());
        }
        let mut beyond = free;
        for _ in queens.len()..self.best.placed() {
            let mut candidates = beyond;
            while let Some(cell) = candidates.first() {
                beyond = beyond.without(self.alone[cell]);
                candidates = candidates.and(self.attacks[cell]);
            }
        }
        free = free.without(beyond);
        // A board is met in the branch of its last cell beyond the cliques.
        for cell in beyond.members() {
            queens.push(cell);
            self.extend(queens, self.free_after(cell, free), nodes);
            queens.pop();
            free = free.or(self.alone[cell]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use linefree_model::queens::MostProblem;
    use linefree_run::Cancel;

    /// In a full run local search finds the optimum first, which would hide a search that prunes too much.
    #[test]
    fn finds_the_optimum_with_no_help() {
        for (shape, most) in [("3x3", 2), ("9x9", 9), ("4x4x4", 7), ("5x5x5", 13), ("6x6x6", 21), ("3x3x3x3x3", 11)] {
            let (grid, budget) =
                (AttackGraph::new(MostProblem::new(shape.parse().unwrap()).unwrap()), Budget::default());
            let best = Best::new(&grid, &budget, Cancel::default());
            assert!(exhaust(&grid, &best, &budget).unwrap());
            assert_eq!(best.placed(), most, "{shape}");
        }
    }
}
