//! Branch and bound with cliques alone, as for the largest clique of a graph.
//!
//! It branches only on the cells that the cliques leave uncovered, which are the first in the order. That should put
//! first the cells that exclude the most. Near the root, once every solution that keeps some cell has been dealt
//! with, so has every one that keeps its image under a symmetry that fixes the cells already kept.
//!
//! Its size is forecast by Knuth's method: a random path down the tree stands for as many nodes as it was unlikely.

use fastrand::Rng;
use itertools::Itertools;
use linefree_run::meter::Turn;

use super::conflicts::{CellSet, Conflicts};
use super::dive::{Node, uncovered};
use super::list::{Batches, optima};
use super::pool::Pool;
use super::search::{CLIQUES, KeepSearch};

pub struct Cliques<const W: usize> {
    conflicts: Conflicts<W>,
    /// Nodes below which every solution has an image.
    roots: Vec<Node<W>>,
    pool: Pool<W>,
    is_over: bool,
    rng: Rng,
    /// The random paths since the best solution last changed, and the sum of their estimates.
    probes: (u32, f64),
}

impl<const W: usize> Cliques<W> {
    const SYMMETRIC_DEPTH: usize = 3;
    const MAX_ROOTS: usize = 20_000;
    /// One random path is taken for so many ticks of a turn, which is a few percent of them.
    const TICKS_A_PROBE: u64 = 300_000;

    /// The symmetries are a group, as images of the variables.
    pub fn new(conflicts: Conflicts<W>, symmetries: &[Vec<u32>]) -> Self {
        let cells = &conflicts.variables;
        let renumbered =
            |images: &Vec<u32>| cells.iter().map(|&variable| conflicts.cell_of(images[variable as usize])).collect();
        let symmetries: Vec<Vec<usize>> = symmetries.iter().filter_map(renumbered).collect();
        let root = Node { kept: CellSet::EMPTY, worth: 0, candidates: conflicts.from[0] };
        let (pool, rng) = (Pool::new(), Rng::with_seed(0));
        let mut search = Self { conflicts, roots: vec![], pool, is_over: false, rng, probes: (0, 0.0) };
        search.split(root, &symmetries.iter().collect_vec());
        search.pool.open.extend(search.roots.iter().rev());
        search.pool.enough = u32::MAX;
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

    /// The ticks of the whole search, if all of it were like one random path.
    fn probe(&mut self) -> f64 {
        let (conflicts, best) = (&self.conflicts, self.pool.best.0);
        let (mut choices, mut nodes, mut ticks) = (self.roots.clone(), 1.0, 0.0);
        // The tree below a node grows steeply with its candidates, so those with many are taken more often.
        let odds = |node: &Node<W>| (node.candidates.len() as f64 + 1.0).powi(6);
        while !choices.is_empty() {
            let total: f64 = choices.iter().map(odds).sum();
            let mut luck = self.rng.f64() * total;
            let is_chosen = |node: &&Node<W>| {
                luck -= odds(node);
                luck < 0.0
            };
            let Some(&Node { kept, worth, mut candidates }) = choices.iter().find(is_chosen) else { break };
            nodes *= total / odds(&Node { kept, worth, candidates });
            ticks += nodes * conflicts.ticks(kept.last().unwrap_or(0), candidates) as f64;
            let graph = conflicts.graph(kept, candidates);
            choices.clear();
            uncovered(conflicts, candidates, best.saturating_sub(worth), &graph).for_each(|cell| {
                candidates = candidates.without(conflicts.alone[cell]);
                choices.push(Node {
                    kept: kept.with(cell),
                    worth: worth + conflicts.costs[cell],
                    candidates: candidates.without(graph[cell]),
                });
            });
        }
        ticks
    }
}

impl<const W: usize> KeepSearch for Cliques<W> {
    fn name(&self) -> &'static str {
        CLIQUES
    }

    fn advance(&mut self, turn: Turn, ceiling: u64) -> Option<Vec<u32>> {
        let worth = self.conflicts.cost_of_all().saturating_sub(ceiling) as u32;
        if worth > self.pool.best.0 {
            (self.pool.best, self.probes) = ((worth, None), (0, 0.0));
        }
        for _ in 0..1 + (turn.ticks / Self::TICKS_A_PROBE).min(1000) * u64::from(self.probes.0 < 20_000) {
            self.probes = (self.probes.0 + 1, self.probes.1 + self.probe());
        }
        let is_over = &mut self.is_over;
        self.pool.work(&self.conflicts, turn, |_| {
            *is_over = true;
            false
        });
        let kept = self.pool.best.1.or((self.pool.best.0 == 0).then_some(CellSet::EMPTY));
        kept.filter(|_| self.is_over).map(|kept| self.conflicts.removed(kept))
    }

    fn bound(&self) -> u64 {
        if self.is_over { self.conflicts.cost_of_all() - u64::from(self.pool.best.0) } else { 0 }
    }

    fn optima(self: Box<Self>, optimum: u64, _: Turn) -> Batches {
        optima(self.conflicts, None, optimum)
    }

    fn forecast(&self) -> f64 {
        (self.probes.1 / f64::from(self.probes.0.max(1))).max(self.pool.spent as f64)
    }
}
