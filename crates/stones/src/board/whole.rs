//! Local search on the whole board, from three kinds of start.
//!
//! One long run goes on from turn to turn. Beside it come short ones from the best crystal, and from
//! boards found under a random symmetry: the best boards often have one, and are then quick to find.

use std::sync::Arc;

use fastrand::Rng;
use linefree_cover::{Cover, LocalSearch, symmetric_solution};
use linefree_model::Orbits;
use linefree_run::meter::Meter;

use crate::geometry::random_mirror;
use crate::grid::Grid;

/// One thread's runs.
pub struct Searcher {
    rng: Rng,
    steady: Option<LocalSearch>,
    turns: u32,
}

impl Searcher {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), steady: None, turns: 0 }
    }

    /// The best board of this turn, and whether it came from `crystal`. It stops early at `floor` holes.
    pub fn advance(
        &mut self,
        grid: &Grid,
        cover: &Arc<Cover>,
        crystal: Option<&[u32]>,
        floor: u64,
        meter: &mut Meter,
    ) -> (Vec<u32>, bool) {
        self.turns += 1;
        if self.turns.is_multiple_of(16) {
            self.steady = None;
        }
        let steady = self.steady.get_or_insert_with(|| LocalSearch::new(cover.clone(), &[], self.rng.u64(..)));
        meter.within(meter.left() / 3, |meter| steady.run(floor, meter));
        let mut best = (steady.best().to_vec(), false);
        while best.0.len() as u64 > floor && meter.spend(20 * cover.rows.entries() + 1000) {
            let effort = 100 << self.rng.u32(..6);
            let grown = crystal.filter(|_| self.rng.u32(..8) == 0);
            let start = grown.map(<[u32]>::to_vec).unwrap_or_else(|| {
                let mirrors: Vec<_> =
                    (0..self.rng.u32(1..3)).map(|_| random_mirror(grid.shape.sides(), &mut self.rng)).collect();
                let maps: Vec<Vec<u32>> = mirrors.iter().filter_map(|mirror| mirror.images(&grid.shape)).collect();
                symmetric_solution(cover, &Orbits::new(cover.variables(), &maps), self.rng.u64(..), 4 * effort, meter)
            });
            let mut search = LocalSearch::new(cover.clone(), &start, self.rng.u64(..));
            if grown.is_some() || search.best().len() <= best.0.len() + best.0.len() / 32 + 1 {
                meter.within(effort * cover.rows.entries() as u64, |meter| search.run(floor, meter));
            }
            if search.best().len() < best.0.len() {
                best = (search.best().to_vec(), grown.is_some());
            }
        }
        best
    }
}
