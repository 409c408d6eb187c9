//! Orderly search, after Read and Faradžev: the clique search for covers with more symmetries than can be listed.
//!
//! Cells are kept in rising order, and a set is followed only if no symmetry maps it to an earlier one, as in a dictionary.
//! The earliest image of a solution passes that test with each of its beginnings, so one of each class is reached.
//! The test is dear, so a node that a short dive can finish goes without it.

use fastrand::Rng;
use itertools::Itertools;
use linefree_run::Result;
use linefree_run::bits::BitSet;
use linefree_run::engine::{Engine, Forecast, Share};
use linefree_run::meter::{Meter, Turn};
use linefree_run::notebook::Notes;
use linefree_run::pool::{Pool, Stock, Taken};

use super::conflicts::{Conflicts, Graph, MAX_CELLS};
use super::dive::{Dive, Node, extend, uncovered};
use super::dives::{Aim, Probes, offer_optimum, raise_aim};
use super::noted::Bookmark;
use super::stabilisers::Stabilisers;
use crate::client::{Client, Trust};

/// What certificates call this search.
pub const ORDERLY: &str = "orderly search";

/// The ticks of the dive that is tried first, and about those of preparing it.
const SHORT_DIVE: u64 = 30_000;
const TICKS_A_NODE: u64 = 3000;
/// The percent of a turn that goes to the random paths of the forecast.
const PROBING: u64 = 5;

pub struct Orderly<const W: usize> {
    conflicts: Conflicts<W>,
    stabilisers: Stabilisers,
    pool: Pool<Node<W>, Aim<W>>,
    rng: Rng,
    /// Since the best solution last changed.
    probes: Probes,
    /// The ticks that those paths have taken beyond their share.
    overdrawn: u64,
    bookmark: Bookmark,
}

/// What one thread works with.
struct Worker<'a, const W: usize> {
    conflicts: &'a Conflicts<W>,
    stabilisers: Stabilisers,
    graphs: Vec<Graph<W>>,
}

impl<const W: usize> Orderly<W> {
    /// The generators are symmetries of the cover, as images of its variables.
    pub fn new(conflicts: Conflicts<W>, generators: &[Vec<u32>], notes: &Notes) -> Self {
        let cells = &conflicts.variables;
        let renumbered = |images: &Vec<u32>| {
            cells.iter().map(|&variable| Some(conflicts.cell_of(images[variable as usize])? as u8)).collect()
        };
        let stabilisers = Stabilisers::new(&generators.iter().filter_map(renumbered).collect_vec(), cells.len());
        let (pool, bookmark) = (Pool::new(vec![Node::root(&conflicts)], Aim::ANY), Bookmark::new(notes, "orderly"));
        Self { conflicts, stabilisers, pool, rng: Rng::with_seed(0), probes: Probes::default(), overdrawn: 0, bookmark }
    }

    pub fn symmetries(&self) -> f64 {
        self.stabilisers.order()
    }

    /// Knuth's forecast: a random path down the tree stands for as many nodes as it was unlikely.
    fn probe(&mut self, best: u32, allowed: u64) {
        let mut worker = Worker::new(&self.conflicts, &self.stabilisers);
        while self.overdrawn < allowed {
            let (mut choices, mut nodes, mut ticks) = (vec![Node::root(&self.conflicts)], 1.0, 0.0);
            while let Some((node, rarity)) = Node::choose(&choices, &mut self.rng) {
                let spent;
                (choices, spent) = worker.children(node, &mut (best, None));
                nodes *= rarity;
                ticks += nodes * spent as f64;
                self.overdrawn += spent;
            }
            self.probes.add(ticks);
        }
        self.overdrawn -= allowed;
    }
}

impl<'a, const W: usize> Worker<'a, W> {
    fn new(conflicts: &'a Conflicts<W>, stabilisers: &Stabilisers) -> Self {
        let graphs = vec![[BitSet::EMPTY; MAX_CELLS]; conflicts.variables.len() + 2];
        Self { conflicts, stabilisers: stabilisers.clone(), graphs }
    }

    fn work(&mut self, pool: &Pool<Node<W>, Aim<W>>, meter: &mut Meter) {
        while meter.running() {
            match pool.take(|stock| Some((stock.open.pop()?, stock.notes.best))) {
                Taken::Work((node, mut best)) => {
                    let (children, spent) = self.children(node, &mut best);
                    meter.spend(spent as usize);
                    pool.hand_back(|Stock { open, notes: aim, .. }| {
                        open.extend(children.into_iter().rev());
                        aim.spent += spent;
                        if best.0 > aim.best.0 {
                            aim.best = best;
                        }
                    });
                }
                Taken::Waited(ticks) => _ = meter.spend(ticks),
                Taken::Finished => return,
            }
        }
    }

    /// The nodes that are left to search below this one, and the ticks of finding them.
    fn children(&mut self, node: Node<W>, best: &mut (u32, Option<BitSet<W>>)) -> (Vec<Node<W>>, u64) {
        let conflicts = self.conflicts;
        let mut dive = Dive { best: *best, spent: TICKS_A_NODE, patience: SHORT_DIVE, ..Dive::new(conflicts) };
        self.graphs[0] = conflicts.graph(node.kept, node.candidates);
        extend(&mut dive, node, &mut self.graphs);
        *best = dive.best;
        if dive.left_over.is_empty() {
            return (vec![], dive.spent);
        }

        let graph = &self.graphs[0];
        let last_hope = uncovered(conflicts, node.candidates, best.0 - node.worth, graph).last();
        let (mut children, mut spent) = (Vec::<Node<W>>::new(), dive.spent);
        for cell in node.candidates.iter().take_while(|&cell| Some(cell) <= last_hope) {
            let kept = node.kept.with(cell);
            let (difference, ticks) = self.stabilisers.earlier_image(&kept.iter().map(|cell| cell as u8).collect_vec());
            spent += ticks as u64;
            if let Some(difference) = difference {
                // The same symmetry maps to an earlier set whatever has these cells and lacks the one of the difference.
                let lacking = children.iter_mut().filter(|child| child.kept.last() > Some(difference));
                lacking.for_each(|child| child.candidates.remove(cell));
            } else {
                let candidates = (node.candidates & conflicts.from[cell + 1]) - graph[cell];
                children.push(Node { kept, worth: node.worth + conflicts.costs[cell], candidates });
            }
        }
        (children, spent)
    }
}

impl<'a, const W: usize> Engine<dyn Client + 'a> for Orderly<W> {
    fn share(&self, client: &dyn Client) -> Option<Share> {
        (client.bound(Trust::Any) < client.ceiling()).then(|| Share::Proving(client.percent()))
    }

    fn forecast(&self, _: &dyn Client) -> Forecast {
        self.probes.forecast(&self.pool)
    }

    fn advance(&mut self, turn: Turn, client: &mut (dyn Client + 'a)) -> Result<()> {
        self.bookmark.take_up::<W, ()>(&self.conflicts, &self.pool)?;
        if raise_aim(&self.pool, &self.conflicts, client) {
            (self.probes, self.overdrawn) = (Probes::default(), 0);
        }
        let best = self.pool.stock().notes.best.0;
        self.probe(best, turn.percent(PROBING).ticks);
        let Self { conflicts, stabilisers, pool, .. } = &*self;
        turn.on_each_thread(|_, meter| Worker::new(conflicts, stabilisers).work(pool, meter));
        self.bookmark.note(&self.conflicts, &self.pool, turn, &());
        offer_optimum(&self.pool, &self.conflicts, ORDERLY, client);
        Ok(())
    }
}
