//! Every optimal solution, by the search that proved the optimum.

use linefree_run::bits::BitSet;

use super::conflicts::{Conflicts, Graph, MAX_CELLS};
use super::dive::{Dive, Node, extend};
use super::noted::OpenNodes;

pub trait Optima: Send {
    /// What one more dive finds, which may be nothing. `None` at the end.
    fn dive(&mut self) -> Option<Vec<Vec<u32>>>;

    /// Where the solutions lie that no dive has given.
    fn open(&self) -> OpenNodes;

    /// Goes on from there, and says whether it could.
    fn resume(&mut self, open: &OpenNodes) -> bool;
}

struct Dives<const W: usize> {
    conflicts: Conflicts<W>,
    dolls: Option<[u32; MAX_CELLS + 1]>,
    /// The worth of an optimal solution.
    worth: u32,
    open: Vec<Node<W>>,
    graphs: Vec<Graph<W>>,
}

pub fn optima<const W: usize>(
    conflicts: Conflicts<W>,
    dolls: Option<[u32; MAX_CELLS + 1]>,
    optimum: u64,
) -> Box<dyn Optima> {
    let worth = (conflicts.cost_of_all() - optimum) as u32;
    let open = vec![Node::root(&conflicts)];
    let graphs = vec![[BitSet::EMPTY; MAX_CELLS]; conflicts.variables.len() + 2];
    Box::new(Dives { conflicts, dolls, worth, open, graphs })
}

impl<const W: usize> Optima for Dives<W> {
    fn dive(&mut self) -> Option<Vec<Vec<u32>>> {
        let (node, conflicts) = (self.open.pop()?, &self.conflicts);
        let Some(short) = self.worth.checked_sub(1) else { return Some(vec![conflicts.removed(BitSet::EMPTY)]) };
        let (dolls, best, listed) = (self.dolls, (short, None), Some(vec![]));
        let mut dive = Dive { dolls, best, listed, ..Dive::new(conflicts) };
        self.graphs[0] = conflicts.graph(node.kept, node.candidates);
        extend(&mut dive, node, &mut self.graphs);
        self.open.extend(dive.left_over.into_iter().rev());
        Some(dive.listed?.into_iter().map(|kept| conflicts.removed(kept)).collect())
    }

    fn open(&self) -> OpenNodes {
        OpenNodes::new(&self.conflicts.fingerprint(), &self.open)
    }

    fn resume(&mut self, open: &OpenNodes) -> bool {
        open.nodes(&self.conflicts.fingerprint(), &self.conflicts).map(|open| self.open = open).is_some()
    }
}
