//! Russian doll search, after Verfaillie, Lemaître and Schiex, and Östergård's use of it for cliques.
//!
//! It finds the most that can be kept of the last cell, then of the last two, and so on. Each of these dolls needs
//! only solutions that keep its first cell, and the smaller dolls bound what the rest of such a solution can add.
//! It is at its best where the cells stand in a long row.

use linefree_run::meter::Turn;

use super::conflicts::{CellSet, Conflicts, MAX_CELLS};
use super::dive::Node;
use super::list::{Batches, optima};
use super::pool::Pool;
use super::search::{DOLLS, KeepSearch};

pub struct Dolls<const W: usize> {
    conflicts: Conflicts<W>,
    pool: Pool<W>,
    /// What had been spent when each doll was begun, and when the last was solved.
    history: Vec<u64>,
}

impl<const W: usize> Dolls<W> {
    pub fn new(conflicts: Conflicts<W>) -> Self {
        Self { conflicts, pool: Pool::new(), history: vec![] }
    }

    /// The first cell of the largest doll that is solved.
    fn solved_from(&self) -> usize {
        self.conflicts.variables.len() - self.history.len().saturating_sub(1)
    }
}

impl<const W: usize> KeepSearch for Dolls<W> {
    fn name(&self) -> &'static str {
        DOLLS
    }

    fn advance(&mut self, turn: Turn, _: u64) -> Option<Vec<u32>> {
        let (conflicts, history, cells) = (&self.conflicts, &mut self.history, self.conflicts.variables.len());
        self.pool.work(conflicts, turn, |pool| {
            let Some(solved) = cells.checked_sub(history.len()) else { return false };
            history.push(pool.spent);
            pool.dolls.get_or_insert([0; MAX_CELLS + 1])[solved] = pool.best.0;
            let Some(first) = solved.checked_sub(1) else { return false };
            let (rest, worth) = (conflicts.from[solved], conflicts.costs[first]);
            let candidates = rest.without(conflicts.graph(CellSet::EMPTY, rest)[first]);
            pool.enough = pool.best.0 + worth;
            pool.open.push(Node { kept: conflicts.alone[first], worth, candidates });
            true
        });
        (history.len() > cells).then(|| conflicts.removed(self.pool.best.1.unwrap_or(CellSet::EMPTY)))
    }

    fn bound(&self) -> u64 {
        let (first, most) = (self.solved_from(), self.pool.dolls.as_ref());
        let all: u32 = self.conflicts.costs[first..].iter().sum();
        self.conflicts.forced_cost + u64::from(all - most.map_or(0, |most| most[first]))
    }

    fn optima(mut self: Box<Self>, optimum: u64, turn: Turn) -> Batches {
        // Dolls that time did not suffice for would be no bound.
        let is_solved = self.advance(turn, optimum).is_some();
        optima(self.conflicts, self.pool.dolls.filter(|_| is_solved), optimum)
    }

    fn forecast(&self) -> f64 {
        /// The growth is measured since the time when this many times less had been spent.
        const SPAN: u64 = 30;
        let dolls = 1 + self.history.iter().rev().take_while(|&&spent| spent * SPAN > self.pool.spent).count();
        self.pool.spent as f64 * (SPAN as f64).powf(self.solved_from() as f64 / dolls as f64)
    }
}
