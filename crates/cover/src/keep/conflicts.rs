//! Which cells exclude each other, once some are kept.
//!
//! When all but two cells of a clause are kept, those two are in conflict.
//! So each step of a search has a graph, that of the step before with a few more edges, and keeping a cell strikes
//! its neighbours from the candidates.

use std::array::from_fn;

use itertools::Itertools;
use linefree_run::bits::BitSet;
use linefree_run::notebook::fingerprint;

use crate::model::Cover;

pub const MAX_CELLS: usize = 256;
/// The most cells of all clauses together, where rows that need several removals have to be spelt out.
const MAX_ENTRIES: usize = 1 << 21;

/// For each cell, those that it is in conflict with. Only the entries of candidates are kept up to date.
pub type Graph<const W: usize> = [BitSet<W>; MAX_CELLS];

/// The clauses, by the cells whose keeping turns them into conflicts.
pub struct Conflicts<const W: usize> {
    /// The variables that are in some row and may stay, which are the cells here.
    pub variables: Vec<u32>,
    cells: Vec<Option<usize>>,
    /// Those that may not stay.
    forced: Vec<u32>,
    pub forced_cost: u64,
    pub costs: [u32; MAX_CELLS],
    pub dearest: u32,
    /// For each cell, the set of it alone, and of it with all later ones.
    pub alone: Graph<W>,
    pub from: [BitSet<W>; MAX_CELLS + 1],
    pairs: Graph<W>,
    triples: Vec<Graph<W>>,
    /// For each cell, the other cells of each clause of four or more.
    long: Vec<Vec<BitSet<W>>>,
}

/// A cover in clauses, if it is small enough.
pub struct SmallCover {
    cover: Cover,
    /// The variables that may stay, and those that may not.
    pub free: Vec<u32>,
    forced: Vec<u32>,
}

impl SmallCover {
    /// The free variables come in the order of their `rank`.
    pub fn new(cover: &Cover, rank: &dyn Fn(u32) -> usize) -> Option<Self> {
        let used = (0..cover.variables() as u32).filter(|&variable| !cover.through.get(variable as usize).is_empty());
        let cover = used.clone().nth(MAX_CELLS).is_none().then(|| cover.in_clauses(MAX_ENTRIES))??;
        let is_unit = |row: &u32| cover.rows.get(*row as usize).len() == 1;
        let (forced, mut free): (_, Vec<u32>) =
            used.partition(|&variable| cover.through.get(variable as usize).iter().any(is_unit));
        free.sort_by_key(|&variable| rank(variable));
        Some(Self { cover, free, forced })
    }
}

impl<const W: usize> Conflicts<W> {
    /// The cells are the free variables.
    pub fn new(clauses: &SmallCover) -> Self {
        let variables = clauses.free.clone();
        let (none, count) = ([BitSet::EMPTY; MAX_CELLS], variables.len());
        let costs = from_fn(|cell| variables.get(cell).map_or(0, |&variable| clauses.cover.costs[variable as usize]));
        let mut cells = vec![None; clauses.cover.variables()];
        variables.iter().enumerate().for_each(|(cell, &variable)| cells[variable as usize] = Some(cell));
        let mut conflicts = Self {
            cells,
            variables,
            forced: clauses.forced.clone(),
            forced_cost: clauses.cover.cost(&clauses.forced),
            costs,
            dearest: costs.into_iter().max().unwrap_or(0),
            alone: from_fn(|cell| if cell < count { BitSet::EMPTY.with(cell) } else { BitSet::EMPTY }),
            from: from_fn(|first| (first..count).fold(BitSet::EMPTY, BitSet::with)),
            pairs: none,
            triples: vec![none; count],
            long: vec![vec![]; count],
        };
        for row in clauses.cover.rows.iter() {
            let Some(cells) = row.iter().map(|&variable| conflicts.cell_of(variable)).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let all = cells.iter().copied().fold(BitSet::EMPTY, BitSet::with);
            for (cell, others) in cells.iter().map(|&cell| (cell, all - conflicts.alone[cell])) {
                match cells.len() {
                    2 => conflicts.pairs[cell] |= others,
                    3 => join(&mut conflicts.triples[cell], others, &conflicts.alone),
                    _ => conflicts.long[cell].push(others),
                }
            }
        }
        conflicts
    }

    /// All on which the meaning of a node depends.
    pub fn fingerprint(&self) -> String {
        let cells = self.variables.len();
        let words = |sets: &[BitSet<W>]| sets.iter().flat_map(|set| set.words()).collect::<Vec<u64>>();
        let triples = self.triples.iter().map(|graph| words(&graph[..cells]));
        // The order in which a rule lists its copies does not matter.
        let long = self.long.iter().map(|others| others.iter().map(|set| set.words()).sorted().flatten().collect());
        let conflicts: Vec<Vec<u64>> = triples.chain(long).chain([words(&self.pairs[..cells])]).collect();
        fingerprint(&(&self.variables, &self.costs[..cells], conflicts))
    }

    pub fn cost_of_all(&self) -> u64 {
        self.forced_cost + u64::from(self.costs.iter().sum::<u32>())
    }

    pub fn cell_of(&self, variable: u32) -> Option<usize> {
        self.cells[variable as usize]
    }

    /// The variables that the solution removes which keeps these cells.
    pub fn removed(&self, kept: BitSet<W>) -> Vec<u32> {
        let mut removed = self.forced.clone();
        (self.from[0] - kept).for_each(|cell| removed.push(self.variables[cell]));
        removed
    }

    /// The graph of the candidates once all of `kept` stay.
    pub fn graph(&self, kept: BitSet<W>, candidates: BitSet<W>) -> Graph<W> {
        let mut graph = self.pairs;
        kept.for_each(|cell| _ = self.keep(cell, kept, candidates, &graph.clone(), &mut graph));
        graph
    }

    /// Writes the graph after one more cell is kept, and gives the ticks for that node.
    #[inline(always)]
    pub fn keep(
        &self,
        cell: usize,
        kept: BitSet<W>,
        candidates: BitSet<W>,
        before: &Graph<W>,
        after: &mut Graph<W>,
    ) -> usize {
        let triples = &self.triples[cell];
        candidates.for_each(|other| after[other % MAX_CELLS] = before[other % MAX_CELLS] | triples[other % MAX_CELLS]);
        for others in &self.long[cell] {
            let open = *others - kept;
            if (open - candidates).is_empty() & (open.len() == 2) {
                join(after, open, &self.alone);
            }
        }
        self.ticks(cell, candidates)
    }

    #[inline(always)]
    pub fn ticks(&self, cell: usize, candidates: BitSet<W>) -> usize {
        40 + 7 * candidates.len() + 3 * self.long.get(cell).map_or(0, Vec::len)
    }
}

#[inline(always)]
fn join<const W: usize>(graph: &mut Graph<W>, pair: BitSet<W>, alone: &Graph<W>) {
    pair.for_each(|cell| graph[cell % MAX_CELLS] |= pair - alone[cell % MAX_CELLS]);
}
