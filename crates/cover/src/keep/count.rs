//! Counting by visiting every solution, for small covers that are too tangled for a sweep.

use itertools::Itertools;
use linefree_model::BigUint;
use linefree_run::bits::BitSet;
use linefree_run::meter::{Meter, Turn};
use linefree_run::{Budget, Error, Result, Threads};
use rayon::prelude::*;

use super::conflicts::{Conflicts, Graph, MAX_CELLS, SmallCover};
use crate::model::Cover;
use crate::words::by_words;

/// The solutions of each cost from 0. Of the variables in no row, only those that `may_go` can be removed.
///
/// `None` if the cover is too large, and [`Error::Stopped`] if the budget ends first.
pub fn count_by_cost(cover: &Cover, may_go: impl Fn(usize) -> bool, budget: &Budget) -> Option<Result<Vec<BigUint>>> {
    let clauses = SmallCover::new(cover, &|variable| variable as usize)?;
    let by_cost =
        by_words!(clauses.free.len(), W in [1, 2, 3, MAX_CELLS / 64] => count(&Conflicts::<W>::new(&clauses), budget));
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

fn count<const W: usize>(conflicts: &Conflicts<W>, budget: &Budget) -> Result<Vec<u64>> {
    /// Deciding this many cells beforehand gives the threads enough parts to share.
    const SHARED_CELLS: usize = 10;
    let cells = conflicts.variables.len();
    let (shared, sizes) = (cells.min(SHARED_CELLS), conflicts.costs.iter().sum::<u32>() as usize + 1);
    let part = |choice: usize| {
        let (mut kept, mut worth, mut candidates) = (BitSet::EMPTY, 0, conflicts.from[0]);
        let mut counts = vec![0; sizes];
        for cell in 0..shared {
            let alone = conflicts.alone[cell];
            if choice >> cell & 1 == 1 {
                if (candidates & alone).is_empty() {
                    return Some(counts);
                }
                candidates -= conflicts.graph(kept, candidates)[cell];
                (kept, worth) = (kept | alone, worth + conflicts.costs[cell] as usize);
            }
            candidates -= alone;
        }
        let mut meter = Turn { budget, ticks: u64::MAX }.meter();
        let mut graphs = vec![conflicts.graph(kept, candidates); cells + 1];
        visit(conflicts, kept, candidates, &mut graphs, &mut counts[worth..], &mut meter);
        (!budget.exhausted()).then_some(counts)
    };
    let add = |a: Vec<u64>, b: Vec<u64>| Some(a.iter().zip(b).map(|(a, b)| a + b).collect());
    let parts = (0..1_usize << shared).into_par_iter().with_max_len(1);
    let counts = budget.in_parallel(|| parts.map(part).try_reduce(|| vec![0; sizes], add))?;
    let by_worth = counts.ok_or_else(|| Error::Stopped("the count is not complete".into()))?;
    Ok(std::iter::repeat_n(0, conflicts.forced_cost as usize).chain(by_worth.into_iter().rev()).collect())
}

/// `counts` starts at the cost of `kept`, and `graphs` with its graph.
fn visit<const W: usize>(
    conflicts: &Conflicts<W>,
    kept: BitSet<W>,
    mut candidates: BitSet<W>,
    graphs: &mut [Graph<W>],
    counts: &mut [u64],
    meter: &mut Meter,
) {
    let [graph, deeper @ ..] = graphs else { return };
    counts[0] += 1;
    while let Some(cell) = candidates.first().map(|cell| cell % MAX_CELLS) {
        candidates -= conflicts.alone[cell];
        let (rest, counts) = (candidates - graph[cell], &mut counts[conflicts.costs[cell] as usize..]);
        if rest.is_empty() {
            counts[0] += 1;
        } else if meter.spend(conflicts.keep(cell, kept, rest, graph, &mut deeper[0])) {
            visit(conflicts, kept | conflicts.alone[cell], rest, deeper, counts, meter);
        }
    }
}
