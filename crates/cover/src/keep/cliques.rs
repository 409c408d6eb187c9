//! Branch and bound with cliques alone, as for the largest clique of a graph.
//!
//! It branches only on the cells that the cliques leave uncovered, which are the first in the order. That should put
//! first the cells that exclude the most. Near the root, once every solution that keeps some cell has been dealt
//! with, so has every one that keeps its image under a symmetry that fixes the cells already kept.
//!
//! Its size is forecast by Knuth's method: a random path down the tree stands for as many nodes as it was unlikely.

use fastrand::Rng;
use itertools::Itertools;
use linefree_run::Result;
use linefree_run::bits::BitSet;
use linefree_run::engine::{Engine, Forecast, Share};
use linefree_run::meter::Turn;
use linefree_run::notebook::Notes;
use linefree_run::pool::Pool;

use super::conflicts::Conflicts;
use super::dive::{Node, uncovered};
use super::dives::{self, Aim, Probes};
use super::noted::Bookmark;
use crate::client::{Client, Trust};

/// What certificates call this search.
pub const CLIQUES: &str = "clique search";

pub struct Cliques<const W: usize> {
    conflicts: Conflicts<W>,
    /// Nodes below which every solution has an image.
    roots: Vec<Node<W>>,
    pool: Pool<Node<W>, Aim<W>>,
    rng: Rng,
    /// Since the best solution last changed.
    probes: Probes,
    bookmark: Bookmark,
}

impl<const W: usize> Cliques<W> {
    const SYMMETRIC_DEPTH: usize = 3;
    const MAX_ROOTS: usize = 20_000;
    /// One random path is taken for so many ticks of a turn, which is a few percent of them.
    const TICKS_A_PROBE: u64 = 300_000;

    /// The symmetries are a group, as images of the variables.
    pub fn new(conflicts: Conflicts<W>, symmetries: &[Vec<u32>], notes: &Notes) -> Self {
        let cells = &conflicts.variables;
        let renumbered =
            |images: &Vec<u32>| cells.iter().map(|&variable| conflicts.cell_of(images[variable as usize])).collect();
        let symmetries: Vec<Vec<usize>> = symmetries.iter().filter_map(renumbered).collect();
        let root = Node::root(&conflicts);
        let (pool, rng) = (Pool::new(vec![], Aim::ANY), Rng::with_seed(0));
        let bookmark = Bookmark::new(notes, "cliques");
        let mut search = Self { conflicts, roots: vec![], pool, rng, probes: Probes::default(), bookmark };
        search.split(root, &symmetries.iter().collect_vec());
        search.pool.give(search.roots.iter().rev().copied());
        search
    }

    fn split(&mut self, mut node: Node<W>, symmetries: &[&Vec<usize>]) {
        let graph = self.conflicts.graph(node.kept, node.candidates);
        let is_worth_it = symmetries.len() > 1 && node.kept.len() < Self::SYMMETRIC_DEPTH;
        while let Some(cell) = node.candidates.first().filter(|_| is_worth_it && self.roots.len() < Self::MAX_ROOTS) {
            let (kept, worth) = (node.kept.with(cell), node.worth + self.conflicts.costs[cell]);
            let candidates = node.candidates - graph[cell].with(cell);
            let fixing = symmetries.iter().copied().filter(|images| images[cell] == cell).collect_vec();
            self.split(Node { kept, worth, candidates }, &fixing);
            node.candidates -= symmetries.iter().map(|images| images[cell]).fold(BitSet::EMPTY, BitSet::with);
        }
        self.roots.push(node);
    }

    /// The ticks of the whole search, if all of it were like one random path.
    fn probe(&mut self, best: u32) -> f64 {
        let conflicts = &self.conflicts;
        let (mut choices, mut nodes, mut ticks) = (self.roots.clone(), 1.0, 0.0);
        while let Some((Node { kept, worth, mut candidates }, rarity)) = Node::choose(&choices, &mut self.rng) {
            nodes *= rarity;
            ticks += nodes * conflicts.ticks(kept.last().unwrap_or(0), candidates) as f64;
            let graph = conflicts.graph(kept, candidates);
            choices.clear();
            uncovered(conflicts, candidates, best.saturating_sub(worth), &graph).for_each(|cell| {
                candidates -= conflicts.alone[cell];
                choices.push(Node {
                    kept: kept.with(cell),
                    worth: worth + conflicts.costs[cell],
                    candidates: candidates - graph[cell],
                });
            });
        }
        ticks
    }
}

impl<'a, const W: usize> Engine<dyn Client + 'a> for Cliques<W> {
    fn share(&self, client: &dyn Client) -> Option<Share> {
        (client.bound(Trust::Any) < client.ceiling()).then(|| Share::Proving(client.percent()))
    }

    fn forecast(&self, _: &dyn Client) -> Forecast {
        self.probes.forecast(&self.pool)
    }

    fn advance(&mut self, turn: Turn, client: &mut (dyn Client + 'a)) -> Result<()> {
        self.bookmark.take_up::<W, ()>(&self.conflicts, &self.pool)?;
        if dives::raise_aim(&self.pool, &self.conflicts, client) {
            self.probes = Probes::default();
        }
        let best = self.pool.stock().notes.best.0;
        for _ in 0..1 + (turn.ticks / Self::TICKS_A_PROBE).min(1000) * u64::from(self.probes.paths < 20_000) {
            let ticks = self.probe(best);
            self.probes.add(ticks);
        }
        dives::work(&self.pool, &self.conflicts, turn, |_| {});
        self.bookmark.note(&self.conflicts, &self.pool, turn, &());
        dives::offer_optimum(&self.pool, &self.conflicts, CLIQUES, client);
        Ok(())
    }
}
