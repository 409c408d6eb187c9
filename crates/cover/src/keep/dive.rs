//! One thread's search below one node, for a set of cells that is worth more than the best so far.
//!
//! The candidates are covered by cliques of conflicts, each of which keeps one cell at most. A better set must hold a
//! cell outside the first few cliques.

use fastrand::Rng;
use linefree_run::bits::BitSet;
use multiversion::multiversion;

use super::conflicts::{Conflicts, Graph, MAX_CELLS};

#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    pub kept: BitSet<W>,
    pub worth: u32,
    pub candidates: BitSet<W>,
}

impl<const W: usize> Node<W> {
    pub fn root(conflicts: &Conflicts<W>) -> Self {
        Self { kept: BitSet::EMPTY, worth: 0, candidates: conflicts.from[0] }
    }

    /// One of these at random, and the inverse of its chance.
    pub fn choose(choices: &[Self], rng: &mut Rng) -> Option<(Self, f64)> {
        // The tree below a node grows steeply with its candidates, so those with many are taken more often.
        let odds = |node: &Self| (node.candidates.len() as f64 + 1.0).powi(6);
        let total: f64 = choices.first().map(|_| choices.iter().map(odds).sum())?;
        let mut luck = rng.f64() * total;
        let is_chosen = |node: &&Self| {
            luck -= odds(node);
            luck < 0.0
        };
        choices.iter().find(is_chosen).map(|node| (*node, total / odds(node)))
    }
}

pub struct Dive<'a, const W: usize> {
    pub conflicts: &'a Conflicts<W>,
    /// If known: for each cell, the most that it and those after it can keep. Cells are then kept in rising order.
    pub dolls: Option<[u32; MAX_CELLS + 1]>,
    /// The worth to beat, and the set that has it, if one was found.
    pub best: (u32, Option<BitSet<W>>),
    /// It stops at this worth.
    pub enough: u32,
    /// If given, each set that beats `best` is put here, and does not become the best.
    pub listed: Option<Vec<BitSet<W>>>,
    pub spent: u64,
    /// It hands back what is left of its node after this many ticks.
    pub patience: u64,
    /// What it had no time for, deepest first.
    pub left_over: Vec<Node<W>>,
}

impl<'a, const W: usize> Dive<'a, W> {
    /// One that is short enough for other threads to find work.
    pub fn new(conflicts: &'a Conflicts<W>) -> Self {
        let (best, enough, patience) = ((0, None), u32::MAX, 300_000);
        Self { conflicts, dolls: None, best, enough, listed: None, spent: 0, patience, left_over: vec![] }
    }
}

/// `graphs` starts with the graph of this node.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn extend<const W: usize>(dive: &mut Dive<W>, mut node: Node<W>, graphs: &mut [Graph<W>]) {
    let conflicts = dive.conflicts;
    let [graph, deeper @ ..] = graphs else { return };
    if node.worth > dive.best.0 {
        if let Some(listed) = &mut dive.listed {
            return listed.push(node.kept);
        }
        dive.best = (node.worth, Some(node.kept));
    }
    let mut hopes = uncovered(conflicts, node.candidates, dive.best.0 - node.worth, graph);
    if dive.dolls.is_some() {
        hopes = hopes.last().map_or(hopes, |last| node.candidates - conflicts.from[last + 1]);
    }
    while let Some(cell) = hopes.first().map(|cell| cell % MAX_CELLS) {
        let most = |first: Option<usize>| {
            dive.dolls.as_ref().map_or(u32::MAX / 2, |most| first.map_or(0, |first| most[first]))
        };
        if node.worth + most(Some(cell)) <= dive.best.0 || dive.best.0 >= dive.enough {
            return;
        } else if dive.spent > dive.patience {
            return dive.left_over.push(node);
        }
        (hopes, node.candidates) = (hopes - conflicts.alone[cell], node.candidates - conflicts.alone[cell]);
        let (worth, candidates) = (node.worth + conflicts.costs[cell], node.candidates - graph[cell]);
        if worth + most(candidates.first()).min(candidates.len() as u32 * conflicts.dearest) > dive.best.0 {
            dive.spent += conflicts.keep(cell, node.kept, candidates, graph, &mut deeper[0]) as u64;
            extend(dive, Node { kept: node.kept | conflicts.alone[cell], worth, candidates }, deeper);
        }
    }
}

/// What is left of the cells after cliques that are worth `room` at most are taken from their end.
#[inline(always)]
pub fn uncovered<const W: usize>(
    conflicts: &Conflicts<W>,
    mut cells: BitSet<W>,
    mut room: u32,
    graph: &Graph<W>,
) -> BitSet<W> {
    while room > 0 && !cells.is_empty() {
        let (mut joining, mut rest, mut dearest) = (cells, cells, 0);
        while let Some(cell) = joining.last().map(|cell| cell % MAX_CELLS) {
            (rest, joining) = (rest - conflicts.alone[cell], joining & graph[cell]);
            dearest = dearest.max(conflicts.costs[cell]);
        }
        let Some(left) = room.checked_sub(dearest) else { break };
        (cells, room) = (rest, left);
    }
    cells
}
