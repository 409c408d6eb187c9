//! Every optimal solution, by the search that proved the optimum.

use linefree_run::bits::BitSet;

use super::conflicts::{Conflicts, MAX_CELLS};
use super::dive::{Dive, Node, extend};

/// Each item is what one dive finds, which may be nothing.
pub type Batches = Box<dyn Iterator<Item = Vec<Vec<u32>>> + Send>;

pub fn optima<const W: usize>(conflicts: Conflicts<W>, dolls: Option<[u32; MAX_CELLS + 1]>, optimum: u64) -> Batches {
    let Some(short) = ((conflicts.cost_of_all() - optimum) as u32).checked_sub(1) else {
        return Box::new(std::iter::once(vec![conflicts.removed(BitSet::EMPTY)]));
    };
    let mut open = vec![Node { kept: BitSet::EMPTY, worth: 0, candidates: conflicts.from[0] }];
    let mut graphs = vec![[BitSet::EMPTY; MAX_CELLS]; conflicts.variables.len() + 2];
    Box::new(std::iter::from_fn(move || {
        let (node, best, listed) = (open.pop()?, (short, None), Some(vec![]));
        let mut dive =
            Dive { conflicts: &conflicts, dolls, best, enough: u32::MAX, listed, spent: 0, left_over: vec![] };
        graphs[0] = conflicts.graph(node.kept, node.candidates);
        extend(&mut dive, node, &mut graphs);
        open.extend(dive.left_over.into_iter().rev());
        Some(dive.listed?.into_iter().map(|kept| conflicts.removed(kept)).collect())
    }))
}
