//! Which cells exclude each other, once some are kept.
//!
//! Cells are kept in rising order. When all but the last two cells of a clause are kept, those two are in conflict.
//! So each step of a search has a graph, that of the step before with a few more edges, and keeping a cell strikes
//! its neighbours from the candidates.

use std::array::from_fn;

use itertools::Itertools;

use crate::cover::model::Cover;

pub const MAX_CELLS: usize = 256;
/// The most cells of all clauses together, where rows that need several removals have to be spelt out.
const MAX_ENTRIES: usize = 1 << 21;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CellSet<const W: usize>([u64; W]);

impl<const W: usize> CellSet<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn with(mut self, cell: usize) -> Self {
        self.0[cell / 64] |= 1 << (cell % 64);
        self
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        (0..W).find(|&word| self.0[word] != 0).map(|word| 64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn last(self) -> Option<usize> {
        (0..W).rfind(|&word| self.0[word] != 0).map(|word| 64 * word + self.0[word].ilog2() as usize)
    }

    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

/// For each cell, those that it is in conflict with. Only the entries of candidates are kept up to date.
pub type Graph<const W: usize> = [CellSet<W>; MAX_CELLS];

/// A clause of four cells or more, as seen from its third cell from the end.
struct Long<const W: usize> {
    earlier: CellSet<W>,
    last_two: [u8; 2],
}

/// The clauses, by the cell whose keeping turns them into conflicts.
pub struct Conflicts<const W: usize> {
    /// The variables that are in some row and may stay, which are the cells here.
    pub variables: Vec<u32>,
    /// Those that may not stay.
    pub forced: Vec<u32>,
    pub costs: [u32; MAX_CELLS],
    pub alone: Graph<W>,
    pairs: Graph<W>,
    triples: Vec<Graph<W>>,
    long: Vec<Vec<Long<W>>>,
}

/// The cover in clauses, with its variables that may stay and those that may not, if it is small enough.
pub fn prepare(cover: &Cover) -> Option<(Cover, Vec<u32>, Vec<u32>)> {
    let used = (0..cover.variables() as u32).filter(|&variable| !cover.through.get(variable as usize).is_empty());
    let clauses = used.clone().nth(MAX_CELLS).is_none().then(|| cover.in_clauses(MAX_ENTRIES))??;
    let is_unit = |row: &u32| clauses.rows.get(*row as usize).len() == 1;
    let (forced, free) = used.partition(|&variable| clauses.through.get(variable as usize).iter().any(is_unit));
    Some((clauses, free, forced))
}

impl<const W: usize> Conflicts<W> {
    pub fn new((clauses, variables, forced): (Cover, Vec<u32>, Vec<u32>)) -> Self {
        let (none, count) = ([CellSet::EMPTY; MAX_CELLS], variables.len());
        let mut conflicts = Self {
            costs: from_fn(|cell| variables.get(cell).map_or(0, |&variable| clauses.costs[variable as usize])),
            alone: from_fn(|cell| if cell < count { CellSet::EMPTY.with(cell) } else { CellSet::EMPTY }),
            pairs: none,
            triples: vec![none; count],
            long: (0..count).map(|_| vec![]).collect(),
            variables,
            forced,
        };
        for row in clauses.rows.iter() {
            let cells = row.iter().map(|variable| conflicts.variables.binary_search(variable));
            let Ok(cells) = cells.process_results(|cells| cells.sorted().collect_vec()) else { continue };
            match cells[..] {
                [a, b] => join(&mut conflicts.pairs, a, b),
                [first, a, b] => join(&mut conflicts.triples[first], a, b),
                [ref earlier @ .., cell, a, b] => {
                    let earlier = earlier.iter().fold(CellSet::EMPTY, |set, &cell| set.with(cell));
                    conflicts.long[cell].push(Long { earlier, last_two: [a as u8, b as u8] });
                }
                _ => {}
            }
        }
        conflicts
    }

    /// The cells from `first` on.
    pub fn from(&self, first: usize) -> CellSet<W> {
        (first..self.variables.len()).fold(CellSet::EMPTY, CellSet::with)
    }

    /// The graph of the candidates once all of `kept` stay.
    pub fn graph(&self, kept: CellSet<W>, candidates: CellSet<W>) -> Graph<W> {
        let mut graph = self.pairs;
        kept.for_each(|cell| _ = self.keep(cell, kept, candidates, &graph.clone(), &mut graph));
        graph
    }

    /// Writes the graph after one more cell is kept, and gives about the nanoseconds that this took.
    #[inline]
    pub fn keep(
        &self,
        cell: usize,
        kept: CellSet<W>,
        candidates: CellSet<W>,
        before: &Graph<W>,
        after: &mut Graph<W>,
    ) -> usize {
        let triples = &self.triples[cell];
        candidates
            .for_each(|other| after[other % MAX_CELLS] = before[other % MAX_CELLS].or(triples[other % MAX_CELLS]));
        for Long { earlier, last_two: [a, b] } in &self.long[cell] {
            if earlier.without(kept).is_empty() {
                let (a, b) = (usize::from(*a), usize::from(*b));
                (after[a], after[b]) = (after[a].or(self.alone[b]), after[b].or(self.alone[a]));
            }
        }
        20 + 4 * candidates.len() + 2 * self.long[cell].len()
    }
}

fn join<const W: usize>(graph: &mut Graph<W>, a: usize, b: usize) {
    (graph[a], graph[b]) = (graph[a].with(b), graph[b].with(a));
}
