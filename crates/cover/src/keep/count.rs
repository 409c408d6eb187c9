//! Counting by visiting every solution, for small covers that are too tangled for a sweep.

use itertools::Itertools;
use linefree_model::BigUint;
use linefree_run::bits::BitSet;
use linefree_run::meter::Turn;
use linefree_run::notebook::Notes;
use linefree_run::pool::{Pool, Stock, Taken};
use linefree_run::{Budget, Error, Result};
use serde::de::IgnoredAny;

use super::conflicts::{Conflicts, Graph, MAX_CELLS, SmallCover};
use super::dive::Node;
use super::noted::OpenNodes;
use crate::model::Cover;
use crate::words::by_words;

/// The fact that has the open nodes, and the solutions of each worth that lie outside them.
const FACT: &str = "visits";
/// A thread hands back what is left of its node after this many ticks.
const QUANTUM: usize = 1_000_000;

/// The solutions of each cost from 0. Of the variables in no row, only those that `may_go` can be removed.
///
/// `None` if the cover is too large, and [`Error::Stopped`] if the budget ends first.
pub fn count_by_cost(
    cover: &Cover,
    may_go: impl Fn(usize) -> bool,
    notes: &Notes,
    budget: &Budget,
) -> Option<Result<Vec<BigUint>>> {
    let clauses = SmallCover::new(cover, &|variable| variable as usize)?;
    let by_cost = by_words!(clauses.free.len(), W in [1, 2, 3, MAX_CELLS / 64] => {
        count(&Conflicts::<W>::new(&clauses), notes, budget)
    });
    Some(by_cost.map(|by_cost| {
        let mut counts = by_cost.into_iter().map(BigUint::from).collect_vec();
        for loose in
            (0..cover.variables()).filter(|&variable| may_go(variable) && cover.through.get(variable).is_empty())
        {
            let (kept, cost) = (counts.clone(), cover.costs[loose] as usize);
            counts.resize(kept.len() + cost, BigUint::ZERO);
            counts[cost..].iter_mut().zip(kept).for_each(|(count, more)| *count += more);
        }
        counts
    }))
}

/// Whether an earlier run has begun such a count.
pub fn has_counted(notes: &Notes) -> bool {
    matches!(notes.fact::<IgnoredAny>(FACT), Ok(Some(_)))
}

fn count<const W: usize>(conflicts: &Conflicts<W>, notes: &Notes, budget: &Budget) -> Result<Vec<u64>> {
    let mut open = vec![Node { kept: BitSet::EMPTY, worth: 0, candidates: conflicts.from[0] }];
    let mut by_worth = vec![0; conflicts.costs.iter().sum::<u32>() as usize + 1];
    by_worth[0] = 1;
    let cover = if notes.are_kept() { conflicts.fingerprint() } else { String::new() };
    if let Some((noted, counts)) = notes.fact::<(OpenNodes, Vec<u64>)>(FACT)?
        && let Some(nodes) = noted.nodes(&cover, conflicts).filter(|_| counts.len() == by_worth.len())
    {
        (open, by_worth) = (nodes, counts);
    }
    let pool = Pool::new(open, by_worth);
    for turn in Turn::growing(budget) {
        work(&pool, conflicts, turn);
        let stock = pool.stock();
        if stock.is_finished() {
            let by_cost = stock.notes.iter().rev().copied();
            return Ok(std::iter::repeat_n(0, conflicts.forced_cost as usize).chain(by_cost).collect());
        } else if notes.are_due() || budget.exhausted() {
            notes.set_fact(FACT, &(OpenNodes::new(&cover, &stock.open), &stock.notes));
            notes.save();
        }
    }
    Err(Error::Stopped("the count is not complete".into()))
}

fn work<const W: usize>(pool: &Pool<Node<W>, Vec<u64>>, conflicts: &Conflicts<W>, turn: Turn) {
    turn.on_each_thread(|_, meter| {
        let mut graphs = vec![[BitSet::EMPTY; MAX_CELLS]; conflicts.variables.len() + 1];
        while meter.running() {
            let (node, sizes) = match pool.take(|stock| Some((stock.open.pop()?, stock.notes.len()))) {
                Taken::Work(work) => work,
                Taken::Waited(ticks) => {
                    meter.spend(ticks);
                    continue;
                }
                Taken::Finished => return,
            };
            let mut walk = Walk { conflicts, by_worth: vec![0; sizes], spent: 0, left_over: vec![] };
            graphs[0] = conflicts.graph(node.kept, node.candidates);
            walk.visit(node, &mut graphs);
            meter.spend(walk.spent + 1000);
            pool.hand_back(|Stock { open, notes: by_worth, .. }| {
                open.extend(walk.left_over.into_iter().rev());
                by_worth.iter_mut().zip(walk.by_worth).for_each(|(count, more)| *count += more);
            });
        }
    });
}

struct Walk<'a, const W: usize> {
    conflicts: &'a Conflicts<W>,
    by_worth: Vec<u64>,
    spent: usize,
    /// What it had no time for, deepest first.
    left_over: Vec<Node<W>>,
}

impl<const W: usize> Walk<'_, W> {
    /// Counts the solutions that keep some of the node's candidates. `graphs` starts with its graph.
    fn visit(&mut self, mut node: Node<W>, graphs: &mut [Graph<W>]) {
        let conflicts = self.conflicts;
        let [graph, deeper @ ..] = graphs else { return };
        while let Some(cell) = node.candidates.first().map(|cell| cell % MAX_CELLS) {
            if self.spent > QUANTUM {
                return self.left_over.push(node);
            }
            node.candidates -= conflicts.alone[cell];
            let (worth, candidates) = (node.worth + conflicts.costs[cell], node.candidates - graph[cell]);
            self.by_worth[worth as usize] += 1;
            if !candidates.is_empty() {
                self.spent += conflicts.keep(cell, node.kept, candidates, graph, &mut deeper[0]);
                self.visit(Node { kept: node.kept | conflicts.alone[cell], worth, candidates }, deeper);
            }
        }
    }
}
