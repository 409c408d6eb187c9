//! Russian doll search, after Verfaillie, Lemaître and Schiex, and Östergård's use of it for cliques.
//!
//! It finds the most that can be kept of the last cell, then of the last two, and so on. Each of these dolls needs
//! only solutions that keep its first cell, and the smaller dolls bound what the rest of such a solution can add.
//! It is at its best where the cells stand in a long row.

use std::sync::Mutex;

use linefree_run::Result;
use linefree_run::bits::BitSet;
use linefree_run::engine::{Engine, Forecast, Share};
use linefree_run::meter::Turn;
use linefree_run::notebook::Notes;
use linefree_run::pool::{Pool, Stock};

use super::conflicts::{Conflicts, MAX_CELLS};
use super::dive::Node;
use super::dives::{self, Aim};
use super::list::{Optima, optima};
use super::noted::Bookmark;
use crate::client::{Client, Evidence, Trust};

/// What certificates call this search.
pub const DOLLS: &str = "Russian doll search";

pub struct Dolls<const W: usize> {
    conflicts: Conflicts<W>,
    pool: Pool<Node<W>, Aim<W>>,
    /// What had been spent when each doll was begun, and when the last was solved.
    history: Vec<u64>,
    bookmark: Bookmark,
}

impl<const W: usize> Dolls<W> {
    pub fn new(conflicts: Conflicts<W>, notes: &Notes) -> Self {
        Self { conflicts, pool: Pool::new(vec![], Aim::ANY), history: vec![], bookmark: Bookmark::new(notes, "dolls") }
    }

    /// The first cell of the largest doll that is solved.
    fn solved_from(&self) -> usize {
        self.conflicts.variables.len() - self.history.len().saturating_sub(1)
    }

    /// Works for one turn, and says whether every doll is solved.
    fn solve(&mut self, turn: Turn) -> Result<bool> {
        if let Some(history) = self.bookmark.take_up(&self.conflicts, &self.pool)? {
            self.history = history;
        }
        let (conflicts, cells) = (&self.conflicts, self.conflicts.variables.len());
        let history = Mutex::new(&mut self.history);
        dives::work(&self.pool, conflicts, turn, |Stock { open, notes: aim, .. }| {
            let mut history = history.lock().expect("no thread panics with the lock");
            let Some(solved) = cells.checked_sub(history.len()) else { return };
            history.push(aim.spent);
            aim.dolls.get_or_insert([0; MAX_CELLS + 1])[solved] = aim.best.0;
            let Some(first) = solved.checked_sub(1) else { return };
            let (rest, worth) = (conflicts.from[solved], conflicts.costs[first]);
            let candidates = rest - conflicts.graph(BitSet::EMPTY, rest)[first];
            aim.enough = aim.best.0 + worth;
            open.push(Node { kept: conflicts.alone[first], worth, candidates });
        });
        self.bookmark.note(conflicts, &self.pool, turn, &self.history);
        Ok(self.history.len() > cells)
    }

    /// Every solution that costs `optimum`. The turn is for the dolls, which are no bound unless it suffices for all.
    pub fn optima(mut self, optimum: u64, turn: Turn) -> Result<Box<dyn Optima>> {
        let is_solved = self.solve(turn)?;
        let dolls = self.pool.stock().notes.dolls.filter(|_| is_solved);
        Ok(optima(self.conflicts, dolls, optimum))
    }
}

impl<'a, const W: usize> Engine<dyn Client + 'a> for Dolls<W> {
    fn share(&self, client: &dyn Client) -> Option<Share> {
        (client.bound(Trust::Any) < client.ceiling()).then(|| Share::Proving(client.percent()))
    }

    fn forecast(&self, _: &dyn Client) -> Forecast {
        /// The growth is measured since the time when this many times less had been spent.
        const SPAN: u64 = 30;
        let now = self.pool.stock().notes.spent;
        let dolls = 1 + self.history.iter().rev().take_while(|&&spent| spent * SPAN > now).count();
        Forecast::Ticks(now as f64 * (SPAN as f64).powf(self.solved_from() as f64 / dolls as f64))
    }

    fn advance(&mut self, turn: Turn, client: &mut (dyn Client + 'a)) -> Result<()> {
        let is_solved = self.solve(turn)?;
        let (first, aim) = (self.solved_from(), self.pool.stock().notes);
        let all: u32 = self.conflicts.costs[first..].iter().sum();
        let bound = self.conflicts.forced_cost + u64::from(all - aim.dolls.map_or(0, |most| most[first]));
        if bound > client.bound(Trust::Any) {
            client.offer_bound(bound, Evidence::Search(DOLLS));
        }
        if is_solved && bound < client.ceiling() {
            client.offer_optimal(&self.conflicts.removed(aim.best.1.unwrap_or(BitSet::EMPTY)));
        }
        Ok(())
    }
}
