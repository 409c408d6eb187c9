//! Branch and bound with cliques alone, as for the largest clique of a graph, raising the bound by one at a time.
//!
//! It branches only on the cells that the cliques leave uncovered, which are the first in the order. That should put
//! first the cells that exclude the most. Near the root, once every solution that keeps some cell has been dealt
//! with, so has every one that keeps its image under a symmetry that fixes the cells already kept.

use itertools::Itertools;

use super::conflicts::{CellSet, Conflicts};
use super::dive::Node;
use super::pool::Pool;
use super::search::KeepSearch;
use crate::cover::forecast::Growth;
use crate::run::meter::Turn;

pub struct Cliques<const W: usize> {
    conflicts: Conflicts<W>,
    /// Nodes below which every solution has an image, the first to be searched last.
    roots: Vec<Node<W>>,
    pool: Pool<W>,
    /// The bound that is being proved, if one is.
    target: Option<u64>,
    bound: u64,
    growth: Growth,
}

impl<const W: usize> Cliques<W> {
    const SYMMETRIC_DEPTH: usize = 3;
    const MAX_ROOTS: usize = 20_000;

    /// The symmetries are a group, as images of the variables.
    pub fn new(conflicts: Conflicts<W>, symmetries: &[Vec<u32>]) -> Self {
        let cells = &conflicts.variables;
        let renumbered =
            |images: &Vec<u32>| cells.iter().map(|&variable| conflicts.cell_of(images[variable as usize])).collect();
        let symmetries: Vec<Vec<usize>> = symmetries.iter().filter_map(renumbered).collect();
        let root = Node { kept: CellSet::EMPTY, worth: 0, candidates: conflicts.from[0] };
        let mut search =
            Self { conflicts, roots: vec![], pool: Pool::new(), target: None, bound: 0, growth: Growth::default() };
        search.split(root, &symmetries.iter().collect_vec());
        search.roots.reverse();
        search
    }

    fn split(&mut self, mut node: Node<W>, symmetries: &[&Vec<usize>]) {
        let graph = self.conflicts.graph(node.kept, node.candidates);
        let is_worth_it = symmetries.len() > 1 && node.kept.len() < Self::SYMMETRIC_DEPTH;
        while let Some(cell) = node.candidates.first().filter(|_| is_worth_it && self.roots.len() < Self::MAX_ROOTS) {
            let (kept, worth) = (node.kept.with(cell), node.worth + self.conflicts.costs[cell]);
            let candidates = node.candidates.without(graph[cell].with(cell));
            let fixing = symmetries.iter().copied().filter(|images| images[cell] == cell).collect_vec();
            self.split(Node { kept, worth, candidates }, &fixing);
            node.candidates = node
                .candidates
                .without(symmetries.iter().map(|images| images[cell]).fold(CellSet::EMPTY, CellSet::with));
        }
        self.roots.push(node);
    }
}

impl<const W: usize> KeepSearch for Cliques<W> {
    fn name(&self) -> &'static str {
        "clique search"
    }

    fn advance(&mut self, turn: Turn, known: u64, ceiling: u64) -> Option<Vec<u32>> {
        let Self { conflicts, roots, pool, target, bound, growth } = self;
        let all = conflicts.forced_cost + u64::from(conflicts.costs.iter().sum::<u32>());
        if let Some(overtaken) = target.take_if(|target| *target <= known) {
            growth.abandon(overtaken, pool.spent);
            pool.open.clear();
        }
        pool.work(conflicts, turn, |pool| {
            if pool.best.1.is_some() {
                return false;
            } else if let Some(proved) = target.take() {
                growth.record(proved, pool.spent);
                *bound = proved;
            }
            let next = known.max(*bound) + 1;
            if next > ceiling.min(all) {
                return false;
            }
            // A solution that costs less than the target keeps more than this, and is optimal.
            let worth = (all - next) as u32;
            (pool.best, pool.enough, pool.spent, *target) = ((worth, None), worth + 1, 0, Some(next));
            pool.open.clone_from(roots);
            true
        });
        pool.best.1.or((known.max(*bound) == all).then_some(CellSet::EMPTY)).map(|kept| conflicts.removed(kept))
    }

    fn bound(&self) -> u64 {
        self.bound
    }

    fn forecast(&self, ceiling: u64) -> f64 {
        self.growth.forecast(self.target.map(|target| (target, self.pool.spent)), ceiling)
    }
}
