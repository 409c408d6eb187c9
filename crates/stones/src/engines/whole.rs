//! Local search on the whole board, from three kinds of start.
//!
//! One long run goes on from turn to turn. Beside it come short ones from the best crystal, and from
//! boards found under a random symmetry: the best boards often have one, and are then quick to find.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use linefree_cover::{Cover, LocalSearch, symmetric_solution};
use linefree_folds::groups::random_mirror;
use linefree_model::Orbits;
use linefree_run::Result;
use linefree_run::engine::{Engine, Share};
use linefree_run::meter::{Meter, Turn};

use super::solving::Solving;
use crate::board::Draft;
use crate::covering::Covering;
use crate::grid::{Given, Grid};
use crate::options::Method;

pub struct WholeBoard {
    covering: Arc<Covering>,
    searchers: Vec<Mutex<Searcher>>,
}

impl WholeBoard {
    pub fn new(Solving { instance, boards, .. }: &Solving) -> Option<Self> {
        // Larger boards are left to the patches, but in many dimensions a patch's margin is most of the board.
        let is_small = instance.volume <= 10_000 || instance.task.shape.dimensions() > 3;
        let suits = is_small && instance.task.has_crystals() && boards.method != Method::Crystal;
        instance.covering.clone().filter(|_| suits).map(|covering| Self { covering, searchers: vec![] })
    }
}

impl Engine<Solving<'_>> for WholeBoard {
    fn share(&self, solving: &Solving) -> Option<Share> {
        solving.finding(100)
    }

    fn advance(&mut self, turn: Turn, solving: &mut Solving) -> Result<()> {
        let (floor, boards) = (solving.floor(), &mut solving.boards);
        let (grid, cover) = (&self.covering.grid, &self.covering.cover);
        let affordable = turn.budget.memory() / 4 / (200 * cover.variables() + 40 * cover.rows.entries());
        let budget = turn.budget.clone().with_threads(turn.threads().min(affordable));
        while self.searchers.len() < budget.threads() {
            self.searchers.push(Mutex::new(Searcher::new(boards.rng.u64(..))));
        }
        let crop = boards.rng.choice(&boards.crops).cloned();
        let free = |cell: &usize| grid.given[*cell] == Given::Free;
        let start = crop.as_ref().map(|crop| {
            crop.positions(&grid.shape).into_iter().filter(free).map(|cell| cell as u32).collect::<Vec<_>>()
        });
        let found = Turn { budget: &budget, ..turn }.on_each_thread(|thread, meter| {
            let mut searcher = self.searchers[thread].lock().expect("each thread has its own");
            searcher.advance(grid, cover, start.as_deref(), floor, meter)
        });
        for (holes, grown) in found {
            let holes = holes.into_iter().map(|hole| hole as usize);
            boards.offer(match crop.as_ref().filter(|_| grown) {
                Some(crop) => Draft::changed_from(crop, &grid.shape, holes),
                None => Draft::listed(holes),
            });
        }
        Ok(())
    }
}

/// One thread's runs.
struct Searcher {
    rng: Rng,
    steady: Option<LocalSearch>,
    turns: u32,
}

impl Searcher {
    fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), steady: None, turns: 0 }
    }

    /// The best board of this turn, and whether it came from `crystal`. It stops early at `floor` holes.
    fn advance(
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
